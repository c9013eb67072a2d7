//! A story, as loaded from its file. It is finite: all that can change is the stage, the scene
//! and a set of facts, and [`Story::follow`] is the only thing that changes them.

mod facts;
mod fault;
mod fields;
mod list;
mod load;
mod vocabulary;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::OnceLock;

pub use facts::{Condition, Fact, FactKind, Facts, Prose, paragraphs};
pub use fault::{Fault, closest};
pub use list::{Id, List};
pub use load::load;

use super::language::{Name, Phrase, Vocabulary, Word, words};
use crate::engine::cards::Card;

/// A range of bytes in the story's file.
pub type Span = std::ops::Range<usize>;

#[derive(Clone, Default, PartialEq)]
pub struct Source {
    pub path: PathBuf,
    pub text: String,
}

impl Source {
    pub fn name(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

#[derive(Default)]
pub struct Story {
    pub source: Source,
    pub title: String,
    pub blurb: String,
    pub facts: List<Fact>,
    /// The facts that are cards or items.
    pub holdable: Vec<Id<Fact>>,
    pub holding: Facts,
    pub vocabulary: Vocabulary,
    pub things: List<Thing>,
    pub card_notes: Vec<CardNote>,
    pub everywhere: Scope,
    pub stages: List<Stage>,
    pub scenes: List<Scene>,
    pub choices: List<Choice>,
    pub deaths: List<Page>,
    pub endings: List<Page>,
    pub ids: Ids,
    /// Every word in the file. Only a line with a slip in it needs them.
    words: OnceLock<HashSet<String>>,
}

/// Finds what a record or a view names, in a time that doesn't grow with the story.
#[derive(Default)]
pub struct Ids {
    pub stages: HashMap<String, Id<Stage>>,
    pub scenes: HashMap<String, Id<Scene>>,
    pub choices: HashMap<String, Id<Choice>>,
    pub deaths: HashMap<String, Id<Page>>,
}

/// What a stage, scene, death and ending all have.
#[derive(Default)]
pub struct Page {
    pub id: String,
    pub span: Span,
    pub title: String,
    pub pictures: Vec<Picture>,
    pub text: Prose,
}

impl Page {
    /// The first whose condition holds. It has no rows if there is none.
    pub fn picture(&self, facts: &Facts) -> &[String] {
        self.pictures
            .iter()
            .find(|picture| picture.when.holds(facts))
            .map_or(&[], |picture| &picture.rows)
    }
}

pub struct Picture {
    pub when: Condition,
    pub rows: Vec<String>,
    pub span: Span,
}

pub struct Stage {
    pub page: Page,
    pub scene: Id<Scene>,
    pub hints: Prose,
}

pub struct Scene {
    pub page: Page,
    /// Its title, as a place to go to.
    pub name: Option<Name>,
    pub hints: Prose,
    pub scope: Scope,
    pub choices: Vec<Id<Choice>>,
}

impl Scene {
    pub fn is_called(&self, words: &[Word]) -> bool {
        self.name.as_ref().is_some_and(|name| name.is(words))
    }
}

/// What can be talked about without changing anything.
#[derive(Default)]
pub struct Scope {
    pub things: Vec<Id<Thing>>,
    pub replies: Vec<Reply>,
}

/// Something to examine. It is there while any of its text applies.
pub struct Thing {
    pub label: String,
    pub names: Vec<Name>,
    /// While it is there, it is being carried.
    pub is_item: bool,
    pub text: Prose,
}

pub struct CardNote {
    pub card: Card,
    pub nicknames: Vec<Name>,
    pub text: Prose,
}

pub struct Reply {
    pub phrases: Vec<Phrase>,
    pub text: Prose,
}

pub struct Choice {
    /// `scene.choice`, which is what a record holds.
    pub id: String,
    pub span: Span,
    /// Its first phrase, as it is listed.
    pub label: String,
    pub phrases: Vec<Phrase>,
    pub when: Condition,
    pub text: Prose,
    /// The answer while the condition fails.
    pub otherwise: Prose,
    pub changes: Vec<(Id<Fact>, bool)>,
    pub leads: Leads,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Leads {
    Nowhere,
    Scene(Id<Scene>),
    Stage(Id<Stage>),
    Death(Id<Page>),
    Ending(Id<Page>),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    pub stage: Id<Stage>,
    pub scene: Id<Scene>,
    pub facts: Facts,
}

impl Story {
    /// A story that loaded without a fault has a stage to start at.
    pub fn start(&self) -> Position {
        let stage = Id::at(0);
        Position { stage, scene: self.stages[stage].scene, facts: self.holding.clone() }
    }

    pub fn open_choices(&self, at: &Position) -> impl Iterator<Item = Id<Choice>> {
        let choices = self.scenes[at.scene].choices.iter().copied();
        choices.filter(|&choice| self.choices[choice].when.holds(&at.facts))
    }

    /// The position after a choice. For a death or an ending, it is where that happens.
    pub fn follow(&self, from: &Position, choice: Id<Choice>) -> Position {
        let (choice, mut next) = (&self.choices[choice], from.clone());
        for &(fact, is_true) in &choice.changes {
            next.facts.set(fact, is_true);
        }
        if let Leads::Stage(stage) = choice.leads {
            next.stage = stage;
        }
        Position { scene: self.destination(choice).unwrap_or(from.scene), ..next }
    }

    pub fn destination(&self, choice: &Choice) -> Option<Id<Scene>> {
        match choice.leads {
            Leads::Scene(scene) => Some(scene),
            Leads::Stage(stage) => Some(self.stages[stage].scene),
            Leads::Nowhere | Leads::Death(_) | Leads::Ending(_) => None,
        }
    }

    /// Where a choice goes, if going there is all that it does.
    pub fn walk(&self, choice: Id<Choice>) -> Option<Id<Scene>> {
        match &self.choices[choice] {
            Choice { leads: Leads::Scene(scene), changes, .. } if changes.is_empty() => {
                Some(*scene)
            }
            _ => None,
        }
    }

    /// Whether all that a choice does is to add cards or items.
    pub fn is_gain(&self, choice: Id<Choice>) -> bool {
        let Choice { leads, changes, .. } = &self.choices[choice];
        let is_gained =
            |&(fact, to): &(Id<Fact>, bool)| to && self.facts[fact].kind != FactKind::Flag;
        *leads == Leads::Nowhere && !changes.is_empty() && changes.iter().all(is_gained)
    }

    /// Whether a choice is a step that the next one could retrace.
    pub fn is_reversible(&self, from: &Position, choice: Id<Choice>) -> bool {
        let there = self.follow(from, choice);
        self.walk(choice).is_some()
            && self.open_choices(&there).any(|back| self.walk(back) == Some(from.scene))
    }

    /// Whether a choice may be made on a guess: it loses nothing, and leads nowhere that the next
    /// step couldn't come back from.
    pub fn is_harmless(&self, from: &Position, id: Id<Choice>) -> bool {
        let Choice { leads, changes, .. } = &self.choices[id];
        *leads == Leads::Nowhere && changes.iter().all(|change| change.1)
            || self.is_reversible(from, id)
    }

    pub fn uses_word(&self, word: &str) -> bool {
        let all = || self.source.text.lines().flat_map(words).map(|word| word.text).collect();
        self.words.get_or_init(all).contains(word)
    }

    /// The scene's hints, or failing those the stage's, from the vaguest to the plainest.
    pub fn hints(&self, at: &Position) -> &Prose {
        let own = &self.scenes[at.scene].hints;
        if own.applies(&at.facts) { own } else { &self.stages[at.stage].hints }
    }

    /// The scene's picture, or failing that the stage's.
    pub fn picture(&self, at: &Position) -> &[String] {
        let own = self.scenes[at.scene].page.picture(&at.facts);
        if own.is_empty() { self.stages[at.stage].page.picture(&at.facts) } else { own }
    }

    fn held(&self, facts: &Facts) -> impl Iterator<Item = &Fact> {
        self.holdable.iter().filter(|&&fact| facts.has(fact)).map(|&fact| &self.facts[fact])
    }

    pub fn hand(&self, facts: &Facts) -> Vec<Card> {
        let card =
            |fact: &Fact| if let FactKind::Card(card) = fact.kind { Some(card) } else { None };
        self.held(facts).filter_map(card).collect()
    }

    pub fn items(&self, facts: &Facts) -> Vec<String> {
        let items = self.held(facts).filter(|fact| fact.kind == FactKind::Item);
        items.map(|item| item.name.clone()).collect()
    }

    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        let stages = self.stages.iter().map(|stage| &stage.page);
        let scenes = self.scenes.iter().map(|scene| &scene.page);
        stages.chain(scenes).chain(self.deaths.iter()).chain(self.endings.iter())
    }
}
