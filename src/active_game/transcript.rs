//! A file that everything said in a game goes to.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use crate::art::Glyphs;
use crate::engine::{Failure, files};
use crate::playable::Passage;
use crate::store::named_file::{NamedFile, same_text};
use crate::store::{Notices, unwritable};

/// A file that opens with this is an earlier transcript, and may be moved aside.
const HEADING: &str = "Transcript of ";

pub struct Transcript {
    named: NamedFile,
    file: File,
}

impl Transcript {
    pub fn start(path: &Path, game: &str, notices: &Notices) -> Result<Self, Failure> {
        let is_ours = |text: String| text.is_empty() || text.starts_with(HEADING);
        if path.exists() && !(path.is_file() && files::read_text(path).is_ok_and(is_ours)) {
            let left = "exists and isn't a transcript, so it is left alone. Choose another name";
            return Err(Failure::Unusable(format!("{} {left}.", path.display())));
        }
        let named = NamedFile::take(path, same_text, notices)?;
        let file = File::create(named.path()).map_err(|error| unwritable(path, &error))?;
        let mut transcript = Self { named, file };
        transcript.add(&[format!("{HEADING}{game}").into(), "".into()]).map(|()| transcript)
    }

    pub fn path(&self) -> &Path {
        self.named.path()
    }

    pub fn add(&mut self, said: &[Passage]) -> Result<(), Failure> {
        let rows = said.iter().flat_map(|passage| match passage {
            Passage::Picture { rows, .. } => rows.clone(),
            Passage::Typed(line) => vec![String::new(), format!("> {line}")],
            words => Glyphs::Unicode.wrap(words.words(), 80),
        });
        let text: String = rows.map(|row| Glyphs::Unicode.fit(&row).into_owned() + "\n").collect();
        self.file.write_all(text.as_bytes()).map_err(|error| unwritable(self.named.path(), &error))
    }
}
