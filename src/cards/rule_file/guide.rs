//! A copy of a rule file for an author to change, with every key explained.

use std::fmt::Write;

use toml::de::DeTable;

use super::fault::{Guide, span_of};

const HEADING: Guide = &[
    ("kind", "", "solitaire, tricks or shedding."),
    ("name", "", "What the game is called, in at most 21 characters."),
    ("about", "\"Two short lines.\"", "A few words for the shelf."),
    ("time", "\"5 min\"", "How long a game takes."),
    ("variant", "\"Played like this in Leeds.\"", "A last paragraph for the help page."),
];

/// The keys that `text` leaves out are there too, as comments.
pub fn commented(text: &str, guide: &[Guide]) -> String {
    let mut copy = "# Change anything, and then try it with: arcade rules check FILE\n\
                    # A key after a # is switched off. Take the # away to use it.\n"
        .to_owned();
    let mut table = "";
    for &(path, example, meaning) in HEADING.iter().chain(guide.iter().copied().flatten()) {
        let (within, key) = path.split_once('.').unwrap_or(("", path));
        if std::mem::replace(&mut table, within) != within {
            _ = write!(copy, "\n[{within}]");
        }
        let meaning = textwrap::fill(
            meaning,
            textwrap::Options::new(78).initial_indent("# ").subsequent_indent("# "),
        );
        _ = match written(text, within, key).and(span_of(text, path)) {
            Some(value) => write!(copy, "\n{meaning}\n{key} = {}\n", &text[value]),
            None => write!(copy, "\n{meaning}\n# {key} = {example}\n"),
        };
    }
    copy
}

fn written(text: &str, within: &str, key: &str) -> Option<()> {
    let root = DeTable::parse(text).ok()?.into_inner();
    let table = if within.is_empty() { &root } else { root.get(within)?.get_ref().as_table()? };
    table.get(key).map(drop)
}
