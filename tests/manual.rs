//! The examples in the README and the manual work as they are written.

#![cfg(test)]

mod common;

use std::os::unix::fs::symlink;
use std::process::Command;

use common::{Arcade, BINARY, Run};

/// The text of each fenced block in this language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(format!("{}/{page}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let fenced = text.split("```").skip(1).step_by(2);
    fenced
        .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned()))
        .collect()
}

/// Runs a shell command in a home where both `./build.sh` and `arcade` are the built binary.
fn shell(arcade: &Arcade, line: &str) -> Run {
    for name in ["build.sh", "arcade"] {
        symlink(BINARY, arcade.path(name)).unwrap();
    }
    let mut command = Command::new("sh");
    command.args(["-c", &format!("PATH=\"$PWD:$PATH\"; {line}")]).current_dir(arcade.path(""));
    command.env("ARCADE_HOME", arcade.path(""));
    Run::of(command, "")
}

#[test]
fn every_piped_example_prints_what_is_shown() {
    for page in ["README.md", "docs/scripting.md"] {
        let examples = blocks(page, "console");
        assert!(!examples.is_empty(), "{page}");
        for example in examples {
            let (line, shown) = example.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
            let run = shell(&Arcade::new(), line);
            assert_eq!((run.status, &*run.out, &*run.err), (0, shown, ""), "{line}");
        }
    }
}

#[test]
#[ignore = "needs python3, which .ci/run installs"]
fn the_python_bot_finishes_a_game() {
    let arcade = Arcade::new();
    arcade.write("bot.py", blocks("docs/scripting.md", "python").concat());
    let run = shell(&arcade, "python3 bot.py ur --seed 1");
    assert!(run.status == 0 && run.out.contains("winners"), "{}{}", run.out, run.err);
}
