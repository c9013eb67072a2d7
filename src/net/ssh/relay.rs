//! One visit: it starts the visitor's arcade, and carries bytes both ways until either side ends.
//! Each direction waits for its far end before it reads more, so nothing piles up here.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::os::unix::process::ExitStatusExt;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use russh::{ChannelMsg, ChannelReadHalf};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::watch;
use tokio::time::timeout;

use super::channel::{End, STANDARD_ERROR, VisitorChannel};
use super::folders::VisitFolders;
use super::limits::Throttle;
use super::process::{Process, Reader, Terminal, Writer, ask_to_end};
use super::requests::{Call, Window};
use super::{RoundTrip, Shared, Ticket, keys};
use crate::engine::text::LINE_LIMIT;
use crate::engine::{Failure, files};
use crate::net::server::origin::Origin;
use crate::net::{Credential, VisitorKey};

/// The two ends of a connection.
#[derive(Clone, Copy)]
pub struct Ends {
    pub peer: SocketAddr,
    pub local: SocketAddr,
}

/// An arcade that has been asked to end is killed after this long.
const SAVE_WITHIN: Duration = Duration::from_secs(4);
/// What an arcade that was killed couldn't send: no mouse, no pastes, the usual screen and cursor.
const GIVE_BACK: &str =
    "\x1b[?1006l\x1b[?1003l\x1b[?1002l\x1b[?1000l\x1b[?2004l\x1b[0m\x1b[?1049l\x1b[?25h";
/// Once a terminal's input has ended, the arcade has this long to take what came before.
const LAST_KEYS_WITHIN: Duration = Duration::from_secs(1);
/// What a change of size counts as, in bytes of input.
const RESIZING: usize = 16;

pub async fn visit(
    call: Call,
    ends: Ends,
    shared: Rc<Shared>,
    interruption: watch::Receiver<Option<End>>,
) -> End {
    let (peer, origin) = (ends.peer, Origin::of(ends.peer.ip()));
    let who = call.key.as_ref().map_or("a guest".to_owned(), keys::fingerprint);
    let has_place = shared.visits.borrow_mut().admit(origin);
    let full = "The arcade has all the visitors that it can take, or all that it takes from one \
                address. Try again later.";
    let started =
        if has_place { start(&call, ends, &shared) } else { Err(Failure::Failed(full.into())) };
    let (incoming, channel) = call.channel.split();
    let line = VisitorChannel { channel, has_terminal: call.window.is_some(), interruption };
    let (end, status, last_words) = match started {
        Ok((process, folders)) => {
            shared.log.line(format_args!("{peer} came in as {who}"));
            let trips = note_round_trips(call.round_trips, &folders);
            let idle = shared.idle;
            let (end, status) = tokio::select! {
                ended = relay(process, incoming, &line, idle) => ended,
                never = trips => match never {},
            };
            shared.log.line(format_args!("{peer} {}", end.for_the_log()));
            (end, status, end.for_the_visitor(status, idle))
        }
        Err(failure) => {
            shared.log.line(format_args!("{peer} was turned away: {failure}"));
            let status = if matches!(failure, Failure::Unusable(_)) { 2 } else { 1 };
            (End::Finished, status, Some(failure.to_string()))
        }
    };
    if has_place {
        shared.visits.borrow_mut().release(origin);
    }
    match end {
        End::Gone | End::Stalled => end,
        _ => line.close(last_words, status).await.err().unwrap_or(end),
    }
}

fn start(call: &Call, ends: Ends, shared: &Shared) -> Result<(Process, VisitFolders), Failure> {
    let wrong = |cause| Failure::Unusable(format!("That command can't be read: {cause}."));
    if call.command.len() > LINE_LIMIT {
        return Err(wrong("it is over the limit of 4 KiB"));
    }
    let words = shell_words::split(&call.command).map_err(|_| wrong("a quote isn't closed"))?;
    let words = words.strip_prefix(&["arcade".to_owned()]).unwrap_or(&words);
    let failure =
        |error| Failure::Failed(format!("The arcade can't be started: {}.", files::cause(&error)));
    let folders = shared.folders.for_visit(call.key.as_ref().map(keys::folder_name));
    let folders = folders.map_err(|error| failure(error.kind().into()))?;
    let credential = |key| Credential::issue(VisitorKey(key), &shared.wire_key);
    let ticket = Ticket {
        credential: folders.owner.clone().map(credential),
        from: ends.peer.ip(),
        tables: shared.tables,
        tables_key: shared.tables_key.clone(),
        entrance: shared.entrance(ends.local),
        visit: folders.name.clone(),
        cache: shared.folders.cache.clone(),
    };
    Ok((Process::start(call, words, &ticket, &folders.home).map_err(failure)?, folders))
}

