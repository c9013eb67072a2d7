//! From a file to a story: its stages, scenes and choices, and the links between them.

use std::collections::HashMap;

use toml::de::{DeTable, DeValue};

use super::fields::{Faults, Field};
use super::{
    Choice, Condition, Fact, FactKind, Fault, Id, Leads, Page, Picture, Prose, Scene, Scope,
    Source, Stage, Story,
};
use crate::engine::cards::Card;
use crate::engine::text::printable;
use crate::engine::{Failure, files};
use crate::games::jacques::language::{Name, Phrase};

const FORMAT: u32 = 1;

const STORY_KEYS: &[&str] = &[
    "format", "title", "blurb", "holding", "verbs", "cards", "items", "things", "replies", "stage",
    "scene", "death", "ending",
];
const PAGE_KEYS: &[&str] = &["title", "picture", "text"];
const STAGE_KEYS: &[&str] = &["scene", "hints"];
const SCENE_KEYS: &[&str] = &["hints", "exits", "things", "replies", "choice"];
const CHOICE_KEYS: &[&str] = &[
    "say",
    "card",
    "if",
    "unless",
    "text",
    "otherwise",
    "set",
    "clear",
    "gain",
    "lose",
    "go",
    "stage",
    "die",
    "end",
];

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
    if let Some(format) = root.get("format").required("1").number().filter(|&n| n > FORMAT) {
        let cause = format!("it has format {format}, from a newer arcade");
        return Err(files::unusable(&source.path, cause));
    }
    let story = Loader::read(&root);
    Ok((Story { source, ..story }, faults.into_vec()))
}

#[derive(Default)]
pub(super) struct Loader<'a> {
    pub story: Story,
    facts: HashMap<String, Id<Fact>>,
    /// Each page's place in its list, by its kind and id.
    pages: HashMap<(&'a str, &'a str), usize>,
    /// How an exit names each scene. A scene with no title goes under its stage's.
    titles: Vec<String>,
}

impl<'a> Loader<'a> {
    fn read(root: &Field<'a>) -> Story {
        root.allow_only(STORY_KEYS);
        let mut loader = Self::default();
        let [stages, scenes, deaths, endings] =
            ["stage", "scene", "death", "ending"].map(|kind| loader.index(root, kind));
        if stages.is_empty() {
            root.fault("the story has no stage", "add [stage.start], with a title and a scene");
        }
        let title = |scene: &Field| scene.get("title").line().unwrap_or_default();
        loader.titles = scenes.iter().map(title).collect();
        loader.read_heading(root);
        for field in &stages {
            let page = loader.page(field, title_or_id(field), STAGE_KEYS);
            let scene = loader.link("scene", &field.get("scene").required("\"its-first-scene\""));
            let hints = loader.prose(&field.get("hints"));
            let stage = loader.story.stages.add(Stage { page, scene, hints });
            loader.story.ids.stages.insert(field.key.to_owned(), stage);
        }
        for (field, title) in scenes.iter().zip(loader.titles.clone()) {
            let scene = loader.scene(field, title);
            let scene = loader.story.scenes.add(scene);
            loader.story.ids.scenes.insert(field.key.to_owned(), scene);
        }
        for field in &deaths {
            let death = loader.page(field, title_or_id(field), &[]);
            let death = loader.story.deaths.add(death);
            loader.story.ids.deaths.insert(field.key.to_owned(), death);
        }
        for field in &endings {
            let ending = loader.page(field, title_or_id(field), &[]);
            loader.story.endings.add(ending);
        }
        loader.story.gather_vocabulary();
        loader.story
    }

