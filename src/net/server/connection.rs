//! One client, from its hello to its leaving. Whatever it does can hold up only itself.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use rustix::net::sockopt::set_socket_send_buffer_size;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::mpsc::Receiver;
use tokio::task::yield_now;
use tokio::time::{sleep, sleep_until, timeout, timeout_at};

use super::allowance::Allowance;
use super::lobby::{Admission, Lobby, Pass, Rejection};
use super::origin::Origin;
use super::outbox::Line;
use crate::engine::text::LINE_LIMIT;
use crate::engine::{Refusal, Splitter};
use crate::net::wire::{self, Hello, Message, PROTOCOL, Request, SILENCE};

const HELLO_WITHIN: Duration = Duration::from_secs(5);
/// Each wrong guess waits on its own connection, so no right one is ever held up by it.
const WRONG_CODE_WAITS: Duration = Duration::from_secs(1);
/// For every request but a move that is made. A client that has used it up isn't read for a while.
const IDLE_REQUESTS: Allowance = Allowance::new(50, Duration::from_millis(20));
/// Left to itself, the kernel would hold megabytes for a watcher who never reads.
const WATCHERS_BUFFER: usize = 16 << 10;
/// Once that is full, what follows is held here, so it is held only briefly.
const WATCHERS_PATIENCE: Duration = Duration::from_secs(2);

enum Disconnect {
    Gone,
    TurnedAway(Refusal),
}

struct Connection {
    socket: TcpStream,
    splitter: Splitter,
    /// How long a write may take.
    patience: Duration,
}

/// Returns the reason if the client was turned away.
pub async fn serve(
    socket: TcpStream,
    origin: Option<Origin>,
    lobby: &RefCell<Lobby>,
) -> Option<Refusal> {
    socket.set_nodelay(true).ok()?;
    let mut connection =
        Connection { socket, splitter: Splitter::new(LINE_LIMIT), patience: SILENCE };
    let disconnect = match connection.admit(origin, lobby).await {
        Ok(Admission::Table(pass, mut outgoing)) => {
            if pass.seat.is_none() {
                set_socket_send_buffer_size(&connection.socket, WATCHERS_BUFFER).ok();
                connection.patience = WATCHERS_PATIENCE;
            }
            let Err(disconnect) = connection.converse(lobby, &pass, &mut outgoing).await;
            lobby.borrow_mut().leave(&pass, Instant::now());
            disconnect
        }
        Ok(Admission::Listed(tables)) => {
            connection.end_with(&Message::Tables(tables)).await;
            Disconnect::Gone
        }
        Err(disconnect) => disconnect,
    };
    let Disconnect::TurnedAway(why) = disconnect else { return None };
    connection.end_with(&Message::Error(why.to_string())).await;
    Some(why)
}

impl Connection {
    async fn admit(
        &mut self,
        origin: Option<Origin>,
        lobby: &RefCell<Lobby>,
    ) -> Result<Admission, Disconnect> {
        #[derive(Deserialize)]
        struct Version {
            protocol: u32,
        }
        let line = timeout(HELLO_WITHIN, self.read()).await.map_err(|_| Disconnect::Gone)??;
        let Version { protocol } = parse(&line)?;
        if protocol != PROTOCOL {
            return Err(turned_away(format!(
                "This server speaks protocol {PROTOCOL}, not {protocol}. Update the older arcade."
            )));
        }
        let admitted = lobby.borrow_mut().admit(parse::<Hello>(&line)?, origin, Instant::now());
        match admitted {
            Ok(admission) => Ok(admission),
            Err(Rejection::Refused(why)) => Err(Disconnect::TurnedAway(why)),
            Err(Rejection::WrongCode) => {
                sleep(WRONG_CODE_WAITS).await;
                Err(turned_away(
                    "No game here has that code. Check the invite, or ask for a new one.",
                ))
            }
        }
    }

    async fn converse(
        &mut self,
        lobby: &RefCell<Lobby>,
        pass: &Pass,
        outgoing: &mut Receiver<Line>,
    ) -> Result<std::convert::Infallible, Disconnect> {
        let (mut heard, mut allowance) = (Instant::now(), IDLE_REQUESTS);
        loop {
            // A table's clock runs only while somebody is connected to wait for it.
            let deadline = lobby.borrow_mut().next_deadline(pass);
            let request = self.read_after(allowance.wait(Instant::now()));
            tokio::select! {
                biased;
                line = outgoing.recv() => self.write(&line.ok_or(Disconnect::Gone)?).await?,
                line = timeout_at((heard + SILENCE).into(), request) => {
                    let request: Request = parse(&line.map_err(|_| Disconnect::Gone)??)?;
                    heard = Instant::now();
                    if !lobby.borrow_mut().handle(pass, request, heard) {
                        allowance.spend(heard);
                        yield_now().await;
                    }
                }
                () = sleep_until(deadline.unwrap_or(heard).into()), if deadline.is_some() => {
                    lobby.borrow_mut().meet_deadline(pass, Instant::now());
                }
            }
        }
    }

    async fn read_after(&mut self, wait: Duration) -> Result<Vec<u8>, Disconnect> {
        if !wait.is_zero() {
            sleep(wait).await;
        }
        self.read().await
    }

    /// Safe to cancel: what has been read of a line waits in the splitter.
    async fn read(&mut self) -> Result<Vec<u8>, Disconnect> {
        let mut chunk = [0; 512];
        loop {
            if let Some(line) = self.splitter.next() {
                return line.map_err(|_| turned_away("A message can be at most 4 KiB."));
            }
            match self.socket.read(&mut chunk).await {
                Ok(count @ 1..) => self.splitter.feed(&chunk[..count]),
                _ => return Err(Disconnect::Gone),
            }
        }
    }

    async fn write(&mut self, line: &str) -> Result<(), Disconnect> {
        let written = timeout(self.patience, self.socket.write_all(line.as_bytes())).await;
        written.ok().and_then(Result::ok).ok_or(Disconnect::Gone)
    }

    async fn end_with(&mut self, message: &Message) {
        self.write(&wire::line(message)).await.ok();
        self.socket.shutdown().await.ok();
        // Closing with input unread would reset the connection, and the message might be lost.
        let (mut unread, mut nowhere) = ((&mut self.socket).take(1 << 20), tokio::io::sink());
        timeout(Duration::from_secs(1), tokio::io::copy(&mut unread, &mut nowhere)).await.ok();
    }
}

fn parse<T: DeserializeOwned>(line: &[u8]) -> Result<T, Disconnect> {
    wire::parse(line).map_err(|error| turned_away(format!("That message can't be read: {error}.")))
}

fn turned_away(why: impl Into<String>) -> Disconnect {
    Disconnect::TurnedAway(Refusal::new(why))
}
