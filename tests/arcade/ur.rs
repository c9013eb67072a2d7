//! The Royal Game of Ur, through the real binary.

use serde_json::json;

use crate::common::Arcade;

const TABLE: &str = "cache/ur-house-2.table";
const RECORD_A_GAME: &str = "ur --pieces 2 --seed 3 --players easy,normal --record game.toml";

#[test]
fn solve_prints_the_known_value_and_mends_a_damaged_table() {
    let arcade = Arcade::new();
    let solve = || arcade.run("solve ur --rules house --pieces 2 --json", "").last_object();
    let first = solve();
    assert!((first["first_player"].as_f64().unwrap() - 0.523_159).abs() < 1e-4);
    assert_eq!((&first["positions"], &first["cached"]), (&json!(12_869), &json!(false)));
    assert_eq!(solve()["cached"], true);

    let mut bytes = std::fs::read(arcade.path(TABLE)).unwrap();
    bytes[1000] ^= 1;
    arcade.write(TABLE, bytes);
    assert_eq!(solve(), first);
}

#[test]
fn solve_still_answers_when_the_table_cannot_be_kept() {
    let arcade = Arcade::new();
    arcade.write("cache", "a file in the folder's place");
    let run = arcade.run("solve ur --pieces 1 --json", "");
    assert_eq!((run.status, &run.last_object()["positions"]), (1, &json!(217)));
    assert!(run.err.contains("can't be kept"), "{}", run.err);
}

#[test]
fn finkels_rules_have_seven_pieces_unless_told() {
    let pieces = |flags| {
        let start = Arcade::new().run(&format!("ur --json --players human,human {flags}"), "");
        start.last_object()["view"]["pieces"][1].as_array().unwrap().len()
    };
    assert_eq!(["", "--rules finkel", "--rules finkel --pieces 3"].map(pieces), [5, 7, 3]);
}

#[test]
fn a_piped_hint_is_the_same_with_and_without_a_table() {
    let arcade = Arcade::new();
    let hint =
        |level| arcade.run(&format!("ur --pieces 2 --seed 3 --level {level}"), "roll\nhint\n").out;
    let before = hint("hard");
    assert!(arcade.files("cache").is_empty());
    assert!(hint("master").contains("chance of winning"));
    assert!(arcade.path(TABLE).exists() && !before.contains("chance of winning"));
    assert_eq!(hint("hard"), before);
}

#[test]
fn review_solves_first_and_then_repeats_itself() {
    let arcade = Arcade::new();
    arcade.run(RECORD_A_GAME, "");
    let review = arcade.run("review game.toml", "");
    for part in ["chance of winning", "accuracy", "by luck", "by skill", "Played:", "Best:"] {
        assert!(review.out.contains(part), "no {part} in {}", review.out);
    }
    assert!(arcade.path(TABLE).exists());
    assert_eq!(arcade.run("review game.toml", "").out, review.out);
    assert!(!arcade.run("review game.toml --no-art", "").out.contains('│'));
}

#[test]
fn review_refuses_another_games_record() {
    let arcade = Arcade::new();
    arcade.run("pegs", "save pegs.toml\n");
    let run = arcade.run("review pegs.toml", "");
    assert!(run.status == 2 && run.err.contains("only for sabre and ur"), "{}", run.err);
}

#[test]
fn a_new_piece_enters_however_it_is_asked_for() {
    let after = |line| {
        let run = Arcade::new()
            .run("ur --json --seed 1 --players human,human", format!("roll\nroll\n{line}\n"));
        assert!(run.last_object()["error"].is_null(), "{line}");
        run.last_object()["view"].take()
    };
    for line in
        ["move a new piece", "new piece", "bring in another one", "put a new piece on the board"]
    {
        assert_eq!(after(line), after("move 0"));
    }
}
