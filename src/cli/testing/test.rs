//! A script, read as a test: its command, what it does and what it expects of that.

use ratatui::layout::Rect;

use super::action::{self, Action};
use super::expectation::{Check, Expectation};
use super::fault::Fault;
use crate::catalog;
use crate::engine::Refusal;
use crate::engine::text::first_word;
use crate::engine::typed::before_comment;

#[derive(Default)]
pub struct Test {
    /// The words after `#run`.
    pub arguments: Vec<String>,
    /// Where `#run` is, if it is anywhere.
    pub run_line: Option<usize>,
    /// The size that it starts at, if it is for the full screen.
    pub screen: Option<Rect>,
    pub steps: Vec<TestStep>,
}

pub struct TestStep {
    /// Its line's, from 1.
    pub number: usize,
    /// As it was written.
    pub text: String,
    pub kind: StepKind,
}

pub enum StepKind {
    Do(Action),
    Expect(Expectation),
}

impl Test {
    pub fn read(text: &str) -> Result<Self, Vec<Fault>> {
        let mut test = Self::default();
        let add = |(number, line): (usize, &str)| {
            let line = line.replace(char::is_whitespace, " ");
            let added = test.add(number, line.trim_matches([' ', '\u{feff}']));
            added.err().map(|why| Fault::new(number, why))
        };
        let mut faults: Vec<Fault> = (1..).zip(text.lines()).filter_map(add).collect();
        faults.extend(test.steps.iter().find_map(|step| test.misplaced(step)));
        if faults.is_empty() { Ok(test) } else { Err(faults) }
    }

    fn add(&mut self, number: usize, line: &str) -> Result<(), Refusal> {
        let text = before_comment(line);
        let kind = match line.strip_prefix('#') {
            None if is_meant_as_directive(line[text.len()..].trim_start_matches([' ', '#'])) => {
                return Err(Refusal::new("A directive goes on a line of its own."));
            }
            None => StepKind::Do(Action::Type(line.to_owned())),
            Some(rest) if rest.starts_with(char::is_alphabetic) => {
                let (word, rest) = first_word(rest);
                let Some(kind) = self.directive(number, &word, rest)? else { return Ok(()) };
                kind
            }
            Some(comment) if is_meant_as_directive(comment) => {
                let spaced =
                    "A directive has no space after its #. To turn one off, start it with ##.";
                return Err(Refusal::new(spaced));
            }
            Some(_) => return Ok(()),
        };
        self.steps.push(TestStep { number, text: text.to_owned(), kind });
        Ok(())
    }

    /// `None` for one that sets the test up.
    fn directive(
        &mut self,
        number: usize,
        word: &str,
        rest: &str,
    ) -> Result<Option<StepKind>, Refusal> {
        let unknown = || {
            Refusal::new(format!(
                "#{word} isn't a directive. There are #run, #expect, #screen, #key, #click, #drag, \
                 #resize, #wait, #snapshot and #as, and a comment has a space after its #."
            ))
        };
        let without_comment = if rest.starts_with("# ") { "" } else { before_comment(rest) };
        Ok(Some(match word {
            "run" => return self.set_command(number, rest).map(|()| None),
            "screen" => return self.set_screen(without_comment).map(|()| None),
            "expect" => StepKind::Expect(without_comment.parse()?),
            _ => StepKind::Do(Action::read(word, without_comment).ok_or_else(unknown)??),
        }))
    }

    fn has_begun(&self) -> bool {
        self.actions().any(|(step, _)| !step.text.is_empty())
    }

    fn set_command(&mut self, number: usize, command: &str) -> Result<(), Refusal> {
        if self.run_line.is_some() || self.has_begun() {
            return Err(Refusal::new("A test has one #run, before its first line."));
        }
        let words = shell_words::split(command);
        self.arguments = words.map_err(|_| Refusal::new("A quote in #run is never closed."))?;
        if self.arguments.first().is_some_and(|first| first == "arcade") {
            self.arguments.remove(0);
        }
        self.run_line = Some(number);
        Ok(())
    }

    fn set_screen(&mut self, size: &str) -> Result<(), Refusal> {
        if self.screen.is_some() || self.has_begun() {
            return Err(Refusal::new(
                "A test has one #screen, before its first line. Try #resize.",
            ));
        }
        let wrong = || Refusal::new(format!("#screen takes {}.", action::SIZE));
        self.screen = Some(action::size(size).ok_or_else(wrong)?);
        Ok(())
    }

    /// A step that this kind of test can't take.
    fn misplaced(&self, step: &TestStep) -> Option<Fault> {
        let (has_screen, hosts) = (self.screen.is_some(), self.hosts());
        let need = match &step.kind {
            StepKind::Do(action) if action.needs_screen() && !has_screen => "#screen 80x24 first",
            StepKind::Expect(Expectation { check: Check::Shows(_), .. }) if !has_screen => {
                "#screen 80x24 first. In lines, use says"
            }
            StepKind::Do(Action::Wait(_)) if !has_screen && !hosts => {
                "#screen 80x24 first, or --host"
            }
            StepKind::Do(Action::As(_)) if !hosts => "--host in #run",
            _ => return None,
        };
        Some(Fault::new(step.number, format!("\"{}\" needs {need}.", step.text)))
    }

    pub fn hosts(&self) -> bool {
        self.arguments.iter().any(|word| word == "--host")
    }

    /// Whether the test drives the arcade step by step, where otherwise it is a pipe's input.
    pub fn is_stepwise(&self) -> bool {
        self.screen.is_some() || self.hosts()
    }

    pub fn actions(&self) -> impl Iterator<Item = (&TestStep, &Action)> {
        self.steps.iter().filter_map(|step| match &step.kind {
            StepKind::Do(action) => Some((step, action)),
            StepKind::Expect(_) => None,
        })
    }

    fn checks(&self) -> impl Iterator<Item = &Check> {
        self.steps.iter().filter_map(|step| match &step.kind {
            StepKind::Expect(expectation) => Some(&expectation.check),
            StepKind::Do(_) => None,
        })
    }

    pub fn expects_anything(&self) -> bool {
        self.checks().next().is_some()
    }

    pub fn expects_a_status(&self) -> bool {
        self.checks().any(|check| matches!(check, Check::Status(_)))
    }

    pub fn first_snapshot(&self) -> Option<usize> {
        self.actions().find(|(_, it)| matches!(it, Action::Snapshot)).map(|(step, _)| step.number)
    }
}

/// Whether a comment would be a sound directive. Passing over it would leave a check unmade.
fn is_meant_as_directive(comment: &str) -> bool {
    match first_word(comment) {
        (word, rest) if word == "expect" => {
            rest.parse::<Expectation>().is_ok_and(|it| it.is_beyond_doubt())
        }
        (word, rest) if word == "run" => {
            let (game, flags) = first_word(rest);
            let is_game =
                catalog::find(&game).is_ok() && (flags.is_empty() || flags.starts_with("--"));
            is_game || game == "play" && flags.contains(".toml")
        }
        _ => false,
    }
}
