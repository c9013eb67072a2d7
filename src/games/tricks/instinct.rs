//! How a trick game is played without thinking ahead, worked out from its rules alone. The search
//! plays its imagined deals out like this, so it need only be sensible, and quick.

use super::hand::Tricks;
use super::moves::Move;
use super::rules::{Contract, Rules};
use super::values::Values;
use crate::cards::{CardTable, PileId};
use crate::engine::cards::{Card, Rank};
use crate::engine::{Chance, Seat};

/// One seat's look at the table.
pub struct Outlook<'a> {
    game: &'a Tricks,
    rules: &'a Rules,
    pub values: &'a Values,
    seat: Seat,
}

impl<'a> Outlook<'a> {
    pub fn new(game: &'a Tricks, rules: &'a Rules, seat: Seat) -> Self {
        Self { game, rules, values: game.values(rules), seat }
    }

    /// What taking this card is worth: below zero if it is bad to have.
    pub fn gain(&self, card: Card) -> i32 {
        self.values.points_of(card) * self.rules.shared.end.winner.sign() as i32
    }

    fn strength(&self, card: Card) -> i32 {
        i32::from(self.values.height(card)) + if card.suit() == self.game.trumps { 13 } else { 0 }
    }

    /// Whether this seat would rather take the open trick than not.
    pub fn wants_trick(&self) -> bool {
        let Self { game, rules, seat, .. } = *self;
        if rules.has_bids() && game.bids.get(seat.index()).is_some_and(Option::is_some) {
            if self.has_bid_nil(seat) {
                return false;
            }
            let taken: usize = rules
                .shared
                .side(seat, game.seats())
                .filter_map(|it| game.taken.get(it.index()))
                .sum();
            let contract = game.contract(rules, seat);
            let is_covering =
                rules.shared.partner(seat, game.seats()).is_some_and(|it| self.has_bid_nil(it));
            let is_spoilt = taken > contract && rules.bids.take == Contract::Exactly;
            return taken < contract
                || is_covering
                || is_spoilt && rules.points.trick > 0
                || rules.bids.take == Contract::AtLeast && rules.bids.bags == 0;
        }
        let in_trick: i32 = game.open_trick().iter().map(|&card| self.gain(card)).sum();
        let sign = rules.shared.end.winner.sign() as i32;
        match in_trick + sign * i32::from(rules.points.trick) {
            0 if self.values.counters.is_empty() => {
                rules.has_bids() || sign * i32::from(rules.points.last_trick) > 0
            }
            0 => sign > 0,
            worth => worth > 0,
        }
    }

    fn has_bid_nil(&self, seat: Seat) -> bool {
        self.rules.bids.nil != 0 && self.game.bids.get(seat.index()) == Some(&Some(0))
    }

    pub fn would_win(&self, card: Card) -> bool {
        let best = self.game.best(self.rules, self.game.open_trick());
        best.is_none_or(|(_, best)| self.game.beats(self.rules, card, best))
    }

    pub fn is_last(&self) -> bool {
        self.game.open_trick().len() + 1 == self.game.seats()
    }

    pub fn partner_leads(&self) -> bool {
        let best = self.game.best(self.rules, self.game.open_trick()).zip(self.game.tricks.last());
        let leader = best.map(|((index, _), trick)| trick.seat_of(index, self.game.seats()));
        leader.is_some_and(|it| {
            Some(it) == self.rules.shared.partner(self.seat, self.game.seats())
                && !self.has_bid_nil(it)
        })
    }

    /// Whether no later player has a higher card of its suit.
    fn is_best_left(&self, table: &CardTable<Rules>, card: Card) -> bool {
        let later = (1..self.game.seats() - self.game.open_trick().len())
            .map(|by| table.left_of(self.seat, by));
        let mut held = later.flat_map(|seat| table.cards(PileId::Hand(seat)));
        held.all(|&other| {
            other.suit() != card.suit() || self.values.height(other) < self.values.height(card)
        })
    }

    /// How much a card recommends itself to a seat that is after the trick.
    fn to_win(&self, table: &CardTable<Rules>, card: Card) -> i32 {
        let strength = self.strength(card);
        if self.partner_leads() && (self.is_last() || !self.would_win(card)) {
            return 3 * self.gain(card) - strength;
        }
        let is_ruff = self.game.open_trick().first().is_some_and(|led| led.suit() != card.suit());
        match self.would_win(card) {
            true if is_ruff || self.is_best_left(table, card) => 100 + self.gain(card) - strength,
            _ => -3 * self.gain(card) - strength,
        }
    }

