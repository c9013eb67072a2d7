//! Play as lines: text or JSON out, and one command a line in.

mod console;
mod feed;
mod game;
mod json;
mod menu;
mod printer;
mod timed;

use std::path::Path;

use self::console::Console;
use self::json::Topic;
pub use self::printer::{Printer, progress_bar, warn};
use super::ending::Ending;
use super::replay::Replay;
use super::round::{Answer, Round};
use super::saving::Reopened;
use super::{Start, Visit, explain};
use crate::cabinet::Passage;
use crate::engine::text::yes_or_no;
use crate::engine::{Failure, Record, Runner};

struct Lines<'a> {
    visit: &'a mut Visit,
    console: Console,
    came_from_menu: bool,
    /// The lines were written beforehand, by somebody who can't see the answers.
    is_script: bool,
}

/// Where a game leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// To the menu if it was started there, and otherwise out.
    Back,
    Menu,
    Quit,
}

pub fn run(visit: &mut Visit, start: Start) -> Result<(), Failure> {
    // A screen reader would spell out every step of a bar.
    if !visit.options.no_art {
        visit.runner = Runner::Inline(progress_bar);
    }
    let console = Console::new(visit);
    let mut lines =
        Lines { is_script: visit.surroundings.piped, visit, console, came_from_menu: false };
    let ended = lines.visit_from(start);
    let closed = lines.console.close();
    ended.and(closed)
}

impl Lines<'_> {
    fn visit_from(&mut self, start: Start) -> Result<(), Failure> {
        if self.begin(start)? == Exit::Menu { self.menu() } else { Ok(()) }
    }

    fn begin(&mut self, start: Start) -> Result<Exit, Failure> {
        match start {
            Start::Menu => Ok(Exit::Menu),
            Start::Replay(path) => self.transcribe(&path).map(|()| Exit::Quit),
            Start::Enter { record, line } => self.answer_once(&record, line).map(|()| Exit::Quit),
            Start::Setup(plan) | Start::Play(plan) => {
                let round = self.visit.deal(&plan)?;
                let remembered = self.visit.kept_in().and_then(|_| explain::unusual_setup(&plan));
                self.console.say(remembered.as_slice())?;
                self.play(round)
            }
            Start::Resume(path) => self.resume(&path),
            Start::Connect(destination) => {
                let client = self.visit.connector()?.connect(destination)?;
                self.play(Round::remote(self.visit, client)?)
            }
        }
    }

    fn resume(&mut self, path: &Path) -> Result<Exit, Failure> {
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
        match self.visit.reopen(record)?.whole()?.enter(line, None) {
            Answer::Say(said) => self.console.say(&said),
            Answer::Refuse(refusal) => Err(refusal.into()),
            Answer::Restart | Answer::Menu | Answer::Quit => Ok(()),
        }
    }
}
