//! What the people here could be asked about, of the things that the player has met.

use std::collections::HashSet;

use crate::games::jacques::language::{Basic, Class, Noun, Phrase, Role, stem, words};
use crate::games::jacques::parser::Situation;
use crate::games::jacques::story::{Id, Thing};

/// A line for each person. `read` is all the prose that the player has been shown.
pub fn topics(read: impl Iterator<Item = String>, here: &Situation) -> Vec<String> {
    let carried = here.hand.iter().map(|card| card.name()).chain(here.story.items(here.at));
    let met: HashSet<_> = read
        .chain(carried)
        .flat_map(|text| words(&text))
        .map(|word| stem(&word.text).to_owned())
        .collect();
    let line = |person: Id<Thing>| {
        let the = &here.thing(person).the;
        let topics = topics_of(person, &met, here).join(", ");
        (!topics.is_empty()).then(|| format!("You could ask {the} about: {topics}."))
    };
    let people =
        here.in_sight().chain(here.card_things()).filter(|&thing| here.thing(thing).is_person);
    let is_here = |&thing: &Id<Thing>| here.is_own(thing) || here.story.is_in_hand(thing, here.at);
    match people.filter(is_here).filter_map(line).collect::<Vec<_>>() {
        lines if lines.is_empty() => {
            vec!["Nobody here has anything to say of what you have met so far.".to_owned()]
        }
        lines => lines,
    }
}

/// For each answer that isn't a secret, the first of its names that has been met.
fn topics_of(person: Id<Thing>, met: &HashSet<String>, here: &Situation) -> Vec<String> {
    let is_person = |noun: &Noun| {
        here.is_called(person, noun.name())
            || noun
                .card
                .and_then(|card| card.card())
                .is_some_and(|card| here.thing(person).card == Some(card))
    };
    let topic = |phrase: &Phrase| {
        let [listener, topic] = &phrase.action.objects[..] else { return None };
        let is_asking = phrase.action.can_mean(Basic::Talk)
            && topic.role == Role::Topic
            && topic.preposition.is_some();
        let is_met = topic.noun.words.iter().all(|word| {
            met.contains(stem(&word.text)) && !word.is_any(&[Class::Pronoun, Class::Speaker])
        }) && !is_person(&topic.noun);
        let (_, name) = phrase
            .text
            .split_once(" about ")
            .filter(|_| is_asking && is_met && is_person(&listener.noun))?;
        Some(name.trim_start_matches("the ").to_owned())
    };
    let replies =
        here.own_replies().filter(|reply| reply.text.applies(here.at)).map(|reply| &reply.phrases);
    let choices = here
        .choices()
        .map(|pair| pair.1)
        .filter(|choice| !choice.is_secret && choice.does.when.holds(here.at));
    let mut names: Vec<String> = Vec::new();
    for name in choices
        .map(|choice| &choice.phrases)
        .chain(replies)
        .filter_map(|phrases| phrases.iter().find_map(topic))
    {
        names.extend((!names.contains(&name)).then_some(name));
    }
    names
}
