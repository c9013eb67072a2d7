//! The starts that a story can have, and the seeds that give them.

use crate::engine::{Chance, Seed, Stream};
use crate::games::jacques::story::{Position, Story};

/// Enough to meet any one of a few thousand deals.
const MOST_SEEDS_TRIED: u64 = 50_000;

pub fn start_for(story: &Story, seed: Seed) -> Position {
    story.dealt(&mut Chance::new(seed, Stream::Deal))
}

pub fn all_starts(story: &Story) -> Vec<Position> {
    let start = |mut number: usize| {
        story.start_with(|count| {
            let digit = number % count;
            number /= count;
            digit
        })
    };
    (0..story.deals()).map(start).collect()
}

/// The lowest seed whose start is wanted, and that start.
pub fn first_seed(
    story: &Story,
    is_wanted: impl Fn(&Position) -> bool,
) -> Option<(Seed, Position)> {
    let seeds = (1..=if story.deals() == 1 { 1 } else { MOST_SEEDS_TRIED }).map(Seed);
    seeds.map(|seed| (seed, start_for(story, seed))).find(|(_, start)| is_wanted(start))
}
