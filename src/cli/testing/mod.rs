//! `arcade test`: plays scripts inside this process, and checks what they expect.

mod action;
mod comparison;
mod expectation;
mod fault;
mod judge;
mod picture;
mod report;
mod run;
mod runner;
mod stepwise;
mod test;
mod transcript;

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use walkdir::{DirEntry, WalkDir};

use self::fault::Fault;
use self::report::{Report, Verdict};
pub use self::run::CommandLine;
use self::runner::{Entry, Runner};
use super::options::{given, switch};
use crate::arcade::Arcade;
use crate::engine::{Failure, files, text};
use crate::lines::Printer;
use crate::playable::Coverage;

const EXAMPLE: &str = "\
A test is a script, NAME.in, whose directives are comments:

  #run pegs --board triangle --seed 1
  a3-a1
  #expect view.pegs = 13
  #expect says 13 pegs left
  a1-a5
  #expect refused

#expect is about the line before it: PATH = JSON (or !=, <, <=, >, >=, contains), says TEXT,
refused, won, lost or status N, with or without not before it. If NAME.out is beside the script,
the transcript must match it.

After #screen 80x24 a test plays on the full screen, with #key, #click, #drag, #resize, #wait,
#snapshot and #expect shows TEXT. With --host in #run, #as SEAT speaks for each player.";

pub fn command() -> Command {
    let path = |name, value| Arg::new(name).value_name(value).value_parser(value_parser!(PathBuf));
    Command::new("test").about("Run scripts that say what they expect").after_help(EXAMPLE).args([
        path("path", "PATH")
            .action(ArgAction::Append)
            .required(true)
            .help("A script, or a folder to search for NAME.in"),
        switch("bless", "Write each script's transcript to NAME.out"),
        switch("coverage", "List the parts of each story that no test reached"),
        path("junit", "FILE").long("junit").help("Also write the results as JUnit XML"),
        path("svg", "DIR").long("svg").help("Also write each test there as a moving picture"),
        switch("json", "Print one JSON object"),
    ])
}

pub fn run(arcade: &Arcade, matches: &ArgMatches, commands: CommandLine) -> Result<(), Failure> {
    let Found { scripts, strays } =
        find(matches.get_many::<PathBuf>("path").into_iter().flatten())?;
    let junit = given::<PathBuf>(matches, "junit");
    if let Some(path) = &junit {
        report::check_junit_target(path)?;
    }
    let coverage =
        if matches.get_flag("coverage") { Coverage::noting() } else { Coverage::default() };
    let runner = Runner::new(commands, &arcade.home, coverage.clone(), matches.get_flag("bless"))?;
    let pictures = given::<PathBuf>(matches, "svg").map(std::path::absolute).transpose()?;
    let mut verdicts = runner.run_all(&entries(&scripts, pictures.as_deref()))?;
    verdicts.extend(strays.iter().map(|transcript| stray(transcript)));
    verdicts.sort_by(|one, other| one.file.cmp(&other.file));
    let report = Report::new(verdicts, coverage.contents());

    let mut printer = Printer::new(arcade);
    let printed = match arcade.options.json {
        true => writeln!(printer.out, "{}", text::json(&report)?).map_err(Failure::from),
        false => report.rows().iter().try_for_each(|row| printer.row(row)),
    };
    let printed = printed.and_then(|()| Ok(printer.out.flush()?));
    if let Some(path) = &junit {
        report.write_junit(path)?;
    }
    // A reader that has gone away mustn't turn a failure into a success.
    if report.failed > 0 { Err(Failure::Failed(String::new())) } else { printed }
}

/// A picture has its script's name. Where two scripts share one, it has their folders too.
fn entries(scripts: &[PathBuf], pictures: Option<&Path>) -> Vec<Entry> {
    let mut names = BTreeMap::<_, usize>::new();
    scripts.iter().for_each(|script| *names.entry(script.file_stem()).or_default() += 1);
    let entry = |script: &PathBuf| {
        let parts = script.components().filter(|part| matches!(part, Component::Normal(_)));
        let mut name: PathBuf = parts.collect();
        if names.get(&script.file_stem()) == Some(&1) {
            name = name.file_name().unwrap_or_default().into();
        }
        Entry {
            script: script.clone(),
            picture: pictures.map(|it| it.join(name).with_extension("svg")),
        }
    };
    scripts.iter().map(entry).collect()
}

fn stray(transcript: &Path) -> Verdict {
    let script = transcript.with_extension("in");
    let script = script.file_name().unwrap_or_default().display();
    let problem = format!(
        "There is no {script} for this transcript. Rename it with its script, or delete it."
    );
    let (file, faults) = (transcript.display().to_string(), vec![Fault::new(1, problem)]);
    Verdict { file, faults, blessed: false, time: Duration::ZERO }
}

struct Found {
    scripts: Vec<PathBuf>,
    /// Transcripts that have no script, and so would never be checked.
    strays: Vec<PathBuf>,
}

/// Each file once, however many of the paths lead to it.
fn find<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Result<Found, Failure> {
    let (mut all, mut seen) = (Vec::new(), BTreeSet::new());
    let whole = |path: &Path| path.canonicalize().unwrap_or(path.to_owned());
    for path in paths {
        all.extend(files_in(path)?.into_iter().filter(|it| seen.insert(whole(it))));
    }
    let (mut strays, scripts): (Vec<_>, Vec<_>) =
        all.into_iter().partition(|it| ends_in(it, "out"));
    let owned: BTreeSet<_> = scripts.iter().map(|it| whole(&it.with_extension("out"))).collect();
    // A compiler's `a.out` is no text.
    strays.retain(|it| {
        !owned.contains(&whole(it))
            && !it.with_extension("in").exists()
            && files::read_text(it).is_ok()
    });
    if scripts.is_empty() && strays.is_empty() {
        let none =
            "There are no tests there. A test is a file called NAME.in; see arcade test --help.";
        return Err(Failure::Unusable(none.to_owned()));
    }
    Ok(Found { scripts, strays })
}

fn ends_in(path: &Path, end: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(end))
}

/// The scripts and transcripts at a path or below it.
fn files_in(root: &Path) -> Result<Vec<PathBuf>, Failure> {
    let is_shown =
        |it: &DirEntry| it.depth() == 0 || !it.file_name().to_string_lossy().starts_with('.');
    let mut scripts = Vec::new();
    for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let entry = entry.map_err(|error| {
            let cause = error.io_error().map_or_else(|| error.to_string(), files::cause);
            files::unusable(error.path().unwrap_or(root), cause)
        })?;
        // A file that is named is taken at its word.
        let is_wanted =
            entry.depth() == 0 || ["in", "out"].iter().any(|end| ends_in(entry.path(), end));
        if is_wanted && !entry.path().is_dir() {
            scripts.push(entry.into_path());
        }
    }
    Ok(scripts)
}
