//! One block of a layer, and how a sweep updates it.
//!
//! A move of a piece beyond the entry squares leads every row of a block to the same row of another.
//! So those blocks are gathered whole into a workspace, keeping only the best for each throw. What is
//! left to do row by row is much the same in every block, and thousands share one program.

use std::array;
use std::ops::Range;

use super::layout::{LANES, Middle};
use super::program::{Program, ROWS, Row, VECTOR, Workspace, larger};

type Vector = [f32; VECTOR];

/// So many planes before it is needed, one is asked for from the memory.
const FETCH_AHEAD: usize = 16;

/// Starts so many chances on their way to the cache. Waiting for them took two fifths of a solve.
fn fetch(chances: &[f32], count: usize) {
    #[cfg(target_arch = "x86_64")]
    for offset in [0, count / 3, 2 * count / 3, count - 1] {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        #[allow(unsafe_code, unused_unsafe)]
        // SAFETY: this is only a hint, which reads nothing and can't fault at any address.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(chances.as_ptr().wrapping_add(offset).cast())
        }
    }
}

/// Sixteen rows of a workspace.
#[derive(Clone, Copy, Default)]
pub struct Slot(u8);

impl Slot {
    // A block has a plane of chances for each kind of juncture. Only some rules use the last two.
    pub const TURN_OVER: Self = Self(0);
    pub const THROW: Self = Self(1);
    pub const RETHROW_FROM_4: Self = Self(2);
    pub const RETHROW_FROM_8: Self = Self(3);
    pub const OWN: [Self; 4] =
        [Self::TURN_OVER, Self::THROW, Self::RETHROW_FROM_4, Self::RETHROW_FROM_8];

    /// Where a piece that enters the middle at its nth square leads.
    pub fn entered(nth: u8) -> Self {
        Self(4 + nth)
    }

    /// The best that a piece beyond the entry squares can do with a throw of one to four.
    pub fn advanced(steps: u8, is_rethrow: bool) -> Self {
        Self(if is_rethrow { 11 } else { 7 } + steps)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn row(self, entry: usize) -> Row {
        self.0 * LANES as u8 + entry as u8
    }

    fn start(self, width: usize) -> usize {
        usize::from(self.row(0)) * width
    }
}

/// One plane of one side of a block, among the chances of a layer, and its place in a workspace.
#[derive(Clone, Copy, Default)]
pub struct Plane {
    pub slot: Slot,
    pub group: u8,
    pub start: u32,
    pub height: u8,
    /// Padded.
    pub width: u8,
}

impl Plane {
    pub fn len(self) -> usize {
        usize::from(self.height) * usize::from(self.width)
    }

    /// The plane that comes so many after this one.
    pub fn nth(self, slot: Slot) -> Self {
        Self { slot, start: self.start + (slot.index() * self.len()) as u32, ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len()
    }
}

/// The part of a block in which one side is the mover.
pub struct Half {
    pub middle: Middle,
    /// Its first.
    pub plane: Plane,
    /// Its planes to gather, among the layer's.
    pub sources: Range<u32>,
    pub steps: Range<u32>,
}

pub type Block = [Half; 2];

/// All that a sweep reads.
pub struct Compiled {
    /// By group, each of its blocks' planes. The last holds the fixed ones of moves that leave the layer.
    pub chances: Vec<Vec<f32>>,
    pub planes_in_a_half: usize,
    /// Moves among the entry squares stay in a block, so its halves feed each other, and more passes
    /// while they are in the cache save whole sweeps. The first figure is for a block one row thick.
    pub passes: [usize; 2],
    pub sources: Vec<Plane>,
    pub program: Program,
}

impl Compiled {
    /// `own` stands for the chances of the half's own group.
    fn gather(&self, half: &Half, own: &[f32], workspace: &mut Workspace) {
        match half.plane.width {
            4 => self.gather_lanes::<4>(half, own, workspace),
            8 => self.gather_lanes::<8>(half, own, workspace),
            12 => self.gather_lanes::<12>(half, own, workspace),
            _ => self.gather_lanes::<LANES>(half, own, workspace),
        }
    }

