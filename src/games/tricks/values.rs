//! How high each card is and what it scores, which may depend on the suit that is trumps.

use std::cmp::Reverse;

use super::rules::Rules;
use crate::cards::rule_file::{NamedCards, by_card};
use crate::engine::cards::{Card, CardSet, Rank, Suit};

#[derive(Clone, Debug)]
pub struct Values {
    /// By card, what it scores and how high it is.
    by_card: Vec<(i32, u8)>,
    /// The cards that score.
    pub counters: CardSet,
    /// A card that is far worse to take than any other, if there is one.
    pub costliest: Option<Card>,
}

impl Values {
    pub fn new(rules: &Rules, trumps: Option<Suit>) -> Self {
        let plain = by_card(&rules.points.cards, |_| 0);
        let as_trump = by_card(&rules.points.trumps, |card| plain[card.index()]);
        let value = |card: Card| {
            let (play, is_trump) = (&rules.play, trumps.is_some() && card.suit() == trumps);
            let own_order = play.trump_order.0.iter().filter(|_| is_trump);
            let order: Vec<_> = own_order.chain(&play.order.0).collect();
            let points = if is_trump { &as_trump } else { &plain };
            (i32::from(points[card.index()]), height(card, &order))
        };
        let by_card: Vec<_> = CardSet::ALL.cards().map(value).collect();
        let (deck, sign) = (rules.shared.cards(), rules.shared.end.winner.sign());
        let cost = |card: &Card| -sign * i64::from(by_card[card.index()].0);
        Self {
            counters: deck.iter().copied().filter(|it| by_card[it.index()].0 > 0).collect(),
            costliest: deck.into_iter().max_by_key(cost).filter(|it| cost(it) > 4),
            by_card,
        }
    }

    pub fn points_of(&self, card: Card) -> i32 {
        self.by_card[card.index()].0
    }

    /// From 1 for the lowest of a whole suit to 13.
    pub fn height(&self, card: Card) -> u8 {
        self.by_card[card.index()].1
    }
}

/// Cards that the order leaves out come after it, from the Ace down.
fn height(card: Card, order: &[&NamedCards]) -> u8 {
    let key = |card: Card| {
        let listed = order.iter().position(|name| name.cards.contains(card));
        let usual =
            card.rank().map_or(0, |rank| if rank == Rank::Ace { 14 } else { rank.number() });
        (Reverse(listed.unwrap_or(usize::MAX)), usual)
    };
    let suit = card.suit().map_or(CardSet::NONE, CardSet::of_suit);
    1 + suit.cards().filter(|&other| key(other) < key(card)).count() as u8
}
