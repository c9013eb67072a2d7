//! `arcade test`, and `--script`, which writes tests for it.

use serde_json::json;

use crate::common::{Arcade, ENTER, Run, eventually};

const TRIANGLE: &str = "#run pegs --board triangle --seed 1\n";
/// Six jumps that leave the English board with no other.
const QUICK_LOSS: &str = "d2-d4\nd5-d3\nd7-d5\nb4-d4\ne4-c4\ng4-e4\n";

fn test(script: impl AsRef<[u8]>) -> Run {
    let arcade = Arcade::new();
    arcade.write("t/a.in", script);
    arcade.run("test t", "")
}

#[track_caller]
fn assert_passes(run: &Run) {
    assert!(run.status == 0 && run.out.ends_with(" 0 failed\n"), "{}{}", run.out, run.err);
}

#[test]
fn a_test_passes_however_its_editor_saved_it() {
    let script = format!(
        "{TRIANGLE}\n# A comment.\na3-a1 # up\n\n#expect view.pegs = 13 # of 14\n\
         #Expect says 13 pegs left \n  a1-a5\n#expect refused\n##expect won\n\n"
    );
    let windows = format!("\u{feff}{}", script.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [script.as_bytes(), windows.as_bytes(), &wide] {
        assert_eq!(test(saved).out, "1 passed, 0 failed\n");
    }
}

#[test]
fn a_failure_names_its_line_and_its_cause() {
    let lost = format!("#run pegs\n{QUICK_LOSS}");
    let scripts = [
        (TRIANGLE, "a3-a1\n#expect view.pegs = 12", 3, "got:      view.pegs = 13"),
        (TRIANGLE, "a3-a1\n#expect says 3 pegs left", 3, "13 pegs left"),
        (TRIANGLE, "a3-a1\n#expect says a3-a1 a3-a1", 3, "expected: says"),
        (TRIANGLE, "a3-a1\n\n#expect refused", 4, "accepted"),
        (TRIANGLE, "a1-a5\n#expect view.pegs = 14", 2, "was refused"),
        (TRIANGLE, "#expect lost", 2, "no game has ended"),
        (TRIANGLE, "quit\na3-a1\n#expect view.pegs = 13", 3, "left unread"),
        (&lost, "#expect won", 8, "got:      lost"),
        (&lost, "d3-d1\n#expect lost", 8, "the game was over"),
        (TRIANGLE, "#expct won", 2, "isn't a directive"),
        (TRIANGLE, "# expect won", 2, "no space"),
        (TRIANGLE, "a3-a1 #expect won", 2, "a line of its own"),
        (TRIANGLE, "#run ur", 2, "one #run"),
        (TRIANGLE, "a3-a1", 1, "asserts nothing"),
        ("#run pegs --bord triangle\n", "#expect won", 1, "--bord"),
        ("#run ur --players human,exec:true\n", "#expect won", 1, "can't start a program"),
        ("#run match ur --players easy,exec:true\n", "#expect won", 1, "can't start a program"),
        (TRIANGLE, "#key Enter\n#expect won", 2, "#screen"),
        ("#run test .\n", "#expect won", 1, "can't run"),
    ];
    for (start, rest, line, cause) in scripts {
        let Run { status, out, err } = test(format!("{start}{rest}"));
        assert!(
            out.starts_with(&format!("t/a.in:{line}: ")) && out.contains(cause),
            "{rest}: {out}"
        );
        assert!(status == 1 && out.ends_with("\n0 passed, 1 failed\n") && err.is_empty(), "{out}");
    }
}

#[test]
fn a_wrong_call_or_no_tests_is_status_2() {
    let arcade = Arcade::new();
    arcade.write("empty/notes.txt", "");
    arcade.write("a.in", TRIANGLE);
    for arguments in ["test", "test empty", "test nowhere", "test --junit a.in a.in"] {
        assert_eq!(arcade.run(arguments, "").status, 2, "{arguments}");
    }
    assert_eq!(arcade.read("a.in"), TRIANGLE);
}

#[test]
fn a_blessed_transcript_is_a_pipes_and_a_change_shows_as_a_diff() {
    let (arcade, script) = (Arcade::new(), format!("{TRIANGLE}a3-a1\nc3-a3\n"));
    arcade.write("a.in", &script);
    assert_eq!(arcade.run("test --bless a.in", "").out, "Wrote a.out\n\n1 passed, 0 failed\n");
    let transcript = arcade.read("a.out");
    assert_eq!(transcript, arcade.run("pegs --board triangle --seed 1", script).out);
    arcade.write("a.out", transcript.replace('\n', " \r\n"));
    assert_passes(&arcade.run("test a.in a.out .", ""));

    arcade.write("a.out", transcript.replace("12 pegs", "2 pegs"));
    let out = arcade.run("test a.in", "").out;
    assert!(out.starts_with("a.in:3: ") && out.contains("  -You jump from c3"), "{out}");
    arcade.write("a.in", format!("{TRIANGLE}#expect won\n"));
    assert_eq!(arcade.run("test --bless a.in", "").status, 1);
    assert!(arcade.read("a.out").contains(" 2 pegs"));
}

#[test]
fn paths_are_relative_to_the_test_and_the_players_files_are_left_alone() {
    let arcade = Arcade::new();
    for (folder, board, pegs) in [("t/one", "oo.", 2), ("t/two", "oo.o", 3)] {
        arcade.write(&format!("{folder}/my board.txt"), board);
        let run = "#run pegs --board 'my board.txt' --name Ada";
        let script = format!("{run}\nsave s.toml\n#expect view.pegs = {pegs}\nsolve\n");
        arcade.write(&format!("{folder}/a.in"), script);
    }
    arcade.write("t/menu.in", "settings name Eve\nresume\n#expect refused\n");
    arcade.write("t/cards.in", "#run cards JH --size small\n#expect says J♥\n");
    assert_eq!(arcade.run("test t", "").out, "4 passed, 0 failed\n");
    assert!(!arcade.path("data").exists() && !arcade.path("config").exists());
}

#[test]
fn coverage_lists_what_no_test_reached_and_counts_what_was_undone() {
    let arcade = Arcade::new();
    arcade.write("a.in", "#run jacques\nshake his hand\njoker\nundo\n#expect view.deaths = 1\n");
    let out = arcade.run("test --coverage a.in", "").out;
    assert!(out.contains("1 of 13 deaths; not reached: carnation,"), "{out}");
    assert!(out.contains("dressing-room.sniff") && !out.contains("dressing-room.joker"), "{out}");
    assert!(!out.contains("buzzer") && out.ends_with("1 passed, 0 failed\n"), "{out}");
}

#[test]
fn junit_and_json_tell_of_each_test_and_text_stays_text() {
    let arcade = Arcade::new();
    arcade.write("a.in", format!("{TRIANGLE}#expect view.pegs = 14\n"));
    arcade.write("b<&.in", format!("{TRIANGLE}#expect says <b>\x1b[2J\n"));
    let run = arcade.run("test . --junit out/junit.xml", "");
    let xml = arcade.read("out/junit.xml");
    assert!(xml.contains(r#"tests="2""#) && xml.contains(r#"failures="1""#), "{xml}");
    assert!(xml.contains("b&lt;&amp;.in") && !(xml + &run.out).contains('\x1b'));
    let report = arcade.run("test . --json", "").last_object();
    assert_eq!(
        [&report["passed"], &report["tests"][1]["faults"][0]["line"]],
        [&json!(1), &json!(2)]
    );
}

#[test]
fn playing_writes_a_test_that_passes() {
    let arcade = Arcade::new();
    arcade.write("boards/b.txt", "oo.o");
    arcade.run("story new mine.toml", "");
    arcade.run("ur --seed 3 --record half.toml", "roll\n");
    let passes = "pass\n".repeat(60);
    let games = [
        ("pegs", QUICK_LOSS, "#expect lost"),
        ("pegs --board boards/b.txt", "a1-c1\nnonsense\nd1-b1\nyes\n", "nonsense\n#expect refused"),
        ("jacques", "x poster\nsave s.toml\nshake his hand\nquit\n", "x poster\nshake his hand\n"),
        ("jacques --story mine.toml", "look\n", "--story ../mine.toml"),
        ("slapjack --level hard", &passes, "--players human,hard"),
        ("sabre --players human,human", "auto\nauto\nb7\nresign\n", "#expect result.winners"),
        ("enuk --test-mode", "a1\n\ncollect\n", "#run enuk --test-mode --seed"),
        ("resume half.toml", "look\n", "--seed 3\nroll\n"),
    ];
    for (number, (arguments, lines, part)) in games.into_iter().enumerate() {
        arcade.write(&format!("t/{number}.in"), "");
        arcade.run(&format!("{arguments} --script t/{number}.in"), lines);
        let script = arcade.read(&format!("t/{number}.in"));
        assert!(script.contains(part), "{script}");
    }
    assert_passes(&arcade.run("test t", ""));
    assert_eq!(arcade.run("pegs --script mine.toml", "").status, 2);
}

#[test]
fn the_full_screen_writes_one_too_with_the_time_of_each_slap() {
    let arcade = Arcade::new();
    let mut pty = arcade.open("slapjack --level easy --seed 29 --script a.in");
    pty.wait_for("1 in the pile");
    pty.send(ENTER);
    eventually("three cards to go by", || {
        pty.read(std::time::Duration::from_millis(20));
        let script = std::fs::read_to_string(arcade.path("a.in")).ok()?;
        (script.lines().filter(|line| !line.starts_with('#')).count() >= 3).then_some(())
    });
    drop(pty);
    assert_passes(&arcade.run("test a.in", ""));
}

#[test]
fn people_who_race_at_one_keyboard_are_written_in_seat_order() {
    let arcade = Arcade::new();
    // The first card is a Jack. The second player slaps it, before the first is passed for.
    arcade.run("slapjack --players human,human --seed 29 --record g.toml", "pass\nslap 300\n");
    let record = arcade.read("g.toml").replace("1 pass", "first").replace("2 slap 300", "1 pass");
    arcade.write("g.toml", record.replace("first", "2 slap 300"));
    arcade.run("resume g.toml --script a.in", "");
    assert!(arcade.read("a.in").contains("\npass\nslap 300\n"), "{}", arcade.read("a.in"));
    assert_passes(&arcade.run("test a.in", ""));
}

#[test]
fn a_test_finds_what_it_saved_but_leaves_nothing_and_changes_nothing() {
    let arcade = Arcade::new();
    arcade.run("pegs --record mine.toml", "d2-d4\n");
    let mine = arcade.read("mine.toml");
    let script = |save| format!("{TRIANGLE}{save}a3-a1\nrestore s.toml\n#expect view.pegs = 14\n");
    arcade.write("t/a.in", script("save ../mine.toml\nsave s.toml\n"));
    assert_passes(&arcade.run("test t", ""));
    assert_eq!((arcade.read("mine.toml"), arcade.files("t").len()), (mine, 1));
    arcade.write("t/a.in", script(""));
    assert_eq!(arcade.run("test t", "").status, 1);
}

#[test]
fn a_transcript_with_no_script_fails() {
    let arcade = Arcade::new();
    arcade.write("t/new.in", format!("{TRIANGLE}#expect view.pegs = 14\n"));
    arcade.write("t/old.out", "");
    let run = arcade.run("test t", "");
    assert!(run.status == 1 && run.out.starts_with("t/old.out"), "{}", run.out);
}

#[test]
fn a_status_and_the_json_of_a_command_can_be_expected() {
    assert_passes(&test("#run pegs --board nowhere.txt\n#expect status 2\n#expect says nowhere\n"));
    assert_passes(&test("#run pegs --strict\na1-a5\n#expect refused\n#expect status 3\n"));
    let played = "#run match ur --pieces 1 --players easy,easy --games 3 --json\n";
    assert_passes(&test(format!("{played}#expect games = 3\n#expect wins.length = 2\n")));
    assert_eq!(test(format!("{played}#expect status 1\n")).status, 1);
}

#[test]
fn a_failure_on_the_full_screen_prints_the_screen() {
    let out = test(format!("#screen 80x24\n{TRIANGLE}#key Down\n#expect shows 2 pegs\n")).out;
    assert!(out.starts_with("t/a.in:4: ") && out.contains("╭─ Peg Solitaire"), "{out}");
}

#[test]
fn a_hosted_table_is_spoken_for_seat_by_seat() {
    assert_passes(&test(
        "#run sabre --host --seed 1\n#as 1\nauto\n#as 2\nauto\n#as 1\nb7\n#expect refused\n\
         #as 1\nsay hello\n#as 2\n#expect says hello\nresign\n#as 1\n#expect result.winners = [1]\n",
    ));
}

#[test]
fn each_test_is_drawn_as_a_moving_picture() {
    let arcade = Arcade::new();
    arcade.write("t/a.in", format!("#screen 80x24\n{TRIANGLE}:a3-a1\n#expect shows 13 pegs\n"));
    assert_passes(&arcade.run("test t --svg pictures", ""));
    let picture = arcade.read("pictures/a.svg");
    assert!(picture.starts_with("<svg ") && picture.contains("<animate"), "{picture}");
}

#[test]
fn restart_with_a_seed_deals_that_seeds_game_even_after_the_last_has_ended() {
    let arcade = Arcade::new();
    let dealt = arcade.run("hearts --seed 7 --json", "").last_object();
    for lines in ["restart 7\n", "resign\nrestart 7\n"] {
        let again = arcade.run("hearts --seed 1 --json", lines).last_object();
        assert_eq!([&again["view"], &again["seed"]], [&dealt["view"], &dealt["seed"]]);
    }
}
