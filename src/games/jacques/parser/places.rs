//! Getting about: the ways out, the way back, and the way to a place.

use std::collections::{HashMap, VecDeque};

use super::attempt::{Argument, Attempt};
use super::meaning::Meaning;
use super::situation::Situation;
use crate::engine::grammar::list;
use crate::games::jacques::language::{Basic, Class, Phrase, Role, Word, are_alike};
use crate::games::jacques::story::{Choice, Id, Leads, Position, Scene};

/// The meaning of an attempt that names a scene to go to, or to take something to.
pub fn journey(attempt: &Attempt, here: &Situation) -> Option<Meaning> {
    let action = &attempt.action;
    let is_going = action.verb.is_none()
        || action.sets_off()
        || [Basic::Go, Basic::Leave, Basic::Use].into_iter().any(|verb| action.can_mean(verb));
    let place = goal(attempt, here)?;
    let is_goal = match place.role() {
        Role::Target => is_going || action.can_mean(Basic::Take) || action.can_mean(Basic::Keep),
        role => is_going && role == Role::Object && !action.can_mean(Basic::Leave),
    };
    let is_tried = action.can_mean(Basic::Use)
        && (place.referent.is_present(here) || attempt.nouns().count() > 1);
    let name = Some(place.referent.antecedent.as_ref().unwrap_or(place.noun()).name())
        .filter(|_| is_goal && !is_tried)?;
    if !here.names_a_place(name) {
        let is_sought = (action.sets_off() || place.object.preposition() == Some("to"))
            && !place.referent.is_present(here);
        return (action.can_mean(Basic::Go) || is_sought).then(|| towards(place, here))?;
    }
    match route(here, |scene| here.is_place_called(&here.story.scenes[scene], name)) {
        Some(steps) if !steps.is_empty() => Some(walking(steps, here)),
        _ if action.verb.is_none() && place.referent.is_present(here) => None,
        Some(_) => Some(Meaning::Description(vec!["You are there already.".into()])),
        None => Some(Meaning::cannot(format!(
            "There is no way there from here, as things stand. {}",
            exits(here)
        ))),
    }
}

/// The only noun that isn't in hand. In "the hotel lobby" or "the tower door" there are two, and the one that leads somewhere counts.
fn goal<'a>(attempt: &'a Attempt, here: &Situation) -> Option<Argument<'a>> {
    let nouns: Vec<_> = attempt.nouns().filter(|noun| !noun.referent.is_held(here)).collect();
    match nouns[..] {
        [only] => Some(only),
        [first, last] if last.object.preposition.is_none() && !last.noun().words[0].has_article => {
            let is_place = here.names_a_place(last.noun().name());
            Some(if is_place { last } else { first })
        }
        _ => None,
    }
}

/// The walk to a place, if there is one.
pub fn visit(name: &[Word], here: &Situation) -> Option<Meaning> {
    route(here, |scene| here.is_place_called(&here.story.scenes[scene], name))
        .map(|steps| walking(steps, here))
}

/// "Enter the tower", "go back to the snowman": the nearest other scene that has the word in its title
/// or is itself called so, or for a thing that isn't here, the nearest that has it.
fn towards(goal: Argument, here: &Situation) -> Option<Meaning> {
    let (name, is_here) = (goal.noun().name(), goal.referent.is_present(here));
    let is_head = |word: &String| {
        name.last().is_some_and(|head| !head.is(Class::Abstract) && are_alike(&[word], &[head]))
    };
    let is_it = |id: Id<Scene>| {
        let (scene, there) = (&here.story.scenes[id], Position { scene: id, ..here.at.clone() });
        let title = scene.name.iter().flat_map(|title| title.parts());
        let mut things = scene.scope.things.iter().copied().chain(here.story.lying_about(&there));
        let is_itself = |thing| scene.name.iter().any(|title| here.is_called(thing, title.parts()));
        let has_it = |thing| {
            here.is_called(thing, name)
                && (!is_here || is_itself(thing))
                && here.story.is_in_sight(thing, &there)
        };
        id != here.at.scene && (title.clone().any(is_head) || things.any(has_it))
    };
    // What is here leads only as far as next door.
    route(here, is_it)
        .filter(|steps| !is_here || steps.len() == 1)
        .map(|steps| walking(steps, here))
}

/// "Hop in": the one thing here that can be entered with no harm.
pub fn way_in(here: &Situation) -> Meaning {
    let enters = |&id: &Id<Choice>| {
        here.story.choices[id].phrases.iter().any(|phrase| phrase.action.means(Basic::Enter))
            && here.story.is_harmless(here.at, id)
    };
    match here.listed_choices().filter(enters).collect::<Vec<_>>()[..] {
        [only] => Meaning::guess(only),
        _ => Meaning::cannot(format!("It isn't clear where to. {}", exits(here))),
    }
}

/// The open ways up and down, the way up first.
fn ways_up_and_down<'a>(here: &'a Situation) -> impl Iterator<Item = Id<Choice>> + 'a {
    ["up", "down"].into_iter().flat_map(move |way| {
        here.listed_choices().filter(move |&id| way_of(&here.story.choices[id], here) == Some(way))
    })
}

pub fn leads_up_or_down(here: &Situation) -> bool {
    ways_up_and_down(here).next().is_some()
}

