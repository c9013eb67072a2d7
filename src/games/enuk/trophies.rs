//! Its trophies, and its daily challenge.

use super::Enuk;
use super::rules::{Event, FIGURES};
use crate::engine::Level;
use crate::engine::grammar::count;
use crate::playable::{DailyRules, Par, Rewards, TextContext, Trophy};

/// Over one game, random play takes nearly as many tiles as `hard`. Only the night shows memory.
pub const DAILY: DailyRules = DailyRules {
    setups: &[&[("animals", "8"), ("sun", "5")]],
    opponent: Some(Level::Easy),
    par: Par::Played(Level::Hard),
    counts: Some(|tiles| format!("{} named in the night", count(tiles as usize, "tile"))),
};

pub const REWARDS: Rewards<Enuk> = Rewards::of(TROPHIES);

const TROPHIES: &[Trophy<Enuk>] = &[
    Trophy {
        name: "Tallest stack",
        how: "Win against somebody.",
        is_earned: |cx| cx.has_won() && cx.view.stacks.len() > 1,
    },
    Trophy {
        name: "A full mitten",
        how: "Outplay the normal computer, and keep five tiles at once.",
        is_earned: |cx| {
            has_outplayed(cx, Level::Normal) && hauls(cx, cx.events).any(|tiles| tiles >= 5)
        },
    },
    Trophy {
        name: "Igloo builder",
        how: "Outplay the normal computer, with all four of your figures on the igloo.",
        is_earned: |cx| has_outplayed(cx, Level::Normal) && figures_placed(cx) == FIGURES,
    },
    Trophy {
        name: "Night eyes",
        how: "Outplay the normal computer, and name three tiles rightly in the night.",
        is_earned: |cx| has_outplayed(cx, Level::Normal) && named_in_the_night(cx) >= 3,
    },
    Trophy {
        name: "Long memory",
        how: "Outplay the hard computer: win by ten tiles, with 48 or more on the table.",
        is_earned: |cx| has_outplayed(cx, Level::Hard),
    },
];

/// Luck alone wins small games, and close ones.
fn has_outplayed(cx: &TextContext<Enuk>, level: Level) -> bool {
    let is_far_behind =
        |seat| seat == cx.seat || cx.view.stack(seat) + 10 <= cx.view.stack(cx.seat);
    cx.has_beaten(level) && cx.setup.tally().total() >= 48 && cx.view.seats().all(is_far_behind)
}

/// How many tiles the player kept each time.
fn hauls(cx: &TextContext<Enuk>, events: &[Event]) -> impl Iterator<Item = usize> {
    events.iter().filter_map(|event| match event {
        Event::Kept { seat, tiles } if *seat == cx.seat => Some(tiles.len()),
        _ => None,
    })
}

pub fn named_in_the_night(cx: &TextContext<Enuk>) -> usize {
    let night = cx.events.split(|event| *event == Event::NightFell).nth(1);
    hauls(cx, night.unwrap_or_default()).sum()
}

fn figures_placed(cx: &TextContext<Enuk>) -> usize {
    let is_own = |event: &&Event| matches!(event, Event::Built { seat, marked: true, .. } if *seat == cx.seat);
    cx.events.iter().filter(is_own).count()
}
