//! The order of the table: a gapless number for every unfinished position.
//!
//! A side is split into its *tail* (how many pieces are still racing, and which squares it holds
//! beyond the shared ones), its share of the *middle*, which is those shared squares, and its
//! *entry* squares 1 to 4. The table has a section for each pair of tails; a section has a block for
//! each filling of the middle; and a block has a row for each of the mover's entries and a column
//! for each of the other's.

use std::ops::Range;
use std::sync::OnceLock;

use crate::games::ur::path::{Path, Squares};
use crate::games::ur::position::{MAX_PIECES, Position, Side, Variant};

/// The ways to fill four entry squares.
pub const LANES: usize = 16;
const COUNTS: usize = MAX_PIECES as usize + 1;
/// The first square of the middle.
pub const MIDDLE: u32 = 5;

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

/// The part of a side that no capture can undo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tail {
    /// Pieces that are waiting, entering or in the middle.
    pub racing: u8,
    /// A bit for each square after the middle, of which there are at most two.
    safe: u8,
}

impl Tail {
    const COUNT: usize = COUNTS * 4;

    /// Falls with every move that changes the tail.
    pub fn height(self) -> u8 {
        3 * self.racing + 2 * (self.safe & 1) + (self.safe >> 1)
    }

    /// How many entries a side can have beside this many pieces in the middle: none if those
    /// alone are more than it has.
    fn entries(self, in_middle: u8) -> usize {
        self.racing.checked_sub(in_middle).map_or(0, |spare| AFFORDABLE[spare.min(4) as usize])
    }

    fn number(self) -> usize {
        usize::from(self.racing * 4 + self.safe)
    }
}

pub fn entry_rank(side: Side) -> usize {
    usize::from(ENTRY_RANK[(side.board >> 1) as usize & 15])
}

/// Who holds which squares of the middle, each by its own path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Middle {
    pub mover: u16,
    pub other: u16,
}

impl Middle {
    pub fn swapped(self) -> Self {
        Self { mover: self.other, other: self.mover }
    }
}

/// What is looked up of one side's share of the middle.
#[derive(Clone, Copy)]
struct Share {
    /// The oldest x86-64 has no instruction for counting bits.
    pieces: u8,
    /// The same squares, by the other side's path.
    opposite: u16,
    /// Its bits read as digits in base three.
    ternary: u32,
}

pub struct Layout {
    pieces: u8,
    /// How many squares are in the middle, and how many after it.
    shared: u32,
    safe: u32,
    shares: Vec<Share>,
    /// By the numbers of their two tails.
    sections: Vec<Range<usize>>,
    /// Where each block starts in its section, by the two counts of racing pieces. Each list may
    /// take megabytes, and a game needs few of them.
    blocks: Vec<OnceLock<Vec<u32>>>,
}

impl Layout {
    pub fn new(variant: Variant) -> Self {
        let path = variant.rules.path;
        let shared = path.shared.count_ones();
        let mut layout = Self {
            pieces: variant.pieces(),
            shared,
            safe: u32::from(path.home().number()) - MIDDLE - shared,
            shares: (0..1 << shared).map(|bits| Share::of(bits, path)).collect(),
            sections: vec![0..0; Tail::COUNT.pow(2)],
            blocks: vec![OnceLock::new(); COUNTS * COUNTS],
        };
        let (tails, mut end) = (layout.tails(), 0);
        for (mover, other) in tails.iter().flat_map(|&a| tails.iter().map(move |&b| (a, b))) {
            let start = end;
            end += layout.section_length(mover, other);
            layout.sections[mover.number() * Tail::COUNT + other.number()] = start..end;
        }
        layout
    }

    pub fn positions(&self) -> usize {
        self.sections.iter().map(|section| section.end).max().unwrap_or(0)
    }

    /// Those of a side that has not yet won.
    pub fn tails(&self) -> Vec<Tail> {
        let all = (0..=self.pieces)
            .flat_map(|racing| (0..1 << self.safe).map(move |safe| Tail { racing, safe }));
        all.filter(|tail| (1..=self.pieces).contains(&(tail.racing + self.count(tail.safe.into()))))
            .collect()
    }

    pub fn tail(&self, side: Side) -> Tail {
        let on_board = self.count((side.board >> 1) as u16 & 15) + self.count(self.share(side));
        Tail { racing: side.waiting + on_board, safe: (side.board >> (MIDDLE + self.shared)) as u8 }
    }

    pub fn middle(&self, position: Position) -> Middle {
        Middle { mover: self.share(position.mover), other: self.share(position.other) }
    }

