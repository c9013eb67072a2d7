//! Solves one layer by value iteration: its moves are compiled once, and then run sweep by sweep.

use std::array;
use std::ops::Range;

use super::layout::{LANES, Layout, MIDDLES, Middle, Tail, entry_rank};
use super::program::{Place, Program, VECTOR, larger};
use super::{Packed, pack, unpack};
use crate::engine::{Cancelled, Progress};
use crate::games::ur::position::{Juncture, Position, Rules, Side, Square, Throw};

/// Sweeps stop when no chance moves by this much, which is finer than the table can record.
const TOLERANCE: f32 = 1e-5;

// The chances have a plane for each kind of juncture. Only house rules use the last two.
const TURN_OVER: usize = 0;
const THROW: usize = 1;
const RETHROW_FROM_4: usize = 2;
const RETHROW_FROM_8: usize = 3;

type Row = [f32; LANES];

/// The rows of one block in which one side is the mover.
struct Half {
    middle: Middle,
    /// Where it starts within a plane.
    start: usize,
    height: usize,
    /// The padded width of its rows.
    width: usize,
    steps: Range<usize>,
}

impl Half {
    fn within(&self, plane: usize) -> Range<usize> {
        plane + self.start..plane + self.start + self.height * self.width
    }
}

struct Layer<'a> {
    rules: Rules,
    tails: [Tail; 2],
    layout: &'a Layout,
    solved: &'a [Packed],
    /// The start and width of each half, by side and middle.
    halves: [Vec<(Place, u32)>; 2],
    /// The length of a plane.
    plane: usize,
    /// The planes, and after them the fixed rows of moves that leave the layer.
    chances: Vec<f32>,
    program: Program,
}

/// The layer's two sections: with the first tail to move, and with the second.
pub fn solve(
    rules: Rules,
    tails: [Tail; 2],
    layout: &Layout,
    solved: &[Packed],
    progress: &Progress,
) -> Result<[Vec<Packed>; 2], Cancelled> {
    let mut blocks = blocks(tails);
    let mut layer = Layer::new(rules, tails, layout, solved, &blocks);
    for block in &mut blocks {
        progress.check()?;
        (0..2).for_each(|side| layer.compile_half(side, &mut block[side]));
    }
    while layer.sweep(&blocks) > TOLERANCE {
        progress.check()?;
    }
    Ok([0, 1].map(|side| layer.section(&blocks, side)))
}

fn blocks(tails: [Tail; 2]) -> Vec<[Half; 2]> {
    let mut next = 0;
    let block = |middle: Middle| {
        let (a, b) = (tails[0].entries(middle.mover), tails[1].entries(middle.other));
        let half = |(middle, height, across): (Middle, usize, usize)| {
            let (start, width) = (next, across.next_multiple_of(VECTOR));
            next += height * width;
            Half { middle, start, height, width, steps: 0..0 }
        };
        (a * b > 0).then(|| [(middle, a, b), (middle.swapped(), b, a)].map(half))
    };
    Middle::all().filter_map(block).collect()
}

impl<'a> Layer<'a> {
    fn new(
        rules: Rules,
        tails: [Tail; 2],
        layout: &'a Layout,
        solved: &'a [Packed],
        blocks: &[[Half; 2]],
    ) -> Self {
        let (mut halves, mut plane) = ([vec![(0, 0); MIDDLES], vec![(0, 0); MIDDLES]], 0);
        for (side, half) in blocks.iter().flat_map(|block| block.iter().enumerate()) {
            halves[side][half.middle.number()] = (half.start as Place, half.width as u32);
            plane = half.within(0).end;
        }
        let planes = 1 + if rules == Rules::House { RETHROW_FROM_8 } else { THROW };
        let mut chances = Vec::with_capacity((planes + 4) * plane);
        chances.resize(planes * plane, 0.5);
        let program = Program::new(chances.len() as Place);
        chances.extend([0.0; LANES]);
        Self { rules, tails, layout, solved, halves, plane, chances, program }
    }

    fn compile_half(&mut self, side: usize, half: &mut Half) {
        let first = self.program.steps();
        let other = self.tails[1 - side].side(half.middle.other, 0);
        for entry in 0..half.height {
            let position =
                Position { mover: self.tails[side].side(half.middle.mover, entry), other };
            for rosette in [Square::CENTRE, Square::FIRST_ROSETTE] {
                if self.rules == Rules::House && position.mover.holds(rosette) {
                    self.compile(side, Juncture::Rethrow(position, rosette), half.width);
                }
            }
            self.compile(side, Juncture::Throw(position), half.width);
            self.guess(side, position, half.width);
        }
        half.steps = first..self.program.steps();
    }

    fn compile(&mut self, side: usize, juncture: Juncture, width: usize) {
        let position = juncture.position();
        for throw in Throw::MOVING {
            let mut best_exit = None;
            juncture.options(self.rules, throw, |option| {
                if Tail::of(option.position().mover) == self.tails[side] {
                    self.program.offer(throw.heads(), self.place(side, option));
                } else {
                    raise(best_exit.get_or_insert_default(), &self.settled(option));
                }
            });
            if let Some(row) = best_exit {
                let place = self.chances.len();
                self.program.offer(throw.heads(), place as Place);
                self.chances.extend(row);
                self.chances.truncate(place + width);
            }
        }
        let skipped = self.place(side, Juncture::TurnOver(position));
        self.program.finish_step(self.place(side, juncture), skipped);
    }

