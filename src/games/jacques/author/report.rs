//! What `story check` prints, for a person or for an editor.

use serde_json::{Value, json};

use super::MOST_FAULTS_SHOWN;
use super::check::{Extent, Report};
use crate::engine::grammar::count;
use crate::engine::{Failure, files};
use crate::games::jacques::story::{Fault, Source};
use crate::playable::ToolContext;

pub fn show(fault: &Fault, source: &Source, cx: &mut ToolContext) -> Result<(), Failure> {
    fault.in_full(source).lines().chain([""]).try_for_each(|line| cx.say(line))
}

impl Report {
    fn shown(&self) -> impl Iterator<Item = &Fault> {
        self.faults.iter().chain(&self.warnings).take(MOST_FAULTS_SHOWN)
    }

    pub fn print(&self, cx: &mut ToolContext) -> Result<(), Failure> {
        let story = &self.story;
        self.shown().try_for_each(|fault| show(fault, &story.source, cx))?;
        let states = self.verdict()?;
        let parts = [
            count(story.stages.len(), "stage"),
            count(story.scenes.len(), "scene"),
            count(story.choices.iter().filter(|choice| !choice.is_stock).count(), "choice"),
            count(story.deaths.len(), "death"),
            count(story.endings.len(), "ending"),
        ];
        cx.say(&format!("{}: {}.", story.source.path.display(), parts.join(", ")))?;
        let warned = match self.warnings.len() {
            0 => String::new(),
            warnings => format!(", but {}", count(warnings, "warning")),
        };
        let dealt = match story.deals() {
            1 => String::new(),
            deals => format!(", in all {deals} deals"),
        };
        let states = count(states, "state");
        cx.say(&format!("No faults{warned}. Winnable from everywhere{dealt}: {states} explored."))
    }

    pub fn print_json(&self, cx: &mut ToolContext) -> Result<(), Failure> {
        let (verdict, source) = (self.verdict(), &self.story.source);
        let status = match verdict {
            Ok(_) => "proved",
            Err(Failure::Undecided(_)) => "incomplete",
            Err(_) => "faulty",
        };
        let mut object = json_of(source, status, self.shown());
        if let Extent::Complete(states) | Extent::Incomplete(states) = self.extent {
            (object["states"], object["deals"]) = (states.into(), self.story.deals().into());
        }
        writeln!(cx.out, "{object}")?;
        verdict.map(drop)
    }

    /// The number of states, if the story is proved.
    fn verdict(&self) -> Result<usize, Failure> {
        let (faults, path) = (self.faults.len(), self.story.source.path.display());
        let mut found = format!("{path}: {}", count(faults, "fault"));
        if faults > MOST_FAULTS_SHOWN {
            found += &format!(", of which the first {MOST_FAULTS_SHOWN} are shown");
        }
        let incomplete =
            |states| format!("incomplete: the check met its limit after {states} states");
        Err(match (&self.extent, faults) {
            (Extent::Complete(states), 0) => return Ok(*states),
            (Extent::Incomplete(states), 0) => Failure::Undecided(format!(
                "{path}: {}, with no fault so far. What costs is many things that all bear on each other.",
                incomplete(states)
            )),
            (Extent::Incomplete(states), _) => {
                Failure::Failed(format!("{found}; {}.", incomplete(states)))
            }
            (Extent::Complete(_), _) => Failure::Failed(format!("{found}.")),
            (Extent::Unplayed, _) => Failure::Failed(format!(
                "{found}. Once that is mended, the check will go on to play it."
            )),
        })
    }
}

pub fn json_of<'a>(
    source: &Source,
    status: &str,
    faults: impl Iterator<Item = &'a Fault>,
) -> Value {
    let place = |offset: usize| {
        let before = source.text.get(..offset).unwrap_or(&source.text);
        let column = 1 + before.chars().rev().take_while(|&glyph| glyph != '\n').count();
        json!({ "line": files::line_at(&source.text, offset), "column": column })
    };
    let fault = |Fault { severity, span, problem, fix, way }: &Fault| {
        json!({
            "severity": severity,
            "start": place(span.start),
            "end": place(span.end),
            "problem": problem,
            "fix": fix,
            "way": way.as_ref().map(|way| &way.phrases),
            "seed": way.as_ref().and_then(|way| way.seed),
        })
    };
    let faults: Vec<_> = faults.map(fault).collect();
    let file = source.path.display().to_string();
    json!({ "file": file, "status": status, "states": null, "deals": null, "faults": faults })
}
