//! Card games for one, from rule files. [`rules`] reads a file, [`moves`] says what it allows, and
//! [`solver`] stands behind every deal, hint and survey. Nothing here knows a game by name.

mod advice;
pub mod deal;
mod explain;
pub mod game;
mod helper;
mod layout;
mod moves;
mod places;
mod play;
mod reading;
pub mod rules;
mod screen;
mod setup;
pub mod solver;
mod survey;
#[cfg(test)]
mod tests;
mod text;
mod tool;
mod trophies;

use std::sync::Arc;

pub use self::game::Solitaire;
use self::rules::Rules;
use self::survey::Survey;
use crate::art::{Drawing, Tone};
use crate::cards::rule_file::{self, Description, Fault, Findings, Guide, RuleGame};
use crate::cards::screen::{CHOOSE, PLAY};
use crate::engine::{Choices, Failure, Progress, Secrets};
use crate::playable::{Command, Info, Key, Order, Ranking, Seating};

const DRAW: Command = Command::play("draw", "turn cards from the stock").on(Key::Char('d'), "draw");
const PICK_UP: Command = Command::keyed(
    Key::Space,
    "pick up",
    "pick a card up to choose its place; or press the keys of two piles",
);
const BACK: Command =
    Command::typed("back", "go back to the last winnable position").on(Key::Char('b'), "back");
const REVIEW: Command =
    Command::typed("review", "name the move that lost the game").on(Key::Char('v'), "review");

const INFO: Info = Info {
    id: "patience",
    name: "Card Solitaire",
    blurb: "Klondike, FreeCell and more, all winnable.",
    playing_time: "5-20 min",
    accent: Tone::Green,
    emblem: Drawing {
        unicode: &["╭K♠╮ ╭9♥╮ ╭──╮ ╭A♦╮", "╭Q♥╮ ╭8♣╮ │╳╳│ ╰──╯", "╭J♣╮ ╰──╯ ╰──╯     "],
        ascii: &[".KS. .9H. .--. .AD.", ".QH. .8C. |##| '--'", ".JC. '--' '--'     "],
    },
    seating: Seating::Alone,
    ranking: Ranking {
        heading: "Moves",
        order: Order::LowestFirst,
        time_breaks_ties: true,
        words: |it| crate::engine::grammar::count(it as usize, "move"),
    },
    keeps_streaks: true,
    settings: setup::SETTINGS,
    daily: trophies::DAILY,
    commands: &[
        Command::play("CARD [on CARD]", "send a card to its best place, as in 7h, or 7h on 8s"),
        Command::play("FROM TO [COUNT]", "move between piles, as in t3 f1, waste t2 or t3 t5 4"),
        DRAW,
        CHOOSE,
        Command { help: "send it to its best place; or click it, drag it, or type it", ..PLAY },
        PICK_UP,
        Command::typed("light", "show or hide whether the game can still be won")
            .on(Key::Char('w'), "light"),
        BACK,
        REVIEW,
        crate::playable::command::SOLVE,
    ],
    afterwards: &["review", "back", "undo", "hint"],
    tools: &[tool::SOLVE],
    ..Info::USUAL
};

/// A check surveys this many deals, with a fraction of the usual effort.
const CHECKED_DEALS: u32 = 100;

impl RuleGame for Solitaire {
    const KIND: &str = "solitaire";

    const GUIDE: &[Guide] = &[&[
        ("deck.packs", "2", "1 or 2 packs."),
        ("deck.suits", "2", "4, 2 or 1. With fewer suits, each is there more often."),
        ("deck.ranks", "9", "How many ranks there are, from the Ace up."),
        (
            "columns.cards",
            "[1, 2, 3, 4]",
            "How many cards each column is dealt. The rest are the stock.",
        ),
        (
            "columns.face_up",
            "1",
            "How many of them lie face up: one number, or one for each column. Without this, all do.",
        ),
        (
            "columns.layout",
            "\"  o  \\n o o \"",
            "In place of those two, a picture of overlapping cards: o is face up and # face down.",
        ),
        (
            "columns.build",
            "\"same-suit\"",
            "Down in \"alternate-colours\", \"same-suit\", \"same-colour\" or \"any-suit\", or \"none\".",
        ),
        (
            "columns.move",
            "\"one\"",
            "What moves together: a \"run\", a \"suit-run\", a run \"by-cells\", \"any\" cards, or \"one\" only.",
        ),
        (
            "columns.fill",
            "\"kings\"",
            "What fills an empty column: \"any\" card, \"kings\" or \"none\".",
        ),
        ("cells.count", "2", "Up to 8 free cells, which hold a card each."),
        ("cells.filled", "1", "How many of them the deal fills."),
        (
            "stock.to",
            "\"columns\"",
            "Where cards are drawn to: the \"waste\", the \"columns\" or the \"foundation\".",
        ),
        ("stock.draw", "3", "How many go to the waste at a time, from 1 to 3."),
        (
            "stock.redeals",
            "2",
            "How often the waste may be turned over: up to 9, or \"unlimited\".",
        ),
        (
            "foundations.build",
            "\"up-or-down\"",
            "How cards leave: \"up-in-suit\", in \"whole-suits\", \"up-or-down\" by one, or in \"pairs\".",
        ),
        ("foundations.start", "\"aces\"", "Cards that are there from the start."),
        ("foundations.take_back", "true", "Whether a card may come back to a column."),
        ("foundations.wraps", "true", "For up-or-down: whether King and Ace are neighbours."),
        ("foundations.total", "13", "For pairs: what they add up to."),
    ]];

    fn describe(text: &str) -> Result<Description, Fault> {
        let rules = Rules::read(text)?;
        Ok(Description {
            rules: explain::rules(&rules),
            seating: INFO.seating,
            ranking: INFO.ranking,
            secrets: if rules.has_hidden_cards() { Secrets::FaceDown } else { Secrets::None },
        })
    }

    fn examine(choices: &Choices, _: &Seating, progress: &Progress) -> Result<Findings, Failure> {
        let rules = Arc::new(rule_file::of_setup(choices, Rules::read)?);
        let survey = Survey::of(&rules, 1..=CHECKED_DEALS, solver::FULL_BUDGET / 5, progress)?;
        Ok(survey.findings(&rules, progress)?)
    }
}
