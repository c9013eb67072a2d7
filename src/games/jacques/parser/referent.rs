//! What a noun stands for, among what is present, what is held and what was just mentioned.

use super::cards::Group;
use super::situation::Situation;
use crate::engine::cards::{Card, CardName, Rank};
use crate::games::jacques::language::{Class, Noun, Word, WordSet, root, words};
use crate::games::jacques::story::{Id, Thing};

/// "The lady" may be both a thing and a card. A word that names neither is matched as a word.
#[derive(Clone, Default)]
pub struct Referent {
    /// They may not all be present.
    pub things: Vec<Id<Thing>>,
    pub card: Option<CardName>,
    /// Several cards, named as one.
    pub group: Option<Group>,
    /// The noun that a pronoun stands for.
    pub antecedent: Option<Noun>,
    /// It was picked for a pronoun, or from a description, and the player may have meant another.
    pub is_assumed: bool,
    /// The noun's words that are true of it.
    pub used: WordSet,
    /// Those that suggest something else: "the *trap* door", "*my* hand" for the clown's.
    pub odd: WordSet,
}

impl Referent {
    pub fn assumed(thing: Id<Thing>, here: &Situation) -> Self {
        let card = here.thing(thing).card.map(CardName::from);
        Self { things: vec![thing], card, is_assumed: true, ..Self::default() }
    }

    /// `it` is what that word would stand for, and `last` the noun last named.
    pub fn of(noun: &Noun, it: &Self, last: Option<&Noun>, here: &Situation) -> Self {
        let used = WordSet::of(&noun.words);
        let (first, head) = (&noun.words[0], &noun.head()[0]);
        if noun.is(Class::Somebody) {
            return Self { used, ..Self::person(noun, last, here) };
        }
        let is_recent = noun.words.iter().any(|word| word.is(Class::Recent));
        let is_that_card =
            is_recent && noun.card.is_some_and(CardName::is_blank) && it.cards(here).count() == 1;
        if noun.is(Class::Pronoun) && !noun.is(Class::Speaker) || is_that_card {
            return Self { used, odd: WordSet::NONE, ..it.clone() };
        }
        let named = Self::named(noun, here);
        // "This guy" is somebody here, "its head" is as good as it, and "this thing" is "it".
        let is_part =
            || noun.words.len() > 1 && is_third_person(&first.text) && is_unwritten(noun, here);
        let stand_in = match named.is_word() {
            true if head.is(Class::Human) || is_part() => Self::person(noun, last, here),
            true if head.is(Class::Generic) && is_recent => it.clone(),
            _ => return named,
        };
        if stand_in.is_word() { named } else { Self { used: WordSet::NONE, ..stand_in } }
    }

    /// "The clown's wig" is the wig if there is one, and failing that the clown.
    pub fn named(noun: &Noun, here: &Situation) -> Self {
        let Some(owner) = &noun.owner else {
            let is_owned = noun.words.len() > 2 && is_third_person(&noun.words[0].text);
            return is_owned
                .then(|| Self::owned(noun, here))
                .flatten()
                .unwrap_or_else(|| Self::by_name(noun, here));
        };
        let (own, owner) = (
            Self::owned(noun, here).unwrap_or_else(|| Self::by_name(noun, here)),
            Self::by_name(owner, here),
        );
        match owner.is_present(here) && noun.card.is_none_or(CardName::is_blank) {
            true if own.is_word() && is_unwritten(noun, here) => owner,
            true => Self { used: own.used | owner.used, ..own },
            false => own,
        }
    }

    /// "The Management's lapel" is what the story calls "his lapel", if anything is.
    fn owned(noun: &Noun, here: &Situation) -> Option<Self> {
        let is_owned = |&thing: &Id<Thing>| {
            let mut names = here.thing(thing).names.iter().map(|name| name.parts());
            names.any(|name| matches!(name, [owner, head] if *head == noun.head()[0].text && is_third_person(owner)))
        };
        let things = vec![here.things().find(is_owned)?];
        Some(Self { things, used: WordSet::of(noun.head()), ..Self::default() })
    }

