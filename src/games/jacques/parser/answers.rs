//! Lines that answer a question: a yes or no, a number, a name from a list, or a missing noun.

use super::meaning::{Entry, Gap, Pick};
use super::situation::Situation;
use crate::engine::text::yes_or_no;
use crate::games::jacques::language::{Class, Mood, Role, Sentence, stem, words};

const ORDINALS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];

pub fn option_number(text: &str) -> Option<usize> {
    if !text.contains(|glyph: char| glyph.is_ascii_digit()) {
        return None;
    }
    let said = words(text);
    let is_label = |text: &str| ["option", "choice", "number"].contains(&text);
    let mut said = said
        .iter()
        .filter(|word| !is_label(&word.text) && !word.is(Class::Stop) && word.text != "please");
    said.next().filter(|word| said.next().is_none() && !word.has_article)?.text.parse().ok()
}

/// Whether a line is a yes or a no: "yes, I'm sure" is one, but "ok, look around" isn't.
pub fn agreement(line: &str, said: &[Sentence]) -> Option<bool> {
    yes_or_no(line).or_else(|| {
        let first = said.first()?.words.first()?;
        let is_yes = yes_or_no(&first.text)
            .filter(|_| first.text.len() > 1 && !first.text.starts_with("ok"))?;
        let is_idle = |sentence: &Sentence| match is_yes {
            true => {
                sentence.mood != Mood::Refusal
                    && sentence.verb.is_none()
                    && sentence
                        .objects
                        .iter()
                        .all(|object| object.role == Role::Manner || object.noun.word() == "it")
            }
            false => sentence.is_aside(),
        };
        said.iter().all(is_idle).then_some(is_yes)
    })
}

/// The command that a line completes, if the line starts with a noun.
pub fn completed(gap: &Gap, line: &str, said: &[Sentence], here: &Situation) -> Option<String> {
    let first =
        said.first().filter(|first| first.mood == Mood::Command && first.command.is_none())?;
    let is_name =
        first.objects.is_empty() && here.things().any(|thing| here.is_called(thing, &first.words));
    let object =
        first.objects.first().filter(|object| first.verb.is_none() && object.role != Role::Way);
    if !is_name && object.is_none() || option_number(line).is_some() {
        return None;
    }
    let has_own = object.is_some_and(|object| object.preposition.is_some());
    let preposition = gap.preposition.as_deref().filter(|_| !has_own).unwrap_or_default();
    Some(format!("{} {preposition} {line} {}", gap.before, gap.after))
}

/// The one entry of a list whose name has every word of the line: "spades", "the red one".
pub fn singled_out<'a>(list: &'a [Entry], line: &str) -> Option<&'a Pick> {
    let said = words(line);
    let is_telling =
        |text: &&str| !["one", "please", "i", "mean", "meant", "my", ".", ","].contains(text);
    let telling: Vec<_> =
        said.iter().map(|word| word.text.as_str()).filter(is_telling).map(stem).collect();
    let is_named = |(name, _): &&Entry| {
        let name = words(name);
        telling.iter().all(|said| name.iter().any(|word| stem(&word.text) == *said))
    };
    let mut named = list.iter().filter(is_named).filter(|_| option_number(line).is_none());
    let place = ORDINALS.iter().position(|ordinal| telling == [*ordinal]);
    let entry = place.and_then(|place| list.get(place));
    entry.or_else(|| named.next().filter(|_| named.next().is_none())).map(|(_, pick)| pick)
}
