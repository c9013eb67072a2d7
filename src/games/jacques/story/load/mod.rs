//! From a file to a story. Everything that can be named is declared first, and then read.

mod changes;
mod choices;
mod conditions;
mod fields;
mod handling;
mod journal;
mod light;
mod names;
mod pages;
mod placements;
mod questions;
mod routes;
mod talk;
mod text;
mod things;
mod variables;
mod vocabulary;

use std::collections::HashMap;

use toml::de::{DeTable, DeValue};

use self::fields::{Faults, Field, Keys};
use super::{
    AfterDeath, Condition, Fact, FactKind, Fault, Format, Id, Scene, Source, Story, Thing, Variable,
};
use crate::engine::cards::Card;
use crate::engine::{Failure, files};
use crate::games::jacques::language::is_english;

const STORY_KEYS: Keys = Keys {
    first: "format title blurb holding verbs cards items things replies stage scene death ending",
    second: "length cover picture after-death keep set start counters deal timer choice hints colours sprites question journal",
};

/// A story with faults is only good for finding more of them: its links may lead nowhere.
pub fn load(source: Source) -> Result<(Story, Vec<Fault>), Failure> {
    files::check_toml_size(&source.path, &source.text)?;
    let table = DeTable::parse(&source.text).map_err(|error| {
        files::bad_toml(&source.path, &source.text, &error, "this isn't TOML: ")
    })?;
    let (value, faults) = (DeValue::Table(table.into_inner()), Faults::default());
    let root = Field::root(&value, &faults);
    if source.text.trim().is_empty() {
        return Err(files::unusable(&source.path, "it is empty"));
    }
    let format = match root.get("format").required("2").number() {
        Some(0 | 1) => Format::One,
        Some(2) | None => Format::Two,
        Some(newer) => {
            let cause = format!("it has format {newer}, from a newer arcade");
            return Err(files::unusable(&source.path, cause));
        }
    };
    let story = Story { format, darkness: Condition::NEVER, ..Story::default() };
    let story = Loader { story, file: &source.text, ..Loader::default() }.read(&root);
    Ok((Story { source, ..story }, faults.into_vec()))
}

/// Why a file isn't TOML, if it isn't.
pub fn syntax_fault(source: &Source) -> Option<Fault> {
    files::check_toml_size(&source.path, &source.text).ok()?;
    let error = DeTable::parse(&source.text).err()?;
    let span = error.span().unwrap_or_default();
    let line = source.text.lines().nth(files::line_at(&source.text, span.start) - 1);
    let fix = match files::look_alike(line.unwrap_or_default()).strip_prefix("; ") {
        Some(cause) => cause,
        None if error.message().contains("duplicate") => {
            "a key or a [heading] can be written only once: join the two, or rename one"
        }
        None => {
            "write key = \"text\", with \"\"\" around text of several lines, and quotes around a key \
             that has spaces or commas"
        }
    };
    Some(Fault::new(&span, format!("this isn't TOML: {}", error.message()), fix))
}

