//! The turns and reflections of a board. Positions that are images of each other are searched once.

use super::super::board::{Board, Hole, Holes};
use super::lookup::Lookup;

/// A square has this many, and a triangle six.
const MOST: usize = 8;

/// A position's bits under each symmetry.
pub type Images = [u64; MOST];

pub struct Symmetries {
    /// For each symmetry, where each hole goes.
    maps: Vec<Vec<Hole>>,
    images: Lookup<u64, MOST>,
}

impl Symmetries {
    /// Those that leave this set of holes where it is.
    pub fn keeping(board: &Board, kept: Holes) -> Self {
        let steps = board.lattice().steps();
        let axes = steps.iter().flat_map(|&across| steps.iter().map(move |&down| (across, down)));
        let mut maps: Vec<_> = axes.filter_map(|(across, down)| map(board, across, down)).collect();
        maps.retain(|map| kept.iter().all(|hole| kept.contains(map[hole])));
        maps.sort();
        maps.dedup();
        if maps.len() > MOST {
            maps.truncate(1);
        }
        let images = Lookup::new(board, |hole, peg| {
            std::array::from_fn(|lane| u64::from(peg) << maps[lane % maps.len()][hole])
        });
        Self { maps, images }
    }

    pub fn maps(&self) -> &[Vec<Hole>] {
        &self.maps
    }

    pub fn images(&self, pegs: Holes) -> Images {
        self.images.sum(pegs)
    }

    /// The one image that stands for them all.
    pub fn canonical(&self, pegs: Holes) -> Holes {
        canonical_after(&self.images(pegs), &[0; MOST])
    }
}

/// The canonical form of a position after a jump, given the images of each.
pub fn canonical_after(pegs: &Images, jump: &Images) -> Holes {
    Holes(pegs.iter().zip(jump).fold(u64::MAX, |least, (pegs, jump)| least.min(pegs ^ jump)))
}

/// Where each hole goes when the axes are laid along these steps, if the board falls on itself.
fn map(board: &Board, across: (i8, i8), down: (i8, i8)) -> Option<Vec<Hole>> {
    let turn = |column: i32, row: i32| {
        let mix = |across: i8, down: i8| column * i32::from(across) + row * i32::from(down);
        (mix(across.1, down.1), mix(across.0, down.0))
    };
    let cells = board.cells().iter();
    let turned: Vec<_> = cells.map(|cell| turn(cell.column.into(), cell.row.into())).collect();
    // The first hole in reading order must land on the first hole.
    let (&(top, left), &first) = (turned.iter().min()?, board.cells().first()?);
    let land = |&(row, column): &(i32, i32)| {
        board.hole(first.offset((column - left).try_into().ok()?, (row - top).try_into().ok()?)?)
    };
    let map: Vec<Hole> = turned.iter().map(land).collect::<Option<_>>()?;
    let image = |holes: Holes| holes.iter().map(|hole| map[hole]).collect::<Holes>();
    let keeps_neighbours = |hole| image(board.neighbours(hole)) == board.neighbours(map[hole]);
    let fits = image(board.holes()) == board.holes() && board.holes().iter().all(keeps_neighbours);
    fits.then_some(map)
}
