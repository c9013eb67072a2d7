//! The arcade on a real pty: what players of other terminal programs report mustn't happen here.

use std::process::Command;
use std::time::Duration;

use rustix::process::Signal;

use crate::common;
use crate::common::{Arcade, DOWN, ENTER, ESC, Pty, RIGHT, signal};

/// How to get into each game and have it wait for the player.
const GAMES: [&str; 6] = [
    "slapjack --timed off --seed 1",
    "jacques --seed 1",
    "pegs --seed 1",
    "sabre --seed 1",
    "ur --seed 1 --players human,human",
    "enuk --seed 1",
];

fn in_every_game(check: impl Fn(&Arcade, &mut Pty) + Sync) {
    let play = |game| {
        let arcade = Arcade::new();
        arcade.write("config/settings.toml", "sound = false");
        let mut pty = arcade.open(game);
        pty.wait_for("Esc ");
        check(&arcade, &mut pty);
    };
    std::thread::scope(|scope| GAMES.map(|game| scope.spawn(move || play(game))).map(|_| ()));
}

fn with(arcade: &Arcade, arguments: &str, name: &str, value: &str) -> Pty {
    Pty::start(arcade.command(arguments).env(name, value), 80, 24)
}

#[test]
fn the_terminal_is_restored_however_the_arcade_is_stopped() {
    for stop in [Err("\x03"), Err(":quit\r"), Ok(Signal::TERM), Ok(Signal::INT), Ok(Signal::HUP)] {
        let arcade = Arcade::new();
        let mut pty = arcade.open("pegs --seed 1");
        pty.wait_for("Esc ");
        assert!(!pty.is_restored());
        stop.map_or_else(|keys| pty.send(keys), |_| ());
        stop.into_iter().for_each(|stop| signal(pty.child.id(), stop));
        assert!(pty.wait_for_exit().success());
        assert!(pty.is_restored(), "{stop:?}");
    }
}

#[test]
fn ctrl_c_restores_the_terminal_in_every_game() {
    in_every_game(|_, pty| {
        pty.send("\x03");
        assert!(pty.wait_for_exit().success() && pty.is_restored());
    });
}

#[test]
fn closing_the_window_ends_every_game() {
    in_every_game(|_, pty| {
        pty.close_window();
        assert!(pty.wait_for_exit().success());
    });
}

#[test]
fn a_small_window_says_what_is_needed_and_recovers() {
    in_every_game(|_, pty| {
        pty.send(ESC);
        pty.wait_for("Paused");
        pty.resize(50, 10);
        pty.wait_for("Needs 80x24, has 50x10");
        pty.resize(100, 30);
        pty.wait_for("Restart");
    });
}

#[test]
fn a_still_screen_neither_writes_nor_wakes() {
    in_every_game(|_, pty| {
        let still = Duration::from_millis(1200);
        // The first looks may catch an opening animation.
        let is_still = |_| {
            let before = pty.wake_ups();
            !pty.read(still) && pty.wake_ups() == before
        };
        assert!((0..300).any(is_still));
    });
}

/// The menu, started by this line in a shell with job control.
fn under_a_shell(arcade: &Arcade, line: &str) -> Pty {
    let mut pty = Pty::start(&arcade.shell("PS1='ready$ ' exec sh -i"), 80, 24);
    pty.wait_for("ready$");
    pty.send(&format!("{line}\n"));
    pty.wait_for("INSERT TOKENS");
    pty
}

fn play_on_and_leave(pty: &mut Pty) {
    pty.wait_for("INSERT TOKENS");
    pty.send("1\r");
    pty.wait_for("Opponent");
    pty.send("\x03");
    pty.wait_for("Thanks for playing");
}

#[test]
fn suspending_gives_the_terminal_back_and_continuing_repaints() {
    for line in ["$ARCADE", "sh -c '$ARCADE; true'"] {
        let arcade = Arcade::new();
        let mut pty = under_a_shell(&arcade, line);
        pty.send("\x1a");
        pty.wait_for("Stopped");
        assert!(pty.is_restored());
        pty.send("fg\n");
        play_on_and_leave(&mut pty);
    }
}

#[test]
fn with_no_shell_to_go_to_ctrl_z_does_nothing() {
    let arcade = Arcade::new();
    let mut pty = arcade.open("");
    pty.wait_for("INSERT TOKENS");
    pty.send("\x1a");
    play_on_and_leave(&mut pty);
}

#[test]
fn a_stopped_arcade_can_be_killed_and_is_raw_again_if_it_is_continued() {
    let arcade = Arcade::new();
    let mut pty = under_a_shell(&arcade, "sh -c 'echo $$ > pid; exec $ARCADE'");
    let process = arcade.read("pid").trim().parse().unwrap();
    signal(process, Signal::STOP);
    pty.wait_for("Stopped");
    pty.send("stty sane; clear; fg\n");
    pty.wait_until("the menu again", |screen| {
        screen.contains("INSERT TOKENS") && !screen.contains("Stopped")
    });
    pty.send("\x1a");
    pty.wait_for("ready$");
    signal(process, Signal::TERM);
    signal(process, Signal::CONT);
    let status = || std::fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    common::eventually("its end", || {
        (status().is_empty() || status().contains("zombie")).then_some(())
    });
}

