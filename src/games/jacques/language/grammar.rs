//! Reading words as sentences.
//!
//! A clause is an opening ("I think I'll"), a verb and its objects. The opening and the stop after
//! it give the mood. A clause with no verb is a bare noun or direction, or else a remark.

use std::ops::Range;
use std::sync::Arc;

use super::clauses::{clauses, is_finite};
use super::english::{Class, Command, ENGLISH, Opening, Role};
use super::objects::objects;
use super::sentence::{Mood, Object, Sentence};
use super::verbs::Verb;
use super::vocabulary::Vocabulary;
use super::words::{Word, words};

/// Reads a line of `length` bytes. Only somebody who `listens` can be given an order.
pub fn sentences(
    words: &[Word],
    length: usize,
    vocabulary: &Vocabulary,
    listens: &dyn Fn(&Object) -> bool,
) -> Vec<Sentence> {
    let grammar = Grammar { words, length, vocabulary };
    let (mut sentences, mut start) = (Vec::new(), 0);
    for run in words.split_inclusive(|word| word.is(Class::Stop) && word.text != ",") {
        let end = start + run.len();
        let ranges = clauses(run, vocabulary).into_iter();
        let ranges: Vec<_> = ranges.map(|range| start + range.start..start + range.end).collect();
        match grammar.order(&ranges, listens) {
            Some(order) => sentences.push(order),
            None => sentences.extend(grammar.joined(&ranges, run)),
        }
        start = end;
    }
    take_back(&mut sentences);
    sentences
}

/// "Open the door? Never!" refuses what came before, and "don't, whatever happens, open the door"
/// all of the line.
fn take_back(sentences: &mut [Sentence]) {
    let is_retraction =
        |sentence: &Sentence| ENGLISH.classes.whole(&sentence.words) == Some(Class::Retraction);
    let is_bare = |sentence: &Sentence| {
        sentence.objects.is_empty() && sentence.words.last().is_some_and(|last| last.text == "not")
    };
    let end = match sentences
        .iter()
        .any(|sentence| sentence.mood == Mood::Refusal && is_bare(sentence))
    {
        true => sentences.len(),
        false => sentences.iter().rposition(is_retraction).unwrap_or(0),
    };
    sentences[..end].iter_mut().for_each(|sentence| sentence.mood = Mood::Refusal);
}

struct Grammar<'a> {
    words: &'a [Word],
    length: usize,
    vocabulary: &'a Vocabulary,
}

/// Where the opening of a clause ends, and what it does.
#[derive(Clone, Copy)]
struct Start {
    at: usize,
    opening: Opening,
}

