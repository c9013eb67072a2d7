//! Says what went wrong, and offers a way on if there is one.

use std::fmt::Display;

use ratatui::layout::Rect;

use crate::art::{Canvas, Input, Tone};
use crate::engine::Failure;
use crate::front::round::Round;
use crate::front::tui::frame::{BACK, CHOOSE, Chrome};
use crate::front::tui::page::{Context, Go, Page, Press};
use crate::front::tui::play::Play;
use crate::front::tui::widgets::Dialog;

/// A page with one box on it.
pub struct Message {
    dialog: Dialog<Choice>,
    /// A game as far as its record still fits.
    salvaged: Option<Round>,
}

#[derive(Clone, Copy)]
enum Choice {
    GoOn,
    Back,
}

impl Message {
    pub fn new(trouble: impl Display) -> Self {
        Self {
            dialog: Dialog::new("Sorry", trouble.to_string(), [("Back", Choice::Back)]),
            salvaged: None,
        }
    }

    pub fn offering(why: String, round: Round) -> Self {
        let answers = [("Go on from there", Choice::GoOn), ("Back", Choice::Back)];
        Self { dialog: Dialog::new("The game has changed", why, answers), salvaged: Some(round) }
    }
}

impl Page for Message {
    fn chrome(&self, _: &Context) -> Chrome {
        Chrome::new("Jack's Arcade", [CHOOSE, BACK])
    }

    fn draw(&mut self, _: &Context, canvas: &mut Canvas, area: Rect) {
        self.dialog.draw(canvas, area, Tone::Orange);
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let choice =
            self.dialog.input(&press.input).or((press.input == Input::Esc).then_some(Choice::Back));
        Ok(match choice {
            None => Go::Stay,
            Some(Choice::Back) => Go::Back,
            Some(Choice::GoOn) => self
                .salvaged
                .take()
                .map_or(Go::Back, |round| Go::FromMenu(Box::new(Play::new(cx, round)))),
        })
    }
}
