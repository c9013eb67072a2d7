//! A board as text, the form that files, records and JSON share: `o` for a peg, `.` for an empty
//! hole, and a space where there is no hole.

use std::fmt;

use super::board::{Board, Holes, Lattice, MAX_COLUMNS, MAX_HOLES};
use crate::engine::Cell;

/// What is wrong with a diagram, and where, counting from 1.
#[derive(Debug, PartialEq, Eq)]
pub struct Flaw {
    line: usize,
    column: usize,
    cause: String,
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

/// Reads a board and its pegs. Comment lines, and the margin around the board, don't count.
pub fn read(text: &str, lattice: Lattice) -> Result<(Board, Holes), Flaw> {
    let lines = || {
        let numbered = (1..).zip(text.lines().map(str::trim_end));
        let drawn = numbered.filter(|(_, line)| !line.trim_start().starts_with('#'));
        drawn.skip_while(|(_, line)| line.is_empty())
    };
    let margin = margin(lines().map(|(_, line)| line));
    let mut marks = Vec::new();
    for (row, (line, drawn)) in lines().enumerate() {
        for (column, glyph) in drawn.chars().skip(margin).enumerate() {
            let flaw = |cause| Flaw { line, column: margin + column + 1, cause };
            if let Some(peg) = has_peg(glyph).map_err(flaw)? {
                marks.push((place(column, row, marks.len()).map_err(flaw)?, peg));
            }
        }
    }
    if marks.is_empty() {
        let cause = "there is no board. Draw one with o for a peg and . for an empty hole".into();
        return Err(Flaw { line: 1, column: 1, cause });
    }
    let pegs = (0..).zip(&marks).filter(|(_, (_, peg))| *peg).map(|(hole, _)| hole).collect();
    Ok((Board::new(lattice, marks.iter().map(|&(cell, _)| cell)), pegs))
}

/// How many blanks every line that isn't empty begins with alike.
fn margin<'a>(lines: impl Iterator<Item = &'a str>) -> usize {
    let mut lines = lines.filter(|line| !line.is_empty()).peekable();
    let first = lines.peek().copied().unwrap_or_default();
    let shared = |line: &str| {
        line.chars().zip(first.chars()).take_while(|(a, b)| a == b && a.is_whitespace()).count()
    };
    lines.map(shared).min().unwrap_or(0)
}

/// `None` where there is no hole.
fn has_peg(glyph: char) -> Result<Option<bool>, String> {
    match glyph {
        'o' | 'O' => Ok(Some(true)),
        '.' => Ok(Some(false)),
        ' ' | '\u{a0}' => Ok(None),
        '\t' => Err("a tab inside the board could be any number of holes wide. Use spaces".into()),
        _ => Err(format!("{glyph:?} isn't o (a peg), . (an empty hole) or a space")),
    }
}

fn place(column: usize, row: usize, holes_before: usize) -> Result<Cell, String> {
    let over = |limit, things| Err(format!("a board can have at most {limit} {things}"));
    match () {
        () if column >= MAX_COLUMNS => over(MAX_COLUMNS, "columns"),
        () if holes_before >= MAX_HOLES => over(MAX_HOLES, "holes"),
        () if row >= MAX_HOLES => over(MAX_HOLES, "rows"),
        () => Ok(Cell::new(column as u8, row as u8)),
    }
}

/// The rows, all of one length.
pub fn write(board: &Board, pegs: Holes) -> Vec<String> {
    let glyph = |cell| match board.hole(cell) {
        Some(hole) if pegs.contains(hole) => 'o',
        Some(_) => '.',
        None => ' ',
    };
    let row = |row| (0..board.columns()).map(|column| glyph(Cell::new(column, row))).collect();
    (0..board.rows()).map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(text: &str) -> Result<Vec<String>, String> {
        let (board, pegs) = read(text, Lattice::Square).map_err(|flaw| flaw.to_string())?;
        Ok(write(&board, pegs))
    }

    #[test]
    fn margins_and_comments_make_no_difference() {
        for text in [" o\noo.", "\n\n   o  \n  oo.\t\n\n", "# Mine\n\t o\n  # row 2\n\tOO.\n"] {
            assert_eq!(rewritten(text).unwrap(), [" o ", "oo."], "{text:?}");
        }
    }

    #[test]
    fn a_flaw_is_named_by_line_and_column() {
        let flaws = [
            ("\n  ooo\n  ox.".to_owned(), "line 3, column 4: 'x' isn't"),
            ("oo\x1b".to_owned(), "line 1, column 3: '\\u{1b}' isn't"),
            ("ooo\n\to.".to_owned(), "line 2, column 1: a tab"),
            ("o".repeat(27), "line 1, column 27: a board can have at most 26 columns"),
            ("oooooooo\n".repeat(9), "line 9, column 1: a board can have at most 64 holes"),
            (
                format!("o{}.", "\n".repeat(300)),
                "line 301, column 1: a board can have at most 64 r",
            ),
            (" \n".to_owned(), "line 1, column 1: there is no board"),
        ];
        for (text, expected) in flaws {
            let flaw = rewritten(&text).unwrap_err();
            assert!(flaw.starts_with(expected), "{flaw}");
        }
    }

    #[test]
    fn a_board_at_the_limits_is_read() {
        assert_eq!(rewritten(&"ooooooo.\n".repeat(8)).unwrap().len(), 8);
        assert_eq!(rewritten(&"o\n".repeat(64)).unwrap().len(), 64);
        assert_eq!(rewritten(&".".repeat(26)).unwrap(), [".".repeat(26)]);
    }
}
