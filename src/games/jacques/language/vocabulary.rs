//! The words of one story. The grammar needs no more than these, so a line and a phrase are read
//! alike wherever they stand.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use super::cards::leading_card;
use super::english::{Class, ENGLISH};
use super::nouns::Noun;
use super::verbs::{Basic, Found, Verb, Verbs};
use super::words::{Name, Word, stem};
use crate::engine::cards::Card;

#[derive(Default)]
pub struct Vocabulary {
    pub verbs: Verbs,
    names: HashSet<Name>,
    /// The names without their plurals, and for the first word of each, the length of the longest.
    stems: HashSet<String>,
    longest: HashMap<String, usize>,
    /// The names, and the cards, of those who can be spoken to.
    listeners: HashSet<String>,
    listening_cards: Vec<Card>,
    /// The words that mean something in every scene, each with its [`letters`].
    common: OnceLock<Vec<(u32, String)>>,
}

fn stems(words: &[impl AsRef<str>]) -> String {
    words.iter().map(|word| stem(word.as_ref())).collect::<Vec<_>>().join(" ")
}

/// A bit for each letter that a word has. A slip changes at most two.
fn letters(word: &str) -> u32 {
    word.bytes().fold(0, |letters, letter| letters | 1 << (letter % 32))
}

impl Vocabulary {
    pub fn add_name(&mut self, name: &Name) {
        let longest = self.longest.entry(stems(&name.parts()[..1])).or_default();
        *longest = name.parts().len().max(*longest);
        self.stems.insert(stems(name.parts()));
        self.names.insert(name.clone());
    }

    pub fn add_listener(&mut self, name: &[impl AsRef<str>], card: Option<Card>) {
        self.listeners.insert(stems(name));
        self.listening_cards.extend(card.filter(|card| !self.listening_cards.contains(card)));
    }

    pub fn is_listener(&self, noun: &Noun) -> bool {
        let is_meant = |&card: &Card| {
            noun.card.is_some_and(|said| said.says_rank_or_suit() && said.fits(card))
        };
        self.listeners.contains(&stems(noun.name())) || self.listening_cards.iter().any(is_meant)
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

    pub fn card_length(&self, words: &[Word]) -> usize {
        leading_card(words).1
    }

    /// The same, for a name or a card.
    pub fn noun_length(&self, words: &[Word]) -> usize {
        self.name_length(words).max(leading_card(words).1)
    }

    /// The verb that a clause starts with. There is none in "oil can", nor in "clubs look nice".
    pub fn verb(&self, words: &[Word]) -> Option<Found<'_>> {
        let (found, first) = (self.verbs.leading(words)?, &words[0].text);
        let is_plural = stem(first) != first
            && *first != found.verb.first_word()
            && self.noun_length(words) > 0;
        let name = self.name_length(words);
        let is_name =
            name > found.length() && !words.iter().take(name + 1).any(|word| word.has_article);
        (!is_plural && !is_name).then_some(found)
    }

    pub fn basic(&self, verb: Basic) -> Option<Arc<Verb>> {
        self.verbs.leading(&[Word::new(verb.name(), 0)]).map(|found| Arc::clone(found.verb))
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

    /// The verbs, commands and words of grammar that could be within some slips of a word.
    pub fn common_words_near(&self, word: &str, slips: usize) -> impl Iterator<Item = &str> {
        let common = self.common.get_or_init(|| {
            let shared = ENGLISH.classes.first_words().chain(ENGLISH.commands.first_words());
            let all = shared.chain(self.verbs.first_words()).chain(["dont", "card"]);
            all.map(|word| (letters(word), word.to_owned())).collect()
        });
        let own = letters(word);
        let near = common
            .iter()
            .filter(move |(other, _)| (own ^ other).count_ones() as usize <= 2 * slips);
        near.map(|(_, word)| word.as_str())
    }

    /// Whether a word is one of grammar, a verb, or the start of a name.
    pub fn knows(&self, word: &Word) -> bool {
        let alone = std::slice::from_ref(word);
        !word.is_content()
            || word.is(Class::Title)
            || self.longest.contains_key(stem(&word.text))
            || self.verbs.leading(alone).is_some()
            || leading_card(alone).1 > 0
            || ENGLISH.letters.contains_key(&word.text)
            || ENGLISH.openings.starts(&word.text)
            || ENGLISH.commands.starts(&word.text)
    }
}
