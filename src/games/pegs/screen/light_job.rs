//! The light on the full screen, worked out in the background.

use super::super::advice::Light;
use super::super::board::Holes;
use super::super::rules::Pegs;
use crate::engine::{Job, Runner};

#[derive(Default)]
pub struct LightJob {
    position: Option<Holes>,
    job: Option<Job<Light>>,
    light: Option<Light>,
}

impl LightJob {
    /// `None` while it is off or thinking.
    pub fn light(&self) -> Option<Light> {
        self.light
    }

    /// Keeps up with the game, or goes out if there is none.
    pub fn update(&mut self, game: Option<&Pegs>, runner: &Runner) {
        let position = game.map(|game| game.pegs);
        if position != self.position {
            let job = game.cloned().map(|game| runner.start(move |work| Light::of(&game, work)));
            *self = Self { position, job, light: None };
        }
        if let Some(light) = self.job.as_mut().and_then(Job::take) {
            (self.job, self.light) = (None, Some(light));
        }
    }
}
