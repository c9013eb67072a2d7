//! The deck, to browse and to study.

use ratatui::layout::{Position, Rect};

use crate::art::cards::{RenderedCard, STEPS, Size};
use crate::art::{BOLD, Canvas, Glyphs, Hotspots, Input, PLAIN, Tone, centred, fit, wrapped_step};
use crate::engine::cards::{Card, Colour, Face, Rank, Suit};
use crate::engine::{Direction, Failure};
use crate::playable::{Command, Key, Passage};
use crate::tui::frame::{BACK, Chrome, MOVE};
use crate::tui::page::{Context, Go, Page, Press};
use crate::tui::reference::Help;
use crate::tui::widgets::Pager;

/// The columns and rows of the list of cards.
const LIST: (u16, u16) = (20, 17);
/// The columns between two cards.
const GAP: u16 = 2;
/// The rows around the steps: two above them, and two below.
const STEP_MARGIN: u16 = 4;

pub struct Gallery {
    face: Face,
    glyphs: Glyphs,
    view: View,
    spots: Hotspots<Face>,
}

const ABOUT: &str = "\
Every card is a drawing in a text file. Enter shows the four steps that make the chosen one, with a \
cursor that names each glyph and its ink. The a key switches between Unicode and ASCII, and i lists \
the code points.

To draw your own, leave the arcade and run \"arcade deck new mine\".";

enum View {
    Cards,
    Steps(Steps),
    Inspection(Pager),
}

/// The steps that make a card, with a cursor on the same cell of each.
#[derive(Default)]
struct Steps {
    /// `None` for the largest that has room for all four steps.
    wanted: Option<Size>,
    cursor: Option<Position>,
    /// The size and the places that were last drawn.
    shown: Option<(Size, Vec<Rect>)>,
}

impl Gallery {
    pub fn new(cx: &Context) -> Self {
        let (face, glyphs) =
            (Face::Up(Card::Suited(Rank::Jack, Suit::Spades)), cx.arcade.theme().glyphs);
        Self { face, glyphs, view: View::Cards, spots: Hotspots::default() }
    }

    fn inspection(&self, cx: &Context) -> Pager {
        let size = |size| {
            let card = RenderedCard::of(&cx.arcade.deck, self.face, size, self.glyphs);
            [Passage::picture(card.inspection(), ""), "".into()]
        };
        Pager::new(Size::ALL.into_iter().flat_map(size).collect())
    }

    /// The largest card that fits, and beside it as many of the smaller ones as do.
    fn draw_cards(&mut self, canvas: &mut Canvas, area: Rect) {
        let room = Rect { width: area.width - LIST.0 - 2 * GAP, ..area };
        let (largest, _) = fit(room, &Size::ALL, |size| (size.width(), size.height()));
        let mut sizes: Vec<_> = Size::ALL[..=largest as usize].iter().rev().collect();
        let width = |sizes: &[&Size]| sizes.iter().map(|size| size.width() + GAP).sum::<u16>();
        while width(&sizes) > room.width + GAP {
            sizes.pop();
        }
        let place = centred(area, LIST.0 + GAP + width(&sizes), largest.height() + 1);
        self.draw_list(canvas, centred(Rect { x: place.x, width: LIST.0, ..area }, LIST.0, LIST.1));
        let (mut x, foot) = (place.x + LIST.0 + 2 * GAP, place.y + largest.height());
        for &size in sizes {
            let card = RenderedCard::of(&canvas.deck, self.face, size, self.glyphs);
            canvas.inked_rows(x, foot - size.height(), &card.result);
            if foot < area.bottom() {
                let columns = Rect { x, width: size.width(), ..area };
                canvas.centre(columns, foot, size.name(), canvas.theme.ink(Tone::Grey));
            }
            x += size.width() + GAP;
        }
    }

    /// A column for each suit, with the Jokers and the back below them.
    fn draw_list(&mut self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let mut others = 14..;
        self.spots.clear();
        for face in Face::all() {
            let (column, row, label) = match face {
                Face::Up(Card::Suited(rank, suit)) => {
                    (suit as u16, rank as u16, format!("{:>3}{} ", rank.symbol(), suit.symbol()))
                }
                _ => (0, others.next().unwrap_or(0), format!("  {:18}", face.name())),
            };
            let place = Rect::new(area.x + 5 * column, area.y + row, canvas.width(&label), 1);
            let is_red = face.colour() == Some(Colour::Red);
            canvas.put_within(place, &label, if is_red { theme.ink(Tone::Red) } else { PLAIN });
            if face == self.face {
                canvas.put(place.x, place.y, "▸", PLAIN);
                canvas.restyle(place, theme.fill(Tone::Yellow));
                canvas.set_focus(place.x + 2, place.y);
            }
            self.spots.add(place, face);
        }
    }

    fn turn_to_next(&mut self, direction: Direction) {
        let all = Face::all();
        let place = all.iter().position(|&face| face == self.face).unwrap_or(0);
        self.face = all[wrapped_step(place, all.len(), direction)];
    }

    fn browse(&mut self, input: &Input) {
        let next = match *input {
            Input::Click(at) | Input::Hover(at) => self.spots.at(at),
            _ => input.direction().and_then(|direction| self.spots.toward(&self.face, direction)),
        };
        self.face = next.unwrap_or(self.face);
    }
}

