//! The Royal Game of Ur, fitted into the cabinet. Its rules are at the top of [`rules`].

pub mod bot;
pub mod cache;
mod keys;
pub mod path;
mod picture;
pub mod position;
pub mod puzzle;
mod question;
pub mod review;
pub mod rule_set;
pub mod rules;
mod screen;
pub mod solver;
mod tally;
#[cfg(test)]
mod tests;
mod text;
mod tools;
mod trophies;
mod words;

use cache::Cache;
use position::{MAX_PIECES, Variant};
use rule_set::Rules;
use rules::Move;
pub use rules::Ur;

use crate::art::{Drawing, Tone};
use crate::engine::grammar::count;
use crate::engine::{Chance, Choices, Failure, Level, Player, Progress};
use crate::playable::{
    BotInput, Info, LongSolve, Order, Playable, Puzzles, Ranking, Rewards, Role, Seating, Setting,
    Values,
};
use crate::store::Home;
use crate::store::settings::Preference;

const RULES: &str = "\
Race your pieces along 14 squares and off the board. Squares 1 to 4 are your own, 5 to 12 are the \
middle row that both players share, and 13 and 14 are your own again. The first player with every \
piece home wins.

Throw four coins and move one piece, on the board or entering it, as many squares as there are \
heads. Leaving takes an exact throw. With no heads, or no legal move, the turn passes; otherwise \
you must move. You can't land on your own piece, and landing on the other side's sends it back to \
the start.

Squares 4, 8 and 14 are rosettes. By house rules, when you land on one you may stay, or roll again \
for that same piece, which must then move if it can. Square 8 can be captured like any other.

By Finkel's rules, a rosette gives you another throw for any piece, and a piece on square 8 is safe.

Blitz and Masters take a longer path, of 16 squares. From 11 it crosses to the rosette on the other \
side, goes round the end of the board, and leaves from the rosette on your own. All from 5 on are \
shared, and the two players go round the end in opposite directions, so your 12 is their 16. The \
rosettes, at 4, 8, 12 and 16, give another throw and are not safe. In Blitz a capture gives another \
throw too. Masters has three coins, and no heads counts as four.";

const RULE_SET: Setting = Setting {
    name: "rules",
    label: "Rules",
    help: "The path, the coins, and what a rosette or a capture earns",
    values: Values::OneOf(&Rules::NAMES),
    default: |_| Rules::NAMES[0],
    role: Role::Challenge,
};

const SETTINGS: &[Setting] = &[
    RULE_SET,
    Setting {
        name: "pieces",
        label: "Pieces",
        help: "Pieces for each player (Finkel's rules and Masters usually have 7)",
        values: Values::Number(1, MAX_PIECES),
        default: |choices| rules(choices).usual_pieces,
        role: Role::Challenge,
    },
];

const INFO: &Info = &Info {
    id: "ur",
    name: "The Royal Game of Ur",
    blurb: "An ancient race. Can you beat the master?",
    other_names: &["finkel", "blitz", "masters"],
    playing_time: "5-10 min",
    accent: Tone::Yellow,
    emblem: Drawing {
        unicode: &["✿ ▆ ● ▆     ✿ ▆", "▆ ◆ ▆ ✿ ▆ ● ▆ ▆", "✿ ▆ ▆ ◆     ✿ ▆"],
        ascii: &["* # O #     * #", "# X # * # O # #", "* # # X     * #"],
    },
    rules: RULES,
    seating: Seating::Anyone(2..=2),
    settings: SETTINGS,
    preferences: &[Preference::AutoThrow, Preference::AutoMove, Preference::Pace],
    commands: keys::ALL,
    ranking: Ranking {
        heading: "Turns",
        order: Order::LowestFirst,
        time_breaks_ties: false,
        words: |it| count(it as usize, "turn"),
    },
    tools: tools::TOOLS,
    daily: trophies::DAILY,
    levels: [1000, 1500, 1670, 1710],
    puzzles: Some(Puzzles::Game(puzzle::ID)),
    ..Info::USUAL
};

/// The rules in play, and where their solution is kept.
pub struct Setup {
    variant: Variant,
    cache: Cache,
}

fn rules(choices: &Choices) -> Rules {
    Rules::named(choices.get("rules")).unwrap_or(Rules::House)
}

fn variant(choices: &Choices) -> Result<Variant, Failure> {
    Ok(Variant::new(rules(choices), choices.parse("pieces")?))
}

impl Playable for Ur {
    const INFO: &'static Info = INFO;

    const LONG_SOLVE: Option<LongSolve<Self>> =
        Some(LongSolve { level: Level::Master, cost: |setup| setup.cache.cost(), solve });

    const REWARDS: Rewards<Self> = trophies::REWARDS;

    type Text = text::UrText;
    type Screen = screen::UrScreen;

    fn prepare(
        choices: &mut Choices,
        _: &[Player],
        _chance: &mut Chance,
        home: &Home,
    ) -> Result<Setup, Failure> {
        let variant = variant(choices)?;
        Ok(Setup { variant, cache: Cache::new(variant, home) })
    }

    fn bot(setup: &Setup, input: BotInput<Self>) -> Result<Move, Failure> {
        bot::choose(input.view, input.level, &setup.cache, input.chance, input.progress)?
            .ok_or_else(|| Failure::Failed("The computer has no move.".to_owned()))
    }
}

fn solve(setup: &Setup, progress: &Progress) -> Result<(), Failure> {
    setup.cache.cost()?;
    Ok(setup.cache.consult(progress, |_| ())?)
}