    /// The longest name that the noun ends with: "his lapel" comes before "lapel".
    fn by_name(noun: &Noun, here: &Situation) -> Self {
        // The "hearts" of "queen of hearts" names nothing by itself.
        let mut starts = (0..noun.words.len()).take_while(|&at| !noun.words[at].is(Class::Of));
        let found = starts.find_map(|start| {
            let name = &noun.words[start..];
            let things: Vec<_> =
                here.things().filter(|&thing| here.is_called(thing, name)).collect();
            let card = nicknamed(name, here).or(noun.card);
            (!things.is_empty() || card != noun.card).then_some((start, things, card))
        });
        let (start, mut things, card) = found.unwrap_or((noun.qualifiers, Vec::new(), noun.card));
        let is_meant = |thing: &Id<Thing>| {
            noun.card.zip(here.thing(*thing).card).is_some_and(|(said, card)| said.fits(card))
        };
        things.extend(
            here.lying
                .iter()
                .copied()
                .filter(|thing| is_meant(thing) && !things.contains(thing))
                .collect::<Vec<_>>(),
        );
        if things.is_empty() && card.is_none() {
            let is_called = |&one: &Id<Thing>| {
                here.thing(one).card.is_none() && here.is_called(one, noun.name())
            };
            things.extend(
                here.story
                    .characters
                    .iter()
                    .copied()
                    .find(is_called)
                    .filter(|_| !noun.is(Class::Pronoun)),
            );
        }
        let found = Self { things, card, ..Self::default() };
        let (qualifiers, name) = noun.words.split_at(if noun.card.is_some() {
            noun.qualifiers.min(start)
        } else {
            start
        });
        match found.is_word() {
            true => Self::described(noun, here)
                .unwrap_or_else(|| found.qualified(qualifiers, name, here)),
            false => Self { used: WordSet::of(name), ..found }.qualified(qualifiers, name, here),
        }
    }

    /// An adjective is true of a thing if one of its names has it, or the prose puts it before the name.
    fn qualified(mut self, qualifiers: &[Word], name: &[Word], here: &Situation) -> Self {
        for word in qualifiers {
            let names = || self.things.iter().flat_map(|&thing| &here.thing(thing).names);
            let is_true = || {
                names().any(|own| own.parts().contains(&word.text))
                    || here.mention(&[word, &name[0]]).is_some()
            };
            if word.is(Class::Mine) && self.is_fixture(here) && !self.is_held(here) {
                self.odd |= word.bit;
            } else if word.is_content() && is_true() {
                self.used |= word.bit;
            } else if word.is_content()
                && !word.is_any(&[Class::Adjective, Class::Title])
                && here.mention(&[word]).is_none()
            {
                self.odd |= word.bit;
            }
        }
        self
    }

    /// "The gold thing", "the thing in the tree": whatever here is described with those words.
    fn described(noun: &Noun, here: &Situation) -> Option<Self> {
        let said = noun.words.iter().rev().skip(1).chain(&noun.clause);
        let clues: Vec<_> =
            said.filter(|word| word.is_content()).map(|word| root(&word.text)).collect();
        noun.head()[0].is(Class::Generic).then_some(())?;
        let clues_in = |&thing: &Id<Thing>| {
            let Thing { label, here: line, text, .. } = here.thing(thing);
            let about = words(
                &[vec![label.clone()], line.paragraphs(here.at), text.paragraphs(here.at)]
                    .concat()
                    .join(" "),
            );
            clues.iter().filter(|&&clue| about.iter().any(|word| root(&word.text) == clue)).count()
        };
        // Of equals the last is taken, and what is lying about comes after the scenery.
        let best = here
            .in_sight()
            .filter(|&thing| here.is_own(thing) && clues_in(&thing) > 0)
            .max_by_key(clues_in)?;
        Some(Self::assumed(best, here))
    }