    /// Starts a row from a like position that is already solved, if there is one.
    fn guess(&mut self, side: usize, position: Position, width: usize) {
        let like = Position { mover: nudged(position.mover), other: nudged(position.other) };
        if like != position {
            let place = self.place(side, Juncture::TurnOver(position)) as usize;
            let row = self.settled(Juncture::TurnOver(like));
            self.chances[place..place + width].copy_from_slice(&row[..width]);
        }
    }

    fn place(&self, side: usize, juncture: Juncture) -> Place {
        let plane = match juncture {
            Juncture::TurnOver(_) => TURN_OVER,
            Juncture::Throw(_) => THROW,
            Juncture::Rethrow(_, Square::CENTRE) => RETHROW_FROM_8,
            Juncture::Rethrow(..) => RETHROW_FROM_4,
        };
        let position = juncture.position();
        let (start, width) = self.halves[side][Middle::of(position).number()];
        (plane * self.plane + entry_rank(position.mover) * width as usize) as Place + start
    }

    /// The row of a juncture in a later layer, read from the table.
    fn settled(&self, juncture: Juncture) -> Row {
        let mut row = Row::default();
        match juncture {
            Juncture::TurnOver(position) if position.mover.has_won() => row = [1.0; LANES],
            Juncture::TurnOver(position) => {
                let (start, stride) = self.layout.locate(position.swapped());
                let height = Tail::of(position.other).entries(Middle::of(position).other);
                for (lane, chance) in row[..height].iter_mut().enumerate() {
                    *chance = 1.0 - unpack(self.solved[start + lane * stride]);
                }
            }
            Juncture::Throw(position) => {
                let (start, width) = self.layout.locate(position);
                for (chance, &packed) in row.iter_mut().zip(&self.solved[start..start + width]) {
                    *chance = unpack(packed);
                }
            }
            Juncture::Rethrow(..) => {
                for throw in Throw::ALL {
                    let mut best = Row::default();
                    juncture
                        .options(self.rules, throw, |next| raise(&mut best, &self.settled(next)));
                    row = array::from_fn(|lane| row[lane] + best[lane] * throw.chance());
                }
            }
        }
        row
    }

    /// Updates every row, and returns the largest change.
    fn sweep(&mut self, blocks: &[[Half; 2]]) -> f32 {
        let mut change = Row::default();
        for [a, b] in blocks {
            // Moves among the entry squares stay in the block, so its halves feed each other. In
            // all but the thinnest, a third pass while they are in the cache saves whole sweeps.
            let passes = if a.height.min(b.height) == 1 { 2 } else { 3 };
            for (mover, other) in [(a, b), (b, a), (a, b)].into_iter().take(passes) {
                self.program.run(mover.steps.clone(), mover.width, &mut self.chances);
                self.hand_over(mover, other, &mut change);
            }
        }
        change.into_iter().fold(0.0, f32::max)
    }

    /// The mover's chance on throwing is the other side's risk on ending its turn: the same block,
    /// transposed. Raises `change` to the difference that this makes.
    fn hand_over(&mut self, mover: &Half, other: &Half, change: &mut Row) {
        let (ended, throwing) = self.chances.split_at_mut(THROW * self.plane);
        let (ended, throwing) = (&mut ended[other.within(0)], &throwing[mover.within(0)]);
        for entry in 0..mover.height {
            let row = &throwing[entry * mover.width..][..other.height];
            for (lane, (chance, change)) in row.iter().zip(&mut *change).enumerate() {
                let risk = &mut ended[lane * other.width + entry];
                *change = larger(*change, (1.0 - chance - *risk).abs());
                *risk = 1.0 - chance;
            }
        }
    }

    fn section(&self, blocks: &[[Half; 2]], side: usize) -> Vec<Packed> {
        let (mover, other) = (self.tails[side], self.tails[1 - side]);
        let mut section = vec![0; self.layout.section(mover, other).len()];
        for block in blocks {
            let (half, across) = (&block[side], block[1 - side].height);
            let rows = self.chances[half.within(THROW * self.plane)].chunks(half.width);
            let packed = section[self.layout.block(mover, other, half.middle)..].chunks_mut(across);
            for (row, packed) in rows.zip(packed) {
                packed.iter_mut().zip(row).for_each(|(packed, &chance)| *packed = pack(chance));
            }
        }
        section
    }
}

fn raise(best: &mut Row, other: &Row) {
    *best = array::from_fn(|lane| larger(best[lane], other[lane]));
}

/// The side with its leading piece a step further on, if that piece is safe and isn't the last.
fn nudged(side: Side) -> Side {
    let alone = Position { mover: side, other: Side::default() };
    match side.on_board().last() {
        Some(leader) if leader.to_go() <= 2 && side.left() > 1 => {
            alone.advance(leader, Throw::MOVING[0]).mover
        }
        _ => side,
    }
}
