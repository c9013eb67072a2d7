//! Looking at things, and saying so when one isn't here.

use super::attempt::{Argument, Attempt};
use super::meaning::{Meaning, Pick};
use super::places::{exits, visit};
use super::referent::Referent;
use super::situation::Situation;
use super::spelling::is_unknown;
use super::suggestions::{NUDGE, unsure};
use crate::engine::cards::CardName;
use crate::games::jacques::language::{Class, Noun, Role, Word};
use crate::games::jacques::story::{Id, Thing};

pub fn examine(attempt: &Attempt, here: &Situation) -> Meaning {
    let unseen = attempt.subject().filter(|subject| !subject.referent.is_present(here));
    let is_elsewhere = |place: &Argument| {
        here.names_a_place(place.noun().name()) && !here.scene().is_called(place.noun().name())
    };
    // To "check out" a place is to go there, and to "examine" it is not.
    let is_from_here = !attempt.action.has(Class::Visit);
    let afar = unseen.filter(is_elsewhere).map(|place| {
        let walk = (!is_from_here).then(|| visit(place.noun().name(), here)).flatten();
        walk.unwrap_or_else(|| {
            Meaning::Description(vec![format!(
                "You would have to go there to see it. {}",
                exits(here)
            )])
        })
    });
    let recalled = afar.or_else(|| recall(unseen?, here));
    // What is only looked through is not what is looked at.
    let is_it =
        |sight: &Argument| unseen.is_none() || !matches!(sight.role(), Role::Tool | Role::Route);
    let seen = || attempt.sight(here).filter(is_it).map(|sight| describe(attempt, sight, here));
    let whole = || {
        let (part, owner) = (unseen?, Referent::named(unseen?.noun().owner.as_ref()?, here));
        owner.is_present(here).then(|| examine(&attempt.narrowed(part.index, owner), here))
    };
    let absent = || whole().or_else(|| absence(unseen?, here));
    let is_myself = unseen
        .is_some_and(|subject| subject.noun().head()[0].is_any(&[Class::Speaker, Class::Body]));
    let myself = || {
        is_myself.then(|| Meaning::Description(vec!["You are as well as can be expected.".into()]))
    };
    recalled.or_else(seen).or_else(absent).or_else(myself).unwrap_or_else(|| unsure(attempt, here))
}

fn describe(attempt: &Attempt, subject: Argument, here: &Situation) -> Meaning {
    let option = |thing| {
        let narrowed = attempt
            .narrowed(subject.index, Referent { things: vec![thing], ..Referent::default() });
        (here.thing(thing).the.clone(), Pick::Attempt(Box::new(narrowed)))
    };
    let namesakes: Vec<_> =
        subject.referent.present(here).filter(|&thing| here.is_own(thing)).collect();
    if namesakes.len() > 1 {
        return Meaning::Which(namesakes.into_iter().map(option).collect());
    } else if let Some(thing) = subject.referent.present(here).next() {
        return Meaning::Description(looked_at(thing, here));
    }
    let note = here
        .story
        .card_notes
        .iter()
        .find(|note| subject.referent.cards(here).any(|card| card == note.card));
    let text = note.map(|note| note.text.paragraphs(here.at)).filter(|text| !text.is_empty());
    let plain = || {
        Meaning::Description(text.unwrap_or_else(|| vec![format!("It is {}.", subject.the(here))]))
    };
    Meaning::which_card(attempt, subject, here).unwrap_or_else(plain)
}

/// Its text, and what is in it or on it.
pub fn looked_at(thing: Id<Thing>, here: &Situation) -> Vec<String> {
    let mut told = here.thing(thing).text.paragraphs(here.at);
    told.extend(here.story.contents(thing, here.at));
    told
}

/// The sentence of the prose that has a noun which no thing here answers to.
fn shown(noun: Argument, here: &Situation) -> Option<String> {
    let name = noun.referent.antecedent.as_ref().unwrap_or(noun.noun()).name();
    let word = if noun.referent.card.is_some() { name.first() } else { name.last() };
    let is_portable = |&thing: &Id<Thing>| here.thing(thing).held.is_some();
    let is_elsewhere = noun.referent.is_away(here) || noun.referent.things.iter().any(is_portable);
    here.mention(&[word.filter(|word| word.is_content() && !is_elsewhere)?])
}

/// Whatever the prose mentions can be examined, if only to hear that sentence again.
pub fn recall(noun: Argument, here: &Situation) -> Option<Meaning> {
    Some(Meaning::Description(vec![format!(
        "{} You notice no more than that.",
        shown(noun, here)?
    )]))
}

/// Says so, if a noun names nothing that is here or that the prose has shown.
pub fn absence(noun: Argument, here: &Situation) -> Option<Meaning> {
    let (referent, last) = (noun.referent, &noun.noun().head()[0]);
    if referent.is_present(here) || last.is_any(&[Class::Speaker, Class::Filler, Class::Body]) {
        return None;
    } else if let Some(left) = here.at.left.iter().find(|left| referent.could_be(left.0, here)) {
        return here.story.reminder(left.0, here.at).map(Meaning::cannot);
    }
    let label = referent.label(here).filter(|label| label.starts_with(char::is_uppercase));
    let typed = Noun::of(noun.noun().name()).to_string();
    let typed = typed.trim_start_matches("the ");
    Some(Meaning::cannot(match (referent.card, label) {
        _ if last.is(Class::Pronoun) && referent.antecedent.is_none() => {
            format!("It isn't clear what \"{}\" is.", last.text)
        }
        (Some(said), _) => match CardName::card(said) {
            Some(card) => format!("You are not holding the {}.", card.name()),
            None => "You are holding no such card.".to_owned(),
        },
        _ if here.story.darkness.holds(here.at) => "It is too dark to see.".to_owned(),
        _ if shown(noun, here).is_some() => return None,
        _ if here.names_a_place(noun.noun().name())
            && !here.scene().is_called(noun.noun().name()) =>
        {
            format!("You would have to go there first. {}", exits(here))
        }
        // A name that the player hasn't typed may be news to them.
        (_, Some(label)) if label.to_lowercase().contains(typed) => format!("{label} isn't here."),
        _ if is_unknown(last, here) => return unknown_word(noun.noun().head(), here),
        _ => format!("You see no {typed} here."),
    }))
}

/// Names the first word that is neither English nor the story's own.
pub fn unknown_word(words: &[Word], here: &Situation) -> Option<Meaning> {
    let word = words.iter().find(|word| is_unknown(word, here))?;
    Some(Meaning::Unknown(format!("I don't know the word \"{}\". {NUDGE}", word.abridged())))
}
