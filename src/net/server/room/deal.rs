//! What a client may have a server deal.

use std::path::Path;

use crate::catalog;
use crate::driver::Driver;
use crate::engine::{Choices, Failure, Player, Record, Refusal, Runner, Seed};
use crate::net::wire::{self, LONGEST_CLOCK, MOST_DAYS, Proposal, Terms};
use crate::playable::{AnyGame, Values};
use crate::store::Home;

/// The record of a game that a client has asked for, with its setup complete.
pub fn first_record(
    wanted: &Proposal,
    players: Vec<Player>,
    seed: Seed,
) -> Result<Record, Refusal> {
    let game = catalog::of_setup(&wanted.game, &wanted.setup)?;
    check_players(game, &players)?;
    // An open setting could name a file, and an undeclared one could be anything.
    let safe = game.info.settings.iter().filter(|it| !matches!(it.values, Values::Open { .. }));
    let setup: Choices = safe.map(|it| (it.name, wanted.setup.get(it.name))).collect();
    let record = Record::new(game.info.id, seed, players, game.with_rules(setup));
    let trial = deal(record, &Runner::default())?;
    let record = trial.referee().record();
    if game.is_in_test_mode(&record.setup) {
        return Err(Refusal::new(wire::NO_TEST_MODE));
    }
    if game.is_race && trial.referee().deadline().is_none() {
        return Err(Refusal::new("Over a network, this game needs its clock."));
    }
    Ok(record.clone())
}

/// Whether these players can have a table of this game. The number of seats is the game's affair.
pub fn check_players(game: &AnyGame, players: &[Player]) -> Result<(), Refusal> {
    let name = game.info.name;
    let solver = game.solving_level.filter(|&level| players.contains(&Player::Computer(level)));
    Err(Refusal::new(match solver {
        _ if !game.info.seating.plays_online() => format!("{name} isn't played over a network."),
        _ if players.contains(&Player::Program) => {
            "A network game has no exec: seats. A program joins one with arcade join --json.".into()
        }
        _ if !players.contains(&Player::Human) => {
            "A network game needs a seat for a person.".into()
        }
        Some(level) => format!(
            "In {name} the {level} needs a long solve, which no server starts. Choose another level."
        ),
        None => return Ok(()),
    }))
}

pub fn check_days(terms: Terms, game: &AnyGame) -> Result<(), Refusal> {
    Err(Refusal::new(match terms.days {
        Some(_) if game.is_race => {
            format!("{} is a race, so it can't be played by correspondence.", game.info.name)
        }
        Some(_) if terms.clock.is_some() => "A table has a clock or days, not both.".to_owned(),
        Some(1..=MOST_DAYS) | None => return Ok(()),
        Some(_) => format!("A game by correspondence allows from 1 to {MOST_DAYS} days a move."),
    }))
}

pub fn check_terms(terms: Terms, game: &AnyGame) -> Result<(), Refusal> {
    check_days(terms, game)?;
    Err(Refusal::new(match terms.clock {
        Some(_) if game.is_race => {
            format!("{} keeps its own time, so it takes no clock.", game.info.name)
        }
        Some(1..=LONGEST_CLOCK) | None => return Ok(()),
        Some(_) => format!("A clock allows from 1 to {LONGEST_CLOCK} seconds a move."),
    }))
}

/// A game here solves nothing and reads no file, so it is given no real folders.
pub fn deal(mut record: Record, runner: &Runner) -> Result<Driver, Failure> {
    let game = catalog::of_setup(&record.game, &record.setup)?;
    let prepared = game.prepare(&mut record, &Home::under(Path::new("/dev/null")))?;
    // In a race the computers answer at once, and waiting in a queue would only slow the cards.
    let runner = if game.is_race { Runner::default() } else { runner.clone() };
    Ok(Driver::load(prepared, record, runner)?)
}
