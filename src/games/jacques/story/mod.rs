//! A story, as loaded from its file. It is finite: all that can change is a [`Position`], and
//! [`Story::play`] is the only thing that changes one.

mod choice;
mod combination;
mod condition;
mod facts;
mod fault;
mod list;
mod load;
mod outcome;
mod paint;
mod placement;
mod play;
mod prose;
mod relevance;
mod sights;
mod state;
mod things;

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::OnceLock;

pub use choice::Choice;
pub use combination::{Combination, LARGEST_COMBINATION, Pattern, subsets};
pub use condition::Condition;
pub use facts::{Fact, FactKind, Facts};
pub use fault::{Fault, Way, closest};
pub use list::{Id, List};
pub use load::{load, syntax_fault};
pub use outcome::{Change, Leads, Outcome, Part, Placement, Timer};
pub use paint::{Colours, LARGEST_PAINTING, Layer, Painting};
pub use play::Witness;
pub use prose::{Prose, paragraphs, varied};
pub use state::{Position, Slot, Spot, State, Value, Variable, VariableKind};
pub use things::{Holds, Status, Thing};

use super::language::{Name, Phrase, Vocabulary, Word, words};
use crate::engine::Chance;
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

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    One,
    Two,
}

/// What a death takes back.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum AfterDeath {
    #[default]
    Stage,
    Move,
}

#[derive(Default)]
pub struct Story {
    pub source: Source,
    pub format: Format,
    pub after_death: AfterDeath,
    pub title: String,
    pub blurb: String,
    pub length: String,
    pub cover: Painting,
    /// The cover where there is no colour.
    pub plain_cover: Vec<String>,
    pub colours: Colours,
    pub facts: List<Fact>,
    /// The facts that are cards or items.
    pub holdable: Vec<Id<Fact>>,
    /// The facts that are true at the start.
    pub holding: Facts,
    pub variables: List<Variable>,
    pub timers: Vec<Timer>,
    pub vocabulary: Vocabulary,
    /// Some phrase is several actions. Few are, and no line need be tried against them otherwise.
    pub has_chains: bool,
    pub things: List<Thing>,
    /// The things that can be somewhere, or be put down.
    pub movable: Vec<Id<Thing>>,
    /// The things that have anything to say.
    pub characters: Vec<Id<Thing>>,
    /// The things that others can be in or on.
    pub holders: Vec<Id<Thing>>,
    pub card_notes: Vec<CardNote>,
    pub everywhere: Scope,
    pub puzzles: List<Puzzle>,
    pub journal: Vec<JournalEntry>,
    /// That the player is in a dark scene with no light.
    pub darkness: Condition,
    /// The facts that end when a move leads to another scene: a question asked, a seat taken.
    pub until_leaving: Vec<Id<Fact>>,
    pub stages: List<Stage>,
    pub scenes: List<Scene>,
    pub choices: List<Choice>,
    pub deaths: List<Page>,
    pub endings: List<Page>,
    pub ids: Ids,
    /// What looked wrong on loading, but doesn't stop it from being played.
    pub warnings: Vec<Fault>,
    /// Every word in the file. Only a line with a slip in it needs them.
    words: OnceLock<HashSet<String>>,
}

/// Finds what a record or a view names, in a time that doesn't grow with the story.
#[derive(Default)]
pub struct Ids {
    pub stages: HashMap<String, Id<Stage>>,
    pub scenes: HashMap<String, Id<Scene>>,
    pub choices: HashMap<String, Id<Choice>>,
    pub placements: HashMap<Placement, Id<Choice>>,
}

/// What a stage, scene, death and ending all have.
#[derive(Default)]
pub struct Page {
    pub id: String,
    pub span: Span,
    pub title: String,
    pub pictures: Vec<Picture>,
    pub paint: Painting,
    pub text: Prose,
}

