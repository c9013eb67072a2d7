//! A position for those who play by lines: drawn in characters, or spoken.

use super::board::{Board, Holes, Lattice};
use super::rules::Pegs;
use crate::engine::Cell;
use crate::engine::grammar::{count, list};

/// The board with its row numbers and column letters.
pub fn picture(game: &Pegs) -> Vec<String> {
    let (board, lattice) = (&game.board, game.board.lattice());
    let is_square = lattice == Lattice::Square;
    // On the triangle the columns slant, so each letter goes at the foot of its own.
    let letters_row = if is_square { 0 } else { board.rows() };
    let leftmost = lattice.place(Cell::new(0, letters_row)).0;
    let row = |label: String, glyphs: Vec<(Cell, char)>| {
        glyphs.into_iter().fold(label, |row, (cell, glyph)| {
            let column = usize::try_from(4 + lattice.place(cell).0 - leftmost).unwrap_or(0);
            format!("{row:column$}{glyph}")
        })
    };
    let holes = |number: u8| {
        let here = (0..).zip(board.cells()).filter(|(_, cell)| cell.row == number);
        let glyphs =
            here.map(|(hole, &cell)| (cell, if game.pegs.contains(hole) { 'o' } else { '.' }));
        row(format!("{:2}", number + 1), glyphs.collect())
    };
    let columns = (0..board.columns()).map(|column| Cell::new(column, letters_row));
    let letters = row(String::new(), columns.map(|cell| (cell, cell.letter())).collect());
    let mut rows: Vec<_> = (0..board.rows()).map(holes).collect();
    rows.insert(usize::from(letters_row), letters);
    rows
}

/// Names the pegs or the empty holes, whichever are fewer, and the jumps.
pub fn spoken(game: &Pegs) -> String {
    let cells = |holes: Holes| list(holes.iter().map(|hole| game.board.cell(hole)), "and");
    let empty = game.board.holes().toggled(game.pegs);
    let pegs = count(game.pegs.count(), "peg");
    let position = if empty.count() < game.pegs.count() {
        format!("{pegs}, in every hole but {}.", cells(empty))
    } else {
        format!("{pegs}, at {}.", cells(game.pegs))
    };
    match list(game.legal_jumps().map(|jump| game.as_move(jump)), "or") {
        none if none.is_empty() => position,
        jumps => format!("{position} You can jump {jumps}."),
    }
}

/// Where the holes are, with like rows taken together: "Rows 3 to 5 have a to g."
pub fn outline(board: &Board) -> String {
    let stretches = |row: &[Cell]| {
        let runs = row.chunk_by(|left, right| left.column + 1 == right.column);
        list(runs.map(|run| range(run, |cell| cell.letter().to_string())), "and")
    };
    let rows = board.cells().chunk_by(|left, right| left.row == right.row);
    let rows: Vec<_> = rows.map(|row| (row[0].row + 1, stretches(row))).collect();
    let sentence = |alike: &[(u8, String)]| {
        let (subject, verb) = if alike.len() == 1 { ("Row", "has") } else { ("Rows", "have") };
        format!("{subject} {} {verb} {}.", range(alike, |(row, _)| row.to_string()), alike[0].1)
    };
    let alike = rows.chunk_by(|upper, lower| upper.0 + 1 == lower.0 && upper.1 == lower.1);
    alike.map(sentence).collect::<Vec<_>>().join(" ")
}

/// "a", "a and b", or "a to c".
fn range<T>(items: &[T], name: impl Fn(&T) -> String) -> String {
    match items {
        [first, _, .., last] => format!("{} to {}", name(first), name(last)),
        few => list(few.iter().map(name), "and"),
    }
}
