//! Things, items and cards: their names, where they are, and when they can be seen.

use super::choices::Draft;
use super::fields::{Field, Keys};
use super::{Loader, card, slug};
use crate::engine::cards::Card;
use crate::games::jacques::language::Name;
use crate::games::jacques::story::{
    CardNote, Choice, Condition, Fact, FactKind, Holds, Id, Scene, Scope, Slot, Spot, Status,
    Thing, Variable, VariableKind,
};

const THING_KEYS: Keys = Keys::always(
    "text if unless here holds open close talk topics shown given replies choice on off light lock unlock enter leave",
);
const PLACED_KEYS: Keys = Keys::always("at route arrives leaves");
const CARRIED_KEYS: Keys = Keys::always("take wear remove drop");

/// How far the question of whether a thing is here may lead to others.
const DEEPEST: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Item,
    Card(Card),
    Everywhere,
    In(Id<Scene>),
}

/// A thing as the file has it.
#[derive(Clone)]
pub struct Entry<'a> {
    pub kind: Kind,
    pub field: Field<'a>,
    /// Its keys. It has none if the entry is only its text.
    pub table: Field<'a>,
    presence: Option<Condition>,
}

pub struct Declared {
    everywhere: Vec<Id<Thing>>,
    pub in_scenes: Vec<Vec<Id<Thing>>>,
}

impl<'a> Loader<'a> {
    pub fn declare_things(&mut self, root: &Field<'a>) -> Declared {
        let mut everywhere = self.declare_all(&root.get("items"), Kind::Item);
        for field in root.get("cards").entries() {
            if let Some(card) = card(&field.label(), &field.at_key()) {
                self.pack.extend((!self.pack.contains(&card)).then_some(card));
                everywhere.push(self.declare_thing(&field, Kind::Card(card)));
            }
        }
        everywhere.extend(self.declare_all(&root.get("things"), Kind::Everywhere));
        let scenes = root.get("scene").entries().into_iter().enumerate();
        let in_scenes =
            scenes.map(|(at, scene)| self.declare_all(&scene.get("things"), Kind::In(Id::at(at))));
        let in_scenes = in_scenes.collect();
        everywhere.iter().for_each(|&thing| self.read_at(thing));
        Declared { everywhere, in_scenes }
    }

    fn declare_all(&mut self, table: &Field<'a>, kind: Kind) -> Vec<Id<Thing>> {
        table.entries().iter().map(|field| self.declare_thing(field, kind)).collect()
    }

    fn declare_thing(&mut self, field: &Field<'a>, kind: Kind) -> Id<Thing> {
        let has_keys = self.is_second_format() && field.is_table();
        let table = if has_keys { field.clone() } else { field.without(field.key) };
        let mut thing = match kind {
            Kind::Card(card) => Thing::of_card(card),
            _ => Thing::called(field.label()),
        };
        thing.names.extend(field.key_parts().skip(1).filter_map(Name::new));
        let name = thing.card.map_or(thing.label.clone(), |card| card.to_string());
        thing.held = (kind == Kind::Item).then(|| self.fact(&name, FactKind::Item));
        thing.holds = table.get("holds").one_of(&[("in", Holds::In), ("on", Holds::On)]);
        thing.is_light = table.get("light").is_true();
        thing.statuses = Status::ALL.map(|status| {
            let ((state, key), has) = (status.names(), |key| table.get(key).is_present());
            (has(key) || status == Status::Open && has("lock"))
                .then(|| self.fact(&format!("{name} is {state}"), FactKind::Flag))
        });
        self.story.until_leaving.extend(thing.status(Status::Occupied));
        let can_move = match kind {
            Kind::Item | Kind::Card(_) => self.is_second_format(),
            Kind::Everywhere => table.get("at").is_present() || table.get("route").is_present(),
            Kind::In(_) => false,
        };
        thing.spot = can_move.then(|| self.story.variables.add(nowhere(&name)));

        let has_state = thing.holds.is_some() || thing.statuses.iter().any(Option::is_some);
        let id = self.story.things.add(thing);
        self.story.holders.extend(self.story.things[id].holds.map(|_| id));
        let is_named = self.is_second_format() && (has_state || !matches!(kind, Kind::In(_)));
        if is_named && self.named.insert(name.to_lowercase(), id).is_some() {
            let fix = "conditions know a thing by its first name, so give each its own";
            field.at_key().fault(format!("two things are called `{name}`"), fix);
        }
        self.entries.push(Entry { kind, field: field.clone(), table, presence: None });
        id
    }

    fn read_at(&mut self, thing: Id<Thing>) {
        let Some(variable) = self.story.things[thing].spot else { return };
        let mut starts = Vec::new();
        for member in self.entries[thing.index()].table.get("at").members() {
            if let Some(spot) = member.line().and_then(|name| self.spot_called(&name, &member)) {
                self.allow_spot(variable, spot, &member);
                starts.extend((!starts.contains(&spot.value())).then_some(spot.value()));
            }
        }
        if !starts.is_empty() {
            self.story.variables[variable].starts = starts;
        }
    }

    pub fn allow_spot(&mut self, variable: Id<Variable>, spot: Spot, field: &Field) {
        let values = &mut self.story.variables[variable].values;
        if values.iter().all(|known| known.0 != spot.value()) {
            values.push((spot.value(), field.line().unwrap_or_default()));
        }
    }

    /// A card's fact is made when it is first needed, since that is its order in the hand.
    pub fn held_fact(&mut self, thing: Id<Thing>) -> Option<Id<Fact>> {
        let Thing { card, held, .. } = self.story.things[thing];
        held.or_else(|| Some(self.fact(&card?.to_string(), FactKind::Flag)))
    }

