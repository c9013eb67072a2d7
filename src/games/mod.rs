//! One folder for each game. No game imports another.

pub mod enuk;
pub mod jacques;
#[cfg(test)]
pub mod noughts;
pub mod pegs;
pub mod sabre;
pub mod slapjack;
pub mod ur;
