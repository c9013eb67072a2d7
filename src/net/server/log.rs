//! The server's log, which never holds up a game: lines that nobody reads in time are dropped.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use crate::engine::text::printable;

const MOST_WAITING: usize = 4096;
const WHILE_STOPPING: Duration = Duration::from_millis(200);

/// Standard error, by way of a thread. The default one says nothing.
#[derive(Default)]
pub struct Log {
    /// The second half disconnects when the thread has written everything.
    thread: Option<(SyncSender<String>, Receiver<()>)>,
    dropped: Cell<usize>,
}

impl Log {
    pub fn to_standard_error() -> Self {
        let ((lines, waiting), (alive, gone)) =
            (mpsc::sync_channel::<String>(MOST_WAITING), mpsc::channel());
        thread::spawn(move || {
            let _alive = alive;
            waiting.iter().try_for_each(|line| io::stderr().write_all(line.as_bytes()))
        });
        Self { thread: Some((lines, gone)), dropped: Cell::new(0) }
    }

    pub fn line(&self, line: impl Display) {
        let Some((lines, _)) = &self.thread else { return };
        let time = chrono::Local::now().format("%Y-%m-%d %H:%M:%S");
        let dropped = self.dropped.take();
        let gap = if dropped > 0 {
            format!("{time} {dropped} lines were dropped\n")
        } else {
            String::new()
        };
        let line = printable(&line.to_string()).replace('\n', " ");
        if lines.try_send(format!("{gap}{time} {line}\n")).is_err() {
            self.dropped.set(dropped + 1);
        }
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        if let Some((lines, gone)) = self.thread.take() {
            drop(lines);
            gone.recv_timeout(WHILE_STOPPING).ok();
        }
    }
}
