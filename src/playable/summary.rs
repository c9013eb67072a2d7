//! The story of a finished game, for the result screen and the score tables.

use super::Passage;

/// What a game has to say about its result.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// In place of the usual "You win!", as a game for one needs.
    pub headline: Option<String>,
    /// A line or two. Pictures among them are printed as lines only: the screen draws its own.
    pub remarks: Vec<Passage>,
    pub figures: Vec<Figure>,
    /// What goes into the score table, by seat; `None` for a seat that doesn't qualify.
    pub scores: Vec<Option<i64>>,
    /// Something to be collected over many games, such as a story's ending.
    pub discovery: Option<String>,
}

/// One row of the result's table.
#[derive(Clone, Debug)]
pub struct Figure {
    pub label: String,
    pub by_seat: Vec<String>,
}

impl Figure {
    pub fn new<T: ToString>(label: &str, by_seat: impl IntoIterator<Item = T>) -> Self {
        let by_seat = by_seat.into_iter().map(|value| value.to_string()).collect();
        Self { label: label.to_owned(), by_seat }
    }
}

/// How one seat played a finished game, for the history, the ratings and the daily challenge.
#[derive(Clone, Debug, Default)]
pub struct Performance {
    /// From 0 to 1, in the sense that the game's page gives it.
    pub accuracy: Option<f32>,
    pub reaction_ms: Option<u32>,
    /// The computers didn't play at their levels.
    pub is_unrated: bool,
    /// For a challenge that [counts](super::DailyRules::counts) something of its own.
    pub score: Option<i64>,
    /// Positions that were misplayed, each written as one of the game's puzzles.
    pub mistakes: Vec<String>,
    pub attempts: Vec<Attempt>,
}

/// An answer to a puzzle.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub puzzle: String,
    /// `None` for one that had been met before.
    pub rating: Option<u16>,
    pub is_right: bool,
}

/// What is offered after a game, in place of playing it again.
pub struct Sequel {
    pub label: &'static str,
    pub setting: &'static str,
    pub value: String,
}