    /// The same for a seat that wants none of it.
    fn to_lose(&self, card: Card) -> i32 {
        let (strength, gain, trick) =
            (self.strength(card), self.gain(card), self.game.open_trick());
        if trick.is_empty() {
            return gain - strength;
        }
        let is_harmless = !self.rules.has_bids()
            && self.rules.points.trick == 0
            && trick.iter().all(|&it| self.gain(it) >= 0);
        match self.would_win(card) {
            false => 100 + strength - 2 * gain + self.danger(card),
            true if self.is_last() && is_harmless && gain >= 0 => 100 + strength,
            true if self.is_last() => strength + 3 * gain,
            true => 3 * gain - strength,
        }
    }

    /// A card that is higher than a costly one of its suit may have to take it.
    fn danger(&self, card: Card) -> i32 {
        let costly = self.values.costliest.filter(|it| it.suit() == card.suit());
        match costly.map(|costly| self.values.height(card).cmp(&self.values.height(costly))) {
            Some(std::cmp::Ordering::Greater) => 8,
            Some(std::cmp::Ordering::Less) => -6,
            _ => 0,
        }
    }

    fn to_pass(&self, card: Card) -> i32 {
        if self.wants_trick() {
            -self.strength(card)
        } else {
            self.strength(card) - self.gain(card) + self.danger(card)
        }
    }

    /// The tricks are shared out by the strength of each hand.
    fn likely_tricks(&self, table: &CardTable<Rules>) -> f64 {
        let power = |&card: &Card| {
            let height = f64::from(self.values.height(card)) / 13.0;
            if card.suit() == self.game.trumps { 0.35 + height.powi(3) } else { height.powi(9) }
        };
        let of = |seat| table.cards(PileId::Hand(seat)).iter().map(power).sum::<f64>();
        self.game.hand_size as f64 * of(self.seat) / table.seats().map(of).sum::<f64>().max(1e-9)
    }
}

pub fn quick_move<'a>(
    game: &Tricks,
    table: &CardTable<Rules>,
    seat: Seat,
    moves: &'a [Move],
    chance: &mut Chance,
) -> Option<&'a Move> {
    let look = Outlook::new(game, table.rules(), seat);
    match moves {
        [only] => return Some(only),
        [Move::Bid(_), ..] => return nearest_bid(moves, look.likely_tricks(table), table.rules()),
        _ => {}
    }
    // A little noise keeps the search from counting on exactly one way of playing.
    let (wants_trick, mut noise) = (look.wants_trick(), chance.bits());
    let is_leading = game.open_trick().is_empty();
    moves.iter().max_by_key(|mv| {
        noise = noise.rotate_right(5);
        let appeal = match **mv {
            Move::Pass(card) => look.to_pass(card),
            Move::Play(card) if wants_trick => look.to_win(table, card),
            Move::Play(card) => look.to_lose(card),
            Move::Bid(_) => 0,
        };
        appeal + (noise & if is_leading { 7 } else { 3 }) as i32
    })
}

/// A beginner counts court cards to bid, and sees no further than "high wins": the highest card
/// while tricks are good to have, and the lowest while they aren't.
pub fn beginners_move<'a>(
    game: &Tricks,
    table: &CardTable<Rules>,
    seat: Seat,
    moves: &'a [Move],
) -> Option<&'a Move> {
    let (rules, look) = (table.rules(), Outlook::new(game, table.rules(), seat));
    if let [Move::Bid(_), ..] = moves {
        let is_high =
            |card: &&Card| matches!(card.rank(), Some(Rank::Ace | Rank::King | Rank::Queen));
        return nearest_bid(
            moves,
            table.cards(PileId::Hand(seat)).iter().filter(is_high).count() as f64,
            rules,
        );
    }
    let (wants_trick, led) =
        (look.wants_trick(), game.open_trick().first().and_then(|it| it.suit()));
    moves.iter().max_by_key(|mv| match **mv {
        Move::Play(card) if wants_trick && look.would_win(card) => {
            i32::from(look.values.height(card))
        }
        Move::Play(card) if !wants_trick && led.is_some() && led != card.suit() => -look.gain(card),
        Move::Pass(card) if !wants_trick => i32::from(look.values.height(card)),
        mv => mv.card().map_or(0, |card| -look.strength(card)),
    })
}

/// Nil is too dear to bid unless the hand is all but sure to lose every trick.
fn nearest_bid<'a>(moves: &'a [Move], tricks: f64, rules: &Rules) -> Option<&'a Move> {
    let tricks = if rules.bids.take == Contract::AtLeast { tricks - 0.4 } else { tricks };
    let tricks = if rules.bids.nil != 0 && tricks > 0.0 { tricks.max(1.0) } else { tricks };
    let distance =
        |mv: &&Move| if let Move::Bid(bid) = mv { (*bid as f64 - tricks).abs() } else { f64::MAX };
    moves.iter().min_by(|one, other| distance(one).total_cmp(&distance(other)))
}
