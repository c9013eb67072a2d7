//! All of a server's games, by their codes.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::{Instant, SystemTime};

use tokio::sync::mpsc::Receiver;
use tokio::sync::watch;

use super::ServerKind;
use super::agendas::{Agendas, Followers};
use super::disk::Disk;
use super::journal::Journal;
use super::log::Log;
use super::origin::Origin;
use super::outbox::{EncodedMessage, Outbox};
use super::pool::Pool;
use super::room::{Applicant, Room, RoomParts};
use super::sealed_room::SealedRoom;
use super::shared_log;
use super::standings::Standings;
use crate::engine::grammar::count;
use crate::engine::text::player_name;
use crate::engine::{Failure, Refusal, Seat};
use crate::net::overview::{Overview, TableSummary};
use crate::net::wire::{Hello, Listing, Message, Opponent, Request, TableRequest, Terms};
use crate::net::{Code, Secret, VisitorKey};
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
    kind: ServerKind,
    pool: Pool,
    pub disk: Disk,
    pub log: Log,
    pub standings: Standings,
    pub followers: Followers,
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
    Table(Pass, Receiver<EncodedMessage>),
    /// This is all that there is to say.
    Answered(Box<Message>),
    Following(watch::Receiver<Vec<TableSummary>>),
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
    pub fn open(folder: &Path, kind: ServerKind, pool: Pool, disk: Disk) -> Result<Self, Failure> {
        let lock = make_folder(folder)
            .and_then(|()| File::create(folder.join(".lock")))
            .map_err(|error| unwritable(folder, &error))?;
        lock.try_lock().map_err(|_| {
            Failure::Failed(format!(
                "Another server is using {}. Stop it, or give this one its own ARCADE_HOME.",
                folder.display()
            ))
        })?;
        shared_log::recover(folder).map_err(|error| unwritable(folder, &error))?;
        let mut lobby = Self {
            rooms: HashMap::new(),
            sealed: HashMap::new(),
            folder: folder.to_owned(),
            kind,
            pool,
            disk,
            log: kind.log(),
            standings: Standings::open(folder),
            followers: Followers::default(),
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

    fn place(&self, code: &Code) -> RoomParts {
        let path = self.folder.join(format!("{code}.{}", Journal::EXTENSION));
        let (journal, runner) = (Journal::new(path, self.disk.clone()), self.pool.runner(code));
        let standings = self.standings.clone();
        RoomParts { code: code.clone(), journal, runner, kind: self.kind, seed: None, standings }
    }

    fn take_up(&mut self, place: RoomParts) -> Result<(), Failure> {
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
        let applicant = Applicant {
            name: player_name(&hello.name)?,
            origin: origin.or(hello.visitor.and_then(Origin::of)),
            key: hello.credential.map(|credential| credential.key),
        };
        let key = applicant.key.as_ref();
        let answer = match hello.request {
            TableRequest::List { whole: false } => Message::Tables(self.listings(now)),
            TableRequest::List { whole: true } => Message::Lobby(self.overview(key, now)),
            TableRequest::Replay(id) => {
                let gone = || Refusal::new("That game is no longer among the recent ones.");
                Message::Record(Box::new(self.standings.record(id).ok_or_else(gone)?))
            }
            TableRequest::Decline(code) => self.decline(&code, key).map(|()| Message::Declined)?,
            TableRequest::Follow {} if origin.is_some() => {
                return Err(Refusal::new("Only a client on this machine can follow.").into());
            }
            TableRequest::Follow {} => {
                let agendas = Agendas::of(self.rooms.values());
                return Ok(Admission::Following(self.followers.add(applicant.key, &agendas)));
            }
            TableRequest::Watch(code) => return self.add_watcher(code, now),
            TableRequest::Join(code) => {
                self.check_share_for_joining(&code, key)?;
                return self.give_seat(code, &hello.secret, applicant, now);
            }
            request @ TableRequest::Create { .. } => {
                let code = self.create(request, &applicant)?;
                return self.give_seat(code, &hello.secret, applicant, now);
            }
        };
        Ok(Admission::Answered(Box::new(answer)))
    }

    fn new_outbox(&mut self) -> (Outbox, Receiver<EncodedMessage>) {
        self.connections += 1;
        Outbox::new(self.connections)
    }

    fn give_seat(
        &mut self,
        code: Code,
        secret: &Secret,
        applicant: Applicant,
        now: Instant,
    ) -> Result<Admission, Rejection> {
        let (outbox, outgoing) = self.new_outbox();
        let connection = outbox.connection;
        self.unseal(&code, secret, now)?;
        self.note_change(&code);
        let seat = match (self.rooms.get_mut(&code), self.sealed.get_mut(&code)) {
            (Some(room), _) => {
                let seat = room.seat_for(secret, applicant)?;
                room.connect(seat, outbox, now);
                seat
            }
            (None, Some(sealed)) => sealed.admit_host(secret, outbox)?,
            (None, None) => return Err(Rejection::WrongCode),
        };
        self.log.line(format_args!("game {} seat {seat} connected", tag(&code)));
        Ok(Admission::Table(Pass { code, seat: Some(seat), connection }, outgoing))
    }

    fn create(&mut self, request: TableRequest, creator: &Applicant) -> Result<Code, Rejection> {
        let opponent = match &request {
            TableRequest::Create { opponent, .. } => opponent.clone(),
            _ => None,
        };
        let (wanted, players, terms) = request.table().ok_or(Rejection::WrongCode)?;
        self.check_creator(creator, terms, opponent.as_ref())?;
        self.make_way(creator.origin)?;
        let code = Code::new()?;
        let mut room = Room::create(&wanted, players, terms, self.place(&code))?;
        opponent.map(|opponent| room.challenge(opponent)).transpose()?;
        self.log.line(format_args!("game {} of {} was created", tag(&code), room.game()));
        self.rooms.insert(code.clone(), room);
        Ok(code)
    }

    /// A challenge or a game by correspondence needs a key, and counts against its limits.
    fn check_creator(
        &self,
        Applicant { name, key, .. }: &Applicant,
        terms: Terms,
        opponent: Option<&Opponent>,
    ) -> Result<(), Refusal> {
        if terms.days.is_none() && opponent.is_none() {
            return Ok(());
        }
        let no_key = "Challenges and games by correspondence are for visitors with an SSH key.";
        let (key, agendas) = (key.as_ref().ok_or(Refusal::new(no_key))?, self.agendas());
        if name.is_empty() {
            return Err(Refusal::new("Choose a name first, in the settings or with --name."));
        }
        if terms.days.is_some() {
            agendas.check_share(key)?;
            agendas.check_room_for_correspondence()?;
        }
        opponent.map_or(Ok(()), |opponent| agendas.check_challenge(key, opponent))
    }

    fn check_share_for_joining(
        &self,
        code: &Code,
        key: Option<&VisitorKey>,
    ) -> Result<(), Refusal> {
        match self.rooms.get(code).zip(key) {
            Some((room, key)) if room.is_by_correspondence() && room.seat_of(key).is_none() => {
                self.agendas().check_share(key)
            }
            _ => Ok(()),
        }
    }

    fn decline(&mut self, code: &Code, key: Option<&VisitorKey>) -> Result<(), Refusal> {
        let found = self.rooms.get(code).zip(key).filter(|(room, key)| room.may_decline(key));
        let (room, key) = found.ok_or(Refusal::new("That challenge no longer stands."))?;
        self.close(code, if room.challenges(key) { "was declined" } else { "was called off" });
        Ok(())
    }

    fn agendas(&self) -> Agendas<'_> {
        Agendas::of(self.rooms.values())
    }

    /// For before a table is changed. The followers are told a moment later.
    fn note_change(&self, code: &Code) {
        if self.rooms.get(code).is_some_and(Room::is_on_an_agenda) {
            self.followers.note_change();
        }
    }

    pub fn tell_followers(&mut self) {
        self.followers.tell(&Agendas::of(self.rooms.values()));
    }

    fn overview(&self, key: Option<&VisitorKey>, now: Instant) -> Overview {
        Overview {
            tables: self.listings(now),
            yours: self.agendas().own(key),
            recent: self.standings.recent(),
            leaders: self.standings.leaders(),
        }
    }

    fn add_watcher(&mut self, code: Code, now: Instant) -> Result<Admission, Rejection> {
        if self.watchers >= MOST_WATCHERS {
            let why = format!("This server has its limit of {MOST_WATCHERS} watchers.");
            return Err(Refusal::new(why).into());
        }
        let (outbox, outgoing) = self.new_outbox();
        let connection = outbox.connection;
        self.rooms.get_mut(&code).ok_or(Rejection::WrongCode)?.add_watcher(outbox, now)?;
        self.watchers += 1;
        Ok(Admission::Table(Pass { code, seat: None, connection }, outgoing))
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
        if self.kind == ServerKind::Embedded && self.rooms.len() + self.sealed.len() > 0 {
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
        if request != Request::Ping {
            self.note_change(&pass.code);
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
        self.note_change(code);
        if let Some(room) = self.rooms.get_mut(code) {
            room.go_on(now);
        }
    }

    pub fn leave(&mut self, pass: &Pass, now: Instant) {
        self.note_change(&pass.code);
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

    /// Ends the games whose days have run out, and removes those that have been abandoned.
    pub fn sweep(&mut self, now: SystemTime) {
        self.rooms.values_mut().for_each(|room| room.follow_the_calendar(now));
        self.followers.note_change();
        self.standings.troubles().iter().for_each(|trouble| self.log.line(trouble));
        let abandoned = self.rooms.iter().filter(|(_, room)| room.is_abandoned(now));
        // A host who resumes after a long time away is about to connect.
        let abandoned =
            abandoned.filter(|_| self.kind == ServerKind::Public).map(|(code, _)| code.clone());
        for code in abandoned.collect::<Vec<_>>() {
            self.close(&code, "was abandoned");
        }
    }

    fn close(&mut self, code: &Code, why: &str) {
        self.note_change(code);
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
mod correspondence_tests;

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
            opponent: None,
        };
        let hello = Hello {
            credential: None,
            visitor: None,
            protocol: 1,
            secret: Secret::new().unwrap(),
            name: String::new(),
            request,
        };
        match lobby.admit(hello, Origin::of(address.parse().unwrap()), Instant::now())? {
            Admission::Table(pass, _) => Ok(pass),
            _ => unreachable!(),
        }
    }

    pub fn quiet(folder: &Path) -> Lobby {
        let (pool, disk) = (Pool::start().unwrap().0, Disk::new(folder).0);
        let mut lobby = Lobby::open(folder, ServerKind::Embedded, pool, disk).unwrap();
        // Opened as a public one, it would write its log over the tests' output.
        lobby.kind = ServerKind::Public;
        for code in fs::read_dir(folder).unwrap().flatten().filter_map(|it| code_of(&it.path())) {
            lobby.take_up(lobby.place(&code)).unwrap();
        }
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
