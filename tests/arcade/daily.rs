//! History, ratings, puzzles, daily challenges and trophies, through the real binary.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::common::{Arcade, Run};

/// Types lines at a terminal, where they are no aid, and returns what was said.
fn at_a_terminal(arcade: &Arcade, command: &str, lines: &str) -> String {
    let mut pty = arcade.open(&format!("{command} --plain --name Ada"));
    pty.send(&format!("{lines}quit\n"));
    pty.wait_for_exit();
    String::from_utf8_lossy(&pty.bytes).into_owned()
}

/// The jumps that the solver makes in a game, as its record has them.
pub fn solution_of(command: &str) -> String {
    let arcade = Arcade::new();
    arcade.run(&format!("{command} --record won.toml"), "solve\n");
    let record = arcade.read("won.toml");
    let jumps = record.lines().filter_map(|line| line.trim().strip_prefix("\"1 "));
    jumps.map(|jump| jump.replace("\",", "\n")).collect()
}

fn solution(date: &str) -> String {
    solution_of(&format!("daily pegs --date {date}"))
}

fn earned(all: &Value) -> Vec<&str> {
    let trophies =
        all["games"].as_array().unwrap().iter().flat_map(|it| it["trophies"].as_array().unwrap());
    trophies.filter(|it| !it["earned"].is_null()).map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn the_games_take_turns_and_a_date_gives_the_same_bytes_in_any_home() {
    let mut names = BTreeSet::new();
    for day in 1..=7 {
        let play = || Arcade::new().run(&format!("daily --date 2026-03-0{day}"), "").out;
        let out = play();
        assert!(out.contains("Par is") && out == play(), "{out}");
        names.insert(out.trim().lines().next().unwrap().to_owned());
    }
    assert_eq!(names.len(), 7);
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
    assert!(play("2024-02-27", "hint\n").contains(", practice"));
    assert!(play("2024-02-27", "").contains(", practice"));
    assert!(earned(&arcade.run("trophies --json", "").last_object()).is_empty());
    let first = play("2024-02-28", "");
    assert!(first.contains("2024-02-28 pegs: ") && first.contains("gold, streak 1"), "{first}");
    assert!(first.contains("Last peg standing"));
    assert!(play("2024-02-28", "").contains(", practice"));
    assert!(play("2024-02-29", "").contains("gold, streak 2"));
    assert!(play("2999-01-01", "").contains(", practice"));
    let all = arcade.run("trophies --json", "").last_object();
    assert_eq!(all["daily"].as_object().unwrap().len(), 2);
    let tried = &all["daily"]["2024-02-29"]["pegs"];
    assert_eq!(*tried, json!({"score": tried["par"], "par": tried["par"], "medal": "gold"}));
    let month = arcade.run("daily --calendar --date 2024-02-01 --json", "").last_object();
    let medals: Vec<_> = month["days"].as_array().unwrap().iter().map(|it| &it["medal"]).collect();
    assert_eq!(medals[26..], [&Value::Null, &json!("gold"), &json!("gold")]);
}

#[test]
fn the_day_turns_at_the_players_own_midnight() {
    // These zones are 26 hours apart, so they never share a date.
    let days = ["EAST-14", "WEST+12"].map(|zone| {
        let arcade = Arcade::new();
        let mut command = arcade.command("daily pegs");
        command.env("TZ", zone);
        Run::of(command, "").out
    });
    assert!(days[0].contains("Par is") && days[0] != days[1]);
}

#[test]
fn every_finished_game_is_kept_and_the_first_still_replays() {
    let arcade = Arcade::new();
    let win = solution_of("pegs --puzzle 1");
    for _ in 0..32 {
        at_a_terminal(&arcade, "pegs --puzzle 1", &win);
    }
    let history = arcade.run("history pegs --json", "").last_object();
    let games = history["games"].as_array().unwrap();
    assert!(games.len() == 32 && games.iter().all(|game| game["result"] == "won"));
    assert_eq!(arcade.run("history --replay 1", "").status, 0);
    assert_eq!(arcade.run("history --replay 33", "").status, 2);
}

#[test]
fn an_unaided_loss_lowers_the_rating_and_a_chosen_seed_leaves_it() {
    let arcade = Arcade::new();
    at_a_terminal(&arcade, "sabre --level easy", "auto\nresign\nyes\n");
    at_a_terminal(&arcade, "sabre --level easy --seed 1", "auto\nresign\nyes\n");
    let history = arcade.run("history --json", "").last_object();
    let changes =
        history["games"].as_array().unwrap().iter().map(|it| it["rating_change"].as_i64());
    let changes: Vec<_> = changes.flatten().collect();
    assert!(changes.len() == 1 && changes[0] < 0, "{history}");
}

#[test]
fn a_round_of_puzzles_shows_every_moves_chance_in_every_rule_set() {
    for rules in ["house", "finkel", "blitz", "masters"] {
        let command = format!("puzzle ur --rules {rules} --count 1 --seed 3");
        let asked = Arcade::new().run(&format!("{command} --json"), "").last_object();
        let moves = asked["moves"].as_array().unwrap();
        let answer =
            |mv: &Value| Arcade::new().run(&format!("{command} --json"), mv.as_str().unwrap());
        let right = moves.iter().filter(|mv| answer(mv).last_object()["result"]["scores"][0] == 1);
        assert!(moves.len() > 1 && right.count() == 1, "{asked}");
        let told = Arcade::new().run(&command, moves[0].as_str().unwrap()).out;
        assert!(told.matches('%').count() >= moves.len(), "{told}");
    }
}

#[test]
fn a_solve_that_wont_fit_is_refused_before_it_starts() {
    let arcade = Arcade::new();
    let mut command = std::process::Command::new("sh");
    command.args(["-c", "ulimit -v 2000000; exec \"$0\" solve ur --rules masters"]);
    command.arg(env!("CARGO_BIN_EXE_arcade")).env("ARCADE_HOME", arcade.path(""));
    let run = Run::of(command, "");
    assert!(run.status != 0 && run.err.contains("of memory, and only"), "{}", run.err);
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
    menu.wait_for("Best: 1 peg left");
    menu.click("Trophies");
    menu.wait_for("2 of 44");
}
