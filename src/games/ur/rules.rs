//! The Royal Game of Ur.
//!
//! Two players race their pieces along a [path](super::path) whose middle they share. A piece
//! leaves on an exact throw, and the first player with every piece home wins.
//!
//! A throw of the coins moves one piece, on the board or entering. A throw of nothing, or no legal
//! move, ends the turn; otherwise a move must be made. A piece can't land on its own side's, and
//! landing on the other side's sends that one back to the start. What a rosette or a capture earns
//! is for the [set of rules](super::rule_set) to say.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::path::{Square, Squares};
use super::position::{Juncture, Position, Side, Throw, Variant};
use super::rule_set::{Rethrow, Rules};
use crate::engine::{Chance, Game, Outcome, Refusal, Seat, Secrets, Turn, Viewer, grammar, text};

pub const SEATS: [Seat; 2] = [Seat::FIRST, Seat::SECOND];

/// Something that each player has one of.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Both<T>(pub [T; 2]);

impl<T> std::ops::Index<Seat> for Both<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[usize::from(seat != Seat::FIRST)]
    }
}

impl<T> std::ops::IndexMut<Seat> for Both<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[usize::from(seat != Seat::FIRST)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Roll,
    Stay,
    Piece(Square),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Roll => f.write_str("roll"),
            Self::Stay => f.write_str("stay"),
            Self::Piece(from) => write!(f, "move {from}"),
        }
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<Self, Refusal> {
        let (word, rest) = text::first_word(line);
        match (word.as_str(), rest) {
            ("roll", "") => Ok(Self::Roll),
            ("stay", "") => Ok(Self::Stay),
            ("move", from) => (from.parse::<u8>().ok())
                .and_then(|from| Some(Self::Piece(from.try_into().ok()?)))
                .ok_or_else(|| Refusal::new("Move from a square's number, or from 0 to enter.")),
            _ => Err(Refusal::new("The moves are roll, stay, and move with a square's number.")),
        }
    }
}

/// The coins of one throw, written as a list in which each is true for heads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<bool>", into = "Vec<bool>")]
pub struct Coins([Option<bool>; 4]);

impl Coins {
    pub fn faces(self) -> impl Iterator<Item = bool> {
        self.0.into_iter().flatten()
    }

    pub fn throw(self, rules: Rules) -> Throw {
        rules.throw(self.faces().map(u8::from).sum())
    }
}

impl From<Vec<bool>> for Coins {
    fn from(faces: Vec<bool>) -> Self {
        Self(std::array::from_fn(|coin| faces.get(coin).copied()))
    }
}

impl From<Coins> for Vec<bool> {
    fn from(coins: Coins) -> Self {
        coins.faces().collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Threw {
        seat: Seat,
        coins: Coins,
    },
    Moved {
        seat: Seat,
        from: Square,
        to: Square,
        captured: bool,
    },
    /// The throw can't be played, so the turn ends.
    Stuck {
        seat: Seat,
    },
    Stayed {
        seat: Seat,
    },
}

impl Event {
    /// The move that began with this event.
    pub const fn as_move(self) -> Option<Move> {
        match self {
            Self::Threw { .. } => Some(Move::Roll),
            Self::Stayed { .. } => Some(Move::Stay),
            Self::Moved { from, .. } => Some(Move::Piece(from)),
            Self::Stuck { .. } => None,
        }
    }
    pub const fn seat(self) -> Seat {
        let (Self::Threw { seat, .. }
        | Self::Moved { seat, .. }
        | Self::Stuck { seat }
        | Self::Stayed { seat }) = self;
        seat
    }
}

/// The whole game. It has no secrets, so it is also every seat's view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ur {
    pub rules: Rules,
    /// In ascending order.
    pub pieces: Both<Vec<Square>>,
    /// The seat whose turn it is, or that has won.
    pub turn: Seat,
    /// The throw to be played.
    pub roll: Option<Throw>,
    /// The rosette of the one piece that may be, or has been, thrown for again.
    pub rosette: Option<Square>,
}

