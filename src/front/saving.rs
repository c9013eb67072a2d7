//! How a visit's games are kept, found and opened again.

use std::fs;
use std::path::{Path, PathBuf};

use super::round::Round;
use super::{Start, Visit};
use crate::catalog;
use crate::engine::grammar::count;
use crate::engine::{Aid, Failure, Record, files};
use crate::net::Destination;
use crate::store::SeatFile;
use crate::store::saves::{self, SaveFolder};

/// A record that has been opened.
pub enum Reopened {
    Whole(Round),
    /// Its later moves no longer fit. The round stands at the last point that does.
    InPart {
        round: Round,
        why: String,
    },
}

impl Reopened {
    pub fn whole(self) -> Result<Round, Failure> {
        match self {
            Self::Whole(round) => Ok(round),
            Self::InPart { why, .. } => Err(Failure::Unusable(why)),
        }
    }
}

impl Start {
    /// From a record, or from the way back to a seat on a server.
    pub fn resume(path: PathBuf) -> Self {
        if SeatFile::is_at(&path) {
            Self::Connect(Destination::Kept(path))
        } else {
            Self::Resume(path)
        }
    }
}

impl Visit {
    pub fn reopen(&mut self, path: &Path) -> Result<Reopened, Failure> {
        self.writer.flush();
        let record = Record::read(path)?;
        // A script's next game must be the same on every run too.
        self.next_seed = self.next_seed.or(self.surroundings.piped.then(|| record.seed.next()));
        Ok(match self.load(record).map_err(|failure| files::unusable(path, failure))? {
            Reopened::Whole(mut round) => {
                let is_ours =
                    self.kept_in().is_some_and(|home| SaveFolder::Unfinished.holds(&home, path));
                round.save = is_ours.then(|| path.to_owned());
                Reopened::Whole(round)
            }
            Reopened::InPart { round, why } => {
                Reopened::InPart { round, why: files::unusable(path, why).to_string() }
            }
        })
    }

    pub fn load(&self, mut record: Record) -> Result<Reopened, Failure> {
        let game = catalog::find(&record.game)?;
        record.aids.extend(self.surroundings.piped.then_some(Aid::Pipe));
        let prepared = game.prepare(&mut record, &self.home)?;
        let misfit = match prepared.referee(record.clone()) {
            Ok(referee) => {
                return Ok(Reopened::Whole(Round::local(self, game, prepared, referee)?));
            }
            Err(misfit) => misfit,
        };
        let mut fitting = prepared.referee(record.cut_to(misfit.fitting))?;
        fitting.rewind_to_checkpoint();
        let moves = fitting.record().moves().len();
        let round = self.load(record.cut_to(moves))?.whole()?;
        let moves = count(moves, "move");
        let why = format!("{misfit} The game can go on from an earlier point, after {moves}.");
        Ok(Reopened::InPart { round, why })
    }

    /// What `resume` means by a game's name, a file, or nothing.
    pub fn find_save(&mut self, which: &str) -> Result<Start, Failure> {
        Ok(Start::resume(match catalog::find(which) {
            Ok(game) => self.latest_save(Some(game.info.id))?,
            Err(_) if which.is_empty() => self.latest_save(None)?,
            Err(_) => self.permissions.path(which, "resume game.toml")?,
        }))
    }

    /// The newest unfinished game that can be read, of one kind or of any.
    fn latest_save(&mut self, game: Option<&str>) -> Result<PathBuf, Failure> {
        self.writer.flush();
        let saves = SaveFolder::Unfinished.list(&self.home).into_iter();
        let wanted = saves.filter(|saved| game.is_none_or(|game| saved.game == game));
        let is_readable = |path: &PathBuf| {
            let tell = |why| self.notices.add(format!("{why}. That save is kept as it is."));
            SeatFile::is_at(path) || Record::read(path).map_err(tell).is_ok()
        };
        let none = || Failure::Failed("There is no unfinished game to resume.".to_owned());
        wanted.map(|saved| saved.path).find(is_readable).ok_or_else(none)
    }

    /// Writes the game wherever it is being kept. Nothing waits for the disk.
    pub fn keep(&mut self, round: &mut Round) {
        let home = self.kept_in().filter(|_| !round.is_over());
        let is_wanted = home.is_some() || self.options.record.is_some();
        let Some(record) = is_wanted.then(|| round.changed_record()).flatten() else { return };
        if let Some(home) = home {
            let new_path = || SaveFolder::Unfinished.new_path(&home, &record.game);
            self.writer.write(round.save.get_or_insert_with(new_path).clone(), record.clone());
        }
        if let Some(path) = &self.options.record {
            self.writer.write(path.clone(), record);
        }
    }

    /// Moves a game from the unfinished ones to the recent ones.
    pub fn retire(&mut self, round: &mut Round) {
        self.keep(round);
        if let (Some(home), Some(record)) = (self.kept_in(), round.record()) {
            let (record, save) = (record.clone(), round.save.take());
            self.writer.run(move || saves::retire(&home, &record, save.as_deref()));
        }
    }

    /// Keeps a game that the player walks away from, unless nobody had moved in it yet.
    pub fn leave(&mut self, round: &mut Round) {
        self.keep(round);
        if !round.has_begun()
            && let Some(save) = round.save.take()
        {
            self.discard(save);
        }
    }

    pub fn discard(&mut self, path: PathBuf) {
        self.writer.run(move || {
            fs::remove_file(path).ok();
            Ok(())
        });
    }
}
