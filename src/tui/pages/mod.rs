//! The pages around the games.

mod bookshelf;
mod cabinet;
mod challenge;
mod chooser;
mod connect;
mod course;
mod daily;
mod gallery;
mod history;
mod lobby;
mod marquee;
mod menu;
mod message;
mod question;
mod saved;
mod settings;
mod setup;
mod shelf;
mod trophies;

use self::bookshelf::BookshelfPage;
use self::chooser::Chooser;
use self::connect::Connecting;
use self::course::CoursePage;
use self::daily::DailyPage;
use self::history::HistoryPage;
pub use self::menu::Menu;
pub use self::message::Message;
use self::setup::Setup;
use super::page::{Context, Go, Page};
use super::play::Play;
use super::reference::{Help, Replaying, ScoreBoard};
use crate::arcade::saving::Reopened;
use crate::arcade::{Plan, Start};
use crate::art::sound::Cue;
use crate::engine::{Choices, Failure};
use crate::playable::{AnyGame, Puzzles};
use crate::store::SeatFile;

/// The page that a visit opens with, over the menu. Nothing has been drawn yet, so a server is
/// waited for here, and any trouble with it is told on an ordinary terminal.
pub fn first(cx: &mut Context, start: Start) -> Result<Option<Box<dyn Page>>, Failure> {
    match start {
        Start::Menu => Ok(None),
        Start::Connect(destination) if !cx.arcade.must_ask_name(&destination) => {
            let client = cx.arcade.connector()?.connect(destination)?;
            let active = cx.arcade.sit_down(client)?;
            Ok(Some(Box::new(Play::new(cx, active))))
        }
        start => open(cx, start).map(Some),
    }
}

pub fn open(cx: &mut Context, start: Start) -> Result<Box<dyn Page>, Failure> {
    Ok(match start {
        Start::Menu => Box::new(Menu::default()),
        Start::Setup(plan) if is_new_to_a_course(cx, plan.game) => {
            return open(cx, Start::Puzzles(plan));
        }
        Start::Puzzles(plan) => match plan.game.info.puzzles {
            Some(Puzzles::Course(course)) => Box::new(CoursePage::new(plan, course)),
            _ => {
                let plan = cx.arcade.plan_puzzles(plan)?;
                return open(cx, Start::Play(plan));
            }
        },
        Start::History(only) => Box::new(HistoryPage::new(cx, only)),
        Start::Setup(plan) => match (&plan.game.info.pictured, &plan.game.info.bookshelf) {
            (Some(pictured), _) => Box::new(Chooser::new(cx, plan, pictured)),
            (_, Some(shelf)) => Box::new(BookshelfPage::new(cx, plan, shelf)),
            _ => Box::new(Setup::new(cx, plan)),
        },
        Start::Play(plan) => match cx.arcade.large_solve(&plan)? {
            Some(solve) => Box::new(Message::of_large_solve(solve, plan)),
            None => deal(cx, &plan)?,
        },
        Start::Daily(daily) => Box::new(DailyPage::new(daily)),
        Start::Connect(destination) => connect::set_out(cx, destination)?,
        Start::Lobby(address) => lobby::open(cx, &address),
        Start::Resume(paths) => match &paths[..] {
            [] => Box::new(Message::new("There is no unfinished game to resume.")),
            [path, others @ ..] if SeatFile::is_at(path) => {
                Box::new(Connecting::to_kept_seat(cx, path, others)?)
            }
            [path, ..] => match cx.arcade.reopen(path)? {
                Reopened::Whole(active) => Box::new(Play::new(cx, active)),
                Reopened::Instead(active, offer) => Box::new(Message::offering(active, offer)),
            },
        },
        Start::Replay(path) => {
            let whole = cx.arcade.read(&path)?.whole()?;
            Box::new(Replaying::new(cx, &whole)?)
        }
        Start::ReplayOf(record) => {
            Box::new(Replaying::new(cx, &cx.arcade.load(*record)?.whole()?)?)
        }
        Start::WaitingTable => {
            let active = cx.arcade.agenda.take_table()?;
            Box::new(Play::new(cx, active))
        }
        Start::Enter { record, line } => {
            let active = cx.arcade.read(&record)?.whole()?;
            Box::new(Play::to_answer(cx, active, line)?)
        }
    })
}

fn deal(cx: &mut Context, plan: &Plan) -> Result<Box<dyn Page>, Failure> {
    let active = cx.arcade.deal(plan)?;
    Ok(Box::new(Play::new(cx, active)))
}

/// A game with numbered puzzles starts with those, until it has been played in another way.
fn is_new_to_a_course(cx: &mut Context, game: &AnyGame) -> bool {
    matches!(game.info.puzzles, Some(Puzzles::Course(_)))
        && !cx.arcade.setups().games.contains_key(game.info.id)
}

/// Opens what `resume` would, given this word.
fn resume(cx: &mut Context, which: &str) -> Result<Go, Failure> {
    let start = cx.arcade.find_save(which)?;
    open(cx, start).map(Go::Open)
}

/// Goes to a game's setup, as from the menu.
fn insert_tokens(cx: &mut Context, game: &'static AnyGame) -> Result<Go, Failure> {
    cx.play(game, vec![Cue::COIN]);
    let plan = cx.arcade.plan(game, &Choices::default())?;
    open(cx, Start::Setup(plan)).map(Go::Open)
}
