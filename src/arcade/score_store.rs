//! Where scores go, and whose names they may stand under. It is chosen once, as the arcade starts.

use crate::engine::{Failure, Refusal};
use crate::playable::Info;
use crate::store::scores::{Score, Scores};
use crate::store::{Home, Notices, SharedFile};

/// The name of a score whose player has given none.
pub const NAMELESS: &str = "Player";

/// What a finished game adds to the score tables.
pub struct GameResult {
    pub info: &'static Info,
    /// The table that its scores belong in.
    pub table: String,
    /// If it was today's challenge, that one's table, and the score in the measure of its par.
    pub todays: Option<(String, Option<Score>)>,
    pub is_won: bool,
    pub discovery: Option<String>,
    pub scores: Vec<Score>,
    /// Why it can't be compared with strangers' games, if it can't.
    pub unfairness: Option<&'static str>,
}

impl GameResult {
    pub fn add_to(&self, all: &mut Scores) {
        let tally = all.of(self.info.id);
        tally.played = tally.played.saturating_add(1);
        tally.won = tally.won.saturating_add(self.is_won.into());
        if self.info.keeps_streaks {
            tally.streaks.get_or_insert_default().add(self.is_won, self.scores.first());
        }
        tally.found.extend(self.discovery.clone());
        for score in &self.scores {
            tally.enter(&self.table, score.clone(), &self.info.ranking);
        }
    }
}

/// What a score might be named.
#[derive(Default)]
pub struct Candidates {
    /// The arcade's name for its player, if the score is that player's.
    pub own: Option<String>,
    /// A name that was given for this game.
    pub given: Option<String>,
    /// One to offer until the player has been asked.
    pub guess: Option<String>,
}

pub trait ScoreStore {
    /// The home of the tables that the player is shown.
    fn home(&self) -> &Home;

    fn load(&self) -> Scores;

    /// Enters a result, and sets its table to the one that it went into. `Ok(Some(why))` tells why
    /// it has no place in the tables that are shown.
    fn record(&self, result: &mut GameResult) -> Result<Option<&'static str>, Failure>;

    /// Drops the names that a score may not stand under.
    fn vet(&self, names: Candidates) -> Candidates {
        names
    }

    /// Refuses a name that is somebody else's.
    fn check_name(&self, _name: &str) -> Result<(), Refusal> {
        Ok(())
    }

    /// Makes a name the player's, in place of the one that they had.
    fn take_name(&self, _name: &str) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether a player has one name, so that naming a score names the player.
    fn has_one_name_each(&self) -> bool {
        false
    }
}

/// A player's own tables, in which any name may stand.
pub struct OwnScores {
    pub home: Home,
    pub notices: Notices,
    pub is_keeping: bool,
}

impl ScoreStore for OwnScores {
    fn home(&self) -> &Home {
        &self.home
    }

    fn load(&self) -> Scores {
        Scores::load(&self.home, &self.notices)
    }

    fn record(&self, result: &mut GameResult) -> Result<Option<&'static str>, Failure> {
        if self.is_keeping {
            Scores::change(&self.home, &self.notices, |scores| result.add_to(scores))?;
        }
        Ok(None)
    }
}
