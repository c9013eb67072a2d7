//! The server, which alone holds the rules and the seed.
//!
//! Its tables are all on one thread. A move takes microseconds, so that is enough for thousands of
//! games, and nothing needs a lock. Only the computers choose elsewhere, in the `pool`, and the
//! journals are synced elsewhere, in `disk`.

mod agendas;
pub(super) mod allowance;
mod connection;
mod disk;
mod journal;
mod lobby;
pub(super) mod log;
pub(super) mod origin;
mod outbox;
mod pool;
mod room;
mod seal;
mod sealed_room;
mod shared_log;
mod simulated;
mod standings;

use std::cell::RefCell;
use std::io;
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::rc::Rc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rustix::process::{Resource, getrlimit};
use tokio::net::TcpStream;
use tokio::runtime::Runtime;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::oneshot;
use tokio::task::{LocalSet, spawn_local};

use self::disk::Disk;
use self::lobby::Lobby;
use self::log::Log;
use self::origin::{Connections, MOST_CONNECTIONS, Origin};
use self::pool::Pool;
pub use self::room::{check_players, check_terms};
pub use self::simulated::SimulatedServer;
use super::address::with_port;
use super::cipher::ServerKey;
use super::{Code, Fingerprint};
use crate::engine::{Failure, files};

const SWEEP_EVERY: Duration = Duration::from_secs(60);
/// However busy the tables are, the visitors' menus are brought up to date no more often.
const TELL_FOLLOWERS_EVERY: Duration = Duration::from_millis(200);
/// How long a server that is stopping waits for the disk.
const SYNCED_WITHIN: Duration = Duration::from_secs(5);
/// Time for the last states to reach their players as the server stops.
const LAST_WORDS: Duration = Duration::from_millis(50);

/// Whose server it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ServerKind {
    /// `arcade serve`: many games, and a log on standard error.
    Public,
    /// Inside a player's arcade: that player's game only, and no log to spoil the screen.
    Embedded,
}

impl ServerKind {
    pub(super) fn log(self) -> Log {
        if self == Self::Public { Log::to_standard_error() } else { Log::default() }
    }
}

pub fn bind(address: &str) -> Result<TcpListener, Failure> {
    bind_for("--listen", &with_port(address))
}

pub(super) fn bind_for(flag: &str, address: &str) -> Result<TcpListener, Failure> {
    TcpListener::bind(address).map_err(|error| {
        let message = format!(
            "Can't listen on {address}: {}. Give {flag} another HOST:PORT; port 0 picks a free one.",
            files::cause(&error)
        );
        match error.kind() {
            io::ErrorKind::InvalidInput => Failure::Unusable(message),
            _ => Failure::Failed(message),
        }
    })
}

/// A runtime for one thread, and the listener as that runtime's own.
pub(super) fn runtime_for(listener: TcpListener) -> io::Result<(Runtime, tokio::net::TcpListener)> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    listener.set_nonblocking(true)?;
    // The standard backlog of 128 is too short for everyone coming back after a restart.
    rustix::net::listen(&listener, MOST_CONNECTIONS as i32)?;
    let _inside = runtime.enter();
    Ok((runtime, tokio::net::TcpListener::from_std(listener)?))
}

/// Stops, and frees its port, when it is dropped.
pub struct Server {
    pub address: SocketAddr,
    pub fingerprint: Fingerprint,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// Takes up the games whose files are in `folder`, and serves them and new ones.
    pub fn start(
        listener: TcpListener,
        key: ServerKey,
        folder: &Path,
        kind: ServerKind,
    ) -> Result<Self, Failure> {
        let (address, fingerprint) = (listener.local_addr()?, key.fingerprint()?);
        let ((disk, syncer), log) = (Disk::new(folder), kind.log());
        thread::spawn(move || {
            syncer.run(|error| log.line(format_args!("can't sync: {}", files::cause(error))));
        });
        let (pool, chosen) = Pool::start()?;
        let lobby = Lobby::open(folder, kind, pool, disk)?;
        let (runtime, listener) = runtime_for(listener)?;
        let (stop, stopped) = oneshot::channel();
        let thread = thread::spawn(move || {
            LocalSet::new().block_on(&runtime, serve(listener, key, lobby, chosen, stopped));
        });
        Ok(Self { address, fingerprint, running: Some((stop, thread)) })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.running.take() {
            drop(stop);
            thread.join().ok();
        }
    }
}

async fn serve(
    listener: tokio::net::TcpListener,
    key: ServerKey,
    lobby: Lobby,
    mut chosen: UnboundedReceiver<Code>,
    mut stopped: oneshot::Receiver<()>,
) {
    let lobby = Rc::new(RefCell::new(lobby));
    let connections = Rc::new(RefCell::new(Connections::new(getrlimit(Resource::Nofile).current)));
    spawn_local(keep_followers_told(Rc::clone(&lobby)));
    let mut sweep = tokio::time::interval(SWEEP_EVERY);
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((socket, peer)) => welcome(socket, peer, key.clone(), &lobby, &connections),
                Err(error) => {
                    lobby.borrow().log.line(format_args!("can't accept a connection: {}", files::cause(&error)));
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            },
            Some(code) = chosen.recv() => lobby.borrow_mut().wake(&code, Instant::now()),
            _ = sweep.tick() => lobby.borrow_mut().sweep(std::time::SystemTime::now()),
            _ = &mut stopped => break,
        }
    }
    drop(listener);
    let disk = lobby.borrow().disk.clone();
    let last = disk.latest();
    tokio::time::timeout(SYNCED_WITHIN, disk.reach(last)).await.ok();
    tokio::time::sleep(LAST_WORDS).await;
    lobby.borrow().standings.flush();
    lobby.borrow().log.line("stopped");
}

async fn keep_followers_told(lobby: Rc<RefCell<Lobby>>) {
    let changed = lobby.borrow().followers.changed.clone();
    loop {
        changed.notified().await;
        lobby.borrow_mut().tell_followers();
        tokio::time::sleep(TELL_FOLLOWERS_EVERY).await;
    }
}

/// A connection over a limit is closed without a word, so that its client tries again.
fn welcome(
    socket: TcpStream,
    peer: SocketAddr,
    key: ServerKey,
    lobby: &Rc<RefCell<Lobby>>,
    connections: &Rc<RefCell<Connections>>,
) {
    let (lobby, connections, origin) =
        (Rc::clone(lobby), Rc::clone(connections), Origin::of(peer.ip()));
    if connections.borrow_mut().admit(origin) {
        spawn_local(async move {
            if let Some(why) = connection::serve(socket, origin, &key, &lobby).await {
                lobby.borrow().log.line(format_args!("{peer} was turned away: {why}"));
            }
            connections.borrow_mut().release(origin);
        });
    }
}
