//! Pipes each `transcripts/NAME.in` to the arcade, and compares the output with `NAME.out`.
//!
//! A script's first line is a comment with its command, such as `# arcade ur --seed 3`.
//! `BLESS=NAME cargo test --test transcripts` writes the output of every script whose name starts
//! with NAME. Read it before you commit it.

#![cfg(test)]

mod common;

use std::path::Path;
use std::{env, fs};

use common::Arcade;

#[test]
fn every_script_prints_its_transcript() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/transcripts");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let scripts: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|end| end == "in")).collect();
    assert!(!scripts.is_empty());
    for path in scripts {
        let (name, script) =
            (path.file_stem().unwrap().to_string_lossy(), fs::read_to_string(&path).unwrap());
        let arguments = script.lines().next().and_then(|line| line.strip_prefix("# arcade"));
        let run = Arcade::new().run(arguments.unwrap(), &script);
        assert_eq!((run.status, &*run.err), (0, ""), "{name}");
        if env::var("BLESS").is_ok_and(|blessed| name.starts_with(&blessed)) {
            fs::write(path.with_extension("out"), &run.out).unwrap();
        }
        let expected = fs::read_to_string(path.with_extension("out")).unwrap_or_default();
        for (number, (line, expected)) in run.out.lines().zip(expected.lines()).enumerate() {
            assert_eq!(line, expected, "{name}.out, line {}", number + 1);
        }
        assert_eq!(run.out.len(), expected.len(), "{name}.out ends elsewhere");
    }
}
