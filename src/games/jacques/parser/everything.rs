//! "All": everything can be taken or examined at once, but no more than that.

use super::deed::{Argument, Deed};
use super::meaning::Meaning;
use super::situation::Situation;
use super::trial::Trial;
use crate::engine::grammar::capitalised;
use crate::games::jacques::language::{Class, Command, Role};
use crate::games::jacques::story::{Choice, Id, Thing};

/// `None` if the deed isn't about all of anything.
pub fn everything(deed: &Deed, here: &Situation) -> Option<Meaning> {
    deed.nouns().find(|noun| noun.has(Class::All))?;
    Some(match (deed.sentence.verb_means("take"), deed.sentence.verb_means("examine")) {
        (true, _) => take_all(deed, here),
        (_, true) if kinds(deed).any(|kind| kind.referent.card.is_some()) => {
            Meaning::Command(Command::Inventory)
        }
        (_, true) => examine_all(deed, here),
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
        let trial = Trial { deed, phrases: &here.story.choices[id].phrases, is_choice: true, here };
        let listed = trial.phrases.first().and_then(|phrase| here.sentence(phrase)?.meaning());
        listed == Some("take")
            && here.story.is_gain(id)
            && kinds(deed).all(|kind| trial.mentions(kind))
            && !exceptions(deed).any(|noun| trial.mentions(noun))
    };
    match in_turn(here.open_choices().filter(is_wanted), here) {
        choices if choices.is_empty() => {
            Meaning::Stock("Nothing here is simply there for the taking.".into())
        }
        choices => Meaning::Several(choices),
    }
}

/// Leaves out any choice that an earlier one would shut.
fn in_turn(choices: impl Iterator<Item = Id<Choice>>, here: &Situation) -> Vec<Id<Choice>> {
    let mut at = here.at.clone();
    let is_open = |&choice: &Id<Choice>| {
        let is_open = here.story.choices[choice].when.holds(&at.facts);
        if is_open {
            at = here.story.follow(&at, choice);
        }
        is_open
    };
    choices.filter(is_open).collect()
}

fn examine_all(deed: &Deed, here: &Situation) -> Meaning {
    let is_wanted = |thing: &&Id<Thing>| {
        here.is_present(**thing)
            && !exceptions(deed).any(|noun| noun.referent.things.contains(thing))
    };
    let told = here.scene().scope.things.iter().filter(is_wanted).map(|&thing| {
        let Thing { label, text, .. } = &here.story.things[thing];
        format!("{}: {}", capitalised(label), text.paragraphs(&here.at.facts).join(" "))
    });
    match told.collect::<Vec<_>>() {
        told if told.is_empty() => Meaning::Command(Command::Look),
        told => Meaning::Description(told),
    }
}
