//! Reading words as actions.
//!
//! A clause is an opening ("I think I'll"), a verb and its objects. The opening and the stop after
//! it give the [mood](moods). A clause with no verb is a bare noun or direction, or else a remark.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use super::action::{Action, Joint, Mood, Object, Preposition};
use super::clauses::clauses;
use super::english::{Class, Command, ENGLISH, Opening, Role};
use super::idioms::plainly;
use super::moods;
use super::nouns::{Noun, objects};
use super::openings::{Start, courtesies, main_verb};
use super::verbs::{Basic, Verb};
use super::vocabulary::Vocabulary;
use super::words::{Word, WordSet, numbered};

/// Reads a line, but leaves its frames to be applied. Only somebody who `listens` can be given an
/// order.
pub fn actions(
    words: &[Word],
    vocabulary: &Vocabulary,
    listens: &dyn Fn(&Noun) -> bool,
) -> Vec<Action> {
    let mut actions = Vec::new();
    for sentence in words.split_inclusive(|word| word.is(Class::Stop) && !word.is(Class::Comma)) {
        let ranges = clauses(sentence, vocabulary);
        match order(sentence, &ranges, vocabulary, listens) {
            Some(order) => actions.push(order),
            None => actions.extend(joined(sentence, &ranges, vocabulary)),
        }
    }
    moods::take_back(&mut actions);
    actions
}

/// "Clown, open the door", or with no comma "Ivy what was the bus?"
fn order(
    sentence: &[Word],
    clauses: &[Range<usize>],
    vocabulary: &Vocabulary,
    listens: &dyn Fn(&Noun) -> bool,
) -> Option<Action> {
    let named = vocabulary.noun_length(sentence);
    let asks = |rest: &[Word]| {
        Start::all(rest).nth(1).is_some_and(|start| {
            start.opening == Opening::Question && !rest[0].is(Class::Auxiliary)
        })
    };
    let (name, said) = match clauses {
        _ if named > 0 && asks(&sentence[named..]) => (0..named, named),
        [first, second, ..] if matches!(&sentence[first.end..second.start], [joint] if joint.is(Class::Comma)) => {
            (first.clone(), second.start)
        }
        _ => return None,
    };
    let words = numbered(&sentence[..clauses.last()?.end], 0);
    let name = words.get(name)?;
    let [listener] = <[Object; 1]>::try_from(objects(name, vocabulary)).ok()?;
    let is_bare = listener.preposition.is_none() && listener.noun.name().len() == name.len();
    (is_bare && listens(&listener.noun)).then_some(())?;
    let objects = [vec![listener], speech(&words[said..], vocabulary)].concat();
    let (verb, used) = (vocabulary.basic(Basic::Talk), courtesies(&words[said..]));
    Some(Action { mood: Mood::Order, verb, objects, words, used, ..Action::default() })
}

/// The clauses up to a full stop, with the moods that they take from each other.
fn joined(sentence: &[Word], clauses: &[Range<usize>], vocabulary: &Vocabulary) -> Vec<Action> {
    let has = |class| sentence.iter().any(|word| word.is(class));
    let is_condition = |range: &Range<usize>| {
        Start::all(&sentence[range.clone()]).any(|start| start.opening == Opening::Condition)
    };
    let is_unsure =
        has(Class::Query) || has(Class::Or) || has(Class::If) || clauses.iter().any(is_condition);
    let (mut actions, mut end) = (Vec::<Action>::new(), 0);
    for range in clauses {
        let mut action = clause(&sentence[range.clone()], vocabulary);
        let between = &sentence[std::mem::replace(&mut end, range.end)..range.start];
        let is_joined_by = |class| between.iter().any(|word| word.is(class));
        action.joint = match actions.last() {
            Some(_) if has(Class::Or) => Joint::And,
            Some(_) if !is_joined_by(Class::Then) => {
                if is_joined_by(Class::And) {
                    Joint::And
                } else {
                    Joint::Loose
                }
            }
            _ => Joint::NewStep,
        };
        action.mood = match moods::following(actions.last(), &action) {
            Mood::Command if is_unsure => Mood::Wondering,
            Mood::Remark if has(Class::Query) && action.mood == Mood::Remark => Mood::Question,
            mood => mood,
        };
        if let Some(last) = actions.last_mut() {
            last.words.extend(unused(between));
        }
        actions.push(action);
    }
    if let Some(last) = actions.last_mut() {
        last.words.extend(unused(&sentence[..clauses[0].start]).chain(unused(&sentence[end..])));
    }
    actions
}

/// A "but" or a "so" may change what is meant, so some clause must answer for it.
fn unused(joiners: &[Word]) -> impl Iterator<Item = Word> {
    let telling = joiners.iter().filter(|word| !word.is_any(&[Class::Stop, Class::Courtesy]));
    telling.map(|word| Word { bit: WordSet::NONE, ..word.clone() })
}

