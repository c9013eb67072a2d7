//! Play as lines: text or JSON out, and one command a line in.

mod again;
mod console;
mod feed;
mod game;
mod json;
mod lobby;
mod menu;
mod printer;
mod stepwise;
mod timed;

use std::path::{Path, PathBuf};

use self::console::Console;
pub use self::json::Topic;
pub use self::printer::{Printer, progress_bar, warn};
pub use self::stepwise::StepwiseSeat;
use crate::active_game::{ActiveGame, Answer};
use crate::arcade::ending::Ending;
use crate::arcade::replay::Replay;
use crate::arcade::saving::{Offer, Reopened};
use crate::arcade::{Arcade, FAREWELL, NAME_QUESTION, Plan, Start, explain, history};
use crate::engine::text::yes_or_no;
use crate::engine::typed::is_quit;
use crate::engine::{Failure, Progress, Runner};
use crate::net::{Client, Destination};
use crate::playable::{AnyGame, Passage};
use crate::store::SeatFile;

struct Lines<'a> {
    arcade: &'a mut Arcade,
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
    /// The same, with the table left to fill.
    Wait,
    Quit,
}

pub fn run(arcade: &mut Arcade, start: Start) -> Result<(), Failure> {
    // A screen reader would spell out every step of a bar, and tests have one between them.
    if !arcade.options.no_art && arcade.streams.capture().is_none() {
        arcade.runner = Runner::Inline(progress_bar);
    }
    let console = Console::new(arcade);
    arcade.follow_own_server();
    let mut lines =
        Lines { is_script: arcade.surroundings.piped, arcade, console, came_from_menu: false };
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
            Start::Replay(path) => {
                let whole = self.arcade.read(&path)?.whole()?;
                self.transcribe(&whole).map(|()| Exit::Quit)
            }
            Start::ReplayOf(record) => {
                self.transcribe(&self.arcade.load(*record)?.whole()?).map(|()| Exit::Quit)
            }
            Start::WaitingTable => self.play(self.arcade.agenda.take_table()?),
            Start::Enter { record, line } => self.answer_once(&record, line).map(|()| Exit::Quit),
            Start::Setup(plan) | Start::Play(plan) => self.deal(plan),
            Start::Puzzles(plan) => {
                let plan = self.arcade.plan_puzzles(plan)?;
                self.deal(plan)
            }
            Start::History(only) => {
                let said = self.history(only);
                self.console.say(&said).map(|()| Exit::Back)
            }
            Start::Daily(daily) => match self.arcade.unfinished_try(daily) {
                Some(start) => self.begin(start),
                None => {
                    let record = daily.record(&self.arcade.home, &Progress::default())?;
                    let active = self.arcade.deal_daily(daily, record, false)?;
                    self.console.say(&Vec::from_iter(
                        self.arcade.when_the_day_turns().map(Passage::from),
                    ))?;
                    self.play(active)
                }
            },
            Start::Resume(paths) => self.resume(&paths),
            Start::Connect(destination) => self.connect(destination),
            Start::Lobby(address) => self.lobby(&address),
        }
    }

    fn deal(&mut self, mut plan: Plan) -> Result<Exit, Failure> {
        match self.arcade.large_solve(&plan)? {
            // What a script is told can't depend on the cache.
            Some(solve) if !self.arcade.permissions.interrupt => {
                warn(
                    self.arcade.theme().glyphs,
                    &format!("{} With --level hard, nothing is solved.", solve.cost),
                );
            }
            Some(solve)
                if !self.agrees(
                    &solve.cost,
                    "Wait for the master, in place of playing hard meanwhile",
                    Topic::Question,
                )? =>
            {
                solve.start_in_the_background();
                plan = solve.meanwhile;
            }
            _ => {}
        }
        let active = self.arcade.deal(&plan)?;
        if self.arcade.permissions.interrupt {
            let advice = self.arcade.level_advice(plan.game).map(Passage::from);
            self.console.say(&Vec::from_iter(advice))?;
        }
        let remembered = self.arcade.kept_in().and_then(|_| explain::unusual_setup(&plan));
        self.console.say(remembered.as_slice())?;
        self.play(active)
    }

    fn history(&mut self, only: Option<&AnyGame>) -> Vec<Passage> {
        let games = self.arcade.judged_history(only, &progress_bar());
        history::passages(&games, only, self.arcade.theme().glyphs)
    }

    fn connect(&mut self, destination: Destination) -> Result<Exit, Failure> {
        while self.arcade.must_ask_name(&destination) {
            self.console
                .say(&[format!("{NAME_QUESTION} Type a name, or Enter for none.").into()])?;
            let line = self.console.ask(Topic::Name(None))?;
            if is_quit(&line) {
                return self.console.say(&[FAREWELL.into()]).map(|()| Exit::Quit);
            }
            if let Err(refusal) = self.arcade.answer_name(&line) {
                self.console.refuse(refusal, Topic::Question)?;
            }
        }
        let client = self.arcade.connector()?.connect(destination)?;
        self.sit_down(client)
    }

    fn sit_down(&mut self, client: Client) -> Result<Exit, Failure> {
        if client.ssh_server().is_some() {
            crate::net::ssh::stop_before_dying();
        }
        let active = self.arcade.sit_down(client)?;
        self.play(active)
    }

    fn resume(&mut self, paths: &[PathBuf]) -> Result<Exit, Failure> {
        let Some((path, others)) = paths.split_first() else { return Ok(Exit::Back) };
        if SeatFile::is_at(path) {
            return match self.arcade.connector()?.connect(Destination::Kept(path.clone())) {
                Ok(client) => self.sit_down(client),
                Err(why) => self.pass_over_seat(path, &why, others),
            };
        }
        match self.arcade.reopen(path)? {
            Reopened::Whole(active) => self.play(active),
            Reopened::Instead(active, Offer { why, go_on, .. }) => {
                let is_agreed = self.agrees(&why, go_on, Topic::Game(&active))?;
                if is_agreed { self.play(active) } else { Err(Failure::Unusable(why)) }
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
            self.arcade.notices.add(told);
        } else if self.agrees(&why, "Drop the seat", Topic::Question)? {
            self.arcade.forget(path)?;
        }
        self.resume(others)
    }

    fn agrees(&mut self, why: &str, question: &str, topic: Topic) -> Result<bool, Failure> {
        self.console.say(&[why.into(), format!("{question}? (yes or no)").into()])?;
        Ok(yes_or_no(&self.console.ask(topic)?) == Some(true))
    }

    /// Prints a record as the transcript of its game.
    fn transcribe(&mut self, whole: &ActiveGame) -> Result<(), Failure> {
        let mut replay = Replay::of(whole, self.arcade)?;
        self.introduce(&mut replay.active, replay.seed)?;
        self.console.note(Topic::Game(&replay.active))?;
        loop {
            if replay.face_next()? {
                self.console.show(&replay.active.presenter.prompt())?;
            }
            let Some(frame) = replay.forward()? else { break };
            self.console.show(&Vec::from_iter(frame.typed.map(Passage::Typed)))?;
            self.console.say(&frame.said)?;
            self.console.note(Topic::Game(&replay.active))?;
        }
        self.console.show(&whole.presenter.prompt())?;
        if whole.is_over() {
            self.console.say(&explain::result(&Ending::of(whole), whole.roster()))
        } else {
            self.console.say(&["The record ends here, unfinished.".into()])
        }?;
        self.console.note(Topic::Game(whole))
    }

    fn answer_once(&mut self, record: &Path, line: &str) -> Result<(), Failure> {
        let mut active = self.arcade.read(record)?.whole()?;
        self.answer(&mut active, line)
    }

    fn answer(&mut self, active: &mut ActiveGame, line: &str) -> Result<(), Failure> {
        match active.enter(line, None) {
            Answer::Say(said)
                if active.has_offer() && !active.game.info.keeps_streaks && !self.is_script =>
            {
                self.console.say(&said)?;
                let reply = self.console.ask(Topic::Question)?;
                self.answer(active, &reply)
            }
            Answer::Say(said) => self.console.say(&said),
            Answer::Refuse(refusal) => Err(refusal.into()),
            _ => Ok(()),
        }
    }
}

#[test]
fn the_bell_is_rung_for_a_person_and_not_for_a_script() {
    use crate::active_game::TableStep;
    use crate::arcade::{Capture, Options, Streams, Surroundings};
    use crate::store::{Home, Permissions};
    let printed = [Permissions::PLAYER, Permissions::SCRIPT].map(|permissions| {
        let (home, capture) = (tempfile::tempdir().unwrap(), Capture::of(""));
        let (options, surroundings) = (Options::default(), Surroundings::default());
        let mut arcade = Arcade::new(options, surroundings, permissions, Home::under(home.path()));
        arcade.streams = Streams::Captured(capture.clone());
        let plan = arcade.plan(crate::catalog::find("ur").unwrap(), &Default::default()).unwrap();
        let (mut active, console) = (arcade.deal(&plan).unwrap(), Console::new(&mut arcade));
        let mut lines =
            Lines { arcade: &mut arcade, console, came_from_menu: false, is_script: false };
        lines.pass_time(&mut active, TableStep::Bell).and_then(|_| lines.console.flush()).unwrap();
        capture.captured.take().output
    });
    assert_eq!(printed, [vec![7], vec![]]);
}
