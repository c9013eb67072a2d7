//! A player's action, with its nouns resolved and its roles settled.

use std::ops::Range;

use super::referent::Referent;
use super::situation::Situation;
use crate::engine::cards::CardName;
use crate::games::jacques::language::{
    Action, Basic, Class, Mood, Noun, Object, Role, Slot, WordSet,
};

#[derive(Clone)]
pub struct Attempt {
    pub action: Action,
    /// One for each of the action's objects.
    referents: Vec<Referent>,
}

/// One of an attempt's objects, and what it stands for.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    pub index: usize,
    pub object: &'a Object,
    pub referent: &'a Referent,
}

impl<'a> Argument<'a> {
    pub fn role(self) -> Role {
        self.object.role
    }

    pub fn noun(self) -> &'a Noun {
        &self.object.noun
    }

    /// As a sentence has it. What isn't here goes by the player's own words, as its name may be news.
    pub fn the(self, here: &Situation) -> String {
        let card = self.referent.cards(here).next().map(|card| format!("the {}", card.name()));
        let typed = || {
            let name = self.referent.antecedent.as_ref().unwrap_or(self.noun()).name();
            format!("the {}", Noun::of(name).to_string().trim_start_matches("the "))
        };
        let is_named = |thing| {
            here.thing(thing).is_person
                || here.thing(thing).held.is_some()
                || self.noun().is(Class::Pronoun)
        };
        let thing = self
            .referent
            .present(here)
            .next()
            .filter(|&thing| is_named(thing) || self.referent.is_assumed);
        match self.referent.things.iter().any(|&thing| here.is_called(thing, &["me"]))
            || self.noun().is(Class::Speaker)
        {
            true => "yourself".to_owned(),
            false => {
                card.or(thing.map(|thing| here.thing(thing).the.clone())).unwrap_or_else(typed)
            }
        }
    }
}

impl Attempt {
    /// `it` is what that word stands for, and `last` is the noun last named.
    pub fn new(mut action: Action, it: &Referent, last: Option<&Noun>, here: &Situation) -> Self {
        let mut referents: Vec<Referent> = Vec::new();
        action.objects.retain(|object| {
            // The "card" in "the lady card" is not a second card.
            let is_bare = object.preposition.is_none()
                && !object.is_listed
                && !object.noun.words[0].has_article;
            let is_word_card = is_bare
                && object.noun.words.len() == 1
                && object.noun.card.is_some_and(CardName::is_blank);
            let named = referents.last_mut().filter(|named| is_word_card && named.card.is_some());
            let is_kept =
                named.map(|named| named.used |= WordSet::of(&object.noun.words)).is_none();
            referents.extend(is_kept.then(|| Referent::of(&object.noun, it, last, here)));
            is_kept
        });
        // What is given something is somebody, whatever "it" was last: "feed it the clover".
        if let [first, second] = &action.objects[..]
            && first.noun.is(Class::Pronoun)
            && first.noun.is(Class::Subject)
            && second.preposition.is_none()
            && referents[1].is_held(here)
        {
            referents[0] =
                Referent { used: referents[0].used, ..Referent::person(&first.noun, last, here) };
        }
        Self { action, referents }.framed(here)
    }

    /// With nothing for a pronoun to stand for.
    pub fn unprompted(action: Action, here: &Situation) -> Self {
        Self::new(action, &Referent::default(), None, here)
    }

    fn framed(mut self, here: &Situation) -> Self {
        let referents = &self.referents;
        let is_pronoun: Vec<_> =
            self.action.objects.iter().map(|object| object.noun.is(Class::Pronoun)).collect();
        // "The card game" has no card of the player's in it.
        let objects = &self.action.objects;
        let is_adjective: Vec<_> = (0..objects.len())
            .map(|at| {
                let is_bare = |next: &Object| {
                    next.preposition.is_none() && !next.noun.words[0].has_article && !next.is_listed
                };
                objects[at].noun.card.is_some_and(CardName::is_blank)
                    && objects.get(at + 1).is_some_and(is_bare)
                    && referents[at + 1].is_fixture(here)
            })
            .collect();
        let is_held = |at: usize| referents[at].is_held(here) && !is_adjective[at];
        self.action.apply_frames(&|slot, at| match slot {
            Slot::Thing | Slot::Tool | Slot::Words => true,
            Slot::Person => referents[at].is_person(here),
            Slot::Held => is_held(at),
            Slot::Scenery | Slot::Place => {
                referents[at].is_present(here) && !is_held(at) && !is_pronoun[at]
            }
            Slot::Listener => is_pronoun[at] || !referents[at].is_word(),
        });
        self
    }

