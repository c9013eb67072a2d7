//! What the grammar makes of a clause: a verb, and objects with their roles.

use std::sync::Arc;

use super::english::{Class, Command, Role};
use super::nouns::Noun;
use super::verbs::{Basic, Verb, VerbMatch};
use super::words::{Word, WordSet};

#[derive(Clone, Debug, Default)]
pub struct Action {
    pub mood: Mood,
    /// "Joker" and "north" have none.
    pub verb: Option<Arc<Verb>>,
    pub objects: Vec<Object>,
    /// What it asks of the game, unless the story has these very words.
    pub command: Option<Command>,
    pub command_words: WordSet,
    /// All of the clause's words, as they were typed.
    pub words: Vec<Word>,
    /// Those that are its verb, a turn of phrase or a courtesy.
    pub used: WordSet,
    pub joint: Joint,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mood {
    #[default]
    Command,
    /// "What if I jump?"
    Wondering,
    /// "Don't jump."
    Refusal,
    /// "Clown, jump!" It is read as talking to its first object, with the rest as the topic.
    Order,
    /// "Who is the clown?"
    Question,
    /// "My hands are shaking."
    Remark,
}

/// What joins a clause to the one before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Joint {
    /// It opens the line, or follows "then" or a full stop.
    #[default]
    NewStep,
    And,
    /// A comma, or nothing at all.
    Loose,
}

#[derive(Clone, Debug)]
pub struct Object {
    pub role: Role,
    pub preposition: Option<Preposition>,
    pub noun: Noun,
    /// It is joined by "and" to the object before it.
    pub is_listed: bool,
    /// It only says where another object is: "the book on *the shelf*".
    pub is_place: bool,
    /// One of the verb's frames has its preposition.
    pub is_framed: bool,
}

#[derive(Clone, Debug)]
pub struct Preposition {
    /// Its first word.
    pub text: String,
    /// The role that it gives where no frame gives another.
    pub role: Role,
    pub words: WordSet,
}

impl Object {
    pub fn new(role: Role, noun: Noun) -> Self {
        Self { role, preposition: None, noun, is_listed: false, is_place: false, is_framed: false }
    }

    /// Whether it is something that is acted on or with, rather than a way, a manner or a topic.
    pub fn is_noun(&self) -> bool {
        !matches!(self.role, Role::Way | Role::Manner | Role::Topic | Role::Except)
    }

    pub fn preposition(&self) -> Option<&str> {
        self.preposition.as_ref().map(|preposition| &*preposition.text)
    }
}

impl Action {
    /// Whether its verb could stand for this one.
    pub fn can_mean(&self, verb: Basic) -> bool {
        self.verb.as_ref().is_some_and(|own| own.can_mean(verb))
    }

    /// Whether its verb stands for this one before any other.
    pub fn means(&self, verb: Basic) -> bool {
        self.verb.as_ref().is_some_and(|own| own.meaning() == Some(verb.name()))
    }

    /// How well its verb, typed, stands for a phrase's.
    pub fn verb_match(&self, written: &Self) -> Option<VerbMatch> {
        self.verb.as_ref()?.stands_for(written.verb.as_ref()?)
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.objects.iter().any(|object| object.role == role)
    }

    pub fn has(&self, class: Class) -> bool {
        self.words.iter().any(|word| word.is(class))
    }

    /// Whether it starts by going somewhere, whatever its verb: "go and see the huts".
    pub fn sets_off(&self) -> bool {
        self.is_imperative() && self.has(Class::Going) && !self.means(Basic::Drop)
    }

    /// Whether it is meant to be done, if only perhaps.
    pub fn is_imperative(&self) -> bool {
        matches!(self.mood, Mood::Command | Mood::Wondering | Mood::Order)
    }

    /// "Take the oil and the kipper" as an action for each.
    pub fn one_by_one(&self) -> Option<Vec<Self>> {
        let is_listed = |object: &Object| object.is_listed && object.is_noun();
        let first = self.objects.iter().position(is_listed)?.checked_sub(1)?;
        let members = first..self.objects.iter().rposition(is_listed)? + 1;
        let with_only = |kept: usize| {
            let mut one = self.clone();
            let member =
                Object { noun: self.objects[kept].noun.clone(), ..self.objects[first].clone() };
            one.objects.splice(members.clone(), [member]);
            one
        };
        let is_member = |&at: &usize| at == first || self.objects[at].is_listed;
        Some(members.clone().filter(is_member).map(with_only).collect())
    }
}
