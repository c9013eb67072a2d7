//! One seat's slaps over a game.

use super::moves::Millis;
use super::pace;
use super::view::Event;
use crate::engine::Seat;

#[derive(Default)]
pub struct Tally {
    /// In order, each with whether it won the pile.
    pub good: Vec<(Millis, bool)>,
    pub false_ones: usize,
}

impl Tally {
    pub fn of(events: &[Event], seat: Seat) -> Self {
        let mut tally = Self::default();
        for event in events {
            let Event::Settled(settled) = event else { continue };
            let Some(slap) = settled.slaps.iter().find(|slap| slap.seat == seat) else { continue };
            tally.good.extend(settled.pattern.map(|_| (slap.time, settled.taker() == Some(seat))));
            tally.false_ones += usize::from(slap.penalty.is_some());
        }
        tally
    }

    pub fn won(&self) -> usize {
        self.good.iter().filter(|(_, won)| *won).count()
    }

    pub fn best(&self) -> Option<Millis> {
        self.good.iter().map(|(time, _)| *time).min()
    }

    pub fn median(&self) -> Option<Millis> {
        pace::median(self.good.iter().map(|(time, _)| *time))
    }

    /// The last few good slaps, and the longest time among them, which is never nothing.
    pub fn latest(&self, most: usize) -> (&[(Millis, bool)], u32) {
        let latest = &self.good[self.good.len().saturating_sub(most)..];
        (latest, latest.iter().map(|(time, _)| time.0).max().unwrap_or(0).max(1))
    }
}
