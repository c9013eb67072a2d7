//! The shortest script to an ending or a death.

use super::explore::{Graph, MOST_STATES};
use crate::engine::Failure;
use crate::engine::grammar::list;
use crate::games::jacques::story::{Id, Leads, List, Page, Story};

#[derive(Clone, Copy)]
pub enum Goal<'a> {
    AnyEnding,
    Ending(&'a str),
    Death(&'a str),
}

/// The phrases to type, one for each move.
pub fn walkthrough<'a>(story: &'a Story, goal: Goal) -> Result<Vec<&'a str>, Failure> {
    let (wanted, name) = match goal {
        Goal::AnyEnding => (None, "an ending".to_owned()),
        Goal::Ending(id) => {
            (Some(Leads::Ending(find(&story.endings, "ending", id)?)), format!("the ending {id}"))
        }
        Goal::Death(id) => {
            (Some(Leads::Death(find(&story.deaths, "death", id)?)), format!("the death {id}"))
        }
    };
    let is_goal =
        |leads| wanted.map_or(matches!(leads, Leads::Ending(_)), |wanted| wanted == leads);
    let graph = Graph::explore(story, MOST_STATES, |_, _| {});
    let finishing = story.choices.ids().filter(|&choice| is_goal(story.choices[choice].leads));
    let reached = finishing.filter_map(|choice| Some((graph.first_open[choice.index()]?, choice)));
    let Some((state, last)) = reached.min_by_key(|&(state, _)| state) else {
        return Err(match graph.is_complete {
            true => Failure::Failed(format!(
                "There is no way to {name}. See why with: arcade story check"
            )),
            false => Failure::Undecided(format!(
                "Incomplete: no way to {name} was found within the limit of 2 million states."
            )),
        });
    };
    let way = graph.way_to(state).into_iter().chain([last]);
    Ok(way.map(|choice| story.choices[choice].label.as_str()).collect())
}

fn find(pages: &List<Page>, kind: &str, id: &str) -> Result<Id<Page>, Failure> {
    pages.find(|page| page.id == id).ok_or_else(|| {
        let known = list(pages.iter().map(|page| &page.id), "and");
        let known = if known.is_empty() { "none" } else { &known };
        Failure::Unusable(format!("The story has no {kind} called \"{id}\". It has {known}."))
    })
}
