//! Solves one layer by value iteration: its moves are compiled once, and then run sweep by sweep.

use std::array;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use rayon::prelude::*;

use super::block::{self, Block, Compiled, Half, Plane, Slot};
use super::layout::{LANES, Layout, MIDDLE, Middle, Tail, entry_rank};
use super::program::{Program, Row, VECTOR, larger};
use super::{Packed, pack, unpack};
use crate::engine::Cancelled;
use crate::games::ur::path::{Square, Squares};
use crate::games::ur::position::{Juncture, Position, Side, Throw};
use crate::games::ur::rule_set::{Rethrow, Rules};

/// Sweeps stop when no chance moves by this much, which is finer than the table can record.
const TOLERANCE: f32 = 1e-5;

type Chances = [f32; LANES];

/// The layers that have been solved, and the rules that they were solved by.
#[derive(Clone, Copy)]
pub struct Solved<'a> {
    pub rules: Rules,
    pub layout: &'a Layout,
    pub table: &'a [Packed],
}

pub struct Layer<'a> {
    solved: Solved<'a>,
    tails: [Tail; 2],
    /// In the order of a sweep.
    blocks: Vec<Block>,
    /// By side and middle, the first plane of each half.
    planes: [Vec<Plane>; 2],
    compiled: Compiled,
    /// By the mover's share of the middle and what is sheltered there, which decide all its moves.
    programs: [HashMap<(u16, u32), Range<u32>>; 2],
}

impl<'a> Layer<'a> {
    pub fn new(solved: Solved<'a>, tails: [Tail; 2]) -> Self {
        let has_rethrows = solved.rules.rosette == Rethrow::SamePiece;
        let compiled = Compiled {
            chances: Vec::new(),
            planes_in_a_half: 1 + if has_rethrows { Slot::RETHROW_FROM_8 } else { Slot::THROW }
                .index(),
            passes: if solved.is_pinned() { [2, 3] } else { [3, 5] },
            sources: Vec::new(),
            program: Program::new(solved.rules.odds()),
        };
        let mut layer = Self {
            solved,
            tails,
            blocks: Vec::new(),
            planes: [(); 2].map(|()| vec![Plane::default(); solved.layout.middle_count()]),
            compiled,
            programs: Default::default(),
        };
        let mut blocks = layer.lay_out();
        for block in &mut blocks {
            block.iter_mut().enumerate().for_each(|(side, half)| layer.compile(side, half));
        }
        Self { blocks, ..layer }
    }

    /// Sweeps until the chances settle. `watch` is told how near that is, from 0 to 1.
    pub fn solve(&mut self, watch: impl Fn(f64) -> Result<(), Cancelled>) -> Result<(), Cancelled> {
        let blocks = std::mem::take(&mut self.blocks);
        let groups: Vec<&[Block]> =
            blocks.chunk_by(|one, next| one[0].plane.group == next[0].plane.group).collect();
        let level = |group: &[Block]| advancement(self.solved.head_on(group[0][0].middle));
        let levels: Vec<_> = groups.chunk_by(|one, next| level(one) == level(next)).collect();
        loop {
            let change = levels.iter().map(|groups| self.sweep(groups)).fold(0.0, f32::max);
            if change <= TOLERANCE {
                return Ok(());
            }
            watch(f64::from(change.ln() / TOLERANCE.ln()))?;
        }
    }

    /// The table's section with this side to move.
    pub fn section(&self, side: usize) -> Vec<Packed> {
        let (layout, mover, other) = (self.solved.layout, self.tails[side], self.tails[1 - side]);
        let mut section = vec![0; layout.section(mover, other).len()];
        for middle in layout.middles() {
            let plane = self.planes[side][layout.number(middle)].nth(Slot::THROW);
            let across = layout.entries(other, middle.other);
            let rows = self.compiled.chances[usize::from(plane.group)][plane.range()]
                .chunks(usize::from(plane.width).max(1));
            let packed = section[layout.block(mover, other, middle)..].chunks_mut(across.max(1));
            for (row, packed) in rows.zip(packed) {
                packed.iter_mut().zip(row).for_each(|(packed, &chance)| *packed = pack(chance));
            }
        }
        section
    }

