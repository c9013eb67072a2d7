//! Many games at once on `arcade serve`, each moving once a second, encrypted, over loopback.
//!
//! `cargo bench --bench load -- [GAMES] [SECONDS]`. The game is Steel Sabre, because its views
//! are the longest messages that grow as a game goes on. The games are played twice: undisturbed,
//! and then among players who flood the chat and watchers who never read.

#[path = "../tests/arcade/common/mod.rs"]
mod common;

#[path = "common/meter.rs"]
mod meter;

use std::io::{self, Error};
use std::time::Duration;

use jacks_arcade::internals::cipher::{Answer, Cipher, Handshake};
use meter::{peak_memory, percentile};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

/// Time for every game to be set up before the first one moves.
const SETTING_UP: Duration = Duration::from_secs(8);
const FLOODERS: u32 = 50;
/// One game in this many has a watcher who never reads.
const WATCHED_ONE_IN: u32 = 4;

struct Client {
    socket: TcpStream,
    cipher: Cipher,
    unread: Vec<u8>,
    moves: u64,
}

/// The clients share the cores with the server, so they read no more of a message than they need.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Message {
    Welcome { code: String },
    State { number: u64, update: Update },
    Refused(String),
    Error(String),
}

#[derive(Deserialize)]
struct Update {
    turn: Value,
}

fn hello(secret: &str, mut wish: Value) -> String {
    wish["protocol"] = json!(1);
    wish["secret"] = json!(secret.repeat(4));
    format!("{wish}\n")
}

impl Client {
    async fn on(mut socket: TcpStream) -> io::Result<Self> {
        let ((handshake, offer), mut answer) = (Handshake::start()?, [0; size_of::<Answer>()]);
        socket.set_nodelay(true)?;
        socket.write_all(&offer).await?;
        socket.read_exact(&mut answer).await?;
        Ok(Self { socket, cipher: handshake.finish(&answer)?.1, unread: Vec::new(), moves: 0 })
    }

    async fn send(&mut self, lines: &str) -> io::Result<()> {
        self.socket.write_all(&self.cipher.outgoing.encrypt(lines.as_bytes())?).await
    }

    /// Returns the table's code too.
    async fn greet(address: &str, hello: &str) -> io::Result<(Self, String)> {
        let mut client = Self::on(TcpStream::connect(address).await?).await?;
        client.send(hello).await?;
        match client.receive().await? {
            Message::Welcome { code } => Ok((client, code)),
            _ => Err(Error::other("there was no welcome")),
        }
    }

    async fn create(address: &str) -> io::Result<(Self, String)> {
        let (setup, terms) = (json!({"extra-shot": "off"}), json!({"open": true}));
        let wish = json!({"create": {"game": "sabre", "seats": 2, "setup": setup, "terms": terms}});
        Self::greet(address, &hello("host", wish)).await
    }

    async fn receive(&mut self) -> io::Result<Message> {
        let mut chunk = [0; 4096];
        while !self.unread.contains(&b'\n') {
            match self.socket.read(&mut chunk).await? {
                0 => return Err(Error::other("the server hung up")),
                count => self.unread.extend(self.cipher.incoming.decrypt(&chunk[..count])?),
            }
        }
        let length = self.unread.split(|&byte| byte == b'\n').next().map_or(0, <[u8]>::len);
        let rest = self.unread.split_off(length + 1);
        match serde_json::from_slice(&std::mem::replace(&mut self.unread, rest))? {
            Message::Refused(why) | Message::Error(why) => Err(Error::other(why)),
            message => Ok(message),
        }
    }

    /// Returns the turn in the state that acknowledges the move.
    async fn play(&mut self, text: &str) -> io::Result<Value> {
        let request = json!({"move": {"number": self.moves, "text": text}});
        self.send(&format!("{request}\n")).await?;
        self.moves += 1;
        loop {
            match self.receive().await? {
                Message::State { number, update } if number == self.moves => return Ok(update.turn),
                _ => {}
            }
        }
    }
}

