//! The solver at the player's side: what `hint`, `solve`, `back` and the light ask it, and how its
//! answers are put.

use super::board::Holes;
use super::fewest::Census;
use super::rules::{Jumped, Pegs};
use super::solver::{self, Effort, Proof, Verdict};
use crate::engine::{Cancelled, Progress};

pub const UNKNOWN: &str =
    "The solver can't tell: it found neither a solution nor a proof that there is none.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Hint,
    Solve,
    Back,
}

pub struct Advice {
    pub question: Question,
    pub verdict: Verdict,
    /// How many jumps ago the game was last known to be winnable, if it isn't now.
    pub retreat: Option<usize>,
}

pub fn consult(
    question: Question,
    game: &Pegs,
    events: &[Jumped],
    is_puzzle: bool,
    progress: &Progress,
) -> Result<Advice, Cancelled> {
    let verdict = match solver::solve_towards(&game.board, game.pegs, game.home, progress)? {
        Verdict::Winnable(_) if is_puzzle => {
            let landed = events.last().and_then(|last| game.board.hole(last.to));
            Verdict::Winnable(Census::new(&game.board).shortest_win(game.pegs, landed))
        }
        verdict => verdict,
    };
    let retreat = match (&verdict, question) {
        (Verdict::Lost(_), _) | (Verdict::Unknown, Question::Back) => {
            let history = history(game, events);
            solver::last_winnable(&game.board, &history, progress)?.map(|last| history.len() - last)
        }
        _ => None,
    };
    Ok(Advice { question, verdict, retreat })
}

/// Names the jump that lost a game which is over.
pub fn fatal_jump(game: &Pegs, events: &[Jumped], progress: &Progress) -> String {
    let history = history(game, events);
    let Ok(Some(last)) = solver::last_winnable(&game.board, &history, progress) else {
        return "No way to win was known from the start.".to_owned();
    };
    let (Jumped { from, to, .. }, after) =
        (events[last], history.get(last + 1).unwrap_or(&game.pegs));
    match solver::solve(&game.board, *after, Effort::Full, progress) {
        Ok(Verdict::Lost(_)) => format!("Jump {}, {from}-{to}, lost the game.", last + 1),
        _ => format!("No way to win is known after jump {}, {from}-{to}.", last + 1),
    }
}

/// The position before each jump so far.
fn history(game: &Pegs, events: &[Jumped]) -> Vec<Holes> {
    let mut pegs = game.pegs;
    let undo = |event| {
        pegs = pegs.toggled(game.as_jump(event)?.holes());
        Some(pegs)
    };
    let mut history: Vec<_> = events.iter().rev().map_while(undo).collect();
    history.reverse();
    history
}

pub fn lost(proof: Proof) -> String {
    format!("This position is lost: {proof}.")
}

/// What the light shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Light {
    Winnable,
    Lost,
    Unknown,
}

impl Light {
    pub fn of(game: &Pegs, progress: &Progress) -> Self {
        match solver::solve(&game.board, game.pegs, Effort::Full, progress) {
            Ok(Verdict::Winnable(_)) => Self::Winnable,
            Ok(Verdict::Lost(_)) => Self::Lost,
            Ok(Verdict::Unknown) | Err(Cancelled) => Self::Unknown,
        }
    }

    pub const fn word(self) -> &'static str {
        match self {
            Self::Winnable => "winnable",
            Self::Lost => "lost",
            Self::Unknown => "unknown",
        }
    }
}
