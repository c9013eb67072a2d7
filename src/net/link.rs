//! A client's way to its table, which mends itself when the line drops.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::Fingerprint;
use super::server_connection::{
    self, MessageReader, MessageWriter, ServerConnection, not_an_arcade,
};
use super::wire::{Hello, Message, PING_EVERY, Request, SILENCE, State, TableRequest, Welcome};
use crate::driver::GONE_AFTER;
use crate::engine::{Failure, Refusal, Seat, Waker};

const RETRY_AFTER: Duration = Duration::from_millis(500);

/// What has come from the server, or happened to the line.
#[derive(Debug)]
pub enum News {
    /// The line is back, or the table has changed its game. A state follows.
    Welcome(Welcome),
    /// And when it came.
    State(Box<State>, Instant),
    Said(Seat, String),
    Refused(Refusal),
    /// The line has dropped. A state follows when it is back.
    Lost,
    /// The table has been out of reach, or sealed, for as long as a player may stay away.
    Stranded,
    /// The server won't have us back.
    Ended(Failure),
}

impl News {
    pub(super) fn of(message: Message, now: Instant) -> Option<Self> {
        Some(match message {
            Message::Welcome(welcome) => Self::Welcome(welcome),
            Message::State(state) => Self::State(state, now),
            Message::Said { seat, text } => Self::Said(seat, text),
            Message::Refused(why) => Self::Refused(Refusal::new(why)),
            Message::Error(why) => Self::Ended(Failure::Failed(why)),
            _ => return None,
        })
    }
}

/// What a table gives in answer to a hello.
pub struct Seated {
    pub link: Box<dyn Link>,
    pub welcome: Welcome,
    pub state: Box<State>,
}

pub trait Link: Send {
    /// A request sent into a dropped line is lost; the news of that comes by itself.
    fn send(&self, request: &Request);
    fn news(&self) -> Option<News>;
}

/// Sends requests, and collects the news that a thread of its own has heard.
pub struct SocketLink {
    /// The listening thread holds this weakly, and stops when the link is dropped.
    writer: Arc<Mutex<MessageWriter>>,
    news: Receiver<News>,
}

impl SocketLink {
    /// `line` leads to `address`, and its key has been checked.
    pub fn open(
        address: &str,
        line: ServerConnection,
        hello: Hello,
        wake: Waker,
    ) -> Result<Seated, Failure> {
        let (line, welcome, state) = greet(line, &hello).map_err(|why| why.told(address))?;
        let writer = Arc::new(Mutex::new(line.writer));
        let (post, news) = mpsc::sync_channel(1024);
        let again = if welcome.watching { TableRequest::Watch } else { TableRequest::Join };
        let listener = Listener {
            address: address.to_owned(),
            server: line.server,
            hello: Hello { request: again(welcome.code.clone()), ..hello },
            writer: Arc::downgrade(&writer),
            stranded_at: state.sealed.then(|| Instant::now() + GONE_AFTER),
            post,
            wake,
        };
        thread::spawn(move || listener.run(line.reader));
        Ok(Seated { link: Box::new(Self { writer, news }), welcome, state })
    }
}

impl Link for SocketLink {
    fn send(&self, request: &Request) {
        send(&self.writer, request);
    }

    fn news(&self) -> Option<News> {
        self.news.try_recv().ok()
    }
}

/// The answer to a hello that takes no place at a table.
pub fn ask(address: &str, mut line: ServerConnection, hello: &Hello) -> Result<Message, Failure> {
    let answer = line.writer.send(hello).and_then(|()| line.reader.answer());
    match answer.map_err(|error| server_connection::unreachable(address, &error))? {
        Message::Error(why) => Err(Failure::Failed(why)),
        answer => Ok(answer),
    }
}

fn send(writer: &Mutex<MessageWriter>, request: &Request) {
    if let Ok(mut writer) = writer.lock() {
        writer.send(request).ok();
    }
}

