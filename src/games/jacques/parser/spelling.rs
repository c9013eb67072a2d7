//! Words that were run together or mistyped. Both are matched only against the words that mean
//! something here, and a word that the story itself uses is never taken for either.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::{BTreeSet, HashSet};

use super::Situation;
use super::line::Line;
use crate::games::jacques::language::{ENGLISH, Slot, Verb, card_words, spellings, words};

/// Longer than any sentence that somebody types without spaces.
const LONGEST_RUN: usize = 80;

/// Verbs that always get an answer worth having.
const ALWAYS: [&str; 6] = ["examine", "take", "go", "talk", "play", "wait"];

pub struct Speller<'a> {
    here: &'a Situation<'a>,
    /// A line with no slip never needs them.
    meaningful: OnceCell<HashSet<Cow<'a, str>>>,
}

impl<'a> Speller<'a> {
    pub fn new(here: &'a Situation<'a>) -> Self {
        Self { here, meaningful: OnceCell::new() }
    }

    fn meaningful(&self) -> &HashSet<Cow<'a, str>> {
        self.meaningful.get_or_init(|| Self::gather(self.here))
    }

    fn gather(here: &'a Situation) -> HashSet<Cow<'a, str>> {
        let story = here.story;
        let slots: Vec<&Slot> = here.phrases().flat_map(|phrase| phrase.slots()).collect();
        let written = slots.iter().filter_map(|slot| match slot {
            Slot::Verb(verb) => Some(*verb),
            _ => None,
        });
        let always = ALWAYS.iter().filter_map(|name| story.verbs.named(name));
        let used: BTreeSet<Verb> = written.chain(always).collect();
        let is_used = |verb: Verb| used.contains(&verb);
        let literal = slots.iter().filter_map(|slot| match slot {
            Slot::Word(word) => Some(word.as_str()),
            _ => None,
        });
        let names = here.things().flat_map(|thing| &story.things[thing].names);
        let commands = ENGLISH.commands.values().flat_map(|terms| terms.iter());
        let words = (story.verbs.spellings(is_used).chain(literal))
            .chain(names.flat_map(|name| name.parts()).map(String::as_str))
            .chain(commands.chain(ENGLISH.directions.iter()).filter(|term| !term.contains(' ')))
            .chain(["dont", "never", "card"]);
        let cards = here.hand.iter().flat_map(|&card| card_words(card));
        words.map(Cow::Borrowed).chain(cards.map(Cow::Owned)).collect()
    }

    pub fn is_unknown(&self, word: &str) -> bool {
        let line = Line::new(words(&[word.to_owned()]), self.here, None);
        let is_explained = line.words.is_empty() || line.explains(0);
        !is_explained && !self.meaningful().contains(word) && !self.is_in_story(word)
    }

    fn is_in_story(&self, word: &str) -> bool {
        let text = self.here.story.source.text.to_ascii_lowercase();
        let is_whole = |(at, _): (usize, &str)| {
            !text[..at].ends_with(char::is_alphanumeric)
                && !text[at + word.len()..].starts_with(char::is_alphanumeric)
        };
        // `contains` is much the quicker at finding nothing.
        text.contains(word) && text.match_indices(word).any(is_whole)
    }

    /// "throwjoker" as "throw" and "joker": the fewest pieces, two of which must mean something.
    pub fn separated(&self, word: &str) -> Option<Vec<String>> {
        if word.len() > LONGEST_RUN {
            return None;
        }
        let means = |piece: &str| piece.len() > 1 && self.meaningful().contains(piece);
        let is_word = |piece: &str| means(piece) || piece.len() > 1 && ENGLISH.is_small(piece);
        let mut fewest: Vec<Option<Vec<&str>>> = vec![Some(Vec::new())];
        for end in 1..=word.len() {
            let ending_here = (0..end).filter_map(|start| {
                let piece = word.get(start..end).filter(|piece| is_word(piece))?;
                Some([fewest[start].as_deref()?, &[piece]].concat())
            });
            fewest.push(ending_here.min_by_key(Vec::len));
        }
        let pieces = fewest.pop()??;
        let counts = |piece: &&&str| means(piece) || ENGLISH.refusals.has(piece);
        (pieces.iter().filter(counts).count() > 1).then(|| spellings(&pieces.join(" ")))
    }

    /// The words that this could be a slip for, the nearest first.
    pub fn corrections(&self, word: &str) -> Vec<&str> {
        let allowed = match word.chars().count() {
            0..=2 => return Vec::new(),
            3..=7 => 1,
            _ => 2,
        };
        // One slip can't change both ends of a word.
        let shares_an_end = |known: &str| {
            known.chars().next() == word.chars().next()
                || known.chars().next_back() == word.chars().next_back()
        };
        let mut near: Vec<_> = (self.meaningful().iter().map(Cow::as_ref))
            .filter(|known| known.len() > 2 && known.len().abs_diff(word.len()) <= allowed)
            .filter(|known| allowed > 1 || shares_an_end(known))
            .map(|known| (strsim::osa_distance(word, known), known))
            .filter(|&(slips, _)| slips <= allowed)
            .collect();
        // Letters are swapped more often than they are wrong, and the first is seldom either.
        let letters = |word: &str| word.chars().collect::<BTreeSet<_>>();
        near.sort_by_key(|&(slips, known)| {
            let starts_otherwise = known.chars().next() != word.chars().next();
            (slips, letters(known) != letters(word), starts_otherwise, known)
        });
        near.into_iter().map(|(_, known)| known).collect()
    }
}
