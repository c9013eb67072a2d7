//! Card games laid out by hand, for the tests of any of them.

use super::{CardGame, Cards, Event, PileId};
use crate::engine::cards::Card;
use crate::engine::{Chance, Game, Player, Seat};
use crate::playable::RULE_FILE;

pub struct TestTable<G: CardGame> {
    pub cards: Cards<G>,
    pub events: Vec<Event>,
    chance: Chance,
}

impl<G: CardGame> TestTable<G> {
    pub fn new(rule_file: &str, seats: usize, seed: u64) -> Self {
        let (mut choices, mut chance) =
            ([(RULE_FILE, rule_file)].into_iter().collect(), Chance::seeded(seed));
        let rules = G::rules(&mut choices, seats, &mut chance).unwrap();
        let mut cards =
            Cards::new(&Cards::<G>::set_up(rules, &vec![Player::Human; seats]), seats, &mut chance);
        Self { events: cards.take_opening_events(), cards, chance }
    }

    /// Puts these cards in place of those that were dealt.
    pub fn with(mut self, piles: &[(&str, &str)]) -> Self {
        for (pile, cards) in piles {
            let index = self.cards.table.setup.index(pile.parse().unwrap());
            self.cards.table.stacks[index].cards =
                cards.split_whitespace().map(|it| it.parse().unwrap()).collect();
            self.cards.table.sort(index);
        }
        self
    }

    pub fn mover(&self) -> Option<Seat> {
        self.cards.turn().seats().first().copied()
    }

    pub fn moves(&self) -> String {
        self.cards.view(self.mover().unwrap().into()).moves.join(", ")
    }

    /// Makes moves that have commas between them, each for whoever is to move.
    pub fn play(&mut self, moves: &str) -> Result<(), String> {
        for text in moves.split(", ") {
            let played =
                self.cards.play(self.mover().unwrap(), text.parse().unwrap(), &mut self.chance);
            self.events.extend(played.map_err(|refusal| refusal.to_string())?);
        }
        Ok(())
    }

    /// False once the game is over.
    pub fn play_at_random(&mut self) -> bool {
        let Some(seat) = self.mover() else { return false };
        let mv = self.chance.pick(&self.cards.moves_of(seat)).unwrap().to_string();
        self.play(&mv).is_ok()
    }

    pub fn pile(&self, pile: &str) -> String {
        let cards = self.cards.table.cards(pile.parse::<PileId>().unwrap());
        cards.iter().map(Card::to_string).collect::<Vec<_>>().join(" ")
    }

    /// Plays at random, and checks that every seat's memory allows for the cards as they are.
    pub fn check_memory(mut self, moves: usize) {
        for _ in 0..moves {
            for seat in self.cards.table.seats() {
                let events = Cards::<G>::events_for(&self.events, seat.into());
                assert!(
                    super::computer::allows_the_truth(&self.cards.table, &events),
                    "after {}",
                    events.len()
                );
            }
            if !self.play_at_random() {
                break;
            }
        }
    }
}
