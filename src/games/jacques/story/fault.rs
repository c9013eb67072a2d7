//! Something wrong with a story: where it is, and how to mend it.

use super::{Source, Span};
use crate::engine::excerpt::Excerpt;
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
        let way = self.way.as_ref().map(|way| match &way[..] {
            [] => "this is where the story starts".to_owned(),
            way => format!("the shortest way there:\n{}", way.join("\n")),
        });
        let (path, text, span) = (&*source.path, &*source.text, self.span.clone());
        Excerpt { path, text, span, problem: &self.problem, note: way, fix: &self.fix }.render()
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
