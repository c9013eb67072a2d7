//! What others ask of the parser without typing: the arcade about its commands, and the checker
//! about a story's phrases.

use super::answers::option_number;
use super::attempt::{Argument, Attempt};
use super::chain::{Chain, parse};
use super::meaning::{Meaning, Pick};
use super::memory::Memory;
use super::situation::Situation;
use super::written::{written, written_whole};
use crate::engine::text::first_word;
use crate::games::jacques::language::{Class, Phrase, words};
use crate::games::jacques::story::{Choice, Id};

/// A number above this may be a phrase, such as a safe's combination.
const MOST_OPTIONS: usize = 20;
/// The arcade's commands that take a file's name.
const FILE_COMMANDS: [&str; 3] = ["save", "restore", "transcript"];

/// Whether the story has its own use for a line that looks like one of the arcade's commands, as
/// with "save the girl". A synonym is not enough: "help" isn't a rescue.
pub fn claims(line: &str, here: &Situation) -> bool {
    let (word, rest) = first_word(line);
    let opens_with_it = |phrase: &Phrase| {
        let is_verb = !rest.is_empty()
            && phrase.action.verb.as_ref().and_then(|verb| verb.meaning()) == Some(&word);
        let is_first = phrase
            .words()
            .first()
            .is_some_and(|first| first.text == word.trim_end_matches(['.', '!']));
        (is_verb || is_first) && phrase.text.contains(' ') != rest.is_empty()
    };
    let attempt =
        |line: &str| Some(Attempt::unprompted(parse(&words(line), here).into_iter().next()?, here));
    let is_path = rest.trim_end_matches('.').contains(['/', '.']);
    let names_somebody =
        |attempt: Attempt| attempt.nouns().take(1).any(|noun| is_no_file(noun, here));
    let is_plea = FILE_COMMANDS.contains(&&*word)
        && attempt(&format!("save {rest}")).is_some_and(names_somebody);
    let is_written = || {
        here.phrases().any(opens_with_it)
            && attempt(line).is_some_and(|attempt| written(&attempt, here).is_some())
    };
    !is_path && (is_plea || line.eq_ignore_ascii_case("transcript on") || is_written())
}

/// No file is called "the girl", "me" or "Aunt Maud".
fn is_no_file(noun: Argument, here: &Situation) -> bool {
    let first = &noun.noun().words[0];
    noun.referent.things.iter().any(|&thing| here.thing(thing).is_person)
        || first.has_article
        || first.is_any(&[Class::Pronoun, Class::Determiner, Class::Speaker])
}

/// The choices that a line would make, or would ask the player to pick from.
pub fn choices_made_by(line: &str, here: &Situation) -> Vec<Id<Choice>> {
    let said = words(line);
    // A script takes the one for a comment, and the other is always an option's.
    if line.starts_with('#') || option_number(&said).is_some_and(|number| number <= MOST_OPTIONS) {
        return Vec::new();
    }
    let choice = |(_, pick)| match pick {
        Pick::Choice(id) => Some(id),
        Pick::Attempt(attempt) => {
            if let Meaning::Move(found) = written(&attempt, here)? {
                Some(found.choice)
            } else {
                None
            }
        }
    };
    let first =
        || Some(Chain::new(line, parse(&said, here)).next(&mut Memory::default(), here)?.meaning);
    let mut choices = match written_whole(&said, here).or_else(first) {
        Some(Meaning::Move(found)) if !found.is_guess => vec![found.choice],
        Some(Meaning::Picked(choices)) => choices,
        Some(Meaning::Which(list)) => list.into_iter().filter_map(choice).collect(),
        _ => Vec::new(),
    };
    choices.dedup();
    choices
}
