//! A public arcade, as somebody who has come over SSH has it: a name is theirs alone, the score
//! tables are everybody's, and there are others about.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::score_store::{Candidates, GameResult, NAMELESS, OwnScores, ScoreStore};
use super::{Arcade, Options, Surroundings, daily};
use crate::engine::grammar::{count, list};
use crate::engine::text::player_name;
use crate::engine::{Failure, Refusal};
use crate::net::ssh::Ticket;
use crate::net::{Reach, Venue};
use crate::store::scores::{Scores, Tally};
use crate::store::settings::{Preference, Settings};
use crate::store::{Home, Names, Permissions, SharedFile};

/// For each game.
const MOST_TABLES: usize = 100;

impl Arcade {
    pub fn for_visitor(
        options: Options,
        surroundings: Surroundings,
        permissions: Permissions,
        ticket: Ticket,
    ) -> Result<Self, Failure> {
        let mut arcade =
            Self::new(options, surroundings, permissions.for_a_visitor(), ticket.home());
        let (home, notices) = (arcade.home.clone(), arcade.notices.clone());
        let key = ticket.credential.as_ref().map(|credential| credential.key.0.clone());
        arcade.score_store = Box::new(SharedScores {
            own: OwnScores { home, notices, is_keeping: permissions.keep_files },
            shared: ticket.shared(),
            names: Names(ticket.names()),
            key,
        });
        arcade.visitors = Some(VisitorList {
            folder: ticket.here(),
            own: ticket.presence(),
            names: Names(ticket.names()),
            is_guest: ticket.credential.is_none(),
        });
        arcade.options.venue = Venue::Server(ticket.server());
        arcade.reach = Reach::OwnServer(Box::new(ticket));
        if let Err(taken) = arcade.check_name(&arcade.name()) {
            if arcade.options.name.is_some() {
                return Err(taken.into());
            }
            arcade.prefer(Preference::Name, "");
        }
        // A visitor has one name, so the flag changes it for good.
        if let Some(name) = arcade.options.name.take_if(|_| permissions.keep_files) {
            arcade.prefer(Preference::Name, &name);
        }
        Ok(arcade)
    }

    /// A visitor's script recalls no settings, but others must still know whom they are playing.
    pub(super) fn name_at_tables(&self) -> String {
        match self.name() {
            none if none.is_empty() && self.visitors.is_some() => {
                Settings::load(&self.home, &self.notices).get(Preference::Name).to_owned()
            }
            name => name,
        }
    }

    /// A visitor is told no path of the host's.
    pub fn whereabouts_of_settings(&self) -> String {
        match self.visitors.as_ref().map(|visitors| visitors.is_guest) {
            None => format!("They are kept in {}", Settings::path(&self.home).display()),
            Some(false) => "They are kept for you, and your SSH key finds them again.".to_owned(),
            Some(true) => {
                "A guest's last for one visit. With an SSH key, they are kept.".to_owned()
            }
        }
    }

    /// Who else is here, with at most `most` names. Only a public arcade has anybody.
    pub fn other_visitors(&self, most: usize) -> Option<String> {
        Some(self.visitors.as_ref()?.others(most))
    }
}

/// A visitor's own tables count every game, and the shared ones only a fair one.
struct SharedScores {
    own: OwnScores,
    shared: Home,
    names: Names,
    /// A guest has none.
    key: Option<String>,
}

impl ScoreStore for SharedScores {
    fn home(&self) -> &Home {
        &self.shared
    }

    /// The tables are everybody's, but a visitor's count of games is their own.
    fn load(&self) -> Scores {
        let (mut scores, mut own) =
            (Scores::load(&self.shared, &self.own.notices), self.own.load());
        for (game, tally) in &mut scores.games {
            let Tally { played, won, found, .. } = std::mem::take(own.of(game));
            (tally.played, tally.won, tally.found) = (played, won, found);
        }
        scores
    }

