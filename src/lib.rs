//! Jack's Arcade: six games in a terminal.
//!
//! What is promised to users is the command line, the JSON, the wire and the files, so every
//! module is private. Each imports only from those listed below it:
//!
//! - `cli`: flags, subcommands and exit statuses
//! - `front`: the full screen, lines and JSON
//! - `net`: the wire, the server and the client
//! - `catalog`: the one table of games
//! - `games`: a folder for each game
//! - `cabinet`: the traits that a game plugs in by
//! - `art` and `store`: drawing and sound; files on disk
//! - `engine`: rules, records and chance

mod art;
mod cabinet;
mod catalog;
mod cli;
#[cfg(test)]
mod conformance;
mod engine;
mod front;
mod games;
mod net;
mod store;

pub use cli::run;

/// Lets `benches/` in. It promises nothing.
#[doc(hidden)]
pub mod bench {
    pub use crate::engine::meter;
    pub use crate::games::jacques::bench as jacques;
    pub use crate::games::pegs::bench as pegs;
    pub use crate::games::sabre::bench as sabre;
    pub use crate::games::slapjack::bench as slapjack;
    pub use crate::games::ur::bench as ur;
}
