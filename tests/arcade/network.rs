//! Real processes playing each other on loopback.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};

use serde_json::{Value, json};

use crate::common;
use crate::common::network::{Player, Wire, hello, play_out, serve, start_sabre, tap};
use crate::common::{Arcade, Conversation, ESC, eventually, signal};

/// Two wires at a game of Sabre that has just started, and its code.
fn wires(address: &str) -> ([Wire; 2], Value) {
    let mut host =
        Wire::open(address, &hello('a', json!({"create": {"game": "sabre", "seats": 2}})));
    let code = host.until("welcome")["code"].clone();
    let mut guest = Wire::open(address, &hello('b', json!({"join": code})));
    guest.until("state");
    while host.until("state")["players"][1].is_null() {}
    ([host, guest], code)
}

#[test]
fn each_game_is_played_to_its_end_on_the_hosts_own_server() {
    for game in ["ur --pieces 2", "sabre", "enuk --animals 2 --sun 3"] {
        let mut host = Player::start(&format!("{game} --host --listen 127.0.0.1:0 --name Ada"));
        assert_eq!((&host.latest["moves"], host.latest.get("seed")), (&json!([]), None));
        assert!(host.ask("save early.toml")["error"].is_string());
        let mut guest = Player::start(&format!("join {} --record game.toml", host.invite()));
        assert_eq!(guest.latest["players"][0]["name"], "Ada");
        play_out(&mut host, &mut guest);
        assert_eq!(guest.talk.finish(), Some(0));
        assert_eq!(
            guest.arcade.run("replay game.toml --json", "").last_object()["result"],
            host.latest["result"]
        );
    }
}

#[test]
fn resigning_ends_the_game_and_a_rematch_needs_both() {
    let (mut host, mut guest) = start_sabre("--listen 127.0.0.1:0");
    guest.ask("resign");
    for player in [&mut host, &mut guest] {
        player.wait(|object| !object["result"].is_null());
        assert_eq!(player.latest["result"]["winners"], json!([1]));
    }
    host.ask("yes");
    host.wait(|object| object["players"][0]["rematch"] == true && !object["result"].is_null());
    guest.ask("yes");
    for player in [&mut host, &mut guest] {
        player.wait(|object| object["result"].is_null());
        assert_eq!(player.latest["view"]["outgoing"], json!([]));
    }
    play_out(&mut host, &mut guest);
}

#[test]
fn after_a_crash_either_player_takes_their_seat_back() {
    let (mut host, mut guest) = start_sabre("--listen 127.0.0.1:0");
    guest.crash_and_resume();
    host.crash_and_resume();
    assert_eq!((&host.latest["you"], &guest.latest["you"]), (&json!(1), &json!(2)));
    guest.wait(|object| object["connected"] == false);
    guest.wait(|object| object["connected"] == true);
    play_out(&mut host, &mut guest);
}

#[test]
fn every_game_goes_on_after_the_server_is_killed() {
    let arcade = Arcade::new();
    let (server, address) = serve(&arcade, "127.0.0.1:0");
    let mut games = [(), ()].map(|()| start_sabre(&format!("--server {address}")));
    drop(server);
    // As if it had died in the middle of a line.
    let journal = arcade.files("data/server").pop().unwrap();
    std::fs::OpenOptions::new()
        .append(true)
        .open(journal)
        .unwrap()
        .write_all(b"{\"moved\":\"1 fi")
        .unwrap();
    let (mut server, _) = serve(&arcade, &address);
    for (host, guest) in &mut games {
        for player in [&mut *host, &mut *guest] {
            player.wait(|object| object["connected"] == false);
            player.wait(|object| object["connected"] == true);
        }
        play_out(host, guest);
    }
    signal(server.child.id(), rustix::process::Signal::TERM);
    assert_eq!(server.finish(), Some(0));
}

#[test]
fn a_cut_line_mends_itself_and_a_move_made_meanwhile_counts_once() {
    let mut host = Player::start("sabre --host --listen 127.0.0.1:0");
    let (server, code) = host.invite().split_once('/').unwrap();
    let (address, tap) = tap(server.to_owned());
    let mut guest = Player::start(&format!("join {address}/{code}"));
    tap.lock().unwrap().lines.drain(..).for_each(|line| line.shutdown(Shutdown::Both).unwrap());
    guest.wait(|object| object["connected"] == false);
    assert_eq!(guest.ask("auto")["moves"], json!([]));
    guest.wait(|object| object["view"]["phase"] == "waiting");
    play_out(&mut host, &mut guest);
}

