//! The cabinet that every game is fitted into.
//!
//! A game supplies its rules ([`Game`]), its words ([`Text`]), its picture ([`Screen`]) and the
//! facts about itself ([`Cabinet`]). Its type is erased here, into a [`Referee`], which holds the
//! secrets, and a [`Presenter`], which sees only what one seat may. They speak in [`Update`]s, the
//! same whether the referee is in this process or across a network.

mod cast;
pub mod command;
mod info;
mod machine;
mod passage;
mod presenter;
mod referee;
mod screen;
pub mod setting;
mod summary;
mod text;
mod tool;

use std::borrow::Borrow;

pub use cast::Cast;
pub use command::{Command, Key};
pub use info::{Company, Info, Preset};
pub use machine::{Kit, Machine};
pub use passage::{Log, Passage};
pub use presenter::{Presenter, Reply};
pub use referee::{Race, Referee, Update};
pub use screen::{Beat, Moment, Phase, Response, Screen, Stage};
pub use setting::{Role, Setting, Suggestion, Values};
pub use summary::{Figure, Summary};
pub use text::{Audience, Read, Reading, Scene, Text, Then};
pub use tool::{Sequel, Shelf, Shell, Tool};

use crate::engine::{Chance, Choices, Failure, Game, Level, Progress, Seat};
use crate::store::Home;
pub use crate::store::scores::{Order, Ranking};

pub trait Cabinet: Game {
    const INFO: &'static Info;

    /// The rules' setup, and anything that the text, screen and bot share besides.
    /// For most games it is the setup itself.
    type Kit: Borrow<Self::Setup> + Send + Sync + 'static;
    type Text: Text<Self>;
    type Screen: Screen<Self>;

    /// Turns settings into a kit. Every declared setting has a value of its declared kind.
    ///
    /// What this leaves in `choices` goes into the record, and comes back here when the record is
    /// loaded: so it pins whatever might not be found again, such as a board's rows. Pinned values
    /// that aren't declared settings are never remembered for the next game.
    fn prepare(
        choices: &mut Choices,
        chance: &mut Chance,
        home: &Home,
    ) -> Result<Self::Kit, Failure>;

    /// A computer's move. Unless a game knows better, any legal one.
    fn bot(_kit: &Self::Kit, mind: Mind<Self>) -> Result<Self::Move, Failure> {
        let stuck = || Failure::Failed("The computer has no move.".to_owned());
        mind.chance.pick(&Self::moves(mind.view)).cloned().ok_or_else(stuck)
    }

    /// Slow work that a computer of this level needs done before the game starts.
    fn warm_up(_kit: &Self::Kit, _level: Level, _progress: &Progress) -> Result<(), Failure> {
        Ok(())
    }

    /// What to call a seat whose player has no name. A game that says never asks for one.
    fn seat_name(_kit: &Self::Kit, _seat: Seat) -> Option<String> {
        None
    }

    /// The clock that a person's next move runs against, if there is one.
    fn race(&self) -> Option<Race> {
        None
    }
}

/// All that a bot has to go on.
pub struct Mind<'a, G: Game> {
    pub level: Level,
    pub seat: Seat,
    pub view: &'a G::View,
    pub events: &'a [G::Event],
    pub chance: &'a mut Chance,
    pub progress: &'a Progress,
}
