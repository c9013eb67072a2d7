//! Who a visitor is, and what visitors share.

use std::os::unix::fs::PermissionsExt;

use russh::keys::{Algorithm, EcdsaCurve};
use serde_json::{Value, json};

use super::client::Ssh;
use super::{Host, key_file};
use crate::common::{Arcade, DOWN, eventually};

fn jumps(host: &Host, board: &str) -> String {
    host.arcade.run(&format!("solve pegs --board {board}"), "").out
}

/// The names on every table of Peg Solitaire, as a guest sees them.
fn scorers(host: &Host) -> Value {
    let scores = host.guest().run("scores --json", "").last_object();
    let tables = scores["games"]["pegs"]["tables"].as_object().into_iter().flatten();
    tables.flat_map(|(_, table)| table.as_array().unwrap()).map(|it| it["name"].clone()).collect()
}

#[test]
fn each_kind_of_key_finds_its_own_settings_again_and_a_guest_leaves_nothing() {
    let host = Host::start("");
    let kinds = [
        Algorithm::Ed25519,
        Algorithm::Ecdsa { curve: EcdsaCurve::NistP256 },
        Algorithm::Rsa { hash: None },
    ];
    for (kind, number) in kinds.into_iter().zip(2..) {
        let visitor = Ssh { key: Some(key_file(&host.arcade, number, kind)), ..host.guest() };
        let first = visitor.run("", format!("settings\nsettings name Key {number}\n"));
        assert!(first.out.contains("not set"), "{}", first.err);
        let as_another_user = Ssh { user: "other".into(), ..visitor };
        assert!(as_another_user.run("", "settings\n").out.contains(&format!("Key {number}")));
    }
    for guest in [host.guest(), Ssh { user: "anonymous".into(), ..host.visitor(2) }] {
        assert!(guest.run("", "settings name Gus\n").out.contains("Gus"));
        assert!(guest.run("", "settings\n").out.contains("not set"));
    }
    host.wait_until_empty();
    let kept =
        ["visitors", "shared/names"].map(|it| host.arcade.files(&format!("data/ssh/{it}")).len());
    assert_eq!(kept, [3, 6], "a folder for each key, and two files for each name");
    let mode = host.arcade.path("data/ssh/host-key").metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);
}

#[test]
fn a_private_arcade_admits_only_the_keys_that_are_listed_now() {
    let arcade = Arcade::new();
    key_file(&arcade, 1, Algorithm::Ed25519);
    arcade.write("friends", arcade.read("keys/1.pub"));
    let host = Host::start_in(arcade, "--authorized-keys friends");
    let anonymous = Ssh { user: "anonymous".into(), ..host.guest() };
    let callers = [host.visitor(1), host.visitor(2), host.guest(), anonymous];
    let statuses = || callers.each_ref().map(|caller| caller.run("scores", "").status);
    assert_eq!(statuses(), [0, 255, 255, 255]);
    host.arcade.write("friends", host.arcade.read("keys/2.pub"));
    assert_eq!(statuses(), [255, 0, 255, 255]);
    std::fs::remove_file(host.arcade.path("friends")).unwrap();
    assert_eq!(statuses(), [255; 4]);
}

#[test]
fn a_faulty_host_key_stops_the_server_and_is_left_as_it_is() {
    let (arcade, serve) = (Arcade::new(), "serve --listen 127.0.0.1:0 --ssh 127.0.0.1:0");
    arcade.write("data/ssh/host-key", "cut off");
    let run = arcade.run(serve, "");
    assert!(run.status == 2 && run.err.contains("host-key: it isn't"), "{}", run.err);
    assert_eq!(arcade.read("data/ssh/host-key"), "cut off");
}

#[test]
fn only_a_fair_game_ranks_and_only_under_its_players_own_name() {
    let host = Host::start("");
    let (ada, bo, cross) = (host.visitor(1), host.visitor(2), jumps(&host, "cross"));
    ada.run("pegs --board cross --name Ada", &cross);
    assert!(ada.type_in("pegs --board cross --seed 1 --name Ada", &cross).contains("doesn't rank"));
    assert!(host.guest().type_in("pegs --board cross --name Gus", &cross).contains("SSH key"));
    assert_eq!(scorers(&host), json!([]));
    ada.type_in("pegs --board cross", &cross);
    assert_eq!(scorers(&host), json!(["Ada"]));

    // A name that is on a table stays taken after its owner has changed it.
    ada.run("", "settings name Countess\nsettings name Lovelace\n");
    for caller in [&bo, &host.guest()] {
        let run = caller.run("pegs --name ADA", "");
        assert!(run.status == 2 && run.err.contains("The name ADA is taken"), "{}", run.err);
        assert!(caller.run("", "settings name Love1ace\n").out.contains("looks like Lovelace"));
    }
    let shown = bo.type_in("pegs --board cross", &format!("{cross}Ada\nCountess\n"));
    assert!(shown.contains("The name Ada is taken"), "{shown}");
    assert_eq!(scorers(&host), json!(["Ada", "Countess"]));
    assert_eq!(bo.run("scores --json", "").last_object()["games"]["pegs"]["played"], 1);
    assert_eq!(host.arcade.run("scores --json", "").last_object()["games"], json!({}));
}

