//! Asking one visitor for a game, now or by correspondence.

use super::{Arcade, Plan};
use crate::catalog::{online_game, online_games};
use crate::engine::grammar::list;
use crate::engine::text::narrowed;
use crate::engine::{Failure, Refusal};
use crate::net::wire::{MOST_DAYS, Opponent, TableRequest, Terms};
use crate::net::{Destination, VisitorKey};
use crate::playable::AnyGame;

/// For somebody who isn't here, unless the challenge says otherwise.
const USUAL_DAYS: u8 = 3;

/// When a game is to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tempo {
    Now,
    DaysAMove(u8),
}

impl Tempo {
    /// Takes `now`, `days 3` or `3 days` off the end of some words.
    pub fn split_off(words: &mut Vec<&str>) -> Result<Option<Self>, Refusal> {
        let is = |word: &str, wanted: &str| word.to_lowercase().trim_matches(['-', 's']) == wanted;
        let (tempo, length) = match words[..] {
            [.., last] if is(last, "now") => (Self::Now, 1),
            [.., word, number] if is(word, "day") => (Self::days(number)?, 2),
            [.., number, word] if is(word, "day") => (Self::days(number)?, 2),
            _ => return Ok(None),
        };
        words.truncate(words.len() - length);
        Ok(Some(tempo))
    }

    fn days(number: &str) -> Result<Self, Refusal> {
        let days = narrowed(number).parse().ok().filter(|days| (1..=MOST_DAYS).contains(days));
        let wrong =
            || Refusal::new(format!("Give from 1 to {MOST_DAYS} days a move, as in: days 3"));
        days.map(Self::DaysAMove).ok_or_else(wrong)
    }

    pub fn applied_to(self, terms: Terms) -> Terms {
        match self {
            Self::Now => Terms { days: None, ..terms },
            Self::DaysAMove(days) => Terms { days: Some(days), clock: None, ..terms },
        }
    }
}

impl Arcade {
    /// From the words `NAME GAME`, which settings and then a tempo may follow.
    pub fn read_challenge(&mut self, line: &str) -> Result<Destination, Failure> {
        let mut words: Vec<&str> = line.split_whitespace().collect();
        let tempo = Tempo::split_off(&mut words)?;
        let is_game = |word: &&str| online_games().any(|it| it.info.id.eq_ignore_ascii_case(word));
        let Some(at) = words.iter().rposition(is_game).filter(|at| *at > 0) else {
            let ids = list(online_games().map(|it| it.info.id), "or");
            let why = format!(
                "Name a visitor and a game, as in: challenge Bo ur days 3. It may be {ids}."
            );
            return Err(Failure::Unusable(why));
        };
        let (name, game) = words.split_at(at);
        let opponent = self.find_opponent(&name.strip_suffix(&["to"]).unwrap_or(name).join(" "))?;
        let (game, chosen) = online_game(&game.join(" "))?;
        let usual = if self.is_here(&opponent) { Tempo::Now } else { Tempo::DaysAMove(USUAL_DAYS) };
        let plan = self.plan(game, &chosen)?;
        self.challenge(opponent, plan, tempo.unwrap_or(usual))
    }

    pub fn find_opponent(&self, name: &str) -> Result<Opponent, Refusal> {
        let at_home = "Challenges are for the visitors of an arcade that is reached by SSH.";
        let visitors = self.visitors.as_ref().ok_or(Refusal::new(at_home))?;
        if self.reach.credential().is_none() {
            return Err(Refusal::new(
                "Come with an SSH key to challenge somebody. A guest can open a table in the lobby.",
            ));
        }
        let nobody =
            || Refusal::new(format!("Nobody with an SSH key goes by \"{name:.40}\" here."));
        let holder = visitors.names.holder(name).ok_or_else(nobody)?;
        Ok(Opponent { name: holder.name, key: VisitorKey(holder.owner) })
    }

    pub fn is_here(&self, opponent: &Opponent) -> bool {
        self.visitors
            .as_ref()
            .is_some_and(|visitors| visitors.names_here().contains(&opponent.name))
    }

    /// Others may watch a challenge. It has no hints, so it is rated.
    pub fn challenge(
        &self,
        opponent: Opponent,
        mut plan: Plan,
        tempo: Tempo,
    ) -> Result<Destination, Failure> {
        plan.seat_two_friends();
        let terms = tempo.applied_to(Terms { hints: false, ..self.open_terms(plan.game) });
        let mut destination = plan.hosted(&self.options.venue, terms)?;
        if let Destination::New(TableRequest::Create { opponent: wanted, .. }, _) = &mut destination
        {
            *wanted = Some(opponent);
        }
        Ok(destination)
    }
}

/// Those that somebody could be challenged to. A race needs them to be here.
pub fn games_for(is_here: bool) -> impl Iterator<Item = &'static AnyGame> {
    online_games().filter(move |game| is_here || !game.is_race)
}

#[test]
fn a_tempo_is_read_as_people_write_it() {
    let read = |line: &str| {
        let mut words = line.split(' ').collect();
        Tempo::split_off(&mut words).ok().map(|tempo| (tempo, words.join(" ")))
    };
    for line in ["ur days 2", "ur 2 days", "ur --days 2", "ur DAYS 2", "ur 2 Day"] {
        assert_eq!(read(line), Some((Some(Tempo::DaysAMove(2)), "ur".into())), "{line}");
    }
    assert_eq!(read("ur now"), Some((Some(Tempo::Now), "ur".into())));
    assert_eq!(read("ur pieces 3"), Some((None, "ur pieces 3".into())));
    assert_eq!(["ur days 0", "ur days 15", "ur days"].map(read), [None, None, None]);
}
