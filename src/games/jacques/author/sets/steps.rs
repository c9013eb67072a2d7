//! One way from a state to the next, "if these slots have these values, those get those", and where
//! such a step leads from a whole set.

use super::diagram::{BLANK, Children, Diagram, EMPTY, FastMap, Index, Level, Set};
use crate::games::jacques::story::{Choice, Id, Leads, Scene};

/// What a step asks of one level, and does to it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Touch {
    pub level: Level,
    pub before: Option<Index>,
    pub after: Option<Index>,
}

pub struct Step {
    /// A timer's tick has none.
    pub choice: Option<Id<Choice>>,
    pub touches: Vec<Touch>,
    pub to: Id<Scene>,
    pub leads: Leads,
    /// Every page that it shows.
    pub passes: Vec<Leads>,
}

/// A step from one of its touches down. Steps that end alike share these, and so share the work.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tail(u32);

/// No touch is left.
const DONE: Tail = Tail(u32::MAX);

/// The flags that are last asked about before this scene of the file are cleared by a step.
pub type Horizon = Option<u32>;

pub struct Stepper {
    pub diagram: Diagram,
    /// For each level, the scene after the last in the file that asks about it.
    asked_until: Vec<u32>,
    tails: Vec<(Touch, Tail)>,
    known_tails: FastMap<(Touch, Tail), Tail>,
    images: FastMap<(Tail, Horizon, Set), Set>,
    sources: FastMap<(Tail, Horizon, Set, Set), Set>,
}

impl Stepper {
    pub fn new(diagram: Diagram, asked_until: Vec<u32>) -> Self {
        let (known_tails, images, sources) =
            (FastMap::default(), FastMap::default(), FastMap::default());
        Self { diagram, asked_until, tails: Vec::new(), known_tails, images, sources }
    }

    /// The touches are from the lowest level up.
    pub fn tail(&mut self, touches: impl Iterator<Item = Touch>) -> Tail {
        touches.fold(DONE, |rest, touch| {
            *self.known_tails.entry((touch, rest)).or_insert_with(|| {
                self.tails.push((touch, rest));
                Tail(self.tails.len() as u32 - 1)
            })
        })
    }

    /// What a step does at the highest level of it and of a set, and what is left of it below.
    fn top(&self, tail: Tail, horizon: Horizon, level: Level) -> (Touch, Tail) {
        let own = self.tails.get(tail.0 as usize).filter(|own| own.0.level >= level);
        let (touch, rest) =
            own.copied().unwrap_or((Touch { level, before: None, after: None }, tail));
        let is_forgotten =
            horizon.is_some_and(|scene| self.asked_until[touch.level as usize] <= scene);
        (Touch { after: if is_forgotten { Some(0) } else { touch.after }, ..touch }, rest)
    }

    fn allowed(&self, touch: Touch, set: Set) -> Children {
        match touch.before {
            Some(index) => vec![(index, self.diagram.child(set, touch.level, index))],
            None => self.diagram.children(set, touch.level),
        }
    }

    /// Where a step leads from a set.
    pub fn image(&mut self, tail: Tail, horizon: Horizon, set: Set) -> Set {
        if set == EMPTY || tail == DONE && (horizon.is_none() || set == BLANK) {
            return set;
        } else if let Some(&known) = self.images.get(&(tail, horizon, set)) {
            return known;
        } else if !self.diagram.has_room() {
            return EMPTY;
        }
        let (touch, rest) = self.top(tail, horizon, self.diagram.level(set));
        let mut children = self.allowed(touch, set);
        children.iter_mut().for_each(|child| child.1 = self.image(rest, horizon, child.1));
        if let Some(after) = touch.after {
            children = vec![(
                after,
                children.iter().fold(EMPTY, |all, child| self.diagram.either(all, child.1)),
            )];
        }
        let answer = self.diagram.node(touch.level, children);
        self.images.insert((tail, horizon, set), answer);
        answer
    }

    /// The states of a set from which a step leads into another.
    pub fn source(&mut self, tail: Tail, horizon: Horizon, within: Set, goal: Set) -> Set {
        if within == EMPTY
            || goal == EMPTY
            || tail == DONE && (horizon.is_none() || within == BLANK)
        {
            return self.diagram.both(within, goal);
        } else if let Some(&known) = self.sources.get(&(tail, horizon, within, goal)) {
            return known;
        } else if !self.diagram.has_room() {
            return EMPTY;
        }
        let (touch, rest) =
            self.top(tail, horizon, self.diagram.level(within).max(self.diagram.level(goal)));
        let mut children = self.allowed(touch, within);
        for (index, child) in &mut children {
            *child = self.source(
                rest,
                horizon,
                *child,
                self.diagram.child(goal, touch.level, touch.after.unwrap_or(*index)),
            );
        }
        let answer = self.diagram.node(touch.level, children);
        self.sources.insert((tail, horizon, within, goal), answer);
        answer
    }
}
