//! Questions that the story has no answer of its own to, and talk about the game itself.

use super::attempt::{Argument, Attempt};
use super::examining::{absence, examine, recall};
use super::meaning::Meaning;
use super::referent::Referent;
use super::situation::Situation;
use super::suggestions::suggestions;
use super::written::written;
use crate::games::jacques::language::{
    Basic, Class, Command, ENGLISH, Enquiry, Mood, Noun, Role, Word,
};

/// A single keyword about the game counts only among so many words that mean something.
const MOST_AROUND_A_KEYWORD: usize = 4;

/// A question about something at hand is answered by looking at it, and any other by whoever is here.
pub fn question(attempt: &Attempt, here: &Situation) -> Meaning {
    let enquiries = ENGLISH.enquiries.within(&attempt.action.words).map(|found| found.0);
    let enquiry = enquiries.filter(|&enquiry| enquiry != Enquiry::Personal).min();
    let is_named = |sight: &Argument| {
        let has_better = sight.noun().is(Class::Pronoun)
            && attempt.nouns().any(|noun| noun.noun().head()[0].is_content())
            && enquiry.is_some();
        !has_better
            && sight.role() != Role::Manner
            && !sight.referent.is_assumed
            && !sight.noun().is(Class::Speaker)
    };
    let answer = match (enquiry, attempt.sight(here).filter(is_named)) {
        (Some(Enquiry::Advice), _)
            if attempt.action.can_mean(Basic::Go) && names_a_place(attempt, here) =>
        {
            Some(Meaning::Command(Command::Exits))
        }
        (Some(Enquiry::Advice), _) => Some(Meaning::Command(Command::Hint)),
        (Some(Enquiry::Risk), _) if attempt.action.verb.is_some() => Some(Meaning::Stock(
            "There is one way to find out. Looking at things is always safe, and so is hint."
                .into(),
        )),
        _ if is_about_the_way(attempt, here) => Some(Meaning::Command(Command::Exits)),
        (Some(Enquiry::Whereabouts), Some(sight)) if sight.referent.is_held(here) => {
            Some(Meaning::Description(vec!["You have it with you.".into()]))
        }
        (_, Some(sight)) => {
            let look = Attempt::recast(Basic::Examine, sight, here);
            let is_safe = |found: &Meaning| !matches!(found, Meaning::Move(found) if !here.story.is_harmless(here.at, found.choice));
            let is_its_name = attempt.nouns().count() == 1
                && attempt.action.verb.is_none()
                && enquiry != Some(Enquiry::Detail);
            let is_at_hand = sight.referent.is_held(here)
                || sight.referent.present(here).any(|thing| here.is_own(thing));
            let told = (!is_at_hand
                && attempt.nouns().all(|noun| !noun.noun().words[0].is(Class::Mine)))
            .then(|| topic_of_somebody(attempt, here))
            .flatten();
            told.or_else(|| written(&look, here).filter(is_safe)).or_else(|| {
                match examine(&look, here) {
                    // It may not be the answer, so it doesn't pose as one.
                    Meaning::Description(seen) if !is_its_name => Some(Meaning::Description(
                        [vec![format!("(You look at {}.)", sight.the(here))], seen].concat(),
                    )),
                    seen => Some(seen),
                }
            })
        }
        (enquiry, None) => topic_of_somebody(attempt, here).or_else(|| {
            let noun = attempt.nouns().find(|noun| {
                noun.noun().head()[0].is_content() && !noun.noun().is(Class::Generic)
            })?;
            recall(noun, here)
                .or_else(|| absence(noun, here).filter(|_| enquiry == Some(Enquiry::Whereabouts)))
        }),
    };
    answer.unwrap_or_else(|| {
        Meaning::Unsure(format!(
            "The story can't answer that as it is put. {}",
            suggestions(attempt, here)
        ))
    })
}

/// What is asked of "you" gets whatever answer there is.
pub fn personal(attempt: &Attempt, here: &Situation) -> Option<Meaning> {
    let is_personal =
        ENGLISH.enquiries.within(&attempt.action.words).any(|found| found.0 == Enquiry::Personal);
    (is_personal && matches!(attempt.action.mood, Mood::Question | Mood::Wondering))
        .then(|| asked_of_somebody(attempt, here))?
}

/// What somebody who belongs here says to a remark that brings up one of their topics.
pub fn overheard(attempt: &Attempt, here: &Situation) -> Option<Meaning> {
    here.in_sight().find(|&thing| here.is_own(thing) && here.thing(thing).is_person)?;
    attempt.nouns().find(|noun| noun.noun().head()[0].is_content())?;
    let Meaning::Reply(said) = asked_of_somebody(attempt, here)? else { return None };
    Some(Meaning::Remark(said.join(" ")))
}

fn topic_of_somebody(attempt: &Attempt, here: &Situation) -> Option<Meaning> {
    asked_of_somebody(attempt, here).filter(|answer| match answer {
        Meaning::Move(found) => here.story.is_harmless(here.at, found.choice),
        answer => matches!(answer, Meaning::Reply(_)),
    })
}

/// A companion in the hand answers where nobody else is.
fn asked_of_somebody(attempt: &Attempt, here: &Situation) -> Option<Meaning> {
    let people = here.in_sight().filter(|&thing| here.is_own(thing)).chain(here.card_things());
    let named = attempt
        .arguments()
        .last()
        .and_then(|last| last.referent.present(here).find(|&thing| here.thing(thing).is_person));
    let person = named
        .into_iter()
        .filter(|&thing| here.is_own(thing))
        .chain(people)
        .find(|&thing| here.thing(thing).is_person)?;
    let listener = Referent { is_assumed: false, ..Referent::assumed(person, here) };
    written(&attempt.said_to(listener, Noun::of(&[Word::new("you", 0)]), here), here)
}

/// "What is east?", "where is the Lamp Room?"
pub fn is_about_the_way(attempt: &Attempt, here: &Situation) -> bool {
    let is_way = |way: Argument| way.noun().is(Class::Compass) && !way.noun().is(Class::Side);
    let asks_where = ENGLISH
        .enquiries
        .within(&attempt.action.words)
        .any(|found| found.0 == Enquiry::Whereabouts);
    attempt.arguments().any(is_way)
        || (asks_where || attempt.action.can_mean(Basic::Find)) && names_a_place(attempt, here)
}

fn names_a_place(attempt: &Attempt, here: &Situation) -> bool {
    attempt
        .nouns()
        .any(|noun| !noun.referent.is_present(here) && here.names_a_place(noun.noun().name()))
}

/// The word about the game that an action brings up: "is there a map of this place?"
pub fn game_topic(attempt: &Attempt, here: &Situation) -> Option<Command> {
    let action = &attempt.action;
    let is_short =
        action.words.iter().filter(|word| word.is_content()).count() <= MOST_AROUND_A_KEYWORD;
    let mut found = ENGLISH.topics.within(&action.words).filter(|(_, place)| {
        let is_verb = action.verb.is_some() && action.used.has(&action.words[place.start]);
        (place.len() > 1 || is_short && !is_verb)
            && !here.has_thing_called(&action.words[place.clone()])
    });
    let is_about_the_game = |command: &Command| match action.mood {
        Mood::Refusal | Mood::Order => false,
        _ => {
            action.mood == Mood::Question
                || *command == Command::Topics
                || !attempt
                    .nouns()
                    .any(|noun| noun.referent.is_fixture(here) && !noun.referent.is_assumed)
        }
    };
    found.next().map(|found| found.0).filter(is_about_the_game)
}
