//! Builds every story in `stories/` and every deck in `decks/` into the program, so that adding one
//! needs no Rust.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    // Bytes rather than text, because an editor may have saved a story as UTF-16.
    let mut stories = String::new();
    for file in names_in("stories")? {
        if let Some(name) = file.strip_suffix(".toml") {
            let path = rooted(&format!("stories/{file}"));
            writeln!(stories, "({name:?}, include_bytes!({path})),")?;
        }
    }
    let mut decks = String::new();
    for deck in names_in("decks")? {
        let files = names_in(&format!("decks/{deck}"))?;
        for file in files.iter().filter(|file| file.ends_with(".txt")) {
            let path = rooted(&format!("decks/{deck}/{file}"));
            writeln!(decks, "({deck:?}, {file:?}, include_str!({path})),")?;
        }
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("stories.rs"), format!("&[{stories}]"))?;
    Ok(fs::write(out.join("decks.rs"), format!("&[{decks}]"))?)
}

/// In order, without the hidden ones.
fn names_in(folder: &str) -> io::Result<Vec<String>> {
    println!("cargo::rerun-if-changed={folder}");
    let name =
        |entry: io::Result<fs::DirEntry>| Ok(entry?.file_name().to_string_lossy().into_owned());
    let mut names = fs::read_dir(folder)?.map(name).collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}

fn rooted(path: &str) -> String {
    format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/", {path:?})"#)
}
