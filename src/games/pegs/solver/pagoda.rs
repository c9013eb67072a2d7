//! Pagoda functions: weights for the holes under which no jump makes a position heavier.
//!
//! A position that weighs less than the lightest possible last peg is lost. No function is
//! written down for any board: the search learns the ones it needs from the positions it meets.

use super::super::board::{Board, Holes, Jump};
use super::lookup::Lookup;
use super::simplex::Simplex;
use super::symmetry::Symmetries;

/// How many functions are weighed at once.
const LANES: usize = 64;
/// More functions than this take longer to weigh than they save.
const MOST: usize = 3 * LANES;
/// Keeps the weight of 64 pegs within an `i16`.
const HEAVIEST: f64 = 400.0;

#[derive(PartialEq)]
struct Pagoda {
    weights: Vec<i16>,
    /// The weight of the lightest finish.
    floor: i16,
}

impl Pagoda {
    /// The function with these weights, if it is one. Every proof rests on this check.
    fn checked(board: &Board, finishes: Holes, weights: Vec<i16>) -> Option<Self> {
        let floor = finishes.iter().map(|hole| weights[hole]).min()?;
        let pagoda = Self { weights, floor };
        board.jumps().iter().all(|&jump| pagoda.cost(jump) >= 0).then_some(pagoda)
    }

    fn cost(&self, jump: Jump) -> i16 {
        self.weights[jump.from] + self.weights[jump.over] - self.weights[jump.to]
    }

    fn refutes(&self, pegs: Holes) -> bool {
        pegs.iter().map(|hole| self.weights[hole]).sum::<i16>() < self.floor
    }
}

/// The smallest multiple of these fractions that is all whole numbers.
fn whole(fractions: &[f64]) -> Option<Vec<i16>> {
    let sizes = || fractions.iter().map(|x| x.abs()).filter(|&x| x > 1e-6);
    let (least, most) = (sizes().reduce(f64::min)?, sizes().reduce(f64::max)?);
    let mut scales = (1..=16).map(|n| f64::from(n) / least).take_while(|s| s * most <= HEAVIEST);
    let is_whole = |x: f64| (x - x.round()).abs() < 1e-3;
    let scale = scales.find(|scale| fractions.iter().all(|x| is_whole(x * scale)))?;
    Some(fractions.iter().map(|x| (x * scale).round() as i16).collect())
}

/// The functions learnt so far, for one board and one set of finishes.
pub struct Pagodas<'a> {
    board: &'a Board,
    finishes: Holes,
    simplex: Simplex,
    known: Vec<Pagoda>,
    scales: Vec<Scales>,
}

impl<'a> Pagodas<'a> {
    pub fn new(board: &'a Board, finishes: Holes) -> Self {
        let simplex = Simplex::new(board, finishes);
        Self { board, finishes, simplex, known: Vec::new(), scales: Vec::new() }
    }

    /// Whether a function that is already known rules this position out.
    pub fn refute(&self, pegs: Holes) -> bool {
        self.scales.iter().any(|scales| scales.refute(pegs))
    }

    /// Looks for a function against each of these positions, and its mirror images with it.
    pub fn learn(&mut self, positions: impl Iterator<Item = Holes>, symmetries: &Symmetries) {
        for pegs in positions {
            if self.known.len() + symmetries.maps().len() > MOST {
                break;
            }
            if self.known.iter().any(|pagoda| pagoda.refutes(pegs)) {
                continue;
            }
            let Some(weights) = self.simplex.refute(pegs).and_then(whole) else { continue };
            for map in symmetries.maps() {
                let image = map.iter().map(|&hole| weights[hole]).collect();
                let pagoda = Pagoda::checked(self.board, self.finishes, image);
                self.known.extend(pagoda.filter(|pagoda| !self.known.contains(pagoda)));
            }
        }
        self.scales = self.known.chunks(LANES).map(|some| Scales::new(self.board, some)).collect();
    }
}

/// Weighs a position under many functions at once.
struct Scales {
    weights: Lookup<i16, LANES>,
    floors: [i16; LANES],
}

impl Scales {
    fn new(board: &Board, pagodas: &[Pagoda]) -> Self {
        let lanes = |value: &dyn Fn(&Pagoda) -> i16| {
            std::array::from_fn(|lane| pagodas.get(lane).map_or(0, value))
        };
        let weight = |hole: usize, peg| lanes(&|pagoda| pagoda.weights[hole] * i16::from(peg));
        Self { weights: Lookup::new(board, weight), floors: lanes(&|pagoda| pagoda.floor) }
    }

    fn refute(&self, pegs: Holes) -> bool {
        // Without an early exit, this becomes a few vector comparisons.
        let lanes = self.weights.sum(pegs).into_iter().zip(self.floors);
        lanes.fold(false, |lost, (weight, floor)| lost | (weight < floor))
    }
}
