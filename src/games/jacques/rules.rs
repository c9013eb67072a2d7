//! The rules, which know no story.
//!
//! A story is a run of stages, each a set of scenes. A move is one of the scene's open choices: it
//! may change the cards, items and flags, and may lead to a scene, a stage, a death or an ending.
//! A death goes back to the start of the stage, with what was held then, or in some stories to
//! just before the fatal move. It can't be undone.
//! Any ending wins, and the score is the number of deaths.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::flags::Flags;
use super::story::{AfterDeath, Choice, FactKind, Id, Leads, Page, Part, Position, Scene, Story};
use crate::engine::cards::Card;
use crate::engine::{Chance, Game, Outcome, Refusal, Seat, Secrets, Turn, Undo, Viewer};

#[derive(Clone)]
pub struct Jacques {
    story: Arc<Story>,
    at: Position,
    /// Where the stage began.
    checkpoint: Position,
    came_from: Option<Id<Scene>>,
    latest: Option<Arc<Latest>>,
    deaths: u32,
}

/// The last move, from which it can be told part by part.
pub struct Latest {
    pub from: Position,
    pub choice: Id<Choice>,
    pub leads: Leads,
}

/// A choice's id, `scene.choice`, which outlives any change to its words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move(pub String);

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        match text.trim().split_once('.') {
            Some(_) => Ok(Self(text.trim().to_owned())),
            None => Err(Refusal::new("A story's move is written scene.choice.")),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct View {
    pub story: String,
    pub stage: String,
    pub scene: String,
    pub cards: Vec<Card>,
    pub items: Vec<String>,
    pub flags: Flags,
    pub choices: Vec<Move>,
    pub came_from: Option<String>,
    pub deaths: u32,
    pub ending: Option<String>,
    #[serde(skip)]
    pub(super) latest: Option<Arc<Latest>>,
}

/// Each holds an id.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Chose(String),
    Entered(String),
    Began(String),
    Died(String),
    Ended(String),
}

impl Jacques {
    fn latest_led(&self) -> Option<Leads> {
        self.latest.as_ref().map(|latest| latest.leads)
    }

    fn ending(&self) -> Option<&Page> {
        match self.latest_led()? {
            Leads::Ending(ending) => Some(&self.story.endings[ending]),
            _ => None,
        }
    }

    fn event(&self, leads: Leads) -> Option<Event> {
        let story = &self.story;
        Some(match leads {
            Leads::Nowhere => return None,
            Leads::Scene(scene) => Event::Entered(story.scenes[scene].page.id.clone()),
            Leads::Stage(stage) => Event::Began(story.stages[stage].page.id.clone()),
            Leads::Death(death) => Event::Died(story.deaths[death].id.clone()),
            Leads::Ending(ending) => Event::Ended(story.endings[ending].id.clone()),
        })
    }
}

impl Game for Jacques {
    type Move = Move;
    type View = View;
    type Event = Event;
    type Setup = Arc<Story>;

    const SECRETS: Secrets = Secrets::None;
    const UNDO: Undo = Undo::Aided;

    fn new(story: &Arc<Story>, _seats: usize, chance: &mut Chance) -> Self {
        let (story, at) = (Arc::clone(story), story.dealt(chance));
        Self { story, checkpoint: at.clone(), at, came_from: None, latest: None, deaths: 0 }
    }

    fn scores(&self) -> Vec<i64> {
        vec![self.deaths.into()]
    }

    fn turn(&self) -> Turn {
        match self.ending() {
            Some(_) => Turn::Over(Outcome { winners: vec![Seat::FIRST], scores: self.scores() }),
            None => Turn::of(Seat::FIRST),
        }
    }

    fn view(&self, _viewer: Viewer) -> View {
        let Self { story, at, .. } = self;
        let listed = story.listed_choices(at).filter(|_| self.ending().is_none());
        View {
            story: story.source.name(),
            stage: story.stages[at.stage].page.id.clone(),
            scene: story.scenes[at.scene].page.id.clone(),
            cards: story.hand(at),
            items: story.items(at),
            flags: Flags::Of(Arc::clone(story), at.clone()),
            choices: listed.map(|id| Move(story.choices[id].id.clone())).collect(),
            came_from: self.came_from.map(|scene| story.scenes[scene].page.id.clone()),
            deaths: self.deaths,
            ending: self.ending().map(|ending| ending.id.clone()),
            latest: self.latest.clone(),
        }
    }

    fn moves(view: &View) -> Vec<Move> {
        view.choices.clone()
    }

    fn play(&mut self, _seat: Seat, mv: Move, _chance: &mut Chance) -> Result<Vec<Event>, Refusal> {
        let story = Arc::clone(&self.story);
        let is_open =
            |choice: &Id<Choice>| self.ending().is_none() && story.is_open(*choice, &self.at);
        let Some(choice) = story.ids.choices.get(&mv.0).copied().filter(is_open) else {
            let stage = &story.stages[self.at.stage].page.title;
            return Err(Refusal::new(format!(
                "The story has no such choice at this point of \"{stage}\"."
            )));
        };
        let mut events = vec![Event::Chose(mv.0)];
        let (after, leads) = story.play(&self.at, choice, |part, _| {
            if let Part::Led(leads) = part {
                events.extend(self.event(leads));
            }
        });
        let from = std::mem::replace(&mut self.at, after);
        match (leads, story.after_death) {
            (Leads::Nowhere | Leads::Ending(_), _) => {}
            (Leads::Scene(_), _) => self.came_from = Some(from.scene),
            (Leads::Stage(_), _) => (self.checkpoint, self.came_from) = (self.at.clone(), None),
            (Leads::Death(_), AfterDeath::Move) => self.at = from.clone(),
            (Leads::Death(_), AfterDeath::Stage) => {
                (self.at, self.came_from) = (self.checkpoint.clone(), None);
            }
        }
        self.deaths += u32::from(matches!(leads, Leads::Death(_)));
        self.latest = Some(Arc::new(Latest { from, choice, leads }));
        Ok(events)
    }
}

impl Jacques {
    pub fn can_undo(&self) -> Result<(), Refusal> {
        match self.latest_led() {
            Some(Leads::Death(_)) if self.story.after_death == AfterDeath::Move => Err(
                Refusal::new("A death can't be undone, but the fatal move has been taken back."),
            ),
            Some(Leads::Death(_)) => Err(Refusal::new(
                "A death can't be undone. You are back at the start of the stage.",
            )),
            _ => Ok(()),
        }
    }

    pub fn is_checkpoint(&self) -> bool {
        matches!(self.latest_led(), None | Some(Leads::Stage(_) | Leads::Death(_)))
    }
}

impl View {
    /// The position that this shows, in the story that it came from.
    pub fn position(&self, story: &Story) -> Position {
        let flags = match &self.flags {
            Flags::Of(_, at) => return at.clone(),
            Flags::Named(flags) => flags,
        };
        let (ids, start) = (&story.ids, story.start());
        let is_true = |&id: &Id<_>| match story.facts[id].kind {
            FactKind::Card(card) => self.cards.contains(&card),
            FactKind::Item => self.items.contains(&story.facts[id].name),
            FactKind::Flag | FactKind::Once | FactKind::Question => {
                flags.contains(&story.facts[id].name)
            }
        };
        Position {
            stage: ids.stages.get(&self.stage).copied().unwrap_or(start.stage),
            scene: ids.scenes.get(&self.scene).copied().unwrap_or(start.scene),
            facts: story.facts.ids().filter(is_true).collect(),
            ..start
        }
    }
}
