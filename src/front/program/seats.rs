//! The outside bots at one table. Each knows the game through a presenter of its own, as a player
//! across a network does.

use std::sync::Arc;
use std::time::Instant;

use serde::Serialize;

use super::bot::{Forfeit, Program};
use crate::cabinet::{
    Agent, Audience, Driver, Next, Passage, PreparedGame, Presenter, Referee, Roster, Then,
};
use crate::engine::{Failure, Job, Outcome, Record, Refusal, Runner, Seat, text};
use crate::front::object::Object;

/// So many lines in a row that make no move forfeit the game.
const MOST_TRIES: usize = 10;

/// Stands in for [`Driver::next`] at a table that may have outside bots.
pub struct ProgramSeats {
    /// By seat.
    programs: Vec<Option<Program>>,
    prepared: Arc<dyn PreparedGame>,
    runner: Runner,
    /// Filled when the game first goes on, so that a record can be replayed without its bots.
    seats: Vec<ProgramSeat>,
    /// A seat that has been resigned for its bot, and why.
    pub forfeited: Option<(Seat, Forfeit)>,
}

struct ProgramSeat {
    program: Program,
    presenter: Box<dyn Presenter>,
    /// How many moves the presenter has been told of.
    moves: usize,
    say: Vec<Passage>,
    error: Option<Refusal>,
    tries: usize,
    answer: Option<Job<Result<String, Forfeit>>>,
}

/// What a bot's object has besides the usual. It has no seed, which would give away the deal.
#[derive(Serialize)]
struct Own {
    you: Seat,
}

impl ProgramSeats {
    pub fn new(
        programs: Vec<Option<Program>>,
        prepared: Arc<dyn PreparedGame>,
        runner: Runner,
    ) -> Self {
        Self { programs, prepared, runner, seats: Vec::new(), forfeited: None }
    }

    /// Bots go after the computers and before people, so no clock runs while one thinks.
    pub fn next(&mut self, driver: &mut Driver, now: Instant) -> Result<Next, Failure> {
        if self.seats.is_empty() && !driver.referee().turn().is_over() {
            let seated = driver.seats(Agent::Program).into_iter();
            self.seats = seated.map(|seat| self.seat(seat, driver)).collect::<Result<_, _>>()?;
        }
        self.seats.iter_mut().try_for_each(|seat| seat.catch_up(driver.referee()))?;
        let next = driver.next(now)?;
        match (&next, self.seats.iter().position(ProgramSeat::is_to_move)) {
            (Next::Waiting, Some(index)) => self.consult(index, driver, now),
            (Next::Over, _) => self.end(driver.referee()).map(|()| next),
            _ => Ok(next),
        }
    }

    fn consult(
        &mut self,
        index: usize,
        driver: &mut Driver,
        now: Instant,
    ) -> Result<Next, Failure> {
        let seat = &mut self.seats[index];
        let Some(job) = &mut seat.answer else {
            let (program, object) = (seat.program.clone(), seat.object(driver.referee(), None)?);
            seat.answer = Some(self.runner.start(move |progress| program.ask(&object, progress)));
            return Ok(Next::Choosing);
        };
        let Some(answer) = job.take() else { return Ok(Next::Busy) };
        seat.answer = None;
        let Err(forfeit) = answer.and_then(|line| seat.take(&line, driver)) else {
            return self.next(driver, now);
        };
        let seat = seat.presenter.seat();
        driver.change(|referee| referee.resign(seat))?;
        self.forfeited = Some((seat, forfeit));
        Ok(Next::Choosing)
    }

    /// Sends each bot the result, which for a game that has been called off has no winners.
    pub fn end(&mut self, referee: &dyn Referee) -> Result<(), Failure> {
        let scores = vec![0; referee.record().players.len()];
        let result = referee.turn().outcome().cloned();
        let result = result.unwrap_or(Outcome { winners: Vec::new(), scores });
        for mut seat in self.seats.drain(..) {
            seat.answer = None;
            let object = seat.object(referee, Some(result.clone()))?;
            seat.program.tell_result(&object);
        }
        Ok(())
    }

    fn seat(&self, seat: Seat, driver: &Driver) -> Result<ProgramSeat, Failure> {
        let Record { players, names, play, .. } = driver.referee().record();
        let program = self.programs.get(seat.index()).cloned().flatten().ok_or_else(|| {
            let list: Vec<String> = players.iter().map(ToString::to_string).collect();
            let list = list.join(",").replace("program", "exec:COMMAND");
            Failure::Unusable(format!(
                "Seat {seat} is a program's, and only the command line can start one. \
                 Go on with: arcade resume FILE --players {list}"
            ))
        })?;
        let roster = Roster { players: players.clone(), names: names.clone(), local: vec![seat] };
        // Slow work that a line asks for is dropped unfinished, so it mustn't be done inline.
        let runner = Runner::Background(Arc::new(|| ()));
        let mut audience = Audience { piped: true, runner, ..Audience::default() };
        audience.set_roster(roster, &*self.prepared);
        let mut presenter = self.prepared.presenter(audience, driver.referee().update(seat, 0)?)?;
        let (say, moves) = (presenter.open(), play.moves.len());
        Ok(ProgramSeat { program, presenter, moves, say, error: None, tries: 0, answer: None })
    }
}

impl ProgramSeat {
    fn is_to_move(&self) -> bool {
        self.presenter.turn().includes(self.presenter.seat())
    }

    fn catch_up(&mut self, referee: &dyn Referee) -> Result<(), Failure> {
        let moves = referee.record().moves().len();
        if std::mem::replace(&mut self.moves, moves) != moves
            || referee.turn() != *self.presenter.turn()
        {
            let update = referee.update(self.presenter.seat(), self.presenter.heard())?;
            self.say.extend(self.presenter.update(update)?);
        }
        Ok(())
    }

    fn object(&mut self, referee: &dyn Referee, end: Option<Outcome>) -> Result<String, Failure> {
        let own = Own { you: self.presenter.seat() };
        let mut object = Object::of_game(&referee.record().game, &*self.presenter, own);
        let said = self.say.drain(..).map(|passage| passage.words().to_owned());
        object.say = said.filter(|words| !words.is_empty()).collect();
        object.error = self.error.take().map(|why| why.to_string());
        match end {
            Some(_) => (object.seat, object.result) = (None, end),
            None => object.moves = self.presenter.moves(),
        }
        Ok(text::json(&object)?)
    }

    fn take(&mut self, line: &str, driver: &mut Driver) -> Result<(), Forfeit> {
        let Err(why) = self.play(line, driver) else {
            self.tries = 0;
            return Ok(());
        };
        self.tries += 1;
        if self.tries == MOST_TRIES {
            let last = format!("The last was \"{line:.60}\": {why}");
            return Err(self
                .program
                .dismiss(format!("it made {MOST_TRIES} illegal moves in a row. {last}")));
        }
        self.error = Some(why);
        Ok(())
    }

    fn play(&mut self, line: &str, driver: &mut Driver) -> Result<(), Refusal> {
        let seat = self.presenter.seat();
        if line.eq_ignore_ascii_case("resign") {
            return driver.change(|referee| referee.resign(seat));
        }
        let reading = self.presenter.read(line, None)?;
        self.presenter.stop_thinking();
        self.say.extend(reading.say);
        match reading.then {
            Then::Play(moves) if !moves.is_empty() => driver.submit(seat, moves),
            _ => Err(Refusal::new("A bot answers with a move, or with resign.")),
        }
    }
}
