//! Jack's Arcade.

pub mod engine;
