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
    /// Cards that could have been slapped, and weren't.
    pub missed: usize,
}

impl Tally {
    pub fn of(events: &[Event], seat: Seat) -> Self {
        let mut tally = Self::default();
        for event in events {
            let Event::Settled(settled) = event else { continue };
            let Some(slap) = settled.slaps.iter().find(|slap| slap.seat == seat) else {
                tally.missed += usize::from(settled.pattern.is_some());
                continue;
            };
            tally.good.extend(settled.pattern.map(|_| (slap.time, settled.taker() == Some(seat))));
            tally.false_ones += usize::from(slap.penalty.is_some());
        }
        tally
    }

    pub fn won(&self) -> usize {
        self.good.iter().filter(|(_, won)| *won).count()
    }

    /// Of all the slaps that were made or called for, the share that were both.
    pub fn accuracy(&self) -> Option<f32> {
        let all = self.good.len() + self.false_ones + self.missed;
        (all > 0).then(|| self.good.len() as f32 / all as f32)
    }

    /// The mean time, in which a false slap or a missed one counts as a whole second.
    pub fn mean_with_faults(&self) -> Option<u32> {
        const FAULT: u32 = 1000;
        let faults = std::iter::repeat_n(FAULT, self.false_ones + self.missed);
        let times: Vec<u32> =
            self.good.iter().map(|(time, _)| time.0.min(FAULT)).chain(faults).collect();
        times.iter().sum::<u32>().checked_div(times.len() as u32)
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
