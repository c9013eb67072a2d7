//! The outside bots at one table. Each knows the game through a presenter of its own, as a player
//! across a network does.

use std::sync::Arc;

use serde::Serialize;

use super::bot::{Fault, Program};
use crate::driver::{Agent, Driver, Finished, Object};
use crate::engine::{Failure, ForfeitReason, Outcome, Record, Refusal, Runner, Seat, text};
use crate::playable::{Audience, Passage, Presenter, Roster, Then};

/// So many lines in a row that make no move forfeit the game.
const MOST_TRIES: usize = 10;

pub struct ProgramSeat {
    program: Program,
    presenter: Box<dyn Presenter>,
    /// How many moves the presenter has been told of.
    moves: usize,
    say: Vec<Passage>,
    error: Option<Refusal>,
    /// Lines that made no move: in a row, and in the whole game.
    tries: usize,
    refused: u64,
    fault: Option<Fault>,
    has_result: bool,
}

/// What a bot's object has besides the usual. It has no seed, which would give away the deal.
#[derive(Serialize)]
struct OwnSeat {
    you: Seat,
}

impl Driver {
    /// `programs` is by seat. A record can be replayed without its bots, but not played on.
    pub fn seat_programs(&mut self, programs: &[Option<Program>]) -> Result<(), Failure> {
        for (program, seat) in programs.iter().zip(Seat::all(Seat::MOST)) {
            let (Some(program), Some(Agent::Program)) = (program, self.agent(seat)) else {
                continue;
            };
            let Record { players, names, play, .. } = self.record();
            let roster =
                Roster { players: players.clone(), names: names.clone(), local: vec![seat] };
            // Slow work that a line asks for is dropped unfinished, so it mustn't be done inline.
            let runner = Runner::Background(Arc::new(|| ()));
            let audience = Audience { roster, piped: true, runner, ..Audience::default() };
            let mut presenter =
                self.prepared.presenter(audience, self.referee.update(seat.into(), 0)?)?;
            self.programs.push(ProgramSeat {
                program: program.clone(),
                moves: play.moves.len(),
                say: presenter.open(),
                presenter,
                error: None,
                tries: 0,
                refused: 0,
                fault: None,
                has_result: self.referee.turn().is_over(),
            });
        }
        Ok(())
    }

    /// The bots that have forfeited this game, and why.
    pub fn faults(&self) -> impl Iterator<Item = (Seat, &Fault)> {
        self.programs.iter().filter_map(|bot| Some((bot.presenter.seat(), bot.fault.as_ref()?)))
    }

    /// How many of each bot's lines have been refused in this game.
    pub fn refusals(&self) -> impl Iterator<Item = (Seat, u64)> {
        self.programs.iter().map(|bot| (bot.presenter.seat(), bot.refused))
    }

    pub(in crate::driver) fn update_programs(&mut self) -> Result<(), Failure> {
        for bot in &mut self.programs {
            let moves = self.referee.record().moves().len();
            if bot.moves != moves || self.referee.turn() != *bot.presenter.turn() {
                let update =
                    self.referee.update(bot.presenter.seat().into(), bot.presenter.heard())?;
                bot.say.extend(bot.presenter.update(update)?);
                bot.moves = moves;
            }
        }
        Ok(())
    }

    pub(in crate::driver) fn ask_program(&mut self, seat: Seat) -> Result<(), Failure> {
        let game = self.game().info.id;
        let Some(bot) = self.program_at(seat) else { return Err(not_started(seat, self.record())) };
        let (program, object) = (bot.program.clone(), bot.object(game, None)?);
        self.start(move |progress| Ok(Finished::Answer(seat, program.ask(&object, progress))));
        Ok(())
    }

    fn program_at(&mut self, seat: Seat) -> Option<&mut ProgramSeat> {
        self.programs.iter_mut().find(|bot| bot.presenter.seat() == seat)
    }

    /// A line that is refused is asked for again, up to a point.
    pub(in crate::driver) fn take_answer(&mut self, seat: Seat, answer: Result<String, Fault>) {
        let played = answer.map(|line| (self.play_line(seat, &line), line));
        let Some(bot) = self.program_at(seat) else { return };
        bot.refused += u64::from(matches!(played, Ok((Err(_), _))));
        match played {
            Ok((Ok(()), _)) => bot.tries = 0,
            Ok((Err(why), _)) if bot.tries + 1 < MOST_TRIES => {
                bot.tries += 1;
                bot.error = Some(why);
            }
            Ok((Err(why), line)) => {
                let last = format!("The last was \"{line:.60}\": {why}");
                let reason = format!("it made {MOST_TRIES} illegal moves in a row. {last}");
                bot.fault = Some(bot.program.dismiss(reason));
            }
            Err(fault) => bot.fault = Some(fault),
        }
        if bot.fault.is_some() {
            self.seat_change = Some(self.departure(seat, Some(ForfeitReason::Fault)));
        }
    }

    fn play_line(&mut self, seat: Seat, line: &str) -> Result<(), Refusal> {
        if line.eq_ignore_ascii_case("resign") {
            return self.resign(seat);
        }
        let Some(bot) = self.program_at(seat) else { return Ok(()) };
        let reading = bot.presenter.read(line, None)?;
        bot.presenter.cancel_reply();
        bot.say.extend(reading.say);
        match reading.then {
            Then::Play(moves) if !moves.is_empty() => self.submit(seat, moves),
            _ => Err(Refusal::new("A bot answers with a move, or with resign.")),
        }
    }

    /// Sends each bot the result, which for a game that is called off has no winners.
    pub fn end_programs(&mut self) -> Result<(), Failure> {
        let game = self.game().info.id;
        for bot in self.programs.iter_mut().filter(|bot| !bot.has_result) {
            let scores = vec![0; self.agents.len()];
            let result = self.referee.turn().outcome().cloned();
            let object =
                bot.object(game, result.or(Some(Outcome { winners: Vec::new(), scores })))?;
            bot.program.tell_result(&object);
            bot.has_result = true;
        }
        Ok(())
    }
}

impl ProgramSeat {
    fn object(&mut self, game: &str, result: Option<Outcome>) -> Result<String, Failure> {
        let own = OwnSeat { you: self.presenter.seat() };
        let mut object = Object::of_game(game, &*self.presenter, own);
        let said = self.say.drain(..).map(|passage| passage.words().to_owned());
        object.say = said.filter(|words| !words.is_empty()).collect();
        object.error = self.error.take().map(|why| why.to_string());
        match result {
            Some(_) => (object.seat, object.result) = (None, result),
            None => object.moves = self.presenter.moves(),
        }
        Ok(text::json(&object)?)
    }
}

fn not_started(seat: Seat, record: &Record) -> Failure {
    let list: Vec<String> = record.players.iter().map(ToString::to_string).collect();
    let list = list.join(",").replace("program", "exec:COMMAND");
    Failure::Unusable(format!(
        "Seat {seat} is a program's, and only the command line can start one. \
         Go on with: arcade resume FILE --players {list}"
    ))
}
