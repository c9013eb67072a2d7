//! A board as people draw one in a file: close or spaced out, staggered as a triangle, with or
//! without its labels, and with spaces or `#` where there is no hole.

use super::board::{Board, Holes, Lattice, MAX_HOLES};
use super::diagram::{self, Flaw, Mark};
use super::other_signs;

const COMMENT_OR_ROW: &str = "this could be a comment or a row of the board. Put a space after \
    the # for a comment, or a space in its place for a row";

pub fn read(text: &str) -> Result<(Board, Holes), Flaw> {
    match other_signs::from_identifier(text) {
        Some(rows) => diagram::read(&rows, Lattice::Square),
        None => read_drawing(other_signs::in_usual_signs(text).as_deref().unwrap_or(text)),
    }
}

fn read_drawing(text: &str) -> Result<(Board, Holes), Flaw> {
    // `#` is part of the drawing if it is seen anywhere that no comment would have it.
    let has_walls = text
        .lines()
        .any(|line| is_drawing(line) && line.trim().chars().skip(1).any(|glyph| glyph == '#'));
    let (mut marks, mut letters, mut row) = (Vec::new(), Vec::new(), 0);
    for (number, line) in (1..).zip(text.lines()) {
        let is_comment = match line.trim_start().strip_prefix('#') {
            Some(rest) if !has_walls && is_drawing(rest) && !rest.starts_with(' ') => {
                return Err(Flaw::new(number, 1, COMMENT_OR_ROW));
            }
            Some(rest) => !(has_walls && is_drawing(rest)),
            None => false,
        };
        if let Some(columns) = column_letters(line) {
            letters = columns;
        } else if !is_comment {
            marks.extend(marks_in(line, number, row)?);
            row += 1;
        }
        if marks.len() > MAX_HOLES {
            break;
        }
    }
    check_tabs(text, &marks)?;
    let lattice = close_up(&mut marks, &letters);
    diagram::board(&marks, lattice)
}

fn has_peg(glyph: char) -> Option<bool> {
    match glyph {
        'o' | 'O' | '●' | '◉' => Some(true),
        '.' | '·' => Some(false),
        _ => None,
    }
}

/// Whether a line has holes, and nothing else but gaps.
fn is_drawing(line: &str) -> bool {
    let drawn = line.chars().filter(|&glyph| !glyph.is_whitespace() && glyph != '#');
    drawn.clone().next().is_some() && drawn.into_iter().all(|glyph| has_peg(glyph).is_some())
}

/// Where the letters stand, if this line is `a b c` and so on.
fn column_letters(line: &str) -> Option<Vec<usize>> {
    let letters = line.chars().enumerate().filter(|(_, glyph)| !glyph.is_whitespace());
    let in_order = letters
        .zip('a'..)
        .map(|((x, glyph), letter)| (glyph.to_ascii_lowercase() == letter).then_some(x));
    in_order.collect::<Option<Vec<_>>>().filter(|columns| !columns.is_empty())
}

fn marks_in(line: &str, number: usize, y: usize) -> Result<Vec<Mark>, Flaw> {
    let comment = line.match_indices(" #").map(|(at, _)| at).find(|&at| !is_drawing(&line[at..]));
    let line = &line[..comment.unwrap_or(line.len())];
    let label =
        line.split_whitespace().next().filter(|word| word.parse::<u8>().is_ok_and(|row| row > 0));
    let drawn = label.and_then(|label| line.split_once(label)).map_or(line, |(_, drawn)| drawn);
    let glyphs = line.chars().enumerate().skip(line.chars().count() - drawn.chars().count());
    let mark = |(x, glyph): (usize, char)| {
        let wrong = || {
            Flaw::new(
                number,
                x + 1,
                format!("{glyph:?} isn't o (a peg), . (an empty hole) or a space"),
            )
        };
        Ok(Mark { line: number, column: x + 1, x, y, has_peg: has_peg(glyph).ok_or_else(wrong)? })
    };
    glyphs
        .filter(|&(_, glyph)| !glyph.is_whitespace() && glyph != '#')
        .take(MAX_HOLES + 1)
        .map(mark)
        .collect()
}

/// A tab can be in a margin that every row shares, where its width doesn't matter.
fn check_tabs(text: &str, marks: &[Mark]) -> Result<(), Flaw> {
    let lines: Vec<&str> = text.lines().collect();
    let has_tab = |mark: &Mark, x: usize| lines[mark.line - 1].chars().nth(x) == Some('\t');
    for last in marks.chunk_by(|one, other| one.y == other.y).filter_map(<[Mark]>::last) {
        let is_shared = |x: usize| marks.iter().all(|mark| mark.x > x && has_tab(mark, x));
        let mut before = lines[last.line - 1].chars().take(last.x).enumerate();
        if let Some((x, _)) = before.find(|&(x, glyph)| glyph == '\t' && !is_shared(x)) {
            let cause = "a tab inside the board could be any number of holes wide. Use spaces";
            return Err(Flaw::new(last.line, x + 1, cause));
        }
    }
    Ok(())
}

