//! What makes a slap good.

use serde::{Deserialize, Serialize};

use crate::engine::cards::{Card, Rank};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pattern {
    Jack,
    Double,
    Sandwich,
    TopBottom,
    Tens,
    Marriage,
    Run,
}

impl Pattern {
    /// Those that `--slaps` can add.
    pub const EXTRA: [Self; 4] = [Self::TopBottom, Self::Tens, Self::Marriage, Self::Run];
    pub const EXTRA_NAMES: [&str; 4] = ["top-bottom", "tens", "marriage", "run"];

    pub const fn name(self) -> &'static str {
        ["Jack", "double", "sandwich", "top-bottom", "sum of 10", "marriage", "run"][self as usize]
    }

    /// Cards that show it, in the order that they were turned.
    pub const fn example(self) -> &'static str {
        ["JS", "7S 7H", "7C 2D 7S", "9D 4C 2H 9S", "4H 6C", "KS QH", "4D 5C 6H"][self as usize]
    }

    /// `top` has the newest card first. `bottom` is the first card of a pile that has others.
    pub fn is_in(self, top: &[Card], bottom: Option<Card>) -> bool {
        let rank = |card: &Card| card.rank().map(|rank| rank as i8 + 1);
        let [ace, ten, jack, queen, king] =
            [Rank::Ace, Rank::Ten, Rank::Jack, Rank::Queen, Rank::King].map(|rank| rank as i8 + 1);
        let is_run = |ranks: [i8; 3]| {
            matches!([ranks[0] - ranks[1], ranks[1] - ranks[2]], [1, 1] | [-1, -1])
        };
        let ace_high = |rank| if rank == ace { king + 1 } else { rank };
        match (self, &top.iter().filter_map(rank).collect::<Vec<_>>()[..]) {
            (Self::Jack, &[last, ..]) => last == jack,
            (Self::Double, &[last, before, ..]) | (Self::Sandwich, &[last, _, before]) => {
                last == before
            }
            (Self::TopBottom, &[last, ..]) => bottom.as_ref().and_then(rank) == Some(last),
            (Self::Tens, &[last, before, ..]) => last + before == ten,
            (Self::Marriage, &[last, before, ..]) => {
                (last.min(before), last.max(before)) == (queen, king)
            }
            (Self::Run, &[last, middle, first]) => {
                is_run([last, middle, first]) || is_run([last, middle, first].map(ace_high))
            }
            _ => false,
        }
    }
}
