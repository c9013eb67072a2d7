//! Reasons to ask before acting on a line that does fit a choice.

use super::Situation;
use super::fit::Fit;
use super::line::{Line, Noun};
use crate::games::jacques::language::{ENGLISH, Phrase, Places, Slot};
use crate::games::jacques::story::{Choice, Leads};

pub fn is_doubtful(choice: &Choice, fit: &Fit, line: &Line, here: &Situation) -> bool {
    is_hedged(fit, line, here)
        || may_be_quitting(choice, line)
        || has_unknown_verb(fit, line)
        || matches!(choice.leads, Leads::Death(_) | Leads::Ending(_)) && has_other_object(fit, line)
        || names_another_card(&choice.phrases, fit, line, here)
        || uses_another_thing(&choice.phrases, fit, line, here)
        || stray(&choice.phrases, fit, line, here).is_some()
}

/// The words of the fit's clause that come before it.
fn lead_in<'a>(fit: &Fit, line: &'a Line) -> impl Iterator<Item = usize> + use<'a> {
    let start = fit.verb.unwrap_or(fit.places);
    let (clause, own) = (line.word(start).clause, fit.places);
    (0..start.first()).filter(move |&at| line.words[at].clause == clause && !own.has(at))
}

/// "What if I jump", "tell the clown to jump".
fn is_hedged(fit: &Fit, line: &Line, here: &Situation) -> bool {
    let talk = here.story.verbs.named("talk");
    let is_talk =
        |at| line.verbs.iter().any(|(verb, places)| Some(*verb) == talk && places.has(at));
    lead_in(fit, line).any(|at| ENGLISH.hedges.has(&line.words[at].text) || is_talk(at))
}

/// Everywhere else in the arcade "exit" means quit, so it mustn't be the death of anyone.
fn may_be_quitting(choice: &Choice, line: &Line) -> bool {
    matches!(choice.leads, Leads::Death(_))
        && matches!(&line.words[..], [word] if word.text == "exit")
        && choice.phrases.iter().all(|phrase| phrase.text != "exit")
}

/// "Joker" alone plays it, but "frame the Joker" may mean anything.
fn has_unknown_verb(fit: &Fit, line: &Line) -> bool {
    let is_one_word = fit.places.len() == 1 || fit.nouns.iter().any(|noun| noun.1 == fit.places);
    fit.verb.is_none() && is_one_word && lead_in(fit, line).any(|at| !line.explains(at))
}

/// "Shake head at clown" and "hold my hand up" have all the words of a handshake.
fn has_other_object(fit: &Fit, line: &Line) -> bool {
    let Some(verb) = fit.verb else { return false };
    let after = line.words.iter().enumerate().skip(verb.first() + 1);
    let mut after = after.take_while(|(_, word)| word.clause == line.word(verb).clause);
    let Some((at, word)) = after.next() else { return false };
    if word.text == "my" {
        let is_mine = |&(noun, places): &(Noun, Places)| {
            matches!(noun, Noun::Thing(_)) && places.first() == at + 1
        };
        return fit.nouns.iter().all(is_mine) && !fit.nouns.is_empty();
    }
    let is_adjective = after
        .next()
        .is_some_and(|(next, word)| fit.places.has(next) && !ENGLISH.prepositions.has(&word.text));
    let is_object = !ENGLISH.is_small(&word.text) && !ENGLISH.directions.has(&word.text);
    is_object && !fit.places.has(at) && !is_adjective && !word.text.ends_with("ly")
}

fn spare_nouns(fit: &Fit, line: &Line, here: &Situation) -> Vec<(Noun, Places)> {
    let is_spare =
        |&(noun, places): &(Noun, Places)| !places.overlaps(fit.places) && here.has(noun);
    line.meant_nouns().filter(is_spare).collect()
}