    /// Whoever the story calls so, or else the last person named, or else the first here. A court
    /// card that has just been named can be "him" or "her" as well.
    pub fn person(pronoun: &Noun, last: Option<&Noun>, here: &Situation) -> Self {
        let (called, last) = (
            Self::by_name(pronoun, here),
            last.map(|noun| Self::named(noun, here)).unwrap_or_default(),
        );
        let is_somebody =
            |thing: &Id<Thing>| here.is_present(*thing) && here.thing(*thing).is_person;
        let mut people = last.things.iter().copied().chain(here.things()).filter(is_somebody);
        let things = if called.is_present(here) {
            called.things
        } else {
            people.next().into_iter().collect()
        };
        let is_so_called = |card: &Card| match card.rank() {
            Some(Rank::Queen) => pronoun.is(Class::Female),
            Some(Rank::Jack | Rank::King) | None => pronoun.is(Class::Male),
            Some(_) => false,
        };
        let card = last.cards(here).find(is_so_called).filter(|_| last.cards(here).count() == 1);
        Self { things, card: card.map(CardName::from), ..Self::default() }
    }

    pub fn is_word(&self) -> bool {
        self.things.is_empty() && self.card.is_none() && self.group.is_none()
    }

    /// The things that it names and that are here.
    pub fn present(&self, here: &Situation) -> impl Iterator<Item = Id<Thing>> {
        self.things.iter().copied().filter(|&thing| here.is_present(thing))
    }

    /// The cards in the hand that it could be.
    pub fn cards(&self, here: &Situation) -> impl Iterator<Item = Card> {
        self.card.into_iter().flat_map(|said| here.held(said))
    }

    /// Whether it could be this thing, wherever that is.
    pub fn could_be(&self, thing: Id<Thing>, here: &Situation) -> bool {
        self.things.contains(&thing)
            || self.card.zip(here.thing(thing).card).is_some_and(|(said, card)| said.fits(card))
    }

    pub fn is_present(&self, here: &Situation) -> bool {
        self.present(here).next().is_some() || self.is_held(here)
    }

    pub fn is_held(&self, here: &Situation) -> bool {
        self.group.is_some()
            || self.cards(here).next().is_some()
            || self.present(here).any(|thing| here.story.is_in_hand(thing, here.at))
    }

    /// Whether it is here, and belongs to the scene rather than to the player or the whole story.
    pub fn is_fixture(&self, here: &Situation) -> bool {
        let mut present = self.present(here).peekable();
        present.peek().is_some() && present.all(|thing| here.is_own(thing))
    }

    /// Whether it is somebody who is elsewhere.
    pub fn is_away(&self, here: &Situation) -> bool {
        !self.is_present(here)
            && self.things.iter().any(|thing| here.story.characters.contains(thing))
    }

    pub fn is_person(&self, here: &Situation) -> bool {
        let cards = here.card_things().filter(|&thing| self.could_be(thing, here));
        self.present(here).chain(cards).any(|thing| here.thing(thing).is_person)
    }

    /// What to call it, without an article.
    pub fn label(&self, here: &Situation) -> Option<String> {
        let thing = self.present(here).chain(self.things.iter().copied()).next();
        self.cards(here)
            .next()
            .map(Card::name)
            .or(thing.map(|thing| here.thing(thing).label.clone()))
    }
}

/// Whether neither a phrase nor the prose here has its last word.
fn is_unwritten(noun: &Noun, here: &Situation) -> bool {
    let head = &noun.head()[0];
    !here.phrases().flat_map(|phrase| phrase.words()).any(|word| word.text == head.text)
        && here.mention(&[head]).is_none()
}

fn is_third_person(word: &str) -> bool {
    Word::new(word, 0).is(Class::Theirs)
}

fn nicknamed(words: &[Word], here: &Situation) -> Option<CardName> {
    let mut held = here.story.card_notes.iter().filter(|note| here.hand.contains(&note.card));
    held.find(|note| note.nicknames.iter().any(|name| name.is(words)))
        .map(|note| CardName::from(note.card))
}