#[derive(Default)]
struct Loader<'a> {
    story: Story,
    file: &'a str,
    facts: HashMap<String, Id<Fact>>,
    /// Counters, deals and timers.
    variables: HashMap<String, Id<Variable>>,
    /// Each page's place in its list, by its kind and id.
    pages: HashMap<(&'a str, &'a str), usize>,
    /// How an exit names each scene. A scene with no title goes under its stage's.
    titles: Vec<String>,
    /// What conditions and `move` can name, in lower case.
    named: HashMap<String, Id<Thing>>,
    /// One for each of the story's things.
    entries: Vec<things::Entry<'a>>,
    /// The things whose presence is being worked out.
    asking: Vec<Id<Thing>>,
    /// The cards that `[cards]` lists.
    pack: Vec<Card>,
    sprites: HashMap<&'a str, Vec<String>>,
    /// Each question, with the fact that it is being asked.
    questions: Vec<(Field<'a>, Id<Fact>)>,
    /// For each scene, the `both-ways` exits of others that lead to it, each with its own scene.
    ways_back: HashMap<Id<Scene>, Vec<(Id<Scene>, Field<'a>)>>,
    /// What the choice that is being read is a version for.
    version: choices::Version,
}

impl<'a> Loader<'a> {
    fn read(mut self, root: &Field<'a>) -> Story {
        self.allow(root, &[STORY_KEYS]);
        self.declare_pages(root);
        self.read_heading(root);
        self.declare_variables(root);
        let scopes = self.declare_things(root);
        self.declare_questions(root);
        self.read_darkness(root);
        self.read_routes();
        self.read_paints(root);
        self.read_everywhere(root, &scopes);
        self.read_timers(&self.newer(root, "timer"));
        self.read_pages(root, scopes);
        self.read_puzzles(&self.newer(root, "hints"));
        self.read_journal(&self.newer(root, "journal"));
        self.finish_things(root);
        self.story.compile_phrases();
        self.story
    }

    fn read_heading(&mut self, root: &Field) {
        self.story.title = root.get("title").required("\"My Story\"").line().unwrap_or_default();
        self.story.blurb = root.get("blurb").line().unwrap_or_default();
        self.story.length = self.newer(root, "length").line().unwrap_or_default();
        let ways = [("stage", AfterDeath::Stage), ("move", AfterDeath::Move)];
        self.story.after_death = self.newer(root, "after-death").one_of(&ways).unwrap_or_default();
        self.read_verbs(&root.get("verbs"));
    }

    fn is_second_format(&self) -> bool {
        self.story.format == Format::Two
    }

    /// A key that came with format 2, and that a story of format 1 is read without.
    fn newer<'f>(&self, table: &Field<'f>, key: &'f str) -> Field<'f> {
        if self.is_second_format() { table.get(key) } else { table.without(key) }
    }

    fn allow(&self, table: &Field, keys: &[Keys]) {
        table.allow(keys, self.story.format);
    }

    /// The fact of this name. A new one is a card if it names one, and otherwise of this kind.
    fn fact(&mut self, name: &str, kind: FactKind) -> Id<Fact> {
        let (name, kind) = match card_called(name) {
            Some(card) => (card.to_string(), FactKind::Card(card)),
            None => (name.to_owned(), kind),
        };
        *self.facts.entry(name.clone()).or_insert_with(|| {
            let fact = self.story.facts.add(Fact { name, kind, given_at: None, asked_at: None });
            self.story.holdable.extend(kind.is_holdable().then_some(fact));
            fact
        })
    }

    fn asked(&mut self, name: &str, field: &Field) -> Condition {
        let fact = self.fact(name, FactKind::Flag);
        self.story.facts[fact].asked_at.get_or_insert(field.span.clone());
        Condition::fact(fact)
    }
}

/// A word of English is a name of the author's own, though "tend" spells the Ten of Diamonds.
fn card_called(name: &str) -> Option<Card> {
    name.parse()
        .ok()
        .filter(|card: &Card| card.rank().is_none() || !is_english(&name.to_lowercase()))
}

fn card(name: &str, field: &Field) -> Option<Card> {
    let fix = "write a rank and a suit, as in \"QH\" or \"ace of spades\", or \"joker\"";
    name.parse().map_err(|_| field.fault(format!("`{name}` isn't a card"), fix)).ok()
}

/// Ids go into records and are typed after `--ending`, so they are kept plain.
fn id(field: &Field) -> String {
    let is_plain = |glyph: char| glyph.is_alphanumeric() || matches!(glyph, '-' | '_');
    if field.key.is_empty() || !field.key.chars().all(is_plain) {
        let problem = format!("`{}` can't be an id", field.key);
        field.at_key().fault(problem, "use only letters, digits, - and _");
    }
    field.key.to_owned()
}

/// A name as part of an id.
fn slug(name: &str) -> String {
    let parts = name.split(|glyph: char| !glyph.is_alphanumeric()).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join("-").to_lowercase()
}
