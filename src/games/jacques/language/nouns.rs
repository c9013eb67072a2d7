//! The grammar of noun phrases, which every verb shares:
//!
//! ```text
//! phrase = [phrase "'s"] {determiner | adjective} name ["of" phrase] [relative clause]
//! object = [preposition] phrase | way | manner
//! ```

use std::fmt;

use super::action::{Object, Preposition};
use super::cards::leading_card;
use super::english::{Class, ENGLISH, Role};
use super::phrase::Blank;
use super::vocabulary::Vocabulary;
use super::words::{Word, WordSet};
use crate::engine::cards::CardName;

#[derive(Clone, Debug, Default)]
pub struct Noun {
    /// Its determiners and adjectives, and then its name. It is never empty in an action.
    pub words: Vec<Word>,
    /// How many of them come before its name: "his gloved" in "his gloved hand".
    pub qualifiers: usize,
    pub card: Option<CardName>,
    /// "*The clown's* hand", "the top of *the tower*".
    pub owner: Option<Box<Noun>>,
    /// "The flower *that he is wearing*", "the thing *sticking out of his pocket*".
    pub clause: Vec<Word>,
}

impl Noun {
    pub fn of(words: &[Word]) -> Self {
        Self { words: words.to_vec(), ..Self::default() }
    }

    pub fn name(&self) -> &[Word] {
        &self.words[self.qualifiers..]
    }

    /// Its last word, by itself.
    pub fn head(&self) -> &[Word] {
        &self.words[self.words.len().saturating_sub(1)..]
    }

    /// Whether it is a single word of this class.
    pub fn is(&self, class: Class) -> bool {
        matches!(&self.words[..], [word] if word.is(class))
    }

    pub fn has(&self, text: &str) -> bool {
        self.words.iter().any(|word| word.text == text)
    }

    pub fn blank(&self) -> Option<Blank> {
        if let [word] = &self.words[..] { Blank::named(&word.text) } else { None }
    }
}

/// Its own words, as they were typed.
impl fmt::Display for Noun {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let spelt =
            |word: &Word| format!("{}{}", if word.has_article { "the " } else { "" }, word.text);
        f.write_str(&self.words.iter().map(spelt).collect::<Vec<_>>().join(" "))
    }
}

/// Each has the role that its preposition usually gives, until a frame gives it another.
pub fn objects(mut words: &[Word], vocabulary: &Vocabulary) -> Vec<Object> {
    let mut objects: Vec<Object> = Vec::new();
    // The preposition that is waiting for its noun, and whether an "and" is.
    let (mut waiting, mut is_listed) = (None::<Preposition>, false);
    while let Some(word) = words.first() {
        let mut length = 1;
        if let Some((found, taken)) = preposition(words, objects.is_empty(), vocabulary) {
            // "From under the leg" is a source.
            match waiting.as_mut().filter(|first| first.role == Role::Source) {
                Some(first) => first.words |= found.words,
                None => waiting = Some(found),
            }
            (length, is_listed) = (taken, false);
        } else if word.is_any(&[Class::Joiner, Class::Stop]) {
            is_listed = true;
        } else if let Some((noun, taken)) = phrase(words, vocabulary) {
            let listed = objects.last().filter(|_| std::mem::take(&mut is_listed));
            let role = waiting.as_ref().map(|one| one.role).or(listed.map(|earlier| earlier.role));
            let object = Object::new(role.unwrap_or(Role::Object), noun);
            objects.push(Object {
                preposition: waiting.take(),
                is_listed: listed.is_some(),
                ..object
            });
            length = taken;
        } else if word.is_any(&[Class::Way, Class::Filler]) {
            let role = if word.is(Class::Way) { Role::Way } else { Role::Manner };
            objects.push(Object::new(role, Noun::of(&words[..1])));
        }
        words = &words[length..];
    }
    objects
}

/// The preposition that the words start with, if a noun follows it, and its length.
fn preposition(
    words: &[Word],
    follows_verb: bool,
    vocabulary: &Vocabulary,
) -> Option<(Preposition, usize)> {
    let (role, length) = ENGLISH.prepositions.leading(words).next()?;
    let next = words.get(length)?;
    let is_way = words[0].is(Class::Way) && length == 1;
    let has_noun = !is_way || bare_phrase(&words[length..], vocabulary).is_some();
    // In "wipe off the lipstick" nothing comes off anything.
    let is_particle = follows_verb && is_way && role == Role::Source;
    let is_name = words[0].has_article
        || vocabulary.name_length(words) > length
        || vocabulary.card_length(words) > 0;
    let found =
        Preposition { text: words[0].text.to_string(), role, words: WordSet::of(&words[..length]) };
    (has_noun && !is_particle && !is_name && !next.is(Class::Stop)).then_some((found, length))
}

