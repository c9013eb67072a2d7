//! The word lists in `english.toml`, which every story shares.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::LazyLock;

use serde::Deserialize;

use super::frames::Frames;

/// A mistake in the file would leave this empty, and fail every test of the parser.
pub static ENGLISH: LazyLock<English> =
    LazyLock::new(|| toml::from_str(include_str!("english.toml")).unwrap_or_default());

#[derive(Default, Deserialize)]
pub struct English {
    pub classes: TermIndex<Class>,
    pub openings: TermIndex<Opening>,
    pub courtesies: TermIndex<Courtesy>,
    pub prepositions: TermIndex<Role>,
    pub frames: HashMap<String, Frames>,
    pub enquiries: TermIndex<Enquiry>,
    pub commands: TermIndex<Command>,
    pub topics: TermIndex<Command>,
    pub idioms: Vec<Idiom>,
    pub opposites: Vec<[String; 2]>,
    pub same: HashMap<String, String>,
    pub letters: HashMap<String, String>,
    pub inner_letters: HashMap<String, String>,
    pub needs_object: HashMap<String, String>,
    pub alone: HashMap<String, String>,
    pub verbs: BTreeMap<String, String>,
    pub answers: HashMap<String, Answer>,
    pub refusals: HashMap<String, Answer>,
}

/// A part of speech. `english.toml` says what each is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Class {
    Article,
    Determiner,
    Pronoun,
    Subject,
    All,
    Auxiliary,
    Relative,
    Preposition,
    Way,
    Compass,
    Retreat,
    Filler,
    Stop,
    Comma,
    Query,
    Joiner,
    And,
    Or,
    But,
    So,
    Then,
    To,
    Of,
    Aim,
    Not,
    Be,
    Mine,
    Back,
    Like,
    Adjective,
    Act,
    Body,
    Stairs,
    Theirs,
    Title,
    Retraction,
    Courtesy,
    If,
    Speaker,
    Somebody,
    Male,
    Female,
    Plural,
    Recent,
    Generic,
    Human,
    Intent,
    Floor,
    Side,
    Number,
    Abstract,
    Going,
    Visit,
}

impl Class {
    /// A word of this class or a later one may still be a noun or a verb.
    pub const FIRST_OF_CONTENT: Self = Self::Adjective;
}

/// Words that may come before the verb of a move that can't be taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Courtesy {
    Opening,
}

/// What a question wants to know. Of several, the first here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Enquiry {
    Personal,
    Advice,
    Risk,
    Whereabouts,
    Detail,
}

/// What the words before a verb do to its clause. Of several, the last here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opening {
    Plain,
    Statement,
    Hedge,
    Condition,
    Refusal,
    Question,
    Reason,
}

/// The part that a noun plays in an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// No preposition, and no other object, says what it is for.
    Object,
    /// What is moved or used: "throw *the Joker* at him", "hit him with *the Joker*".
    Tool,
    /// What that is done to.
    Target,
    Source,
    Route,
    Beside,
    Under,
    Topic,
    Except,
    /// A direction with no noun: "go *north*", "jump *in*".
    Way,
    /// "Knock *quietly*".
    Manner,
}

/// A word about the game, which every story answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Command {
    Look,
    Inventory,
    Exits,
    Map,
    Score,
    About,
    Hint,
    Options,
    Again,
    Back,
    Undo,
    Redo,
    Help,
    Save,
    Restore,
    Transcript,
    Restart,
    Quit,
    Verbose,
    Brief,
    Journal,
    Topics,
    Yes,
    No,
}

/// What a verb gets when the story has no answer of its own. Without `alone` it needs an object.
#[derive(Deserialize)]
pub struct Answer {
    pub alone: Option<String>,
    pub thing: Option<String>,
    pub person: Option<String>,
}

/// A turn of phrase, and the same put plainly.
#[derive(Deserialize)]
#[serde(from = "[String; 2]")]
pub struct Idiom {
    pub pattern: Vec<String>,
    pub plain: Vec<String>,
    /// Nothing may come before it in the clause.
    pub is_first: bool,
    /// A clause without one of these words needn't be tried.
    pub key: Vec<String>,
}

impl From<[String; 2]> for Idiom {
    fn from(pair: [String; 2]) -> Self {
        let split = |text: &str, mark| text.split(mark).map(str::to_owned).collect::<Vec<_>>();
        let is_first = pair[0].starts_with('^');
        let [pattern, plain] = pair.map(|text| split(text.trim_start_matches('^'), ' '));
        let key = pattern.iter().find(|part| !is_slot(part)).map(|part| split(part, '/'));
        Self { key: key.unwrap_or_default(), is_first, pattern, plain }
    }
}

pub fn is_slot(part: &str) -> bool {
    part.starts_with(char::is_uppercase)
}

/// Terms of one or more words, each of a kind.
#[derive(Deserialize)]
#[serde(from = "BTreeMap<K, String>", bound = "K: Deserialize<'de> + Copy + Ord")]
pub struct TermIndex<K> {
    /// By their first word: the words after it, the longest first.
    terms: HashMap<String, Vec<(Vec<String>, K)>>,
}

impl<K> Default for TermIndex<K> {
    fn default() -> Self {
        Self { terms: HashMap::new() }
    }
}

impl<K: Copy> From<BTreeMap<K, String>> for TermIndex<K> {
    fn from(lists: BTreeMap<K, String>) -> Self {
        let mut table = Self::default();
        for (kind, term) in
            lists.iter().flat_map(|(&kind, list)| terms(list).map(move |t| (kind, t)))
        {
            let mut words = term.split(' ').map(str::to_owned);
            let alike = table.terms.entry(words.next().unwrap_or_default()).or_default();
            alike.push((words.collect(), kind));
            alike.sort_by_key(|(rest, _)| usize::MAX - rest.len());
        }
        table
    }
}

impl<K: Copy> TermIndex<K> {
    /// Each term that the words start with, as its kind and its length, the longest first.
    pub fn leading<W: AsRef<str>>(&self, words: &[W]) -> impl Iterator<Item = (K, usize)> {
        let alike = words.first().and_then(|first| self.terms.get(first.as_ref()));
        let follows = |(rest, _): &&(Vec<String>, K)| {
            rest.len() < words.len() && rest.iter().zip(&words[1..]).all(|(a, b)| a == b.as_ref())
        };
        alike.into_iter().flatten().filter(follows).map(|(rest, kind)| (*kind, rest.len() + 1))
    }

    /// The kind of the term that is all of these words.
    pub fn whole<W: AsRef<str>>(&self, words: &[W]) -> Option<K> {
        self.leading(words).next().filter(|found| found.1 == words.len()).map(|found| found.0)
    }

    /// Each term that stands anywhere in the words, with its place.
    pub fn within<W: AsRef<str>>(&self, words: &[W]) -> impl Iterator<Item = (K, Range<usize>)> {
        (0..words.len()).filter_map(|at| {
            self.leading(&words[at..]).next().map(|(kind, length)| (kind, at..at + length))
        })
    }

    pub fn starts(&self, word: &str) -> bool {
        self.terms.contains_key(word)
    }

    pub fn first_words(&self) -> impl Iterator<Item = &str> {
        self.terms.keys().map(String::as_str)
    }
}

/// The members of a list that is written with commas between them.
pub fn terms(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|term| !term.is_empty())
}

#[test]
fn the_file_loads() {
    toml::from_str::<English>(include_str!("english.toml")).unwrap();
}