/// Takes out the margins and any even spacing. Rows that are offset by half a hole make triangles.
fn close_up(marks: &mut [Mark], letters: &[usize]) -> Lattice {
    let (top, rows_apart) = spacing(marks.iter().map(|mark| mark.y));
    // Between rows of holes that touch, an empty line is a gap in the board.
    let touch = marks.windows(2).any(|pair| pair[0].y == pair[1].y && pair[0].x + 1 == pair[1].x);
    marks.iter_mut().for_each(|mark| mark.y = (mark.y - top) / if touch { 1 } else { rows_apart });
    let (left, apart) = spacing(marks.iter().map(|mark| mark.x));
    let slanted = |mark: &Mark| (mark.x - left) / apart + mark.y;
    let (slanted_left, slanted_apart) = spacing(marks.iter().map(slanted));
    if slanted_apart == 2 && marks.iter().any(|mark| mark.y % 2 == 1) && marks.len() > 2 {
        marks.iter_mut().for_each(|mark| mark.x = (slanted(mark) - slanted_left) / 2);
        return Lattice::Triangular;
    }
    let (left, apart) = spacing(marks.iter().map(|mark| mark.x).chain(letters.iter().copied()));
    marks.iter_mut().for_each(|mark| mark.x = (mark.x - left) / apart);
    Lattice::Square
}

/// The first of some places, and the longest step from it that lands on all of them.
fn spacing(places: impl Iterator<Item = usize> + Clone) -> (usize, usize) {
    fn common_divisor(one: usize, other: usize) -> usize {
        if other == 0 { one } else { common_divisor(other, one % other) }
    }
    let first = places.clone().min().unwrap_or(0);
    (first, places.map(|place| place - first).fold(0, common_divisor).max(1))
}

#[cfg(test)]
mod tests {
    use super::super::classics::CLASSICS;
    use super::super::portrait;
    use super::super::tests::played;
    use super::*;

    fn rewritten(text: &str) -> Result<Vec<String>, String> {
        let (board, pegs) = read(text).map_err(|flaw| flaw.to_string())?;
        Ok(diagram::write(&board, pegs))
    }

    #[test]
    fn the_usual_ways_to_draw_a_board_give_the_same_one() {
        let drawings = [
            " o\noo.\n o",
            "\n\n   o  \n  oo.\t\n   o\n\n",
            "# Mine\n\t o\n  # row 2\n# oo.\n\tOO.  # wide\n\t o",
            "  o\no o .\n  o",
            "   o\n\no  o  .\n\n   o",
            "#o#\noo.\n#o#",
            " *\n**-\n *",
            "# Mine\n X  # top\nXXO\n X",
            "#1#\n110\n#1#",
            "  a b c\n1   ●\n2 ● ● ○\n3   ●",
            "# -----\n x\nxx.\n x",
            " o\noo_\n o",
            "3x3:OPOPPHOPO\n",
            "3x3random:OPOPPHOPO",
            "#####\n##o##\n#oo.#\n##o##\n#####",
            "# Walls\n# o #\no o .\n# o #",
            "  A B C\n1   ●\n2 ● ● ·\n3   ●",
        ];
        for text in drawings {
            assert_eq!(rewritten(text).unwrap(), [" o ", "oo.", " o "], "{text:?}");
        }
    }

    #[test]
    fn a_gap_in_a_close_board_is_kept() {
        assert_eq!(rewritten("oo. o\n\noo.").unwrap(), ["oo. o", "     ", "oo.  "]);
    }

    #[test]
    fn every_board_that_is_printed_loads_again() {
        for name in CLASSICS.iter().map(|classic| classic.name).chain(["random"]) {
            let game = played(name, "");
            let (board, pegs) = read(&portrait::picture(&game).join("\n")).unwrap();
            assert_eq!(
                (board.lattice(), board.cells(), pegs),
                (game.board.lattice(), game.board.cells(), game.pegs)
            );
        }
    }

    #[test]
    fn a_flaw_is_named_by_line_and_column() {
        let flaws = [
            ("\n  ooo\n  ox.".to_owned(), "line 3, column 4: 'x' isn't"),
            ("oo\x1b".to_owned(), "line 1, column 3: '\\u{1b}' isn't"),
            ("ooo\n\to.".to_owned(), "line 2, column 1: a tab"),
            ("ooo\n#o.".to_owned(), "line 2, column 1: this could be a comment or a row"),
            ("o".repeat(27), "line 1, column 27: a board can have at most 26 columns"),
            ("oooooooo\n".repeat(9), "line 9, column 1: a board can have at most 64 holes"),
            (
                format!("o\no{}.", "\n".repeat(299)),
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
