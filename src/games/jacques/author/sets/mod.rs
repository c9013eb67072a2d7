//! A story's states by the set, as a long story has too many to visit one by one.
//!
//! Twenty things that can be picked up in any order make a million states, but the set of them is a
//! [`diagram`] of twenty nodes. The rules are [`trace`]d into [`steps`] over the slots that matter
//! ([`layout`]), and each scene has the set of states in which play can [`reach`] it. Nothing is
//! estimated: the sets hold exactly the states that play can reach, in every deal.

mod diagram;
mod layout;
mod order;
mod reach;
mod steps;
mod trace;
mod ways;

use std::collections::{BTreeMap, HashMap, HashSet};

pub use layout::Purpose;
pub use reach::Reach;
pub use ways::Distances;

use self::diagram::{Diagram, EMPTY, Level, Set};
use self::layout::{Layout, earliest_ahead};
use self::order::Need;
use self::steps::{Horizon, Step, Stepper, Tail, Touch};
use crate::games::jacques::story::{Condition, Id, Leads, Position, Scene, Slot, Story};

/// Children and remembered answers. It keeps the check within about a gigabyte.
pub const MOST_ENTRIES: usize = 20_000_000;

/// The part of a state that no diagram holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    scene: usize,
    /// Which timer ticks next, from 1, or 0 between moves.
    phase: usize,
    /// The last move began a stage, so that a death comes back here.
    began: bool,
}

impl Place {
    pub const fn scene(self) -> Id<Scene> {
        Id::at(self.scene)
    }

    pub const fn is_between_moves(self) -> bool {
        self.phase == 0
    }
}

/// Some states, with no empty set.
pub type States = BTreeMap<Place, Set>;

/// A step as it is taken from a place.
#[derive(Clone, Copy)]
struct Edge {
    from: Place,
    /// Its place among the steps from there.
    step: usize,
    to: Place,
    tail: Tail,
    /// What it asks, without what it does.
    guard: Tail,
    /// The highest level that it touches.
    top: Level,
    horizon: Horizon,
    leads: Leads,
}

pub struct Space<'a> {
    story: &'a Story,
    layout: Layout,
    stepper: Stepper,
    /// By scene and by phase.
    steps: Vec<Vec<Vec<Step>>>,
    earliest_ahead: Vec<u32>,
}

/// Every arrival clears each seat and question, but few scenes can have one to clear. A walk that
/// touches nothing costs nothing.
fn drop_idle_clearings(story: &Story, layout: &Layout, steps: &mut [Vec<Vec<Step>>]) {
    let start = story.start();
    for (fact, level) in
        story.until_leaving.iter().filter_map(|&fact| Some((fact, layout.level(Slot::Fact(fact))?)))
    {
        let sets_it = |step: &&Step| {
            step.touches.iter().any(|touch| touch.level == level && touch.after == Some(1))
        };
        let homes: HashSet<_> = steps
            .iter()
            .flatten()
            .flatten()
            .filter(sets_it)
            .map(|step| step.to)
            .chain(start.facts.has(fact).then_some(start.scene))
            .collect();
        let elsewhere =
            story.scenes.ids().zip(steps.iter_mut()).filter(|(scene, _)| !homes.contains(scene));
        for step in elsewhere.flat_map(|(_, own)| own.iter_mut().flatten()) {
            step.touches.retain(|&touch| touch != Touch { level, before: None, after: Some(0) });
        }
    }
}

impl<'a> Space<'a> {
    /// `None` if the rules have too many cases.
    pub fn new(story: &'a Story, purpose: Purpose, room: usize) -> Option<Self> {
        let layout = Layout::of(story, purpose);
        let mut steps = trace::steps(story, &layout)?;
        drop_idle_clearings(story, &layout, &mut steps);
        let values = layout
            .starts(story, None)
            .flat_map(|(level, all)| all.into_iter().map(move |index| Need::Value(level, index)));
        let at_start = values.chain([Need::Scene(story.start().scene.index())]).collect();
        let order = order::of(layout.levels().collect(), &steps, at_start);
        let (levels, layout): (HashMap<_, _>, _) =
            (order.iter().copied().zip(1..).collect(), layout.reordered(story, &order));
        let (asked_until, earliest_ahead) = (layout.asked_until(story), earliest_ahead(story));
        for step in steps.iter_mut().flatten().flatten() {
            for touch in &mut step.touches {
                touch.level = levels[&touch.level];
                touch.after = touch.after.map(|after| {
                    if asked_until[touch.level as usize] <= earliest_ahead[step.to.index()] {
                        0
                    } else {
                        after
                    }
                });
            }
            step.touches.sort_by_key(|touch| touch.level);
        }
        Some(Self {
            story,
            layout,
            stepper: Stepper::new(Diagram::new(room), asked_until),
            steps,
            earliest_ahead,
        })
    }

