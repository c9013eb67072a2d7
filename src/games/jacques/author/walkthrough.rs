//! The shortest scripts that play a story to its endings and deaths.

use super::deals::start_for;
use super::explore::{FEW_STATES, Graph, MOST_STATES};
use super::sets::{Distances, Purpose, Space};
use crate::engine::grammar::list;
use crate::engine::{Failure, Seed};
use crate::games::jacques::story::{Format, Id, Leads, List, Page, Story, Way};

#[derive(Clone, Copy)]
pub enum Goal<'a> {
    AnyEnding,
    Ending(&'a str),
    Death(&'a str),
}

/// Finds ways through one story. What it explores for one goal serves for the next.
pub struct Guide<'a> {
    story: &'a Story,
    /// With none given it starts from seed 1, and tries other deals for a goal which that lacks.
    seed: Option<Seed>,
    graph: Graph,
    /// For a goal that is beyond the graph.
    sets: Option<(Space<'a>, Distances)>,
}

const USUAL_SEED: Seed = Seed(1);

impl<'a> Guide<'a> {
    pub fn new(story: &'a Story, seed: Option<Seed>) -> Self {
        let limit = if story.format == Format::One { MOST_STATES } else { FEW_STATES };
        let start = start_for(story, seed.unwrap_or(USUAL_SEED));
        Self { story, seed, graph: Graph::explore(story, &[start], limit, |_, _| {}), sets: None }
    }

    pub fn way_to(&mut self, goal: Goal) -> Result<Way, Failure> {
        let story = self.story;
        let (wanted, name) = match goal {
            Goal::AnyEnding => (None, "an ending".to_owned()),
            Goal::Ending(id) => (
                Some(Leads::Ending(find(&story.endings, "ending", id)?)),
                format!("the ending {id}"),
            ),
            Goal::Death(id) => {
                (Some(Leads::Death(find(&story.deaths, "death", id)?)), format!("the death {id}"))
            }
        };
        let is_goal =
            |leads| wanted.map_or(matches!(leads, Leads::Ending(_)), |wanted| wanted == leads);
        let reached = self.graph.first_led.iter().filter(|(leads, _)| is_goal(**leads));
        if let Some(&(state, last)) =
            reached.map(|(_, by)| by).min_by_key(|(state, last)| (*state, last.index()))
        {
            let moves = [self.graph.way_to(state), vec![last]].concat();
            return Ok(Way::new(story, self.seed.or(Some(USUAL_SEED)), &moves));
        }
        let way = (story.format == Format::Two).then(|| self.searched(is_goal)).flatten();
        let is_sure = self.sets.as_ref().map_or(self.graph.is_complete, |sets| sets.0.is_sound());
        let dealt =
            self.seed.filter(|_| story.deals() > 1).map(|seed| format!(" with seed {seed}"));
        way.ok_or_else(|| match is_sure {
            true => Failure::Failed(format!(
                "There is no way to {name}{}. See why with: arcade story check",
                dealt.unwrap_or_default()
            )),
            false => Failure::Undecided(format!(
                "Incomplete: no way to {name} was found within the limit of 2 million states."
            )),
        })
    }

    fn searched(&mut self, is_wanted: impl Fn(Leads) -> bool) -> Option<Way> {
        let story = self.story;
        if self.sets.is_none() {
            let mut space = Space::explore(story, Purpose::Walkthrough)?;
            let distances = Distances::new(&mut space, self.seed.or(Some(USUAL_SEED)));
            self.sets = Some((space, distances));
        }
        let (space, distances) = self.sets.as_mut()?;
        let goal = space.on_the_brink(&is_wanted);
        let mut path = distances.way_into(space, goal);
        if path.is_none() && self.seed.is_none() {
            path = Distances::new(space, None).way_into(space, goal);
        }
        let mut path = path?;
        let last = story
            .open_choices(&path.end)
            .find(|&choice| is_wanted(story.follow(&path.end, choice).1))?;
        path.moves.push(last);
        Some(Way::new(story, Some(path.seed), &path.moves))
    }
}

fn find(pages: &List<Page>, kind: &str, id: &str) -> Result<Id<Page>, Failure> {
    pages.find(|page| page.id == id).ok_or_else(|| {
        let known = list(pages.iter().map(|page| &page.id), "and");
        let known = if known.is_empty() { "none" } else { &known };
        Failure::Unusable(format!("The story has no {kind} called \"{id}\". It has {known}."))
    })
}