#[test]
fn nothing_sent_to_a_sabre_player_depends_on_the_other_fleet() {
    let heard_with = |top: usize| {
        let mut host = Player::start("sabre --host --listen 127.0.0.1:0");
        let (server, code) = host.invite().split_once('/').unwrap();
        let (mut guest, code) =
            (Wire::open(server, &hello('b', json!({"join": code}))), code[..16].to_owned());
        host.wait(|object| object["moves"] != json!([]));
        for (ship, row) in
            ["carrier", "battleship", "cruiser", "destroyer", "submarine"].into_iter().zip(top..)
        {
            assert!(host.ask(&format!("place {ship} a{row} across"))["error"].is_null());
        }
        guest.send(r#"{"move":{"number":0,"text":"place carrier a1 down"}}"#);
        let heard =
            std::iter::repeat_with(|| guest.next()).take_while(|it| it["state"]["number"] != 1);
        json!(Vec::from_iter(heard)).to_string().replace(&code, "")
    };
    let heard = heard_with(1);
    assert!(heard.matches("\"state\"").count() > 5);
    assert_eq!(heard, heard_with(6));
}

#[test]
fn a_repeated_or_stale_move_does_nothing() {
    let arcade = Arcade::new();
    let (_server, address) = serve(&arcade, "127.0.0.1:0");
    let ([mut host, _guest], _) = wires(&address);
    let place = |number, cell| {
        json!({"move": {"number": number, "text": format!("place carrier {cell} across")}})
            .to_string()
    };
    host.send(&place(0, "a1"));
    assert_eq!(host.until("state")["number"], 1);
    for stale in [place(0, "a1"), place(0, "a2"), place(5, "a3")] {
        host.send(&stale);
        assert!(host.next()["refused"].as_str().unwrap().contains("your next is move 1"));
    }
}

#[test]
fn a_bad_client_is_told_why_and_disturbs_nobody() {
    let arcade = Arcade::new();
    let (_server, address) = serve(&arcade, "127.0.0.1:0");
    let ([mut host, _guest], code) = wires(&address);
    let create = |wish| hello('c', json!({"create": wish}));
    let bad = [
        ("GET / HTTP/1.1".to_owned(), "can't be read"),
        ("x".repeat(5000), "4 KiB"),
        (json!({"protocol": 2}).to_string(), "speaks protocol 1, not 2"),
        (hello('c', json!({"join": code})), "every seat is taken"),
        (hello('c', json!({"join": "0123456789abcdef"})), "No game here has that code"),
        (hello('c', json!({"join": "../../../secrets"})), "16 letters"),
        (
            create(json!({"game": "pegs", "seats": 1, "setup": {"board": "/etc/hostname"}})),
            "isn't played over a network",
        ),
        (create(json!({"game": "enuk", "seats": 2, "setup": {"test-mode": "on"}})), "Test mode"),
        (create(json!({"game": "ur", "seats": 4_000_000_000_u64})), "takes 2 players"),
    ];
    for (line, why) in bad {
        let mut wire = Wire::open(&address, &line);
        let answer = wire.next();
        assert!(answer["error"].as_str().unwrap().contains(why), "{answer}");
        assert_eq!(wire.next(), Value::Null);
        host.send("\"ping\"");
        assert_eq!(host.next(), "pong");
    }
}

#[test]
fn junk_on_the_wire_never_stops_the_server() {
    let arcade = Arcade::new();
    let (_server, address) = serve(&arcade, "127.0.0.1:0");
    let (_, code) = wires(&address);
    let lines = [
        hello('a', json!({"join": code})),
        json!({"move": {"number": 0, "text": "place carrier a1 down"}}).to_string(),
    ];
    let whole = lines.join("\n");
    for (at, junk) in (0..whole.len())
        .step_by(3)
        .zip(["", "-1", "\"", "é", "99999999999999999999", "{"].into_iter().cycle())
    {
        Wire::open(&address, &format!("{}{junk}{}", &whole[..at], &whole[at + 1..]));
    }
    assert!(wires(&address).1.is_string());
}

#[test]
fn silent_and_deaf_clients_are_dropped_and_the_other_player_hears_of_it() {
    let arcade = Arcade::new();
    let (_server, address) = serve(&arcade, "127.0.0.1:0");
    let mut mute = TcpStream::connect(&address).unwrap();
    let mut host = Player::start(&format!("ur --host --server {address} --players human,human"));
    let code = host.invite().split_once('/').unwrap().1.to_owned();
    let mut deaf = Wire::open(&address, &hello('b', json!({"join": code})));
    deaf.send(&["\"ping\""; 1000].join("\n"));
    host.wait(|object| object["players"][1]["connected"] == true);
    host.wait(|object| object["players"][1]["connected"] == false);
    assert_eq!((&host.latest["connected"], mute.read(&mut [0]).unwrap()), (&json!(true), 0));
}

#[test]
fn trouble_getting_a_seat_says_what_to_do() {
    let (arcade, taken) = (Arcade::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let address = taken.local_addr().unwrap();
    let in_use = arcade.run(&format!("ur --host --listen {address}"), "");
    assert!(in_use.status == 1 && in_use.err.contains("Give --listen another"), "{}", in_use.err);
    drop(taken);
    let unreachable = arcade.run(&format!("join {address}/0123456789abcdef"), "");
    assert!(
        unreachable.status == 1 && unreachable.err.contains("Check the address"),
        "{}",
        unreachable.err
    );
}

#[test]
fn a_friend_is_invited_and_joins_on_the_full_screen() {
    let (here, there) = (Arcade::new(), Arcade::new());
    let mut host = here.open("--listen 127.0.0.1:0 --name Ada");
    let invite = |host: &mut common::Pty| {
        host.click("Play a friend");
        let screen = host.wait_for("arcade join");
        assert!(!host.reports_mouse());
        screen
            .split_whitespace()
            .find(|word| word.starts_with("127.0.0.1:") && word.contains('/'))
            .unwrap()
            .to_owned()
    };
    host.click("Steel Sabre");
    let cancelled = invite(&mut host);
    host.send(ESC);
    eventually("the port to be freed", || {
        TcpListener::bind(cancelled.split_once('/').unwrap().0).ok()
    });

    let mut guest = there.open("--name Zoë");
    guest.click("Join a friend");
    guest.wait_for("Paste it here");
    guest.send(&format!("\x1b[200~arcade join {}\n\x1b[201~\r", invite(&mut host)));
    guest.wait_for("Ada connected");
    host.wait_for("Zoë connected");
    drop(guest);
    host.wait_for("Zoë away");
}

/// A server that `sh` starts after this, with a standard error that nobody reads.
fn serve_after(arcade: &Arcade, line: &str) -> (Conversation, String) {
    let line = format!("mkfifo log; exec 2<>log; {line}; exec $ARCADE serve --listen 127.0.0.1:0");
    let mut server = Conversation::start(arcade.shell(&line));
    let address = server.line().strip_prefix("listening on ").unwrap().to_owned();
    (server, address)
}

/// Whether a fleet can be placed with this message.
fn is_played(wire: &mut Wire, message: Value) -> bool {
    wire.send(&message.to_string());
    loop {
        match wire.next() {
            answer if answer["state"]["number"] == 0 => {}
            answer => return answer["state"]["number"] == 1,
        }
    }
}

#[test]
fn a_log_that_nobody_reads_and_a_hang_up_under_nohup_stop_no_game() {
    let arcade = Arcade::new();
    let (mut server, address) = serve_after(&arcade, "trap '' HUP");
    signal(server.child.id(), rustix::process::Signal::HUP);
    let long = json!({"create": {"game": "x".repeat(4000), "seats": 2}});
    (0..100).for_each(|_| drop(Wire::open(&address, &hello('a', long.clone())).until("error")));
    let ([mut host, _guest], _) = wires(&address);
    assert!(is_played(&mut host, json!({"move": {"number": 0, "text": "auto"}})));
    signal(server.child.id(), rustix::process::Signal::TERM);
    assert_eq!(server.finish(), Some(0));
}

#[test]
fn at_the_limit_of_open_files_only_newcomers_suffer() {
    let arcade = Arcade::new();
    let (_server, address) = serve_after(&arcade, "ulimit -n 64");
    let ([mut host, _guest], _) = wires(&address);
    let mut silent: Vec<_> = (0..100).map(|_| TcpStream::connect(&address).unwrap()).collect();
    assert_eq!(silent[99].read(&mut [0]).unwrap(), 0);
    assert!(is_played(&mut host, json!({"move": {"number": 0, "text": "auto"}})));
}

#[test]
fn a_move_is_journalled_in_its_own_words_and_unknown_fields_are_ignored() {
    let arcade = Arcade::new();
    let (_server, address) = serve(&arcade, "127.0.0.1:0");
    let ([mut host, _guest], code) = wires(&address);
    let text = format!("{}RANDOM", "the ".repeat(900));
    assert!(is_played(
        &mut host,
        json!({"a": 1, "move": {"number": 0, "text": text, "b": 2}, "z": {}})
    ));
    let journal = arcade.read(&format!("data/server/{}.jsonl", code.as_str().unwrap()));
    assert!(journal.ends_with("{\"moved\":\"1 auto\"}\n"), "{journal}");
}

/// Carries one connection to a server, and holds everything back by this long each way.
fn delayed(server: &str, lag: std::time::Duration) -> String {
    let (listener, server) = (TcpListener::bind("127.0.0.1:0").unwrap(), server.to_owned());
    let address = listener.local_addr().unwrap().to_string();
    let carry = move |mut from: TcpStream, mut to: TcpStream| {
        let (post, lines) = std::sync::mpsc::channel();
        let stamp = move |line| post.send((std::time::Instant::now() + lag, line));
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(count @ 1..) = from.read(&mut chunk) {
                stamp(chunk[..count].to_vec()).ok();
            }
        });
        std::thread::spawn(move || {
            lines.into_iter().try_for_each(|(due, line)| {
                std::thread::sleep(due - std::time::Instant::now());
                to.write_all(&line)
            })
        });
    };
    std::thread::spawn(move || {
        let (near, far) = (listener.accept().unwrap().0, TcpStream::connect(server).unwrap());
        carry(near.try_clone().unwrap(), far.try_clone().unwrap());
        carry(far, near);
    });
    address
}

