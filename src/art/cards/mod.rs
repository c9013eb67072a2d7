//! Pictures of playing cards: all 52, two Jokers and the back, in three sizes and two sets of
//! glyphs. The drawings are the text files in `drawings/`.

mod drawing;
mod ink;
mod inspect;
#[cfg(test)]
mod tests;

use std::str::FromStr;

pub use inspect::inspect;
use ratatui::layout::Rect;

use super::{Canvas, Glyphs};
use crate::engine::Refusal;
use crate::engine::cards::{Card, Colour};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Small,
    Medium,
    Large,
}

impl Size {
    pub const ALL: [Self; 3] = [Self::Small, Self::Medium, Self::Large];

    pub const fn name(self) -> &'static str {
        ["small", "medium", "large"][self as usize]
    }

    pub const fn width(self) -> u16 {
        [7, 13, 17][self as usize]
    }

    pub const fn height(self) -> u16 {
        [5, 9, 13][self as usize]
    }
}

/// What a card on the table shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Up(Card),
    Back,
}

impl Face {
    /// The deck suit by suit, then the Jokers and the back.
    pub fn all() -> Vec<Self> {
        let jokers = [Colour::Red, Colour::Black].map(Card::Joker);
        Card::deck().into_iter().chain(jokers).map(Self::Up).chain([Self::Back]).collect()
    }

    pub fn name(self) -> String {
        match self {
            Self::Up(card) => card.name(),
            Self::Back => "Back".to_owned(),
        }
    }
}

impl FromStr for Face {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        if text.trim().eq_ignore_ascii_case("back") {
            return Ok(Self::Back);
        }
        let also_back = |refusal| Refusal::new(format!("{refusal} For a card's back, write back."));
        text.parse().map(Self::Up).map_err(also_back)
    }
}

/// One card as lines of text, all of the same width.
pub fn picture(face: Face, size: Size, glyphs: Glyphs) -> Vec<String> {
    drawing::of(face, size, glyphs).iter().map(|row| ink::plain(row)).collect()
}

/// Draws a card on its white paper, with its top left corner at `x`, `y`.
pub fn draw(canvas: &mut Canvas, x: u16, y: u16, face: Face, size: Size) {
    let theme = canvas.theme;
    canvas.fill(Rect::new(x, y, size.width(), size.height()), theme.paint(ink::PAPER, ink::PAPER));
    for (y, row) in (y..=u16::MAX).zip(drawing::of(face, size, theme.glyphs)) {
        for (x, stroke) in (x..=u16::MAX).zip(row) {
            canvas.put(x, y, &stroke.glyph.to_string(), theme.paint(stroke.ink as u8, ink::PAPER));
        }
    }
}

/// Cards side by side, in as many rows as it takes to stay within `columns`.
pub fn in_rows(
    faces: &[Face],
    size: Size,
    glyphs: Glyphs,
    columns: usize,
    coloured: bool,
) -> Vec<String> {
    let print = if coloured { ink::on_paper } else { ink::plain };
    let abreast = (columns.saturating_add(1) / usize::from(size.width() + 1)).max(1);
    let side_by_side = |faces: &[Face]| -> Vec<String> {
        let cards: Vec<_> = faces.iter().map(|&face| drawing::of(face, size, glyphs)).collect();
        let line = |row| {
            let parts = cards.iter().filter_map(|card| card.get(row));
            parts.map(|part: &Vec<_>| print(part)).collect::<Vec<_>>().join(" ")
        };
        (0..usize::from(size.height())).map(line).collect()
    };
    faces.chunks(abreast).map(side_by_side).collect::<Vec<_>>().join(&String::new())
}
