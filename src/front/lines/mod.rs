//! Play as lines: text or JSON out, and one command a line in.

mod clock;
mod console;
mod feed;
mod game;
mod json;
mod menu;
mod printer;
mod split;

use std::path::Path;

use self::console::{Console, Topic};
pub use self::printer::{Printer, progress_bar, warn};
use super::ending::Ending;
use super::replay::Replay;
use super::round::Round;
use super::visit::Reopened;
use super::{Start, Visit, explain};
use crate::cabinet::Passage;
use crate::engine::text::yes_or_no;
use crate::engine::{Failure, Record};
use crate::store::SeatFile;

struct Lines<'a> {
    visit: &'a mut Visit,
    console: Console,
    came_from_menu: bool,
}

/// Where a game leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Then {
    /// To the menu if it was started there, and otherwise out.
    Back,
    Menu,
    Quit,
}

pub fn run(visit: &mut Visit, start: Start) -> Result<(), Failure> {
    if !visit.options.no_art {
        visit.runner = crate::engine::Runner::Inline(progress_bar);
    }
    let console = Console::new(visit);
    let mut lines = Lines { visit, console, came_from_menu: false };
    let ended = lines.visit_from(start);
    let closed = lines.console.close();
    ended.and(closed)
}

impl Lines<'_> {
    fn visit_from(&mut self, start: Start) -> Result<(), Failure> {
        if self.begin(start)? == Then::Menu { self.menu() } else { Ok(()) }
    }

    fn begin(&mut self, start: Start) -> Result<Then, Failure> {
        let client = match start {
            Start::Menu => return Ok(Then::Menu),
            Start::Replay(path) => return self.transcribe(&path).map(|()| Then::Quit),
            Start::Enter { record, line } => {
                return self.answer_once(&record, line).map(|()| Then::Quit);
            }
            Start::Setup(plan) | Start::Play(plan) => {
                let round = self.visit.deal(&plan)?;
                if !self.visit.surroundings.piped {
                    self.console.say(&Vec::from_iter(explain::unusual_setup(&plan)))?;
                }
                return self.play(round);
            }
            Start::Resume(path) if !SeatFile::is_at(&path) => return self.resume(&path),
            Start::Resume(path) => self.visit.connector().come_back(&path)?,
            Start::Host(plan) => {
                self.visit.connector().create(plan.wish(), &self.visit.options.venue)?
            }
            Start::Join(invite) => self.visit.connector().join(invite)?,
        };
        self.play(Round::remote(self.visit, client)?)
    }

    fn resume(&mut self, path: &Path) -> Result<Then, Failure> {
        match self.visit.reopen(path)? {
            Reopened::Whole(round) => self.play(round),
            Reopened::InPart { round, why } => {
                self.console.say(&[why.clone().into(), "Go on from there? (yes or no)".into()])?;
                let answer = self.console.ask(Topic::Game(&round))?;
                if yes_or_no(&answer) == Some(true) {
                    self.play(round)
                } else {
                    Err(Failure::Unusable(why))
                }
            }
        }
    }

    /// Prints a record as the transcript of its game.
    fn transcribe(&mut self, path: &Path) -> Result<(), Failure> {
        let whole = self.visit.reopen(path)?.whole()?;
        let mut replay = Replay::new(Record::read(path)?, self.visit)?;
        self.introduce(&mut replay.round)?;
        self.console.note(Topic::Game(&replay.round))?;
        loop {
            if replay.face_next()? {
                self.console.show(&replay.round.presenter.prompt())?;
            }
            let Some(frame) = replay.forward()? else { break };
            self.console.show(&Vec::from_iter(frame.typed.map(Passage::Typed)))?;
            self.console.say(&frame.said)?;
            self.console.note(Topic::Game(&replay.round))?;
        }
        self.console.show(&whole.presenter.prompt())?;
        if whole.is_over() {
            self.console.say(&explain::result(&Ending::of(&whole), whole.roster()))
        } else {
            self.console.say(&["The record ends here, unfinished.".into()])
        }?;
        self.console.note(Topic::Game(&whole))
    }

    fn answer_once(&mut self, record: &Path, line: &str) -> Result<(), Failure> {
        let mut round = self.visit.reopen(record)?.whole()?;
        let answer = round.enter(line, None);
        self.follow(&mut round, answer)?.map(drop).map_err(Failure::from)
    }
}
