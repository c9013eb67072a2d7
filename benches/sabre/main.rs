//! How many turns each level needs against each style of fleet, and how long a turn takes. A turn
//! is one shot, or with `salvo` five.
//!
//! `cargo bench --bench sabre -- [GAMES] [salvo] [LEVEL…] [STYLE…]`

#[path = "../common/meter.rs"]
mod meter;
mod styles;

use std::process::ExitCode;
use std::time::Duration;

use jacks_arcade::internals::Level;
use styles::{STYLES, Style};

/// The bots were tuned on seeds below this.
const FIRST_SEED: u64 = 1 << 40;
const USUAL_GAMES: u64 = 10_000;
/// Styles other than the uniform one get this fraction of the games.
const OTHER_STYLES_DIVISOR: u64 = 5;

fn main() -> ExitCode {
    let (mut games, mut levels, mut styles) = (USUAL_GAMES, Vec::new(), Vec::new());
    let mut shots_a_turn = 1;
    for word in std::env::args().skip(1).filter(|word| word != "--bench") {
        if let Ok(number) = word.parse() {
            games = number;
        } else if word == "salvo" {
            shots_a_turn = 5;
        } else if let Ok(level) = word.parse() {
            levels.push(level);
        } else if let Some(style) = STYLES.iter().find(|style| style.name == word) {
            styles.push(style.name);
        } else {
            eprintln!("\"{word}\" is not a number of games, a level or a style of fleet.");
            return ExitCode::from(2);
        }
    }
    println!("level   fleet          games   turns   error   ms a turn   slowest ms");
    for level in Level::ALL.into_iter().filter(|level| is_chosen(level, &levels)) {
        for style in STYLES.iter().filter(|style| is_chosen(&style.name, &styles)) {
            let games = if style.name == "uniform" { games } else { games / OTHER_STYLES_DIVISOR };
            measure(level, style, games.max(2), shots_a_turn);
        }
    }
    ExitCode::SUCCESS
}

fn is_chosen<T: PartialEq>(item: &T, chosen: &[T]) -> bool {
    chosen.is_empty() || chosen.contains(item)
}

fn measure(level: Level, style: &Style, games: u64, shots_a_turn: usize) {
    let (mut shots, mut squares) = (0.0, 0.0);
    let (mut spent, mut slowest) = (Duration::ZERO, Duration::ZERO);
    for game in 0..games {
        let times = style.trial(level, FIRST_SEED + game, shots_a_turn);
        shots += times.len() as f64;
        squares += times.len().pow(2) as f64;
        spent += times.iter().sum();
        slowest = times.into_iter().fold(slowest, Duration::max);
    }
    let mean = shots / games as f64;
    let error = ((squares / games as f64 - mean * mean) / (games - 1) as f64).sqrt();
    let [usual, slowest] = [spent.div_f64(shots), slowest].map(|time| time.as_secs_f64() * 1000.0);
    let name = style.name;
    println!("{level:7} {name:12} {games:7} {mean:7.2} {error:7.2} {usual:11.3} {slowest:12.1}");
}
