//! Reading TOML values with their places in the file. A value of the wrong shape is noted as a
//! fault and read as empty, so that one pass finds every mistake.

use std::cell::RefCell;
use std::collections::HashSet;

use toml::de::{DeTable, DeValue};
use unicode_width::UnicodeWidthStr;

use crate::engine::grammar::list;
use crate::engine::text::printable;
use crate::games::jacques::story::{Fault, Format, Span, closest};

/// The search for a likely name is slow, and nobody reads this far down a list of faults.
const MOST_SUGGESTIONS: usize = 100;

/// What other languages call a key, which is too far from it to be a slip.
const OTHER_NAMES: [(&str, &str); 12] = [
    ("else", "otherwise"),
    ("when", "if"),
    ("requires", "if"),
    ("not", "unless"),
    ("goto", "go"),
    ("ending", "end"),
    ("death", "die"),
    ("unset", "clear"),
    ("description", "text"),
    ("name", "title"),
    ("give", "gain"),
    ("location", "at"),
];

/// The keys that a table has in format 1, and those that format 2 adds, with spaces between.
#[derive(Clone, Copy)]
pub struct Keys {
    pub first: &'static str,
    pub second: &'static str,
}

impl Keys {
    pub const fn always(first: &'static str) -> Self {
        Self { first, second: "" }
    }
}

#[derive(Default)]
pub struct Faults(RefCell<Vec<Fault>>);

impl Faults {
    /// A table that is read for several deals or cards has each of its faults once.
    pub fn into_vec(self) -> Vec<Fault> {
        let (mut faults, mut seen) = (self.0.into_inner(), HashSet::new());
        faults.retain(|fault| seen.insert((fault.span.clone(), fault.problem.clone())));
        faults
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
            None => self.without(key),
        }
    }

    /// The place where a key is missing.
    pub fn without(&self, key: &'a str) -> Self {
        Self { key, value: None, ..self.at_key() }
    }

    /// A key such as `"clown, man"` is a list.
    pub fn key_parts(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.key.split([',', '，', '、']).map(str::trim).filter(|part| !part.is_empty())
    }

    pub fn label(&self) -> String {
        printable(self.key_parts().next().unwrap_or_default())
    }

    /// Whether it is a table that is more than a piece of text.
    pub fn is_more_than_text(&self) -> bool {
        let is_plain = |key: &str| {
            ["if", "unless", "text"].contains(&key) || key == "else" && !self.get("else").is_table()
        };
        self.as_table().is_some_and(|table| !table.keys().all(|key| is_plain(key.get_ref())))
    }

    pub fn as_bool(&self) -> Option<bool> {
        self.value?.as_bool()
    }

    pub fn is_true(&self) -> bool {
        self.as_bool().unwrap_or_else(|| {
            self.mismatch("true or false", "true, with no quotes");
            false
        })
    }

    pub fn is_number(&self) -> bool {
        self.value.is_some_and(DeValue::is_integer)
    }

    pub fn one_of<T: Copy>(&self, known: &[(&str, T)]) -> Option<T> {
        let said = self.line()?;
        known.iter().find(|one| one.0 == said).map(|one| one.1).or_else(|| {
            let names = list(known.iter().map(|one| format!("\"{}\"", one.0)), "or");
            self.fault(format!("`{}` can't be `{said}`", self.key), format!("write {names}"));
            None
        })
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

    pub fn allow(&self, all: &[Keys], format: Format) {
        let newer = || all.iter().flat_map(|keys| keys.second.split_whitespace());
        let first = || all.iter().flat_map(|keys| keys.first.split_whitespace());
        let keys = || first().chain(newer().filter(|_| format == Format::Two));
        let has = |wanted: &str| keys().any(|key| key == wanted);
        for entry in self.entries().iter().filter(|entry| !has(entry.key)).map(Self::at_key) {
            let problem = format!("unknown key `{}`", entry.key);
            match OTHER_NAMES.iter().find(|(other, own)| *other == entry.key && has(own)) {
                Some((_, own)) => entry.fault(problem, format!("did you mean `{own}`?")),
                None if newer().any(|key| key == entry.key) => {
                    entry.fault(problem, "it came with format 2: write format = 2 at the top");
                }
                None => {
                    let all = format!("the keys here are {}", list(keys(), "and"));
                    entry.unknown(problem, entry.key, keys(), all);
                }
            }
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
        let value = self.value?;
        let figures = value.as_integer().map(|number| number.as_str()).or(value.as_str());
        figures.and_then(|figures| figures.trim().parse().ok()).or_else(|| {
            self.mismatch("a whole number", "figures alone, such as 2");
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
