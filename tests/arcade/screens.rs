//! The scripts that test the full screen, and those that the manual's pictures are made from.

use std::fs;
use std::path::Path;

use crate::common::Arcade;

fn passes(folder: &Path, flags: &str) -> Arcade {
    let arcade = Arcade::new();
    let run = arcade.run(&format!("test {} {flags}", folder.display()), "");
    assert!(run.status == 0 && run.out.ends_with(" 0 failed\n"), "{}{}", run.out, run.err);
    arcade
}

#[test]
fn every_screen_script_passes() {
    passes(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/screens"), "");
}

#[test]
fn the_pictures_in_the_manual_are_what_the_arcade_shows() {
    let pictures = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/pictures");
    let arcade = passes(&pictures.join("scripts"), "--svg drawn");
    let drawn = arcade.files("drawn");
    assert!(!drawn.is_empty());
    for picture in drawn {
        let name = picture.file_name().unwrap();
        let is_current = fs::read(pictures.join(name)).ok() == fs::read(&picture).ok();
        assert!(is_current, "{name:?} is out of date. docs/architecture.md says how to draw it.");
    }
}
