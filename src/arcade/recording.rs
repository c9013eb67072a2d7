//! The files that `--record` and `--script` name.

use std::path::Path;

use super::{Arcade, Start};
use crate::active_game::{ActiveGame, check_script_target};
use crate::engine::{Failure, Player, Record, Seed};
use crate::store::named_file::{self, Covers, NamedFile};
use crate::store::{BackgroundWriter, Notices, Readers, saves, write_readably, write_toml};

/// One of the two, while one game is being written to it.
#[derive(Default)]
pub struct Recording {
    /// `None` within if the file couldn't be had, which isn't tried again for this game.
    open: Option<(Seed, Option<NamedFile>)>,
}

/// What a recording needs of its arcade.
struct RecordingContext<'a> {
    writer: &'a mut BackgroundWriter,
    notices: &'a Notices,
    /// A person is told at once of what has been set aside, and a script when the game ends.
    tells_at_once: bool,
}

impl Recording {
    fn write(
        &mut self,
        (path, covers): (&Path, Covers),
        seed: Seed,
        means: RecordingContext,
        write: impl FnOnce(&Path) -> Result<(), Failure> + Send + 'static,
    ) {
        if self.open.as_ref().is_some_and(|(other, _)| *other != seed) {
            self.close(means.writer, means.notices);
        }
        let is_first = self.open.is_none();
        let take = || {
            let taken = NamedFile::take(path, covers, means.notices);
            (seed, taken.inspect_err(|why| means.notices.add_loss(why.to_string())).ok())
        };
        let (_, Some(file)) = self.open.get_or_insert_with(take) else { return };
        means.writer.write(file.path().to_owned(), write);
        if is_first && means.tells_at_once {
            means.writer.flush();
            file.account_for_earlier();
        }
    }

    pub fn path(&self) -> Option<&Path> {
        Some(self.open.as_ref()?.1.as_ref()?.path())
    }

    fn close(&mut self, writer: &mut BackgroundWriter, notices: &Notices) {
        if let Some((_, Some(file))) = self.open.take()
            && let Some(why) = writer.failure(file.path())
        {
            notices.add_loss(format!("{why} It doesn't hold the whole game."));
        }
    }
}

impl Arcade {
    /// Refuses `--record` and `--script` before the game, if they can't be obeyed.
    pub fn check_targets(&self, start: &Start) -> Result<(), Failure> {
        if self.options.record.is_some() || self.options.script.is_some() {
            self.permissions.check_paths()?;
        }
        if let Some(record) = &self.options.record {
            saves::check_target(record)?;
        }
        let Some(script) = &self.options.script else { return Ok(()) };
        let has_program = self.options.players().is_some_and(|it| it.contains(&Player::Program));
        if has_program || matches!(start, Start::Connect(_) | Start::Lobby(_)) {
            let why = "A test can't start a program or use the network";
            return Err(Failure::Unusable(format!("{why}, so this game takes no --script.")));
        }
        check_script_target(script)
    }

    pub(super) fn write_record(&mut self, record: Record) {
        let Some(path) = &self.options.record else { return };
        let path = &self.home.scratch.for_writing(path);
        let (writer, notices) = (&mut self.writer, &self.notices);
        let means = RecordingContext { writer, notices, tells_at_once: !self.surroundings.piped };
        self.record_file.write((path, named_file::same_game), record.seed, means, move |path| {
            write_toml(path, &record, Readers::Anyone)
        });
    }

    /// A game in which nothing has been played gets no script, unless it is the first.
    pub(super) fn write_script(&mut self, active: &ActiveGame) {
        let is_worth_it = active.has_begun() || active.is_over() || self.script.is_none();
        let Some(path) = self.options.script.as_ref().filter(|_| is_worth_it) else { return };
        let text = active.script(path).filter(|text| self.script.as_ref() != Some(text));
        let (Some(text), Some(record)) = (text, active.record()) else { return };
        self.script = Some(text.clone());
        let path = &self.home.scratch.for_writing(path);
        let (writer, notices) = (&mut self.writer, &self.notices);
        let means = RecordingContext { writer, notices, tells_at_once: !self.surroundings.piped };
        self.script_file.write((path, named_file::same_text), record.seed, means, move |path| {
            write_readably(path, &text, Readers::Anyone)
        });
    }

    /// The next game will find this one in the files, and keep it beside them.
    pub(super) fn close_recordings(&mut self) {
        for recording in [&mut self.record_file, &mut self.script_file] {
            recording.close(&mut self.writer, &self.notices);
        }
    }
}
