//! What the conversation is about, and the JSON object for it.

use serde_json::json;

use crate::active_game::{ActiveGame, NetworkFields};
use crate::arcade::lobby::Lobby;
use crate::catalog;
use crate::catalog::online_games;
use crate::driver::Object;
use crate::engine::Seat;
use crate::playable::AnyView;

/// What the next line will be about.
#[derive(Clone, Copy)]
pub enum Topic<'a> {
    Menu,
    /// One of the arcade's own, outside any game.
    Question,
    /// The player's name, for a table or for the score of this game.
    Name(Option<&'a ActiveGame>),
    Lobby(&'a Lobby),
    Game(&'a ActiveGame),
}

impl Topic<'_> {
    /// `line` is how many lines have been read.
    pub fn object(self, line: usize) -> Object<'static, Option<NetworkFields>> {
        let active = match self {
            Self::Game(active) | Self::Name(Some(active)) => active,
            Self::Lobby(tables) => return lobby(tables),
            Self::Menu | Self::Question | Self::Name(None) => return menu(),
        };
        let object = Object::of_game(
            active.game.info.id,
            &*active.presenter,
            active.peers().map(|peers| peers.json_fields(line)),
        );
        Object { moves: active.moves(), seed: active.seed(), ..object }
    }

    /// Whether a line is somebody's own words, in which a `#` starts no comment.
    pub fn is_free_text(self, line: &str) -> bool {
        match self {
            Self::Name(_) => true,
            Self::Game(active) => active.is_talk(line),
            _ => false,
        }
    }

    /// Once a game is over, whether the first person at its table is among the winners.
    pub fn has_won(self) -> Option<bool> {
        let Self::Game(active) = self else { return None };
        let seat = active.roster().local.first().unwrap_or(&Seat::FIRST);
        Some(active.presenter.turn().outcome()?.winners.contains(seat))
    }
}

fn lobby(lobby: &Lobby) -> Object<'static, Option<NetworkFields>> {
    let entries = lobby.entries().into_iter().filter(|entry| entry.needs_no_more());
    let (mut moves, others): (Vec<_>, Vec<_>) = entries
        .map(|entry| entry.typed)
        .partition(|typed| typed.ends_with(char::is_numeric) && !typed.starts_with("replay"));
    moves.extend(online_games().map(|game| format!("open {}", game.info.id)).chain(others));
    Object { moves, ..Object::new("lobby", AnyView::new(json!(lobby)), None) }
}

fn menu() -> Object<'static, Option<NetworkFields>> {
    let games = catalog::CABINETS.iter().zip(1..).map(|(cabinet, tokens): (_, usize)| {
        let ids: Vec<&str> = cabinet.games().iter().map(|game| game.info.id).collect();
        let mut entry =
            json!({ "tokens": tokens, "game": ids.first(), "name": cabinet.info().name });
        if ids.len() > 1 {
            entry["shelf"] = json!(ids);
        }
        entry
    });
    let view = AnyView::new(json!({ "games": games.collect::<Vec<_>>() }));
    let moves = (1..=catalog::CABINETS.len()).map(|tokens| tokens.to_string()).collect();
    Object { moves, ..Object::new("menu", view, None) }
}