    /// The condition that a holder is open, which one with no lid always is.
    pub fn is_open(&self, holder: Id<Thing>) -> Condition {
        self.story.things[holder].status(Status::Open).map(Condition::fact).unwrap_or_default()
    }

    /// The condition that a thing is held, or is where the player can see it.
    pub fn presence(&mut self, thing: Id<Thing>, field: &Field) -> Condition {
        if let Some(known) = &self.entries[thing.index()].presence {
            return known.clone();
        }
        if self.asking.contains(&thing) || self.asking.len() > DEEPEST {
            let problem =
                format!("whether `{}` is here depends on itself", self.story.things[thing].label);
            field.fault(problem, "look at the `at`, `if` and `unless` of the things that it names");
            return Condition::default();
        }
        self.asking.push(thing);
        let Entry { kind, table, .. } = self.entries[thing.index()].clone();
        let mut places: Vec<_> = self.held_fact(thing).map(Condition::fact).into_iter().collect();
        if let Some(spot) = self.story.things[thing].spot {
            places.push(Condition::IsNear(spot));
            places.extend(self.inside_holders(thing, spot, &table));
        }
        let presence = self.condition(&table).and(match kind {
            Kind::In(scene) => Condition::scene(scene),
            _ if places.is_empty() => Condition::default(),
            _ => Condition::any(places),
        });
        self.asking.pop();
        self.entries[thing.index()].presence.insert(presence).clone()
    }

    /// For each holder that a thing may be in, the condition that it can be seen there.
    fn inside_holders(
        &mut self,
        thing: Id<Thing>,
        spot: Id<Variable>,
        field: &Field,
    ) -> Vec<Condition> {
        let starts = self.story.variables[spot].starts.clone();
        let only_starts = self.story.holders.contains(&thing);
        let mut inside = Vec::new();
        for holder in self.story.holders.clone() {
            let value = Spot::In(holder).value();
            if !only_starts || starts.contains(&value) {
                let is_inside = Condition::is(Slot::Variable(spot), value);
                inside.push(is_inside.and(self.is_open(holder)).and(self.presence(holder, field)));
            }
        }
        inside
    }

    pub fn read_everywhere(&mut self, root: &Field, declared: &Declared) {
        // Cards stand in the hand in the order that they are first read.
        let (items, others) = declared.everywhere.split_at(root.get("items").entries().len());
        let mut all: Vec<_> = items.iter().flat_map(|&item| self.read_thing(item)).collect();
        self.read_start(root);
        all.extend(others.iter().flat_map(|&thing| self.read_thing(thing)));
        all.extend(self.choice_tables(&self.newer(root, "choice"), &Draft::default()));
        all.extend(self.waiting(root));
        all.extend(self.answers_to_questions());
        let things = declared.everywhere.iter().copied();
        self.story.everywhere = Scope {
            things: things.filter(|&thing| self.story.things[thing].card.is_none()).collect(),
            replies: self.replies(&root.get("replies")),
            choices: self.add_choices("*", all, root),
        };
    }

    /// Reads all that `declare_thing` left, and gives the thing's choices.
    pub fn read_thing(&mut self, thing: Id<Thing>) -> Vec<Choice> {
        let Entry { kind, field, table, .. } = self.entries[thing.index()].clone();
        self.allow(
            &table,
            match kind {
                Kind::Item | Kind::Card(_) => &[THING_KEYS, PLACED_KEYS, CARRIED_KEYS],
                Kind::Everywhere => &[THING_KEYS, PLACED_KEYS],
                Kind::In(_) => &[THING_KEYS],
            },
        );
        let text = match (table.is_present(), kind) {
            (false, _) => self.prose(&field),
            (true, Kind::Card(_)) => self.prose(&table.get("text")),
            (true, _) => self.prose(&table.get("text").required("\"What it looks like.\"")),
        };
        if let Kind::Card(card) = kind {
            let nicknames = field.key_parts().skip(1).filter_map(Name::new).collect();
            let when = self.condition(&table);
            self.story.card_notes.push(CardNote {
                card,
                nicknames,
                text: text.clone().only_if(&when),
            });
            let own = &mut self.story.things[thing].text;
            *own = std::mem::take(own).only_if(&!text.condition());
            own.0.extend(text.0);
            if !table.is_more_than_text() {
                return Vec::new();
            }
        } else {
            self.story.things[thing].text = text;
        }
        let when = self.presence(thing, &field);
        let exists = when
            .clone()
            .and(self.story.things[thing].text.condition())
            .and(self.lit_or_held(thing));
        self.story.things[thing].kept = self.prose(&table.get("drop"));
        let (here, id) = (table.get("here"), format!("{}-", slug(&field.label())));
        let line = self.prose(&here);
        let own = &mut self.story.things[thing];
        (own.when, own.is_hidden, own.here) = (when, here.is_present() && line.0.is_empty(), line);
        if !table.is_present() && kind != Kind::Item {
            return Vec::new();
        }
        let draft = Draft { id, exists, owner: Some(thing), ..Draft::default() };
        let mut choices = self.handlings(thing, &draft);
        choices.extend(self.conversation(thing, &draft));
        choices.extend(self.choice_tables(&table.get("choice"), &draft));
        choices
    }
}

fn nowhere(name: &str) -> Variable {
    let value = Spot::Nowhere.value();
    let (values, starts) = (vec![(value, "nowhere".to_owned())], vec![value]);
    Variable { name: name.to_owned(), kind: VariableKind::Spot, values, starts }
}
