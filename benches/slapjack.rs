//! `cargo bench --bench slapjack`: the length of games, and how even a match is.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Ok(jacks_arcade::bench::slapjack::run()?)
}
