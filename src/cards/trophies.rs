//! The trophies of the card table, which all its games share.

use super::{CardGame, Cards};
use crate::engine::Level;
use crate::playable::{TextContext, Trophy};

impl<G: CardGame> Cards<G> {
    pub(super) const TROPHIES: &[Trophy<Self>] = &[
        Trophy { name: "A seat at the table", how: "Win a game.", is_earned: |cx| cx.has_won() },
        Trophy {
            name: "Card sharp",
            how: "Win a whole game of tricks, with no partner, against a table of hard computers.",
            is_earned: |cx| has_outplayed(cx, Level::Hard),
        },
        Trophy {
            name: "Head of the table",
            how: "Do the same against a table of masters.",
            is_earned: |cx| has_outplayed(cx, Level::Master),
        },
    ];
}

fn has_outplayed<G: CardGame>(cx: &TextContext<Cards<G>>, level: Level) -> bool {
    let roster = &cx.audience.roster;
    let is_strong = roster.seats().all(|seat| seat == cx.seat || roster.level(seat) >= Some(level));
    let is_alone = cx.turn.outcome().is_some_and(|outcome| outcome.winners == [cx.seat]);
    is_alone && is_strong && G::is_a_test_of_skill(&cx.setup.rules)
}
