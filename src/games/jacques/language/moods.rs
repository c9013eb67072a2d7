//! Whether a clause commands, wonders, refuses, asks or only remarks. Only a command can do harm.

use super::clauses::is_finite;
use super::english::{Class, ENGLISH, Opening, Role};
use super::openings::Start;
use super::sentence::{Mood, Object, Sentence};
use super::verbs::Verb;
use super::vocabulary::Vocabulary;
use super::words::{Word, has};

pub fn with_verb(
    words: &[Word],
    start: Start,
    verb: &Verb,
    rest: &[Word],
    vocabulary: &Vocabulary,
) -> Mood {
    let (clause, said) = (&words[start.at..], &words[start.at].text);
    let is_inflected = !verb.text().starts_with(said.as_str());
    let mut before = words[..start.at].iter().rev().filter(|word| !word.is(Class::Filler));
    let follows_be = before.next().is_some_and(|word| ["am", "are"].contains(&&*word.text));
    let has_subject =
        !verb.is_speech() && (1..clause.len()).any(|at| is_finite(clause, at, vocabulary));
    let is_request = has(&words[..1], &["can", "could", "may"]) && has(words, &["please"]);
    match start.opening {
        Opening::Reason => Mood::Remark,
        Opening::Question => Mood::Question,
        Opening::Refusal => Mood::Refusal,
        // "Check what the note says".
        _ if has_subject && !is_inflected && verb.meaning() == Some("examine") => Mood::Question,
        // "Looks harmless".
        _ if words[start.at].is(Class::Auxiliary) => Mood::Remark,
        _ if has_subject || follows_be && !is_inflected => Mood::Remark,
        _ if rest.last().is_some_and(|last| last.text == "not") => Mood::Refusal,
        Opening::Hedge if is_request => Mood::Command,
        Opening::Hedge | Opening::Condition => Mood::Wondering,
        // "I'm shaking" may be news, where "I'm shaking his hand" is a move.
        _ if is_inflected && (clause.len() == 1 || !said.ends_with("ing")) => Mood::Wondering,
        Opening::Plain | Opening::Statement | Opening::Wish => Mood::Command,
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
pub fn following(before: Option<&Sentence>, joint: &str, sentence: &Sentence) -> Mood {
    let before = before.filter(|before| sentence.mood == Mood::Command && !is_interjection(before));
    let Some(before) = before else { return sentence.mood };
    let shares_opening = joint == "and" && Start::last(&sentence.words).opening == Opening::Plain;
    match before.mood {
        Mood::Remark if shares_opening && sentence.verb.is_some() && is_gesture(before) => {
            Mood::Wondering
        }
        Mood::Remark | Mood::Refusal if shares_opening => before.mood,
        Mood::Question if shares_opening || joint == "then" => Mood::Wondering,
        Mood::Wondering => Mood::Wondering,
        _ => Mood::Command,
    }
}

/// "Okay", which is no remark that "and open the door" could be more of.
fn is_interjection(sentence: &Sentence) -> bool {
    let Start { at, opening } = Start::last(&sentence.words);
    at == sentence.words.len() && opening == Opening::Plain
}

/// Something that the player does, with a verb that the story lacks: "I roll up my sleeve".
fn is_gesture(remark: &Sentence) -> bool {
    let is_more =
        |word: &Word| word.is(Class::Auxiliary) && word.text != "will" || word.text == "to";
    remark.words[0].text == "i" && !remark.words.iter().any(is_more)
}

/// "Open the door? Never!" refuses what came before, and "don't, whatever happens, open the door"
/// all of the line.
pub fn take_back(sentences: &mut [Sentence]) {
    let is_retraction =
        |sentence: &Sentence| ENGLISH.classes.whole(&sentence.words) == Some(Class::Retraction);
    let is_bare = |sentence: &Sentence| {
        sentence.objects.is_empty() && sentence.words.last().is_some_and(|last| last.text == "not")
    };
    let is_all = sentences.iter().any(|one| one.mood == Mood::Refusal && is_bare(one));
    let end = if is_all {
        sentences.len()
    } else {
        sentences.iter().rposition(is_retraction).unwrap_or(0)
    };
    sentences[..end].iter_mut().for_each(|sentence| sentence.mood = Mood::Refusal);
}
