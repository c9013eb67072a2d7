//! What every player sees of the table, and what happens on it.

use serde::{Deserialize, Serialize};

use super::moves::Millis;
use super::patterns::Pattern;
use crate::engine::Seat;
use crate::engine::cards::Card;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct View {
    /// On top of the pile, or the last card of a finished game.
    pub card: Card,
    pub hands: Vec<usize>,
    pub pile: usize,
    /// Who put the card down.
    pub from: Seat,
    /// The last three cards of the pile that lie face up, the newest first.
    pub top: Vec<Card>,
    /// How many more cards may be turned in answer to a challenge.
    pub owed: usize,
    pub out: Vec<Seat>,
    /// The first face-up card of a pile that has others, where top-bottom is played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bottom: Option<Card>,
    /// Who must answer the challenge that is open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub payer: Option<Seat>,
    /// How many cards will follow this one, in a game with a limit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to_go: Option<usize>,
    /// In an even match, that of the quickest person.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pace: Option<Millis>,
    /// In an even match, what is taken off each seat's time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub head_starts: Vec<Millis>,
}

impl View {
    pub fn seats(&self) -> impl Iterator<Item = Seat> + Clone + use<> {
        Seat::all(self.hands.len().min(Seat::MOST))
    }

    pub fn hand(&self, seat: Seat) -> usize {
        self.hands.get(seat.index()).copied().unwrap_or(0)
    }

    pub fn head_start(&self, seat: Seat) -> Millis {
        self.head_starts.get(seat.index()).copied().unwrap_or_default()
    }

    /// The first of these patterns that the pile shows.
    pub fn shows(&self, patterns: &[Pattern]) -> Option<Pattern> {
        patterns.iter().copied().find(|pattern| pattern.is_in(&self.top, self.bottom))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Settled(Settled),
    Turned {
        seat: Seat,
        card: Card,
        left: usize,
    },
    Out(Seat),
    /// Nobody else has cards, so this seat takes the rest.
    Won(Seat),
    /// The game has had its number of cards.
    Stopped,
}

/// Everybody's answers to a card, and what came of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settled {
    pub card: Card,
    /// Why it could be slapped.
    pub pattern: Option<Pattern>,
    /// In the order that they count.
    pub slaps: Vec<Slap>,
    pub taken: Option<Taken>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slap {
    pub seat: Seat,
    pub time: Millis,
    /// The time less any head start.
    pub counted: Millis,
    pub penalty: Option<Penalty>,
}

/// What a false slap costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Penalty {
    Pile,
    CardTo(Seat),
    CardUnder,
    /// There was no card to pay with.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Taken {
    pub seat: Seat,
    pub cards: usize,
    pub by: Taking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Taking {
    Slap,
    FalseSlap,
    Challenge,
    /// Every hand was empty.
    LastCard,
}

impl Settled {
    pub fn taker(&self) -> Option<Seat> {
        self.taken.map(|taken| taken.seat)
    }

    /// Whether there is anything to stop and look at.
    pub fn is_eventful(&self) -> bool {
        !self.slaps.is_empty() || self.taken.is_some()
    }
}
