//! The screen before a game whose players may not read: every choice is a picture.

use ratatui::layout::Rect;

use super::{Help, Setup};
use crate::arcade::{Plan, Start};
use crate::art::{Border, Canvas, Hotspots, Input, PLAIN, Sign, Tone, centred, fit, wrapped_step};
use crate::engine::{Direction, Failure};
use crate::playable::{Command, Key, PicturedSetup, command};
use crate::store::saves::SaveFolder;
use crate::tui::frame::{BACK, Chrome};
use crate::tui::page::{Context, Go, Page, Press};
use crate::tui::widgets::Buttons;

/// The columns and rows of one picture, from the smallest.
const PICTURES: [(u16, u16); 2] = [(8, 3), (13, 6)];

pub struct Chooser {
    plan: Plan,
    pictured: &'static PicturedSetup,
    /// The row with the focus. The buttons are the one after the last.
    row: usize,
    buttons: Buttons<Button>,
    answers: Hotspots<(usize, usize)>,
    /// A first visit is taught, and then has its game suited to the window.
    needs_teaching: bool,
    needs_suiting: bool,
    /// Which level would suit. More sets it.
    advice: String,
}

#[derive(Clone, Copy)]
enum Button {
    Start,
    Continue,
    Rules,
    More,
    Leave,
}

impl Chooser {
    pub fn new(cx: &mut Context, plan: Plan, pictured: &'static PicturedSetup) -> Self {
        let id = plan.game.info.id;
        let is_unfinished =
            SaveFolder::Unfinished.list(&cx.arcade.home).iter().any(|it| it.game == id);
        let buttons = [
            Some((Sign::Play, "Start", Button::Start)),
            is_unfinished.then_some((Sign::Resume, "Continue", Button::Continue)),
            Some((Sign::Help, "Rules", Button::Rules)),
            Some((Sign::Words, "More", Button::More)),
            Some((Sign::Leave, "Menu", Button::Leave)),
        ];
        let is_first_visit = !cx.arcade.setups().games.contains_key(id);
        let needs_teaching = cx.arcade.is_new_to(plan.game);
        Self {
            advice: cx
                .arcade
                .level_advice(plan.game)
                .filter(|_| !is_first_visit)
                .unwrap_or_default(),
            plan,
            pictured,
            row: pictured.rows.len(),
            buttons: Buttons::pictured(buttons.into_iter().flatten()),
            answers: Hotspots::default(),
            needs_teaching,
            needs_suiting: is_first_visit,
        }
    }

    fn choose(&mut self, row: usize, answer: usize) {
        (self.pictured.rows[row].choose)(answer, &mut self.plan.choices, &mut self.plan.players);
        self.focus(row);
    }

    fn focus(&mut self, row: usize) {
        (self.row, self.buttons.is_active) = (row, row == self.pictured.rows.len());
    }

    fn press(&mut self, cx: &mut Context, button: Button) -> Result<Go, Failure> {
        let start = match button {
            Button::Start => Start::Play(self.plan.clone()),
            Button::Continue => cx.arcade.find_save(self.plan.game.info.id)?,
            Button::Rules => return Ok(Go::open(Help::of(self.plan.game))),
            Button::More => return Ok(Go::open(Setup::new(cx, self.plan.clone()))),
            Button::Leave => return Ok(Go::Back),
        };
        super::open(cx, start).map(Go::Open)
    }

    fn row_width(&self, row: usize, picture: u16) -> u16 {
        self.pictured.rows[row].answers.iter().map(|(_, span)| span * picture + 2).sum()
    }

