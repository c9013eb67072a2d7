//! The figures of a game, counted from its events.

use super::position::Throw;
use super::rule_set::Rules;
use super::rules::{Both, Event, SEATS};
use crate::playable::Figure;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub turns: usize,
    /// How many throws went each distance.
    pub throws: [usize; 5],
    pub captures: usize,
    pub rosettes: usize,
    /// Turns in which no piece moved.
    pub skipped: usize,
}

impl Tally {
    pub fn of(rules: Rules, events: &[Event]) -> Both<Self> {
        let mut tallies = Both::<Self>::default();
        for turn in events.chunk_by(|a, b| a.seat() == b.seat()) {
            let tally = &mut tallies[turn[0].seat()];
            tally.turns += 1;
            tally.skipped += usize::from(matches!(turn, [_, Event::Stuck { .. }]));
            for &event in turn {
                match event {
                    Event::Threw { coins, .. } => tally.throws[coins.throw(rules).index()] += 1,
                    Event::Moved { to, captured, .. } => {
                        tally.captures += usize::from(captured);
                        tally.rosettes += usize::from(rules.path.is_rosette(to));
                    }
                    Event::Stuck { .. } | Event::Stayed { .. } => {}
                }
            }
        }
        tallies
    }

    pub fn count(&self, throw: Throw) -> usize {
        self.throws[throw.index()]
    }

    pub fn thrown(&self) -> usize {
        self.throws.iter().sum()
    }

    /// Each throw that there can be, how often it came, and how often fair coins would give it.
    pub fn against_odds(&self, rules: Rules) -> impl Iterator<Item = (Throw, usize, f32)> {
        rules
            .throws()
            .map(|(throw, chance)| (throw, self.count(throw), self.thrown() as f32 * chance))
    }
}

pub fn figures(tallies: &Both<Tally>) -> Vec<Figure> {
    let figure =
        |label, of: fn(&Tally) -> usize| Figure::new(label, SEATS.map(|seat| of(&tallies[seat])));
    vec![
        figure("Turns", |tally| tally.turns),
        figure("Throws", Tally::thrown),
        figure("Captures", |tally| tally.captures),
        figure("Rosettes", |tally| tally.rosettes),
        figure("Skipped turns", |tally| tally.skipped),
    ]
}
