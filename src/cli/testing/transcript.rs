//! `NAME.out`: all that a script is to print.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use similar::{DiffTag, TextDiff};

use super::fault::Fault;
use crate::engine::{Failure, files};
use crate::store::write_atomically;

/// Past this, a diff is still right but no longer the shortest.
const DIFFING_TIME: Duration = Duration::from_secs(1);

/// `line_at` gives the line of the script that a row of the output, from 0, came of.
pub fn compare(
    path: &Path,
    got: &str,
    line_at: impl Fn(usize) -> usize,
) -> Result<Option<Fault>, Failure> {
    let (expected, got) = (tidied(&files::read_text(path)?), tidied(got));
    if expected == got {
        return Ok(None);
    }
    let diff = TextDiff::configure().timeout(DIFFING_TIME).diff_lines(&expected, &got);
    let first = diff.ops().iter().find(|change| change.tag() != DiffTag::Equal);
    let row = first.map_or(0, |change| change.new_range().start);
    let name = path.display();
    let rows = diff.unified_diff().context_radius(2).header("expected", "got").to_string();
    let problem = format!("The transcript differs from {name}. If it is right, use --bless.");
    Ok(Some(Fault::new(line_at(row), problem).with(rows.lines().map(String::from).collect())))
}

/// Says whether the file had to change.
pub fn bless(path: &Path, got: &str) -> Result<bool, Failure> {
    if files::read_text(path).is_ok_and(|old| tidied(&old) == tidied(got)) {
        return Ok(false);
    }
    write_atomically(path, |file| file.write_all(got.as_bytes())).map(|()| true)
}

/// Editors add and strip the spaces at the ends of lines, and the lines at the end of a file.
fn tidied(text: &str) -> String {
    text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}
