//! How good the player has become: a rating for each game, and the puzzles that are to come again.

use std::collections::BTreeMap;

use chrono::{Days, NaiveDate};
use serde::{Deserialize, Serialize};
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2_rating_period};

use super::SharedFile;

/// Each is by game.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayerSkill {
    pub ratings: BTreeMap<String, Rating>,
    pub puzzles: BTreeMap<String, PuzzleBook>,
}

impl SharedFile for PlayerSkill {
    const NAME: &str = "progress";
}

/// By Glicko-2.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    pub rating: f64,
    pub deviation: f64,
    pub volatility: f64,
    pub games: u32,
}

impl Default for Rating {
    fn default() -> Self {
        let Glicko2Rating { rating, deviation, volatility } = Glicko2Rating::new();
        Self { rating, deviation, volatility, games: 0 }
    }
}

impl Rating {
    /// That of a computer or a puzzle, which is known well and never changes.
    pub fn fixed(rating: u16) -> Self {
        Self { rating: rating.into(), deviation: 40.0, ..Self::default() }
    }

    pub fn points(self) -> i32 {
        self.rating.round() as i32
    }

    /// One game is one rating period, with a win or a loss against each of these.
    pub fn after(self, results: &[(Self, bool)]) -> Self {
        let result = |&(other, is_won): &(Self, bool)| {
            (other.clamped(), if is_won { Outcomes::WIN } else { Outcomes::LOSS })
        };
        let results: Vec<_> = results.iter().map(result).collect();
        let Glicko2Rating { rating, deviation, volatility } =
            glicko2_rating_period(&self.clamped(), &results, &Glicko2Config::new());
        Self { rating, deviation, volatility, games: self.games.saturating_add(1) }
    }

    /// A file may hold any number, and the method iterates until its own settle.
    fn clamped(self) -> Glicko2Rating {
        let within = |value: f64, least: f64, most: f64| {
            if value.is_nan() { most } else { value.clamp(least, most) }
        };
        Glicko2Rating {
            rating: within(self.rating, 0.0, 5000.0),
            deviation: within(self.deviation, 30.0, 350.0),
            volatility: within(self.volatility, 0.01, 0.1),
        }
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct PuzzleBook {
    /// The fingerprints of the latest to have been answered.
    pub seen: Vec<u32>,
    again: Vec<Repeat>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Repeat {
    puzzle: String,
    due: String,
    was_right: bool,
}

impl PuzzleBook {
    const MOST_SEEN: usize = 500;
    const MOST_REPEATS: usize = 200;

    pub fn due(&self, today: NaiveDate) -> Vec<String> {
        let today = today.to_string();
        self.again.iter().filter(|it| it.due <= today).map(|it| it.puzzle.clone()).collect()
    }

    pub fn see(&mut self, fingerprint: u32) {
        self.seen.push(fingerprint);
        self.seen.drain(..self.seen.len().saturating_sub(Self::MOST_SEEN));
    }

    /// A miss comes back in three days. Once it is got right, it comes back once more, in a week.
    pub fn note(&mut self, puzzle: &str, is_right: bool, today: NaiveDate) {
        let earlier =
            self.again.iter().position(|it| it.puzzle == puzzle).map(|at| self.again.remove(at));
        let days = match earlier {
            _ if !is_right => 3,
            Some(Repeat { was_right: false, .. }) => 7,
            _ => return,
        };
        let due = (today + Days::new(days)).to_string();
        self.again.push(Repeat { puzzle: puzzle.to_owned(), due, was_right: is_right });
        self.again.drain(..self.again.len().saturating_sub(Self::MOST_REPEATS));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{Home, Notices};

    #[test]
    fn a_rating_moves_as_in_glickmans_own_example() {
        let rated = |rating, deviation| Rating { rating, deviation, ..Rating::default() };
        let results = [
            (rated(1400.0, 30.0), true),
            (rated(1550.0, 100.0), false),
            (rated(1700.0, 300.0), false),
        ];
        let after = rated(1500.0, 200.0).after(&results);
        assert_eq!((after.points(), after.deviation.round()), (1464, 152.0));
    }

    #[test]
    fn a_stored_miss_comes_round_twice_more() {
        let home = Home::with_data(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures").into());
        let mut stored = PlayerSkill::load(&home, &Notices::default());
        assert_eq!(stored.ratings["ur"].points(), 1675);
        let book = stored.puzzles.get_mut("ur-puzzles").unwrap();
        let day = |day: u64| NaiveDate::from_ymd_opt(2026, 12, 25).unwrap() + Days::new(day);
        assert!(book.due(day(2)).is_empty());
        let puzzle = book.due(day(3)).remove(0);
        book.note(&puzzle, true, day(3));
        assert_eq!([9, 10].map(|it| book.due(day(it)).len()), [0, 1]);
        book.note(&puzzle, true, day(10));
        assert!(book.due(day(100)).is_empty());
    }
}
