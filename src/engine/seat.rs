//! Where players sit, and who they are.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Refusal;

/// A place at the table. Players, records and JSON count seats from 1; lists index them from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Seat(u8);

impl Seat {
    pub const FIRST: Self = Self(0);
    pub const SECOND: Self = Self(1);
    pub const MOST: usize = 6;

    pub const fn at(index: usize) -> Self {
        Self(index as u8)
    }

    pub fn all(count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count).map(Self::at)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The opponent in a game for two.
    pub const fn other(self) -> Self {
        Self(self.0 ^ 1)
    }
}

impl TryFrom<u8> for Seat {
    type Error = Refusal;

    fn try_from(number: u8) -> Result<Self, Refusal> {
        match usize::from(number) {
            1..=Self::MOST => Ok(Self(number - 1)),
            _ => Err(Refusal::new(format!("There is no seat {number}."))),
        }
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> Self {
        seat.0 + 1
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        u8::from(*self).fmt(f)
    }
}

/// How well a computer plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    Easy,
    #[default]
    Normal,
    Hard,
    Master,
}

impl Level {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Normal, Self::Hard, Self::Master];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
            Self::Master => "master",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let named = |level: &Self| level.name().eq_ignore_ascii_case(text.trim());
        let unknown = || Refusal::new("A level is easy, normal, hard or master.");
        Self::ALL.into_iter().find(named).ok_or_else(unknown)
    }
}

/// Who a record says had a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Player {
    Human,
    Computer(Level),
    /// An outside bot. Which one is never stored, so that no file can start a program.
    Program,
}

impl Player {
    pub const fn level(self) -> Option<Level> {
        match self {
            Self::Human | Self::Program => None,
            Self::Computer(level) => Some(level),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Human => "human",
            Self::Computer(level) => level.name(),
            Self::Program => "program",
        })
    }
}

impl FromStr for Player {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let is_named = |player: &Self| text.trim().eq_ignore_ascii_case(&player.to_string());
        if let Some(player) = [Self::Human, Self::Program].into_iter().find(is_named) {
            return Ok(player);
        }
        let unknown = |_| Refusal::new("A player is human, easy, normal, hard or master.");
        text.parse().map(Self::Computer).map_err(unknown)
    }
}

super::text::stored_as_text!(Player);
