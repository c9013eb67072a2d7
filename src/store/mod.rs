//! Everything kept on disk: saves, scores, settings and the cache.

mod home;
mod notices;
pub mod saves;
pub mod scores;
mod seat_file;
pub mod settings;
pub mod setups;
mod shared_file;
mod write;
mod writer;

pub use home::Home;
pub use notices::Notices;
pub use seat_file::{HeldSeatFile, SeatFile};
pub use shared_file::SharedFile;
pub use write::{unwritable, write_atomically, write_toml};
pub use writer::BackgroundWriter;
