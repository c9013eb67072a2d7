//! A fleet of ships on a sea.

use std::cmp::Reverse;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::sea::{self, Berth, Heading, Waters};
use super::ship::{Navy, SHIPS, Ship};
use crate::engine::{Cell, Chance, Refusal};

/// Where a ship is to go: its top or left end, and the way it points from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mooring {
    pub ship: Ship,
    pub cell: Cell,
    pub heading: Heading,
}

impl fmt::Display for Mooring {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.ship, self.cell, self.heading)
    }
}

/// The same for a ship whose length is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    pub ship: Ship,
    pub cell: Cell,
    pub heading: Heading,
    pub length: u8,
}

impl Placement {
    pub fn new(ship: Ship, berth: &Berth) -> Self {
        Self {
            ship,
            cell: sea::cell(berth.bow),
            heading: berth.heading,
            length: berth.waters.count() as u8,
        }
    }

    pub fn of(Mooring { ship, cell, heading }: Mooring, navy: Navy) -> Self {
        Self { ship, cell, heading, length: navy.length(ship) as u8 }
    }

    pub fn mooring(self) -> Mooring {
        Mooring { ship: self.ship, cell: self.cell, heading: self.heading }
    }

    /// The cells it covers; none if it runs off the edge.
    pub fn waters(&self) -> Waters {
        let bow = sea::spot(self.cell).ok();
        let berth = bow.and_then(|bow| Berth::new(bow, self.heading, self.length.into()));
        berth.map_or(Waters::NONE, |berth| berth.waters)
    }
}

/// The ships that have been placed so far, longest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fleet(Vec<Placement>);

impl Fleet {
    pub fn random(navy: Navy, chance: &mut Chance) -> Self {
        Self::default().completed(navy, chance)
    }

    /// This fleet with its missing ships added, every legal way being equally likely.
    ///
    /// A clash throws away all the new ships. Drawing only the last one again would favour the
    /// fleets whose early ships leave little room.
    pub fn completed(&self, navy: Navy, chance: &mut Chance) -> Self {
        loop {
            let mut fleet = self.clone();
            let fits = self.missing(navy).all(|ship| {
                let berth = chance.pick(navy.hull(ship).berths());
                berth.is_some_and(|berth| fleet.place(Placement::new(ship, berth)).is_ok())
            });
            if fits {
                return fleet;
            }
        }
    }

    pub fn placements(&self) -> &[Placement] {
        &self.0
    }

    pub fn find(&self, ship: Ship) -> Option<&Placement> {
        self.0.iter().find(|placed| placed.ship == ship)
    }

    pub fn at(&self, spot: usize) -> Option<&Placement> {
        self.0.iter().find(|placed| placed.waters().has(spot))
    }

    pub fn missing(&self, navy: Navy) -> impl Iterator<Item = Ship> {
        navy.ships().into_iter().filter(|&ship| self.find(ship).is_none())
    }

    pub fn is_complete(&self) -> bool {
        self.0.len() == SHIPS
    }

    pub fn waters(&self) -> Waters {
        self.0.iter().fold(Waters::NONE, |waters, placed| waters | placed.waters())
    }

    /// Why a ship can't lie there. It is never in its own way.
    pub fn check(&self, placement: Placement) -> Result<(), Refusal> {
        let Placement { ship, cell, heading, length } = placement;
        sea::spot(cell)?;
        let waters = placement.waters();
        if waters == Waters::NONE {
            return Err(Refusal::new(format!(
                "The {ship} is {length} cells long, so {heading} from {cell} it runs off the edge."
            )));
        }
        for other in self.0.iter().filter(|other| other.ship != ship) {
            if let Some(shared) = (other.waters() & waters).first().map(sea::cell) {
                let other = other.ship;
                return Err(Refusal::new(format!("The {other} is in the way at {shared}.")));
            }
        }
        Ok(())
    }

    /// Adds a ship, or moves it if it is already here.
    pub fn place(&mut self, placement: Placement) -> Result<(), Refusal> {
        self.check(placement)?;
        self.lift(placement.ship);
        self.0.push(placement);
        self.0.sort_by_key(|placed| (Reverse(placed.length), placed.ship));
        Ok(())
    }

    pub fn lift(&mut self, ship: Ship) -> Option<Placement> {
        let position = self.0.iter().position(|placed| placed.ship == ship)?;
        Some(self.0.remove(position))
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::games::sabre::moves::Move;
    use crate::games::sabre::ship::Hull;
    use crate::games::sabre::shot::Shot;

    /// A fleet from lines such as `carrier a1 across`.
    pub fn fleet(lines: &[&str]) -> Fleet {
        let mut fleet = Fleet::default();
        for line in lines {
            let Ok(Move::Place(placement)) = line.parse() else { panic!("{line}") };
            fleet.place(Placement::of(placement, Navy::House)).unwrap();
        }
        fleet
    }

    pub fn spot(cell: &str) -> usize {
        sea::spot(cell.parse().unwrap()).unwrap()
    }

    /// Cells such as `a1 b1`.
    pub fn waters(cells: &str) -> Waters {
        cells.split_whitespace().map(spot).collect()
    }

    pub fn shots_at(fleet: &Fleet, spots: impl IntoIterator<Item = usize>) -> Vec<Shot> {
        spots.into_iter().fold(Vec::new(), |mut shots, spot| {
            shots.push(Shot::at(spot, fleet, &shots));
            shots
        })
    }

    #[test]
    fn a_ship_of_length_n_has_twenty_times_eleven_less_n_berths() {
        assert_eq!(Hull::ALL.map(|hull| hull.berths().len()), [120, 140, 160, 160, 180]);
    }

    #[test]
    fn neighbours_do_not_wrap_round_the_edge() {
        assert_eq!(waters("j1").with_sides(), waters("i1 j1 j2"));
        assert_eq!(waters("a10").with_surround(), waters("a9 b9 a10 b10"));
    }

    #[test]
    fn random_fleets_are_uniform() {
        const FLEETS: usize = 40_000;
        let mut chance = Chance::seeded(1);
        let fleets: Vec<_> =
            (0..FLEETS).map(|_| Fleet::random(Navy::House, &mut chance).waters()).collect();
        assert!(fleets.iter().all(|fleet| fleet.count() == 17));
        let share = |cells: &str| {
            let covered = fleets.iter().map(|&fleet| (fleet & waters(cells)).count());
            covered.sum::<usize>() as f64 / (4 * FLEETS) as f64
        };
        assert!((share("a1 j1 a10 j10") - 0.0800).abs() < 0.002);
        assert!((share("e5 f5 e6 f6") - 0.2136).abs() < 0.004);
    }
}
