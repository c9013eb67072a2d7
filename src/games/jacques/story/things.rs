//! Things, and where they are.

use super::{Condition, Fact, Id, Position, Prose, Reply, Slot, Spot, State, Story, Variable};
use crate::engine::cards::Card;
use crate::games::jacques::language::Name;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    In,
    On,
}

impl Holds {
    pub fn preposition(self) -> &'static str {
        match self {
            Self::In => "in",
            Self::On => "on",
        }
    }
}

/// What a thing may be or not be, if its author says so.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Open,
    Worn,
    On,
    Locked,
    /// The player is in it, or on it.
    Occupied,
}

impl Status {
    pub const ALL: [Self; 5] = [Self::Open, Self::Worn, Self::On, Self::Locked, Self::Occupied];

    /// Its word in a condition, and the key that gives it to a thing.
    pub const fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Open => ("open", "open"),
            Self::Worn => ("worn", "wear"),
            Self::On => ("on", "on"),
            Self::Locked => ("locked", "lock"),
            Self::Occupied => ("occupied", "enter"),
        }
    }
}

/// Something to examine: scenery, a character, an item, or a card that is lying about.
#[derive(Default)]
pub struct Thing {
    pub label: String,
    /// As a sentence has it: "the lamp", but "Odile".
    pub the: String,
    pub names: Vec<Name>,
    /// It is there while this holds and any of its text applies.
    pub when: Condition,
    pub text: Prose,
    pub card: Option<Card>,
    /// That it is the player's, if it can be.
    pub held: Option<Id<Fact>>,
    /// The fact for each [`Status`] that it can have.
    pub statuses: [Option<Id<Fact>>; Status::ALL.len()],
    pub spot: Option<Id<Variable>>,
    pub holds: Option<Holds>,
    /// Its line in a scene's description.
    pub here: Prose,
    /// No description of a scene lists it.
    pub is_hidden: bool,
    pub is_person: bool,
    /// It lights a dark scene, and can itself be found in one.
    pub is_light: bool,
    /// While any of this applies, it is the answer to putting the thing down.
    pub kept: Prose,
    pub replies: Vec<Reply>,
}

impl Thing {
    pub fn called(label: String) -> Self {
        let is_proper = label.starts_with(char::is_uppercase) || label.starts_with("the ");
        let the = if is_proper { label.clone() } else { format!("the {label}") };
        Self { the, names: Name::new(&label).into_iter().collect(), label, ..Self::default() }
    }

    pub fn of_card(card: Card) -> Self {
        let the = format!("the {}", card.name());
        let text = Prose::plain(format!("It is {the}."));
        Self { the, text, card: Some(card), ..Self::called(card.name()) }
    }

    /// Whether it is scenery, and may add to a scene's description.
    pub fn is_listed_scenery(&self) -> bool {
        self.spot.is_none()
            && self.held.is_none()
            && (self.holds.is_some() || !self.here.0.is_empty())
    }

    pub fn status(&self, status: Status) -> Option<Id<Fact>> {
        self.statuses[status as usize]
    }

    pub fn is(&self, status: Status, at: &Position) -> bool {
        self.status(status).is_some_and(|fact| at.facts.has(fact))
    }

    pub fn is_shut(&self, at: &Position) -> bool {
        self.status(Status::Open).is_some_and(|open| !at.facts.has(open))
    }

    /// How the player is, who has entered it.
    pub fn entered(&self) -> Holds {
        self.holds.unwrap_or(Holds::In)
    }
}

impl Position {
    /// Where the player put a thing down.
    pub fn left_at(&self, thing: Id<Thing>) -> Option<Spot> {
        self.left.iter().find(|left| left.0 == thing).map(|left| left.1)
    }
}

impl Story {
    /// The first name of the item that has this as another.
    pub fn item_also_called(&self, name: &str) -> Option<&str> {
        let name = Name::new(name)?;
        let mut items =
            self.things.iter().filter(|thing| thing.held.is_some() && thing.card.is_none());
        items.find(|item| item.names.contains(&name)).map(|item| item.label.as_str())
    }

    /// [`Condition::IsNear`], spelt out for each spot that the thing can have.
    pub fn nearness(&self, spot: Id<Variable>) -> Condition {
        let near = |&(value, _): &(_, String)| {
            let is_there = Condition::is(Slot::Variable(spot), value);
            match Spot::of(value) {
                Spot::Scene(scene) => Some(is_there.and(Condition::scene(scene))),
                other => (other == Spot::Following).then_some(is_there),
            }
        };
        Condition::any(self.variables[spot].values.iter().filter_map(near))
    }

    pub fn spot(&self, thing: Id<Thing>, at: &Position) -> Spot {
        let own = || Some(Spot::of(at.get(Slot::Variable(self.things[thing].spot?))));
        at.left_at(thing).or_else(own).unwrap_or(Spot::Nowhere)
    }

    pub fn is_in_hand(&self, thing: Id<Thing>, at: &Position) -> bool {
        self.things[thing].held.is_some_and(|held| at.facts.has(held))
            && at.left_at(thing).is_none()
    }

    pub fn is_in_sight(&self, thing: Id<Thing>, at: &Position) -> bool {
        let Thing { when, text, .. } = &self.things[thing];
        let is_in_view = || match self.spot(thing, at) {
            Spot::Scene(scene) => scene == at.scene,
            Spot::In(holder) => self.is_in_sight(holder, at) && !self.things[holder].is_shut(at),
            Spot::Nowhere | Spot::Following => true,
        };
        let is_lit = || {
            !self.darkness.holds(at)
                || self.things[thing].is_light
                || self.is_in_hand(thing, at)
                || self.is_everywhere(thing)
        };
        when.holds(at) && text.applies(at) && is_in_view() && is_lit()
    }

    fn is_everywhere(&self, thing: Id<Thing>) -> bool {
        self.things[thing].spot.is_none() && self.everywhere.things.contains(&thing)
    }

    /// The things that have come into sight by being somewhere, and aren't held.
    pub fn lying_about(&self, at: &Position) -> impl Iterator<Item = Id<Thing>> {
        let is_lying = |&thing: &Id<Thing>| {
            self.spot(thing, at) != Spot::Nowhere && self.is_in_sight(thing, at)
        };
        self.movable.iter().copied().filter(is_lying)
    }

    /// The cards and items that are the player's, put down or not.
    pub fn held(&self, at: &Position) -> impl Iterator<Item = Id<Fact>> {
        self.holdable.iter().copied().filter(|&fact| at.facts.has(fact))
    }

    pub fn cards_owned(&self, at: &Position) -> impl Iterator<Item = Card> {
        self.held(at).filter_map(|fact| self.facts[fact].kind.card())
    }

    pub fn owns(&self, card: Card, at: &Position) -> bool {
        self.cards_owned(at).any(|own| own == card)
    }

    pub fn in_hand(&self, at: &Position) -> impl Iterator<Item = Id<Fact>> {
        let is_left = |fact| at.left.iter().any(|left| self.things[left.0].held == Some(fact));
        self.held(at).filter(move |&fact| !is_left(fact))
    }
}