/// The noun phrase that the words start with, and its length.
fn phrase(words: &[Word], vocabulary: &Vocabulary) -> Option<(Noun, usize)> {
    let mut noun = bare_phrase(words, vocabulary)?;
    let mut length = noun.words.len();
    while noun.head()[0].is_owner
        && let Some(owned) = bare_phrase(&words[length..], vocabulary)
    {
        length += owned.words.len();
        noun = Noun { owner: Some(Box::new(noun)), ..owned };
    }
    if words.get(length).is_some_and(|next| next.is(Class::Of))
        && let Some(owner) = bare_phrase(&words[length + 1..], vocabulary)
    {
        length += 1 + owner.words.len();
        noun.owner = Some(Box::new(owner));
    }
    if !noun.is(Class::Pronoun) && !noun.is(Class::All) {
        noun.clause = words[length..][..clause_length(&words[length..], vocabulary)].to_vec();
    }
    length += noun.clause.len();
    Some((noun, length))
}

/// Any determiners and adjectives, and then a name, a card or a last word.
fn bare_phrase(words: &[Word], vocabulary: &Vocabulary) -> Option<Noun> {
    let ending_at = |qualifiers: usize, length: usize, card| {
        Some(Noun { qualifiers, card, ..Noun::of(&words[..qualifiers + length]) })
    };
    let mut last_word = None;
    for (at, word) in
        words.iter().enumerate().take_while(|(at, word)| *at == 0 || !word.has_article)
    {
        let (name, (card, length)) =
            (vocabulary.name_length(&words[at..]), leading_card(&words[at..]));
        let is_determined = word.has_article || at > 0 && words[at - 1].is(Class::Determiner);
        let is_grammar = word.is_any(&[Class::Way, Class::Determiner, Class::Preposition]);
        if name > length && (name > 1 || is_determined || !is_grammar) {
            return ending_at(at, name, None);
        } else if length > 0 {
            return ending_at(at, length, Some(card));
        } else if opens_clause(&words[at..], last_word.is_some(), vocabulary) {
            break;
        } else if word.is_owner || at == 0 && is_pronoun(words, vocabulary) {
            return ending_at(at, 1, None);
        } else if word.is_content() || is_determined && word.is(Class::Way) {
            last_word = Some(at);
        } else if !word.is(Class::Determiner) || last_word.is_some() {
            break;
        }
    }
    ending_at(last_word?, 1, None)
}

/// "Her" is a pronoun in "give her the key", but not in "take her seat".
fn is_pronoun(words: &[Word], vocabulary: &Vocabulary) -> bool {
    let owns = || {
        let next = words.get(1).filter(|next| !next.has_article && next.is_content());
        words[0].is(Class::Determiner)
            && next.is_some()
            && bare_phrase(&words[1..], vocabulary).is_some()
    };
    words[0].is_any(&[Class::Pronoun, Class::All]) && !owns()
}

/// "That is…", "which he…", or after a noun a participle with a place: "lying on…".
fn opens_clause(words: &[Word], follows_noun: bool, vocabulary: &Vocabulary) -> bool {
    let [first, next, ..] = words else { return false };
    let is_relative = first.is(Class::Relative)
        && (next.is_any(&[Class::Auxiliary, Class::Subject])
            || follows_noun && !first.is(Class::Determiner));
    let is_participle = ["ing", "ed"].iter().any(|ending| first.text.ends_with(ending))
        && next.is_any(&[Class::Preposition, Class::Way])
        && vocabulary.noun_length(words) == 0;
    !first.has_article
        && (is_relative
            || follows_noun
                && (is_participle || first.is(Class::Subject) && !first.is(Class::Pronoun)))
}

/// A relative clause has at most one preposition, straight after its verb. The next belongs to the
/// main verb: "throw the card that was in the nest *at the gull*".
fn clause_length(words: &[Word], vocabulary: &Vocabulary) -> usize {
    if !opens_clause(words, true, vocabulary) {
        return 0;
    }
    let is_noun =
        |word: &Word| word.has_article || vocabulary.noun_length(std::slice::from_ref(word)) > 0;
    let ends_it = |&at: &usize| {
        let role = ENGLISH.prepositions.leading(&words[at..]).next().map(|found| found.0);
        let is_aimed = role == Some(Role::Tool) || words[at].is(Class::Aim);
        words[at].is_any(&[Class::Joiner, Class::Stop])
            || role.is_some() && at + 1 < words.len() && (is_aimed || is_noun(&words[at - 1]))
    };
    (1..words.len()).find(ends_it).unwrap_or(words.len())
}
