//! Small positions on the English board, to be won in the fewest moves.

use super::board::{Board, Holes};
use super::fewest::Census;
use crate::engine::grammar::count;
use crate::engine::{Cell, Chance, Failure};
use crate::playable::Course;

/// One to a line: its par, the odds against random jumps winning it, and its pegs.
/// `cargo bench --bench puzzles -- pegs` writes them.
const BANK: &str = include_str!("puzzles.txt");

pub const SETTING: &str = "puzzle";
pub const COURSE: Course = Course { setting: SETTING, count: 100, describe };

/// A random puzzle has so many pegs, random jumps win it within these odds, and its par is at least this.
const RANDOM_PEGS: usize = 14;
const RANDOM_ODDS: std::ops::Range<f64> = 300.0..5000.0;
const LEAST_RANDOM_PAR: usize = 7;

#[derive(Clone, Copy, Debug)]
pub struct Puzzle {
    /// A random one has none.
    pub number: Option<usize>,
    pub pegs: Holes,
    pub par: usize,
}

impl Puzzle {
    pub fn named(name: &str, board: &Board, chance: &mut Chance) -> Result<Self, Failure> {
        if name.trim().eq_ignore_ascii_case("random") {
            return Ok(Self::random(board, chance));
        }
        let numbered = || {
            let number = name.trim().parse().ok()?;
            let (par, _, cells) = line(number)?;
            let pegs = cells.iter().map(|&cell| board.hole(cell)).collect::<Option<_>>()?;
            Some(Self { number: Some(number), pegs, par })
        };
        let most = COURSE.count;
        numbered().ok_or_else(|| {
            Failure::Unusable(format!(
                "puzzle must be a number from 1 to {most}, or random, not \"{name}\"."
            ))
        })
    }

    fn random(board: &Board, chance: &mut Chance) -> Self {
        loop {
            let (pegs, mut census) = (unplayed(board, RANDOM_PEGS, chance), Census::new(board));
            let par = census.moves(pegs, None);
            if RANDOM_ODDS.contains(&census.share(pegs).recip()) && par >= LEAST_RANDOM_PAR {
                return Self { number: None, pegs, par };
            }
        }
    }

    pub fn title(self) -> String {
        self.number.map_or("Random puzzle".to_owned(), |number| format!("Puzzle {number}"))
    }
}

/// A position that can be won, as it is made by taking jumps back from one peg.
pub fn unplayed(board: &Board, count: usize, chance: &mut Chance) -> Holes {
    let mut pegs = Holes::default();
    while pegs.count() < count {
        let back: Vec<_> =
            board.jumps().iter().filter(|jump| jump.is_legal(pegs.toggled(jump.holes()))).collect();
        pegs = match chance.pick(&back) {
            Some(jump) => pegs.toggled(jump.holes()),
            None => Holes::only(chance.below(board.cells().len())),
        };
    }
    pegs
}

fn line(number: usize) -> Option<(usize, u32, Vec<Cell>)> {
    let mut words = BANK.lines().nth(number.checked_sub(1)?)?.split(' ');
    let (par, odds) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    Some((par, odds, words.map(str::parse).collect::<Result<_, _>>().ok()?))
}

fn describe(number: usize) -> String {
    line(number).map_or(String::new(), |(par, _, cells)| {
        format!("{}, par {par}", count(cells.len(), "peg"))
    })
}

#[test]
fn the_puzzles_grow_harder_and_each_is_won_at_par_by_the_rules() {
    use super::fewest::moves_in;
    use super::setup::opening;
    use super::solver;
    let english = opening("english", "").unwrap();
    let odds: Vec<u32> = (1..=COURSE.count).map(|number| line(number).unwrap().1).collect();
    assert!(odds.is_sorted() && line(1).unwrap().2.len() == 3 && line(COURSE.count + 1).is_none());
    for number in 1..=COURSE.count {
        let puzzle =
            Puzzle::named(&number.to_string(), &english.board, &mut Chance::seeded(0)).unwrap();
        let verdict =
            solver::solve(&english.board, puzzle.pegs, solver::Effort::Full, &Default::default());
        assert!(verdict.unwrap().is_winnable(), "{number}");
        if number <= 70 {
            let mut game = super::Pegs { pegs: puzzle.pegs, ..english.clone() };
            let jumps = Census::new(&english.board).shortest_win(puzzle.pegs, None);
            let made: Vec<_> =
                jumps.into_iter().map(|jump| game.make(game.as_move(jump)).unwrap()).collect();
            assert!(game.is_won() && moves_in(&made) == puzzle.par, "{number}");
        }
    }
}
