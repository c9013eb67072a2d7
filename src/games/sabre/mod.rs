//! Operation Steel Sabre: hide five ships, and sink the other five first. The rules open `rules.rs`.

pub mod bot;
mod chart;
mod evidence;
pub mod fleet;
mod moves;
mod odds;
mod review;
mod rules;
mod screen;
pub mod sea;
pub mod ship;
pub mod shot;
mod text;
mod trophies;

use moves::Move;
pub use rules::Sabre;
use rules::{Firing, Phase, Setup};
use ship::Navy;

use crate::art::{Drawing, Tone};
use crate::engine::grammar::count;
use crate::engine::{Chance, Choices, Failure, Player};
use crate::playable::{
    BotInput, Command, Info, Key, Order, Playable, Ranking, Rewards, Role, Seating, Setting, Values,
};
use crate::store::Home;

const FIRING: Setting = Setting {
    name: "rules",
    label: "Rules",
    help: "In salvo, each turn has one shot for each ship that you have afloat",
    values: Values::OneOf(&["house", SALVO]),
    default: |_| "house",
    role: Role::Variant,
};

const SALVO: &str = "salvo";

const FLEET: Setting = Setting {
    name: "fleet",
    label: "Fleet",
    help: "The house destroyer is 3 long and its submarine 2; the classic ones are 2 and 3",
    values: Values::OneOf(&Navy::NAMES),
    default: |_| Navy::NAMES[0],
    role: Role::Variant,
};

const EXTRA_SHOT: Setting = Setting {
    name: "extra-shot",
    label: "Extra shot",
    help: "Whether a hit earns another shot, which in salvo it never does",
    values: Values::OneOf(&["on", "off"]),
    default: |choices| if choices.get(FIRING.name) == SALVO { "off" } else { "on" },
    role: Role::Challenge,
};

const MOVE: Command = Command::keyed(Key::Arrows, "move", "move the ship or the sight");
const DROP: Command = Command::keyed(Key::Enter, "place", "place the ship, start the battle, fire");
const TURN: Command = Command::keyed(Key::Space, "turn", "turn the ship, or pick one up again");
const NEXT_SHIP: Command =
    Command::keyed(Key::Tab, "ship", "choose another ship (or press 1 to 5)");
const RANDOM: Command = Command::keyed(Key::Char('r'), "random", "lay out a random fleet");
const REVIEW: Command =
    Command::typed("review", "after the battle, compare each shot with the best")
        .on(Key::Char('v'), "review");
const REVIEW_THEIRS: Command =
    Command::typed("review theirs", "the same for the other side").on(Key::Char('o'), "other side");

const RULES: &str = "\
Each player hides five ships on a sea of 10 by 10 cells: a carrier (5 cells long), a battleship \
(4), a cruiser (3), a destroyer (3) and a submarine (2). In the classic fleet the submarine is 3 \
long, and the destroyer or patrol boat 2. Ships lie across or down. They may touch, but not overlap or run off the edge.

Then you take turns to fire at a cell of the other sea; chance decides who starts. A hit scores \
10 and earns another shot, unless the extra shot is turned off. When every cell of a ship is \
hit it sinks, and its name is given out. Firing at a cell twice is refused and costs nothing.

In salvo, a turn has one shot for each ship that you have afloat. You aim them all, and hear the \
results together. A hit earns no more.

The first to sink all five ships wins, and then the other fleet is revealed. The fewer shots you \
need, the higher you rank. The computer knows only what you would: the reports of its own shots.";

impl Playable for Sabre {
    const INFO: &'static Info = &Info {
        id: "sabre",
        name: "Operation Steel Sabre",
        blurb: "Hide your fleet, then hunt down the other.",
        other_names: &["battleship", "salvo"],
        playing_time: "5-10 min",
        accent: Tone::Blue,
        emblem: Drawing {
            unicode: &["    ▂▂ ▄▟▙▖ ▂▂    ", " ▜██████████████▛ ", "≈~≈~≈~≈~≈~≈~≈~≈~≈~"],
            ascii: &["   __=_|[]|_=__   ", " \\______________/ ", "~~~~~~~~~~~~~~~~~~"],
        },
        rules: RULES,
        seating: Seating::Anyone(2..=2),
        settings: &[FIRING, FLEET, EXTRA_SHOT],
        commands: &[
            Command::play("place SHIP CELL WAY", "place or move a ship: place carrier a1 down"),
            Command::play("lift SHIP", "take a placed ship off the sea"),
            Command::play("auto", "place the remaining ships at random, and start"),
            Command::play("fire CELL", "fire a torpedo: fire b7, or just b7; a salvo is b7 c8 d9"),
            REVIEW,
            REVIEW_THEIRS,
            MOVE,
            DROP,
            TURN,
            NEXT_SHIP,
            RANDOM,
        ],
        ranking: Ranking {
            heading: "Shots",
            order: Order::LowestFirst,
            time_breaks_ties: false,
            words: |it| count(it as usize, "shot"),
        },
        daily: trophies::DAILY,
        levels: [750, 1500, 1730, 1750],
        ..Info::USUAL
    };

    const REWARDS: Rewards<Self> = trophies::REWARDS;

    type Text = text::SabreText;
    type Screen = screen::SabreScreen;

    fn prepare(
        choices: &mut Choices,
        _: &[Player],
        _: &mut Chance,
        _: &Home,
    ) -> Result<Setup, Failure> {
        let firing = match (choices.get(FIRING.name) == SALVO, choices.is_on(EXTRA_SHOT.name)) {
            (true, _) => Firing::Salvo,
            (false, true) => Firing::ExtraShot,
            (false, false) => Firing::Strict,
        };
        Ok(Setup { navy: navy(choices), firing })
    }

    fn bot(_: &Setup, input: BotInput<Self>) -> Result<Move, Failure> {
        if input.view.phase == Phase::Placing {
            return Ok(Move::Auto);
        }
        let view = input.view;
        let gunnery = bot::Gunnery {
            navy: view.navy,
            shots: &view.outgoing,
            aimed: view.aimed(),
            left: view.shots_left,
        };
        let spot = bot::aim(input.level, &gunnery, input.chance);
        let stuck = || Failure::Failed("The computer has nowhere left to fire.".to_owned());
        spot.map(sea::cell).map(Move::Fire).ok_or_else(stuck)
    }
}

fn navy(choices: &Choices) -> Navy {
    Navy::ALL.into_iter().find(|navy| navy.name() == choices.get(FLEET.name)).unwrap_or_default()
}
