//! Plays one game of a match.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;
use std::{fs, io};

use super::schedule::Fixture;
use super::tally::{Effort, Played};
use crate::driver::{Action, Driver, Entrant, Program};
use crate::engine::{Choices, Failure, Player, Record, Runner};
use crate::playable::{AnyGame, PreparedGame, Seating};
use crate::store::named_file::{NamedFile, same_game};
use crate::store::{Home, Notices, saves, unwritable};

/// Bots can go round in a circle for ever, as one that slaps every card may. The game is then a tie.
const MOST_MOVES_A_SEAT: usize = 5000;

/// One worker's bots, by entrant.
pub type Programs = Vec<Option<Program>>;

/// All that the games of a match have in common.
pub struct Tables {
    pub game: &'static AnyGame,
    pub choices: Choices,
    /// The first game before any move, and its setup, which serves for all unless it is for one.
    pub first: Record,
    pub prepared: Arc<dyn PreparedGame>,
    /// In a game for one, the solver comes after these.
    pub entrants: Vec<Entrant>,
    pub records: Option<PathBuf>,
    pub home: Home,
    pub notices: Notices,
    /// The signal that has asked the match to stop, or 0.
    pub signal: Arc<AtomicUsize>,
}

impl Tables {
    pub fn play(&self, fixture: Fixture, programs: &Programs) -> Result<Played, Failure> {
        let programs: Programs =
            fixture.entrants.iter().map(|&it| programs.get(it).cloned().flatten()).collect();
        let mut driver = self.deal(&fixture, &programs)?;
        let mut seats = vec![Effort::default(); programs.len()];
        let has_programs = programs.iter().any(Option::is_some);
        let most_moves = if has_programs { seats.len() * MOST_MOVES_A_SEAT } else { usize::MAX };
        let (mut asked, mut is_called_off) = (Instant::now(), false);
        if fixture.entrants == [self.entrants.len()] {
            driver.queue_solution()?;
        }
        while let Some(action) = driver.due(asked)? {
            if self.signal.load(Ordering::Relaxed) != 0 {
                return Err(Failure::Stopped);
            }
            if let Action::Moved(entry) = &action {
                is_called_off = driver.record().moves().len() >= most_moves;
                if is_called_off {
                    driver.end_programs()?;
                    break;
                }
                seats[entry.seat.index()].moves += 1;
                seats[entry.seat.index()].thinking += asked.elapsed();
            }
            driver.apply(&action)?;
            asked = Instant::now();
        }
        driver.refusals().for_each(|(seat, lines)| seats[seat.index()].refused = lines);
        self.records.iter().try_for_each(|folder| self.keep(driver.record(), &fixture, folder))?;
        Ok(result_of(&driver, fixture, seats, is_called_off))
    }

    fn deal(&self, fixture: &Fixture, programs: &Programs) -> Result<Driver, Failure> {
        let player = |&it: &usize| self.entrants.get(it).map_or(Player::Human, Entrant::player);
        let mut record = self.first.clone();
        record.seed = fixture.seed;
        record.players = fixture.entrants.iter().map(player).collect();
        record.names = programs.iter().map(|it| it.iter().map(Program::name).collect()).collect();
        // A game for one may pick its board or its deal by the seed.
        let prepared = if self.game.info.seating == Seating::Alone {
            record.setup = self.choices.clone();
            self.game.prepare(&mut record, &self.home)?
        } else {
            Arc::clone(&self.prepared)
        };
        let mut driver = Driver::load(prepared, record, Runner::default())?;
        driver.seat_programs(programs)?;
        Ok(driver)
    }

    /// As `ur-17-2v1.toml`: the game, the seed, and the players by their places in `--players`.
    fn keep(&self, record: &Record, fixture: &Fixture, folder: &Path) -> Result<(), Failure> {
        let places: Vec<String> = fixture.entrants.iter().map(|it| (it + 1).to_string()).collect();
        let path =
            folder.join(format!("{}-{}-{}.toml", record.game, record.seed, places.join("v")));
        saves::check_target(&path)?;
        let file = NamedFile::take(&path, same_game, &self.notices)?;
        // Syncing each, as a save is synced, would take longer than playing it.
        let text = toml::to_string_pretty(record).map_err(io::Error::other);
        text.and_then(|text| fs::write(file.path(), text))
            .map_err(|error| unwritable(&path, &error))
    }
}

fn result_of(driver: &Driver, fixture: Fixture, seats: Vec<Effort>, is_called_off: bool) -> Played {
    let (referee, turn) = (driver.referee(), driver.referee().turn());
    let winners = turn.outcome().map_or(Vec::new(), |outcome| outcome.winners.clone());
    let is_shared = match *winners {
        [_] => false,
        [one, other] => referee.partner(one) != Some(other),
        _ => true,
    };
    let faults = driver.faults().map(|(seat, fault)| (seat, fault.clone())).collect();
    let scores = referee.outcome_without(&[]).scores;
    Played { fixture, seats, scores, winners, is_shared, is_called_off, faults }
}
