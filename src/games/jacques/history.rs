//! What the player can remember of the game so far: the moves made and the places seen.

use std::collections::HashMap;

use super::rules::Event;
use super::story::{Choice, Id, Scene, Stage, Story};

#[derive(Default)]
pub struct History {
    /// How many events have been noted.
    noted: usize,
    /// Each move, with its event's place.
    moves: Vec<(usize, Id<Choice>)>,
    /// In the order of first sight, each with its title. No undo or death makes one unseen.
    places: Vec<(Id<Scene>, String)>,
    /// For each of those, how many moves had been made by then.
    seen: HashMap<Id<Scene>, usize>,
    stage: Option<Id<Stage>>,
}

impl History {
    /// Catches up with the game's events, and gives the moves that have been taken back.
    pub fn follow(&mut self, events: &[Event], story: &Story) -> Vec<Id<Choice>> {
        if self.stage.is_none() {
            self.begin(story.start().stage, story);
        }
        let kept = self.moves.partition_point(|&(at, _)| at < events.len());
        let undone = self.moves.drain(kept..).rev().map(|(_, choice)| choice).collect();
        for (at, event) in events.iter().enumerate().skip(self.noted) {
            let ids = &story.ids;
            match event {
                Event::Chose(id) => {
                    self.moves.extend(ids.choices.get(id).map(|&choice| (at, choice)))
                }
                Event::Entered(id) => {
                    if let Some(&scene) = ids.scenes.get(id) {
                        self.see(scene, story);
                    }
                }
                Event::Began(id) => {
                    if let Some(&stage) = ids.stages.get(id) {
                        self.begin(stage, story);
                    }
                }
                Event::Died(_) | Event::Ended(_) => {}
            }
        }
        self.noted = events.len();
        undone
    }

    fn begin(&mut self, stage: Id<Stage>, story: &Story) {
        self.stage = Some(stage);
        self.see(story.stages[stage].scene, story);
    }

    /// A scene with no title goes under its stage's, as it does on the screen.
    fn see(&mut self, scene: Id<Scene>, story: &Story) {
        if !self.seen.contains_key(&scene) {
            self.seen.insert(scene, self.moves.len());
            let own = Some(&story.scenes[scene].page.title).filter(|title| !title.is_empty());
            let title = own.or(self.stage.map(|stage| &story.stages[stage].page.title));
            self.places.push((scene, title.cloned().unwrap_or_default()));
        }
    }

    pub fn was_seen_before_the_last_move(&self, scene: Id<Scene>) -> bool {
        self.seen.get(&scene).is_some_and(|&moves| moves != self.moves.len())
    }

    pub fn moves(&self) -> usize {
        self.moves.len()
    }

    pub fn places(&self) -> &[(Id<Scene>, String)] {
        &self.places
    }
}
