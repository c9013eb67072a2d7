//! The pages around the games.

mod bookshelf;
mod chooser;
mod connect;
mod daily;
mod gallery;
mod help;
mod lobby;
mod marquee;
mod menu;
mod message;
mod question;
mod replay;
mod saved;
mod scores;
mod settings;
mod setup;
mod trophies;

use self::bookshelf::BookshelfPage;
use self::chooser::Chooser;
use self::connect::Connecting;
use self::daily::DailyPage;
pub use self::help::Help;
pub use self::menu::Menu;
pub use self::message::Message;
pub use self::replay::Replaying;
pub use self::scores::ScoreBoard;
use self::setup::Setup;
use super::page::{Context, Go, Page};
use super::play::Play;
use crate::engine::Failure;
use crate::front::Start;
use crate::front::round::Round;
use crate::front::saving::Reopened;
use crate::store::SeatFile;

/// The page that a visit opens with, over the menu. Nothing has been drawn yet, so a server is
/// waited for here, and any trouble with it is told on an ordinary terminal.
pub fn first(cx: &mut Context, start: Start) -> Result<Option<Box<dyn Page>>, Failure> {
    match start {
        Start::Menu => Ok(None),
        Start::Connect(destination) if !cx.visit.must_ask_name(&destination) => {
            let round = Round::remote(cx.visit, cx.visit.connector()?.connect(destination)?)?;
            Ok(Some(Box::new(Play::new(cx, round))))
        }
        start => open(cx, start).map(Some),
    }
}

pub fn open(cx: &mut Context, start: Start) -> Result<Box<dyn Page>, Failure> {
    Ok(match start {
        Start::Menu => Box::new(Menu::default()),
        Start::Setup(plan) => match (&plan.game.info.pictured, &plan.game.info.bookshelf) {
            (Some(pictured), _) => Box::new(Chooser::new(cx, plan, pictured)),
            (_, Some(shelf)) => Box::new(BookshelfPage::new(cx, plan, shelf)),
            _ => Box::new(Setup::new(cx, plan)),
        },
        Start::Play(plan) => {
            let round = cx.visit.deal(&plan)?;
            Box::new(Play::new(cx, round))
        }
        Start::Daily(daily) => Box::new(DailyPage::new(cx, daily)?),
        Start::Connect(destination) => connect::set_out(cx, destination)?,
        Start::Lobby(address) => lobby::open(cx, &address),
        Start::Resume(paths) => match &paths[..] {
            [] => Box::new(Message::new("There is no unfinished game to resume.")),
            [path, others @ ..] if SeatFile::is_at(path) => {
                Box::new(Connecting::to_kept_seat(cx, path, others)?)
            }
            [path, ..] => match cx.visit.reopen(path)? {
                Reopened::Whole(round) => Box::new(Play::new(cx, round)),
                Reopened::Instead(round, offer) => Box::new(Message::offering(round, offer)),
            },
        },
        Start::Replay(path) => {
            let whole = cx.visit.read(&path)?.whole()?;
            Box::new(Replaying::new(cx, &whole)?)
        }
        Start::Enter { record, line } => {
            let round = cx.visit.read(&record)?.whole()?;
            Box::new(Play::to_answer(cx, round, line)?)
        }
    })
}

/// Opens what `resume` would, given this word.
fn resume(cx: &mut Context, which: &str) -> Result<Go, Failure> {
    let start = cx.visit.find_save(which)?;
    open(cx, start).map(Go::Open)
}
