//! Carrying out a line: the commands that every game has, and otherwise the game's own reading.

use std::path::PathBuf;
use std::time::Duration;

use super::local::Local;
use super::{Host, Round};
use crate::cabinet::{Passage, Reading, Reply, Then};
use crate::engine::text::{first_word, yes_or_no};
use crate::engine::{Aid, Refusal};
use crate::front::explain;
use crate::net::wire::Request;
use crate::store::{saves, write_toml};

#[derive(Default)]
pub struct Answer {
    pub say: Vec<Passage>,
    pub errand: Option<Errand>,
}

/// What a line asks of the front end.
pub enum Errand {
    Restart,
    Menu,
    Quit,
}

#[derive(Clone, Copy)]
enum Shared<'a> {
    Help,
    Rules,
    Options,
    Hint,
    Look,
    Undo,
    Redo,
    Resign,
    Save(&'a str),
    Restart,
    Menu,
    Quit,
}

impl<'a> Shared<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let (word, rest) = first_word(line);
        Some(match (word.trim_end_matches(['.', '!']), rest) {
            ("save", path) => Self::Save(path),
            ("help", "") => Self::Help,
            ("?", "") if word == "?" => Self::Help,
            ("rules", "") => Self::Rules,
            ("options", "") => Self::Options,
            ("hint", "") => Self::Hint,
            ("look", "") => Self::Look,
            ("undo", "") => Self::Undo,
            ("redo", "") => Self::Redo,
            ("resign", "") => Self::Resign,
            ("restart", "") => Self::Restart,
            ("menu", "") => Self::Menu,
            ("quit" | "exit", "") => Self::Quit,
            _ => return None,
        })
    }
}

impl From<Vec<Passage>> for Answer {
    fn from(say: Vec<Passage>) -> Self {
        Self { say, errand: None }
    }
}

impl From<Errand> for Answer {
    fn from(errand: Errand) -> Self {
        Self { say: Vec::new(), errand: Some(errand) }
    }
}

impl Round {
    /// Moves that the line makes are made by the steps that follow.
    pub fn enter(&mut self, line: &str, reaction: Option<Duration>) -> Result<Answer, Refusal> {
        let line = line.trim();
        match (self.offer.take(), yes_or_no(line)) {
            (Some(offered), Some(true)) => return self.enter(&offered, None),
            (Some(_), Some(false)) => return Ok(vec!["Very well.".into()].into()),
            _ => {}
        }
        if let Some(command) = self.shared(line) {
            return self.obey(command);
        }
        if self.client().is_some_and(|client| !client.has_started()) {
            return Err(Refusal::new("The game starts when everyone has joined."));
        }
        let reply = self.presenter.read(line, reaction);
        self.follow(reply)
    }

    pub fn conclude(&mut self) -> Option<Result<Answer, Refusal>> {
        let reply = self.presenter.conclude()?;
        Some(self.follow(reply))
    }

    /// Whether a line is one of the commands that every game has, and so needs no turn.
    pub fn is_command(&self, line: &str) -> bool {
        self.shared(line).is_some()
    }

    pub fn is_saving(&self, line: &str) -> bool {
        matches!(self.shared(line), Some(Shared::Save(_)))
    }

    fn shared<'a>(&self, line: &'a str) -> Option<Shared<'a>> {
        Shared::read(line).filter(|_| !self.presenter.claims(line))
    }

    fn obey(&mut self, command: Shared) -> Result<Answer, Refusal> {
        match command {
            Shared::Help => return Ok(explain::commands(self.game).into()),
            Shared::Rules => return Ok(explain::rules(self.game).into()),
            Shared::Options => return Ok(explain::options(self.game, &self.moves()).into()),
            Shared::Look => return Ok(self.presenter.describe().into()),
            Shared::Save(path) => return self.save_as(path),
            Shared::Restart => {
                return self.local_table("restarted").map(|_| Errand::Restart.into());
            }
            Shared::Menu => return Ok(Errand::Menu.into()),
            Shared::Quit => return Ok(Errand::Quit.into()),
            Shared::Hint => {
                let reply = self.presenter.hint();
                return self.follow(reply);
            }
            Shared::Undo => self.undo(1)?,
            Shared::Redo => self.local_table("redone")?.change(|referee| referee.redo())?,
            Shared::Resign => self.resign()?,
        }
        Ok(Answer::default())
    }

    fn follow(&mut self, reply: Reply) -> Result<Answer, Refusal> {
        let Reading { say, then, aided, .. } = reply?;
        let mut answer = Answer::from(say);
        match then {
            Then::Nothing => {}
            Then::Play(moves) => self.make(moves)?,
            Then::Undo(moves) => self.undo(moves)?,
            Then::Offer(line) => self.offer = Some(line),
            Then::Think(()) => {
                answer.say.extend(self.conclude().transpose()?.unwrap_or_default().say)
            }
        }
        if aided && !self.is_over() {
            self.is_changed = true;
            match &mut self.host {
                Host::Local(local) => drop(local.referee.record_mut().aids.insert(Aid::Hint)),
                Host::Remote(remote) => remote.hinted = true,
            }
        }
        Ok(answer)
    }

    fn make(&mut self, moves: Vec<String>) -> Result<(), Refusal> {
        let is_ready = self.may_move();
        match &mut self.host {
            _ if self.presenter.turn().is_over() => return Err(Refusal::new("The game is over.")),
            _ if !is_ready => return Err(Refusal::new("It isn't your turn.")),
            Host::Local(local) => local.play(self.presenter.seat(), moves)?,
            Host::Remote(remote) => remote.client.play(moves),
        }
        Ok(())
    }

    fn undo(&mut self, moves: usize) -> Result<(), Refusal> {
        let table = self.local_table("undone")?;
        // Going back further than there are moves stops at the start.
        let undone = (0..moves)
            .try_for_each(|done| table.change(|referee| referee.undo()).map_err(|why| (done, why)));
        match undone {
            Err((0, why)) => return Err(why),
            _ => self.counts = true,
        }
        Ok(())
    }

    fn resign(&mut self) -> Result<(), Refusal> {
        let seat = self.presenter.seat();
        match &mut self.host {
            _ if !self.game.info.seating.plays_online() => {
                return Err(Refusal::new("There is no resigning this game. Try restart or menu."));
            }
            Host::Local(local) => local.change(|referee| referee.resign(seat))?,
            Host::Remote(remote) => remote.client.ask(Request::Resign),
        }
        Ok(())
    }

    fn save_as(&self, path: &str) -> Result<Answer, Refusal> {
        let secret =
            "A network game can be saved only once it is over. The server keeps it until then.";
        let record = self.record().ok_or(Refusal::new(secret))?;
        let path = typed_path(path).ok_or(Refusal::new("Name the file, as in: save game.toml"))?;
        saves::check_target(&path)?;
        write_toml(&path, record)?;
        Ok(vec![format!("Saved to {}.", path.display()).into()].into())
    }

    fn local_table(&mut self, done: &str) -> Result<&mut Local, Refusal> {
        match &mut self.host {
            Host::Local(local) => Ok(local),
            Host::Remote(_) => {
                Err(Refusal::new(format!("A network game can't be {done}. You can resign.")))
            }
        }
    }
}

/// No shell has read this line, so quotes and `~` are ours to deal with.
fn typed_path(text: &str) -> Option<PathBuf> {
    let text = text.trim_matches(['"', '\'']);
    let at_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    at_home.or_else(|| (!text.is_empty()).then(|| text.into()))
}
