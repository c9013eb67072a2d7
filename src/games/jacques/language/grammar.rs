//! Reading words as sentences.
//!
//! A clause is an opening ("I think I'll"), a verb and its objects. The opening and the stop after
//! it give the mood. A clause with no verb is a bare noun or direction, or else a remark.

use std::ops::Range;
use std::sync::Arc;

use super::clauses::{clauses, is_finite};
use super::dictionary::is_english;
use super::english::{Class, Command, ENGLISH, Opening, Role};
use super::idioms::plainly;
use super::objects::objects;
use super::openings::{Start, main_verb};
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
    let is_all = sentences.iter().any(|one| one.mood == Mood::Refusal && is_bare(one));
    let end = if is_all {
        sentences.len()
    } else {
        sentences.iter().rposition(is_retraction).unwrap_or(0)
    };
    sentences[..end].iter_mut().for_each(|sentence| sentence.mood = Mood::Refusal);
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
        let has_choice = run.iter().any(|word| word.text == "or" || word.text == "nor");
        let is_condition = |range: &Range<usize>| {
            Start::all(&self.words[range.clone()]).any(|start| start.opening == Opening::Condition)
        };
        let is_asked = run.last().is_some_and(|stop| stop.text == "?");
        let has_if = run.iter().any(|word| word.text == "if");
        let is_unsure = is_asked || has_choice || has_if || clauses.iter().any(is_condition);
        let mut sentences: Vec<Sentence> = Vec::new();
        for range in clauses {
            let mut sentence = self.clause(range);
            let joint = range.start.checked_sub(1).map_or("", |at| &self.words[at].text);
            let is_bare = Start::last(&sentence.words).opening == Opening::Plain;
            let shares_opening = is_bare && (joint == "and" || has_choice);
            let before = sentences.last().filter(|last| !is_interjection(last));
            let is_last = Some(range) == clauses.last();
            sentence.mood = match (sentence.mood, before.map(|before| before.mood)) {
                _ if clauses.len() > 1 && self.is_chatter(&sentence, range, is_last) => {
                    Mood::Remark
                }
                // "I roll up my sleeve and reach in".
                (Mood::Command, Some(Mood::Remark))
                    if shares_opening
                        && sentence.verb.is_some()
                        && before.is_some_and(is_gesture) =>
                {
                    Mood::Wondering
                }
                (Mood::Command, Some(mood @ (Mood::Refusal | Mood::Remark))) if shares_opening => {
                    mood
                }
                (Mood::Command, Some(Mood::Question)) if shares_opening || joint == "then" => {
                    Mood::Wondering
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
            [_, _, ..] if word(range.end) == "so" => true,
            [first, ..] => {
                word(range.end) == ","
                    && first.role != Role::Way
                    && objects.iter().all(means_nothing)
            }
        }
    }

    fn clause(&self, range: &Range<usize>) -> Sentence {
        let mut words = self.words[range.clone()].to_vec();
        if let Some(last) = words.last_mut().filter(|last| !last.has_article) {
            *last = ENGLISH.letters.get(&last.text).map_or(last.clone(), |way| last.respelt(way));
        }
        for at in 1..words.len().saturating_sub(1) {
            let is_before_noun = words[at + 1].is_content() || words[at + 1].is(Class::Determiner);
            if words[at].text == "w" && is_before_noun {
                words[at] = words[at].respelt("with");
            }
        }
        let plain = plainly(&words, self.vocabulary);
        let plain = plain.as_ref().unwrap_or(&words);
        let last = Start::last(plain);
        let (mood, verb, objects) = match main_verb(plain, self.vocabulary) {
            Some((at, found)) => {
                let rest = found.rest(&plain[at..]);
                let mood = self.mood_with_verb(plain, Start { at, ..last }, found.verb, &rest);
                let (verb, objects) = self.action(found.verb, &rest);
                (mood, Some(verb), objects)
            }
            None => {
                let objects = objects(&plain[last.at..], self.vocabulary);
                (self.mood_without_verb(&plain[last.at..], last.opening, &objects), None, objects)
            }
        };
        let command = command(plain);
        let is_wish = last.opening == Opening::Wish && objects.is_empty();
        Sentence { mood, is_wish, verb, objects, command, words, span: self.span(range) }
    }

    fn mood_with_verb(&self, words: &[Word], start: Start, verb: &Verb, rest: &[Word]) -> Mood {
        let (clause, said) = (&words[start.at..], &words[start.at].text);
        let is_inflected = !verb.text().starts_with(said.as_str());
        let mut before = words[..start.at].iter().rev().filter(|word| !word.is(Class::Filler));
        let follows_be = before.next().is_some_and(|word| ["am", "are"].contains(&&*word.text));
        let has_subject =
            !verb.is_speech() && (1..clause.len()).any(|at| is_finite(clause, at, self.vocabulary));
        let is_request = ["can", "could", "may"].contains(&&*words[0].text)
            && words.iter().any(|word| word.text == "please");
        match start.opening {
            Opening::Reason => Mood::Remark,
            Opening::Question => Mood::Question,
            Opening::Refusal => Mood::Refusal,
            // "Check what the note says".
            _ if has_subject && !is_inflected && verb.meaning() == Some("examine") => {
                Mood::Question
            }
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

    fn mood_without_verb(&self, words: &[Word], opening: Opening, objects: &[Object]) -> Mood {
        let is_statement = objects.iter().all(|object| object.role == Role::Manner)
            || words.first().is_some_and(|first| first.is(Class::Subject) && words.len() > 1)
            || words.iter().any(|word| word.is(Class::Subject) && !word.is(Class::Pronoun))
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

/// "Okay", which is no remark that "and open the door" could be more of.
fn is_interjection(sentence: &Sentence) -> bool {
    let Start { at, opening } = Start::last(&sentence.words);
    at == sentence.words.len() && opening == Opening::Plain
}

/// Something that the player says they do, with a verb that the story doesn't have.
fn is_gesture(remark: &Sentence) -> bool {
    remark.words[0].text == "i"
        && !remark.has_word("to")
        && !remark.words.iter().any(|word| word.is(Class::Auxiliary))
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
