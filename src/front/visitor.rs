//! What is different for somebody who has come over SSH: a name is theirs alone, the score tables
//! are everybody's, and there are others about.

use std::fs;

use super::ending::NAMELESS;
use super::{Options, Permissions, Surroundings, Visit};
use crate::engine::grammar::{count, list};
use crate::engine::text::player_name;
use crate::engine::{Failure, Refusal};
use crate::net::ssh::{RoundTrip, Ticket};
use crate::net::{Code, Invite, Venue};
use crate::store::scores::{Scores, Tally};
use crate::store::settings::{Preference, Settings};
use crate::store::{Home, Names, SharedFile};

/// The others who are at a terminal in this arcade.
pub struct Company {
    pub all: usize,
    /// Of some or all of them, in order.
    pub names: Vec<String>,
}

impl Visit {
    pub fn of_visitor(
        options: Options,
        surroundings: Surroundings,
        ticket: Ticket,
    ) -> Result<Self, Failure> {
        let permissions = Permissions::visitor(surroundings.piped);
        let mut visit = Self::new(options, surroundings, permissions, ticket.home());
        visit.options.venue = Venue::Server(ticket.server());
        visit.ticket = Some(ticket);
        if let Err(taken) = visit.check_name(&visit.name()) {
            visit.options.name.as_ref().map_or(Ok(()), |_| Err(taken))?;
            visit.prefer(Preference::Name, "");
        }
        // A visitor has one name, so the flag changes it for good.
        if let Some(name) = visit.options.name.take_if(|_| permissions.keep_files) {
            visit.prefer(Preference::Name, &name);
        }
        Ok(visit)
    }

    /// Refuses a name that another visitor has.
    pub fn check_name(&self, name: &str) -> Result<(), Refusal> {
        let Some(ticket) = self.ticket.as_ref().filter(|_| !name.is_empty()) else { return Ok(()) };
        let owner = Names(ticket.names()).owner(name);
        let is_free = owner.is_none() || owner == ticket.key;
        if is_free && !Names::are_alike(name, NAMELESS) { Ok(()) } else { Err(taken(name)) }
    }

    /// Takes a name, and gives the old one up unless it is on a score table.
    pub(super) fn change_name(&mut self, name: &str) -> Result<(), Refusal> {
        self.check_name(name)?;
        let Some(ticket) = &self.ticket else { return Ok(()) };
        if let Some(key) = &ticket.key {
            let names = Names(ticket.names());
            if !name.is_empty() && !names.claim(name, key) {
                return Err(taken(name));
            }
            self.writer.flush();
            let stored = Settings::load(&self.home, &self.notices);
            let old = stored.get(Preference::Name);
            let has_scored = || self.scores().names().any(|scorer| Names::are_alike(scorer, old));
            if !old.is_empty() && !Names::are_alike(old, name) && !has_scored() {
                names.release(old, key);
            }
        }
        if ticket.presence().exists() {
            fs::write(ticket.presence(), name).ok();
        }
        Ok(())
    }

    /// The name that a visitor's score may stand under. Another visit with the same key may have
    /// given it up since this one began.
    pub(super) fn owned_name(&self) -> Option<String> {
        let (ticket, name) = (self.ticket.as_ref()?, self.name());
        (!name.is_empty() && Names(ticket.names()).claim(&name, ticket.key.as_ref()?))
            .then_some(name)
    }

    /// Where the score tables are.
    pub(super) fn home_of_scores(&self) -> Home {
        self.ticket.as_ref().map_or_else(|| self.home.clone(), Ticket::shared)
    }

    pub fn scores(&self) -> Scores {
        let mut scores = Scores::load(&self.home_of_scores(), &self.notices);
        // The tables are everybody's, but a visitor's count of games is their own.
        if self.ticket.is_some() {
            let mut own = Scores::load(&self.home, &self.notices);
            for (game, tally) in &mut scores.games {
                let Tally { played, won, found, .. } = std::mem::take(own.of(game));
                (tally.played, tally.won, tally.found) = (played, won, found);
            }
        }
        scores
    }

    /// Lets the others know that a person has come to play.
    pub fn arrive(&self) {
        if let Some(ticket) = self.ticket.as_ref().filter(|_| !self.surroundings.piped) {
            fs::write(ticket.presence(), self.name()).ok();
        }
    }

    /// With at most `most` names. At home there is no company.
    pub fn company(&self, most: usize) -> Option<Company> {
        let ticket = self.ticket.as_ref()?;
        let mut paths: Vec<_> =
            fs::read_dir(ticket.here()).ok()?.flatten().map(|it| it.path()).collect();
        let own = ticket.presence();
        paths.retain(|path| *path != own);
        let name = |path| player_name(&fs::read_to_string(path).ok()?).ok();
        // A crowd without names mustn't make this slow.
        let looked_up = paths.iter().take(most.saturating_mul(10)).filter_map(name);
        let mut names: Vec<String> = looked_up.filter(|name| !name.is_empty()).take(most).collect();
        names.sort();
        let named = names.len();
        names.dedup();
        Some(Company { all: paths.len() - (named - names.len()), names })
    }

    pub fn round_trip(&self) -> RoundTrip {
        self.ticket.as_ref().map(Ticket::round_trip).unwrap_or_default()
    }

    /// An invite as it was typed or pasted. A visitor has only one server, so needs only the code.
    pub fn invite(&self, text: &str) -> Result<Invite, Refusal> {
        let Some(ticket) = &self.ticket else { return text.parse() };
        Ok(match text.parse::<Invite>() {
            Ok(Invite { address, code }) => Invite { address: ticket.as_own(&address)?, code },
            Err(_) => Invite { address: ticket.server(), code: Code::pasted(text)? },
        })
    }
}

fn taken(name: &str) -> Refusal {
    Refusal::new(format!("The name {name} is taken here. Choose another."))
}

impl Company {
    /// "Ada, Bo and 3 others are here."
    pub fn words(&self) -> String {
        let unnamed = self.all - self.names.len();
        let others = count(unnamed, if self.names.is_empty() { "other visitor" } else { "other" });
        let all = self.names.iter().cloned().chain((unnamed > 0).then_some(others));
        match self.all {
            0 => "Nobody else is here.".to_owned(),
            1 => format!("{} is here.", list(all, "and")),
            _ => format!("{} are here.", list(all, "and")),
        }
    }
}
