//! The arcade over SSH. Each visitor gets an arcade process of their own, on a pty or pipes, and
//! that process sits at tables over the wire like any other client.

mod channel;
mod confine;
mod connection;
mod folders;
mod keys;
mod limits;
mod modes;
mod process;
mod relay;
mod requests;
mod stopping;
mod ticket;

use std::cell::RefCell;
use std::net::{SocketAddr, TcpListener};
use std::rc::Rc;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use russh::keys::PrivateKey;
use russh::{MethodKind, SshId};
use tokio::sync::watch;
use tokio::task::{JoinSet, LocalSet};

pub use self::confine::confine;
use self::folders::Folders;
use self::keys::AuthorizedKeys;
pub use self::limits::Limits;
use self::stopping::Running;
pub use self::stopping::{is_ignored, stop_before_dying};
pub use self::ticket::{Entrance, RoundTrip, Ticket};
use super::address::{self, from_outside};
use super::cipher::ServerKey;
use super::server::log::Log;
use super::server::origin::Connections;
use super::server::{self, ServerKind};
use super::{Fingerprint, HostKey};
use crate::engine::{Failure, files};
use crate::store::{Home, SshSetup};

const USUAL_PORT: u16 = 2222;

fn bind(address: &str) -> Result<TcpListener, Failure> {
    server::bind_for("--ssh", &address::or_port(address, USUAL_PORT))
}

/// An address on the same host as this one: at the usual port, or if that is taken at any.
pub fn address_beside(other: &str) -> String {
    let other = address::with_port(other);
    let host = other.rsplit_once(':').map_or(&*other, |(host, _)| host);
    let is_free = bind(&format!("{host}:{USUAL_PORT}")).is_ok();
    format!("{host}:{}", if is_free { USUAL_PORT } else { 0 })
}

/// Ends every visit, and frees its port, when it is dropped.
pub struct SshServer {
    /// With the address that it really has.
    pub setup: SshSetup,
    pub entrance: Entrance,
    /// What its host should know, if there is no log to tell them.
    pub warnings: Vec<String>,
    running: Arc<Running>,
}

/// What all the connections share.
struct Shared {
    config: Arc<russh::server::Config>,
    setup: SshSetup,
    idle: Duration,
    fingerprint: String,
    /// Where the wire listens.
    tables: SocketAddr,
    tables_key: Fingerprint,
    wire_key: ServerKey,
    folders: Folders,
    /// The lines of the authorized keys that the log last named.
    skipped_keys: RefCell<Vec<String>>,
    connections: RefCell<Connections>,
    visits: RefCell<Connections>,
    log: Log,
}

impl SshServer {
    pub fn start(
        setup: &SshSetup,
        limits: Limits,
        tables: SocketAddr,
        home: &Home,
        usage: ServerKind,
    ) -> Result<Self, Failure> {
        let listener = bind(&setup.address)?;
        let authorized = setup.authorized_keys.as_deref().map(AuthorizedKeys::read).transpose()?;
        let mut warnings = authorized.unwrap_or_default().skipped;
        // Whatever started us may have left descriptors open, and Landlock doesn't bind those.
        close_fds::set_fds_cloexec_threadsafe(3, &[]);
        let folders = Folders::open(home)?;
        let HostKey { for_ssh: key, for_wire } = HostKey::of(home)?;
        let Limits { visitors, visitors_each, idle } = limits;
        let shared = Shared {
            fingerprint: keys::fingerprint(key.public_key()),
            config: Arc::new(config(key)),
            // Twice as many may connect, so that those over the limit can be told why.
            connections: Connections::at_most(2 * visitors, 2 * visitors_each).into(),
            visits: Connections::at_most(visitors, visitors_each).into(),
            log: usage.log(),
            setup: setup.clone(),
            idle,
            tables,
            tables_key: for_wire.fingerprint()?,
            wire_key: for_wire,
            folders,
            skipped_keys: warnings.clone().into(),
        };
        let landlock = confine::landlock_in_force();
        let walls = confine::walls_in_words(landlock);
        warnings.iter().chain([&walls]).for_each(|line| shared.log.line(line));
        warnings.extend((landlock == landlock::ABI::Unsupported).then_some(walls));
        let address = listener.local_addr()?;
        let entrance = shared.entrance(from_outside(address));
        let (runtime, listener) = super::server::runtime_for(listener)?;
        let (stop, stopped) = watch::channel(());
        let thread = thread::spawn(move || {
            LocalSet::new().block_on(&runtime, serve(listener, Rc::new(shared), stopped));
        });
        let setup = SshSetup { address: address.to_string(), ..setup.clone() };
        Ok(Self { setup, entrance, warnings, running: Running::new(stop, thread) })
    }
}

impl Drop for SshServer {
    fn drop(&mut self) {
        self.running.stop();
    }
}

impl Shared {
    fn entrance(&self, reached: SocketAddr) -> Entrance {
        Entrance::new(reached, self.setup.public_name.as_deref(), &self.fingerprint)
    }
}

fn config(key: PrivateKey) -> russh::server::Config {
    let mut config = russh::server::Config::default();
    config.server_id = SshId::Standard("SSH-2.0-JacksArcade".into());
    config.keys = vec![key];
    config.methods = [MethodKind::PublicKey, MethodKind::KeyboardInteractive][..].into();
    // There is no password to guess, and an agent may hold many keys.
    (config.auth_rejection_time, config.max_auth_attempts) = (Duration::ZERO, 20);
    // Any packet restarts russh's timer, so the arcade keeps its own.
    config.inactivity_timeout = None;
    config.max_channels = 4;
    // This much of a visitor's input is all that ever waits here.
    (config.window_size, config.maximum_packet_size) = (32 << 10, 16 << 10);
    // A full queue holds up output too, and a long script's output queues acknowledgements there.
    config.channel_buffer_size = 4096;
    config
}

async fn serve(
    listener: tokio::net::TcpListener,
    shared: Rc<Shared>,
    mut stopped: watch::Receiver<()>,
) {
    let mut connections = JoinSet::new();
    loop {
        tokio::select! {
            accepted = listener.accept() => match accepted {
                Ok((socket, peer)) => {
                    connections.spawn_local(connection::serve(socket, peer, Rc::clone(&shared), stopped.clone()));
                }
                Err(error) => {
                    shared.log.line(format_args!("can't accept a visitor: {}", files::cause(&error)));
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            },
            Some(_) = connections.join_next() => {}
            _ = stopped.changed() => break,
        }
    }
    drop(listener);
    while connections.join_next().await.is_some() {}
}
