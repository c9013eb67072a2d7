//! Where the last peg could be.
//!
//! A jump toggles three holes, so two positions can be joined by play only if they differ by a
//! sum of such triples, modulo 2. Positions that do are in one *class*.

use super::super::board::{Board, Holes, Jump};

/// The holes where a lone peg is in the same class as this position.
pub fn finishes(board: &Board, pegs: Holes) -> Holes {
    let mut basis = Vec::new();
    for jump in board.jumps() {
        match class(&basis, jump.holes()) {
            Holes(0) => {}
            independent => basis.push(independent),
        }
    }
    let wanted = class(&basis, pegs);
    board.holes().iter().filter(|&hole| class(&basis, Holes::only(hole)) == wanted).collect()
}

/// Gaussian elimination: what remains of a position is the same throughout its class.
fn class(basis: &[Holes], pegs: Holes) -> Holes {
    basis.iter().fold(pegs, |rest, &triple| rest.min(rest.toggled(triple)))
}

/// Leaves out finishes that add no wins. The last two pegs can often jump either way, so that a
/// game which could end in one hole could as well end in another. With fewer finishes to allow
/// for, pagoda functions rule out far more.
pub fn essential(board: &Board, finishes: Holes) -> Holes {
    finishes.iter().fold(finishes, |kept, hole| {
        let others = kept.toggled(Holes::only(hole));
        let turns_round = |last: &Jump| {
            let pair = last.holes().toggled(Holes::only(hole));
            board.legal_jumps(pair).any(|jump| others.contains(jump.to))
        };
        let mut last_jumps = board.jumps().iter().filter(|jump| jump.to == hole);
        if last_jumps.all(turns_round) { others } else { kept }
    })
}
