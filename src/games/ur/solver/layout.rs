//! The order of the table: a gapless number for every unfinished position.
//!
//! A side is split into its *tail* (how many pieces are still racing, and which of squares 13 and
//! 14 it holds), its share of the *middle* row, and its *entry* squares 1 to 4. The table has a
//! section for each pair of tails; a section has a block for each filling of the middle row; and
//! a block has a row for each of the mover's entries and a column for each of the other's.

use crate::games::ur::position::{MAX_PIECES, Position, Side};

/// The ways to fill four entry squares.
pub const LANES: usize = 16;
/// The ways to fill the middle row: each of eight squares is empty or has one of two owners.
pub const MIDDLES: usize = 3_usize.pow(8);
const COUNTS: usize = MAX_PIECES as usize + 1;

/// Entries with fewer pieces come first, so those that a side can afford are always a prefix.
/// Among equals the most advanced is first, which is the order that converges soonest.
const ENTRIES: [u8; LANES] = [0, 8, 4, 2, 1, 12, 10, 9, 6, 5, 3, 14, 13, 11, 7, 15];
const AFFORDABLE: [usize; 5] = [1, 5, 11, 15, 16];

const ENTRY_RANK: [u8; LANES] = {
    let (mut ranks, mut rank) = ([0; LANES], 0);
    while rank < LANES {
        ranks[ENTRIES[rank] as usize] = rank as u8;
        rank += 1;
    }
    ranks
};

/// Eight bits read as digits in base three.
const TERNARY: [u16; 256] = {
    let (mut values, mut bits) = ([0; 256], 1);
    while bits < 256 {
        values[bits] = values[bits / 2] * 3 + bits as u16 % 2;
        bits += 1;
    }
    values
};

/// The part of a side that no capture can undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tail {
    /// Pieces that are waiting or on squares 1 to 12.
    racing: u8,
    /// Bit 0 for square 13, bit 1 for square 14.
    safe: u8,
}

impl Tail {
    const COUNT: usize = COUNTS * 4;

    /// The tails of a side that has not yet won.
    pub fn all(pieces: u8) -> impl Iterator<Item = Self> + Clone {
        (0..=pieces)
            .flat_map(|racing| (0..4).map(move |safe| Self { racing, safe }))
            .filter(move |tail| (1..=pieces).contains(&(tail.racing + ones(tail.safe))))
    }

    pub fn of(side: Side) -> Self {
        let (entry, middle) = (ones(entry_bits(side)), ones(middle_bits(side)));
        Self { racing: side.waiting + entry + middle, safe: (side.board >> 13) as u8 }
    }

    /// Falls with every move that changes the tail.
    pub fn height(self) -> u8 {
        3 * self.racing + 2 * (self.safe & 1) + (self.safe >> 1)
    }

    /// How many entries a side can have beside this share of the middle row: none if the share
    /// alone takes more pieces than it has.
    pub fn entries(self, middle: u8) -> usize {
        self.racing.checked_sub(ones(middle)).map_or(0, |spare| AFFORDABLE[spare.min(4) as usize])
    }

    pub fn side(self, middle: u8, entry: usize) -> Side {
        let entry = ENTRIES[entry];
        Side {
            board: u16::from(self.safe) << 13 | u16::from(middle) << 5 | u16::from(entry) << 1,
            waiting: self.racing - ones(middle) - ones(entry),
        }
    }

    fn number(self) -> usize {
        usize::from(self.racing * 4 + self.safe)
    }
}

/// Counts bits by table, since the oldest x86-64 has no instruction for it.
fn ones(bits: u8) -> u8 {
    const ONES: [u8; 256] = {
        let (mut counts, mut bits) = ([0; 256], 0);
        while bits < 256 {
            counts[bits] = bits.count_ones() as u8;
            bits += 1;
        }
        counts
    };
    ONES[usize::from(bits)]
}

fn entry_bits(side: Side) -> u8 {
    (side.board >> 1) as u8 & 15
}

