//! Understanding what a player types.
//!
//! The [`listener`] takes a line as a [`chain`] of actions. An action's nouns are resolved to make an
//! [`attempt`]. Its [`meaning`] is the [`written`] choice or reply that it [`compare`]s best with, or
//! else a [`stock`] answer. [`safety`] then decides whether a move is made, or asked about first.

mod answers;
mod attempt;
mod cards;
mod chain;
mod claims;
mod compare;
mod everything;
mod examining;
mod handling;
mod listener;
mod meaning;
mod memory;
mod mismatch;
mod places;
mod questions;
mod referent;
mod safety;
mod situation;
mod spelling;
mod stock;
mod suggestions;
#[cfg(test)]
mod tests;
mod written;

pub use answers::Numbers;
pub use claims::{choices_made_by, claims};
pub use listener::{Heard, Listener};
pub use places::{exits, is_exit, way_of};
pub use situation::Situation;