impl Grammar<'_> {
    /// "Clown, open the door".
    fn order(
        &self,
        clauses: &[Range<usize>],
        listens: &dyn Fn(&Object) -> bool,
    ) -> Option<Sentence> {
        let [first, second, ..] = clauses else { return None };
        let joint = &self.words[first.end..second.start];
        let mut objects = objects(&self.words[first.clone()], self.vocabulary);
        if !matches!((&objects[..], joint), ([one], [comma]) if comma.text == "," && one.noun.qualifiers == 0 && listens(one))
        {
            return None;
        }
        let whole = first.start..clauses.last()?.end;
        objects.extend(self.topics(&self.words[second.start..whole.end]));
        let verb = self.vocabulary.verb(&words("talk")).map(|found| Arc::clone(found.0));
        let (words, span) = (self.words[whole.clone()].to_vec(), self.span(&whole));
        Some(Sentence {
            mood: Mood::Order,
            is_wish: false,
            verb,
            objects,
            command: None,
            words,
            span,
        })
    }

    /// The clauses up to a full stop, with the moods that they take from each other.
    fn joined(&self, clauses: &[Range<usize>], run: &[Word]) -> Vec<Sentence> {
        let has_choice = run.iter().any(|word| word.text == "or" || word.text == "nor");
        let is_condition = |range: &Range<usize>| {
            starts(&self.words[range.clone()]).any(|start| start.opening == Opening::Condition)
        };
        let is_asked = run.last().is_some_and(|stop| stop.text == "?");
        let is_unsure = is_asked || has_choice || clauses.iter().any(is_condition);
        let mut sentences: Vec<Sentence> = Vec::new();
        for range in clauses {
            let mut sentence = self.clause(range);
            let joint = range.start.checked_sub(1).map_or("", |at| &self.words[at].text);
            let has_opening = starts(&sentence.words).any(|start| start.opening != Opening::Plain);
            let shares_opening = !has_opening && (joint == "and" || has_choice);
            sentence.mood = match (sentence.mood, sentences.last().map(|last| last.mood)) {
                (Mood::Command, Some(Mood::Question)) if shares_opening => Mood::Wondering,
                (Mood::Command, Some(mood @ (Mood::Refusal | Mood::Remark)))
                    if shares_opening && !self.is_interjection(&sentences) =>
                {
                    mood
                }
                (Mood::Command, Some(Mood::Wondering)) => Mood::Wondering,
                (Mood::Command, _) if is_unsure => Mood::Wondering,
                (Mood::Remark, _) if is_asked => Mood::Question,
                (mood, _) => mood,
            };
            sentences.push(sentence);
        }
        sentences
    }

    /// "Okay and open the door".
    fn is_interjection(&self, sentences: &[Sentence]) -> bool {
        sentences.last().is_some_and(|last| {
            starts(&last.words)
                .any(|start| start.at == last.words.len() && start.opening == Opening::Plain)
        })
    }

    fn clause(&self, range: &Range<usize>) -> Sentence {
        let mut words = self.words[range.clone()].to_vec();
        if let Some(last) = words.last_mut().filter(|last| !last.has_article) {
            *last = ENGLISH.letters.get(&last.text).map_or(last.clone(), |way| last.respelt(way));
        }
        let starts: Vec<_> = starts(&words).collect();
        let last = starts[starts.len() - 1];
        // "Think" and "try" are verbs only if no other follows.
        let with_verb = starts
            .iter()
            .rev()
            .find_map(|start| Some((*start, self.vocabulary.verb(&words[start.at..])?)));
        let (mood, verb, objects) = match with_verb {
            Some((start, (verb, places))) => {
                let rest = words[start.at..].iter().enumerate().skip(1);
                let rest: Vec<_> = rest
                    .filter(|(at, _)| !places.contains(at))
                    .map(|(_, word)| word.clone())
                    .collect();
                let mood = self.mood_with_verb(&words, Start { at: start.at, ..last }, verb, &rest);
                let (verb, objects) = self.action(verb, &rest);
                (mood, Some(verb), objects)
            }
            None => {
                let objects = objects(&words[last.at..], self.vocabulary);
                (self.mood_without_verb(&words[last.at..], last.opening, &objects), None, objects)
            }
        };
        let command = command(&words, &starts);
        let is_wish = last.opening == Opening::Wish && objects.is_empty();
        Sentence { mood, is_wish, verb, objects, command, words, span: self.span(range) }
    }

    fn mood_with_verb(&self, words: &[Word], start: Start, verb: &Verb, rest: &[Word]) -> Mood {
        let (clause, said) = (&words[start.at..], &words[start.at].text);
        let is_inflected = !verb.text().starts_with(said.as_str());
        let mut before = words[..start.at].iter().rev().filter(|word| !word.is(Class::Filler));
        let follows_be = before.next().is_some_and(|word| ["am", "are"].contains(&&*word.text));
        let is_speech = verb.can_mean("talk") || verb.can_mean("say");
        let has_subject =
            !is_speech && (1..clause.len()).any(|at| is_finite(clause, at, self.vocabulary));
        match start.opening {
            Opening::Reason => Mood::Remark,
            Opening::Question => Mood::Question,
            Opening::Refusal => Mood::Refusal,
            _ if has_subject || follows_be && !is_inflected => Mood::Remark,
            _ if rest.last().is_some_and(|last| last.text == "not") => Mood::Refusal,
            Opening::Hedge | Opening::Condition => Mood::Wondering,
            // "I'm shaking" may be news, where "I'm shaking his hand" is a move.
            _ if is_inflected && (rest.is_empty() || !said.ends_with("ing")) => Mood::Wondering,
            Opening::Plain | Opening::Statement | Opening::Wish => Mood::Command,
        }
    }

    fn mood_without_verb(&self, words: &[Word], opening: Opening, objects: &[Object]) -> Mood {
        let is_statement = objects.iter().all(|object| object.role == Role::Manner)
            || words.first().is_some_and(|first| first.is(Class::Subject) && words.len() > 1)
            || (0..words.len()).any(|at| is_finite(words, at, self.vocabulary));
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

    fn action(&self, verb: &Arc<Verb>, rest: &[Word]) -> (Arc<Verb>, Vec<Object>) {
        let is_purpose =
            |&at: &usize| rest[at].text == "to" && self.vocabulary.starts_action(&rest[at + 1..]);
        let (own, purpose) = rest.split_at((0..rest.len()).find(is_purpose).unwrap_or(rest.len()));
        if verb.can_mean("talk") {
            return (Arc::clone(verb), self.speech(rest));
        }
        let purpose = purpose.get(1..).filter(|_| verb.meaning() == Some("use") && !own.is_empty());
        // "Use the coin to unscrew the vent" is "unscrew the vent with the coin". Any other purpose is only a reason.
        match purpose.and_then(|purpose| Some((purpose, self.vocabulary.verb(purpose)?))) {
            Some((purpose, (verb, places))) => {
                let target =
                    purpose.iter().enumerate().skip(1).filter(|(at, _)| !places.contains(at));
                let means = words("with").into_iter().chain(own.iter().cloned());
                let rest: Vec<_> = target.map(|(_, word)| word.clone()).chain(means).collect();
                (Arc::clone(verb), objects(&rest, self.vocabulary))
            }
            None => (Arc::clone(verb), objects(own, self.vocabulary)),
        }
    }

    /// All that follows the listener is the topic: "ask him who I am", "tell her to run".
    fn speech(&self, words: &[Word]) -> Vec<Object> {
        let mut objects = objects(words, self.vocabulary);
        let is_noun = |object: &&mut Object| !matches!(object.role, Role::Manner | Role::Owner);
        let mut nouns = objects.iter_mut().filter(is_noun);
        if let Some(listener) = nouns.next().filter(|first| first.role != Role::Topic) {
            let is_request = listener.preposition.as_deref() == Some("for");
            listener.role = if is_request { Role::Topic } else { Role::Direct };
        }
        nouns.for_each(|topic| (topic.role, topic.is_listed) = (Role::Topic, false));
        objects
    }

    fn topics(&self, words: &[Word]) -> impl Iterator<Item = Object> {
        let topic = |object| Object { role: Role::Topic, is_listed: false, ..object };
        objects(words, self.vocabulary).into_iter().map(topic)
    }

    fn span(&self, range: &Range<usize>) -> Range<usize> {
        let start = self.words[range.start].at;
        start..self.words.get(range.end).map_or(self.length, |next| next.at.max(start))
    }
}

/// Each place where a clause's opening could end, from the very start.
fn starts(words: &[Word]) -> impl Iterator<Item = Start> {
    std::iter::successors(
        Some(Start { at: 0, opening: Opening::Plain }),
        |&Start { at, opening }| {
            let word = words.get(at).filter(|word| !word.has_article)?;
            let filler = word.is(Class::Filler).then_some((Opening::Plain, 1));
            let (more, length) = ENGLISH.openings.leading(&words[at..]).next().or(filler)?;
            Some(Start { at: at + length, opening: opening.max(more) })
        },
    )
}

fn command(words: &[Word], starts: &[Start]) -> Option<Command> {
    starts.iter().filter(|start| start.opening < Opening::Refusal).find_map(|start| {
        let said = &words[start.at..];
        let is_needed = |word: &&Word| !word.is(Class::Filler) && word.text != "my";
        let needed: Vec<_> = said.iter().filter(is_needed).collect();
        ENGLISH.commands.whole(said).or_else(|| ENGLISH.commands.whole(&needed))
    })
}
