//! `cargo bench --bench pegs [SIZE]`: the peg solver's speed, memory and exactness.

use std::process::ExitCode;

fn main() -> ExitCode {
    let size = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(100);
    match jacks_arcade::bench::pegs::run(size) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("{failure}");
            ExitCode::FAILURE
        }
    }
}
