//! A peg jumps over a neighbour into the empty hole beyond, and the neighbour is removed. The game
//! ends when no jump is left. The score is the pegs that remain, and one peg is a win.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::board::{Board, Hole, Holes, Jump, Lattice};
use super::diagram;
use super::puzzles::Puzzle;
use crate::engine::grammar::list;
use crate::engine::{Cell, Chance, Game, Outcome, Refusal, Seat, Secrets, Turn, Undo, Viewer};

/// A game of peg solitaire. Nothing is hidden, so it is also its own setup and its own view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Json", into = "Json")]
pub struct Pegs {
    pub board: Arc<Board>,
    pub pegs: Holes,
    /// The starting hole, if the game began with just one empty.
    pub home: Option<Hole>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Cell,
    pub to: Cell,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Jumped {
    pub from: Cell,
    pub over: Cell,
    pub to: Cell,
}

impl Pegs {
    pub fn start(board: Board, pegs: Holes) -> Self {
        let empty = board.holes().toggled(pegs);
        let home = empty.iter().next().filter(|_| empty.count() == 1);
        Self { board: Arc::new(board), pegs, home }
    }

    pub fn legal_jumps(&self) -> impl Iterator<Item = Jump> {
        self.board.legal_jumps(self.pegs)
    }

    pub fn jumps_from(&self, hole: Hole) -> impl Iterator<Item = Jump> {
        self.legal_jumps().filter(move |jump| jump.from == hole)
    }

    pub fn is_won(&self) -> bool {
        self.pegs.count() == 1
    }

    /// Whether the last peg stands in the starting hole.
    pub fn is_home(&self) -> bool {
        self.home.map(Holes::only) == Some(self.pegs)
    }

    pub fn as_move(&self, jump: Jump) -> Move {
        Move { from: self.board.cell(jump.from), to: self.board.cell(jump.to) }
    }

    /// The jump that this event told of.
    pub fn as_jump(&self, event: &Jumped) -> Option<Jump> {
        let [from, over, to] = [event.from, event.over, event.to].map(|cell| self.board.hole(cell));
        Some(Jump { from: from?, over: over?, to: to? })
    }

    pub fn make(&mut self, mv: Move) -> Result<Jumped, Refusal> {
        let jump = self.check(mv).map_err(|why| self.refusal(&why, mv.from))?;
        self.pegs = self.pegs.toggled(jump.holes());
        Ok(Jumped { from: mv.from, over: self.board.cell(jump.over), to: mv.to })
    }

    /// The hole of the peg in this cell, or why there is none.
    pub fn peg_at(&self, cell: Cell) -> Result<Hole, String> {
        let hole = Some(self.hole_at(cell)?).filter(|&hole| self.pegs.contains(hole));
        hole.ok_or_else(|| format!("There is no peg at {cell}."))
    }

    fn hole_at(&self, cell: Cell) -> Result<Hole, String> {
        self.board.hole(cell).ok_or_else(|| format!("There is no hole at {cell}."))
    }

    fn check(&self, mv: Move) -> Result<Jump, String> {
        let ends = (self.peg_at(mv.from)?, self.hole_at(mv.to)?);
        match self.board.jumps().iter().find(|jump| (jump.from, jump.to) == ends) {
            Some(&jump) if jump.is_legal(self.pegs) => Ok(jump),
            Some(jump) if self.pegs.contains(jump.to) => Err(format!("{} isn't empty.", mv.to)),
            Some(jump) => {
                Err(format!("There is no peg at {} to jump over.", self.board.cell(jump.over)))
            }
            None => Err("A jump goes straight over one neighbour into the hole beyond.".to_owned()),
        }
    }

    /// A reason, and then what would work: this peg's jumps, or else a few of the others.
    pub fn refusal(&self, why: &str, peg: Cell) -> Refusal {
        let all = Self::moves(self);
        let own: Vec<_> = all.iter().copied().filter(|mv| mv.from == peg).collect();
        match if own.is_empty() { all } else { own } {
            none if none.is_empty() => Refusal::new(format!("{why} No jump is left.")),
            some => Refusal::new(format!("{why} Try {}.", list(some.iter().take(4), "or"))),
        }
    }
}

/// The opening position, and how it is presented.
pub struct Setup {
    pub opening: Pegs,
    pub title: String,
    /// The board to try after this one, if it is on the ladder.
    pub next_step: Option<&'static str>,
    pub light: bool,
    pub puzzle: Option<Puzzle>,
}

impl Game for Pegs {
    type Move = Move;
    type View = Self;
    type Event = Jumped;
    type Setup = Setup;

    const SECRETS: Secrets = Secrets::None;
    const UNDO: Undo = Undo::Aided;

    fn new(setup: &Setup, _seats: usize, _chance: &mut Chance) -> Self {
        setup.opening.clone()
    }

    fn turn(&self) -> Turn {
        if self.legal_jumps().next().is_some() {
            return Turn::of(Seat::FIRST);
        }
        let winners = self.is_won().then_some(Seat::FIRST).into_iter().collect();
        Turn::Over(Outcome { winners, scores: self.scores() })
    }

    fn scores(&self) -> Vec<i64> {
        vec![self.pegs.count() as i64]
    }

    fn view(&self, _viewer: Viewer) -> Self {
        self.clone()
    }

    fn moves(view: &Self) -> Vec<Move> {
        view.legal_jumps().map(|jump| view.as_move(jump)).collect()
    }

    fn play(&mut self, _: Seat, mv: Move, _: &mut Chance) -> Result<Vec<Jumped>, Refusal> {
        Ok(vec![self.make(mv)?])
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let wrong = || Refusal::new("A jump is written as two cells, such as d2-d4.");
        let (from, to) = text.split_once('-').ok_or_else(wrong)?;
        Ok(Self { from: from.parse()?, to: to.parse()? })
    }
}

#[derive(Serialize, Deserialize)]
struct Json {
    board: Vec<String>,
    pegs: usize,
    lattice: Lattice,
    home: Option<Cell>,
}

impl From<Pegs> for Json {
    fn from(Pegs { board, pegs, home }: Pegs) -> Self {
        Self {
            board: diagram::write(&board, pegs),
            pegs: pegs.count(),
            lattice: board.lattice(),
            home: home.map(|hole| board.cell(hole)),
        }
    }
}

impl TryFrom<Json> for Pegs {
    type Error = diagram::Flaw;

    fn try_from(json: Json) -> Result<Self, diagram::Flaw> {
        let (board, pegs) = diagram::read(&json.board.join("\n"), json.lattice)?;
        let home = json.home.and_then(|cell| board.hole(cell));
        Ok(Self { board: Arc::new(board), pegs, home })
    }
}
