//! A story as a Graphviz drawing.

use crate::art::Glyphs;
use crate::games::jacques::story::{Leads, Outcome, Page, Story};

/// The lines of a DOT file: scenes are boxes, deaths octagons and endings double circles.
pub fn map(story: &Story, glyphs: Glyphs) -> Vec<String> {
    let quoted = |text: &str| quoted(text, glyphs);
    let mut lines = vec![format!("digraph {} {{", quoted(&story.title))];
    let stages = story.stages.iter().map(|stage| ("stage", &stage.page, "shape=house, style=bold"));
    let pages = stages
        .chain(story.scenes.iter().map(|scene| ("scene", &scene.page, "shape=box, style=rounded")))
        .chain(story.deaths.iter().map(|death| ("death", death, "shape=octagon, color=red")))
        .chain(story.endings.iter().map(|ending| ("ending", ending, "shape=doublecircle")));
    for (kind, page, look) in pages {
        let label = quoted(if page.title.is_empty() { &page.id } else { &page.title });
        lines.push(format!("  {} [label={label}, {look}];", node(kind, page)));
    }
    for stage in story.stages.iter() {
        let scene = node("scene", &story.scenes[stage.scene].page);
        lines.push(format!("  {} -> {scene} [style=bold];", node("stage", &stage.page)));
    }
    for scene in story.scenes.iter() {
        let from = node("scene", &scene.page);
        let chosen = scene
            .scope
            .choices
            .iter()
            .map(|&choice| &story.choices[choice])
            .filter(|choice| !choice.is_stock);
        let labelled = chosen.map(|choice| (&*choice.label, &choice.does));
        for (label, does) in labelled {
            let to = target(story, does.leads).unwrap_or(from.clone());
            lines.push(edge(&from, &to, &quoted(label), !does.when.is_always()));
            lines.extend(unsure_edges(story, &from, &quoted(label), &does.then));
        }
        lines.extend(unsure_edges(story, &from, "\"on entering\"", &scene.enter));
    }
    let general = story.everywhere.choices.iter().map(|&choice| &story.choices[choice]);
    let timed =
        story.timers.iter().map(|timer| (&story.variables[timer.moves_left].name, &timer.does));
    for (label, does) in general.map(|choice| (&choice.label, &choice.does)).chain(timed) {
        lines.extend(unsure_edges(
            story,
            "\"anywhere\"",
            &quoted(label),
            std::slice::from_ref(does),
        ));
    }
    lines.push("}".to_owned());
    lines
}

fn target(story: &Story, leads: Leads) -> Option<String> {
    Some(match leads {
        Leads::Nowhere => return None,
        Leads::Scene(scene) => node("scene", &story.scenes[scene].page),
        Leads::Stage(stage) => node("stage", &story.stages[stage].page),
        Leads::Death(death) => node("death", &story.deaths[death]),
        Leads::Ending(ending) => node("ending", &story.endings[ending]),
    })
}

/// One that has a condition is dashed.
fn edge(from: &str, to: &str, label: &str, is_unsure: bool) -> String {
    format!("  {from} -> {to} [label={label}{}];", if is_unsure { ", style=dashed" } else { "" })
}

/// Wherever some outcomes may lead.
fn unsure_edges(story: &Story, from: &str, label: &str, outcomes: &[Outcome]) -> Vec<String> {
    let targets =
        outcomes.iter().flat_map(Outcome::with_sequels).filter_map(|one| target(story, one.leads));
    targets.map(|to| edge(from, &to, label, true)).collect()
}

/// An id is only letters, digits and dashes. It is escaped, not fitted, so that two stay two.
fn node(kind: &str, page: &Page) -> String {
    format!("\"{kind}.{}\"", page.id.escape_default().to_string().replace('\\', "%"))
}

/// The glyphs are fitted first, since a stand-in may itself be a quote or a backslash. Graphviz
/// reads `&amp;` and its like in a label.
fn quoted(text: &str, glyphs: Glyphs) -> String {
    let text = glyphs.fit(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{text}\"")
}
