//! Words, and what they can stand for. Nothing here knows how a game stands.

mod cards;
mod english;
mod phrase;
mod verbs;
mod words;

pub use cards::{Description, card_words, described_cards};
pub use english::{Command, ENGLISH, Terms};
pub use phrase::{MOST_WORDINGS, Part, Phrase, Slot, wordings};
pub use verbs::{Verb, Verbs};
pub use words::{MOST_WORDS, Name, Places, Word, spellings, words};