fn middle_bits(side: Side) -> u8 {
    (side.board >> 5) as u8
}

pub fn entry_rank(side: Side) -> usize {
    usize::from(ENTRY_RANK[usize::from(entry_bits(side))])
}

/// Who holds which squares of the middle row.
#[derive(Clone, Copy)]
pub struct Middle {
    pub mover: u8,
    pub other: u8,
}

impl Middle {
    /// Every filling, in an order in which a move that captures nothing leads to an earlier one.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).rev().flat_map(|taken| {
            std::iter::successors(Some(taken), move |mover| Some(mover.checked_sub(1)? & taken))
                .map(move |mover| Self { mover, other: taken & !mover })
        })
    }

    pub fn of(position: Position) -> Self {
        Self { mover: middle_bits(position.mover), other: middle_bits(position.other) }
    }

    pub fn swapped(self) -> Self {
        Self { mover: self.other, other: self.mover }
    }

    pub fn number(self) -> usize {
        usize::from(TERNARY[usize::from(self.mover)] + 2 * TERNARY[usize::from(self.other)])
    }
}

pub struct Layout {
    pieces: u8,
    /// Where each section starts in the table, by the numbers of its two tails.
    sections: Vec<usize>,
    /// Where each block starts in its section, by the two counts of racing pieces.
    blocks: Vec<Vec<u32>>,
    positions: usize,
}

impl Layout {
    pub fn new(pieces: u8) -> Self {
        let counts = (0..COUNTS as u8).map(|racing| Tail { racing, safe: 0 });
        let blocks: Vec<_> = (counts.clone())
            .flat_map(|mover| counts.clone().map(move |other| block_starts(mover, other)))
            .collect();
        let mut layout =
            Self { pieces, sections: vec![0; Tail::COUNT.pow(2)], blocks, positions: 0 };
        for mover in Tail::all(pieces) {
            for other in Tail::all(pieces) {
                layout.sections[mover.number() * Tail::COUNT + other.number()] = layout.positions;
                layout.positions += layout.section(mover, other).len();
            }
        }
        layout
    }

    pub fn positions(&self) -> usize {
        self.positions
    }

    pub fn section(&self, mover: Tail, other: Tail) -> std::ops::Range<usize> {
        let start = self.sections[mover.number() * Tail::COUNT + other.number()];
        start..start + self.block_starts(mover, other)[MIDDLES] as usize
    }

    /// Where a block starts in its section.
    pub fn block(&self, mover: Tail, other: Tail, middle: Middle) -> usize {
        self.block_starts(mover, other)[middle.number()] as usize
    }

    /// The place of a position that belongs in this table, and the width of its block.
    pub fn locate(&self, position: Position) -> (usize, usize) {
        let (mover, other) = (Tail::of(position.mover), Tail::of(position.other));
        let middle = Middle::of(position);
        let width = other.entries(middle.other);
        let block = self.section(mover, other).start + self.block(mover, other, middle);
        (block + entry_rank(position.mover) * width + entry_rank(position.other), width)
    }

    /// The place of any position, or none if it is finished or could never arise.
    pub fn index(&self, position: Position) -> Option<usize> {
        let playing = |side: Side| (1..=self.pieces).contains(&side.left());
        let middle = Middle::of(position);
        (playing(position.mover) && playing(position.other) && middle.mover & middle.other == 0)
            .then(|| self.locate(position).0)
    }

    fn block_starts(&self, mover: Tail, other: Tail) -> &[u32] {
        &self.blocks[usize::from(mover.racing) * COUNTS + usize::from(other.racing)]
    }
}

/// The start of each block of a section, and after them the section's length.
fn block_starts(mover: Tail, other: Tail) -> Vec<u32> {
    let (mut starts, mut next) = (vec![0; MIDDLES + 1], 0);
    for middle in Middle::all() {
        starts[middle.number()] = next;
        next += (mover.entries(middle.mover) * other.entries(middle.other)) as u32;
    }
    starts[MIDDLES] = next;
    starts
}