    fn draw_row(&mut self, canvas: &mut Canvas, area: Rect, row: usize, picture: u16) {
        let (theme, question) = (canvas.theme, &self.pictured.rows[row]);
        let chosen = question.chosen(&self.plan.choices, &self.plan.players);
        let area = centred(area, self.row_width(row, picture), area.height);
        let (mut x, lit) = (area.x, theme.strong(Tone::Yellow));
        for (answer, &(label, span)) in question.answers.iter().enumerate() {
            let place = Rect { x, width: span * picture + 2, ..area };
            let is_chosen = chosen == Some(answer);
            let (border, style) = if is_chosen {
                (Border::Double, lit)
            } else {
                (Border::Round, theme.ink(Tone::Grey))
            };
            let inside = canvas.border(place, border, style);
            (question.draw)(answer, &self.plan.choices, canvas, inside);
            canvas.centre(inside, inside.bottom(), label, if is_chosen { lit } else { PLAIN });
            if is_chosen {
                canvas.centre(inside, place.y, " ✓ ", theme.fill(Tone::Yellow));
            }
            self.answers.add(place, (row, answer));
            x = place.right();
        }
        if !self.buttons.is_active && self.row == row {
            let y = area.y + area.height / 2;
            canvas.right(area.x, y, "◀ ", lit);
            canvas.put(area.right(), y, " ▶", lit);
            canvas.set_focus(area.x, y);
        }
    }
}

impl Page for Chooser {
    fn chrome(&self, _: &Context) -> Chrome {
        let enter = if self.buttons.is_active { "choose" } else { "start" };
        let arrows = Command::keyed(Key::Arrows, "move and change", "");
        let keys = [arrows, Command::keyed(Key::Enter, enter, ""), command::HELP, BACK];
        Chrome::of(
            self.plan.game,
            if self.advice.is_empty() { self.plan.game.info.playing_time } else { &self.advice },
            keys,
        )
    }

    fn tick(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        let is_taught = std::mem::take(&mut self.needs_teaching);
        Ok(if is_taught { Go::open(Help::for_a_first_visit(cx, self.plan.game)) } else { Go::Stay })
    }

    fn draw(&mut self, _: &Context, canvas: &mut Canvas, area: Rect) {
        if std::mem::take(&mut self.needs_suiting) {
            (self.pictured.suit)(&mut self.plan.choices, area);
        }
        let (rows, foot) = (self.pictured.rows.len(), self.buttons.height());
        let ((width, height), place) = fit(area, &PICTURES, |(width, height)| {
            let widest = (0..rows).map(|row| self.row_width(row, width)).max().unwrap_or(0);
            (widest + 4, rows as u16 * (height + 2) + 1 + foot)
        });
        self.answers.clear();
        for (row, y) in (0..rows).zip((place.y..).step_by(usize::from(height + 2))) {
            self.draw_row(canvas, Rect { y, height: height + 2, ..place }, row, width);
        }
        self.buttons.draw_row(
            canvas,
            Rect { y: place.bottom() - foot, height: foot, ..place },
            Tone::Yellow,
        );
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let (input, rows) = (&press.input, self.pictured.rows);
        let row = if self.buttons.is_active { rows.len() } else { self.row };
        let clicked = if let Input::Click(at) = input { self.answers.at(*at) } else { None };
        match (input, input.direction(), rows.get(row), clicked) {
            (Input::Esc, ..) => return Ok(Go::Back),
            (Input::Char('?'), ..) => return self.press(cx, Button::Rules),
            (Input::Char('m'), ..) => cx.toggle_sound(self.plan.game),
            (.., Some((row, answer))) => self.choose(row, answer),
            (_, Some(way @ (Direction::Up | Direction::Down)), ..) => {
                self.focus(wrapped_step(row, rows.len() + 1, way));
            }
            (_, Some(way), Some(question), _) => {
                let chosen = question.chosen(&self.plan.choices, &self.plan.players);
                self.choose(
                    row,
                    chosen.map_or(0, |it| wrapped_step(it, question.answers.len(), way)),
                );
            }
            (_, _, Some(_), _) if input.acts() => return self.press(cx, Button::Start),
            _ => return self.buttons.input(input).map_or(Ok(Go::Stay), |it| self.press(cx, it)),
        }
        Ok(Go::Stay)
    }
}
