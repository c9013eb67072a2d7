//! Times the story checker: `cargo bench --bench jacques [SCENES]` checks a story of that many
//! scenes, and one of ten times as many.

use std::error::Error;
use std::time::{Duration, Instant};

use jacks_arcade::bench::jacques::{long_story, states_proved};

const RUNS: usize = 5;

fn main() -> Result<(), Box<dyn Error>> {
    let scenes = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(1000_usize);
    println!(
        "{:>8} {:>9} {:>8} {:>10} {:>12}",
        "scenes", "KiB", "states", "median ms", "us a scene"
    );
    for scenes in [scenes, scenes * 10] {
        let text = long_story(scenes);
        let mut times: Vec<Duration> = Vec::new();
        let mut states = 0;
        for _ in 0..RUNS {
            let (text, start) = (text.clone(), Instant::now());
            states = states_proved(text).ok_or("the story wasn't proved")?;
            times.push(start.elapsed());
        }
        times.sort();
        let millis = times[RUNS / 2].as_secs_f64() * 1e3;
        let (size, each) = (text.len() / 1024, millis * 1e3 / scenes as f64);
        println!("{scenes:>8} {size:>9} {states:>8} {millis:>10.1} {each:>12.1}");
    }
    Ok(())
}