    /// Once the diagram has outgrown its limit, no answer can be trusted.
    pub fn is_sound(&self) -> bool {
        !self.stepper.diagram.is_overgrown()
    }

    fn step(&self, edge: &Edge) -> &Step {
        &self.steps[edge.from.scene][edge.from.phase][edge.step]
    }

    fn edges(&mut self, from: Place) -> Vec<Edge> {
        let phases = &self.steps[from.scene];
        let edge = |(index, step): (usize, &Step)| {
            let began =
                matches!(step.leads, Leads::Stage(_)) || from.began && !from.is_between_moves();
            let to =
                Place { scene: step.to.index(), phase: (from.phase + 1) % phases.len(), began };
            let guard = step
                .touches
                .iter()
                .filter(|touch| touch.before.is_some())
                .map(|&touch| Touch { after: None, ..touch });
            let horizon = Some(self.earliest_ahead[to.scene])
                .filter(|&ahead| ahead > self.earliest_ahead[from.scene]);
            let (tail, guard) =
                (self.stepper.tail(step.touches.iter().copied()), self.stepper.tail(guard));
            Edge {
                from,
                step: index,
                to,
                tail,
                guard,
                top: step.touches.last().map_or(0, |top| top.level),
                horizon,
                leads: step.leads,
            }
        };
        phases[from.phase].iter().enumerate().map(edge).collect()
    }

    /// The start of one deal, or else of every deal.
    fn starts(&mut self, deal: Option<&Position>) -> States {
        let set = self.stepper.diagram.product(self.layout.starts(self.story, deal));
        States::from([(
            Place { scene: self.story.start().scene.index(), phase: 0, began: true },
            set,
        )])
    }

    /// Adds a set to a place's, and says whether that has grown.
    fn add(&mut self, states: &mut States, place: Place, more: Set) -> bool {
        let known = states.get(&place).copied().unwrap_or(EMPTY);
        let all = self.stepper.diagram.either(known, more);
        let has_grown = all != known && self.is_sound();
        states.extend(has_grown.then_some((place, all)));
        has_grown
    }

    /// The states of a set in which a step can be taken.
    fn able(&mut self, edge: &Edge, set: Set) -> Set {
        self.stepper.image(edge.guard, None, set)
    }

    /// Those of some states that are between moves, and in which a condition holds.
    pub fn select(
        &mut self,
        states: impl IntoIterator<Item = (Place, Set)>,
        condition: &Condition,
    ) -> States {
        let resting = states.into_iter().filter(|(place, _)| place.is_between_moves());
        resting
            .map(|(place, set)| (place, self.satisfying(place, set, condition)))
            .filter(|(_, set)| *set != EMPTY)
            .collect()
    }

    fn satisfying(&mut self, place: Place, set: Set, condition: &Condition) -> Set {
        match condition {
            _ if set == EMPTY => EMPTY,
            Condition::All(parts) => {
                parts.iter().fold(set, |set, part| self.satisfying(place, set, part))
            }
            Condition::Any(parts) => parts.iter().fold(EMPTY, |all, part| {
                let more = self.satisfying(place, set, part);
                self.stepper.diagram.either(all, more)
            }),
            Condition::Not(other) => {
                let selected = self.satisfying(place, set, other);
                self.stepper.diagram.without(set, selected)
            }
            Condition::IsNear(spot) => self.satisfying(place, set, &self.story.nearness(*spot)),
            Condition::InHand(_, held) => self.satisfying(place, set, &Condition::fact(*held)),
            Condition::Within(slot, values) => {
                let Some(level) = self.layout.level(*slot) else {
                    let value = if *slot == Slot::Scene {
                        place.scene().value()
                    } else {
                        self.layout.fixed(*slot)
                    };
                    return if values.contains(&value) { set } else { EMPTY };
                };
                let allowed = (0..)
                    .zip(self.layout.values(level))
                    .filter(|(_, value)| values.contains(value));
                allowed.fold(EMPTY, |all, (index, _)| {
                    let tail = self
                        .stepper
                        .tail([Touch { level, before: Some(index), after: None }].into_iter());
                    let more = self.stepper.image(tail, None, set);
                    self.stepper.diagram.either(all, more)
                })
            }
        }
    }
}