    /// Puts the blocks in groups, by who holds the squares where the players meet head on. Most moves
    /// stay within a group, which fits the processor's cache, and groups can be swept side by side.
    fn lay_out(&mut self) -> Vec<Block> {
        let (layout, [a, b]) = (self.solved.layout, self.tails);
        // With like tails, one block can serve for both sides.
        let is_folded = a == b && !self.solved.is_pinned();
        let head_on = |middle| self.solved.head_on(middle);
        let is_reverse = |it: Middle| (head_on(it), it) < (head_on(it.swapped()), it.swapped());
        let heights = |it: Middle| [layout.entries(a, it.mover), layout.entries(b, it.other)];
        let is_wanted = |it: &Middle| !(heights(*it).contains(&0) || is_folded && is_reverse(*it));
        let mut middles: Vec<Middle> = layout.middles().filter(is_wanted).collect();
        middles.sort_by_cached_key(|&it| (Reverse(advancement(head_on(it))), head_on(it)));
        let mut blocks = Vec::with_capacity(middles.len());
        for (middles, group) in
            middles.chunk_by(|&one, &next| head_on(one) == head_on(next)).zip(0..)
        {
            let mut end = 0;
            let mut half = |side: usize, middle: Middle, height: usize, across: usize| {
                let (height, width) = (height as u8, across.next_multiple_of(VECTOR) as u8);
                let plane =
                    Plane { slot: Slot::TURN_OVER, group, start: end as u32, height, width };
                end += self.compiled.planes_in_a_half * plane.len();
                self.planes[side][layout.number(middle)] = plane;
                if is_folded {
                    self.planes[1 - side][layout.number(middle)] = plane;
                }
                Half { middle, plane, sources: 0..0, steps: 0..0 }
            };
            blocks.extend(middles.iter().map(|&middle| {
                let [ours, theirs] = heights(middle);
                [half(0, middle, ours, theirs), half(1, middle.swapped(), theirs, ours)]
            }));
            self.compiled.chances.push(vec![0.5; end]);
        }
        self.compiled.chances.push(Vec::new());
        blocks
    }

    fn position(&self, side: usize, middle: Middle, entry: usize) -> Position {
        let layout = self.solved.layout;
        let other = layout.side(self.tails[1 - side], middle.other, 0);
        Position { mover: layout.side(self.tails[side], middle.mover, entry), other }
    }

    /// Those at which the mover is about to throw, each after any that it leads to.
    fn junctures(&self, position: Position) -> impl Iterator<Item = Juncture> + use<> {
        let has_rethrows = self.solved.rules.rosette == Rethrow::SamePiece;
        let rosettes = [Square::CENTRE, Square::FIRST_ROSETTE].into_iter();
        let held = rosettes.filter(move |&it| has_rethrows && position.mover.holds(it));
        held.map(move |it| Juncture::Rethrow(position, it)).chain([Juncture::Throw(position)])
    }

    fn compile(&mut self, side: usize, half: &mut Half) {
        let (first, bare) =
            (self.compiled.sources.len() as u32, self.position(side, half.middle, 0));
        let own = &Slot::OWN[..self.compiled.planes_in_a_half];
        self.compiled.sources.extend(own.iter().map(|&slot| half.plane.nth(slot)));
        self.add_advances(side, half, bare);
        if half.plane.height > 1 {
            self.add_entrances(side, self.position(side, half.middle, 1));
        }
        half.sources = first..self.compiled.sources.len() as u32;
        let key = (half.middle.mover, bare.sheltered(self.solved.rules));
        half.steps = self.programs[side].get(&key).cloned().unwrap_or_else(|| {
            let steps = self.add_program(side, half);
            self.programs[side].insert(key, steps.clone());
            steps
        });
        self.guess(side, half);
    }

