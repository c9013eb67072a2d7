//! A game on the full screen. `advance` lets it move, `input` answers the player, and `view` draws.

mod advance;
mod input;
mod pace;
mod result;
mod view;

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use self::pace::Pace;
use self::result::ResultScreen;
use super::frame::Chrome;
use super::page::{Context, Go, Page, Press};
use super::widgets::{Dialog, Pager};
use crate::art::{Canvas, Editor, Input};
use crate::cabinet::{Log, Moment, Phase};
use crate::engine::{Entry, Failure, Job, Seat};
use crate::front::round::Round;
use crate::front::stopwatch::Stopwatch;

pub struct Play {
    round: Round,
    log: Log,
    pace: Pace,
    race: Racing,
    work: Option<Work>,
    overlay: Option<Overlay>,
    /// A key that would have covered the screen in mid-race, kept until the race is settled.
    deferred: Option<Input>,
    command_line: Editor,
    result: Option<ResultScreen>,
    /// Playing time has been counted up to here. `None` while the game is paused or covered.
    counted: Option<Instant>,
    uncounted: Duration,
}

/// What the game can't go on without.
enum Work {
    WarmUp(Job<Result<(), Failure>>),
    Bot(Job<Result<Entry, Failure>>),
}

#[derive(Clone, Copy)]
enum Racing {
    /// No race is on. In a game that has them, the next thing to race for must stay hidden.
    No,
    /// It has been drawn, and the clock starts when that reaches the terminal.
    Ready,
    Running(Stopwatch),
}

enum Overlay {
    Pause(Dialog<Pause>),
    Typing,
    /// An answer too long for the message rows.
    Answer(Pager),
    HandOver(Seat),
}

#[derive(Clone, Copy)]
enum Pause {
    Continue,
    Help,
    Line(&'static str),
}

impl Play {
    pub fn new(cx: &mut Context, round: Round) -> Self {
        let mut play = Self {
            work: round.warm_up().map(|task| Work::WarmUp(cx.visit.runner.start(task))),
            round,
            log: Log::default(),
            pace: Pace::new(cx.now),
            race: Racing::No,
            overlay: None,
            deferred: None,
            command_line: Editor::default(),
            result: None,
            counted: None,
            uncounted: Duration::ZERO,
        };
        play.open(cx);
        play
    }

    /// Opens a game only to carry out one line in it.
    pub fn to_answer(cx: &mut Context, mut round: Round, line: &str) -> Result<Self, Failure> {
        let answer = round.enter(line, None)?;
        let mut play = Self::new(cx, round);
        play.follow(cx, Ok(answer))?;
        Ok(play)
    }

    fn moment<'a>(&self, log: &'a Log, now: Instant) -> Moment<'a> {
        let phase = match (self.pace.phase(now), self.race) {
            (Phase::Settled, Racing::No) if self.round.race().is_some() => Phase::Moving(1.0),
            (phase, _) => phase,
        };
        let beaten = matches!(self.race, Racing::Running(stopwatch) if stopwatch.is_beaten(now));
        Moment { log, phase, beaten }
    }

    /// The game's own screen has asked to be shown, whatever else would be.
    fn is_screen_modal(&self, now: Instant) -> bool {
        self.round.presenter.is_modal(self.moment(&self.log, now))
    }

    fn shows_result(&self, now: Instant) -> bool {
        self.result.as_ref().is_some_and(|result| !result.is_aside) && !self.is_screen_modal(now)
    }

    fn is_in_lobby(&self) -> bool {
        self.round.client().is_some_and(|client| !client.has_started())
    }

    /// What slow work has reported, which makes it worth a bar.
    fn progress(&self) -> Option<(String, f64)> {
        let own = self.round.presenter.thought().and_then(|progress| progress.latest());
        own.or_else(|| match self.work.as_ref()? {
            Work::WarmUp(job) => job.progress().latest(),
            Work::Bot(job) => job.progress().latest(),
        })
    }
}

impl Page for Play {
    fn chrome(&self, cx: &Context) -> Chrome {
        self.dress(cx)
    }

    fn draw(&mut self, cx: &Context, canvas: &mut Canvas, area: Rect) {
        self.paint(cx, canvas, area);
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        self.count_time(cx.now);
        self.respond(cx, press)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        self.count_time(cx.now);
        let go = self.advance(cx)?;
        self.round.presenter.refresh(self.moment(&self.log, cx.now));
        self.counted = (matches!(go, Go::Stay) && !self.is_held_up()).then_some(cx.now);
        Ok(go)
    }

    fn wake(&self, now: Instant) -> Option<Instant> {
        self.next_change(now)
    }

    fn shown(&mut self, now: Instant) {
        if let (Racing::Ready, Some(race)) = (self.race, self.round.race()) {
            self.race = Racing::Running(Stopwatch::start(race, now));
        }
    }

    fn close(&mut self, cx: &mut Context) {
        // The last move may have been made, with its result still to be shown.
        if self.round.is_over() && self.result.is_none() {
            crate::front::ending::Ending::settle(&mut self.round, cx.visit);
        }
        cx.visit.leave(&mut self.round);
    }
}
