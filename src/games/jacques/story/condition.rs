//! Questions about how things stand.

use std::ops::RangeInclusive;

use super::{Fact, Id, Scene, Slot, Spot, State, Value, Variable};

#[derive(Clone)]
pub enum Condition {
    Within(Slot, RangeInclusive<Value>),
    /// The thing whose spot this is, is in the player's scene.
    IsNear(Id<Variable>),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
}

/// It always holds.
impl Default for Condition {
    fn default() -> Self {
        Self::All(Vec::new())
    }
}

impl std::ops::Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self::Not(Box::new(self))
    }
}

impl Condition {
    pub fn is(slot: Slot, value: Value) -> Self {
        Self::Within(slot, value..=value)
    }

    pub fn fact(fact: Id<Fact>) -> Self {
        Self::is(Slot::Fact(fact), 1)
    }

    pub fn scene(scene: Id<Scene>) -> Self {
        Self::is(Slot::Scene, scene.value())
    }

    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        parts.into_iter().fold(Self::default(), Self::and)
    }

    pub fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut parts: Vec<_> = parts.into_iter().collect();
        match parts.iter().position(Self::is_always) {
            Some(_) => Self::default(),
            None if parts.len() == 1 => parts.remove(0),
            None => Self::Any(parts),
        }
    }

    pub fn and(self, other: Self) -> Self {
        let into_parts = |one| if let Self::All(parts) = one { parts } else { vec![one] };
        let mut parts = into_parts(self);
        parts.extend(into_parts(other));
        Self::All(parts)
    }

    pub fn is_always(&self) -> bool {
        self.parts().is_empty()
    }

    pub fn holds(&self, at: &impl State) -> bool {
        match self {
            Self::Within(slot, values) => values.contains(&at.get(*slot)),
            Self::IsNear(spot) => match Spot::of(at.get(Slot::Variable(*spot))) {
                Spot::Scene(scene) => at.get(Slot::Scene) == scene.value(),
                spot => spot == Spot::Following,
            },
            Self::Not(other) => !other.holds(at),
            Self::All(parts) => parts.iter().all(|part| part.holds(at)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(at)),
        }
    }

    /// Those that must each hold.
    fn parts(&self) -> &[Self] {
        if let Self::All(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// Whether it fails for something that is true, as a choice does once it has been made.
    pub fn is_ruled_out(&self, at: &impl State) -> bool {
        self.parts().iter().any(|part| matches!(part, Self::Not(_)) && !part.holds(at))
    }

    /// The facts that it can't do without.
    pub fn needs(&self) -> impl Iterator<Item = Id<Fact>> {
        self.parts().iter().filter_map(|part| match part {
            Self::Within(Slot::Fact(fact), _) => Some(*fact),
            _ => None,
        })
    }

    /// All that it asks about.
    pub fn slots(&self) -> Vec<Slot> {
        match self {
            Self::Within(slot, _) => vec![*slot],
            Self::IsNear(spot) => vec![Slot::Variable(*spot), Slot::Scene],
            Self::Not(other) => other.slots(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::slots).collect(),
        }
    }
}