/// To climb, take or use stairs is to go up them, or down if that is the only way that they go.
pub fn stairs(attempt: &Attempt, named: Argument, here: &Situation) -> Option<Meaning> {
    let action = &attempt.action;
    let is_going =
        [Basic::Go, Basic::Take, Basic::Use].into_iter().any(|verb| action.can_mean(verb));
    let is_alone = attempt.arguments().count() == 1 && !named.referent.is_held(here);
    let is_meant = is_going && is_alone && named.noun().head()[0].is(Class::Stairs);
    ways_up_and_down(here).next().filter(|_| is_meant).map(Meaning::guess)
}

/// A walk stops where something happens, and short of a step that would end the story.
fn walking(mut steps: Vec<Id<Choice>>, here: &Situation) -> Meaning {
    let (story, mut at) = (here.story, here.at.clone());
    for (count, &step) in steps.iter().enumerate() {
        let (next, leads) = story.follow(&at, step);
        let is_last = count + 1 == steps.len();
        let made = match story.is_open(step, &at) && !leads.is_final() {
            false if count == 0 => return Meaning::guess(step),
            false => count,
            true if !is_last && story.is_eventful(&at, step) => count + 1,
            true => {
                at = next;
                continue;
            }
        };
        steps.truncate(made);
        return Meaning::PartWay(steps);
    }
    Meaning::Picked(steps)
}

/// The shortest way to a scene by steps that can all be retraced.
fn route(here: &Situation, is_goal: impl Fn(Id<Scene>) -> bool) -> Option<Vec<Id<Choice>>> {
    let story = here.story;
    let mut at = here.at.clone();
    let mut arrivals = HashMap::from([(at.scene, None)]);
    let mut frontier = VecDeque::from([at.scene]);
    while let Some(scene) = frontier.pop_front() {
        if is_goal(scene) {
            let back = std::iter::successors(arrivals[&scene], |(from, _)| arrivals[from]);
            let mut steps: Vec<_> = back.map(|(_, step)| step).collect();
            steps.reverse();
            return Some(steps);
        }
        at.scene = scene;
        for step in story.listed_choices(&at).filter(|&step| story.is_reversible(&at, step)) {
            let next = story.walk(step).filter(|next| !arrivals.contains_key(next));
            arrivals.extend(next.map(|next| (next, Some((scene, step)))));
            frontier.extend(next);
        }
    }
    None
}

pub fn back(attempt: &Attempt, here: &Situation) -> Meaning {
    let is_back =
        |&step: &Id<Choice>| here.came_from.is_some() && here.story.walk(step) == here.came_from;
    here.listed_choices()
        .find(is_back)
        .map_or_else(|| no_way(here), |step| Meaning::of_choice(step, attempt))
}

/// The only way on, if there is just one. To offer one that spends a card would spoil a puzzle.
pub fn onward(here: &Situation) -> Meaning {
    let only_leads = |&id: &Id<Choice>| {
        let does = &here.story.choices[id].does;
        !does.has_effects() && here.story.destination(does.leads).is_some()
    };
    match here.listed_choices().filter(only_leads).collect::<Vec<_>>()[..] {
        [only] => Meaning::guess(only),
        _ => Meaning::cannot(exits(here)),
    }
}

pub fn no_way(here: &Situation) -> Meaning {
    Meaning::cannot(format!("You can't go that way. {}", exits(here)))
}

/// For a way that is named by a thing, which may well be one of those that are open.
pub fn which_way(here: &Situation) -> Meaning {
    Meaning::cannot(format!("I'm not sure which way you mean. {}", exits(here)))
}

/// Whether a choice is, or looks like, a way out. One that needs a card is a puzzle's answer.
pub fn is_exit(choice: &Choice, here: &Situation) -> bool {
    let goes = |phrase: &Phrase| {
        [Basic::Go, Basic::Leave, Basic::Enter].into_iter().any(|verb| phrase.action.means(verb))
    };
    let does = &choice.does;
    let leads = here.story.destination(does.leads).is_some();
    let is_plain = !does.has_effects()
        && (leads || does.leads != Leads::Nowhere && choice.phrases.iter().any(goes));
    !choice.is_secret && (choice.is_exit || is_plain)
}

/// The direction of an exit that has one.
pub fn way_of<'a>(choice: &'a Choice, here: &Situation) -> Option<&'a str> {
    let action = &choice.phrases.first().filter(|_| is_exit(choice, here))?.action;
    let way = action
        .objects
        .first()
        .filter(|first| first.role == Role::Way && action.means(Basic::Go))?;
    Some(&way.noun.words[0].text)
}

/// A way out that kills is listed like any other, so the list gives nothing away.
pub fn exits(here: &Situation) -> String {
    let at = here.at;
    let exits = || here.choices().map(|(_, choice)| choice).filter(|choice| is_exit(choice, here));
    let open = exits().filter(|choice| choice.does.when.holds(at));
    let barred =
        exits().filter(|choice| !choice.does.when.holds(at) && choice.otherwise.applies(at));
    let barred = barred.filter(|choice| here.story.destination(choice.does.leads).is_some());
    let open = match list(open.map(|choice| &choice.label), "or") {
        ways if ways.is_empty() => "There is no way out that you can simply take.".to_owned(),
        ways => format!("You could try to {ways}."),
    };
    match list(barred.map(|choice| &choice.label), "or") {
        ways if ways.is_empty() => open,
        ways => format!("{open} For now, you can't {ways}."),
    }
}
