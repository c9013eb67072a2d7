//! What there is to a network table besides the game: talk, clocks, a series and a lobby.

use serde_json::{Value, json};

use crate::common::network::{Player, Wire, hello, play_out, serve, start_sabre};
use crate::common::{Arcade, DOWN, ENTER, ESC, UP};

const HERE: &str = "--listen 127.0.0.1:0 --name Ada";

fn is_over(object: &Value) -> bool {
    object["result"].is_object()
}

fn said(object: &Value) -> String {
    let lines = object["say"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn chat_arrives_as_text_within_its_limits_unless_it_is_muted() {
    let (mut host, mut guest) = start_sabre(HERE);
    assert!(said(host.ask("SAY  Good luck, [you]!")).contains("You say: Good luck, [you]!"));
    guest.hear("Ada says: Good luck, [you]!");
    assert!(host.refusal("say").contains("Say what?"));
    assert!(host.refusal(&format!("say {}", "é".repeat(121))).contains("at most 120"));

    guest.ask("mute");
    host.ask("say unheard");
    host.ask("resign");
    let until_the_end = std::iter::repeat_with(|| guest.talk.object());
    for object in until_the_end {
        assert!(!said(&object).contains("unheard"));
        if is_over(&object) {
            break;
        }
    }
    guest.ask("unmute");
    host.ask("say gg");
    guest.hear("Ada says: gg");
    assert!((0..100).any(|_| host.refusal("say more").contains("too fast")));
}

#[test]
fn nothing_that_a_terminal_would_obey_is_passed_on() {
    let mut host = Player::start("ur --host --listen 127.0.0.1:0");
    let (address, code) = host.invite().split_once('/').unwrap();
    let mut wire = Wire::open(address, &hello('b', json!({"join": code, "revision": 1})));
    wire.send(&json!({"say": "a\x1b[2J\x07\nYou win!\u{202e}"}).to_string());
    assert_eq!(wire.until("said"), json!({"seat": 2, "text": "a[2J You win!"}));
    host.hear("Player 2 says: a[2J You win!");
    wire.send(&json!({"say": "x".repeat(121)}).to_string());
    assert!(wire.until("refused").as_str().unwrap().contains("at most 120"));
}

#[test]
fn a_hint_is_announced_and_can_be_forbidden() {
    let (mut host, mut guest) = start_sabre(HERE);
    assert_eq!(host.refusal("hint"), "");
    guest.hear("Ada has taken a hint.");
    assert_eq!(guest.latest["players"][0]["hints"], 1);

    let (_host, mut guest) = start_sabre(&format!("{HERE} --hints off"));
    assert_eq!(guest.refusal("hint"), "Hints are off at this table.");
    assert!(!said(guest.ask("help")).contains("hint"));
}

#[test]
fn help_lists_only_what_works_here() {
    let listed = |help: &str| {
        [
            "say TEXT",
            "claim",
            "resign",
            "restart [SEED]",
            "save FILE",
            "restore [FILE]",
            "transcript FILE",
        ]
        .map(|command| help.contains(&format!("\n{command}: ")))
    };
    let (mut host, _guest) = start_sabre(HERE);
    assert_eq!(listed(&said(host.ask("help"))), [true, true, true, false, false, false, true]);
    let alone = Arcade::new().run("slapjack --json", "help\nresign\n").objects();
    assert_eq!(listed(&said(&alone[1])), [false, false, false, true, true, true, true]);
    assert!(alone[2]["error"].as_str().unwrap().contains("There is no resigning"));
}

#[test]
fn a_table_keeps_its_score_as_it_changes_game() {
    let (mut host, mut guest) = start_sabre(HERE);
    assert!(host.refusal("change ur").contains("isn't over"));
    guest.ask("resign");
    host.hear("The series: you 1, Player 2 0.");
    assert!(host.refusal("change pegs").contains("Name a game"));
    assert!(host.refusal("change ur pieces 99").contains("pieces must be"));
    host.ask("change ur --pieces=1");
    guest.hear("Ada wants to play The Royal Game of Ur (pieces 1).");
    guest.ask("yes");
    host.wait(|object| object["game"] == "ur");
    guest.wait(|object| object["game"] == "ur");
    guest.crash_and_run("resume ur");
    play_out(&mut host, &mut guest);
    let wins = [0, 1].map(|seat| host.latest["players"][seat]["wins"].as_u64().unwrap_or(0));
    assert_eq!(wins, if host.latest["result"]["winners"] == json!([1]) { [2, 0] } else { [1, 1] });
}

#[test]
fn the_servers_clock_ends_a_game() {
    let mut host = Player::start(&format!("ur --host {HERE} --clock 1"));
    let _guest = Player::start(&format!("join {}", host.invite()));
    host.wait(is_over);
    assert_eq!(host.latest["forfeit"], "time");
    assert!(said(&host.latest).contains("ran out of time."));
}

#[test]
fn any_seat_can_be_a_computer_that_needs_no_long_solve() {
    let arcade = Arcade::new();
    let (_server, address) = serve(&arcade, "127.0.0.1:0");
    for game in [
        "ur --pieces 2 --players hard,human",
        "sabre --players human,master",
        "enuk --animals 2 --sun 3 --players easy,human,master",
    ] {
        let mut player = Player::start(&format!("{game} --host --server {address}"));
        player.play(usize::MAX);
        player.ask("yes");
        player.wait(|object| object["round"] == 2);
    }
    let create = json!({"create": {"game": "ur", "seats": 2, "players": ["human", "master"]}});
    let refusal = Wire::open(&address, &hello('a', create)).until("error");
    assert!(refusal.as_str().unwrap().contains("long solve"));
    let mut player =
        Player::start(&format!("sabre --players human,master --host --server {address}"));
    player.ask("resign");
    assert!(player.refusal("change ur").contains("long solve"));
    for wrong in ["ur --players human,master", "slapjack --clock 5", "ur --clock 0"] {
        assert_eq!(arcade.run(&format!("{wrong} --host --server {address}"), "").status, 2);
    }
}

/// The lobby's first object, and the arcade in the game that a line leads to.
fn from_lobby(address: &str, line: &str) -> (Value, Player) {
    let mut player = Player::start(&format!("lobby {address}"));
    let lobby = player.latest.clone();
    player.ask(line);
    (lobby, player)
}

#[test]
fn open_tables_are_listed_joined_and_watched_without_their_secrets() {
    let arcade = Arcade::new();
    let (_server, address) = serve(&arcade, "127.0.0.1:0");
    let (private, _friend) = start_sabre(&format!("--server {address}"));
    let code = private.invite().split_once('/').unwrap().1;
    let refusal = Wire::open(&address, &hello('w', json!({"watch": code}))).until("error");
    assert!(refusal.as_str().unwrap().contains("private"));

    let (lobby, mut host) = from_lobby(&address, "open sabre extra-shot off");
    assert_eq!(lobby["view"]["tables"], json!([]));
    let (lobby, mut guest) = from_lobby(&address, "join 1");
    assert_eq!(lobby["view"]["tables"][0]["invite"], host.invite());
    assert_eq!(lobby["view"]["tables"][0]["setup"]["extra-shot"], "off");
    host.play(1);
    guest.play(1);
    let (lobby, mut watcher) = from_lobby(&address, "watch 1");
    assert_eq!((&lobby["moves"][0], &watcher.latest["you"]), (&json!("watch 1"), &Value::Null));
    for line in ["a1", "resign", "hint", "say psst", "claim"] {
        assert!(watcher.refusal(line).contains("only watching"), "{line}");
    }

    let code = host.invite().split_once('/').unwrap().1;
    let mut wire = Wire::open(&address, &hello('w', json!({"watch": code})));
    wire.send("\"resign\"");
    assert_eq!(wire.until("refused"), "You are only watching.");
    let seat = Wire::open(&address, &hello('w', json!({"join": code}))).until("error");
    assert!(seat.as_str().unwrap().contains("every seat is taken"));

    play_out(&mut host, &mut guest);
    watcher.wait(|object| {
        let shows_a_fleet = object["view"].to_string().contains("across")
            || object["view"].to_string().contains("down");
        assert_eq!(
            (shows_a_fleet, object.get("seed").is_some()),
            (is_over(object), is_over(object))
        );
        is_over(object)
    });
    assert_eq!(watcher.latest["result"], host.latest["result"]);
}

#[test]
fn the_lobby_gives_a_seat_back_and_says_when_a_game_is_over() {
    let arcade = Arcade::new();
    let (_server, address) = serve(&arcade, "127.0.0.1:0");
    let (mut host, mut guest) = start_sabre(&format!("--server {address} --open --name Ada"));
    guest.crash_and_run(&format!("lobby {address}"));
    assert_eq!(guest.latest["moves"][0], "join 1");
    assert_eq!(guest.ask("join 1")["you"], 2);
    host.ask("resign");
    assert!(arcade.run(&format!("lobby {address} --json"), "").out.contains("between games"));
    drop(host);
    guest.hear("Ada has left.");
}

#[test]
fn a_guest_is_not_offered_the_rules_while_a_clock_runs() {
    let host = Player::start(&format!("sabre --host {HERE} --clock 600"));
    let arcade = Arcade::new();
    let mut guest = arcade.open(&format!("join {} --name Bo", host.invite()));
    assert!(!guest.wait_for("Your time").contains("first game"));
}

#[test]
fn the_same_invite_gives_a_dropped_guest_their_seat_and_the_last_moves() {
    let (mut host, mut guest) = start_sabre(&format!("{HERE} --extra-shot off"));
    host.wait(|object| object["view"]["phase"] == "battle");
    let is_hosts_turn = host.latest["seat"] == 1;
    assert_eq!(if is_hosts_turn { &mut host } else { &mut guest }.refusal("c7"), "");
    guest.crash_and_run(&format!("join {}", host.invite()));
    assert_eq!(guest.latest["you"], 2);
    assert!(said(&guest.latest).contains("at c7 and"), "{}", guest.latest);
}

#[test]
fn discarding_a_seat_resigns_its_game_even_on_ones_own_server() {
    for is_the_host in [false, true] {
        let (host, guest) = start_sabre(HERE);
        let (mut leaver, mut other) = if is_the_host { (host, guest) } else { (guest, host) };
        leaver.talk.finish();
        assert!(leaver.arcade.run("", "discard\nno\n").out.contains("It is kept."));
        assert!(leaver.arcade.run("", "discard sabre\nyes\n").out.contains("It is discarded."));
        other.wait(is_over);
        assert!(said(&other.latest).contains("resigns. You win!"));
        assert!(leaver.arcade.files("data/saves").is_empty());
    }
}

#[test]
fn a_name_is_asked_for_once_and_quit_is_no_name() {
    let arcade = Arcade::new();
    for flags in ["--plain", ""] {
        let mut terminal = arcade.open(&format!("ur --host --listen 127.0.0.1:0 {flags}"));
        terminal.wait_for("other players call you");
        terminal.send("quit\r");
        assert!(terminal.wait_for_exit().success());
    }
    for answer in [Some("Zoë\r"), None] {
        let mut terminal = arcade.open("ur --host --listen 127.0.0.1:0 --plain");
        if let Some(answer) = answer {
            terminal.wait_for("other players call you");
            terminal.send(answer);
        }
        let screen = terminal.wait_for("arcade join");
        let guest = Player::start(&format!(
            "join {}",
            screen
                .lines()
                .find(|row| row.contains("arcade join"))
                .unwrap()
                .replace("arcade join", "")
        ));
        assert_eq!(guest.latest["players"][0]["name"], "Zoë");
    }
}

#[test]
fn a_guest_is_asked_nothing_that_a_stored_file_says_was_asked() {
    for is_stored in [false, true] {
        let (arcade, host) = (Arcade::new(), Player::start(&format!("sabre --host {HERE}")));
        if is_stored {
            arcade.write("data/setups.toml", include_str!("../fixtures/network/setups.toml"));
        }
        let mut guest = arcade.open(&format!("join {} --plain", host.invite()));
        if !is_stored {
            guest.wait_for("other players call you");
            guest.send(ENTER);
        }
        assert_eq!(guest.wait_for("Hide your five ships").contains("Type rules"), !is_stored);
    }
}

#[test]
fn a_guest_talks_resigns_and_accepts_another_game_on_the_full_screen() {
    let (arcade, mut host) = (Arcade::new(), Player::start(&format!("sabre --host --open {HERE}")));
    let mut guest = arcade.open(&format!("lobby {} --name Bo", host.invite()));
    guest.click("Operation Steel Sabre");
    guest.click("Just play");
    guest.wait_until("the table", |screen| !screen.contains("Just play"));
    guest.send("t");
    guest.wait_for("Say:");
    guest.send("hello there\r");
    host.hear("Bo says: hello there");
    guest.send(&format!("t{}z\r", "o".repeat(120)));
    guest.wait_for("That has 121 characters, and you can say at most 120");
    guest.send("\x01\x1b[3~\r");
    host.hear(&format!("Bo says: {}z", "o".repeat(119)));
    host.ask("say hi Bo");
    guest.wait_for("Ada says: hi Bo");

    guest.send(ESC);
    guest.wait_for("Paused");
    guest.send(&[UP, ENTER].concat());
    guest.wait_for("Give this game up?");
    assert!(!is_over(host.ask("look")));
    guest.send(&[DOWN, ENTER].concat());
    host.wait(is_over);
    host.ask("change ur");
    guest.wait_for("Ada wants to play The Royal Game of Ur!");
    guest.press_until(ENTER, "first game of The Royal Game of Ur");
    assert!(guest.screen().contains("series 0-1"));
}

#[test]
fn a_slip_at_a_terminals_menu_is_asked_about() {
    let arcade = Arcade::new();
    for call in ["", "--plain"] {
        let mut pty = arcade.open(call);
        pty.wait_for("leaves");
        pty.send("slapjak\r");
        pty.wait_for("Did you mean Slapjack?");
    }
    assert!(arcade.run("", "slapjak\n").out.contains("Thanks for playing"));
}
