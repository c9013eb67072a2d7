//! Lines that ask for several harmless moves at once: "go to the kitchen", "take all".

use std::collections::{HashSet, VecDeque};

use super::Situation;
use super::line::Line;
use super::meaning::Meaning;
use crate::games::jacques::language::{Name, Slot};
use crate::games::jacques::story::{Choice, Id, Position, Scene};

/// The meaning of a line that is a scene's title, with or without a verb of going.
pub fn journey(line: &Line, here: &Situation) -> Option<Meaning> {
    let scene = named_scene(line, here)?;
    match route(here, scene) {
        Some(steps) if steps.is_empty() && line.verbs.is_empty() => None,
        Some(steps) if steps.is_empty() => Some(Meaning::Stock("You are there already.".into())),
        Some(steps) => Some(Meaning::Several(steps)),
        None if line.verbs.is_empty() => None,
        None => Some(Meaning::Stock("There is no way there from here, as things stand.".into())),
    }
}

fn named_scene(line: &Line, here: &Situation) -> Option<Id<Scene>> {
    let go = here.story.verbs.named("go")?;
    let is_going = line.verbs.is_empty() || line.verbs.iter().any(|(verb, _)| *verb == go);
    if !is_going || line.words.iter().any(|word| word.is_refused) {
        return None;
    }
    here.story.scenes.find(|scene| {
        let Some(title) = Name::new(&scene.page.title) else { return false };
        let mut found = (0..line.words.len()).filter_map(|start| title.at(&line.forms, start));
        let things = || line.nouns.iter().map(|&(_, places)| places);
        found.any(|title| {
            line.unexplained().all(|at| title.has(at)) && things().all(|at| at.overlaps(title))
        })
    })
}

/// The shortest way to a scene by steps that can all be retraced.
fn route(here: &Situation, goal: Id<Scene>) -> Option<Vec<Id<Choice>>> {
    let story = here.story;
    let mut seen = HashSet::from([here.at.scene]);
    let mut frontier = VecDeque::from([(here.at.clone(), Vec::new())]);
    while let Some((at, steps)) = frontier.pop_front() {
        if at.scene == goal {
            return Some(steps);
        }
        for step in story.open_choices(&at).filter(|&step| story.is_reversible(&at, step)) {
            let next = story.follow(&at, step);
            if seen.insert(next.scene) {
                frontier.push_back((next, [&steps[..], &[step]].concat()));
            }
        }
    }
    None
}

/// "Take all" is every choice that is listed as taking something, and that does nothing else.
pub fn take_all(here: &Situation) -> Meaning {
    let story = here.story;
    let take = story.verbs.named("take").map(Slot::Verb);
    let is_taking = |&choice: &Id<Choice>| {
        let listed = story.choices[choice].phrases.first();
        story.is_gain(choice) && listed.and_then(|phrase| phrase.slots().next()) == take.as_ref()
    };
    match in_turn(story.open_choices(here.at).filter(is_taking), here) {
        choices if choices.is_empty() => Meaning::Stock("Name what you want to take.".into()),
        choices => Meaning::Several(choices),
    }
}

/// Leaves out any choice that an earlier one would shut.
pub fn in_turn(choices: impl Iterator<Item = Id<Choice>>, here: &Situation) -> Vec<Id<Choice>> {
    let mut at: Position = here.at.clone();
    let is_open = |&choice: &Id<Choice>| {
        let is_open = here.story.choices[choice].when.holds(&at.facts);
        if is_open {
            at = here.story.follow(&at, choice);
        }
        is_open
    };
    choices.filter(is_open).collect()
}
