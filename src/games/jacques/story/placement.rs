//! Putting things down and picking them up again.
//!
//! What is put down stays the player's. It is fetched for a move that needs it, and before one that
//! would cut it off while it may yet be needed. So whatever is needed can always be reached, and a
//! story plays the same wherever its things are left. That spares players a lost game, and the checker
//! a state for every thing in every scene.

use std::collections::HashSet;

use super::{
    Change, Choice, Id, Outcome, Part, Placement, Position, Scene, Slot, Spot, Status, Story, Thing,
};
use crate::engine::grammar::capitalised;

impl Placement {
    pub(super) fn apply(self, at: &mut Position) {
        match self {
            Self::Drop(thing) => at.left.push((thing, Spot::Scene(at.scene))),
            Self::Put { thing, holder } => at.left.push((thing, Spot::In(holder))),
            Self::TakeAgain(thing) => at.left.retain(|left| left.0 != thing),
        }
    }
}

impl Story {
    /// The choice that does it, or why it can't be done.
    pub(super) fn placement_choice(
        &self,
        placement: Placement,
        at: &Position,
    ) -> Result<Id<Choice>, String> {
        let the = |thing: Id<Thing>| &self.things[thing].the;
        match placement {
            Placement::TakeAgain(thing)
                if at.left_at(thing).is_none() || !self.is_in_sight(thing, at) =>
            {
                Err(format!("You can't see {} here.", the(thing)))
            }
            Placement::Drop(thing) | Placement::Put { thing, .. }
                if !self.is_in_hand(thing, at) =>
            {
                Err(format!("You are not holding {}.", the(thing)))
            }
            Placement::Drop(thing) | Placement::Put { thing, .. }
                if self.things[thing].is(Status::Worn, at) =>
            {
                Err(format!("You would have to take {} off first.", the(thing)))
            }
            Placement::Put { holder, .. } if !self.is_in_sight(holder, at) => {
                Err(format!("You can't see {} here.", the(holder)))
            }
            Placement::Put { holder, .. } if self.things[holder].is_shut(at) => {
                Err(format!("You would have to open {} first.", the(holder)))
            }
            _ => self
                .ids
                .placements
                .get(&placement)
                .copied()
                .ok_or_else(|| "That is no place for it.".into()),
        }
    }

    /// The same for a player, who is also kept from putting down what the next move could strand.
    pub fn try_placement(&self, placement: Placement, at: &Position) -> Result<Id<Choice>, String> {
        let choice = self.placement_choice(placement, at)?;
        let (Placement::Drop(thing) | Placement::Put { thing, .. }) = placement else {
            return Ok(choice);
        };
        let Thing { the, kept, .. } = &self.things[thing];
        if kept.applies(at) {
            return Err(kept.paragraphs(at).join(" "));
        }
        let (placed, _) = self.follow(at, choice);
        // A move that needs the thing takes it along.
        let mut without = placed.clone();
        if let Some(held) = self.things[thing].held {
            without.facts.set(held, false);
        }
        let onward = self
            .open_choices(&without)
            .map(|next| self.played_plainly(&placed, next))
            .filter_map(|(after, _)| after);
        match placed.left_at(thing).is_some()
            && [placed.clone()]
                .into_iter()
                .chain(onward)
                .any(|after| self.is_stranded(thing, &after))
        {
            true => Err(format!(
                "You may need {the}, and might not get it back from there, so you keep hold of it."
            )),
            false => Ok(choice),
        }
    }

    pub fn to_take_again(&self, at: &Position) -> impl Iterator<Item = Id<Choice>> {
        at.left
            .iter()
            .filter_map(|left| self.placement_choice(Placement::TakeAgain(left.0), at).ok())
    }

