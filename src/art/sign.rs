//! Pictures for buttons, so that a player who can't read knows what to press.

use ratatui::layout::Rect;

use super::{Canvas, Sprites};

static SIGNS: Sprites = Sprites::new(include_str!("signs.txt"));

/// What a button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Play,
    Resume,
    Pause,
    Again,
    Leave,
    Help,
    Look,
    /// Leads to something that has to be read.
    Words,
}

impl Sign {
    pub const WIDTH: u16 = 8;
    pub const HEIGHT: u16 = 3;

    /// Fills `area` with the sign's own colour, and draws it in the middle.
    pub fn draw(self, canvas: &mut Canvas, area: Rect) {
        let (sprite, ground) = match self {
            Self::Play => ("play", 28),
            Self::Resume => ("resume", 30),
            Self::Pause => ("pause", 240),
            Self::Again => ("again", 166),
            Self::Leave => ("leave", 124),
            Self::Help => ("help", 26),
            Self::Look => ("look", 91),
            Self::Words => ("words", 240),
        };
        let style = canvas.theme.paint(231, ground);
        canvas.fill(area, style);
        canvas.picture(area, SIGNS.get(sprite, 0, canvas.theme.glyphs), style);
    }
}