    /// Keeps the best of each slot's planes. One that follows a capture may be wider than is needed.
    fn gather_lanes<const WIDTH: usize>(
        &self,
        half: &Half,
        own: &[f32],
        workspace: &mut Workspace,
    ) {
        let (rows, mut filled) = (&mut workspace.as_chunks_mut::<WIDTH>().0[..ROWS], 0_u16);
        let from = |plane: &Plane| {
            let group = if plane.group == half.plane.group {
                own
            } else {
                &self.chances[usize::from(plane.group)]
            };
            group.get(plane.start as usize..).unwrap_or_default()
        };
        for index in half.sources.start as usize..half.sources.end as usize {
            if let Some(later) = self.sources.get(index + FETCH_AHEAD) {
                fetch(from(later), later.len());
            }
            let plane = &self.sources[index];
            // Multiplying by 0 clears what an earlier block left, without a branch to be guessed.
            let kept = f32::from(filled >> plane.slot.index() & 1);
            let mut from = from(plane);
            for entry in 0..plane.height.into() {
                let (row, chances) =
                    (&mut rows[usize::from(plane.slot.row(entry))], &from[..WIDTH]);
                *row = array::from_fn(|lane| larger(row[lane] * kept, chances[lane]));
                from = &from[plane.width.into()..];
            }
            filled |= 1 << plane.slot.index();
        }
    }
}

/// A workspace for each side of a block, and the largest change that has been made in them.
struct Sweeper {
    workspaces: Box<[Workspace; 2]>,
    change: Vector,
}

/// Updates the blocks of one group, whose chances are `own`, and returns the largest change.
pub fn sweep(blocks: &[Block], own: &mut [f32], layer: &Compiled) -> f32 {
    let mut sweeper =
        Sweeper { workspaces: Box::new([[0.0; ROWS * LANES]; 2]), change: [0.0; VECTOR] };
    blocks.iter().for_each(|block| sweeper.update(block, own, layer));
    sweeper.change.into_iter().fold(0.0, f32::max)
}

impl Sweeper {
    fn update(&mut self, block: &Block, own: &mut [f32], layer: &Compiled) {
        block.iter().zip(&mut *self.workspaces).for_each(|(half, it)| layer.gather(half, own, it));
        let passes =
            layer.passes[usize::from(block[0].plane.height.min(block[1].plane.height) > 1)];
        for side in [0, 1].into_iter().cycle().take(passes) {
            let half = &block[side];
            layer.program.run(
                half.steps.clone(),
                half.plane.width.into(),
                &mut self.workspaces[side],
            );
            self.hand_over(block, side);
        }
        for (half, workspace) in block.iter().zip(&*self.workspaces) {
            for &slot in &Slot::OWN[..layer.planes_in_a_half] {
                let plane = half.plane.nth(slot);
                own[plane.range()]
                    .copy_from_slice(&workspace[slot.start(plane.width.into())..][..plane.len()]);
            }
        }
    }

    /// The mover's chance on throwing is the other side's risk on ending its turn: the same block,
    /// transposed.
    fn hand_over(&mut self, block: &Block, side: usize) {
        let [first, second] = &mut *self.workspaces;
        let (throwing, ended) = if side == 0 { (first, second) } else { (second, first) };
        let (mover, other) = (block[side].plane, block[1 - side].plane);
        let (width, across) = (usize::from(mover.width), usize::from(other.width));
        let (throwing, ended) =
            (throwing.as_chunks::<VECTOR>().0, ended.as_chunks_mut::<VECTOR>().0);
        let (width, across, mut change) = (width / VECTOR, across / VECTOR, self.change);
        for down in 0..across {
            let first = usize::from(Slot::THROW.row(VECTOR * down)) * width;
            let is_real: Vector =
                array::from_fn(|it| f32::from(VECTOR * down + it < mover.height.into()));
            for lane in 0..usize::from(other.height) {
                let chance = |it: usize| {
                    throwing[(first + it * width + lane / VECTOR) % throwing.len()][lane % VECTOR]
                };
                let risks: Vector = array::from_fn(|it| 1.0 - chance(it));
                let old =
                    std::mem::replace(&mut ended[(lane * across + down) % ended.len()], risks);
                change = array::from_fn(|it| {
                    larger(change[it], (risks[it] - old[it]).abs() * is_real[it])
                });
            }
        }
        self.change = change;
    }
}
