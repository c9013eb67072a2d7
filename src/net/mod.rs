//! Play over a network. Nothing here knows any particular game.

mod address;
pub mod cipher;
mod client;
mod connector;
mod credential;
mod following;
mod host_key;
mod hosting;
mod known_servers;
mod link;
pub mod overview;
mod reach;
pub mod server;
mod server_connection;
pub mod ssh;
pub mod wire;

pub use address::{Code, Fingerprint, Invite, Secret, SecretHash, USUAL_PORT};
pub use client::Client;
pub use connector::{Connector, Destination, Venue};
pub use credential::{Credential, VisitorKey};
pub use following::Following;
pub use host_key::HostKey;
pub use hosting::forget_hosting;
pub use link::News;
pub use reach::Reach;
