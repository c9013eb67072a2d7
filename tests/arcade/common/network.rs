//! Players on loopback: real arcades speaking JSON, and clients that speak the wire themselves.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::{Arcade, Conversation, PATIENCE};

/// One player's own arcade, and the last thing that it said.
pub struct Player {
    pub arcade: Arcade,
    pub talk: Conversation,
    pub latest: Value,
    sent: usize,
}

impl Player {
    pub fn start(arguments: &str) -> Self {
        let arcade = Arcade::new();
        let mut talk = arcade.converse(&format!("{arguments} --json"));
        Self { latest: talk.object(), arcade, talk, sent: 0 }
    }

    pub fn invite(&self) -> &str {
        self.latest["invite"].as_str().unwrap()
    }

    /// Sends a line, and passes over whatever was said before the line had been read.
    pub fn ask(&mut self, line: &str) -> &Value {
        self.talk.send(line);
        self.sent += 1;
        self.latest = self.talk.until(|object| object["line"] == self.sent);
        &self.latest
    }

    pub fn wait(&mut self, wanted: impl Fn(&Value) -> bool) {
        if !wanted(&self.latest) {
            self.latest = self.talk.until(wanted);
        }
    }

    /// Waits until this is said.
    pub fn hear(&mut self, words: &str) {
        self.wait(|object| object["say"].as_array().unwrap().contains(&json!(words)));
    }

    pub fn refusal(&mut self, line: &str) -> String {
        self.ask(line)["error"].as_str().unwrap_or_default().to_owned()
    }

    /// Plays listed moves until the game is over, or until this many have been made.
    pub fn play(&mut self, most: usize) {
        for turn in 0..most {
            self.wait(|object| object["moves"] != json!([]) || !object["result"].is_null());
            let moves = self.latest["moves"].as_array().unwrap();
            let Some(last) = moves.len().checked_sub(1) else { return };
            let line = moves[last - turn * 7919 % moves.len()].as_str().unwrap().to_owned();
            assert_eq!(self.ask(&line)["error"], Value::Null);
        }
    }

    pub fn crash_and_resume(&mut self) {
        self.crash_and_run("resume");
    }

    pub fn crash_and_run(&mut self, arguments: &str) {
        self.talk.child.kill().unwrap();
        self.talk.child.wait().unwrap();
        self.talk = self.arcade.converse(&format!("{arguments} --json"));
        (self.latest, self.sent) = (self.talk.object(), 0);
    }
}

pub fn play_out(host: &mut Player, guest: &mut Player) {
    std::thread::scope(|scope| {
        scope.spawn(|| host.play(usize::MAX));
        guest.play(usize::MAX);
    });
    assert_eq!(host.latest["result"], guest.latest["result"]);
    assert!(!host.latest["result"]["winners"].as_array().unwrap().is_empty());
}

/// Both fleets are placed, so there is something to lose.
pub fn start_sabre(hosting: &str) -> (Player, Player) {
    let mut host = Player::start(&format!("sabre --host {hosting}"));
    let mut guest = Player::start(&format!("join {}", host.invite()));
    host.play(1);
    guest.play(1);
    (host, guest)
}

pub fn serve(arcade: &Arcade, address: &str) -> (Conversation, String) {
    let mut server = arcade.converse(&format!("serve --listen {address}"));
    let address = server.line().strip_prefix("listening on ").unwrap().to_owned();
    (server, address)
}

/// A client that speaks the wire itself.
pub struct Wire(BufReader<TcpStream>);

impl Wire {
    pub fn open(address: &str, first: &str) -> Self {
        let mut wire = Self(BufReader::new(TcpStream::connect(address).unwrap()));
        wire.0.get_ref().set_read_timeout(Some(PATIENCE)).unwrap();
        wire.send(first);
        wire
    }

    pub fn send(&mut self, line: &str) {
        self.0.get_mut().write_all(format!("{line}\n").as_bytes()).unwrap();
    }

    /// Null once the server has hung up.
    pub fn next(&mut self) -> Value {
        let mut line = String::new();
        self.0.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap_or_default()
    }

    pub fn until(&mut self, kind: &str) -> Value {
        let next = |_| Some(self.next()).filter(|message| !message.is_null());
        (0..).map_while(next).find_map(|message| message.get(kind).cloned()).unwrap()
    }
}

pub fn hello(secret: char, wish: Value) -> String {
    let mut hello = wish;
    hello["protocol"] = json!(1);
    hello["secret"] = json!(secret.to_string().repeat(20));
    hello.to_string()
}

/// All that has passed through a relay, and its sockets, so that the line can be cut.
#[derive(Default)]
pub struct Tap {
    pub heard: Vec<u8>,
    pub lines: Vec<TcpStream>,
}

/// A relay to a server, and its address.
pub fn tap(server: String) -> (String, Arc<Mutex<Tap>>) {
    let (listener, tap) = (TcpListener::bind("127.0.0.1:0").unwrap(), Arc::<Mutex<Tap>>::default());
    let (address, shared) = (listener.local_addr().unwrap().to_string(), tap.clone());
    std::thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let server = TcpStream::connect(&server).unwrap();
            for ends in [[&client, &server], [&server, &client]] {
                let ([mut from, mut to], tap) =
                    (ends.map(|it| it.try_clone().unwrap()), shared.clone());
                to.set_nodelay(true).unwrap();
                tap.lock().unwrap().lines.push(to.try_clone().unwrap());
                std::thread::spawn(move || {
                    let mut chunk = [0; 4096];
                    while let Ok(count @ 1..) = from.read(&mut chunk) {
                        tap.lock().unwrap().heard.extend(&chunk[..count]);
                        to.write_all(&chunk[..count]).ok();
                    }
                });
            }
        }
    });
    (address, tap)
}
