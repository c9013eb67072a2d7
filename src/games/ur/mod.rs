//! The Royal Game of Ur, fitted into the cabinet. Its rules are at the top of [`rules`].

pub mod bench;
mod bot;
mod cache;
mod keys;
mod picture;
mod position;
mod review;
mod rules;
mod screen;
mod solver;
mod tally;
#[cfg(test)]
mod tests;
mod text;
mod tools;
mod words;

use std::borrow::Borrow;

use cache::Cache;
use position::{MAX_PIECES, Rules, Variant};
use rules::Move;
pub use rules::Ur;

use crate::art::{Drawing, Tone};
use crate::cabinet::{Cabinet, Company, Info, Mind, Order, Ranking, Role, Setting, Values};
use crate::engine::{Chance, Choices, Failure, Level, Progress};
use crate::store::Home;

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

By Finkel's rules, a rosette gives you another throw for any piece, and a piece on square 8 is safe.";

const SETTINGS: &[Setting] = &[
    Setting {
        name: "rules",
        label: "Rules",
        help: "What a rosette does, and whether square 8 is safe",
        values: Values::OneOf(&[Rules::House.name(), Rules::Finkel.name()]),
        default: |_| Rules::House.name(),
        role: Role::Challenge,
    },
    Setting {
        name: "pieces",
        label: "Pieces",
        help: "Pieces for each player (Finkel's rules usually have 7)",
        values: Values::Number(1, MAX_PIECES),
        default: |choices| if choices.get("rules") == Rules::Finkel.name() { "7" } else { "5" },
        role: Role::Challenge,
    },
];

const INFO: &Info = &Info {
    id: "ur",
    name: "The Royal Game of Ur",
    blurb: "An ancient race. Can you beat the master?",
    playing_time: "5-10 min",
    accent: Tone::Yellow,
    emblem: Drawing {
        unicode: &["✿ ▆ ● ▆     ✿ ▆", "▆ ◆ ▆ ✿ ▆ ● ▆ ▆", "✿ ▆ ▆ ◆     ✿ ▆"],
        ascii: &["* # O #     * #", "# X # * # O # #", "* # # X     * #"],
    },
    rules: RULES,
    company: Company::Anyone { seats: 2..=2, private_views: false },
    settings: SETTINGS,
    presets: &[],
    commands: keys::ALL,
    ranking: Ranking { heading: "Turns", order: Order::LowestFirst, time_breaks_ties: false },
    sound: false,
    tools: tools::TOOLS,
};

pub struct Kit {
    variant: Variant,
    cache: Cache,
}

impl Borrow<Variant> for Kit {
    fn borrow(&self) -> &Variant {
        &self.variant
    }
}

fn variant(choices: &Choices) -> Result<Variant, Failure> {
    let named = Rules::ALL.into_iter().find(|rules| rules.name() == choices.get("rules"));
    Ok(Variant::new(named.unwrap_or(Rules::House), choices.parse("pieces")?))
}

impl Cabinet for Ur {
    const INFO: &'static Info = INFO;

    type Kit = Kit;
    type Text = text::Narrator;
    type Screen = screen::Display;

    fn prepare(choices: &mut Choices, _chance: &mut Chance, home: &Home) -> Result<Kit, Failure> {
        let variant = variant(choices)?;
        Ok(Kit { variant, cache: Cache::new(variant, home) })
    }

    fn bot(kit: &Kit, mind: Mind<Self>) -> Result<Move, Failure> {
        bot::choose(mind.view, mind.level, &kit.cache, mind.chance, mind.progress)?
            .ok_or_else(|| Failure::Failed("The computer has no move.".to_owned()))
    }

    fn warm_up(kit: &Kit, level: Level, progress: &Progress) -> Result<(), Failure> {
        if level == Level::Master {
            kit.cache.consult(progress, |_| ())?;
        }
        Ok(())
    }
}
