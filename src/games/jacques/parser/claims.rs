//! What others ask of the parser without typing: the arcade about its commands, and the checker
//! about a story's phrases.

use super::answers::option_number;
use super::deed::{Argument, Deed};
use super::meaning::{Meaning, Pick};
use super::mentioned::Mentioned;
use super::reading::{parse, read};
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
    let opens_with_it = |phrase: &Phrase| {
        let is_verb =
            !rest.is_empty() && here.sentence(phrase).and_then(Sentence::meaning) == Some(&word);
        let is_first = phrase
            .words
            .first()
            .is_some_and(|first| first.text == word.trim_end_matches(['.', '!']));
        (is_verb || is_first) && phrase.text.contains(' ') != rest.is_empty()
    };
    let deed = |line: &str| Some(Deed::new(parse(line, here).into_iter().next()?, None, here));
    let is_path = rest.trim_end_matches('.').contains(['/', '.']);
    let is_plea = ["save", "restore", "transcript"].contains(&&*word)
        && deed(&format!("save {rest}"))
            .is_some_and(|deed| deed.nouns().take(1).any(|noun| is_no_file(noun, here)));
    let is_written = || {
        here.phrases().any(opens_with_it)
            && deed(line).is_some_and(|deed| written(&deed, here).is_some())
    };
    let is_switch = word == "transcript" && rest.eq_ignore_ascii_case("on");
    !is_path && (is_plea || is_switch || is_written())
}

/// No file is called "the girl", "me" or "Aunt Maud".
fn is_no_file(noun: Argument, here: &Situation) -> bool {
    let first = &noun.object.noun.words[0];
    let is_somebody = noun.referent.things.iter().any(|&thing| here.is_person(thing));
    is_somebody
        || first.has_article
        || first.is_any(&[Class::Pronoun, Class::Determiner])
        || first.text == "myself"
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
