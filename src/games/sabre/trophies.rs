//! Its trophies, and its daily challenge.

use super::{Sabre, shot};
use crate::engine::Level;
use crate::playable::{DailyRules, Par, Rewards, TextContext, Trophy};

pub const DAILY: DailyRules = DailyRules {
    opponent: Some(Level::Normal),
    par: Par::Played(Level::Hard),
    ..DailyRules::USUAL
};

pub const REWARDS: Rewards<Sabre> = Rewards::of(TROPHIES);

const TROPHIES: &[Trophy<Sabre>] = &[
    Trophy { name: "Rule the waves", how: "Win a battle.", is_earned: |cx| cx.has_won() },
    Trophy {
        name: "Broadside",
        how: "Win in 60 shots or fewer, with six hits in a row.",
        is_earned: |cx| has_won_within(cx, 60) && shot::longest_run(&cx.view.outgoing) >= 6,
    },
    Trophy {
        name: "Sharpshooter",
        how: "Win in 40 shots or fewer.",
        is_earned: |cx| has_won_within(cx, 40),
    },
    Trophy {
        name: "Last ship afloat",
        how: "Win in 60 shots or fewer, with only one ship left.",
        is_earned: |cx| has_won_within(cx, 60) && shot::afloat(&cx.view.incoming).count() == 1,
    },
    Trophy {
        name: "Admiral",
        how: "Beat the master.",
        is_earned: |cx| cx.has_beaten(Level::Master),
    },
];

fn has_won_within(cx: &TextContext<Sabre>, shots: usize) -> bool {
    cx.has_won() && cx.view.outgoing.len() <= shots
}