impl Page {
    /// The first whose condition holds. It has no rows if there is none.
    pub fn picture(&self, at: &Position) -> &[String] {
        self.pictures
            .iter()
            .find(|picture| picture.when.holds(at))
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
    pub enter: Vec<Outcome>,
}

impl Scene {
    pub fn is_called(&self, words: &[Word]) -> bool {
        self.name.as_ref().is_some_and(|name| name.is(words))
    }
}

/// What there is to see, say and do, in one scene or in all.
#[derive(Default)]
pub struct Scope {
    pub things: Vec<Id<Thing>>,
    pub replies: Vec<Reply>,
    pub choices: Vec<Id<Choice>>,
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

/// The hints for one puzzle.
pub struct Puzzle {
    pub label: String,
    pub names: Vec<Name>,
    /// In these scenes it comes before the others.
    pub near: Vec<Id<Scene>>,
    pub hints: Prose,
}

/// A goal, or a clue.
pub struct JournalEntry {
    /// It is in the journal while any of this applies.
    pub text: Prose,
    /// A clue has none.
    pub done: Option<Condition>,
    pub points: u32,
}

impl JournalEntry {
    /// Whether the goal is reached, or the clue found.
    pub fn is_earned(&self, at: &Position) -> bool {
        self.done.as_ref().map_or_else(|| self.text.applies(at), |done| done.holds(at))
    }
}

impl Story {
    /// The start, with the first of each thing that is dealt.
    pub fn start(&self) -> Position {
        self.start_with(|_| 0)
    }

    pub fn dealt(&self, chance: &mut Chance) -> Position {
        self.start_with(|count| chance.below(count))
    }

    /// `pick` is asked for one of so many alternatives, for each thing that is dealt. A story that
    /// loaded without a fault has a stage to start at.
    pub fn start_with(&self, mut pick: impl FnMut(usize) -> usize) -> Position {
        let value = |variable: &Variable| match variable.starts[..] {
            [only] => only,
            ref starts => starts[pick(starts.len())],
        };
        let (stage, values) = (Id::at(0), self.variables.iter().map(value).collect());
        let (scene, facts) = (self.stages[stage].scene, self.holding.clone());
        Position { stage, scene, facts, values, left: Vec::new() }
    }

    /// How many different starts there are.
    pub fn deals(&self) -> usize {
        self.variables.iter().map(|variable| variable.starts.len()).fold(1, usize::saturating_mul)
    }

    pub fn uses_word(&self, word: &str) -> bool {
        let all =
            || self.source.text.lines().flat_map(words).map(|word| word.text.to_string()).collect();
        self.words.get_or_init(all).contains(word)
    }

    pub fn all_hints(&self) -> impl Iterator<Item = &Prose> {
        let of_places = self
            .scenes
            .iter()
            .map(|scene| &scene.hints)
            .chain(self.stages.iter().map(|stage| &stage.hints));
        of_places.chain(self.puzzles.iter().map(|puzzle| &puzzle.hints))
    }

    pub fn has_hint(&self, at: &Position) -> bool {
        let puzzles = self.puzzles.iter().map(|puzzle| &puzzle.hints);
        let own = [&self.scenes[at.scene].hints, &self.stages[at.stage].hints];
        own.into_iter().chain(puzzles).any(|hints| hints.applies(at))
    }

    /// The scene's picture, or failing that the stage's.
    pub fn picture(&self, at: &Position) -> &[String] {
        let own = self.scenes[at.scene].page.picture(at);
        if own.is_empty() { self.stages[at.stage].page.picture(at) } else { own }
    }

    pub fn hand(&self, at: &Position) -> Vec<Card> {
        self.in_hand(at).filter_map(|fact| self.facts[fact].kind.card()).collect()
    }

    pub fn items(&self, at: &Position) -> Vec<String> {
        let items = self
            .in_hand(at)
            .map(|fact| &self.facts[fact])
            .filter(|fact| fact.kind == FactKind::Item);
        items.map(|item| item.name.clone()).collect()
    }

    pub fn pages(&self) -> impl Iterator<Item = &Page> {
        let stages = self.stages.iter().map(|stage| &stage.page);
        let scenes = self.scenes.iter().map(|scene| &scene.page);
        stages.chain(scenes).chain(self.deaths.iter()).chain(self.endings.iter())
    }
}
