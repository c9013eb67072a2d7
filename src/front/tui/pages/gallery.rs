//! The deck, to browse and to study.

use ratatui::layout::Rect;

use crate::art::cards::{self, Face, Size};
use crate::art::{BOLD, Canvas, Glyphs, Hotspots, Input, PLAIN, Tone, centred};
use crate::cabinet::{Command, Key, Passage};
use crate::engine::Failure;
use crate::engine::cards::{Card, Colour, Rank, Suit};
use crate::front::tui::frame::{BACK, Chrome, MOVE};
use crate::front::tui::page::{Context, Go, Page, Press};
use crate::front::tui::widgets::Pager;

pub struct Gallery {
    face: Face,
    glyphs: Glyphs,
    inspection: Option<Pager>,
    spots: Hotspots<Face>,
}

impl Gallery {
    pub fn new(cx: &Context) -> Self {
        let face = Face::Up(Card::Suited(Rank::Jack, Suit::Spades));
        Self { face, glyphs: cx.visit.theme().glyphs, inspection: None, spots: Hotspots::default() }
    }

    fn inspect(&mut self) {
        let size =
            |size| [Passage::picture(cards::inspect(self.face, size, self.glyphs), ""), "".into()];
        self.inspection = Some(Pager::new(Size::ALL.into_iter().rev().flat_map(size).collect()));
    }

    fn draw_sizes(&self, canvas: &mut Canvas, area: Rect) {
        let glyphs = std::mem::replace(&mut canvas.theme.glyphs, self.glyphs);
        let mut x =
            centred(area, Size::ALL.iter().map(|size| size.width() + 5).sum::<u16>() - 5, 1).x;
        for size in Size::ALL {
            cards::draw(canvas, x, area.bottom() - 1 - size.height(), self.face, size);
            canvas.centre(
                Rect { x, width: size.width(), ..area },
                area.bottom() - 1,
                size.name(),
                canvas.theme.ink(Tone::Grey),
            );
            x += size.width() + 5;
        }
        canvas.theme.glyphs = glyphs;
    }

    /// A row for each suit, with the Jokers and the back to their right.
    fn draw_deck(&mut self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let mut others = 0..;
        self.spots.clear();
        for face in Face::all() {
            let (column, row, label, colour) = match face {
                Face::Up(Card::Suited(rank, suit)) => (
                    rank as u16,
                    suit as u16,
                    format!("{:>3}{} ", rank.symbol(), suit.symbol()),
                    suit.colour(),
                ),
                Face::Up(Card::Joker(colour)) => {
                    (13, others.next().unwrap_or(0), "  Joker ".to_owned(), colour)
                }
                Face::Back => {
                    (13, others.next().unwrap_or(0), "  Back  ".to_owned(), Colour::Black)
                }
            };
            let place = Rect::new(area.x + 5 * column, area.y + row, canvas.width(&label), 1);
            canvas.put_within(
                place,
                &label,
                if colour == Colour::Red { theme.ink(Tone::Red) } else { PLAIN },
            );
            if face == self.face {
                canvas.put(place.x, place.y, "▸", PLAIN);
                canvas.restyle(place, theme.fill(Tone::Yellow));
                canvas.set_focus(place.x + 2, place.y);
            }
            self.spots.add(place, face);
        }
    }
}

impl Page for Gallery {
    fn chrome(&self, cx: &Context) -> Chrome {
        if self.inspection.is_some() {
            let chrome =
                Chrome::new("Card gallery", [Command::keyed(Key::Arrows, "scroll", ""), BACK]);
            return Chrome { caption: self.face.name(), is_copyable: true, ..chrome };
        }
        let other_form = Command::keyed(Key::Char('a'), self.glyphs.pick("ASCII", "Unicode"), "");
        let has_both = cx.visit.theme().glyphs == Glyphs::Unicode;
        let keys = [
            Some(MOVE),
            Some(Command::keyed(Key::Enter, "inspect", "")),
            has_both.then_some(other_form),
            Some(BACK),
        ];
        Chrome::new("Card gallery", Vec::from_iter(keys.into_iter().flatten()))
    }

    fn draw(&mut self, _: &Context, canvas: &mut Canvas, area: Rect) {
        if let Some(inspection) = &mut self.inspection {
            return inspection.draw(canvas, centred(area, 76, area.height), Tone::Yellow);
        }
        let area = centred(area, 74, 21);
        canvas.centre(area, area.y, &self.face.name(), BOLD);
        self.draw_sizes(canvas, Rect { y: area.y + 1, height: 15, ..area });
        self.draw_deck(canvas, Rect { y: area.y + 17, height: 4, ..area });
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let input = &press.input;
        match (&mut self.inspection, input) {
            (Some(_), Input::Esc | Input::Enter) => self.inspection = None,
            (Some(inspection), _) => drop(inspection.input(input)),
            (None, Input::Esc | Input::Char('q')) => return Ok(Go::Back),
            (None, Input::Enter) => self.inspect(),
            (None, Input::Char('a')) => {
                self.glyphs = self.glyphs.pick(Glyphs::Ascii, cx.visit.theme().glyphs)
            }
            (None, Input::Click(at) | Input::Hover(at)) => {
                self.face = self.spots.at(*at).unwrap_or(self.face)
            }
            (None, _) => {
                let next = input
                    .direction()
                    .and_then(|direction| self.spots.toward(&self.face, direction));
                self.face = next.unwrap_or(self.face);
            }
        }
        Ok(Go::Stay)
    }
}