#[test]
fn the_quicker_slap_wins_although_its_message_comes_later() {
    let arcade = Arcade::new();
    let (_server, address) = serve(&arcade, "127.0.0.1:0");
    let mut near =
        Player::start(&format!("slapjack --host --server {address} --rules classic --cards 52"));
    let lagging = delayed(&address, std::time::Duration::from_millis(100));
    let mut far = Player::start(&format!("join {}", near.invite().replace(&address, &lagging)));
    let play = |player: &mut Player, slap| {
        loop {
            player.wait(|object| object["moves"] != json!([]) || !object["result"].is_null());
            if !player.latest["result"].is_null() {
                return;
            }
            let is_jack = player.latest["view"]["card"].as_str().unwrap().starts_with('J');
            player.ask(if is_jack { slap } else { "pass" });
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(|| play(&mut near, "slap 330"));
        play(&mut far, "slap 300");
    });
    near.ask("save game.toml");
    let told = near.arcade.run("replay game.toml", "").out;
    assert!(
        told.contains("Player 2 slapped the Jack") && !told.contains("Player 1 slapped the Jack"),
        "{told}"
    );
    assert_eq!(near.latest["result"]["winners"], json!([2]));
}

#[test]
fn at_a_table_of_slapjack_silence_is_a_pass_and_no_time_is_under_100_ms() {
    let arcade = Arcade::new();
    let (_server, address) = serve(&arcade, "127.0.0.1:0");
    let (players, setup) =
        (["master", "human", "human"], json!({"rules": "classic", "cards": "2"}));
    let create =
        json!({"create": {"game": "slapjack", "seats": 3, "players": players, "setup": setup}});
    let mut host = Wire::open(&address, &hello('a', create));
    let welcome = host.until("welcome");
    assert_eq!(welcome["seat"], 2);
    let join = hello('b', json!({"join": welcome["code"]}));
    let mut guest = Wire::open(&address, &join);
    assert!(guest.until("state")["time_limit"]["millis"].is_u64());

    host.send(r#"{"move":{"number":0,"text":"slap 3"}}"#);
    while guest.until("state")["number"] == 0 {}
    guest.send(r#"{"move":{"number":0,"text":"slap 200"}}"#);
    assert!(guest.until("refused").as_str().unwrap().contains("too late"));

    drop(guest);
    host.send(r#"{"move":{"number":1,"text":"pass"}}"#);
    while host.until("state")["record"].is_null() {}
    let back = Wire::open(&address, &join).until("state");
    let moves =
        back["record"]["play"]["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap());
    assert_eq!(
        Vec::from_iter(moves.filter(|mv| !mv.starts_with('1'))),
        ["2 slap 100", "3 pass", "2 pass", "3 pass"]
    );
}

#[test]
fn a_peer_cannot_seat_a_program() {
    let arcade = Arcade::new();
    let (_server, address) = serve(&arcade, "127.0.0.1:0");
    for player in ["program", "exec:touch started"] {
        let create =
            json!({"create": {"game": "slapjack", "seats": 2, "players": ["human", player]}});
        let answer = Wire::open(&address, &hello('a', create)).next();
        assert!(answer.get("welcome").is_none(), "{player}: {answer}");
    }
    assert!(!arcade.path("started").exists());
}
