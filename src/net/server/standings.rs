//! What a server remembers of games that have ended: each key's ratings, and the latest records.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use crate::engine::Record;
use crate::net::VisitorKey;
use crate::net::overview::{Leader, RecentGame};
use crate::store::progress::Rating;
use crate::store::{BackgroundWriter, Home, Notices, SharedFile};

/// For each game. Whoever has gone longest without playing it makes way.
const MOST_RATED: usize = 1000;
const LEADERS_EACH: usize = 3;
const MOST_RECENT: usize = 12;
/// A longer game isn't kept among the recent ones.
const MOST_MOVES_KEPT: usize = 5000;

/// By game, with whoever played last at the end.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Ratings {
    games: BTreeMap<String, Vec<Rated>>,
}

impl SharedFile for Ratings {
    const NAME: &str = "ratings";
}

#[derive(Clone, Serialize, Deserialize)]
struct Rated {
    key: VisitorKey,
    name: String,
    rating: Rating,
}

/// The latest first.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Recent {
    games: Vec<Kept>,
}

impl SharedFile for Recent {
    const NAME: &str = "recent";
}

#[derive(Clone, Serialize, Deserialize)]
struct Kept {
    summary: RecentGame,
    record: Record,
}

/// One person in a rated game that has ended.
pub struct Finisher {
    pub key: VisitorKey,
    pub name: String,
    pub has_won: bool,
}

/// The lobby and its tables share one. The default one has no files.
#[derive(Clone, Default)]
pub struct Standings(Arc<Mutex<Memory>>);

#[derive(Default)]
struct Memory {
    ratings: Ratings,
    recent: Recent,
    notices: Notices,
    files: Option<(Home, BackgroundWriter)>,
}

impl Standings {
    pub fn open(folder: &Path) -> Self {
        let (home, notices) = (Home::with_data(folder.to_owned()), Notices::default());
        Self(Arc::new(Mutex::new(Memory {
            ratings: Ratings::load(&home, &notices),
            recent: Recent::load(&home, &notices),
            files: Some((home, BackgroundWriter::new(notices.clone()))),
            notices,
        })))
    }

    fn memory(&self) -> MutexGuard<'_, Memory> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives each a win or a loss against everybody whose fate was different. Returns their
    /// ratings before and after.
    pub fn rate(&self, game: &str, players: &[Finisher]) -> Vec<[Rating; 2]> {
        let mut memory = self.memory();
        let rated = memory.ratings.games.entry(game.to_owned()).or_default();
        let take = |player: &Finisher| {
            let place = rated.iter().position(|it| it.key == player.key);
            (place.map(|place| rated.remove(place).rating).unwrap_or_default(), player.has_won)
        };
        let before: Vec<(Rating, bool)> = players.iter().map(take).collect();
        let mut changes = Vec::new();
        for (Finisher { key, name, has_won }, &(old, _)) in players.iter().zip(&before) {
            let others = before.iter().filter(|(_, other_won)| other_won != has_won);
            let rating = old.after(&Vec::from_iter(others.map(|&(other, _)| (other, *has_won))));
            rated.push(Rated { key: key.clone(), name: name.clone(), rating });
            changes.push([old, rating]);
        }
        rated.drain(..rated.len().saturating_sub(MOST_RATED));
        let ratings = memory.ratings.clone();
        memory.store(ratings);
        changes
    }

    pub fn leaders(&self) -> Vec<Leader> {
        let mut leaders = Vec::new();
        for (game, rated) in &self.memory().ratings.games {
            let mut best: Vec<&Rated> = rated.iter().collect();
            best.sort_by_key(|it| std::cmp::Reverse(it.rating.points()));
            leaders.extend(best.iter().take(LEADERS_EACH).map(|it| Leader {
                game: game.clone(),
                name: it.name.clone(),
                rating: it.rating.points(),
                games: it.rating.games,
            }));
        }
        leaders
    }

    /// The summary is given its id here.
    pub fn keep(&self, summary: RecentGame, record: &Record) {
        if record.moves().len() > MOST_MOVES_KEPT {
            return;
        }
        let mut memory = self.memory();
        let games = &mut memory.recent.games;
        let id = games.first().map_or(1, |latest| latest.summary.id.saturating_add(1));
        games.insert(0, Kept { summary: RecentGame { id, ..summary }, record: record.clone() });
        games.truncate(MOST_RECENT);
        let recent = memory.recent.clone();
        memory.store(recent);
    }

    pub fn recent(&self) -> Vec<RecentGame> {
        self.memory().recent.games.iter().map(|kept| kept.summary.clone()).collect()
    }

    pub fn record(&self, id: u64) -> Option<Record> {
        let memory = self.memory();
        memory.recent.games.iter().find(|it| it.summary.id == id).map(|it| it.record.clone())
    }

    /// What has gone wrong with the files since this was last asked.
    pub fn troubles(&self) -> Vec<String> {
        self.memory().notices.take()
    }

    /// Waits until the files are up to date.
    pub fn flush(&self) {
        self.memory().files.iter_mut().for_each(|(_, writer)| writer.flush());
    }
}

impl Memory {
    fn store<T: SharedFile + Send + 'static>(&mut self, latest: T) {
        let Some((home, writer)) = &mut self.files else { return };
        let (home, notices) = (home.clone(), self.notices.clone());
        writer.write(home.data.join(T::NAME), move |_| {
            T::change(&home, &notices, |stored| *stored = latest)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stored_ratings_and_games_are_read() {
        let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/network");
        let standings = Standings::open(Path::new(folder));
        let leaders: Vec<_> = standings.leaders().into_iter().map(|it| it.rating).collect();
        assert_eq!(leaders, [1662, 1338]);
        let latest = &standings.recent()[0];
        assert_eq!(standings.record(latest.id).unwrap().moves().len(), latest.moves);
    }

    #[test]
    fn partners_are_rated_against_the_others_and_the_stalest_rating_makes_way() {
        let standings = Standings::default();
        let player = |(key, has_won): (usize, bool)| Finisher {
            key: VisitorKey(key.to_string()),
            name: key.to_string(),
            has_won,
        };
        let changes = standings.rate("spades", &[(0, true), (1, false), (2, true)].map(player));
        let after: Vec<i32> = changes.iter().map(|[_, after]| after.points()).collect();
        assert!(after[0] == 1662 && after[2] == 1662 && after[1] < 1338, "{after:?}");
        for pair in 2..=MOST_RATED / 2 + 1 {
            standings.rate("spades", &[(2 * pair, true), (2 * pair + 1, false)].map(player));
        }
        let [before, _] = standings.rate("spades", &[(0, true), (4, false)].map(player))[0];
        assert_eq!(before.games, 0);
    }
}
