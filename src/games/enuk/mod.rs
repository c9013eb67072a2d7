//! Enuk, the Arctic memory game, made so that a child who can't read can play it alone.
//! The rules are at the top of [`rules`].

mod bot;
mod pictures;
mod rules;
mod screen;
mod text;
mod trophies;

pub use rules::Enuk;
use rules::{Colour, Move, Setup};

use crate::art::{Drawing, Tone};
use crate::engine::grammar::{capitalised, count};
use crate::engine::{Chance, Choices, Failure, Player, Seat};
use crate::playable::{
    Audience, BotInput, Command, Info, Key, Order, Playable, Preset, Ranking, Rewards, Role,
    Seating, Setting, Values,
};
use crate::store::Home;

const RULES: &str = "\
Enuk is an Inuit child, out for a day on the ice. Find animals, help to build the igloo, and have \
the tallest stack of tiles at the end.

By day (phase 1), turn tiles one by one, or collect those that are face up and end your turn. \
Herring flee from salmon, salmon from seal, seal from bear and bear from reindeer. If any must \
flee, they all turn face down where they lie, you keep the rest, and your turn ends.

An igloo piece goes into the igloo, with one of your four figures on it if you have one left. You \
keep what is face up, and your turn ends. A reindeer moves the sun. When the sun reaches its last \
place, you keep what hasn't fled, and night falls.

By night (phase 2), you have a turn only if you have a figure on the igloo. It comes back, and \
its piece goes on your stack. Name one of the six kinds and turn a tile. If you are right, keep \
it and name again. If not, it stays face up and your turn ends.

The game ends when a turn is due and no figure is on the igloo, or when the last reindeer is \
turned. The tallest stack wins, and a tie is shared.

Enuk is a board game by Stefan Dorra and Manfred Reindl, published by Queen Games. The words and \
pictures here are our own.";

const POINT: Command = Command::keyed(Key::Arrows, "move", "go to a tile or a picture");
const CHOOSE: Command = Command::keyed(Key::Enter, "choose", "turn the tile, or press the picture");
const COLLECT: Command = Command::play("collect", "keep what is face up and end your turn")
    .on(Key::Char('c'), "collect");

const SETTINGS: &[Setting] = &[
    Setting {
        name: "colour",
        label: "Colour",
        help: "The first player's colour",
        values: Values::OneOf(&Colour::NAMES),
        default: |_| "red",
        role: Role::Comfort,
    },
    Setting {
        name: "animals",
        label: "Animals",
        help: "Tiles each of herring, salmon, seal and polar bear",
        values: Values::Number(2, 14),
        default: |_| "14",
        role: Role::Challenge,
    },
    Setting {
        name: "sun",
        label: "Sun",
        help: "Places on the sun's arc, and reindeer to move it",
        values: Values::Number(3, 9),
        default: |_| "9",
        role: Role::Challenge,
    },
    Setting {
        name: "test-mode",
        label: "Test mode",
        help: "Label the backs of the tiles",
        values: Values::Switch,
        default: |_| "off",
        role: Role::TestMode,
    },
];

/// From the smallest. A short day leaves the small ones enough tiles for the night.
const PRESETS: [Preset; 4] = [
    Preset { name: "Tiny game", choices: &[("animals", "2"), ("sun", "3")] },
    Preset { name: "Small game", choices: &[("animals", "5"), ("sun", "3")] },
    Preset { name: "Middling game", choices: &[("animals", "8"), ("sun", "7")] },
    Preset { name: "Full game", choices: &[("animals", "14"), ("sun", "9")] },
];

impl Playable for Enuk {
    const INFO: &'static Info = &Info {
        id: "enuk",
        name: "Enuk",
        blurb: "An Arctic memory game. No reading needed.",
        playing_time: "3-10 min",
        accent: Tone::Cyan,
        emblem: Drawing {
            unicode: &["  ▄▟██▙▄    ()___()", " ████████   ( • • )", "▐███▛▜███▌   ╲_▾_╱ "],
            ascii: &["  .-+-.    ()___() ", " /_|_|_\\   ( o o ) ", "|_|/ \\|_|   \\_Y_/  "],
        },
        rules: RULES,
        seating: Seating::Anyone(1..=Colour::NAMES.len()),
        settings: SETTINGS,
        presets: &PRESETS,
        pictured: Some(screen::PICTURED),
        commands: &[
            Command::play("flip CELL", "turn a tile, as in flip c2, or just c2"),
            COLLECT,
            Command::play("name KIND", "at night, say what the next tile will be: name seal"),
            POINT,
            CHOOSE,
            Command::keyed(Key::Tab, "pictures", "jump between the tiles and the pictures"),
        ],
        ranking: Ranking {
            heading: "Tiles",
            order: Order::HighestFirst,
            time_breaks_ties: false,
            words: |it| count(it as usize, "tile"),
        },
        levels: [1260, 1500, 1670, 1820],
        sound: true,
        daily: trophies::DAILY,
        ..Info::USUAL
    };

    const REWARDS: Rewards<Self> = trophies::REWARDS;

    type Text = text::EnukText;
    type Screen = screen::EnukScreen;

    fn prepare(
        choices: &mut Choices,
        _: &[Player],
        _: &mut Chance,
        _: &Home,
    ) -> Result<Setup, Failure> {
        setup(choices)
    }

    fn seat_name(setup: &Setup, seat: Seat, _: &Audience) -> Option<String> {
        Some(capitalised(setup.colour_of(seat).name()))
    }

    fn bot(setup: &Setup, input: BotInput<Self>) -> Result<Move, Failure> {
        let choice =
            bot::Skill::of(input.level).choose(setup, input.view, input.events, input.chance);
        choice.ok_or_else(|| Failure::Failed("There is no tile left to turn.".to_owned()))
    }
}

fn setup(choices: &Choices) -> Result<Setup, Failure> {
    Ok(Setup {
        animals: choices.parse("animals")?,
        sun: choices.parse("sun")?,
        colour: choices.parse("colour")?,
        test_mode: choices.is_on("test-mode"),
    })
}
