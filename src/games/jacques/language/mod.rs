//! English, as far as a story needs it. Nothing here knows a story or how a game stands.
//!
//! A line is cut into [`words`], and the words into [`clauses`]. The [`grammar`] reads each clause
//! as an [`action`]: a mood, a verb, and [`nouns`], which get their roles from the verb's
//! [`frames`]. An author's [`phrase`] is compiled in just the same way. The words themselves are
//! data, in `english.toml`.

mod action;
mod cards;
mod clauses;
mod dictionary;
mod english;
mod frames;
mod grammar;
mod idioms;
mod moods;
mod nouns;
mod openings;
mod phrase;
mod verbs;
mod vocabulary;
mod words;

pub use action::{Action, Joint, Mood, Object, Preposition};
pub use dictionary::is_english;
pub use english::{Answer, Class, Command, ENGLISH, Enquiry, Role};
pub use frames::Slot;
pub use grammar::actions;
pub use nouns::{Noun, objects};
pub use phrase::{Blank, MOST_WORDINGS, Phrase, wordings};
pub use verbs::{Basic, Verb, VerbMatch, Verbs};
pub use vocabulary::Vocabulary;
pub use words::{Name, Word, WordSet, are_alike, numbered, root, stem, words};
