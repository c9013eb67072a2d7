//! What the author wrote for a deed: the choice or the answer that it fits best.

use std::cmp::Reverse;

use super::deed::Deed;
use super::fit::{Fit, best_fit};
use super::meaning::{Gap, Meaning, Pick};
use super::situation::Situation;
use super::trial::{Certainty, Trial};
use crate::games::jacques::language::{Class, Object, Phrase, Word, are_alike, words};
use crate::games::jacques::story::{Choice, Id, Prose, Reply};

/// Why some phrases are listened for.
#[derive(Clone, Copy)]
enum Purpose<'a> {
    Open(Id<Choice>),
    Shut(&'a Choice),
    Reply(&'a Prose),
}

/// All that the story has phrases for here. Of two answers that fit as well, the earlier is given.
fn listening<'a>(here: &Situation<'a>) -> impl Iterator<Item = (Purpose<'a>, &'a [Phrase])> {
    let facts = &here.at.facts;
    let replies = move |replies: &'a [Reply]| {
        let live = replies.iter().filter(move |reply| reply.text.applies(facts));
        live.map(|reply| (Purpose::Reply(&reply.text), &reply.phrases[..]))
    };
    let choices = here.choices().map(|(id, choice)| {
        let purpose =
            if choice.when.holds(facts) { Purpose::Open(id) } else { Purpose::Shut(choice) };
        (purpose, &choice.phrases[..])
    });
    replies(&here.scene().scope.replies)
        .chain(choices)
        .chain(replies(&here.story.everywhere.replies))
}

pub fn written(deed: &Deed, here: &Situation) -> Option<Meaning> {
    let facts = &here.at.facts;
    let fits = listening(here).filter_map(|(purpose, phrases)| {
        let is_open = matches!(purpose, Purpose::Open(_));
        let trial = |is_choice| best_fit(&Trial { deed, phrases, is_choice, here });
        let fit = match purpose {
            Purpose::Shut(choice) if choice.otherwise.applies(facts) => {
                trial(false).or_else(|| trial(true))
            }
            // What is yet to be done can still be asked "with what?".
            Purpose::Shut(choice) if choice.when.none.iter().any(|&fact| facts.has(fact)) => None,
            Purpose::Shut(_) => trial(true).filter(|fit| fit.lacks.is_some()),
            _ => trial(is_open),
        }?;
        Some((Reverse(fit.rank(is_open)), purpose, fit))
    });
    let mut fits: Vec<_> = fits.collect();
    fits.sort_by_key(|fit| fit.0);
    let (rank, purpose, fit) = fits.first()?;
    if let Some(object) = fit.lacks {
        return Some(Meaning::Missing(Gap::lacking(object, deed)));
    }
    let rivals =
        fits.iter().take_while(|other| other.0 == *rank).filter_map(|other| match other.1 {
            Purpose::Open(id) => Some((here.story.choices[id].label.clone(), Pick::Choice(id))),
            _ => None,
        });
    which_card(deed, fit, here).or_else(|| {
        Some(match (*purpose, fit.certainty) {
            (Purpose::Open(_), _) if rivals.clone().count() > 1 => Meaning::Which(rivals.collect()),
            (Purpose::Open(id), Certainty::Sure) => Meaning::Choose(id),
            (Purpose::Open(id), Certainty::Guess) => Meaning::Guess(id),
            (Purpose::Shut(choice), _) => {
                Meaning::Cannot(filled_in(&choice.otherwise, deed, fit, here))
            }
            (Purpose::Reply(text), _) => Meaning::Reply(filled_in(text, deed, fit, here)),
        })
    })
}

/// What is written for a phrase of several sentences, if the line has exactly its words.
pub fn written_whole(line: &str, here: &Situation) -> Option<Meaning> {
    let unstopped = |words: &[Word]| -> Vec<String> {
        words.iter().filter(|word| !word.is(Class::Stop)).map(|word| word.text.clone()).collect()
    };
    let is_said = |phrase: &Phrase| {
        here.sentence(phrase).is_none()
            && are_alike(&unstopped(&phrase.words), &unstopped(&words(line)))
    };
    let said = listening(here).filter(|(_, phrases)| phrases.iter().any(is_said));
    let facts = &here.at.facts;
    let meanings = said.filter_map(|(purpose, _)| match purpose {
        Purpose::Open(id) => Some(Meaning::Choose(id)),
        Purpose::Shut(choice) => Some(choice.otherwise.paragraphs(facts))
            .filter(|text| !text.is_empty())
            .map(Meaning::Cannot),
        Purpose::Reply(text) => Some(Meaning::Reply(text.paragraphs(facts))),
    });
    meanings.min_by_key(|meaning| !matches!(meaning, Meaning::Choose(_)))
}

fn which_card(deed: &Deed, fit: &Fit, here: &Situation) -> Option<Meaning> {
    let is_from_the_hand = |object: &Object| {
        let card = object.noun.card.and_then(|card| card.card());
        object.noun.word() == "{card}" || card.is_some_and(|card| here.hand.contains(&card))
    };
    let mut cards = fit.filled.iter().filter(|(object, _)| is_from_the_hand(object));
    cards.find_map(|&(_, index)| Meaning::which_card(deed, deed.arguments().nth(index)?, here))
}

fn filled_in(text: &Prose, deed: &Deed, fit: &Fit, here: &Situation) -> Vec<String> {
    let fill = |text: String, &(object, index): &(&Object, usize)| {
        let argument = deed.arguments().nth(index);
        let is_card = argument.is_some_and(|said| said.referent.cards(here).next().is_some());
        let blank = if is_card && object.noun.word() != "{thing}" { "{card}" } else { "{thing}" };
        match argument.and_then(|said| said.referent.label(here)) {
            Some(label) => text.replace(blank, &label),
            None => text,
        }
    };
    // A wildcard has the first claim on its blank.
    let mut filled = fit.filled.clone();
    filled.sort_by_key(|(object, _)| !object.noun.word().starts_with('{'));
    let paragraphs = text.paragraphs(&here.at.facts).into_iter();
    paragraphs.map(|paragraph| filled.iter().fold(paragraph, fill)).collect()
}
