//! A shedding game as a card game.

use super::hand::{MOST_RESHUFFLES, Shedding};
use super::moves::Move;
use super::rules::{AfterDrawing, Effect, Rules};
use super::{INFO, explain, instinct};
use crate::cards::PileId::{self, Hand, Stock, Waste};
use crate::cards::rule_file::{self, SHEET, ScoreSheet, Winner};
use crate::cards::{
    Captions, CardGame, CardScreen, CardTable, CardText, Cards, Dealer, Direction, Gesture, Pile,
    Sorting, View,
};
use crate::engine::cards::{Card, CardSet, Suit};
use crate::engine::{Chance, Choices, Failure, Seat};
use crate::playable::{Info, Passage, TextContext};

impl Shedding {
    fn new_hand(dealer: &mut Dealer<Rules>, sheet: ScoreSheet) -> Self {
        let first = dealer.left_of(Seat::FIRST, sheet.0.len());
        dealer.gather();
        for places in 0..dealer.seat_count() {
            dealer.deal(
                Hand(dealer.left_of(first, places)),
                dealer.rules().hand_size(dealer.seat_count()),
            );
        }
        dealer.deal(Waste, 1);
        let mut game = Self {
            player: Some(first),
            is_reversed: false,
            suit: None,
            owed: 0,
            has_drawn: false,
            passes: 0,
            reshuffles: 0,
            sheet,
        };
        if let Some(starter) = dealer.top(Waste).filter(|_| dealer.rules().play.starter_acts) {
            game.act(dealer, dealer.left_of(first, dealer.seat_count() - 1), starter);
        }
        game
    }

    fn can_reshuffle(&self, table: &CardTable<Rules>) -> bool {
        table.rules().draw.reshuffle && self.reshuffles < MOST_RESHUFFLES && table.count(Waste) > 1
    }

    fn after(&self, table: &CardTable<Rules>, seat: Seat) -> Seat {
        table.left_of(seat, if self.is_reversed { table.seat_count() - 1 } else { 1 })
    }

    fn hand_on(&mut self, to: Seat) {
        (self.player, self.has_drawn) = (Some(to), false);
    }

    fn play_card(
        &mut self,
        dealer: &mut Dealer<Rules>,
        seat: Seat,
        card: Card,
        named: Option<Suit>,
    ) {
        dealer.pick(Hand(seat), Waste, card.into());
        (self.suit, self.passes) = (named, 0);
        match (dealer.count(Hand(seat)), named) {
            (0, _) => return self.go_out(dealer, seat, card),
            (_, Some(suit)) => {
                dealer.tell(seat, format_args!("[name] {}.", suit.name()));
                dealer.call(seat, format_args!("{}!", suit.name()));
            }
            (1, None) => dealer.call(seat, "Last card!"),
            _ => {}
        }
        self.act(dealer, seat, card);
    }

    /// Does what a card does, and hands the turn on.
    fn act(&mut self, dealer: &mut Dealer<Rules>, seat: Seat, card: Card) {
        let setup = dealer.setup();
        let effects = setup.rules.effects(card);
        if effects.contains(&Effect::Reverse) {
            self.is_reversed ^= true;
            dealer.tell(seat, "[reverse] the order of play.");
        }
        let mut next = self.after(dealer, seat);
        if effects.contains(&Effect::Skip) {
            dealer.tell(next, "[miss] a turn.");
            next = self.after(dealer, next);
        }
        self.owed += setup.rules.penalty(card);
        if effects.contains(&Effect::Again) {
            self.take(dealer, next, self.owed);
            dealer.tell(seat, "[play] again.");
            next = seat;
        }
        self.hand_on(next);
    }

    fn go_out(&mut self, dealer: &mut Dealer<Rules>, seat: Seat, card: Card) {
        let penalty = dealer.rules().penalty(card);
        if dealer.rules().play.last_card_acts && penalty > 0 {
            self.take(dealer, self.after(dealer, seat), self.owed + penalty);
        }
        let is_doubled =
            dealer.rules().points.doubled_by.0.iter().any(|it| it.cards.contains(card));
        if is_doubled {
            dealer.tell(seat, "[double] the points with that card.");
        }
        self.end_hand(dealer, seat, if is_doubled { 2 } else { 1 });
    }

