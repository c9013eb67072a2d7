//! One table for a test: in this process, with a known seed and on a clock of its own.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::mpsc::Receiver;

use super::ServerKind;
use super::disk::Disk;
use super::journal::Journal;
use super::outbox::{EncodedMessage, Outbox};
use super::room::{Applicant, Room, RoomParts};
use crate::engine::{Failure, Runner, Seat, Seed};
use crate::net::link::{Link, News, Seated};
use crate::net::wire::{self, Hello, Message, Request, TableRequest};

/// A client counts a clock down from when it was told of it. That is never reached from here.
const HEAD_START: Duration = Duration::from_secs(86_400);

#[derive(Clone)]
pub struct SimulatedServer(Arc<Mutex<Table>>);

struct Table {
    room: Option<Room>,
    seed: Seed,
    folder: PathBuf,
    now: Instant,
    has_chosen: Arc<AtomicBool>,
    clients: BTreeMap<Seat, (Receiver<EncodedMessage>, VecDeque<News>)>,
}

struct SimulatedLink(SimulatedServer, Seat);

impl SimulatedServer {
    /// `folder` is for the table's journal.
    pub fn new(seed: Seed, folder: &Path) -> Self {
        Self(Arc::new(Mutex::new(Table {
            room: None,
            seed,
            folder: folder.to_owned(),
            now: Instant::now() + HEAD_START,
            has_chosen: Arc::default(),
            clients: BTreeMap::new(),
        })))
    }

    fn table(&self) -> MutexGuard<'_, Table> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes the next free seat. The first hello creates the table, whatever later ones ask for.
    pub(in crate::net) fn seat(&self, hello: Hello) -> Result<Seated, Failure> {
        let (mut guard, (outbox, lines)) = (self.table(), Outbox::new(0));
        let table = &mut *guard;
        let room = table.room.take().map_or_else(|| table.create(hello.request), Ok)?;
        let room = table.room.insert(room);
        let seat =
            room.seat_for(&hello.secret, Applicant { name: hello.name, ..Applicant::default() })?;
        room.connect(seat, outbox, table.now);
        table.clients.insert(seat, (lines, VecDeque::new()));
        table.catch_up();
        drop(guard);
        let link = SimulatedLink(self.clone(), seat);
        match (link.news(), link.news()) {
            (Some(News::Welcome(welcome)), Some(News::State(state, _))) => {
                Ok(Seated { link: Box::new(link), welcome, state })
            }
            _ => Err(Failure::Failed("The table gave no welcome.".to_owned())),
        }
    }

    /// Lets time pass, and then tells everybody how things stand.
    pub fn wait(&self, time: Duration) {
        let mut table = self.table();
        let until = table.now + time;
        loop {
            let due = table.room.as_ref().and_then(Room::next_deadline);
            table.now =
                due.filter(|due| *due > table.now).unwrap_or(until).min(until).max(table.now);
            table.has_chosen.store(true, Ordering::Relaxed);
            table.catch_up();
            if table.now >= until {
                return;
            }
        }
    }
}

impl Table {
    fn create(&self, request: TableRequest) -> Result<Room, Failure> {
        crate::store::make_folder(&self.folder)?;
        let has_chosen = Arc::clone(&self.has_chosen);
        let runner = Runner::Queued(Arc::new(move |work| {
            work();
            has_chosen.store(true, Ordering::Relaxed);
        }));
        let journal = Journal::new(self.folder.join("table"), Disk::new(&self.folder).0);
        let (code, seed) = ("0000000000000000".parse()?, Some(self.seed));
        let standings = Default::default();
        let place = RoomParts { code, journal, runner, kind: ServerKind::Public, seed, standings };
        let (wanted, players, terms) = request.table().ok_or(Failure::Stopped)?;
        Ok(Room::create(&wanted, players, terms, place)?)
    }

    /// Lets the computers move, passing over their pauses, and hands out what has been said.
    fn catch_up(&mut self) {
        let Some(room) = &mut self.room else { return };
        loop {
            for (lines, news) in self.clients.values_mut() {
                let messages = std::iter::from_fn(|| lines.try_recv().ok());
                let messages = messages.filter_map(|line| wire::parse(line.as_bytes()).ok());
                news.extend(messages.filter_map(|message| News::of(message, self.now)));
            }
            let pause = room.next_deadline().filter(|due| *due > self.now && room.awaits_nobody());
            if !self.has_chosen.swap(false, Ordering::Relaxed) {
                let Some(pause_ends) = pause else { return };
                self.now = pause_ends;
            }
            room.go_on(self.now);
        }
    }
}

impl Link for SimulatedLink {
    fn send(&self, request: &Request) {
        let mut table = self.0.table();
        let now = table.now;
        if let Some(room) = &mut table.room
            && let Err(why) = room.handle(self.1, request.clone(), now)
        {
            room.tell(self.1, &Message::Refused(why.to_string()));
        }
        table.catch_up();
    }

    fn news(&self) -> Option<News> {
        self.0.table().clients.get_mut(&self.1)?.1.pop_front()
    }
}
