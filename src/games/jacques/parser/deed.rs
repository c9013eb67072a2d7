//! A sentence whose nouns have been resolved.

use super::nouns::Referent;
use super::situation::Situation;
use crate::games::jacques::language::{Class, Mood, Noun, Object, Role, Sentence, words};

#[derive(Clone)]
pub struct Deed {
    pub sentence: Sentence,
    /// One for each of the sentence's objects.
    referents: Vec<Referent>,
}

/// One of a deed's objects, and what it stands for.
#[derive(Clone, Copy)]
pub struct Argument<'a> {
    pub index: usize,
    pub object: &'a Object,
    pub referent: &'a Referent,
}

impl Argument<'_> {
    pub fn role(&self) -> Role {
        self.object.role
    }

    /// Whether it is something that is acted on or with, rather than a way, a manner or a topic.
    pub fn is_noun(&self) -> bool {
        !matches!(self.role(), Role::Way | Role::Manner | Role::Owner | Role::Topic | Role::Except)
    }

    /// What to call it, without an article.
    pub fn label(&self, here: &Situation) -> String {
        self.referent.label(here).unwrap_or_else(|| self.object.noun.to_string())
    }

    pub fn has(&self, class: Class) -> bool {
        self.object.noun.words[0].is(class)
    }
}

impl Deed {
    pub fn new(mut sentence: Sentence, it: Option<&Noun>, here: &Situation) -> Self {
        // The "card" in "the lady card" is not a second card.
        sentence.objects.dedup_by(|card, name| {
            let is_bare =
                card.preposition.is_none() && !card.is_listed && card.noun.word() == "card";
            is_bare
                && !card.noun.words[0].has_article
                && Referent::of(&name.noun, None, here).card.is_some()
        });
        let referents =
            (0..sentence.objects.len()).map(|at| referent(&sentence.objects, at, it, here));
        Self { referents: referents.collect(), sentence }
    }

    pub fn mood(&self) -> Mood {
        self.sentence.mood
    }

    pub fn arguments(&self) -> impl Iterator<Item = Argument<'_>> + Clone {
        let pairs = self.sentence.objects.iter().zip(&self.referents).enumerate();
        pairs.map(|(index, (object, referent))| Argument { index, object, referent })
    }

    pub fn nouns(&self) -> impl Iterator<Item = Argument<'_>> + Clone {
        self.arguments().filter(Argument::is_noun)
    }

    /// Whether an argument only says which the next one is, as "kitchen" does in "kitchen door".
    pub fn qualifies(&self, argument: Argument, here: &Situation) -> bool {
        let is_head = |next: Argument| {
            let is_bare =
                next.object.preposition.is_none() && !next.object.noun.words[0].has_article;
            is_bare && !next.object.is_listed && next.is_noun() && next.referent.is_fixture(here)
        };
        argument.referent.is_fixture(here)
            && self.arguments().nth(argument.index + 1).is_some_and(is_head)
    }

    /// The argument that the deed is most about.
    pub fn subject(&self, here: &Situation) -> Option<Argument<'_>> {
        self.nouns().find(|&noun| !self.qualifies(noun, here))
    }

    /// Of the arguments that are here to be seen, the one that the deed is most about.
    pub fn sight(&self, here: &Situation) -> Option<Argument<'_>> {
        let present = self
            .arguments()
            .filter(|one| one.role() != Role::Except && one.referent.is_present(here));
        present.min_by_key(|&one| !one.is_noun() || self.qualifies(one, here))
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.arguments().any(|argument| argument.role() == role)
    }

    /// The same deed, with one argument narrowed to one of the things or cards that it could be.
    pub fn narrowed(&self, index: usize, referent: Referent) -> Self {
        let mut deed = self.clone();
        deed.referents[index] =
            Referent { qualifiers: self.referents[index].qualifiers, ..referent };
        deed
    }

    /// The same deed, with some of its arguments in a row made into one.
    pub fn merged(&self, arguments: std::ops::Range<usize>, referent: Referent) -> Self {
        let (mut deed, rest) = (self.clone(), arguments.start + 1..arguments.end);
        deed.sentence.objects.drain(rest.clone());
        deed.referents.drain(rest);
        deed.referents[arguments.start] = referent;
        let first = &mut deed.sentence.objects[arguments.start];
        first.role = if first.role == Role::Manner { Role::Direct } else { first.role };
        deed
    }

    /// Another verb, done to just one of this deed's arguments.
    pub fn recast(&self, verb: &str, argument: Argument, here: &Situation) -> Self {
        let verb = here.story.vocabulary.verb(&words(verb)).map(|found| found.verb.clone());
        let object = Object { role: Role::Direct, preposition: None, ..argument.object.clone() };
        let (mood, objects, words) = (Mood::Wondering, vec![object], Vec::new());
        let sentence = Sentence { mood, verb, objects, words, ..self.sentence.clone() };
        Self { sentence, referents: vec![argument.referent.clone()] }
    }
}

/// What one of the objects stands for, given its neighbours.
fn referent(objects: &[Object], at: usize, it: Option<&Noun>, here: &Situation) -> Referent {
    let Object { noun, role, preposition, .. } = &objects[at];
    let is_owned = at > 0 && objects[at - 1].role == Role::Owner;
    let owned = is_owned.then(|| Referent::owned(noun, here)).flatten();
    // What is given something is somebody, whatever "it" was last: "feed it the clover".
    let is_given = (noun.word(), *role, preposition) == ("it", Role::Target, &None)
        && objects.get(at + 1).is_some_and(|next| next.preposition.is_none());
    let given = is_given.then(|| Referent::person(noun, it, here)).filter(|one| !one.is_word());
    owned.or(given).unwrap_or_else(|| Referent::of(noun, it, here))
}
