//! One seat of a test's table, as lines. It is given one line at a time, and never waits for more.

use std::time::Instant;

use super::console::Console;
use super::json::Topic;
use super::{Exit, Lines};
use crate::active_game::{ActiveGame, TableStep};
use crate::arcade::Arcade;
use crate::engine::Failure;
use crate::engine::text::yes_or_no;
use crate::lines::game::Halt;
use crate::net::Destination;

pub struct StepwiseSeat<'a> {
    lines: Lines<'a>,
    active: ActiveGame,
    is_introduced: bool,
    pub has_left: bool,
}

impl<'a> StepwiseSeat<'a> {
    pub fn take(arcade: &'a mut Arcade, table: Destination) -> Result<Self, Failure> {
        let client = arcade.connector()?.connect(table)?;
        let (active, console) = (arcade.sit_down(client)?, Console::new(arcade));
        let lines = Lines { arcade, console, came_from_menu: false, is_script: true };
        Ok(Self { lines, active, is_introduced: false, has_left: false })
    }

    /// Carries out a line of the script if there is one, and tells all that has happened since.
    pub fn go_on(&mut self, number: usize, typed: Option<&str>) -> Result<(), Failure> {
        let Self { lines, active, .. } = self;
        if let Some(line) = lines.console.hand_in(number, typed, Topic::Game(active))? {
            let halt = match active.is_over() && yes_or_no(&line).is_some() {
                true => lines.answer_offer(active, &line)?,
                false => lines.carry_out(active, &line, None)?,
            };
            self.has_left = matches!(halt, Some(Halt::Leave(Exit::Back | Exit::Menu | Exit::Quit)));
        }
        self.catch_up()?;
        self.lines.console.note(Topic::Game(&self.active))?;
        self.lines.console.flush()
    }

    fn catch_up(&mut self) -> Result<(), Failure> {
        let (Self { lines, active, is_introduced, .. }, mut has_moved) = (self, false);
        loop {
            if !std::mem::replace(is_introduced, true) {
                lines.introduce(active, None)?;
                has_moved = true;
            }
            match active.step(Instant::now())? {
                TableStep::Rematch => *is_introduced = false,
                TableStep::Over if active.counts => drop(lines.finish(active)?),
                TableStep::Person if has_moved => {
                    return lines.console.show(&active.presenter.prompt());
                }
                TableStep::Person | TableStep::Waiting | TableStep::Busy | TableStep::Over => {
                    return Ok(());
                }
                step => {
                    has_moved |= matches!(step, TableStep::Moved(_));
                    lines.pass_time(active, step)?;
                }
            }
        }
    }
}
