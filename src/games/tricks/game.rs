//! A trick-taking game as a card game.

use super::hand::{Phase, Trick, Tricks};
use super::moves::Move;
use super::rules::{Rules, Trumps, Way};
use super::{INFO, explain, instinct, remarks};
use crate::cards::PileId::{self, Hand, Passed, Played, Stock, Turned, Won};
use crate::cards::rule_file::{self, ScoreSheet};
use crate::cards::{
    Captions, CardGame, CardScreen, CardTable, CardText, Cards, Dealer, Direction, Gesture, Pile,
    Sorting, View,
};
use crate::engine::cards::{Card, CardSet};
use crate::engine::{Chance, Choices, Failure, Seat};
use crate::playable::{Info, Passage, TextContext};

impl Tricks {
    fn new_hand(dealer: &mut Dealer<Rules>, sheet: ScoreSheet, bags: Vec<usize>) -> Self {
        let (setup, seats, hand) = (dealer.setup(), dealer.seat_count(), sheet.0.len());
        let rules = &setup.rules;
        let trumps = rules.trumps.in_turn(hand).copied().unwrap_or(Trumps::None);
        let mut game = Self {
            phase: Phase::Pass,
            dealer: Seat::at((hand + seats - 1) % seats),
            hand_size: rules.hand_size(hand, seats, setup.deck.len()),
            passing: rules.way(hand),
            trumps: trumps.suit(),
            turned: None,
            bids: vec![None; seats],
            taken: vec![0; seats],
            tricks: Vec::new(),
            is_broken: false,
            earlier_trick: None,
            bags,
            sheet,
        };
        dealer.gather();
        for places in 1..=seats {
            let is_last = trumps == Trumps::Turned
                && places == seats
                && dealer.count(Stock) == game.hand_size;
            dealer.deal(
                Hand(dealer.left_of(game.dealer, places)),
                game.hand_size - usize::from(is_last),
            );
        }
        if trumps == Trumps::Turned {
            game.turn_up_trumps(dealer);
        }
        if game.passing == Way::None {
            game.after_passing(dealer);
        }
        game
    }

    fn turn_up_trumps(&mut self, dealer: &mut Dealer<Rules>) {
        self.turned = dealer.top(Stock);
        self.trumps = self.turned.and_then(Card::suit);
        dealer.tell(
            self.dealer,
            format_args!("[turn] up the {}.", self.turned.map(Card::name).unwrap_or_default()),
        );
        dealer.deal(Turned, 1);
        if dealer.count(Hand(self.dealer)) < self.hand_size {
            dealer.pause();
            dealer.lift(Turned, Hand(self.dealer), 1);
        }
    }

    pub fn cards_to_pass(&self, rules: &Rules) -> usize {
        rules.pass.cards.min(self.hand_size)
    }

    fn pass(&mut self, dealer: &mut Dealer<Rules>, seat: Seat, card: Card) {
        dealer.pick(Hand(seat), Passed(seat), card.into());
        dealer.remember(seat, "passed", Passed(seat), card.into());
        let count = self.cards_to_pass(dealer.rules());
        if dealer.seats().any(|seat| dealer.count(Passed(seat)) < count) {
            return;
        }
        for giver in dealer.seats() {
            let places = self.passing.places(self.seats(), dealer.rules().shared.direction);
            let taker = dealer.left_of(giver, places);
            let cards = dealer.set(Passed(giver));
            dealer.pick(Passed(giver), Hand(taker), cards);
            dealer.remember(taker, "received", Hand(taker), cards);
        }
        self.after_passing(dealer);
    }

    fn after_passing(&mut self, dealer: &mut Dealer<Rules>) {
        if dealer.rules().has_bids() {
            self.phase = Phase::Bid;
        } else {
            self.start_play(dealer);
        }
    }

    fn bid(&mut self, dealer: &mut Dealer<Rules>, seat: Seat, tricks: usize) {
        self.bids[seat.index()] = Some(tricks);
        if tricks == 0 && dealer.rules().bids.nil != 0 {
            dealer.tell(seat, "[bid] nil.");
            dealer.call(seat, "Nil!");
        } else {
            dealer.tell(seat, format_args!("[bid] {tricks}."));
            dealer.call(seat, format_args!("I bid {tricks}"));
        }
        if seat == self.dealer {
            self.start_play(dealer);
        }
    }

