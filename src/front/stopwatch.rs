//! Times a person's answer in a race, from the moment that there is something to see.

use std::time::{Duration, Instant};

use crate::cabinet::Race;

/// A key that comes again this soon is being held down or mashed, not pressed.
pub const HELD_WITHIN: Duration = Duration::from_millis(150);

#[derive(Clone, Copy)]
pub struct Stopwatch {
    pub race: Race,
    shown: Instant,
}

impl Stopwatch {
    pub fn start(race: Race, shown: Instant) -> Self {
        Self { race, shown }
    }

    /// `None` for a key from before the start.
    pub fn reaction(&self, pressed: Instant) -> Option<Duration> {
        pressed.checked_duration_since(self.shown)
    }

    pub fn is_beaten(&self, now: Instant) -> bool {
        self.race.rival.is_some_and(|rival| now >= self.shown + rival)
    }

    pub fn has_lapsed(&self, now: Instant) -> bool {
        now >= self.shown + self.race.lapse
    }

    /// When the rival answers, and after that when the waiting ends.
    pub fn next_change(&self, now: Instant) -> Instant {
        self.shown + self.race.rival.filter(|_| !self.is_beaten(now)).unwrap_or(self.race.lapse)
    }
}
