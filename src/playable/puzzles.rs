//! The two ways in which a game can have puzzles.

use serde::{Deserialize, Serialize};

use crate::engine::Choices;

#[derive(Clone, Copy)]
pub enum Puzzles {
    /// A game of their own, by its id, which is matched to the player's rating.
    Game(&'static str),
    Course(Course),
}

/// Numbered puzzles, from the easiest, which one of the game's settings chooses.
#[derive(Clone, Copy)]
pub struct Course {
    pub setting: &'static str,
    pub count: usize,
    /// A few words on one of them.
    pub describe: fn(usize) -> String,
}

impl Course {
    /// The keys among a game's finds for a puzzle that has been solved, and for one solved at par.
    pub fn keys(number: usize) -> [String; 2] {
        [format!("puzzle {number}"), format!("puzzle {number} at par")]
    }
}

/// What the arcade asks of a round of puzzles. It is passed among the choices, and never stored.
#[derive(Serialize, Deserialize)]
pub struct PuzzleRequest {
    pub rating: u16,
    /// Those that have come round again, each as the game wrote it.
    pub due: Vec<String>,
    pub seen: Vec<u32>,
}

impl PuzzleRequest {
    const KEY: &str = "puzzle-wishes";

    pub fn put(&self, choices: &mut Choices) {
        choices.set(Self::KEY, serde_json::to_string(self).unwrap_or_default());
    }

    /// Without any, a seed alone decides the round.
    pub fn take(choices: &mut Choices) -> Self {
        let wishes = serde_json::from_str(choices.get(Self::KEY));
        choices.remove(Self::KEY);
        wishes.unwrap_or(Self { rating: 1400, due: Vec::new(), seen: Vec::new() })
    }

    pub fn fingerprint(puzzle: &str) -> u32 {
        crc32fast::hash(puzzle.as_bytes())
    }

    pub fn has_seen(&self, puzzle: &str) -> bool {
        self.seen.contains(&Self::fingerprint(puzzle))
    }
}
