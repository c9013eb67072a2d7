//! A game's file on the server: one JSON line for each thing that has happened.
//!
//! Nobody hears of a line until it is on the disk. A journal may be [sealed](super::seal).

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::PathBuf;
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::disk::{Disk, WriteNumber};
use super::origin::Origin;
use super::seal::{Seal, Sealed};
use super::shared_log::Addition;
use crate::driver::Action;
use crate::engine::{Failure, Record, Seat, files};
use crate::net::wire::{self, Opponent, Proposal, Terms};
use crate::net::{Secret, SecretHash, VisitorKey};
use crate::store::write_privately;

/// One thing that has happened at a table.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JournalEntry {
    /// The first line, and one more for each later game.
    Dealt(Box<Record>),
    /// The second line, unless the terms are the usual ones.
    Terms(Terms),
    Seated {
        name: String,
        secret_hash: SecretHash,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        origin: Option<Origin>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        key: Option<VisitorKey>,
    },
    Challenged(Opponent),
    /// Computers took the seats that were still empty.
    Filled {},
    /// By correspondence, when the line before it happened, in seconds since 1970.
    Dated(u64),
    /// A player's rating after the game that has just ended, and what the game added to it.
    Rated(Seat, (i32, i32)),
    /// By correspondence, a player has been shown the result.
    SawEnd(Seat),
    Hinted(Seat),
    AskedRematch(Seat),
    AskedChange(Seat, Proposal),
    #[serde(untagged)]
    Action(Action),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredLine {
    /// A guest's copy of the key.
    Key(Sealed),
    Sealed(Sealed),
    /// Format 1 has this in place of `seated`.
    Sat {
        name: String,
        secret: Secret,
        origin: Option<Origin>,
    },
    #[serde(untagged)]
    Plain(JournalEntry),
}

/// What a journal's file holds.
#[derive(Default)]
pub struct Contents {
    pub entries: Vec<JournalEntry>,
    /// The seats' secrets, if it is of format 1, which must be written anew without them.
    pub secrets: Vec<Secret>,
}

pub struct Journal {
    pub path: PathBuf,
    disk: Disk,
    seal: Option<Seal>,
    /// That of the latest line.
    pub mark: WriteNumber,
}

impl Journal {
    pub const EXTENSION: &str = "jsonl";

    pub fn new(path: PathBuf, disk: Disk) -> Self {
        Self { path, disk, seal: None, mark: WriteNumber::default() }
    }

    pub const fn is_sealed(&self) -> bool {
        self.seal.is_some()
    }

    pub fn append(&mut self, entry: &JournalEntry) -> Result<(), Failure> {
        self.append_text(line_of(entry, self.seal.as_ref())?)
    }

    /// Lets one more guest unlock it.
    pub fn share_key(&mut self, guest: &Secret) -> Result<(), Failure> {
        let Some(seal) = &self.seal else { return Ok(()) };
        self.append_text(wire::line(&StoredLine::Key(seal.copy_for(guest)?)))
    }

    /// The file is opened each time, as a thousand games can't each keep a descriptor.
    fn append_text(&mut self, text: String) -> Result<(), Failure> {
        let append = || {
            let mut file =
                OpenOptions::new().append(true).create(true).mode(0o600).open(&self.path)?;
            let length = file.metadata()?.len();
            file.write_all(text.as_bytes()).inspect_err(|_| drop(file.set_len(length)))?;
            Ok(length)
        };
        let unsaved = |error| format!("The server can't save the game: {}.", files::cause(&error));
        let at = append().map_err(unsaved).map_err(Failure::Failed)?;
        let journal = self.path.file_name().unwrap_or_default().into();
        self.mark = self.disk.sync(Addition { journal, at, text });
        Ok(())
    }

    /// Replaces the whole file. If there are any guests, only they can unlock it from now on.
    pub fn rewrite(&mut self, entries: &[JournalEntry], guests: &[Secret]) -> Result<(), Failure> {
        let (seal, mut text) = ((!guests.is_empty()).then(Seal::new).transpose()?, String::new());
        for (seal, guest) in seal.iter().cycle().zip(guests) {
            text += &wire::line(&StoredLine::Key(seal.copy_for(guest)?));
        }
        for entry in entries {
            text += &line_of(entry, seal.as_ref())?;
        }
        write_privately(&self.path, |file| file.write_all(text.as_bytes()))?;
        self.seal = seal;
        Ok(())
    }

    /// Returns whether this is the secret of one of its guests.
    pub fn unlock(&mut self, secret: &Secret) -> Result<bool, Failure> {
        self.seal = self.lines()?.iter().find_map(|line| match line {
            StoredLine::Key(copy) => Seal::from_copy(copy, secret),
            _ => None,
        });
        Ok(self.is_sealed())
    }

    /// `None` if it is sealed, and has yet to be unlocked.
    pub fn read(&self) -> Result<Option<Contents>, Failure> {
        let mut contents = Contents::default();
        for (line, number) in self.lines()?.into_iter().zip(1..) {
            contents.entries.push(match (line, &self.seal) {
                (StoredLine::Key(_), _) => continue,
                (StoredLine::Sealed(_), None) => return Ok(None),
                (StoredLine::Sealed(sealed), Some(seal)) => {
                    let damaged = || files::unusable_line(&self.path, number, "it is damaged");
                    self.parse(&seal.open(&sealed).ok_or_else(damaged)?, number)?
                }
                (StoredLine::Sat { name, secret, origin }, _) => {
                    let secret_hash = secret.hash();
                    contents.secrets.push(secret);
                    JournalEntry::Seated { name, secret_hash, origin, key: None }
                }
                (StoredLine::Plain(entry), _) => entry,
            });
        }
        Ok(Some(contents))
    }

    /// A last line that was cut off was never acknowledged, so it is dropped. Every other line
    /// was, so there is no limit on the file's size.
    fn lines(&self) -> Result<Vec<StoredLine>, Failure> {
        let text = fs::read(&self.path);
        let text = text.map_err(|error| files::unusable(&self.path, files::cause(&error)))?;
        let whole = &text[..text.iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1)];
        let lines = whole.split_inclusive(|&byte| byte == b'\n').zip(1..);
        let lines = lines.map(|(line, number)| self.parse(line, number));
        let lines: Vec<StoredLine> = lines.collect::<Result<_, _>>()?;
        if whole.len() < text.len() && !lines.is_empty() {
            OpenOptions::new().write(true).open(&self.path)?.set_len(whole.len() as u64)?;
        }
        Ok(lines)
    }

    fn parse<T: DeserializeOwned>(&self, line: &[u8], number: usize) -> Result<T, Failure> {
        serde_json::from_slice(line)
            .map_err(|error| files::unusable_line(&self.path, number, error))
    }

    pub fn changed(&self) -> SystemTime {
        let changed = fs::metadata(&self.path).and_then(|file| file.modified());
        changed.unwrap_or_else(|_| SystemTime::now())
    }

    pub fn remove(&self) {
        fs::remove_file(&self.path).ok();
    }
}

fn line_of(entry: &JournalEntry, seal: Option<&Seal>) -> Result<String, Failure> {
    let plain = wire::line(entry);
    match seal {
        Some(seal) => Ok(wire::line(&StoredLine::Sealed(seal.close_json(&plain)?))),
        None => Ok(plain),
    }
}
