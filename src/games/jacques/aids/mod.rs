//! What helps a player along, and changes nothing in the game.

pub mod completion;
pub mod hints;
pub mod journal;
pub mod map;
pub mod topics;
