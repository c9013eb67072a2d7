//! A deal counts once. These play at a terminal, since a pipe's games never rank.

use serde_json::{Value, json};

use crate::common::Arcade;
use crate::common::network::{Player, serve};

const DAILY: &str = "daily sabre";

/// Types lines at a terminal, and returns all that was shown.
fn type_in(arcade: &Arcade, call: &str, lines: &str) -> String {
    let mut pty = arcade.open(&format!("{call} --plain --name Ada"));
    pty.send(&format!("{lines}quit\n"));
    assert_eq!(pty.wait_for_exit().code(), Some(0), "{}", pty.screen());
    String::from_utf8_lossy(&pty.bytes).into_owned()
}

/// Ends the day's game as early as can be, and says whether that try counted.
fn counts(arcade: &Arcade, call: &str) -> bool {
    let shown = type_in(arcade, call, "resign\n");
    assert!(shown.contains("streak 1") != shown.contains("practice"), "{shown}");
    shown.contains("streak 1")
}

fn tally(arcade: &Arcade, game: &str) -> Value {
    arcade.run("scores --json", "").last_object()["games"][game].clone()
}

#[test]
fn a_first_try_counts_however_often_it_is_resumed() {
    let arcade = Arcade::new();
    type_in(&arcade, DAILY, "");
    type_in(&arcade, DAILY, "auto\n");
    type_in(&arcade, "resume", "fire a1\nsave mine.toml\n");
    assert!(counts(&arcade, "resume mine.toml"));
    assert_eq!(arcade.files("data/saves").len(), 0);
}

#[test]
fn a_daily_deal_that_has_been_seen_in_any_other_way_is_practice() {
    let seed = Arcade::new().run(&format!("{DAILY} --json"), "").last_object()["seed"].to_string();
    let seeded = format!("sabre --seed {}", seed.trim_matches('"'));
    let ways: [&dyn Fn(&Arcade); 7] = [
        &|arcade| drop(arcade.run(DAILY, "auto\n")),
        &|arcade| drop(arcade.run(&seeded, "auto\n")),
        &|arcade| drop(type_in(arcade, &seeded, "auto\n")),
        &|arcade| drop(type_in(arcade, DAILY, "auto\nhint\nresign\n")),
        &|arcade| drop(type_in(arcade, DAILY, "auto\nrestart\n")),
        &|arcade| {
            type_in(arcade, DAILY, "auto\n");
            arcade.run("resume", "fire a1\n");
        },
        &|arcade| {
            type_in(arcade, DAILY, "auto\n");
            type_in(arcade, "", "discard\nyes\n");
        },
    ];
    for (number, see) in ways.into_iter().enumerate() {
        let arcade = Arcade::new();
        see(&arcade);
        assert!(!counts(&arcade, DAILY), "way {number}");
    }
}

#[test]
fn an_earlier_save_or_a_copy_counts_for_neither() {
    for finished in ["resume early.toml", "resume"] {
        let arcade = Arcade::new();
        type_in(&arcade, DAILY, "auto\nsave early.toml\nfire a1\n");
        if finished == "resume" {
            type_in(&arcade, "resume early.toml", "fire b2\n");
        }
        assert!(!counts(&arcade, finished), "{finished}");
    }
}

#[test]
fn a_game_saved_before_its_last_move_ranks_once_and_a_fixed_board_can_be_restarted() {
    let arcade = Arcade::new();
    arcade.write("board", "oo.\n");
    type_in(&arcade, "pegs --board board", "save g.toml\n");
    for _ in 0..2 {
        type_in(&arcade, "resume g.toml", "a1 c1\n");
    }
    type_in(&arcade, "pegs --board board", "a1 c1\nrestart\na1 c1\n");
    let tables = tally(&arcade, "pegs")["tables"].take();
    let scores = tables.as_object().unwrap().values().flat_map(|it| it.as_array().unwrap());
    let aids: Vec<&Value> = scores.map(|score| &score["aids"]).collect();
    assert_eq!(json!(aids), json!([[], [], [], ["chosen-seed"]]));
}

#[test]
fn a_pipe_stores_nothing_of_any_other_deal() {
    let arcade = Arcade::new();
    arcade.run("sabre --seed 123456789 --record g.toml", "auto\nrestart\nauto\n");
    arcade.run("resume g.toml", "resign\n");
    assert!(!arcade.path("data").exists());
}

#[test]
fn a_win_that_came_while_away_is_counted_and_kept_once() {
    let (server_home, away) = (Arcade::new(), Arcade::new());
    let (_server, address) = serve(&server_home, "127.0.0.1:0");
    let mut other = Player::start(&format!("ur --host --server {address}"));
    type_in(&away, &format!("join {}", other.invite()), "");
    other.wait(|object| object["players"][1]["connected"] == false);
    other.ask("resign");
    let mut killed = away.open("resume --plain");
    killed.wait_for("Play again?");
    // Closing the window would race the hang-up against a tidy end, which gives the seat up.
    killed.child.kill().unwrap();
    killed.wait_for_exit();
    assert!(type_in(&away, "resume", "").contains("You win!"));
    let tally = tally(&away, "ur");
    assert_eq!((&tally["played"], &tally["won"]), (&json!(1), &json!(1)));
    assert_eq!(away.files("data/replays").len(), 1);
}
