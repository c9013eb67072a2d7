//! Hints, which say a little more each time.

use std::collections::HashMap;

use crate::engine::grammar::list;
use crate::games::jacques::language::{Word, words};
use crate::games::jacques::story::{Position, Prose, Puzzle, Story, paragraphs};

#[derive(Default)]
pub struct Hints {
    /// How many have been given of each list. A scene's or a stage's starts again once it changes.
    of_puzzles: HashMap<Vec<String>, usize>,
    of_place: (Vec<String>, usize),
}

impl Hints {
    /// The scene's next hint, or else the first open puzzle's, or else the stage's.
    pub fn next(&mut self, story: &Story, at: &Position) -> Vec<String> {
        let (own, open) = (&story.scenes[at.scene].hints, open_puzzles(story, at));
        let (hint, others) = match &open[..] {
            _ if own.applies(at) => (self.of_place(own, at), &open[..]),
            [first, others @ ..] => (self.of_puzzle(first, at), others),
            [] => (self.of_place(&story.stages[at.stage].hints, at), &open[..]),
        };
        let more = (!others.is_empty())
            .then(|| format!("For something else, type {}.", ways_to_ask(others)));
        [hint].into_iter().chain(more).collect()
    }

    /// The next hint for a request in the player's own words, which may name a puzzle.
    pub fn for_line(&mut self, line: &str, story: &Story, at: &Position) -> Vec<String> {
        let said = words(line);
        match story.puzzles.iter().any(|puzzle| is_named(puzzle, &said)) {
            true => self.about(line, story, at),
            false => self.next(story, at),
        }
    }

    /// The next hint for the open puzzle that these words name.
    pub fn about(&mut self, subject: &str, story: &Story, at: &Position) -> Vec<String> {
        let (said, open) = (words(subject), open_puzzles(story, at));
        match open.iter().find(|puzzle| is_named(puzzle, &said)) {
            Some(puzzle) => vec![self.of_puzzle(puzzle, at)],
            None if open.is_empty() => self.next(story, at),
            None => {
                vec![format!("There is no hint for that just now. Try {}.", ways_to_ask(&open))]
            }
        }
    }

    fn of_puzzle(&mut self, puzzle: &Puzzle, at: &Position) -> String {
        let steps = steps(&puzzle.hints, at);
        let given = self.of_puzzles.entry(steps.clone()).or_default();
        one_more(&steps, given, &format!(" ({})", puzzle.label))
    }

    fn of_place(&mut self, hints: &Prose, at: &Position) -> String {
        let steps = steps(hints, at);
        if steps != self.of_place.0 {
            self.of_place = (steps, 0);
        }
        one_more(&self.of_place.0, &mut self.of_place.1, "")
    }
}

fn is_named(puzzle: &Puzzle, said: &[Word]) -> bool {
    puzzle.names.iter().any(|name| said.windows(name.parts().len()).any(|words| name.is(words)))
}

fn open_puzzles<'a>(story: &'a Story, at: &Position) -> Vec<&'a Puzzle> {
    let mut open: Vec<_> = story.puzzles.iter().filter(|puzzle| puzzle.hints.applies(at)).collect();
    open.sort_by_key(|puzzle| !puzzle.near.contains(&at.scene));
    open
}

fn ways_to_ask(puzzles: &[&Puzzle]) -> String {
    list(puzzles.iter().map(|puzzle| format!("hint {}", puzzle.label)), "or")
}

fn steps(hints: &Prose, at: &Position) -> Vec<String> {
    hints.pieces(at).map(|hint| paragraphs(hint).join(" ")).collect()
}

fn one_more(steps: &[String], given: &mut usize, subject: &str) -> String {
    *given = steps.len().min(*given + 1);
    match steps.get(given.saturating_sub(1)) {
        Some(hint) => format!("Hint {given} of {}{subject}: {hint}", steps.len()),
        None => "The story has no hint here, but options lists every move.".to_owned(),
    }
}
