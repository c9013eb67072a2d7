//! A visitor plays as at home, alone or with others.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::client::Ssh;
use super::{Host, code_on};
use crate::common::{Arcade, Conversation, DOWN, ENTER, eventually};

#[test]
fn a_pipe_gets_the_same_bytes_and_exit_status_as_at_home() {
    let host = Host::start("");
    let calls = [
        ("", "cards JH\nhelp\n".to_owned(), 0),
        ("pegs --seed 1 --board triangle", "help\na3 up\nnonsense\nsolve\nno\n".into(), 0),
        ("pegs --seed 1 --hole A3 --json --name Ada", "\u{feff}hint\r\nlook".into(), 0),
        ("ur --seed 5 --level hard --no-art", "roll\nhint\nyes\n".into(), 0),
        ("jacques --seed 1 --story LOW-WATER", "look\nhint\n".into(), 0),
        ("daily slapjack --date 2026-03-01", "slap 300\npass\n".into(), 0),
        ("cards JH --size large --deck simple", String::new(), 0),
        ("resume", String::new(), 1),
        ("pegs --seed many", String::new(), 2),
        ("sabre --seed 2 --strict", "auto\nfire z99\n".into(), 3),
    ];
    for (command, lines, status) in calls {
        let (there, home) =
            (host.visitor(1).run(command, &lines), Arcade::new().run(command, lines));
        assert_eq!((there.status, there.out, there.err), (status, home.out, home.err), "{command}");
        assert_eq!(home.status, status);
    }
}

#[test]
fn a_long_script_with_a_longer_answer_arrives_whole() {
    let (host, lines) = (Host::start(""), "rules\n".repeat(25_000));
    let (there, home) =
        (host.guest().run("arcade ur --seed 1", &lines), Arcade::new().run("ur --seed 1", &lines));
    assert!(home.out.len() > 10 << 20 && there.out == home.out && there.status == 0);
}

#[test]
fn the_menu_has_the_mouse_follows_the_window_and_gives_the_terminal_back() {
    let host = Host::start("");
    let mut pty = host.guest().open("");
    pty.wait_for("INSERT TOKENS");
    assert!(pty.reports_mouse());
    pty.resize(60, 20);
    pty.wait_until("the size that is needed", |screen| {
        screen.contains("80") && !screen.contains("TOKENS")
    });
    let width = |screen: &str| screen.lines().next().unwrap().trim_end().chars().count();
    for (columns, drawn) in [(132, 132), (900, 400), (80, 80)] {
        pty.resize(columns, 40);
        pty.wait_until("a frame of the new width", |it| {
            it.contains("TOKENS") && width(it) == drawn
        });
    }
    pty.wait_for("● Nobody else is here.");
    pty.click("F4 Settings");
    pty.wait_for("Each suits dark and light");
    pty.send("\x03");
    assert_eq!(pty.wait_for_exit().code(), Some(0));
    assert!(pty.is_restored() && pty.screen().contains("Thanks for playing"));
}

#[test]
fn two_visitors_meet_by_the_invite_and_a_dropped_one_comes_back() {
    let host = Host::start("");
    let mut ada = host.visitor(1).open("ur --host --name Ada");
    let screen = ada.wait_for(&format!("ssh -t -p {} 127.0.0.1 join ", host.port));
    assert!(screen.contains(&host.fingerprint), "{screen}");
    let mut bo = host.visitor(2).open(&format!("join {} --name Bo", code_on(&screen)));
    bo.wait_for("Ada connected");
    ada.wait_for("Bo connected");
    drop(bo);
    ada.wait_for("Bo away");
    let mut bo = host.visitor(2).open("resume");
    bo.wait_for("Ada connected");
    ada.wait_for("Bo connected");
}

/// Makes the last of the listed moves, until the game has a result.
pub fn play_out(mut player: Conversation, mut latest: Value) -> Value {
    let mut sent = 0;
    while latest["result"].is_null() {
        if let Some(line) = latest["moves"].as_array().unwrap().last() {
            player.send(line.as_str().unwrap());
            sent += 1;
        }
        latest = player.until(|object| object["line"] == sent);
    }
    assert_eq!(player.finish(), Some(0));
    latest["result"]["winners"].take()
}

#[test]
fn a_visitor_plays_a_whole_game_with_another_or_with_a_player_on_the_wire() {
    let (host, home) = (Host::start(""), Arcade::new());
    let (create, on_the_wire) = ("ur --host --pieces 1 --json", format!("--server {}", host.wire));
    for (hosts_by_ssh, joins_by_ssh) in [(true, true), (true, false), (false, true)] {
        let mut first = match hosts_by_ssh {
            true => host.visitor(1).converse(create),
            false => home.converse(&format!("{create} {on_the_wire}")),
        };
        let opening = first.object();
        let join = format!("join {} --json", opening["invite"].as_str().unwrap());
        let mut second =
            if joins_by_ssh { host.guest().converse(&join) } else { home.converse(&join) };
        let joined = second.object();
        let other = thread::spawn(move || play_out(second, joined));
        let winners = play_out(first, opening);
        assert!(winners == json!([1]) || winners == json!([2]));
        assert_eq!(other.join().unwrap(), winners);
    }
}

