//! Lines that answer a question: a yes or no, a number, a name from a list, or a missing noun.

use super::meaning::{Entry, Gap, Pick};
use super::safety::is_accounted_for;
use super::situation::Situation;
use crate::games::jacques::language::{
    Action, Class, Command, Mood, Role, Word, numbered, objects, stem, words,
};

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

/// What a number means while no list has been shown in the scene.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Numbers {
    /// A program has the list already, as `moves`.
    AreMoves,
    NeedAList,
}

pub fn option_number(said: &[Word]) -> Option<usize> {
    let mut said =
        said.iter().filter(|word| !word.is_any(&[Class::Number, Class::Stop, Class::Courtesy]));
    said.next().filter(|word| said.next().is_none() && !word.has_article)?.text.parse().ok()
}

/// Whether a line is a yes or a no: "yes, I'm sure" is one, but "ok, look around" isn't.
pub fn agreement<'a>(mut said: impl Iterator<Item = &'a Action>) -> Option<bool> {
    let is_plain_yes = |action: &Action| {
        action.command == Some(Command::Yes)
            && action.mood != Mood::Question
            && is_accounted_for(action, action.command_words)
    };
    match said.next()? {
        first if first.command == Some(Command::No) => {
            said.all(|rest| !rest.is_imperative()).then_some(false)
        }
        first => (is_plain_yes(first) && said.all(is_plain_yes)).then_some(true),
    }
}

/// The action that an answer completes, if the answer is only nouns.
pub fn completed(gap: &Gap, said: &[Word], answer: &[Action], here: &Situation) -> Option<Action> {
    let is_noun = |one: &Action| {
        let is_name = one.objects.is_empty() && here.has_thing_called(&one.words);
        let is_verbless =
            one.verb.is_none() && one.objects.first().is_some_and(|first| first.role != Role::Way);
        one.mood == Mood::Command && one.command.is_none() && (is_name || is_verbless)
    };
    (answer.iter().all(is_noun) && option_number(said).is_none()).then_some(())?;
    let mut action = gap.action.clone();
    let words = numbered(said, action.words.len());
    let mut nouns = objects(&words, &here.story.vocabulary);
    let first = nouns.first_mut()?;
    if let (None, Some(preposition)) = (&first.preposition, &gap.preposition) {
        (first.role, first.preposition) = (preposition.role, Some(preposition.clone()));
    }
    let place = if first.preposition.is_none() { 0 } else { action.objects.len() };
    action.objects.splice(place..place, nouns);
    action.words.iter_mut().for_each(|word| word.at = 0);
    action.words.extend(words);
    Some(action)
}

/// The one entry of a list whose name has every word of the line: "spades", "the red one".
pub fn singled_out<'a>(list: &'a [Entry], said: &[Word]) -> Option<&'a Pick> {
    let is_idle = |word: &&Word| {
        word.is_any(&[Class::Generic, Class::Courtesy, Class::Subject, Class::Stop])
            || word.text.starts_with("mean")
    };
    let telling: Vec<_> =
        said.iter().filter(|word| !is_idle(word)).map(|word| stem(&word.text)).collect();
    let is_named = |(name, _): &&Entry| {
        let name = words(name);
        telling.iter().all(|said| name.iter().any(|word| stem(&word.text) == *said))
    };
    let mut named = list.iter().filter(is_named).filter(|_| option_number(said).is_none());
    let entry =
        ORDINALS.iter().position(|ordinal| telling == [*ordinal]).and_then(|place| list.get(place));
    entry.or_else(|| named.next().filter(|_| named.next().is_none())).map(|(_, pick)| pick)
}
