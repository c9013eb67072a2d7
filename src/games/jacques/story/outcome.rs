//! What a choice can do.

use super::{Condition, Id, Page, Prose, Scene, Slot, Stage, State, Thing, Value, Variable};

/// Something that happens, if its condition holds.
#[derive(Clone, Default)]
pub struct Outcome {
    pub when: Condition,
    pub text: Prose,
    pub changes: Vec<Change>,
    pub then: Vec<Outcome>,
    pub leads: Leads,
    /// What happens if the condition fails.
    pub instead: Option<Box<Outcome>>,
}

impl Outcome {
    /// Itself, and all that may follow from it by `then` or `else`.
    pub fn with_sequels(&self) -> Vec<&Self> {
        let sequels = self.then.iter().chain(self.instead.as_deref());
        [self].into_iter().chain(sequels.flat_map(Self::with_sequels)).collect()
    }

    /// Itself, or the first `else` whose condition holds.
    pub fn that_applies(&self, at: &impl State) -> Option<&Self> {
        std::iter::successors(Some(self), |one| one.instead.as_deref())
            .find(|one| one.when.holds(at))
    }

    /// Whether it does anything besides leading somewhere.
    pub fn has_effects(&self) -> bool {
        !self.changes.is_empty() || !self.then.is_empty()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    Set(Slot, Value),
    Add(Id<Variable>, i32),
    /// The thing whose spot this is, goes to the player's scene.
    PutHere(Id<Variable>),
}

impl Change {
    pub fn slot(self) -> Slot {
        match self {
            Self::Set(slot, _) => slot,
            Self::Add(variable, _) | Self::PutHere(variable) => Slot::Variable(variable),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Leads {
    #[default]
    Nowhere,
    Scene(Id<Scene>),
    Stage(Id<Stage>),
    Death(Id<Page>),
    Ending(Id<Page>),
}

impl Leads {
    pub fn is_final(self) -> bool {
        matches!(self, Self::Death(_) | Self::Ending(_))
    }

    /// What a move comes to that led here and then there. A new stage stays begun.
    pub fn then(self, later: Self) -> Self {
        match (self, later) {
            (_, Self::Nowhere) | (Self::Stage(_), Self::Scene(_)) => self,
            _ => later,
        }
    }
}

pub struct Timer {
    pub moves_left: Id<Variable>,
    /// What it starts again from when its time is up, which is 0 unless it repeats.
    pub restart: Value,
    pub meanwhile: Prose,
    pub does: Outcome,
}

/// One part of a move, as it is told.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    /// Something that the player had put down is theirs again.
    Fetched(Id<Thing>),
    Happened(&'a Outcome),
    Ticked(&'a Timer),
    Led(Leads),
}

/// A thing being put down or picked up again.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Placement {
    Drop(Id<Thing>),
    Put { thing: Id<Thing>, holder: Id<Thing> },
    TakeAgain(Id<Thing>),
}
