//! Builds every story in `stories/` into the program, so that adding one needs no Rust.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=stories");
    let mut files = Vec::new();
    for entry in fs::read_dir("stories")? {
        files.push(entry?.file_name().to_string_lossy().into_owned());
    }
    files.sort();

    // Bytes rather than text, because an editor may have saved a story as UTF-16.
    let mut table = String::from("&[\n");
    for file in files.iter().filter(|file| !file.starts_with('.')) {
        if let Some(name) = file.strip_suffix(".toml") {
            let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/stories/", {file:?})"#);
            writeln!(table, "({name:?}, include_bytes!({path})),")?;
        }
    }
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("stories.rs"), table + "]")?)
}
