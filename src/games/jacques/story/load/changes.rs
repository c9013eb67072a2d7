//! What an outcome changes.

use super::Loader;
use super::fields::Field;
use crate::games::jacques::story::{
    Change, Fact, FactKind, Id, Slot, Spot, Status, Thing, Value, VariableKind,
};

const COUNTERS: &[VariableKind] = &[VariableKind::Counter, VariableKind::Cycle];

impl Loader<'_> {
    /// What is taken away goes before what is given.
    pub fn all_changes(&mut self, table: &Field) -> Vec<Change> {
        let first = ["clear", "lose", "set", "gain"].map(|key| table.get(key));
        let second = ["add", "subtract", "stop", "start"].map(|key| self.newer(table, key));
        let mut changes: Vec<_> =
            first.iter().chain(&second).flat_map(|one| self.changes(one)).collect();
        for field in self.newer(table, "move").entries() {
            changes.extend(self.moved(&field).into_iter().flatten());
        }
        changes
    }

    /// The field's key says what is done to each of its members.
    pub fn changes(&mut self, field: &Field) -> Vec<Change> {
        let members = field.members();
        let each = members.iter().filter_map(|member| self.change(&member.line()?, member));
        each.flatten().collect()
    }

    fn change(&mut self, name: &str, field: &Field) -> Option<Vec<Change>> {
        let timer = || self.variable(name, &[VariableKind::Timer], field);
        Some(match field.key {
            "add" => vec![Change::Add(self.variable(name, COUNTERS, field)?, 1)],
            "subtract" => vec![Change::Add(self.variable(name, COUNTERS, field)?, -1)],
            "stop" => vec![Change::Set(Slot::Variable(timer()?), 0)],
            "start" => {
                let timer = timer()?;
                let full = self.story.variables[timer].values.len() as Value - 1;
                vec![Change::Set(Slot::Variable(timer), full)]
            }
            "set" | "clear" => vec![self.setting(name, field.key == "set", field)?],
            "lose" if self.version.stands_for(name) => {
                self.version.played.clone().into_iter().flat_map(|fact| self.lost(fact)).collect()
            }
            "lose" => {
                let fact = self.holdable(name, field)?;
                self.lost(fact)
            }
            _ => {
                let fact = self.holdable(name, field)?;
                self.gained(fact, field)
            }
        })
    }

    fn setting(&mut self, name: &str, to: bool, field: &Field) -> Option<Change> {
        let is_new = self.is_second_format();
        if let Some((counter, value)) = name.split_once('=').filter(|_| is_new && to) {
            let counter = self.variable(counter.trim(), COUNTERS, field)?;
            let value = self.value(counter, value.trim(), field)?;
            return Some(Change::Set(Slot::Variable(counter), value));
        } else if self.variables.contains_key(name) {
            let fix = format!(
                "for a counter write set = \"{name} = 0\", and for a timer use start or stop"
            );
            field.fault(format!("`{name}` isn't a flag"), fix);
            return None;
        }
        let fact = match name.rsplit_once(" is ").filter(|_| is_new) {
            Some((thing, state)) => {
                self.state_fact(self.thing_called(thing, field)?, state, field)?
            }
            None => self.fact(name, FactKind::Flag),
        };
        let change = self.put(fact, to, field);
        if self.story.facts[fact].kind.is_holdable() {
            field.fault(format!("`{name}` is held, so it isn't a flag"), "use gain or lose");
        }
        Some(change)
    }

    pub fn put(&mut self, fact: Id<Fact>, to: bool, field: &Field) -> Change {
        if to {
            self.story.facts[fact].given_at.get_or_insert(field.span.clone());
        }
        Change::Set(Slot::Fact(fact), to.into())
    }

    pub fn holdable(&mut self, name: &str, field: &Field) -> Option<Id<Fact>> {
        let fact = self.fact(name, FactKind::Flag);
        if self.story.facts[fact].kind.is_holdable() {
            return Some(fact);
        }
        // Its conditions aren't faults as well.
        self.put(fact, true, field);
        let problem = format!("`{name}` is neither a card nor an item");
        if let Some(item) = self.story.item_also_called(name) {
            field.fault(problem, format!("an item goes by its first name: write `{item}`"));
            return None;
        }
        let items = self.story.facts.iter().filter(|fact| fact.kind == FactKind::Item);
        let fix = "name a card, as in \"QH\" or \"ace of spades\", or add it to [items]";
        field.unknown(problem, name, items.map(|item| &*item.name), fix.to_owned());
        None
    }

    fn thing_of(&self, fact: Id<Fact>) -> Option<&Thing> {
        self.find_thing(&self.story.facts[fact].name).map(|thing| &self.story.things[thing])
    }

    pub fn gained(&mut self, fact: Id<Fact>, field: &Field) -> Vec<Change> {
        let spot = self.thing_of(fact).and_then(|thing| thing.spot);
        let leaves = spot.map(|spot| Change::Set(Slot::Variable(spot), Spot::Nowhere.value()));
        [self.put(fact, true, field)].into_iter().chain(leaves).collect()
    }

    /// It is gone, from the hand or from wherever it was.
    pub fn lost(&self, fact: Id<Fact>) -> Vec<Change> {
        let (worn, spot) = self
            .thing_of(fact)
            .map_or((None, None), |thing| (thing.status(Status::Worn), thing.spot));
        let slots = [Some(Slot::Fact(fact)), worn.map(Slot::Fact), spot.map(Slot::Variable)];
        slots.into_iter().flatten().map(|slot| Change::Set(slot, 0)).collect()
    }

    fn moved(&mut self, field: &Field) -> Option<Vec<Change>> {
        let thing = self.thing_called(field.key, &field.at_key())?;
        let (variable, spot) =
            (self.spot_variable(thing, field)?, self.spot_called(&field.line()?, field)?);
        if matches!(spot, Spot::In(_)) && self.story.things[thing].holds.is_some() {
            field.fault("a thing that holds others can't be moved into one", "move it to a scene");
        }
        self.allow_spot(variable, spot, field);
        let mut changes = self.held_fact(thing).map(|fact| self.lost(fact)).unwrap_or_default();
        changes.push(Change::Set(Slot::Variable(variable), spot.value()));
        Some(changes)
    }
}