/// Returns once the arcade has ended, with the exit status for the visitor.
async fn relay(
    process: Process,
    incoming: ChannelReadHalf,
    line: &VisitorChannel,
    idle: Duration,
) -> (End, u32) {
    let Process { mut child, input, output, errors, terminal } = process;
    let (stalled, mut has_stalled) = watch::channel(());
    let mut is_drained = false;
    let mut outward = pin!(async {
        let carry = |reader, stream| carry_out(reader, stream, line, &stalled);
        tokio::join!(carry(output, None), carry(errors, Some(STANDARD_ERROR)));
    });
    let end = tokio::select! {
        biased;
        end = line.interrupted(|_| true) => end,
        _ = has_stalled.changed() => End::Stalled,
        () = &mut outward => {
            is_drained = true;
            End::Finished
        }
        end = carry_in(incoming, input, terminal.as_ref(), idle) => end,
    };
    if end != End::Finished {
        ask_to_end(&child);
    }
    let ending = async {
        if !is_drained {
            outward.await;
        }
        child.wait().await
    };
    let status = timeout(SAVE_WITHIN, ending).await.ok().and_then(Result::ok);
    child.kill().await.ok();
    if terminal.is_some_and(|it| it.is_taken_over()) && !matches!(end, End::Gone | End::Stalled) {
        line.send(GIVE_BACK.as_bytes(), None).await.ok();
    }
    // A signal is reported as a shell would.
    let own = status.and_then(|status| status.code().or(status.signal().map(|it| 128 + it)));
    (
        end,
        own.filter(|_| matches!(end, End::Finished | End::InputEnded))
            .map_or(1, |status| status as u32),
    )
}

async fn carry_in(
    mut incoming: ChannelReadHalf,
    input: Writer,
    terminal: Option<&Terminal>,
    idle: Duration,
) -> End {
    let (mut input, mut throttle) = (Some(input), Throttle::new(terminal.is_some()));
    loop {
        let next_data = async {
            loop {
                match incoming.wait().await.ok_or(End::Gone)? {
                    ChannelMsg::Data { data } => {
                        throttle.admit(data.len()).await;
                        if let Some(input) = &mut input {
                            // An arcade that has stopped reading is about to end by itself.
                            input.write_all(&data).await.ok();
                        }
                        return Ok(());
                    }
                    ChannelMsg::WindowChange { col_width, row_height, .. } => {
                        throttle.admit(RESIZING).await;
                        terminal.inspect(|it| it.resize(Window::clamped(col_width, row_height)));
                    }
                    ChannelMsg::Eof => {
                        if let Some((terminal, input)) = terminal.zip(input.take()) {
                            return Err(end_input(terminal, input).await);
                        }
                    }
                    ChannelMsg::Close => return Err(End::Gone),
                    _ => {}
                }
            }
        };
        match timeout(idle, next_data).await {
            Ok(Ok(())) => {}
            Ok(Err(end)) => return end,
            Err(_) => return End::Idle,
        }
    }
}

/// A pty can't be half closed. Lines are told by the key for it, and the full screen must be ended.
async fn end_input(terminal: &Terminal, mut input: Writer) -> End {
    loop {
        tokio::time::sleep(LAST_KEYS_WITHIN).await;
        let Some(key) = terminal.end_of_input() else { return End::InputEnded };
        input.write_all(&[key]).await.ok();
    }
}

/// Once the visitor can't be reached, the rest is thrown away, so that the arcade can still save.
async fn carry_out(
    mut reader: Reader,
    stream: Option<u32>,
    line: &VisitorChannel,
    stalled: &watch::Sender<()>,
) {
    let (mut chunk, mut is_heard) = (vec![0; 8 << 10], true);
    while let Ok(count @ 1..) = reader.read(&mut chunk).await {
        if is_heard && let Err(end) = line.send(&chunk[..count], stream).await {
            is_heard = false;
            stalled.send_if_modified(|()| end == End::Stalled);
        }
    }
}

async fn note_round_trips(
    mut trips: watch::Receiver<VecDeque<Duration>>,
    folders: &VisitFolders,
) -> std::convert::Infallible {
    let (file, mut noted) = (RoundTrip(Some(folders.round_trip())), 0);
    loop {
        let quickest = trips.borrow_and_update().iter().min().map_or(0, Duration::as_millis);
        if std::mem::replace(&mut noted, quickest) != quickest {
            file.set(quickest as u64);
        }
        if trips.changed().await.is_err() {
            return std::future::pending().await;
        }
    }
}
