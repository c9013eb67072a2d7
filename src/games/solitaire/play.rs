//! A solitaire as a card game: what each move does.

use std::sync::Arc;

use super::game::{Deal, Solitaire};
use super::moves::Move;
use super::rules::{DrawTo, Rules};
use super::screen::SolitaireScreen;
use super::text::SolitaireText;
use super::{INFO, deal, explain, setup};
use crate::cards::{Captions, CardGame, CardTable, Dealer, Gesture, Pile, PileId, View};
use crate::engine::cards::Card;
use crate::engine::grammar::count;
use crate::engine::{Chance, Choices, Failure, Seat, Secrets, Undo};
use crate::playable::Info;

impl Solitaire {
    fn draw(&mut self, dealer: &mut Dealer<Deal>, rules: &Rules) {
        match rules.stock.to {
            DrawTo::Waste if dealer.count(PileId::Stock) == 0 => {
                dealer.tell(Seat::FIRST, "[turn] the waste over.");
                dealer.turn(PileId::Waste, PileId::Stock, usize::MAX);
                self.redeals += 1;
            }
            DrawTo::Waste => dealer.turn(PileId::Stock, PileId::Waste, rules.stock.draw),
            DrawTo::Foundation => dealer.turn(PileId::Stock, PileId::Foundation(0), 1),
            DrawTo::Columns => {
                dealer.tell(Seat::FIRST, "[deal] a row from the stock.");
                rules.columns().for_each(|column| dealer.deal(column, 1));
            }
        }
    }
}

impl CardGame for Solitaire {
    type Rules = Deal;
    type Move = Move;
    type Text = SolitaireText;
    type Screen = SolitaireScreen;

    const INFO: &'static Info = &INFO;
    const SECRETS: Secrets = Secrets::FaceDown;
    const UNDO: Undo = Undo::Counted;
    const REWARDS: crate::playable::Rewards<crate::cards::Cards<Self>> = super::trophies::REWARDS;

    fn rules(choices: &mut Choices, _seats: usize, chance: &mut Chance) -> Result<Deal, Failure> {
        setup::prepare(choices, chance)
    }

    fn piles(deal: &Deal, _seats: usize) -> Vec<Pile> {
        deal.rules.piles()
    }

    fn deck(deal: &Deal) -> Vec<Card> {
        deal.rules.deck()
    }

    fn deal(dealer: &mut Dealer<Deal>) -> Self {
        let setup = dealer.setup();
        deal::deal(dealer, &setup.rules.rules, setup.rules.number);
        Self::default()
    }

    fn moves(&self, table: &CardTable<Deal>, _seat: Seat) -> Vec<Move> {
        self.judge(&table.rules().rules, table).moves()
    }

    fn play(&mut self, dealer: &mut Dealer<Deal>, _seat: Seat, mv: &Move) {
        let rules = Arc::clone(&dealer.rules().rules);
        self.moves_made += 1;
        let &Move::Carry { from, to, count } = mv else { return self.draw(dealer, &rules) };
        let home = PileId::Foundation(0);
        if rules.is_a_pair(&**dealer, to) {
            dealer.lift(from, home, 1);
            dealer.lift(to, home, 1);
        } else {
            dealer.lift(from, to, count);
        }
        if rules.columns.layout.is_none() {
            dealer.turn_up(from);
            dealer.turn_up(to);
            return;
        }
        for column in rules.columns() {
            if rules.covers(column).iter().all(|&over| dealer.count(over) == 0) {
                dealer.turn_up(column);
            }
        }
    }

    /// The cards on the foundations.
    fn score(&self, table: &CardTable<Deal>, _seat: Seat) -> i64 {
        table.rules().rules.foundations().map(|pile| table.count(pile) as i64).sum()
    }

    fn standing(&self, table: &CardTable<Deal>, _seat: Seat) -> Option<i64> {
        self.judge(&table.rules().rules, table).is_won().then_some(1)
    }

    fn refusal(view: &View<Self>, deal: &Deal, mv: &Move) -> String {
        let broken = view.game.judge(&deal.rules, view).check(*mv).err();
        broken.map_or("The game is over.".to_owned(), |it| explain::broken(&deal.rules, it))
    }

    fn gesture(view: &View<Self>, deal: &Deal, _seat: Seat, mv: &Move) -> Option<Gesture> {
        let &Move::Carry { from, to, count } = mv else {
            let to = match deal.rules.stock.to {
                DrawTo::Waste => PileId::Waste,
                DrawTo::Foundation => PileId::Foundation(0),
                DrawTo::Columns => PileId::Stock,
            };
            return Some(Gesture::from_top(PileId::Stock, 1, to));
        };
        // Which of two partners a card takes is a choice that only the player can make.
        let is_obvious = !deal.rules.is_a_pair(view, to);
        Some(Gesture { is_obvious, ..Gesture::from_top(from, count, to) })
    }

    fn attempt(_card: Card, count: usize, from: PileId, to: Option<PileId>) -> String {
        match to {
            Some(to) => format!("{from} {to} {count}"),
            None => format!("{from} anywhere {count}"),
        }
    }

    fn captions(view: &View<Self>, deal: &Deal) -> Captions {
        let mut status =
            Vec::from_iter((!deal.is_number_secret()).then(|| format!("Deal {}", deal.number)));
        status.push(count(view.game.moves_made, "move"));
        if let Some(most @ 1..) = deal.rules.stock.redeals.0 {
            let left = usize::from(most).saturating_sub(view.game.redeals);
            status.push(format!("{} left", count(left, "redeal")));
        }
        Captions { status, ..Captions::default() }
    }
}
