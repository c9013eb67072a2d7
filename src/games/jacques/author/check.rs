//! Finding a story's faults: those that can be read off the file, and those that show in play.

use std::collections::HashSet;

use super::MOST_FAULTS_SHOWN;
use super::nouns::unexaminable;
use super::reading::{never_asked, never_given, too_wide};
use super::sets::{Distances, Purpose, Reach, Space, States};
use super::tour::{Tour, general_hints};
use crate::engine::Failure;
use crate::games::jacques::story::{
    AfterDeath, Choice, Fault, Id, Leads, Position, Source, Story, Way, load,
};

pub struct Report {
    pub story: Story,
    /// Likely causes come before what they may have caused, and otherwise in the file's order.
    pub faults: Vec<Fault>,
    pub warnings: Vec<Fault>,
    pub extent: Extent,
}

/// How much of the story was explored.
#[derive(Debug, PartialEq, Eq)]
pub enum Extent {
    /// Its faults must be mended first.
    Unplayed,
    Incomplete(usize),
    Complete(usize),
}

/// `limit` is how much the sets may hold.
pub fn check(source: Source, limit: usize) -> Result<Report, Failure> {
    let (story, mut faults) = load(source)?;
    let (slips, never_true) = never_given(&story);
    faults.extend(slips);
    // A misspelt name shuts a door, and all that lay behind it would be reported too.
    let (extent, mut in_play) = match faults.is_empty() {
        true => play_out(&story, limit),
        false => (Extent::Unplayed, Vec::new()),
    };
    faults.extend(never_true);
    faults.extend(story.pages().flat_map(|page| &page.pictures).filter_map(too_wide));
    let mut warnings = story.warnings.clone();
    warnings.extend(never_asked(&story).filter(|_| extent != Extent::Unplayed));
    warnings.extend(
        story.scenes.ids().filter_map(|scene| unexaminable(&story, scene)).take(MOST_FAULTS_SHOWN),
    );
    for list in [&mut faults, &mut in_play, &mut warnings] {
        list.sort_by_key(|fault| fault.span.start);
    }
    faults.extend(in_play);
    Ok(Report { story, faults, warnings, extent })
}

fn play_out(story: &Story, limit: usize) -> (Extent, Vec<Fault>) {
    let Some(mut reach) = Space::new(story, Purpose::Check, limit).map(Reach::explore) else {
        return (Extent::Incomplete(0), Vec::new());
    };
    let mut faults = unreachable(story, reach.choices_made(), reach.pages_reached());
    let mut found = traps(story, &mut reach);
    found.extend(toured(story, &mut reach));
    found.sort_by_key(|(fault, ..)| fault.span.start);
    let states = reach.count();
    if !reach.space.is_sound() {
        return (Extent::Incomplete(states), Vec::new());
    }
    // The faults are sure even if the ways to them are too much to find.
    let mut distances = Distances::new(&mut reach.space, None);
    for (count, (fault, states, last)) in found.into_iter().enumerate() {
        let path = (count < MOST_FAULTS_SHOWN)
            .then(|| distances.way_into(&mut reach.space, &states))
            .flatten();
        let way = path.map(|path| {
            Way::new(story, Some(path.seed), &[path.moves, Vec::from_iter(last)].concat())
        });
        faults.push(Fault { way, ..fault });
    }
    (Extent::Complete(states), faults)
}

/// A fault, the states that show it, and perhaps a last choice to make from one.
type Found = (Fault, States, Option<Id<Choice>>);

/// Names the choice that springs each trap, rather than every state inside it.
fn traps(story: &Story, reach: &mut Reach) -> Vec<Found> {
    let traps = reach.traps();
    let lost_starts = reach.starts_in(&traps);
    if !lost_starts.is_empty() {
        return vec![(lost_from_the_start(story), lost_starts, None)];
    }
    let entrances = reach.entrances(&traps, MOST_FAULTS_SHOWN).into_iter();
    entrances
        .map(|(choice, leads, from)| {
            (lost_after(story, choice, matches!(leads, Leads::Stage(_))), from, Some(choice))
        })
        .collect()
}

