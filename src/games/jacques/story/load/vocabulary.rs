//! The words of a story: its verbs, its phrases and its replies.

use super::Loader;
use super::fields::Field;
use crate::engine::text::printable;
use crate::games::jacques::language::{
    Basic, Class, MOST_WORDINGS, Name, Noun, Phrase, Role, Verbs, Word, wordings,
};
use crate::games::jacques::story::{Format, Id, Reply, Scene, Story, Thing};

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

    pub fn replies(&mut self, table: &Field) -> Vec<Reply> {
        let reply = |field: &Field| {
            let phrases = field.key_parts().flat_map(|text| Self::phrases(text, &field.at_key()));
            Reply { phrases: phrases.collect(), text: self.prose(field) }
        };
        table.entries().iter().map(reply).collect()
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
    /// Compiles each phrase to an action, once the grammar knows all of the story's words.
    pub(super) fn compile_phrases(&mut self) {
        self.gather_vocabulary();
        let scopes =
            self.scenes.iter_mut().map(|scene| &mut scene.scope).chain([&mut self.everywhere]);
        let replies = scopes
            .flat_map(|scope| &mut scope.replies)
            .chain(self.things.iter_mut().flat_map(|thing| &mut thing.replies));
        let phrases = self
            .choices
            .iter_mut()
            .flat_map(|choice| &mut choice.phrases)
            .chain(replies.flat_map(|reply| &mut reply.phrases));
        for phrase in phrases {
            phrase.compile(&self.vocabulary);
            self.has_chains |= phrase.is_chain;
        }
        self.find_people();
    }

    /// Whoever the phrases of a scene, or with `None` of every scene, talk to.
    fn spoken_to(&self, scene: Option<Id<Scene>>) -> Vec<Noun> {
        let scope = scene.map_or(&self.everywhere, |scene| &self.scenes[scene].scope);
        let replies = scope
            .replies
            .iter()
            .chain(scope.things.iter().flat_map(|&thing| &self.things[thing].replies));
        let phrases = self
            .choices_of(scene)
            .flat_map(|choice| &choice.phrases)
            .chain(replies.flat_map(|reply| &reply.phrases));
        let talks =
            phrases.map(|phrase| &phrase.action).filter(|action| action.can_mean(Basic::Talk));
        let listeners = talks
            .filter_map(|action| action.objects.first().filter(|first| first.role == Role::Object));
        let mut nouns: Vec<_> = listeners.map(|listener| listener.noun.clone()).collect();
        nouns.dedup_by_key(|noun| noun.to_string());
        nouns
    }

    /// Somebody is whatever has things to say, is called "him" or "her", or is talked to by a phrase.
    fn find_people(&mut self) {
        let (general, mut people) = (self.spoken_to(None), self.characters.clone());
        let mut all = general.clone();
        let is_person = |thing: &Thing, nouns: &[Noun]| {
            let is_spoken_to = |name: &Name| nouns.iter().any(|noun| name.is(noun.name()));
            thing.names.iter().any(|name| {
                is_spoken_to(name)
                    || matches!(name.parts(), [word] if Word::new(word, 0).is(Class::Somebody))
            })
        };
        for scene in self.scenes.ids() {
            let own = self.spoken_to(Some(scene));
            let things = self.scenes[scene].scope.things.iter();
            people.extend(things.filter(|&&thing| {
                is_person(&self.things[thing], &own) || is_person(&self.things[thing], &general)
            }));
            all.extend(own);
        }
        people.extend(self.everywhere.things.iter().filter(|&&thing| {
            self.things[thing].held.is_none() && is_person(&self.things[thing], &all)
        }));
        for noun in all.iter().filter(|noun| noun.card.is_some()) {
            self.vocabulary.add_listener(noun.name(), noun.card.and_then(|card| card.card()));
        }
        for person in people {
            let Thing { names, card, is_person, .. } = &mut self.things[person];
            *is_person = true;
            names.iter().for_each(|name| self.vocabulary.add_listener(name.parts(), *card));
        }
    }

    /// Teaches the grammar every name, and then every verb that only a phrase has.
    fn gather_vocabulary(&mut self) {
        // A card's own name is grammar already.
        let things =
            self.things.iter().filter(|thing| thing.card.is_none()).flat_map(|thing| &thing.names);
        let cards = self.card_notes.iter().flat_map(|note| &note.nicknames);
        let places = self.scenes.iter().flat_map(|scene| &scene.name);
        things.chain(cards).chain(places).for_each(|name| self.vocabulary.add_name(name));

        let scopes = self.scenes.iter().map(|scene| &scene.scope).chain([&self.everywhere]);
        let of_things = self.things.iter().flat_map(|thing| &thing.replies);
        let replies = scopes.flat_map(|scope| &scope.replies).chain(of_things);
        // One code that was a verb could not be taken for a wrong number in another deal.
        let is_answer = |phrase: &Phrase| {
            let opens = |glyph: char| glyph == '{' || glyph.is_ascii_digit();
            self.format == Format::Two && phrase.text.starts_with(opens)
        };
        let phrases = self.choices.iter().flat_map(|choice| &choice.phrases);
        for phrase in phrases.chain(replies.flat_map(|reply| &reply.phrases)) {
            if !is_answer(phrase) {
                self.vocabulary.learn_verb(phrase.words());
            }
        }
    }
}
