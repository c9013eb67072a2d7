//! What is wrong with a rule file, where, and how to mend it.

use std::ops::Range;
use std::path::Path;

use toml::de::{DeTable, DeValue};

use crate::engine::excerpt::Excerpt;
use crate::engine::grammar::{capitalised, list};
use crate::engine::{Failure, files};

/// Each key with dots between tables, an example of its value, and what it means.
pub type Guide = &'static [(&'static str, &'static str, &'static str)];

#[derive(Clone, Debug)]
pub struct Fault {
    place: Place,
    /// A clause in lower case.
    pub problem: String,
    /// Whole sentences.
    pub fix: String,
}

#[derive(Clone, Debug)]
enum Place {
    /// With dots between tables: `columns.build`.
    Key(&'static str),
    Bytes(Range<usize>),
}

impl Fault {
    pub fn new(key: &'static str, problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { place: Place::Key(key), problem: problem.into(), fix: fix.into() }
    }

    /// Refuses the file unless this holds.
    pub fn unless(holds: bool, key: &'static str, problem: &str, fix: &str) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::new(key, problem, fix)) }
    }

    pub fn unless_within(
        key: &'static str,
        number: usize,
        least: usize,
        most: usize,
    ) -> Result<(), Self> {
        let fix = format!("Write a number from {least} to {most}.");
        Self::unless(
            (least..=most).contains(&number),
            key,
            &format!("{key} can't be {number}"),
            &fix,
        )
    }

    /// Puts the parser's complaint in an author's words. It doesn't know of `top_keys`.
    pub(super) fn of_toml(text: &str, error: &toml::de::Error, top_keys: &[&str]) -> Self {
        let (message, span) = (error.message(), error.span().unwrap_or_default());
        let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
        let (problem, fix) = match &quoted[..] {
            [key, known @ ..] if message.starts_with("unknown field") => {
                let more = if span_of(text, key).is_some() { top_keys } else { &[] };
                let fix = choices(key, &[more, known].concat(), "The keys here are", "and");
                (format!("there is no key \"{key}\" here"), fix)
            }
            [word, known @ ..] if message.starts_with("unknown variant") => (
                format!("\"{word}\" isn't one of the choices"),
                choices(word, known, "Write", "or"),
            ),
            [key] if message.starts_with("missing field") => (
                format!("{key} is missing"),
                format!(
                    "Add a line that starts with {key} =. `arcade rules new FILE` writes a whole file."
                ),
            ),
            // A value's own reader says what would do.
            _ if message.contains(": ") && !message.starts_with("invalid") => {
                let (problem, fix) = message.split_once(": ").unwrap_or_default();
                (problem.to_owned(), format!("{}.", capitalised(fix)))
            }
            _ if message.starts_with("invalid date") => (
                "this isn't a number".to_owned(),
                "Write a range as a list, as in [2, 5].".to_owned(),
            ),
            _ => {
                let line = text.lines().nth(files::line_at(text, span.start) - 1);
                let aside = files::look_alike(line.unwrap_or_default());
                let fix = "Words go in \"quotes\", lists in [brackets], and numbers, true and false bare.";
                (format!("{}{aside}", in_plain_words(message)), fix.to_owned())
            }
        };
        Self { place: Place::Bytes(span), problem, fix }
    }

    /// If this is about a key that is in the wrong table, says where it belongs.
    pub fn with_guide(mut self, guide: &[Guide]) -> Self {
        let is_it = |key: &str| self.problem == format!("there is no key \"{key}\" here");
        let mut paths = guide
            .iter()
            .copied()
            .flatten()
            .map(|(path, ..)| path.split_once('.').unwrap_or(("", path)));
        match paths.find(|(_, key)| is_it(key)) {
            Some(("", _)) => self.fix = "Move it up, above the first [table].".to_owned(),
            Some((table, _)) => self.fix = format!("It belongs under [{table}]."),
            None => {}
        }
        self
    }

    fn span(&self, text: &str) -> Range<usize> {
        match &self.place {
            Place::Bytes(span) => span.clone(),
            Place::Key(key) => span_of(text, key).unwrap_or_default(),
        }
    }

    pub fn line(&self, text: &str) -> usize {
        files::line_at(text, self.span(text).start)
    }

    /// On one line.
    pub fn briefly(&self, path: &Path, text: &str) -> Failure {
        files::unusable_line(path, self.line(text), format!("{}. {}", self.problem, self.fix))
    }

    /// With the lines around it.
    pub fn in_full(&self, path: &Path, text: &str) -> String {
        let (span, Self { problem, fix, .. }) = (self.span(text), self);
        Excerpt { path, text, span, problem, note: None, fix }.render()
    }
}

/// Where a key's value is written or, if it is left out, the table that it would be in.
pub(super) fn span_of(text: &str, key: &str) -> Option<Range<usize>> {
    let root = DeTable::parse(text).ok()?;
    let (first, second) = key.split_once('.').unwrap_or((key, ""));
    let outer = root.get_ref().get(first)?;
    let inner = if let DeValue::Table(table) = outer.get_ref() { table.get(second) } else { None };
    Some(inner.unwrap_or(outer).span())
}

fn choices(wrong: &str, known: &[&str], lead: &str, joiner: &str) -> String {
    let likeness = |word: &&&str| (100.0 * strsim::jaro_winkler(&wrong.to_lowercase(), word)) as u8;
    let nearest = known.iter().max_by_key(likeness).filter(|word| likeness(word) >= 80);
    let guess = nearest.map(|word| format!("Did you mean {word}? ")).unwrap_or_default();
    format!("{guess}{lead} {}.", list(known, joiner))
}

fn in_plain_words(message: &str) -> String {
    let terms = [
        ("invalid type: ", "this is a "),
        ("invalid value: ", "this is a "),
        (", expected ", ", where it takes "),
        ("a integer", "number"),
        ("a sequence", "a list"),
        ("a boolean", "true or false"),
        ("usize", "a whole number from 0 up"),
        ("i16", "a whole number"),
    ];
    let message =
        terms.iter().fold(message.to_owned(), |it, (term, plain)| it.replace(term, plain));
    message.replace("is number", "is the number")
}
