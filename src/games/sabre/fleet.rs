//! The five ships, and a fleet of them on a sea.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::sea::{self, Berth, Heading, Waters};
use crate::engine::{Cell, Chance, Refusal, grammar};

pub const SHIPS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ship {
    Carrier,
    Battleship,
    Cruiser,
    Destroyer,
    Submarine,
}

impl Ship {
    /// Longest first.
    pub const ALL: [Self; SHIPS] =
        [Self::Carrier, Self::Battleship, Self::Cruiser, Self::Destroyer, Self::Submarine];

    pub const fn index(self) -> usize {
        self as usize
    }

    pub const fn length(self) -> usize {
        match self {
            Self::Carrier => 5,
            Self::Battleship => 4,
            Self::Cruiser | Self::Destroyer => 3,
            Self::Submarine => 2,
        }
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Carrier => "carrier",
            Self::Battleship => "battleship",
            Self::Cruiser => "cruiser",
            Self::Destroyer => "destroyer",
            Self::Submarine => "submarine",
        }
    }

    /// Everywhere it could lie on an empty sea.
    pub fn berths(self) -> &'static [Berth] {
        static BERTHS: LazyLock<[Vec<Berth>; SHIPS]> =
            LazyLock::new(|| Ship::ALL.map(|ship| Berth::all(ship.length()).collect()));
        &BERTHS[self.index()]
    }
}

impl fmt::Display for Ship {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Ship {
    type Err = Refusal;

    /// Reads a name, or its first three letters or more.
    fn from_str(word: &str) -> Result<Self, Refusal> {
        let named = |ship: &Self| word.len() >= 3 && ship.name().starts_with(word);
        Self::ALL.into_iter().find(named).ok_or_else(|| {
            let ships = grammar::list(Self::ALL, "and");
            Refusal::new(format!("\"{word}\" isn't a ship. The ships are the {ships}."))
        })
    }
}

/// A ship, its top or left end, and the way it points from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    pub ship: Ship,
    pub cell: Cell,
    pub heading: Heading,
}

impl Placement {
    pub fn new(ship: Ship, berth: &Berth) -> Self {
        Self { ship, cell: sea::cell(berth.bow), heading: berth.heading }
    }

    /// The cells it covers; none if it runs off the edge.
    pub fn waters(&self) -> Waters {
        let bow = sea::spot(self.cell).ok();
        let berth = bow.and_then(|bow| Berth::new(bow, self.heading, self.ship.length()));
        berth.map_or(Waters::NONE, |berth| berth.waters)
    }
}

impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {} {}", self.ship, self.cell, self.heading)
    }
}

/// The ships that have been placed so far, longest first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fleet(Vec<Placement>);

impl Fleet {
    pub fn random(chance: &mut Chance) -> Self {
        Self::default().completed(chance)
    }

    /// This fleet with its missing ships added, every legal way being equally likely.
    ///
    /// A clash throws away all the new ships. Drawing only the last one again would favour the
    /// fleets whose early ships leave little room.
    pub fn completed(&self, chance: &mut Chance) -> Self {
        loop {
            let mut fleet = self.clone();
            let fits = self.missing().all(|ship| {
                let berth = chance.pick(ship.berths());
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

    pub fn missing(&self) -> impl Iterator<Item = Ship> {
        Ship::ALL.into_iter().filter(|&ship| self.find(ship).is_none())
    }

    pub fn is_complete(&self) -> bool {
        self.missing().next().is_none()
    }

    pub fn waters(&self) -> Waters {
        self.0.iter().fold(Waters::NONE, |waters, placed| waters | placed.waters())
    }

    /// Why a ship can't lie there. It is never in its own way.
    pub fn check(&self, placement: Placement) -> Result<(), Refusal> {
        let Placement { ship, cell, heading } = placement;
        sea::spot(cell)?;
        let waters = placement.waters();
        if waters == Waters::NONE {
            let length = ship.length();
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
        self.0.sort_by_key(|placed| placed.ship);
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
    use crate::games::sabre::shot::Shot;

    /// A fleet from lines such as `carrier a1 across`.
    pub fn fleet(lines: &[&str]) -> Fleet {
        let mut fleet = Fleet::default();
        for line in lines {
            let Ok(Move::Place(placement)) = line.parse() else { panic!("{line}") };
            fleet.place(placement).unwrap();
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

    pub fn salvo(fleet: &Fleet, spots: impl IntoIterator<Item = usize>) -> Vec<Shot> {
        spots.into_iter().fold(Vec::new(), |mut shots, spot| {
            shots.push(Shot::at(spot, fleet, &shots));
            shots
        })
    }

    #[test]
    fn a_ship_of_length_n_has_twenty_times_eleven_less_n_berths() {
        assert_eq!(Ship::ALL.map(|ship| ship.berths().len()), [120, 140, 160, 160, 180]);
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
        let fleets: Vec<_> = (0..FLEETS).map(|_| Fleet::random(&mut chance).waters()).collect();
        assert!(fleets.iter().all(|fleet| fleet.count() == 17));
        let share = |cells: &str| {
            let covered = fleets.iter().map(|&fleet| (fleet & waters(cells)).count());
            covered.sum::<usize>() as f64 / (4 * FLEETS) as f64
        };
        assert!((share("a1 j1 a10 j10") - 0.0800).abs() < 0.002);
        assert!((share("e5 f5 e6 f6") - 0.2136).abs() < 0.004);
    }
}
