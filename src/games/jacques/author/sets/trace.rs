//! Turns the rules into steps.
//!
//! No rule is written twice for this. Each choice is made by the story's own rules, on a state
//! that notes what is asked of it, once for each way that the questions could be answered. Each
//! timer's tick is a step of its own, so that timers don't multiply every choice.

use std::cell::RefCell;

use super::diagram::{Index, Level};
use super::layout::Layout;
use super::steps::{Step, Touch};
use crate::games::jacques::story::{
    Choice, Id, Leads, Outcome, Part, Scene, Slot, State, Story, Value, Witness,
};

/// The ways through the rules that are tried, in all.
const MOST_TRIES: usize = 4_000_000;

/// For each scene, its moves and then the ticks of each timer that matters. `None` if there are too many.
pub fn steps(story: &Story, layout: &Layout) -> Option<Vec<Vec<Vec<Step>>>> {
    let mut tracer = Tracer { layout, tries: 0 };
    let timers: Vec<_> = story
        .timers
        .iter()
        .filter(|timer| layout.level(Slot::Variable(timer.moves_left)).is_some())
        .collect();
    let of_scene = |scene: Id<Scene>| {
        let mut moves = Vec::new();
        for &id in story.scenes[scene].scope.choices.iter().chain(&story.everywhere.choices) {
            let Choice { exists, does, .. } = &story.choices[id];
            moves.extend(tracer.trace(Some(id), scene, |at, pages| {
                (exists.holds(at) && does.when.holds(at)).then(|| story.act(at, does, pages))
            })?);
        }
        let ticks = timers
            .iter()
            .map(|timer| tracer.trace(None, scene, |at, pages| Some(story.tick(at, timer, pages))));
        [Some(moves)].into_iter().chain(ticks).collect()
    };
    story.scenes.ids().map(of_scene).collect()
}

struct Tracer<'a> {
    layout: &'a Layout,
    tries: usize,
}

impl Tracer<'_> {
    /// A step for each set of answers on which `rule` does anything.
    fn trace(
        &mut self,
        choice: Option<Id<Choice>>,
        scene: Id<Scene>,
        rule: impl Fn(&mut Probe, &mut Pages) -> Option<Leads>,
    ) -> Option<Vec<Step>> {
        let (layout, mut answers, mut steps) = (self.layout, Vec::new(), Vec::new());
        loop {
            self.tries = Some(self.tries + 1).filter(|&tries| tries < MOST_TRIES)?;
            let mut probe =
                Probe { layout, scene, answers, asked: RefCell::default(), written: Vec::new() };
            let mut pages = Pages { layout, seen: Vec::new() };
            if let Some(leads) = rule(&mut probe, &mut pages) {
                steps.push(Step {
                    choice,
                    touches: probe.touches(),
                    to: probe.scene,
                    leads,
                    passes: pages.seen,
                });
            }
            // The last answer that has another value to try gets that, as on a milometer.
            let mut asked = probe.asked.into_inner();
            while asked
                .pop_if(|(level, index)| *index as usize + 1 == layout.values(*level).len())
                .is_some()
            {}
            let Some((_, last)) = asked.last_mut() else { return Some(steps) };
            *last += 1;
            answers = asked.into_iter().map(|(_, index)| index).collect();
        }
    }
}

/// A state whose slots get their values as they are first asked about.
struct Probe<'a> {
    layout: &'a Layout,
    scene: Id<Scene>,
    asked: RefCell<Vec<(Level, Index)>>,
    written: Vec<(Level, Index)>,
    /// For the first questions. Any more get the first value.
    answers: Vec<Index>,
}

impl State for Probe<'_> {
    fn get(&self, slot: Slot) -> Value {
        let Some(level) = self.layout.level(slot) else {
            return if slot == Slot::Scene { self.scene.value() } else { self.layout.fixed(slot) };
        };
        let mut asked = self.asked.borrow_mut();
        let index =
            index_at(level, &self.written).or(index_at(level, &asked)).unwrap_or_else(|| {
                let index = self.answers.get(asked.len()).copied().unwrap_or(0);
                asked.push((level, index));
                index
            });
        self.layout.values(level)[index as usize]
    }

    fn set(&mut self, slot: Slot, value: Value) {
        if slot == Slot::Scene {
            self.scene = Id::at(value as usize);
        }
        self.written
            .extend(self.layout.level(slot).map(|level| (level, self.layout.index(level, value))));
    }
}

fn index_at(level: Level, all: &[(Level, Index)]) -> Option<Index> {
    all.iter().rfind(|one| one.0 == level).map(|one| one.1)
}

impl Probe<'_> {
    fn touches(&self) -> Vec<Touch> {
        let asked = self.asked.borrow();
        let mut levels: Vec<_> = asked.iter().chain(&self.written).map(|one| one.0).collect();
        levels.sort_unstable();
        levels.dedup();
        levels
            .into_iter()
            .map(|level| Touch {
                level,
                before: index_at(level, &asked),
                after: index_at(level, &self.written),
            })
            .collect()
    }
}

struct Pages<'a> {
    layout: &'a Layout,
    seen: Vec<Leads>,
}

impl<'a, S> Witness<'a, S> for Pages<'_> {
    fn see(&mut self, part: Part<'a>, _: &S) {
        if let Part::Led(leads) = part {
            self.seen.push(leads);
        }
    }

    fn minds(&self, outcome: &Outcome) -> bool {
        outcome.matters(|&slot| self.layout.level(slot).is_some())
    }
}
