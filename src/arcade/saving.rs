//! How games are kept, found and opened again.

use std::path::{Path, PathBuf};

use super::daily::Daily;
use super::{Arcade, Start};
use crate::active_game::{ActiveGame, Peers};
use crate::driver::Driver;
use crate::engine::grammar::count;
use crate::engine::{Failure, Player, Record, files};
use crate::store::deals::Deal;
use crate::store::saves::{SaveFolder, Saved};
use crate::store::{FileLock, Readers, SeatFile, write_toml};
use crate::{catalog, net};

/// While a record is loaded from a file, this choice holds the file's folder, so that a game can
/// look there for a file of its own that has moved. It is never stored.
const RECORD_FOLDER: &str = "record-folder";

/// A record that has been opened.
pub enum Reopened {
    Whole(ActiveGame),
    /// It can't go on as it is, and the player must agree to this game in its place.
    Instead(ActiveGame, Offer),
}

/// What is wrong, and the way on.
pub struct Offer {
    pub title: &'static str,
    pub why: String,
    /// An answer, which with a question mark is also the question.
    pub go_on: &'static str,
}

impl Reopened {
    pub fn whole(self) -> Result<ActiveGame, Failure> {
        match self {
            Self::Whole(active) => Ok(active),
            Self::Instead(_, offer) => Err(Failure::Unusable(offer.why)),
        }
    }
}

impl Arcade {
    /// Opens a record to play on. If it is one of our own saves, that is written from now on.
    pub fn reopen(&mut self, path: &Path) -> Result<Reopened, Failure> {
        self.writer.flush();
        let is_ours = self.kept_in().is_some_and(|home| SaveFolder::Unfinished.holds(&home, path));
        let lock = is_ours.then(|| FileLock::take(path)).flatten();
        let why = format!("{} is open in another arcade.", path.display());
        Ok(match self.read(path)? {
            Reopened::Whole(mut active) if is_ours && lock.is_none() => {
                active.is_second_meeting = true;
                let why = format!("{why} With a copy, neither can rank.");
                let offer = Offer { title: "The game is open", why, go_on: "Go on with a copy" };
                Reopened::Instead(active, offer)
            }
            Reopened::Whole(mut active) => {
                if !is_ours && FileLock::is_taken(path) {
                    self.notices.add(format!("{why} This is a copy."));
                }
                active.save = lock;
                if !is_ours {
                    self.join_meeting(&mut active);
                }
                Reopened::Whole(active)
            }
            instead => instead,
        })
    }

    /// Opens a record, and leaves its file alone.
    pub fn read(&mut self, path: &Path) -> Result<Reopened, Failure> {
        let mut record = Record::read(&self.home.scratch.for_reading(path))?;
        self.follow_seed(record.seed);
        let folder = std::path::absolute(path)?.with_file_name("");
        record.setup.set(RECORD_FOLDER, folder.to_string_lossy());
        let mut opened = self.load(record).map_err(|failure| files::unusable(path, failure))?;
        if let Reopened::Instead(_, offer) = &mut opened {
            offer.why = files::unusable(path, &offer.why).to_string();
        }
        Ok(opened)
    }

    pub fn load(&self, mut record: Record) -> Result<Reopened, Failure> {
        let game = catalog::of_setup(&record.game, &record.setup)?;
        record.aids.extend(&self.aids);
        let prepared = game.prepare(&mut record, &self.home)?;
        record.setup.remove(RECORD_FOLDER);
        let misfit = match Driver::load(prepared.clone(), record.clone(), self.runner.clone()) {
            Ok(mut driver) => {
                driver.seat_programs(&self.programs)?;
                return ActiveGame::local(driver, self.audience(), self.facilities())
                    .map(Reopened::Whole);
            }
            Err(misfit) => misfit,
        };
        let mut fitting = prepared.referee(record.cut_to(misfit.fitting))?;
        fitting.rewind_to_checkpoint();
        let moves = fitting.record().moves().len();
        let active = self.load(record.cut_to(moves))?.whole()?;
        let moves = count(moves, "move");
        let why = format!("{misfit} The game can go on from an earlier point, after {moves}.");
        Ok(Reopened::Instead(
            active,
            Offer { title: "The game has changed", why, go_on: "Go on from there" },
        ))
    }

