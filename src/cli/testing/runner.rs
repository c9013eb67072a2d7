//! Plays tests, each in an arcade of its own inside this process.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use clap::{ArgMatches, Command};
use tempfile::TempDir;

use super::fault::Fault;
use super::report::Verdict;
use super::test::Test;
use super::{judge, transcript};
use crate::arcade::{Arcade, Capture, Captured, Reply, Streams, Surroundings};
use crate::cli::{options, parallel};
use crate::engine::{Failure, Seed, files};
use crate::lines::progress_bar;
use crate::playable::Coverage;
use crate::store::{Home, Permissions};

/// The arcade's commands, among which is the one that runs tests.
pub struct CommandLine {
    pub define: fn() -> Command,
    /// Carries out a command, given its name and its flags.
    pub carry_out: fn(&mut Arcade, &str, &ArgMatches) -> Result<(), Failure>,
}

/// These wait for the world outside, or write past a test's streams.
const NOT_FOR_TESTS: [&str; 6] = ["test", "serve", "join", "deck", "man", "completions"];

/// Without a seed a test would be another game each time.
const USUAL_SEED: Seed = Seed(1);

pub struct Runner {
    commands: CommandLine,
    /// The player's, of which a test has only the cache and the stories.
    home: Home,
    /// Holds a home for each test.
    scratch: TempDir,
    coverage: Coverage,
    is_blessing: bool,
    /// Tests that write files take turns, as two may have chosen the same name.
    writing: Mutex<()>,
}

impl Runner {
    pub fn new(
        commands: CommandLine,
        home: &Home,
        coverage: Coverage,
        is_blessing: bool,
    ) -> Result<Self, Failure> {
        let whole = std::path::absolute;
        let home = Home {
            cache: whole(&home.cache)?,
            stories: whole(&home.stories)?,
            decks: whole(&home.decks)?,
            rules: whole(&home.rules)?,
            ..home.clone()
        };
        let scratch = tempfile::tempdir()?;
        Ok(Self { commands, home, scratch, coverage, is_blessing, writing: Mutex::default() })
    }

    /// A test runs in its own folder, so that its paths and its transcript are those of a pipe
    /// there. A process is in one folder at a time, so the cores share each folder's tests.
    pub fn run_all(&self, scripts: Vec<PathBuf>) -> Result<Vec<Verdict>, Failure> {
        let (start, progress, begun) = (env::current_dir()?, progress_bar(), AtomicUsize::new(0));
        let mut folders = BTreeMap::<_, Vec<_>>::new();
        for script in &scripts {
            folders.entry(start.join(script).with_file_name("")).or_default().push(script);
        }
        let mut verdicts = Vec::new();
        for (folder, own) in folders {
            env::set_current_dir(&folder)
                .map_err(|it| files::unusable(&folder, files::cause(&it)))?;
            let add = |verdicts: &mut Vec<Verdict>, index| {
                let number = begun.fetch_add(1, Ordering::Relaxed);
                progress.report("Testing", number as f64 / scripts.len() as f64);
                verdicts.push(self.run(own[index as usize], number));
                Ok(())
            };
            let done = parallel::fold(parallel::cores(), own.len() as u64, Vec::new, add)?;
            verdicts.extend(done.into_iter().flatten());
        }
        env::set_current_dir(start)?;
        verdicts.sort_by(|one, other| one.file.cmp(&other.file));
        Ok(verdicts)
    }

    fn run(&self, script: &Path, number: usize) -> Verdict {
        let name = Path::new(script.file_name().unwrap_or_default());
        let started = Instant::now();
        let (checked, time) = (self.check(name, number), started.elapsed());
        let blessed = matches!(checked, Ok(true));
        let faults = checked.err().unwrap_or_default();
        Verdict { file: script.display().to_string(), faults, blessed, time }
    }

    /// If the test passes, says whether its transcript was written.
    fn check(&self, script: &Path, number: usize) -> Result<bool, Vec<Fault>> {
        let at = |line| move |failure: Failure| vec![Fault::new(line, failure)];
        let text = files::read_text(script).map_err(at(1))?;
        let (test, out) = (Test::read(&text)?, script.with_extension("out"));
        let first = test.run_line.unwrap_or(1);
        if !(test.expects_anything() || out.exists() || self.is_blessing) {
            let advice = format!("Add an #expect, or write {} with --bless", out.display());
            return Err(vec![Fault::new(first, format!("It asserts nothing. {advice}."))]);
        }
        let capture = Capture::of(&text);
        let ended = self.play(&test, &capture, number);
        let mut captured = capture.captured.take();
        ended.map_err(at(captured.last_read().max(first)))?;

        let output = String::from_utf8_lossy(&captured.output).into_owned();
        let replies = replies(&mut captured, &output);
        let mut faults = judge::faults(&test, replies, captured.last_read());
        if out.exists() && !self.is_blessing {
            let line_at = |row| captured.line_behind(row).max(first);
            faults.extend(transcript::compare(&out, &output, line_at).map_err(at(first))?);
        }
        if !faults.is_empty() {
            return Err(faults);
        }
        Ok(self.is_blessing && transcript::bless(&out, &output).map_err(at(first))?)
    }

    fn play(&self, test: &Test, capture: &Capture, number: usize) -> Result<(), Failure> {
        let call = parsed((self.commands.define)(), &test.arguments)?;
        let (name, matches) = call.subcommand().unwrap_or(("", &call));
        if NOT_FOR_TESTS.contains(&name) {
            return Err(Failure::Unusable(format!("A test can't run arcade {name}.")));
        }
        let mut options = options::read(&call);
        // The runner has a strictness of its own, which knows what is expected.
        (options.plain, options.strict) = (true, false);
        options.seed = options.seed.or((name != "resume").then_some(USUAL_SEED));
        let scratch = Home::under(&self.scratch.path().join(number.to_string()));
        let home = Home { cache: self.home.cache.clone(), ..scratch }.offering(self.home.clone());
        let surroundings = Surroundings { piped: true, ..Surroundings::default() };

        let _turn = test.may_write_files().then(|| self.writing.lock());
        let mut arcade = Arcade::new(options, surroundings, Permissions::TEST, home);
        (arcade.streams, arcade.coverage) =
            (Streams::Captured(capture.clone()), self.coverage.clone());
        let ended = (self.commands.carry_out)(&mut arcade, name, matches);
        arcade.writer.flush();
        match (ended, arcade.notices.first_warning()) {
            (Ok(()) | Err(Failure::Stopped), None) => Ok(()),
            (Ok(()) | Err(Failure::Stopped), Some(warning)) => Err(Failure::Failed(warning)),
            (Err(failure), _) => Err(failure),
        }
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

/// A command that only prints has one reply: all that it printed.
fn replies(captured: &mut Captured, output: &str) -> Vec<Reply> {
    if captured.replies.is_empty() {
        return vec![Reply { said: output.into(), object: output.into(), ..Reply::default() }];
    }
    std::mem::take(&mut captured.replies)
}
