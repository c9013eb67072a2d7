//! Each of two players hides five ships on a sea of 10 by 10 cells, across or down. Ships may
//! touch, but not overlap or run off the edge. Until its fifth ship is placed a fleet can be
//! rearranged. The seed decides who fires first, and a [`Firing`] how many shots make a turn. A hit
//! scores 10, and a sinking names the ship. No cell can be fired at twice. The first to sink the
//! whole fleet wins, and only then is the other fleet revealed.

use serde::{Deserialize, Serialize};

use super::fleet::{Fleet, Placement};
use super::moves::Move;
use super::sea::{self, Waters};
use super::ship::{Navy, Ship};
use super::shot::{self, Shot};
use crate::engine::{Cell, Chance, Game, Outcome, Refusal, Seat, Secrets, Turn, Viewer};

const POINTS_FOR_A_HIT: i64 = 10;

#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub navy: Navy,
    pub firing: Firing,
}

/// What makes a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Firing {
    /// One shot, and another for each hit.
    ExtraShot,
    Strict,
    /// One shot for each ship that the gunner has afloat, all reported together.
    Salvo,
}

#[derive(Clone, Debug)]
pub struct Sabre {
    setup: Setup,
    fleets: [Fleet; 2],
    /// By the seat that fired them.
    shots: [Vec<Shot>; 2],
    gunner: Seat,
    /// The gunner's salvo so far.
    aimed: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Phase {
    Placing,
    /// This fleet is committed and the other is not.
    Waiting,
    Battle,
    Over,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    pub phase: Phase,
    pub fleet: Fleet,
    pub incoming: Vec<Shot>,
    pub outgoing: Vec<Shot>,
    /// By seat.
    pub scores: [i64; 2],
    /// The other fleet, once it is no longer a secret.
    pub revealed: Option<Fleet>,
    pub navy: Navy,
    /// The cells of this seat's salvo so far.
    pub aimed: Vec<Cell>,
    /// How many more it must aim before they are fired, when it is its turn.
    pub shots_left: usize,
}

impl View {
    pub fn aimed(&self) -> Waters {
        self.aimed.iter().filter_map(|&cell| sea::spot(cell).ok()).collect()
    }

