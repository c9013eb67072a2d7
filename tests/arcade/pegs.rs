//! Peg solitaire through the real binary.

use serde_json::json;

use crate::common::Arcade;

const CROSS: &str = "  ...\n  .o.\n..ooo..\n...o...\n...o...\n  ...\n  ...\n";

#[test]
fn a_solution_can_be_piped_into_the_game() {
    let arcade = Arcade::new();
    arcade.write("cross.txt", CROSS);
    let boards = ["english", "french --hole c1", "triangle", "random --seed 12", "cross.txt"];
    for board in boards {
        let solution = arcade.run(&format!("solve pegs --board {board}"), "");
        assert_eq!(solution.status, 0, "{board}: {}", solution.err);
        let game = arcade.run(&format!("pegs --json --strict --board {board}"), solution.out);
        assert_eq!(game.last_object()["result"], json!({"winners": [1], "scores": [1]}), "{board}");
    }
}

#[test]
fn a_random_board_without_a_seed_is_named_before_its_solution() {
    let arcade = Arcade::new();
    let solution = arcade.run("solve pegs --board random", "").out;
    let command = solution.lines().next().unwrap().strip_prefix("# arcade ").unwrap();
    let game = arcade.run(&format!("{command} --json"), &solution);
    assert_eq!(game.last_object()["view"]["pegs"], 1);
}

#[test]
fn no_solution_is_status_1_with_the_reason() {
    let run = Arcade::new().run("solve pegs --board french --hole d4", "");
    assert_eq!((run.status, &*run.out), (1, ""));
    assert!(run.err.contains("position class"), "{}", run.err);
}

#[test]
fn a_board_that_cannot_be_used_is_status_2_with_the_cause() {
    let arcade = Arcade::new();
    arcade.write("bad.txt", "ooo\r\no.x\r\n");
    arcade.write("full.txt", "ooo\nooo\n");
    let causes = [
        ("--board bad.txt", "bad.txt, line 2, column 3"),
        ("--board full.txt", "no empty hole"),
        ("--board englsh", "The boards are english, cross"),
        ("--hole a1", "no hole at a1"),
    ];
    for (flags, cause) in causes {
        for command in ["pegs", "solve pegs"] {
            let run = arcade.run(&format!("{command} {flags}"), "");
            assert!(run.status == 2 && run.err.contains(cause), "{command} {flags}: {}", run.err);
        }
    }
}

#[test]
fn following_the_hints_wins() {
    let arcade = Arcade::new();
    let mut game = arcade.converse("pegs --json --board french");
    let mut state = game.object();
    while state["result"].is_null() {
        let hint = game.ask("hint")["say"][0].as_str().unwrap().to_owned();
        state = game.ask(hint.split(' ').nth(1).unwrap());
        assert_eq!(state["error"], json!(null));
    }
    assert_eq!(state["result"]["scores"], json!([1]));
}

#[test]
fn a_saved_game_outlives_its_board_file() {
    let arcade = Arcade::new();
    arcade.write("cross.txt", CROSS);
    let saved = arcade.run("pegs --json --board cross.txt", "d3-f3\nsave game.toml\n");
    std::fs::remove_file(arcade.path("cross.txt")).unwrap();
    let resumed = arcade.run("resume game.toml --json", "");
    assert_eq!(resumed.last_object()["view"], saved.last_object()["view"]);
    assert_eq!(resumed.last_object()["view"]["pegs"], 5);
}

#[test]
fn restart_keeps_a_random_board_and_playing_again_deals_another() {
    let run = Arcade::new().run("pegs --json --board random --seed 3", "restart\nsolve\nyes\n");
    let boards: Vec<_> = run.objects().iter().map(|state| state["view"]["board"].clone()).collect();
    assert_eq!(boards[0], boards[1]);
    assert!(boards[3].is_array() && boards[3] != boards[0]);
}

#[test]
fn the_solvers_game_scores_nothing_and_a_players_leads_up_the_ladder() {
    let arcade = Arcade::new();
    let shown = arcade.run("pegs --board cross --name Ada", "solve\n").out;
    assert!(shown.contains("demonstration") && !shown.contains("You win"), "{shown}");
    assert!(!arcade.run("scores pegs", "").out.contains("Ada"));
    let jumps = arcade.run("solve pegs --board cross", "").out;
    let played = arcade.run("pegs --board cross --name Ada", jumps).out;
    assert!(played.contains("You win!") && played.contains("ladder is plus"), "{played}");
    assert!(arcade.run("scores pegs", "").out.contains("Ada"));
}

#[test]
fn a_board_with_no_perfect_finish_says_so() {
    let opening = |board| Arcade::new().run(&format!("pegs --board {board}"), "").out;
    assert!(opening("french").contains("can't end in"));
    assert!(!opening("english").contains("can't end in"));
}

#[test]
fn a_board_may_be_tathams_but_not_won_already() {
    let arcade = Arcade::new();
    let english = "7x7:OOPPPOOOOPPPOOPPPPPPPPPPHPPPPPPPPPPOOPPPOOOOPPPOO";
    let moves = |board| {
        arcade.run(&format!("pegs --json --board {board}"), "").last_object()["moves"].take()
    };
    assert_eq!(moves(english), moves("english"));
    arcade.write("swapped", "...\n.o.\n...\n");
    let run = arcade.run("pegs --board swapped", "");
    assert!(run.status == 2 && run.err.contains("swapped?"), "{}", run.err);
}
