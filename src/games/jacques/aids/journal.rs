//! The goals that are open, the clues that have been found, and the points for both.

use crate::games::jacques::story::{JournalEntry, Position, Story, varied};
use crate::playable::Passage;

pub struct Journal {
    pub goals: Vec<String>,
    pub clues: Vec<String>,
    /// The points earned and the most that there are, if the story has any.
    pub points: Option<(u32, u32)>,
}

impl Journal {
    pub fn of(story: &Story, at: &Position) -> Self {
        let words = |entry: &JournalEntry| {
            Some(varied(&entry.text.paragraphs(at).join(" "), |_| 0))
                .filter(|text| !text.is_empty())
        };
        let (goals, clues): (Vec<_>, Vec<_>) =
            story.journal.iter().partition(|entry| entry.done.is_some());
        let total = |is_counted: &dyn Fn(&&JournalEntry) -> bool| {
            story
                .journal
                .iter()
                .filter(is_counted)
                .map(|entry| entry.points)
                .fold(0, u32::saturating_add)
        };
        Self {
            goals: goals.into_iter().filter(|goal| !goal.is_earned(at)).filter_map(words).collect(),
            clues: clues.into_iter().filter_map(words).collect(),
            points: Some((total(&|entry| entry.is_earned(at)), total(&|_| true)))
                .filter(|points| points.1 > 0),
        }
    }

    pub fn sections(&self) -> impl Iterator<Item = (&'static str, &[String])> {
        [("To do", &self.goals[..]), ("Clues", &self.clues[..])]
            .into_iter()
            .filter(|section| !section.1.is_empty())
    }

    pub fn passages(&self) -> Vec<Passage> {
        let section = |(title, entries): (&str, &[String])| {
            [
                vec![Passage::Heading(title.to_owned())],
                entries.iter().map(|entry| format!("- {entry}").into()).collect(),
            ]
            .concat()
        };
        match self.sections().map(section).collect::<Vec<_>>().join(&Passage::from("")) {
            nothing if nothing.is_empty() => vec![
                "There is nothing in your journal just now. If you are stuck, type hint.".into(),
            ],
            passages => passages,
        }
    }
}