impl Ur {
    /// Chance decides who goes first.
    pub fn deal(variant: Variant, chance: &mut Chance) -> Self {
        Self::start(variant, Seat::at(chance.below(SEATS.len())))
    }

    pub fn start(variant: Variant, turn: Seat) -> Self {
        let pieces = Both(SEATS.map(|_| vec![Square::WAITING; variant.pieces().into()]));
        Self { rules: variant.rules, pieces, turn, roll: None, rosette: None }
    }

    /// Each event of a game, with the game as it stood just before.
    pub fn history(variant: Variant, events: &[Event]) -> impl Iterator<Item = (Self, Event)> {
        let first = events.first().map_or(Seat::FIRST, |event| event.seat());
        events.iter().scan(Self::start(variant, first), |game, &event| {
            let before = game.clone();
            game.apply(event);
            Some((before, event))
        })
    }

    pub fn variant(&self) -> Variant {
        Variant::new(self.rules, self.pieces[Seat::FIRST].len().try_into().unwrap_or(u8::MAX))
    }

    pub fn side(&self, seat: Seat) -> Side {
        Side::of(self.rules.path, &self.pieces[seat])
    }

    pub fn position(&self) -> Position {
        Position { mover: self.side(self.turn), other: self.side(self.turn.other()) }
    }

    pub fn count(&self, seat: Seat, square: Square) -> usize {
        self.pieces[seat].iter().filter(|&&piece| piece == square).count()
    }

    pub fn home(&self, seat: Seat) -> usize {
        self.count(seat, self.rules.path.home())
    }

    pub fn distance(&self, seat: Seat) -> u32 {
        self.side(seat).distance(self.rules.path)
    }

    pub fn winner(&self) -> Option<Seat> {
        SEATS.into_iter().find(|&seat| self.side(seat).has_won())
    }

    /// The pieces that can play the throw: none if there is no throw to play.
    pub fn movable(&self) -> Squares {
        let movable = |throw| self.position().movable(self.rules, throw).only(self.rosette);
        self.roll.map_or(Squares::NONE, movable)
    }

    /// The legal moves, in the order of their pieces on the screen.
    pub fn moves_from_the_left(&self) -> Vec<Move> {
        let mut moves = Self::moves(self);
        moves.sort_by_key(|&mv| {
            if let Move::Piece(from) = mv { self.rules.path.cell(from).0 } else { 0 }
        });
        moves
    }

    /// The worth of each legal move, given the worth to the mover of the junctures it can lead to.
    pub fn weigh(&self, mut worth: impl FnMut(Juncture) -> f32) -> Vec<(Move, f32)> {
        let position = self.position();
        let mut weigh = |mv| match (mv, self.roll, self.rosette) {
            (Move::Piece(from), Some(throw), _) => {
                let mut best = f32::MIN;
                Juncture::landings(self.rules, position, from, throw, |at| {
                    best = best.max(worth(at))
                });
                best
            }
            (Move::Roll, _, Some(rosette)) => worth(Juncture::Rethrow(position, rosette)),
            (Move::Roll, _, None) => worth(Juncture::Throw(position)),
            _ => worth(Juncture::TurnOver(position)),
        };
        Self::moves(self).into_iter().map(|mv| (mv, weigh(mv))).collect()
    }

    /// What moving this piece by the throw would do.
    pub fn step(&self, from: Square) -> Option<Event> {
        let path = self.rules.path;
        let to = path.after(from, self.roll.filter(|_| self.movable().contains(from))?);
        let captured = self.position().victim(path, to).is_some();
        Some(Event::Moved { seat: self.turn, from, to, captured })
    }

    /// The only way in which a game changes, so that its events are enough to follow it.
    pub fn apply(&mut self, event: Event) {
        match event {
            Event::Threw { coins, .. } => self.roll = Some(coins.throw(self.rules)),
            Event::Stuck { .. } | Event::Stayed { .. } => self.end_turn(),
            Event::Moved { seat, from, to, .. } => {
                let (before, rules) = (self.position(), self.rules);
                self.relocate(seat, from, to);
                if let Some(victim) = before.victim(rules.path, to) {
                    self.relocate(seat.other(), victim, Square::WAITING);
                }
                let rethrow = before.rethrow(rules, to);
                (self.roll, self.rosette) =
                    (None, (rethrow == Some(Rethrow::SamePiece)).then_some(to));
                if rethrow.is_none() && self.winner().is_none() {
                    self.end_turn();
                }
            }
        }
    }

