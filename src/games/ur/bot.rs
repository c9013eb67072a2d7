//! The computer's four levels.

use super::cache::Cache;
use super::path::Square;
use super::position::{Juncture, Position, Side, Throw};
use super::rule_set::Rules;
use super::rules::{Move, Ur};
use super::solver::Solution;
use crate::engine::{Cancelled, Chance, Game, Level, Progress};

/// The most junctures that `hard` looks at for one move.
const BUDGET: usize = 15_000;
/// Near the end there is so little to choose that the budget alone would never stop the search.
const DEEPEST: u8 = 12;

pub fn choose(
    game: &Ur,
    level: Level,
    cache: &Cache,
    chance: &mut Chance,
    progress: &Progress,
) -> Result<Option<Move>, Cancelled> {
    let moves = Ur::moves(game);
    Ok(match level {
        _ if moves.len() < 2 => moves.first().copied(),
        Level::Easy => chance.pick(&moves).copied(),
        Level::Normal => best(game.weigh(|next| rule_of_thumb(game.rules, next))).map(|(mv, _)| mv),
        Level::Hard => search(game),
        Level::Master => cache.consult(progress, |table| perfect(game, table))?.map(|(mv, _)| mv),
    })
}

/// The best move, and the mover's chance of winning after it.
pub fn perfect(game: &Ur, table: &Solution) -> Option<(Move, f32)> {
    best(game.weigh(|next| table.chance(next)))
}

/// Among equals, the piece that is furthest on.
pub fn best(weighed: Vec<(Move, f32)>) -> Option<(Move, f32)> {
    weighed.into_iter().max_by(|(_, a), (_, b)| a.total_cmp(b))
}

/// A lead in squares, as a person might count it: a throw is worth two, and a piece within reach
/// of the other side is worth less by what it stands to lose.
fn rule_of_thumb(rules: Rules, juncture: Juncture) -> f32 {
    const THROW: f32 = 2.0;
    /// An empty entry or middle square is no use to a piece that waits, nor a threat to anyone.
    const WAITING: f32 = 0.5;
    let position = juncture.position();
    let cost = |side: Side| side.distance(rules.path) as f32 + WAITING * f32::from(side.waiting);
    let lead = cost(position.other) - cost(position.mover);
    match juncture {
        Juncture::TurnOver(_) => lead - danger(rules, position),
        Juncture::Throw(_) => lead - danger(rules, position) + THROW,
        Juncture::Rethrow(..) => juncture.expected(rules, |next| rule_of_thumb(rules, next)),
    }
}

/// The squares that the mover can expect to lose to the other side's next throw.
fn danger(rules: Rules, position: Position) -> f32 {
    let reply = position.swapped();
    let loss = |(throw, chance): (Throw, f32)| {
        let landings = reply.movable(rules, throw).map(|from| rules.path.after(from, throw));
        let dearest = landings.filter_map(|square| reply.victim(rules.path, square)).max();
        f32::from(dearest.map_or(0, Square::number)) * chance
    };
    rules.throws().map(loss).sum()
}

/// Expectimax, a throw deeper each time, for as long as the budget lasts.
pub fn search(game: &Ur) -> Option<Move> {
    best(searched(game)).map(|(mv, _)| mv)
}

/// Each move's chance, as `hard` sees it.
pub fn searched(game: &Ur) -> Vec<(Move, f32)> {
    let mut search = Search { rules: game.rules, visited: 0 };
    let mut deepest = Vec::new();
    for depth in 0..=DEEPEST {
        let weighed = game.weigh(|next| search.chance(next, depth));
        if search.visited > BUDGET {
            break;
        }
        deepest = weighed;
    }
    deepest
}

/// The choices of a careless player, of `normal`, of `hard` at a glance, and of `hard`.
pub fn ever_wiser_choices(game: &Ur) -> [Option<Move>; 4] {
    let lead = |next: Juncture| {
        let (Position { mover, other }, path) = (next.position(), game.rules.path);
        let is_over = matches!(next, Juncture::TurnOver(_));
        other.distance(path) as f32 - mover.distance(path) as f32 - 2.0 * f32::from(is_over)
    };
    let mut glance = Search { rules: game.rules, visited: 0 };
    let weighed = [
        game.weigh(lead),
        game.weigh(|next| rule_of_thumb(game.rules, next)),
        game.weigh(|next| glance.chance(next, 0)),
        searched(game),
    ];
    weighed.map(|weighed| best(weighed).map(|(mv, _)| mv))
}

struct Search {
    rules: Rules,
    visited: usize,
}

impl Search {
    fn chance(&mut self, juncture: Juncture, depth: u8) -> f32 {
        self.visited += 1;
        match juncture {
            _ if self.visited > BUDGET => 0.0,
            Juncture::TurnOver(position) if position.mover.has_won() => 1.0,
            Juncture::TurnOver(position) => 1.0 - self.throw(position.swapped(), depth),
            Juncture::Throw(position) => self.throw(position, depth),
            // Staying and throwing again are compared at the same depth.
            Juncture::Rethrow(..) => juncture.expected(self.rules, |next| self.chance(next, depth)),
        }
    }

    fn throw(&mut self, position: Position, depth: u8) -> f32 {
        match depth.checked_sub(1) {
            Some(depth) => {
                Juncture::Throw(position).expected(self.rules, |next| self.chance(next, depth))
            }
            None => estimate(self.rules, position),
        }
    }
}

/// A guess at the chance of a player about to throw. A lead counts for more as the race shortens.
fn estimate(rules: Rules, position: Position) -> f32 {
    let ((costs, throw), path) = (rules.costs, rules.path);
    let tally = |side: Side| {
        let waiting = f32::from(side.waiting);
        let start =
            (waiting * f32::from(costs[0]), waiting * f32::from(path.to_go(Square::WAITING)));
        side.on_board().fold(start, |(cost, distance), square| {
            let more = costs[usize::from(square.number())];
            (cost + f32::from(more), distance + f32::from(path.to_go(square)))
        })
    };
    let ((ours, our_distance), (theirs, their_distance)) =
        (tally(position.mover), tally(position.other));
    let lead = (theirs - ours + f32::from(throw)) / 100.0;
    // A square root, unlike a logistic curve, gives the same bits on every machine.
    0.5 + 0.5 * lead / (our_distance + their_distance + lead * lead).sqrt()
}
