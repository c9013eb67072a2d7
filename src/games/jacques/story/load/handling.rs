//! The choices that come with a thing: taking, opening, wearing, switching, locking and entering.

use super::Loader;
use super::choices::Draft;
use super::fields::Field;
use crate::games::jacques::story::{
    Change, Choice, Condition, Fact, FactKind, Holds, Id, Prose, Slot, Spot, Status, Thing,
    VariableKind,
};

impl Loader<'_> {
    /// But for taking a plain card, which waits until it is known whether the card is ever anywhere.
    pub fn handlings(&mut self, thing: Id<Thing>, draft: &Draft) -> Vec<Choice> {
        let table = self.entries[thing.index()].table.clone();
        let held = self.held_fact(thing).filter(|_| self.is_second_format());
        let mut choices = Vec::new();
        if held.is_some() {
            choices.extend(self.taking(thing, draft));
        }
        let own = &self.story.things[thing];
        let (in_hand, locked) =
            (held.map(Condition::fact).unwrap_or_default(), own.status(Status::Locked));
        let (enter, leave) = if own.entered() == Holds::On {
            ("get on", "get off")
        } else {
            ("get in", "get out of")
        };
        let changes = [
            (
                Status::Open,
                true,
                "open",
                "open",
                locked.map(|locked| !Condition::fact(locked)).unwrap_or_default(),
            ),
            (Status::Open, false, "close", "close", Condition::default()),
            (Status::Worn, true, "wear", "put on", in_hand),
            (Status::Worn, false, "remove", "take off", Condition::default()),
            (Status::On, true, "on", "switch on", Condition::default()),
            (Status::On, false, "off", "switch off", Condition::default()),
            (Status::Occupied, true, "enter", enter, Condition::default()),
            (Status::Occupied, false, "leave", leave, Condition::default()),
        ];
        for (status, to, key, verb, needs) in changes {
            let (Some(fact), field) = (self.story.things[thing].status(status), table.get(key))
            else {
                continue;
            };
            let mut draft = self.changing(
                fact,
                to,
                &field,
                Draft { exists: draft.exists.clone().and(needs), ..draft.clone() },
            );
            if status == Status::Occupied && to {
                let others = self
                    .story
                    .things
                    .iter()
                    .filter_map(|other| other.status(status))
                    .filter(|&other| other != fact);
                draft.does.changes.extend(others.map(|other| Change::Set(Slot::Fact(other), 0)));
            }
            choices.extend(self.handling(thing, verb, &field, draft));
        }
        choices.extend(
            locked.and_then(|locked| self.lockings(thing, locked, draft)).into_iter().flatten(),
        );
        choices
    }

    /// A draft that makes a fact so, and is there only while it isn't.
    fn changing(&mut self, fact: Id<Fact>, to: bool, field: &Field, mut draft: Draft) -> Draft {
        draft.exists =
            draft.exists.and(if to { !Condition::fact(fact) } else { Condition::fact(fact) });
        draft.does.changes.push(self.put(fact, to, field));
        draft
    }

    /// It starts locked. Opening it with the key in hand unlocks it on the way.
    fn lockings(
        &mut self,
        thing: Id<Thing>,
        locked: Id<Fact>,
        draft: &Draft,
    ) -> Option<Vec<Choice>> {
        let (table, open) = (
            self.entries[thing.index()].table.clone(),
            self.story.things[thing].status(Status::Open)?,
        );
        let (lock, name) = (table.get("lock"), table.get("lock").line()?);
        let key = self.holdable(&name, &lock)?;
        let (the, with) = (
            self.story.things[thing].the.clone(),
            self.story.things[self.find_thing(&name)?].the.clone(),
        );
        self.put(locked, true, &lock);
        self.story.holding.set(locked, true);
        let mut keyed =
            Draft { exists: draft.exists.clone().and(!Condition::fact(open)), ..draft.clone() };
        keyed.does.when = self.asked(&self.story.facts[key].name.clone(), &lock);
        let opening = self.changing(
            open,
            true,
            &lock,
            Draft { id: format!("{}unlock-and-", keyed.id), ..keyed.clone() },
        );
        let ways = [
            ("unlock", table.get("unlock"), false, keyed.clone(), "You haven't the key to it."),
            ("lock", table.without("lock"), true, keyed, "You haven't the key to it."),
            ("open", table.get("open"), false, opening, "It is locked."),
        ];
        let mut all = Vec::new();
        for (verb, field, to, draft, refusal) in ways {
            let mut draft = self.changing(locked, to, &lock, draft);
            draft.implied = vec![format!("{verb} {the} with {with}")];
            draft.implied.extend((verb == "unlock").then(|| format!("use {with} on {the}")));
            draft.does.text = Prose::plain(format!(
                "You {} {the} with {with}.",
                if verb == "open" { "unlock and open" } else { verb }
            ));
            for mut choice in self.handling(thing, verb, &field, draft) {
                choice.otherwise.0.extend(Prose::plain(refusal).only_if(&!Condition::fact(key)).0);
                all.push(choice);
            }
        }
        Some(all)
    }

    pub fn taking(&mut self, thing: Id<Thing>, draft: &Draft) -> Vec<Choice> {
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
        if draft.does.text.0.is_empty() {
            draft.does.text = Prose::plain(format!("You {verb} {the}."));
        }
        let also = |verbs: &[&str]| verbs.iter().map(|verb| format!("{verb} {the}")).collect();
        draft.implied.extend::<Vec<_>>(match field.key {
            "open" => self.unlockings(&the, field),
            "take" => also(&["remove", "pull"]),
            "enter" => also(&["sit on", "lie on", "stand on", "climb on", "board"]),
            "leave" => ["leave", "get up", "get down"].map(str::to_owned).into(),
            _ => Vec::new(),
        });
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
}
