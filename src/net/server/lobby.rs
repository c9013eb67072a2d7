//! All of a server's games, by their codes.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime};

use super::Use;
use super::journal::Journal;
use super::log::Log;
use super::origin::Origin;
use super::room::{Outbox, Room};
use crate::engine::text::player_name;
use crate::engine::{Failure, Player, Refusal, Seat};
use crate::net::Code;
use crate::net::wire::{Hello, Request, Wish};
use crate::store::{make_folder, unwritable};

const MOST_GAMES: usize = 4096;
const MOST_GAMES_EACH: usize = 64;

/// Admits clients, and passes their requests to their rooms.
pub struct Lobby {
    rooms: HashMap<Code, Room>,
    folder: PathBuf,
    usage: Use,
    pub log: Log,
    connections: u64,
    /// Keeps a second server from appending to the same files.
    _lock: File,
}

/// A connection's right to a seat. A later connection to the same seat voids it.
pub struct Pass {
    code: Code,
    seat: Seat,
    connection: u64,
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
    pub fn open(folder: &Path, usage: Use) -> Result<Self, Failure> {
        let lock = make_folder(folder)
            .and_then(|()| File::create(folder.join(".lock")))
            .map_err(|error| unwritable(folder, &error))?;
        lock.try_lock().map_err(|_| {
            Failure::Failed(format!(
                "Another server is using {}. Stop it, or give this one its own ARCADE_HOME.",
                folder.display()
            ))
        })?;
        let log = if usage == Use::Public { Log::to_standard_error() } else { Log::default() };
        let mut rooms = HashMap::new();
        for path in fs::read_dir(folder)?.flatten().map(|entry| entry.path()) {
            let Some(code) = code_of(&path) else { continue };
            match Room::reopen(Journal(path)) {
                Ok(room) => drop(rooms.insert(code, room)),
                Err(failure) => log.line(format_args!("a game's file is left alone: {failure}")),
            }
        }
        log.line(format_args!(
            "took up {} from {}",
            crate::engine::grammar::count(rooms.len(), "game"),
            folder.display()
        ));
        Ok(Self { rooms, folder: folder.to_owned(), usage, log, connections: 0, _lock: lock })
    }

    pub fn admit(
        &mut self,
        hello: Hello,
        origin: Option<Origin>,
        outbox: tokio::sync::mpsc::Sender<String>,
    ) -> Result<Pass, Rejection> {
        let name = player_name(&hello.name)?;
        let code = match hello.wish {
            Wish::Join(code) => code,
            Wish::Create { game, seats, mut players, setup } => {
                if players.is_empty() {
                    players = vec![Player::Human; seats.min(Seat::MOST + 1)];
                }
                self.make_way(origin)?;
                let code = Code::new()?;
                let journal = Journal(self.folder.join(format!("{code}.{}", Journal::EXTENSION)));
                let room = Room::create(&game, players, &setup, journal)?;
                self.log.line(format_args!("game {} of {} was created", tag(&code), room.game()));
                self.rooms.insert(code.clone(), room);
                code
            }
        };
        let room = self.rooms.get_mut(&code).ok_or(Rejection::WrongCode)?;
        let seat = room.seat_for(hello.secret, name, origin)?;
        self.connections += 1;
        room.connect(seat, &code, Outbox::new(self.connections, outbox));
        self.log.line(format_args!("game {} seat {seat} connected", tag(&code)));
        Ok(Pass { code, seat, connection: self.connections })
    }

    /// Finds room for one more game. At a limit, the stalest game that nobody would miss goes.
    fn make_way(&mut self, origin: Option<Origin>) -> Result<(), Refusal> {
        if self.usage == Use::Embedded && !self.rooms.is_empty() {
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

    pub fn handle(&mut self, pass: &Pass, request: Request) {
        let Some(room) = self.room(pass) else { return };
        if request == Request::Cancel && room.may_cancel(pass.seat) {
            self.close(&pass.code, "was called off");
        } else {
            room.handle(pass.seat, request);
        }
    }

    pub fn next_deadline(&mut self, pass: &Pass) -> Option<Instant> {
        self.room(pass)?.next_deadline()
    }

    /// Each connection at a table asks, so all but the first may find nothing due.
    pub fn meet_deadline(&mut self, pass: &Pass) {
        let is_due =
            |room: &&mut Room| room.next_deadline().is_some_and(|due| due <= Instant::now());
        self.room(pass).filter(is_due).into_iter().for_each(Room::go_on);
    }

    pub fn leave(&mut self, pass: &Pass) {
        if let Some(room) = self.room(pass) {
            room.disconnect(pass.seat);
            self.log.line(format_args!("game {} seat {} left", tag(&pass.code), pass.seat));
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

    fn room(&mut self, pass: &Pass) -> Option<&mut Room> {
        self.rooms
            .get_mut(&pass.code)
            .filter(|room| room.connection(pass.seat) == Some(pass.connection))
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
    use crate::net::Secret;

    /// Enuk, because a game of it for one starts at once.
    fn create(lobby: &mut Lobby, seats: usize, address: &str) -> Result<Pass, Rejection> {
        let wish = Wish::Create {
            game: "enuk".into(),
            seats,
            players: Vec::new(),
            setup: Default::default(),
        };
        let hello =
            Hello { protocol: 1, secret: Secret::new().unwrap(), name: String::new(), wish };
        lobby.admit(hello, Origin::of(address.parse().unwrap()), tokio::sync::mpsc::channel(8).0)
    }

    fn quiet(folder: &Path) -> Lobby {
        let mut lobby = Lobby::open(folder, Use::Embedded).unwrap();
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
        lobby.leave(&pass);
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
                    lobby.handle(&pass, Request::Move { number: 0, text: "flip a1".into() });
                }
                lobby.leave(&pass);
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
