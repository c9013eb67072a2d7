//! One client, from its hello to its leaving. Whatever it does can hold up only itself.

use std::cell::RefCell;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, sleep_until, timeout, timeout_at};

use super::lobby::{Lobby, Pass, Rejection};
use super::origin::Origin;
use crate::engine::text::LINE_LIMIT;
use crate::engine::{Refusal, Splitter};
use crate::net::wire::{self, Hello, Message, PROTOCOL, Request, SILENCE};

const HELLO_WITHIN: Duration = Duration::from_secs(5);
/// Each wrong guess waits on its own connection, so no right one is ever held up by it.
const WRONG_CODE_WAITS: Duration = Duration::from_secs(1);
/// A client this many messages behind is dropped, and gets the whole state when it comes back.
const OUTBOX: usize = 64;

enum Disconnect {
    Gone,
    TurnedAway(Refusal),
}

struct Connection {
    socket: TcpStream,
    splitter: Splitter,
}

/// Returns the reason if the client was turned away.
pub async fn serve(
    socket: TcpStream,
    origin: Option<Origin>,
    lobby: &RefCell<Lobby>,
) -> Option<Refusal> {
    socket.set_nodelay(true).ok()?;
    let mut connection = Connection { socket, splitter: Splitter::new(LINE_LIMIT) };
    let (outbox, mut outgoing) = mpsc::channel(OUTBOX);
    let disconnect = match connection.admit(origin, lobby, outbox).await {
        Ok(pass) => {
            let Err(disconnect) = connection.converse(lobby, &pass, &mut outgoing).await;
            lobby.borrow_mut().leave(&pass);
            disconnect
        }
        Err(disconnect) => disconnect,
    };
    let Disconnect::TurnedAway(why) = disconnect else { return None };
    connection.turn_away(&why).await;
    Some(why)
}

impl Connection {
    async fn admit(
        &mut self,
        origin: Option<Origin>,
        lobby: &RefCell<Lobby>,
        outbox: mpsc::Sender<String>,
    ) -> Result<Pass, Disconnect> {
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
        let admitted = lobby.borrow_mut().admit(parse::<Hello>(&line)?, origin, outbox);
        match admitted {
            Ok(pass) => Ok(pass),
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
        outgoing: &mut mpsc::Receiver<String>,
    ) -> Result<std::convert::Infallible, Disconnect> {
        let mut heard = Instant::now();
        loop {
            // A table's clock runs only while somebody is connected to wait for it.
            let deadline = lobby.borrow_mut().next_deadline(pass).map(Instant::from_std);
            tokio::select! {
                biased;
                line = outgoing.recv() => self.write(&line.ok_or(Disconnect::Gone)?).await?,
                line = timeout_at(heard + SILENCE, self.read()) => {
                    let request: Request = parse(&line.map_err(|_| Disconnect::Gone)??)?;
                    lobby.borrow_mut().handle(pass, request);
                    heard = Instant::now();
                }
                () = sleep_until(deadline.unwrap_or(heard)), if deadline.is_some() => lobby.borrow_mut().meet_deadline(pass),
            }
        }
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
        let written = timeout(SILENCE, self.socket.write_all(line.as_bytes())).await;
        written.ok().and_then(Result::ok).ok_or(Disconnect::Gone)
    }

    async fn turn_away(&mut self, why: &Refusal) {
        self.write(&wire::line(&Message::Error(why.to_string()))).await.ok();
        self.socket.shutdown().await.ok();
        // Closing with input unread would reset the connection, and the reason might be lost.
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
