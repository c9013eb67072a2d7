//! Jack's Arcade.

pub mod art;
pub mod cabinet;
pub mod engine;
pub mod games;
pub mod store;