/// The faults that show in a single state.
fn toured(story: &Story, reach: &mut Reach) -> Vec<Found> {
    let (mut tour, mut shown, unhinted) = (Tour::of(story), Vec::new(), !general_hints(story));
    let mut visit =
        |at: &Position| shown.extend(tour.visit(at).into_iter().map(|fault| (at.scene, fault)));
    for scene in story.scenes.ids() {
        let states =
            reach.space.select(reach.in_scene(scene), &!story.scenes[scene].hints.condition());
        let states = reach.space.select(states, &unhinted);
        reach.sample(&states).iter().for_each(&mut visit);
    }
    reach.visit_samples(visit);
    shown
        .into_iter()
        .map(|(scene, (fault, condition))| {
            (fault, reach.space.select(reach.in_scene(scene), &condition), None)
        })
        .collect()
}

fn lost_from_the_start(story: &Story) -> Fault {
    let fix = "give end = \"an-ending\" to a choice that can be made";
    let start = &story.stages[story.start().stage].page.span;
    Fault::new(start, "no ending can be won from the start", fix)
}

fn lost_after(story: &Story, choice: Id<Choice>, starts_stage: bool) -> Fault {
    let Choice { id, span, .. } = &story.choices[choice];
    let fix = match (story.after_death, starts_stage) {
        (AfterDeath::Move, _) => {
            "add a way on or a way back, or use `if` so that it can't be done too soon"
        }
        (_, true) => {
            "a death only comes back to this stage: use `if` to keep the player out until they have what it needs"
        }
        (_, false) => "add a way on, a way back, or a death, which restarts the stage",
    };
    Fault::new(span, format!("no ending can be won after `{id}`"), fix)
}

fn unreachable(
    story: &Story,
    made: impl Iterator<Item = Id<Choice>>,
    mut reached: HashSet<Leads>,
) -> Vec<Fault> {
    reached.insert(Leads::Stage(story.start().stage));
    let scenes: Vec<_> = reached.iter().filter_map(|&leads| story.destination(leads)).collect();
    reached.extend(scenes.into_iter().map(Leads::Scene));

    let pages = (story
        .stages
        .ids()
        .map(|id| (Leads::Stage(id), &story.stages[id].page, "stage", "stage")))
    .chain(story.scenes.ids().map(|id| (Leads::Scene(id), &story.scenes[id].page, "scene", "go")))
    .chain(story.deaths.ids().map(|id| (Leads::Death(id), &story.deaths[id], "death", "die")))
    .chain(story.endings.ids().map(|id| (Leads::Ending(id), &story.endings[id], "ending", "end")));
    let lost_pages =
        pages.filter(|(way, ..)| !reached.contains(way)).map(|(_, page, kind, key)| {
            let fix =
                format!("give {key} = \"{}\" to a choice that can be made, or remove it", page.id);
            Fault::new(&page.span, format!("the {kind} `{}` is unreachable", page.id), fix)
        });

    // One table may be many choices, of which one that can be made is enough.
    let mut spoken_for: HashSet<_> = made.map(|choice| &story.choices[choice].span).collect();
    let visited = story.scenes.ids().filter(|&scene| reached.contains(&Leads::Scene(scene)));
    let scopes = visited.map(|scene| &story.scenes[scene].scope).chain([&story.everywhere]);
    let all = scopes.flat_map(|scope| &scope.choices).map(|&choice| &story.choices[choice]);
    let shut = all.filter(|choice| !choice.is_stock && spoken_for.insert(&choice.span));
    let lost_choices = shut.map(|Choice { id, span, .. }| {
        let fix = "its `if`, `unless` and `card` never hold together in this scene: loosen them";
        Fault::new(span, format!("the choice `{id}` is unreachable"), fix)
    });
    lost_pages.chain(lost_choices).collect()
}
