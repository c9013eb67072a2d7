//! What a correctly spelt line means: the choice or reply that it fits best, or a command.

use super::Situation;
use super::doubt::{Stray, is_doubtful, stray};
use super::errands::in_turn;
use super::fit::{Fit, fit};
use super::line::{Line, Noun};
use super::unwritten::unwritten;
use crate::engine::cards::Card;
use crate::games::jacques::language::{Command, ENGLISH, Phrase, Places, Slot};
use crate::games::jacques::story::{Choice, Id, Prose};

#[derive(Clone, PartialEq, Eq)]
pub enum Meaning {
    Choose(Id<Choice>),
    /// All of these in turn, none of which does any harm.
    Several(Vec<Id<Choice>>),
    /// Probably this choice, but it can't be taken back.
    Offer(Id<Choice>),
    /// Any of these, each with its name.
    Which(Vec<(String, Meaning)>),
    Command(Command),
    Examine(Noun),
    /// Paragraphs that the author wrote for this.
    Reply(Vec<String>),
    /// What any story would say.
    Stock(String),
    /// A verb that is waiting for its object.
    Unfinished(String),
    /// "Don't open the door."
    Refrain,
    Unknown,
}

impl Meaning {
    /// Whether the story has its own words for the line.
    pub fn is_written(&self) -> bool {
        matches!(self, Self::Choose(_) | Self::Reply(_) | Self::Which(_))
    }
}

/// Why a phrase is listened for. Of two that fit equally well, the earlier here wins.
#[derive(Clone, Copy)]
enum Purpose<'a> {
    Choice(Id<Choice>),
    Answer(&'a Prose),
}

pub fn meaning(line: &Line, here: &Situation) -> Meaning {
    let command = command(line);
    let written = written(line, here).filter(|(_, fit)| {
        // "Go back" is a command, unless the story has those very words.
        let is_whole = (0..line.words.len()).all(|at| fit.places.has(at));
        let is_any_card = |noun: &(Noun, _)| matches!(noun.0, Noun::Card(said) if said.is_blank());
        let is_exact = is_whole && !fit.nouns.iter().any(is_any_card);
        (command.is_none() || is_exact) && !needs_absent_card(fit, line, here)
    });
    match (written, command) {
        (Some((meaning, fit)), _) => which_card(&fit.nouns, line, here).unwrap_or(meaning),
        (None, Some(command)) => Meaning::Command(command),
        (None, None) => unwritten(line, here),
    }
}

/// "Hit him with the King of Clubs" is no plain "hit him", though there is no such card to hand.
fn needs_absent_card(fit: &Fit, line: &Line, here: &Situation) -> bool {
    let is_absent = |(noun, places): (Noun, Places)| {
        let is_here = |&(other, at): &(Noun, Places)| at == places && here.has(other);
        matches!(noun, Noun::Card(said) if said.card().is_some())
            && !places.overlaps(fit.places)
            && !line.nouns.iter().any(is_here)
    };
    !fit.nouns.iter().any(|(noun, _)| matches!(noun, Noun::Card(_)))
        && line.meant_nouns().any(is_absent)
}

fn command(line: &Line) -> Option<Command> {
    let said: Vec<&str> = line.words.iter().map(|word| word.text.as_str()).collect();
    let is_spare = |word: &&str| ENGLISH.fillers.has(word) && *word != "back";
    let is_said = |term: &str| {
        let needed = said
            .iter()
            .copied()
            .filter(|word| !is_spare(word) || term.split(' ').any(|own| own == *word));
        // "I" and "again" are commands only by themselves.
        if is_spare(&term) { said == [term] } else { needed.eq(term.split(' ')) }
    };
    let mut commands =
        ENGLISH.commands.iter().filter(|_| !line.words.iter().any(|word| word.is_refused));
    commands.find(|(_, terms)| terms.iter().any(is_said)).map(|(&command, _)| command)
}

