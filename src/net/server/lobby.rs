//! All of a server's games, by their codes.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime};

use tokio::sync::mpsc::Receiver;

use super::Use;
use super::disk::Disk;
use super::journal::Journal;
use super::log::Log;
use super::origin::Origin;
use super::outbox::{Line, Outbox};
use super::pool::Pool;
use super::room::{Place, Room};
use super::sealed_room::SealedRoom;
use crate::engine::grammar::count;
use crate::engine::text::player_name;
use crate::engine::{Failure, Player, Refusal, Seat};
use crate::net::wire::{Hello, Listing, Message, Proposal, Request, TableRequest, Terms};
use crate::net::{Code, Secret};
use crate::store::{make_folder, unwritable};

const MOST_GAMES: usize = 4096;
const MOST_GAMES_EACH: usize = 64;
/// Watchers leave enough connections for the players of every game.
const MOST_WATCHERS: usize = 2048;
const MOST_LISTED: usize = 100;

/// Admits clients, and passes their requests to their rooms.
pub struct Lobby {
    rooms: HashMap<Code, Room>,
    /// A player's own server has this in place of its room, until a guest is back.
    sealed: HashMap<Code, SealedRoom>,
    folder: PathBuf,
    usage: Use,
    pool: Pool,
    pub disk: Disk,
    pub log: Log,
    connections: u64,
    watchers: usize,
    /// Keeps a second server from appending to the same files.
    _lock: File,
}

/// A connection's right to be at a table. A later connection to the same seat voids it.
pub struct Pass {
    code: Code,
    /// A watcher has none.
    pub seat: Option<Seat>,
    connection: u64,
}

/// What comes of a hello.
pub enum Admission {
    /// With all that the table will have to say.
    Table(Pass, Receiver<Line>),
    Listed(Vec<Listing>),
}

/// Why a client gets no seat.
pub enum Rejection {
    WrongCode,
    Refused(Refusal),
}

impl<T: Into<Refusal>> From<T> for Rejection {
    fn from(why: T) -> Self {
        Self::Refused(why.into())
    }
}

impl Lobby {
    pub fn open(folder: &Path, usage: Use, pool: Pool, disk: Disk) -> Result<Self, Failure> {
        let lock = make_folder(folder)
            .and_then(|()| File::create(folder.join(".lock")))
            .map_err(|error| unwritable(folder, &error))?;
        lock.try_lock().map_err(|_| {
            Failure::Failed(format!(
                "Another server is using {}. Stop it, or give this one its own ARCADE_HOME.",
                folder.display()
            ))
        })?;
        let mut lobby = Self {
            rooms: HashMap::new(),
            sealed: HashMap::new(),
            folder: folder.to_owned(),
            usage,
            pool,
            disk,
            log: usage.log(),
            connections: 0,
            watchers: 0,
            _lock: lock,
        };
        for code in fs::read_dir(folder)?.flatten().filter_map(|entry| code_of(&entry.path())) {
            if let Err(failure) = lobby.take_up(lobby.place(&code)) {
                lobby.log.line(format_args!("a game's file is left alone: {failure}"));
            }
        }
        let games = count(lobby.rooms.len(), "game");
        lobby.log.line(format_args!("took up {games} from {}", folder.display()));
        Ok(lobby)
    }

    fn place(&self, code: &Code) -> Place {
        let path = self.folder.join(format!("{code}.{}", Journal::EXTENSION));
        let (journal, runner) = (Journal::new(path, self.disk.clone()), self.pool.runner(code));
        Place { code: code.clone(), journal, runner, usage: self.usage, seed: None }
    }

    fn take_up(&mut self, place: Place) -> Result<(), Failure> {
        let (code, journal) = (place.code.clone(), place.journal.path.clone());
        match place.journal.read()? {
            Some(contents) => drop(self.rooms.insert(code, Room::reopen(place, contents)?)),
            None => drop(self.sealed.insert(code, SealedRoom { journal, host: None })),
        }
        Ok(())
    }

    /// Opens a sealed game if this is the secret of one of its guests. A host who has been waiting
    /// goes on at the real table.
    fn unseal(&mut self, code: &Code, secret: &Secret, now: Instant) -> Result<(), Failure> {
        let mut place = self.place(code);
        if self.sealed.contains_key(code) && place.journal.unlock(secret)? {
            self.take_up(place)?;
            let host = self.sealed.remove(code).and_then(|sealed| sealed.host);
            if let (Some(room), Some((seat, outbox))) = (self.rooms.get_mut(code), host) {
                room.connect(seat, outbox, now);
            }
        }
        Ok(())
    }

    /// Waits until all that this client's table has written so far is on the disk.
    pub fn saved(&self, pass: &Pass) -> impl Future<Output = ()> + use<> {
        self.disk.clone().reach(self.rooms.get(&pass.code).map(Room::mark).unwrap_or_default())
    }

