//! `cargo bench --bench ur [-- PIECES RULES...]`: the solvers, the cache and the four levels.

#[path = "common/meter.rs"]
mod meter;

use std::error::Error;
use std::process;
use std::time::Duration;

use jacks_arcade::internals::ur::{
    Both, Cache, Event, Juncture, MAX_PIECES, Plain, Review, Rules, SEATS, Solution, Ur, Variant,
    choose,
};
use jacks_arcade::internals::{Chance, Failure, Game, Home, Level, Progress};
use meter::{peak_memory, timed};

const GAMES: u64 = 100;

/// Measures the rules that are named, or else all, with at most as many pieces as were asked for.
fn main() -> Result<(), Box<dyn Error>> {
    let most = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(MAX_PIECES);
    let named: Vec<_> = std::env::args().filter_map(|argument| Rules::named(&argument)).collect();
    let all = [(Rules::House, 5), (Rules::Blitz, 5), (Rules::Finkel, 7), (Rules::Masters, 7)];
    let wanted = all.into_iter().filter(|(rules, _)| named.is_empty() || named.contains(rules));
    let variants: Vec<_> =
        wanted.map(|(rules, usual)| Variant::new(rules, most.min(usual))).collect();
    let folder = tempfile::tempdir()?;
    let home = Home::under(folder.path());
    let caches: Vec<_> = variants.iter().map(|&variant| Cache::new(variant, &home)).collect();
    // Peak memory only rises, so the smaller solve is first and the plain one last.
    for (&variant, cache) in variants.iter().zip(&caches) {
        solver(variant, cache)?;
    }
    for (&variant, cache) in variants.iter().zip(&caches) {
        for level in Level::ALL {
            strength(variant, cache, level)?;
        }
    }
    if variants[0].rules == Rules::House || most <= 3 {
        baseline(variants[0], &caches[0])?;
    }
    Ok(())
}

fn solver(variant: Variant, cache: &Cache) -> Result<(), Box<dyn Error>> {
    let (rebuilt, solving) = timed(|| cache.rebuild(&Progress::default()));
    let (table, saved) = rebuilt.map_err(Failure::from)?;
    saved?;
    let first = |table: &Solution| table.chance(Juncture::Throw(variant.start()));
    println!("{variant}: {} positions, first player {:.6}", table.positions(), first(&table));
    println!("  solved and saved in {solving:.2?} on {} threads", rayon::current_num_threads());
    println!(
        "  peak memory {:.0} MB, table {} MB",
        peak_memory(process::id()),
        table.bytes() / 1_000_000
    );
    let (opened, opening) =
        timed(|| Solution::open(variant, cache.path()).filter(|t| first(t) > 0.0));
    let opened = opened.ok_or("the saved table doesn't open")?;
    let ((), checking) = timed(|| opened.check());
    println!("  opened and first read in {opening:.2?}, every block checked in {checking:.2?}");
    Ok(())
}

/// Judges a level by the table, which takes far fewer games than counting wins does.
fn strength(variant: Variant, cache: &Cache, level: Level) -> Result<(), Failure> {
    let (mut errors, mut slowest) = (0.0, Duration::ZERO);
    for seed in 0..GAMES {
        let (events, longest) = play(variant, cache, Both([level; 2]), seed)?;
        let review = cache.consult(&Progress::default(), |table| Review::of(&events, table))?;
        errors += SEATS.map(|seat| review.players[seat].errors).iter().sum::<f32>();
        slowest = slowest.max(longest);
    }
    let points = 100.0 * errors / (2 * GAMES) as f32;
    println!("{variant}: {level} gives away {points:.1} points a game; slowest move {slowest:.2?}");
    Ok(())
}

fn baseline(variant: Variant, cache: &Cache) -> Result<(), Failure> {
    let (plain, solving) = timed(|| Plain::solve(variant));
    let difference = cache.consult(&Progress::default(), |table| plain.distance_from(table))?;
    println!("{variant}: plain solver {solving:.2?}, largest difference {difference:.6}");
    Ok(())
}

/// The events of one game between computers, and its slowest move.
fn play(
    variant: Variant,
    cache: &Cache,
    levels: Both<Level>,
    seed: u64,
) -> Result<(Vec<Event>, Duration), Failure> {
    let (mut chance, progress) = (Chance::seeded(seed), Progress::default());
    let mut game = Ur::deal(variant, &mut chance);
    let (mut events, mut slowest) = (Vec::new(), Duration::ZERO);
    loop {
        let (mv, time) = timed(|| choose(&game, levels[game.turn], cache, &mut chance, &progress));
        let Some(mv) = mv? else { return Ok((events, slowest)) };
        slowest = slowest.max(time);
        events.extend(game.play(game.turn, mv, &mut chance)?);
    }
}