impl Steps {
    fn draw(&mut self, face: Face, glyphs: Glyphs, canvas: &mut Canvas, area: Rect) {
        let pitch = |size: Size| size.width().max(16) + GAP;
        let needs = |size: Size, steps| (steps * pitch(size) - GAP, size.height() + STEP_MARGIN);
        let wanted = self.wanted.filter(|size| size.height() + STEP_MARGIN <= area.height);
        let size = wanted.unwrap_or(fit(area, &Size::ALL, |size| needs(size, 4)).0);
        // A window too narrow for every step keeps the result and the steps that can't be guessed.
        let choices: [&[usize]; 3] = [&[0, 3], &[0, 2, 3], &[0, 1, 2, 3]];
        let (steps, place) = fit(area, &choices, |steps| needs(size, steps.len() as u16));
        let card = RenderedCard::of(&canvas.deck, face, size, glyphs);
        let cursor = self.cursor_within(size);
        let (drawings, mut places) = (card.steps(), Vec::new());
        for (&step, x) in steps.iter().zip((place.x..).step_by(pitch(size).into())) {
            let panel = Rect::new(x, place.y + 2, size.width(), size.height());
            canvas.put(x, place.y + 1, STEPS[step], canvas.theme.ink(Tone::Grey));
            canvas.inked_rows(x, panel.y, &drawings[step]);
            let cell = Rect::new(x + cursor.x, panel.y + cursor.y, 1, 1);
            canvas.restyle(cell, canvas.theme.fill(Tone::Pink));
            canvas.set_focus(cell.x, cell.y);
            places.push(panel);
        }
        let cell = card.cell(cursor.x.into(), cursor.y.into()).unwrap_or_default();
        let below = place.bottom() - 2;
        canvas.centre(area, place.y, &card.heading(), PLAIN);
        canvas.centre(area, below, &cell, BOLD);
        let rest = Rect { y: below + 1, height: area.bottom() - below - 1, ..area };
        canvas.centred_paragraph(rest, &card.legend(), canvas.theme.ink(Tone::Grey));
        self.shown = Some((size, places));
    }

    /// It starts where a court has its face.
    fn cursor_within(&self, size: Size) -> Position {
        let at = self.cursor.unwrap_or(Position::new(size.width() / 2, size.height() / 4));
        Position::new(at.x.min(size.width() - 1), at.y.min(size.height() - 1))
    }

    fn input(&mut self, input: &Input) {
        let Some((size, places)) = &self.shown else { return };
        let now = self.cursor_within(*size);
        match (input, input.direction().map(Direction::step)) {
            (Input::Char('s'), _) => {
                let smaller = wrapped_step(*size as usize, Size::ALL.len(), Direction::Left);
                (self.wanted, self.cursor) = (Some(Size::ALL[smaller]), None);
            }
            (Input::Click(at) | Input::Hover(at), _) => {
                let place = places.iter().find(|place| place.contains(*at));
                let cell = place.map(|place| Position::new(at.x - place.x, at.y - place.y));
                self.cursor = cell.or(self.cursor);
            }
            (_, Some((across, down))) => {
                let x = now.x.saturating_add_signed(across.into());
                self.cursor = Some(Position::new(x, now.y.saturating_add_signed(down.into())));
            }
            _ => {}
        }
    }
}

impl Page for Gallery {
    fn chrome(&self, cx: &Context) -> Chrome {
        let key = |key, label| Command::keyed(key, label, "");
        let mut keys = match self.view {
            View::Cards => vec![MOVE, key(Key::Enter, "explain"), key(Key::Char('i'), "inspect")],
            View::Steps(_) => vec![MOVE, key(Key::Tab, "next card"), key(Key::Char('s'), "size")],
            View::Inspection(_) => vec![key(Key::Arrows, "scroll")],
        };
        let is_copyable = matches!(self.view, View::Inspection(_));
        if !is_copyable && cx.arcade.theme().glyphs == Glyphs::Unicode {
            keys.push(key(Key::Char('a'), self.glyphs.pick("ASCII", "Unicode")));
        }
        keys.push(BACK);
        Chrome { caption: self.face.name(), is_copyable, ..Chrome::new("Card gallery", keys) }
    }

    fn draw(&mut self, _: &Context, canvas: &mut Canvas, area: Rect) {
        match &mut self.view {
            View::Cards => self.draw_cards(canvas, area),
            View::Steps(steps) => steps.draw(self.face, self.glyphs, canvas, area),
            View::Inspection(pager) => {
                pager.draw(canvas, centred(area, 76, area.height), Tone::Yellow)
            }
        }
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        match (&mut self.view, &press.input) {
            (View::Cards, Input::Esc | Input::Char('q')) => return Ok(Go::Back),
            (_, Input::Char('?') | Input::Function(1)) => {
                return Ok(Go::open(Help::about("The card gallery", ABOUT)));
            }
            (View::Cards, Input::Enter) => self.view = View::Steps(Steps::default()),
            (View::Cards, Input::Char('i')) => self.view = View::Inspection(self.inspection(cx)),
            (_, Input::Esc | Input::Enter | Input::Char('q')) => self.view = View::Cards,
            (View::Inspection(pager), input) => drop(pager.input(input)),
            (_, Input::Char('a')) => {
                self.glyphs = self.glyphs.pick(Glyphs::Ascii, cx.arcade.theme().glyphs);
            }
            (_, Input::Tab) => self.turn_to_next(Direction::Right),
            (_, Input::BackTab) => self.turn_to_next(Direction::Left),
            (View::Steps(steps), input) => steps.input(input),
            (View::Cards, input) => self.browse(input),
        }
        Ok(Go::Stay)
    }
}