    fn take(&mut self, dealer: &mut Dealer<Rules>, seat: Seat, count: usize) {
        let from_old_stock = count.min(dealer.count(Stock));
        dealer.turn(Stock, Hand(seat), from_old_stock);
        if from_old_stock < count && self.can_reshuffle(dealer) {
            let top = dealer.top(Waste).map_or(CardSet::NONE, CardSet::from);
            dealer.tell(seat, "[shuffle] the waste into a new stock.");
            dealer.pick(Waste, Stock, !top);
            dealer.shuffle(Stock);
            dealer.turn(Stock, Hand(seat), count - from_old_stock);
            self.reshuffles += 1;
        }
        self.owed = 0;
    }

    fn draw(&mut self, dealer: &mut Dealer<Rules>, seat: Seat) {
        let ends_turn = self.owed > 0 || dealer.rules().draw.then == AfterDrawing::Pass;
        self.take(dealer, seat, self.owed.max(1));
        (self.has_drawn, self.passes) = (true, 0);
        if ends_turn {
            self.hand_on(self.after(dealer, seat));
        }
    }

    fn pass(&mut self, dealer: &mut Dealer<Rules>, seat: Seat) {
        dealer.tell(seat, "[pass].");
        dealer.call(seat, "Pass");
        (self.owed, self.passes) =
            (0, if self.has_drawn || self.owed > 0 { 0 } else { self.passes + 1 });
        if self.passes < dealer.seat_count() {
            return self.hand_on(self.after(dealer, seat));
        }
        let lightest = dealer.seats().min_by_key(|&seat| held(dealer, seat)).unwrap_or(seat);
        dealer.tell(lightest, "[hold] least, and nobody can play.");
        self.end_hand(dealer, lightest, 1);
    }

    /// Where low scores win, each keeps what they hold. Otherwise the winner gets it all.
    fn end_hand(&mut self, dealer: &mut Dealer<Rules>, winner: Seat, times: i32) {
        let (rules, seats) = (dealer.rules(), dealer.seat_count());
        let has_won = |seat| rules.shared.side(winner, seats).any(|it| it == seat);
        let lost: i32 = dealer.seats().filter(|&it| !has_won(it)).map(|it| held(dealer, it)).sum();
        let score = |seat| match (rules.shared.end.winner, has_won(seat)) {
            (Winner::Highest, true) => lost,
            (Winner::Lowest, false) => {
                rules.shared.side(seat, seats).map(|it| held(dealer, it)).sum()
            }
            _ => 0,
        };
        let points: Vec<i32> = dealer.seats().map(|seat| times * score(seat)).collect();
        dealer.tell(winner, "[win] the hand.");
        dealer.show_scores(&points);
        self.sheet.0.push(points);
        self.player = None;
        // The search looks no further than the end of a hand.
        if dealer.is_watched() && !dealer.rules().shared.end.has_come(&self.sheet) {
            *self = Self::new_hand(dealer, std::mem::take(&mut self.sheet));
        }
    }
}

fn held(table: &CardTable<Rules>, seat: Seat) -> i32 {
    table.cards(Hand(seat)).iter().map(|&card| table.rules().value(card)).sum()
}

impl CardGame for Shedding {
    type Rules = Rules;
    type Move = Move;
    type Text = CardText<Self>;
    type Screen = CardScreen;

    const INFO: &'static Info = &INFO;

    fn rules(choices: &mut Choices, _seats: usize, _: &mut Chance) -> Result<Rules, Failure> {
        let mut rules = rule_file::of_setup(choices, Rules::read)?;
        rules.shared.end.limit_as_chosen(choices);
        Ok(rules)
    }

    fn piles(_rules: &Rules, seats: usize) -> Vec<Pile> {
        let hands = Seat::all(seats).map(|seat| Pile::private(Hand(seat), Sorting::BySuit));
        hands.chain([Pile::face_down(Stock), Pile::face_up(Waste)]).collect()
    }

