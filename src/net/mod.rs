//! Play over a network. Nothing here knows any particular game.

mod address;
mod client;
mod link;
pub mod server;
pub mod wire;

pub use address::{Code, Invite, Secret, USUAL_PORT};
pub use client::{Client, Connector, Destination, Venue, forget_hosting};
pub use link::News;
