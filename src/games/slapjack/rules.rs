//! The rules of Slapjack.
//!
//! Two players have half a shuffled deck each. They take turns to put a card face up on one pile,
//! and each answers it, unseen by the other, with a timed slap or a pass. The quicker slap counts:
//! on a Jack it wins the pile, and on any other card it gives the pile away. Whoever has no cards
//! once a card has been settled loses, and the winner takes the rest.

use std::collections::VecDeque;
use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::engine::cards::{Card, Rank};
use crate::engine::text::first_word;
use crate::engine::{Chance, Game, Outcome, Refusal, Seat, Turn};

pub const DECK: usize = 52;

/// How long a card that nobody slaps stays up, at least and at most. It varies so that no one
/// can slap by rhythm, and it is drawn without looking at the card.
const SHOWING: (usize, usize) = (750, 1100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Timed,
    Untimed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Millis(pub u32);

impl Millis {
    /// What a slap without a time counts as. No computer is this quick.
    pub const UNTIMED: Self = Self(200);
    pub const SLOWEST: Self = Self(60_000);

    fn duration(self) -> Duration {
        Duration::from_millis(self.0.into())
    }
}

impl fmt::Display for Millis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} ms", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Slap(Option<Millis>),
    Pass,
}

impl Move {
    fn time(self) -> Option<Millis> {
        match self {
            Self::Slap(time) => Some(time.unwrap_or(Millis::UNTIMED)),
            Self::Pass => None,
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Slap(Some(time)) => write!(f, "slap {}", time.0),
            Self::Slap(None) => f.write_str("slap"),
            Self::Pass => f.write_str("pass"),
        }
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<Self, Refusal> {
        let (word, rest) = first_word(line);
        match (&*word, rest.to_lowercase().trim_end_matches("ms").trim_end()) {
            ("" | "slap", "") => Ok(Self::Slap(None)),
            ("pass" | "c", "") => Ok(Self::Pass),
            ("slap", time) => match time.parse().map(Millis) {
                Ok(time) if time <= Millis::SLOWEST => Ok(Self::Slap(Some(time))),
                _ => Err(Refusal::new(
                    "A slap's time is a whole number of milliseconds up to 60000, as in: slap 312",
                )),
            },
            _ => Err(Refusal::new(format!(
                "\"{line}\" isn't a move. Type slap (or an empty line), or pass (or c)."
            ))),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct View {
    /// On top of the pile, or the last card of a finished game.
    pub card: Card,
    pub hands: [usize; 2],
    pub pile: usize,
    /// Who put the card down.
    pub from: Seat,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Settled(Settled),
    Turned { seat: Seat, card: Card, left: usize },
    OutOfCards(Seat),
}

/// Both answers to a card, and what came of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settled {
    pub card: Card,
    pub slaps: [Option<Millis>; 2],
    pub pile: usize,
}

impl Settled {
    /// The slap that counts. A dead heat goes to the first seat.
    pub fn first_slap(&self) -> Option<(Millis, Seat)> {
        self.slaps.iter().zip(Seat::all(2)).filter_map(|(time, seat)| Some(((*time)?, seat))).min()
    }

    pub fn taker(&self) -> Option<Seat> {
        self.first_slap().map(|(_, seat)| if is_jack(self.card) { seat } else { seat.other() })
    }
}

pub fn is_jack(card: Card) -> bool {
    card.rank() == Some(Rank::Jack)
}

#[derive(Clone)]
pub struct Slapjack {
    timing: Timing,
    hands: [VecDeque<Card>; 2],
    pile: Vec<Card>,
    card: Card,
    from: Seat,
    answers: [Option<Move>; 2],
    showing: Duration,
    loser: Option<Seat>,
}

impl Slapjack {
    pub(super) fn with_hands(
        timing: Timing,
        hands: [VecDeque<Card>; 2],
        chance: &mut Chance,
    ) -> Self {
        let (card, from) =
            (Card::Suited(Rank::Ace, crate::engine::cards::Suit::Spades), Seat::SECOND);
        let mut game = Self {
            timing,
            hands,
            pile: Vec::new(),
            card,
            from,
            answers: [None; 2],
            showing: Duration::ZERO,
            loser: None,
        };
        game.turn_card(chance);
        game
    }

    /// While a clock runs: how long the card would stay up, and when the seat that has already
    /// answered slaps it.
    pub(super) fn clock(&self) -> Option<(Duration, Vec<(Duration, Seat)>)> {
        let slap = |seat: Seat| Some((self.answers[seat.index()]?.time()?.duration(), seat));
        let slaps = Seat::all(2).filter_map(slap).collect();
        (self.timing == Timing::Timed && self.loser.is_none()).then_some((self.showing, slaps))
    }

    fn turn_card(&mut self, chance: &mut Chance) -> Option<Event> {
        let seat = self.from.other();
        let card = self.hands[seat.index()].pop_front()?;
        self.pile.push(card);
        (self.card, self.from) = (card, seat);
        self.showing =
            Duration::from_millis((SHOWING.0 + chance.below(SHOWING.1 - SHOWING.0)) as u64);
        Some(Event::Turned { seat, card, left: self.hands[seat.index()].len() })
    }

    fn settle(&mut self, answers: [Move; 2], chance: &mut Chance) -> Vec<Event> {
        let settled =
            Settled { card: self.card, slaps: answers.map(Move::time), pile: self.pile.len() };
        if let Some(taker) = settled.taker() {
            self.hands[taker.index()].extend(self.pile.drain(..));
        }
        self.loser = Seat::all(2).find(|seat| self.hands[seat.index()].is_empty());
        let next = match self.loser {
            Some(loser) => {
                self.hands[loser.other().index()].extend(self.pile.drain(..));
                Some(Event::OutOfCards(loser))
            }
            None => self.turn_card(chance),
        };
        [Event::Settled(settled)].into_iter().chain(next).collect()
    }
}

impl Game for Slapjack {
    type Move = Move;
    type View = View;
    type Event = Event;
    type Setup = Timing;

    fn new(timing: &Timing, _seats: usize, chance: &mut Chance) -> Self {
        let mut deck = Card::deck();
        chance.shuffle(&mut deck);
        let second = deck.split_off(DECK / 2);
        Self::with_hands(*timing, [deck.into(), second.into()], chance)
    }

    fn turn(&self) -> Turn {
        match self.loser {
            None => Turn::Seats(
                Seat::all(2).filter(|seat| self.answers[seat.index()].is_none()).collect(),
            ),
            Some(loser) => {
                let scores = self.hands.iter().map(|hand| hand.len() as i64).collect();
                Turn::Over(Outcome { winners: vec![loser.other()], scores })
            }
        }
    }

    fn view(&self, _seat: Seat) -> View {
        View {
            card: self.card,
            hands: self.hands.each_ref().map(VecDeque::len),
            pile: self.pile.len(),
            from: self.from,
        }
    }

    fn moves(_view: &View) -> Vec<Move> {
        vec![Move::Slap(None), Move::Pass]
    }

    fn play(&mut self, seat: Seat, mv: Move, chance: &mut Chance) -> Result<Vec<Event>, Refusal> {
        self.answers[seat.index()] = Some(mv);
        let [Some(first), Some(second)] = self.answers else { return Ok(Vec::new()) };
        self.answers = [None; 2];
        Ok(self.settle([first, second], chance))
    }

    #[cfg(test)]
    fn redeal_secrets(&mut self, seat: Seat, chance: &mut Chance) {
        self.hands.iter_mut().for_each(|hand| chance.shuffle(hand.make_contiguous()));
        if let Some(answer) = &mut self.answers[seat.other().index()] {
            *answer = Move::Slap(Some(Millis(chance.below(1000) as u32)));
        }
    }
}