    /// Every filling. On a path that doesn't cross, a move that captures nothing leads to an
    /// earlier one.
    pub fn middles(&self) -> impl Iterator<Item = Middle> {
        (0..1_u16 << self.shared).rev().flat_map(move |taken| {
            let filling = move |mover: u16| Middle { mover, other: self.opposite(taken & !mover) };
            std::iter::successors(Some(taken), move |mover| Some(mover.checked_sub(1)? & taken))
                .map(filling)
        })
    }

    /// Each square of the middle is empty or has one of two owners.
    pub fn middle_count(&self) -> usize {
        3_usize.pow(self.shared)
    }

    pub fn number(&self, middle: Middle) -> usize {
        let ternary = |bits: u16| self.shares[usize::from(bits)].ternary as usize;
        ternary(middle.mover) + 2 * ternary(self.opposite(middle.other))
    }

    pub fn entries(&self, tail: Tail, share: u16) -> usize {
        tail.entries(self.count(share))
    }

    pub fn side(&self, tail: Tail, share: u16, entry: usize) -> Side {
        let entry = ENTRIES[entry];
        let beyond = u32::from(tail.safe) << self.shared | u32::from(share);
        Side {
            board: beyond << MIDDLE | u32::from(entry) << 1,
            waiting: tail.racing - self.count(share) - self.count(entry.into()),
        }
    }

    pub fn section(&self, mover: Tail, other: Tail) -> Range<usize> {
        self.sections[mover.number() * Tail::COUNT + other.number()].clone()
    }

    /// Where a block starts in its section.
    pub fn block(&self, mover: Tail, other: Tail, middle: Middle) -> usize {
        let starts = &self.blocks[usize::from(mover.racing) * COUNTS + usize::from(other.racing)];
        starts.get_or_init(|| self.block_starts(mover, other))[self.number(middle)] as usize
    }

    /// The place of a position that belongs in this table, and the width of its block.
    pub fn locate(&self, position: Position) -> (usize, usize) {
        let (mover, other) = (self.tail(position.mover), self.tail(position.other));
        let middle = self.middle(position);
        let width = self.entries(other, middle.other);
        let block = self.section(mover, other).start + self.block(mover, other, middle);
        (block + entry_rank(position.mover) * width + entry_rank(position.other), width)
    }

    /// The place of any position, or none if it is finished or could never arise.
    pub fn index(&self, position: Position) -> Option<usize> {
        let playing = |side: Side| (1..=self.pieces).contains(&side.left());
        let middle = self.middle(position);
        let is_clear = middle.mover & self.opposite(middle.other) == 0;
        (playing(position.mover) && playing(position.other) && is_clear)
            .then(|| self.locate(position).0)
    }

    fn share(&self, side: Side) -> u16 {
        (side.board >> MIDDLE) as u16 & ((1 << self.shared) - 1)
    }

    fn count(&self, bits: u16) -> u8 {
        self.shares[usize::from(bits)].pieces
    }

    fn opposite(&self, share: u16) -> u16 {
        self.shares[usize::from(share)].opposite
    }

    fn section_length(&self, mover: Tail, other: Tail) -> usize {
        let choose = |from: u8, taken: u8| {
            (0..taken).fold(1, |ways, it| ways * usize::from(from - it) / usize::from(it + 1))
        };
        let squares = self.shared as u8;
        let counts = (0..=squares).flat_map(|ours| (0..=squares - ours).map(move |it| (ours, it)));
        let positions = |(ours, theirs)| {
            let fillings = choose(squares, ours) * choose(squares - ours, theirs);
            fillings * mover.entries(ours) * other.entries(theirs)
        };
        counts.map(positions).sum()
    }

    fn block_starts(&self, mover: Tail, other: Tail) -> Vec<u32> {
        let (mut starts, mut next) = (vec![0; self.middle_count()], 0);
        for middle in self.middles() {
            starts[self.number(middle)] = next;
            next += (self.entries(mover, middle.mover) * self.entries(other, middle.other)) as u32;
        }
        starts
    }
}

impl Share {
    fn of(bits: u16, path: &Path) -> Self {
        let squares = Squares(u32::from(bits) << MIDDLE);
        let opposite: u32 = squares.filter_map(|it| Some(path.opposite(it)?.bit())).sum();
        Self {
            pieces: bits.count_ones() as u8,
            opposite: (opposite >> MIDDLE) as u16,
            ternary: squares.map(|square| 3_u32.pow(u32::from(square.number()) - MIDDLE)).sum(),
        }
    }
}
