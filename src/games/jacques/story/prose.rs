//! Text that depends on how things stand.

use unicode_width::UnicodeWidthChar;

use super::{Condition, Position};

/// Pieces of text, each shown only while its condition holds.
#[derive(Clone, Default)]
pub struct Prose(pub Vec<(Condition, String)>);

impl Prose {
    pub fn plain(text: impl Into<String>) -> Self {
        Self(vec![(Condition::default(), text.into())])
    }

    pub fn only_if(self, condition: &Condition) -> Self {
        Self(self.0.into_iter().map(|(when, text)| (when.and(condition.clone()), text)).collect())
    }

    pub fn pieces(&self, at: &Position) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(when, _)| when.holds(at)).map(|(_, text)| text.as_str())
    }

    /// The condition that any of it applies.
    pub fn condition(&self) -> Condition {
        Condition::any(self.0.iter().map(|(when, _)| when.clone()))
    }

    pub fn applies(&self, at: &Position) -> bool {
        self.pieces(at).next().is_some()
    }

    pub fn paragraphs(&self, at: &Position) -> Vec<String> {
        paragraphs(&self.pieces(at).collect::<Vec<_>>().join("\n"))
    }
}

/// Joins the lines that an author wrapped. An empty line starts a new paragraph.
pub fn paragraphs(text: &str) -> Vec<String> {
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    let is_wide = |glyph: Option<char>| glyph.and_then(UnicodeWidthChar::width) == Some(2);
    let join = |mut paragraph: String, line: &&str| {
        // Chinese and Japanese have no spaces, at the end of a line or anywhere else.
        let unspaced = is_wide(paragraph.chars().last()) && is_wide(line.chars().next());
        if !paragraph.is_empty() && !unspaced {
            paragraph.push(' ');
        }
        paragraph + line
    };
    let blocks = lines.split(|line| line.is_empty()).filter(|block| !block.is_empty());
    blocks.map(|block| block.iter().fold(String::new(), join)).collect()
}

/// Settles each `{first|second}` and `{&tick|tock}`, given how often it has been shown before.
pub fn varied(text: &str, mut times_shown: impl FnMut(&str) -> usize) -> String {
    let mut told = String::new();
    for piece in text.split_inclusive('}') {
        let braced = piece.strip_suffix('}').and_then(|piece| piece.rsplit_once('{'));
        let Some((before, inside)) = braced.filter(|(_, inside)| inside.contains('|')) else {
            told += piece;
            continue;
        };
        let parts: Vec<_> = inside.trim_start_matches('&').split('|').collect();
        let part = match times_shown(inside) {
            times if inside.starts_with('&') => parts[times % parts.len()],
            times => parts[times.min(parts.len() - 1)],
        };
        told += before;
        told += part;
    }
    told.split(' ').filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_series_stays_on_its_last_part_and_a_cycle_goes_round() {
        let told = [0, 1, 2].map(|times| varied("{Hello.|} It goes {&tick|tock} {x}.", |_| times));
        assert_eq!(told, ["Hello. It goes tick {x}.", "It goes tock {x}.", "It goes tick {x}."]);
    }

    #[test]
    fn wrapped_lines_join_with_a_space_except_between_ideographs() {
        assert_eq!(paragraphs("  one\n\ttwo \n \nthree\n"), ["one two", "three"]);
        assert_eq!(paragraphs("灯台は\n暗い。"), ["灯台は暗い。"]);
    }
}
