//! Every state that play can reach, and those from which no ending can be won.
//!
//! A death needs no states of its own. It returns to the start of a stage, which is a state already.
//! So a story can be won from everywhere exactly if it can be won without dying from the start of every
//! stage, and every other state can reach an ending or a death.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::diagram::{EMPTY, Level, Set};
use super::{Edge, Place, Space, States};
use crate::games::jacques::story::{AfterDeath, Choice, Id, Leads, Position, Scene};

/// A place with no more states than this has each of them looked at.
const FEW_STATES: usize = 200;

pub struct Reach<'a> {
    pub space: Space<'a>,
    pub states: States,
    /// The steps that some state can take.
    edges: Vec<Edge>,
}

/// The edges that may have more to add, each by its top level and its place in a list. The lowest is
/// always taken first. A set is then whole in its low levels, and so small, before a higher one changes
/// (after the saturation of Ciardo, Lüttgen and Siminiceanu, 2001).
type Waiting = BTreeSet<(Level, usize)>;

impl<'a> Reach<'a> {
    pub fn explore(mut space: Space<'a>) -> Self {
        let mut states = space.starts(None);
        let (mut edges, mut spans, mut waiting) =
            (Vec::<Edge>::new(), BTreeMap::new(), Waiting::new());
        let mut grown = states.keys().next().copied();
        loop {
            if let Some(place) = grown {
                let own = spans.entry(place).or_insert_with(|| {
                    let first = edges.len();
                    edges.extend(space.edges(place));
                    first..edges.len()
                });
                waiting.extend(
                    own.clone()
                        .filter(|&at| !edges[at].leads.is_final())
                        .map(|at| (edges[at].top, at)),
                );
            }
            let Some(edge) = waiting.pop_first().map(|(_, at)| edges[at]) else { break };
            let reached = space.stepper.image(edge.tail, edge.horizon, states[&edge.from]);
            grown = space.add(&mut states, edge.to, reached).then_some(edge.to);
        }
        let edges = edges
            .into_iter()
            .filter(|edge| space.able(edge, states[&edge.from]) != EMPTY)
            .collect();
        Self { space, states, edges }
    }

    /// How many states there are between moves.
    pub fn count(&mut self) -> usize {
        let mut by_scene = States::new();
        for (&place, &set) in self.states.iter().filter(|(place, _)| place.is_between_moves()) {
            let all = by_scene.entry(Place { began: false, ..place }).or_insert(set);
            *all = Some(self.space.stepper.diagram.either(*all, set))
                .filter(|&all| all != EMPTY)
                .unwrap_or(set);
        }
        by_scene
            .into_values()
            .map(self.space.stepper.diagram.counter())
            .fold(0, usize::saturating_add)
    }

    pub fn choices_made(&self) -> impl Iterator<Item = Id<Choice>> {
        self.edges.iter().filter_map(|edge| self.space.step(edge).choice)
    }

    pub fn pages_reached(&self) -> HashSet<Leads> {
        self.edges.iter().flat_map(|edge| &self.space.step(edge).passes).copied().collect()
    }

    pub fn in_scene(&self, scene: Id<Scene>) -> impl Iterator<Item = (Place, Set)> + use<> {
        let first = Place { scene: scene.index(), phase: 0, began: false };
        self.states
            .range(first..=Place { began: true, ..first })
            .map(|(&place, &set)| (place, set))
            .collect::<Vec<_>>()
            .into_iter()
    }

    pub fn sample(&self, states: &States) -> Option<Position> {
        let (place, &set) = states.first_key_value()?;
        Some(
            self.space
                .layout
                .position(place.scene(), &self.space.stepper.diagram.keys(set, false).next()?),
        )
    }

    /// Shows every state of a place that has few, and otherwise an early and a late one for each choice.
    pub fn visit_samples(&mut self, mut visit: impl FnMut(&Position)) {
        for edges in self
            .edges
            .chunk_by(|one, other| one.from == other.from)
            .filter(|edges| edges[0].from.is_between_moves())
        {
            let (place, set) = (edges[0].from, self.states[&edges[0].from]);
            let mut keys: BTreeSet<_> =
                self.space.stepper.diagram.keys(set, false).take(FEW_STATES + 1).collect();
            if keys.len() > FEW_STATES {
                keys.clear();
                for edge in edges {
                    let able = self.space.able(edge, set);
                    keys.extend([false, true].into_iter().filter_map(|is_late| {
                        self.space.stepper.diagram.keys(able, is_late).next()
                    }));
                }
            }
            keys.iter().for_each(|key| visit(&self.space.layout.position(place.scene(), key)));
        }
    }

