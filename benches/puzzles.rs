//! `cargo bench --bench puzzles -- pegs|ur`: prints the puzzles that come with the arcade.
//! Ur's are judged by the solved tables in your cache, which are made if they are missing.

use jacks_arcade::internals::pegs::{Census, puzzles, setup};
use jacks_arcade::internals::ur::{Cache, Puzzle, Rules, Solution, Ur, Variant, choose};
use jacks_arcade::internals::{Chance, Failure, Game, Home, Level, Progress};

fn main() -> Result<(), Failure> {
    if std::env::args().any(|argument| argument == "pegs") {
        pegs()?;
    }
    if std::env::args().any(|argument| argument == "ur") {
        ur(Variant::new(Rules::House, 5), 600)?;
        ur(Variant::new(Rules::Finkel, 7), 200)?;
        ur(Variant::new(Rules::Blitz, 5), 200)?;
        ur(Variant::new(Rules::Masters, 7), 200)?;
    }
    Ok(())
}

/// From 3 pegs to 17, each is the hardest of more positions than the one before.
fn pegs() -> Result<(), Failure> {
    let (board, mut chance) = (setup::opening("english", "")?.board, Chance::seeded(0));
    let mut chosen = Vec::new();
    while chosen.len() < puzzles::COURSE.count {
        let (count, tries) = (3 + (chosen.len() + 4) * 14 / 100, 1 + chosen.len() / 8);
        let mut census = Census::new(&board);
        let graded = (0..tries).map(|_| {
            let pegs = puzzles::unplayed(&board, count, &mut chance);
            (census.share(pegs).recip().round() as u32, pegs)
        });
        let Some((odds, pegs)) = graded.max_by_key(|(odds, _)| *odds) else { continue };
        let cells: Vec<_> = pegs.iter().map(|hole| board.cell(hole).to_string()).collect();
        let puzzle = (odds, count, census.moves(pegs, None), cells.join(" "));
        if !chosen.contains(&puzzle) {
            chosen.push(puzzle);
        }
    }
    chosen.sort();
    for (odds, _, par, cells) in chosen {
        println!("{par} {odds} {cells}");
    }
    Ok(())
}

/// Most clear moves are easy ones, so each band of ratings takes only its share.
fn ur(variant: Variant, count: usize) -> Result<(), Failure> {
    const BANDS: usize = 5;
    let cache = Cache::new(variant, &Home::locate());
    let mut bands = [const { Vec::new() }; BANDS];
    for seed in 0..10 * count as u64 {
        let found =
            cache.consult(&Progress::default(), |table| found_in(seed, &cache, table))??;
        // A band takes one from a game, so that no two are alike.
        let mut is_taken = [false; BANDS];
        for puzzle in found.into_iter().rev() {
            let band = (usize::from(puzzle.rating.saturating_sub(750)) / 300).min(BANDS - 1);
            if bands[band].len() < count / BANDS && !std::mem::replace(&mut is_taken[band], true) {
                bands[band].push(puzzle.to_string());
            }
        }
        if bands.iter().all(|band| band.len() == count / BANDS) {
            break;
        }
    }
    bands.iter().flatten().for_each(|line| println!("{line}"));
    Ok(())
}

/// The puzzles among a few turns of one game between `normal` computers.
fn found_in(seed: u64, cache: &Cache, table: &Solution) -> Result<Vec<Puzzle>, Failure> {
    let (mut chance, progress) = (Chance::seeded(seed), Progress::default());
    let (mut game, mut found) = (Ur::deal(table.variant(), &mut chance), Vec::new());
    while let Some(mv) = choose(&game, Level::Normal, cache, &mut chance, &progress)? {
        if chance.below(4) == 0 && (game.roll.is_some() || game.rosette.is_some()) {
            found.extend(Puzzle::of(&game, &game.weigh(|next| table.chance(next))));
        }
        game.play(game.turn, mv, &mut chance)?;
    }
    Ok(found)
}
