//! What a run of shots proves about the fleet it was fired at.
//!
//! A sinking names the ship but not its cells, so where ships touch, the hits can be shared among
//! them in several ways. Nothing here guesses: every way that fits the reports is kept.

use super::sea::{Berth, Waters};
use super::ship::{Hull, Navy, SHIPS};
use super::shot::Shot;

/// A berth that the reports leave open to a ship.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub ship: Hull,
    /// Its position in [`Hull::berths`].
    pub index: usize,
    pub berth: Berth,
}

pub struct Evidence {
    pub fired: Waters,
    pub hits: Waters,
    /// Those that haven't been sunk.
    pub afloat: Vec<Hull>,
    /// The cells whose shots sank a ship.
    fatal: Waters,
    /// By ship, the berths that cover a hit.
    struck: [Vec<Candidate>; SHIPS],
    /// By ship, the berths that no shot has touched.
    pub hidden: [Vec<Candidate>; SHIPS],
}

impl Evidence {
    pub fn new(shots: &[Shot], navy: Navy) -> Self {
        let (mut fired, mut hits, mut fatal) = (Waters::NONE, Waters::NONE, Waters::NONE);
        let mut sinkings = [None; SHIPS];
        for shot in shots {
            fired = fired | shot.waters();
            if shot.is_hit() {
                hits = hits | shot.waters();
            }
            if let Some(ship) = shot.ship {
                fatal = fatal | shot.waters();
                sinkings[navy.hull(ship).index()] = Some((shot.waters(), hits));
            }
        }
        let closed = (fired - hits) | fatal;
        let mut struck: [Vec<Candidate>; SHIPS] = Default::default();
        let mut hidden: [Vec<Candidate>; SHIPS] = Default::default();
        for ship in Hull::ALL {
            for (index, &berth) in ship.berths().iter().enumerate() {
                let waters = berth.waters;
                let fits = match sinkings[ship.index()] {
                    Some((last, hits_by_then)) => waters.meets(last) && waters.within(hits_by_then),
                    None => !waters.meets(closed) && !waters.within(hits),
                };
                if fits {
                    let list = if waters.meets(hits) { &mut struck } else { &mut hidden };
                    list[ship.index()].push(Candidate { ship, index, berth });
                }
            }
        }
        let afloat =
            Hull::ALL.into_iter().filter(|hull| sinkings[hull.index()].is_none()).collect();
        Self { fired, hits, afloat, fatal, struck, hidden }
    }

    /// The cells that haven't been fired at.
    pub fn open(&self) -> Waters {
        Waters::ALL - self.fired
    }

    /// Every berth left to a ship, judged without regard to the other ships.
    pub fn candidates(&self, ship: Hull) -> impl Iterator<Item = &Candidate> {
        self.struck[ship.index()].iter().chain(&self.hidden[ship.index()])
    }

    /// Visits every way in which at most `limit` ships account for all the hits.
    pub fn explain(&self, limit: usize, visit: &mut impl FnMut(&[Candidate])) {
        self.cover(self.hits, Waters::NONE, limit, &mut Vec::new(), visit);
    }

    /// The fewest ships that can account for all the hits.
    pub fn fewest_struck(&self) -> usize {
        let suffices = |&limit: &usize| {
            let mut found = false;
            self.explain(limit, &mut |_| found = true);
            found
        };
        (self.fatal.count()..SHIPS).find(suffices).unwrap_or(SHIPS)
    }

    /// The hits that belong to a sunk ship however the sinkings are read.
    pub fn wreckage(&self) -> Waters {
        let mut certain = self.hits;
        self.cover(self.fatal, Waters::NONE, SHIPS, &mut Vec::new(), &mut |sunk| {
            certain = certain & covered(sunk);
        });
        certain
    }

    /// Adds ships to `placed`, which cover `taken`, until they cover `wanted`.
    fn cover(
        &self,
        wanted: Waters,
        taken: Waters,
        limit: usize,
        placed: &mut Vec<Candidate>,
        visit: &mut impl FnMut(&[Candidate]),
    ) {
        // Only the ship that sank there can cover a fatal cell, so those branch least and go first.
        let Some(spot) = (self.fatal - taken).first().or((wanted - taken).first()) else {
            return visit(placed);
        };
        if placed.len() == limit {
            return;
        }
        for ship in unplaced(placed) {
            for candidate in &self.struck[ship.index()] {
                let waters = candidate.berth.waters;
                if waters.has(spot) && !waters.meets(taken) {
                    placed.push(*candidate);
                    self.cover(wanted, taken | waters, limit, placed, visit);
                    placed.pop();
                }
            }
        }
    }
}

pub fn covered(placed: &[Candidate]) -> Waters {
    placed.iter().fold(Waters::NONE, |waters, candidate| waters | candidate.berth.waters)
}

/// The ships that an explanation leaves in untouched water.
pub fn unplaced(placed: &[Candidate]) -> impl Iterator<Item = Hull> + Clone + use<> {
    let bit = |ship: Hull| 1_u8 << ship.index();
    let used = placed.iter().fold(0, |used, candidate| used | bit(candidate.ship));
    Hull::ALL.into_iter().filter(move |&ship| used & bit(ship) == 0)
}
