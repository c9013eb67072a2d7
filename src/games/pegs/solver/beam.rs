//! The search: a jump at a time, keeping only the most promising positions after each.

use super::super::board::{Board, Holes, Jump};
use super::pagoda::Pagodas;
use super::spread::Spread;
use super::successors::Successors;
use super::symmetry::Symmetries;
use super::{Proof, Verdict};
use crate::engine::{Cancelled, Progress};

/// The positions kept after one number of jumps: canonical and sorted.
type Level = Vec<Holes>;

/// A search for a way to leave one peg, in one of a set of holes.
pub struct Beam<'a> {
    board: &'a Board,
    finishes: Holes,
    successors: Successors,
    spread: Spread,
    pagodas: Pagodas<'a>,
}

impl<'a> Beam<'a> {
    pub fn new(board: &'a Board, finishes: Holes) -> Self {
        Self {
            board,
            finishes,
            successors: Successors::new(board, Symmetries::keeping(board, finishes)),
            spread: Spread::new(board),
            pagodas: Pagodas::new(board, finishes),
        }
    }

    /// Tries each width in turn. A pass that fails teaches the next its pagoda functions.
    pub fn search(
        mut self,
        pegs: Holes,
        widths: &[usize],
        progress: &Progress,
    ) -> Result<Verdict, Cancelled> {
        let mut doubtful = vec![pegs];
        for &width in widths {
            self.pagodas.learn(doubtful.into_iter(), self.successors.symmetries());
            if self.pagodas.refute(pegs) {
                return Ok(Verdict::Lost(Proof::Pagoda));
            }
            let (levels, complete) = self.pass(pegs, width, progress)?;
            if let Some(jumps) = self.solution(pegs, &levels) {
                return Ok(Verdict::Winnable(jumps));
            }
            if complete {
                return Ok(Verdict::Lost(Proof::Exhaustion));
            }
            doubtful = sample(&levels, 4 * width.isqrt());
        }
        Ok(Verdict::Unknown)
    }

    /// The levels down to one peg, and whether they hold every position that might yet win.
    fn pass(
        &self,
        pegs: Holes,
        width: usize,
        progress: &Progress,
    ) -> Result<(Vec<Level>, bool), Cancelled> {
        let mut levels = vec![vec![self.canonical(pegs)]];
        let mut complete = true;
        for jumps in 1..pegs.count() {
            progress.check()?;
            let mut level =
                self.successors.of(&levels[jumps - 1], |pegs| !self.pagodas.refute(pegs));
            if level.len() > width {
                complete = false;
                level = self.best(level, width);
            }
            level.shrink_to_fit();
            levels.push(level);
        }
        Ok((levels, complete))
    }

    fn best(&self, level: Level, width: usize) -> Level {
        let mut ranked: Vec<_> =
            level.into_iter().map(|pegs| (self.spread.of(pegs), pegs)).collect();
        let (best, ..) = ranked.select_nth_unstable(width);
        let mut level: Level = best.iter().map(|&(_, pegs)| pegs).collect();
        level.sort_unstable();
        level
    }

    /// Traces a last peg back through the levels, then plays that line the right way round.
    fn solution(&self, mut pegs: Holes, levels: &[Level]) -> Option<Vec<Jump>> {
        let (last, earlier) = levels.split_last()?;
        let mut line = vec![*last.iter().find(|peg| peg.0 & self.finishes.0 != 0)?];
        for level in earlier.iter().skip(1).rev() {
            line.push(self.predecessor(*line.last()?, level)?);
        }
        let step = |next| {
            let leads_there = |jump: &Jump| self.canonical(pegs.toggled(jump.holes())) == next;
            let jump = self.board.legal_jumps(pegs).find(leads_there)?;
            pegs = pegs.toggled(jump.holes());
            Some(jump)
        };
        line.into_iter().rev().map(step).collect()
    }

    fn predecessor(&self, pegs: Holes, level: &Level) -> Option<Holes> {
        let before = |jump: &Jump| Some(pegs.toggled(jump.holes())).filter(|&p| jump.is_legal(p));
        let mut candidates =
            self.board.jumps().iter().filter_map(before).map(|p| self.canonical(p));
        candidates.find(|pegs| level.binary_search(pegs).is_ok())
    }

    fn canonical(&self, pegs: Holes) -> Holes {
        self.successors.symmetries().canonical(pegs)
    }
}

/// About this many positions, evenly spaced.
fn sample(levels: &[Level], size: usize) -> Vec<Holes> {
    let total: usize = levels.iter().map(Vec::len).sum();
    levels.iter().flatten().step_by(1 + total / size).copied().collect()
}
