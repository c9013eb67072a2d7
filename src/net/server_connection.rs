//! One encrypted connection from a client to a server.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::time::Duration;

use serde::Serialize;

use super::Fingerprint;
use super::cipher::{Answer, Cipher, Decrypter, Encrypter, Handshake};
use super::wire::{self, Message};
use crate::engine::files::{FILE_LIMIT, cause};
use crate::engine::{Failure, Splitter};

const ANSWER_WITHIN: Duration = Duration::from_secs(5);

/// A connection on which nothing has been said yet.
pub struct ServerConnection {
    /// The key of whoever has answered.
    pub server: Fingerprint,
    pub writer: MessageWriter,
    pub reader: MessageReader,
}

impl ServerConnection {
    pub fn dial(address: &str) -> io::Result<Self> {
        let mut attempts =
            address.to_socket_addrs()?.map(|to| TcpStream::connect_timeout(&to, ANSWER_WITHIN));
        let first = attempts.next().unwrap_or(Err(io::ErrorKind::AddrNotAvailable.into()));
        let mut socket = first.or_else(|error| attempts.find_map(Result::ok).ok_or(error))?;
        socket.set_nodelay(true)?;
        socket.set_write_timeout(Some(ANSWER_WITHIN))?;
        socket.set_read_timeout(Some(ANSWER_WITHIN))?;
        let (server, Cipher { outgoing, incoming }) = shake_hands(&mut socket)?;
        let writer = MessageWriter { socket: socket.try_clone()?, cipher: outgoing };
        let reader =
            MessageReader { socket, cipher: incoming, splitter: Splitter::new(FILE_LIMIT) };
        Ok(Self { server, writer, reader })
    }
}

fn shake_hands(socket: &mut TcpStream) -> io::Result<(Fingerprint, Cipher)> {
    let (handshake, offer) = Handshake::start()?;
    socket.write_all(&offer)?;
    let mut answer = Vec::new();
    socket.take(size_of::<Answer>() as u64).read_to_end(&mut answer).map_err(in_words)?;
    let finished = Answer::try_from(&answer[..]).ok().and_then(|it| handshake.finish(&it).ok());
    finished.ok_or_else(|| match &answer[..] {
        [] => hung_up(),
        _ if answer.starts_with(b"{\"error\"") => {
            io::Error::other("the arcade there is too old to encrypt, and must be upgraded")
        }
        _ => not_an_arcade(),
    })
}

pub struct MessageWriter {
    socket: TcpStream,
    cipher: Encrypter,
}

impl MessageWriter {
    pub fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        self.socket.write_all(&self.cipher.encrypt(wire::line(message).as_bytes())?)
    }
}

/// The reader shares the socket, and would keep it open.
impl Drop for MessageWriter {
    fn drop(&mut self) {
        self.socket.shutdown(Shutdown::Write).ok();
    }
}

pub struct MessageReader {
    socket: TcpStream,
    cipher: Decrypter,
    splitter: Splitter,
}

impl MessageReader {
    /// After this long with no message, [`Self::next`] fails with `WouldBlock`.
    pub fn wait_at_most(&self, patience: Duration) -> io::Result<()> {
        self.socket.set_read_timeout(Some(patience))
    }

    /// A message that is owed at once.
    pub fn answer(&mut self) -> io::Result<Message> {
        self.next().map_err(in_words)
    }

    pub fn next(&mut self) -> io::Result<Message> {
        let mut chunk = [0; 4096];
        loop {
            if let Some(line) = self.splitter.next() {
                return wire::parse(&line.unwrap_or_default()).map_err(|_| not_an_arcade());
            }
            match self.socket.read(&mut chunk)? {
                0 => return Err(hung_up()),
                count => self.splitter.feed(&self.cipher.decrypt(&chunk[..count])?),
            }
        }
    }
}

fn in_words(error: io::Error) -> io::Error {
    match error.kind() {
        io::ErrorKind::WouldBlock => io::Error::other("it doesn't answer"),
        _ => error,
    }
}

fn hung_up() -> io::Error {
    io::Error::other("it hung up")
}

pub fn not_an_arcade() -> io::Error {
    io::Error::other("what answers there is something else")
}

pub fn unreachable(address: &str, error: &io::Error) -> Failure {
    Failure::Failed(format!(
        "Can't reach an arcade at {address}: {}. Check the address, that the host is still \
         waiting, and that no firewall is in the way.",
        cause(error)
    ))
}

pub fn impostor(address: &str) -> Failure {
    Failure::Failed(format!(
        "The arcade at {address} doesn't have the key that the invite names, so it was told \
         nothing. Check the invite, or ask for a new one."
    ))
}
