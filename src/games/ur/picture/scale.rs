//! The sizes of board, and the pieces and rosettes for each.

use ratatui::layout::Rect;

use crate::art::{Glyphs, Sprites, Theme, fit};
use crate::engine::Seat;

pub static SPRITES: Sprites = Sprites::new(include_str!("sprites.txt"));

pub type Sprite = &'static [&'static str];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scale {
    Tiny,
    Flat,
    Medium,
    Large,
    Huge,
}

impl Scale {
    pub const ALL: [Self; 5] = [Self::Tiny, Self::Flat, Self::Medium, Self::Large, Self::Huge];

    /// The columns and rows from one square to the next.
    pub const fn pitch(self) -> (u16, u16) {
        match self {
            Self::Tiny => (4, 2),
            Self::Flat => (6, 2),
            Self::Medium => (8, 4),
            Self::Large => (12, 6),
            Self::Huge => (18, 10),
        }
    }

    /// That of the largest board that fits.
    pub fn size_within(area: Rect) -> (u16, u16) {
        fit(area, &Self::ALL, Self::size).0.size()
    }

    /// The columns and rows of the whole board.
    pub const fn size(self) -> (u16, u16) {
        (8 * self.pitch().0 + 1, 3 * self.pitch().1 + 1)
    }

    /// The two smallest boards have no room for sprites.
    fn sprite(self, name: &str, glyphs: Glyphs) -> Sprite {
        let size = (self as usize).checked_sub(Self::Medium as usize);
        size.map_or(&[], |size| SPRITES.get(name, size, glyphs))
    }

    /// Without colour, the second side's pieces are hollow.
    pub fn piece(self, seat: Seat, theme: Theme) -> Sprite {
        let second = if theme.coloured() { "second piece" } else { "hollow piece" };
        self.sprite(if seat == Seat::FIRST { "first piece" } else { second }, theme.glyphs)
    }

    /// Where a piece would land.
    pub fn landing(self) -> Sprite {
        if self < Self::Medium { &["▒▒▒"] } else { self.sprite("landing", Glyphs::Unicode) }
    }

    /// Without colour, solid petals would pass for a piece.
    pub fn rosette(self, theme: Theme) -> Sprite {
        self.sprite(if theme.coloured() { "petals" } else { "rays" }, theme.glyphs)
    }
}
