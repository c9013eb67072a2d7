//! Nothing is lost: saves, replays, scores and settings.

use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};

use crate::common;
use crate::common::{Arcade, DOWN, ENTER, ESC, RIGHT, eventually};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
/// A position that one jump wins.
const ONE_JUMP: &str = "oo.\n";

fn scores(arcade: &Arcade, game: &str) -> Value {
    arcade.run("scores --json", "").last_object()["games"][game].clone()
}

/// The names in a game's only table, best first.
fn names(arcade: &Arcade, game: &str) -> Vec<String> {
    let tally = scores(arcade, game);
    let table = tally["tables"].as_object().unwrap().values().next().unwrap().as_array().unwrap();
    table.iter().map(|score| score["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_resumed_game_goes_on_as_an_unbroken_one_would() {
    let arcade = Arcade::new();
    let (first, second) = ("auto\na1\nb2\nc3\n", "d4\ne5\nf6\n");
    let unbroken = arcade.run("sabre --seed 4 --json", format!("{first}{second}")).last_object();
    arcade.run("sabre --seed 4 --record kept.toml", format!("{first}save Typed.toml\n"));
    for file in ["kept.toml", "Typed.toml"] {
        assert_eq!(arcade.run(&format!("resume {file} --json"), second).last_object(), unbroken);
    }
}

#[test]
fn a_game_killed_at_any_moment_resumes() {
    for millis in [0, 1, 2, 3, 5, 8, 13, 21, 34, 55, 89] {
        let arcade = Arcade::new();
        let mut pty = arcade.open("pegs --seed 1");
        pty.wait_for("Esc ");
        pty.send(":d2-d4\r");
        eventually("a move to be saved", || {
            std::fs::read_to_string(arcade.files("data/saves").pop()?)
                .ok()
                .filter(|save| save.contains("d2-d4"))
        });
        pty.send(&":f3-d3\ru".repeat(40));
        pty.read(Duration::ZERO);
        std::thread::sleep(Duration::from_millis(millis));
        drop(pty);
        let pegs = arcade.run("resume --json", "").last_object()["view"]["pegs"].clone();
        assert!(pegs == 31 || pegs == 30, "{pegs}");
    }
}

#[test]
fn the_menu_offers_an_unfinished_game_and_a_new_one_does_not_destroy_it() {
    let arcade = Arcade::new();
    for jump in ["d2-d4", "b4-d4"] {
        let mut pty = arcade.open("pegs --seed 1");
        pty.wait_for("Esc ");
        pty.send(&format!(":{jump}\r"));
        pty.wait_for("31");
        pty.close_window();
        pty.wait_for_exit();
    }
    assert_eq!(arcade.files("data/saves").len(), 2);
    let mut pty = arcade.open("");
    pty.click("Continue Peg Solitaire");
    pty.wait_for("31");
}

#[test]
fn every_prefix_of_a_record_loads_whole_or_is_refused_by_name() {
    let arcade = Arcade::new();
    arcade.run("slapjack --seed 1 --record whole.toml", "c\nslap 300\n");
    let (record, whole) = (arcade.read("whole.toml"), arcade.run("resume whole.toml", "").out);
    for length in 0..=record.len() {
        arcade.write("cut.toml", &record[..length]);
        let run = arcade.run("resume cut.toml", "");
        let is_refused = run.status == 2 && run.err.starts_with("arcade: cut.toml");
        assert!(is_refused || run.out == whole, "{length}: {}", run.err);
    }
}

#[test]
fn a_move_that_no_longer_fits_is_named_and_the_rest_is_offered() {
    let arcade = Arcade::new();
    arcade.run("pegs --record game.toml", "d2-d4\nf3-d3\n");
    arcade.write("game.toml", arcade.read("game.toml").replace("f3-d3", "c1-c3"));
    let declined = arcade.run("resume game.toml", "no\n");
    assert!(declined.status == 2 && declined.err.contains("move 2, \"c1-c3\""), "{}", declined.err);
    assert_eq!(arcade.run("resume game.toml --json", "yes\n").last_object()["view"]["pegs"], 31);
}

#[test]
fn saving_onto_something_else_is_refused() {
    let arcade = Arcade::new();
    arcade.write("essay.txt", "My essay");
    assert!(arcade.run("pegs --json", "save essay.txt\n").last_object()["error"].is_string());
    assert_eq!(arcade.run("pegs --record essay.txt", "").status, 2);
    assert_eq!(arcade.read("essay.txt"), "My essay");
}

#[test]
fn a_replay_into_a_pipe_is_the_game_as_it_was_played() {
    let arcade = Arcade::new();
    let played = arcade
        .run("slapjack --seed 2 --record game.toml", format!("slap 300\n{}", "pass\n".repeat(60)))
        .out;
    let replayed = arcade.run("replay game.toml", "").out;
    assert!(replayed.contains("The computer wins!") && played.starts_with(&replayed));
}

#[test]
fn a_finished_game_is_kept_and_can_be_stepped_through() {
    let arcade = Arcade::new();
    arcade.write("board.txt", "oo.o\n");
    let mut pty = arcade.open("pegs --board board.txt --name Ada");
    pty.wait_for("Esc ");
    pty.send(":a1-c1\r:d1-b1\r");
    pty.wait_for("Play again");
    pty.press_until("w", "move 0 of 2");
    pty.send("e");
    pty.wait_for("move 2 of 2");
    pty.send("b");
    pty.wait_for("move 1 of 2");
    pty.send("\x03");
    pty.wait_for_exit();
    assert_eq!((arcade.files("data/saves").len(), arcade.files("data/replays").len()), (0, 1));
}

#[test]
fn twenty_arcades_at_once_lose_no_score() {
    let arcade = Arcade::new();
    arcade.write("left.txt", ONE_JUMP);
    arcade.write("right.txt", ONE_JUMP);
    std::thread::scope(|scope| {
        for (player, board) in (0..20).zip(["left", "right"].into_iter().cycle()) {
            let arcade = &arcade;
            scope.spawn(move || {
                arcade.run(&format!("pegs --board {board}.txt --name P{player}"), "a1-c1\n")
            });
        }
    });
    let tally = scores(&arcade, "pegs");
    let entered =
        tally["tables"].as_object().unwrap().values().flat_map(|table| table.as_array().unwrap());
    let names: std::collections::BTreeSet<_> =
        entered.map(|score| score["name"].to_string()).collect();
    assert_eq!((names.len(), &tally["played"], &tally["won"]), (20, &json!(20), &json!(20)));
}

#[test]
fn a_pipe_enters_a_score_only_with_a_name_and_it_is_marked() {
    let arcade = Arcade::new();
    arcade.write("board.txt", ONE_JUMP);
    arcade.run("pegs --board board.txt", "a1-c1\n");
    assert_eq!(scores(&arcade, "pegs"), Value::Null);
    arcade.run("pegs --board board.txt --name Ada", "a1-c1\n");
    assert!(arcade.run("scores pegs", "").out.contains("ranked below unaided scores: pipe"));
}

#[test]
fn quit_in_place_of_a_name_leaves_and_keeps_the_score() {
    let arcade = Arcade::new();
    arcade.write("board.txt", ONE_JUMP);
    let mut pty = arcade.open("pegs --board board.txt --plain");
    pty.wait_for(">");
    pty.send("a1-c1\r");
    pty.wait_for("Type a name");
    pty.send("Quit\r");
    assert!(pty.wait_for_exit().success());
    assert!(arcade.run("scores pegs", "").out.contains("1.  Player "));
}

#[test]
fn result_name_table_and_back_work_with_any_table() {
    let check = |earlier: usize| {
        let arcade = Arcade::new();
        arcade.write("board.txt", ONE_JUMP);
        let mut expected: Vec<String> = (0..earlier).map(|player| format!("P{player}")).collect();
        for name in &expected {
            arcade.run(&format!("pegs --board board.txt --name {name}"), "a1-c1\n");
        }
        let mut pty = arcade.open("pegs --board board.txt");
        pty.wait_for("Esc ");
        pty.send(":a1-c1\r");
        pty.wait_for("No. 1 in the top ten");
        pty.press_until("\x15Zoë", "Zoë");
        pty.send(ENTER);
        let table = pty.wait_for("▸  1.  Zoë");

        // An unaided score ranks above the piped ones, which keep their order.
        expected.insert(0, "Zoë".to_owned());
        expected.truncate(10);
        assert!(
            (1..).zip(&expected).all(|(place, name)| table.contains(&format!("{place}.  {name} "))),
            "{table}"
        );
        pty.press_until(ESC, "Play again");
        pty.send("\x03");
        pty.wait_for_exit();
        assert_eq!(names(&arcade, "pegs"), expected);
    };
    std::thread::scope(|scope| {
        [0, 4, 10].map(|earlier| scope.spawn(move || check(earlier))).map(|_| ())
    });
}

#[test]
fn a_damaged_score_file_is_kept_and_new_scores_are_not_lost() {
    let whole = std::fs::read_to_string(Path::new(FIXTURES).join("scores.toml")).unwrap();
    let cut_between_entries = &whole[..whole.rfind("[[").unwrap()];
    for damaged in ["", cut_between_entries, "\u{1}garbled = = =", "format = 99\n"] {
        let arcade = Arcade::new();
        arcade.write("board.txt", ONE_JUMP);
        arcade.write("data/scores.toml", damaged);
        let run = arcade.run("pegs --board board.txt --name Ada", "a1-c1\n");
        assert!(
            run.status == 0 && run.err.contains("scores.toml") && run.err.contains("kept"),
            "{}",
            run.err
        );
        assert_eq!(arcade.read("data/scores.toml"), damaged);
        assert_eq!(names(&arcade, "pegs"), ["Ada"]);
    }
}

#[test]
fn a_damaged_save_is_kept_and_passed_over() {
    let arcade = Arcade::new();
    arcade.write("data/saves/pegs-1.toml", "format = 2\ngame = 'pegs'\n");
    let mut pty = arcade.open("");
    pty.click("Continue Peg Solitaire");
    assert!(pty.wait_for("Warning").contains("newer"));
    assert_eq!(arcade.read("data/saves/pegs-1.toml"), "format = 2\ngame = 'pegs'\n");
}

#[test]
fn a_home_that_cannot_be_written_gives_one_warning_and_play_goes_on() {
    let arcade = Arcade::new();
    arcade.write("data", "a file where the folder should be");
    let mut pty = arcade.open("pegs --plain");
    pty.send("d2-d4\nf3-d3\nquit\n");
    assert!(pty.wait_for_exit().success());
    let said = String::from_utf8_lossy(&pty.bytes).into_owned();
    assert!(said.matches("can't be written").count() == 1 && said.contains("30 pegs"), "{said}");
}

#[test]
fn settings_and_setups_are_remembered_and_flags_override_them() {
    let arcade = Arcade::new();
    let mut pty = arcade.open("");
    pty.click("Settings");
    pty.wait_for("Animation");
    pty.send(&format!("{DOWN}{RIGHT}"));
    pty.wait_for(".- Settings -");
    pty.send("\x03");
    pty.wait_for_exit();
    assert_eq!(arcade.read("config/settings.toml"), "format = 1\nascii = \"on\"\n");

    let plays = |arguments: &str| {
        let mut pty = arcade.open(&format!("{arguments} --plain --record game.toml"));
        pty.send("quit\n");
        pty.wait_for_exit();
        arcade.read("game.toml")
    };
    plays("ur --rules finkel --pieces 3 --level easy");
    assert!(["finkel", "pieces = \"3\"", "easy"].iter().all(|kept| plays("ur").contains(kept)));
    assert!(plays("ur --rules house").contains("pieces = \"5\""));

    plays("ur --players easy,easy --pieces 1");
    assert!(plays("ur").contains("human"));
    plays("ur --players human,human");
    assert!(plays("ur --level hard").contains("hard"));
    plays("enuk --test-mode");
    assert!(plays("enuk --test-mode=off").contains(r#"test-mode = "off""#));
    arcade.write("board.txt", "oo.");
    plays("pegs --board board.txt");
    std::fs::remove_file(arcade.path("board.txt")).unwrap();
    assert!(plays("pegs").contains("english"));
}

#[test]
fn lines_at_a_terminal_say_what_was_remembered() {
    let arcade = Arcade::new();
    for arguments in ["enuk --plain --test-mode", "enuk --plain"] {
        let mut pty = arcade.open(arguments);
        pty.wait_for("Playing with --test-mode=on");
        pty.send("quit!\n");
        pty.wait_for_exit();
    }
}

#[test]
fn a_script_can_save_after_its_last_move() {
    let arcade = Arcade::new();
    arcade.run("pegs --board triangle", "solve\nsave won.toml\n");
    assert!(arcade.run("replay won.toml", "").out.contains("The solver's demonstration"));
}

#[test]
fn a_setting_named_without_a_value_is_only_shown() {
    let arcade = Arcade::new();
    assert!(arcade.run("", "settings name Bo\nsettings name\n").out.contains("Bo (any text)"));
    assert!(arcade.read("config/settings.toml").contains("Bo"));
    assert_eq!(arcade.run("--strict", "settings nmae\n").status, 3);
    arcade.run("", "settings name \"\"\n");
    assert!(!arcade.read("config/settings.toml").contains("Bo"));
}

/// These files were written by format 1, and must open in every later version. Never edit them.
#[test]
fn the_fixtures_open_whole() {
    let arcade = Arcade::new();
    let menu = arcade.run("--json", "").last_object();
    let games = menu["view"]["games"].as_array().unwrap();
    assert!(!games.is_empty());
    let firsts = games.iter().map(|game| game["game"].as_str().unwrap()).map(|game| (game, game));
    let others = ["switch", "go-fish", "ur-puzzles"].map(|game| (game, game));
    let variants =
        [("sabre", "sabre-salvo"), ("ur", "ur-masters"), ("crazy-eights", "crazy-eights-left")];
    for (game, file) in firsts.chain(others).chain(variants) {
        arcade
            .write("game.toml", std::fs::read(format!("{FIXTURES}/records/{file}.toml")).unwrap());
        let run = arcade.run("resume game.toml --json --record again.toml", "");
        assert_eq!((run.status, &run.last_object()["game"]), (0, &json!(game)), "{}", run.err);
        let moves = |file| {
            arcade.read(file).parse::<toml::Table>().unwrap()["play"]["moves"]
                .as_array()
                .unwrap()
                .clone()
        };
        assert!(moves("again.toml").starts_with(&moves("game.toml")), "{game}");
    }
    for name in ["scores", "setups", "achievements", "settings"] {
        let folder = if name == "settings" { "config" } else { "data" };
        arcade.write(
            &format!("{folder}/{name}.toml"),
            std::fs::read(format!("{FIXTURES}/{name}.toml")).unwrap(),
        );
    }
    assert_eq!(names(&arcade, "slapjack"), ["Ada", "Zoë"]);
    assert_eq!(scores(&arcade, "jacques")["found"], json!(["The Last Bow"]));
    let achieved = arcade.run("trophies --json", "").last_object();
    assert_eq!(achieved["games"][2]["trophies"][2]["earned"], "2026-12-24");
    assert!(achieved["games"][1]["collections"].to_string().contains("The Long Run"));
    assert_eq!(
        achieved["daily"]["2026-12-24"]["pegs"],
        json!({"score": 2, "par": 1, "medal": "silver"})
    );
    assert_eq!(achieved["daily"]["2026-12-25"]["ur"]["score"], json!(null));
    let run = arcade.run("", "settings\n");
    assert!(
        run.err.is_empty() && ["colour-blind (", "Ada ("].iter().all(|kept| run.out.contains(kept)),
        "{}",
        run.out
    );
    assert!(arcade.open("ur").wait_for("hard computer").contains("finkel"));
}

#[test]
fn sound_goes_as_a_wav_file_to_the_first_player_that_works() {
    for broken in ["exit 1", "exec /bin/sleep 600"] {
        let arcade = Arcade::new();
        for (player, does) in [
            ("pw-play", broken),
            ("paplay", "/bin/cat $1 > paplay.wav"),
            ("aplay", ": > aplay.wav"),
        ] {
            arcade.write(&format!("bin/{player}"), format!("#!/bin/sh\n{does}\n"));
            let runnable = std::os::unix::fs::PermissionsExt::from_mode(0o755);
            std::fs::set_permissions(arcade.path(&format!("bin/{player}")), runnable).unwrap();
        }
        let mut pty = common::Pty::start(
            arcade.command("pegs --seed 1").env("PATH", arcade.path("bin")),
            80,
            24,
        );
        pty.wait_for("Esc ");
        pty.send("m");
        eventually("a cue", || {
            std::fs::read(arcade.path("paplay.wav")).ok().filter(|wav| wav.starts_with(b"RIFF"))
        });
        assert!(!arcade.path("aplay.wav").exists());
    }
}
