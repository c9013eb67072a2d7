//! Decks as students meet them: on the command line, in the gallery and in a game.

use crate::common::Arcade;

const JACK: &str = "= Jack\n.J$---.\n|MINE!|\n| <&> |  ..rgb..\n|     |\n'---J$'\n";

fn with_a_jack() -> Arcade {
    let arcade = Arcade::new();
    arcade.write("mine/small-ascii.txt", JACK);
    arcade
}

#[test]
fn a_new_deck_is_sound_draws_as_ours_does_and_is_never_overwritten() {
    let arcade = Arcade::new();
    assert_eq!(arcade.run("deck new mine", "").status, 0);
    assert!(arcade.run("deck check mine", "").out.contains("No faults."));
    let huge = |deck| arcade.run(&format!("cards --size huge --deck {deck}"), "").out;
    assert_eq!(huge("mine"), huge("english"));

    arcade.write("mine/small-ascii.txt", JACK);
    assert_eq!(arcade.run("deck new mine", "").status, 2);
    assert_eq!(arcade.read("mine/small-ascii.txt"), JACK);
}

#[test]
fn a_fault_fails_the_check_and_refuses_the_flag_with_no_control_character_shown() {
    let arcade = Arcade::new();
    arcade.write("mine/small-ascii.txt", JACK.replace("MINE!", "\x1b[2J\u{9b}"));
    let check = arcade.run("deck check mine", "");
    assert!(check.out.contains("small-ascii.txt:3:2") && check.out.contains("help: delete it"));
    let (cards, game) =
        (arcade.run("cards --deck mine", ""), arcade.run("slapjack --deck mine", ""));
    assert!(game.err.contains("small-ascii.txt, line 3"), "{}", game.err);
    assert_eq!([check.status, cards.status, game.status], [1, 2, 2]);
    assert!(!(check.out + &check.err + &cards.err).contains(['\x1b', '\u{9b}']));
    assert_eq!(arcade.run("deck check nowhere", "").status, 2);
}

#[test]
fn the_flag_reaches_every_game_and_the_setting_reaches_no_pipe() {
    let arcade = Arcade::new();
    arcade.write("mine/small-ascii.txt", JACK.to_owned() + &JACK.replace("Jack", "Joker"));
    for (call, lines) in [
        ("cards jacks --size small", ""),
        ("", "cards JH"),
        ("slapjack --seed 1", "c\n".repeat(52).as_str()),
        ("jacques", include_str!("../transcripts/jacques-endings.in")),
    ] {
        let usual = arcade.run(call, lines).out;
        assert!(arcade.run(&format!("{call} --deck mine"), lines).out.contains("MINE!"), "{call}");
        assert!(!usual.contains("MINE!"));
    }
    arcade.run("", "settings deck mine");
    assert!(!arcade.run("cards --size small", "").out.contains("MINE!"));
    let mut pty = arcade.open("--plain");
    pty.send("cards JH\n");
    pty.wait_for("MINE!");
}

#[test]
fn watching_shows_a_fault_and_then_the_mended_card() {
    let arcade = with_a_jack();
    let mut pty = arcade.open("cards JH --size small --deck mine --watch");
    pty.wait_for("MINE!");
    arcade.write("mine/small-ascii.txt", JACK.replace("MINE!", "OOPS"));
    pty.wait_for("ragged");
    arcade.write("mine/small-ascii.txt", JACK.replace("MINE!", "YOURS"));
    assert!(!pty.wait_for("YOURS").contains("ragged"));
}

#[test]
fn an_explanation_has_the_four_steps_side_by_side() {
    let out = with_a_jack().run("cards JH --size small --deck mine --explain", "").out;
    let rows: Vec<Vec<_>> = out.lines().map(|row| row.split_whitespace().collect()).collect();
    assert!(out.starts_with("Jack of Hearts, small: mine/small-ascii.txt, line 1\n"), "{out}");
    assert_eq!(rows[3], [".J$---.", ".J♥---.", ".......", ".J♥---."]);
    assert!(out.contains("..rgb..") && out.contains("g gold"), "{out}");
}

#[test]
fn an_svg_keeps_a_drawing_as_text_and_has_its_colours() {
    let svg = with_a_jack().run("cards JH --size small --deck mine --svg", "").out;
    assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n"));
    assert!(["&lt;", "&amp;", "&gt;", "#d70000", "#d78700"].iter().all(|it| svg.contains(it)));
}

#[test]
fn the_lesson_ends_with_the_students_own_jack_being_slapped() {
    let lesson = include_str!("../../docs/card-art.md");
    let jack = lesson.split("```text\n").nth(1).unwrap().split("```").next().unwrap();
    let game = lesson.lines().find_map(|line| line.strip_prefix("$ arcade slapjack")).unwrap();
    let arcade = Arcade::new();
    arcade.write("mine/large-ascii.txt", format!("= Jack of Hearts\n{jack}"));
    let mut pty = arcade.open(&format!("slapjack{game}"));
    pty.wait_for(jack.lines().nth(3).unwrap());
    pty.press_until(" ", "SLAP!");
}

#[test]
fn a_student_is_told_where_their_drawing_shows_and_where_it_does_not() {
    let arcade = Arcade::new();
    arcade.run("deck new mine", "");
    assert!(!arcade.run("deck check mine", "").out.contains("Your"));
    arcade.write("mine/small-ascii.txt", JACK.replace("Jack", "Jack of Clubs"));
    let only = "Your Jack of Clubs is only in small-ascii.txt.";
    assert!(arcade.run("deck check mine", "").out.contains(only));
    for (call, file) in [("--size small", "small-unicode.txt"), ("--ascii", "medium-ascii.txt")] {
        let told = arcade.run(&format!("cards JC {call} --deck mine"), "").err;
        assert!(told.contains(only) && told.contains(file), "{told}");
    }
    for call in ["JC --size small --ascii", "JH"] {
        assert_eq!(arcade.run(&format!("cards {call} --deck mine"), "").err, "");
    }
    // This deal opens with the Jack of Clubs.
    arcade.open("slapjack --deck mine --seed 29 --timed off").wait_for(only);
}

#[test]
fn a_star_within_a_figure_is_warned_of_and_a_pip_beside_it_is_not() {
    let arcade = Arcade::new();
    for (row, is_warned) in [("(* *)", true), ("/*  )", true), ("o o *", false), ("J * $", false)] {
        arcade.write("mine/small-ascii.txt", JACK.replace("MINE!", row));
        let check = arcade.run("deck check mine", "");
        assert_eq!((check.status, check.out.contains("small-ascii.txt:3:3")), (0, is_warned));
        assert_eq!(check.out.contains("1 warning"), is_warned, "{row}");
    }
    for deck in ["english", "simple"] {
        assert!(!arcade.run(&format!("deck check {deck}"), "").out.contains("warning"));
    }
}
