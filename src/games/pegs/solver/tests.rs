use std::collections::BTreeMap;

use super::super::board::Lattice;
use super::super::rules::Pegs;
use super::super::tests::{played, solved};
use super::successors::Successors;
use super::symmetry::Symmetries;
use super::*;
use crate::engine::{Cell, Chance};

fn verdict(board: &Board, pegs: Holes) -> Verdict {
    solve(board, pegs, Effort::Full, &Progress::default()).unwrap()
}

/// Plain recursion, which shares nothing with the solver but the rule for a jump.
fn can_win(board: &Board, pegs: Holes, known: &mut BTreeMap<Holes, bool>) -> bool {
    if let Some(&answer) = known.get(&pegs) {
        return answer;
    }
    let mut jumps = board.legal_jumps(pegs);
    let answer =
        pegs.count() == 1 || jumps.any(|jump| can_win(board, pegs.toggled(jump.holes()), known));
    known.insert(pegs, answer);
    answer
}

/// Returns whether the position is winnable.
fn check(board: &Board, pegs: Holes, known: &mut BTreeMap<Holes, bool>) -> bool {
    let found = verdict(board, pegs);
    assert_ne!(found, Verdict::Unknown);
    assert_eq!(found.is_winnable(), can_win(board, pegs, known), "{board:?} {pegs:?}");
    let Verdict::Winnable(jumps) = found else { return false };
    let end = jumps.iter().fold(pegs, |pegs, jump| {
        assert!(jump.is_legal(pegs));
        pegs.toggled(jump.holes())
    });
    assert_eq!(end.count(), 1);
    true
}

#[test]
fn english_positions_up_to_symmetry_are_the_published_counts() {
    let game = played("english", "");
    let successors = Successors::new(&game.board, Symmetries::keeping(&game.board, game.pegs));
    let next = |level: &Vec<Holes>| Some(successors.of(level, |_| true));
    let counts = std::iter::successors(Some(vec![game.pegs]), next).map(|level| level.len());
    assert_eq!(counts.take(9).collect::<Vec<_>>(), [1, 1, 2, 8, 39, 171, 719, 2757, 9751]);
}

#[test]
fn verdicts_on_the_triangle_agree_with_plain_recursion() {
    let (board, mut known) = (played("triangle", "").board, BTreeMap::new());
    let wins = (0..1 << 15).step_by(29).filter(|&bits| check(&board, Holes(bits), &mut known));
    assert!(wins.count() > 100);
}

#[test]
fn verdicts_on_ragged_boards_agree_with_plain_recursion() {
    let mut chance = Chance::seeded(7);
    let mut wins = 0;
    for _ in 0..600 {
        let (columns, rows) = (2 + chance.below(5) as u8, 1 + chance.below(4) as u8);
        let cells =
            (0..rows).flat_map(|row| (0..columns).map(move |column| Cell::new(column, row)));
        let board = Board::new(Lattice::Square, cells.filter(|_| chance.below(9) > 0));
        let pegs = board.holes().iter().filter(|_| chance.below(3) > 0).collect();
        wins += usize::from(check(&board, pegs, &mut BTreeMap::new()));
    }
    assert!(wins > 50, "{wins}");
}

#[test]
fn just_one_english_position_is_lost_after_four_jumps() {
    let game = played("english", "");
    let successors = Successors::new(&game.board, Symmetries::keeping(&game.board, game.pegs));
    let level = (0..4).fold(vec![game.pegs], |level, _| successors.of(&level, |_| true));
    let verdicts = level.iter().map(|&pegs| verdict(&game.board, pegs));
    let others: Vec<_> = verdicts.filter(|verdict| !verdict.is_winnable()).collect();
    assert_eq!(others, [Verdict::Lost(Proof::Exhaustion)]);
}

#[test]
fn a_search_that_ran_out_of_room_claims_nothing() {
    let game = played("diamond", "");
    let glance = solve(&game.board, game.pegs, Effort::Glance, &Progress::default());
    assert_eq!(glance, Ok(Verdict::Unknown));
}

#[test]
fn the_last_winnable_position_is_the_one_before_the_mistake() {
    let (Pegs { board, pegs, .. }, mut chance) = (played("triangle", ""), Chance::seeded(3));
    let mut known = BTreeMap::new();
    for _ in 0..20 {
        let wander = |pegs: &Holes| {
            let jumps: Vec<_> = board.legal_jumps(*pegs).collect();
            chance.pick(&jumps).map(|jump| pegs.toggled(jump.holes()))
        };
        let history: Vec<_> = std::iter::successors(Some(pegs), wander).collect();
        let expected = history.iter().rposition(|&pegs| can_win(&board, pegs, &mut known));
        assert_eq!(last_winnable(&board, &history, &Progress::default()), Ok(expected));
    }
}

#[test]
fn a_solution_ends_in_the_starting_hole_where_it_can() {
    assert!(solved(played("triangle", "")).0.is_home());
    assert!(solved(played("wiegleb", "")).0.is_home());
}

#[test]
fn a_cancelled_search_stops() {
    let (game, progress) = (played("english", ""), Progress::default());
    progress.cancel();
    assert_eq!(solve(&game.board, game.pegs, Effort::Full, &progress), Err(Cancelled));
}
