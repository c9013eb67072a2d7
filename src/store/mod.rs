//! Everything kept on disk: saves, scores, settings and the cache.

mod home;
mod ledger;
mod notices;
pub mod saves;
pub mod scores;
mod scribe;
pub mod settings;
pub mod setups;
mod ticket;
mod write;

pub use home::Home;
pub use ledger::Ledger;
pub use notices::Notices;
pub use scribe::Scribe;
pub use ticket::{HeldTicket, Ticket};
pub use write::{unwritable, write_atomically, write_toml};
