//! A record is the save, the replay and the server's state: a seed, a setup and every move.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;
use std::str::FromStr;

use compact_str::CompactString;
use serde::{Deserialize, Serialize};

use super::{Failure, Player, Refusal, Seat, Seed, files, text};

/// A whole game, from which its table can be made again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    format: u32,
    pub game: String,
    pub seed: Seed,
    pub players: Vec<Player>,
    /// By seat; empty for a player who gave none.
    #[serde(default)]
    pub names: Vec<String>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub aids: BTreeSet<Aid>,
    /// The seat whose giving up ended the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resigned: Option<Seat>,
    /// Why that seat was made to give up, if it didn't choose to.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<ForfeitReason>,
    /// Those who gave up while the others played on.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub left: Vec<Departure>,
    /// The seats for which a computer has stood in and moved.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub stand_ins: BTreeSet<Seat>,
    /// How many moves were taken back, in a game where that is no aid.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub undos: u32,
    /// How often it has been started over, in a game that every seed deals alike.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub restarts: u32,
    /// Time spent playing at a terminal.
    #[serde(default)]
    pub seconds: u64,
    pub setup: Choices,
    /// Last in the file and required, so that a record that was cut off can't pass for a whole one.
    pub play: Play,
}

const fn is_zero(count: &u32) -> bool {
    *count == 0
}

/// The moves of a record.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Play {
    pub moves: Vec<Entry>,
}

impl Record {
    const FORMAT: u32 = 1;

    pub fn new(game: &str, seed: Seed, players: Vec<Player>, setup: Choices) -> Self {
        Self {
            format: Self::FORMAT,
            game: game.to_owned(),
            seed,
            names: vec![String::new(); players.len()],
            players,
            aids: BTreeSet::new(),
            resigned: None,
            forfeit: None,
            left: Vec::new(),
            stand_ins: BTreeSet::new(),
            undos: 0,
            restarts: 0,
            seconds: 0,
            setup,
            play: Play::default(),
        }
    }

    pub fn read(path: &Path) -> Result<Self, Failure> {
        let blamed = |failure| match files::read_text(path) {
            Ok(text) if !may_be_a_record(&text) => {
                files::unusable(path, "it isn't a record of a game, as save and --record write")
            }
            _ => failure,
        };
        let mut record: Self = files::read_versioned(path, Self::FORMAT).map_err(blamed)?;
        record.clean_names().map_err(|why| files::unusable(path, why))?;
        Ok(record)
    }

    /// Leaves one printable name for each seat, whatever a file or a peer has given.
    pub fn clean_names(&mut self) -> Result<(), Refusal> {
        self.names.resize(self.players.len(), String::new());
        for name in &mut self.names {
            *name = text::player_name(name)?;
        }
        Ok(())
    }

    pub fn moves(&self) -> &[Entry] {
        &self.play.moves
    }

    /// Whether another is this same game, played as far or further.
    pub fn leads_to(&self, later: &Self) -> bool {
        let deal = |it: &Self| (it.game.clone(), it.seed, it.players.clone(), it.setup.clone());
        deal(self) == deal(later) && later.moves().starts_with(self.moves())
    }

    /// The seats that are people's.
    pub fn people(&self) -> impl Iterator<Item = Seat> {
        Seat::all(self.players.len()).filter(|seat| self.players[seat.index()] == Player::Human)
    }

    /// The same game as it stood after `moves` moves, with everybody still in it.
    pub fn cut_to(&self, moves: usize) -> Self {
        let mut shorter = Self { resigned: None, forfeit: None, left: Vec::new(), ..self.clone() };
        shorter.stand_ins.clear();
        shorter.play.moves.truncate(moves);
        shorter
    }

    /// Everybody who gave up, in order.
    pub fn departures(&self) -> impl Iterator<Item = Departure> {
        let last = |seat| Departure { seat, after: self.moves().len(), forfeit: self.forfeit };
        self.left.iter().copied().chain(self.resigned.map(last))
    }

    pub fn has_given_up(&self, seat: Seat) -> bool {
        self.departures().any(|departure| departure.seat == seat)
    }
}

/// Whether a text names a game as a record does, or is one that was cut off before it could.
fn may_be_a_record(text: &str) -> bool {
    let has_game = text.lines().any(|line| line.split('=').next().map(str::trim) == Some("game"));
    has_game || "format = 1\ngame".starts_with(text.trim())
}

/// A player's giving up, which loses them the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Departure {
    pub seat: Seat,
    /// How many moves had been made.
    pub after: usize,
    /// `None` if they resigned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<ForfeitReason>,
}

/// How a game is lost without being played out or resigned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ForfeitReason {
    Time,
    Absence,
    /// An outside bot crashed, was late or kept making illegal moves.
    Fault,
}

/// Why a score ranks below the unaided ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aid {
    Hint,
    Undo,
    TestMode,
    Pipe,
    ChosenSeed,
    /// A solver made moves, so the game is a demonstration and has no score at all.
    Solver,
}

impl fmt::Display for Aid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Hint => "hint",
            Self::Undo => "undo",
            Self::TestMode => "test mode",
            Self::Solver => "solver",
            Self::Pipe => "pipe",
            Self::ChosenSeed => "chosen seed",
        })
    }
}

/// A game's settings by name, each as it would be typed after its flag.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices(BTreeMap<String, String>);

impl Choices {
    /// Empty if it isn't set.
    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", String::as_str)
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.get(name) == "on"
    }

    pub fn parse<T: FromStr>(&self, name: &str) -> Result<T, Failure> {
        let value = self.get(name);
        value.parse().map_err(|_| Failure::Unusable(format!("{name} can't be \"{value}\".")))
    }

    pub fn set(&mut self, name: &str, value: impl Into<String>) {
        self.0.insert(name.to_owned(), value.into());
    }

    pub fn remove(&mut self, name: &str) {
        self.0.remove(name);
    }
}

impl<'a> FromIterator<(&'a str, &'a str)> for Choices {
    fn from_iter<I: IntoIterator<Item = (&'a str, &'a str)>>(pairs: I) -> Self {
        Self(pairs.into_iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect())
    }
}

/// One move in a record, written as its seat and its text: `2 fire b7`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Entry {
    pub seat: Seat,
    /// Nearly every move fits within it, which saves a busy server a tenth of its memory.
    pub text: CompactString,
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.seat, self.text)
    }
}

impl FromStr for Entry {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<Self, Refusal> {
        let (seat, text) = text::first_word(line);
        let wrong = |_| Refusal::new(format!("the move \"{line}\" doesn't start with a seat"));
        let seat = seat.parse::<u8>().map_err(wrong)?.try_into()?;
        Ok(Self { seat, text: text.into() })
    }
}

text::stored_as_text!(Entry);
