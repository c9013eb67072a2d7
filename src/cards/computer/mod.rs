//! A computer player for any card game. It gets a view and events, never the table.
//!
//! It imagines deals that agree with what its seat has seen, plays each of its moves out to the
//! end of the hand in every one of them, and picks the move that comes out best on average.

mod deals;
mod memory;

use std::sync::Arc;

pub use self::deals::Deals;
use super::{CardGame, Cards, Setup};
use crate::engine::{Cancelled, Chance, Game, Level, Progress, Seat, budget};
use crate::playable::BotInput;

/// A hand that has gone on for this many moves is judged as it stands.
const LONGEST_HAND: usize = 250;

/// The levels' ratings, from easy up, by `arcade match hearts`. A whole match of masters is slow, so
/// theirs is taken from their lead a hand, which is about that of `hard` over `normal`.
pub const RATINGS: [u16; 4] = [1295, 1500, 1710, 1920];

/// How hard a level tries.
#[derive(Clone, Copy)]
struct Effort {
    /// How many moves it plays in imagined deals, for one real one.
    imagined_moves: usize,
    /// For how many moves it remembers what they gave away.
    span: usize,
    /// How many moves in a hundred it makes as a beginner would, without thinking.
    beginners_moves: usize,
}

impl Effort {
    const fn of(level: Level) -> Self {
        let (imagined_moves, span, beginners_moves) = match level {
            Level::Easy => (0, 0, 100),
            Level::Normal => (1_000, 4, 45),
            Level::Hard => (3_000, 24, 10),
            Level::Master => (120_000, usize::MAX, 0),
        };
        Self { imagined_moves: budget(imagined_moves), span, beginners_moves }
    }
}

/// A move, and by how much it has done better than the natural one, in the same deals.
pub struct Candidate<Move> {
    pub mv: Move,
    total: f64,
    squares: f64,
    tries: f64,
}

impl<Move> Candidate<Move> {
    /// On average, in the game's own points.
    pub fn worth(&self) -> f64 {
        self.total / self.tries.max(1.0)
    }

    /// The same less about one standard error, so that a few lucky deals don't lead it astray.
    fn sure_worth(&self) -> f64 {
        (self.total - self.squares.sqrt()) / self.tries.max(1.0)
    }
}

/// One seat's thinking about one position.
pub struct Search<'a, G: CardGame> {
    deals: Deals<G>,
    seat: Seat,
    /// The natural move comes first.
    pub candidates: Vec<Candidate<G::Move>>,
    chance: &'a mut Chance,
    progress: &'a Progress,
}

/// `None` if the seat has no move.
pub fn choose<G: CardGame>(
    setup: &Arc<Setup<G::Rules>>,
    input: BotInput<Cards<G>>,
) -> Result<Option<G::Move>, Cancelled> {
    let Effort { imagined_moves: budget, beginners_moves, .. } = Effort::of(input.level);
    let mut search = Search::new(setup, input);
    if search.chance.below(100) < beginners_moves {
        return Ok(search.beginners_move());
    }
    // The worse half of the moves is dropped after each round, so the best get the most deals.
    let rounds = search.candidates.len().next_power_of_two().ilog2() as usize;
    for _ in 0..rounds {
        search.try_all(budget / rounds)?;
        search.candidates[1..].sort_by(|one, other| other.worth().total_cmp(&one.worth()));
        search.candidates.truncate(1 + search.candidates.len() / 2);
    }
    let candidates = search.candidates.into_iter().rev();
    Ok(candidates
        .max_by(|one, other| one.sure_worth().total_cmp(&other.sure_worth()))
        .map(|it| it.mv))
}

impl<'a, G: CardGame> Search<'a, G> {
    pub fn new(setup: &Arc<Setup<G::Rules>>, input: BotInput<'a, Cards<G>>) -> Self {
        let BotInput { level, seat, view, events, chance, progress } = input;
        let mut deals = Deals::new(setup, view, events, Effort::of(level).span);
        let mut moves = Cards::<G>::moves(view);
        chance.shuffle(&mut moves);
        let natural = deals
            .next(chance)
            .and_then(|deal| deal.game.quick_move(&deal.table, seat, &moves, chance))
            .cloned();
        moves.sort_by_key(|mv| Some(mv) != natural.as_ref());
        let candidates =
            moves.into_iter().map(|mv| Candidate { mv, total: 0.0, squares: 0.0, tries: 0.0 });
        Self { deals, seat, candidates: candidates.collect(), chance, progress }
    }

    fn beginners_move(&mut self) -> Option<G::Move> {
        let moves: Vec<_> = self.candidates.iter().map(|it| it.mv.clone()).collect();
        let deal = self.deals.next(self.chance);
        let choice =
            deal.and_then(|it| it.game.beginners_move(&it.table, self.seat, &moves, self.chance));
        choice.or(moves.first()).cloned()
    }

    /// Tries every candidate in the same deals with the same luck.
    pub fn try_all(&mut self, budget: usize) -> Result<(), Cancelled> {
        let mut spent = 0;
        while spent < budget && !self.candidates.is_empty() {
            self.progress.check()?;
            let Some(deal) = self.deals.next(self.chance) else { break };
            let (luck, mut natural) = (self.chance.bits(), None);
            for candidate in &mut self.candidates {
                let mut game = deal.clone();
                spent += play_out(&mut game, self.seat, &candidate.mv, &mut Chance::seeded(luck));
                let lead = lead(&game, self.seat);
                let gain = lead - *natural.get_or_insert(lead);
                candidate.total += gain;
                candidate.squares += gain * gain;
                candidate.tries += 1.0;
            }
        }
        Ok(())
    }
}

/// Makes a move and then quick ones for everybody until the hand ends. Returns how many in all.
fn play_out<G: CardGame>(
    game: &mut Cards<G>,
    mut seat: Seat,
    first: &G::Move,
    chance: &mut Chance,
) -> usize {
    game.advance(seat, first, chance);
    for played in 1..LONGEST_HAND {
        let seats = (1..=game.table.seat_count()).map(|places| game.table.left_of(seat, places));
        let mut movers = seats.map(|seat| (seat, game.moves_of(seat)));
        let next = movers.find(|(_, moves)| !moves.is_empty());
        let Some((mover, moves)) = next else { return played };
        let Some(mv) = game.game.quick_move(&game.table, mover, &moves, chance) else {
            return played;
        };
        game.advance(mover, mv, chance);
        seat = mover;
    }
    LONGEST_HAND
}

/// How far a seat stands above the average of the others.
fn lead<G: CardGame>(game: &Cards<G>, seat: Seat) -> f64 {
    let standing = |seat| game.game.worth(&game.table, seat);
    let others: f64 = game.table.seats().filter(|&other| other != seat).map(standing).sum();
    standing(seat) - others / game.table.seat_count().saturating_sub(1).max(1) as f64
}

/// Whether each pile's real cards can be matched to what these events leave possible for it.
#[cfg(test)]
pub fn allows_the_truth<Rules>(table: &super::CardTable<Rules>, events: &[super::Event]) -> bool {
    let memory = memory::Memory::of(&table.setup, events, usize::MAX);
    let mut stacks = table.stacks.iter().enumerate();
    stacks.all(|(pile, stack)| deals::can_fit(&stack.cards, |height| memory.possible(pile, height)))
}