/// Everything that the author wrote and that the line fits, the best first.
fn fits<'a>(line: &Line, here: &Situation<'a>) -> Vec<(Purpose<'a>, Fit)> {
    let Situation { story, at, .. } = *here;
    let scene = &story.scenes[at.scene];
    let open = story.open_choices(at).map(|id| (Purpose::Choice(id), &story.choices[id].phrases));
    let shut = scene.choices.iter().map(|&id| &story.choices[id]);
    let shut = shut.filter(|choice| !choice.when.holds(&at.facts));
    let replies = scene.scope.replies.iter().chain(&story.everywhere.replies);
    let answers = (replies.map(|reply| (&reply.text, &reply.phrases)))
        .chain(shut.map(|choice| (&choice.otherwise, &choice.phrases)))
        .filter(|(text, _)| text.applies(&at.facts))
        .map(|(text, phrases)| (Purpose::Answer(text), phrases));
    let best = |(purpose, phrases): (Purpose<'a>, &Vec<Phrase>)| {
        let is_live = |phrase: &&Phrase| {
            matches!(purpose, Purpose::Choice(_)) || !plays_absent_card(phrase, here)
        };
        let fits = phrases.iter().filter(is_live).filter_map(|phrase| fit(phrase, line, here));
        let fit = fits.min_by_key(|fit| -fit.score)?;
        let is_astray = match stray(phrases, &fit, line, here) {
            Some(Stray::Object) => true,
            // A choice is offered instead, but an answer would simply be the wrong one.
            Some(Stray::Target) => matches!(purpose, Purpose::Answer(_)) && fit.nouns.is_empty(),
            Some(Stray::Unknown) | None => false,
        };
        (!is_astray).then_some((purpose, fit))
    };
    let mut fits: Vec<_> = open.chain(answers).filter_map(best).collect();
    fits.sort_by_key(|(_, fit)| -fit.score);
    fits
}

/// An answer about a card is for one that is held, unless it is about taking it.
fn plays_absent_card(phrase: &Phrase, here: &Situation) -> bool {
    let take = here.story.verbs.named("take").map(Slot::Verb);
    let is_absent = |slot: &Slot| matches!(slot, Slot::Card(card) if !here.hand.contains(card));
    phrase.slots().any(is_absent) && phrase.slots().next() != take.as_ref()
}

fn written(line: &Line, here: &Situation) -> Option<(Meaning, Fit)> {
    let fits = fits(line, here);
    // A choice gives way to whatever makes better sense of any of the same words.
    let is_beaten = |fit: &Fit| {
        let beats = |(purpose, other): &(Purpose, Fit)| {
            let margin = if matches!(purpose, Purpose::Choice(_)) { 0 } else { 1 };
            other.score > fit.score + margin && other.places.overlaps(fit.places)
        };
        fits.iter().any(beats)
    };
    let choices: Vec<_> = (fits.iter().filter(|(_, fit)| !is_beaten(fit)))
        .filter_map(|(purpose, fit)| match purpose {
            Purpose::Choice(choice) => Some((*choice, fit)),
            Purpose::Answer(_) => None,
        })
        .collect();
    match (&choices[..], fits.first()?) {
        (&[(choice, fit)], _) => {
            let is_sure = !is_doubtful(&here.story.choices[choice], fit, line, here);
            Some((
                if is_sure { Meaning::Choose(choice) } else { here.cautiously(choice) },
                fit.clone(),
            ))
        }
        ([], (Purpose::Answer(text), fit)) => {
            Some((Meaning::Reply(filled_in(text, fit, here)), fit.clone()))
        }
        (several @ [_, ..], (_, fit)) if is_shopping_list(several, here) => {
            Some((Meaning::Several(in_turn(several.iter().map(|one| one.0), here)), fit.clone()))
        }
        (several, (_, fit)) => {
            let named = |&(id, _): &(Id<Choice>, _)| {
                (here.story.choices[id].label.clone(), Meaning::Choose(id))
            };
            Some((Meaning::Which(several.iter().map(named).collect()), fit.clone()))
        }
    }
}

/// "Take the oil and the kipper" fits two choices, and means both.
fn is_shopping_list(choices: &[(Id<Choice>, &Fit)], here: &Situation) -> bool {
    let is_own =
        |fit: &Fit| choices.iter().filter(|other| other.1.places == fit.places).count() == 1;
    choices.iter().all(|&(choice, fit)| here.story.is_gain(choice) && is_own(fit))
}

fn filled_in(text: &Prose, fit: &Fit, here: &Situation) -> Vec<String> {
    let fill = |text: String, &(noun, _): &(Noun, Places)| {
        let blank = if matches!(noun, Noun::Card(_)) { "{card}" } else { "{thing}" };
        text.replace(blank, &here.name(noun))
    };
    let paragraphs = text.paragraphs(&here.at.facts).into_iter();
    paragraphs.map(|paragraph| fit.nouns.iter().fold(paragraph, fill)).collect()
}

/// Asks which card, if one of these nouns fits several in the hand.
pub fn which_card(nouns: &[(Noun, Places)], line: &Line, here: &Situation) -> Option<Meaning> {
    nouns.iter().find_map(|&(noun, places)| {
        let Noun::Card(said) = noun else { return None };
        let option = |card: Card| {
            (format!("the {}", card.name()), meaning(&line.with_card(places, card), here))
        };
        let cards = here.fitting(said);
        (cards.len() > 1).then(|| Meaning::Which(cards.into_iter().map(option).collect()))
    })
}