    fn start_play(&mut self, dealer: &mut Dealer<Rules>) {
        let first = dealer.rules().play.first_lead.as_ref().map_or(CardSet::NONE, |it| it.cards);
        let holder = dealer.seats().find(|&seat| !(dealer.set(Hand(seat)) & first).is_empty());
        if let Some(holder) = holder {
            dealer.shows_some(Hand(holder), first);
        }
        self.phase = Phase::Play;
        self.open(holder.unwrap_or(dealer.left_of(self.dealer, 1)));
    }

    fn open(&mut self, leader: Seat) {
        self.tricks.push(Trick { leader, cards: Vec::with_capacity(self.seats()) });
    }

    fn play_card(&mut self, dealer: &mut Dealer<Rules>, seat: Seat, card: Card) {
        if dealer.is_watched() {
            let mut lacks = CardSet::NONE;
            let judged =
                |_, cards, can_keep: bool| lacks = if can_keep { lacks } else { lacks | cards };
            self.allowed(dealer.rules(), dealer.set(Hand(seat)), judged);
            if !lacks.is_empty() {
                dealer.shows_none(Hand(seat), lacks);
            }
        }
        dealer.pick(Hand(seat), Played(seat), card.into());
        self.is_broken |= dealer.rules().play.breakers().contains(card);
        let Some(trick) = self.tricks.last_mut() else { return };
        trick.cards.push(card);
        if trick.cards.len() == dealer.seat_count() {
            self.take_trick(dealer);
        }
    }

    fn take_trick(&mut self, dealer: &mut Dealer<Rules>) {
        let Some(trick) = self.tricks.last() else { return };
        let best = self.best(dealer.rules(), &trick.cards).map_or(0, |(index, _)| index);
        let taker = trick.seat_of(best, self.seats());
        dealer.pause();
        match trick.cards.iter().map(|&card| self.values(dealer.rules()).points_of(card)).sum() {
            0 => dealer.tell(taker, "[take] the trick."),
            1 => dealer.tell(taker, "[take] the trick, and 1 point."),
            points => dealer.tell(taker, format_args!("[take] the trick, and {points} points.")),
        }
        dealer.seats().for_each(|seat| dealer.lift(Played(seat), Won(taker), 1));
        self.taken[taker.index()] += 1;
        if self.tricks.len() < self.hand_size {
            self.open(taker);
        } else {
            self.end_hand(dealer, taker);
        }
    }

    fn end_hand(&mut self, dealer: &mut Dealer<Rules>, last_taker: Seat) {
        let scored = self.score_hand(dealer, last_taker);
        if let Some(shooter) = scored.moon {
            dealer.tell(shooter, "[shoot] the moon!");
            dealer.call(shooter, "The moon!");
        }
        dealer.show_scores(&scored.points);
        self.sheet.0.push(scored.points);
        (self.bags, self.phase) = (scored.bags, Phase::Over);
        // The search looks no further than the end of a hand.
        if dealer.is_watched() && !dealer.rules().shared.end.has_come(&self.sheet) {
            let earlier_trick = self.tricks.pop();
            let (sheet, bags) = (std::mem::take(&mut self.sheet), std::mem::take(&mut self.bags));
            *self = Self { earlier_trick, ..Self::new_hand(dealer, sheet, bags) };
        }
    }
}

impl CardGame for Tricks {
    type Rules = Rules;
    type Move = Move;
    type Text = CardText<Self>;
    type Screen = CardScreen;

    const INFO: &'static Info = &INFO;

    fn is_a_test_of_skill(rules: &Rules) -> bool {
        rules.shared.end.most_hands() >= 8
    }

    fn rules(choices: &mut Choices, _seats: usize, _: &mut Chance) -> Result<Rules, Failure> {
        let mut rules = rule_file::of_setup(choices, Rules::read)?;
        rules.shared.end.limit_as_chosen(choices);
        Ok(rules)
    }

    fn piles(rules: &Rules, seats: usize) -> Vec<Pile> {
        let own = |seat| {
            let passed =
                (rules.pass.cards > 0).then(|| Pile::private(Passed(seat), Sorting::BySuit));
            let seen = [Played(seat), Won(seat)].map(Pile::face_up);
            [Pile::private(Hand(seat), Sorting::BySuit)].into_iter().chain(seen).chain(passed)
        };
        let turned = rules.trumps.0.contains(&Trumps::Turned).then(|| Pile::face_up(Turned));
        Seat::all(seats).flat_map(own).chain([Pile::face_down(Stock)]).chain(turned).collect()
    }

