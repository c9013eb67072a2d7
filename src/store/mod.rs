//! Everything kept on disk: saves, scores, settings and the cache.

pub mod achievements;
pub mod deals;
pub mod history;
mod home;
mod lock;
pub mod named_file;
mod names;
mod notices;
mod permissions;
pub mod progress;
mod quota;
pub mod saves;
pub mod scores;
mod scratch;
mod seat_file;
pub mod settings;
pub mod setups;
mod shared_file;
mod write;
mod writer;

pub use home::Home;
pub use lock::{FileLock, wait_for_turn};
pub use names::Names;
pub use notices::Notices;
pub use permissions::Permissions;
pub use quota::limit_disk;
pub use scratch::Scratch;
pub use seat_file::{SeatFile, SshSetup};
pub use shared_file::SharedFile;
pub use write::{
    Readers, make_folder, unwritable, write_atomically, write_privately, write_readably, write_toml,
};
pub use writer::BackgroundWriter;
