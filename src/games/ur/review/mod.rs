//! A game measured against perfect play, from its public events alone.
//!
//! Every change in the chance of winning is either a throw, which is luck, or a decision, which
//! can only lose ground. So the start, the luck and the errors add up exactly to the result.

pub mod graph;
pub mod page;
pub mod report;

use super::bot;
use super::position::Juncture;
use super::rules::{Both, Event, Move, Ur};
use super::solver::Solution;
use crate::engine::Seat;

/// Moves this close to the best are within the table's own error, so they count as best too.
const NEGLIGIBLE: f32 = 5e-5;
/// How many of a player's mistakes are shown.
const WORST: usize = 3;

#[derive(Clone, Debug)]
pub struct Review {
    /// The first seat's chance of winning at the start and after each turn.
    pub chances: Vec<f32>,
    pub players: Both<Play>,
    /// Each player's worst, the costliest first.
    pub mistakes: Vec<Mistake>,
}

/// How one player played. Luck and errors are in chances of winning, added up over the game.
#[derive(Clone, Debug, Default)]
pub struct Play {
    /// Decisions in which some move was worse than another.
    pub decisions: usize,
    pub best_moves: usize,
    /// What their own throws gave them, beyond an average throw.
    pub luck: f32,
    /// What their moves gave away, compared with the best.
    pub errors: f32,
    /// What the worst move every time would have given away.
    stakes: f32,
}

impl Play {
    /// The share of what was at stake in their decisions that they kept.
    pub fn accuracy(&self) -> f32 {
        if self.decisions == 0 { 1.0 } else { 1.0 - self.errors / self.stakes }
    }
}

#[derive(Clone, Debug)]
pub struct Mistake {
    /// Counted from 1 over both players: the index of the chance that followed it.
    pub turn: usize,
    pub before: Ur,
    /// Each with the mover's chance of winning after it.
    pub played: (Move, f32),
    pub best: (Move, f32),
    /// Every move that was open.
    pub weighed: Vec<(Move, f32)>,
}

impl Mistake {
    pub fn cost(&self) -> f32 {
        self.best.1 - self.played.1
    }

    /// A move that could have been made instead, with its chance.
    pub fn instead(&self, mv: Move) -> Option<(Move, f32)> {
        Some((mv, weight(&self.weighed, mv)?))
    }
}

impl Review {
    pub fn of(events: &[Event], table: &Solution) -> Self {
        let mut review =
            Self { chances: Vec::new(), players: Both::default(), mistakes: Vec::new() };
        let mut history = Ur::history(table.variant(), events).peekable();
        let start = history.peek().map(|(game, _)| first_seats_chance(game, table));
        review.chances.push(start.unwrap_or(0.5));
        while let Some((before, event)) = history.next() {
            let mut after = before.clone();
            after.apply(event);
            review.judge(&before, event, table);
            if let Event::Threw { seat, .. } = event {
                let average = weight(&before.weigh(|next| table.chance(next)), Move::Roll);
                review.players[seat].luck += chance(&after, table) - average.unwrap_or_default();
            }
            if after.turn != before.turn || history.peek().is_none() {
                review.chances.push(first_seats_chance(&after, table));
            }
        }
        review.keep_the_worst();
        review
    }

    /// The chance of winning that this seat had after so many turns.
    pub fn chance(&self, seat: Seat, turn: usize) -> f32 {
        let first = self.chances.get(turn).copied().unwrap_or(0.5);
        if seat == Seat::FIRST { first } else { 1.0 - first }
    }

    /// What a mistake is called on the graph, where two digits side by side would mislead.
    pub fn letter(index: usize) -> &'static str {
        const LETTERS: [&str; 2 * WORST] = ["A", "B", "C", "D", "E", "F"];
        LETTERS.get(index).unwrap_or(&"?")
    }

    pub fn turns(&self) -> usize {
        self.chances.len() - 1
    }

    /// What both players' throws did for this seat.
    pub fn luck(&self, seat: Seat) -> f32 {
        self.players[seat].luck - self.players[seat.other()].luck
    }

    /// What both players' decisions did for this seat.
    pub fn skill(&self, seat: Seat) -> f32 {
        self.players[seat.other()].errors - self.players[seat].errors
    }

    /// Luck's part, from 0 to 1, of what luck and skill did to the result between them.
    pub fn share_of_luck(&self) -> f32 {
        let (luck, skill) = (self.luck(Seat::FIRST).abs(), self.skill(Seat::FIRST).abs());
        if skill > 0.0 { luck / (luck + skill) } else { 1.0 }
    }

    fn judge(&mut self, before: &Ur, event: Event, table: &Solution) -> Option<()> {
        let mv = event.as_move()?;
        let weighed = before.weigh(|next| table.chance(next));
        let played = (mv, weight(&weighed, mv)?);
        let worst = weighed.iter().map(|&(_, chance)| chance).reduce(f32::min)?;
        let best = bot::best(weighed.clone())?;
        if best.1 - worst <= NEGLIGIBLE {
            return None;
        }
        let mistake =
            Mistake { turn: self.chances.len(), before: before.clone(), played, best, weighed };
        let play = &mut self.players[before.turn];
        play.decisions += 1;
        play.stakes += best.1 - worst;
        if mistake.cost() <= NEGLIGIBLE {
            play.best_moves += 1;
        } else {
            play.errors += mistake.cost();
            self.mistakes.push(mistake);
        }
        Some(())
    }

    fn keep_the_worst(&mut self) {
        self.mistakes.sort_by(|a, b| b.cost().total_cmp(&a.cost()));
        let mut kept = Both([0, 0]);
        self.mistakes.retain(|mistake| {
            kept[mistake.before.turn] += 1;
            kept[mistake.before.turn] <= WORST
        });
    }
}

fn weight(weighed: &[(Move, f32)], wanted: Move) -> Option<f32> {
    weighed.iter().find(|(mv, _)| *mv == wanted).map(|&(_, chance)| chance)
}

/// The chance of the player whose turn it is, even with a throw that can't be played.
fn chance(game: &Ur, table: &Solution) -> f32 {
    let turn_over = || table.chance(Juncture::TurnOver(game.position()));
    bot::perfect(game, table).map_or_else(turn_over, |(_, chance)| chance)
}

fn first_seats_chance(game: &Ur, table: &Solution) -> f32 {
    if game.turn == Seat::FIRST { chance(game, table) } else { 1.0 - chance(game, table) }
}