    pub fn admit(
        &mut self,
        hello: Hello,
        origin: Option<Origin>,
        now: Instant,
    ) -> Result<Admission, Rejection> {
        let name = player_name(&hello.name)?;
        let origin = origin.or(hello.visitor.and_then(Origin::of));
        self.connections += 1;
        let connection = self.connections;
        let (outbox, outgoing) = Outbox::new(connection);
        let code = match hello.request {
            TableRequest::List {} => return Ok(Admission::Listed(self.listings(now))),
            TableRequest::Watch(code) => {
                self.add_watcher(&code, outbox, now)?;
                return Ok(Admission::Table(Pass { code, seat: None, connection }, outgoing));
            }
            TableRequest::Join(code) => code,
            request @ TableRequest::Create { .. } => {
                let (wanted, players, terms) = request.table().ok_or(Rejection::WrongCode)?;
                self.make_way(origin)?;
                self.create(&wanted, players, terms)?
            }
        };
        self.unseal(&code, &hello.secret, now)?;
        let seat = match (self.rooms.get_mut(&code), self.sealed.get_mut(&code)) {
            (Some(room), _) => {
                let seat = room.seat_for(&hello.secret, name, origin)?;
                room.connect(seat, outbox, now);
                seat
            }
            (None, Some(sealed)) => sealed.admit_host(&hello.secret, outbox)?,
            (None, None) => return Err(Rejection::WrongCode),
        };
        self.log.line(format_args!("game {} seat {seat} connected", tag(&code)));
        Ok(Admission::Table(Pass { code, seat: Some(seat), connection }, outgoing))
    }

    fn create(
        &mut self,
        wanted: &Proposal,
        players: Vec<Player>,
        terms: Terms,
    ) -> Result<Code, Refusal> {
        let code = Code::new()?;
        let room = Room::create(wanted, players, terms, self.place(&code))?;
        self.log.line(format_args!("game {} of {} was created", tag(&code), room.game()));
        self.rooms.insert(code.clone(), room);
        Ok(code)
    }

    fn add_watcher(&mut self, code: &Code, outbox: Outbox, now: Instant) -> Result<(), Rejection> {
        if self.watchers >= MOST_WATCHERS {
            let why = format!("This server has its limit of {MOST_WATCHERS} watchers.");
            return Err(Refusal::new(why).into());
        }
        self.rooms.get_mut(code).ok_or(Rejection::WrongCode)?.add_watcher(outbox, now)?;
        self.watchers += 1;
        Ok(())
    }

    fn listings(&self, now: Instant) -> Vec<Listing> {
        let ranked =
            self.rooms.iter().filter_map(|(code, room)| Some((room.rank_in_lobby()?, code, room)));
        let mut open: Vec<_> = ranked.collect();
        open.sort_unstable_by_key(|&(rank, code, _)| (rank, code));
        open.iter().take(MOST_LISTED).map(|(.., room)| room.listing(now)).collect()
    }

    /// Finds room for one more game. At a limit, the stalest game that nobody would miss goes.
    fn make_way(&mut self, origin: Option<Origin>) -> Result<(), Refusal> {
        if self.usage == Use::Embedded && self.rooms.len() + self.sealed.len() > 0 {
            return Err(Refusal::new(
                "This is one player's own game. To host more, run `arcade serve`.",
            ));
        }
        let is_own = |room: &Room| origin.is_some() && room.origin() == origin;
        let has_its_share = origin.is_some()
            && self.rooms.values().filter(|room| is_own(room)).count() >= MOST_GAMES_EACH;
        let limit = match self.rooms.len() {
            _ if has_its_share => format!("{MOST_GAMES_EACH} games from your address"),
            MOST_GAMES.. => format!("{MOST_GAMES} games"),
            _ => return Ok(()),
        };
        let rivals = self.rooms.iter().filter(|(_, room)| !has_its_share || is_own(room));
        let idle = rivals.filter_map(|(code, room)| Some((room.idle_since()?, code)));
        let full =
            || Refusal::new(format!("This server has its limit of {limit}. Try again later."));
        let stalest = idle.min_by_key(|(since, _)| *since).ok_or_else(full)?.1.clone();
        self.close(&stalest, "made way for another");
        Ok(())
    }

    /// Returns whether that was a move, and was made.
    pub fn handle(&mut self, pass: &Pass, request: Request, now: Instant) -> bool {
        if let Some(sealed) = self.sealed.get_mut(&pass.code) {
            sealed.answer_host(&request);
            return false;
        }
        let Some((room, seat)) = self.seat(pass) else {
            self.answer_watcher(pass, &request);
            return false;
        };
        if request == Request::Cancel && room.may_cancel(seat) {
            self.close(&pass.code, "was called off");
            return false;
        }
        let is_move = matches!(request, Request::Move { .. });
        let done = room.handle(seat, request, now);
        if let Err(why) = &done {
            room.tell(seat, &Message::Refused(why.to_string()));
        }
        is_move && done.is_ok()
    }

    fn answer_watcher(&mut self, pass: &Pass, request: &Request) {
        let answer = match request {
            Request::Ping => Message::Pong,
            _ => Message::Refused("You are only watching.".to_owned()),
        };
        if let Some(room) = self.rooms.get_mut(&pass.code) {
            room.tell_watcher(pass.connection, &answer);
        }
    }

