//! Trick-taking games, from rule files. [`rules`] reads a file, [`hand`] says which cards it
//! allows, and [`game`] plays it. Nothing here knows a game by name.

mod explain;
mod game;
mod hand;
mod instinct;
mod moves;
mod remarks;
mod rules;
mod scoring;
#[cfg(test)]
mod tests;
mod values;

pub use self::hand::Tricks;
use self::rules::Rules;
use crate::art::{Drawing, Tone};
use crate::cards::rule_file::{
    Description, Fault, Guide, HANDS, PRESETS, RuleGame, SHEET, SharedRules,
};
use crate::cards::screen::{CHOOSE, PLAY};
use crate::cards::words::REVIEW;
use crate::engine::Level;
use crate::playable::{Command, DailyRules, Info, Par};

const INFO: Info = Info {
    id: "table",
    name: "The Card Table",
    blurb: "Hearts, Spades, Crazy Eights and more.",
    playing_time: "5-30 min",
    accent: Tone::Pink,
    emblem: Drawing {
        unicode: &["╭A♣╭7♦╭Q♠╭K♥───╮", "│  │  │  │  ♥  │", "╰──╰──╰──╰───K♥╯"],
        ascii: &[".AC.7D.QS.KH---.", "|  |  |  |  v  |", "'--'--'--'---KH'"],
    },
    settings: &[HANDS],
    presets: PRESETS,
    levels: crate::cards::computer::RATINGS,
    daily: DailyRules {
        setups: &[&[("hands", "1")]],
        opponent: Some(Level::Normal),
        par: Par::Played(Level::Hard),
        counts: Some(Info::USUAL.ranking.words),
    },
    commands: &[
        Command::play("play CARD", "play a card, as in play QS, or just QS"),
        Command::play("pass CARD", "pass a card, or several, as in pass QS AH KH"),
        Command::play("bid N", "bid to take this many tricks"),
        CHOOSE,
        PLAY,
        remarks::LAST,
        SHEET,
        REVIEW,
    ],
    afterwards: &["review", "sheet", "last"],
    ..Info::USUAL
};

impl RuleGame for Tricks {
    const KIND: &str = "tricks";

    const GUIDE: &[Guide] = &[
        SharedRules::SEATS_GUIDE,
        &[
            (
                "trumps",
                "\"turned\"",
                "A suit, a \"turned\" card or \"none\". With a list, the hands take turns.",
            ),
            (
                "deal.cards",
                "7",
                "How many each is dealt; without this, all. With a list, the hands take turns.",
            ),
            ("pass.cards", "3", "How many cards each passes before play."),
            (
                "pass.to",
                "\"left\"",
                "\"left\", \"right\", \"across\" or \"none\". With a list, the hands take turns.",
            ),
            (
                "bids.take",
                "\"exactly\"",
                "Whether each bids to take \"exactly\" or \"at-least\" some tricks.",
            ),
            ("bids.hook", "true", "Whether the dealer may not make the bids add up to the tricks."),
            ("bids.made", "10", "The points for making a bid."),
            ("bids.made_each", "10", "More for each trick of it."),
            ("bids.overtrick", "1", "More for each trick over."),
            ("bids.failed", "-10", "The points for failing."),
            ("bids.failed_each", "-10", "More for each trick of the bid."),
            ("bids.missed_by", "-1", "More for each trick by which it is missed."),
            ("bids.bags", "10", "How many overtricks make a full set of bags."),
            ("bids.full_bags", "-100", "The points for that."),
            ("bids.nil", "100", "Won by bidding 0 and taking no trick, and lost by taking any."),
            (
                "play.order",
                "[\"aces\", \"tens\"]",
                "The highest cards, from the top. The rest follow from the Ace down.",
            ),
            (
                "play.trump_order",
                "[\"jacks\", \"nines\"]",
                "Cards that come above those, in the suit of trumps.",
            ),
            ("play.follow_suit", "false", "Whether you must follow suit if you can."),
            ("play.must_trump", "true", "Whether you must trump if you can't follow."),
            ("play.must_win", "true", "Whether you must beat the best card so far if you can."),
            (
                "play.first_lead",
                "\"2C\"",
                "Whoever holds this card leads it. Without this, the player after the dealer leads.",
            ),
            (
                "play.clean_first_trick",
                "true",
                "Whether cards with points are barred from the first trick.",
            ),
            ("play.unbroken", "\"hearts\"", "Cards that can't be led until one has been played."),
            ("play.broken_by", "\"QS\"", "Other cards that free them."),
            (
                "points.cards",
                "{ hearts = 1, QS = 13 }",
                "What each card in your tricks scores. One card overrides its group.",
            ),
            ("points.trumps", "{ jacks = 20 }", "What cards score instead, in the suit of trumps."),
            (
                "points.moon",
                "true",
                "Whether taking all of those gives their points to the others.",
            ),
            ("points.trick", "1", "What each trick scores."),
            ("points.book", "6", "How many tricks come before any scores."),
            ("points.last_trick", "10", "More for the last trick."),
            (
                "points.levels",
                "{ 61 = 1, 91 = 2 }",
                "What a hand counts for in the game, by the least points that it takes.",
            ),
        ],
        SharedRules::TABLES_GUIDE,
    ];

    fn describe(text: &str) -> Result<Description, Fault> {
        Rules::read(text).map(|rules| rules.shared.describe(explain::rules(&rules)))
    }
}
