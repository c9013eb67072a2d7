//! The rules, which know no story.
//!
//! A story is a run of stages, each a set of scenes. A move is one of the scene's open choices: it
//! may change the cards, items and flags, and may lead to a scene, a stage, a death or an ending.
//! A death goes back to the start of the stage, with what was held then, and can't be undone.
//! Any ending wins, and the score is the number of deaths.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::flags::Flags;
use super::story::{Choice, FactKind, Id, Leads, Page, Position, Scene, Story};
use crate::engine::cards::Card;
use crate::engine::{Chance, Game, Outcome, Refusal, Seat, Turn};

#[derive(Clone)]
pub struct Jacques {
    story: Arc<Story>,
    at: Position,
    /// Where the stage began.
    checkpoint: Position,
    came_from: Option<Id<Scene>>,
    latest: Option<Id<Choice>>,
    deaths: u32,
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
        self.latest.map(|choice| self.story.choices[choice].leads)
    }

    fn ending(&self) -> Option<&Page> {
        match self.latest_led()? {
            Leads::Ending(ending) => Some(&self.story.endings[ending]),
            _ => None,
        }
    }

    fn open_choices(&self) -> impl Iterator<Item = Id<Choice>> {
        self.story.open_choices(&self.at).filter(|_| self.ending().is_none())
    }
}

impl Game for Jacques {
    type Move = Move;
    type View = View;
    type Event = Event;
    type Setup = Arc<Story>;

    const UNDO: bool = true;

    fn new(story: &Arc<Story>, _seats: usize, _chance: &mut Chance) -> Self {
        let (story, at) = (Arc::clone(story), story.start());
        Self { story, checkpoint: at.clone(), at, came_from: None, latest: None, deaths: 0 }
    }

    fn turn(&self) -> Turn {
        let scores = vec![self.deaths.into()];
        match self.ending() {
            Some(_) => Turn::Over(Outcome { winners: vec![Seat::FIRST], scores }),
            None => Turn::of(Seat::FIRST),
        }
    }

    fn view(&self, _seat: Seat) -> View {
        let Self { story, at, .. } = self;
        View {
            story: story.source.name(),
            stage: story.stages[at.stage].page.id.clone(),
            scene: story.scenes[at.scene].page.id.clone(),
            cards: story.hand(&at.facts),
            items: story.items(&at.facts),
            flags: Flags::Of(Arc::clone(story), at.facts.clone()),
            choices: self.open_choices().map(|id| Move(story.choices[id].id.clone())).collect(),
            came_from: self.came_from.map(|scene| story.scenes[scene].page.id.clone()),
            deaths: self.deaths,
            ending: self.ending().map(|ending| ending.id.clone()),
        }
    }

    fn moves(view: &View) -> Vec<Move> {
        view.choices.clone()
    }

    fn play(&mut self, _seat: Seat, mv: Move, _chance: &mut Chance) -> Result<Vec<Event>, Refusal> {
        let story = Arc::clone(&self.story);
        let Some(choice) = self.open_choices().find(|&open| story.choices[open].id == mv.0) else {
            let stage = &story.stages[self.at.stage].page.title;
            return Err(Refusal::new(format!(
                "The story has no such choice at this point of \"{stage}\"."
            )));
        };
        let from = self.at.scene;
        (self.at, self.latest) = (story.follow(&self.at, choice), Some(choice));
        let sequel = match story.choices[choice].leads {
            Leads::Nowhere => None,
            Leads::Scene(scene) => {
                self.came_from = Some(from);
                Some(Event::Entered(story.scenes[scene].page.id.clone()))
            }
            Leads::Stage(stage) => {
                (self.checkpoint, self.came_from) = (self.at.clone(), None);
                Some(Event::Began(story.stages[stage].page.id.clone()))
            }
            Leads::Death(death) => {
                (self.at, self.came_from) = (self.checkpoint.clone(), None);
                self.deaths += 1;
                Some(Event::Died(story.deaths[death].id.clone()))
            }
            Leads::Ending(ending) => Some(Event::Ended(story.endings[ending].id.clone())),
        };
        Ok([Event::Chose(mv.0)].into_iter().chain(sequel).collect())
    }
}

impl Jacques {
    pub fn can_undo(&self) -> Result<(), Refusal> {
        match self.latest_led() {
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
        let (ids, start) = (&story.ids, story.start());
        let mut facts = self.flags.facts(story);
        for &id in &story.holdable {
            let is_held = match story.facts[id].kind {
                FactKind::Card(card) => self.cards.contains(&card),
                _ => self.items.contains(&story.facts[id].name),
            };
            facts.set(id, is_held);
        }
        Position {
            stage: ids.stages.get(&self.stage).copied().unwrap_or(start.stage),
            scene: ids.scenes.get(&self.scene).copied().unwrap_or(start.scene),
            facts,
        }
    }
}
