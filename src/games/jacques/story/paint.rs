//! Colour pictures: rows of letters, a letter to a pixel, in layers.

use std::collections::HashMap;

use super::{Condition, Position};

/// What fits inside the frame on the smallest screen, in pixels.
pub const LARGEST_PAINTING: (usize, usize) = (30, 22);

/// Each is one of the terminal's 256.
#[rustfmt::skip]
const COLOURS: [(char, u8); 25] = [
    ('r', 124), ('o', 166), ('y', 178), ('g', 22), ('c', 30), ('b', 18), ('p', 54), ('m', 162),
    ('R', 203), ('O', 214), ('Y', 227), ('G', 71), ('C', 80), ('B', 68), ('P', 135), ('M', 218),
    ('n', 94), ('e', 240), ('k', 16), ('w', 230), ('s', 223),
    ('N', 137), ('E', 248), ('K', 234), ('W', 231),
];

/// The colour of each letter.
pub struct Colours(pub HashMap<char, u8>);

impl Default for Colours {
    fn default() -> Self {
        Self(COLOURS.into())
    }
}

#[derive(Default)]
pub struct Painting(pub Vec<Layer>);

pub struct Layer {
    pub when: Condition,
    pub rows: Vec<String>,
    pub offset: (usize, usize),
}

impl Layer {
    pub fn size(&self) -> (usize, usize) {
        (self.rows.iter().map(|row| row.chars().count()).max().unwrap_or(0), self.rows.len())
    }
}

impl Painting {
    /// From the back to the front. The first sets the size.
    pub fn layers(&self, at: &Position) -> Vec<&Layer> {
        self.0.iter().filter(|layer| layer.when.holds(at)).collect()
    }
}
