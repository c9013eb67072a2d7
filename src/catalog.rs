//! The one table of games. Nothing else in the arcade knows which games there are.

use crate::cabinet::Machine;
use crate::engine::Failure;
use crate::engine::grammar::list;
use crate::games;

/// A game's place in this list is the number of tokens it costs, so a new one goes at the end.
pub static GAMES: &[Machine] = &[
    Machine::of::<games::slapjack::Slapjack>(),
    Machine::of::<games::jacques::Jacques>(),
    Machine::of::<games::pegs::Pegs>(),
    Machine::of::<games::sabre::Sabre>(),
    Machine::of::<games::ur::Ur>(),
    Machine::of::<games::enuk::Enuk>(),
];

pub fn by_tokens(tokens: usize) -> Option<&'static Machine> {
    GAMES.get(tokens.checked_sub(1)?)
}

pub fn find(id: &str) -> Result<&'static Machine, Failure> {
    let unknown = || {
        let ids = list(GAMES.iter().map(|game| game.info.id), "and");
        Failure::Unusable(format!("There is no game \"{id}\". The games are {ids}."))
    };
    GAMES.iter().find(|game| game.info.id.eq_ignore_ascii_case(id)).ok_or_else(unknown)
}
