//! Story format 2, played and checked through the program.

#![cfg(test)]

mod common;

use common::Arcade;

/// The tutorial's blocks, pasted into one file as it says.
fn with_tutorial() -> Arcade {
    let page = include_str!("../docs/stories.md");
    let blocks = page.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let arcade = Arcade::new();
    arcade.write("plums.toml", blocks.collect::<String>());
    arcade
}

#[test]
fn the_tutorial_works_as_written() {
    let arcade = with_tutorial();
    let check = arcade.run("story check plums.toml", "");
    assert!(
        check.out.contains("No faults. Winnable from everywhere, in all 3 deals"),
        "{}",
        check.out
    );
    assert_eq!(arcade.run("story walkthrough plums.toml --all tests", "").status, 0);
    assert!(arcade.run("test tests", "").out.contains("3 passed, 0 failed"));

    arcade.write("plums.toml", arcade.read("plums.toml").replace("up = \"kitchen\"", ""));
    let check = arcade.run("story check plums.toml", "");
    assert_eq!(
        (check.status, check.out.contains("no ending can be won after `kitchen.down`")),
        (1, true)
    );
}
