//! "All": everything can be taken or examined at once, but no more than that.

use super::deed::{Argument, Deed};
use super::examining::looked_at;
use super::meaning::Meaning;
use super::situation::Situation;
use super::trial::Trial;
use crate::engine::grammar::capitalised;
use crate::games::jacques::language::{Class, Command, Role};
use crate::games::jacques::story::{Choice, Id, Stowing, Thing};

/// `None` if the deed isn't about all of anything.
pub fn everything(deed: &Deed, here: &Situation) -> Option<Meaning> {
    deed.nouns().find(|noun| noun.has(Class::All))?;
    Some(match (deed.sentence.verb_means("take"), deed.sentence.verb_means("examine")) {
        (true, _) => take_all(deed, here),
        (_, true) if kinds(deed).any(|kind| kind.referent.card.is_some()) => {
            Meaning::Command(Command::Inventory)
        }
        (_, true) => examine_all(deed, here),
        _ if deed.sentence.verb_means("drop") && !here.story.ids.stowings.is_empty() => {
            drop_all(deed, here)
        }
        _ => Meaning::cannot("One thing at a time."),
    })
}

/// The "tins" of "all the tins".
fn kinds(deed: &Deed) -> impl Iterator<Item = Argument<'_>> {
    deed.nouns().filter(|noun| !noun.has(Class::All) && noun.object.preposition.is_none())
}

fn exceptions(deed: &Deed) -> impl Iterator<Item = Argument<'_>> {
    deed.arguments().filter(|noun| noun.role() == Role::Except)
}

/// Every choice that is listed as taking something, and that does nothing else.
fn take_all(deed: &Deed, here: &Situation) -> Meaning {
    let is_wanted = |&id: &Id<Choice>| {
        let Choice { phrases, stows, .. } = &here.story.choices[id];
        if let Some(Stowing::TakeAgain(thing)) = stows {
            return is_included(*thing, deed, here);
        }
        let trial = Trial { deed, phrases, cards: &[], is_choice: true, here };
        let listed = trial.phrases.first().and_then(|phrase| here.sentence(phrase)?.meaning());
        listed == Some("take")
            && here.story.is_gain(id)
            && kinds(deed).all(|kind| trial.mentions(kind))
            && !exceptions(deed).any(|noun| trial.mentions(noun))
    };
    match in_turn(here.listed_choices().filter(is_wanted), here) {
        choices if choices.is_empty() => {
            Meaning::Stock("Nothing here is simply there for the taking.".into())
        }
        choices => Meaning::Several(choices),
    }
}

fn drop_all(deed: &Deed, here: &Situation) -> Meaning {
    let wanted = here.story.movable.iter().filter(|&&thing| is_included(thing, deed, here));
    let drops = wanted.filter_map(|&thing| here.story.can_stow(Stowing::Drop(thing), here.at).ok());
    match drops.collect::<Vec<_>>() {
        drops if drops.is_empty() => Meaning::Stock("You have nothing to put down.".into()),
        drops => Meaning::Several(drops),
    }
}

fn is_included(thing: Id<Thing>, deed: &Deed, here: &Situation) -> bool {
    let is_named = |noun: Argument| {
        let cards = noun.referent.card.zip(here.story.things[thing].card);
        noun.referent.things.contains(&thing) || cards.is_some_and(|(said, card)| said.fits(card))
    };
    kinds(deed).all(is_named) && !exceptions(deed).any(is_named)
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

fn examine_all(deed: &Deed, here: &Situation) -> Meaning {
    let is_wanted = |thing: &Id<Thing>| {
        here.is_present(*thing)
            && !exceptions(deed).any(|noun| noun.referent.things.contains(thing))
    };
    let told = here.own_things().filter(is_wanted).map(|thing| {
        format!(
            "{}: {}",
            capitalised(&here.story.things[thing].label),
            looked_at(thing, here).join(" ")
        )
    });
    match told.collect::<Vec<_>>() {
        told if told.is_empty() => Meaning::Command(Command::Look),
        told => Meaning::Description(told),
    }
}