    fn index(&mut self, root: &Field<'a>, kind: &'a str) -> Vec<Field<'a>> {
        let pages = root.get(kind).entries();
        self.pages.extend(pages.iter().enumerate().map(|(index, page)| ((kind, page.key), index)));
        pages
    }

    fn read_heading(&mut self, root: &Field) {
        self.story.title = root.get("title").required("\"My Story\"").line().unwrap_or_default();
        self.story.blurb = root.get("blurb").line().unwrap_or_default();
        self.read_verbs(&root.get("verbs"));
        let items = self.items(&root.get("items"));
        let holding = self.changes(&root.get("holding"), true);
        self.story.holding = holding.into_iter().map(|(fact, _)| fact).collect();
        self.read_card_notes(&root.get("cards"));
        self.story.everywhere.things = items;
        let Scope { things, replies } = self.scope(root);
        self.story.everywhere.things.extend(things);
        self.story.everywhere.replies = replies;
    }

    fn page(&mut self, field: &Field, title: String, own_keys: &[&str]) -> Page {
        field.allow_only(&[PAGE_KEYS, own_keys].concat());
        Page {
            id: id(field),
            span: field.key_span.clone(),
            title,
            pictures: self.pictures(&field.get("picture")),
            text: self.prose(&field.get("text")),
        }
    }

    fn scene(&mut self, field: &Field, title: String) -> Scene {
        let page = self.page(field, title, SCENE_KEYS);
        let scope = self.scope(field);
        let (exits, choices) = (field.get("exits").entries(), field.get("choice").entries());
        for twice in choices.iter().filter(|choice| exits.iter().any(|exit| exit.key == choice.key))
        {
            let problem = format!("`{}` is both an exit and a choice", twice.key);
            twice.at_key().fault(problem, "rename the choice, or take the exit out");
        }
        let mut all: Vec<_> = choices.iter().map(|choice| self.choice(choice)).collect();
        all.extend(exits.iter().map(|exit| self.exit(exit)));
        let add = |choice: Choice| {
            let id = format!("{}.{}", page.id, choice.id);
            let added = self.story.choices.add(Choice { id: id.clone(), ..choice });
            self.story.ids.choices.insert(id, added);
            added
        };
        let choices = all.into_iter().map(add).collect();
        Scene {
            name: Name::new(&page.title),
            page,
            hints: self.prose(&field.get("hints")),
            scope,
            choices,
        }
    }

    fn exit(&mut self, field: &Field) -> Choice {
        let scene: Id<Scene> = self.link("scene", field);
        let go = format!("go {}", field.key);
        let said = match self.titles.get(scene.index()).filter(|title| !title.is_empty()) {
            Some(title) => {
                let place =
                    title.strip_prefix("The ").map_or(title.clone(), |t| format!("the {t}"));
                vec![format!("{go} to {place}"), go, format!("go to {place}")]
            }
            None => vec![go],
        };
        let mut phrases: Vec<_> =
            said.iter().map(|text| Phrase::new(&printable(text), field.key_span.clone())).collect();
        // Two exits may lead to one place.
        phrases.iter_mut().skip(2).for_each(|phrase| phrase.is_implied = true);
        Choice {
            id: id(field),
            span: field.key_span.clone(),
            label: said[0].clone(),
            phrases,
            when: Condition::default(),
            text: Prose::default(),
            otherwise: Prose::default(),
            changes: Vec::new(),
            leads: Leads::Scene(scene),
        }
    }

    fn choice(&mut self, field: &Field) -> Choice {
        field.allow_only(CHOICE_KEYS);
        let mut when = self.condition(field);
        let mut phrases = Vec::new();
        for say in field.get("say").members() {
            phrases.extend(Self::phrases(&say.line().unwrap_or_default(), &say));
        }
        let played = field.get("card");
        if let Some(card) = played.line().and_then(|name| card(&name, &played)) {
            when.all.push(self.asked(&card.to_string(), &played));
            let mut play = Phrase::new(&format!("play the {}", card.name()), played.span.clone());
            play.is_implied = !phrases.is_empty();
            phrases.push(play);
        }
        if phrases.is_empty() && !played.is_present() {
            let problem = format!("there is no way to say the choice `{}`", field.key);
            field.at_key().fault(problem, "add say = [\"open the door\"]");
        }
        let changes = [("clear", false), ("lose", false), ("set", true), ("gain", true)];
        Choice {
            id: id(field),
            span: field.key_span.clone(),
            label: phrases.first().map(|phrase| phrase.text.clone()).unwrap_or_default(),
            phrases,
            when,
            text: self.prose(&field.get("text")),
            otherwise: self.prose(&field.get("otherwise")),
            changes: changes
                .iter()
                .flat_map(|&(key, to)| self.changes(&field.get(key), to))
                .collect(),
            leads: self.leads(field),
        }
    }

    fn leads(&self, choice: &Field) -> Leads {
        let ways = ["go", "stage", "die", "end"].map(|key| choice.get(key));
        let mut given = ways.iter().filter(|way| way.is_present());
        let Some(way) = given.next() else { return Leads::Nowhere };
        for second in given {
            let problem = format!("a choice can't have both `{}` and `{}`", way.key, second.key);
            second.at_key().fault(problem, "keep one of them");
        }
        match way.key {
            "go" => Leads::Scene(self.link("scene", way)),
            "stage" => Leads::Stage(self.link("stage", way)),
            "die" => Leads::Death(self.link("death", way)),
            _ => Leads::Ending(self.link("ending", way)),
        }
    }

    fn link<T>(&self, kind: &str, field: &Field) -> Id<T> {
        let Some(name) = field.line() else { return Id::at(0) };
        Id::at(self.pages.get(&(kind, &name)).copied().unwrap_or_else(|| {
            let known = self.pages.keys().filter(|key| key.0 == kind).map(|key| key.1);
            let problem = format!("broken link: there is no {kind} `{name}`");
            field.unknown(problem, &name, known, format!("add [{kind}.{name}]"));
            0
        }))
    }

    pub fn prose(&mut self, field: &Field) -> Prose {
        let text = |(when, piece): (_, Field)| Some((when, piece.text()?));
        let pieces = self.pieces(field).into_iter().filter_map(text);
        Prose(pieces.filter(|(_, text)| !text.trim().is_empty()).collect())
    }

    fn pictures(&mut self, field: &Field) -> Vec<Picture> {
        let picture =
            |(when, piece): (_, Field)| Picture { when, rows: piece.rows(), span: piece.key_span };
        self.pieces(field).into_iter().map(picture).collect()
    }

    /// Text is a string, a table of strings with their condition, or a list of those.
    fn pieces<'f>(&mut self, field: &Field<'f>) -> Vec<(Condition, Field<'f>)> {
        let mut pieces = Vec::new();
        for member in field.members() {
            if member.is_table() {
                member.allow_only(&["if", "unless", "text"]);
                let when = self.condition(&member);
                let texts = member.get("text").required("\"...\"").members();
                pieces.extend(texts.into_iter().map(|text| (when.clone(), text)));
            } else {
                pieces.push((Condition::default(), member));
            }
        }
        pieces
    }

    fn condition(&mut self, table: &Field) -> Condition {
        let mut facts = |key| {
            let names = table.get(key).members();
            names.iter().filter_map(|name| Some(self.asked(&name.line()?, name))).collect()
        };
        Condition { all: facts("if"), none: facts("unless") }
    }

    fn asked(&mut self, name: &str, field: &Field) -> Id<Fact> {
        let fact = self.fact(name, FactKind::Flag);
        self.story.facts[fact].asked_at.get_or_insert(field.span.clone());
        fact
    }

    /// `set` and `clear` take flags; `gain`, `lose` and `holding` take cards and items.
    fn changes(&mut self, field: &Field, to: bool) -> Vec<(Id<Fact>, bool)> {
        let wants_flag = matches!(field.key, "set" | "clear");
        let mut changes = Vec::new();
        for member in field.members() {
            let Some(name) = member.line() else { continue };
            let fact = self.fact(&name, FactKind::Flag);
            self.story.facts[fact].is_given |= to;
            match (wants_flag, self.story.facts[fact].kind == FactKind::Flag) {
                (true, false) => {
                    member
                        .fault(format!("`{name}` is held, so it isn't a flag"), "use gain or lose");
                }
                (false, true) => {
                    let items = self.story.facts.iter().filter(|fact| fact.kind == FactKind::Item);
                    let fix =
                        "name a card, as in \"QH\" or \"ace of spades\", or add it to [items]";
                    let problem = format!("`{name}` is neither a card nor an item");
                    member.unknown(problem, &name, items.map(|item| &*item.name), fix.to_owned());
                }
                _ => changes.push((fact, to)),
            }
        }
        changes
    }

    /// The fact of this name. A new one is a card if it names one, and otherwise of this kind.
    pub fn fact(&mut self, name: &str, kind: FactKind) -> Id<Fact> {
        let (name, kind) = match name.parse::<Card>() {
            Ok(card) => (card.to_string(), FactKind::Card(card)),
            Err(_) => (name.to_owned(), kind),
        };
        *self.facts.entry(name.clone()).or_insert_with(|| {
            let fact = self.story.facts.add(Fact { name, kind, is_given: false, asked_at: None });
            self.story.holdable.extend((kind != FactKind::Flag).then_some(fact));
            fact
        })
    }
}

pub(super) fn card(name: &str, field: &Field) -> Option<Card> {
    let fix = "write a rank and a suit, as in \"QH\" or \"ace of spades\", or \"joker\"";
    name.parse().map_err(|_| field.fault(format!("`{name}` isn't a card"), fix)).ok()
}

fn title_or_id(field: &Field) -> String {
    field.get("title").line().unwrap_or_else(|| field.key.to_owned())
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
