//! Getting about: the ways out, the way back, the way to a place, and the places seen so far.

use std::collections::{HashMap, VecDeque};

use super::deed::Deed;
use super::meaning::Meaning;
use super::situation::Situation;
use crate::engine::grammar::list;
use crate::games::jacques::language::{Role, Sentence};
use crate::games::jacques::story::{Choice, Id, Leads, Position, Scene};

/// The meaning of a deed that is a scene's title, with or without a verb of going.
pub fn journey(deed: &Deed, here: &Situation) -> Option<Meaning> {
    let (sentence, mut nouns) = (&deed.sentence, deed.nouns());
    let is_going =
        sentence.verb.is_none() || sentence.verb_means("go") || sentence.verb_means("leave");
    let place = nouns.next().filter(|_| is_going && nouns.next().is_none())?;
    let is_goal = place.role() == Role::Target
        || place.role() == Role::Direct && !sentence.verb_means("leave");
    let name = Some(place.object.noun.name()).filter(|name| is_goal && here.names_a_place(name))?;
    match route(here, |scene| here.is_place_called(&here.story.scenes[scene], name)) {
        Some(steps) if !steps.is_empty() => Some(walking(steps, here)),
        _ if sentence.verb.is_none() && place.referent.is_present(here) => None,
        Some(_) => Some(Meaning::Description(vec!["You are there already.".into()])),
        None => Some(Meaning::cannot("There is no way there from here, as things stand.")),
    }
}

/// A walk stops where something happens, and short of a step that would end the story.
fn walking(mut steps: Vec<Id<Choice>>, here: &Situation) -> Meaning {
    let (story, mut at) = (here.story, here.at.clone());
    for (count, &step) in steps.iter().enumerate() {
        let (next, leads) = story.follow(&at, step);
        let is_last = count + 1 == steps.len();
        let made = match story.is_open(step, &at) && !leads.is_final() {
            false if count == 0 => return Meaning::Guess(step),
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
    Meaning::Several(steps)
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

pub fn back(here: &Situation) -> Meaning {
    let is_back =
        |&step: &Id<Choice>| here.came_from.is_some() && here.story.walk(step) == here.came_from;
    here.listed_choices().find(is_back).map_or_else(|| no_way(here), Meaning::Choose)
}

/// The only way on, if there is just one. To offer one that spends a card would spoil a puzzle.
pub fn onward(here: &Situation) -> Meaning {
    let only_leads = |&id: &Id<Choice>| {
        let does = &here.story.choices[id].does;
        !does.has_effects() && here.story.destination(does.leads).is_some()
    };
    match here.listed_choices().filter(only_leads).collect::<Vec<_>>()[..] {
        [only] => Meaning::Guess(only),
        _ => Meaning::cannot(exits(here)),
    }
}

pub fn no_way(here: &Situation) -> Meaning {
    Meaning::cannot(format!("You can't go that way. {}", exits(here)))
}

/// Whether a choice is, or looks like, a way out. One that needs a card is a puzzle's answer.
fn is_exit(choice: &Choice, here: &Situation) -> bool {
    let goes = |sentence: &Sentence| matches!(sentence.meaning(), Some("go" | "leave" | "enter"));
    let mut sentences = choice.phrases.iter().filter_map(|phrase| here.sentence(phrase));
    let does = &choice.does;
    let leads = here.story.destination(does.leads).is_some();
    let is_plain =
        !does.has_effects() && (leads || does.leads != Leads::Nowhere && sentences.any(goes));
    !choice.is_secret && (choice.is_exit || is_plain)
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

/// A line for each place that has been seen, with the ways that lead from it now.
pub fn map(seen: &[(Id<Scene>, String)], here: &Situation) -> Vec<String> {
    let story = here.story;
    let titles: HashMap<_, _> = seen.iter().map(|(scene, title)| (*scene, title)).collect();
    let way = |id: Id<Choice>| {
        let (choice, to) = (&story.choices[id], story.walk(id)?);
        let sentence = choice.phrases.first().and_then(|phrase| here.sentence(phrase));
        let way =
            sentence.and_then(|said| said.objects.iter().find(|object| object.role == Role::Way));
        Some(match (way, titles.get(&to)) {
            (Some(way), Some(title)) => format!("{} to {title}", way.noun),
            (Some(way), None) => format!("{} (unexplored)", way.noun),
            (None, _) => choice.label.clone(),
        })
    };
    let line = |(scene, title): &(Id<Scene>, String)| {
        let at = Position { scene: *scene, ..here.at.clone() };
        let ways: Vec<_> = story.listed_choices(&at).filter_map(way).collect();
        let mark = if *scene == here.at.scene { " (you are here)" } else { "" };
        format!("{title}{mark}{}{}", if ways.is_empty() { "" } else { ": " }, ways.join(", "))
    };
    seen.iter().map(line).collect()
}
