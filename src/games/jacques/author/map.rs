//! A story as a Graphviz drawing.

use crate::art::Glyphs;
use crate::games::jacques::story::{Choice, Leads, Page, Story};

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
        lines.extend(
            scene
                .choices
                .iter()
                .map(|&choice| edge(story, &scene.page, &story.choices[choice], glyphs)),
        );
    }
    lines.push("}".to_owned());
    lines
}

/// A choice that has a condition is dashed.
fn edge(story: &Story, from: &Page, choice: &Choice, glyphs: Glyphs) -> String {
    let to = match choice.leads {
        Leads::Nowhere => node("scene", from),
        Leads::Scene(scene) => node("scene", &story.scenes[scene].page),
        Leads::Stage(stage) => node("stage", &story.stages[stage].page),
        Leads::Death(death) => node("death", &story.deaths[death]),
        Leads::Ending(ending) => node("ending", &story.endings[ending]),
    };
    let style = if choice.when.facts().next().is_some() { ", style=dashed" } else { "" };
    format!("  {} -> {to} [label={}{style}];", node("scene", from), quoted(&choice.label, glyphs))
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
