//! Daily challenges and trophies, through the real binary.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::common::Arcade;

/// Types lines at a terminal, where they are no aid, and returns what was said.
fn at_a_terminal(arcade: &Arcade, command: &str, lines: &str) -> String {
    let mut pty = arcade.open(&format!("{command} --plain --name Ada"));
    pty.send(&format!("{lines}quit\n"));
    pty.wait_for_exit();
    String::from_utf8_lossy(&pty.bytes).into_owned()
}

fn solution(date: &str) -> String {
    let arcade = Arcade::new();
    let opening = arcade.run(&format!("daily pegs --date {date}"), "").out;
    let seed = opening.split("Seed ").nth(1).unwrap().split('.').next().unwrap();
    arcade.run(&format!("solve pegs --board random --seed {seed}"), "").out
}

fn earned(all: &Value) -> Vec<&str> {
    let trophies =
        all["games"].as_array().unwrap().iter().flat_map(|it| it["trophies"].as_array().unwrap());
    trophies.filter(|it| !it["earned"].is_null()).map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn the_games_take_turns_and_a_date_gives_the_same_bytes_in_any_home() {
    let mut names = BTreeSet::new();
    for day in 1..=6 {
        let play = || Arcade::new().run(&format!("daily --date 2026-03-0{day}"), "").out;
        let out = play();
        assert!(out.contains("Par is") && out == play(), "{out}");
        names.insert(out.trim().lines().next().unwrap().to_owned());
    }
    assert_eq!(names.len(), 6);
    for date in ["2026-02-30", "25/12/2026", "26-12-25"] {
        let run = Arcade::new().run(&format!("daily --date {date}"), "");
        assert!(run.status == 2 && run.err.contains("YYYY-MM-DD"), "{}", run.err);
    }
}

#[test]
fn only_an_unaided_first_try_counts_and_days_in_a_row_make_a_streak() {
    let arcade = Arcade::new();
    let play = |date, first: &str| {
        at_a_terminal(
            &arcade,
            &format!("daily pegs --date {date}"),
            &(first.to_owned() + &solution(date)),
        )
    };
    assert!(play("2024-02-27", "hint\n").contains("pegs left 1, par 1, practice"));
    assert!(play("2024-02-27", "").contains("par 1, practice"));
    assert!(earned(&arcade.run("trophies --json", "").last_object()).is_empty());
    let first = play("2024-02-28", "");
    assert!(first.contains("2024-02-28 pegs: pegs left 1, par 1, streak 1"), "{first}");
    assert!(first.contains("Last peg standing"));
    assert!(play("2024-02-28", "").contains("par 1, practice"));
    assert!(play("2024-02-29", "").contains("par 1, streak 2"));
    assert!(play("2999-01-01", "").contains("par 1, practice"));
    let all = arcade.run("trophies --json", "").last_object();
    assert_eq!(all["daily"].as_object().unwrap().len(), 2);
    assert_eq!(all["daily"]["2024-02-29"], json!({"pegs": {"score": 1, "par": 1}}));
}

#[test]
fn a_trophy_needs_a_terminal_and_shows_on_the_menu() {
    let arcade = Arcade::new();
    let jumps = arcade.run("solve pegs --board arrow", "").out;
    arcade.run("pegs --board arrow --name Ada", jumps.clone());
    assert!(earned(&arcade.run("trophies --json", "").last_object()).is_empty());
    at_a_terminal(&arcade, "pegs --board arrow", &jumps);
    let all = arcade.run("trophies --json", "").last_object();
    assert_eq!(earned(&all), ["Last peg standing", "Top of the ladder"]);
    let mut menu = arcade.open("");
    menu.wait_for("Best: pegs left 1");
    menu.click("Trophies");
    menu.wait_for("2 of 30");
}
