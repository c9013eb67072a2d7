//! Questions about how things stand.

use std::ops::RangeInclusive;

use super::{Fact, Id, Scene, Slot, Spot, State, Thing, Value, Variable};

#[derive(Clone, PartialEq)]
pub enum Condition {
    Within(Slot, RangeInclusive<Value>),
    /// The thing whose spot this is, is in the player's scene.
    IsNear(Id<Variable>),
    /// The thing that this fact says is the player's, is that and hasn't been put down.
    InHand(Id<Thing>, Id<Fact>),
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
    pub const NEVER: Self = Self::Any(Vec::new());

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
        let has_opposite =
            |part: &Self| matches!(part, Self::Not(opposite) if parts.contains(opposite));
        match parts.iter().position(|part| part.is_always() || has_opposite(part)) {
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
            Self::InHand(thing, held) => at.get(Slot::Fact(*held)) == 1 && !at.is_put_down(*thing),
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

    /// The simple questions that it is made of.
    pub fn tests(&self) -> Vec<&Self> {
        match self {
            Self::Not(other) => other.tests(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::tests).collect(),
            test => vec![test],
        }
    }

    /// All that it asks about.
    pub fn slots(&self) -> Vec<Slot> {
        let slots = |test: &Self| match *test {
            Self::Within(slot, _) => vec![slot],
            Self::IsNear(spot) => vec![Slot::Variable(spot), Slot::Scene],
            Self::InHand(_, held) => vec![Slot::Fact(held)],
            _ => Vec::new(),
        };
        self.tests().into_iter().flat_map(slots).collect()
    }
}
