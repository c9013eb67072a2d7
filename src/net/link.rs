//! A client's line to its server, which mends itself when it drops.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream, ToSocketAddrs};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::wire::{self, Hello, Message, PING_EVERY, Request, SILENCE, State, Welcome, Wish};
use crate::engine::files::{FILE_LIMIT, cause};
use crate::engine::{Failure, Refusal, Waker};

const CONNECT_WITHIN: Duration = Duration::from_secs(5);
const RETRY_AFTER: Duration = Duration::from_millis(500);

/// What has come from the server, or happened to the line.
#[derive(Debug)]
pub enum News {
    State(Box<State>),
    Refused(Refusal),
    /// The line has dropped. A state follows when it is back.
    Lost,
    /// The server won't have us back.
    Ended(Failure),
}

pub struct Link {
    /// The listening thread holds this weakly, and stops when the link is dropped.
    socket: Arc<Mutex<TcpStream>>,
    news: Receiver<News>,
}

impl Link {
    pub fn open(
        address: &str,
        hello: Hello,
        wake: Waker,
    ) -> Result<(Self, Welcome, Box<State>), Failure> {
        let unreachable = |error: io::Error| {
            Failure::Failed(format!(
                "Can't reach an arcade at {address}: {}. Check the address, that the host is still \
                 waiting, and that no firewall is in the way.",
                cause(&error)
            ))
        };
        let Greeted { line, socket, welcome, state } =
            greet(address, &hello).map_err(unreachable)??;
        let socket = Arc::new(Mutex::new(socket));
        let (post, news) = mpsc::sync_channel(1024);
        let listener = Listener {
            address: address.to_owned(),
            hello: Hello { wish: Wish::Join(welcome.code.clone()), ..hello },
            socket: Arc::downgrade(&socket),
            post,
            wake,
        };
        thread::spawn(move || listener.run(line));
        Ok((Self { socket, news }, welcome, state))
    }

    /// A request sent into a dropped line is lost; the news of that comes by itself.
    pub fn send(&self, request: &Request) {
        send(&self.socket, request);
    }

    pub fn news(&self) -> Option<News> {
        self.news.try_recv().ok()
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if let Ok(socket) = self.socket.lock() {
            socket.shutdown(Shutdown::Write).ok();
        }
    }
}

fn send(socket: &Mutex<TcpStream>, request: &Request) {
    if let Ok(mut socket) = socket.lock() {
        socket.write_all(wire::line(request).as_bytes()).ok();
    }
}

struct Listener {
    address: String,
    hello: Hello,
    socket: Weak<Mutex<TcpStream>>,
    post: SyncSender<News>,
    wake: Waker,
}

impl Listener {
    /// Returns when the link has been dropped or the server has ended things.
    fn run(self, mut line: Line) -> Option<()> {
        loop {
            self.listen(&mut line)?;
            self.tell(News::Lost)?;
            line = self.reconnect()?;
        }
    }

    /// Passes on what the server says until the line drops.
    fn listen(&self, line: &mut Line) -> Option<()> {
        let (mut heard, mut pinged) = (Instant::now(), Instant::now());
        while heard.elapsed() < SILENCE {
            if pinged.elapsed() >= PING_EVERY {
                send(&*self.socket.upgrade()?, &Request::Ping);
                pinged = Instant::now();
            }
            match line.next() {
                Ok(Message::State(state)) => self.tell(News::State(state))?,
                Ok(Message::Refused(why)) => self.tell(News::Refused(Refusal::new(why)))?,
                Ok(Message::Error(why)) => return self.end(Failure::Failed(why)),
                Ok(Message::Welcome(_) | Message::Pong) => {}
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => continue,
                Err(_) => break,
            }
            heard = Instant::now();
        }
        Some(())
    }

    fn reconnect(&self) -> Option<Line> {
        loop {
            thread::sleep(RETRY_AFTER);
            self.socket.upgrade()?;
            match greet(&self.address, &self.hello) {
                Ok(Ok(greeted)) => {
                    *self.socket.upgrade()?.lock().ok()? = greeted.socket;
                    self.tell(News::State(greeted.state))?;
                    return Some(greeted.line);
                }
                Ok(Err(failure)) => return self.end(failure),
                Err(_) => {}
            }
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

struct Greeted {
    line: Line,
    socket: TcpStream,
    welcome: Welcome,
    state: Box<State>,
}

/// The outer error is the network's, and may pass. The inner one is the server's answer.
fn greet(address: &str, hello: &Hello) -> io::Result<Result<Greeted, Failure>> {
    let mut attempts =
        address.to_socket_addrs()?.map(|to| TcpStream::connect_timeout(&to, CONNECT_WITHIN));
    let first = attempts.next().ok_or(io::ErrorKind::AddrNotAvailable)?;
    let mut socket = first.or_else(|error| attempts.find_map(Result::ok).ok_or(error))?;
    socket.set_nodelay(true)?;
    socket.set_write_timeout(Some(CONNECT_WITHIN))?;
    socket.set_read_timeout(Some(CONNECT_WITHIN))?;
    socket.write_all(wire::line(hello).as_bytes())?;

    let mut line = Line { reader: BufReader::new(socket.try_clone()?), partial: Vec::new() };
    let mut answer = || {
        line.next().map_err(|error| match error.kind() {
            io::ErrorKind::WouldBlock => io::Error::other("it doesn't answer"),
            _ => error,
        })
    };
    let (welcome, state) = match answer()? {
        Message::Error(why) => return Ok(Err(Failure::Failed(why))),
        Message::Welcome(welcome) => (welcome, answer()?),
        _ => return Err(not_an_arcade()),
    };
    let Message::State(state) = state else { return Err(not_an_arcade()) };
    // Short enough that pings and the limit on silence are kept to the second.
    socket.set_read_timeout(Some(Duration::from_secs(1)))?;
    Ok(Ok(Greeted { line, socket, welcome, state }))
}

struct Line {
    reader: BufReader<TcpStream>,
    /// The start of a message whose end a timeout interrupted.
    partial: Vec<u8>,
}

impl Line {
    fn next(&mut self) -> io::Result<Message> {
        let room = FILE_LIMIT.saturating_sub(self.partial.len()) as u64;
        self.reader.by_ref().take(room).read_until(b'\n', &mut self.partial)?;
        if self.partial.is_empty() {
            return Err(io::Error::other("it hung up"));
        }
        serde_json::from_slice(&std::mem::take(&mut self.partial)).map_err(|_| not_an_arcade())
    }
}

fn not_an_arcade() -> io::Error {
    io::Error::other("what answers there is something else")
}
