//! Finding the thing, the place or the state that a name stands for.

use super::Loader;
use super::fields::Field;
use crate::engine::cards::Card;
use crate::games::jacques::language::Name;
use crate::games::jacques::story::{Fact, Id, Spot, Thing, Variable};

impl Loader<'_> {
    pub fn find_thing(&self, name: &str) -> Option<Id<Thing>> {
        let name = name.parse::<Card>().map_or(name.to_owned(), |card| card.to_string());
        self.named.get(&name.to_lowercase()).copied()
    }

    pub fn thing_called(&self, name: &str, field: &Field) -> Option<Id<Thing>> {
        self.find_thing(name).or_else(|| {
            let (problem, said) = (format!("there is no thing `{name}`"), Name::new(name));
            let mut things = self.named.values().map(|&thing| &self.story.things[thing]);
            match things.find(|thing| thing.names.iter().any(|own| Some(own) == said.as_ref())) {
                Some(Thing { label, .. }) => {
                    field
                        .fault(problem, format!("a thing goes by its first name: write `{label}`"));
                }
                None => {
                    let fix = "add it to [things], [items] or [cards] at the top of the file";
                    field.unknown(problem, name, self.named.keys().map(String::as_str), fix.into());
                }
            }
            None
        })
    }

    pub fn spot_called(&self, name: &str, field: &Field) -> Option<Spot> {
        let holder = self.find_thing(name).filter(|thing| self.story.holders.contains(thing));
        let words = [("nowhere", Spot::Nowhere), ("following", Spot::Following)];
        let word = words.iter().find(|word| word.0 == name).map(|word| word.1);
        self.scene_called(name).map(Spot::Scene).or(holder.map(Spot::In)).or(word).or_else(|| {
            let scenes = self.pages.keys().filter(|key| key.0 == "scene").map(|key| key.1);
            let holders =
                self.story.holders.iter().map(|&holder| &*self.story.things[holder].label);
            let fix = "name a scene, a thing that has `holds`, \"nowhere\" or \"following\"";
            field.unknown(
                format!("there is no place `{name}`"),
                name,
                scenes.chain(holders),
                fix.into(),
            );
            None
        })
    }

    pub fn spot_variable(&self, thing: Id<Thing>, field: &Field) -> Option<Id<Variable>> {
        let Thing { spot, label, .. } = &self.story.things[thing];
        spot.or_else(|| {
            let fix = "put it in [things] at the top of the file, with at = \"a-scene\"";
            field.fault(format!("`{label}` has no place of its own"), fix);
            None
        })
    }

    /// The fact that a thing is open, or worn.
    pub fn state_fact(&self, thing: Id<Thing>, state: &str, field: &Field) -> Option<Id<Fact>> {
        let Thing { open, worn, label, .. } = &self.story.things[thing];
        let (fact, fix) = match state {
            "open" => (*open, "give it open = true"),
            "worn" => (*worn, "give it wear = true"),
            _ => (None, "a thing can be open or worn, and in a condition also here or following"),
        };
        fact.or_else(|| {
            field.fault(format!("`{label}` can't be {state}"), fix);
            None
        })
    }
}
