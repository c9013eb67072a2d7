//! Reading TOML values with their places in the file. A value of the wrong shape is noted as a
//! fault and read as empty, so that one pass finds every mistake.

use std::cell::RefCell;

use toml::de::{DeTable, DeValue};
use unicode_width::UnicodeWidthStr;

use super::{Fault, Span, closest};
use crate::engine::grammar::list;
use crate::engine::text::printable;

/// The search for a likely name is slow, and nobody reads this far down a list of faults.
const MOST_SUGGESTIONS: usize = 100;

#[derive(Default)]
pub struct Faults(RefCell<Vec<Fault>>);

impl Faults {
    pub fn into_vec(self) -> Vec<Fault> {
        self.0.into_inner()
    }
}

/// A value, or the place where one is missing.
#[derive(Clone)]
pub struct Field<'a> {
    pub key: &'a str,
    pub key_span: Span,
    pub span: Span,
    value: Option<&'a DeValue<'a>>,
    faults: &'a Faults,
}

impl<'a> Field<'a> {
    pub fn root(value: &'a DeValue<'a>, faults: &'a Faults) -> Self {
        Self { key: "", key_span: 0..0, span: 0..0, value: Some(value), faults }
    }

    pub fn fault(&self, problem: impl Into<String>, fix: impl Into<String>) {
        self.faults.0.borrow_mut().push(Fault::new(&self.span, problem, fix));
    }

    /// The same field, for a fault that is in its key.
    pub fn at_key(&self) -> Self {
        Self { span: self.key_span.clone(), ..self.clone() }
    }

    /// Notes a name that means nothing, and offers the likeliest one that does.
    pub fn unknown<'n>(
        &self,
        problem: String,
        wrong: &str,
        known: impl IntoIterator<Item = &'n str>,
        otherwise: String,
    ) {
        let is_early = self.faults.0.borrow().len() < MOST_SUGGESTIONS;
        let likely = is_early.then(|| closest(wrong, known)).flatten();
        self.fault(problem, likely.map_or(otherwise, |name| format!("did you mean `{name}`?")));
    }

    pub fn is_present(&self) -> bool {
        self.value.is_some()
    }

    pub fn is_table(&self) -> bool {
        self.as_table().is_some()
    }

    fn as_table(&self) -> Option<&'a DeTable<'a>> {
        self.value?.as_table()
    }

    fn mismatch(&self, wanted: &str, example: &str) {
        if let Some(value) = self.value {
            let problem =
                format!("`{}` should be {wanted}, not this {}", self.key, value.type_str());
            self.fault(problem, format!("write it as {example}"));
        }
    }

    pub fn get(&self, key: &'a str) -> Self {
        match self.as_table().and_then(|table| table.get_key_value(key)) {
            Some((name, value)) => Self {
                key,
                key_span: name.span(),
                span: value.span(),
                value: Some(value.get_ref()),
                faults: self.faults,
            },
            None => Self { key, value: None, ..self.at_key() },
        }
    }

    pub fn required(self, example: &str) -> Self {
        if !self.is_present() {
            self.fault(
                format!("`{}` is missing", self.key),
                format!("add {} = {example}", self.key),
            );
        }
        self
    }

    /// A table's entries, in the file's order.
    pub fn entries(&self) -> Vec<Self> {
        let Some(table) = self.as_table() else {
            self.mismatch("a table", "a [heading] in single brackets, with its keys below");
            return Vec::new();
        };
        let mut entries: Vec<Self> = table.keys().map(|key| self.get(key.get_ref())).collect();
        entries.sort_by_key(|entry| entry.key_span.start);
        entries
    }

    pub fn allow_only(&self, keys: &[&str]) {
        for entry in self.entries().iter().filter(|entry| !keys.contains(&entry.key)) {
            let problem = format!("unknown key `{}`", entry.key);
            let all = format!("the keys here are {}", list(keys, "and"));
            entry.at_key().unknown(problem, entry.key, keys.iter().copied(), all);
        }
    }

    /// A list's members. One value alone is as good as a list of one.
    pub fn members(&self) -> Vec<Self> {
        let member = |value: &'a toml::Spanned<DeValue<'a>>| Self {
            key_span: value.span(),
            span: value.span(),
            value: Some(value.get_ref()),
            ..self.clone()
        };
        match self.value {
            Some(DeValue::Array(values)) => values.iter().map(member).collect(),
            Some(_) => vec![self.clone()],
            None => Vec::new(),
        }
    }

    pub fn number(&self) -> Option<u32> {
        let number = self.value?.as_integer().and_then(|number| number.as_str().parse().ok());
        number.or_else(|| {
            self.mismatch("a whole number", "1, with no quotes");
            None
        })
    }

    fn raw(&self) -> Option<&'a str> {
        self.value?.as_str().or_else(|| {
            self.mismatch("text", "\"words in quotes\"");
            None
        })
    }

    pub fn text(&self) -> Option<String> {
        self.raw().map(printable)
    }

    pub fn line(&self) -> Option<String> {
        self.text().map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// A picture's rows, without the blank space around it.
    pub fn rows(&self) -> Vec<String> {
        let rows: Vec<String> = self.raw().unwrap_or_default().lines().map(untabbed).collect();
        let is_drawn = |row: &&String| !row.is_empty();
        let indent = |row: &String| row.len() - row.trim_start_matches(' ').len();
        let margin = rows.iter().filter(is_drawn).map(indent).min().unwrap_or(0);
        let drawn = rows.iter().skip_while(|row| row.is_empty());
        let mut rows: Vec<String> =
            drawn.map(|row| row.get(margin..).unwrap_or("").into()).collect();
        while rows.pop_if(|row| row.is_empty()).is_some() {}
        rows
    }
}

/// A row as it looked in the editor, with tab stops every eight columns.
fn untabbed(row: &str) -> String {
    let mut spaced = String::new();
    for piece in row.split('\t') {
        spaced += &printable(piece);
        spaced += &" ".repeat(8 - spaced.width() % 8);
    }
    spaced.trim_end().to_owned()
}
