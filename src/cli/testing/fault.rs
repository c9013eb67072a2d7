//! Why a test fails.

use std::fmt::Display;

use serde::Serialize;

/// One thing that is wrong, at a line of the script.
#[derive(Debug, Serialize)]
pub struct Fault {
    pub line: usize,
    pub problem: String,
    /// Rows to show under the problem: what was expected and what came, or a diff.
    pub details: Vec<String>,
}

impl Fault {
    pub fn new(line: usize, problem: impl Display) -> Self {
        Self { line, problem: problem.to_string(), details: Vec::new() }
    }

    pub fn comparing(self, expected: impl Display, got: impl Display) -> Self {
        let rows = |label: &str, text: String| {
            let options = textwrap::Options::new(96).initial_indent(label);
            let rows = textwrap::wrap(&text, options.subsequent_indent("          "));
            rows.into_iter().map(String::from).collect::<Vec<_>>()
        };
        let both = [rows("expected: ", expected.to_string()), rows("got:      ", got.to_string())];
        self.with(both.concat())
    }

    /// With a whole screen under it.
    pub fn showing(mut self, screen: &str) -> Self {
        self.details.extend(screen.lines().map(String::from));
        self
    }

    pub fn with(self, mut details: Vec<String>) -> Self {
        const MOST_ROWS: usize = 60;
        if details.len() > MOST_ROWS + 1 {
            let more = details.split_off(MOST_ROWS).len();
            details.push(format!("... and {more} more rows"));
        }
        Self { details, ..self }
    }
}
