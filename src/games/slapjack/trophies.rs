//! Its trophies, and its daily challenge.

use super::Slapjack;
use super::moves::Millis;
use super::tally::Tally;
use crate::engine::Level;
use crate::playable::{DailyRules, Par, Rewards, TextContext, Trophy};

/// An even match runs its whole length, where a level that is beaten soon runs out of cards.
pub const DAILY: DailyRules = DailyRules {
    setups: &[&[("even", "on"), ("cards", "200")]],
    opponent: Some(Level::Normal),
    par: Par::Set(420),
    counts: Some(|time| format!("{time} ms a slap")),
};

pub const REWARDS: Rewards<Slapjack> = Rewards::of(TROPHIES);

const TROPHIES: &[Trophy<Slapjack>] = &[
    Trophy {
        name: "Jack of all trades",
        how: "Win a game against the clock.",
        is_earned: |cx| has_raced(cx),
    },
    Trophy {
        name: "Steady hand",
        how: "Win against the clock with five slaps and no false one.",
        is_earned: |cx| has_raced(cx) && tally(cx).won() >= 5 && tally(cx).false_ones == 0,
    },
    Trophy {
        name: "Lightning",
        how: "Win with a median slap under 350 ms.",
        is_earned: |cx| has_raced(cx) && tally(cx).median().is_some_and(|time| time < Millis(350)),
    },
    Trophy {
        name: "Full house",
        how: "Win against the clock at a table of four or more.",
        is_earned: |cx| has_raced(cx) && cx.view.hands.len() >= 4,
    },
    Trophy {
        name: "Quicker than the eye",
        how: "Beat the master against the clock.",
        is_earned: |cx| has_raced(cx) && cx.view.pace.is_none() && cx.has_beaten(Level::Master),
    },
];

fn has_raced(cx: &TextContext<Slapjack>) -> bool {
    cx.has_won() && cx.setup.is_timed
}

fn tally(cx: &TextContext<Slapjack>) -> Tally {
    Tally::of(cx.events, cx.seat)
}