    fn deck(rules: &Rules) -> Vec<Card> {
        rules.shared.cards()
    }

    fn deal(dealer: &mut Dealer<Rules>) -> Self {
        Self::new_hand(dealer, ScoreSheet::default(), vec![0; dealer.seat_count()])
    }

    fn moves(&self, table: &CardTable<Rules>, seat: Seat) -> Vec<Move> {
        let (rules, hand) = (table.rules(), table.cards(Hand(seat)).iter().copied());
        match self.phase {
            Phase::Pass if table.count(Passed(seat)) < self.cards_to_pass(rules) => {
                hand.map(Move::Pass).collect()
            }
            _ if self.mover() != Some(seat) => Vec::new(),
            Phase::Bid => self.allowed_bids(rules, seat).map(Move::Bid).collect(),
            _ => {
                let allowed = self.allowed(rules, hand.clone().collect(), |_, _, _| {});
                let mut moves = Vec::with_capacity(allowed.len());
                moves.extend(hand.filter(|&card| allowed.contains(card)).map(Move::Play));
                moves
            }
        }
    }

    fn play(&mut self, dealer: &mut Dealer<Rules>, seat: Seat, mv: &Move) {
        match *mv {
            Move::Pass(card) => self.pass(dealer, seat, card),
            Move::Bid(tricks) => self.bid(dealer, seat, tricks),
            Move::Play(card) => self.play_card(dealer, seat, card),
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

    fn gesture(view: &View<Self>, rules: &Rules, seat: Seat, mv: &Move) -> Option<Gesture> {
        let card = mv.card()?.into();
        Some(match mv {
            Move::Pass(_) => Gesture {
                together: view
                    .game
                    .cards_to_pass(rules)
                    .saturating_sub(view.faces(Passed(seat)).len()),
                ..Gesture::from_hand(seat, card, Passed(seat))
            },
            _ => Gesture::from_hand(seat, card, Played(seat)),
        })
    }

    fn attempt(card: Card, _count: usize, _from: PileId, _to: Option<PileId>) -> String {
        Move::Play(card).to_string()
    }

    fn captions(view: &View<Self>, rules: &Rules) -> Captions {
        remarks::captions(view, rules)
    }

    fn answer(cx: &TextContext<Cards<Self>>, word: &str) -> Option<Vec<Passage>> {
        remarks::answer(cx, word)
    }

    fn lesson(view: &View<Self>, rules: &Rules) -> Option<String> {
        explain::lesson(view, rules)
    }

    fn reason(view: &View<Self>, rules: &Rules, mv: &Move) -> Option<String> {
        remarks::reason(view, rules, *mv)
    }

    /// A server could have sent anything.
    fn is_possible(&self, table: &CardTable<Rules>) -> bool {
        let seats = table.seat_count();
        [self.bids.len(), self.taken.len(), self.bags.len()] == [seats; 3]
            && self.open_trick().len() < seats
            && self.dealer.index() < seats
            && self
                .taken
                .iter()
                .chain(&self.bags)
                .chain(self.bids.iter().flatten())
                .chain([&self.hand_size])
                .all(|it| *it < 1000)
    }

    /// Each bag is a share of what a full set will cost.
    fn worth(&self, table: &CardTable<Rules>, seat: Seat) -> f64 {
        let (rules, bags) = (table.rules(), self.bags[seat.index()] as f64);
        let owed = bags * f64::from(rules.bids.full_bags) / rules.bids.bags.max(1) as f64;
        rules.shared.end.winner.sign() as f64 * (self.sheet.total(seat) as f64 + 0.7 * owed)
    }

    fn quick_move<'a>(
        &self,
        table: &CardTable<Rules>,
        seat: Seat,
        moves: &'a [Move],
        chance: &mut Chance,
    ) -> Option<&'a Move> {
        instinct::quick_move(self, table, seat, moves, chance)
    }

    fn beginners_move<'a>(
        &self,
        table: &CardTable<Rules>,
        seat: Seat,
        moves: &'a [Move],
        _: &mut Chance,
    ) -> Option<&'a Move> {
        instinct::beginners_move(self, table, seat, moves)
    }
}
