//! Which slots matter to what can be done, the level of each, and how long it matters for.
//!
//! A slot that only text asks about gets no level, and nor does an `enter` that only says something
//! the first time. A flag is forgotten once nothing can ask about it again, or each optional one would
//! double the states of all the story after it.

use std::collections::{HashMap, HashSet};

use super::diagram::{Index, Key, Level};
use crate::games::jacques::story::{
    Choice, FactKind, Id, Position, Scene, Slot, State, Story, Value,
};

/// What the sets are wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// Every hint and every written choice is asked after.
    Check,
    /// Only getting somewhere counts.
    Walkthrough,
}

pub struct Layout {
    /// From level 1 up, each with its values.
    slots: Vec<(Slot, Vec<Value>)>,
    levels: HashMap<Slot, Level>,
    /// The start, but with the first value in each of those slots.
    blank: Position,
}

impl Layout {
    pub fn of(story: &Story, purpose: Purpose) -> Self {
        let used = story
            .slots_that_matter(&Vec::from_iter(story.scenes.ids()), asked_after(story, purpose));
        let all =
            story.facts.ids().map(Slot::Fact).chain(story.variables.ids().map(Slot::Variable));
        let all = all
            .filter(|slot| used.contains(slot))
            .chain((purpose == Purpose::Check).then_some(Slot::Stage));
        Self::new(
            story,
            all.map(|slot| (slot, values(story, slot))).filter(|slot| slot.1.len() > 1).collect(),
        )
    }

    fn new(story: &Story, slots: Vec<(Slot, Vec<Value>)>) -> Self {
        let mut blank = story.start();
        slots.iter().for_each(|(slot, values)| blank.set(*slot, values[0]));
        Self { levels: slots.iter().map(|slot| slot.0).zip(1..).collect(), slots, blank }
    }

    /// The same slots in another order, given as their present levels from the lowest.
    pub fn reordered(&self, story: &Story, order: &[Level]) -> Self {
        Self::new(
            story,
            order.iter().map(|&level| self.slots[level as usize - 1].clone()).collect(),
        )
    }

    pub fn levels(&self) -> impl Iterator<Item = Level> + use<> {
        1..=self.slots.len() as Level
    }

    pub fn level(&self, slot: Slot) -> Option<Level> {
        self.levels.get(&slot).copied()
    }

    pub fn slot(&self, level: Level) -> Slot {
        self.slots[level as usize - 1].0
    }

    pub fn values(&self, level: Level) -> &[Value] {
        &self.slots[level as usize - 1].1
    }

    pub fn index(&self, level: Level, value: Value) -> Index {
        let values = self.values(level);
        match values.get(value as usize) == Some(&value) {
            true => value,
            false => values.iter().position(|&own| own == value).unwrap_or(0) as Index,
        }
    }

    /// The value of a slot that has no level.
    pub fn fixed(&self, slot: Slot) -> Value {
        self.blank.get(slot)
    }

    /// The values that each level starts with: in one deal, or else in any.
    pub fn starts(
        &self,
        story: &Story,
        deal: Option<&Position>,
    ) -> impl Iterator<Item = (Level, Vec<Index>)> {
        let start = deal.cloned().unwrap_or_else(|| story.start());
        self.levels().map(move |level| {
            let mut indices: Vec<_> = match (self.slot(level), deal) {
                (Slot::Variable(variable), None) => story.variables[variable]
                    .starts
                    .iter()
                    .map(|&value| self.index(level, value))
                    .collect(),
                (slot, _) => vec![self.index(level, start.get(slot))],
            };
            indices.sort_unstable();
            (level, indices)
        })
    }

    pub fn key(&self, at: &Position) -> Key {
        let mut key: Key = self
            .levels()
            .map(|level| (level, self.index(level, at.get(self.slot(level)))))
            .filter(|one| one.1 > 0)
            .collect();
        key.reverse();
        key
    }

    /// What doesn't matter is as it starts.
    pub fn position(&self, scene: Id<Scene>, key: &Key) -> Position {
        let mut at = Position { scene, ..self.blank.clone() };
        key.iter().for_each(|&(level, index)| {
            at.set(self.slot(level), self.values(level)[index as usize])
        });
        at
    }

    /// For each level, the scene after the last in the file that asks about it.
    pub fn asked_until(&self, story: &Story) -> Vec<u32> {
        let is_flag = |level| matches!(self.slot(level), Slot::Fact(fact) if !story.facts[fact].kind.is_holdable());
        let mut until: Vec<_> = [u32::MAX]
            .into_iter()
            .chain(self.levels().map(|level| if is_flag(level) { 0 } else { u32::MAX }))
            .collect();
        for scene in story.scenes.ids().map(Some).chain([None]) {
            let general = story
                .stages
                .iter()
                .map(|stage| &stage.hints)
                .chain(story.puzzles.iter().map(|puzzle| &puzzle.hints));
            let hints = scene
                .map(|scene| &story.scenes[scene].hints)
                .into_iter()
                .chain(general.take(if scene.is_none() { usize::MAX } else { 0 }));
            let asked = story
                .choices_of(scene)
                .flat_map(Choice::slots)
                .chain(story.outcomes_of(scene).flat_map(|one| one.when.slots()));
            for level in asked
                .chain(hints.flat_map(|hints| hints.condition().slots()))
                .filter_map(|slot| self.level(slot))
            {
                until[level as usize] =
                    until[level as usize].max(scene.map_or(u32::MAX, |scene| scene.value() + 1));
            }
        }
        until
    }
}

/// For each scene, the earliest in the file that can be reached from it.
pub fn earliest_ahead(story: &Story) -> Vec<u32> {
    let mut sources = vec![Vec::new(); story.scenes.len()];
    for scene in story.scenes.ids() {
        story.onward_from(Some(scene)).for_each(|next| sources[next.index()].push(scene));
    }
    let mut earliest = vec![u32::MAX; story.scenes.len()];
    for goal in story.scenes.ids() {
        let mut stack = vec![goal];
        while let Some(scene) = stack.pop() {
            if earliest[scene.index()] == u32::MAX {
                earliest[scene.index()] = goal.value();
                stack.extend(&sources[scene.index()]);
            }
        }
    }
    let from_anywhere =
        story.onward_from(None).map(|scene| earliest[scene.index()]).min().unwrap_or(u32::MAX);
    earliest.into_iter().map(|own| own.min(from_anywhere)).collect()
}

fn values(story: &Story, slot: Slot) -> Vec<Value> {
    match slot {
        Slot::Stage => story.stages.ids().map(|stage| stage.value()).collect(),
        Slot::Scene => Vec::new(),
        Slot::Fact(_) => vec![0, 1],
        Slot::Variable(id) => story.variables[id].values.iter().map(|value| value.0).collect(),
    }
}

fn asked_after(story: &Story, purpose: Purpose) -> HashSet<Slot> {
    let is_once =
        |slot: &Slot| matches!(slot, Slot::Fact(fact) if story.facts[*fact].kind == FactKind::Once);
    let written = story
        .choices
        .iter()
        .filter(|choice| !choice.is_stock)
        .flat_map(Choice::slots)
        .filter(|slot| !is_once(slot));
    let hinted = story.all_hints().flat_map(|hints| hints.condition().slots());
    written.chain(hinted).filter(|_| purpose == Purpose::Check).collect()
}
