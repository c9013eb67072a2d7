//! Choosing a day's deal, and setting its par.

use super::{DAY, Daily, PAR, SEEDS, number};
use crate::driver::{Agent, Driver};
use crate::engine::{Chance, Failure, Player, Progress, Record, Runner, Seat, Seed};
use crate::playable::{Par, Presenter};
use crate::store::Home;

/// A deal whose par a computer sets is passed over if random play reaches it in so many tries.
const RANDOM_TRIES: u64 = 60;

#[derive(Clone, Copy)]
struct TestedPar {
    par: i64,
    /// How many random tries in a row fell short of it.
    misses: u64,
}

impl Daily {
    /// The deal, with no move made: the first of the day's seeds whose par random play never reaches,
    /// or failing that the one where it took longest.
    pub fn record(self, home: &Home, progress: &Progress) -> Result<Record, Failure> {
        let (info, day) = (self.game.info, number(self.day));
        let rules = &info.daily;
        let Some(setup) = rules.setups.get(day / 7 % rules.setups.len().max(1)) else {
            return Err(Failure::Unusable(format!("{} has no daily challenge.", info.name)));
        };
        let mut players = info.seating.usual_players();
        players
            .iter_mut()
            .skip(1)
            .zip(rules.opponent.iter().cycle())
            .for_each(|(it, level)| *it = Player::Computer(*level));
        let mut best: Option<(Record, TestedPar)> = None;
        for seed in (SEEDS * day as u64..).take(SEEDS as usize) {
            progress.check()?;
            let record =
                Record::new(info.id, Seed(seed), players.clone(), setup.iter().copied().collect());
            let Some(tested) = self.par_for(record.clone(), home)? else { continue };
            if best.as_ref().is_none_or(|(_, best)| tested.misses > best.misses) {
                best = Some((record, tested));
            }
            if tested.misses == RANDOM_TRIES {
                break;
            }
        }
        let none = || Failure::Failed(format!("{} has no challenge for {}.", info.name, self.day));
        let (mut record, tested) = best.ok_or_else(none)?;
        record.setup.set(DAY, self.day.to_string());
        record.setup.set(PAR, tested.par.to_string());
        Ok(record)
    }

    fn par_for(self, mut record: Record, home: &Home) -> Result<Option<TestedPar>, Failure> {
        let level = match self.game.info.daily.par {
            Par::Set(par) => return Ok(Some(TestedPar { par, misses: RANDOM_TRIES })),
            Par::Solved => None,
            Par::Played(level) => Some(level),
        };
        let prepared = self.game.prepare(&mut record, home)?;
        let table = || Driver::load(prepared.clone(), record.clone(), Runner::default());
        let mut driver = table()?;
        match level {
            // It stands in for the person, and so moves when they would. That order decides some deals.
            Some(level) => driver.fill(Seat::FIRST, Agent::StandIn(level)),
            None => driver.queue_solution()?,
        }
        driver.play_on()?;
        let Some(par) = self.score_at(&driver)? else { return Ok(None) };
        for attempt in (0..RANDOM_TRIES).filter(|_| level.is_some()) {
            let mut driver = table()?;
            driver.play_at_random(&mut Chance::seeded(attempt))?;
            if self.score_at(&driver)?.is_some_and(|score| self.short_of(par, score) <= 0) {
                return Ok(Some(TestedPar { par, misses: attempt }));
            }
        }
        Ok(Some(TestedPar { par, misses: RANDOM_TRIES }))
    }

    /// The first seat's, if the game is over and it has one.
    pub fn score_at(self, driver: &Driver) -> Result<Option<i64>, Failure> {
        let end = driver
            .referee()
            .turn()
            .is_over()
            .then(|| driver.first_seats_presenter())
            .transpose()?;
        Ok(end.and_then(|end| self.score(&*end)))
    }

    pub fn score(self, end: &dyn Presenter) -> Option<i64> {
        match self.game.info.daily.counts {
            Some(_) => end.performance().score,
            None => end.summary().scores.first().copied().flatten(),
        }
    }
}
