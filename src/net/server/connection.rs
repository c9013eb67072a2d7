//! One client, from its hello to its leaving. Whatever it does can hold up only itself.

use std::borrow::Cow;
use std::cell::RefCell;
use std::future::poll_fn;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use rustix::net::sockopt::set_socket_send_buffer_size;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::mpsc::Receiver;
use tokio::sync::watch;
use tokio::task::yield_now;
use tokio::time::{sleep, sleep_until, timeout, timeout_at};

use super::allowance::Allowance;
use super::lobby::{Admission, Lobby, Pass, Rejection};
use super::origin::Origin;
use super::outbox::EncodedMessage;
use crate::engine::text::LINE_LIMIT;
use crate::engine::{Refusal, Splitter};
use crate::net::cipher::{Cipher, OPENING, Offer, ServerKey};
use crate::net::overview::TableSummary;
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

impl From<std::io::Error> for Disconnect {
    fn from(_: std::io::Error) -> Self {
        Self::Gone
    }
}

struct Connection {
    socket: TcpStream,
    /// A script on loopback may do without.
    cipher: Option<Cipher>,
    splitter: Splitter,
    /// How long a write may take.
    patience: Duration,
}

/// Returns the reason if the client was turned away.
pub async fn serve(
    socket: TcpStream,
    origin: Option<Origin>,
    key: &ServerKey,
    lobby: &RefCell<Lobby>,
) -> Option<Refusal> {
    socket.set_nodelay(true).ok()?;
    let mut connection =
        Connection { socket, cipher: None, splitter: Splitter::new(LINE_LIMIT), patience: SILENCE };
    let disconnect = match connection.admit(origin, key, lobby).await {
        Ok(Admission::Table(pass, mut outgoing)) => {
            if pass.seat.is_none() {
                set_socket_send_buffer_size(&connection.socket, WATCHERS_BUFFER).ok();
                connection.patience = WATCHERS_PATIENCE;
            }
            let Err(disconnect) = connection.converse(lobby, &pass, &mut outgoing).await;
            lobby.borrow_mut().leave(&pass, Instant::now());
            disconnect
        }
        Ok(Admission::Answered(answer)) => {
            connection.end_with(&answer).await;
            Disconnect::Gone
        }
        Ok(Admission::Following(agenda)) => {
            let Err(disconnect) = connection.keep_told(agenda).await;
            disconnect
        }
        Err(disconnect) => disconnect,
    };
    let Disconnect::TurnedAway(why) = disconnect else { return None };
    connection.end_with(&Message::Error(why.to_string())).await;
    Some(why)
}

impl Connection {
    /// Agrees on the encryption, and then reads the first line.
    async fn hello(
        &mut self,
        origin: Option<Origin>,
        key: &ServerKey,
    ) -> Result<Vec<u8>, Disconnect> {
        let mut offer = [0; size_of::<Offer>()];
        self.socket.peek(&mut offer[..1]).await?;
        if offer[0] == OPENING[0] {
            self.socket.read_exact(&mut offer).await?;
            let (answer, cipher) = key.answer(&offer)?;
            self.socket.write_all(&answer).await?;
            self.cipher = Some(cipher);
        } else if origin.is_some() {
            return Err(turned_away(
                "This server takes only encrypted connections from other machines. Upgrade your \
                 arcade, or send plain JSON through an SSH tunnel.",
            ));
        }
        self.read().await
    }

