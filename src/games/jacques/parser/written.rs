//! What the author wrote for an attempt: the choice or the answer that matches it best.

use super::attempt::{Argument, Attempt};
use super::compare::{Comparison, Match};
use super::handling::handling;
use super::meaning::{Gap, Meaning, Move, Pick};
use super::mismatch::Mismatch;
use super::questions::game_topic;
use super::situation::Situation;
use crate::engine::cards::CardName;
use crate::games::jacques::language::{Blank, Class, Object, Phrase, Word, are_alike};
use crate::games::jacques::story::{Choice, Id, Prose, Reply};

/// Why some phrases are listened for.
#[derive(Clone, Copy)]
enum Purpose<'a> {
    Open(Id<Choice>, &'a Choice),
    Shut(&'a Choice),
    Reply(&'a Prose),
}

/// All that the story has phrases for here. Of two answers that match as well, the earlier is given.
fn listening<'a>(here: &Situation<'a>) -> impl Iterator<Item = (Purpose<'a>, &'a [Phrase])> {
    let at = here.at;
    let live = move |reply: &'a Reply| {
        reply.text.applies(at).then_some((Purpose::Reply(&reply.text), &reply.phrases[..]))
    };
    let choices = here.choices().map(move |(id, choice)| match choice.does.when.holds(at) {
        true => (Purpose::Open(id, choice), &choice.phrases[..]),
        false => (Purpose::Shut(choice), &choice.phrases[..]),
    });
    here.own_replies()
        .filter_map(live)
        .chain(choices)
        .chain(here.story.everywhere.replies.iter().filter_map(live))
}

fn matched<'a>(
    purpose: Purpose<'a>,
    phrases: &'a [Phrase],
    attempt: &'a Attempt,
    here: &'a Situation,
) -> Option<Match<'a>> {
    let best = |cards, is_choice| Comparison { attempt, phrases, cards, is_choice, here }.best();
    let (found, choice) = match purpose {
        Purpose::Reply(_) => return best(&[], false),
        Purpose::Open(_, choice) => (best(&choice.cards, true)?, choice),
        Purpose::Shut(choice) if choice.otherwise.applies(here.at) => {
            let mut found = best(&choice.cards, false).or_else(|| best(&choice.cards, true))?;
            // Even word for word, it gives way to a choice that is open.
            found.mismatches.add(Mismatch::Wording);
            (found, choice)
        }
        Purpose::Shut(choice) if choice.does.when.is_ruled_out(here.at) => return None,
        // What is yet to be done can still be asked "with what?".
        Purpose::Shut(choice) => {
            (best(&choice.cards, true).filter(|found| found.lacks.is_some())?, choice)
        }
    };
    // To offer a secret choice, or to ask for the rest of it, would give it away.
    let has = |mismatch| found.mismatches.has(mismatch);
    // Cards that were played on something else mustn't lead to a step that can't be taken back.
    let is_misaimed = has(Mismatch::Implied)
        && has(Mismatch::ExtraNoun)
        && matches!(purpose, Purpose::Open(id, _) if !here.story.is_harmless(here.at, id));
    let is_unearned = found.lacks.is_some() || has(Mismatch::VagueNoun) || is_misaimed;
    (!choice.is_secret || !is_unearned).then_some(found)
}

pub fn written(attempt: &Attempt, here: &Situation) -> Option<Meaning> {
    let each = listening(here).filter_map(|(purpose, phrases)| {
        Some((purpose, matched(purpose, phrases, attempt, here)?))
    });
    let mut all: Vec<_> = each.collect();
    let rank = |(purpose, found): &(Purpose, Match)| {
        (found.mismatches, !matches!(purpose, Purpose::Open(..)))
    };
    all.sort_by_key(rank);
    let best @ (purpose, found) = all.first()?;
    // "Put the Ace in the box" is just that, before it is perhaps some way of playing the Ace.
    let is_doubtful = found.mismatches.is_guess()
        || found.lacks.is_some()
        || found.mismatches.has(Mismatch::AnyThing);
    if let Some(placement @ Meaning::Move(_)) =
        is_doubtful.then(|| handling(attempt, here)).flatten()
    {
        return Some(placement);
    }
    // "Tell me the answer" is said to the game, unless it names somebody who answers anything.
    let is_to_somebody = || {
        attempt
            .nouns()
            .any(|noun| noun.referent.is_present(here) && !noun.noun().is(Class::Speaker))
    };
    let takes_any = found.mismatches.has(Mismatch::AnyWord) && matches!(purpose, Purpose::Reply(_));
    if takes_any && !is_to_somebody() && game_topic(attempt, here).is_some() {
        return None;
    } else if let Some(object) = found.lacks {
        return Some(Meaning::Missing(Gap::lacking(object, &attempt.action)));
    }
    let rivals =
        rivals(all.iter().take_while(|other| rank(other) == rank(best)).map(|other| other.0));
    which_card(attempt, found, here).or_else(|| {
        Some(match *purpose {
            Purpose::Open(..) if rivals.len() > 1 => Meaning::Which(rivals),
            Purpose::Open(choice, _) => Meaning::Move(Move {
                choice,
                used: found.used,
                is_guess: found.mismatches.is_guess() || found.is_wondered,
            }),
            Purpose::Shut(choice) => Meaning::Cannot(filled_in(&choice.otherwise, found, here)),
            Purpose::Reply(text)
                if takes_any
                    || found.mismatches.has(Mismatch::AnyThing)
                    || found.mismatches.has(Mismatch::ExtraNoun)
                    || found.mismatches.has(Mismatch::ExtraHeld) =>
            {
                Meaning::CatchAll(filled_in(text, found, here))
            }
            Purpose::Reply(text) => Meaning::Reply(filled_in(text, found, here)),
        })
    })
}

