//! What comes before a clause's verb: "I think I'll", "please don't", "what if I".

use super::english::{Class, ENGLISH, Opening};
use super::verbs::Found;
use super::vocabulary::Vocabulary;
use super::words::{Word, WordSet};

/// A place where a clause's opening could end, and what it does so far.
#[derive(Clone, Copy)]
pub struct Start {
    pub at: usize,
    pub opening: Opening,
}

impl Start {
    const NONE: Self = Self { at: 0, opening: Opening::Plain };

    /// Each of them, from the very start of the clause.
    pub fn all(words: &[Word]) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(Self::NONE), |start| start.next(words))
    }

    /// The whole opening.
    pub fn last(words: &[Word]) -> Self {
        Self::all(words).last().unwrap_or(Self::NONE)
    }

    fn next(self, words: &[Word]) -> Option<Self> {
        let word = words.get(self.at).filter(|word| !word.has_article)?;
        let filler = word.is(Class::Filler).then_some((Opening::Plain, 1));
        let (more, length) = ENGLISH.openings.leading(&words[self.at..]).next().or(filler)?;
        Some(Self { at: self.at + length, opening: self.opening.max(more) })
    }
}

/// A clause's verb, and where it starts. "Think" and "try" are verbs only if no other follows.
pub fn main_verb<'a>(words: &[Word], vocabulary: &'a Vocabulary) -> Option<(usize, Found<'a>)> {
    Start::all(words)
        .filter_map(|start| Some((start.at, vocabulary.verb(&words[start.at..])?)))
        .last()
}

/// Those of an opening's words that can't change what follows.
pub fn courtesies(opening: &[Word]) -> WordSet {
    let (mut used, mut rest) = (WordSet::NONE, opening);
    while !rest.is_empty() {
        let length = ENGLISH.courtesies.leading(rest).next().map_or(0, |found| found.1);
        used |= WordSet::of(&rest[..length]);
        rest = &rest[length.max(1)..];
    }
    used
}