    /// Some states, with all that can get to them by such steps.
    fn with_sources(&mut self, mut found: States, is_allowed: impl Fn(&Edge) -> bool) -> States {
        let mut arrivals = BTreeMap::<_, Vec<_>>::new();
        for (at, edge) in self
            .edges
            .iter()
            .enumerate()
            .filter(|(_, edge)| !edge.leads.is_final() && is_allowed(edge))
        {
            arrivals.entry(edge.to).or_default().push((edge.top, at));
        }
        let mut waiting: Waiting =
            found.keys().filter_map(|place| arrivals.get(place)).flatten().copied().collect();
        while let Some(edge) = waiting.pop_first().map(|(_, at)| self.edges[at]) {
            let from = self.space.stepper.source(
                edge.tail,
                edge.horizon,
                self.states[&edge.from],
                found[&edge.to],
            );
            if self.space.add(&mut found, edge.from, from) {
                waiting.extend(arrivals.get(&edge.from).into_iter().flatten());
            }
        }
        found
    }

    /// The states from which play can get to such a death or ending, sooner or later.
    fn leading_to(&mut self, is_wanted: impl Fn(Leads) -> bool) -> States {
        let mut last = States::new();
        for edge in self.edges.iter().filter(|edge| is_wanted(edge.leads)) {
            let able = self.space.able(edge, self.states[&edge.from]);
            self.space.add(&mut last, edge.from, able);
        }
        self.with_sources(last, |_| true)
    }

    fn without(&mut self, states: &States, others: &States) -> States {
        let less = |(&place, &set): (&Place, &Set)| {
            (
                place,
                self.space
                    .stepper
                    .diagram
                    .without(set, others.get(&place).copied().unwrap_or(EMPTY)),
            )
        };
        states
            .iter()
            .filter(|(place, _)| place.is_between_moves())
            .map(less)
            .filter(|(_, set)| *set != EMPTY)
            .collect()
    }

    /// The states in which a player could be left with no way to win.
    pub fn traps(&mut self) -> States {
        let wins = self.leading_to(|leads| matches!(leads, Leads::Ending(_)));
        let lost = self.without(&self.states.clone(), &wins);
        if lost.is_empty() || self.space.story.after_death == AfterDeath::Move {
            return lost;
        }
        let mut can_restart = self.leading_to(|leads| matches!(leads, Leads::Death(_)));
        can_restart.retain(|place, _| !place.began);
        self.without(&lost, &can_restart)
    }

    /// The starts that are among some states.
    pub fn starts_in(&mut self, states: &States) -> States {
        let starts = self.space.starts(None);
        let others = self.without(&starts, states);
        self.without(&starts, &others)
    }

    /// Each choice that leads into some states from outside them, with some states from which it does.
    pub fn entrances(&mut self, states: &States, most: usize) -> Vec<(Id<Choice>, Leads, States)> {
        let inside = self.with_sources(states.clone(), |edge| !edge.from.is_between_moves());
        let outside = self.without(&self.states.clone(), states);
        let mut found: Vec<(Id<Choice>, Leads, States)> = Vec::new();
        for edge in self.edges.iter().filter(|edge| !edge.leads.is_final()) {
            let is_new = |choice: &Id<Choice>| {
                found.len() < most && found.iter().all(|one| one.0 != *choice)
            };
            if let (Some(choice), Some(&from), Some(&to)) = (
                self.space.step(edge).choice.filter(is_new),
                outside.get(&edge.from),
                inside.get(&edge.to),
            ) {
                let from = self.space.stepper.source(edge.tail, edge.horizon, from, to);
                found.extend(
                    (from != EMPTY)
                        .then(|| (choice, edge.leads, States::from([(edge.from, from)]))),
                );
            }
        }
        found
    }
}
