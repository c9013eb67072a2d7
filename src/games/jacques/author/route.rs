//! A short way to a goal, in a story that has too many states to be sure of the shortest.
//!
//! The search never takes a step from which the goal is lost, so it always gets there. It tries
//! everything on the way; what wasn't needed is then left out, and the rest put in a better order.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::sets::{Set, Space};
use crate::games::jacques::story::{Choice, Facts, Id, Leads, Position, Story};

type Moves = Vec<Id<Choice>>;

/// How many positions are kept at each distance: when trying everything, and when only ordering.
const NARROW: usize = 16;
const WIDE: usize = 200;

pub struct Route<'a> {
    pub story: &'a Story,
    pub space: &'a Space<'a>,
    /// The states from which the goal can be reached.
    pub hopeful: Set,
    /// It is asked about the position after each move, and where the move led.
    pub is_goal: &'a dyn Fn(&Position, Leads) -> bool,
}

struct Tip {
    at: Position,
    /// Its place in the trail.
    last: Option<usize>,
    /// The choices made on the way, other than walking and waiting, a bit each.
    done: Facts,
    progress: usize,
}

impl Route<'_> {
    pub fn from(&self, start: &Position) -> Option<Moves> {
        if (self.is_goal)(start, Leads::Nowhere) {
            return Some(Vec::new());
        }
        let mut best = self.pruned(start, self.search(start, NARROW, |_| true)?);
        loop {
            let needed: HashSet<_> = best.iter().copied().collect();
            let other =
                self.search(start, WIDE, |choice| needed.contains(&choice) || self.is_idle(choice));
            match other.map(|other| self.pruned(start, other)) {
                Some(other) if other.len() < best.len() => best = other,
                _ => return Some(best),
            }
        }
    }

    fn is_idle(&self, choice: Id<Choice>) -> bool {
        let does = &self.story.choices[choice].does;
        !does.has_effects() && matches!(does.leads, Leads::Nowhere | Leads::Scene(_))
    }

    /// Breadth first, but only from the positions that have got most done. The rest are set aside,
    /// in case those come to nothing.
    fn search(
        &self,
        start: &Position,
        width: usize,
        is_allowed: impl Fn(Id<Choice>) -> bool,
    ) -> Option<Moves> {
        let mut trail: Vec<(Option<usize>, Id<Choice>)> = Vec::new();
        let mut seen = HashSet::from([self.space.key(start)]);
        let mut tips =
            vec![Tip { at: start.clone(), last: None, done: Facts::default(), progress: 0 }];
        let mut set_aside = Vec::new();
        while !tips.is_empty() {
            for tip in std::mem::take(&mut tips) {
                for choice in self.story.open_choices(&tip.at).filter(|&choice| is_allowed(choice))
                {
                    let (at, leads) = self.story.follow(&tip.at, choice);
                    trail.push((tip.last, choice));
                    let last = Some(trail.len() - 1);
                    if (self.is_goal)(&at, leads) {
                        let back = std::iter::successors(last, |&step| trail[step].0);
                        return Some(
                            back.map(|step| trail[step].1)
                                .collect::<Vec<_>>()
                                .into_iter()
                                .rev()
                                .collect(),
                        );
                    }
                    let key = self.space.key(&at);
                    if !leads.is_final()
                        && self.space.contains(self.hopeful, &key)
                        && seen.insert(key)
                    {
                        let (mut done, bit) = (tip.done.clone(), Id::at(choice.index()));
                        let is_new = !self.is_idle(choice) && !done.has(bit);
                        done.set(bit, true);
                        tips.push(Tip {
                            at,
                            last,
                            done,
                            progress: tip.progress + usize::from(is_new),
                        });
                    }
                }
            }
            if tips.is_empty() {
                tips = set_aside.split_off(set_aside.len().saturating_sub(width));
            }
            tips.sort_by_key(|tip| Reverse(tip.progress));
            set_aside.extend(tips.drain(width.min(tips.len())..).rev());
        }
        None
    }

    /// Leaves out each move that the goal can do without, or else waits in its place.
    fn pruned(&self, start: &Position, mut moves: Moves) -> Moves {
        let wait = self.story.ids.choices.get("*.wait").copied();
        let (mut at, mut kept) = (start.clone(), 0);
        while let Some((&first, rest)) = moves[kept..].split_first() {
            let waiting =
                || self.replayed(&at, &[&[wait.filter(|_| !self.is_idle(first))?], rest].concat());
            match self.replayed(&at, rest).or_else(waiting) {
                Some(rest) => drop(moves.splice(kept.., rest)),
                None => (at, kept) = (self.story.follow(&at, first).0, kept + 1),
            }
        }
        moves
    }

    /// Those of the moves that can be made, if they reach the goal.
    fn replayed(&self, from: &Position, moves: &[Id<Choice>]) -> Option<Moves> {
        let (mut at, mut made) = (from.clone(), Vec::new());
        for &choice in moves {
            if self.story.is_open(choice, &at) {
                let (next, leads) = self.story.follow(&at, choice);
                made.push(choice);
                if (self.is_goal)(&next, leads) {
                    return Some(made);
                }
                at = (!leads.is_final()).then_some(next)?;
            }
        }
        None
    }
}
