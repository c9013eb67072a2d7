//! The examples in the README and the manual work as they are written.

use std::os::unix::fs::symlink;
use std::process::Command;

use crate::common::{Arcade, BINARY, Run};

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
fn the_first_test_passes_and_then_fails_as_shown() {
    let blocks = blocks("docs/scripting.md", "text");
    let (arcade, script) = (Arcade::new(), &blocks[0]);
    arcade.write("tests/jump.in", script);
    assert_eq!(arcade.run("test tests", "").out, "1 passed, 0 failed\n");
    arcade.write("tests/jump.in", script.replacen("13", "12", 1));
    assert_eq!(arcade.run("test tests", "").out, blocks[1]);
}

#[test]
#[ignore = "needs python3, which .ci/run installs"]
fn the_python_programs_finish_their_games() {
    let (arcade, programs) = (Arcade::new(), blocks("docs/scripting.md", "python"));
    arcade.write("bot.py", &programs[0]);
    arcade.write("player.py", &programs[1]);
    let matches = &blocks("docs/scripting.md", "sh")[0];
    let run = shell(&arcade, &format!("set -e; python3 player.py ur --seed 1; {matches}"));
    let has_all = ["winners", "200 games", "60 games"].iter().all(|part| run.out.contains(part));
    assert!(run.status == 0 && has_all && !run.out.contains("forfeit"), "{}{}", run.out, run.err);
}

#[test]
fn the_tests_of_the_full_screen_and_of_a_table_pass() {
    let arcade = Arcade::new();
    for (number, script) in blocks("docs/scripting.md", "text")[2..].iter().enumerate() {
        arcade.write(&format!("tests/{number}.in"), script);
    }
    assert_eq!(arcade.run("test tests", "").out, "2 passed, 0 failed\n");
}
