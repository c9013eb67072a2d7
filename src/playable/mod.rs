//! How a game plugs into the arcade.
//!
//! A game supplies its rules ([`Game`]), its words ([`Text`]), its picture ([`Screen`]) and the
//! facts about itself ([`Playable`]). Its type is erased here, into a [`Referee`], which holds the
//! secrets, and a [`Presenter`], which sees only what one seat may. They speak in [`Update`]s, the
//! same whether the referee is in this process or across a network.

mod any_game;
mod any_view;
mod bookshelf;
mod capabilities;
mod columns;
pub mod command;
mod coverage;
mod deadline;
mod info;
mod passage;
mod pictured;
mod presenter;
mod puzzles;
mod referee;
mod roster;
mod screen;
pub mod setting;
mod summary;
mod text;
mod tool;
mod trophy;

pub use any_game::{AnyGame, PreparedGame, RULE_FILE};
pub use any_view::AnyView;
pub use bookshelf::{Book, Bookshelf};
pub use capabilities::{Adventure, LongSolve, Race};
pub use columns::{columns, glossary};
pub use command::{Command, Key};
pub use coverage::{Content, Coverage, Parts};
pub use deadline::{Clock, Deadline};
pub use info::{DailyRules, Info, Par, Preset, Seating};
pub use passage::{Log, Passage};
pub use pictured::{PictureRow, PicturedSetup};
pub use presenter::{Presenter, Reply};
pub use puzzles::{Course, PuzzleRequest, Puzzles};
pub use referee::{Referee, Update};
pub use roster::Roster;
pub use screen::{Beat, Moment, Phase, Response, Screen, ScreenContext};
pub use setting::{Role, Setting, Suggestion, Values};
pub use summary::{Attempt, Figure, Performance, Sequel, Summary};
pub use text::{Audience, Read, Reading, Recall, Text, TextContext, Then};
pub use tool::{AfterTool, Tool, ToolContext, ToolPlace};
pub use trophy::{Collection, Rewards, Trophy};

use crate::engine::{Chance, Choices, Failure, Game, Level, Player, Progress, Seat};
use crate::store::Home;
pub use crate::store::scores::{Order, Ranking};

/// Ties a game's rules to its text, its screen and its computer player.
pub trait Playable: Game {
    const INFO: &'static Info;
    const REWARDS: Rewards<Self> = Rewards::of(&[]);
    const RACE: Option<Race<Self>> = None;
    const LONG_SOLVE: Option<LongSolve<Self>> = None;
    const ADVENTURE: Option<Adventure<Self>> = None;

    type Text: Text<Self>;
    type Screen: Screen<Self>;

    /// Turns settings into a setup. Every declared setting has a value of its declared kind.
    ///
    /// What this leaves in `choices` goes into the record, and comes back here when the record is
    /// loaded: so it pins whatever might not be found again, such as a board's rows. Pinned values
    /// that aren't declared settings are never remembered for the next game.
    fn prepare(
        choices: &mut Choices,
        players: &[Player],
        chance: &mut Chance,
        home: &Home,
    ) -> Result<Self::Setup, Failure>;

    /// A computer's move. Unless a game knows better, any legal one.
    fn bot(_setup: &Self::Setup, input: BotInput<Self>) -> Result<Self::Move, Failure> {
        let stuck = || Failure::Failed("The computer has no move.".to_owned());
        input.chance.pick(&Self::moves(input.view)).cloned().ok_or_else(stuck)
    }

    /// What to call a seat whose player has no name. A player who gets one isn't asked for theirs.
    fn seat_name(_setup: &Self::Setup, _seat: Seat, _audience: &Audience) -> Option<String> {
        None
    }
}

/// All that a bot has to go on.
pub struct BotInput<'a, G: Game> {
    pub level: Level,
    pub seat: Seat,
    pub view: &'a G::View,
    pub events: &'a [G::Event],
    pub chance: &'a mut Chance,
    pub progress: &'a Progress,
}
