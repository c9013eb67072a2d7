//! What awaits the player while they do something else: a table that is filling, and in a public
//! arcade their challenges, their turns, and others who want a game.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use super::lobby::{names_in_words, title_of};
use super::{Arcade, Start};
use crate::active_game::{ActiveGame, Peers, TableStep};
use crate::engine::Failure;
use crate::engine::grammar::{capitalised, count};
use crate::net::overview::{Status, TableSummary};
use crate::net::{Code, Destination, Following, Invite};

/// An arcade and its front end share one.
#[derive(Clone, Default)]
pub struct Agenda(Rc<RefCell<Pending>>);

#[derive(Default)]
struct Pending {
    /// A table at which the player has a seat, and has yet to play.
    table: Option<ActiveGame>,
    has_had_a_table: bool,
    /// With the address of the server that it follows.
    following: Option<(String, Following)>,
    /// The words of the headlines that aren't news any more.
    told: Vec<String>,
}

/// One thing for the menu to offer.
#[derive(Clone)]
pub struct Headline {
    pub subject: Subject,
    pub words: String,
    pub start: Start,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    /// The player's table has filled. At a timed one, the time is running.
    TableReady {
        is_timed: bool,
    },
    TableWaiting,
    TableClosed,
    /// The challenger is waiting at the table.
    ChallengeNow,
    ChallengeByCorrespondence,
    Turn,
    Result,
    FreeSeat,
}

impl Subject {
    pub const fn verb(self) -> &'static str {
        match self {
            Self::TableReady { .. } | Self::Turn => "play",
            Self::TableWaiting | Self::TableClosed | Self::Result => "look",
            Self::ChallengeNow | Self::ChallengeByCorrespondence => "answer",
            Self::FreeSeat => "join",
        }
    }

    /// Whether it is worth telling in the middle of another game.
    pub const fn interrupts(self) -> bool {
        matches!(self, Self::TableReady { .. } | Self::TableClosed | Self::ChallengeNow)
    }
}

impl Agenda {
    /// There is room for one, so an earlier table is left as if by Esc.
    pub fn keep_table(&self, table: ActiveGame) {
        let mut pending = self.0.borrow_mut();
        (pending.table, pending.has_had_a_table) = (Some(table), true);
    }

    pub fn has_had_a_table(&self) -> bool {
        self.0.borrow().has_had_a_table
    }

    pub fn take_table(&self) -> Result<ActiveGame, Failure> {
        let none = || Failure::Failed("You have no table waiting.".to_owned());
        self.0.borrow_mut().table.take().ok_or_else(none)
    }

    pub fn table_code(&self) -> Option<Code> {
        Some(self.0.borrow().table.as_ref()?.peers()?.code().clone())
    }

    /// The most pressing first.
    pub fn headlines(&self) -> Vec<Headline> {
        let (own, pending) = (self.table_code(), self.0.borrow());
        let mut headlines = Vec::from_iter(pending.table.as_ref().and_then(of_own_table));
        if let Some((server, following)) = &pending.following {
            let mut tables = following.tables();
            tables.retain(|table| Some(&table.code) != own.as_ref());
            headlines.extend(of_server(server, &tables));
        }
        headlines.sort_by_key(|headline| headline.subject == Subject::TableWaiting);
        headlines
    }

    /// Listens to the waiting table, and returns the headlines that are new since the last time.
    pub fn news(&self) -> Vec<Headline> {
        let closed = self.0.borrow_mut().listen().err().map(|why| Headline {
            subject: Subject::TableClosed,
            words: format!("Your table has closed. {why}"),
            start: Start::Menu,
        });
        let mut news = self.headlines();
        let latest = news.iter().map(|headline| headline.words.clone()).collect();
        let told = std::mem::replace(&mut self.0.borrow_mut().told, latest);
        news.retain(|headline| !told.contains(&headline.words));
        news.into_iter().chain(closed).collect()
    }
}

impl Pending {
    /// Stops as the game starts, so that all of it is left for the player to see.
    fn listen(&mut self) -> Result<(), Failure> {
        while let Some(table) = &mut self.table
            && table.peers().and_then(Peers::invitation).is_some()
        {
            match table.step(Instant::now()) {
                Ok(TableStep::Waiting | TableStep::Busy | TableStep::Over | TableStep::Person) => {
                    break;
                }
                Ok(_) => {}
                Err(why) => {
                    self.table = None;
                    return Err(why);
                }
            }
        }
        Ok(())
    }
}

fn of_own_table(table: &ActiveGame) -> Option<Headline> {
    let (peers, game) = (table.peers()?, table.game.info.name);
    let is_timed = table.game.is_race || peers.terms().clock.is_some();
    let (subject, words) = match peers.invitation() {
        Some(_) => (Subject::TableWaiting, format!("Your table for {game} is waiting")),
        None => (Subject::TableReady { is_timed }, format!("Your table for {game} is ready")),
    };
    Some(Headline { subject, words, start: Start::WaitingTable })
}

fn of_server(server: &str, tables: &[TableSummary]) -> Vec<Headline> {
    let with = |status| tables.iter().filter(move |table| table.status == status);
    let seat_at = |table: &TableSummary| {
        let invite = Invite { address: server.to_owned(), code: table.code.clone(), key: None };
        Start::Connect(Destination::Invited(invite))
    };
    let lobby = || Start::Lobby(server.to_owned());
    let challenges = with(Status::Challenged).map(|table| Headline {
        subject: match table.terms.days {
            Some(_) => Subject::ChallengeByCorrespondence,
            None => Subject::ChallengeNow,
        },
        words: format!("{} challenges you to {}", first_name(table), title_of(&table.title)),
        start: lobby(),
    });
    let counted = |status, subject, words: &str| {
        let tables: Vec<_> = with(status).collect();
        let start = if let [only] = tables[..] { seat_at(only) } else { lobby() };
        let words = format!("{words} {}", count(tables.len(), "game"));
        (!tables.is_empty()).then_some(Headline { subject, words, start })
    };
    let free_seats = with(Status::SeatFree).map(|table| {
        let pace = if table.terms.days.is_some() { " by correspondence" } else { "" };
        let words = format!("{} wants {}{pace}", first_name(table), title_of(&table.title));
        Headline { subject: Subject::FreeSeat, words, start: seat_at(table) }
    });
    let turns = counted(Status::YourTurn, Subject::Turn, "Your turn in");
    let results = counted(Status::Over, Subject::Result, "A result in");
    let mut all: Vec<_> = challenges.chain(turns).chain(results).chain(free_seats).collect();
    all.sort_by_key(|headline| !headline.subject.interrupts());
    all
}

fn first_name(table: &TableSummary) -> String {
    match names_in_words(table.others.iter().take(1)) {
        name if table.others.first() == Some(&name) => name,
        somebody => capitalised(&somebody),
    }
}

impl Arcade {
    /// For a person in a public arcade, once the front end can be woken. If it fails, the lobby
    /// still has everything.
    pub fn follow_own_server(&self) {
        let server = self.reach.only_server().filter(|_| self.permissions.interrupt);
        let follow = |server: String| {
            let following = self.connector().ok()?.follow(&server).ok()?;
            Some((server, following))
        };
        self.agenda.0.borrow_mut().following = server.and_then(follow);
    }
}
