//! Stock answers about things that can be put down, opened and worn.

use super::deed::{Argument, Deed};
use super::meaning::Meaning;
use super::situation::Situation;
use crate::engine::grammar::capitalised;
use crate::games::jacques::language::{Kinship, Mood, Role};
use crate::games::jacques::story::{Id, Stowing, Thing};

/// `None` if the deed is about nothing of the kind.
pub fn handling(deed: &Deed, here: &Situation) -> Option<Meaning> {
    let verb = deed
        .sentence
        .verb
        .as_ref()
        .filter(|_| matches!(deed.mood(), Mood::Command | Mood::Wondering))?;
    let means = |name| verb.kinship(name).is_some_and(|kinship| kinship < Kinship::Loose);
    let subject = deed.nouns().next()?;
    let can_drop = !here.story.ids.stowings.is_empty();
    if can_drop && (means("drop") || means("put")) {
        return putting(deed, subject, means("drop"), here);
    }
    let (id, at) = (subject.referent.present(here).next()?, here.at);
    let thing = &here.story.things[id];
    let is_lying = !subject.referent.is_held(here);
    let answer = match thing {
        _ if means("take") && at.left_at(id).is_some() => {
            return Some(stowed(Stowing::TakeAgain(id), here));
        }
        Thing { open: Some(_), .. } if means("open") && !thing.is_shut(at) => {
            "THING is open already."
        }
        Thing { open: Some(_), .. } if means("open") => "THING won't open.",
        Thing { open: Some(_), .. } if means("close") && thing.is_shut(at) => {
            "THING is shut already."
        }
        Thing { open: Some(_), .. } if means("close") => "THING won't shut.",
        Thing { worn: Some(_), .. } if means("wear") && thing.is_worn(at) => {
            "You are wearing THING already."
        }
        Thing { worn: Some(_), .. } if means("wear") && is_lying => {
            "You would have to take THING first."
        }
        Thing { worn: Some(_), .. } if means("remove") && !thing.is_worn(at) => {
            "You are not wearing THING."
        }
        _ => return None,
    };
    Some(Meaning::Stock(capitalised(&answer.replace("THING", &thing.the))))
}

fn putting(deed: &Deed, subject: Argument, is_drop: bool, here: &Situation) -> Option<Meaning> {
    let is_card = |card| subject.referent.cards(here).any(|said| said == card);
    let cards =
        here.card_things().filter(|&thing| here.story.things[thing].card.is_some_and(is_card));
    let is_carried = |thing: &Id<Thing>| here.story.things[*thing].held.is_some();
    let thing = cards.chain(subject.referent.present(here)).find(is_carried)?;
    let stowing = match deed.nouns().skip(1).collect::<Vec<_>>()[..] {
        [] if is_drop => Stowing::Drop(thing),
        [place] if place.role() != Role::Target => return None,
        [place] if ["floor", "ground"].contains(&place.object.noun.word()) => Stowing::Drop(thing),
        [place] => {
            let mut holders =
                place.referent.present(here).filter(|one| here.story.holders.contains(one));
            Stowing::Put { thing, holder: holders.next()? }
        }
        _ => return None,
    };
    Meaning::which_card(deed, subject, here).or_else(|| Some(stowed(stowing, here)))
}

fn stowed(stowing: Stowing, here: &Situation) -> Meaning {
    here.story.can_stow(stowing, here.at).map_or_else(Meaning::cannot, Meaning::Choose)
}
