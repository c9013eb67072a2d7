//! Slapjack: a race to slap the pile, against a real clock. The rules open [`rules`].

pub mod bot;
pub mod moves;
mod pace;
mod patterns;
mod rules;
mod screen;
pub mod setup;
mod tally;
#[cfg(test)]
mod tests;
mod text;
pub mod timing;
mod trophies;
mod view;

use self::moves::Move;
pub use self::rules::Slapjack;
use self::setup::Setup;
use crate::art::{Drawing, Tone};
use crate::cards::screen::people::COMPUTERS;
use crate::engine::{Chance, Choices, Failure, Player, Seat};
use crate::playable::{
    Audience, BotInput, Command, Info, Key, Order, Playable, Race, Ranking, Rewards, Seating,
};
use crate::store::Home;

const RULES: &str = "\
The deck is dealt out face down, and the cards turn over by themselves, from each hand in turn, onto \
one pile. The quickest good slap takes the pile. The last player with cards wins, or the one with \
the most if the game has a set number of cards.

House rules, for two: slap a Jack. Slap any other card, and the pile goes to the other side. Whoever \
has no cards left once a card has been settled loses.

Classic: slap a Jack. A false slap pays a card to whoever turned the card. With no cards left you \
may still slap the next Jack, and are out if another takes it.

Ratscrew: slap a double (7 7) or a sandwich (7 2 7). A false slap puts a card under the pile. With \
no cards left you may slap back in, and are out after a false slap. A Jack, Queen, King or Ace gives \
the next player 1, 2, 3 or 4 cards in which to turn another, or the challenger takes the pile. You \
can add top-bottom (the first card and the last are alike), tens (two that add up to ten), marriage \
(a King and a Queen) and run (three in order).

Your slap is timed from the moment the card appears. People need about 385 ms. The computer needs \
about 800 ms at easy, 550 at normal, 400 at hard and 320 at master; in an even match it keeps to \
your pace instead. People who share a keyboard each have a key, shown at their place. If you'd \
rather not race, turn the clock off: then the cards wait for you, and your slap comes first.";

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
        other_names: &["ratscrew", "egyptian ratscrew"],
        playing_time: "2-3 min",
        accent: Tone::Red,
        emblem: Drawing {
            unicode: &["╭──╭──╭───╮ ╲ │ ╱", "│7 │Q │J ♠│ SLAP!", "╰──╰──╰───╯ ╱ │ ╲"],
            ascii: &[r".--.--.---. \ | /", r"|7 |Q | J | SLAP!", r"'--'--'---' / | \"],
        },
        rules: RULES,
        seating: Seating::Anyone(2..=Seat::MOST),
        fewer_seats: setup::most_seats,
        settings: setup::SETTINGS,
        presets: setup::PRESETS,
        commands: &[SLAP, PASS],
        ranking: Ranking {
            heading: "Median ms",
            order: Order::LowestFirst,
            time_breaks_ties: false,
            words: |time| format!("{time} ms"),
        },
        levels: [500, 1500, 2500, 3500],
        daily: trophies::DAILY,
        ..Info::USUAL
    };

    const RACE: Option<Race<Self>> = Some(Race {
        deadline: timing::deadline,
        clamp_reported_move: Move::clamped,
        even_match: setup::EVEN,
    });

    const REWARDS: Rewards<Self> = trophies::REWARDS;

    type Text = text::SlapjackText;
    type Screen = screen::SlapjackScreen;

    fn prepare(
        choices: &mut Choices,
        players: &[Player],
        _: &mut Chance,
        _: &Home,
    ) -> Result<Setup, Failure> {
        Ok(Setup { players: players.to_vec(), ..Setup::of(choices)? })
    }

    /// Without a face to put a name to, a lone one is simply the computer.
    fn seat_name(setup: &Setup, seat: Seat, audience: &Audience) -> Option<String> {
        let is_named = audience.on_screen || setup.computers() > 1;
        (is_named && !setup.is_person(seat)).then(|| COMPUTERS[seat.index()].to_owned())
    }

    fn bot(setup: &Setup, input: BotInput<Self>) -> Result<Move, Failure> {
        Ok(bot::answer(setup, input.level, input.seat, input.view, input.chance))
    }
}
