//! The object that `--json` prints. Scripts depend on its fields: add, but never rename or drop.

use serde::Serialize;
use serde_json::json;
use serde_json::value::{RawValue, to_raw_value};

use crate::catalog;
use crate::engine::{Failure, Outcome, Seat, Seed};
use crate::front::round::{Network, Round};

/// What the next line will be about.
#[derive(Clone, Copy)]
pub enum Topic<'a> {
    Menu,
    /// One of the arcade's own, outside any game.
    Question,
    Game(&'a Round),
}

#[derive(Serialize)]
pub struct Object {
    game: &'static str,
    seat: Option<Seat>,
    moves: Vec<String>,
    pub say: Vec<String>,
    pub error: Option<String>,
    view: Box<RawValue>,
    result: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<Seed>,
    #[serde(flatten)]
    network: Option<Network>,
}

impl Object {
    pub fn of(topic: Topic, line: usize) -> Result<Self, Failure> {
        match topic {
            Topic::Game(round) => Ok(Self::of_game(round, line)),
            Topic::Menu | Topic::Question => Self::of_menu(),
        }
    }

    fn of_game(round: &Round, line: usize) -> Self {
        let (turn, own) = (round.presenter.turn(), round.presenter.seat());
        Self {
            game: round.game.info.id,
            seat: if turn.includes(own) { Some(own) } else { turn.seats().first().copied() },
            moves: round.moves(),
            say: Vec::new(),
            error: None,
            view: round.presenter.view().to_owned(),
            result: turn.outcome().cloned(),
            seed: round.seed(),
            network: round.network(line),
        }
    }

    fn of_menu() -> Result<Self, Failure> {
        let games = catalog::GAMES.iter().zip(1..).map(|(game, tokens): (_, usize)| {
            json!({ "tokens": tokens, "game": game.info.id, "name": game.info.name })
        });
        Ok(Self {
            game: "menu",
            seat: None,
            moves: (1..=catalog::GAMES.len()).map(|tokens| tokens.to_string()).collect(),
            say: Vec::new(),
            error: None,
            view: to_raw_value(&json!({ "games": games.collect::<Vec<_>>() }))?,
            result: None,
            seed: None,
            network: None,
        })
    }
}
