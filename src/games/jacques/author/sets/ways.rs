//! Shortest ways: the states within one step of a start, within two, and so on.

use std::collections::BTreeMap;

use super::diagram::{EMPTY, Set};
use super::{Edge, Place, Space, States};
use crate::engine::Seed;
use crate::games::jacques::author::deals::{first_seed, start_for};
use crate::games::jacques::story::{Choice, Id, Leads};

/// It goes only as far as the farthest goal that it has been asked about.
pub struct Distances {
    /// With none, any deal will do.
    seed: Option<Seed>,
    /// For each distance, the places that then gained states, with all that they had by then.
    layers: Vec<States>,
    reached: States,
    edges: BTreeMap<Place, Vec<Edge>>,
}

pub struct Path {
    pub seed: Seed,
    pub moves: Vec<Id<Choice>>,
}

impl Distances {
    pub fn new(space: &mut Space, seed: Option<Seed>) -> Self {
        let reached = space.starts(seed.map(|seed| start_for(space.story, seed)).as_ref());
        Self { seed, layers: vec![reached.clone()], reached, edges: BTreeMap::new() }
    }

    pub fn way_into(&mut self, space: &mut Space, goal: &States) -> Option<Path> {
        self.nearest(space, |space, _, place, set| {
            Some((space.stepper.diagram.both(set, *goal.get(&place)?), None))
        })
    }

    /// The shortest way to such a death or ending.
    pub fn way_to(&mut self, space: &mut Space, is_wanted: impl Fn(Leads) -> bool) -> Option<Path> {
        self.nearest(space, |space, edges, _, set| {
            let mut last = edges
                .iter()
                .filter(|edge| is_wanted(edge.leads))
                .map(|edge| (space.able(edge, set), space.step(edge).choice));
            last.find(|last| last.0 != EMPTY)
        })
    }

    /// `goal_in` gives those of a place's states that will do, and perhaps a last choice to make there.
    fn nearest(
        &mut self,
        space: &mut Space,
        goal_in: impl Fn(&mut Space, &[Edge], Place, Set) -> Option<(Set, Option<Id<Choice>>)>,
    ) -> Option<Path> {
        for distance in 0.. {
            if distance == self.layers.len() {
                self.extend(space)?;
            }
            for (&place, &set) in &self.layers[distance] {
                let edges = self.edges.entry(place).or_insert_with(|| space.edges(place));
                if let Some((met, last)) =
                    goal_in(space, edges, place, set).filter(|met| met.0 != EMPTY)
                {
                    return self.retraced(space, distance, (place, met), last);
                }
            }
        }
        None
    }

    /// Adds a layer. `None` if there is nothing more to reach.
    fn extend(&mut self, space: &mut Space) -> Option<()> {
        let mut layer = States::new();
        for (place, &set) in self.layers.last()? {
            for edge in self.edges.get(place)?.iter().filter(|edge| !edge.leads.is_final()) {
                let further = space.stepper.image(edge.tail, edge.horizon, set);
                if space.add(&mut self.reached, edge.to, further) {
                    layer.insert(edge.to, self.reached[&edge.to]);
                }
            }
        }
        (!layer.is_empty() && space.is_sound()).then(|| self.layers.push(layer))
    }

    fn retraced(
        &self,
        space: &mut Space,
        distance: usize,
        (mut place, mut set): (Place, Set),
        last: Option<Id<Choice>>,
    ) -> Option<Path> {
        let mut moves = Vec::from_iter(last);
        for layer in self.layers[..distance].iter().rev() {
            let key = space.stepper.diagram.keys(set, false).next()?;
            let state = space.stepper.diagram.only(&key);
            let edges = layer
                .keys()
                .flat_map(|from| &self.edges[from])
                .filter(|edge| edge.to == place && !edge.leads.is_final());
            let mut sources = edges.map(|edge| {
                (edge, space.stepper.source(edge.tail, edge.horizon, layer[&edge.from], state))
            });
            let (edge, before) = sources.find(|source| source.1 != EMPTY)?;
            moves.extend(space.step(edge).choice);
            (place, set) = (edge.from, before);
        }
        moves.reverse();
        let start = space.stepper.diagram.keys(set, false).next()?;
        let seed = self
            .seed
            .or_else(|| first_seed(space.story, |dealt| space.layout.key(dealt) == start))?;
        Some(Path { seed, moves })
    }
}
