//! Reading words as sentences.
//!
//! A clause is an opening ("I think I'll"), a verb and its objects. The opening and the stop after
//! it give the [mood](moods). A clause with no verb is a bare noun or direction, or else a remark.

use std::ops::Range;
use std::sync::Arc;

use super::clauses::clauses;
use super::dictionary::is_english;
use super::english::{Class, Command, ENGLISH, Opening, Role};
use super::idioms::plainly;
use super::moods;
use super::objects::objects;
use super::openings::{Start, main_verb};
use super::sentence::{Mood, Object, Sentence};
use super::verbs::Verb;
use super::vocabulary::Vocabulary;
use super::words::{Word, has, words};

/// Reads a line of `length` bytes. Only somebody who `listens` can be given an order.
pub fn sentences(
    words: &[Word],
    length: usize,
    vocabulary: &Vocabulary,
    listens: &dyn Fn(&Object) -> bool,
) -> Vec<Sentence> {
    let grammar = Grammar { words, length, vocabulary, listens };
    let (mut sentences, mut start) = (Vec::new(), 0);
    for run in words.split_inclusive(|word| word.is(Class::Stop) && word.text != ",") {
        let end = start + run.len();
        let ranges = clauses(run, vocabulary).into_iter();
        let ranges: Vec<_> = ranges.map(|range| start + range.start..start + range.end).collect();
        match grammar.order(&ranges) {
            Some(order) => sentences.push(order),
            None => sentences.extend(grammar.joined(&ranges, run)),
        }
        start = end;
    }
    moods::take_back(&mut sentences);
    sentences
}

struct Grammar<'a> {
    words: &'a [Word],
    length: usize,
    vocabulary: &'a Vocabulary,
    listens: &'a dyn Fn(&Object) -> bool,
}

