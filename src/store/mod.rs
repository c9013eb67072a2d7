//! Everything kept on disk: saves, scores, settings and the cache.

pub mod achievements;
mod claim;
mod home;
mod names;
mod notices;
mod quota;
pub mod saves;
pub mod scores;
mod seat_file;
pub mod settings;
pub mod setups;
mod shared_file;
mod write;
mod writer;

pub use claim::Claim;
pub use home::Home;
pub use names::Names;
pub use notices::Notices;
pub use quota::limit_disk;
pub use seat_file::{SeatFile, SshSetup};
pub use shared_file::SharedFile;
pub use write::{Readers, make_folder, unwritable, write_atomically, write_privately, write_toml};
pub use writer::BackgroundWriter;