    pub fn next_deadline(&mut self, pass: &Pass) -> Option<Instant> {
        self.seat(pass)?.0.next_deadline()
    }

    pub fn meet_deadline(&mut self, pass: &Pass, now: Instant) {
        if let Some((room, _)) = self.seat(pass) {
            room.meet_deadline(now);
        }
    }

    /// A computer at this table has chosen its move.
    pub fn wake(&mut self, code: &Code, now: Instant) {
        if let Some(room) = self.rooms.get_mut(code) {
            room.go_on(now);
        }
    }

    pub fn leave(&mut self, pass: &Pass, now: Instant) {
        if let Some((room, seat)) = self.seat(pass) {
            room.disconnect(seat, now);
            self.log.line(format_args!("game {} seat {seat} left", tag(&pass.code)));
        } else if let Some(sealed) = self.sealed.get_mut(&pass.code) {
            sealed.host.take_if(|(_, outbox)| outbox.connection == pass.connection);
        } else if pass.seat.is_none() {
            self.watchers -= 1;
            if let Some(room) = self.rooms.get_mut(&pass.code) {
                room.remove_watcher(pass.connection);
            }
        }
    }

    /// Removes the games that have been abandoned.
    pub fn sweep(&mut self, now: SystemTime) {
        let abandoned = self.rooms.iter().filter(|(_, room)| room.is_abandoned(now));
        // A host who resumes after a long time away is about to connect.
        let abandoned =
            abandoned.filter(|_| self.usage == Use::Public).map(|(code, _)| code.clone());
        for code in abandoned.collect::<Vec<_>>() {
            self.close(&code, "was abandoned");
        }
    }

    fn close(&mut self, code: &Code, why: &str) {
        if let Some(room) = self.rooms.remove(code) {
            room.close(&format!("The game {why}."));
            self.log.line(format_args!("game {} {why}", tag(code)));
        }
    }

    fn seat(&mut self, pass: &Pass) -> Option<(&mut Room, Seat)> {
        let (room, seat) = (self.rooms.get_mut(&pass.code)?, pass.seat?);
        (room.connection(seat) == Some(pass.connection)).then_some((room, seat))
    }
}

fn code_of(path: &Path) -> Option<Code> {
    path.extension().filter(|extension| *extension == Journal::EXTENSION)?;
    path.file_stem()?.to_str()?.parse().ok()
}

/// Enough of a code to follow a game through the log, and too little to join it.
fn tag(code: &Code) -> String {
    format!("{:.4}", code.to_string())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    /// Enuk, because a game of it for one starts at once.
    fn create(lobby: &mut Lobby, seats: usize, address: &str) -> Result<Pass, Rejection> {
        let request = TableRequest::Create {
            game: "enuk".into(),
            seats,
            players: Vec::new(),
            setup: Default::default(),
            terms: Terms::default(),
        };
        let hello = Hello {
            visitor: None,
            protocol: 1,
            revision: 0,
            secret: Secret::new().unwrap(),
            name: String::new(),
            request,
        };
        match lobby.admit(hello, Origin::of(address.parse().unwrap()), Instant::now())? {
            Admission::Table(pass, _) => Ok(pass),
            Admission::Listed(_) => unreachable!(),
        }
    }

    fn quiet(folder: &Path) -> Lobby {
        let (pool, disk) = (Pool::start().unwrap().0, Disk::new(folder).0);
        let mut lobby = Lobby::open(folder, Use::Embedded, pool, disk).unwrap();
        lobby.usage = Use::Public;
        lobby
    }

    #[test]
    fn a_game_that_nobody_joined_is_removed_an_hour_after_its_host_left() {
        let folder = tempfile::tempdir().unwrap();
        let mut lobby = quiet(folder.path());
        let pass = create(&mut lobby, 2, "127.0.0.1").ok().unwrap();
        let after = |minutes: u64| SystemTime::now() + Duration::from_secs(60 * minutes);

        lobby.sweep(after(61));
        lobby.leave(&pass, Instant::now());
        lobby.sweep(after(59));
        assert_eq!(lobby.rooms.len(), 1);
        lobby.sweep(after(61));
        assert!(lobby.rooms.is_empty());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "only the lock is left");
    }

    #[test]
    fn one_address_has_a_share_of_the_tables_and_its_unplayed_ones_make_way() {
        let folder = tempfile::tempdir().unwrap();
        let mut lobby = quiet(folder.path());
        for is_played in [false, true] {
            for _ in 0..100 {
                let Ok(pass) = create(&mut lobby, 1, "192.0.2.1") else { continue };
                if is_played {
                    lobby.handle(
                        &pass,
                        Request::Move { number: 0, text: "flip a1".into() },
                        Instant::now(),
                    );
                }
                lobby.leave(&pass, Instant::now());
            }
            assert_eq!(lobby.rooms.len(), MOST_GAMES_EACH);
        }
        drop(lobby);
        let mut restarted = quiet(folder.path());
        let admitted =
            ["192.0.2.1", "192.0.2.2", "::1"].map(|from| create(&mut restarted, 1, from).is_ok());
        assert_eq!(admitted, [false, true, true]);
    }
}