impl Grammar<'_> {
    /// "Clown, open the door".
    fn order(&self, clauses: &[Range<usize>]) -> Option<Sentence> {
        let [first, second, ..] = clauses else { return None };
        let joint = &self.words[first.end..second.start];
        let mut objects = objects(&self.words[first.clone()], self.vocabulary);
        let ([listener], [comma]) = (&objects[..], joint) else { return None };
        if comma.text != "," || listener.noun.qualifiers > 0 || !(self.listens)(listener) {
            return None;
        }
        let whole = first.start..clauses.last()?.end;
        objects.extend(self.topics(&self.words[second.start..whole.end]));
        let verb = self.vocabulary.verb(&words("talk")).map(|found| Arc::clone(found.verb));
        let (words, span) = (self.words[whole.clone()].to_vec(), self.span(&whole));
        let (mood, command) = (Mood::Order, None);
        Some(Sentence { mood, is_wish: false, verb, objects, command, words, span })
    }

    /// The clauses up to a full stop, with the moods that they take from each other.
    fn joined(&self, clauses: &[Range<usize>], run: &[Word]) -> Vec<Sentence> {
        let is_asked = run.last().is_some_and(|stop| stop.text == "?");
        let has_choice = has(run, &["or", "nor"]);
        let is_condition = |range: &Range<usize>| {
            Start::all(&self.words[range.clone()]).any(|start| start.opening == Opening::Condition)
        };
        let is_unsure =
            is_asked || has_choice || has(run, &["if"]) || clauses.iter().any(is_condition);
        let mut sentences: Vec<Sentence> = Vec::new();
        for range in clauses {
            let mut sentence = self.clause(range);
            let joint = range.start.checked_sub(1).map_or("", |at| &self.words[at].text);
            let joint = if has_choice { "and" } else { joint };
            let is_last = Some(range) == clauses.last();
            sentence.mood = match moods::following(sentences.last(), joint, &sentence) {
                _ if clauses.len() > 1 && self.is_chatter(&sentence, range, is_last) => {
                    Mood::Remark
                }
                Mood::Command if is_unsure => Mood::Wondering,
                Mood::Remark if is_asked && sentence.mood == Mood::Remark => Mood::Question,
                mood => mood,
            };
            sentences.push(sentence);
        }
        sentences
    }

    /// Whether a clause beside others only exclaims ("here goes, …"), gives a reason ("the lamp's
    /// lit so …") or says who is spoken to ("…, Odile").
    fn is_chatter(&self, sentence: &Sentence, range: &Range<usize>, is_last: bool) -> bool {
        let Sentence {
            verb: None, command: None, mood: Mood::Command | Mood::Remark, objects, ..
        } = sentence
        else {
            return false;
        };
        let word = |at: usize| self.words.get(at).map_or("", |word| &word.text);
        let means_nothing = |object: &Object| {
            let noun = &object.noun;
            self.vocabulary.noun_length(noun.name()) == 0
                && noun.words.iter().all(|word| is_english(&word.text) || !word.is_content())
        };
        match &objects[..] {
            [] => true,
            [one] if is_last => {
                word(range.start - 1) == "," && (one.role == Role::Manner || (self.listens)(one))
            }
            _ if is_last => false,
            [_, _, ..] if [range.end, range.end + 1].map(word).contains(&"so") => true,
            [first, ..] => {
                word(range.end) == ","
                    && first.role != Role::Way
                    && objects.iter().all(means_nothing)
            }
        }
    }

    fn clause(&self, range: &Range<usize>) -> Sentence {
        let words = written_out(&self.words[range.clone()]);
        let plain = plainly(&words, self.vocabulary);
        let plain = plain.as_ref().unwrap_or(&words);
        let last = Start::last(plain);
        let (mood, verb, objects) = match main_verb(plain, self.vocabulary) {
            Some((at, found)) => {
                let rest = found.rest(&plain[at..]);
                let mood = moods::with_verb(
                    plain,
                    Start { at, ..last },
                    found.verb,
                    &rest,
                    self.vocabulary,
                );
                let (verb, objects) = self.action(found.verb, &rest);
                (mood, Some(verb), objects)
            }
            None => {
                let objects = objects(&plain[last.at..], self.vocabulary);
                (
                    moods::without_verb(&plain[last.at..], last.opening, &objects, self.vocabulary),
                    None,
                    objects,
                )
            }
        };
        let command = command(plain);
        let is_wish = last.opening == Opening::Wish && objects.is_empty();
        Sentence { mood, is_wish, verb, objects, command, words, span: self.span(range) }
    }

    /// "Use the coin to unscrew the vent" is "unscrew the vent with the coin". After any other
    /// verb, "to" and a verb only give a reason.
    fn action(&self, verb: &Arc<Verb>, rest: &[Word]) -> (Arc<Verb>, Vec<Object>) {
        if verb.can_mean("talk") {
            return (Arc::clone(verb), self.speech(rest));
        }
        let is_purpose =
            |&at: &usize| rest[at].text == "to" && self.vocabulary.starts_action(&rest[at + 1..]);
        let end = (0..rest.len()).find(is_purpose).unwrap_or(rest.len());
        let (own, purpose) = (&rest[..end], rest.get(end + 1..).unwrap_or_default());
        match self.vocabulary.verb(purpose).filter(|_| verb.meaning() == Some("use") && end > 0) {
            Some(found) => {
                let rest = [found.rest(purpose), words("with"), own.to_vec()].concat();
                (Arc::clone(found.verb), objects(&rest, self.vocabulary))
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

/// A clause with its letters in full: "go w" is west, and "dig w ace" is with.
fn written_out(clause: &[Word]) -> Vec<Word> {
    let in_full = |(at, word): (usize, &Word)| {
        let text = match clause.get(at + 1) {
            None if !word.has_article => ENGLISH.letters.get(&word.text).map(String::as_str),
            Some(next) if next.is_content() || next.is(Class::Determiner) => {
                (at > 0 && word.text == "w").then_some("with")
            }
            _ => None,
        };
        text.map_or_else(|| word.clone(), |text| word.respelt(text))
    };
    clause.iter().enumerate().map(in_full).collect()
}

fn command(words: &[Word]) -> Option<Command> {
    Start::all(words).filter(|start| start.opening < Opening::Refusal).find_map(|start| {
        let said = &words[start.at..];
        let mut needed: Vec<_> = said.iter().filter(|word| !word.is(Class::Filler)).collect();
        ENGLISH.commands.whole(said).or(ENGLISH.commands.whole(&needed)).or_else(|| {
            needed.retain(|word| word.text != "my");
            ENGLISH.commands.whole(&needed)
        })
    })
}
