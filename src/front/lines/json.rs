//! What the conversation is about, and the JSON object for it.

use serde_json::json;

use crate::cabinet::AnyView;
use crate::catalog;
use crate::engine::Seat;
use crate::front::lobby::Lobby;
use crate::front::object::Object;
use crate::front::round::{Network, Round};
use crate::front::typed::online_games;

/// What the next line will be about.
#[derive(Clone, Copy)]
pub enum Topic<'a> {
    Menu,
    /// One of the arcade's own, outside any game.
    Question,
    Lobby(&'a Lobby),
    Game(&'a Round),
}

impl Topic<'_> {
    /// `line` is how many lines have been read.
    pub fn object(self, line: usize) -> Object<'static, Option<Network>> {
        let round = match self {
            Self::Game(round) => round,
            Self::Lobby(tables) => return lobby(tables),
            Self::Menu | Self::Question => return menu(),
        };
        let object = Object::of_game(round.game.info.id, &*round.presenter, round.network(line));
        Object { moves: round.moves(), seed: round.seed(), ..object }
    }

    /// Once a game is over, whether the first person at its table is among the winners.
    pub fn has_won(self) -> Option<bool> {
        let Self::Game(round) = self else { return None };
        let seat = round.roster().local.first().unwrap_or(&Seat::FIRST);
        Some(round.presenter.turn().outcome()?.winners.contains(seat))
    }
}

fn lobby(lobby: &Lobby) -> Object<'static, Option<Network>> {
    let tables = lobby.tables.iter().zip(1..).map(|(table, at)| format!("{} {at}", table.verb()));
    let moves = tables.chain(online_games().map(|game| format!("open {}", game.info.id)));
    Object { moves: moves.collect(), ..Object::new("lobby", AnyView::new(json!(lobby)), None) }
}

fn menu() -> Object<'static, Option<Network>> {
    let games = catalog::GAMES.iter().zip(1..).map(|(game, tokens): (_, usize)| {
        json!({ "tokens": tokens, "game": game.info.id, "name": game.info.name })
    });
    let view = AnyView::new(json!({ "games": games.collect::<Vec<_>>() }));
    let moves = (1..=catalog::GAMES.len()).map(|tokens| tokens.to_string()).collect();
    Object { moves, ..Object::new("menu", view, None) }
}
