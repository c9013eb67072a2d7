//! Its trophies, the ticks of its puzzles, and its daily challenge.

use super::fewest::moves_in;
use super::puzzles::{self, COURSE};
use super::{Pegs, classics};
use crate::engine::grammar::count;
use crate::playable::{Collection, Course, DailyRules, Par, Rewards, TextContext, Trophy};
use crate::store::Home;

pub const DAILY: DailyRules = DailyRules {
    setups: &[&[(puzzles::SETTING, "random")]],
    par: Par::Solved,
    counts: Some(|moves| count(moves as usize, "move")),
    ..DailyRules::USUAL
};

pub const REWARDS: Rewards<Pegs> = Rewards { trophies: TROPHIES, collections, found };

const TROPHIES: &[Trophy<Pegs>] = &[
    Trophy {
        name: "Last peg standing",
        how: "Leave one peg on any board.",
        is_earned: |cx| cx.has_won(),
    },
    Trophy {
        name: "Top of the ladder",
        how: "Solve the arrow.",
        is_earned: |cx| has_solved(cx, "arrow"),
    },
    Trophy {
        name: "Three corners",
        how: "Solve the triangle in ten moves or fewer. A chain of jumps is one move.",
        is_earned: |cx| has_solved(cx, "triangle") && moves_in(cx.events) <= 10,
    },
    Trophy {
        name: "Bullseye",
        how: "Make a perfect finish on the English board.",
        is_earned: |cx| has_solved(cx, "english") && cx.view.is_home(),
    },
    Trophy {
        name: "Grand tour",
        how: "Solve a board of 36 pegs or more.",
        is_earned: |cx| cx.has_won() && cx.setup.opening.pegs.count() >= 36,
    },
];

fn has_solved(cx: &TextContext<Pegs>, board: &str) -> bool {
    cx.has_won() && classics::find(board).is_some_and(|classic| classic.title == cx.setup.title)
}

fn found(cx: &TextContext<Pegs>) -> Vec<String> {
    let Some(puzzle) = cx.setup.puzzle.filter(|_| cx.has_won()) else { return Vec::new() };
    let ticks = 1 + usize::from(moves_in(cx.events) <= puzzle.par);
    puzzle.number.into_iter().flat_map(Course::keys).take(ticks).collect()
}

fn collections(_: &Home) -> Vec<Collection> {
    let collection = |(tick, title): (usize, &str)| {
        let thing = |number: usize| (Course::keys(number)[tick].clone(), number.to_string());
        Collection { title: title.to_owned(), things: (1..=COURSE.count).map(thing).collect() }
    };
    ["Puzzles solved", "Puzzles solved at par"].into_iter().enumerate().map(collection).collect()
}
