//! Carrying out a line: the commands that every game has, and otherwise the game's own reading.

use std::path::PathBuf;
use std::time::Duration;

use super::transcript::Transcript;
use super::{Round, Table};
use crate::cabinet::{Passage, Reading, Referee, Reply, Then};
use crate::engine::text::{first_word, narrowed, yes_or_no};
use crate::engine::{Aid, Record, Refusal};
use crate::front::explain;
use crate::net::Client;
use crate::net::wire::Request;
use crate::store::{Readers, saves, write_toml};

/// What a line asks of the front end.
pub enum Answer {
    Say(Vec<Passage>),
    Refuse(Refusal),
    Restart,
    /// Leave this game for a saved one.
    Restore(PathBuf),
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
    Restore(&'a str),
    Transcript(&'a str),
    Restart,
    Menu,
    Quit,
}

impl<'a> Shared<'a> {
    fn read(line: &'a str) -> Option<Self> {
        let (word, rest) = first_word(line);
        Some(match (narrowed(&word).trim_end_matches(['.', '!']), rest) {
            ("save", path) => Self::Save(path),
            ("restore", path) => Self::Restore(path),
            ("transcript", path) => Self::Transcript(path),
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

impl Round {
    /// Moves that the line makes are made by the steps that follow.
    pub fn enter(&mut self, line: &str, reaction: Option<Duration>) -> Answer {
        self.add_to_transcript(&[Passage::Typed(line.to_owned())]);
        self.note_typed(line);
        // A time that is only claimed mustn't rank beside those that were measured.
        let is_claimed = reaction.is_none() && self.is_timed() && !self.is_command(line);
        if is_claimed && self.round_trip.is_a_visitors() {
            self.note_aid(Aid::Pipe);
        }
        self.carry_out(line, reaction)
    }

    pub(super) fn carry_out(&mut self, line: &str, reaction: Option<Duration>) -> Answer {
        let line = line.trim();
        self.rest = None;
        if let Some(command) = self.table_command(line) {
            let answer = self.obey_at_table(command).map_or_else(Answer::Refuse, Answer::Say);
            return self.transcribed(answer);
        }
        let answer = match (self.offer.take(), yes_or_no(line), self.shared(line)) {
            (Some(offered), Some(true), _) => return self.carry_out(&offered, None),
            (Some(_), Some(false), _) => Ok(Answer::Say(vec!["Very well.".into()])),
            (.., Some(command)) => self.obey(command),
            _ if self.invitation().is_some() => {
                Err(Refusal::new("The game starts when everyone has joined."))
            }
            _ => {
                let reply = self.presenter.read(line, reaction);
                self.follow(reply).map(Answer::Say)
            }
        };
        self.transcribed(answer.unwrap_or_else(Answer::Refuse))
    }

    /// The rest of the answer to a line that needed slow work, once that is done.
    pub fn conclude(&mut self) -> Option<Answer> {
        let reply = self.presenter.conclude()?;
        let answer = self.follow(reply).map_or_else(Answer::Refuse, Answer::Say);
        Some(self.transcribed(answer))
    }

    fn transcribed(&mut self, answer: Answer) -> Answer {
        self.note_answer(&answer);
        match &answer {
            Answer::Say(said) => self.add_to_transcript(said),
            Answer::Refuse(why) => self.add_to_transcript(&[why.to_string().into()]),
            _ => {}
        }
        answer
    }

    /// Whether a line is one of the commands that every game has, and so needs no turn.
    pub fn is_command(&self, line: &str) -> bool {
        self.shared(line).is_some() || self.is_table_command(line)
    }

    /// Whether a line is about files or about leaving, and so no part of the game.
    pub(super) fn is_aside(&self, line: &str) -> bool {
        use Shared::{Menu, Quit, Restart, Restore, Save, Transcript};
        matches!(
            self.shared(line),
            Some(Save(_) | Restore(_) | Transcript(_) | Restart | Menu | Quit)
        )
    }

    pub fn is_saving(&self, line: &str) -> bool {
        matches!(self.shared(line), Some(Shared::Save(_)))
    }

    fn shared<'a>(&self, line: &'a str) -> Option<Shared<'a>> {
        Shared::read(line).filter(|_| !self.presenter.claims(line))
    }

    fn obey(&mut self, command: Shared) -> Result<Answer, Refusal> {
        let nothing = |()| Vec::new();
        Ok(Answer::Say(match command {
            Shared::Help => explain::commands(&self.commands()),
            Shared::Rules => explain::rules(self.game),
            Shared::Options => explain::options(&self.commands(), &self.moves()),
            Shared::Look => self.presenter.describe(),
            Shared::Save(path) => self.save_as(path)?,
            Shared::Restore(path) => return self.restore(path).map(Answer::Restore),
            Shared::Transcript(path) => self.start_transcript(path)?,
            Shared::Hint => self.hint()?,
            Shared::Undo => self.undo(1).map(nothing)?,
            Shared::Redo => self.change("redone", |referee| referee.redo()).map(nothing)?,
            Shared::Resign => self.resign().map(nothing)?,
            Shared::Restart if self.has_peers() => {
                return Err(not_with_peers("restarted"));
            }
            Shared::Restart => return Ok(Answer::Restart),
            Shared::Menu => return Ok(Answer::Menu),
            Shared::Quit => return Ok(Answer::Quit),
        }))
    }

    fn hint(&mut self) -> Result<Vec<Passage>, Refusal> {
        self.check_hints()?;
        let reading = self.presenter.hint()?;
        self.client()
            .filter(|client| client.has_started())
            .into_iter()
            .for_each(Client::own_up_to_hint);
        self.follow(Ok(reading))
    }

    fn follow(&mut self, reply: Reply) -> Result<Vec<Passage>, Refusal> {
        let Reading { mut say, then, aided, rest } = reply?;
        match then {
            Then::Nothing => {}
            Then::Play(moves) => self.submit(moves)?,
            Then::Demonstrate(moves) => self.submit(moves).map(|()| self.note_aid(Aid::Solver))?,
            Then::Undo(moves) => self.undo(moves)?,
            Then::Offer(line) => self.offer = Some(line),
            Then::Think(()) => {
                let reply = self.presenter.conclude();
                say.extend(reply.map_or(Ok(Vec::new()), |reply| self.follow(reply))?);
            }
        }
        self.rest = rest;
        if aided && !self.is_over() {
            self.note_aid(Aid::Hint);
        }
        Ok(say)
    }

    pub fn note_aid(&mut self, aid: Aid) {
        self.is_unsaved = true;
        match &mut self.table {
            Table::Local(driver) => driver.record_mut().aids.insert(aid),
            Table::Remote(remote) => remote.aids.insert(aid),
        };
    }

    fn submit(&mut self, moves: Vec<String>) -> Result<(), Refusal> {
        self.check_seated()?;
        let is_ready = self.may_move();
        match &mut self.table {
            _ if self.presenter.turn().is_over() => return Err(Refusal::new("The game is over.")),
            _ if !is_ready => return Err(Refusal::new("It isn't your turn.")),
            Table::Local(driver) => driver.submit(self.presenter.seat(), moves)?,
            Table::Remote(remote) => remote.client.play(moves),
        }
        Ok(())
    }

    /// Going back further than there are moves stops at the start.
    fn undo(&mut self, moves: usize) -> Result<(), Refusal> {
        let undo = |referee: &mut dyn Referee| {
            referee.undo()?;
            (1..moves).try_for_each(|_| referee.undo()).or(Ok(()))
        };
        self.change("undone", undo).map(|()| self.counts = true)
    }

    fn resign(&mut self) -> Result<(), Refusal> {
        self.check_seated()?;
        let seat = self.presenter.seat();
        match &mut self.table {
            Table::Local(_) if !self.game.can_be_resigned_here() => {
                return Err(Refusal::new("There is no resigning this game. Try restart or menu."));
            }
            Table::Local(_) => self.change("resigned", |referee| referee.resign(seat))?,
            Table::Remote(remote) => remote.client.ask(Request::Resign),
        }
        Ok(())
    }

    fn change(
        &mut self,
        done: &str,
        change: impl FnOnce(&mut dyn Referee) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.driver_mut().ok_or_else(|| not_with_peers(done))?.change(change)?;
        self.presenter.stop_thinking();
        self.is_ahead = true;
        Ok(())
    }

    fn save_as(&mut self, path: &str) -> Result<Vec<Passage>, Refusal> {
        let secret =
            "A network game can be saved only once it is over. The server keeps it until then.";
        let record = self.record().ok_or(Refusal::new(secret))?;
        let path = self.permissions.path(path, "save game.toml")?;
        saves::check_target(&path)?;
        write_toml(&path, record, Readers::Anyone)?;
        let said = format!("Saved to {}.", path.display());
        self.saved_as = Some(path);
        Ok(vec![said.into()])
    }

    fn restore(&self, typed: &str) -> Result<PathBuf, Refusal> {
        let last = self.saved_as.clone().filter(|_| typed.is_empty());
        let path = last.map_or_else(|| self.permissions.path(typed, "restore game.toml"), Ok)?;
        match Record::read(&path)?.game {
            _ if self.has_peers() => Err(not_with_peers("restored")),
            game if game == self.game.info.id => Ok(path),
            game => {
                Err(Refusal::new(format!("That is a game of {game}. Resume it from the menu.")))
            }
        }
    }

    fn start_transcript(&mut self, typed: &str) -> Result<Vec<Passage>, Refusal> {
        if typed.eq_ignore_ascii_case("off") {
            let none = Refusal::new("No transcript is being kept. Start one: transcript game.txt");
            return self
                .transcript
                .take()
                .map(|_| vec!["The transcript is closed.".into()])
                .ok_or(none);
        }
        let path = self.permissions.path(typed, "transcript game.txt")?;
        let mut transcript = Transcript::start(&path, self.game.info.name)?;
        transcript.add(&self.presenter.describe())?;
        self.transcript = Some(transcript);
        Ok(vec![
            format!("All that follows goes to {}, until transcript off.", path.display()).into(),
        ])
    }
}

fn not_with_peers(done: &str) -> Refusal {
    Refusal::new(format!("A network game can't be {done}. You can resign."))
}
