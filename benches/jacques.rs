//! Times the story checker: `cargo bench --bench jacques [SCENES]` checks a story of that many
//! scenes, and one of ten times as many.

use std::error::Error;

use jacks_arcade::bench::jacques::{long_story, states_proved};
use jacks_arcade::bench::meter::{percentile, timed};

const RUNS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let scenes = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(1000_usize);
    println!(
        "{:>8} {:>9} {:>8} {:>10} {:>12}",
        "scenes", "KiB", "states", "median ms", "us a scene"
    );
    for scenes in [scenes, scenes * 10] {
        let text = long_story(scenes);
        let runs = (0..RUNS).map(|_| text.clone()).map(|text| timed(|| states_proved(text)));
        let (states, times): (Vec<_>, Vec<_>) = runs.unzip();
        let states = states[0].ok_or("the story wasn't proved")?;
        let millis = percentile(&times, 0.5);
        let (size, each) = (text.len() / 1024, millis * 1e3 / scenes as f64);
        println!("{scenes:>8} {size:>9} {states:>8} {millis:>10.1} {each:>12.1}");
    }
    Ok(())
}
