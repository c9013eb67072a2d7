//! What a character says to being talked to, asked, shown things and given them.

use super::choices::Draft;
use super::fields::Field;
use super::{Loader, slug};
use crate::games::jacques::language::{Class, Phrase, words};
use crate::games::jacques::story::{Choice, Condition, FactKind, Id, Prose, Reply, Thing};

const ANYTHING: &str = "*";

impl Loader<'_> {
    /// Gives the thing its replies, and returns those of its answers that are moves.
    pub fn conversation(&mut self, thing: Id<Thing>, base: &Draft) -> Vec<Choice> {
        let table = self.entries[thing.index()].table.clone();
        let the = self.story.things[thing].the.clone();
        self.story.things[thing].replies = self.replies(&table.get("replies"));
        let draft = |id: &str, say| Draft {
            id: format!("{}{id}", base.id),
            say: vec![say],
            ..base.clone()
        };
        let speaks = ["talk", "topics"].iter().any(|key| table.get(key).is_present());
        self.story.characters.extend(speaks.then_some(thing));
        let mut choices = Vec::new();
        if table.get("talk").is_present() {
            choices.extend(self.answer(
                thing,
                &table.get("talk"),
                draft("talk", format!("talk to {the}")),
            ));
        }
        for field in table.get("topics").entries() {
            let mut phrases =
                self.topics(&field).into_iter().map(|topic| format!("ask {the} about {topic}"));
            let id = format!("ask-{}", slug(&field.label()));
            let first = draft(&id, phrases.next().unwrap_or_default());
            choices.extend(self.answer(
                thing,
                &field,
                Draft { implied: phrases.collect(), ..first },
            ));
        }
        let given: Vec<_> = table
            .get("given")
            .entries()
            .iter()
            .flat_map(Field::key_parts)
            .map(|name| self.plain_name(name))
            .collect();
        for (key, verb) in [("given", "give"), ("shown", "show")] {
            for field in table.get(key).entries() {
                for name in field.key_parts() {
                    let is_also_given = verb == "show" && !given.contains(&self.plain_name(name));
                    let verbs = if is_also_given { &["show", "give"][..] } else { &[verb] };
                    choices.extend(self.offering(thing, verbs, name, &field, base));
                }
            }
        }
        choices
    }

    fn plain_name(&self, name: &str) -> String {
        self.find_thing(name).map_or(name, |thing| &self.story.things[thing].label).to_owned()
    }

    /// A topic that is a thing's first name has its other names too, and "the" as the thing does.
    fn topics(&self, field: &Field) -> Vec<String> {
        let mut topics = Vec::new();
        for name in field.key_parts() {
            let Some(thing) = self.find_thing(name) else {
                topics.push(if name == ANYTHING {
                    "{word}".into()
                } else {
                    Thing::called(name.into()).the
                });
                continue;
            };
            topics.push(self.story.things[thing].the.clone());
            let is_name = |name: &&str| !words(name).iter().all(|word| word.is(Class::Pronoun));
            let others = self.entries[thing.index()].field.key_parts().skip(1).filter(is_name);
            topics.extend(others.map(|other| Thing::called(other.into()).the));
        }
        topics
    }

    fn offering(
        &mut self,
        to: Id<Thing>,
        verbs: &[&str],
        name: &str,
        field: &Field,
        base: &Draft,
    ) -> Vec<Choice> {
        let whom = self.story.things[to].the.clone();
        let phrases = |what: &str| {
            verbs.iter().map(|verb| format!("{verb} {what} to {whom}")).collect::<Vec<_>>()
        };
        if name == ANYTHING {
            let text = self.prose(field);
            for blank in ["{card}", "{thing}"] {
                let pieces = text
                    .0
                    .iter()
                    .map(|(when, text)| (when.clone(), text.replace("{thing}", blank)));
                self.add_reply(to, &phrases(blank), Prose(pieces.collect()), field);
            }
            return Vec::new();
        }
        let Some(fact) = self.holdable(name, &field.at_key()) else { return Vec::new() };
        let shown = match self.story.facts[fact].kind {
            FactKind::Card(card) => Thing::of_card(card),
            _ => Thing::called(name.to_owned()),
        };
        let mut say = phrases(&shown.the);
        let id = format!("{}{}-{}", base.id, verbs[0], slug(name));
        let mut draft = Draft { id, implied: say.split_off(1), say, ..base.clone() };
        draft.exists = Condition::fact(fact).and(draft.exists);
        draft.does.when = self.asked(name, &field.at_key());
        (draft.version.blanks, draft.version.played) =
            (vec![("{thing}".into(), shown.label)], vec![fact]);
        self.answer(to, field, draft)
    }

    /// Text is a reply, and anything more is a choice.
    fn answer(&mut self, thing: Id<Thing>, field: &Field, draft: Draft) -> Vec<Choice> {
        if field.is_more_than_text() {
            return self.choices(field, &draft);
        }
        self.version = draft.version;
        let text = self.prose(field).only_if(&draft.does.when);
        self.version = Default::default();
        self.add_reply(thing, &[draft.say, draft.implied].concat(), text, field);
        Vec::new()
    }

    fn add_reply(&mut self, thing: Id<Thing>, phrases: &[String], text: Prose, field: &Field) {
        let phrases = phrases.iter().map(|text| Phrase::new(text, field.key_span.clone()));
        self.story.things[thing].replies.push(Reply { phrases: phrases.collect(), text });
    }
}