    fn end_turn(&mut self) {
        (self.turn, self.roll, self.rosette) = (self.turn.other(), None, None);
    }

    fn relocate(&mut self, seat: Seat, from: Square, to: Square) {
        if let Some(piece) = self.pieces[seat].iter_mut().find(|piece| **piece == from) {
            *piece = to;
        }
        self.pieces[seat].sort_unstable();
    }

    /// Why a move isn't legal now, and what is.
    pub fn refusal(&self, mv: Move) -> Refusal {
        let why = match (mv, self.roll) {
            (Move::Piece(from), Some(throw)) => self.obstacle(from, throw),
            (Move::Piece(_), None) => "There is no throw to play.".to_owned(),
            (_, Some(throw)) => format!("You have a throw of {} to play.", throw.steps()),
            (_, None) if self.rules.rosette == Rethrow::AnyPiece => {
                "These rules have no staying.".to_owned()
            }
            (_, None) => "Only a piece that has just landed on a rosette can stay.".to_owned(),
        };
        Refusal::new(format!("{why} You can {}.", grammar::list(Self::moves(self), "or")))
    }

    fn obstacle(&self, from: Square, throw: Throw) -> String {
        let path = self.rules.path;
        let to = path.after(from, throw);
        match self.rosette {
            _ if from == path.home() => "A piece that is home stays there.".to_owned(),
            Some(rosette) if rosette != from => {
                format!("This throw is for the piece on square {rosette}.")
            }
            _ if self.count(self.turn, from) == 0 => match from {
                Square::WAITING => "You have no piece waiting.".to_owned(),
                _ => format!("You have no piece on square {from}."),
            },
            _ if to == path.home() => {
                format!("The piece on square {from} needs exactly {} to leave.", path.to_go(from))
            }
            _ if self.count(self.turn, to) > 0 => format!("Your own piece is on square {to}."),
            _ => format!("The piece on the rosette at square {to} is safe."),
        }
    }
}

impl Game for Ur {
    type Move = Move;
    type View = Self;
    type Event = Event;
    type Setup = super::Setup;

    const SECRETS: Secrets = Secrets::Luck;

    fn new(setup: &Self::Setup, _seats: usize, chance: &mut Chance) -> Self {
        Self::deal(setup.variant, chance)
    }

    fn turn(&self) -> Turn {
        let Some(winner) = self.winner() else { return Turn::of(self.turn) };
        Turn::Over(Outcome { winners: vec![winner], scores: self.scores() })
    }

    fn scores(&self) -> Vec<i64> {
        SEATS.map(|seat| self.home(seat) as i64).to_vec()
    }

    fn view(&self, _viewer: Viewer) -> Self {
        self.clone()
    }

    fn moves(game: &Self) -> Vec<Move> {
        match (game.roll, game.rosette) {
            _ if game.winner().is_some() => Vec::new(),
            (Some(_), _) => game.movable().map(Move::Piece).collect(),
            (None, Some(_)) => vec![Move::Roll, Move::Stay],
            (None, None) => vec![Move::Roll],
        }
    }

    fn play(&mut self, seat: Seat, mv: Move, chance: &mut Chance) -> Result<Vec<Event>, Refusal> {
        let event = match mv {
            _ if !Self::moves(self).contains(&mv) => None,
            Move::Roll => {
                let coins = Vec::from_iter((0..self.rules.coins).map(|_| chance.coin())).into();
                Some(Event::Threw { seat, coins })
            }
            Move::Stay => Some(Event::Stayed { seat }),
            Move::Piece(from) => self.step(from),
        };
        let mut events = vec![event.ok_or_else(|| self.refusal(mv))?];
        self.apply(events[0]);
        if self.roll.is_some() && self.movable().is_empty() {
            events.push(Event::Stuck { seat });
            self.end_turn();
        }
        Ok(events)
    }
}