    /// Adds where the pieces beyond the entry squares can go.
    fn add_advances(&mut self, side: usize, half: &Half, bare: Position) {
        let rules = self.solved.rules;
        for (juncture, throw) in
            self.junctures(bare).flat_map(|it| Throw::MOVING.map(|throw| (it, throw)))
        {
            let slot = Slot::advanced(throw.steps(), matches!(juncture, Juncture::Rethrow(..)));
            for from in juncture.movable(rules, throw).filter(|from| is_beyond_entry(*from)) {
                let (next, layout) = (bare.advance(rules.path, from, throw), self.solved.layout);
                if layout.tail(next.mover) == self.tails[side] {
                    Juncture::landings(rules, bare, from, throw, |next| {
                        self.add_source(side, slot, next)
                    });
                } else {
                    let plane = self.add_exit(side, half, from, throw);
                    self.compiled.sources.push(Plane { slot, ..plane });
                }
            }
        }
    }

    /// Adds where a piece can enter the middle, from a position that has one on the last entry square.
    fn add_entrances(&mut self, side: usize, poised: Position) {
        let (rules, from) = (self.solved.rules, Square::FIRST_ROSETTE);
        for throw in
            Throw::MOVING.into_iter().filter(|&it| poised.movable(rules, it).contains(from))
        {
            let slot = Slot::entered(throw.steps() - 1);
            Juncture::landings(rules, poised, from, throw, |next| {
                self.add_source(side, slot, next)
            });
        }
    }

    fn add_source(&mut self, side: usize, slot: Slot, juncture: Juncture) {
        let layout = self.solved.layout;
        let first = self.planes[side][layout.number(layout.middle(juncture.position()))];
        self.compiled.sources.push(Plane { slot, ..first.nth(plane_of(juncture)) });
    }

    /// A plane of its own for a move that leaves the layer, read from the table.
    fn add_exit(&mut self, side: usize, half: &Half, from: Square, throw: Throw) -> Plane {
        let group = self.compiled.chances.len() - 1;
        let plane = Plane {
            group: group as u8,
            start: self.compiled.chances[group].len() as u32,
            ..half.plane
        };
        for entry in 0..plane.height.into() {
            let (position, mut best) =
                (self.position(side, half.middle, entry), Chances::default());
            let raise = |next| raise(&mut best, &self.solved.row(next));
            Juncture::landings(self.solved.rules, position, from, throw, raise);
            self.compiled.chances[group].extend(&best[..plane.width.into()]);
        }
        plane
    }

    fn add_program(&mut self, side: usize, half: &Half) -> Range<u32> {
        let first = self.compiled.program.steps();
        for entry in 0..half.plane.height.into() {
            for juncture in self.junctures(self.position(side, half.middle, entry)) {
                let options = Throw::MOVING.map(|throw| self.options(juncture, throw));
                let skipped = Slot::TURN_OVER.row(entry);
                self.compiled.program.add_step(plane_of(juncture).row(entry), skipped, &options);
            }
        }
        first..self.compiled.program.steps()
    }

    /// The rows of the workspace among which the mover chooses.
    fn options(&self, juncture: Juncture, throw: Throw) -> Vec<Row> {
        let (rules, position, mut rows) = (self.solved.rules, juncture.position(), Vec::new());
        for from in juncture.movable(rules, throw) {
            let to = rules.path.after(from, throw);
            Juncture::landings(rules, position, from, throw, |next| {
                let slot = if is_beyond_entry(from) {
                    Slot::advanced(throw.steps(), matches!(juncture, Juncture::Rethrow(..)))
                } else if is_beyond_entry(to) {
                    Slot::entered(to.number() - MIDDLE as u8)
                } else {
                    plane_of(next)
                };
                rows.push(slot.row(entry_rank(next.position().mover)));
            });
        }
        rows.dedup();
        rows
    }

    /// Starts each row from a like position that is already solved, if there is one.
    fn guess(&mut self, side: usize, half: &Half) {
        let width = usize::from(half.plane.width);
        for entry in 0..half.plane.height.into() {
            let position = self.position(side, half.middle, entry);
            let like =
                Position { mover: self.nudged(position.mover), other: self.nudged(position.other) };
            if like == position {
                return;
            }
            let (row, start) =
                (self.solved.row(Juncture::TurnOver(like)), half.plane.range().start);
            self.compiled.chances[usize::from(half.plane.group)][start + entry * width..][..width]
                .copy_from_slice(&row[..width]);
        }
    }

