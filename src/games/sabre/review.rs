//! A finished battle's shots, each measured against the heat map of its moment.

use super::evidence::Evidence;
use super::odds::Odds;
use super::sea::{self, Waters};
use super::ship::Navy;
use super::shot::{self, Shot};
use crate::engine::{Cancelled, Progress, Seat};

/// A shot with this share of the best chance is as good as the best: the odds are sampled, and
/// the likeliest cell isn't always the wisest.
const AS_GOOD: f64 = 0.9;
/// How many of the costliest shots are picked out.
const WORST: usize = 3;

/// One player's shots.
pub struct Review {
    pub gunner: Seat,
    pub shots: Vec<Shot>,
    /// One for each shot.
    pub aims: Vec<Aim>,
}

/// Where a shot went, and where a ship was likeliest to be.
pub struct Aim {
    pub odds: Odds,
    pub spot: usize,
    pub best: usize,
    /// How many shots had been reported when it was aimed.
    pub reported: usize,
}

impl Aim {
    /// Its chance of a hit as a share of the best, from 0 to 1.
    pub fn quality(&self) -> f64 {
        self.odds.at(self.spot) / self.odds.at(self.best).max(f64::MIN_POSITIVE)
    }

    pub fn is_good(&self) -> bool {
        self.quality() >= AS_GOOD
    }

    fn cost(&self) -> f64 {
        self.odds.at(self.best) - self.odds.at(self.spot)
    }
}

impl Review {
    /// A shot of a salvo is set against the best cell that the rest of the salvo left free.
    pub fn of(
        gunner: Seat,
        volleys: &[Vec<Shot>],
        navy: Navy,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let (shots, mut aims) = (volleys.concat(), Vec::new());
        for volley in volleys {
            let reported = aims.len();
            progress.check()?;
            progress.report("Working out each shot's odds", reported as f64 / shots.len() as f64);
            let evidence = Evidence::new(&shots[..reported], navy);
            let (odds, free): (_, Waters) =
                (Odds::new(&evidence), evidence.open() - shot::fired(volley));
            let likeliest = odds.ranked(free).first().copied();
            aims.extend(volley.iter().flat_map(|shot| sea::spot(shot.cell)).map(|spot| {
                let best = likeliest.filter(|&best| odds.at(best) > odds.at(spot)).unwrap_or(spot);
                Aim { odds: odds.clone(), spot, best, reported }
            }));
        }
        Ok(Self { gunner, shots, aims })
    }

    /// The places of the shots that gave away most, the costliest first.
    pub fn worst(&self) -> Vec<usize> {
        let mut poor: Vec<_> =
            (0..self.aims.len()).filter(|&at| !self.aims[at].is_good()).collect();
        poor.sort_by(|&one, &other| self.aims[other].cost().total_cmp(&self.aims[one].cost()));
        poor.truncate(WORST);
        poor
    }

    /// Skill, and then luck.
    pub fn verdict(&self) -> [String; 2] {
        let good = self.aims.iter().filter(|aim| aim.is_good()).count();
        let expected: f64 = self.aims.iter().map(|aim| aim.odds.at(aim.spot)).sum();
        let hits = shot::hits(&self.shots);
        [
            format!("Best or nearly best: {good} of {}.", self.aims.len()),
            format!("Hits: {hits}, where the odds gave {expected:.1}."),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::super::shot::Report;
    use super::*;

    #[test]
    fn wandering_off_from_a_hit_is_the_worst_shot() {
        let shot =
            |(cell, result): (&str, _)| Shot { cell: cell.parse().unwrap(), result, ship: None };
        let shots = [("e5", Report::Hit), ("a1", Report::Miss), ("f5", Report::Miss)].map(shot);
        let review = Review::of(
            Seat::FIRST,
            &shots.map(|shot| vec![shot]),
            Navy::House,
            &Progress::default(),
        )
        .unwrap();
        assert_eq!(review.aims.iter().map(Aim::is_good).collect::<Vec<_>>(), [true, false, true]);
        assert_eq!(review.worst(), [1]);
        let best = sea::cell(review.aims[1].best).to_string();
        assert!(["d5", "f5", "e4", "e6"].contains(&&*best), "{best}");
    }
}
