//! One test's run, in arcades that can change nothing outside its scratch folder.

use std::path::Path;

use clap::{ArgMatches, Command};
use ratatui::buffer::Buffer;

use super::fault::Fault;
use super::runner::Runner;
use super::stepwise::{self, Stepwise};
use super::test::Test;
use crate::arcade::{Arcade, Capture, Captured, Options, Reply, Start, Streams, Surroundings};
use crate::cli::options;
use crate::engine::{Failure, Seed};
use crate::net::Reach;
use crate::net::server::SimulatedServer;
use crate::store::{Home, Permissions, Scratch};

/// The arcade's commands, among which is the one that runs tests.
pub struct CommandLine {
    pub define: fn() -> Command,
    /// Carries out a command, given its name and its flags, as far as any game that it starts.
    pub begin: fn(&mut Arcade, &str, &ArgMatches) -> Result<Option<Start>, Failure>,
}

/// These wait for the world outside, or write past a test's streams.
const NOT_FOR_TESTS: [&str; 6] = ["test", "serve", "join", "deck", "man", "completions"];

/// Without a seed a test would be another game each time.
const USUAL_SEED: Seed = Seed(1);

/// All that came of a test.
pub struct Run {
    pub captured: Captured,
    pub screens: Vec<Buffer>,
    pub status: u8,
}

/// What a test's arcades have in common.
struct Sandbox<'a> {
    test: &'a Test,
    runner: &'a Runner,
    folder: &'a Path,
    capture: Capture,
    server: Option<SimulatedServer>,
}

/// Why a run stopped early.
enum Stop {
    /// As the arcade itself would have.
    Arcade(Failure),
    Script(Fault),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Arcade(failure)
    }
}

impl Run {
    pub fn of(test: &Test, text: &str, runner: &Runner, folder: &Path) -> Result<Self, Fault> {
        let capture = Capture::of(if test.is_stepwise() { "" } else { text });
        let mut sandbox = Sandbox { test, runner, folder, capture, server: None };
        let (ended, mut captured) = (sandbox.play(), sandbox.capture.captured.take());
        // A command that only prints has one reply: all that it printed.
        if captured.replies.is_empty() {
            let output = String::from_utf8_lossy(&captured.output).into_owned();
            captured.replies.push(Reply {
                said: output.clone(),
                object: output,
                ..Reply::default()
            });
        }
        let (screens, status) = match ended {
            Ok(screens) => (screens, 0),
            Err(Stop::Arcade(Failure::Stopped)) => (Vec::new(), 0),
            Err(Stop::Arcade(failure)) if test.expects_a_status() => {
                if let Some(last) = captured.replies.last_mut() {
                    last.said += &failure.to_string();
                }
                (Vec::new(), failure.status())
            }
            Err(Stop::Arcade(failure)) => {
                let line = captured.last_read().max(test.run_line.unwrap_or(1));
                return Err(Fault::new(line, unexpected(&failure)));
            }
            Err(Stop::Script(fault)) => return Err(fault),
        };
        Ok(Self { captured, screens, status })
    }
}

fn unexpected(failure: &Failure) -> String {
    let status = failure.status();
    format!("{failure} If that is right, add #expect status {status}.").trim().to_owned()
}

impl Sandbox<'_> {
    fn play(&mut self) -> Result<Vec<Buffer>, Stop> {
        let call = parsed((self.runner.commands.define)(), &self.test.arguments)?;
        let (name, matches) = call.subcommand().unwrap_or(("", &call));
        let first_line = self.test.run_line.unwrap_or(1);
        if NOT_FOR_TESTS.contains(&name) {
            return Err(Stop::Script(Fault::new(
                first_line,
                format!("A test can't run arcade {name}."),
            )));
        }
        let mut options = options::read(&call);
        // The runner has a strictness of its own, which knows what is expected.
        options.strict &= self.test.expects_a_status();
        options.seed = options.seed.or((name != "resume").then_some(USUAL_SEED));
        let table = |seed| SimulatedServer::new(seed, &self.folder.join("server"));
        self.server = options.seed.filter(|_| self.test.hosts()).map(table);
        let mut arcades = vec![self.arcade(options.clone(), 0)];
        let played = match (self.runner.commands.begin)(&mut arcades[0], name, matches)? {
            Some(start) if self.test.is_stepwise() => {
                let guests = Options { name: None, record: None, ..options };
                let people = stepwise::seats_of(&start).len();
                arcades.extend((1..people).map(|person| self.arcade(guests.clone(), person)));
                let (server, capture) = (self.server.clone(), &self.capture);
                Stepwise::open(self.test, &mut arcades, &start, server, capture)?
                    .play(self.test)
                    .map_err(Stop::Script)
            }
            None if self.test.screen.is_some() => Err(Stop::Script(Fault::new(
                first_line,
                format!("arcade {name} has no full screen."),
            ))),
            Some(start) => match crate::lines::run(&mut arcades[0], start) {
                Ok(()) | Err(Failure::Stopped) => Ok(Vec::new()),
                Err(failure) => Err(failure.into()),
            },
            None => Ok(Vec::new()),
        }?;
        arcades.iter_mut().for_each(|arcade| arcade.writer.flush());
        // On the full screen a warning is a thing to look at, as any other.
        let warning = arcades[0].notices.first_warning().filter(|_| self.test.screen.is_none());
        let line = self.capture.captured.borrow().last_read().max(first_line);
        warning.map_or(Ok(played), |warning| Err(Stop::Script(Fault::new(line, warning))))
    }

    fn arcade(&self, options: Options, person: usize) -> Arcade {
        let (has_screen, shared) = (self.test.screen.is_some(), &self.runner.home);
        let own = Home::under(&self.folder.join(person.to_string())).offering(shared.clone());
        let scratch = Scratch(Some(self.folder.join("files")));
        let home = Home { cache: shared.cache.clone(), scratch, ..own };
        let surroundings =
            Surroundings { piped: !has_screen, capable: has_screen, ..Surroundings::default() };
        let permissions = Permissions {
            keep_files: has_screen,
            interrupt: has_screen && self.server.is_none(),
            use_network: self.server.is_some(),
            ..Permissions::TEST
        };
        let mut arcade = Arcade::new(options, surroundings, permissions, home);
        arcade.streams = Streams::Captured(self.capture.clone());
        arcade.coverage = self.runner.coverage.clone();
        arcade.reach = self.server.clone().map_or(Reach::Anywhere, Reach::Simulated);
        arcade
    }
}

fn parsed(arcade: Command, arguments: &[String]) -> Result<ArgMatches, Failure> {
    arcade.no_binary_name(true).try_get_matches_from(arguments).map_err(|error| {
        let message = error.to_string();
        // What comes after the cause is the usage, and advice for a shell.
        let cause = message.strip_prefix("error: ").and_then(|rest| rest.split("\n\n").next());
        let cause = cause.unwrap_or("it would only print the help or the version");
        let words: Vec<&str> = cause.split_whitespace().collect();
        Failure::Unusable(format!("#run is a wrong call: {}.", words.join(" ")))
    })
}
