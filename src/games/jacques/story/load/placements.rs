//! What can be carried, and the choices that put it down.

use std::collections::HashSet;

use super::choices::Draft;
use super::fields::Field;
use super::{Loader, slug};
use crate::games::jacques::story::{
    Change, Choice, Condition, FactKind, Id, Outcome, Placement, Prose, Slot, Spot, Status, Thing,
};

/// Each thing that can be carried can be put in each that holds.
const MOST_PLACEMENTS: usize = 100_000;

impl Loader<'_> {
    /// Makes a thing of every card that is used, and a choice of every way to put a thing down.
    pub fn finish_things(&mut self, root: &Field) {
        if !self.is_second_format() {
            return;
        }
        for fact in self.story.holdable.clone() {
            let FactKind::Card(card) = self.story.facts[fact].kind else { continue };
            let listed = self.find_thing(&card.to_string());
            let unlisted = || Thing { when: Condition::fact(fact), ..Thing::of_card(card) };
            let thing = listed.unwrap_or_else(|| self.story.things.add(unlisted()));
            self.story.things[thing].held = Some(fact);
            if listed.is_some_and(|thing| !self.entries[thing.index()].table.is_more_than_text()) {
                self.finish_plain_card(thing, root);
            }
        }
        let things = &self.story.things;
        let can_move = |&thing: &Id<Thing>| {
            things[thing].held.is_some()
                || things[thing].spot.is_some() && things[thing].card.is_none()
        };
        self.story.movable = things.ids().filter(can_move).collect();
        if !self.newer(root, "keep").is_true() {
            self.add_placements(root);
        }
        self.settle_takings();
    }

    fn finish_plain_card(&mut self, thing: Id<Thing>, root: &Field) {
        let exists = self.presence(thing, root);
        self.story.things[thing].when = exists.clone();
        let id = format!("{}-", slug(&self.entries[thing.index()].field.label()));
        let taking =
            self.taking(thing, &Draft { id, exists, owner: Some(thing), ..Draft::default() });
        let added = self.add_choices("*", taking, root);
        self.story.everywhere.choices.extend(added);
    }

    /// What is ever anywhere can be had by taking it. For the rest, that is no choice at all.
    fn settle_takings(&mut self) {
        let story = &mut self.story;
        let is_placed =
            |thing: &Thing| thing.spot.is_some_and(|spot| story.variables[spot].values.len() > 1);
        for thing in story.things.iter().filter(|thing| is_placed(thing)) {
            if let Some(held) = thing.held {
                story.facts[held].given_at.get_or_insert(0..0);
            }
        }
        let can_be_made = |&id: &Id<Choice>| {
            let Choice { is_stock, owner, .. } = story.choices[id];
            !(is_stock && story.is_gain(id))
                || owner.is_some_and(|owner| is_placed(&story.things[owner]))
        };
        story.everywhere.choices =
            story.everywhere.choices.iter().copied().filter(can_be_made).collect();
    }

    fn add_placements(&mut self, root: &Field) {
        let things = &self.story.things;
        let carried: Vec<_> = things.ids().filter(|&thing| things[thing].held.is_some()).collect();
        if carried.len() * self.story.holders.len() > MOST_PLACEMENTS {
            root.fault(
                "too many things hold others",
                "take `holds` from some, or write keep = true",
            );
            return;
        }
        let followed = self.asked_about_in_hand();
        for thing in carried {
            let the = self.story.things[thing].the.clone();
            let mut ways = vec![(Placement::Drop(thing), format!("drop {the}"))];
            ways.extend(
                (!followed.contains(&thing))
                    .then(|| (Placement::TakeAgain(thing), format!("pick up {the}"))),
            );
            for &holder in self
                .story
                .holders
                .iter()
                .filter(|&&holder| !self.could_end_inside_itself(thing, holder))
            {
                let other = &self.story.things[holder];
                ways.push((
                    Placement::Put { thing, holder },
                    format!("put {the} {} {}", other.entered().preposition(), other.the),
                ));
            }
            for (placement, label) in ways {
                let mut choice = plain_placement(placement, label);
                if followed.contains(&thing) {
                    self.make_real(&mut choice, thing, root);
                }
                let (id, is_real) = (choice.id.clone(), choice.placement.is_none());
                let choice = self.story.choices.add(choice);
                self.story.everywhere.choices.extend(is_real.then_some(choice));
                self.story.ids.choices.insert(id, choice);
                self.story.ids.placements.insert(placement, choice);
            }
        }
    }

    /// The lights, and the things of which some rule asks whether they are in hand. Where one of
    /// these is left makes a difference, so the checker must follow it.
    fn asked_about_in_hand(&self) -> HashSet<Id<Thing>> {
        let story = &self.story;
        let scopes = || story.scenes.ids().map(Some).chain([None]);
        let exists =
            scopes().flat_map(|scope| story.choices_of(scope)).map(|choice| &choice.exists);
        let conditions = scopes()
            .flat_map(|scope| story.outcomes_of(scope))
            .map(|outcome| &outcome.when)
            .chain(exists);
        let asked = |test: &Condition| {
            if let Condition::InHand(thing, _) = test { Some(*thing) } else { None }
        };
        conditions.flat_map(Condition::tests).filter_map(asked).chain(self.lights()).collect()
    }

    /// Makes a placement a move like any other, by which the thing stops being the player's.
    fn make_real(&mut self, choice: &mut Choice, thing: Id<Thing>, root: &Field) {
        let Thing { held: Some(held), spot: Some(spot), kept, .. } = &self.story.things[thing]
        else {
            return;
        };
        let (held, spot, is_free) = (*held, *spot, !kept.condition());
        let worn = self.story.things[thing]
            .status(Status::Worn)
            .map(|worn| !Condition::fact(worn))
            .unwrap_or_default();
        let (change, places, is_possible) = match choice.placement.take() {
            Some(Placement::Put { holder, .. }) => {
                let open = self.is_open(holder);
                let is_possible =
                    self.presence(holder, root).and(open).and(self.lit_or_held(holder));
                (
                    Change::Set(Slot::Variable(spot), Spot::In(holder).value()),
                    vec![Spot::In(holder)],
                    is_possible,
                )
            }
            _ => (
                Change::PutHere(spot),
                self.story.scenes.ids().map(Spot::Scene).collect(),
                Condition::default(),
            ),
        };
        places.into_iter().for_each(|place| self.allow_spot(spot, place, &root.without("at")));
        choice.exists = Condition::all([Condition::fact(held), is_free, worn, is_possible]);
        choice.does.changes = [self.lost(held), vec![change]].concat();
        choice.is_unlisted = true;
    }

    fn could_end_inside_itself(&self, thing: Id<Thing>, holder: Id<Thing>) -> bool {
        let Thing { held, spot, .. } = self.story.things[holder];
        let starts = spot.iter().flat_map(|&spot| &self.story.variables[spot].starts);
        let is_inside = starts.copied().any(|start| matches!(Spot::of(start), Spot::In(_)));
        self.story.holders.contains(&thing) && (held.is_some() || is_inside)
    }
}

fn plain_placement(placement: Placement, label: String) -> Choice {
    let does = Outcome { text: Prose::plain(format!("You {label}.")), ..Outcome::default() };
    Choice {
        id: format!("+.{}", slug(&label)),
        label,
        does,
        placement: Some(placement),
        is_stock: true,
        ..Choice::default()
    }
}
