//! A fault in a file, shown to its author with the lines around it.

use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// What is left of 80 columns beside the line numbers and `= help:`.
const FIX_WIDTH: usize = 66;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    /// It looks like a mistake, but the file can be used.
    Warning,
}

/// What is wrong with some bytes of a file, and how to mend it.
pub struct Excerpt<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    pub span: Range<usize>,
    pub problem: &'a str,
    pub note: Option<String>,
    pub fix: &'a str,
}

impl Excerpt<'_> {
    pub fn render(self) -> String {
        self.render_as(Severity::Error)
    }

    pub fn render_as(self, severity: Severity) -> String {
        let level = if severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let lines = Snippet::source(self.text)
            .path(self.path.display().to_string())
            .annotation(AnnotationKind::Primary.span(self.span));
        let report = level
            .primary_title(self.problem)
            .element(lines)
            .elements(self.note.map(|note| Level::NOTE.message(note)))
            .element(Level::HELP.message(textwrap::fill(self.fix, FIX_WIDTH)));
        Renderer::plain().term_width(100).render(&[report])
    }
}
