//! The ground floor: what a game is, and the small things that games are made of.

pub mod cards;
mod cell;
mod chance;
pub mod excerpt;
mod failure;
pub mod files;
mod game;
pub mod grammar;
mod job;
mod record;
mod seat;
mod split;
mod table;
pub mod text;
pub mod typed;

pub use cell::{Cell, Direction};
pub use chance::{Chance, Seed, Stream, secret_bytes};
pub use failure::{Failure, Refusal};
pub use game::{Game, Outcome, Secrets, Turn, Undo, Viewer};
pub use job::{Cancelled, Job, Progress, Runner, Task, Waker, budget, lower_priority};
pub use record::{Aid, Choices, Departure, Entry, ForfeitReason, Record};
pub use seat::{Level, Player, Seat};
pub use split::{Splitter, TooLong};
pub use table::{Misfit, Table};
