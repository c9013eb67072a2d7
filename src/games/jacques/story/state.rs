//! All that can change in a story: a finite number of slots, each with a finite number of values.

use super::{Fact, Facts, Id, Scene, Stage, Thing};

pub type Value = u32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot {
    Stage,
    Scene,
    Fact(Id<Fact>),
    Variable(Id<Variable>),
}

/// What the rules read and write. The checker has one that stands for many positions at once.
pub trait State {
    fn get(&self, slot: Slot) -> Value;
    fn set(&mut self, slot: Slot, value: Value);

    fn is_put_down(&self, _thing: Id<Thing>) -> bool {
        false
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position {
    pub stage: Id<Stage>,
    pub scene: Id<Scene>,
    pub facts: Facts,
    /// One for each of the story's variables.
    pub values: Box<[Value]>,
    /// What the player has put down, and where. Only text can ask about this, so it can't change
    /// what can be done, and the checker needn't look at it.
    pub left: Vec<(Id<Thing>, Spot)>,
}

impl State for Position {
    fn is_put_down(&self, thing: Id<Thing>) -> bool {
        self.left_at(thing).is_some()
    }

    fn get(&self, slot: Slot) -> Value {
        match slot {
            Slot::Stage => self.stage.value(),
            Slot::Scene => self.scene.value(),
            Slot::Fact(fact) => self.facts.has(fact).into(),
            Slot::Variable(variable) => self.values[variable.index()],
        }
    }

    fn set(&mut self, slot: Slot, value: Value) {
        match slot {
            Slot::Stage => self.stage = Id::at(value as usize),
            Slot::Scene => self.scene = Id::at(value as usize),
            Slot::Fact(fact) => self.facts.set(fact, value == 1),
            Slot::Variable(variable) => self.values[variable.index()] = value,
        }
    }
}

/// A counter, a deal, a timer, or where a thing is.
pub struct Variable {
    pub name: String,
    pub kind: VariableKind,
    /// Every value that it can have, each as the author writes it.
    pub values: Vec<(Value, String)>,
    /// If there are several, the seed picks one.
    pub starts: Vec<Value>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum VariableKind {
    /// It stops at either end.
    Counter,
    /// It goes round.
    Cycle,
    Deal,
    /// The moves that are left, or 0 while it isn't running.
    Timer,
    Spot,
}

impl Variable {
    pub fn stepped(&self, value: Value, by: i32) -> Value {
        let count = self.values.len() as Value;
        match self.kind {
            VariableKind::Cycle => (value + count).saturating_add_signed(by) % count,
            _ => value.saturating_add_signed(by).min(count - 1),
        }
    }
}

/// Where a thing is. One that is held is nowhere.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Spot {
    Nowhere,
    Following,
    Scene(Id<Scene>),
    /// In or on another thing.
    In(Id<Thing>),
}

impl Spot {
    pub fn value(self) -> Value {
        match self {
            Self::Nowhere => 0,
            Self::Following => 1,
            Self::Scene(scene) => 2 + 2 * scene.value(),
            Self::In(thing) => 3 + 2 * thing.value(),
        }
    }

    pub fn of(value: Value) -> Self {
        match value as usize {
            0 => Self::Nowhere,
            1 => Self::Following,
            even if even % 2 == 0 => Self::Scene(Id::at(even / 2 - 1)),
            odd => Self::In(Id::at(odd / 2 - 1)),
        }
    }
}
