//! Stock answers about things that can be put down, opened, worn, switched, locked and entered.

use super::attempt::{Argument, Attempt};
use super::meaning::Meaning;
use super::situation::Situation;
use crate::engine::grammar::capitalised;
use crate::games::jacques::language::{Basic, Class, Role};
use crate::games::jacques::story::{Id, Placement, Status, Thing};

/// What each verb would make of a status, and the answer if it is so already.
const ALREADY: [(Basic, Status, bool, &str); 10] = [
    (Basic::Open, Status::Open, true, "THING is open already."),
    (Basic::Close, Status::Open, false, "THING is shut already."),
    (Basic::Wear, Status::Worn, true, "You are wearing THING already."),
    (Basic::Remove, Status::Worn, false, "You are not wearing THING."),
    (Basic::Light, Status::On, true, "THING is on already."),
    (Basic::Extinguish, Status::On, false, "THING is off already."),
    (Basic::Lock, Status::Locked, true, "THING is locked already."),
    (Basic::Unlock, Status::Locked, false, "THING isn't locked."),
    (Basic::Enter, Status::Occupied, true, "You are there already."),
    (Basic::Leave, Status::Occupied, false, "You are clear of THING already."),
];

/// `None` if the attempt is about nothing of the kind.
pub fn handling(attempt: &Attempt, here: &Situation) -> Option<Meaning> {
    let verb = attempt.action.verb.as_ref().filter(|_| attempt.action.is_imperative())?;
    let (subject, at) = (attempt.subject()?, here.at);
    if !here.story.ids.placements.is_empty()
        && (verb.surely_means(Basic::Drop) || verb.surely_means(Basic::Put))
    {
        return putting(attempt, subject, verb.surely_means(Basic::Drop), here);
    }
    let id = subject.referent.present(here).next()?;
    if verb.surely_means(Basic::Take) && at.left_at(id).is_some() {
        return Some(placed(Placement::TakeAgain(id), attempt, here));
    }
    let thing = here.thing(id);
    let &(basic, status, wanted, already) =
        ALREADY.iter().find(|row| verb.surely_means(row.0) && thing.status(row.1).is_some())?;
    let answer = match basic {
        _ if thing.is(status, at) == wanted => already,
        Basic::Wear if !subject.referent.is_held(here) => "You would have to take THING first.",
        Basic::Lock if thing.is(Status::Open, at) => "You would have to shut THING first.",
        _ => "You can't do that with THING just now.",
    };
    Some(Meaning::Stock(capitalised(&answer.replace("THING", &thing.the))))
}

fn putting(
    attempt: &Attempt,
    subject: Argument,
    is_drop: bool,
    here: &Situation,
) -> Option<Meaning> {
    let cards = here.card_things().filter(|&thing| subject.referent.could_be(thing, here));
    let thing = cards
        .chain(subject.referent.present(here))
        .find(|&thing| here.thing(thing).held.is_some())?;
    let holds = |one: &Id<Thing>| here.story.holders.contains(one);
    let placement = match attempt.nouns().skip(1).collect::<Vec<_>>()[..] {
        [] if is_drop => Placement::Drop(thing),
        [place] if place.role() != Role::Target => return None,
        [place] if place.noun().is(Class::Floor) => Placement::Drop(thing),
        [place] => Placement::Put { thing, holder: place.referent.present(here).find(holds)? },
        _ => return None,
    };
    Meaning::which_card(attempt, subject, here).or_else(|| Some(placed(placement, attempt, here)))
}

fn placed(placement: Placement, attempt: &Attempt, here: &Situation) -> Meaning {
    here.story
        .try_placement(placement, here.at)
        .map_or_else(Meaning::cannot, |choice| Meaning::of_choice(choice, attempt))
}