#[test]
fn ctrl_c_quits_after_half_a_paste() {
    let arcade = Arcade::new();
    let mut pty = arcade.open("");
    pty.wait_for("INSERT TOKENS");
    pty.send("\x1b[200~abc\x03");
    assert!(pty.wait_for_exit().success() && pty.is_restored());
}

#[test]
fn each_terminal_gets_colours_in_a_form_that_it_knows() {
    for (term, has_256) in [("linux", false), ("vt220", false), ("vte-256color", true)] {
        let arcade = Arcade::new();
        let mut pty = with(&arcade, "", "TERM", term);
        pty.wait_for("INSERT TOKENS");
        let written = String::from_utf8_lossy(&pty.bytes);
        assert_eq!(
            (written.contains("8;5;"), written.contains(";31m")),
            (has_256, !has_256),
            "{term}"
        );
    }
}

#[test]
fn help_has_colour_only_if_it_is_wanted() {
    for (flags, is_coloured) in
        [("--help", true), ("--color never --help", false), ("ur -h --color=never", false)]
    {
        let arcade = Arcade::new();
        let mut pty = arcade.open(flags);
        pty.wait_for_exit();
        assert_eq!(pty.bytes.contains(&0x1b), is_coloured, "{flags}");
    }
}

#[test]
fn only_ascii_is_written_where_unicode_would_not_show() {
    let ways = [("--ascii", "TERM", "xterm"), ("", "TERM", "linux"), ("", "LC_ALL", "C")];
    for (game, (flag, name, value)) in GAMES.into_iter().chain([""]).zip(ways.into_iter().cycle()) {
        let arcade = Arcade::new();
        let mut pty = with(&arcade, &format!("{game} {flag}"), name, value);
        pty.wait_for("help");
        assert!(pty.bytes.is_ascii(), "{game}");
    }
}

#[test]
fn without_colour_the_selection_still_shows_and_has_the_cursor() {
    let arcade = Arcade::new();
    let mut pty = with(&arcade, "", "NO_COLOR", "1");
    pty.wait_for("INSERT TOKENS");
    pty.send(RIGHT);
    pty.wait_for("╔════ Magic Jacques");
    let screen = pty.emulator.screen();
    let (row, column) = screen.cursor_position();
    let cell = screen.cell(row, column).unwrap();
    assert!(cell.inverse() && cell.contents() == "M");
    assert!(!String::from_utf8_lossy(&pty.bytes).contains("38;5"));
}

#[test]
fn the_mouse_is_left_alone_on_story_text_and_when_it_is_turned_off() {
    let arcade = Arcade::new();
    let mut pty = arcade.open("");
    pty.click("Magic Jacques");
    pty.click("Start");
    pty.wait_for("Dressing Room");
    assert!(!pty.reports_mouse());

    arcade.write("config/settings.toml", "mouse = false");
    let mut pty = arcade.open("");
    pty.wait_for("INSERT TOKENS");
    assert!(!pty.reports_mouse());
}

#[test]
fn a_split_arrow_key_throws_no_game_away() {
    in_every_game(|_, pty| {
        pty.send(ESC);
        pty.wait_for("Paused");
        pty.send("[A");
        pty.send(DOWN);
        pty.wait_for("Continue");
        assert!(pty.screen().contains("Paused"));
    });
}

#[test]
fn a_released_key_does_nothing() {
    let arcade = Arcade::new();
    let mut pty = arcade.open("");
    pty.wait_for("INSERT TOKENS");
    // "1" and Enter being released, as the kitty protocol reports it, and then "3" and Enter.
    pty.send("\x1b[49;1:3u\x1b[13;1:3u3\r");
    pty.wait_for("0 of 100 puzzles");
}

#[test]
fn a_long_paste_arrives_whole_and_as_text() {
    let arcade = Arcade::new();
    let mut pty = arcade.open("jacques --seed 1");
    pty.wait_for("Dressing Room");
    pty.send(&format!("\x1b[200~{}\x07the end\x1b[201~", "word ".repeat(400)));
    pty.wait_for("word the end");
    assert!(!pty.bytes.contains(&7));
}

#[test]
fn anything_else_in_the_slot_ends_the_visit() {
    let arcade = Arcade::new();
    let mut pty = arcade.open("");
    pty.wait_for("INSERT TOKENS");
    pty.send("9");
    pty.send(ENTER);
    assert!(pty.wait_for_exit().success() && pty.is_restored());
    assert!(pty.screen().contains("Thanks for playing"));
}

#[test]
fn a_dumb_terminal_gets_lines() {
    let arcade = Arcade::new();
    let mut pty = with(&arcade, "", "TERM", "dumb");
    pty.wait_for("Tokens>");
    assert!(!pty.bytes.contains(&0x1b));
}

#[test]
fn the_build_script_checks_the_window_and_then_for_cargo() {
    let arcade = Arcade::new();
    let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/build.sh"));
    script.current_dir(arcade.path(""));
    let mut pty = Pty::start(&script, 79, 30);
    assert_eq!(pty.wait_for_exit().code(), Some(1));
    assert!(["80x24", "79x30", "--plain"].iter().all(|told| pty.screen().contains(told)));

    let mut pty = Pty::start(script.arg("--plain").env("PATH", arcade.path("")), 79, 30);
    assert_eq!(pty.wait_for_exit().code(), Some(1));
    assert!(pty.screen().contains("rustup.rs"));
}
