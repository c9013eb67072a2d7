//! Peg solitaire on any board. [`rules`] has the rules, and [`solver`] the search that stands
//! behind hints, the light and every random board.

mod advice;
pub mod board;
mod board_file;
pub mod classics;
mod diagram;
pub mod fewest;
mod notation;
mod other_signs;
mod portrait;
pub mod puzzles;
pub mod random;
pub mod rules;
mod screen;
pub mod setup;
pub mod solver;
#[cfg(test)]
mod tests;
mod text;
mod tool;
mod trophies;

pub use rules::Pegs;

use crate::art::{Drawing, Tone};
use crate::engine::grammar::count;
use crate::engine::{Chance, Choices, Failure, Player};
use crate::playable::command::SOLVE;
use crate::playable::{Command, Info, Key, Order, Playable, Puzzles, Ranking, Rewards, Seating};
use crate::store::Home;

const RULES: &str = "\
A peg jumps over a neighbouring peg into the empty hole just beyond it, and the peg that was \
jumped over is removed. Jumps go up, down, left or right; on the triangle they go along any of its \
three lines, in six directions.

The game ends when no jump is left. Your score is the pegs that remain, and lower is better. One \
peg is a win. Some boards, such as the English one, also allow a perfect finish, with that peg in \
the hole that started empty.

New to it? There are 100 puzzles, from three pegs up. Par is the fewest moves, and a chain of jumps \
by one peg is one move. Or climb the ladder of small figures: cross, plus, fireplace, pyramid and arrow.

You may undo and redo as often as you like, and ask the solver for a hint or a light. A score \
made with any of these is marked, and ranks below the unaided ones. The solver can also play the \
game out, as a demonstration that scores nothing.";

const MOVE: Command = Command::keyed(Key::Arrows, "move", "move the cursor");
const PICK: Command =
    Command::keyed(Key::Enter, "pick", "pick a peg, then jump by an arrow or Enter; or drag it");
const NEXT: Command = Command::keyed(Key::Tab, "next", "go to the next peg that can jump");
const LIGHT: Command = Command::typed("light", "show or hide whether the game can still be won")
    .on(Key::Char('w'), "light");
const BACK: Command =
    Command::typed("back", "go back to the last winnable position").on(Key::Char('b'), "back");

const INFO: Info = Info {
    id: "pegs",
    name: "Peg Solitaire",
    blurb: "Jump peg over peg till only one is left.",
    playing_time: "5-15 min",
    accent: Tone::Orange,
    emblem: Drawing {
        unicode: &["  ╭───────────╮  ", "▄██▄  ▄██▄    ▼  ", "▀██▀  ▀██▀   ╰─╯ "],
        ascii: &["  .-----------.  ", "/###\\ /###\\   v  ", "\\###/ \\###/  \\_/ "],
    },
    rules: RULES,
    seating: Seating::Alone,
    settings: setup::SETTINGS,
    commands: &[
        Command::play("FROM-TO", "jump, as in d2-d4, d2 d4 or the chain d2-d4-f4"),
        Command::play("FROM DIRECTION", "jump up, down, left or right, as in d2 down"),
        MOVE,
        PICK,
        NEXT,
        LIGHT,
        BACK,
        SOLVE,
    ],
    ranking: Ranking {
        heading: "Pegs left",
        order: Order::LowestFirst,
        time_breaks_ties: true,
        words: |pegs| format!("{} left", count(pegs as usize, "peg")),
    },
    puzzles: Some(Puzzles::Course(puzzles::COURSE)),
    tools: &[tool::SOLVE],
    daily: trophies::DAILY,
    ..Info::USUAL
};

impl Playable for Pegs {
    const INFO: &'static Info = &INFO;

    const REWARDS: Rewards<Self> = trophies::REWARDS;

    type Text = text::PegsText;
    type Screen = screen::PegsScreen;

    fn prepare(
        choices: &mut Choices,
        _: &[Player],
        chance: &mut Chance,
        _: &Home,
    ) -> Result<rules::Setup, Failure> {
        setup::prepare(choices, chance)
    }
}
