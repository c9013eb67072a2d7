//! Games in which each races to be rid of their cards, from rule files. [`rules`] reads a file and
//! [`game`] plays it. Nothing here knows a game by name.

mod explain;
mod game;
mod hand;
mod instinct;
mod moves;
mod rules;
#[cfg(test)]
mod tests;

pub use self::hand::Shedding;
use self::rules::Rules;
use crate::art::{Drawing, Tone};
use crate::cards::rule_file::{
    Description, Fault, Guide, HANDS, PRESETS, RuleGame, SHEET, SharedRules,
};
use crate::cards::screen::{CHOOSE, PLAY};
use crate::cards::words::REVIEW;
use crate::playable::{Command, Info, Key};

const INFO: Info = Info {
    playing_time: "5-15 min",
    accent: Tone::Purple,
    emblem: Drawing {
        unicode: &["╭─────╮ ╭3♣╭8♣╭8♥───╮", "│╳╳╳╳╳│ │  │  │  ♥  │", "╰─────╯ ╰──╰──╰───8♥╯"],
        ascii: &[".-----. .3C.8C.8H---.", "|/\\/\\/| |  |  |  v  |", "'-----' '--'--'---8H'"],
    },
    settings: &[HANDS],
    presets: PRESETS,
    levels: crate::cards::computer::RATINGS,
    commands: &[
        Command::play("play CARD [SUIT]", "play a card, as in 7H, or a wild one, as in 8S hearts"),
        Command::play("draw", "draw from the stock").on(Key::Char('d'), "draw"),
        Command::play("pass", "end your turn, when you can draw no more"),
        CHOOSE,
        PLAY,
        SHEET,
        REVIEW,
    ],
    afterwards: &["review", "sheet"],
    ..Info::USUAL
};

impl RuleGame for Shedding {
    const KIND: &str = "shedding";

    const GUIDE: &[Guide] = &[
        SharedRules::SEATS_GUIDE,
        &[
            ("deal.cards", "7", "How many each is dealt. A list goes from the fewest players up."),
            (
                "play.match",
                "[\"colour\", \"rank\"]",
                "What a card must share with the last: any of \"suit\", \"rank\", \"colour\", \"neighbour\" and \"higher\".",
            ),
            (
                "play.cards",
                "{ eights = \"wild\" }",
                "What cards do: \"wild\", \"skip\", \"reverse\", \"again\" or \"draw 2\", or a list of those.",
            ),
            (
                "play.stack",
                "true",
                "Whether a draw can be handed on, with more, by another such card.",
            ),
            ("play.wild_on_wild", "false", "Whether a wild card may follow another."),
            (
                "play.starter_acts",
                "true",
                "Whether the card that starts the waste acts as if the dealer had played it.",
            ),
            (
                "play.last_card_acts",
                "true",
                "Whether a last card still makes the next player draw.",
            ),
            (
                "draw.then",
                "\"play\"",
                "After drawing you \"pass\", may \"play\", or \"draw-again\" until you can.",
            ),
            ("draw.freely", "true", "Whether you may draw although you could play."),
            ("draw.reshuffle", "false", "Whether the waste becomes a new stock."),
            (
                "points.cards",
                "{ eights = 50 }",
                "What a card left in a hand counts. Others count their number, and courts 10. Where the highest score wins, a hand's winner gets them all.",
            ),
            (
                "points.doubled_by",
                "\"jacks\"",
                "Going out with one of these doubles the hand's points.",
            ),
        ],
        SharedRules::TABLES_GUIDE,
    ];

    fn describe(text: &str) -> Result<Description, Fault> {
        Rules::read(text).map(|rules| rules.shared.describe(explain::rules(&rules)))
    }
}
