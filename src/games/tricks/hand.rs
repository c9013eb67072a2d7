//! What everybody knows of a trick-taking game, and which cards the rules allow.

use serde::{Deserialize, Serialize};

use super::rules::{Rules, Way};
use super::values::Values;
use crate::cards::rule_file::ScoreSheet;
use crate::engine::Seat;
use crate::engine::cards::{Card, CardSet, Suit};

#[derive(Clone, Serialize, Deserialize)]
pub struct Tricks {
    pub phase: Phase,
    pub dealer: Seat,
    /// How many cards each was dealt.
    pub hand_size: usize,
    pub passing: Way,
    pub trumps: Option<Suit>,
    /// The card that was turned up for trumps.
    pub turned: Option<Card>,
    /// By seat.
    pub bids: Vec<Option<usize>>,
    pub taken: Vec<usize>,
    /// This hand's, with the open one last.
    pub tricks: Vec<Trick>,
    /// Whether the cards that must be broken have been.
    pub is_broken: bool,
    /// The last trick of the hand before.
    pub earlier_trick: Option<Trick>,
    /// By seat, its side's overtricks that have yet to be paid for.
    pub bags: Vec<usize>,
    pub sheet: ScoreSheet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Pass,
    Bid,
    Play,
    Over,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Trick {
    pub leader: Seat,
    /// In the order in which they were played.
    pub cards: Vec<Card>,
}

/// A rule that narrows the choice of cards, unless it would leave none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    Open(Card),
    LeadUnbroken,
    Follow(Suit),
    Trump(Suit),
    Win,
    KeepClean,
}

impl Trick {
    pub fn seat_of(&self, index: usize, seats: usize) -> Seat {
        Seat::at((self.leader.index() + index) % seats)
    }
}

impl Tricks {
    pub fn seats(&self) -> usize {
        self.taken.len().max(1)
    }

    pub fn values<'a>(&self, rules: &'a Rules) -> &'a Values {
        rules.values(self.trumps)
    }

    pub fn open_trick(&self) -> &[Card] {
        self.tricks.last().filter(|_| self.phase == Phase::Play).map_or(&[], |trick| &trick.cards)
    }

    /// Who is to bid or to play.
    pub fn mover(&self) -> Option<Seat> {
        match self.phase {
            Phase::Bid => {
                let bidders = self.bids.iter().flatten().count();
                Some(Seat::at((self.dealer.index() + 1 + bidders) % self.seats()))
            }
            Phase::Play => self.tricks.last().map(|it| it.seat_of(it.cards.len(), self.seats())),
            Phase::Pass | Phase::Over => None,
        }
    }

    pub fn beats(&self, rules: &Rules, card: Card, best: Card) -> bool {
        if card.suit() == best.suit() {
            self.values(rules).height(card) > self.values(rules).height(best)
        } else {
            card.suit() == self.trumps
        }
    }

    /// The best of these cards, and its place among them.
    pub fn best(&self, rules: &Rules, cards: &[Card]) -> Option<(usize, Card)> {
        let cards = cards.iter().copied().enumerate();
        cards.reduce(|best, next| if self.beats(rules, next.1, best.1) { next } else { best })
    }

    /// Goes through the duties in order, and returns the cards that keep them all. `judged` hears
    /// of each, with the cards that it asks for, and whether the hand could keep it.
    pub fn allowed(
        &self,
        rules: &Rules,
        hand: CardSet,
        mut judged: impl FnMut(Duty, CardSet, bool),
    ) -> CardSet {
        // Only a card that the earlier duties leave can keep a later one.
        let mut open = CardSet::ALL;
        let mut ask = |duty, cards: CardSet| {
            let can_keep = !(hand & open & cards).is_empty();
            judged(duty, open & cards, can_keep);
            open = if can_keep { open & cards } else { open };
        };
        let (play, trick, is_first) = (&rules.play, self.open_trick(), self.tricks.len() == 1);
        match trick.first().and_then(|card| card.suit()) {
            None => {
                if let Some(card) =
                    play.first_lead.as_ref().filter(|_| is_first).and_then(|it| it.card())
                {
                    ask(Duty::Open(card), card.into());
                }
                if let Some(unbroken) = play.unbroken.as_ref().filter(|_| !self.is_broken) {
                    ask(Duty::LeadUnbroken, !unbroken.cards);
                }
            }
            Some(led) => {
                if play.follow_suit {
                    ask(Duty::Follow(led), CardSet::of_suit(led));
                }
                if let Some(trumps) = self.trumps.filter(|_| play.must_trump) {
                    let may_follow = !(hand & CardSet::of_suit(led)).is_empty();
                    ask(
                        Duty::Trump(trumps),
                        if may_follow { CardSet::ALL } else { CardSet::of_suit(trumps) },
                    );
                }
                if let Some((_, best)) = self.best(rules, trick).filter(|_| play.must_win) {
                    ask(
                        Duty::Win,
                        CardSet::ALL.cards().filter(|&it| self.beats(rules, it, best)).collect(),
                    );
                }
            }
        }
        if play.clean_first_trick && is_first {
            ask(Duty::KeepClean, !self.values(rules).counters);
        }
        hand & open
    }

    /// The bids that are open to the seat whose turn it is.
    pub fn allowed_bids(&self, rules: &Rules, seat: Seat) -> impl Iterator<Item = usize> + use<> {
        let bid = |seat: Seat| self.bids.get(seat.index()).copied().flatten().unwrap_or(0);
        let most =
            self.hand_size.saturating_sub(rules.shared.partner(seat, self.seats()).map_or(0, bid));
        let total = self.bids.iter().flatten().fold(0_usize, |sum, &it| sum.saturating_add(it));
        let hooked = self
            .hand_size
            .checked_sub(total)
            .filter(|_| rules.bids.hook && seat == self.dealer && most > 0);
        (0..=most).filter(move |&bid| Some(bid) != hooked)
    }
}
