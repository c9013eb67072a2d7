//! The words of one story. The grammar needs no more than these, so a line and a phrase are read
//! alike wherever they stand.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::cards::leading_card;
use super::english::{Class, ENGLISH};
use super::verbs::{Verb, Verbs};
use super::words::{Name, Word, stem};

#[derive(Default)]
pub struct Vocabulary {
    pub verbs: Verbs,
    names: HashSet<Name>,
    /// The names without their plurals, and for the first word of each, the length of the longest.
    stems: HashSet<String>,
    longest: HashMap<String, usize>,
}

fn stems(words: &[impl AsRef<str>]) -> String {
    words.iter().map(|word| stem(word.as_ref())).collect::<Vec<_>>().join(" ")
}

impl Vocabulary {
    pub fn add_name(&mut self, name: &Name) {
        let longest = self.longest.entry(stems(&name.parts()[..1])).or_default();
        *longest = name.parts().len().max(*longest);
        self.stems.insert(stems(name.parts()));
        self.names.insert(name.clone());
    }

    /// A phrase opens with a verb unless it opens with a name, so this waits for all the names.
    pub fn learn_verb(&mut self, phrase: &[Word]) {
        let opens_with = |first: &&Word| {
            let is_free = first.is_content() && !first.has_article && !first.is_owner;
            is_free && self.verbs.leading(phrase).is_none() && self.noun_length(phrase) == 0
        };
        if let Some(first) = phrase.first().filter(opens_with) {
            self.verbs.learn(&first.text);
        }
    }

    /// The length of the longest name that the words start with.
    pub fn name_length(&self, words: &[Word]) -> usize {
        let longest = words.first().and_then(|first| self.longest.get(stem(&first.text)));
        let is_name = |&length: &usize| match length {
            1 => self.stems.contains(stem(&words[0].text)),
            _ => self.stems.contains(&stems(&words[..length])),
        };
        (1..=longest.map_or(0, |&longest| longest.min(words.len()))).rfind(is_name).unwrap_or(0)
    }

    /// The same, for a name or a card.
    pub fn noun_length(&self, words: &[Word]) -> usize {
        self.name_length(words).max(leading_card(words).1)
    }

    /// The verb that a clause starts with. There is none in "oil can".
    pub fn verb(&self, words: &[Word]) -> Option<(&Arc<Verb>, Vec<usize>)> {
        let (verb, places) = self.verbs.leading(words)?;
        let name = self.name_length(words);
        // Nor is there one in "clubs look like clover".
        if stem(&words[0].text) != words[0].text
            && words[0].text != verb.text()
            && self.noun_length(words) > 0
        {
            return None;
        }
        let has_article = words.iter().take(name + 1).any(|word| word.has_article);
        (name <= 1 + places.len() || has_article).then_some((verb, places))
    }

    /// Whether the words start with a verb, in a place where a noun could stand as well: "and
    /// hook the card" does, but "and hook" doesn't.
    pub fn starts_action(&self, words: &[Word]) -> bool {
        let is_name = |word: &Word| Name::new(&word.text).is_some_and(|n| self.names.contains(&n));
        let has_object = words.get(1).is_some_and(|next| {
            next.has_article || !next.is_any(&[Class::Preposition, Class::Filler, Class::Joiner])
        });
        self.verb(words).is_some() && (has_object || !is_name(&words[0]))
    }

    /// Whether a word is one of grammar, a verb, or the start of a name.
    pub fn knows(&self, word: &Word) -> bool {
        let alone = std::slice::from_ref(word);
        !word.is_content()
            || self.longest.contains_key(stem(&word.text))
            || self.verbs.leading(alone).is_some()
            || leading_card(alone).1 > 0
            || ENGLISH.letters.contains_key(&word.text)
            || ENGLISH.openings.starts(&word.text)
            || ENGLISH.commands.starts(&word.text)
    }
}
