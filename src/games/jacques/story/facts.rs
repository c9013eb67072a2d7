//! What can be true in a story, and the conditions and text that depend on it.

use unicode_width::UnicodeWidthChar;

use super::{Id, Span};
use crate::engine::cards::Card;

/// A card held, an item carried or a flag set.
pub struct Fact {
    pub name: String,
    pub kind: FactKind,
    /// Whether anything makes it true.
    pub is_given: bool,
    /// Where the first condition asks about it.
    pub asked_at: Option<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FactKind {
    Card(Card),
    Item,
    Flag,
}

/// The facts that are true, a bit each. The checker keeps millions of these, so the first 64
/// need no allocation, and equal sets are equal bit for bit.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Facts {
    first: u64,
    rest: Box<[u64]>,
}

impl Facts {
    pub fn has(&self, fact: Id<Fact>) -> bool {
        let word = match fact.index() / 64 {
            0 => self.first,
            word => self.rest.get(word - 1).copied().unwrap_or(0),
        };
        word >> (fact.index() % 64) & 1 == 1
    }

    pub fn set(&mut self, fact: Id<Fact>, is_true: bool) {
        if self.has(fact) == is_true {
            return;
        }
        let (word, bit) = (fact.index() / 64, 1 << (fact.index() % 64));
        if word == 0 {
            self.first ^= bit;
            return;
        }
        let mut rest = std::mem::take(&mut self.rest).into_vec();
        rest.resize(rest.len().max(word), 0);
        rest[word - 1] ^= bit;
        rest.truncate(rest.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));
        self.rest = rest.into();
    }

    pub fn iter(&self) -> impl Iterator<Item = Id<Fact>> {
        let words = std::iter::once(&self.first).chain(&self.rest).enumerate();
        words.flat_map(|(index, &word)| {
            let lowest_cleared = |left: &u64| Some(left & left.wrapping_sub(1));
            let steps = std::iter::successors(Some(word), lowest_cleared);
            let steps = steps.take_while(|&left| left != 0);
            steps.map(move |left| Id::at(64 * index + left.trailing_zeros() as usize))
        })
    }
}

impl FromIterator<Id<Fact>> for Facts {
    fn from_iter<I: IntoIterator<Item = Id<Fact>>>(ids: I) -> Self {
        let mut words = vec![0];
        for index in ids.into_iter().map(Id::index) {
            words.resize(words.len().max(index / 64 + 1), 0);
            words[index / 64] |= 1 << (index % 64);
        }
        Self { first: words[0], rest: words[1..].into() }
    }
}

#[derive(Clone, Default)]
pub struct Condition {
    pub all: Vec<Id<Fact>>,
    pub none: Vec<Id<Fact>>,
}

impl Condition {
    pub fn holds(&self, facts: &Facts) -> bool {
        self.all.iter().all(|&fact| facts.has(fact))
            && !self.none.iter().any(|&fact| facts.has(fact))
    }

    pub fn facts(&self) -> impl Iterator<Item = Id<Fact>> {
        self.all.iter().chain(&self.none).copied()
    }
}

/// Pieces of text, each shown only while its condition holds.
#[derive(Default)]
pub struct Prose(pub Vec<(Condition, String)>);

impl Prose {
    pub fn pieces(&self, facts: &Facts) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(when, _)| when.holds(facts)).map(|(_, text)| text.as_str())
    }

    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.0.iter().map(|(when, _)| when)
    }

    pub fn applies(&self, facts: &Facts) -> bool {
        self.pieces(facts).next().is_some()
    }

    pub fn paragraphs(&self, facts: &Facts) -> Vec<String> {
        paragraphs(&self.pieces(facts).collect::<Vec<_>>().join("\n"))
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_that_grew_and_shrank_equals_one_that_never_grew() {
        let mut facts: Facts = [3, 64, 700].map(Id::at).into_iter().collect();
        assert_eq!(facts.iter().map(Id::index).collect::<Vec<_>>(), [3, 64, 700]);
        facts.set(Id::at(700), false);
        assert!(facts == [3, 64].map(Id::at).into_iter().collect());
    }

    #[test]
    fn wrapped_lines_join_with_a_space_except_between_ideographs() {
        assert_eq!(paragraphs("  one\n\ttwo \n \nthree\n"), ["one two", "three"]);
        assert_eq!(paragraphs("灯台は\n暗い。"), ["灯台は暗い。"]);
    }
}
