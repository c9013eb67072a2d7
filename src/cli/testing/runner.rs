//! Plays tests, each in an arcade of its own inside this process.

use std::collections::BTreeMap;
use std::env;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use tempfile::TempDir;

use super::fault::Fault;
use super::report::Verdict;
use super::run::{CommandLine, Run};
use super::test::Test;
use super::{judge, picture, transcript};
use crate::cli::parallel;
use crate::engine::{Failure, files};
use crate::lines::progress_bar;
use crate::playable::Coverage;
use crate::store::Home;

/// A script to run, and where its picture goes if one is wanted.
pub struct Entry {
    pub script: PathBuf,
    pub picture: Option<PathBuf>,
}

pub struct Runner {
    pub commands: CommandLine,
    /// The player's, of which a test has only the cache and what is on offer.
    pub home: Home,
    /// Holds a folder for each test.
    scratch: TempDir,
    pub coverage: Coverage,
    is_blessing: bool,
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
        Ok(Self { commands, home, scratch: tempfile::tempdir()?, coverage, is_blessing })
    }

    /// A test runs in its own folder, so that its paths and its transcript are those of a pipe
    /// there. A process is in one folder at a time, so the cores share each folder's tests.
    pub fn run_all(&self, entries: &[Entry]) -> Result<Vec<Verdict>, Failure> {
        let (start, progress, begun) = (env::current_dir()?, progress_bar(), AtomicUsize::new(0));
        let mut folders = BTreeMap::<_, Vec<_>>::new();
        for entry in entries {
            folders.entry(start.join(&entry.script).with_file_name("")).or_default().push(entry);
        }
        let mut verdicts = Vec::new();
        for (folder, own) in folders {
            env::set_current_dir(&folder)
                .map_err(|it| files::unusable(&folder, files::cause(&it)))?;
            let run = |_: &mut (), index| {
                let number = begun.fetch_add(1, Ordering::Relaxed);
                progress.report("Testing", number as f64 / entries.len() as f64);
                Ok(self.run(own[index as usize], number))
            };
            let workers = vec![(); parallel::cores()];
            parallel::in_order(workers, own.len() as u64, run, |verdict| {
                verdicts.push(verdict);
                parallel::Flow::Continue(())
            })?;
        }
        env::set_current_dir(start)?;
        Ok(verdicts)
    }

    fn run(&self, entry: &Entry, number: usize) -> Verdict {
        let name = Path::new(entry.script.file_name().unwrap_or_default());
        let (started, folder) = (Instant::now(), self.scratch.path().join(number.to_string()));
        let (checked, time) =
            (self.check(name, entry.picture.as_deref(), &folder), started.elapsed());
        let blessed = matches!(checked, Ok(true));
        let faults = checked.err().unwrap_or_default();
        Verdict { file: entry.script.display().to_string(), faults, blessed, time }
    }

    /// If the test passes, says whether its transcript was written.
    fn check(
        &self,
        script: &Path,
        picture: Option<&Path>,
        folder: &Path,
    ) -> Result<bool, Vec<Fault>> {
        let at = |line| move |failure: Failure| vec![Fault::new(line, failure)];
        let text = files::read_text(script).map_err(at(1))?;
        let (test, out) = (Test::read(&text)?, script.with_extension("out"));
        let first = test.run_line.unwrap_or(1);
        if !out.exists() && !self.is_blessing {
            check_has_something_to_assert(&test, &out).map_err(|fault| vec![fault])?;
        }
        let Run { mut captured, screens, status } =
            Run::of(&test, &text, self, folder).map_err(|fault| vec![fault])?;
        if let Some(path) = picture {
            let screens = test.screen.map_or_else(|| picture::screens_of(&captured), |_| screens);
            picture::write(path, screens).map_err(at(first))?;
        }
        let output = String::from_utf8_lossy(&captured.output).into_owned();
        let replies = std::mem::take(&mut captured.replies);
        let mut faults = judge::faults(&test, replies, captured.last_read(), status);
        if out.exists() && !self.is_blessing {
            let line_at = |row| captured.line_behind(row).max(first);
            faults.extend(transcript::compare(&out, &output, line_at).map_err(at(first))?);
        }
        if !faults.is_empty() {
            return Err(faults);
        }
        let has_transcript = test.screen.is_none() || !output.is_empty() || out.exists();
        Ok(self.is_blessing
            && has_transcript
            && transcript::bless(&out, &output).map_err(at(first))?)
    }
}

/// For a test that has no transcript.
fn check_has_something_to_assert(test: &Test, out: &Path) -> Result<(), Fault> {
    let out = out.display();
    match test.first_snapshot() {
        Some(line) => Err(Fault::new(
            line,
            format!("There is no {out} to compare with. Write it with --bless."),
        )),
        None if test.expects_anything() => Ok(()),
        None => {
            let advice = format!("Add an #expect, or write {out} with --bless");
            Err(Fault::new(test.run_line.unwrap_or(1), format!("It asserts nothing. {advice}.")))
        }
    }
}
