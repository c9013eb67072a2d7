//! A visitor's standing connection to their own server, which says who wants them and when.

use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{io, thread};

use super::overview::TableSummary;
use super::server_connection::{MessageWriter, ServerConnection, not_an_arcade};
use super::wire::{Hello, Message};
use crate::engine::Waker;

/// Nothing is sent unless something changes, so a still screen stays asleep.
pub struct Following {
    latest: Arc<Mutex<Vec<TableSummary>>>,
    /// The connection closes with this.
    _writer: MessageWriter,
}

impl Following {
    pub(super) fn start(line: ServerConnection, hello: &Hello, wake: Waker) -> io::Result<Self> {
        let ServerConnection { mut writer, mut reader, .. } = line;
        writer.send(hello)?;
        let Message::Agenda(first) = reader.answer()? else { return Err(not_an_arcade()) };
        reader.wait_at_most(Duration::MAX)?;
        let latest = Arc::new(Mutex::new(first));
        let shared = Arc::clone(&latest);
        thread::spawn(move || {
            loop {
                match reader.next() {
                    Ok(Message::Agenda(tables)) => *shared.lock().ok()? = tables,
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    _ => return None::<()>,
                }
                wake();
            }
        });
        Ok(Self { latest, _writer: writer })
    }

    /// The most pressing first.
    pub fn tables(&self) -> Vec<TableSummary> {
        self.latest.lock().map(|latest| latest.clone()).unwrap_or_default()
    }
}
