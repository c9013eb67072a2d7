//! Random boards: a rectangle with its corners cut, and a starting hole that is known to work.
//!
//! A seed must deal the same board for ever, so the draws here can't be changed or reordered.

use super::board::{Board, Hole, Lattice, MAX_HOLES};
use super::solver::{self, Effort};
use crate::engine::{Cell, Chance, Progress};

const SHORTEST_SIDE: u8 = 4;
const LONGEST_SIDE: u8 = 9;
/// Anything smaller is over before it is a puzzle.
const FEWEST_HOLES: usize = 16;
/// How many starting holes to try before giving up on a shape.
const STARTS: usize = 6;

/// A board and its starting hole. Only one whose solution has been found is dealt.
pub fn deal(chance: &mut Chance) -> (Board, Hole) {
    loop {
        let shape = Shape::draw(chance);
        let cells = shape.cells();
        if (FEWEST_HOLES..=MAX_HOLES).contains(&cells.len()) {
            let board = Board::new(Lattice::Square, cells);
            let mut starts = shape.starts(&board, chance).into_iter().take(STARTS);
            if let Some(hole) = starts.find(|&hole| is_solvable(&board, hole)) {
                return (board, hole);
            }
        }
    }
}

pub fn is_solvable(board: &Board, hole: Hole) -> bool {
    let verdict = solver::solve(board, board.full_but(hole), Effort::Glance, &Progress::default());
    verdict.is_ok_and(|verdict| verdict.is_winnable())
}

/// The width or the height of a shape, and how deep the corners are cut from each end of it.
#[derive(Clone, Copy)]
struct Span {
    length: u8,
    depths: [u8; 2],
}

impl Span {
    /// What the cuts leave is at least three holes across, or two on the shortest sides.
    fn draw(mirrored: bool, chance: &mut Chance) -> Self {
        // Short sides have few ways to be cut, so they are drawn less often.
        let length =
            between(between(SHORTEST_SIDE, SHORTEST_SIDE + 3, chance), LONGEST_SIDE, chance);
        let spare = (length - 3).max(2);
        let near = depth(if mirrored { spare / 2 } else { spare - 1 }, chance);
        let far = if mirrored { near } else { depth(spare - near, chance) };
        Self { length, depths: [near, far] }
    }

    /// If this place is within a cut: how far it is from the edge, and how deep the cut is.
    fn inset(self, place: u8) -> Option<(u8, u8)> {
        let distances = [place, self.length - 1 - place];
        distances.into_iter().zip(self.depths).find(|(distance, depth)| distance < depth)
    }

    fn is_middle(self, place: u8) -> bool {
        let [near, far] = self.depths;
        (2 * place + 1 + far).abs_diff(self.length + near) <= 1
    }
}

/// Deep cuts are favoured, as they give a board its character.
fn depth(most: u8, chance: &mut Chance) -> u8 {
    between(1, most, chance).max(between(1, most, chance))
}

fn between(least: u8, most: u8, chance: &mut Chance) -> u8 {
    least + chance.below(usize::from(most - least) + 1) as u8
}

#[derive(Clone, Copy)]
enum Cut {
    /// As on the English board.
    Notch,
    /// As on the French board.
    Bevel,
}

struct Shape {
    across: Span,
    down: Span,
    cut: Cut,
}

impl Shape {
    /// Every shape has a mirror line, which is most of what makes it look designed.
    fn draw(chance: &mut Chance) -> Self {
        let mirrored = Span::draw(true, chance);
        let (across, down) = match chance.below(8) {
            0 => (mirrored, mirrored),
            1 => (Span::draw(false, chance), mirrored),
            2..=4 => (mirrored, Span::draw(false, chance)),
            _ => (mirrored, Span::draw(true, chance)),
        };
        Self { across, down, cut: if chance.below(3) == 0 { Cut::Bevel } else { Cut::Notch } }
    }

    fn cells(&self) -> Vec<Cell> {
        let row = |row| (0..self.across.length).map(move |column| Cell::new(column, row));
        (0..self.down.length).flat_map(row).filter(|&cell| !self.is_cut(cell)).collect()
    }

    fn is_cut(&self, cell: Cell) -> bool {
        let insets = self.across.inset(cell.column).zip(self.down.inset(cell.row));
        insets.is_some_and(|((x, width), (y, height))| match self.cut {
            Cut::Notch => true,
            Cut::Bevel => (2 * x + 1) * height + (2 * y + 1) * width <= 2 * width * height,
        })
    }

    /// The holes where the arms cross, then the rest of the lines through them.
    fn starts(&self, board: &Board, chance: &mut Chance) -> Vec<Hole> {
        let lines_missed = |&hole: &Hole| {
            let Cell { column, row } = board.cell(hole);
            u8::from(!self.across.is_middle(column)) + u8::from(!self.down.is_middle(row))
        };
        let mut holes: Vec<_> =
            board.holes().iter().filter(|hole| lines_missed(hole) < 2).collect();
        chance.shuffle(&mut holes);
        if chance.coin() {
            holes.sort_by_key(lines_missed);
        }
        holes
    }
}
