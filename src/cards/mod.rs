//! All that card games share.
//!
//! A game implements [`CardGame`]: its piles, its deal, its legal moves, what a move does and the
//! score. [`Cards`] makes a whole arcade game of that, with views and events that hide what they
//! should, words, a table on the full screen, and a computer to play against.

pub mod computer;
mod dealer;
mod event;
mod game;
mod piles;
mod playable;
pub mod rule_file;
pub mod screen;
mod table;
#[cfg(test)]
pub mod test_table;
mod trophies;
mod view;
pub mod words;

pub use dealer::Dealer;
pub use event::{Change, Event};
pub use game::{Captions, CardGame, Cards, Direction, Gesture, Grip, Hinting};
pub use piles::{Onlookers, Pile, PileId, Place, Shape, Sorting};
pub use screen::CardScreen;
pub use table::{CardTable, Setup, Visible};
pub use view::View;
pub use words::CardText;
