//! The pages around the games.

mod connect;
mod gallery;
mod help;
mod marquee;
mod menu;
mod message;
mod replay;
mod saved;
mod scores;
mod settings;
mod setup;

use std::path::Path;

use self::connect::Connecting;
pub use self::help::Help;
pub use self::menu::Menu;
pub use self::message::Message;
pub use self::replay::Replaying;
pub use self::scores::ScoreBoard;
use self::setup::Setup;
use super::page::{Context, Page};
use super::play::Play;
use crate::engine::{Failure, Record};
use crate::front::Start;
use crate::front::round::Round;
use crate::front::visit::Reopened;
use crate::store::SeatFile;

/// The page that a visit opens with, over the menu.
pub fn first(cx: &mut Context, start: Start) -> Result<Option<Box<dyn Page>>, Failure> {
    let connector = cx.visit.connector();
    let round = match start {
        Start::Menu => return Ok(None),
        Start::Setup(plan) => return Ok(Some(Box::new(Setup::new(cx, plan)))),
        Start::Resume(path) if !SeatFile::is_at(&path) => return resume(cx, &path).map(Some),
        Start::Replay(path) => return replay(cx, &path).map(Some),
        Start::Enter { record, line } => {
            let round = cx.visit.reopen(&record)?.whole()?;
            return Ok(Some(Box::new(Play::to_answer(cx, round, line)?)));
        }
        Start::Play(plan) => cx.visit.deal(&plan)?,
        Start::Resume(path) => Round::remote(cx.visit, connector.come_back(&path)?)?,
        Start::Host(plan) => {
            Round::remote(cx.visit, connector.create(plan.wish(), &cx.visit.options.venue)?)?
        }
        Start::Join(invite) => Round::remote(cx.visit, connector.join(invite)?)?,
    };
    Ok(Some(Box::new(Play::new(cx, round))))
}

fn resume(cx: &mut Context, path: &Path) -> Result<Box<dyn Page>, Failure> {
    if SeatFile::is_at(path) {
        let (connector, path) = (cx.visit.connector(), path.to_owned());
        return Ok(Box::new(Connecting::new(cx, move || connector.come_back(&path))));
    }
    Ok(match cx.visit.reopen(path)? {
        Reopened::Whole(round) => Box::new(Play::new(cx, round)),
        Reopened::InPart { round, why } => Box::new(Message::offering(why, round)),
    })
}

fn replay(cx: &mut Context, path: &Path) -> Result<Box<dyn Page>, Failure> {
    cx.visit.reopen(path)?.whole()?;
    Ok(Box::new(Replaying::new(cx, Record::read(path)?)?))
}
