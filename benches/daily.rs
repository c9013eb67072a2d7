//! `cargo bench --bench daily [-- DAYS GAME...]`: how often random play reaches a day's par, and
//! which trophies it earns on the way.

use std::collections::BTreeSet;
use std::error::Error;

use chrono::NaiveDate;
use jacks_arcade::internals::skill::{Daily, Driver, Runner, find, par_of};
use jacks_arcade::internals::{Chance, Home, Progress};

const GAMES: [&str; 9] =
    ["slapjack", "pegs", "sabre", "ur-puzzles", "enuk", "freecell", "hearts", "ur", "jacques"];
/// No day's deal was chosen with random play from these seeds.
const FIRST_SEED: u64 = 1_000_000;

fn main() -> Result<(), Box<dyn Error>> {
    let days = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(200);
    let named: Vec<_> = std::env::args().filter(|it| GAMES.contains(&it.as_str())).collect();
    let mut games =
        GAMES.into_iter().filter(|id| named.is_empty() || named.contains(&(*id).into()));
    games.try_for_each(|id| measure(id, days))
}

fn measure(id: &str, days: usize) -> Result<(), Box<dyn Error>> {
    let (game, folder) = (find(id)?, tempfile::tempdir()?);
    let (home, first) = (Home::under(folder.path()), "2027-01-01".parse::<NaiveDate>()?);
    let (mut reached, mut trophies) = (0, BTreeSet::new());
    for (day, seed) in first.iter_days().take(days).zip(FIRST_SEED..) {
        let daily = Daily::new(Some(game), day);
        let mut record = daily.record(&home, &Progress::default())?;
        let par = par_of(&record)?;
        let mut driver =
            Driver::load(game.prepare(&mut record, &home)?, record, Runner::default())?;
        driver.play_at_random(&mut Chance::seeded(seed))?;
        let score = daily.score_at(&driver)?;
        reached += usize::from(score.is_some_and(|score| daily.short_of(par, score) <= 0));
        trophies.extend(driver.first_seats_presenter()?.trophies());
    }
    println!("{id}: par on {reached} of {days} days; trophies {trophies:?}");
    Ok(())
}
