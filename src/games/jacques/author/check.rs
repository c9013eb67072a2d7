//! Finding a story's faults: those that can be read off the file, and those that show in play.

use std::collections::HashSet;

use unicode_width::UnicodeWidthStr;

use super::explore::{Graph, State};
use crate::engine::Failure;
use crate::games::jacques::parser::{Situation, choices_made_by};
use crate::games::jacques::story::{
    Choice, FactKind, Fault, Id, Leads, Page, Picture, Position, Scene, Source, Story, closest,
    load,
};

/// What fits inside the frame of an 80-column screen.
const WIDEST_PICTURE: usize = 76;

/// Writing out the way to each of thousands of faults would take longer than finding them.
pub const MOST_FAULTS_SHOWN: usize = 50;

pub struct Report {
    pub story: Story,
    /// In the file's order.
    pub faults: Vec<Fault>,
    pub extent: Extent,
}

/// How much of the story was explored.
#[derive(Debug, PartialEq, Eq)]
pub enum Extent {
    /// It can't be played until its faults are mended.
    Unplayable,
    Incomplete(usize),
    Complete(usize),
}

pub fn check(source: Source, limit: usize) -> Result<Report, Failure> {
    let (story, mut faults) = load(source)?;
    let extent =
        if faults.is_empty() { play_out(&story, limit, &mut faults) } else { Extent::Unplayable };
    faults.extend(never_given(&story));
    faults.extend(story.pages().flat_map(|page| &page.pictures).filter_map(too_wide));
    faults.sort_by_key(|fault| fault.span.start);
    Ok(Report { story, faults, extent })
}

fn never_given(story: &Story) -> Vec<Fault> {
    let wanting = story.facts.iter().filter(|fact| !fact.is_given);
    let asked = wanting.filter_map(|fact| Some((fact, fact.asked_at.as_ref()?)));
    let faults = asked.enumerate().map(|(count, (fact, span))| {
        let name = &fact.name;
        let (problem, key) = match fact.kind {
            FactKind::Flag => (format!("the flag `{name}` is never set"), "set"),
            _ => (format!("`{name}` is never held"), "gain"),
        };
        let given =
            story.facts.iter().filter(|other| other.is_given && fact.kind == FactKind::Flag);
        let likely =
            (count < MOST_FAULTS_SHOWN).then(|| closest(name, given.map(|other| &*other.name)));
        let fix = match likely.flatten() {
            Some(other) => format!("did you mean `{other}`?"),
            None => format!("add {key} = \"{name}\" to a choice, or drop the condition"),
        };
        Fault::new(span, problem, fix)
    });
    faults.collect()
}

fn too_wide(picture: &Picture) -> Option<Fault> {
    let widths = (1..).zip(&picture.rows).map(|(row, text)| (text.width(), row));
    let (width, row) = widths.max().filter(|&(width, _)| width > WIDEST_PICTURE)?;
    let problem = format!("this picture is too wide: its row {row} has {width} columns");
    Some(Fault::new(&picture.span, problem, format!("cut it to {WIDEST_PICTURE} columns or fewer")))
}

fn play_out(story: &Story, limit: usize, faults: &mut Vec<Fault>) -> Extent {
    let mut tour = Tour {
        story,
        found: Vec::new(),
        unhinted: HashSet::new(),
        met: vec![Vec::new(); story.choices.len()],
        clashing: HashSet::new(),
    };
    let graph = Graph::explore(story, limit, |state, at| tour.visit(state, at));
    let mut found = tour.found;
    if graph.is_complete {
        faults.extend(unreachable(story, &graph));
        found.extend(traps(story, &graph));
    }
    found.sort_by_key(|(fault, _)| fault.span.start);
    for (count, (fault, state)) in found.into_iter().enumerate() {
        let labels = || graph.way_to(state).into_iter().map(|id| story.choices[id].label.clone());
        faults.push(if count < MOST_FAULTS_SHOWN {
            fault.reached_by(labels().collect())
        } else {
            fault
        });
    }
    let states = graph.nodes.len();
    if graph.is_complete { Extent::Complete(states) } else { Extent::Incomplete(states - 1) }
}

/// Looks at each state as it is explored. A fault is noted once, at the first state to show it.
struct Tour<'a> {
    story: &'a Story,
    found: Vec<(Fault, State)>,
    unhinted: HashSet<Id<Scene>>,
    /// For each choice, which of its scene's choices it has been open beside.
    met: Vec<Vec<bool>>,
    clashing: HashSet<Id<Choice>>,
}