/// Says the longest line there is, as fast as the server will take it.
async fn flood(address: String) -> io::Result<()> {
    let (Client { socket, mut cipher, .. }, _) = Client::create(&address).await?;
    let (mut from, mut to) = socket.into_split();
    tokio::spawn(async move { tokio::io::copy(&mut from, &mut tokio::io::sink()).await });
    let lines = format!("{}\n", json!({"say": "x".repeat(120)})).repeat(500);
    loop {
        to.write_all(&cipher.outgoing.encrypt(lines.as_bytes())?).await?;
    }
}

/// Pings, so that only not reading can get it dropped.
async fn watch_without_reading(address: String, code: String) -> io::Result<()> {
    let socket = TcpSocket::new_v4()?;
    socket.set_recv_buffer_size(4096)?;
    let mut client =
        Client::on(socket.connect(address.parse().map_err(Error::other)?).await?).await?;
    client.send(&hello("deaf", json!({"watch": code}))).await?;
    loop {
        sleep(Duration::from_secs(4)).await;
        client.send("\"ping\"\n").await?;
    }
}

/// A reply is timed from when its move was due, so a backlog on either side counts against it.
/// The players stay connected, or the last moves would be timed among 8,000 hanging up at once.
async fn game(
    address: String,
    first: Instant,
    seconds: u32,
    is_watched: bool,
) -> io::Result<(Vec<Duration>, [Client; 2])> {
    let (host, code) = Client::create(&address).await?;
    let (guest, _) = Client::greet(&address, &hello("guest", json!({"join": code}))).await?;
    let _watcher = JoinSet::from_iter(is_watched.then(|| watch_without_reading(address, code)));
    let mut clients = [host, guest];
    clients[0].play("auto").await?;
    let mut turn = clients[1].play("auto").await?;
    let mut replies = Vec::new();
    for due in (0..seconds).map(|second| first + Duration::from_secs(second.into())) {
        let Some(seat) = turn["seats"][0].as_u64() else { break };
        let client = &mut clients[seat as usize - 1];
        let (column, row) = ((client.moves - 1) % 10, (client.moves - 1) / 10);
        let shot = format!("fire {}{}", char::from(b'a' + column as u8), row + 1);
        sleep_until(due).await;
        turn = client.play(&shot).await?;
        replies.push(due.elapsed());
    }
    Ok((replies, clients))
}

async fn measure(games: u32, seconds: u32, is_disturbed: bool) -> io::Result<()> {
    let arcade = common::Arcade::new();
    let (server, address) = common::network::serve(&arcade, "127.0.0.1:0");
    let flooders = if is_disturbed { FLOODERS } else { 0 };
    let mut floods: JoinSet<_> = (0..flooders).map(|_| flood(address.clone())).collect();
    let (start, mut tables, mut watchers) = (Instant::now() + SETTING_UP, JoinSet::new(), 0);
    for number in 0..games {
        let first = start + Duration::from_secs(1) * number / games;
        let is_watched = is_disturbed && number % WATCHED_ONE_IN == 0;
        watchers += u32::from(is_watched);
        tables.spawn(game(address.clone(), first, seconds, is_watched));
    }
    let (replies, _still_connected): (Vec<_>, Vec<_>) =
        tables.join_all().await.into_iter().collect::<io::Result<_>>()?;
    let replies = replies.concat();
    if let Some(ended) = floods.try_join_next() {
        ended??;
    }

    let [median, slow, worst] = [0.5, 0.99, 1.0].map(|share| percentile(&replies, share));
    println!("{games} games, {flooders} flooders and {watchers} watchers who never read");
    println!("  {} moves in {seconds} s", replies.len());
    println!("  reply: median {median:.1} ms, 99th percentile {slow:.1} ms, worst {worst:.1} ms");
    println!("  the server's peak memory: {:.0} MB", peak_memory(server.child.id()));
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    let mut numbers = std::env::args().filter_map(|word| word.parse::<u32>().ok());
    let (games, seconds) = (numbers.next().unwrap_or(4000), numbers.next().unwrap_or(60));
    let limit = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit })?;
    measure(games, seconds, false).await?;
    measure(games, seconds, true).await
}
