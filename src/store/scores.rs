//! The top ten for each game and challenge, and what else is counted over many games.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::SharedFile;
use crate::engine::{Aid, Seed};

pub const PLACES: usize = 10;

/// Every game's scores, by its id.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Scores {
    #[serde(default)]
    pub games: BTreeMap<String, Tally>,
}

impl SharedFile for Scores {
    const NAME: &str = "scores";
}

impl Scores {
    pub fn of(&mut self, game: &str) -> &mut Tally {
        self.games.entry(game.to_owned()).or_default()
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        let tables = self.games.values().flat_map(|tally| tally.tables.values());
        tables.flatten().map(|score| &*score.name)
    }
}

/// All that is counted of one game.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Tally {
    pub played: u64,
    pub won: u64,
    #[serde(default)]
    pub found: BTreeSet<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub streaks: Option<Streaks>,
    /// By challenge, best first.
    #[serde(default)]
    pub tables: BTreeMap<String, Vec<Score>>,
}

/// Wins in a row, in a game for one. A win with aid neither adds to a streak nor ends it.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Streaks {
    pub current: u64,
    pub longest: u64,
    /// The quickest of those wins, which the tables may have dropped.
    pub best_seconds: Option<u64>,
}

impl Streaks {
    pub fn add(&mut self, is_won: bool, score: Option<&Score>) {
        if !is_won {
            self.current = 0;
        } else if let Some(score) = score.filter(|score| score.aids.is_empty()) {
            self.current = self.current.saturating_add(1);
            self.longest = self.longest.max(self.current);
            self.best_seconds = Some(self.best_seconds.unwrap_or(u64::MAX).min(score.seconds));
        }
    }
}

/// One row of a top ten.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub name: String,
    pub score: i64,
    pub seconds: u64,
    pub date: String,
    pub seed: Seed,
    #[serde(default)]
    pub aids: BTreeSet<Aid>,
}

/// How a game's score tables are sorted.
#[derive(Clone, Copy)]
pub struct Ranking {
    /// What a score counts, as a column's heading: "Pegs left".
    pub heading: &'static str,
    pub order: Order,
    /// Whether the quicker of two equal scores ranks higher.
    pub time_breaks_ties: bool,
    /// A score in a sentence: "3 pegs left".
    pub words: fn(i64) -> String,
}

/// Whether less or more is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    LowestFirst,
    HighestFirst,
}

impl Ranking {
    /// Lower is better, and any aided score is worse than every unaided one.
    fn key(&self, score: &Score) -> (bool, i64, u64) {
        let points = match self.order {
            Order::LowestFirst => score.score,
            Order::HighestFirst => score.score.saturating_neg(),
        };
        (!score.aids.is_empty(), points, if self.time_breaks_ties { score.seconds } else { 0 })
    }
}

impl Tally {
    /// Enters a score below any that equal it. Returns its place from 0, if it made the table.
    pub fn enter(&mut self, challenge: &str, score: Score, ranking: &Ranking) -> Option<usize> {
        let table = self.tables.entry(challenge.to_owned()).or_default();
        let place = table.partition_point(|earlier| ranking.key(earlier) <= ranking.key(&score));
        table.insert(place, score);
        table.truncate(PLACES);
        (place < PLACES).then_some(place)
    }

    /// Drops the emptiest tables beyond the most that there may be, but never this challenge's.
    pub fn limit_tables(&mut self, most: usize, challenge: &str) {
        let others = self.tables.iter().filter(|(name, _)| *name != challenge);
        let mut others: Vec<_> = others.map(|(name, table)| (table.len(), name.clone())).collect();
        others.sort();
        for (_, name) in others.iter().take(self.tables.len().saturating_sub(most)) {
            self.tables.remove(name);
        }
    }

    pub fn rename(&mut self, challenge: &str, score: &Score, name: &str) {
        let table = self.tables.get_mut(challenge).into_iter().flatten();
        if let Some(entered) = table.rev().find(|entered| *entered == score) {
            name.clone_into(&mut entered.name);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranked(order: Order, time_breaks_ties: bool, games: &[(&str, i64, u64, bool)]) -> String {
        let ranking = Ranking { heading: "", order, time_breaks_ties, words: |_| String::new() };
        let mut tally = Tally::default();
        for &(name, score, seconds, aided) in games {
            let aids = aided.then_some(Aid::Hint).into_iter().collect();
            let (name, date, seed) = (name.to_owned(), String::new(), Seed(0));
            tally.enter("", Score { name, score, seconds, date, seed, aids }, &ranking);
        }
        tally.tables[""].iter().map(|score| score.name.as_str()).collect()
    }

    #[test]
    fn ties_go_to_the_earlier_and_aided_scores_rank_last() {
        let games = [("a", 3, 9, false), ("b", 1, 5, true), ("c", 3, 2, false), ("d", 2, 7, false)];
        assert_eq!(ranked(Order::LowestFirst, false, &games), "dacb");
        assert_eq!(ranked(Order::LowestFirst, true, &games), "dcab");
        assert_eq!(ranked(Order::HighestFirst, false, &games), "acdb");
    }

    #[test]
    fn a_full_table_drops_its_worst() {
        let mut games = vec![("o", 5, 0, false); 10];
        games.extend([("x", 5, 0, false), ("n", 4, 0, false)]);
        assert_eq!(ranked(Order::LowestFirst, false, &games), "nooooooooo");
    }
}
