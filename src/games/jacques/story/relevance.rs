//! Which slots can make a difference to where a story goes.

use std::collections::HashSet;

use super::{Choice, Id, Leads, Outcome, Scene, Slot, Story};

impl Outcome {
    /// Whether it, or anything that follows from it, leads somewhere or changes such a slot.
    pub fn matters(&self, is_used: impl Fn(&Slot) -> bool) -> bool {
        let matters = |one: &&Self| {
            one.leads != Leads::Nowhere || one.changes.iter().any(|change| is_used(&change.slot()))
        };
        self.with_sequels().iter().any(matters)
    }
}

impl Choice {
    pub fn slots(&self) -> Vec<Slot> {
        [self.exists.slots(), self.does.when.slots()].concat()
    }
}

impl Story {
    /// The choices that are written for a scene, or with `None` for every scene.
    pub fn choices_of(&self, scene: Option<Id<Scene>>) -> impl Iterator<Item = &Choice> {
        let scope = scene.map_or(&self.everywhere, |scene| &self.scenes[scene].scope);
        scope.choices.iter().map(|&choice| &self.choices[choice])
    }

    /// All that can happen by what is written there.
    pub fn outcomes_of(&self, scene: Option<Id<Scene>>) -> impl Iterator<Item = &Outcome> {
        let entered = scene.into_iter().flat_map(|scene| &self.scenes[scene].enter);
        let timed = self.timers.iter().filter(move |_| scene.is_none()).map(|timer| &timer.does);
        self.choices_of(scene)
            .map(|choice| &choice.does)
            .chain(entered)
            .chain(timed)
            .flat_map(Outcome::with_sequels)
    }

    /// The scenes that it could lead to, whatever the conditions.
    pub fn onward_from(&self, scene: Option<Id<Scene>>) -> impl Iterator<Item = Id<Scene>> {
        self.outcomes_of(scene).filter_map(|outcome| self.destination(outcome.leads))
    }

    /// Adds to some slots those that decide where a move in these scenes leads, and whatever decides
    /// any of that.
    pub fn slots_that_matter(
        &self,
        scenes: &[Id<Scene>],
        mut used: HashSet<Slot>,
    ) -> HashSet<Slot> {
        let scopes = || scenes.iter().copied().map(Some).chain([None]);
        let mut known = None;
        while known.replace(used.len()) != Some(used.len()) {
            let matters = |outcome: &Outcome| outcome.matters(|slot| used.contains(slot));
            let chosen = scopes()
                .flat_map(|scope| self.choices_of(scope))
                .filter(|choice| matters(&choice.does))
                .flat_map(Choice::slots);
            let happening = scopes()
                .flat_map(|scope| self.outcomes_of(scope))
                .filter(|one| matters(one))
                .flat_map(|one| one.when.slots());
            let timers = self
                .timers
                .iter()
                .filter(|timer| matters(&timer.does))
                .map(|timer| Slot::Variable(timer.moves_left));
            used.extend(chosen.chain(happening).chain(timers).collect::<Vec<_>>());
        }
        used
    }

    /// The slots that matter from a scene on, or that the text of a later scene or an ending asks about.
    pub(super) fn slots_ahead(&self, scene: Id<Scene>) -> HashSet<Slot> {
        let (mut scenes, mut stack) =
            (HashSet::new(), self.onward_from(None).chain([scene]).collect::<Vec<_>>());
        while let Some(scene) = stack.pop() {
            stack.extend(
                scenes.insert(scene).then(|| self.onward_from(Some(scene))).into_iter().flatten(),
            );
        }
        let pages = scenes.iter().map(|&scene| &self.scenes[scene].page).chain(self.endings.iter());
        let told = pages.flat_map(|page| &page.text.0).flat_map(|(when, _)| when.slots()).collect();
        self.slots_that_matter(&Vec::from_iter(scenes), told)
    }
}
