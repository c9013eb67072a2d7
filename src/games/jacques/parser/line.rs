//! A typed line, with everything marked that its words could stand for here.

use super::Situation;
use crate::engine::cards::Card;
use crate::games::jacques::language::{
    Description, ENGLISH, Name, Places, Terms, Verb, Word, described_cards,
};
use crate::games::jacques::story::{Id, Thing};

/// What a pronoun can stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Noun {
    Thing(Id<Thing>),
    Card(Description),
}

#[derive(Clone)]
pub struct Line {
    pub words: Vec<Word>,
    pub forms: Vec<Vec<String>>,
    pub verbs: Vec<(Verb, Places)>,
    /// In the order of the line; for the same words, the scene's things come before the story's.
    pub nouns: Vec<(Noun, Places)>,
}

impl Line {
    pub fn new(words: Vec<Word>, here: &Situation, it: Option<Noun>) -> Self {
        let forms: Vec<_> = words.iter().map(Word::forms).collect();
        let verbs = here.story.verbs.found(&words, &forms);
        let mut line = Self { words, forms, verbs, nouns: Vec::new() };
        for thing in here.things() {
            line.mark(Noun::Thing(thing), &here.story.things[thing].names);
        }
        for note in here.story.card_notes.iter().filter(|note| here.hand.contains(&note.card)) {
            line.mark(Noun::Card(Description::of(note.card)), &note.nicknames);
        }
        for (card, places) in described_cards(&line.words) {
            line.mark_card(card, places);
        }

        // The "door" in "red door" is not the blue door, and "oil can" has no verb in it.
        let all = line.nouns.clone();
        let is_whole = |part: Places| !all.iter().any(|(_, whole)| part.is_part_of(*whole));
        line.nouns.retain(|&(_, places)| is_whole(places));
        line.verbs.retain(|&(_, places)| is_whole(places));
        line.nouns.sort_by_key(|(_, places)| places.first());
        line.resolve_pronoun(it);
        line
    }

    fn mark(&mut self, noun: Noun, names: &[Name]) {
        for start in 0..self.words.len() {
            let found = names.iter().filter_map(|name| name.at(&self.forms, start));
            self.nouns.extend(found.max_by_key(|places| places.len()).map(|places| (noun, places)));
        }
    }

    /// The "card" in "the lady card" is not a second card.
    fn mark_card(&mut self, card: Description, places: Places) {
        let nickname = self.nouns.iter_mut().find(|(noun, name)| {
            matches!(noun, Noun::Card(_)) && name.first() + name.len() == places.first()
        });
        match nickname.filter(|_| card.is_blank()) {
            Some((_, name)) => *name = name.with(places),
            None => self.nouns.push((Noun::Card(card), places)),
        }
    }

    /// "It" is what was last spoken of, unless this line has already named something.
    fn resolve_pronoun(&mut self, it: Option<Noun>) {
        // The "light" in "light it" names nothing.
        let is_verb = |at: usize| self.verbs.iter().any(|(_, verb)| verb.has(at));
        let mut named = self.nouns.iter().map(|(_, places)| places.first());
        let named_by = named.find(|&at| !is_verb(at)).unwrap_or(self.words.len());
        let stands_alone = |at: usize| {
            let next = self.words.get(at + 1);
            self.words[at].text == "it" || next.is_none_or(|next| ENGLISH.is_small(&next.text))
        };
        let pronoun = (0..named_by)
            .find(|&at| ENGLISH.pronouns.has(&self.words[at].text) && stands_alone(at));
        if let Some((noun, at)) = it.zip(pronoun) {
            self.nouns.insert(0, (noun, Places::run(at, 1)));
        }
    }

    pub fn word(&self, places: Places) -> &Word {
        &self.words[places.first()]
    }

    /// The verbs that aren't under a "don't".
    pub fn meant_verbs(&self) -> impl Iterator<Item = (Verb, Places)> {
        self.verbs.iter().copied().filter(|(_, places)| !self.word(*places).is_refused)
    }

    pub fn meant_nouns(&self) -> impl Iterator<Item = (Noun, Places)> {
        self.nouns.iter().copied().filter(|(_, places)| !self.word(*places).is_refused)
    }

    pub fn is_noun(&self, places: Places) -> bool {
        self.nouns.iter().any(|(_, noun)| noun.overlaps(places))
    }

    /// Whether a word is a verb, a name or grammar.
    pub fn explains(&self, at: usize) -> bool {
        let text = &self.words[at].text;
        self.is_noun(Places::run(at, 1))
            || self.verbs.iter().any(|(_, places)| places.has(at))
            || ENGLISH.is_small(text)
            || ENGLISH.directions.has(text)
    }

    pub fn has_any(&self, terms: &Terms) -> bool {
        self.words.iter().any(|word| terms.has(&word.text))
    }

    /// The last word that is neither grammar nor this verb.
    pub fn subject(&self, verb: Verb) -> Option<usize> {
        let is_verb = |at| self.verbs.iter().any(|(said, places)| *said == verb && places.has(at));
        (0..self.words.len()).rfind(|&at| !is_verb(at) && !ENGLISH.is_small(&self.words[at].text))
    }

    pub fn unexplained(&self) -> impl Iterator<Item = usize> {
        (0..self.words.len()).filter(|&at| !self.explains(at))
    }

    /// The same line, with one card in place of a description that fitted several.
    pub fn with_card(&self, vague: Places, card: Card) -> Self {
        let mut line = self.clone();
        line.nouns.retain(|(_, places)| *places != vague);
        line.nouns.insert(0, (Noun::Card(Description::of(card)), vague));
        line
    }
}