    fn deck(rules: &Rules) -> Vec<Card> {
        rules.shared.cards()
    }

    fn deal(dealer: &mut Dealer<Rules>) -> Self {
        Self::new_hand(dealer, ScoreSheet::default())
    }

    fn moves(&self, table: &CardTable<Rules>, seat: Seat) -> Vec<Move> {
        if self.player != Some(seat) {
            return Vec::new();
        }
        let (rules, hand, mut moves) =
            (table.rules(), table.cards(Hand(seat)), Vec::with_capacity(8));
        let followers = self.followers(rules, table.top(Waste));
        for &card in hand.iter().filter(|&&card| followers.contains(card)) {
            if rules.wild.contains(card) && hand.len() > 1 {
                moves.extend(Suit::ALL.map(|suit| Move::Play(card, Some(suit))));
            } else {
                moves.push(Move::Play(card, None));
            }
        }
        let has_cards = table.count(Stock) > 0 || self.can_reshuffle(table);
        let may_draw = has_cards && (!self.has_drawn || rules.draw.then == AfterDrawing::DrawAgain);
        if moves.is_empty() || self.owed > 0 || rules.draw.freely && (may_draw || self.has_drawn) {
            moves.push(if may_draw { Move::Draw } else { Move::Pass });
        }
        moves
    }

    fn play(&mut self, dealer: &mut Dealer<Rules>, seat: Seat, mv: &Move) {
        if matches!(mv, Move::Draw | Move::Pass) && !dealer.rules().draw.freely && self.owed == 0 {
            dealer.shows_none(Hand(seat), self.followers(dealer.rules(), dealer.top(Waste)));
        }
        match *mv {
            Move::Play(card, named) => self.play_card(dealer, seat, card, named),
            Move::Draw => self.draw(dealer, seat),
            Move::Pass => self.pass(dealer, seat),
        }
    }

    fn score(&self, _table: &CardTable<Rules>, seat: Seat) -> i64 {
        self.sheet.total(seat)
    }

    fn standing(&self, table: &CardTable<Rules>, seat: Seat) -> Option<i64> {
        Some(table.rules().shared.end.winner.sign() * self.sheet.total(seat))
    }

    fn partner(table: &CardTable<Rules>, seat: Seat) -> Option<Seat> {
        table.rules().shared.partner(seat, table.seat_count())
    }

    fn direction(rules: &Rules) -> Direction {
        rules.shared.direction
    }

    fn refusal(view: &View<Self>, rules: &Rules, mv: &Move) -> String {
        explain::refusal(view, rules, *mv)
    }

    fn gesture(_view: &View<Self>, _rules: &Rules, seat: Seat, mv: &Move) -> Option<Gesture> {
        match mv {
            Move::Play(card, _) => Some(Gesture::from_hand(seat, (*card).into(), Waste)),
            Move::Draw => Some(Gesture::from_top(Stock, 1, PileId::Hand(seat))),
            Move::Pass => None,
        }
    }

    fn captions(view: &View<Self>, rules: &Rules) -> Captions {
        explain::captions(view, rules)
    }

    fn answer(cx: &TextContext<Cards<Self>>, word: &str) -> Option<Vec<Passage>> {
        (word == SHEET.typed || word == "scores")
            .then(|| cx.view.game.sheet.passages(&cx.audience.roster))
    }

    fn lesson(view: &View<Self>, rules: &Rules) -> Option<String> {
        explain::lesson(view, rules)
    }

    fn reason(view: &View<Self>, rules: &Rules, mv: &Move) -> Option<String> {
        Some(instinct::reason(view, rules, *mv).to_owned())
    }

    fn quick_move<'a>(
        &self,
        table: &CardTable<Rules>,
        seat: Seat,
        moves: &'a [Move],
        chance: &mut Chance,
    ) -> Option<&'a Move> {
        instinct::quick_move(table, seat, moves, chance)
    }

    fn beginners_move<'a>(
        &self,
        table: &CardTable<Rules>,
        _seat: Seat,
        moves: &'a [Move],
        _: &mut Chance,
    ) -> Option<&'a Move> {
        instinct::beginners_move(table.rules(), moves)
    }
}
