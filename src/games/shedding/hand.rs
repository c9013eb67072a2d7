//! What everybody knows of a shedding game, and which cards the rules allow.

use serde::{Deserialize, Serialize};

use super::rules::{Likeness, Rules};
use crate::cards::rule_file::ScoreSheet;
use crate::engine::Seat;
use crate::engine::cards::{Card, CardSet, Rank, Suit};

/// After this many new stocks in a hand there are no more, so that every hand ends.
pub const MOST_RESHUFFLES: usize = 10;

/// What everybody knows besides the cards.
#[derive(Clone, Serialize, Deserialize)]
pub struct Shedding {
    /// `None` once the game is over.
    pub player: Option<Seat>,
    pub is_reversed: bool,
    /// The suit that was named with a wild card.
    pub suit: Option<Suit>,
    /// How many cards the player must draw, unless they hand that on.
    pub owed: usize,
    pub has_drawn: bool,
    /// How many players in a row could do nothing.
    pub passes: usize,
    pub reshuffles: usize,
    pub sheet: ScoreSheet,
}

impl Shedding {
    /// The cards that may be played on this one.
    pub fn followers(&self, rules: &Rules, top: Option<Card>) -> CardSet {
        let Some(Card::Suited(rank, suit)) = top else { return CardSet::ALL };
        let of_ranks = |ranks: &[Rank]| {
            ranks.iter().fold(CardSet::NONE, |all, &it| all | CardSet::of_rank(it))
        };
        let like = |likeness: &Likeness| match likeness {
            Likeness::Suit => CardSet::of_suit(suit),
            Likeness::Rank => CardSet::of_rank(rank),
            Likeness::Colour => CardSet::of_colour(suit.colour()),
            Likeness::Neighbour => {
                of_ranks(&[1, 12].map(|by| Rank::ALL[(rank as usize + by) % 13]))
            }
            Likeness::Higher => of_ranks(&Rank::ALL[rank as usize + 1..]),
        };
        let is_on_wild = top.is_some_and(|top| rules.wild.contains(top));
        let barred =
            if is_on_wild && !rules.play.wild_on_wild { rules.wild } else { CardSet::NONE };
        !barred
            & match self.suit {
                _ if self.owed > 0 => {
                    if rules.play.stack {
                        rules.attacks
                    } else {
                        CardSet::NONE
                    }
                }
                Some(named) => CardSet::of_suit(named) | rules.wild,
                None => {
                    rules.play.likeness.0.iter().map(like).fold(rules.wild, |all, more| all | more)
                }
            }
    }
}
