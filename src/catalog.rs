//! The one table of games. Nothing else in the arcade knows which games there are.

use crate::cabinet::AnyGame;
use crate::engine::Failure;
use crate::engine::grammar::list;
use crate::games;

/// A game's place in this list is the number of tokens it costs, so a new one goes at the end.
pub static GAMES: &[AnyGame] = &[
    AnyGame::of::<games::slapjack::Slapjack>(),
    AnyGame::of::<games::jacques::Jacques>(),
    AnyGame::of::<games::pegs::Pegs>(),
    AnyGame::of::<games::sabre::Sabre>(),
    AnyGame::of::<games::ur::Ur>(),
    AnyGame::of::<games::enuk::Enuk>(),
];

/// Games that only the tests play.
static EXAMPLES: &[AnyGame] = &[
    #[cfg(test)]
    AnyGame::of::<games::noughts::Noughts>(),
];

pub fn with_examples() -> impl Iterator<Item = &'static AnyGame> {
    GAMES.iter().chain(EXAMPLES)
}

pub fn find(id: &str) -> Result<&'static AnyGame, Failure> {
    let unknown = || {
        let ids = list(GAMES.iter().map(|game| game.info.id), "and");
        Failure::Unusable(format!("There is no game \"{id}\". The games are {ids}."))
    };
    with_examples().find(|game| game.info.id.eq_ignore_ascii_case(id)).ok_or_else(unknown)
}
