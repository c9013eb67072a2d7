//! The server, which alone holds the rules and the seed.
//!
//! Its tables are all on one thread. A move takes microseconds, so that is enough for thousands of
//! games, and nothing needs a lock. Only the computers choose elsewhere, in the `pool`.

pub(super) mod allowance;
mod connection;
mod journal;
mod lobby;
pub(super) mod log;
pub(super) mod origin;
mod outbox;
mod pool;
mod room;

use std::cell::RefCell;
use std::io;
use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::rc::Rc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rustix::process::{Resource, getrlimit};
use tokio::net::TcpStream;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::sync::oneshot;
use tokio::task::{LocalSet, spawn_local};

use self::lobby::Lobby;
use self::origin::{Connections, MOST_CONNECTIONS, Origin};
use self::pool::Pool;
pub use self::room::{check_players, check_terms};
use super::Code;
use super::address::with_port;
use crate::engine::{Failure, files};

const SWEEP_EVERY: Duration = Duration::from_secs(60);
/// Time for the last states to reach their players as the server stops.
const LAST_WORDS: Duration = Duration::from_millis(50);

/// Whose server it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    /// `arcade serve`: many games, and a log on standard error.
    Public,
    /// Inside a player's arcade: that player's game only, and no log to spoil the screen.
    Embedded,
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

/// Stops, and frees its port, when it is dropped.
pub struct Server {
    pub address: SocketAddr,
    running: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// Takes up the games whose files are in `folder`, and serves them and new ones.
    pub fn start(listener: TcpListener, folder: &Path, usage: Use) -> Result<Self, Failure> {
        let address = listener.local_addr()?;
        let (pool, chosen) = Pool::start()?;
        let lobby = Lobby::open(folder, usage, pool)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        // The standard backlog of 128 is too short for everyone coming back after a restart.
        rustix::net::listen(&listener, MOST_CONNECTIONS as i32).map_err(io::Error::from)?;
        let listener = {
            let _inside = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let (stop, stopped) = oneshot::channel();
        let thread = thread::spawn(move || {
            LocalSet::new().block_on(&runtime, serve(listener, lobby, chosen, stopped));
        });
        Ok(Self { address, running: Some((stop, thread)) })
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
    lobby: Lobby,
    mut chosen: UnboundedReceiver<Code>,
    mut stopped: oneshot::Receiver<()>,
) {
    let lobby = Rc::new(RefCell::new(lobby));
    let connections = Rc::new(RefCell::new(Connections::new(getrlimit(Resource::Nofile).current)));
    let mut sweep = tokio::time::interval(SWEEP_EVERY);
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((socket, peer)) => welcome(socket, peer, &lobby, &connections),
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
    tokio::time::sleep(LAST_WORDS).await;
    lobby.borrow().log.line("stopped");
}

/// A connection over a limit is closed without a word, so that its client tries again.
fn welcome(
    socket: TcpStream,
    peer: SocketAddr,
    lobby: &Rc<RefCell<Lobby>>,
    connections: &Rc<RefCell<Connections>>,
) {
    let (lobby, connections, origin) =
        (Rc::clone(lobby), Rc::clone(connections), Origin::of(peer.ip()));
    if connections.borrow_mut().admit(origin) {
        spawn_local(async move {
            if let Some(why) = connection::serve(socket, origin, &lobby).await {
                lobby.borrow().log.line(format_args!("{peer} was turned away: {why}"));
            }
            connections.borrow_mut().release(origin);
        });
    }
}
