//! A race against the real clock, for `--plain` at a terminal.

use std::time::{Duration, Instant};

use super::Lines;
use super::console::Topic;
use super::game::Halt;
use crate::engine::Failure;
use crate::front::round::Round;
use crate::front::stopwatch::{HELD_WITHIN, Stopwatch};

/// Time to read what has happened, before the next thing to race for is shown.
const BREATH: Duration = Duration::from_millis(700);

impl Lines<'_> {
    pub(super) fn has_real_clock(&self, round: &Round) -> bool {
        !self.visit.surroundings.piped && !self.visit.options.json && round.race().is_some()
    }

    pub(super) fn race(&mut self, round: &mut Round) -> Result<Option<Halt>, Failure> {
        self.keep(round);
        if let Some(command) = self.breathe(round)? {
            return self.pause_for(round, command);
        }
        let Some(race) = round.race() else { return Ok(None) };
        self.console.show(&round.presenter.prompt())?;
        self.console.flush()?;
        let stopwatch = Stopwatch::start(race, Instant::now());
        let mut is_beaten = false;
        while !stopwatch.has_lapsed(Instant::now()) {
            if !is_beaten && stopwatch.is_beaten(Instant::now()) {
                is_beaten = true;
                self.console.show(&[race.rival_says.into()])?;
            }
            // A command stays where it is until this race has been settled.
            let next = self.console.feed.peek();
            let is_command = |line: &String| round.is_command(line);
            let Some(at) = next
                .filter(|typed| !typed.line.as_ref().is_ok_and(is_command))
                .map(|typed| typed.at)
            else {
                self.console.wait(Some(stopwatch.next_change(Instant::now())))?;
                continue;
            };
            let line = self.console.next(Topic::Game(round))?;
            if let (Some(line), Some(reaction)) = (line, stopwatch.reaction(at)) {
                self.carry_out(round, &line, Some(reaction))?;
                if round.has_moves_queued() {
                    return Ok(None);
                }
            }
        }
        self.carry_out(round, race.forfeit, None)
    }

    /// Lets time pass, ignoring moves, and longer while Enter is held. Returns a command.
    fn breathe(&mut self, round: &Round) -> Result<Option<String>, Failure> {
        let mut until = Instant::now() + BREATH;
        while Instant::now() < until {
            match self.console.next(Topic::Game(round))? {
                Some(line) if round.is_command(&line) => return Ok(Some(line)),
                Some(_) => until = until.max(Instant::now() + HELD_WITHIN),
                None => self.console.wait(Some(until))?,
            }
        }
        Ok(None)
    }

    fn pause_for(&mut self, round: &mut Round, mut line: String) -> Result<Option<Halt>, Failure> {
        while round.is_command(&line) {
            if let Some(halt) = self.carry_out(round, &line, None)? {
                return Ok(Some(halt));
            }
            self.console.show(&["Paused. Press Enter to go on.".into()])?;
            line = self.console.ask(Topic::Game(round))?;
        }
        Ok(None)
    }
}