#[test]
fn visitors_and_players_on_the_wire_share_the_lobby_its_tables_and_their_talk() {
    let (host, home) = (Host::start(""), Arcade::new());
    let says = |text: &'static str| move |object: &Value| object["say"].to_string().contains(text);
    let mut ada =
        host.visitor(1).converse("ur --host --open --clock 600 --hints off --name Ada --json");
    let opening = ada.object();
    assert!(opening["ssh"].as_str().unwrap().starts_with("ssh -t -p "));
    let mut bo = home.converse(&format!("lobby {} --name Bo --json", host.wire));
    bo.until(says("with Ada"));
    bo.send("join 1");
    bo.send("say good luck");
    ada.until(says("good luck"));
    let mut watcher = host.guest().converse("lobby --json");
    watcher.until(says("with Ada and Bo"));
    watcher.send("watch 1");
    watcher.until(says("You are watching"));

    let mut cy =
        home.converse(&format!("sabre --host --open --server {} --name Cy --json", host.wire));
    cy.object();
    let mut dee = host.visitor(2).open("lobby");
    dee.wait_for("Cy");
    dee.send(&format!("{DOWN}{ENTER}"));
    dee.wait_for("call you");
    dee.send("Dee\r");
    cy.until(|object| object["players"][1]["name"] == "Dee");
}

#[test]
fn a_game_is_saved_when_the_line_drops_and_when_the_server_stops() {
    let host = Host::start("");
    let mut pty = host.visitor(1).open("pegs --board english");
    pty.press_until(":", " : ");
    pty.send("d2-d4\r");
    pty.wait_for("31");
    drop(pty);
    host.wait_until_empty();

    let mut pty = host.visitor(1).open("");
    pty.click("Continue Peg Solitaire");
    pty.press_until(":", " : ");
    pty.send("b3-d3\r");
    pty.wait_for("30");
    let fingerprint = host.fingerprint.clone();
    let host = host.restarted();
    assert_eq!(pty.wait_for_exit().code(), Some(1));
    assert!(pty.is_restored() && pty.screen().contains("The host has closed the arcade."));
    assert_eq!(host.fingerprint, fingerprint);
    assert_eq!(host.visitor(1).run("resume --json", "").last_object()["view"]["pegs"], 30);
    assert_eq!(host.visitor(2).run("resume", "").status, 1);
}

#[test]
fn a_host_invites_a_friend_who_has_only_ssh_and_both_come_back() {
    let home = Arcade::new();
    let mut pty = home.open("ur --host --ssh 127.0.0.1:0 --name Ada");
    let screen = pty.wait_for("SHA256:");
    let port = screen.split("ssh -t -p ").nth(1).unwrap().split(' ').next().unwrap();
    let key = super::key_file(&home, 1, russh::keys::Algorithm::Ed25519);
    let friend = Ssh { key: Some(key), ..Ssh::to(port.parse().unwrap()) };
    let mut bo = friend.open(&format!("join {} --name Bo", code_on(&screen)));
    pty.wait_for("Bo connected");
    bo.wait_for("Ada connected");
    pty.send("\x03");
    assert!(pty.wait_for_exit().success() && !bo.wait_for_exit().success() && bo.is_restored());

    let mut pty = home.open("resume");
    pty.wait_for("Bo away");
    friend.open("resume").wait_for("Ada connected");
}

#[test]
fn the_setup_screen_offers_ssh() {
    let home = Arcade::new();
    home.write("data/setups.toml", "format = 1\n[games.ur]\nplayers = []\nsetup = {}\n[end]\n");
    let mut pty = home.open("--listen 127.0.0.1:0 --name Ada ur");
    pty.click("Over SSH");
    assert!(pty.wait_for(" 127.0.0.1 join ").contains("SHA256:"));
}

/// A port that leads to this one, with a delay each way.
fn far_from(port: u16, delay: Duration) -> u16 {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let near = listener.local_addr().unwrap().port();
    let carry = move |mut from: TcpStream, mut to: TcpStream| {
        let (post, chunks) = mpsc::channel::<(Instant, Vec<u8>)>();
        to.set_nodelay(true).unwrap();
        thread::spawn(move || {
            let mut chunk = [0; 1 << 16];
            while let Ok(count @ 1..) = from.read(&mut chunk) {
                post.send((Instant::now() + delay, chunk[..count].to_vec())).ok();
            }
        });
        thread::spawn(move || {
            for (due, chunk) in chunks {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                to.write_all(&chunk).ok();
            }
            to.shutdown(Shutdown::Write).ok();
        });
    };
    thread::spawn(move || {
        for client in listener.incoming().flatten() {
            let server = TcpStream::connect(("127.0.0.1", port)).unwrap();
            carry(client.try_clone().unwrap(), server.try_clone().unwrap());
            carry(server, client);
        }
    });
    near
}

/// The line's delay is only a lower bound on the figure, so a slow machine can't fail this.
#[test]
fn the_server_tells_a_visitors_arcade_the_round_trip() {
    let host = Host::start("");
    let mut pty = Ssh::to(far_from(host.port, Duration::from_millis(100))).open("");
    pty.wait_for("INSERT TOKENS");
    let millis: u64 = eventually("the round trip", || {
        let visit = host.arcade.files("data/ssh/visits").pop()?;
        std::fs::read_to_string(visit.join("round-trip"))
            .ok()?
            .trim()
            .parse()
            .ok()
            .filter(|&it| it > 0)
    });
    assert!(millis >= 200, "{millis}");
}
