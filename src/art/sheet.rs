//! The text files that drawings are kept in. A drawing runs from its `= title` to the next empty
//! line or title, and whatever stands between drawings is a comment.

use std::ops::Range;

/// One drawing of a file.
pub struct Section<'a> {
    pub title: &'a str,
    pub rows: Vec<&'a str>,
}

pub fn sections(text: &str) -> impl Iterator<Item = Section<'_>> {
    let mut lines = text.lines().peekable();
    let is_row = |line: &&str| !line.trim().is_empty() && !line.starts_with("= ");
    let has_words = |title: &&str| title.contains(char::is_alphanumeric);
    std::iter::from_fn(move || {
        let title = lines.find_map(|line| line.strip_prefix('=').filter(has_words))?.trim();
        Some(Section { title, rows: std::iter::from_fn(|| lines.next_if(is_row)).collect() })
    })
}

/// The bytes of `text` that `part` was cut from.
pub fn span(text: &str, part: &str) -> Range<usize> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    start..start + part.len()
}
