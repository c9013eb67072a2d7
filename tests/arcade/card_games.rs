//! Solitaires, games for several and rule files, through the real binary.

use serde_json::{Value, json};

use crate::common::network::{Player, play_out};
use crate::common::{Arcade, ENTER};

const HERE: &str = "--host --listen 127.0.0.1:0";

const SMALL_TRICKS: &str = "\
kind = 'tricks'
name = 'Three Tricks'
players = 2
trumps = 'clubs'
[deal]
cards = 3
[points]
trick = 1
";

fn said(object: &Value) -> String {
    let lines = object["say"].as_array().unwrap().iter().map(|line| line.as_str().unwrap());
    lines.collect::<Vec<_>>().join("\n")
}

#[test]
fn a_solution_can_be_piped_back_in_and_a_lost_deal_is_proved() {
    let arcade = Arcade::new();
    for game in ["freecell --deal 1", "klondike-3 --seed 2", "pyramid --seed 1"] {
        let solution = arcade.run(&format!("solve {game}"), "");
        let run = arcade.run(&format!("{game} --strict --json"), &solution.out);
        assert_eq!((solution.status, run.status), (0, 0), "{game}: {}", run.err);
        assert_eq!(run.last_object()["result"]["winners"], json!([1]), "{game}");
    }
    let lost = arcade.run("solve freecell --deal 11982", "");
    assert!(lost.status == 1 && lost.out.is_empty() && lost.err.contains("proved lost"));
    let survey = arcade.run("solve freecell --deals 11980-11984 --json", "").last_object();
    assert_eq!([&survey["winnable"], &survey["lost"], &survey["unknown"]], [4, 1, 0]);
}

#[test]
fn following_the_hints_wins_and_each_owns_up_to_peeking() {
    let arcade = Arcade::new();
    let mut talk = arcade.converse("tripeaks --seed 3 --json");
    assert!(said(&talk.object()).contains("The solver has won it"));
    for turn in 0..60 {
        talk.send("hint");
        let hint = said(&talk.object());
        assert!(turn > 0 || hint.contains("peeked"), "{hint}");
        talk.send(hint.split("Hint: ").nth(1).unwrap().split([',', '.']).next().unwrap());
        if talk.object()["result"]["winners"] == json!([1]) {
            return;
        }
    }
    panic!("a game of 51 cards is still going");
}

