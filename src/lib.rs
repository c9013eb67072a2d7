//! Jack's Arcade: games in a terminal.
//!
//! What is promised to users is the command line, the JSON, the wire and the files, so every
//! module is private but `internals`, which the benchmarks use. Each imports only from those below it:
//!
//! - `cli`: flags, subcommands and exit statuses
//! - `tui` and `lines`: the full screen; lines of text and JSON
//! - `arcade`: one run of the arcade, with the player's files and scores
//! - `active_game`: the game in progress, here or on a server
//! - `net`: the wire, the server and the client
//! - `catalog`: the one table of games
//! - `games`: a folder or a file for each game
//! - `cards`: all that card games share
//! - `driver`: moves a table along, whoever fills its seats
//! - `playable`: the traits that a game implements
//! - `art` and `store`: drawing and sound; files on disk
//! - `engine`: rules, records and chance

mod active_game;
mod arcade;
mod art;
mod cards;
mod catalog;
mod cli;
#[cfg(test)]
mod conformance;
mod driver;
mod engine;
mod games;
#[doc(hidden)]
pub mod internals;
mod lines;
mod net;
mod playable;
mod store;
mod tui;

pub use cli::run;
