//! A line as a row of words, each of which knows its clause and whether it is being refused.

use std::sync::Arc;

use unicode_width::UnicodeWidthChar;

use super::ENGLISH;

/// As many as [`Places`] has bits.
pub const MOST_WORDS: usize = 128;

/// Stands for any punctuation that ends a clause.
const STOP: &str = ",";

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub clause: usize,
    /// It is under a "don't".
    pub is_refused: bool,
    /// It follows "the" or "my", so it isn't a verb.
    pub is_noun: bool,
}

impl Word {
    /// The word itself, and what it might be a form of: "taking" of "take", "stair" of "stairs".
    pub fn forms(&self) -> Vec<String> {
        let text = &self.text;
        let mut forms = vec![text.clone()];
        if text.len() < 3 || !text.is_ascii() || ENGLISH.is_small(text) {
            return forms;
        }
        let singular = [text.strip_suffix('s'), text.strip_suffix("es")].into_iter().flatten();
        forms.extend(singular.filter(|stem| stem.len() > 2).map(str::to_owned));
        forms.push(format!("{text}s"));
        if let Some(stem) = text.strip_suffix("ing").filter(|stem| stem.len() > 1) {
            let (short, last) = stem.split_at(stem.len() - 1);
            forms.extend([stem.to_owned(), format!("{stem}e")]);
            forms.extend(short.ends_with(last).then(|| short.to_owned()));
        }
        forms
    }
}

/// A line's words in lower case and without accents. An ideograph is a word by itself.
pub fn spellings(line: &str) -> Vec<String> {
    let mut spaced = String::with_capacity(line.len());
    for glyph in line.to_lowercase().chars() {
        match glyph {
            'a'..='z' | ' ' => spaced.push(glyph),
            '\'' | '’' | '‘' | '`' | '´' => spaced.push('\''),
            ',' | ';' | '.' | '!' | '?' | '—' | '，' | '。' => spaced.extend([" ", STOP, " "]),
            '♠'..='♧' | '∞' | '{' | '}' => spaced.push(glyph),
            _ if glyph.width() == Some(0) => {}
            _ if !glyph.is_alphanumeric() => spaced.push(' '),
            'à'..='ɏ' => spaced.push_str(deunicode::deunicode_char(glyph).unwrap_or_default()),
            _ if glyph.width() == Some(2) => spaced.extend([' ', glyph, ' ']),
            _ => spaced.push(glyph),
        }
    }
    let bare = |word: &str| match word {
        _ if !word.contains('\'') => word.to_owned(),
        "what's" | "who's" | "let's" => word.replace('\'', ""),
        _ => word.strip_suffix("'s").unwrap_or(word).replace('\'', ""),
    };
    spaced.split_whitespace().map(bare).filter(|word| !word.is_empty()).collect()
}

/// How far a "don't" reaches.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Refusal {
    None,
    Clause,
    /// Its clause ended with nothing to refuse, so it takes the whole line: "don't, whatever
    /// happens, open the door" and "open the door? Never."
    Line,
}

/// Drops what never matters, and marks clauses and refusals.
pub fn words(spellings: &[String]) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let (mut clause, mut refusal, mut is_noun) = (0, Refusal::None, false);
    let is_bare = |words: &[Word]| words.last().is_none_or(|last| !last.is_refused);
    let mut rest = spellings;
    while let [text, after @ ..] = rest {
        let next = after.first().map_or(STOP, String::as_str);
        let is_last = after.iter().all(|text| text == STOP);
        let mut length = 1;
        if let Some(padding) = ENGLISH.padding.leading(rest) {
            length = padding;
        } else if text == "try" && next.ends_with("ing") || text == "no" && next == STOP && !is_last
        {
            // "Try opening it" and "No, open it" both mean "open it".
        } else if let Some(dismissing) = ENGLISH.dismissals.leading(rest) {
            length = dismissing;
            if rest.get(length).is_some_and(|next| next != STOP) {
                refusal = Refusal::Clause;
            }
        } else if let Some(refusing) =
            ENGLISH.refusals.leading(rest).filter(|_| spellings.len() > 1)
        {
            (length, refusal) = (refusing, Refusal::Clause);
        } else if text == STOP || ENGLISH.breaks.has(text) {
            clause += 1;
            refusal = match refusal {
                Refusal::Clause if is_bare(&words) => Refusal::Line,
                Refusal::Line => refusal,
                _ => Refusal::None,
            };
        } else if ENGLISH.joiners.has(text) {
            clause += 1;
        } else if !ENGLISH.articles.has(text) {
            let letter = ENGLISH.letters.get(text).filter(|_| is_last);
            let text = letter.or(ENGLISH.same.get(text)).unwrap_or(text).clone();
            words.push(Word { text, clause, is_refused: refusal != Refusal::None, is_noun });
        }
        is_noun = ENGLISH.determiners.has(text);
        rest = &rest[length..];
    }
    if refusal != Refusal::None && is_bare(&words) || refusal == Refusal::Line {
        words.iter_mut().for_each(|word| word.is_refused = true);
    }
    words.truncate(MOST_WORDS);
    for clause in words.chunk_by_mut(|one, next| one.clause == next.clause) {
        if is_forbearing(clause) {
            clause.iter_mut().for_each(|word| word.is_refused = true);
        }
    }
    words
}

fn is_forbearing(clause: &[Word]) -> bool {
    ENGLISH.forbearances.iter().any(|[first, second]| {
        let Some(at) = clause.iter().position(|word| word.text == *first) else { return false };
        [clause.get(at + 1), clause.last()].into_iter().flatten().any(|word| word.text == *second)
    })
}

/// Some of a line's words, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Places(u128);

impl Places {
    pub fn run(start: usize, length: usize) -> Self {
        (start..start + length).fold(Self::default(), |run, at| run.with(Self(1 << at)))
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, at: usize) -> bool {
        self.0 >> at & 1 == 1
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether these are some of the other's places, but not all.
    pub fn is_part_of(self, other: Self) -> bool {
        self != other && self.with(other) == other
    }

    pub fn first(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn is_run(self) -> bool {
        self == Self::run(self.first(), self.len())
    }
}

/// What something is called, in one word or several.
#[derive(Clone, PartialEq, Eq)]
pub struct Name(Arc<[String]>);

impl Name {
    pub fn new(text: &str) -> Option<Self> {
        let parts: Arc<[_]> = words(&spellings(text)).into_iter().map(|word| word.text).collect();
        (!parts.is_empty()).then_some(Self(parts))
    }

    pub fn parts(&self) -> &[String] {
        &self.0
    }

    /// Its length, if the words start with it exactly.
    pub fn opening(&self, words: &[Word]) -> Option<usize> {
        let said = words.get(..self.0.len())?;
        self.0.iter().zip(said).all(|(part, word)| *part == word.text).then_some(said.len())
    }

    /// Its places if it starts at this word, given each word's forms.
    pub fn at(&self, forms: &[Vec<String>], start: usize) -> Option<Places> {
        let forms = forms.get(start..start + self.0.len())?;
        let is_here = self.0.iter().zip(forms).all(|(part, forms)| forms.contains(part));
        is_here.then(|| Places::run(start, self.0.len()))
    }
}
