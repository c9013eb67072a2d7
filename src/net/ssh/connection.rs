//! One client, from its first byte to its last. It may make several visits, as `ControlMaster`
//! does.

use std::net::SocketAddr;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use rustix::net::sockopt;
use tokio::net::TcpStream;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until, timeout_at};

use super::channel::End;
use super::keys::{Authorized, AuthorizedKeys};
use super::limits::LOG_IN_WITHIN;
use super::relay::Ends;
use super::requests::Requests;
use super::{Shared, relay};
use crate::net::server::origin::Origin;
use crate::net::wire::{PING_EVERY, SILENCE};

/// As the server stops, the time for a visit to be saved and its last words to be read.
const CLOSE_WITHIN: Duration = Duration::from_secs(5);

/// A connection over a limit is closed at once.
pub async fn serve(
    socket: TcpStream,
    peer: SocketAddr,
    shared: Rc<Shared>,
    stopped: watch::Receiver<()>,
) {
    let origin = Origin::of(peer.ip());
    if !shared.connections.borrow_mut().admit(origin) {
        return;
    }
    let (mut visits, interrupt) = (JoinSet::new(), watch::Sender::new(None));
    converse(socket, peer, &shared, stopped, &mut visits, &interrupt).await;
    interrupt.send_replace(Some(End::Gone));
    while visits.join_next().await.is_some() {}
    shared.connections.borrow_mut().release(origin);
}

/// The socket closes as this returns.
async fn converse(
    socket: TcpStream,
    peer: SocketAddr,
    shared: &Rc<Shared>,
    mut stopped: watch::Receiver<()>,
    visits: &mut JoinSet<End>,
    interrupt: &watch::Sender<Option<End>>,
) -> Option<()> {
    let ends = Ends { peer, local: socket.local_addr().ok()? };
    tune(&socket).ok()?;
    let idle = shared.idle;
    let mut deadline = Instant::now() + LOG_IN_WITHIN.min(idle);
    let (caller, mut calls) = mpsc::unbounded_channel();
    let requests = Requests::new(authorized(shared), caller);
    let greeting = russh::server::start_stream(shared.config.clone(), socket, requests);
    let failed = |error: &russh::Error| {
        shared.log.line(format_args!("{peer} couldn't log in: {}", in_words(error)));
    };
    let mut session = pin!(tokio::select! {
        greeted = timeout_at(deadline, greeting) => greeted.ok()?.inspect_err(failed).ok()?.1,
        _ = stopped.changed() => return None,
    });
    let (mut is_closing, mut has_visited) = (false, false);
    loop {
        tokio::select! {
            ended = &mut session => {
                if let (Err(error), false) = (ended, has_visited) {
                    failed(&error);
                }
                return None;
            }
            Some(call) = calls.recv(), if !is_closing => {
                has_visited = true;
                visits.spawn_local(relay::visit(call, ends, Rc::clone(shared), interrupt.subscribe()));
            }
            Some(end) = visits.join_next() => match end.ok()? {
                End::Stalled => return None,
                // The client hangs up by itself, once its own reader has had everything.
                _ if !is_closing => deadline = Instant::now() + idle,
                _ => {}
            },
            _ = stopped.changed(), if !is_closing => {
                if visits.is_empty() {
                    return None;
                }
                interrupt.send_replace(Some(End::Closed));
                (is_closing, deadline) = (true, Instant::now() + CLOSE_WITHIN);
            }
            () = sleep_until(deadline), if visits.is_empty() || is_closing => return None,
        }
    }
}

/// The kernel notices a dead line. Russh's own keepalives would also cut off somebody who is
/// still typing a passphrase.
fn tune(socket: &TcpStream) -> std::io::Result<()> {
    socket.set_nodelay(true)?;
    sockopt::set_socket_keepalive(socket, true)?;
    sockopt::set_tcp_keepidle(socket, PING_EVERY)?;
    sockopt::set_tcp_keepintvl(socket, PING_EVERY)?;
    Ok(sockopt::set_tcp_user_timeout(socket, SILENCE.as_millis() as u32)?)
}

fn in_words(error: &russh::Error) -> String {
    match error {
        russh::Error::NoCommonAlgo { kind, ours, theirs } => format!(
            "no {kind:?} algorithm in common. It has {:.400}, and the arcade has {}",
            theirs.join(","),
            ours.join(",")
        ),
        _ => format!("{:.400}", error.to_string()),
    }
}

/// The file is read for each client, so a change needs no restart. One that can't be read admits
/// nobody.
fn authorized(shared: &Shared) -> Option<Vec<Authorized>> {
    let listed = AuthorizedKeys::read(shared.setup.authorized_keys.as_ref()?);
    let told = |failure: &_| shared.log.line(format_args!("nobody can log in: {failure}"));
    let AuthorizedKeys { keys, skipped } = listed.inspect_err(told).unwrap_or_default();
    if shared.skipped_keys.replace(skipped.clone()) != skipped {
        skipped.iter().for_each(|why| shared.log.line(why));
    }
    Some(keys)
}
