//! A phrase that an author wrote, for a player's line to be matched with.

use std::ops::Range;
use std::sync::OnceLock;

use super::english::Class;
use super::grammar::sentences;
use super::sentence::Sentence;
use super::vocabulary::Vocabulary;
use super::words::{Word, has, words};

pub const MOST_WORDINGS: usize = 200;

pub struct Phrase {
    pub text: String,
    /// Its bytes in the story's file.
    pub span: Range<usize>,
    /// The author didn't write it, so it gives way to a phrase that they did.
    pub is_implied: bool,
    pub words: Vec<Word>,
    /// Read when it is first needed, by which time the story's vocabulary is whole.
    sentence: OnceLock<Option<Box<Sentence>>>,
}

impl Phrase {
    pub fn new(text: &str, span: Range<usize>) -> Self {
        let (text, words) = (text.to_owned(), words(text));
        Self { text, span, is_implied: false, words, sentence: OnceLock::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|word| word.is(Class::Stop))
    }

    /// Whether it has a blank for any number or word.
    pub fn takes_anything(&self) -> bool {
        has(&self.words, &["{number}", "{word}"])
    }

    /// `None` if it is several, as "light the lamp and wait" is. That is matched word for word.
    pub fn sentence(&self, vocabulary: &Vocabulary) -> Option<&Sentence> {
        let read = || {
            let mut all = sentences(&self.words, self.text.len(), vocabulary, &|_| true);
            all.pop().filter(|_| all.is_empty()).map(Box::new)
        };
        self.sentence.get_or_init(read).as_deref()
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
