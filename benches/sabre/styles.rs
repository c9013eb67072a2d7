//! Fleets placed in many styles, and the computer firing at them. For the benchmark and tests.
//!
//! The styles are written without reference to the habits that the master knows, as rules that a
//! person might follow.

use std::time::Duration;

use jacks_arcade::internals::sabre::{
    Fleet, Gunnery, Navy, Placement, SIDE, Ship, Shot, Waters, afloat, aim,
};
use jacks_arcade::internals::{Chance, Level};

use crate::meter::timed;

/// A way of placing a fleet.
pub struct Style {
    pub name: &'static str,
    /// How often a cell is accepted for a ship, from its column and row.
    cell: fn(usize, usize) -> f64,
    /// How the cells' figures make the ship's.
    ship: fn(&[f64]) -> f64,
    /// Whether a ship is content with where the other four are.
    seating: fn(Waters, Waters) -> bool,
}

const UNIFORM: Style =
    Style { name: "uniform", cell: |_, _| 1.0, ship: every_cell, seating: |_, _| true };

pub const STYLES: [Style; 14] = [
    UNIFORM,
    Style { name: "border", cell: |x, y| only(inset(x, y) == 0), ..UNIFORM },
    Style { name: "touching", seating: |ship, rest| ship.with_sides().meets(rest), ..UNIFORM },
    Style { name: "ashore", cell: |x, y| only(inset(x, y) == 0), ship: any_cell, ..UNIFORM },
    Style { name: "rim", cell: |x, y| only(inset(x, y) < 2), ..UNIFORM },
    Style { name: "mild-rim", cell: |x, y| mostly(inset(x, y) == 0), ship: any_cell, ..UNIFORM },
    Style { name: "side", cell: |x, _| only(x < SIDE / 2), ..UNIFORM },
    Style { name: "mild-side", cell: |x, _| mostly(x < SIDE / 2), ship: average_cell, ..UNIFORM },
    Style { name: "corners", cell: |x, y| only(corner(x, y) < 2), ship: any_cell, ..UNIFORM },
    Style {
        name: "mild-corners",
        cell: |x, y| mostly(corner(x, y) < 3),
        ship: average_cell,
        ..UNIFORM
    },
    Style { name: "centre", cell: |x, y| only(inset(x, y) >= 2), ..UNIFORM },
    Style { name: "apart", seating: |ship, rest| !ship.with_surround().meets(rest), ..UNIFORM },
    Style {
        name: "spread",
        seating: |ship, rest| !ship.with_surround().meets(rest.with_surround()),
        ..UNIFORM
    },
    Style { name: "diagonal", cell: |x, y| only(x.abs_diff(y) < 2), ship: any_cell, ..UNIFORM },
];

fn only(liked: bool) -> f64 {
    if liked { 1.0 } else { 0.0 }
}

fn mostly(liked: bool) -> f64 {
    if liked { 1.0 } else { 0.25 }
}

fn from_edge(along: usize) -> usize {
    along.min(SIDE - 1 - along)
}

fn inset(x: usize, y: usize) -> usize {
    from_edge(x).min(from_edge(y))
}

fn corner(x: usize, y: usize) -> usize {
    from_edge(x).max(from_edge(y))
}

fn every_cell(cells: &[f64]) -> f64 {
    cells.iter().product()
}

fn any_cell(cells: &[f64]) -> f64 {
    cells.iter().copied().fold(0.0, f64::max)
}

fn average_cell(cells: &[f64]) -> f64 {
    cells.iter().sum::<f64>() / cells.len() as f64
}

impl Style {
    /// A fleet in this style, turned to face any of the four sides.
    fn fleet(&self, chance: &mut Chance) -> Fleet {
        let turns = chance.below(4);
        loop {
            let mut fleet = Fleet::default();
            let mut ships = Ship::ALL.into_iter();
            if ships.all(|ship| fleet.place(self.placement(ship, turns, chance)).is_ok()) {
                let whole = fleet.waters();
                let content = |ship: Waters| (self.seating)(ship, whole - ship);
                if fleet.placements().iter().map(Placement::waters).all(content) {
                    return fleet;
                }
            }
        }
    }

    fn placement(&self, ship: Ship, turns: usize, chance: &mut Chance) -> Placement {
        let liking = |spot| {
            let (x, y) = (0..turns).fold((spot % SIDE, spot / SIDE), |(x, y), _| (y, SIDE - 1 - x));
            (self.cell)(x, y)
        };
        loop {
            let berths = Navy::House.hull(ship).berths();
            let berth = &berths[chance.below(berths.len())];
            let cells: Vec<_> = berth.waters.spots().map(liking).collect();
            if chance.fraction() < (self.ship)(&cells) {
                return Placement::new(ship, berth);
            }
        }
    }

    /// Sinks the fleet that `seed` gives, and returns how long each turn took to choose.
    /// Every level meets the same fleet.
    pub fn trial(&self, level: Level, seed: u64, shots_a_turn: usize) -> Vec<Duration> {
        let mut chance = Chance::seeded(seed);
        let fleet = self.fleet(&mut chance);
        let (mut shots, mut times) = (Vec::new(), Vec::new());
        while afloat(&shots).next().is_some() {
            let add = |aimed: Waters, left| {
                let spot =
                    aim(level, &Gunnery { aimed, left, ..Gunnery::single(&shots) }, &mut chance);
                aimed | spot.into_iter().collect()
            };
            let (aimed, time) = timed(|| (1..=shots_a_turn).rev().fold(Waters::NONE, add));
            times.push(time);
            aimed.spots().for_each(|spot| shots.push(Shot::at(spot, &fleet, &shots)));
        }
        times
    }
}
