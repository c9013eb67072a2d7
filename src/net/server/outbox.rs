//! The way to one connected client.

use std::sync::Arc;

use tokio::sync::mpsc::{self, Receiver, Sender};

use crate::net::wire::{self, Message};

/// A client this many messages behind is dropped, and gets the whole state when it comes back.
const MOST_UNREAD: usize = 64;

/// A message as it is sent. A table's watchers all share one.
pub type EncodedMessage = Arc<str>;

/// Holds what a client has yet to be sent, and never waits for it.
pub struct Outbox {
    /// Tells this connection from a later one to the same seat.
    pub connection: u64,
    /// How many of this game's events it has been sent.
    pub heard: usize,
    /// `None` once the client has fallen too far behind, which closes its connection.
    lines: Option<Sender<EncodedMessage>>,
}

impl Outbox {
    pub fn new(connection: u64) -> (Self, Receiver<EncodedMessage>) {
        let (lines, outgoing) = mpsc::channel(MOST_UNREAD);
        (Self { connection, heard: 0, lines: Some(lines) }, outgoing)
    }

    pub fn send(&mut self, message: &Message) {
        self.send_line(wire::line(message).into());
    }

    pub fn send_line(&mut self, line: EncodedMessage) {
        self.lines.take_if(|lines| lines.try_send(line).is_err());
    }
}
