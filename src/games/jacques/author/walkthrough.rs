//! The shortest scripts that play a story to its endings and deaths.

use super::sets::{Distances, MOST_ENTRIES, Purpose, Space};
use crate::engine::grammar::list;
use crate::engine::{Failure, Seed};
use crate::games::jacques::story::{Id, Leads, List, Page, Story, Way};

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
    /// `None` if the rules have too many cases.
    sets: Option<(Space<'a>, Distances)>,
}

const USUAL_SEED: Seed = Seed(1);

impl<'a> Guide<'a> {
    pub fn new(story: &'a Story, seed: Option<Seed>) -> Self {
        let from_start = |mut space| {
            let distances = Distances::new(&mut space, seed.or(Some(USUAL_SEED)));
            (space, distances)
        };
        Self {
            story,
            seed,
            sets: Space::new(story, Purpose::Walkthrough, MOST_ENTRIES).map(from_start),
        }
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
        let way = self.searched(is_goal);
        let is_sure = self.sets.as_ref().is_some_and(|sets| sets.0.is_sound());
        let dealt =
            self.seed.filter(|_| story.deals() > 1).map(|seed| format!(" with seed {seed}"));
        way.ok_or_else(|| match is_sure {
            true => Failure::Failed(format!(
                "There is no way to {name}{}. See why with: arcade story check",
                dealt.unwrap_or_default()
            )),
            false => Failure::Undecided(format!(
                "Incomplete: no way to {name} was found before the search met its limit."
            )),
        })
    }

    fn searched(&mut self, is_wanted: impl Fn(Leads) -> bool) -> Option<Way> {
        let (space, distances) = self.sets.as_mut()?;
        let mut path = distances.way_to(space, &is_wanted);
        if path.is_none() && self.seed.is_none() && self.story.deals() > 1 {
            path = Distances::new(space, None).way_to(space, &is_wanted);
        }
        path.map(|path| Way::new(self.story, Some(path.seed), &path.moves))
    }
}

fn find(pages: &List<Page>, kind: &str, id: &str) -> Result<Id<Page>, Failure> {
    pages.find(|page| page.id == id).ok_or_else(|| {
        let known = list(pages.iter().map(|page| &page.id), "and");
        let known = if known.is_empty() { "none" } else { &known };
        Failure::Unusable(format!("The story has no {kind} called \"{id}\". It has {known}."))
    })
}
