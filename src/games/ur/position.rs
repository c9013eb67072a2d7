//! Where the pieces stand and how they move: the one statement of legality, shared by the game,
//! the bots and the solvers.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::path::{Path, Square, Squares};
use super::rule_set::{Rethrow, Rules};
use crate::engine::grammar;

pub const MAX_PIECES: u8 = 7;

/// The rules and the number of pieces a side: all that a solved table depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    pub rules: Rules,
    pieces: u8,
}

impl Variant {
    pub fn new(rules: Rules, pieces: u8) -> Self {
        Self { rules, pieces: pieces.clamp(1, MAX_PIECES) }
    }

    pub const fn pieces(self) -> u8 {
        self.pieces
    }

    pub const fn start(self) -> Position {
        let side = Side { board: 0, waiting: self.pieces };
        Position { mover: side, other: side }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pieces = grammar::count(self.pieces.into(), "piece");
        write!(f, "{} rules with {pieces}", self.rules.name)
    }
}

/// How many squares the coins let a piece move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Throw(u8);

impl Throw {
    pub const ALL: [Self; 5] = [Self(0), Self(1), Self(2), Self(3), Self(4)];
    pub const MOVING: [Self; 4] = [Self(1), Self(2), Self(3), Self(4)];

    pub const fn steps(self) -> u8 {
        self.0
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl TryFrom<u8> for Throw {
    type Error = &'static str;

    fn try_from(steps: u8) -> Result<Self, Self::Error> {
        Self::ALL.get(usize::from(steps)).copied().ok_or("no throw is over four")
    }
}

/// One player's pieces. Those at home play no further part, so they are not counted here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Side {
    /// Bit N is set when a piece stands on square N.
    pub board: u32,
    pub waiting: u8,
}

impl Side {
    pub fn of(path: &Path, pieces: &[Square]) -> Self {
        pieces.iter().fold(Self::default(), |side, &square| side.with(path, square))
    }

    pub const fn holds(self, square: Square) -> bool {
        self.board & square.bit() != 0
    }

    pub const fn on_board(self) -> Squares {
        Squares(self.board)
    }

    /// The pieces that are not yet home.
    pub const fn left(self) -> u8 {
        self.waiting.saturating_add(self.board.count_ones() as u8)
    }

    pub const fn has_won(self) -> bool {
        self.board == 0 && self.waiting == 0
    }

    /// The squares that its pieces have still to travel.
    pub fn distance(self, path: &Path) -> u32 {
        let to_home = |square: Square| u32::from(path.to_go(square));
        self.on_board().map(to_home).sum::<u32>()
            + u32::from(self.waiting) * to_home(Square::WAITING)
    }

    fn with(self, path: &Path, square: Square) -> Self {
        Self {
            board: self.board | square.bit() & path.board(),
            waiting: self.waiting.saturating_add(u8::from(square == Square::WAITING)),
        }
    }

    fn without(self, square: Square) -> Self {
        Self {
            board: self.board & !square.bit(),
            waiting: self.waiting.saturating_sub(u8::from(square == Square::WAITING)),
        }
    }
}

/// The board as the player whose turn it is sees it. Each side numbers the squares by its own path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub mover: Side,
    pub other: Side,
}

impl Position {
    pub const fn swapped(self) -> Self {
        Self { mover: self.other, other: self.mover }
    }

    /// The bit of the square where the other side has a piece that can't be captured, if it has.
    pub fn sheltered(self, rules: Rules) -> u32 {
        if rules.centre_is_safe { self.other.board & Square::CENTRE.bit() } else { 0 }
    }

    /// The mover's pieces that can use this throw.
    pub fn movable(self, rules: Rules, throw: Throw) -> Squares {
        let pieces = self.mover.board | u32::from(self.mover.waiting > 0);
        let ahead = rules.path.board() | rules.path.home().bit();
        let open = ahead & !(self.mover.board | self.sheltered(rules));
        Squares(pieces & open >> throw.0)
    }

    /// The other side's square, if landing on this one of the mover's would capture a piece there.
    pub fn victim(self, path: &Path, square: Square) -> Option<Square> {
        path.opposite(square).filter(|&theirs| self.other.holds(theirs))
    }

    /// The position after a legal move, still from the mover's side.
    pub fn advance(self, path: &Path, from: Square, throw: Throw) -> Self {
        let to = path.after(from, throw);
        let sent_back = |theirs| self.other.without(theirs).with(path, Square::WAITING);
        let other = self.victim(path, to).map_or(self.other, sent_back);
        Self { mover: self.mover.without(from).with(path, to), other }
    }

    /// The further throw that landing on this square would earn.
    pub fn rethrow(self, rules: Rules, to: Square) -> Option<Rethrow> {
        if rules.capture_throws_again && self.victim(rules.path, to).is_some() {
            return Some(Rethrow::AnyPiece);
        }
        rules.path.is_rosette(to).then_some(rules.rosette)
    }
}

/// A point in a turn at which the mover has nothing to decide, so that only the coins matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Juncture {
    /// About to throw, and free to move any piece.
    Throw(Position),
    /// About to throw again for the piece on this rosette.
    Rethrow(Position, Square),
    /// The turn, or the game, has ended.
    TurnOver(Position),
}

impl Juncture {
    pub const fn position(self) -> Position {
        let (Self::Throw(position) | Self::Rethrow(position, _) | Self::TurnOver(position)) = self;
        position
    }

    pub fn movable(self, rules: Rules, throw: Throw) -> Squares {
        match self {
            Self::Throw(position) => position.movable(rules, throw),
            Self::Rethrow(position, piece) => position.movable(rules, throw).only(Some(piece)),
            Self::TurnOver(_) => Squares::NONE,
        }
    }

    /// Visits all that the mover can make of a throw at this juncture: at least one thing, since a
    /// throw that can't be played ends the turn.
    pub fn options(self, rules: Rules, throw: Throw, mut visit: impl FnMut(Self)) {
        let (position, movable) = (self.position(), self.movable(rules, throw));
        if movable.is_empty() {
            visit(Self::TurnOver(position));
        }
        for from in movable {
            Self::landings(rules, position, from, throw, &mut visit);
        }
    }

    /// The average over the throws of the best option, by some measure of the options.
    pub fn expected(self, rules: Rules, mut worth: impl FnMut(Self) -> f32) -> f32 {
        let weighted_best = |(throw, chance): (Throw, f32)| {
            let mut best = f32::MIN;
            self.options(rules, throw, |option| best = best.max(worth(option)));
            best * chance
        };
        rules.throws().map(weighted_best).sum()
    }

    /// Visits where one move leads: two junctures if the mover may then choose to stay.
    pub fn landings(
        rules: Rules,
        position: Position,
        from: Square,
        throw: Throw,
        mut visit: impl FnMut(Self),
    ) {
        let (next, to) = (position.advance(rules.path, from, throw), rules.path.after(from, throw));
        match position.rethrow(rules, to) {
            None => visit(Self::TurnOver(next)),
            Some(Rethrow::AnyPiece) => visit(Self::Throw(next)),
            Some(Rethrow::SamePiece) => {
                visit(Self::TurnOver(next));
                visit(Self::Rethrow(next, to));
            }
        }
    }
}
