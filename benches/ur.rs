//! `cargo bench --bench ur [-- PIECES]`: the solvers, the cache and the four levels.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    jacks_arcade::bench::ur::run(std::env::args().find_map(|argument| argument.parse().ok()))
}