#[test]
fn the_review_names_the_losing_move_and_goes_back_to_before_it() {
    let arcade = Arcade::new();
    let run = arcade.run(
        "golf --seed 1 --json",
        format!("{}resign\nreview\nyes\nlight\n", "draw\n".repeat(15)),
    );
    let objects = run.objects();
    let [.., resigned, review, back, light] = &objects[..] else { panic!() };
    assert_eq!(resigned["result"]["winners"], json!([]));
    let number: u64 =
        said(review).split("Move ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    assert!(said(review).contains("lost the game: draw"), "{review}");
    assert_eq!((&back["view"]["moves_made"], &back["result"]), (&json!(number - 1), &Value::Null));
    assert!(said(light).contains("Light: winnable."));
}

#[test]
fn undo_is_only_counted_and_a_deal_is_not_kept_for_the_next_game() {
    let arcade = Arcade::new();
    arcade.run("freecell --record game.toml", "t1 c1\nundo\n");
    let record = arcade.read("game.toml");
    assert!(record.contains("undos = 1") && !record.contains("\"undo\""), "{record}");

    let mut pty = arcade.open("freecell --deal 617 --plain");
    pty.wait_for("This is deal 617.");
    pty.send("menu\rfreecell\r");
    pty.wait_for("The solver has won it");
}

#[test]
fn the_shelves_open_from_the_menu_and_a_pipe_gets_the_first_game() {
    let arcade = Arcade::new();
    for (tokens, game) in [("7", "klondike"), ("8", "hearts"), ("go fish", "go-fish")] {
        assert_eq!(
            arcade.run("--json --seed 1", format!("{tokens}\n")).last_object()["game"],
            game
        );
    }
    arcade.write("data/rules/three.toml", SMALL_TRICKS);
    let mut pty = arcade.open("");
    pty.wait_for("8 tokens");
    pty.send("8\r");
    pty.click("Three Tricks");
    pty.wait_for("Start");
    pty.send(ENTER);
    pty.wait_for("Clubs are trumps");
}

#[test]
fn go_fish_is_asked_for_in_plain_words_and_shows_no_other_hand() {
    let arcade = Arcade::new();
    let first = arcade.run("go-fish --seed 1 --players human,easy,easy --json", "").last_object();
    let piles = &first["view"]["piles"];
    assert_eq!((&piles["hand2"], &piles["stock"][30]), (&json!(vec!["?"; 7]), &json!("?")));
    let rank = piles["hand1"][0].as_str().unwrap().trim_end_matches(['S', 'H', 'D', 'C']);
    let asked = |line: String| {
        said(&arcade.run("go-fish --seed 1 --players human,easy,easy --json", line).last_object())
    };
    assert!(asked(format!("ask 3 {rank}\n")).starts_with("You ask Otto for "));
    assert_eq!(
        asked(format!("Otto, have you got any {rank}s?\n")),
        asked(format!("ask 3 {rank}\n"))
    );
}

#[test]
fn friends_play_go_fish_and_a_hosts_own_file_over_the_network() {
    let folder = Arcade::new();
    folder.write("three.toml", SMALL_TRICKS);
    for game in ["go-fish".to_owned(), format!("play {}", folder.path("three.toml").display())] {
        let mut host = Player::start(&format!("{game} {HERE}"));
        let mut guest = Player::start(&format!("join {}", host.invite()));
        assert_eq!(guest.latest["view"]["piles"]["hand1"][0], "?");
        play_out(&mut host, &mut guest);
    }
}

#[test]
fn three_cards_are_passed_in_one_line_and_hands_end_a_game() {
    let arcade = Arcade::new();
    let mut talk = arcade.converse("hearts --seed 1 --hands 1 --level easy --json");
    let hand = talk.object()["view"]["piles"]["hand1"].clone();
    let [one, two, three] = [0, 1, 2].map(|at| hand[at].as_str().unwrap());
    talk.send(&format!("pass {one}, {two} and {three}"));
    let mut object = talk.object();
    assert_eq!(object["view"]["remembered"]["passed"].as_array().unwrap().len(), 3);
    while let Some(line) = object["moves"][0].as_str() {
        talk.send(line);
        object = talk.object();
    }
    assert_eq!(object["view"]["tricks"].as_array().unwrap().len(), 13);
    let total: i64 =
        object["result"]["scores"].as_array().unwrap().iter().flat_map(Value::as_i64).sum();
    assert!([26, 78].contains(&total));
    talk.send("review");
    assert!(said(&talk.object()).contains("what you could have known"));
}

#[test]
fn a_record_opens_without_its_rule_file_and_a_match_takes_one() {
    let arcade = Arcade::new();
    let windows: Vec<u8> = "\u{feff}"
        .encode_utf16()
        .chain(SMALL_TRICKS.replace('\n', "\r\n").encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect();
    arcade.write("three.toml", windows);
    let played = arcade.run("match three.toml --players hard,easy --games 4 --json", "");
    assert_eq!(
        (played.status, &played.last_object()["game"]),
        (0, &json!("three")),
        "{}",
        played.err
    );
    let before = arcade.run("play three.toml --seed 4 --json --record game.toml", "").last_object();
    std::fs::remove_file(arcade.path("three.toml")).unwrap();
    assert_eq!(arcade.run("resume game.toml --json", "").last_object()["view"], before["view"]);
    assert!(arcade.run("play hearts --deal 3", "").err.contains("Hearts takes no --deal"));
}

#[test]
fn a_new_rule_file_is_sound_and_never_replaces_one() {
    let arcade = Arcade::new();
    assert_eq!(arcade.run("rules new mine.toml --from tripeaks", "").status, 0);
    let check = arcade.run("rules check mine.toml", "");
    assert!(check.status == 0 && check.out.contains("Of 100 deals"), "{}{}", check.out, check.err);
    let copy = arcade.read("mine.toml");
    assert_eq!(
        (arcade.run("rules new mine.toml", "").status, arcade.read("mine.toml")),
        (2, copy.clone())
    );

    arcade.write("mine.toml", copy.replace("\nwraps", "\nwarps"));
    let check = arcade.run("rules check mine.toml", "");
    assert!(check.status == 1 && check.out.contains("Did you mean wraps?"), "{}", check.out);
    arcade.write("mine.toml", "kind = ");
    assert_eq!(
        arcade.run("rules check mine.toml --json", "").last_object()["status"],
        "unreadable"
    );
    arcade.write("mine.toml", SMALL_TRICKS);
    let check = arcade.run("rules check mine.toml --json", "").last_object();
    assert!(check["length"].as_str().unwrap().starts_with("A game has 6 moves"), "{check}");
}

#[test]
fn the_lessons_files_are_sound() {
    let lesson =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/card-games.md"))
            .unwrap();
    let files: Vec<&str> =
        lesson.split("```").filter_map(|block| block.strip_prefix("toml\nkind")).collect();
    assert!(!files.is_empty());
    for file in files {
        let arcade = Arcade::new();
        arcade.write("lesson.toml", format!("kind{file}"));
        let run = arcade.run("play lesson.toml --seed 1", "rules\n");
        assert_eq!(run.status, 0, "{}", run.err);
    }
}

#[test]
fn partners_share_a_win_in_a_match_and_it_is_no_tie() {
    // Thirteen tricks can't be split evenly, so every hand of Whist is won.
    let call = "match whist --players easy,easy,easy,easy --hands 1 --games 10 --seed 1 --json";
    let report = Arcade::new().run(call, "").last_object();
    let wins: Vec<u64> = serde_json::from_value(report["wins"].clone()).unwrap();
    assert_eq!((&report["ties"], wins[0] + wins[1]), (&json!(0), 10));
    assert_eq!(wins[..2], wins[2..]);
}

#[test]
fn a_hand_that_was_played_before_the_game_was_opened_can_be_reviewed() {
    let arcade = Arcade::new();
    let mut game = arcade.converse("hearts --json --seed 3 --level easy --record g.toml");
    let mut now = game.object();
    while now["view"]["sheet"] == json!([]) {
        game.send(now["moves"][0].as_str().unwrap());
        now = game.object();
    }
    game.send("review");
    let live = game.object()["say"].take();
    game.send("quit");
    game.finish();
    assert!(live[0].as_str().unwrap().contains("could have known"), "{live}");
    assert!(arcade.run("review g.toml", "").out.contains("could have known"));
    assert_eq!(arcade.run("resume g.toml --json", "review\n").last_object()["say"], live);
}
