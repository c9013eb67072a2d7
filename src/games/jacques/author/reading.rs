//! The faults that can be read off a story, without playing it.

use unicode_width::UnicodeWidthStr;

use super::MOST_FAULTS_SHOWN;
use crate::games::jacques::story::{Fact, FactKind, Fault, Picture, Story, closest};

/// What fits inside the frame of an 80-column screen.
const WIDEST_PICTURE: usize = 76;

/// Facts that are asked about and never true: those that are likely slips for another, and the rest.
pub fn never_given(story: &Story) -> (Vec<Fault>, Vec<Fault>) {
    let wanting = story.facts.iter().filter(|fact| fact.given_at.is_none());
    let asked = wanting.filter_map(|fact| Some((fact, fact.asked_at.as_ref()?)));
    let (mut slips, mut others) = (Vec::new(), Vec::new());
    for (count, (fact, span)) in asked.enumerate() {
        let name = &fact.name;
        let (problem, key) = match fact.kind {
            FactKind::Flag => (format!("the flag `{name}` is never set"), "set"),
            _ => (format!("`{name}` is never held"), "gain"),
        };
        // Any name of one letter is a slip away from any other.
        let is_early = count < MOST_FAULTS_SHOWN && fact.kind == FactKind::Flag && name.len() > 1;
        let given = story.facts.iter().filter(|other| other.given_at.is_some());
        if let Some(item) = is_early.then(|| story.item_also_called(name)).flatten() {
            let problem = format!("`{name}` is only another name for the item `{item}`");
            slips.push(Fault::new(
                span,
                problem,
                format!("an item goes by its first name: write `{item}`"),
            ));
        } else if let Some(other) =
            is_early.then(|| closest(name, given.map(|other| &*other.name))).flatten()
        {
            slips.push(Fault::new(span, problem, format!("did you mean `{other}`?")));
        } else {
            let fix = format!("add {key} = \"{name}\" to a choice, or drop the condition");
            others.push(Fault::new(span, problem, fix));
        }
    }
    (slips, others)
}

/// A thing's status shows in the stock answers, so it needs no condition.
pub fn never_asked(story: &Story) -> impl Iterator<Item = Fault> {
    let states = story.things.iter().flat_map(|thing| thing.statuses).flatten();
    let states: Vec<_> = states.collect();
    let flags = story.facts.ids().filter(move |id| !states.contains(id)).map(|id| &story.facts[id]);
    flags.filter_map(|Fact { name, kind, given_at, asked_at }| {
        let span = given_at.as_ref().filter(|_| *kind == FactKind::Flag && asked_at.is_none())?;
        let fix = format!("ask about it with if = \"{name}\" or unless, or don't set it");
        Some(Fault::warning(span, format!("the flag `{name}` is set but never read"), fix))
    })
}

pub fn too_wide(picture: &Picture) -> Option<Fault> {
    let widths = (1..).zip(&picture.rows).map(|(row, text)| (text.width(), row));
    let (width, row) = widths.max().filter(|&(width, _)| width > WIDEST_PICTURE)?;
    let problem = format!("this picture is too wide: its row {row} has {width} columns");
    Some(Fault::new(&picture.span, problem, format!("cut it to {WIDEST_PICTURE} columns or fewer")))
}
