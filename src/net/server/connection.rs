//! One client, from its hello to its leaving. Whatever it does can hold up only itself.

use std::cell::RefCell;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::lobby::{Lobby, Pass, Rebuff};
use crate::engine::Refusal;
use crate::engine::text::LINE_LIMIT;
use crate::net::wire::{self, Hello, Message, PROTOCOL, Request, SILENCE};

const HELLO_WITHIN: Duration = Duration::from_secs(5);
/// Each wrong guess waits on its own connection, so no right one is ever held up by it.
const WRONG_CODE_WAITS: Duration = Duration::from_secs(1);
/// A client this many messages behind is dropped, and gets the whole state when it comes back.
const OUTBOX: usize = 64;

enum Parting {
    Gone,
    TurnedAway(Refusal),
}

struct Connection {
    socket: BufReader<TcpStream>,
    partial: Vec<u8>,
}

/// Returns the reason if the client was turned away.
pub async fn serve(socket: TcpStream, lobby: &RefCell<Lobby>) -> Option<Refusal> {
    socket.set_nodelay(true).ok()?;
    let mut connection =
        Connection { socket: BufReader::with_capacity(512, socket), partial: Vec::new() };
    let (outbox, mut outgoing) = mpsc::channel(OUTBOX);
    let parting = match connection.admit(lobby, outbox).await {
        Ok(pass) => {
            let Err(parting) = connection.converse(lobby, &pass, &mut outgoing).await;
            lobby.borrow_mut().leave(&pass);
            parting
        }
        Err(parting) => parting,
    };
    let Parting::TurnedAway(why) = parting else { return None };
    connection.turn_away(&why).await;
    Some(why)
}

impl Connection {
    async fn admit(
        &mut self,
        lobby: &RefCell<Lobby>,
        outbox: mpsc::Sender<String>,
    ) -> Result<Pass, Parting> {
        #[derive(Deserialize)]
        struct Version {
            protocol: u32,
        }
        let line = timeout(HELLO_WITHIN, self.read()).await.map_err(|_| Parting::Gone)??;
        let Version { protocol } = parse(&line)?;
        if protocol != PROTOCOL {
            return Err(turned_away(format!(
                "This server speaks protocol {PROTOCOL}, not {protocol}. Update the older arcade."
            )));
        }
        let admitted = lobby.borrow_mut().admit(parse::<Hello>(&line)?, outbox);
        match admitted {
            Ok(pass) => Ok(pass),
            Err(Rebuff::Refused(why)) => Err(Parting::TurnedAway(why)),
            Err(Rebuff::WrongCode) => {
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
    ) -> Result<std::convert::Infallible, Parting> {
        let mut heard = Instant::now();
        loop {
            tokio::select! {
                biased;
                line = outgoing.recv() => self.write(&line.ok_or(Parting::Gone)?).await?,
                line = timeout_at(heard + SILENCE, self.read()) => {
                    let request: Request = parse(&line.map_err(|_| Parting::Gone)??)?;
                    lobby.borrow_mut().handle(pass, request);
                    heard = Instant::now();
                }
            }
        }
    }

    /// Safe to cancel: what has been read of a line waits in `partial`.
    async fn read(&mut self) -> Result<Vec<u8>, Parting> {
        let room = (LINE_LIMIT + 1).saturating_sub(self.partial.len()) as u64;
        let mut limited = (&mut self.socket).take(room);
        limited.read_until(b'\n', &mut self.partial).await.map_err(|_| Parting::Gone)?;
        match self.partial.last() {
            Some(b'\n') => Ok(std::mem::take(&mut self.partial)),
            _ if self.partial.len() > LINE_LIMIT => {
                Err(turned_away("A message can be at most 4 KiB."))
            }
            _ => Err(Parting::Gone),
        }
    }

    async fn write(&mut self, line: &str) -> Result<(), Parting> {
        let written = timeout(SILENCE, self.socket.write_all(line.as_bytes())).await;
        written.ok().and_then(Result::ok).ok_or(Parting::Gone)
    }

    async fn turn_away(&mut self, why: &Refusal) {
        self.write(&wire::line(&Message::Error(why.to_string()))).await.ok();
        self.socket.shutdown().await.ok();
        // Closing with input unread would reset the connection, and the reason might be lost.
        let (mut unread, mut nowhere) = ((&mut self.socket).take(1 << 20), tokio::io::sink());
        timeout(Duration::from_secs(1), tokio::io::copy_buf(&mut unread, &mut nowhere)).await.ok();
    }
}

fn parse<T: DeserializeOwned>(line: &[u8]) -> Result<T, Parting> {
    serde_json::from_slice(line)
        .map_err(|error| turned_away(format!("That message can't be read: {error}.")))
}

fn turned_away(why: impl Into<String>) -> Parting {
    Parting::TurnedAway(Refusal::new(why))
}
