//! What client and server say to each other: one JSON value a line. `docs/network.md` has examples.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::{Code, Secret};
use crate::cabinet::Update;
use crate::engine::{Choices, Player, Record, Seat};

pub const PROTOCOL: u32 = 1;

/// A client with nothing else to say pings this often.
pub const PING_EVERY: Duration = Duration::from_secs(4);

/// Either side gives the other up after this long without a word.
pub const SILENCE: Duration = Duration::from_secs(12);

/// A client's first line.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    pub protocol: u32,
    pub secret: Secret,
    #[serde(default)]
    pub name: String,
    #[serde(flatten)]
    pub wish: Wish,
}

/// The table that a client wants to sit at.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wish {
    Create {
        game: String,
        seats: usize,
        /// By seat, where some are for computers.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        players: Vec<Player>,
        #[serde(default)]
        setup: Choices,
    },
    /// Takes the seat that has this secret, or else a free one.
    Join(Code),
}

/// What a client says once it has a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    /// `number` is the one in the latest state, so a repeated or stale move does nothing.
    Move {
        number: usize,
        text: String,
    },
    Resign,
    Rematch,
    /// Calls off a game that hasn't started. Only its creator can.
    Cancel,
    Ping,
}

/// What a server says.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    Welcome(Welcome),
    State(Box<State>),
    /// The request changed nothing, and the connection stays open.
    Refused(String),
    /// The connection closes after this.
    Error(String),
    Pong,
}

/// The answer to a hello.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Welcome {
    pub protocol: u32,
    pub game: String,
    pub setup: Choices,
    pub code: Code,
    pub seat: Seat,
}

/// All that one seat is told whenever anything changes.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct State {
    /// Counts rematches, from 1.
    pub round: usize,
    /// By seat; `None` for one that nobody has taken yet.
    pub players: Vec<Option<Presence>>,
    /// How many moves this seat has made, in all rounds.
    pub number: usize,
    pub update: Update,
    /// Only once the game is over, because it holds the seed.
    pub record: Option<Record>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_limit: Option<TimeLimit>,
}

impl State {
    pub fn has_started(&self) -> bool {
        self.players.iter().all(Option::is_some)
    }

    /// Who is meant for each seat.
    pub fn kinds(&self) -> Vec<Player> {
        let kind = |seat: &Option<Presence>| {
            seat.as_ref().and_then(|it| it.computer).unwrap_or(Player::Human)
        };
        self.players.iter().map(kind).collect()
    }
}

/// How long a client shows a position for, before it makes this move for its player.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TimeLimit {
    pub millis: u32,
    pub default_move: String,
}

/// One person at a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presence {
    pub name: String,
    pub connected: bool,
    pub rematch: bool,
    /// The level, if this is no person.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub computer: Option<Player>,
}

/// A value and its line break. Nothing here can fail to be JSON.
pub fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).unwrap_or_default() + "\n"
}

/// Reads a message, passing over any unknown field beside the one that names its kind.
pub fn parse<T: DeserializeOwned>(line: &[u8]) -> serde_json::Result<T> {
    serde_json::from_slice(line).or_else(|error| {
        let fields: BTreeMap<String, &RawValue> = serde_json::from_slice(line).unwrap_or_default();
        let alone = |field| serde_json::from_str(&self::line(&BTreeMap::from([field]))).ok();
        fields.into_iter().find_map(alone).ok_or(error)
    })
}
