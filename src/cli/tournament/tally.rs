//! What the games of a match add up to. Lists are by entrant.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::Serialize;

use super::schedule::Fixture;
use super::sprt::Pairs;
use crate::driver::Fault;
use crate::engine::{Seat, Seed};

/// For each entrant. Later ones are only counted.
const MOST_FORFEITS_KEPT: u64 = 100;

/// One game, as it was played.
pub struct Played {
    pub fixture: Fixture,
    /// By seat.
    pub seats: Vec<Effort>,
    pub scores: Vec<i64>,
    pub winners: Vec<Seat>,
    /// Neither one seat nor one pair of partners won.
    pub is_shared: bool,
    /// It went on too long.
    pub is_called_off: bool,
    pub faults: Vec<(Seat, Fault)>,
}

#[derive(Clone, Default)]
pub struct Effort {
    pub moves: u64,
    pub thinking: Duration,
    /// A bot's lines that made no move.
    pub refused: u64,
}

/// What came of all the games of one seed.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct SeedResult {
    pub wins: Vec<u32>,
    /// A row for each entrant, with what it scored against each other: two for winning when they
    /// didn't, and one for winning with them.
    pub half_points: Vec<u32>,
}

impl SeedResult {
    pub fn points(&self, one: usize, other: usize) -> f64 {
        f64::from(self.half_points[one * self.wins.len() + other]) / 2.0
    }
}

/// How many seeds came out in each way.
pub type Seeds = BTreeMap<SeedResult, u64>;

/// Only whole seeds are added to it.
pub struct Tally {
    pub totals: Vec<Totals>,
    pub seeds: Seeds,
    pub forfeited: Vec<Forfeited>,
    pub ties: u64,
    pub called_off: u64,
}

#[derive(Clone, Default)]
pub struct Totals {
    pub played: u64,
    /// Games won alone or with a partner.
    pub wins: u64,
    pub forfeits: u64,
    pub effort: Effort,
    /// The seats that it has had, and the sum of their scores.
    pub seats: u64,
    pub score: f64,
}

#[derive(Clone, Serialize)]
pub struct Forfeited {
    /// Its place in `--players`, from 1.
    pub player: usize,
    pub seat: Seat,
    pub seed: Seed,
    #[serde(flatten)]
    pub why: Fault,
}

impl Tally {
    pub fn new(entrants: usize) -> Self {
        let totals = vec![Totals::default(); entrants];
        Self { totals, seeds: Seeds::new(), forfeited: Vec::new(), ties: 0, called_off: 0 }
    }

    pub fn seed_count(&self) -> u64 {
        self.seeds.values().sum()
    }

    pub fn add_seed(&mut self, games: &[Played]) {
        let entrants = self.totals.len();
        let mut seed =
            SeedResult { wins: vec![0; entrants], half_points: vec![0; entrants * entrants] };
        for game in games {
            self.add_result(game, &mut seed);
            self.add_seats(game);
        }
        *self.seeds.entry(seed).or_default() += 1;
    }

    /// An entrant that has several seats plays one game, and wins it if any of them does.
    fn add_result(&mut self, game: &Played, seed: &mut SeedResult) {
        let Played { fixture, winners, .. } = game;
        let winners: BTreeSet<usize> = winners.iter().map(|&seat| fixture.entrant(seat)).collect();
        let is_tie = game.is_shared && winners.len() != 1 && game.seats.len() > 1;
        self.ties += u64::from(is_tie);
        self.called_off += u64::from(game.is_called_off);
        for entrant in BTreeSet::from_iter(fixture.entrants.iter().copied()) {
            let has_won = !is_tie && winners.contains(&entrant);
            self.totals[entrant].played += 1;
            self.totals[entrant].wins += u64::from(has_won);
            seed.wins[entrant] += u32::from(has_won);
            for &winner in winners.iter().filter(|&&winner| winner != entrant) {
                seed.half_points[winner * self.totals.len() + entrant] +=
                    if winners.contains(&entrant) { 1 } else { 2 };
            }
        }
    }

    fn add_seats(&mut self, game: &Played) {
        for (seat, (&entrant, effort)) in game.fixture.entrants.iter().zip(&game.seats).enumerate()
        {
            let totals = &mut self.totals[entrant];
            totals.effort.moves += effort.moves;
            totals.effort.thinking += effort.thinking;
            totals.effort.refused += effort.refused;
            totals.seats += 1;
            totals.score += game.scores.get(seat).copied().unwrap_or(0) as f64;
        }
        for (seat, why) in game.faults.iter().cloned() {
            let (entrant, seed) = (game.fixture.entrant(seat), game.fixture.seed);
            self.totals[entrant].forfeits += 1;
            if self.totals[entrant].forfeits <= MOST_FORFEITS_KEPT {
                self.forfeited.push(Forfeited { player: entrant + 1, seat, seed, why });
            }
        }
    }

    /// For two entrants who play each seed twice. A game that nobody wins is a draw.
    pub fn pairs(&self) -> Pairs {
        let mut pairs = Pairs::default();
        for (seed, times) in &self.seeds {
            let quarters = 2.0 + seed.points(0, 1) - seed.points(1, 0);
            pairs[(quarters as usize).min(4)] += times;
        }
        pairs
    }
}
