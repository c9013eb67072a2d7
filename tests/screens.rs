//! The pictures in the README are snapshots of the real screens.
//!
//! `BLESS=screens cargo test --test screens` draws them again. Look at them before you commit.

#![cfg(test)]

mod common;

use std::time::Duration;
use std::{env, fs};

use common::{Arcade, PATIENCE, svg};

/// A picture's name, how its game is dealt, the moves made so far, and keys pressed after them.
const SHOTS: [(&str, &str, &str, &str); 7] = [
    ("menu", "", "", ""),
    ("slapjack", "slapjack --timed off --seed 2", "c;c;c;c;c;c;c", ""),
    ("jacques", "jacques --seed 1", "", "throw the joker"),
    ("pegs", "pegs --seed 1", "d2-d4;f3-d3;e1-e3;e4-e2;c1-e1;e1-e3;e6-e4", "\r"),
    ("sabre", "sabre --seed 2", "auto;e5;g3;c7;b3;h8;f9;d2;i5;b5;b4;b6;f7", ""),
    (
        "ur",
        "ur --seed 2 --level easy",
        "roll;roll;move 0;roll;move 0;roll;move 4;roll;move 5;roll;roll;move 8;roll;move 9;roll;move 3;roll;roll",
        "",
    ),
    ("enuk", "enuk --seed 3 --animals 6", "a1;c2;e3", ""),
];

#[test]
fn the_pictures_in_the_readme_are_what_the_arcade_shows() {
    std::thread::scope(|scope| SHOTS.map(|shot| scope.spawn(move || check(shot))).map(|_| ()));
}

fn check((name, game, moves, keys): (&str, &str, &str, &str)) {
    let arcade = Arcade::new();
    arcade.write(
        "config/settings.toml",
        "sound = false\nanimation = false\nauto-move = false\nauto-throw = false",
    );
    let mut pty = if game.is_empty() {
        arcade.open("")
    } else {
        let dealt =
            arcade.run(&format!("{game} --strict --record game.toml"), moves.replace(';', "\n"));
        assert_eq!(dealt.status, 0, "{name}: {}", dealt.err);
        arcade.open("resume game.toml")
    };
    pty.wait_for("help");
    pty.send(keys);

    let path = format!("{}/docs/pictures/{name}.svg", env!("CARGO_MANIFEST_DIR"));
    if env::var("BLESS").is_ok_and(|blessed| blessed == "screens") {
        while pty.read(Duration::from_secs(2)) {}
        fs::write(&path, svg(pty.emulator.screen())).unwrap();
    }
    let expected = fs::read_to_string(&path).unwrap();
    while svg(pty.emulator.screen()) != expected {
        assert!(pty.read(PATIENCE), "{name}.svg isn't what the arcade shows:\n{}", pty.screen());
    }
}