fn clause(typed: &[Word], vocabulary: &Vocabulary) -> Action {
    let words = numbered(typed, 0);
    let in_full = written_out(&words);
    let idiom = plainly(&in_full, vocabulary);
    let (plain, mut used) =
        idiom.as_ref().map_or((&*in_full, WordSet::NONE), |(plain, used)| (plain, *used));
    let last = Start::last(plain);
    let (mood, verb, objects) = match main_verb(plain, vocabulary) {
        Some((at, found)) => {
            let rest = found.rest(&plain[at..]);
            let mood = moods::with_verb(plain, Start { at, ..last }, found.verb, &rest, vocabulary);
            let (verb, objects, second_verb) = predicate(found.verb, &rest, vocabulary);
            used |= courtesies(&plain[..at]) | found.words(&plain[at..]) | second_verb;
            (mood, Some(verb), objects)
        }
        None => {
            let (rest, objects) = (&plain[last.at..], objects(&plain[last.at..], vocabulary));
            used |= courtesies(&plain[..last.at]);
            (moods::without_verb(rest, last.opening, &objects, vocabulary), None, objects)
        }
    };
    let (command, command_words) = command(&words).or_else(|| command(&idiom?.0)).unzip();
    let command_words = command_words.unwrap_or_default();
    Action { mood, verb, objects, command, command_words, words, used, joint: Joint::NewStep }
}

/// "Use the coin to unscrew the vent" is "unscrew the vent with the coin", and the words of its
/// second verb are given too. After any other verb, "to" or "without" and a verb only add a thought.
fn predicate(
    verb: &Arc<Verb>,
    rest: &[Word],
    vocabulary: &Vocabulary,
) -> (Arc<Verb>, Vec<Object>, WordSet) {
    if verb.can_mean(Basic::Talk) {
        return (Arc::clone(verb), speech(rest, vocabulary), WordSet::NONE);
    }
    let is_link = |at: usize| {
        rest[at].is(Class::To) || ENGLISH.prepositions.whole(&rest[at..=at]) == Some(Role::Except)
    };
    let is_purpose =
        |&at: &usize| is_link(at) && rest.len() > 2 && vocabulary.starts_action(&rest[at + 1..]);
    let end = (0..rest.len()).find(is_purpose).unwrap_or(rest.len());
    let (mut own, purpose) =
        (objects(&rest[..end], vocabulary), rest.get(end + 1..).unwrap_or_default());
    let is_use = verb.meaning() == Some(Basic::Use.name())
        && rest.get(end).is_some_and(|link| link.is(Class::To));
    match (vocabulary.verb(purpose).filter(|_| is_use), own.first_mut()) {
        (Some(found), Some(tool)) => {
            (tool.role, tool.preposition) = (Role::Tool, Some(Preposition::with()));
            let objects = [objects(&found.rest(purpose), vocabulary), own].concat();
            (Arc::clone(found.verb), objects, found.words(purpose) | rest[end].bit)
        }
        _ => (Arc::clone(verb), own, WordSet::NONE),
    }
}

/// Any noun of what is said may be its topic, so owners and the nouns of clauses stand alone.
fn speech(words: &[Word], vocabulary: &Vocabulary) -> Vec<Object> {
    let mut said = Vec::new();
    for mut object in objects(words, vocabulary) {
        let owner = object.noun.owner.take_if(|_| !said.is_empty() || object.preposition.is_some());
        let clause = std::mem::take(&mut object.noun.clause);
        said.push(object);
        said.extend(owner.map(|owner| Object::new(Role::Topic, *owner)));
        said.extend(speech(clause.get(1..).unwrap_or_default(), vocabulary));
    }
    said
}

impl Preposition {
    /// One that nobody typed.
    pub fn with() -> Self {
        Self { text: "with".into(), role: Role::Tool, words: WordSet::NONE }
    }
}

/// A clause with its letters in full: "go w" is west, and "dig w ace" is with.
fn written_out(words: &[Word]) -> Cow<'_, [Word]> {
    let mut clause = Cow::from(words);
    for at in 0..clause.len() {
        let letters = match clause.get(at + 1) {
            None if !clause[at].has_article => &ENGLISH.letters,
            Some(next) if at > 0 && (next.is_content() || next.is(Class::Determiner)) => {
                &ENGLISH.inner_letters
            }
            _ => continue,
        };
        if let Some(text) = letters.get(&*clause[at].text) {
            clause.to_mut()[at] = words[at].respelt(text);
        }
    }
    clause
}

/// The command that a whole clause is, apart from its opening and fillers, and the words of it.
fn command(words: &[Word]) -> Option<(Command, WordSet)> {
    let mut starts = Start::all(words).filter(|start| start.opening < Opening::Refusal);
    let found = starts.find_map(|start| {
        [&[][..], &[Class::Filler], &[Class::Filler, Class::Mine]].into_iter().find_map(|idle| {
            let said: Vec<_> = words[start.at..].iter().filter(|word| !word.is_any(idle)).collect();
            let used = courtesies(&words[..start.at]) | WordSet::of(said.iter().copied());
            Some((ENGLISH.commands.whole(&said)?, used))
        })
    });
    is_all_agreement(words).then(|| (Command::Yes, WordSet::of(words))).or(found)
}

/// "Yes please", "yes that's right".
fn is_all_agreement(mut words: &[Word]) -> bool {
    let mut agrees = false;
    while let Some(first) = words.first() {
        let yes = ENGLISH.commands.leading(words).find(|found| found.0 == Command::Yes);
        let Some(length) = yes.map(|found| found.1).or(first.is(Class::Courtesy).then_some(1))
        else {
            return false;
        };
        (agrees, words) = (agrees || yes.is_some(), &words[length..]);
    }
    agrees
}
