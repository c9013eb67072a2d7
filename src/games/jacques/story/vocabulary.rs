//! Loading the words of a story: its verbs, the names of its things, its phrases and replies.

use super::fields::Field;
use super::load::{Loader, card};
use super::{CardNote, FactKind, Id, Reply, Scope, Story, Thing};
use crate::engine::text::printable;
use crate::games::jacques::language::{MOST_WORDINGS, Name, Phrase, Verbs, wordings};

impl Loader<'_> {
    pub fn read_verbs(&mut self, table: &Field) {
        let entries = table.entries();
        let synonyms = |verb: &Field| verb.members().iter().filter_map(Field::line).collect();
        let own: Vec<_> =
            entries.iter().map(|verb| (verb.key.to_owned(), synonyms(verb))).collect();
        self.story.vocabulary.verbs = Verbs::with(&own);
        let verbs = &self.story.vocabulary.verbs;
        for (field, (_, synonyms)) in entries.iter().zip(&own) {
            for verb in synonyms.iter().filter_map(|synonym| synonym.strip_prefix('+')) {
                if verbs.names().all(|name| name != verb) {
                    let problem = format!("there is no verb `{verb}` to take synonyms from");
                    let fix = format!("write \"{verb}\", without the +");
                    field.unknown(problem, verb, verbs.names(), fix);
                }
            }
        }
    }

    /// An item is a fact, and a thing that is there while the fact is true.
    pub fn items(&mut self, table: &Field) -> Vec<Id<Thing>> {
        let entries = table.entries();
        let facts: Vec<_> =
            entries.iter().map(|item| self.fact(&label(item), FactKind::Item)).collect();
        let things: Vec<_> = entries.iter().map(|item| self.thing(item)).collect();
        for (&thing, fact) in things.iter().zip(facts) {
            self.story.things[thing].is_item = true;
            self.story.things[thing].text.0.iter_mut().for_each(|(when, _)| when.all.push(fact));
        }
        things
    }

    pub fn read_card_notes(&mut self, table: &Field) {
        for field in table.entries() {
            if let Some(card) = card(&label(&field), &field.at_key()) {
                let nicknames = parts(&field).skip(1).filter_map(Name::new).collect();
                let text = self.prose(&field);
                self.story.card_notes.push(CardNote { card, nicknames, text });
            }
        }
    }

    pub fn scope(&mut self, table: &Field) -> Scope {
        let things = table.get("things").entries().iter().map(|thing| self.thing(thing)).collect();
        let mut scope = Scope { things, replies: Vec::new() };
        for field in table.get("replies").entries() {
            let phrases = parts(&field).flat_map(|text| Self::phrases(text, &field.at_key()));
            let reply = Reply { phrases: phrases.collect(), text: self.prose(&field) };
            scope.replies.push(reply);
        }
        scope
    }

    fn thing(&mut self, field: &Field) -> Id<Thing> {
        let names = parts(field).filter_map(Name::new).collect();
        let thing = Thing { label: label(field), names, is_item: false, text: self.prose(field) };
        self.story.things.add(thing)
    }

    /// A phrase for each way through the slashes of `pattern`.
    pub fn phrases(pattern: &str, field: &Field) -> Vec<Phrase> {
        let Some(wordings) = wordings(&printable(pattern)) else {
            let problem = format!("this phrase can be read in more than {MOST_WORDINGS} ways");
            field.fault(problem, "move some of its words to [verbs], or to a thing's names");
            return Vec::new();
        };
        let phrases: Vec<_> =
            wordings.iter().map(|text| Phrase::new(text, field.span.clone())).collect();
        if phrases.iter().any(Phrase::is_empty) {
            field.fault("this phrase has no word that counts", "write a verb and a noun");
        }
        phrases
    }
}

impl Story {
    /// Teaches the grammar every name, and then every verb that only a phrase has.
    pub(super) fn gather_vocabulary(&mut self) {
        let things = self.things.iter().flat_map(|thing| &thing.names);
        let cards = self.card_notes.iter().flat_map(|note| &note.nicknames);
        let places = self.scenes.iter().flat_map(|scene| &scene.name);
        things.chain(cards).chain(places).for_each(|name| self.vocabulary.add_name(name));

        let scopes = self.scenes.iter().map(|scene| &scene.scope).chain([&self.everywhere]);
        let replies = scopes.flat_map(|scope| &scope.replies).flat_map(|reply| &reply.phrases);
        for phrase in self.choices.iter().flat_map(|choice| &choice.phrases).chain(replies) {
            self.vocabulary.learn_verb(&phrase.words);
        }
    }
}

/// A key such as `"clown, man"` is a list.
fn parts<'a>(field: &Field<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    field.key.split([',', '，', '、']).map(str::trim).filter(|part| !part.is_empty())
}

fn label(field: &Field) -> String {
    printable(parts(field).next().unwrap_or_default())
}
