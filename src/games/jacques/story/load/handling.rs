//! The choices that come with a thing: taking, opening, wearing and putting down.

use super::choices::Draft;
use super::fields::Field;
use super::{Loader, slug};
use crate::games::jacques::story::{
    Choice, Condition, FactKind, Id, Outcome, Prose, Slot, Spot, Stowing, Thing, VariableKind,
};

/// Each thing that can be carried can be put in each that holds.
const MOST_STOWINGS: usize = 100_000;

impl Loader<'_> {
    /// But for taking a plain card, which waits until it is known whether the card is ever anywhere.
    pub fn handlings(&mut self, thing: Id<Thing>, draft: &Draft) -> Vec<Choice> {
        let table = self.entries[thing.index()].table.clone();
        let Thing { open, worn, .. } = self.story.things[thing];
        let held = self.held_fact(thing).filter(|_| self.is_second_format());
        let mut choices = Vec::new();
        if held.is_some() {
            choices.extend(self.taking(thing, draft));
        }
        let in_hand = held.map(Condition::fact).unwrap_or_default();
        let changes = [
            (open, true, "open", "open", Condition::default()),
            (open, false, "close", "close", Condition::default()),
            (worn, true, "wear", "put on", in_hand),
            (worn, false, "remove", "take off", Condition::default()),
        ];
        for (fact, to, key, verb, needs) in changes {
            let (Some(fact), field) = (fact, table.get(key)) else { continue };
            let before = if to { !Condition::fact(fact) } else { Condition::fact(fact) };
            let mut draft =
                Draft { exists: draft.exists.clone().and(needs).and(before), ..draft.clone() };
            draft.does.changes.push(self.put(fact, to, &field));
            choices.extend(self.handling(thing, verb, &field, draft));
        }
        choices
    }

    fn taking(&mut self, thing: Id<Thing>, draft: &Draft) -> Vec<Choice> {
        let field = self.entries[thing.index()].table.get("take");
        let (Some(held), Some(spot)) = (self.held_fact(thing), self.story.things[thing].spot)
        else {
            return Vec::new();
        };
        let is_somewhere = !Condition::is(Slot::Variable(spot), Spot::Nowhere.value());
        let mut draft = Draft { exists: is_somewhere.and(draft.exists.clone()), ..draft.clone() };
        // It counts as given only once it is known to be somewhere.
        let given_at = self.story.facts[held].given_at.clone();
        draft.does.changes = self.gained(held, &field);
        self.story.facts[held].given_at = given_at;
        self.handling(thing, "take", &field, draft)
    }

    fn handling(
        &mut self,
        thing: Id<Thing>,
        verb: &str,
        field: &Field,
        mut draft: Draft,
    ) -> Vec<Choice> {
        let the = self.story.things[thing].the.clone();
        draft.id += field.key;
        draft.say.push(format!("{verb} {the}"));
        draft.does.text = Prose::plain(format!("You {verb} {the}."));
        draft.implied = match verb {
            "open" => self.unlockings(&the, field),
            "take" => vec![format!("remove {the}")],
            _ => Vec::new(),
        };
        let table = match field.as_bool() {
            Some(false) => return Vec::new(),
            Some(true) => field.without(field.key),
            None => field.clone(),
        };
        let all = self.choices(&table, &draft).into_iter();
        all.map(|choice| Choice { is_stock: !table.is_present(), ..choice }).collect()
    }

    /// What takes an item to open can be opened, or unlocked, with that item.
    fn unlockings(&mut self, the: &str, field: &Field) -> Vec<String> {
        let needs: Vec<_> =
            self.condition(field).needs().map(|fact| &self.story.facts[fact]).collect();
        let tools = needs.iter().filter(|fact| fact.kind == FactKind::Item);
        let phrases = |tool: &str| {
            let with = Thing::called(tool.to_owned()).the;
            [
                format!("open {the} with {with}"),
                format!("unlock {the} with {with}"),
                format!("unlock {the}"),
                format!("use {with} on {the}"),
            ]
        };
        tools.flat_map(|tool| phrases(&tool.name)).collect()
    }

    /// While a timer runs, to wait is a move.
    pub fn waiting(&mut self, root: &Field) -> Vec<Choice> {
        let variables = &self.story.variables;
        let timers = variables.ids().filter(|&id| variables[id].kind == VariableKind::Timer);
        let running: Vec<_> = timers.map(|id| !Condition::is(Slot::Variable(id), 0)).collect();
        if running.is_empty() || root.get("choice").get("wait").is_present() {
            return Vec::new();
        }
        let mut draft =
            Draft { id: "wait".into(), exists: Condition::any(running), ..Draft::default() };
        (draft.implied, draft.does.text) = (vec!["wait".into()], Prose::plain("Time passes."));
        let all = self.choices(&root.without("wait"), &draft).into_iter();
        all.map(|choice| Choice { is_stock: true, ..choice }).collect()
    }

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
        self.settle_takings();
        if !self.newer(root, "keep").is_true() {
            self.add_stowings(root);
        }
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

    fn add_stowings(&mut self, root: &Field) {
        let things = &self.story.things;
        let carried: Vec<_> = things.ids().filter(|&thing| things[thing].held.is_some()).collect();
        if carried.len() * self.story.holders.len() > MOST_STOWINGS {
            root.fault(
                "too many things hold others",
                "take `holds` from some, or write keep = true",
            );
            return;
        }
        for thing in carried {
            let the = self.story.things[thing].the.clone();
            self.add_stowing(Stowing::Drop(thing), format!("drop {the}"));
            self.add_stowing(Stowing::TakeAgain(thing), format!("pick up {the}"));
            for holder in self.story.holders.clone() {
                let Thing { holds: Some(holds), the: other, .. } = &self.story.things[holder]
                else {
                    continue;
                };
                if !self.could_end_inside_itself(thing, holder) {
                    let label = format!("put {the} {} {other}", holds.preposition());
                    self.add_stowing(Stowing::Put { thing, holder }, label);
                }
            }
        }
    }

    fn could_end_inside_itself(&self, thing: Id<Thing>, holder: Id<Thing>) -> bool {
        let Thing { held, spot, .. } = self.story.things[holder];
        let starts = spot.iter().flat_map(|&spot| &self.story.variables[spot].starts);
        let is_inside = starts.copied().any(|start| matches!(Spot::of(start), Spot::In(_)));
        self.story.holders.contains(&thing) && (held.is_some() || is_inside)
    }

    fn add_stowing(&mut self, stowing: Stowing, label: String) {
        let id = format!("+.{}", slug(&label));
        let does = Outcome { text: Prose::plain(format!("You {label}.")), ..Outcome::default() };
        let choice = Choice {
            id: id.clone(),
            label,
            does,
            stows: Some(stowing),
            is_stock: true,
            ..Choice::default()
        };
        let choice = self.story.choices.add(choice);
        self.story.ids.choices.insert(id, choice);
        self.story.ids.stowings.insert(stowing, choice);
    }
}
