//! What client and server say to each other: one JSON value a line. `docs/wire.md` has examples.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::overview::{Overview, TableSummary};
use super::{Code, Credential, Secret, VisitorKey};
use crate::engine::text::printable;
use crate::engine::{Choices, ForfeitReason, Outcome, Player, Record, Refusal, Seat};
use crate::playable::Update;

pub const PROTOCOL: u32 = 1;

/// Counts the releases that have added to the protocol, so that a client can tell what a server knows.
pub const REVISION: u32 = 2;

/// The most characters in one line of chat.
pub const CHAT_LIMIT: usize = 120;

/// The most seconds that a table's clock can allow for a move.
pub const LONGEST_CLOCK: u32 = 86_400;

/// The most days that a game by correspondence can allow for a move.
pub const MOST_DAYS: u8 = 14;

/// How long a table by correspondence waits for somebody to sit down, or to see its result.
pub const DAYS_KEPT: u32 = 14;

/// Refusals that the arcade's own client gives without asking the server.
pub const NOT_STARTED: &str = "The game starts when everyone has joined.";
pub const NO_HINTS: &str = "Hints are off at this table.";
pub const NO_TEST_MODE: &str = "Test mode can't be played over a network.";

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
    /// From loopback: the address of the SSH visitor whose limits this client counts against.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub visitor: Option<IpAddr>,
    /// The SSH key that this client's player came with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub credential: Option<Credential>,
    #[serde(flatten)]
    pub request: TableRequest,
}

/// The table that a client wants.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TableRequest {
    Create {
        game: String,
        seats: usize,
        /// By seat, where some are for computers.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        players: Vec<Player>,
        #[serde(default)]
        setup: Choices,
        #[serde(default, skip_serializing_if = "is_default")]
        terms: Terms,
        /// Makes it a challenge, whose other seat is for this visitor alone.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        opponent: Option<Opponent>,
    },
    /// Takes the seat that has this secret, or else a free one.
    Join(Code),
    /// Looks on at an open table, without a seat.
    Watch(Code),
    /// Asks for the open tables, without taking a seat.
    List {
        /// Asks for the recent games, the leaders and the visitor's own games too.
        #[serde(default, skip_serializing_if = "is_default")]
        whole: bool,
    },
    /// Asks for the record of a recent game, by its id.
    Replay(u64),
    /// Turns a challenge down, or takes one's own back.
    Decline(Code),
    /// Asks to be told of the tables that concern this visitor, now and whenever they change.
    Follow {},
}

/// Somebody who is challenged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Opponent {
    pub name: String,
    pub key: VisitorKey,
}

impl TableRequest {
    /// The game, players and terms, if this asks for a new table.
    pub fn table(self) -> Option<(Proposal, Vec<Player>, Terms)> {
        let Self::Create { game, seats, mut players, setup, terms, .. } = self else { return None };
        if players.is_empty() {
            players = vec![Player::Human; seats.min(Seat::MOST + 1)];
        }
        Some((Proposal { game, setup }, players, terms))
    }
}

/// What holds at a table, whatever is played there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    /// Seconds for each move.
    pub clock: Option<u32>,
    pub hints: bool,
    /// Listed in the server's lobby, for anyone to join or watch.
    pub open: bool,
    /// Days for each move, in a game by correspondence.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<u8>,
}

impl Default for Terms {
    fn default() -> Self {
        Self { clock: None, hints: true, open: false, days: None }
    }
}

/// A game for a table to change to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proposal {
    pub game: String,
    #[serde(default)]
    pub setup: Choices,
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
    /// Gives the empty seats to computers. Only the game's creator can.
    Start,
    Ping,
    Say(String),
    /// Owns up to a hint, which the client works out for itself.
    Hint,
    /// Takes the win from a player who has gone, or with more seats gives theirs to a computer.
    Claim,
    /// Agrees to another game in place of a rematch.
    Change(Proposal),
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
    Said {
        seat: Seat,
        text: String,
    },
    /// The one answer to `list`.
    Tables(Vec<Listing>),
    /// The one answer to a `list` that is `whole`.
    Lobby(Overview),
    /// The one answer to `replay`.
    Record(Box<Record>),
    /// The one answer to `decline`.
    Declined,
    /// For a client that follows.
    Agenda(Vec<TableSummary>),
}

/// The answer to a hello. It comes again when the table changes its game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Welcome {
    pub protocol: u32,
    pub game: String,
    pub setup: Choices,
    pub code: Code,
    /// A watcher is told the first.
    pub seat: Seat,
    #[serde(default)]
    pub revision: u32,
    #[serde(default)]
    pub terms: Terms,
    #[serde(default, skip_serializing_if = "is_default")]
    pub watching: bool,
    /// The name of whoever was challenged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub challenged: Option<String>,
}

/// An open table, as the lobby lists it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Listing {
    pub code: Code,
    pub game: String,
    pub setup: Choices,
    pub terms: Terms,
    pub players: Vec<Option<Presence>>,
    pub watchers: usize,
    pub over: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rated: bool,
}

impl Listing {
    pub fn free_seats(&self) -> usize {
        self.players.iter().filter(|player| player.is_none()).count()
    }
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
    /// Why the seat that the record has as resigned lost, if it didn't resign.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<ForfeitReason>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub watchers: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rated: bool,
    /// This is only what the host last saw. Nothing can be done until a guest is back.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sealed: bool,
    /// At a table in a player's arcade, the result that this seat may claim for itself once the
    /// table has been out of reach, or sealed, for a minute.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub if_stranded: Option<Outcome>,
}

impl State {
    pub fn has_started(&self) -> bool {
        self.players.iter().all(Option::is_some)
    }

    pub fn stand_ins(&self) -> usize {
        self.players.iter().flatten().filter(|player| player.stand_in).count()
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presence {
    pub name: String,
    pub connected: bool,
    pub rematch: bool,
    /// The level, if this is no person.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub computer: Option<Player>,
    /// The game that they would like in place of a rematch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub change: Option<Proposal>,
    /// Games won at this table.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wins: usize,
    /// Hints taken in this game.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hints: usize,
    /// While their clock runs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub millis_left: Option<u32>,
    /// Away for long enough to be claimed against.
    #[serde(default, skip_serializing_if = "is_default")]
    pub gone: bool,
    /// A computer is playing for them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stand_in: bool,
    /// They have resigned, and the others play on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub resigned: bool,
    /// Once a rated game is over, their rating on this server, and what the game added to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rating: Option<(i32, i32)>,
}

impl Presence {
    pub fn wants_another(&self) -> bool {
        self.rematch || self.change.is_some()
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A line of chat, fit to show.
pub fn chat(text: &str) -> Result<String, Refusal> {
    let text = printable(text).split_whitespace().collect::<Vec<_>>().join(" ");
    match text.chars().count() {
        0 => Err(Refusal::new("Say what? For instance: say good luck")),
        1..=CHAT_LIMIT => Ok(text),
        length => Err(Refusal::new(format!(
            "That has {length} characters, and you can say at most {CHAT_LIMIT} at a time."
        ))),
    }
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