/// The open choices among some that match equally well.
fn rivals<'a>(equals: impl Iterator<Item = Purpose<'a>>) -> Vec<(String, Pick)> {
    let open =
        |purpose| if let Purpose::Open(id, choice) = purpose { Some((id, choice)) } else { None };
    let mut rivals: Vec<(_, &Choice)> = equals.filter_map(open).collect();
    // It doesn't matter which run is played, if they all do the same.
    rivals.dedup_by(|(_, one), (_, other)| {
        one.cards.len() > 1
            && one.span == other.span
            && one.does.changes == other.does.changes
            && one.does.then.is_empty()
    });
    rivals.into_iter().map(|(id, choice)| (choice.label.clone(), Pick::Choice(id))).collect()
}

/// What is written for a phrase of several actions, if the line has exactly its words.
pub fn written_whole(line: &[Word], here: &Situation) -> Option<Meaning> {
    fn unstopped(words: &[Word]) -> Vec<&Word> {
        words.iter().filter(|word| !word.is(Class::Stop)).collect()
    }
    here.story.has_chains.then_some(())?;
    let is_said = |phrase: &Phrase| {
        phrase.is_chain && are_alike(&unstopped(phrase.words()), &unstopped(line))
    };
    let meanings = listening(here).filter(|(_, phrases)| phrases.iter().any(is_said)).filter_map(
        |(purpose, _)| match purpose {
            Purpose::Open(id, _) => Some(Meaning::Picked(vec![id])),
            Purpose::Shut(choice) => Some(choice.otherwise.paragraphs(here.at))
                .filter(|text| !text.is_empty())
                .map(Meaning::Cannot),
            Purpose::Reply(text) => Some(Meaning::Reply(text.paragraphs(here.at))),
        },
    );
    meanings.min_by_key(|meaning| !matches!(meaning, Meaning::Picked(_)))
}

fn which_card(attempt: &Attempt, found: &Match, here: &Situation) -> Option<Meaning> {
    let is_from_the_hand = |object: &Object| {
        let card = object.noun.card.and_then(CardName::card);
        object.noun.blank() == Some(Blank::Card)
            || card.is_some_and(|card| here.hand.contains(&card))
    };
    let mut cards = found.pairs.iter().filter(|(object, _)| is_from_the_hand(object));
    cards.find_map(|&(_, said)| Meaning::which_card(attempt, said, here))
}

fn filled_in(text: &Prose, found: &Match, here: &Situation) -> Vec<String> {
    let fill = |text: String, &(object, said): &(&Object, Argument)| {
        let is_card = said.referent.cards(here).next().is_some();
        let (blank, words) = match object.noun.blank() {
            Some(blank @ (Blank::Cards | Blank::Number | Blank::Word)) => {
                let named = said.referent.group.as_ref().map(|group| group.label(&here.hand));
                (blank, named.or_else(|| Some(said.noun().to_string())))
            }
            None | Some(Blank::Card) if is_card => (Blank::Card, said.referent.label(here)),
            _ => (Blank::Thing, said.referent.label(here)),
        };
        words.map_or(text.clone(), |words| text.replace(blank.text(), &words))
    };
    // A blank of the phrase has the first claim on its namesake in the text.
    let mut pairs = found.pairs.clone();
    pairs.sort_by_key(|(object, _)| object.noun.blank().is_none());
    text.paragraphs(here.at)
        .into_iter()
        .map(|paragraph| pairs.iter().fold(paragraph, fill))
        .collect()
}
