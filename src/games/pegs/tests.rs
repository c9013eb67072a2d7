//! The rules and the boards, against published facts.

use std::collections::{BTreeMap, BTreeSet};

use super::board::{Board, Holes};
use super::rules::Pegs;
use super::solver::{self, Effort, Verdict};
use super::{diagram, random, setup};
use crate::engine::{Chance, Choices, Game, Progress, Seat};

pub fn played(board: &str, moves: &str) -> Pegs {
    let mut game = setup::opening(board, "").unwrap();
    for mv in moves.split_whitespace() {
        game.make(mv.parse().unwrap()).unwrap();
    }
    game
}

/// Solves a game, and plays the solution through the rules as text.
pub fn solved(mut game: Pegs) -> (Pegs, usize) {
    let verdict = solver::solve_towards(&game.board, game.pegs, game.home, &Progress::default());
    let Ok(Verdict::Winnable(jumps)) = verdict else { panic!("{verdict:?} for {game:?}") };
    for &jump in &jumps {
        game.make(game.as_move(jump).to_string().parse().unwrap()).unwrap();
    }
    assert_eq!(game.turn().outcome().unwrap().winners, [Seat::FIRST]);
    (game, jumps.len())
}

/// How many lines of play reach each position after one more jump.
fn onward(board: &Board, lines: &BTreeMap<Holes, u64>) -> BTreeMap<Holes, u64> {
    let mut next = BTreeMap::new();
    for (&pegs, count) in lines {
        for jump in board.legal_jumps(pegs) {
            *next.entry(pegs.toggled(jump.holes())).or_default() += count;
        }
    }
    next
}

#[test]
fn the_named_boards_have_their_holes_and_starts() {
    let boards = [
        ("english", 33, "d4"),
        ("french", 37, "d2"),
        ("wiegleb", 45, "e5"),
        ("asymmetric", 39, "d5"),
        ("diamond", 41, "d2"),
        ("triangle", 15, "a1"),
    ];
    for (name, holes, start) in boards {
        let game = played(name, "");
        assert_eq!(game.board.cells().len(), holes, "{name}");
        assert_eq!(game.board.cell(game.home.unwrap()).to_string(), start, "{name}");
        assert_eq!(solved(game).1, holes - 2, "{name}");
    }
}

#[test]
fn the_english_game_takes_31_jumps_and_ends_in_the_centre() {
    let (end, jumps) = solved(played("english", ""));
    assert_eq!(jumps, 31);
    assert!(end.is_home());
}

#[test]
fn the_shortest_english_dead_end_is_six_jumps() {
    let Pegs { board, pegs, .. } = played("english", "");
    let first = BTreeMap::from([(pegs, 1)]);
    let mut levels = std::iter::successors(Some(first), |lines| Some(onward(&board, lines)));
    let is_stuck = |&pegs: &Holes| board.legal_jumps(pegs).next().is_none();
    assert_eq!(levels.position(|lines| lines.keys().any(is_stuck)), Some(6));
}

#[test]
fn a_dead_end_is_a_loss_scored_by_its_pegs() {
    let turn = played("english", "d2-d4 d5-d3 d7-d5 b4-d4 e4-c4 g4-e4").turn();
    let outcome = turn.outcome().unwrap();
    assert_eq!((&outcome.winners[..], &outcome.scores[..]), (&[][..], &[26][..]));
}

#[test]
fn the_triangle_has_its_known_numbers_of_solutions() {
    for (hole, solutions) in [("a1", 29_760), ("b3", 1_550)] {
        let Pegs { board, pegs, .. } = setup::opening("triangle", hole).unwrap();
        let ends = (0..13).fold(BTreeMap::from([(pegs, 1)]), |lines, _| onward(&board, &lines));
        assert_eq!(ends.values().sum::<u64>(), solutions, "{hole}");
    }
}

#[test]
fn the_french_board_is_solvable_only_from_c1_d2_d3_and_their_images() {
    let solvable = "c1 e1 a3 g3 a5 g5 c7 e7  d2 b4 f4 d6  d3 c4 e4 d5";
    for cell in played("french", "").board.cells().iter().map(ToString::to_string) {
        let game = setup::opening("french", &cell).unwrap();
        if solvable.contains(&cell) {
            assert_eq!(solved(game).1, 35);
        } else {
            let verdict = solver::solve(&game.board, game.pegs, Effort::Full, &Progress::default());
            assert_eq!(verdict, Ok(Verdict::Lost(solver::Proof::Class)), "{cell}");
        }
    }
}

fn dealt(seed: u64) -> Pegs {
    let (board, hole) = random::deal(&mut Chance::seeded(seed));
    let pegs = board.full_but(hole);
    Pegs::start(board, pegs)
}

#[test]
fn random_boards_vary_keep_their_limits_and_are_solved() {
    let mut shapes = BTreeSet::new();
    for game in (0..40).map(dealt) {
        let rows = diagram::write(&game.board, game.board.holes());
        let sides = [game.board.columns(), game.board.rows()];
        assert!(sides.iter().all(|side| (4..=9).contains(side)), "{rows:#?}");
        let is_mirrored = rows.iter().eq(rows.iter().rev())
            || rows.iter().all(|row| row.chars().eq(row.chars().rev()));
        assert!(is_mirrored && rows[0].starts_with(' '), "{rows:#?}");
        shapes.insert(rows);
        assert!(solved(game).0.is_won());
    }
    assert!(shapes.len() > 30);
}

/// A seed is a promise. If this fails, the generator or the solver's first pass has changed.
#[test]
fn seeds_deal_the_boards_they_always_did() {
    let rows = (0..200).map(dealt).flat_map(|game| diagram::write(&game.board, game.pegs));
    assert_eq!(crc32fast::hash(rows.collect::<Vec<_>>().join("\n").as_bytes()), 3_963_138_476);
}

#[test]
fn pinned_rows_need_neither_the_file_nor_the_seed() {
    for board in ["random", "gone.txt"] {
        let mut choices = Choices::from_iter([("board", board), ("rows", "oo.o")]);
        let setup = setup::prepare(&mut choices, &mut Chance::seeded(1)).unwrap();
        assert_eq!(diagram::write(&setup.opening.board, setup.opening.pegs), ["oo.o"]);
    }
}

#[test]
fn the_view_is_rows_of_text_and_comes_back_whole() {
    let game = played("triangle", "a3-a1");
    let json = serde_json::to_string(&game).unwrap();
    let rows = r#"["o    ",".o   ",".oo  ","oooo ","ooooo"]"#;
    assert_eq!(json, format!(r#"{{"board":{rows},"pegs":13,"lattice":"triangular","home":"a1"}}"#));
    assert_eq!(serde_json::from_str::<Pegs>(&json).unwrap(), game);
}

#[test]
fn every_figure_on_the_ladder_comes_down_to_one_peg_in_the_centre() {
    let figures = [("cross", 6), ("plus", 9), ("fireplace", 11), ("pyramid", 16), ("arrow", 17)];
    for (name, pegs) in figures {
        let mut game = played(name, "");
        assert_eq!((game.board.cells().len(), game.pegs.count()), (33, pegs), "{name}");
        game.home = game.board.hole("d4".parse().unwrap());
        assert!(solved(game).0.is_home(), "{name}");
    }
}
