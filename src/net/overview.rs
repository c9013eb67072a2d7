//! What a server tells of itself to somebody who isn't at a table.

use serde::{Deserialize, Serialize};

use super::Code;
use super::wire::{Listing, Terms};
use crate::engine::Choices;

/// All that a lobby shows.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Overview {
    pub tables: Vec<Listing>,
    /// The challenges and games by correspondence of the key that asks.
    pub yours: Vec<TableSummary>,
    /// The latest first.
    pub recent: Vec<RecentGame>,
    /// By game, and then from the best.
    pub leaders: Vec<Leader>,
}

/// A table, as it concerns one visitor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableSummary {
    pub status: Status,
    pub code: Code,
    pub game: String,
    /// The game's name, as its rule file is left out of the setup.
    pub title: String,
    pub setup: Choices,
    pub terms: Terms,
    /// The names of the other people.
    pub others: Vec<String>,
    /// When the next move must have been made, in seconds since 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub due: Option<u64>,
}

/// From the most pressing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// Somebody has challenged this visitor.
    Challenged,
    YourTurn,
    /// This visitor has yet to see the result.
    Over,
    TheirTurn,
    /// This visitor has a seat, and another is still empty.
    Unanswered,
    /// Somebody else's table, with a seat for anybody.
    SeatFree,
}

/// A game that was played out at an open table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct RecentGame {
    /// What its record is asked for by.
    pub id: u64,
    pub game: String,
    pub title: String,
    /// The names of those who won, and of the others. A computer has its level.
    pub winners: Vec<String>,
    pub losers: Vec<String>,
    pub moves: usize,
    pub date: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leader {
    pub game: String,
    pub name: String,
    pub rating: i32,
    pub games: u32,
}
