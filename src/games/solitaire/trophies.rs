//! The trophies that all the solitaires share, and their daily challenge.

use super::Solitaire;
use super::rules::Goal;
use crate::cards::Cards;
use crate::playable::{DailyRules, Par, Rewards, TextContext, Trophy};

pub const DAILY: DailyRules = DailyRules { par: Par::Solved, ..DailyRules::USUAL };

pub const REWARDS: Rewards<Cards<Solitaire>> = Rewards::of(&[
    Trophy { name: "It came out", how: "Win a deal.", is_earned: |cx| cx.has_won() },
    Trophy {
        name: "No wasted motion",
        how: "Build all four suits in 110 moves or fewer.",
        is_earned: |cx| has_built(cx, 52) && cx.view.game.moves_made <= 110,
    },
    Trophy {
        name: "Two packs",
        how: "Build all eight suits of a game with two packs, in 300 moves or fewer.",
        is_earned: |cx| has_built(cx, 104) && cx.view.game.moves_made <= 300,
    },
]);

fn has_built(cx: &TextContext<Cards<Solitaire>>, cards: usize) -> bool {
    let is_building =
        matches!(cx.setup.rules.rules.foundations.build, Goal::UpInSuit | Goal::WholeSuits);
    cx.has_won() && is_building && cx.setup.deck.len() == cards
}
