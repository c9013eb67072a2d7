//! Who plays whom, in which seats, with which seed.

use crate::engine::grammar::count;
use crate::engine::{Failure, Seat, Seed};

const MOST_ENTRANTS: usize = 32;

/// Every set of entrants that fills a table plays the same seeds.
pub struct Schedule {
    pub entrants: usize,
    tables: Vec<Vec<usize>>,
    /// Game `n` of a table has this seed plus `n`, so any one can be watched with `--seed`.
    pub first: Seed,
    pub seeds: u64,
    /// How many times each seed is played, with everyone one seat further on each time.
    turns: u64,
}

/// One game of a schedule.
pub struct Fixture {
    pub seed: Seed,
    /// By seat: places in `--players`, from 0.
    pub entrants: Vec<usize>,
}

impl Fixture {
    pub fn entrant(&self, seat: Seat) -> usize {
        self.entrants[seat.index()]
    }
}

impl Schedule {
    pub fn new(
        entrants: usize,
        seats: usize,
        first: Seed,
        seeds: u32,
        swaps: bool,
    ) -> Result<Self, Failure> {
        let trouble = if entrants > MOST_ENTRANTS {
            format!("A match has at most {MOST_ENTRANTS} players.")
        } else if entrants < seats && (entrants != 2 || seats % 2 == 1 || seats > Seat::MOST) {
            format!("{} can't fill {seats} seats.", count(entrants, "player"))
        } else if seats == 0 {
            "A table needs a seat.".to_owned()
        } else {
            // Two players at a larger table take every other seat.
            let alternating = (entrants < seats).then(|| vec![[0, 1].repeat(seats / 2)]);
            let seated = |set| evenly_seated(set, entrants);
            let tables = alternating
                .unwrap_or_else(|| sets(entrants, seats).into_iter().map(seated).collect());
            let turns = if swaps { seats.min(entrants) as u64 } else { 1 };
            return Ok(Self { entrants, tables, first, seeds: seeds.into(), turns });
        };
        Err(Failure::Unusable(trouble))
    }

    pub fn games(&self) -> u64 {
        self.games_a_seed() * self.seeds
    }

    /// They are played together, so that a match can stop after any seed.
    pub fn games_a_seed(&self) -> u64 {
        self.tables.len() as u64 * self.turns
    }

    pub fn is_round_robin(&self) -> bool {
        self.tables.len() > 1
    }

    pub fn keeps_seats(&self) -> bool {
        !self.is_round_robin() && self.turns == 1
    }

    pub fn fixture(&self, number: u64) -> Fixture {
        let (turn, pairing) = (number % self.turns, number / self.turns);
        let (later, table) =
            (pairing / self.tables.len() as u64, pairing % self.tables.len() as u64);
        let mut entrants = self.tables[table as usize].clone();
        // Or else a rating would depend on the order of the list, since seats aren't equal.
        let moved = turn + if self.is_round_robin() { later } else { 0 };
        let seats = entrants.len() as u64;
        entrants.rotate_left((moved % seats) as usize);
        Fixture { seed: Seed(self.first.0.wrapping_add(later)), entrants }
    }
}

/// With the entrants in a ring, the first seat goes to the one after the widest gap. So in the games
/// of one seed everybody has each seat about as often, and a seed that favours a seat favours nobody.
fn evenly_seated(mut set: Vec<usize>, entrants: usize) -> Vec<usize> {
    let gap_before =
        |at: usize| (set[at] + entrants - set[(at + set.len() - 1) % set.len()]) % entrants;
    let first = (0..set.len()).rev().max_by_key(|&at| gap_before(at)).unwrap_or(0);
    set.rotate_left(first);
    set
}

/// Every way to choose `size` of the numbers below `end`.
fn sets(end: usize, size: usize) -> Vec<Vec<usize>> {
    let Some(fewer) = size.checked_sub(1) else { return vec![Vec::new()] };
    let ending_in = |last| sets(last, fewer).into_iter().map(move |set| [set, vec![last]].concat());
    (fewer..end).flat_map(ending_in).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn games(entrants: usize, seats: usize, seeds: u32, swaps: bool) -> Vec<(u64, Vec<usize>)> {
        let schedule = Schedule::new(entrants, seats, Seed(7), seeds, swaps).unwrap();
        let fixtures = (0..schedule.games()).map(|number| schedule.fixture(number));
        fixtures.map(|fixture| (fixture.seed.0, fixture.entrants)).collect()
    }

    #[test]
    fn a_swap_gives_everyone_each_seed_in_each_seat() {
        assert_eq!(games(2, 2, 2, false), [(7, vec![0, 1]), (8, vec![0, 1])]);
        let seatings = [vec![0, 1, 2], vec![1, 2, 0], vec![2, 0, 1]];
        assert_eq!(games(3, 3, 1, true), seatings.map(|seating| (7, seating)));
    }

    #[test]
    fn a_round_robin_has_every_table_and_shares_the_first_seat() {
        let seatings: Vec<_> = games(3, 2, 2, false).into_iter().map(|game| game.1).collect();
        assert_eq!(seatings, [[0, 1], [2, 0], [1, 2], [1, 0], [0, 2], [2, 1]]);
        assert_eq!(games(2, 4, 1, true), [(7, vec![0, 1, 0, 1]), (7, vec![1, 0, 1, 0])]);
        assert_eq!(games(6, 3, 1, false).len(), 20);
    }
}