    /// The side with its leading piece a step further on, if that piece is safe and isn't the last.
    fn nudged(&self, side: Side) -> Side {
        let (path, alone) =
            (self.solved.rules.path, Position { mover: side, other: Side::default() });
        match side.on_board().last() {
            Some(leader)
                if is_beyond_entry(leader)
                    && path.opposite(leader).is_none()
                    && side.left() > 1 =>
            {
                alone.advance(path, leader, Throw::MOVING[0]).mover
            }
            _ => side,
        }
    }

    /// Groups that are swept side by side each work on a copy, so none sees another half done.
    fn sweep(&mut self, groups: &[&[Block]]) -> f32 {
        let (compiled, place) =
            (&mut self.compiled, |group: &[Block]| usize::from(group[0][0].plane.group));
        if let [group] = groups {
            let mut own = std::mem::take(&mut compiled.chances[place(group)]);
            let change = block::sweep(group, &mut own, compiled);
            compiled.chances[place(group)] = own;
            return change;
        }
        let sweep = |group: &&[Block]| {
            let mut own = compiled.chances[place(group)].clone();
            let change = block::sweep(group, &mut own, compiled);
            (place(group), own, change)
        };
        let swept: Vec<_> = groups.par_iter().with_max_len(1).map(sweep).collect();
        let keep = |largest: f32, (place, own, change)| {
            compiled.chances[place] = own;
            largest.max(change)
        };
        swept.into_iter().fold(0.0, keep)
    }
}

impl Solved<'_> {
    /// The short path's tables must stay the same to the bit, or `master` would play other moves from
    /// the same seed. So nothing may change the order in which their chances are updated.
    fn is_pinned(self) -> bool {
        self.rules.path.head_on() == 0
    }

    fn head_on(self, middle: Middle) -> Middle {
        let squares = (self.rules.path.head_on() >> MIDDLE) as u16;
        Middle { mover: middle.mover & squares, other: middle.other & squares }
    }

    /// The row of a juncture in a later layer.
    fn row(self, juncture: Juncture) -> Chances {
        let (layout, mut row) = (self.layout, Chances::default());
        match juncture {
            Juncture::TurnOver(position) if position.mover.has_won() => row = [1.0; LANES],
            Juncture::TurnOver(position) => {
                let (start, stride) = layout.locate(position.swapped());
                let height =
                    layout.entries(layout.tail(position.other), layout.middle(position).other);
                for (lane, chance) in row[..height].iter_mut().enumerate() {
                    *chance = 1.0 - unpack(self.table[start + lane * stride]);
                }
            }
            Juncture::Throw(position) => {
                let (start, width) = layout.locate(position);
                for (chance, &packed) in row.iter_mut().zip(&self.table[start..start + width]) {
                    *chance = unpack(packed);
                }
            }
            Juncture::Rethrow(..) => {
                for (throw, chance) in self.rules.throws() {
                    let mut best = Chances::default();
                    juncture.options(self.rules, throw, |next| raise(&mut best, &self.row(next)));
                    row = array::from_fn(|lane| row[lane] + best[lane] * chance);
                }
            }
        }
        row
    }
}

fn plane_of(juncture: Juncture) -> Slot {
    match juncture {
        Juncture::TurnOver(_) => Slot::TURN_OVER,
        Juncture::Throw(_) => Slot::THROW,
        Juncture::Rethrow(_, Square::CENTRE) => Slot::RETHROW_FROM_8,
        Juncture::Rethrow(..) => Slot::RETHROW_FROM_4,
    }
}

fn is_beyond_entry(square: Square) -> bool {
    square > Square::FIRST_ROSETTE
}

/// The sum of the squares that are held, which any move in the middle raises unless it captures.
fn advancement(middle: Middle) -> u32 {
    let sum = |share: u16| {
        Squares(u32::from(share) << MIDDLE).map(|it| u32::from(it.number())).sum::<u32>()
    };
    sum(middle.mover) + sum(middle.other)
}

fn raise(best: &mut Chances, other: &Chances) {
    *best = array::from_fn(|lane| larger(best[lane], other[lane]));
}
