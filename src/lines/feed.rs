//! The input as lines. Standard input is read on a thread, so that a deadline or the network can
//! interrupt.

use std::collections::VecDeque;
use std::io::{self, IsTerminal, Read};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Instant;

use crate::engine::text::{Decoder, LINE_LIMIT};
use crate::engine::typed::{before_comment, tidied};
use crate::engine::{Refusal, Splitter, Waker};

type Line = Result<String, Refusal>;

pub struct Typed {
    /// Without its comment.
    pub line: Line,
    /// With it, as a name or talk is taken.
    pub whole: Line,
    /// Its place in the input, from 1.
    pub number: usize,
    pub at: Instant,
}

enum Arrival {
    Lines(Vec<Option<Line>>, Instant),
    End,
    News,
}

pub struct Feed {
    lines: VecDeque<Typed>,
    counted: usize,
    has_ended: bool,
    /// The reader reads only when it is asked to, so an endless pipe never piles up here.
    ask: Sender<()>,
    has_asked: bool,
    post: Sender<Arrival>,
    inbox: Receiver<Arrival>,
}

impl Feed {
    /// A test's script, or else standard input.
    pub fn new(script: Option<&str>) -> Self {
        let ((ask, asked), (post, inbox)) = (mpsc::channel(), mpsc::channel());
        let reader_post = post.clone();
        match script {
            Some(script) => _ = post_whole(script, &post),
            None => _ = thread::spawn(move || read(&asked, &reader_post)),
        }
        Self {
            lines: VecDeque::new(),
            counted: 0,
            has_ended: false,
            ask,
            has_asked: false,
            post,
            inbox,
        }
    }

    pub fn waker(&self) -> Waker {
        let post = self.post.clone();
        Arc::new(move || drop(post.send(Arrival::News)))
    }

    /// `None` is a comment.
    pub fn add(&mut self, number: usize, line: Option<Line>, at: Instant) {
        if let Some(whole) = line {
            let line = whole.clone().map(|it| before_comment(&it).to_owned());
            self.lines.push_back(Typed { line, whole, number, at });
        }
    }

    pub fn peek(&self) -> Option<&Typed> {
        self.lines.front()
    }

    pub fn take(&mut self) -> Option<Typed> {
        self.lines.pop_front()
    }

    pub fn is_spent(&self) -> bool {
        self.has_ended && self.lines.is_empty()
    }

    /// Waits for more input, for news from the network, or until the deadline.
    pub fn wait(&mut self, deadline: Option<Instant>) {
        if self.lines.is_empty() && !std::mem::replace(&mut self.has_asked, true) {
            self.ask.send(()).ok();
        }
        let arrival = match deadline {
            Some(deadline) => {
                self.inbox.recv_timeout(deadline.saturating_duration_since(Instant::now()))
            }
            None => self.inbox.recv().map_err(RecvTimeoutError::from),
        };
        match arrival {
            Ok(Arrival::Lines(lines, at)) => {
                self.has_asked = false;
                for line in lines {
                    self.counted += 1;
                    self.add(self.counted, line, at);
                }
            }
            Ok(Arrival::End) => self.has_ended = true,
            Ok(Arrival::News) | Err(_) => {}
        }
    }
}

fn post_whole(script: &str, post: &Sender<Arrival>) -> Option<()> {
    let mut splitter = Splitter::new(LINE_LIMIT);
    splitter.feed(script.as_bytes());
    splitter.finish();
    post.send(Arrival::Lines(splitter.map(tidied).collect(), Instant::now())).ok()?;
    post.send(Arrival::End).ok()
}

fn read(asked: &Receiver<()>, post: &Sender<Arrival>) -> Option<()> {
    // A terminal cuts a longer line to one byte under the limit, without a word.
    let limit = if io::stdin().is_terminal() { LINE_LIMIT - 2 } else { LINE_LIMIT };
    let (mut decoder, mut splitter) = (Decoder::new(), Splitter::new(limit));
    let mut chunk = vec![0; 1 << 16];
    loop {
        asked.recv().ok()?;
        let count = loop {
            match io::stdin().read(&mut chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                read => break read.unwrap_or(0),
            }
        };
        let at = Instant::now();
        splitter.feed(decoder.decode(&chunk[..count], count == 0).0.as_bytes());
        if count == 0 {
            splitter.finish();
        }
        post.send(Arrival::Lines(splitter.by_ref().map(tidied).collect(), at)).ok()?;
        if count == 0 {
            return post.send(Arrival::End).ok();
        }
    }
}