    /// The cells that can still be aimed at.
    pub fn open(&self) -> Waters {
        Waters::ALL - shot::fired(&self.outgoing) - self.aimed()
    }
    pub fn score(&self, seat: Seat) -> i64 {
        self.scores.get(seat.index()).copied().unwrap_or(0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Event {
    /// Both seats hear this, so it doesn't say where.
    Placed {
        seat: Seat,
        ship: Ship,
    },
    Lifted {
        seat: Seat,
        ship: Ship,
    },
    Ready {
        seat: Seat,
    },
    Begun {
        first: Seat,
    },
    Fired {
        seat: Seat,
        shot: Shot,
    },
    Salvo {
        seat: Seat,
        shots: Vec<Shot>,
    },
}

impl Event {
    /// Who fired, and the shots that left together.
    pub fn volley(&self) -> Option<(Seat, &[Shot])> {
        match self {
            Self::Fired { seat, shot } => Some((*seat, std::slice::from_ref(shot))),
            Self::Salvo { seat, shots } => Some((*seat, shots)),
            _ => None,
        }
    }
}

impl Game for Sabre {
    type Move = Move;
    type View = View;
    type Event = Event;
    type Setup = Setup;

    const SECRETS: Secrets = Secrets::Private;

    fn new(setup: &Setup, _seats: usize, chance: &mut Chance) -> Self {
        Self {
            setup: *setup,
            aimed: Vec::new(),
            fleets: Default::default(),
            shots: Default::default(),
            gunner: Seat::at(chance.below(2)),
        }
    }

    fn turn(&self) -> Turn {
        let placing: Vec<_> = Seat::all(2).filter(|&seat| !self.is_ready(seat)).collect();
        match self.winner() {
            Some(seat) => Turn::Over(Outcome { winners: vec![seat], scores: self.scores() }),
            None if placing.is_empty() => Turn::of(self.gunner),
            None => Turn::Seats(placing),
        }
    }

    fn scores(&self) -> Vec<i64> {
        self.points().into()
    }

    /// A watcher has the first seat's view without its fleet, until that is no secret.
    fn view(&self, viewer: Viewer) -> View {
        let view = self.view_from(viewer.seat().unwrap_or(Seat::FIRST));
        match (viewer, view.phase) {
            (Viewer::Seat(_), _) | (_, Phase::Over) => view,
            (_, Phase::Battle) => {
                View { fleet: Fleet::default(), aimed: Vec::new(), shots_left: 0, ..view }
            }
            _ => View { fleet: Fleet::default(), phase: Phase::Waiting, ..view },
        }
    }

    fn moves(view: &View) -> Vec<Move> {
        match view.phase {
            Phase::Placing => placing_moves(&view.fleet, view.navy),
            Phase::Battle => view.open().spots().map(sea::cell).map(Move::Fire).collect(),
            Phase::Waiting | Phase::Over => Vec::new(),
        }
    }

    fn play(&mut self, seat: Seat, mv: Move, chance: &mut Chance) -> Result<Vec<Event>, Refusal> {
        let is_ready = self.is_ready(seat);
        let fleet = &mut self.fleets[seat.index()];
        let mut events = match mv {
            Move::Fire(cell) if is_ready => return self.fire(seat, cell).map(Vec::from_iter),
            Move::Fire(_) => {
                return Err(Refusal::new(
                    "Place your fleet first: try \"place carrier a1 across\", or \"auto\".",
                ));
            }
            _ if is_ready => {
                return Err(Refusal::new("Your fleet is at sea. Fire at a cell, such as b7."));
            }
            Move::Place(placement) => {
                fleet.place(Placement::of(placement, self.setup.navy))?;
                vec![Event::Placed { seat, ship: placement.ship }]
            }
            Move::Lift(ship) => {
                fleet
                    .lift(ship)
                    .ok_or_else(|| Refusal::new(format!("The {ship} isn't placed.")))?;
                vec![Event::Lifted { seat, ship }]
            }
            Move::Auto => {
                *fleet = fleet.completed(self.setup.navy, chance);
                Vec::new()
            }
        };
        events.extend(self.is_ready(seat).then_some(Event::Ready { seat }));
        let begun = self.phase(seat) == Phase::Battle;
        events.extend(begun.then_some(Event::Begun { first: self.gunner }));
        Ok(events)
    }

    #[cfg(test)]
    fn redeal_secrets(&mut self, viewer: Viewer, chance: &mut Chance) {
        if self.winner().is_some() {
            return;
        }
        for owner in Seat::all(2).filter(|&owner| viewer != owner.into()) {
            // A ship that has been hit stays put, so that every report so far remains true.
            let fired = shot::fired(&self.shots[owner.other().index()]);
            let fleet = &mut self.fleets[owner.index()];
            for old in fleet.clone().placements().iter().filter(|old| !old.waters().meets(fired)) {
                let mut berths = self.setup.navy.hull(old.ship).berths().to_vec();
                chance.shuffle(&mut berths);
                let mut untouched = berths.iter().filter(|berth| !berth.waters.meets(fired));
                untouched.any(|berth| fleet.place(Placement::new(old.ship, berth)).is_ok());
            }
        }
    }
}

impl Sabre {
    fn is_ready(&self, seat: Seat) -> bool {
        self.fleets[seat.index()].is_complete()
    }

    fn winner(&self) -> Option<Seat> {
        Seat::all(2).find(|seat| shot::afloat(&self.shots[seat.index()]).next().is_none())
    }

    fn view_from(&self, seat: Seat) -> View {
        let (own, other) = (seat.index(), seat.other().index());
        let phase = self.phase(seat);
        let is_firing = phase == Phase::Battle && seat == self.gunner;
        View {
            navy: self.setup.navy,
            aimed: if is_firing { self.aimed.clone() } else { Vec::new() },
            shots_left: if is_firing { self.shots_in_a_turn() - self.aimed.len() } else { 0 },
            phase,
            fleet: self.fleets[own].clone(),
            incoming: self.shots[other].clone(),
            outgoing: self.shots[own].clone(),
            scores: self.points(),
            revealed: (phase == Phase::Over).then(|| self.fleets[other].clone()),
        }
    }

    fn phase(&self, seat: Seat) -> Phase {
        match (self.is_ready(seat), self.is_ready(seat.other()), self.winner()) {
            (false, ..) => Phase::Placing,
            (_, false, _) => Phase::Waiting,
            (.., None) => Phase::Battle,
            (.., Some(_)) => Phase::Over,
        }
    }

    fn points(&self) -> [i64; 2] {
        self.shots.each_ref().map(|shots| POINTS_FOR_A_HIT * shot::hits(shots) as i64)
    }

    fn shots_in_a_turn(&self) -> usize {
        let (own, incoming) =
            (&self.shots[self.gunner.index()], &self.shots[self.gunner.other().index()]);
        match self.setup.firing {
            Firing::Salvo => shot::afloat(incoming).count().min(sea::AREA - own.len()),
            Firing::ExtraShot | Firing::Strict => 1,
        }
    }

    /// Nothing is heard of a salvo until its last shot is aimed.
    fn fire(&mut self, seat: Seat, cell: Cell) -> Result<Option<Event>, Refusal> {
        self.check_aim(seat, cell)?;
        self.aimed.push(cell);
        if self.aimed.len() < self.shots_in_a_turn() {
            return Ok(None);
        }
        let (shots, target) = (&mut self.shots[seat.index()], &self.fleets[seat.other().index()]);
        let first = shots.len();
        for spot in self.aimed.drain(..).flat_map(sea::spot) {
            shots.push(Shot::at(spot, target, shots));
        }
        if !(self.setup.firing == Firing::ExtraShot && shots[first].is_hit()) {
            self.gunner = seat.other();
        }
        Ok(Some(match self.setup.firing {
            Firing::Salvo => Event::Salvo { seat, shots: shots[first..].to_vec() },
            Firing::ExtraShot | Firing::Strict => Event::Fired { seat, shot: shots[first] },
        }))
    }

    fn check_aim(&self, seat: Seat, cell: Cell) -> Result<(), Refusal> {
        sea::spot(cell)?;
        if self.aimed.contains(&cell) {
            return Err(Refusal::new(format!(
                "This salvo has a shot at {cell} already. Choose another cell."
            )));
        }
        let shots = &self.shots[seat.index()];
        if let Some(earlier) = shots.iter().find(|shot| shot.cell == cell) {
            let outcome = if earlier.is_hit() { "hit" } else { "missed" };
            return Err(Refusal::new(format!(
                "You have already fired at {cell}, and {outcome}. Choose another cell."
            )));
        }
        Ok(())
    }
}

/// The first and the last both make progress, so a script that always takes either finishes.
fn placing_moves(fleet: &Fleet, navy: Navy) -> Vec<Move> {
    let placed = || fleet.placements().iter().map(|placed| placed.ship);
    let places = (fleet.missing(navy).chain(placed()))
        .flat_map(|ship| {
            navy.hull(ship).berths().iter().map(move |berth| Placement::new(ship, berth))
        })
        .filter(|&placement| fleet.check(placement).is_ok());
    places
        .map(|placement| Move::Place(placement.mooring()))
        .chain(placed().map(Move::Lift))
        .chain([Move::Auto])
        .collect()
}

#[cfg(test)]
mod tests;
