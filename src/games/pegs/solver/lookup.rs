//! Sums over the pegs of a position, taken eight holes at a time.

use super::super::board::{Board, Hole, Holes};

/// A value for each hole, in `N` lanes that are summed side by side. The compiler turns the
/// lanes into vector instructions.
pub struct Lookup<T, const N: usize> {
    /// For each byte of a position, the sum for each value of that byte.
    bytes: Vec<[[T; N]; 256]>,
}

pub trait Lane: Copy + Default {
    fn plus(self, other: Self) -> Self;
}

impl Lane for i16 {
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
}

impl Lane for i32 {
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
}

/// Sets, whose sum is their union.
impl Lane for u64 {
    fn plus(self, other: Self) -> Self {
        self | other
    }
}

impl<T: Lane, const N: usize> Lookup<T, N> {
    /// `value` gives what a hole adds when it has a peg, and when it hasn't.
    pub fn new(board: &Board, value: impl Fn(Hole, bool) -> [T; N]) -> Self {
        let holes: Vec<Hole> = board.holes().iter().collect();
        let table = |eight: &[Hole]| {
            let mut sums = [[T::default(); N]; 256];
            for (bit, &hole) in eight.iter().enumerate() {
                let (empty, full) = (value(hole, false), value(hole, true));
                for lower in 0..1 << bit {
                    sums[lower | 1 << bit] = add(sums[lower], &full);
                    sums[lower] = add(sums[lower], &empty);
                }
            }
            sums
        };
        Self { bytes: holes.chunks(8).map(table).collect() }
    }

    pub fn sum(&self, pegs: Holes) -> [T; N] {
        let parts = self.bytes.iter().zip(pegs.0.to_le_bytes());
        parts.fold([T::default(); N], |sum, (sums, byte)| add(sum, &sums[usize::from(byte)]))
    }
}

fn add<T: Lane, const N: usize>(mut sum: [T; N], part: &[T; N]) -> [T; N] {
    for (lane, &part) in sum.iter_mut().zip(part) {
        *lane = lane.plus(part);
    }
    sum
}
