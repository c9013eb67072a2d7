//! Finding the thing, the place or the state that a name stands for.

use super::fields::Field;
use super::{Loader, card_called};
use crate::games::jacques::language::Name;
use crate::games::jacques::story::{Fact, Id, Spot, Status, Thing, Variable};

impl Loader<'_> {
    pub fn find_thing(&self, name: &str) -> Option<Id<Thing>> {
        let name = card_called(name).map_or(name.to_owned(), |card| card.to_string());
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

    /// The fact that a thing has the status of this name.
    pub fn state_fact(&self, thing: Id<Thing>, state: &str, field: &Field) -> Option<Id<Fact>> {
        let (thing, status) =
            (&self.story.things[thing], Status::ALL.into_iter().find(|one| one.names().0 == state));
        let (label, fix) = (&thing.label, match status {
            Some(Status::Locked) => "give it lock = \"its key\"".to_owned(),
            Some(status) => format!("give it {} = true", status.names().1),
            None => "a thing can be open, worn, on, locked or occupied, and in a condition also here, in hand or following".to_owned(),
        });
        status.and_then(|status| thing.status(status)).or_else(|| {
            field.fault(format!("`{label}` can't be {state}"), fix);
            None
        })
    }
}
