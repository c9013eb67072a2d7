//! The five ships. Both navies have hulls of the same lengths, and differ in what they call them.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::sea::Berth;
use crate::engine::{Refusal, grammar};

pub const SHIPS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ship {
    Carrier,
    Battleship,
    Cruiser,
    Destroyer,
    Submarine,
}

impl Ship {
    pub const ALL: [Self; SHIPS] =
        [Self::Carrier, Self::Battleship, Self::Cruiser, Self::Destroyer, Self::Submarine];

    pub const fn index(self) -> usize {
        self as usize
    }

    pub const fn name(self) -> &'static str {
        ["carrier", "battleship", "cruiser", "destroyer", "submarine"][self.index()]
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Ship {
    type Err = Refusal;

    /// Reads a name, or its first three letters or more. A patrol boat is a destroyer.
    fn from_str(word: &str) -> Result<Self, Refusal> {
        let names = Self::ALL
            .map(|ship| (ship, ship.name()))
            .into_iter()
            .chain([(Self::Destroyer, "patrolboat")]);
        let mut named = names.filter(|(_, name)| word.len() >= 3 && name.starts_with(word));
        named.next().map(|(ship, _)| ship).ok_or_else(|| {
            let ships = grammar::list(Self::ALL, "and");
            Refusal::new(format!("\"{word}\" isn't a ship. The ships are the {ships}."))
        })
    }
}

/// One of a fleet's five sizes of ship, whatever it is called. The odds and the computer need no more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hull(u8);

impl Hull {
    /// Longest first.
    pub const ALL: [Self; SHIPS] = [Self(0), Self(1), Self(2), Self(3), Self(4)];

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn length(self) -> usize {
        [5, 4, 3, 3, 2][self.index()]
    }

    /// Everywhere it could lie on an empty sea.
    pub fn berths(self) -> &'static [Berth] {
        static BERTHS: LazyLock<[Vec<Berth>; SHIPS]> =
            LazyLock::new(|| Hull::ALL.map(|hull| Berth::all(hull.length()).collect()));
        &BERTHS[self.index()]
    }
}

/// Which ship has which hull.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Navy {
    #[default]
    House,
    Classic,
}

impl Navy {
    pub const ALL: [Self; 2] = [Self::House, Self::Classic];
    pub const NAMES: [&str; 2] = ["house", "classic"];

    pub const fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Longest first.
    pub const fn ships(self) -> [Ship; SHIPS] {
        use Ship::{Battleship, Carrier, Cruiser, Destroyer, Submarine};
        match self {
            Self::House => [Carrier, Battleship, Cruiser, Destroyer, Submarine],
            Self::Classic => [Carrier, Battleship, Cruiser, Submarine, Destroyer],
        }
    }

    pub fn hull(self, ship: Ship) -> Hull {
        Hull::ALL[self.ships().iter().position(|own| *own == ship).unwrap_or(0)]
    }

    pub fn length(self, ship: Ship) -> usize {
        self.hull(ship).length()
    }
}
