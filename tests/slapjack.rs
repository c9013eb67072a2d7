//! Slapjack against the real clock. The tests slap on sight and assume no reaction time.

#![cfg(test)]

mod common;

use common::{Arcade, ENTER, ESC, Pty};

/// The first seed whose opening card is a Jack that the easy computer needs over 1.5 s to slap.
fn slow_jack(arcade: &Arcade) -> String {
    let game = |seed| format!("slapjack --level easy --seed {seed}");
    let is_slow_jack = |game: &String| {
        let objects = arcade.run(&format!("{game} --json"), "slap 1500\n").objects();
        objects[0]["view"]["card"].as_str().unwrap().starts_with('J')
            && objects[1]["view"]["hands"][0] == 26
    };
    (0..).map(game).find(is_slow_jack).unwrap()
}

fn on_a_jack(arcade: &Arcade) -> Pty {
    let mut pty = arcade.open(&slow_jack(arcade));
    pty.wait_for("Get ready");
    // A key from before the card must count for nothing.
    pty.send(ENTER);
    pty.wait_for("1 in the pile");
    pty
}

#[test]
fn slapping_a_jack_wins_the_pile() {
    let arcade = Arcade::new();
    let mut pty = on_a_jack(&arcade);
    pty.send(ENTER);
    let screen = pty.wait_for("ms and take 1 card");
    assert!(screen.contains("You slapped the Jack of"), "{screen}");
}

#[test]
fn the_computer_slaps_by_itself_and_a_slap_just_after_is_only_late() {
    let arcade = Arcade::new();
    let mut pty = on_a_jack(&arcade);
    pty.wait_until("the computer's slap", |screen| screen.contains("The computer slaps!"));
    // Within the same millisecond it would be a dead heat.
    std::thread::sleep(std::time::Duration::from_millis(2));
    pty.send(ENTER);
    let screen = pty.wait_for("and takes 1 card");
    assert!(!screen.contains("no Jack"), "{screen}");
}

#[test]
fn a_pause_waits_for_the_card_to_be_settled_and_hides_the_next() {
    let arcade = Arcade::new();
    let mut pty = on_a_jack(&arcade);
    pty.send(ESC);
    let screen = pty.wait_for("Paused");
    assert!(screen.contains("and takes 1 card") && screen.contains("0 in the pile"), "{screen}");
}

#[test]
fn plain_lines_at_a_terminal_use_the_real_clock() {
    let arcade = Arcade::new();
    let mut pty = arcade.open(&format!("{} --plain", slow_jack(&arcade)));
    pty.wait_for("Jack of");
    pty.send("slap 59999\n");
    let screen = pty.wait_for("and take 1 card");
    assert!(!screen.contains("59999 ms"), "{screen}");
}

#[test]
fn without_a_clock_any_slap_on_a_jack_comes_first() {
    let arcade = Arcade::new();
    let game = format!("{} --timed off --json", slow_jack(&arcade));
    assert_eq!(
        arcade.run(&game, "slap 9000\n").last_object()["view"]["hands"],
        serde_json::json!([26, 25])
    );
}
