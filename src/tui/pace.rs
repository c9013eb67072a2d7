//! The timeline of one move: a hold, a motion, and perhaps a rest before whatever comes next.

use std::time::{Duration, Instant};

use crate::playable::{Beat, Phase};

const FRAME: Duration = Duration::from_millis(25);

pub struct Pace {
    began: Instant,
    arrival: Duration,
    hold_ends: Instant,
    motion_ends: Instant,
    rest_ends: Instant,
    /// The position has had its moment before something covers it.
    pub has_lingered: bool,
}

impl Pace {
    pub fn new(now: Instant) -> Self {
        Self { has_lingered: true, ..Self::of_move(now, &Beat::default()) }
    }

    pub fn of_move(now: Instant, &Beat { arrival, hold, motion, .. }: &Beat) -> Self {
        let motion_ends = now + hold + motion;
        Self {
            began: now,
            arrival,
            hold_ends: now + hold,
            motion_ends,
            rest_ends: motion_ends,
            has_lingered: false,
        }
    }

    pub fn phase(&self, now: Instant) -> Phase {
        if now < self.hold_ends {
            Phase::Holding
        } else if now < self.motion_ends {
            Phase::Moving(
                (now - self.hold_ends).div_duration_f32(self.motion_ends - self.hold_ends),
            )
        } else {
            Phase::Settled
        }
    }

    pub fn arrival(&self, now: Instant) -> f32 {
        if now < self.began + self.arrival {
            (now - self.began).div_duration_f32(self.arrival)
        } else {
            1.0
        }
    }

    pub const fn ends(&self) -> Instant {
        self.rest_ends
    }

    pub fn is_done(&self, now: Instant) -> bool {
        now >= self.rest_ends
    }

    pub fn rest(&mut self, now: Instant, length: Duration) {
        self.rest_ends = self.motion_ends.max(now) + length;
    }

    /// Ends the motion and the rest. A hold can't be skipped.
    pub fn skip(&mut self, now: Instant) {
        if now >= self.hold_ends {
            (self.motion_ends, self.rest_ends) = (self.hold_ends, self.hold_ends);
        }
    }

    pub fn next_change(&self, now: Instant) -> Option<Instant> {
        match self.phase(now) {
            Phase::Holding if self.arrival(now) < 1.0 => Some(now + FRAME),
            Phase::Holding => Some(self.hold_ends),
            Phase::Moving(_) => Some(self.motion_ends.min(now + FRAME)),
            Phase::Settled => (now < self.rest_ends).then_some(self.rest_ends),
        }
    }
}
