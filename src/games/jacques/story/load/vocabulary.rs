//! The words of a story: its verbs, its phrases and its replies.

use super::Loader;
use super::fields::Field;
use crate::engine::text::printable;
use crate::games::jacques::language::{MOST_WORDINGS, Phrase, Verbs, wordings};
use crate::games::jacques::story::{Format, Reply, Story};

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
    /// Teaches the grammar every name, and then every verb that only a phrase has.
    pub(super) fn gather_vocabulary(&mut self) {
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
                self.vocabulary.learn_verb(&phrase.words);
            }
        }
    }
}