struct Listener {
    address: String,
    server: Fingerprint,
    hello: Hello,
    writer: Weak<Mutex<MessageWriter>>,
    /// When [`News::Stranded`] is due.
    stranded_at: Option<Instant>,
    post: SyncSender<News>,
    wake: Waker,
}

impl Listener {
    /// Returns when the link has been dropped or the server has ended things.
    fn run(mut self, mut reader: MessageReader) -> Option<()> {
        loop {
            self.listen(&mut reader)?;
            self.tell(News::Lost)?;
            self.stranded_at = Some(Instant::now() + GONE_AFTER);
            reader = self.reconnect()?;
        }
    }

    /// Passes on what the server says until the line drops.
    fn listen(&mut self, reader: &mut MessageReader) -> Option<()> {
        let (mut heard, mut pinged) = (Instant::now(), Instant::now());
        while heard.elapsed() < SILENCE {
            self.tell_if_stranded()?;
            if pinged.elapsed() >= PING_EVERY {
                send(&*self.writer.upgrade()?, &Request::Ping);
                pinged = Instant::now();
            }
            match reader.next().map(|message| News::of(message, Instant::now())) {
                Ok(Some(News::State(state, _))) => self.tell_state(state)?,
                Ok(Some(News::Ended(failure))) => return self.end(failure),
                Ok(Some(news)) => self.tell(news)?,
                Ok(None) => {}
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => continue,
                Err(_) => break,
            }
            heard = Instant::now();
        }
        Some(())
    }

    fn reconnect(&mut self) -> Option<MessageReader> {
        loop {
            thread::sleep(RETRY_AFTER);
            self.writer.upgrade()?;
            self.tell_if_stranded()?;
            let Ok(line) = ServerConnection::dial(&self.address) else { continue };
            if line.server != self.server {
                return self.end(server_connection::impostor(&self.address));
            }
            match greet(line, &self.hello) {
                Ok((line, welcome, state)) => {
                    *self.writer.upgrade()?.lock().ok()? = line.writer;
                    self.tell(News::Welcome(welcome))?;
                    self.tell_state(state)?;
                    return Some(line.reader);
                }
                Err(NoSeat::TurnedAway(why)) => return self.end(Failure::Failed(why)),
                Err(NoSeat::Unreachable(_)) => {}
            }
        }
    }

    fn tell_state(&mut self, state: Box<State>) -> Option<()> {
        self.stranded_at.take_if(|_| !state.sealed);
        self.tell(News::State(state, Instant::now()))
    }

    fn tell_if_stranded(&mut self) -> Option<()> {
        match self.stranded_at.take_if(|at| *at <= Instant::now()) {
            Some(_) => self.tell(News::Stranded),
            None => Some(()),
        }
    }

    fn tell(&self, news: News) -> Option<()> {
        self.post.send(news).ok()?;
        (self.wake)();
        Some(())
    }

    fn end<T>(&self, failure: Failure) -> Option<T> {
        self.tell(News::Ended(failure));
        None
    }
}

#[derive(Debug, thiserror::Error)]
enum NoSeat {
    /// This may pass.
    #[error(transparent)]
    Unreachable(#[from] io::Error),
    #[error("{0}")]
    TurnedAway(String),
}

impl NoSeat {
    fn told(self, address: &str) -> Failure {
        match self {
            Self::TurnedAway(why) => Failure::Failed(why),
            Self::Unreachable(error) => server_connection::unreachable(address, &error),
        }
    }
}

fn greet(
    mut line: ServerConnection,
    hello: &Hello,
) -> Result<(ServerConnection, Welcome, Box<State>), NoSeat> {
    line.writer.send(hello)?;
    let (welcome, state) = match line.reader.answer()? {
        Message::Error(why) => return Err(NoSeat::TurnedAway(why)),
        Message::Welcome(welcome) => (welcome, line.reader.answer()?),
        _ => return Err(not_an_arcade().into()),
    };
    let Message::State(state) = state else { return Err(not_an_arcade().into()) };
    // Short enough that pings and the limit on silence are kept to the second.
    line.reader.wait_at_most(Duration::from_secs(1))?;
    Ok((line, welcome, state))
}