/// "Play the Joker or the Ace", or "give the King to the gull" when the gull is fed a kipper.
fn names_another_card(phrases: &[Phrase], fit: &Fit, line: &Line, here: &Situation) -> bool {
    let held = |noun: Noun| match noun {
        Noun::Card(said) if !said.is_blank() => here.fitting(said),
        _ => Vec::new(),
    };
    let written = (phrases.iter().flat_map(Phrase::slots))
        .filter_map(|slot| if let Slot::Card(card) = slot { Some(*card) } else { None });
    let played: Vec<_> =
        fit.nouns.iter().flat_map(|&(noun, _)| held(noun)).chain(written).collect();
    let is_other = |&(noun, places): &(Noun, Places)| {
        let is_verb = line.verbs.iter().any(|(_, verb)| verb.overlaps(places));
        let cards = held(noun);
        !is_verb && !cards.is_empty() && !cards.iter().any(|card| played.contains(card))
    };
    spare_nouns(fit, line, here).iter().any(is_other)
}

/// "Give the gull the boathook" has every word of "feed the gull". A thing that only says where,
/// as in "from the nest" or "the kitchen door", is no reason to ask.
fn uses_another_thing(phrases: &[Phrase], fit: &Fit, line: &Line, here: &Situation) -> bool {
    let Some(verb) = fit.verb else { return false };
    let own = things_in(phrases);
    let is_used = |places: Places| {
        let word = |at: usize| line.words[at].text.as_str();
        let lead = (verb.first()..places.first()).rfind(|&at| !ENGLISH.determiners.has(word(at)));
        let next = places.first() + places.len();
        let qualifies = fit.nouns.iter().any(|(_, noun)| noun.first() == next);
        let is_object = |at| at == verb.first() || fit.nouns.iter().any(|(_, noun)| noun.has(at));
        lead.is_some_and(|at| is_object(at) || word(at) == "with") && !qualifies
    };
    let is_other = |&(noun, places): &(Noun, Places)| {
        matches!(noun, Noun::Thing(_)) && !own.contains(&noun) && is_used(places)
    };
    !own.is_empty() && spare_nouns(fit, line, here).iter().any(is_other)
}

fn things_in(phrases: &[Phrase]) -> Vec<Noun> {
    (phrases.iter().flat_map(Phrase::slots))
        .flat_map(|slot| if let Slot::Thing(things) = slot { &things[..] } else { &[] })
        .map(|&thing| Noun::Thing(thing))
        .collect()
}

/// A word after the verb that none of the phrases has any use for.
pub enum Stray {
    /// "Drink the ink", when the phrase is "drink".
    Object,
    /// The same, with a word that names nothing here.
    Unknown,
    /// "Throw the Joker at the mirror", when the phrase is to throw it at the clown.
    Target,
}

pub fn stray(phrases: &[Phrase], fit: &Fit, line: &Line, here: &Situation) -> Option<Stray> {
    let own = things_in(phrases);
    if line.meant_nouns().any(|(noun, _)| own.contains(&noun)) {
        return None;
    }
    let start = fit.verb.unwrap_or(fit.places);
    let spare = spare_nouns(fit, line, here);
    let is_bare = fit.verb == Some(fit.places);
    let mut preposition = None;
    for (at, word) in line.words.iter().enumerate().skip(start.first()) {
        let noun = spare.iter().find(|(_, places)| places.has(at)).map(|&(noun, _)| noun);
        let is_thing = matches!(noun, Some(Noun::Thing(_)));
        match (word.text.as_str(), preposition) {
            _ if word.clause != line.word(start).clause || word.is_refused => break,
            (text, _) if ENGLISH.determiners.has(text) => {}
            (text, _) if ENGLISH.prepositions.has(text) => preposition = Some(text),
            (text, _) if ENGLISH.is_small(text) || fit.places.has(at) => {}
            (_, Some("at" | "to" | "on" | "in")) if is_thing && !own.is_empty() => {
                return Some(Stray::Target);
            }
            (_, None) if is_bare && noun.is_some() => return Some(Stray::Object),
            (text, None) if is_bare && !line.explains(at) && !text.ends_with("ly") => {
                return Some(Stray::Unknown);
            }
            _ => {}
        }
    }
    None
}
