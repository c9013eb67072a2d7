//! Looking at things, and saying so when one isn't here.

use super::deed::{Argument, Deed};
use super::meaning::{Meaning, Pick};
use super::nouns::Referent;
use super::situation::Situation;
use super::spelling::is_unknown;
use crate::games::jacques::language::{Class, Word};
use crate::games::jacques::story::{Id, Thing};

pub fn examine(deed: &Deed, here: &Situation) -> Meaning {
    // "The clown's wig" is the wig if the prose has one, and failing that the clown.
    let unseen = deed.subject(here).filter(|subject| !subject.referent.is_present(here));
    let recalled = unseen.and_then(|subject| recall(subject, here));
    let seen = || deed.sight(here).map(|sight| describe(deed, sight, here));
    let absent = || absence(unseen?, here);
    let myself = || Meaning::Description(vec!["You are as well as can be expected.".into()]);
    recalled.or_else(seen).or_else(absent).unwrap_or_else(myself)
}

fn describe(deed: &Deed, subject: Argument, here: &Situation) -> Meaning {
    let (story, referent) = (here.story, subject.referent);
    let own = referent.present(here).filter(|thing| here.is_own(*thing));
    let option = |thing| {
        let deed =
            deed.narrowed(subject.index, Referent { things: vec![thing], ..Referent::default() });
        (story.things[thing].the.clone(), Pick::Deed(Box::new(deed)))
    };
    let namesakes: Vec<_> = own.collect();
    if namesakes.len() > 1 {
        return Meaning::Which(namesakes.into_iter().map(option).collect());
    }
    if let Some(thing) = referent.present(here).next() {
        return Meaning::Description(looked_at(thing, here));
    }
    let mut notes = story.card_notes.iter();
    let note = notes
        .find(|note| referent.cards(here).any(|card| card == note.card))
        .map(|note| &note.text);
    let text = note.map(|text| text.paragraphs(here.at)).filter(|text| !text.is_empty());
    Meaning::which_card(deed, subject, here).unwrap_or_else(|| {
        Meaning::Description(
            text.unwrap_or_else(|| vec![format!("It is the {}.", subject.label(here))]),
        )
    })
}

/// Its text, and what is in it or on it.
pub fn looked_at(thing: Id<Thing>, here: &Situation) -> Vec<String> {
    let (story, at) = (here.story, here.at);
    let mut told = story.things[thing].text.paragraphs(at);
    told.extend(story.contents(thing, at));
    told
}

/// Whatever the prose mentions can be examined, if only to hear that sentence again.
pub fn recall(noun: Argument, here: &Situation) -> Option<Meaning> {
    let words = &noun.referent.antecedent.as_ref().unwrap_or(&noun.object.noun).name();
    let word = if noun.referent.card.is_some() { words.first() } else { words.last() };
    let sentence =
        here.mention(word.filter(|word| word.is_content() && noun.referent.things.is_empty())?)?;
    Some(Meaning::Description(vec![format!("{sentence} There is no more to it than that.")]))
}

/// Says so, if a noun names nothing that is here or that the prose mentions.
pub fn absence(noun: Argument, here: &Situation) -> Option<Meaning> {
    let (referent, name) = (noun.referent, noun.object.noun.name());
    let last = name.last()?;
    let is_meant = |thing: &Id<Thing>| {
        let is_card = referent
            .card
            .zip(here.story.things[*thing].card)
            .is_some_and(|(said, card)| said.fits(card));
        (is_card || referent.things.contains(thing)) && !referent.is_present(here)
    };
    if let Some(left) = here.at.left.iter().map(|left| left.0).find(is_meant) {
        return here.story.reminder(left, here.at).map(Meaning::cannot);
    }
    Some(Meaning::cannot(match referent.card {
        _ if referent.is_present(here)
            || last.text == "me"
            || last.is_any(&[Class::Filler, Class::Body]) =>
        {
            return None;
        }
        _ if last.is(Class::Pronoun) => format!("It isn't clear what \"{}\" is.", last.text),
        Some(said) => match said.card() {
            Some(card) => format!("You are not holding the {}.", card.name()),
            None => "You are holding no such card.".to_owned(),
        },
        None if !referent.is_word() => not_here(noun, here),
        None if here.mention(last).is_some() => return None,
        None => {
            return unknown_word(&noun.object.noun.words, here)
                .or(Some(Meaning::cannot("You see no sign of that here.")));
        }
    }))
}

/// In the player's own words, since its proper name may be news to them.
fn not_here(noun: Argument, here: &Situation) -> String {
    let (label, name) = (noun.label(here), noun.object.noun.name());
    let said = name.iter().map(|word| word.text.as_str()).collect::<Vec<_>>().join(" ");
    match label.to_lowercase().split(' ').any(|word| word == said)
        || label.eq_ignore_ascii_case(&said)
    {
        true if label.starts_with(char::is_uppercase) => format!("{label} isn't here."),
        true if label == said => format!("There is no {label} here."),
        _ => format!("You see no {said} here."),
    }
}

/// Names the first word that is neither English nor the story's own.
pub fn unknown_word(words: &[Word], here: &Situation) -> Option<Meaning> {
    let word = words.iter().find(|word| is_unknown(word, here))?;
    Some(Meaning::Unknown(format!("I don't know the word \"{}\".", word.abridged())))
}
