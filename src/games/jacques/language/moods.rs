//! Whether a clause commands, wonders, refuses, asks or only remarks. Only a command can do harm.

use super::action::{Action, Joint, Mood, Object};
use super::clauses::is_finite;
use super::english::{Class, ENGLISH, Opening, Role};
use super::openings::Start;
use super::verbs::{Basic, Verb};
use super::vocabulary::Vocabulary;
use super::words::Word;

pub fn with_verb(
    words: &[Word],
    start: Start,
    verb: &Verb,
    rest: &[Word],
    vocabulary: &Vocabulary,
) -> Mood {
    let (clause, said) = (&words[start.at..], &words[start.at]);
    let is_inflected = verb.first_word() != said.text;
    let mut before = words[..start.at].iter().rev().filter(|word| !word.is(Class::Filler));
    let follows_be = before.next().is_some_and(|word| word.is(Class::Be));
    let has_subject =
        !verb.is_speech() && (1..clause.len()).any(|at| is_finite(clause, at, vocabulary));
    match start.opening {
        Opening::Reason => Mood::Remark,
        Opening::Question => Mood::Question,
        Opening::Refusal => Mood::Refusal,
        // "Check what the note says".
        _ if has_subject && !is_inflected && verb.meaning() == Some(Basic::Examine.name()) => {
            Mood::Question
        }
        // "Looks harmless", "I am open to that".
        _ if said.is(Class::Auxiliary) || has_subject || follows_be && !is_inflected => {
            Mood::Remark
        }
        _ if rest.last().is_some_and(|last| last.is(Class::Not)) => Mood::Refusal,
        Opening::Hedge | Opening::Condition => Mood::Wondering,
        // "I'm shaking" may be news, where "I'm shaking his hand" is a move.
        _ if is_inflected && (clause.len() == 1 || !said.text.ends_with("ing")) => Mood::Wondering,
        Opening::Plain | Opening::Statement => Mood::Command,
    }
}

pub fn without_verb(
    words: &[Word],
    opening: Opening,
    objects: &[Object],
    vocabulary: &Vocabulary,
) -> Mood {
    let is_statement = objects.iter().all(|object| object.role == Role::Manner)
        || words.first().is_some_and(|first| first.is(Class::Subject) && words.len() > 1)
        || words.iter().any(|word| word.is(Class::Subject) && !word.is(Class::Pronoun))
        || (0..words.len()).any(|at| is_finite(words, at, vocabulary));
    let is_going = objects.first().is_some_and(|first| first.role == Role::Way);
    match opening {
        Opening::Question => Mood::Question,
        Opening::Refusal => Mood::Refusal,
        _ if is_statement => Mood::Remark,
        Opening::Hedge if is_going || objects.len() == 1 => Mood::Wondering,
        Opening::Plain => Mood::Command,
        _ => Mood::Remark,
    }
}

/// A bare command takes the mood of the clause that it is joined to: "don't wait and jump".
pub fn following(before: Option<&Action>, action: &Action) -> Mood {
    let before = before.filter(|before| action.mood == Mood::Command && !is_interjection(before));
    let Some(before) = before else { return action.mood };
    let shares_opening =
        action.joint == Joint::And && Start::last(&action.words).opening == Opening::Plain;
    match before.mood {
        Mood::Remark if shares_opening && action.verb.is_some() && is_gesture(before) => {
            Mood::Wondering
        }
        Mood::Remark | Mood::Refusal if shares_opening => before.mood,
        Mood::Question if shares_opening || action.joint == Joint::NewStep => Mood::Wondering,
        Mood::Wondering => Mood::Wondering,
        _ => Mood::Command,
    }
}

/// "Okay", which is no remark that "and open the door" could be more of.
fn is_interjection(action: &Action) -> bool {
    let Start { at, opening } = Start::last(&action.words);
    at == action.words.len() && opening == Opening::Plain
}

/// Something that the player does, with a verb that the story lacks: "I roll up my sleeve".
fn is_gesture(remark: &Action) -> bool {
    let Start { at, opening } = Start::last(&remark.words);
    let is_more = |word: &Word| word.is_any(&[Class::Auxiliary, Class::To]);
    opening == Opening::Statement
        && at < remark.words.len()
        && !remark.words[at..].iter().any(is_more)
}

/// "Open the door? Never!" refuses what came before, and "don't, whatever happens, open the door"
/// all of the line.
pub fn take_back(actions: &mut [Action]) {
    let is_retraction = |action: &Action| {
        ENGLISH
            .classes
            .leading(&action.words)
            .any(|found| found == (Class::Retraction, action.words.len()))
    };
    let is_bare = |action: &Action| {
        action.objects.is_empty() && action.words.last().is_some_and(|last| last.is(Class::Not))
    };
    let end = match actions.iter().any(|one| one.mood == Mood::Refusal && is_bare(one)) {
        true => actions.len(),
        false => actions.iter().rposition(is_retraction).unwrap_or(0),
    };
    actions[..end].iter_mut().for_each(|action| action.mood = Mood::Refusal);
}
