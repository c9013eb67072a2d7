//! What others ask of the parser without typing: the arcade about its commands, and the checker
//! about a story's phrases.

use super::answers::option_number;
use super::deed::Deed;
use super::meaning::{Meaning, Pick};
use super::reading::{Mentioned, parse, read};
use super::situation::Situation;
use super::written::written;
use crate::engine::text::first_word;
use crate::games::jacques::language::{Class, Phrase, Sentence};
use crate::games::jacques::story::{Choice, Id};

/// A number above this may be a phrase, such as a safe's combination.
const MOST_OPTIONS: usize = 20;

/// Whether the story has its own use for a line that looks like one of the arcade's commands, as
/// with "save the girl". A synonym is not enough: "help" isn't a rescue.
pub fn claims(line: &str, here: &Situation) -> bool {
    let (word, rest) = first_word(line);
    let is_path = rest.trim_end_matches('.').contains(['/', '.']);
    let Some(sentence) = parse(line, here).into_iter().next().filter(|_| !is_path) else {
        return false;
    };
    let deed = Deed::new(sentence, None, here);
    let opens_with_it = |phrase: &Phrase| {
        let (own, own_rest) = first_word(&phrase.text);
        let verb = here.sentence(phrase).and_then(Sentence::meaning);
        (own == word || !rest.is_empty() && verb == Some(&word))
            && own_rest.is_empty() == rest.is_empty()
    };
    // No file is called "the girl", "me" or "Aunt Maud".
    let is_plea = || {
        deed.nouns().next().is_some_and(|first| {
            let is_somebody = first.referent.things.iter().any(|&thing| here.is_person(thing));
            is_somebody
                || first.object.noun.words[0].has_article
                || first.has(Class::Pronoun)
                || first.has(Class::Determiner)
                || first.object.noun.word() == "myself"
        })
    };
    word == "save" && is_plea()
        || here.phrases().any(opens_with_it) && written(&deed, here).is_some()
}

/// The choices that a line would make, or would ask the player to pick from.
pub fn choices_made_by(line: &str, here: &Situation) -> Vec<Id<Choice>> {
    // A script takes the one for a comment, and the other is always an option's.
    if line.starts_with('#') || option_number(line).is_some_and(|number| number <= MOST_OPTIONS) {
        return Vec::new();
    }
    let choice = |(_, pick)| match pick {
        Pick::Choice(id) => Some(id),
        Pick::Deed(deed) => match written(&deed, here) {
            Some(Meaning::Choose(id) | Meaning::Guess(id)) => Some(id),
            _ => None,
        },
    };
    match read(line, &Mentioned::default(), here).meaning {
        Meaning::Choose(id) => vec![id],
        Meaning::Which(list) => {
            let mut choices: Vec<_> = list.into_iter().filter_map(choice).collect();
            choices.dedup();
            choices
        }
        _ => Vec::new(),
    }
}
