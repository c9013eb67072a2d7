//! How quickly a person slaps, as an even match learns it.

use super::moves::Millis;

/// What is assumed of somebody who hasn't slapped yet.
pub const UNKNOWN: Millis = Millis(450);
const REMEMBERED: usize = 7;
const QUICKEST: Millis = Millis(150);
const SLOWEST: Millis = Millis(1500);
const LONGEST_HEAD_START: u32 = 600;

#[derive(Clone, Default)]
pub struct Pace {
    /// The latest times, the oldest first.
    times: Vec<u32>,
    noted: usize,
}

impl Pace {
    pub fn note(&mut self, time: Millis) {
        let time = time.clamp(QUICKEST, SLOWEST).0;
        // First slaps that turn out to be far slower than a later one were dawdling.
        if self.noted < 2 * REMEMBERED {
            let dawdled = self.times.iter().take_while(|&&earlier| 5 * earlier > 7 * time).count();
            self.times.drain(..dawdled);
        }
        self.times.push(time);
        self.times.drain(..self.times.len().saturating_sub(REMEMBERED));
        self.noted += 1;
    }

    pub fn usual(&self) -> Option<Millis> {
        median(self.times.iter().copied().map(Millis))
    }

    /// What makes up for being slower than `quickest`.
    pub fn head_start(&self, quickest: Millis) -> Millis {
        let behind = self.usual().map_or(0, |usual| usual.0.saturating_sub(quickest.0));
        Millis(behind.min(LONGEST_HEAD_START) / 10 * 10)
    }
}

pub fn median(times: impl Iterator<Item = Millis>) -> Option<Millis> {
    let mut times: Vec<Millis> = times.collect();
    times.sort_unstable();
    let (lower, upper) = (times.get(times.len().checked_sub(1)? / 2)?, times[times.len() / 2]);
    Some(Millis(lower.0.midpoint(upper.0)))
}
