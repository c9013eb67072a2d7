//! A round of puzzles in words.

use super::{Answered, Round};
use crate::engine::grammar::Who;
use crate::engine::text::move_words;
use crate::engine::{Refusal, Seat};
use crate::games::ur::rules::Both;
use crate::games::ur::text::{options, portrait, read_move};
use crate::games::ur::words::{self, percent};
use crate::playable::{
    Attempt, Figure, Passage, Performance, Read, Reading, Summary, Text, TextContext,
};

#[derive(Default)]
pub struct PuzzleText;

/// "Puzzle 2 of 5, rated 1450".
pub fn heading(cx: &TextContext<Round>, number: usize) -> String {
    let rating = cx.setup.puzzles.get(number).map_or(0, |puzzle| puzzle.rating);
    let kind = if number < cx.setup.own {
        "one that you missed".to_owned()
    } else {
        format!("rated {rating}")
    };
    format!("Puzzle {} of {}, {kind}", number + 1, cx.view.count)
}

pub fn verdict(answered: &Answered) -> String {
    let best = answered.chances.first().map_or("", |(best, _)| best);
    if answered.is_right() { format!("Right: {best}.") } else { format!("No: the best is {best}.") }
}

impl Text<Round> for PuzzleText {
    fn describe(&self, cx: &TextContext<Round>) -> Vec<Passage> {
        if cx.turn.is_over() {
            return Vec::new();
        }
        let (game, names) =
            (&cx.view.position, Both([Who::You, Who::Named("Opponent".to_owned())]));
        let occasion = game.roll.map_or("a rosette", |throw| words::heads(game.rules, throw));
        vec![
            Passage::Heading(heading(cx, cx.view.right.len())),
            portrait(game, [Seat::FIRST; 2], &names, cx.audience.glyphs),
            format!("You have {occasion}. Which is best: {}?", options(game)).into(),
        ]
    }

    fn narrate(&mut self, cx: &TextContext<Round>, answered: &Answered) -> Vec<Passage> {
        if cx.audience.on_screen {
            return vec!["".into()];
        }
        let row = |(mv, chance)| {
            format!("{}: {mv}, to {}.", percent(chance), words::action(&answered.position, mv))
        };
        let lead = format!("{} Each move's chance of winning:", verdict(answered));
        [lead].into_iter().chain(answered.moves().map(row)).map(Passage::from).collect()
    }

    fn read(&mut self, cx: &TextContext<Round>, line: &str) -> Read<Round> {
        let game = &cx.view.position;
        let puzzled = || Refusal::new(format!("That isn't a move. You can {}.", options(game)));
        read_move(game, move_words(line))?.map(Reading::play).ok_or_else(puzzled)
    }

    fn hint(&mut self, cx: &TextContext<Round>) -> Read<Round> {
        let puzzle = cx.setup.puzzles.get(cx.view.right.len());
        let worst = puzzle.and_then(|puzzle| puzzle.answers().pop());
        let (worst, _) = worst.ok_or(Refusal::new("The round is over."))?;
        Ok(Reading::say(format!("It isn't {worst}.")).aided())
    }

    fn summary(&self, cx: &TextContext<Round>) -> Summary {
        let right = cx.view.right.iter().filter(|is_right| **is_right).count();
        Summary {
            headline: Some(format!("{right} of {} right", cx.view.count)),
            figures: vec![Figure::new("Right", [right])],
            scores: vec![Some(right as i64)],
            ..Summary::default()
        }
    }

    fn performance(&self, cx: &TextContext<Round>) -> Performance {
        let tried = cx.setup.puzzles.iter().zip(&cx.view.right).enumerate();
        let attempts: Vec<_> = tried
            .map(|(number, (puzzle, &is_right))| Attempt {
                puzzle: puzzle.to_string(),
                rating: (number >= cx.setup.own).then_some(puzzle.rating),
                is_right,
            })
            .collect();
        let right = attempts.iter().filter(|attempt| attempt.is_right).count();
        let accuracy = (!attempts.is_empty()).then(|| right as f32 / attempts.len() as f32);
        Performance { accuracy, attempts, ..Performance::default() }
    }
}
