//! A game's own subcommands.

use std::io::Write;
use std::path::PathBuf;

use clap::ArgMatches;

use crate::art::Theme;
use crate::engine::{Failure, Progress};
use crate::store::Home;

/// A subcommand, and the code that runs it.
pub struct Tool {
    pub place: ToolPlace,
    pub command: fn() -> clap::Command,
    pub run: fn(&ArgMatches, &mut ToolContext) -> Result<AfterTool, Failure>,
}

/// Where a tool's command goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ToolPlace {
    /// `arcade NAME`
    Top,
    /// `arcade solve GAME`, whatever the command calls itself
    Solve,
}

/// What happens after a tool has run.
pub enum AfterTool {
    Nothing,
    /// Load this record, of any game that has this command, and carry it out: on the full screen
    /// at a terminal, and otherwise printing only the answer.
    Enter {
        record: PathBuf,
        line: &'static str,
    },
}

/// A tool's surroundings.
pub struct ToolContext<'a> {
    /// Unfiltered, for JSON and for text that has been coloured.
    pub out: &'a mut dyn Write,
    /// Has no colour unless colour is wanted on this output.
    pub theme: Theme,
    pub home: &'a Home,
    /// The rule file of the game that it was called for, if that has one.
    pub rule_file: &'a str,
    /// Draws a bar on standard error, if that is a terminal.
    pub progress: &'a Progress,
    /// Prints on standard error.
    pub warn: &'a dyn Fn(&str),
}

impl ToolContext<'_> {
    /// Prints a line, free of control characters and in the chosen glyphs.
    pub fn say(&mut self, line: &str) -> Result<(), Failure> {
        Ok(writeln!(self.out, "{}", self.theme.glyphs.fit(line))?)
    }
}
