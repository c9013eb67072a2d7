//! The members of `if` and `unless`.

use super::Loader;
use super::fields::Field;
use super::light::IN_THE_DARK;
use crate::engine::cards::Card;
use crate::games::jacques::story::{
    Combination, Condition, FactKind, Id, Slot, Spot, Status, Thing, Value, VariableKind,
};

/// Each set of cards is a choice, or a part of a condition.
const MOST_SETS: usize = 500;

/// The longer signs come first, since each ends as a shorter one does.
const SIGNS: [&str; 6] = ["!=", "<=", ">=", "=", "<", ">"];

impl Loader<'_> {
    pub fn condition(&mut self, table: &Field) -> Condition {
        let all = self.all_of(&table.get("if"));
        all.and(Condition::all(self.members(&table.get("unless")).into_iter().map(|one| !one)))
    }

    pub fn all_of(&mut self, list: &Field) -> Condition {
        Condition::all(self.members(list))
    }

    fn members(&mut self, list: &Field) -> Vec<Condition> {
        list.members().iter().filter_map(|one| self.member(&one.line()?, one)).collect()
    }

    fn member(&mut self, text: &str, field: &Field) -> Option<Condition> {
        if !self.is_second_format() || self.facts.contains_key(text) {
            return Some(self.asked(text, field));
        }
        let either = text.split(" or ").map(|one| match one.strip_prefix("not ") {
            Some(opposite) => self.test(opposite, field).map(|test| !test),
            None => self.test(one, field),
        });
        either.collect::<Option<Vec<_>>>().map(Condition::any)
    }

    fn test(&mut self, text: &str, field: &Field) -> Option<Condition> {
        if self.facts.contains_key(text) {
            Some(self.asked(text, field))
        } else if let Some(&variable) = self.variables.get(text) {
            Some(!Condition::is(Slot::Variable(variable), 0))
        } else if let Some(sign) = SIGNS.into_iter().find(|sign| text.contains(sign)) {
            let (name, value) = text.split_once(sign)?;
            self.comparison(name.trim(), sign, value.trim(), field)
        } else if let Some(name) = text.strip_prefix("any ") {
            let sets = self.sets_of(name, field);
            Some(Condition::any(sets.iter().map(|cards| self.holding(cards))))
        } else if text == IN_THE_DARK {
            Some(self.story.darkness.clone())
        } else if let Some(occupied) = self.occupying(text) {
            Some(occupied)
        } else if let Some(scene) = text.strip_prefix("in ") {
            Some(Condition::scene(self.link_to("scene", scene, field)))
        } else if let Some((name, state)) = text.rsplit_once(" is ") {
            self.state(self.thing_called(name, field)?, state, field)
        } else if let Some((name, place)) = self.split_at_place(text) {
            let spot = self.spot_variable(self.thing_called(name, field)?, field)?;
            Some(Condition::is(Slot::Variable(spot), self.spot_called(place, field)?.value()))
        } else {
            Some(self.asked(text, field))
        }
    }

    /// "In boat" or "on bed", unless a scene has that name.
    fn occupying(&self, text: &str) -> Option<Condition> {
        let name = text
            .strip_prefix("in ")
            .or(text.strip_prefix("on "))
            .filter(|name| self.scene_called(name).is_none())?;
        self.story.things[self.find_thing(name)?].status(Status::Occupied).map(Condition::fact)
    }

    /// A thing's name may have an "in" of its own.
    fn split_at_place<'t>(&self, text: &'t str) -> Option<(&'t str, &'t str)> {
        let joints = text.match_indices(" in ").chain(text.match_indices(" on "));
        let splits = joints.map(|(at, joint)| (&text[..at], &text[at + joint.len()..]));
        splits.max_by_key(|(name, _)| self.find_thing(name).is_some())
    }

    fn comparison(&self, name: &str, sign: &str, value: &str, field: &Field) -> Option<Condition> {
        use VariableKind::{Counter, Cycle, Deal, Timer};
        let variable = self.variable(name, &[Counter, Cycle, Deal, Timer], field)?;
        let (slot, value) = (Slot::Variable(variable), self.value(variable, value, field)?);
        let within = |values| Condition::Within(slot, values);
        Some(match sign {
            "=" => within(value..=value),
            "!=" => !within(value..=value),
            "<=" => within(0..=value),
            ">" => !within(0..=value),
            ">=" => within(value..=Value::MAX),
            _ => !within(value..=Value::MAX),
        })
    }

    fn state(&mut self, thing: Id<Thing>, state: &str, field: &Field) -> Option<Condition> {
        if let Some(opposite) = state.strip_prefix("not ").filter(|rest| !rest.starts_with("not "))
        {
            return self.state(thing, opposite, field).map(|state| !state);
        }
        let is_at = |spot, value: Spot| Condition::is(Slot::Variable(spot), value.value());
        match state {
            "here" => Some(self.presence(thing, field)),
            "following" => Some(is_at(self.spot_variable(thing, field)?, Spot::Following)),
            "nowhere" => Some(is_at(self.spot_variable(thing, field)?, Spot::Nowhere)),
            "in hand"
                if self.story.things[thing].spot.is_some() && self.held_fact(thing).is_some() =>
            {
                self.held_fact(thing).map(|held| Condition::InHand(thing, held))
            }
            "off" => self.state(thing, "on", field).map(|on| !on),
            "shut" | "closed" => self.state(thing, "open", field).map(|open| !open),
            _ => self.state_fact(thing, state, field).map(Condition::fact),
        }
    }

    /// The sets of the pack's cards that `any` and this name stand for.
    pub fn sets_of(&self, name: &str, field: &Field) -> Vec<Vec<Card>> {
        let Some(combination) = Combination::named(name) else {
            let fix = "after `any` write pair, three, run, flush, run of 4, red, black, court, card, \
                       a suit or a rank";
            field.fault(format!("`any {name}` is no kind of card"), fix);
            return Vec::new();
        };
        let sets = combination.sets(&self.pack);
        if !(1..=MOST_SETS).contains(&sets.len()) {
            let problem = format!("[cards] has {} ways to make `any {name}`", sets.len());
            field.fault(problem, format!("list cards there that make from 1 to {MOST_SETS}"));
            return Vec::new();
        }
        sets
    }

    pub fn holding(&mut self, cards: &[Card]) -> Condition {
        let facts = cards.iter().map(|card| self.fact(&card.to_string(), FactKind::Flag));
        Condition::all(facts.map(Condition::fact))
    }
}
