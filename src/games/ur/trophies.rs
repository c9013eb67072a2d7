//! Its trophies, and its daily challenge.

use super::bot;
use super::rules::{Event, Ur};
use super::tally::Tally;
use crate::engine::Level;
use crate::playable::{DailyRules, Par, Rewards, TextContext, Trophy};

pub const DAILY: DailyRules = DailyRules {
    opponent: Some(Level::Normal),
    par: Par::Played(Level::Hard),
    ..DailyRules::USUAL
};

pub const REWARDS: Rewards<Ur> = Rewards::of(TROPHIES);

/// The share of the stakes that sound play keeps. Random play keeps about half.
const SOUND: f32 = 0.75;

const TROPHIES: &[Trophy<Ur>] = &[
    Trophy { name: "Home at last", how: "Win a game.", is_earned: |cx| cx.has_won() },
    Trophy {
        name: "Raider",
        how: "Beat normal or better by sound play, with six captures.",
        is_earned: |cx| tally(cx).captures >= 6 && has_outplayed(cx, Level::Normal),
    },
    Trophy {
        name: "In full bloom",
        how: "Beat normal or better by sound play, landing on twelve rosettes.",
        is_earned: |cx| tally(cx).rosettes >= 12 && has_outplayed(cx, Level::Normal),
    },
    Trophy {
        name: "By a whisker",
        how: "Beat hard by sound play, when it is four squares or less from home.",
        is_earned: |cx| cx.view.distance(cx.seat.other()) <= 4 && has_outplayed(cx, Level::Hard),
    },
    Trophy {
        name: "Ruler of Ur",
        how: "Beat the master by sound play.",
        is_earned: |cx| has_outplayed(cx, Level::Master),
    },
];

fn tally(cx: &TextContext<Ur>) -> Tally {
    Tally::of(cx.view.rules, cx.events)[cx.seat].clone()
}

/// The coins alone can win a game, so the moves are judged too: by `hard`, which needs no table.
fn has_outplayed(cx: &TextContext<Ur>, level: Level) -> bool {
    let own = |(game, event): (Ur, Event)| {
        Some((game, event.as_move()?)).filter(|_| event.seat() == cx.seat)
    };
    let stake = |(kept, whole): (f32, f32), (game, played): (Ur, _)| {
        let weighed =
            if game.moves_from_the_left().len() > 1 { bot::searched(&game) } else { Vec::new() };
        let worst = weighed.iter().map(|(_, chance)| *chance).fold(1.0, f32::min);
        let gain = |(_, chance): &(_, f32)| chance - worst;
        let played = weighed.iter().find(|(mv, _)| *mv == played).map_or(0.0, gain);
        (kept + played, whole + weighed.iter().map(gain).fold(0.0, f32::max))
    };
    let is_sound = || {
        let (kept, whole) =
            Ur::history(cx.view.variant(), cx.events).filter_map(own).fold((0.0, 0.0), stake);
        kept >= SOUND * whole
    };
    cx.has_beaten(level) && cx.view.variant().pieces() >= 5 && is_sound()
}
