//! A phrase that an author wrote, as the slots that a player's line has to fill.

use super::cards::leading_card;
use super::{ENGLISH, Name, Verb, Verbs, Word, spellings, words};
use crate::engine::cards::Card;
use crate::games::jacques::story::{Id, Span, Thing};

pub const MOST_WORDINGS: usize = 200;

/// Longer phrases are cut here, since matching tries every way of filling the slots.
const MOST_SLOTS: usize = 24;

pub struct Phrase {
    pub text: String,
    pub span: Span,
    pub parts: Vec<Part>,
    /// The author didn't write it, so it gives way to a phrase that they did.
    pub is_implied: bool,
}

pub struct Part {
    pub slot: Slot,
    pub is_optional: bool,
    /// The phrase itself says "don't".
    pub is_refused: bool,
}

#[derive(PartialEq, Eq)]
pub enum Slot {
    Verb(Verb),
    Word(String),
    /// Any of the things that go by the name that was written.
    Thing(Vec<Id<Thing>>),
    Card(Card),
    AnyThing,
    AnyCard,
}

type Things<'a> = [(Id<Thing>, &'a [Name])];

impl Phrase {
    pub fn new(text: &str, span: Span, verbs: &Verbs, things: &Things) -> Self {
        let words = words(&spellings(text));
        let mut parts = Vec::new();
        let mut at = 0;
        while at < words.len() && parts.len() < MOST_SLOTS {
            let verb = if at == 0 { verbs.opening(&words) } else { None };
            let verb = verb.map(|(verb, length)| (Slot::Verb(verb), length));
            let (slot, length) = verb.unwrap_or_else(|| noun(&words[at..], things));
            parts.push(Part { slot, is_optional: false, is_refused: words[at].is_refused });
            at += length;
        }
        mark_optional(&mut parts, verbs);
        Self { text: text.to_owned(), span, parts, is_implied: false }
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        self.parts.iter().map(|part| &part.slot)
    }
}

/// The slot that these words start with, and how many of them it takes.
fn noun(words: &[Word], things: &Things) -> (Slot, usize) {
    let (said, length) = leading_card(words);
    if let Some(card) = said.card() {
        return (Slot::Card(card), length);
    }
    let lengths = |&(thing, names): &(Id<Thing>, &[Name])| {
        Some((thing, names.iter().filter_map(|name| name.opening(words)).max()?))
    };
    let named: Vec<_> = things.iter().filter_map(lengths).collect();
    match named.iter().map(|&(_, length)| length).max() {
        Some(length) if length > 1 || !ENGLISH.prepositions.has(&words[0].text) => {
            let longest = named.iter().filter(|named| named.1 == length);
            (Slot::Thing(longest.map(|&(thing, _)| thing).collect()), length)
        }
        _ => match words[0].text.as_str() {
            "{card}" => (Slot::AnyCard, 1),
            "{thing}" => (Slot::AnyThing, 1),
            word => (Slot::Word(word.to_owned()), 1),
        },
    }
}

/// Players leave out prepositions, the "go" before a direction and the "play" before a card.
fn mark_optional(parts: &mut [Part], verbs: &Verbs) {
    let is_preposition =
        |part: &Part| matches!(&part.slot, Slot::Word(word) if ENGLISH.prepositions.has(word));
    // All that "jump in" has to go on is its "in".
    if parts.iter().filter(|part| !is_preposition(part)).count() > 1 {
        parts.iter_mut().for_each(|part| part.is_optional = is_preposition(part));
    }
    if let [Part { slot: Slot::Verb(verb), is_optional, .. }, object, ..] = parts {
        *is_optional = match &object.slot {
            Slot::Word(word) => verbs.name(*verb) == "go" && ENGLISH.directions.has(word),
            Slot::Card(_) | Slot::AnyCard => verbs.name(*verb) == "play",
            _ => false,
        };
    }
}

/// "open/try the door" is "open the door" and "try the door". `None` if there are too many.
pub fn wordings(pattern: &str) -> Option<Vec<String>> {
    let mut wordings = vec![String::new()];
    for choices in pattern.split_whitespace() {
        if wordings.len() * choices.split('/').count() > MOST_WORDINGS {
            return None;
        }
        let longer = |start: &String| -> Vec<String> {
            choices.split('/').map(|word| joined(start, word)).collect()
        };
        wordings = wordings.iter().flat_map(longer).collect();
    }
    Some(wordings)
}

fn joined(start: &str, word: &str) -> String {
    let gap = if start.is_empty() || word.is_empty() { "" } else { " " };
    [start, gap, word].concat()
}