    fn record(&self, result: &mut GameResult) -> Result<Option<&'static str>, Failure> {
        // A visitor's script is told just what it would be told at home.
        if !self.own.is_keeping {
            return Ok(None);
        }
        self.own.record(result)?;
        let is_guest = self.key.is_none().then_some("Come with an SSH key to join the top ten.");
        if let Some(why) = is_guest.or(result.unfairness) {
            return Ok(Some(why));
        }
        if let Some((table, score)) = result.todays.take() {
            (result.table, result.scores) = (table, Vec::from_iter(score));
        }
        Scores::change(&self.shared, &self.own.notices, |scores| {
            result.add_to(scores);
            let tally = scores.of(result.info.id);
            tally.tables.retain(|table, _| !daily::is_old_table(table));
            tally.limit_tables(MOST_TABLES, &result.table);
        })?;
        Ok(None)
    }

    /// Another visit with the same key may have given the name up since this one began.
    fn vet(&self, names: Candidates) -> Candidates {
        let is_theirs =
            |name: &String| self.key.as_ref().is_some_and(|key| self.names.reserve(name, key));
        Candidates { given: names.own.filter(is_theirs), ..Candidates::default() }
    }

    fn check_name(&self, name: &str) -> Result<(), Refusal> {
        let nameless = Names::are_alike(name, NAMELESS).then(|| NAMELESS.to_owned());
        match nameless.or_else(|| self.names.in_the_way(name, self.key.as_deref())) {
            Some(other) if !name.is_empty() => Err(taken(name, &other)),
            _ => Ok(()),
        }
    }

    /// The old name is given up, unless it is on a score table.
    fn take_name(&self, name: &str) -> Result<(), Refusal> {
        self.check_name(name)?;
        let Some(key) = &self.key else { return Ok(()) };
        if !name.is_empty() && !self.names.reserve(name, key) {
            self.check_name(name)?;
            return Err(Refusal::new("That name can't be kept just now. Try again later."));
        }
        let stored = Settings::load(&self.own.home, &self.own.notices);
        let old = stored.get(Preference::Name);
        let has_scored = || self.load().names().any(|scorer| Names::are_alike(scorer, old));
        if !old.is_empty() && !Names::are_alike(old, name) && !has_scored() {
            self.names.release(old, key);
        }
        Ok(())
    }

    fn has_one_name_each(&self) -> bool {
        true
    }
}

fn taken(name: &str, other: &str) -> Refusal {
    let like = if name == other { String::new() } else { format!(", as it looks like {other}") };
    Refusal::new(format!("The name {name} is taken here{like}. Choose another."))
}

/// A folder with a file for each person who is at a terminal here, which holds their name.
#[derive(Clone)]
pub struct VisitorList {
    /// Of everybody who has ever come with a key.
    pub(super) names: Names,
    folder: PathBuf,
    own: PathBuf,
    is_guest: bool,
}

fn name_in(presence: &Path) -> Option<String> {
    player_name(&fs::read_to_string(presence).ok()?).ok().filter(|name| !name.is_empty())
}

impl VisitorList {
    /// Lets the others know that a person has come to play.
    pub fn sign(&self, name: &str) {
        fs::write(&self.own, name).ok();
    }

    pub(super) fn rename(&self, name: &str) {
        if self.own.exists() {
            self.sign(name);
        }
    }

    /// A file for each of the others.
    fn paths(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries.map(|it| it.path()).filter(|path| *path != self.own).collect()
    }

    /// Those of the others who have one, in order.
    pub(super) fn names_here(&self) -> Vec<String> {
        BTreeSet::from_iter(self.paths().iter().filter_map(|it| name_in(it))).into_iter().collect()
    }

    /// "Ada, Bo and 3 others are here.", with at most `most` names.
    fn others(&self, most: usize) -> String {
        let paths = self.paths();
        // A crowd without names mustn't make this slow.
        let looked_up = paths.iter().take(most.saturating_mul(10)).filter_map(|it| name_in(it));
        let mut names: Vec<String> = looked_up.take(most).collect();
        let unnamed = paths.len() - names.len();
        names.sort();
        names.dedup();
        let people = names.len() + unnamed;
        let others = count(unnamed, if names.is_empty() { "other visitor" } else { "other" });
        let all = list(names.into_iter().chain((unnamed > 0).then_some(others)), "and");
        match people {
            0 => "Nobody else is here.".to_owned(),
            1 => format!("{all} is here."),
            _ => format!("{all} are here."),
        }
    }
}
