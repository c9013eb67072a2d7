//! A line as a row of words, each with its parts of speech.

use std::ops::{BitOr, BitOrAssign};

use unicode_width::UnicodeWidthChar;

use super::english::{Class, ENGLISH};

#[derive(Clone, Debug, Default)]
pub struct Word {
    /// In lower case and without accents.
    pub text: String,
    /// Where it starts in the line, with its article.
    pub at: usize,
    /// It came after "a" or "the", which are not words by themselves.
    pub has_article: bool,
    /// It ended in "'s".
    pub is_owner: bool,
    /// Which word of its clause it is.
    pub bit: WordSet,
    pub(in crate::games::jacques) classes: u64,
}

/// Some of a clause's words. A word that nobody typed is in no set, and nor is one past the 128th.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WordSet(u128);

impl WordSet {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);

    pub fn of<'a>(words: impl IntoIterator<Item = &'a Word>) -> Self {
        words.into_iter().fold(Self::NONE, |set, word| set | word.bit)
    }

    pub fn has(self, word: &Word) -> bool {
        self.0 & word.bit.0 != 0
    }
}

impl BitOr for WordSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for WordSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// The words as those of one clause, after so many others.
pub fn numbered(words: &[Word], earlier: usize) -> Vec<Word> {
    let bit = |place: usize| WordSet(if place < u128::BITS as usize { 1 << place } else { 0 });
    (earlier..).zip(words).map(|(place, word)| Word { bit: bit(place), ..word.clone() }).collect()
}

const fn bit(class: Class) -> u64 {
    1 << class as u64
}

impl Word {
    pub fn new(text: &str, at: usize) -> Self {
        let mut classes = ENGLISH.classes.leading(&[text]).map(|(class, _)| bit(class)).sum();
        if text == "," {
            classes = bit(Class::Stop) | bit(Class::Comma);
        } else if classes == 0 && text.len() > 5 && text.ends_with("ly") {
            classes = bit(Class::Filler);
        }
        Self { text: text.to_owned(), at, classes, ..Self::default() }
    }

    pub fn is(&self, class: Class) -> bool {
        self.classes & bit(class) != 0
    }

    pub fn is_any(&self, classes: &[Class]) -> bool {
        classes.iter().any(|&class| self.is(class))
    }

    /// Whether it is no word of grammar, and so could be a noun or a verb.
    pub fn is_content(&self) -> bool {
        self.classes.trailing_zeros() >= Class::FIRST_OF_CONTENT as u32
    }

    /// Short enough to quote.
    pub fn abridged(&self) -> String {
        self.text.chars().take(30).collect()
    }

    /// The same place in the line, spelt another way.
    pub fn respelt(&self, text: &str) -> Self {
        let Self { text, classes, .. } = Self::new(text, self.at);
        Self { text, classes, ..*self }
    }
}

impl AsRef<str> for Word {
    fn as_ref(&self) -> &str {
        &self.text
    }
}

/// A word without the ending of a plural.
pub fn stem(word: &str) -> &str {
    let Some(singular) = word.strip_suffix('s') else { return word };
    let hisses = |stem: &&str| ["ch", "sh", "ss", "x", "z"].iter().any(|end| stem.ends_with(end));
    match word.len() < 4 || singular.ends_with('s') {
        true => word,
        false => singular.strip_suffix('e').filter(hisses).unwrap_or(singular),
    }
}

/// What "hums" and "humming", or "fold" and "folded", have in common.
pub fn root(word: &str) -> &str {
    let endings = ["ing", "ed"].into_iter().filter_map(|ending| word.strip_suffix(ending));
    match endings.filter(|root| root.len() > 2 && root.is_ascii()).map(str::as_bytes).next() {
        Some([start @ .., one, other])
            if one == other && start.len() > 1 && !b"ls".contains(one) =>
        {
            &word[..start.len() + 1]
        }
        Some(root) => &word[..root.len()],
        None => stem(word),
    }
}

