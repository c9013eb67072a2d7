//! Boards that are written with other signs than ours: `*` and `-`, `1` and `0`, or as the
//! identifier of a game in Simon Tatham's Pegs.

use std::collections::BTreeSet;

const PEGS: &str = "*x@•p1●◉";
const HOLES: &str = ".·-_○◯h0";
/// This is a peg beside any sign for a hole, and a hole beside any sign for a peg.
const EITHER: char = 'o';

/// The same text with `o` and `.`, if it is drawn in another usual pair. Nothing in it moves.
pub fn in_usual_signs(text: &str) -> Option<String> {
    let rows: Vec<&str> = text.lines().map(drawn_part).collect();
    let signs = rows.iter().flat_map(|row| row.chars()).map(|it| it.to_ascii_lowercase());
    let mut signs: BTreeSet<char> = signs.filter(|&it| !is_gap(it)).collect();
    // Beside other signs, digits number the rows.
    if signs.iter().any(|sign| !sign.is_ascii_digit()) {
        signs.retain(|sign| !sign.is_ascii_digit());
    }
    let is_pair = |[peg, hole]: &[char; 2]| {
        (PEGS.contains(*peg) || *peg == EITHER) && (HOLES.contains(*hole) || *hole == EITHER)
    };
    let [one, other] = Vec::from_iter(signs).try_into().ok()?;
    let [peg, hole] = [[one, other], [other, one]].into_iter().find(is_pair)?;
    let usual = |glyph: char| match glyph.to_ascii_lowercase() {
        sign if sign == peg => 'o',
        sign if sign == hole => '.',
        _ => glyph,
    };
    let line = |(line, row): (&str, &str)| {
        format!("{}{}\n", String::from_iter(row.chars().map(usual)), &line[row.len()..])
    };
    Some(text.lines().zip(rows).map(line).collect())
}

fn is_gap(glyph: char) -> bool {
    glyph.is_whitespace() || glyph == '#'
}

/// A line up to its comment, or nothing if it isn't a row of a board.
fn drawn_part(line: &str) -> &str {
    let is_drawn = |part: &&str| {
        let is_sign = |it: char| PEGS.contains(it) || HOLES.contains(it) || it == EITHER;
        part.to_lowercase().chars().all(|it| is_sign(it) || is_gap(it) || it.is_ascii_digit())
    };
    let is_comment = line.trim_start().starts_with("# ") && line.matches('#').count() == 1;
    let before_comment = line.split(" #").next();
    [Some(line), before_comment]
        .into_iter()
        .flatten()
        .filter(|_| !is_comment)
        .find(is_drawn)
        .unwrap_or("")
}

/// Rows of `o` and `.` for `7x7:OOPPPOO…`, in which P is a peg, H a hole and O neither.
pub fn from_identifier(text: &str) -> Option<String> {
    let (size, cells) = text.trim().split_once(':')?;
    // The kind of board may follow its size, as in `7x7cross`.
    let (width, height) = size.trim_end_matches(char::is_alphabetic).split_once('x')?;
    let (width, height): (usize, usize) = (width.parse().ok()?, height.parse().ok()?);
    let usual = |cell: char| Some(['o', '.', ' ']["PHO".find(cell.to_ascii_uppercase())?]);
    let cells: Vec<char> = cells.chars().map(usual).collect::<Option<_>>()?;
    let is_whole = width > 0 && Some(cells.len()) == width.checked_mul(height);
    is_whole.then(|| Vec::from_iter(cells.chunks(width).map(String::from_iter)).join("\n"))
}
