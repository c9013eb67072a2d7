//! The words that stand out in the prose, and that Tab completes.

use std::collections::BTreeSet;

use crate::games::jacques::language::{Class, ENGLISH, Word, stem, words};
use crate::games::jacques::parser::{Situation, way_of};

/// The commands that Tab offers, besides the verbs.
const COMMANDS: [&str; 13] = [
    "again",
    "brief",
    "cards",
    "exits",
    "hint",
    "inventory",
    "journal",
    "look",
    "map",
    "options",
    "score",
    "topics",
    "verbose",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mark {
    /// With its place among the things in sight.
    Noun(usize),
    Exit,
}

#[derive(Default)]
pub struct Sights {
    /// The last word of each name of each thing that belongs here.
    nouns: Vec<(String, usize)>,
    ways: Vec<String>,
    /// The words of what is carried, and of the places seen.
    names: Vec<String>,
}

impl Sights {
    /// `places` are the titles of those seen, which can be gone to.
    pub fn of(here: &Situation, places: impl Iterator<Item = String>) -> Self {
        let is_telling = |word: &&String| {
            let word = Word::new(word, 0);
            word.is_content() && !word.is_any(&[Class::Generic, Class::Abstract])
        };
        let things = here.in_sight().filter(|&thing| here.is_own(thing)).enumerate();
        let heads = things.flat_map(|(count, thing)| {
            here.thing(thing)
                .names
                .iter()
                .filter_map(|name| name.parts().last())
                .filter(is_telling)
                .map(move |head| (stem(head).to_owned(), count))
        });
        let names =
            here.hand.iter().map(|card| card.name()).chain(here.story.items(here.at)).chain(places);
        Self {
            nouns: heads.collect(),
            ways: here
                .choices()
                .filter_map(|(_, choice)| way_of(choice, here))
                .map(str::to_owned)
                .collect(),
            names: names.flat_map(|name| words(&name)).map(|word| word.text.to_string()).collect(),
        }
    }

    /// What a word of the prose is, given in lower case.
    pub fn mark(&self, word: &str) -> Option<Mark> {
        let noun =
            || self.nouns.iter().find(|noun| noun.0 == stem(word)).map(|noun| Mark::Noun(noun.1));
        self.ways.iter().any(|way| way == word).then_some(Mark::Exit).or_else(noun)
    }

    /// The words that the last of a line could be the start of. A name counts only once it has been
    /// `read`, so none gives anything away.
    pub fn completions<'a>(&self, line: &str, read: impl Iterator<Item = &'a str>) -> Vec<String> {
        let start = line
            .rsplit(|glyph: char| !glyph.is_alphanumeric())
            .next()
            .unwrap_or_default()
            .to_lowercase();
        let is_first = line.trim_start().chars().all(char::is_alphanumeric);
        let verbs = ENGLISH
            .verbs
            .keys()
            .map(String::as_str)
            .chain(COMMANDS)
            .filter(|_| is_first)
            .map(str::to_owned);
        let nouns = read
            .flat_map(words)
            .map(|word| word.text.to_string())
            .filter(|word| self.mark(word).is_some());
        let all: BTreeSet<_> =
            verbs.chain(nouns).chain(self.ways.iter().chain(&self.names).cloned()).collect();
        all.into_iter().filter(|word| !start.is_empty() && word.starts_with(&start)).collect()
    }
}
