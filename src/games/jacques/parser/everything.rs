//! "All": everything can be taken, dropped or examined at once, but no more than that.

use super::attempt::{Argument, Attempt};
use super::compare::Comparison;
use super::examining::looked_at;
use super::meaning::Meaning;
use super::situation::Situation;
use crate::engine::grammar::capitalised;
use crate::games::jacques::language::{Basic, Class, Command, Role};
use crate::games::jacques::story::{Choice, Id, Placement, Thing};

/// `None` if the attempt isn't about all of anything.
pub fn everything(attempt: &Attempt, here: &Situation) -> Option<Meaning> {
    let all = attempt.nouns().find(|noun| noun.noun().words[0].is(Class::All))?;
    let is_of_cards = all.noun().owner.iter().any(|kind| kind.card.is_some())
        || kinds(attempt).any(|kind| kind.referent.card.is_some());
    let can_mean = |verb| attempt.action.can_mean(verb);
    let each = |choices: Vec<_>, none: &str| {
        if choices.is_empty() { Meaning::Stock(none.into()) } else { Meaning::Picked(choices) }
    };
    Some(match (can_mean(Basic::Take), can_mean(Basic::Examine)) {
        (true, _) => each(
            in_turn(takings(attempt, here), here),
            "Nothing here is simply there for the taking.",
        ),
        (_, true) if is_of_cards => Meaning::Command(Command::Inventory),
        (_, true) => examine_all(attempt, here),
        _ if can_mean(Basic::Drop) && !here.story.ids.placements.is_empty() => {
            let wanted =
                here.story.movable.iter().filter(|&&thing| is_included(thing, attempt, here));
            let drops = wanted.filter_map(|&thing| {
                here.story.try_placement(Placement::Drop(thing), here.at).ok()
            });
            each(drops.collect(), "You have nothing that you would put down here.")
        }
        _ => Meaning::cannot("One thing at a time."),
    })
}

/// The "tins" of "all the tins".
fn kinds(attempt: &Attempt) -> impl Iterator<Item = Argument<'_>> {
    attempt
        .nouns()
        .filter(|noun| !noun.noun().words[0].is(Class::All) && noun.object.preposition.is_none())
}

fn exceptions(attempt: &Attempt) -> impl Iterator<Item = Argument<'_>> {
    attempt.arguments().filter(|noun| noun.role() == Role::Except)
}

fn is_included(thing: Id<Thing>, attempt: &Attempt, here: &Situation) -> bool {
    let is_named = |noun: Argument| noun.referent.could_be(thing, here);
    kinds(attempt).all(is_named) && !exceptions(attempt).any(is_named)
}

/// Every choice that is listed as taking something, and that does nothing else.
fn takings(attempt: &Attempt, here: &Situation) -> impl Iterator<Item = Id<Choice>> {
    here.listed_choices().filter(|&id| {
        let Choice { phrases, placement, .. } = &here.story.choices[id];
        if let Some(Placement::TakeAgain(thing)) = placement {
            return is_included(*thing, attempt, here);
        }
        let comparison = Comparison { attempt, phrases, cards: &[], is_choice: true, here };
        phrases.first().is_some_and(|phrase| phrase.action.means(Basic::Take))
            && here.story.is_gain(id)
            && kinds(attempt).all(|kind| comparison.mentions(kind))
            && !exceptions(attempt).any(|noun| comparison.mentions(noun))
    })
}

/// Leaves out any choice that an earlier one would shut, or that time would make fatal.
fn in_turn(choices: impl Iterator<Item = Id<Choice>>, here: &Situation) -> Vec<Id<Choice>> {
    let mut at = here.at.clone();
    let is_open = |&choice: &Id<Choice>| {
        let next = here.story.is_open(choice, &at).then(|| here.story.follow(&at, choice));
        next.filter(|next| !next.1.is_final()).map(|next| at = next.0).is_some()
    };
    choices.filter(is_open).collect()
}

fn examine_all(attempt: &Attempt, here: &Situation) -> Meaning {
    let is_wanted = |&thing: &Id<Thing>| {
        here.is_own(thing) && !exceptions(attempt).any(|noun| noun.referent.could_be(thing, here))
    };
    let line = |thing| {
        format!("{}: {}", capitalised(&here.thing(thing).label), looked_at(thing, here).join(" "))
    };
    match here.in_sight().filter(is_wanted).map(line).collect::<Vec<_>>() {
        told if told.is_empty() => Meaning::Command(Command::Look),
        told => Meaning::Description(told),
    }
}
