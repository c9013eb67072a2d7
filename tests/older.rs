//! This arcade against the wire as it was before it had revisions.
//!
//! `revision-0-messages.txt` is a whole game of Ur between two clients and a server of that time.
//! Each line has a seat, `>` for its client or `<` for the server, and the message.

#![cfg(test)]

mod common;

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use common::Arcade;
use common::network::{Player, Wire, hello, serve};
use serde_json::{Value, json};

const MESSAGES: &str = include_str!("fixtures/network/revision-0-messages.txt");
/// That game's journal up to its first seat, so that it is dealt alike.
const JOURNAL: &str = include_str!("fixtures/network/revision-0-messages.jsonl");

fn recorded() -> impl Iterator<Item = (usize, bool, Value)> {
    let read = |line: &str| {
        (line[..1].parse().unwrap(), &line[2..3] == ">", serde_json::from_str(&line[4..]).unwrap())
    };
    MESSAGES.lines().map(read)
}

/// Whether a message has all that an old one had, with the same values.
fn extends(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| extends(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| extends(new, old))
        }
        _ => new == old,
    }
}

#[test]
fn old_clients_are_told_all_that_they_were_and_no_other_message() {
    let code = recorded().find_map(|(.., it)| Some(it.get("join")?.as_str()?.to_owned())).unwrap();
    let arcade = Arcade::new();
    arcade.write(&format!("data/server/{code}.jsonl"), JOURNAL);
    let (_server, address) = serve(&arcade, "127.0.0.1:0");
    let mut wires: Vec<Wire> = Vec::new();
    for (seat, is_from_client, mut message) in recorded() {
        match wires.get_mut(seat - 1) {
            Some(wire) if is_from_client => wire.send(&message.to_string()),
            Some(wire) => {
                let told = wire.next();
                assert!(extends(&told, &message), "{told}\n{message}");
            }
            None => {
                if message.get("create").is_some() {
                    assert_eq!(
                        Wire::open(&address, &message.to_string()).until("welcome")["seat"],
                        1
                    );
                    message.as_object_mut().unwrap().remove("create");
                }
                message["join"] = json!(code);
                wires.push(Wire::open(&address, &message.to_string()));
            }
        }
    }
}

/// A server that says what the old one said to a seat, and fails if it is told anything else.
fn old_server(seat: usize) -> (String, std::thread::JoinHandle<()>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let serve = move || {
        let mut socket = listener.accept().unwrap().0;
        let lines = BufReader::new(socket.try_clone().unwrap()).lines().map_while(Result::ok);
        let mut requests = lines.filter(|line| line != "\"ping\"").skip(1);
        for (_, is_from_client, message) in recorded().filter(|it| it.0 == seat).skip(1) {
            if is_from_client {
                assert_eq!(requests.next(), Some(message.to_string()));
            } else {
                writeln!(socket, "{message}").unwrap();
            }
        }
        assert_eq!(requests.next(), None);
    };
    (address, std::thread::spawn(serve))
}

#[test]
fn an_old_server_is_sent_nothing_that_it_does_not_know() {
    let (address, server) = old_server(2);
    let mut guest = Player::start(&format!("join {address}/0123456789abcdef"));
    let moves = recorded()
        .filter(|it| it.0 == 2)
        .filter_map(|it| Some(it.2["move"]["text"].as_str()?.to_owned()));
    for text in moves {
        guest.wait(|object| object["moves"] != json!([]));
        assert!(guest.refusal("say hello").contains("older arcade"));
        assert_eq!([guest.refusal("hint"), guest.refusal(&text)], ["", ""]);
    }
    guest.wait(|object| object["result"].is_object());
    assert_eq!(guest.talk.finish(), Some(0));
    server.join().unwrap();
}

#[test]
fn terms_that_an_old_server_would_ignore_are_an_error() {
    for flags in ["--clock 30", "--hints off", "--open", "--players human,hard"] {
        let (address, _server) = old_server(1);
        let run = Arcade::new().run(&format!("ur --host --server {address} {flags}"), "");
        assert!(run.status == 1 && run.err.contains("is older"), "{flags}: {}", run.err);
    }
}

#[test]
fn an_old_client_hears_no_chat_and_its_friend_is_told_so() {
    let mut host = Player::start("sabre --host --listen 127.0.0.1:0");
    let (address, code) = host.invite().split_once('/').unwrap();
    let mut old = Wire::open(address, &hello('b', json!({"join": code, "name": "Bo"})));
    host.hear("Bo has an older arcade: no chat or clock, and hints go untold.");
    for line in ["say hello", "hint", "resign"] {
        assert_eq!(host.refusal(line), "");
    }
    assert!(host.refusal("change ur").contains("older arcade"));
    old.send("\"ping\"");
    let told = std::iter::repeat_with(|| old.next()).take_while(|message| message != "pong");
    assert!(told.skip(1).all(|message| message["state"].is_object()));
}
