//! How a visit's games are kept, found and opened again.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::round::{Round, check_script_target};
use super::{Start, Visit};
use crate::catalog;
use crate::engine::grammar::count;
use crate::engine::{Aid, Failure, Player, Record, files};
use crate::store::saves::{self, SaveFolder, Saved};
use crate::store::{Claim, SeatFile, write_atomically};

/// While a record is loaded from a file, this choice holds the file's folder, so that a game can
/// look there for a file of its own that has moved. It is never stored.
const RECORD_FOLDER: &str = "record-folder";

/// A record that has been opened.
pub enum Reopened {
    Whole(Round),
    /// It can't go on as it is, and the player must agree to this round in its place.
    Instead(Round, Offer),
}

/// What is wrong, and the way on.
pub struct Offer {
    pub title: &'static str,
    pub why: String,
    /// An answer, which with a question mark is also the question.
    pub go_on: &'static str,
}

impl Reopened {
    pub fn whole(self) -> Result<Round, Failure> {
        match self {
            Self::Whole(round) => Ok(round),
            Self::Instead(_, offer) => Err(Failure::Unusable(offer.why)),
        }
    }
}

impl Visit {
    /// Opens a record to play on. If it is one of our own saves, that is written from now on.
    pub fn reopen(&mut self, path: &Path) -> Result<Reopened, Failure> {
        self.writer.flush();
        let is_ours = self.kept_in().is_some_and(|home| SaveFolder::Unfinished.holds(&home, path));
        let claim = is_ours.then(|| Claim::take(path)).flatten();
        let why = format!("{} is open in another arcade.", path.display());
        Ok(match self.read(path)? {
            Reopened::Whole(round) if is_ours && claim.is_none() => Reopened::Instead(
                round,
                Offer { title: "The game is open", why, go_on: "Go on with a copy" },
            ),
            Reopened::Whole(mut round) => {
                if !is_ours && Claim::is_taken(path) {
                    self.notices.add(format!("{why} This is a copy."));
                }
                round.save = claim;
                Reopened::Whole(round)
            }
            instead => instead,
        })
    }

    /// Opens a record, and leaves its file alone.
    pub fn read(&mut self, path: &Path) -> Result<Reopened, Failure> {
        let mut record = Record::read(path)?;
        // A script's next game must be the same on every run too.
        self.next_seed = self.next_seed.or(self.surroundings.piped.then(|| record.seed.next()));
        let folder = std::path::absolute(path)?.with_file_name("");
        record.setup.set(RECORD_FOLDER, folder.to_string_lossy());
        let mut opened = self.load(record).map_err(|failure| files::unusable(path, failure))?;
        if let Reopened::Instead(_, offer) = &mut opened {
            offer.why = files::unusable(path, &offer.why).to_string();
        }
        Ok(opened)
    }

    pub fn load(&self, mut record: Record) -> Result<Reopened, Failure> {
        let game = catalog::find(&record.game)?;
        record.aids.extend(self.surroundings.piped.then_some(Aid::Pipe));
        let prepared = game.prepare(&mut record, &self.home)?;
        record.setup.remove(RECORD_FOLDER);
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
        Ok(Reopened::Instead(
            round,
            Offer { title: "The game has changed", why, go_on: "Go on from there" },
        ))
    }

    /// What `resume` means by a game's name, a file, or nothing.
    pub fn find_save(&mut self, which: &str) -> Result<Start, Failure> {
        let paths = match catalog::find(which) {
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
    pub fn is_kept(&mut self, round: &mut Round) -> bool {
        self.keep(round);
        let mut paths = round.save.iter().map(|save| &save.path).chain(&self.options.record);
        round.has_seat_file()
            || round.record().is_some() && paths.any(|path| self.writer.has_written(path))
    }

    /// Writes the game wherever it is being kept. Nothing waits for the disk.
    pub fn keep(&mut self, round: &mut Round) {
        self.keep_script(round);
        // The menu couldn't take up a game against a bot, as only the command line starts one.
        let has_program = round.roster().players.contains(&Player::Program);
        let home = self.kept_in().filter(|_| !round.is_over() && !has_program);
        let is_wanted = home.is_some() || self.options.record.is_some();
        let Some(record) = is_wanted.then(|| round.changed_record()).flatten() else { return };
        if let Some(home) = home {
            let new = || Claim::take(&SaveFolder::Unfinished.new_path(&home, &record.game));
            round.save = round.save.take().or_else(new);
            round.save.iter().for_each(|save| self.writer.write(save.path.clone(), record.clone()));
        }
        if let Some(path) = &self.options.record {
            self.writer.write(path.clone(), record);
        }
    }

    /// The script is of the latest game in which anything was played.
    fn keep_script(&mut self, round: &Round) {
        let is_worth_it = round.has_begun() || round.is_over() || self.script.is_none();
        let Some(path) = self.options.script.clone().filter(|_| is_worth_it) else { return };
        if let Some(text) = round.script(&path).filter(|text| self.script.as_ref() != Some(text)) {
            self.script = Some(text.clone());
            self.writer
                .run(move || write_atomically(&path, |file| file.write_all(text.as_bytes())));
        }
    }

    /// Refuses `--record` and `--script` before the game, if they can't be obeyed.
    pub fn check_targets(&self, start: &Start) -> Result<(), Failure> {
        if self.options.record.is_some() || self.options.script.is_some() {
            self.permissions.check_paths()?;
        }
        self.options.record.as_deref().map_or(Ok(()), saves::check_target)?;
        let Some(script) = &self.options.script else { return Ok(()) };
        let has_program = self.options.players().is_some_and(|it| it.contains(&Player::Program));
        if has_program || matches!(start, Start::Connect(_) | Start::Lobby(_)) {
            let why = "A test can't start a program or use the network";
            return Err(Failure::Unusable(format!("{why}, so this game takes no --script.")));
        }
        check_script_target(script)
    }

    /// Moves a game from the unfinished ones to the recent ones.
    pub fn retire(&mut self, round: &mut Round) {
        self.keep(round);
        if let (Some(home), Some(record)) = (self.kept_in(), round.record()) {
            let (record, save) = (record.clone(), round.save.take());
            self.writer.run(move || saves::retire(&home, &record, save));
        }
    }

    /// Keeps a game that the player walks away from, unless nobody had moved in it yet.
    pub fn leave(&mut self, round: &mut Round) {
        self.keep(round);
        // The claim is let go of behind the last writing.
        let (save, is_wanted) = (round.save.take(), round.has_begun());
        if let Some(save) = save {
            self.writer.run(move || {
                if !is_wanted {
                    save.remove_file();
                }
                Ok(())
            });
        }
    }
}
