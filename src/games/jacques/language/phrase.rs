//! A phrase that an author wrote, compiled to the action that a player's line is compared with.

use std::ops::Range;

use super::action::{Action, Mood};
use super::english::{Class, ENGLISH};
use super::frames::Slot;
use super::grammar::actions;
use super::vocabulary::Vocabulary;
use super::words::{Word, words};

pub const MOST_WORDINGS: usize = 200;

/// What stands between braces in a phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blank {
    Card,
    Cards,
    Thing,
    Number,
    Word,
}

impl Blank {
    const ALL: [Self; 5] = [Self::Card, Self::Cards, Self::Thing, Self::Number, Self::Word];

    pub const fn text(self) -> &'static str {
        match self {
            Self::Card => "{card}",
            Self::Cards => "{cards}",
            Self::Thing => "{thing}",
            Self::Number => "{number}",
            Self::Word => "{word}",
        }
    }

    pub fn named(text: &str) -> Option<Self> {
        text.starts_with('{').then(|| Self::ALL.into_iter().find(|blank| blank.text() == text))?
    }
}

pub struct Phrase {
    pub text: String,
    /// Its bytes in the story's file.
    pub span: Range<usize>,
    /// The author didn't write it, so it gives way to a phrase that they did.
    pub is_implied: bool,
    /// It has only its words until it is compiled.
    pub action: Action,
    /// It is several actions, as "light the lamp and wait" is, and so is matched word for word.
    pub is_chain: bool,
    /// It is a magic word, a question or in another language, so that it has no grammar to go by.
    pub is_literal: bool,
}

impl Phrase {
    pub fn new(text: &str, span: Range<usize>) -> Self {
        let action = Action { words: words(text), ..Action::default() };
        Self {
            text: text.to_owned(),
            span,
            is_implied: false,
            action,
            is_chain: false,
            is_literal: false,
        }
    }

    /// This waits until the story's vocabulary is whole. An author is trusted to have put the right
    /// kind of thing in each slot, and to mean every noun.
    pub fn compile(&mut self, vocabulary: &Vocabulary) {
        match <[Action; 1]>::try_from(actions(self.words(), vocabulary, &|_| true)) {
            Ok([action]) => self.action = action,
            Err(_) => self.is_chain = true,
        }
        self.action.apply_frames(&|slot, _| slot != Slot::Place);
        let is_shared = self
            .action
            .verb
            .as_ref()
            .map(|verb| verb.senses().any(|name| ENGLISH.verbs.contains_key(name)));
        self.is_literal = self.action.mood != Mood::Command
            || !is_shared.unwrap_or(!self.action.objects.is_empty());
    }

    pub fn words(&self) -> &[Word] {
        &self.action.words
    }

    pub fn is_empty(&self) -> bool {
        self.words().iter().all(|word| word.is(Class::Stop))
    }

    pub fn has(&self, blank: Blank) -> bool {
        self.text.contains(blank.text())
    }

    /// Whether it has a blank for any number or word.
    pub fn takes_anything(&self) -> bool {
        self.has(Blank::Number) || self.has(Blank::Word)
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
