//! What the solver has to say of the position on the screen, worked out in the background.

use super::super::board::Holes;
use super::super::rules::Pegs;
use crate::engine::{Job, Progress, Runner};

pub struct Solving<T> {
    position: Option<Holes>,
    job: Option<Job<T>>,
    /// `None` while it isn't wanted, or isn't ready.
    pub answer: Option<T>,
}

impl<T> Default for Solving<T> {
    fn default() -> Self {
        Self { position: None, job: None, answer: None }
    }
}

impl<T: Send + 'static> Solving<T> {
    /// Keeps up with the game, or stops if there is none.
    pub fn update(
        &mut self,
        game: Option<&Pegs>,
        runner: &Runner,
        work: impl FnOnce(&Pegs, &Progress) -> T + Send + 'static,
    ) {
        let position = game.map(|game| game.pegs);
        if position != self.position {
            let job = game.cloned().map(|game| runner.start(move |progress| work(&game, progress)));
            *self = Self { position, job, answer: None };
        }
        if let Some(answer) = self.job.as_mut().and_then(Job::take) {
            (self.job, self.answer) = (None, Some(answer));
        }
    }
}