impl Tour<'_> {
    fn visit(&mut self, state: State, at: &Position) {
        let story = self.story;
        if !story.hints(at).applies(&at.facts) && self.unhinted.insert(at.scene) {
            let Page { id, span, .. } = &story.scenes[at.scene].page;
            let fix = "add hints = [\"a nudge\", \"the answer\"] to the scene or to its stage";
            self.found.push((
                Fault::new(span, format!("there is no hint in the scene `{id}`"), fix),
                state,
            ));
        }
        let open: Vec<_> = story.open_choices(at).collect();
        for &choice in &open {
            if self.meets_a_stranger(choice, &open, &story.scenes[at.scene])
                && !self.clashing.contains(&choice)
            {
                let fault = self.clash(choice, &Situation::new(story, at, None));
                self.found.extend(fault.map(|fault| (fault, state)));
            }
        }
    }

    /// Phrases clash in pairs, so a choice needs trying again only in new company.
    fn meets_a_stranger(&mut self, choice: Id<Choice>, open: &[Id<Choice>], scene: &Scene) -> bool {
        let met = &mut self.met[choice.index()];
        met.resize(scene.choices.len(), false);
        // A scene's choices are numbered in a row.
        let places = open.iter().map(|other| other.index() - scene.choices[0].index());
        places.fold(false, |is_new, place| !std::mem::replace(&mut met[place], true) | is_new)
    }

    /// Tries each of a choice's phrases on the real parser.
    fn clash(&mut self, id: Id<Choice>, here: &Situation) -> Option<Fault> {
        let (story, choice) = (self.story, &self.story.choices[id]);
        let written = choice.phrases.iter().filter(|phrase| !phrase.is_implied);
        let mut readings = written.map(|phrase| (phrase, choices_made_by(&phrase.text, here)));
        let (phrase, made) = readings.find(|(_, made)| *made != [id])?;
        let rival = made.into_iter().find(|&rival| rival != id);
        self.clashing.extend([id].into_iter().chain(rival));
        let (text, own) = (&phrase.text, &choice.id);
        Some(match rival {
            Some(rival) => Fault::new(
                &phrase.span,
                format!("\"{text}\" fits two choices, `{own}` and `{}`", story.choices[rival].id),
                "give each a word of its own, or use `if` and `unless` so that only one is open",
            ),
            None => Fault::new(
                &phrase.span,
                format!("typing \"{text}\" doesn't make the choice `{own}`"),
                "say it with a verb and a noun",
            ),
        })
    }
}

fn unreachable(story: &Story, graph: &Graph) -> Vec<Fault> {
    let is_made = |choice: &Id<Choice>| graph.first_open[choice.index()].is_some();
    let made = || story.choices.ids().filter(is_made).map(|choice| &story.choices[choice]);
    let start = story.start();
    let mut reached: HashSet<Leads> = made().map(|choice| choice.leads).collect();
    reached.extend(made().filter_map(|choice| story.destination(choice)).map(Leads::Scene));
    reached.extend([Leads::Stage(start.stage), Leads::Scene(start.scene)]);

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

    let visited = story.scenes.ids().filter(|&scene| reached.contains(&Leads::Scene(scene)));
    let shut =
        visited.flat_map(|scene| &story.scenes[scene].choices).filter(|choice| !is_made(choice));
    let lost_choices = shut.map(|&choice| {
        let Choice { id, span, .. } = &story.choices[choice];
        let fix = "its `if`, `unless` and `card` never hold together in this scene: loosen them";
        Fault::new(span, format!("the choice `{id}` is unreachable"), fix)
    });
    lost_pages.chain(lost_choices).collect()
}

/// Names the choice that springs each trap, rather than every state inside it.
fn traps(story: &Story, graph: &Graph) -> Vec<(Fault, State)> {
    let is_trap = graph.traps();
    if is_trap[0] {
        let fix = "give end = \"an-ending\" to a choice that can be made";
        let start = &story.stages[story.start().stage].page.span;
        return vec![(Fault::new(start, "no ending can be won from the start", fix), 0)];
    }
    let mut named = HashSet::new();
    let sprung = (0..).zip(&graph.nodes).filter_map(|(state, node): (State, _)| {
        let (from, choice) = node.parent?;
        let is_new = is_trap[state as usize] && !is_trap[from as usize] && named.insert(choice);
        let Choice { id, span, .. } = &story.choices[choice];
        let fix = match node.starts_stage {
            true => "a death only comes back to this stage: use `if` to keep the player out until they have what it needs",
            false => "add a way on, a way back, or a death, which restarts the stage",
        };
        is_new.then(|| (Fault::new(span, format!("no ending can be won after `{id}`"), fix), state))
    });
    sprung.collect()
}
