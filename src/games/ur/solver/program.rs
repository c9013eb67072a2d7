//! The inner loop of value iteration, which knows nothing of the rules.
//!
//! A *row* holds the mover's chances against each entry of the other side. What the mover can do
//! doesn't depend on that entry, so a row shares one list of moves and is updated with vector
//! instructions. A program is those lists, as the numbers of rows in a small *workspace* that stays
//! in the processor's nearest cache.

use std::array;
use std::ops::Range;

use super::layout::LANES;

/// The chances that fit the vector registers of every x86-64 and Arm processor. Rows are padded to
/// a multiple of this with junk, which never reaches a real lane.
pub const VECTOR: usize = 4;

/// A row's number in a workspace. No value is out of bounds, which saves checking each.
pub type Row = u8;
pub const ROWS: usize = Row::MAX as usize + 1;

/// Has room for rows of any width.
pub type Workspace = [f32; ROWS * LANES];

/// Unlike `f32::max`, this is a single instruction.
pub fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Sets one row to the average, over the throws, of the best option.
struct Step {
    row: Row,
    /// The row for a throw that moves nothing.
    skipped: Row,
    options: Range<u32>,
}

pub struct Program {
    /// The chance of each throw, in sixteenths.
    odds: [f32; 5],
    steps: Vec<Step>,
    /// An option for each throw from one to four. A throw with fewer than the others repeats its
    /// last, which leaves a step with one loop whose length the processor must guess, and not four.
    options: Vec<[Row; 4]>,
}

impl Program {
    pub fn new(odds: [f32; 5]) -> Self {
        Self { odds, steps: Vec::new(), options: Vec::new() }
    }

    pub fn steps(&self) -> u32 {
        self.steps.len() as u32
    }

    /// A throw that has no option is as good as one that moves nothing.
    pub fn add_step(&mut self, row: Row, skipped: Row, options: &[Vec<Row>; 4]) {
        let (start, most) = (self.options.len(), options.iter().map(Vec::len).fold(1, usize::max));
        let nth = |n| options.each_ref().map(|it| *it.get(n).or(it.last()).unwrap_or(&skipped));
        self.options.extend((0..most).map(nth));
        self.steps.push(Step { row, skipped, options: start as u32..self.options.len() as u32 });
    }

    /// Runs some steps, whose rows all have this padded width.
    pub fn run(&self, steps: Range<u32>, width: usize, workspace: &mut Workspace) {
        let steps = &self.steps[steps.start as usize..steps.end as usize];
        match width {
            4 => self.run_lanes::<4>(steps, workspace),
            8 => self.run_lanes::<8>(steps, workspace),
            12 => self.run_lanes::<12>(steps, workspace),
            _ => self.run_lanes::<LANES>(steps, workspace),
        }
    }

    fn run_lanes<const WIDTH: usize>(&self, steps: &[Step], workspace: &mut Workspace) {
        let (rows, odds) = (&mut workspace.as_chunks_mut::<WIDTH>().0[..ROWS], self.odds);
        for step in steps {
            let options = &self.options[step.options.start as usize..step.options.end as usize];
            let best = |throw: usize| {
                options.iter().fold([0.0; WIDTH], |best, options| {
                    let row = &rows[usize::from(options[throw])];
                    array::from_fn(|lane| larger(best[lane], row[lane]))
                })
            };
            let (none, one, two, three, four) =
                (&rows[usize::from(step.skipped)], best(0), best(1), best(2), best(3));
            rows[usize::from(step.row)] = array::from_fn(|lane| {
                let ends = odds[0] * none[lane] + odds[4] * four[lane];
                (ends + (odds[1] * one[lane] + odds[3] * three[lane]) + odds[2] * two[lane]) / 16.0
            });
        }
    }
}