    /// "You left the lamp in the Shed."
    pub fn reminder(&self, thing: Id<Thing>, at: &Position) -> Option<String> {
        let place = match at.left_at(thing)? {
            Spot::Scene(scene) if scene == at.scene => "here".to_owned(),
            Spot::Scene(scene) if !self.scenes[scene].page.title.is_empty() => {
                format!("in {}", self.scenes[scene].page.title.replacen("The ", "the ", 1))
            }
            Spot::In(holder) => {
                format!("{} {}", self.things[holder].holds?.preposition(), self.things[holder].the)
            }
            _ => "behind".to_owned(),
        };
        Some(capitalised(&format!("you left {} {place}.", self.things[thing].the)))
    }

    /// What has been put down, and must be had back before this move.
    pub(super) fn to_fetch(&self, from: &Position, choice: Id<Choice>) -> Vec<Id<Thing>> {
        if from.left.is_empty() {
            return Vec::new();
        }
        let (after, happenings) = self.played_plainly(from, choice);
        let changes = |fact| {
            happenings
                .iter()
                .flat_map(|one| &one.changes)
                .any(|change| change.slot() == Slot::Fact(fact))
        };
        let is_alike = |other: Vec<&Outcome>| {
            other.len() == happenings.len()
                && other.iter().zip(&happenings).all(|(a, b)| std::ptr::eq(*a, *b))
        };
        let mut without = from.clone();
        let is_wanted = |&thing: &Id<Thing>| {
            let Some(held) = self.things[thing].held else { return false };
            without.facts.set(held, false);
            let is_used = changes(held)
                || !self.is_open(choice, &without)
                || !is_alike(self.played_plainly(&without, choice).1);
            without.facts.set(held, is_used);
            is_used || after.as_ref().is_some_and(|after| self.is_stranded(thing, after))
        };
        from.left.iter().map(|left| left.0).filter(is_wanted).collect()
    }

    /// A move with nothing fetched: the position after it if the story goes on, and all that happens.
    fn played_plainly(
        &self,
        from: &Position,
        choice: Id<Choice>,
    ) -> (Option<Position>, Vec<&Outcome>) {
        let (mut after, mut happenings) = (from.clone(), Vec::new());
        let leads = self.take_turn(&mut after, &self.choices[choice].does, &mut |part, _: &_| {
            if let Part::Happened(outcome) = part {
                happenings.push(outcome);
            }
        });
        ((!leads.is_final()).then_some(after), happenings)
    }

    fn is_stranded(&self, thing: Id<Thing>, at: &Position) -> bool {
        let may_be_needed = |held| self.slots_ahead(at.scene).contains(&Slot::Fact(held));
        !self.can_reach(thing, at) && self.things[thing].held.is_some_and(may_be_needed)
    }

    /// Whether the player could go and get it and come back, with none of what they have put down.
    fn can_reach(&self, thing: Id<Thing>, at: &Position) -> bool {
        let mut bare = at.clone();
        at.left
            .iter()
            .filter_map(|left| self.things[left.0].held)
            .for_each(|held| bare.facts.set(held, false));
        let is_there = |scene| {
            let (there, bare) =
                (Position { scene, ..at.clone() }, Position { scene, ..bare.clone() });
            let opens = |open| {
                self.open_choices(&bare).any(|id| {
                    self.choices[id].does.changes.contains(&Change::Set(Slot::Fact(open), 1))
                })
            };
            match at.left_at(thing) {
                Some(Spot::In(holder)) if self.things[holder].is_shut(at) => {
                    self.is_in_sight(holder, &there)
                        && self.things[holder].status(Status::Open).is_some_and(opens)
                }
                _ => self.is_in_sight(thing, &there),
            }
        };
        self.within_walk(&bare).into_iter().any(is_there)
    }

    /// The scenes that can be walked to by steps that can be retraced.
    fn within_walk(&self, from: &Position) -> Vec<Id<Scene>> {
        let (mut at, mut seen) = (from.clone(), HashSet::from([from.scene]));
        let (mut found, mut next) = (vec![from.scene], 0);
        while let Some(&scene) = found.get(next) {
            at.scene = scene;
            let steps = self.open_choices(&at).filter(|&step| self.is_reversible(&at, step));
            found.extend(
                steps.filter_map(|step| self.walk(step)).filter(|&scene| seen.insert(scene)),
            );
            next += 1;
        }
        found
    }
}
