//! A limit on how often something is done, which lets a short burst through.

use std::time::{Duration, Instant};

/// A token bucket, kept as the time at which it will be full again.
pub struct Allowance {
    burst: u32,
    /// How long one token takes to come back.
    every: Duration,
    full_at: Option<Instant>,
}

impl Allowance {
    pub const fn new(burst: u32, every: Duration) -> Self {
        Self { burst, every, full_at: None }
    }

    /// How long it is until there is a token; zero if there is one now.
    pub fn wait(&self, now: Instant) -> Duration {
        let owed = self.full_at.map_or(Duration::ZERO, |at| at.saturating_duration_since(now));
        owed.saturating_sub(self.every * (self.burst - 1))
    }

    pub fn spend(&mut self, now: Instant) {
        self.spend_many(1, now);
    }

    pub fn spend_many(&mut self, tokens: u32, now: Instant) {
        self.full_at = Some(self.full_at.map_or(now, |at| at.max(now)) + self.every * tokens);
    }
}
