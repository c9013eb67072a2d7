//! Pictures of playing cards: all 52, two Jokers and the back, in four sizes and two sets of
//! glyphs. The drawings are text files, and ours are in `decks/`.

mod deck;
mod drawing;
mod file;
mod ink;
mod names;
mod redrawn;
mod rendered;
mod rows;
mod size;
mod study;
#[cfg(test)]
mod tests;
mod turn;

pub use deck::{Deck, DeckFiles, built_in_decks, default_files};
pub use names::named;
pub use rendered::RenderedCard;
pub use rows::{Row, printed, svg_of, words};
pub use size::Size;
pub use study::STEPS;

use super::Glyphs;
use crate::engine::cards::Face;

impl Deck {
    /// Cards side by side as plain text, in as many rows as it takes to stay within `columns`.
    pub fn lines(&self, faces: &[Face], size: Size, glyphs: Glyphs, columns: usize) -> Vec<String> {
        let rows = self.rows(faces, size, glyphs, columns);
        rows.iter().map(|row| printed(row, false)).collect()
    }

    /// The same with their inks.
    pub fn rows(&self, faces: &[Face], size: Size, glyphs: Glyphs, columns: usize) -> Vec<Row> {
        let cards = faces.iter().map(|&face| RenderedCard::of(self, face, size, glyphs).result);
        rows::side_by_side(&cards.collect::<Vec<_>>(), 1, columns)
    }
}
