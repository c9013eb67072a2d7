//! The text files that drawings are kept in. A drawing runs from its `= title` to the next empty
//! line, and whatever stands between drawings is a comment.

/// One drawing of a file.
pub struct Section<'a> {
    pub title: &'a str,
    pub rows: Vec<&'a str>,
}

pub fn sections(text: &str) -> impl Iterator<Item = Section<'_>> {
    let mut lines = text.lines();
    std::iter::from_fn(move || {
        let title = lines.find_map(|line| line.strip_prefix('='))?.trim();
        let rows = lines.by_ref().take_while(|line| !line.trim().is_empty()).collect();
        Some(Section { title, rows })
    })
}