/// Whether two rows of words are the same, but for plurals.
pub fn are_alike(one: &[impl AsRef<str>], other: &[impl AsRef<str>]) -> bool {
    let is_alike =
        |(a, b): (&str, &str)| a.bytes().next() == b.bytes().next() && stem(a) == stem(b);
    one.len() == other.len()
        && one.iter().map(AsRef::as_ref).zip(other.iter().map(AsRef::as_ref)).all(is_alike)
}

pub fn words(line: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut article = None;
    for (at, spelling) in spellings(line) {
        if spelling == "." && words.last().is_some_and(|last| last.is(Class::Title)) {
            continue;
        }
        let (text, is_owner) = without_apostrophe(spelling);
        let text = ENGLISH.same.get(&text).unwrap_or(&text);
        for word in text.split(' ').filter(|text| !text.is_empty()).map(|text| Word::new(text, at))
        {
            if word.is(Class::Article) {
                article.get_or_insert(at);
            } else {
                let (has_article, at) = (article.is_some(), article.take().unwrap_or(at));
                words.push(Word { at, has_article, is_owner, ..word });
            }
        }
    }
    words
}

/// Each word and stop with its place. An ideograph is a word by itself.
fn spellings(line: &str) -> Vec<(usize, String)> {
    let mut found: Vec<(usize, String)> = Vec::new();
    let mut is_in_word = false;
    for (at, glyph) in line.char_indices().filter(|(_, glyph)| glyph.width() != Some(0)) {
        let by_itself = match glyph {
            ',' | '—' | '，' | '、' | '(' | ')' => Some(','),
            '.' | '!' | ';' | '…' | '。' | '！' => Some('.'),
            '?' | '？' => Some('?'),
            '&' => Some(glyph),
            _ => Some(glyph).filter(|glyph| glyph.is_alphanumeric() && glyph.width() == Some(2)),
        };
        // A backslash is a letter, so that `\n` isn't north.
        let is_letter = glyph.is_alphanumeric()
            || matches!(glyph, '♠'..='♧' | '∞' | '{' | '}' | '\\' | '\'' | '’' | '‘' | '`' | '´');
        let goes_on = std::mem::replace(&mut is_in_word, is_letter && by_itself.is_none());
        found.extend(by_itself.map(|glyph| (at, glyph.into())));
        found.extend((is_in_word && !goes_on).then(|| (at, String::new())));
        if let Some((_, word)) = found.last_mut().filter(|_| is_in_word) {
            glyph.to_lowercase().for_each(|letter| push_plain(word, letter));
        }
    }
    found
}

fn push_plain(word: &mut String, letter: char) {
    match letter {
        '’' | '‘' | '`' | '´' => word.push('\''),
        'à'..='ɏ' => word.push_str(deunicode::deunicode_char(letter).unwrap_or_default()),
        _ => word.push(letter),
    }
}

/// Writes out "we'll" and "it's", and says whether the word is a possessive.
fn without_apostrophe(word: String) -> (String, bool) {
    if !word.contains('\'') {
        return (word, false);
    }
    let word = word.trim_matches('\'');
    let (first, ending) = word.rsplit_once('\'').unwrap_or((word, ""));
    let is_subject = !Word::new(first, 0).is_content() || ENGLISH.openings.starts(first);
    let verb = match ending {
        "s" if first == "let" => "us",
        "s" if is_subject => "is",
        "s" => return (first.replace('\'', ""), true),
        "ll" => "will",
        "re" => "are",
        "d" => "would",
        "ve" => "have",
        _ => return (word.replace('\'', ""), false),
    };
    (format!("{first} {verb}"), false)
}

/// What something is called, in one word or several.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name(Box<[String]>);

impl Name {
    pub fn new(text: &str) -> Option<Self> {
        let words = words(text).into_iter().filter(|word| !word.is(Class::Stop));
        let parts: Box<[_]> = words.map(|word| word.text).collect();
        (!parts.is_empty()).then_some(Self(parts))
    }

    pub fn parts(&self) -> &[String] {
        &self.0
    }

    pub fn is(&self, words: &[impl AsRef<str>]) -> bool {
        are_alike(&self.0, words)
    }
}
