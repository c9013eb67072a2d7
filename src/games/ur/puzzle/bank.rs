//! A puzzle as one line of text, how hard it is, and those that come with the arcade.

use std::fmt;
use std::str::FromStr;

use crate::engine::{Chance, Game, Refusal, Seat};
use crate::games::ur::bot;
use crate::games::ur::path::Square;
use crate::games::ur::position::MAX_PIECES;
use crate::games::ur::rule_set::Rules;
use crate::games::ur::rules::{Both, Move, Ur};

/// `cargo bench --bench puzzles -- ur` writes these, from games that the solved tables have judged.
const BANK: &str = include_str!("bank.txt");

/// The best move is ahead of every other by this much, in chances of winning.
const CLEAR: f32 = 0.015;
/// By how wise a player must be to find the move: see [`bot::ever_wiser_choices`].
const RATINGS: [f32; 5] = [900.0, 1200.0, 1550.0, 1850.0, 2150.0];
/// A puzzle is drawn from so many whose ratings are nearest the player's.
const CANDIDATES: usize = 30;

/// Written as the rules, both sides' pieces, the throw or rosette, the rating, and each move's chance
/// in hundredths of a point: `house 0,0,3,8,15 0,0,0,6,9 2 1500 4812,5120,4390`.
#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    /// The first seat is to move.
    pub game: Ur,
    pub rating: u16,
    /// In the order of the legal moves.
    chances: Vec<u16>,
}

impl Puzzle {
    /// `None` unless one move is clearly the best.
    pub fn of(game: &Ur, weighed: &[(Move, f32)]) -> Option<Self> {
        let (best, chance) = bot::best(weighed.to_vec())?;
        let others = weighed.iter().filter(|(mv, _)| *mv != best);
        let lead = chance - others.map(|(_, chance)| *chance).reduce(f32::max)?;
        if lead < CLEAR {
            return None;
        }
        let needed = bot::ever_wiser_choices(game).iter().rposition(|it| *it != Some(best));
        let rating = RATINGS[needed.map_or(0, |it| it + 1)] + 60.0 * (weighed.len() as f32 - 3.0)
            - 3000.0 * (lead.min(0.08) - 0.03);
        let pieces = Both([game.turn, game.turn.other()].map(|seat| game.pieces[seat].clone()));
        Some(Self {
            game: Ur { pieces, turn: Seat::FIRST, ..game.clone() },
            rating: (rating / 10.0).round() as u16 * 10,
            chances: weighed.iter().map(|(_, chance)| (chance * 1e4).round() as u16).collect(),
        })
    }

    /// Each move with its chance, the best first.
    pub fn answers(&self) -> Vec<(Move, f32)> {
        let mut answers: Vec<_> = Ur::moves(&self.game).into_iter().zip(&self.chances).collect();
        answers.sort_by_key(|(_, chance)| std::cmp::Reverse(**chance));
        answers.into_iter().map(|(mv, chance)| (mv, f32::from(*chance) / 1e4)).collect()
    }

    /// One for each rating that is wanted, and all different. Those that have been seen come last.
    pub fn pick(
        rules: Rules,
        wanted: &[u16],
        is_seen: impl Fn(&str) -> bool,
        chance: &mut Chance,
    ) -> Vec<Self> {
        let lines = BANK.lines().filter(|line| line.starts_with(rules.name));
        let mut left: Vec<_> =
            lines.filter_map(|line| Some((is_seen(line), line.parse::<Self>().ok()?))).collect();
        let pick = |&rating: &u16| {
            left.sort_by_key(|(is_seen, it)| {
                it.rating.abs_diff(rating) + 400 * u16::from(*is_seen)
            });
            (!left.is_empty()).then(|| left.remove(chance.below(left.len().min(CANDIDATES))).1)
        };
        wanted.iter().map_while(pick).collect()
    }
}

fn joined(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(",")
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Ur { rules, pieces: Both([ours, theirs]), roll, rosette, .. } = &self.game;
        let occasion = match roll {
            Some(throw) => throw.steps().to_string(),
            None => format!("r{}", rosette.unwrap_or(Square::WAITING)),
        };
        let (ours, theirs, chances) = (joined(ours), joined(theirs), joined(&self.chances));
        write!(f, "{} {ours} {theirs} {occasion} {} {chances}", rules.name, self.rating)
    }
}

impl FromStr for Puzzle {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<Self, Refusal> {
        let square = |text: &str| Square::try_from(text.parse::<u8>().ok()?).ok();
        let side = |text: &str| text.split(',').map(square).collect::<Option<Vec<_>>>();
        let read = || {
            let [rules, ours, theirs, occasion, rating, chances] =
                line.split(' ').collect::<Vec<_>>().try_into().ok()?;
            let game = Ur {
                rules: Rules::named(rules)?,
                pieces: Both([side(ours)?, side(theirs)?]),
                turn: Seat::FIRST,
                roll: occasion.parse::<u8>().ok().and_then(|steps| steps.try_into().ok()),
                rosette: occasion.strip_prefix('r').and_then(square),
            };
            let chances: Vec<u16> =
                chances.split(',').map(|it| it.parse().ok()).collect::<Option<_>>()?;
            let fits = game.pieces.0.iter().all(|side| side.len() <= MAX_PIECES.into());
            let is_whole = fits && chances.len() > 1 && chances.len() == Ur::moves(&game).len();
            is_whole.then_some(Self {
                game,
                rating: rating.parse::<u16>().ok()?.min(4000),
                chances,
            })
        };
        read().ok_or_else(|| Refusal::new(format!("\"{line}\" isn't a puzzle.")))
    }
}

#[test]
fn every_line_of_the_bank_is_a_puzzle_with_one_clear_answer() {
    for line in BANK.lines() {
        let puzzle: Puzzle = line.parse().unwrap();
        let answers = puzzle.answers();
        assert!(puzzle.to_string() == line && answers[0].1 - answers[1].1 > 0.0148, "{line}");
    }
    for rules in Rules::ALL {
        let picked = Puzzle::pick(rules, &[1000, 1500, 2000], |_| false, &mut Chance::seeded(1));
        assert!(picked[0].rating < picked[1].rating && picked[1].rating < picked[2].rating);
    }
}
