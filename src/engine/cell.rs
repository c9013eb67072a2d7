//! Places on a board.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Refusal;
use super::text::move_words;

/// A column and a row, counted from 0 at the top left and written `a1`. Cells sort as text reads.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Cell {
    pub row: u8,
    pub column: u8,
}

impl Cell {
    pub const fn new(column: u8, row: u8) -> Self {
        Self { row, column }
    }

    pub fn offset(self, columns: i8, rows: i8) -> Option<Self> {
        Some(Self::new(
            self.column.checked_add_signed(columns)?,
            self.row.checked_add_signed(rows)?,
        ))
    }

    pub const fn letter(self) -> char {
        (b'a' + self.column % 26) as char
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.letter(), u16::from(self.row) + 1)
    }
}

impl FromStr for Cell {
    type Err = Refusal;

    /// Reads `b7`, and the other ways to write it that [`move_words`] knows.
    fn from_str(text: &str) -> Result<Self, Refusal> {
        let text = text.trim();
        let read = |word: &str| {
            let (letter, number) = word.split_at_checked(1)?;
            let letter = letter.bytes().next().filter(u8::is_ascii_alphabetic)?;
            let row = number.parse::<u8>().ok()?.checked_sub(1)?;
            Some(Self::new(letter.to_ascii_lowercase() - b'a', row))
        };
        let loosely = || match &move_words(text)[..] {
            [word] => read(word),
            [number, letter] if number.starts_with(char::is_numeric) => {
                read(&format!("{letter}{number}"))
            }
            _ => None,
        };
        let wrong = || format!("\"{text}\" isn't a cell. Give a letter and a number, such as b2.");
        read(text).or_else(loosely).ok_or_else(|| Refusal::new(wrong()))
    }
}

super::text::stored_as_text!(Cell);

/// A way across a board or a screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// One step this way, in columns and rows.
    pub const fn step(self) -> (i8, i8) {
        match self {
            Self::Up => (0, -1),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
            Self::Right => (1, 0),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_read_however_they_are_typed() {
        for text in ["b7", "B7", " B 7 ", "B-7", "b,7", "7b", "(b7)", "Ｂ７"] {
            assert_eq!(text.parse(), Ok(Cell::new(1, 6)));
        }
        assert_eq!(Cell::new(9, 9).to_string(), "j10");
        for text in ["", "b", "7", "b0", "b999", "é1", "bb1"] {
            assert!(text.parse::<Cell>().is_err(), "{text}");
        }
    }
}
