//! The starts that a story can have, and the seeds that give them.

use crate::engine::{Chance, Seed, Stream};
use crate::games::jacques::story::{Position, Story};

/// Enough to meet any one of a few thousand deals.
const MOST_SEEDS_TRIED: u64 = 50_000;

pub fn start_for(story: &Story, seed: Seed) -> Position {
    story.dealt(&mut Chance::new(seed, Stream::Deal))
}

/// The lowest seed whose start is wanted.
pub fn first_seed(story: &Story, is_wanted: impl Fn(&Position) -> bool) -> Option<Seed> {
    let mut seeds = (1..=if story.deals() == 1 { 1 } else { MOST_SEEDS_TRIED }).map(Seed);
    seeds.find(|&seed| is_wanted(&start_for(story, seed)))
}