    async fn admit(
        &mut self,
        origin: Option<Origin>,
        key: &ServerKey,
        lobby: &RefCell<Lobby>,
    ) -> Result<Admission, Disconnect> {
        #[derive(Deserialize)]
        struct Version {
            protocol: u32,
        }
        let line = timeout(HELLO_WITHIN, self.hello(origin, key)).await;
        let line = line.map_err(|_| Disconnect::Gone)??;
        let Version { protocol } = parse(&line)?;
        if protocol != PROTOCOL {
            return Err(turned_away(format!(
                "This server speaks protocol {PROTOCOL}, not {protocol}. Update the older arcade."
            )));
        }
        let hello: Hello = parse(&line)?;
        if hello.credential.as_ref().is_some_and(|credential| !credential.is_from(key)) {
            return Err(turned_away("That credential isn't this server's."));
        }
        let admitted = lobby.borrow_mut().admit(hello, origin, Instant::now());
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
        outgoing: &mut Receiver<EncodedMessage>,
    ) -> Result<std::convert::Infallible, Disconnect> {
        let (mut heard, mut allowance) = (Instant::now(), IDLE_REQUESTS);
        loop {
            // A table's clock runs only while somebody is connected to wait for it.
            let deadline = lobby.borrow_mut().next_deadline(pass);
            let request = self.read_after(allowance.wait(Instant::now()));
            tokio::select! {
                biased;
                line = outgoing.recv() => {
                    let (line, saved) = (line.ok_or(Disconnect::Gone)?, lobby.borrow().saved(pass));
                    saved.await;
                    self.write(&line).await?;
                }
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

    /// A follower is on this machine, where no line dies unnoticed, so it needn't ping.
    async fn keep_told(
        &mut self,
        mut agenda: watch::Receiver<Vec<TableSummary>>,
    ) -> Result<std::convert::Infallible, Disconnect> {
        loop {
            let latest = wire::line(&Message::Agenda(agenda.borrow_and_update().clone()));
            self.write(&latest).await?;
            tokio::select! {
                changed = agenda.changed() => changed.map_err(|_| Disconnect::Gone)?,
                _ = self.read() => return Err(Disconnect::Gone),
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
        loop {
            if let Some(line) = self.splitter.next() {
                return line.map_err(|_| turned_away("A message can be at most 4 KiB."));
            }
            poll_fn(|context| self.poll_input(context)).await?;
        }
    }

    /// The buffer lasts only for this call, so thousands of waiting connections don't each keep one.
    fn poll_input(&mut self, context: &mut Context) -> Poll<Result<(), Disconnect>> {
        let mut chunk = [0; 512];
        let mut chunk = ReadBuf::new(&mut chunk);
        ready!(Pin::new(&mut self.socket).poll_read(context, &mut chunk))?;
        match (chunk.filled(), &mut self.cipher) {
            ([], _) => return Poll::Ready(Err(Disconnect::Gone)),
            (bytes, Some(cipher)) => self.splitter.feed(&cipher.incoming.decrypt(bytes)?),
            (bytes, None) => self.splitter.feed(bytes),
        }
        Poll::Ready(Ok(()))
    }

    async fn write(&mut self, line: &str) -> Result<(), Disconnect> {
        let bytes = match &mut self.cipher {
            Some(cipher) => Cow::Owned(cipher.outgoing.encrypt(line.as_bytes())?),
            None => Cow::Borrowed(line.as_bytes()),
        };
        let written = timeout(self.patience, self.socket.write_all(&bytes)).await;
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

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncBufReadExt, BufReader};
    use tokio::net::TcpListener;

    use super::*;
    use crate::net::server::ServerKind;
    use crate::net::server::disk::{Disk, Syncer};
    use crate::net::server::pool::Pool;

    const HELLO: &str = "{\"protocol\":1,\"secret\":\"0123456789abcdef\",\"create\":{\"game\":\"ur\",\"seats\":2}}\n";

    /// Serves a plain hello from this address, while `listen` has the client's end and the disk.
    async fn plain_hello(from: &str, listen: impl AsyncFnOnce(BufReader<TcpStream>, Syncer)) {
        let folder = tempfile::tempdir().unwrap();
        let (disk, syncer) = Disk::new(folder.path());
        let lobby =
            Lobby::open(folder.path(), ServerKind::Embedded, Pool::start().unwrap().0, disk);
        let (lobby, key) = (RefCell::new(lobby.unwrap()), ServerKey([1; 32]));
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        client.write_all(HELLO.as_bytes()).await.unwrap();
        let (socket, origin) =
            (listener.accept().await.unwrap().0, Origin::of(from.parse().unwrap()));
        tokio::join!(serve(socket, origin, &key, &lobby), listen(BufReader::new(client), syncer));
    }

    #[tokio::test]
    async fn nothing_is_acknowledged_before_it_is_on_the_disk() {
        plain_hello("127.0.0.1", async |client, syncer| {
            let mut lines = client.lines();
            assert!(timeout(Duration::from_millis(100), lines.next_line()).await.is_err());
            std::thread::spawn(|| syncer.run(|error| panic!("{error}")));
            assert!(lines.next_line().await.unwrap().unwrap().starts_with("{\"welcome\""));
        })
        .await;
    }

    #[tokio::test]
    async fn plain_lines_from_another_machine_are_turned_away() {
        plain_hello("192.0.2.1", async |client, _| {
            let answer = client.lines().next_line().await.unwrap().unwrap();
            assert!(answer.starts_with("{\"error\"") && answer.contains("only encrypted"));
        })
        .await;
    }
}
