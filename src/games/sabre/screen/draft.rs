//! A fleet being arranged. It stays on this screen until the battle is asked for, because the
//! rules commit a fleet with its fifth ship and a player may want to move that one too.

use crate::engine::{Chance, Direction};
use crate::games::sabre::fleet::{Fleet, Mooring, Placement};
use crate::games::sabre::moves::Move;
use crate::games::sabre::sea::{self, Heading, SIDE};
use crate::games::sabre::ship::{Navy, SHIPS, Ship};

pub struct Draft {
    /// A ship that is picked up again stays in here, so that letting go of it puts it back.
    pub fleet: Fleet,
    held: Option<Ship>,
    heading: Heading,
    pub cursor: usize,
    /// The fleet as the table last had it, which typed commands can change.
    known: Fleet,
    pub navy: Navy,
}

impl Default for Draft {
    fn default() -> Self {
        let (fleet, known) = (Fleet::default(), Fleet::default());
        Self {
            fleet,
            known,
            held: Some(Ship::Carrier),
            heading: Heading::Across,
            cursor: 0,
            navy: Navy::default(),
        }
    }
}

impl Draft {
    /// The ship in hand, at the cursor or as near to it as the edge allows.
    pub fn ghost(&self) -> Option<Placement> {
        let (ship, heading, mut cell) = (self.held?, self.heading, sea::cell(self.cursor));
        let last_start = (SIDE - self.navy.length(ship)) as u8;
        match heading {
            Heading::Across => cell.column = cell.column.min(last_start),
            Heading::Down => cell.row = cell.row.min(last_start),
        }
        Some(Placement::of(Mooring { ship, cell, heading }, self.navy))
    }

    /// The ships that lie on the sea, without the one in hand.
    pub fn placed(&self) -> Fleet {
        let mut fleet = self.fleet.clone();
        self.held.and_then(|ship| fleet.lift(ship));
        fleet
    }

    pub fn step(&mut self, direction: Direction) {
        let bow = self.ghost().and_then(|ghost| ghost.waters().first());
        self.cursor = sea::step(bow.unwrap_or(self.cursor), direction);
    }

    pub fn turn(&mut self) {
        self.heading = self.heading.turned();
    }

    pub fn take(&mut self, ship: Ship) {
        self.held = Some(ship);
        if let Some(placed) = self.fleet.find(ship) {
            self.cursor = placed.waters().first().unwrap_or(self.cursor);
            self.heading = placed.heading;
        }
    }

    /// Takes the ship this many further down the list.
    pub fn take_another(&mut self, further: usize) {
        let next = self.held.map_or(0, |ship| (self.navy.hull(ship).index() + further) % SHIPS);
        self.take(self.navy.ships()[next]);
    }

    pub fn take_at_cursor(&mut self) {
        if let Some(placed) = self.fleet.at(self.cursor) {
            self.take(placed.ship);
        }
    }

    /// Whether the ship in hand has a place to go back to.
    pub fn can_put_back(&self) -> bool {
        self.held.is_some_and(|ship| self.fleet.find(ship).is_some())
    }

    /// Lets go of the ship in hand, and takes the next that is still in port.
    pub fn let_go(&mut self) {
        self.held = self.fleet.missing(self.navy).next();
    }

    /// Moors the ghost, if it fits.
    pub fn place(&mut self) {
        if self.ghost().is_some_and(|ghost| self.fleet.place(ghost).is_ok()) {
            self.let_go();
        }
    }

    pub fn shuffle(&mut self, chance: &mut Chance) {
        self.fleet = Fleet::random(self.navy, chance);
        self.let_go();
    }

    /// Takes in whatever has been placed or lifted by a typed command.
    pub fn follow(&mut self, table: &Fleet, navy: Navy) {
        self.navy = navy;
        for ship in Ship::ALL {
            match (self.known.find(ship), table.find(ship)) {
                (old, new) if old == new => continue,
                (_, Some(&new)) => self.force(new),
                (old, None) if old == self.fleet.find(ship) => _ = self.fleet.lift(ship),
                (_, None) => {}
            }
            self.let_go();
        }
        self.known = table.clone();
    }

    fn force(&mut self, placement: Placement) {
        for spot in placement.waters().spots() {
            self.fleet.at(spot).map(|other| other.ship).and_then(|ship| self.fleet.lift(ship));
        }
        self.fleet.place(placement).ok();
    }

    /// The line that turns the table's fleet into this one.
    pub fn orders(&self) -> String {
        let only_in = |one: &Fleet, other: &Fleet| -> Vec<Placement> {
            one.placements().iter().filter(|it| other.find(it.ship) != Some(it)).copied().collect()
        };
        let lifts = only_in(&self.known, &self.fleet).into_iter().map(|old| Move::Lift(old.ship));
        let places =
            only_in(&self.fleet, &self.known).into_iter().map(|new| Move::Place(new.mooring()));
        lifts.chain(places).map(|mv| mv.to_string()).collect::<Vec<_>>().join("; ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::sabre::fleet::tests::fleet;

    fn ghost(draft: &Draft) -> String {
        draft.ghost().map(|ghost| ghost.mooring().to_string()).unwrap_or_default()
    }

    #[test]
    fn the_ghost_stays_on_the_sea_and_answers_the_first_arrow_back() {
        let mut draft = Draft { cursor: 99, ..Draft::default() };
        assert_eq!(ghost(&draft), "carrier f10 across");
        draft.turn();
        assert_eq!(ghost(&draft), "carrier j6 down");
        draft.step(Direction::Up);
        assert_eq!(ghost(&draft), "carrier j5 down");
    }

    #[test]
    fn a_ship_that_does_not_fit_stays_in_hand() {
        let mut draft = Draft::default();
        draft.place();
        draft.place();
        assert_eq!(ghost(&draft), "battleship a1 across");
        assert_eq!(draft.orders(), "place carrier a1 across");
    }

    #[test]
    fn a_typed_ship_can_be_picked_up_and_moved() {
        let mut draft = Draft::default();
        draft.follow(&fleet(&["carrier a1 down", "cruiser c1 down"]), Navy::House);
        draft.take_at_cursor();
        draft.step(Direction::Right);
        draft.place();
        assert_eq!(draft.orders(), "lift carrier; place carrier b1 down");
        assert_eq!(ghost(&draft), "battleship b1 down");
    }
}
