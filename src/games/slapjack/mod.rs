//! Slapjack: a race to slap the Jacks, against a real clock.

mod bot;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod text;

use std::time::Duration;

pub use self::rules::Slapjack;
use self::rules::{Move, Timing};
use crate::art::{Drawing, Tone};
use crate::cabinet::{
    BotInput, Command, Deadline, Extras, Info, Key, Order, Playable, Ranking, Role, Seating,
    Setting, Values,
};
use crate::engine::{Chance, Choices, Failure};
use crate::store::Home;

/// A slap this soon after the computer's still belongs to the same card.
const GRACE: Duration = Duration::from_millis(400);

const SLAP: Command = Command::play(
    "slap [MS]",
    "slap the pile; so does Space or an empty line. From a pipe, MS is the time it took",
)
.on(Key::Enter, "slap");
const PASS: Command =
    Command::play("pass", "let the card go at once; c is short for it").on(Key::Char('c'), "pass");

impl Playable for Slapjack {
    const INFO: &'static Info = &Info {
        id: "slapjack",
        name: "Slapjack",
        blurb: "See a Jack? Slap it before they do.",
        playing_time: "2-3 min",
        accent: Tone::Red,
        emblem: Drawing {
            unicode: &["╭──╭──╭───╮ ╲ │ ╱", "│7 │Q │J ♠│ SLAP!", "╰──╰──╰───╯ ╱ │ ╲"],
            ascii: &[r".--.--.---. \ | /", r"|7 |Q | J | SLAP!", r"'--'--'---' / | \"],
        },
        rules: "You and the computer have half the deck each, face down. The cards turn over by \
                themselves, from your hand and the computer's in turn, onto one pile.\n\n\
                The first to slap a Jack takes the pile. Slap any other card, and the pile goes to \
                the other side. Whoever has no cards left once a card has been settled loses.\n\n\
                Your slap is timed from the moment the card appears. People need about 385 ms. \
                The computer needs about 800 ms at easy, 550 at normal, 400 at hard and 320 at \
                master. If you'd rather not race, turn the clock off: then the cards wait for you, \
                and your slap always comes first.",
        seating: Seating::Computer,
        settings: &[Setting {
            name: "timed",
            label: "Clock",
            help: "Race against the clock; with it off, each card waits for you",
            values: Values::OneOf(&["on", "off"]),
            default: |_| "on",
            role: Role::Challenge,
        }],
        commands: &[SLAP, PASS],
        ranking: Ranking {
            heading: "Median ms",
            order: Order::LowestFirst,
            time_breaks_ties: false,
        },
        ..Info::USUAL
    };

    const EXTRAS: Extras<Self> = Extras { deadline: Self::deadline, ..Extras::NONE };

    type Text = text::SlapjackText;
    type Screen = screen::SlapjackScreen;

    fn prepare(choices: &mut Choices, _: &mut Chance, _: &Home) -> Result<Timing, Failure> {
        Ok(if choices.is_on("timed") { Timing::Timed } else { Timing::Untimed })
    }

    fn bot(_: &Timing, input: BotInput<Self>) -> Result<Move, Failure> {
        Ok(bot::answer(input.level, input.seat, input.view, input.chance))
    }
}

impl Slapjack {
    fn deadline(&self) -> Option<Deadline> {
        let (showing, answers) = self.clock()?;
        let after = answers.first().map_or(showing, |(slapped, _)| *slapped + GRACE);
        Some(Deadline { after, default_move: "pass", answers, announcement: "[slap]!" })
    }
}