    /// What `resume` means by a game's name, a file, or nothing.
    pub fn find_save(&mut self, which: &str) -> Result<Start, Failure> {
        let paths = match catalog::find_at(&self.home, which) {
            Ok(game) => self.latest_saves(Some(game.info.id)),
            Err(_) if which.is_empty() => self.latest_saves(None),
            Err(_) => vec![self.permissions.path(which, "resume game.toml")?],
        };
        let none = || Failure::Failed("There is no unfinished game to resume.".to_owned());
        (!paths.is_empty()).then_some(Start::Resume(paths)).ok_or_else(none)
    }

    /// The newest unfinished games, of one kind or of any, as far as the first that is sure to
    /// open. A seat on a server may not.
    fn latest_saves(&mut self, game: Option<&str>) -> Vec<PathBuf> {
        self.writer.flush();
        let saves = SaveFolder::Unfinished.list(&self.home).into_iter();
        let mut paths = Vec::new();
        for Saved { path, .. } in saves.filter(|saved| game.is_none_or(|game| saved.game == game)) {
            match Record::read(&path) {
                Ok(_) => return [paths, vec![path]].concat(),
                Err(_) if SeatFile::is_at(&path) => paths.push(path),
                Err(why) => self.notices.add(format!("{why}. That save is kept as it is.")),
            }
        }
        paths
    }

    /// Whether the game as it stands could be resumed after leaving.
    pub fn is_kept(&mut self, active: &mut ActiveGame) -> bool {
        self.keep(active);
        let saved = active.save.as_ref().map(|save| &*save.path);
        let mut paths = saved.into_iter().chain(self.record_file.path());
        active.peers().is_some_and(Peers::is_seat_kept)
            || active.record().is_some() && paths.any(|path| self.writer.failure(path).is_none())
    }

    /// Writes the game wherever it is being kept. Nothing waits for the disk.
    pub fn keep(&mut self, active: &mut ActiveGame) {
        if std::mem::take(&mut active.is_second_meeting) {
            self.note_met(active);
        }
        self.write_script(active);
        // The menu couldn't take up a game against a bot, as only the command line starts one.
        let has_program = active.roster().players.contains(&Player::Program);
        let home = self.kept_in().filter(|_| !active.is_over() && !has_program);
        let is_wanted = home.is_some() || self.options.record.is_some();
        let Some(record) = is_wanted.then(|| active.changed_record()).flatten() else { return };
        if let Some(home) = home {
            let new = || FileLock::take(&SaveFolder::Unfinished.new_path(&home, &record.game));
            active.save = active.save.take().or_else(new);
            if let Some(save) = &active.save {
                let record = record.clone();
                let write = move |path: &Path| write_toml(path, &record, Readers::Anyone);
                self.writer.write(save.path.clone(), write);
            }
        }
        self.write_record(record);
    }

    /// Keeps a game that the player walks away from, unless nobody had moved in it yet. Even then,
    /// a daily challenge is kept, and so is the fact that a game was aided.
    pub fn leave(&mut self, active: &mut ActiveGame) {
        self.keep(active);
        self.close_recordings();
        let (save, is_wanted) =
            (active.save.take(), active.has_begun() || Daily::of(active).is_some());
        if save.is_some() && !is_wanted && active.record().is_some_and(|it| !it.aids.is_empty()) {
            self.note_met(active);
        }
        // The lock is released only after the last writing.
        if let Some(save) = save {
            self.writer.run(move || {
                if !is_wanted {
                    save.remove_file();
                }
                Ok(())
            });
        }
    }

    /// Throws away a save, a replay or a seat. A seat's game is resigned, which nothing waits for.
    pub fn discard(&mut self, path: &Path) -> Result<(), Failure> {
        if !SeatFile::is_at(path) {
            return self.forget(path);
        }
        let (lock, connector, home) = (self.lock(path)?, self.connector()?, self.home.clone());
        let notices = self.notices.clone();
        self.writer.run(move || {
            if let Err(why) = connector.give_up(&lock.path) {
                notices.add(format!("The seat is discarded, but the others weren't told. {why}"));
            }
            net::forget_hosting(&lock.path, &home);
            lock.remove_file();
            Ok(())
        });
        Ok(())
    }

    /// The same without a word to anybody, as for a seat whose table can't be reached.
    pub fn forget(&mut self, path: &Path) -> Result<(), Failure> {
        let lock = self.lock(path)?;
        if let Ok(record) = Record::read(path) {
            self.store_met(Deal::of(&record));
        }
        net::forget_hosting(path, &self.home);
        lock.remove_file();
        Ok(())
    }

    fn lock(&mut self, path: &Path) -> Result<FileLock, Failure> {
        self.writer.flush();
        FileLock::take(path)
            .ok_or(Failure::Failed("That game is open in another arcade.".to_owned()))
    }
}
