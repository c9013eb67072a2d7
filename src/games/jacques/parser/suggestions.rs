//! What to say when the parser is unsure: that it is, and what could be done with the nouns typed.

use super::attempt::{Argument, Attempt};
use super::compare::Comparison;
use super::meaning::Meaning;
use super::situation::Situation;
use crate::engine::grammar::list;
use crate::games::jacques::language::{Class, Role};
use crate::games::jacques::story::Choice;

pub const NUDGE: &str = "Try a verb and a noun, or type look, cards, options or hint.";
const MOST_SUGGESTIONS: usize = 3;

fn named<'a>(
    attempt: &'a Attempt,
    here: &'a Situation,
) -> impl Iterator<Item = Argument<'a>> + Clone {
    let is_named = |noun: &Argument| {
        !matches!(noun.role(), Role::Way | Role::Manner | Role::Except)
            && !noun.noun().is(Class::Speaker)
    };
    attempt.arguments().filter(is_named).filter(|noun| noun.referent.is_present(here))
}

fn comparison<'a>(choice: &'a Choice, attempt: &'a Attempt, here: &'a Situation) -> Comparison<'a> {
    Comparison { attempt, phrases: &choice.phrases, cards: &choice.cards, is_choice: true, here }
}

/// Whether a flat refusal could be ruling out a solution: something named is in hand, or it or a
/// verb by itself has a part in a choice that is still to be made here.
pub fn could_matter(attempt: &Attempt, here: &Situation) -> bool {
    let mut choices =
        here.choices().map(|pair| pair.1).filter(|choice| !choice.does.when.is_ruled_out(here.at));
    let has_part = |choice: &Choice| match attempt.subject() {
        Some(_) => attempt.nouns().any(|noun| comparison(choice, attempt, here).mentions(noun)),
        None => {
            choice.phrases.iter().any(|phrase| attempt.action.verb_match(&phrase.action).is_some())
        }
    };
    attempt.nouns().any(|noun| noun.referent.is_held(here)) || choices.any(has_part)
}

pub fn unsure(attempt: &Attempt, here: &Situation) -> Meaning {
    let about = match list(named(attempt, here).take(2).map(|noun| noun.the(here)), "and") {
        nouns if nouns.is_empty() => "how you mean to do that".to_owned(),
        nouns => format!("what you mean to do with {nouns}"),
    };
    Meaning::Unsure(format!("I'm not sure {about}. {}", suggestions(attempt, here)))
}

/// A choice is suggested only if it is listed, does no harm and plays no card, so none is a spoiler or a trap.
pub fn suggestions(attempt: &Attempt, here: &Situation) -> String {
    let nouns = named(attempt, here);
    let choices = here.listed_choices().filter(|&id| {
        let choice = &here.story.choices[id];
        choice.cards.is_empty()
            && nouns.clone().any(|noun| comparison(choice, attempt, here).mentions(noun))
            && here.story.is_harmless(here.at, id)
    });
    let own = |noun: Argument| match (
        noun.referent.is_held(here),
        noun.referent.cards(here).count(),
        noun.the(here),
    ) {
        (true, 1, the) => Some(format!("play {the} on something")),
        (true, 0, the) => Some(format!("use {the} on something")),
        (.., the) => noun.referent.is_person(here).then(|| format!("ask {the} about something")),
    };
    let looks = nouns.clone().map(|noun| format!("examine {}", noun.the(here)));
    let mut ideas: Vec<String> = Vec::new();
    for idea in choices
        .map(|id| here.story.choices[id].label.clone())
        .take(1)
        .chain(looks)
        .chain(nouns.clone().filter_map(own))
    {
        ideas.extend((!ideas.contains(&idea) && ideas.len() < MOST_SUGGESTIONS).then_some(idea));
    }
    if ideas.is_empty() { NUDGE.to_owned() } else { format!("You could {}.", list(ideas, "or")) }
}
