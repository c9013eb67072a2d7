//! Play as lines: text or JSON out, and one command a line in.

mod again;
mod console;
mod feed;
mod game;
mod json;
mod lobby;
mod menu;
mod printer;
mod timed;

use std::path::{Path, PathBuf};

use self::console::Console;
use self::json::Topic;
pub use self::printer::{Printer, progress_bar, warn};
use super::ending::Ending;
use super::meeting::NAME_QUESTION;
use super::replay::Replay;
use super::round::{Answer, Round};
use super::saving::{Offer, Reopened};
use super::typed::is_quit;
use super::{FAREWELL, Start, Visit, explain};
use crate::cabinet::Passage;
use crate::engine::text::yes_or_no;
use crate::engine::{Failure, Runner};
use crate::net::Destination;
use crate::store::SeatFile;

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
    // A screen reader would spell out every step of a bar, and tests have one between them.
    if !visit.options.no_art && visit.streams.capture().is_none() {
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
            Start::Daily(daily) => match self.visit.unfinished_try(daily) {
                Some(start) => self.begin(start),
                None => {
                    let round = self.visit.deal_daily(daily, daily.record(self.visit)?)?;
                    self.play(round)
                }
            },
            Start::Resume(paths) => self.resume(&paths),
            Start::Connect(destination) => self.connect(destination),
            Start::Lobby(address) => self.lobby(&address),
        }
    }

    fn connect(&mut self, destination: Destination) -> Result<Exit, Failure> {
        while self.visit.must_ask_name(&destination) {
            self.console
                .say(&[format!("{NAME_QUESTION} Type a name, or Enter for none.").into()])?;
            let line = self.console.ask(Topic::Question)?;
            if is_quit(&line) {
                return self.console.say(&[FAREWELL.into()]).map(|()| Exit::Quit);
            }
            if let Err(refusal) = self.visit.answer_name(&line) {
                self.console.refuse(refusal, Topic::Question)?;
            }
        }
        let client = self.visit.connector()?.connect(destination)?;
        self.play(Round::remote(self.visit, client)?)
    }

    fn resume(&mut self, paths: &[PathBuf]) -> Result<Exit, Failure> {
        let Some((path, others)) = paths.split_first() else { return Ok(Exit::Back) };
        if SeatFile::is_at(path) {
            return match self.visit.connector()?.connect(Destination::Kept(path.clone())) {
                Ok(client) => self.play(Round::remote(self.visit, client)?),
                Err(why) => self.pass_over_seat(path, &why, others),
            };
        }
        match self.visit.reopen(path)? {
            Reopened::Whole(round) => self.play(round),
            Reopened::Instead(round, Offer { why, go_on, .. }) => {
                let is_agreed = self.agrees(&why, go_on, Topic::Game(&round))?;
                if is_agreed { self.play(round) } else { Err(Failure::Unusable(why)) }
            }
        }
    }

    fn pass_over_seat(
        &mut self,
        path: &Path,
        why: &Failure,
        others: &[PathBuf],
    ) -> Result<Exit, Failure> {
        let why = explain::lost_seat(why);
        if self.is_script {
            // Its lines are moves, and a question would take the first of them.
            let told = format!("{why} To drop the seat, delete {}.", path.display());
            if others.is_empty() {
                return Err(Failure::Failed(told));
            }
            self.visit.notices.add(told);
        } else if self.agrees(&why, "Drop the seat", Topic::Question)? {
            self.visit.forget(path)?;
        }
        self.resume(others)
    }

    fn agrees(&mut self, why: &str, question: &str, topic: Topic) -> Result<bool, Failure> {
        self.console.say(&[why.into(), format!("{question}? (yes or no)").into()])?;
        Ok(yes_or_no(&self.console.ask(topic)?) == Some(true))
    }

    /// Prints a record as the transcript of its game.
    fn transcribe(&mut self, path: &Path) -> Result<(), Failure> {
        let whole = self.visit.read(path)?.whole()?;
        let mut replay = Replay::of(&whole, self.visit)?;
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
        match self.visit.read(record)?.whole()?.enter(line, None) {
            Answer::Say(said) => self.console.say(&said),
            Answer::Refuse(refusal) => Err(refusal.into()),
            _ => Ok(()),
        }
    }
}
