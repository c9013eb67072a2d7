//! Counters, deals and timers.

use super::choices::OUTCOME_KEYS;
use super::fields::{Field, Keys};
use super::{Loader, id};
use crate::games::jacques::story::{Change, Id, Slot, Timer, Value, Variable, VariableKind};

const TIMER_KEYS: Keys = Keys::always("after repeat meanwhile");

/// The checker follows every value.
const HIGHEST_COUNT: Value = 99;

impl Loader<'_> {
    pub fn declare_variables(&mut self, root: &Field) {
        for field in self.newer(root, "counters").entries() {
            match field.is_number() {
                true => self.declare(&field, VariableKind::Counter, numbers(count(&field))),
                false => self.declare(&field, VariableKind::Cycle, names(&field)),
            }
        }
        for field in self.newer(root, "deal").entries() {
            self.declare(&field, VariableKind::Deal, names(&field));
        }
        for field in self.newer(root, "timer").entries() {
            // The move that starts a timer ends with a tick, like any other, so it starts one up.
            let after = count(&field.get("after").required("3"));
            self.declare(&field, VariableKind::Timer, numbers(after + 1));
        }
    }

    fn declare(&mut self, field: &Field, kind: VariableKind, names: Vec<String>) {
        let (name, values): (_, Vec<_>) = (id(field), (0..).zip(names).collect());
        let starts =
            (0..if kind == VariableKind::Deal { values.len() as Value } else { 1 }).collect();
        let variable =
            self.story.variables.add(Variable { name: name.clone(), kind, values, starts });
        let is_blank = ["card", "cards", "thing", "number", "word"].contains(&field.key);
        if self.variables.insert(name, variable).is_some() || is_blank {
            field.at_key().fault(format!("the name `{}` is taken", field.key), "choose another");
        }
    }

    /// The variables that stand between braces, each once.
    pub fn variables_in(&self, text: &str) -> Vec<Id<Variable>> {
        let names = text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        let mut found: Vec<_> =
            names.filter_map(|name| self.variables.get(name).copied()).collect();
        found.sort_by_key(|variable| variable.index());
        found.dedup();
        found
    }

    pub fn variable(
        &self,
        name: &str,
        wanted: &[VariableKind],
        field: &Field,
    ) -> Option<Id<Variable>> {
        let is_wanted = |id: &Id<Variable>| wanted.contains(&self.story.variables[*id].kind);
        self.variables.get(name).copied().filter(is_wanted).or_else(|| {
            let (kind, fix) = match wanted {
                [VariableKind::Timer] => ("timer", format!("add [timer.{name}]")),
                _ => ("counter", format!("add {name} = 3 to [counters]")),
            };
            let known = self.variables.iter().filter(|one| is_wanted(one.1)).map(|one| &**one.0);
            field.unknown(format!("there is no {kind} `{name}`"), name, known, fix);
            None
        })
    }

    pub fn value(&self, id: Id<Variable>, name: &str, field: &Field) -> Option<Value> {
        let Variable { name: own, values, .. } = &self.story.variables[id];
        values.iter().find(|value| value.1 == name).map(|value| value.0).or_else(|| {
            let (first, last) = (&values.first()?.1, &values.last()?.1);
            let fix = format!("its values run from `{first}` to `{last}`");
            field.fault(format!("`{own}` is never `{name}`"), fix);
            None
        })
    }

    pub fn read_start(&mut self, root: &Field) {
        let fields = [root.get("holding"), self.newer(root, "set"), self.newer(root, "start")];
        for change in fields.iter().flat_map(|field| self.changes(field)).collect::<Vec<_>>() {
            match change {
                Change::Set(Slot::Fact(fact), value) => self.story.holding.set(fact, value == 1),
                Change::Set(Slot::Variable(id), value) => {
                    let variable = &mut self.story.variables[id];
                    // No move starts it, so it has no tick to allow for.
                    variable.starts =
                        vec![value - Value::from(variable.kind == VariableKind::Timer)];
                }
                _ => {}
            }
        }
    }

    pub fn read_timers(&mut self, table: &Field) {
        for field in table.entries() {
            self.allow(&field, &[TIMER_KEYS, OUTCOME_KEYS]);
            let Some(&moves_left) = self.variables.get(field.key) else { continue };
            let restart =
                if field.get("repeat").is_true() { count(&field.get("after")) } else { 0 };
            let (meanwhile, does) = (self.prose(&field.get("meanwhile")), self.outcome(&field));
            self.story.timers.push(Timer { moves_left, restart, meanwhile, does });
        }
    }
}

fn count(field: &Field) -> Value {
    let number = field.number().unwrap_or(1);
    if !(1..=HIGHEST_COUNT).contains(&number) {
        let fix = format!("write a number from 1 to {HIGHEST_COUNT}");
        field.fault(format!("`{}` can't be {number}", field.key), fix);
    }
    number.clamp(1, HIGHEST_COUNT)
}

fn numbers(most: Value) -> Vec<String> {
    (0..=most).map(|number| number.to_string()).collect()
}

/// There is always at least one.
fn names(field: &Field) -> Vec<String> {
    let name = |one: &Field| {
        if one.is_number() { one.number().map(|n| n.to_string()) } else { one.line() }
    };
    let mut names: Vec<_> = field.members().iter().filter_map(name).collect();
    let is_repeated = |(at, name): (usize, &String)| names[..at].contains(name);
    let fits = (1..=HIGHEST_COUNT as usize).contains(&names.len());
    if !fits || names.iter().enumerate().any(is_repeated) {
        let problem = format!("`{}` needs 1 to {HIGHEST_COUNT} values, all different", field.key);
        field.fault(problem, "write it as [\"one\", \"another\"]");
        names = vec![String::new()];
    }
    names
}