#[test]
fn a_slap_whose_time_was_typed_doesnt_rank() {
    let host = Host::start("");
    let mut pty = host.visitor(1).open("slapjack --level easy --name Ada");
    pty.press_until(":", " : ");
    pty.send("slap 1\r");
    let is_marked = || {
        let home = host.arcade.files("data/ssh/visitors").remove(0);
        let save = host.arcade.files(home.join("data/saves").to_str()?).pop()?;
        std::fs::read_to_string(save).ok()?.contains("aids = [\"pipe\"]").then_some(())
    };
    eventually("the game to be marked as a script's", is_marked);
}

#[test]
fn the_settings_screen_keeps_the_old_name_while_the_new_one_is_taken() {
    let host = Host::start("");
    host.visitor(1).run("", "settings name Bob\n");
    let mut pty = host.visitor(2).open("--name Bo");
    pty.click("F4 Settings");
    pty.wait_for("Each suits dark and light");
    pty.send(&(DOWN.repeat(10) + "b"));
    pty.wait_for("The name Bob is taken");
    assert!(host.visitor(2).run("", "settings\n").out.contains(" Bo ("));
    pty.send("by");
    let name = || host.visitor(2).run("", "settings\n").out.contains("Bobby").then_some(());
    eventually("the new name", name);
}

#[test]
fn todays_challenge_has_one_table_and_trophies_are_each_visitors_own() {
    let host = Host::start("");
    let solution = crate::daily::solution_of("daily pegs");
    for _ in 0..2 {
        host.visitor(1).type_in("daily pegs --name Ada", &solution);
    }
    assert_eq!(scorers(&host), json!(["Ada"]));
    // Its par is in moves, and not in the pegs that are left.
    let shown = host.guest().open("daily pegs").wait_for("Best here: Ada, ");
    let scores = host.guest().run("scores pegs --no-art", "").out;
    assert!(shown.contains("moves") && !shown.contains("peg left"), "{shown}");
    assert!(scores.contains(" moves, on "), "{scores}");
    let has_won = |number| host.visitor(number).run("trophies", "").out.contains("Won on");
    assert_eq!([1, 2].map(has_won), [true, false]);
}

#[test]
fn visitors_see_who_else_is_here() {
    let host = Host::start("");
    let mut present = [host.visitor(1).open("--name Ada"), host.guest().open("")];
    present.iter_mut().for_each(|pty| drop(pty.wait_for("TOKENS")));
    assert_eq!(host.guest().run("who", "").out, "Ada and 1 other are here.\n");
    let mut bo = host.visitor(2).open("--name Bo");
    bo.wait_for("Ada and 1 other are here.");
    bo.send("who\r");
    bo.wait_for("Who is here");
    drop(present);
    eventually("the others to go", || {
        (host.guest().run("who", "").out == "Bo is here.\n").then_some(())
    });
}

#[test]
fn the_hosts_own_stories_decks_and_solved_games_are_on_offer() {
    let host = Host::start("");
    for command in ["story new tale.toml", "deck new data/decks/mine", "solve ur --pieces 1"] {
        assert_eq!(host.arcade.run(command, "").status, 0, "{command}");
    }
    std::fs::create_dir(host.arcade.path("data/stories")).unwrap();
    let link = host.arcade.path("data/stories/tale.toml");
    std::os::unix::fs::symlink(host.arcade.path("tale.toml"), link).unwrap();
    let commands = [
        "jacques --story tale --seed 1",
        "cards JH --deck Mine",
        "ur --pieces 1 --level master --seed 1",
    ];
    for command in commands {
        let (there, home) =
            (host.guest().run(command, "roll\n"), host.arcade.run(command, "roll\n"));
        assert_eq!((there.status, there.out, &*there.err), (0, home.out, ""), "{command}");
    }
    assert!(
        host.visitor(1)
            .run("", "settings deck mine\n")
            .out
            .contains("mine (english, simple, mine)")
    );
}
