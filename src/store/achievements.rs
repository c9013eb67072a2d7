//! Trophies, collections and daily challenges. Dates are written `2026-12-25`.

use std::collections::{BTreeMap, BTreeSet};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::SharedFile;

/// All that a player has achieved.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Achievements {
    /// By game and name, the day that each was won.
    pub trophies: BTreeMap<String, BTreeMap<String, String>>,
    /// By game, the keys of what has been found for its collections.
    pub found: BTreeMap<String, BTreeSet<String>>,
    /// By game, the days that count towards the trophy that takes weeks.
    pub days: BTreeMap<String, BTreeSet<String>>,
    /// By day and game, the try that counted.
    pub daily: BTreeMap<String, BTreeMap<String, Try>>,
}

/// A finished try at a daily challenge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Try {
    /// A game that was lost may have none.
    pub score: Option<i64>,
    pub par: i64,
}

impl SharedFile for Achievements {
    const NAME: &str = "achievements";
}

impl Achievements {
    pub fn won_on(&self, game: &str, trophy: &str) -> Option<&str> {
        self.trophies.get(game)?.get(trophy).map(String::as_str)
    }

    pub fn has_found(&self, game: &str, key: &str) -> bool {
        self.found.get(game).is_some_and(|found| found.contains(key))
    }

    pub fn try_at(&self, day: NaiveDate, game: &str) -> Option<Try> {
        self.daily.get(&day.to_string())?.get(game).copied()
    }

    pub fn has_played(&self, day: NaiveDate) -> bool {
        self.daily.contains_key(&day.to_string())
    }

    /// The days in a row with a challenge played, up to this one, which may yet be.
    pub fn streak(&self, day: NaiveDate) -> usize {
        let days = std::iter::successors(Some(day), NaiveDate::pred_opt);
        days.skip(usize::from(!self.has_played(day)))
            .take_while(|&day| self.has_played(day))
            .count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_crosses_the_new_year_and_ends_only_with_a_missed_day() {
        let days = ["2026-12-28", "2026-12-30", "2026-12-31", "2027-01-01"];
        let daily = days.map(|day| (day.to_owned(), BTreeMap::new())).into();
        let achieved = Achievements { daily, ..Achievements::default() };
        let asked = ["2026-12-28", "2027-01-01", "2027-01-02", "2027-01-03"];
        assert_eq!(asked.map(|day| achieved.streak(day.parse().unwrap())), [1, 3, 3, 0]);
    }
}
