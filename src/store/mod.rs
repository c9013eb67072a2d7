//! Everything kept on disk: saves, scores, settings and the cache.

mod home;
mod write;

pub use home::Home;
pub use write::write_atomically;
