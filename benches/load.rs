//! Many games at once on `arcade serve`, each moving once a second, over loopback.
//!
//! `cargo bench --bench load -- [GAMES] [SECONDS]`. The game is Steel Sabre, because its views
//! are the longest messages that grow as a game goes on.

#[path = "../tests/common/mod.rs"]
mod common;

use std::io::{self, Error};
use std::time::Duration;

use jacks_arcade::bench::meter::{peak_memory, percentile};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

/// Time for every game to be set up before the first one moves.
const SETTING_UP: Duration = Duration::from_secs(3);

struct Client {
    socket: BufReader<TcpStream>,
    moves: u64,
}

impl Client {
    async fn greet(address: &str, secret: &str, mut hello: Value) -> io::Result<(Self, Value)> {
        let socket = TcpStream::connect(address).await?;
        socket.set_nodelay(true)?;
        let mut client = Self { socket: BufReader::new(socket), moves: 0 };
        (hello["protocol"], hello["secret"]) = (json!(1), json!(secret.repeat(4)));
        client.send(&hello).await?;
        let welcome = client.receive().await?["welcome"].take();
        Ok((client, welcome))
    }

    async fn send(&mut self, message: &Value) -> io::Result<()> {
        self.socket.write_all(format!("{message}\n").as_bytes()).await
    }

    async fn receive(&mut self) -> io::Result<Value> {
        let mut line = String::new();
        self.socket.read_line(&mut line).await?;
        let message: Value = serde_json::from_str(&line)?;
        match message.get("refused").or(message.get("error")) {
            Some(why) => Err(Error::other(why.to_string())),
            None => Ok(message),
        }
    }

    /// Returns the turn in the state that acknowledges the move.
    async fn play(&mut self, text: &str) -> io::Result<Value> {
        self.send(&json!({"move": {"number": self.moves, "text": text}})).await?;
        self.moves += 1;
        loop {
            let mut state = self.receive().await?["state"].take();
            if state["number"] == self.moves {
                return Ok(state["update"]["turn"].take());
            }
        }
    }
}

/// A reply is timed from when its move was due, so a backlog on either side counts against it.
async fn game(address: String, first: Instant, seconds: u64) -> io::Result<Vec<Duration>> {
    let wish = json!({"create": {"game": "sabre", "seats": 2, "setup": {"extra-shot": "off"}}});
    let (host, welcome) = Client::greet(&address, "host", wish).await?;
    let (guest, _) = Client::greet(&address, "guest", json!({"join": welcome["code"]})).await?;
    let mut clients = [host, guest];
    clients[0].play("auto").await?;
    let mut turn = clients[1].play("auto").await?;
    let mut replies = Vec::new();
    for due in (0..seconds).map(|second| first + Duration::from_secs(second)) {
        let Some(seat) = turn["seats"][0].as_u64() else { break };
        let client = &mut clients[seat as usize - 1];
        let (column, row) = ((client.moves - 1) % 10, (client.moves - 1) / 10);
        let shot = format!("fire {}{}", char::from(b'a' + column as u8), row + 1);
        sleep_until(due).await;
        turn = client.play(&shot).await?;
        replies.push(due.elapsed());
    }
    Ok(replies)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    let mut numbers = std::env::args().filter_map(|word| word.parse::<u32>().ok());
    let (games, seconds) = (numbers.next().unwrap_or(1000), numbers.next().unwrap_or(60));
    let limit = getrlimit(Resource::Nofile);
    setrlimit(Resource::Nofile, Rlimit { current: limit.maximum, ..limit })?;

    let arcade = common::Arcade::new();
    let mut server = arcade.converse("serve --listen 127.0.0.1:0");
    let address = server.line().replace("listening on ", "");
    let start = Instant::now() + SETTING_UP;
    let mut tables = JoinSet::new();
    for number in 0..games {
        let first = start + Duration::from_secs(1) * number / games;
        tables.spawn(game(address.clone(), first, seconds.into()));
    }
    let replies = tables.join_all().await.into_iter().collect::<io::Result<Vec<_>>>()?.concat();

    let [median, slow, worst] = [0.5, 0.99, 1.0].map(|share| percentile(&replies, share));
    println!("{games} games, {} moves in {seconds} s", replies.len());
    println!("reply: median {median:.1} ms, 99th percentile {slow:.1} ms, worst {worst:.1} ms");
    println!("the server's peak memory: {:.0} MB", peak_memory(server.child.id()));
    Ok(())
}
