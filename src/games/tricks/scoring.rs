//! What a finished hand scores.

use super::hand::Tricks;
use super::rules::{Contract, Rules};
use crate::cards::{CardTable, PileId};
use crate::engine::Seat;

pub struct Scored {
    /// By seat. Partners have the same.
    pub points: Vec<i32>,
    pub bags: Vec<usize>,
    /// A seat whose side took every card that scores.
    pub moon: Option<Seat>,
}

impl Tricks {
    pub fn score_hand(&self, table: &CardTable<Rules>, last_taker: Seat) -> Scored {
        let (rules, seats) = (table.rules(), self.seats());
        let side = |seat| rules.shared.side(seat, seats);
        let won = |seat| side(seat).flat_map(|seat| table.cards(PileId::Won(seat))).copied();
        let counted =
            |seat| won(seat).map(|card| self.values(rules).points_of(card).max(0)).sum::<i32>();
        let mut takers = table.seats().filter(|&seat| rules.points.moon && counted(seat) > 0);
        let moon =
            takers.next().filter(|&first| takers.all(|other| side(first).any(|it| it == other)));

        let mut bags = self.bags.clone();
        let score = |seat: Seat| {
            let taken: usize = side(seat).map(|seat| self.taken[seat.index()]).sum();
            let for_cards = won(seat).map(|card| self.values(rules).points_of(card)).sum::<i32>();
            let for_moon = match moon {
                Some(shooter) if side(seat).any(|it| it == shooter) => -counted(shooter),
                Some(shooter) => counted(shooter),
                None => 0,
            };
            let for_tricks =
                i32::from(rules.points.trick) * taken.saturating_sub(rules.points.book) as i32;
            let for_last = i32::from(rules.points.last_trick)
                * i32::from(side(seat).any(|it| it == last_taker));
            let for_bid = self.score_bid(rules, seat, taken, &mut bags[seat.index()]);
            rules.points.counted(for_cards + for_moon + for_tricks + for_last + for_bid)
        };
        Scored { points: table.seats().map(score).collect(), bags, moon }
    }

    /// A side's bids together.
    pub fn contract(&self, rules: &Rules, seat: Seat) -> usize {
        rules.shared.side(seat, self.seats()).filter_map(|seat| *self.bids.get(seat.index())?).sum()
    }

    fn score_bid(&self, rules: &Rules, seat: Seat, taken: usize, bags: &mut usize) -> i32 {
        let (bids, contract) = (&rules.bids, self.contract(rules, seat));
        let times = |points: i16, count: usize| i32::from(points) * count as i32;
        let is_made = match bids.take {
            Contract::None => return 0,
            Contract::Exactly => taken == contract,
            Contract::AtLeast => taken >= contract,
        };
        let nils =
            rules.shared.side(seat, self.seats()).filter(|seat| self.bids[seat.index()] == Some(0));
        let nil =
            |seat: Seat| i32::from(bids.nil) * if self.taken[seat.index()] == 0 { 1 } else { -1 };
        let for_nils: i32 = nils.map(nil).sum();
        if !is_made {
            let missed = times(bids.missed_by, taken.abs_diff(contract));
            return for_nils + i32::from(bids.failed) + times(bids.failed_each, contract) + missed;
        }
        let over = taken - contract;
        let full = (*bags + over).checked_div(bids.bags).unwrap_or(0);
        *bags = (*bags + over).checked_rem(bids.bags).unwrap_or(0);
        let for_overtricks = times(bids.overtrick, over) + times(bids.full_bags, full);
        for_nils + i32::from(bids.made) + times(bids.made_each, contract) + for_overtricks
    }
}
