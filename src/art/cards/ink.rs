//! The colours that cards are printed in. They bring their own white paper, so they look the same
//! on a dark terminal as on a light one.

use crate::engine::cards::{Colour, Face};
use crate::engine::grammar::list;

/// In an ink map, the card's own colour.
pub const OWN: char = '.';

const WHITE: u8 = 231;
const BLACK: u8 = 16;
const YELLOW: u8 = 220;

/// Colours are places in the 256-colour palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Hue {
    letter: char,
    name: &'static str,
    colour: u8,
    /// For a glyph on paper of this colour.
    contrast: u8,
}

const HUES: [Hue; 9] = [
    Hue { letter: 'k', name: "black", colour: BLACK, contrast: YELLOW },
    Hue { letter: 'r', name: "red", colour: 160, contrast: YELLOW },
    Hue { letter: 'b', name: "blue", colour: 25, contrast: WHITE },
    Hue { letter: 'g', name: "gold", colour: 172, contrast: BLACK },
    Hue { letter: 'y', name: "yellow", colour: YELLOW, contrast: BLACK },
    Hue { letter: 'v', name: "green", colour: 28, contrast: WHITE },
    Hue { letter: 'n', name: "brown", colour: 130, contrast: WHITE },
    Hue { letter: 'e', name: "grey", colour: 244, contrast: WHITE },
    Hue { letter: 'p', name: "peach", colour: 223, contrast: BLACK },
];

/// How one glyph is coloured.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink {
    hue: Hue,
    /// The hue goes behind the glyph, as a capital letter asks.
    is_paper: bool,
}

impl Ink {
    pub fn lettered(letter: char) -> Option<Self> {
        let hue = HUES.into_iter().find(|hue| hue.letter == letter.to_ascii_lowercase())?;
        Some(Self { hue, is_paper: letter.is_ascii_uppercase() })
    }

    /// What a letter of this card's ink map stands for.
    pub fn on(face: Face, letter: char) -> Self {
        let [black, red, blue, ..] = HUES;
        let hue = face.colour().map_or(blue, |it| if it == Colour::Red { red } else { black });
        Self::lettered(letter).unwrap_or(Self { hue, is_paper: false })
    }

    /// The colours of the glyph and of the paper.
    pub const fn colours(self) -> (u8, u8) {
        if self.is_paper { (self.hue.contrast, self.hue.colour) } else { (self.hue.colour, WHITE) }
    }

    pub fn name(self) -> String {
        format!("{}{}", if self.is_paper { "on " } else { "" }, self.hue.name)
    }

    /// Every letter and its colour, in words.
    pub fn choices() -> String {
        list(HUES.map(|hue| format!("{} {}", hue.letter, hue.name)), "or")
    }
}
