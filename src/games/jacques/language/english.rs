//! The word lists in `english.toml`, which every story shares.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use serde::Deserialize;

/// A mistake in the file would leave this empty, and fail every test of the parser.
pub static ENGLISH: LazyLock<English> =
    LazyLock::new(|| toml::from_str(include_str!("english.toml")).unwrap_or_default());

#[derive(Default, Deserialize)]
pub struct English {
    pub articles: Terms,
    pub padding: Terms,
    pub determiners: Terms,
    pub joiners: Terms,
    pub breaks: Terms,
    pub refusals: Terms,
    pub dismissals: Terms,
    pub forbearances: Vec<[String; 2]>,
    pub rescued: Terms,
    pub hedges: Terms,
    pub pronouns: Terms,
    pub prepositions: Terms,
    pub opposites: Vec<[String; 2]>,
    pub directions: Terms,
    pub fillers: Terms,
    pub transitive: Terms,
    pub same: HashMap<String, String>,
    pub letters: HashMap<String, String>,
    pub alone: HashMap<String, String>,
    pub commands: BTreeMap<Command, Terms>,
    pub verbs: BTreeMap<String, Terms>,
    pub answers: HashMap<String, String>,
}

/// What a player can do in every story.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Look,
    Inventory,
    Again,
    Back,
    Undo,
    Hint,
    Options,
}

impl English {
    /// Whether a word is grammar or politeness, rather than something to act on.
    pub fn is_small(&self, word: &str) -> bool {
        let Self { articles, determiners, joiners, breaks, refusals, hedges, .. } = self;
        let grammar = [articles, determiners, joiners, breaks, refusals, hedges];
        let rest = [&self.dismissals, &self.pronouns, &self.prepositions, &self.fillers];
        grammar.into_iter().chain(rest).any(|terms| terms.has(word))
    }
}

/// Terms of one or more words, written with commas between them.
#[derive(Default, Deserialize)]
#[serde(from = "String")]
pub struct Terms {
    terms: Vec<String>,
    /// A bit for the outline of each term and of its first word. Loading a story looks up every
    /// word of every phrase, and this turns most of them away without a search.
    sieve: [u32; SIEVE],
}

const SIEVE: usize = 32;

/// A word's place in a sieve, from its first letter and its length.
fn outline(word: &str) -> (usize, u32) {
    (word.bytes().next().map_or(0, usize::from) % SIEVE, 1 << (word.len() % SIEVE))
}

impl From<String> for Terms {
    fn from(text: String) -> Self {
        let terms = text.split(',').map(str::trim).filter(|term| !term.is_empty());
        let (terms, mut sieve): (Vec<_>, _) = (terms.map(str::to_owned).collect(), [0; SIEVE]);
        let openings = terms.iter().filter_map(|term| term.split(' ').next());
        for (row, bit) in terms.iter().map(String::as_str).chain(openings).map(outline) {
            sieve[row] |= bit;
        }
        Self { terms, sieve }
    }
}

impl Terms {
    fn may_start_with(&self, word: &str) -> bool {
        let (row, bit) = outline(word);
        self.sieve[row] & bit != 0
    }

    pub fn has(&self, term: &str) -> bool {
        self.may_start_with(term) && self.iter().any(|known| known == term)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().map(String::as_str)
    }

    /// The length in words of a term that `words` starts with.
    pub fn leading(&self, words: &[String]) -> Option<usize> {
        let first = words.first().filter(|first| self.may_start_with(first))?;
        let initial = first.bytes().next();
        let alike = self.iter().filter(|term| term.bytes().next() == initial);
        alike.filter(|term| term.starts_with(first)).find_map(|term| {
            let length = term.split(' ').count();
            term.split(' ').eq(words.iter().take(length)).then_some(length)
        })
    }
}
