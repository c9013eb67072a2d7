//! Something wrong with a story: where it is, and how to mend it.

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use super::{Source, Span};
use crate::engine::{Failure, files};

#[derive(Debug)]
pub struct Fault {
    pub span: Span,
    pub problem: String,
    pub fix: String,
    /// The fewest phrases that lead to it, for a fault that shows only in play.
    pub way: Option<Vec<String>>,
}

impl Fault {
    pub fn new(span: &Span, problem: impl Into<String>, fix: impl Into<String>) -> Self {
        Self { span: span.clone(), problem: problem.into(), fix: fix.into(), way: None }
    }

    pub fn reached_by(self, way: Vec<String>) -> Self {
        Self { way: Some(way), ..self }
    }

    /// One line, for a player who only wanted to play.
    pub fn briefly(&self, source: &Source) -> Failure {
        let line = files::line_at(&source.text, self.span.start);
        files::unusable_line(&source.path, line, format!("{}; {}", self.problem, self.fix))
    }

    /// With an excerpt of the file, for its author.
    pub fn in_full(&self, source: &Source) -> String {
        let excerpt = Snippet::source(&source.text)
            .path(source.path.display().to_string())
            .annotation(AnnotationKind::Primary.span(self.span.clone()));
        let way = self.way.as_ref().map(|way| match &way[..] {
            [] => "this is where the story starts".to_owned(),
            way => format!("the shortest way there:\n{}", way.join("\n")),
        });
        let report = Level::ERROR
            .primary_title(&self.problem)
            .element(excerpt)
            .elements(way.map(|way| Level::NOTE.message(way)))
            .element(Level::HELP.message(&self.fix));
        Renderer::plain().term_width(100).render(&[report])
    }
}

/// The name that `wrong` is most likely a slip for.
pub fn closest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let slips = |name: &str| strsim::osa_distance(&wrong.to_lowercase(), &name.to_lowercase());
    let allowed = wrong.chars().count().div_ceil(3).clamp(1, 3);
    let alike = names.into_iter().filter(|name| name.len().abs_diff(wrong.len()) <= allowed);
    let near = alike.map(|name| (slips(name), name)).filter(|&(slips, _)| slips <= allowed);
    near.min().map(|(_, name)| name)
}