    pub fn arguments(&self) -> impl Iterator<Item = Argument<'_>> + Clone {
        let pairs = self.action.objects.iter().zip(&self.referents).enumerate();
        pairs.map(|(index, (object, referent))| Argument { index, object, referent })
    }

    pub fn nouns(&self) -> impl Iterator<Item = Argument<'_>> + Clone {
        self.arguments().filter(|argument| argument.object.is_noun())
    }

    /// The noun that it is most about.
    pub fn subject(&self) -> Option<Argument<'_>> {
        self.nouns().find(|noun| !noun.object.is_place)
    }

    /// Of the arguments that are here to be seen, the one that it is most about.
    pub fn sight(&self, here: &Situation) -> Option<Argument<'_>> {
        let present = self
            .arguments()
            .filter(|one| one.role() != Role::Except && one.referent.is_present(here));
        present.min_by_key(|one| {
            (
                !one.object.is_noun() || one.object.is_place,
                one.noun().is(Class::Pronoun),
                !one.referent.is_fixture(here) && !one.referent.is_held(here),
            )
        })
    }

    /// The words that its own frame accounts for, which is enough where no phrase is needed.
    pub fn framed_words(&self) -> WordSet {
        let prepositions = self
            .action
            .objects
            .iter()
            .filter(|object| object.is_framed)
            .flat_map(|object| &object.preposition);
        let used = self
            .referents
            .iter()
            .map(|referent| referent.used)
            .chain(prepositions.map(|one| one.words));
        used.fold(self.action.used | self.action.command_words, |all, more| all | more)
    }

    /// The same, with one argument narrowed to one of the things or cards that it could be.
    pub fn narrowed(&self, index: usize, referent: Referent) -> Self {
        let mut attempt = self.clone();
        attempt.referents[index] = Referent { used: self.referents[index].used, ..referent };
        attempt
    }

    /// The same, with some of its arguments in a row made into one.
    pub fn merged(&self, arguments: Range<usize>, referent: Referent, here: &Situation) -> Self {
        let (mut attempt, rest) = (self.clone(), arguments.start + 1..arguments.end);
        attempt.action.objects.drain(rest.clone());
        attempt.referents.drain(rest);
        attempt.referents[arguments.start] = referent;
        let first = &mut attempt.action.objects[arguments.start];
        first.role = if first.role == Role::Manner { Role::Object } else { first.role };
        attempt.framed(here)
    }

    /// Another verb, perhaps done to just one of these arguments.
    pub fn recast(verb: Basic, argument: Argument, here: &Situation) -> Self {
        let objects = vec![Object::new(Role::Object, argument.noun().clone())];
        let action = Action {
            mood: Mood::Wondering,
            verb: here.story.vocabulary.basic(verb),
            objects,
            ..Action::default()
        };
        Self { action, referents: vec![argument.referent.clone()] }
    }

    /// The same words, as said to somebody.
    pub fn said_to(&self, listener: Referent, noun: Noun, here: &Situation) -> Self {
        // "You" is a topic only where there is no other, and the verb may be one: "can I help you?"
        let verb = self.action.words.iter().filter(|word| {
            self.action.verb.as_ref().is_some_and(|verb| verb.first_word() == word.text)
        });
        let verb = verb.map(|word| {
            (Object::new(Role::Topic, Noun::of(std::slice::from_ref(word))), Referent::default())
        });
        let mut topics: Vec<_> = self
            .action
            .objects
            .iter()
            .cloned()
            .zip(self.referents.iter().cloned())
            .chain(verb)
            .collect();
        if topics.iter().any(|topic| topic.0.noun.head()[0].is_content()) {
            topics.retain(|topic| !topic.0.noun.is(Class::Somebody));
        }
        let (objects, mut referents): (_, Vec<_>) = topics.into_iter().unzip();
        let mut action = Action { objects, ..self.action.clone() };
        (action.mood, action.verb) = (Mood::Wondering, here.story.vocabulary.basic(Basic::Talk));
        action.objects.insert(0, Object::new(Role::Object, noun));
        referents.insert(0, listener);
        Self { action, referents }.framed(here)
    }
}
