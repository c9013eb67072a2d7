//! Where one clause of a line ends and the next begins.

use std::ops::Range;

use super::english::{Class, ENGLISH, Opening, Role};
use super::openings::{Start, main_verb};
use super::verbs::Basic;
use super::vocabulary::Vocabulary;
use super::words::Word;

/// The ranges of a sentence's clauses. What lies between them is what joins them.
pub fn clauses(words: &[Word], vocabulary: &Vocabulary) -> Vec<Range<usize>> {
    let mut clauses: Vec<Range<usize>> = Vec::new();
    for piece in pieces(words, vocabulary) {
        match clauses.last_mut() {
            Some(last) if carries_on(words, last, &piece, vocabulary) => last.end = piece.end,
            _ => clauses.push(piece),
        }
    }
    clauses
}

/// Cuts at every comma and joiner, and before a new subject or a reason. The "so" of "it is so
/// dark" joins nothing.
fn pieces(words: &[Word], vocabulary: &Vocabulary) -> Vec<Range<usize>> {
    let (mut pieces, mut start, mut at) = (Vec::new(), 0, 0);
    while let Some(word) = words.get(at) {
        let opening = ENGLISH.openings.leading(&words[at..]).next();
        let name = vocabulary.name_length(&words[at..]);
        let is_degree = word.is(Class::So) && at > 0 && words[at - 1].is(Class::Auxiliary);
        let is_cut = word.is_any(&[Class::Stop, Class::Joiner]) && !is_degree;
        if is_cut || starts_clause(&words[start..at], &words[at..], vocabulary) {
            pieces.push(start..at);
            start = at + usize::from(is_cut && opening.is_none_or(|(_, length)| length == 1));
        }
        // Nothing is cut inside "so that", "go ahead and" or "salt and pepper".
        let opening = opening.filter(|_| start == at || !is_cut && is_opening(&words[start..at]));
        at += opening.map_or(name, |(_, length)| length).max(1);
    }
    pieces.push(start..words.len());
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

fn is_opening(words: &[Word]) -> bool {
    Start::last(words).at == words.len()
}

/// "Throw the Joker *he* hates fools", "jump *if* it is safe".
fn starts_clause(before: &[Word], words: &[Word], vocabulary: &Vocabulary) -> bool {
    let opening = ENGLISH.openings.leading(words).next().map(|found| found.0);
    let has_verb = words.get(1).is_some_and(|next| next.is(Class::Auxiliary));
    let is_relative = before.last().is_some_and(|last| last.is(Class::Relative));
    let is_subject =
        words[0].is(Class::Subject) && !is_relative && (has_verb || !words[0].is(Class::Pronoun));
    let is_new = is_subject || matches!(opening, Some(Opening::Reason | Opening::Condition));
    // What is said to somebody is all one topic.
    let is_speech =
        || main_verb(before, vocabulary).is_some_and(|(_, found)| found.verb.is_speech());
    let is_action = || main_verb(before, vocabulary).is_some() && !is_speech();
    let is_intent = || {
        ENGLISH.classes.leading(words).any(|found| found.0 == Class::Intent)
            && !is_relative
            && !is_speech()
    };
    !is_opening(before) && (is_new && is_action() || is_intent())
}

/// Whether a piece is more of the clause before it: more of a list, an exception, or more of an
/// order ("tell him to stop and listen").
fn carries_on(
    words: &[Word],
    last: &Range<usize>,
    piece: &Range<usize>,
    vocabulary: &Vocabulary,
) -> bool {
    let (clause, joint, piece) =
        (&words[last.clone()], &words[last.end..piece.start], &words[piece.clone()]);
    let is_joined_by = |class| joint.iter().any(|word| word.is(class));
    let Some((at, found)) = main_verb(clause, vocabulary) else { return false };
    let (verb, objects) = (found.verb, &clause[at + found.length()..]);
    let is_order = verb.can_mean(Basic::Talk)
        && (1..objects.len())
            .any(|at| objects[at - 1].is(Class::To) && vocabulary.starts_action(&objects[at..]));
    let takes_more = verb.can_mean(Basic::Talk)
        || objects.iter().any(|word| !word.is_any(&[Class::Way, Class::Filler]));
    let is_exception = is_joined_by(Class::But) && objects.iter().any(|word| word.is(Class::All));
    let is_listed = !is_joined_by(Class::So) && !is_joined_by(Class::But);
    let is_number = |word: &Word| word.text.parse::<u8>().is_ok();
    match ENGLISH.prepositions.leading(piece).next() {
        // In "play 3 then 2", the 2 is no option's number.
        _ if objects.last().is_some_and(is_number) && piece.iter().all(is_number) => true,
        _ if joint.is_empty() || is_joined_by(Class::Then) => false,
        _ if is_order || is_exception => true,
        Some((Role::Except, length)) => is_noun(&piece[length..], vocabulary),
        Some((_, length)) => takes_more && is_listed && is_noun(&piece[length..], vocabulary),
        None => takes_more && is_listed && is_noun(piece, vocabulary),
    }
}

fn is_noun(words: &[Word], vocabulary: &Vocabulary) -> bool {
    let Some(first) = words.first() else { return false };
    let named = vocabulary.noun_length(words);
    let is_word = first.is_content() && !vocabulary.knows(first);
    let starts_as_noun = first.has_article || named > 0 || is_word || first.is(Class::Determiner);
    let has_verb = (named..words.len()).any(|at| is_finite(words, at, vocabulary));
    let is_other = first.is(Class::Way) || ENGLISH.commands.whole(words).is_some();
    starts_as_noun && !has_verb && !is_other && !vocabulary.starts_action(words)
}

/// Whether a word is a verb with a subject, as "is" is in "swimming is unwise" and isn't in "take
/// what is there". The "can" of "oil can" isn't either.
pub fn is_finite(words: &[Word], at: usize, vocabulary: &Vocabulary) -> bool {
    let subject = usize::from(at > 0 && words[at - 1].is(Class::Subject));
    let is_relative = at > subject + 1 && words[at - subject - 1].is(Class::Relative);
    words[at].is(Class::Auxiliary) && !is_relative && vocabulary.name_length(&words[at..]) == 0
}
