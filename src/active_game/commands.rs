//! Carrying out a line: the commands that every game has, and otherwise the game's own reading.

use std::path::PathBuf;
use std::time::Duration;

use super::peer_commands::{self, PeerCommand, WaitingCommand};
use super::peers::Peers;
use super::table::Answer;
use super::transcript::Transcript;
use super::{ActiveGame, Facilities, help};
use crate::engine::text::{LINE_LIMIT, first_word, narrowed, yes_or_no};
use crate::engine::typed::TOO_LONG;
use crate::engine::{Aid, Record, Refusal, Seed};
use crate::net::wire;
use crate::playable::command::{HINT, RESIGN, RESTART, RESTORE, RULES, SAVE, TRANSCRIPT};
use crate::playable::{Command, Passage, Reading, Referee, Reply, Then};
use crate::store::named_file::{NamedFile, same_game};
use crate::store::{Readers, Scratch, saves, write_toml};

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
    Restart(Option<Seed>),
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
            ("restart", "") => Self::Restart(None),
            ("restart", seed) => Self::Restart(Some(seed.parse().ok()?)),
            ("menu", "") => Self::Menu,
            ("quit" | "exit", "") => Self::Quit,
            _ => return None,
        })
    }
}

impl ActiveGame {
    /// All that can be typed or pressed here. `help`, `options` and the help page are made of it.
    pub fn commands(&self) -> Vec<Command> {
        let mut commands = self.game.commands();
        commands.retain(|command| self.works(command));
        if self.peers().is_some_and(|peers| !peers.is_watching()) {
            let at = commands.iter().position(|it| it.typed == RULES.typed).unwrap_or(0);
            commands.splice(at..at, peer_commands::ALL);
        }
        commands
    }

    /// Whether one of the game's commands does, at this table and in this arcade.
    pub fn works(&self, command: &Command) -> bool {
        // A visitor's script gets the same bytes as at home, so it is told of files all the same.
        let has_files = self.facilities.permissions.name_paths || self.presenter.audience().piped;
        match *command {
            SAVE => has_files && self.record().is_some(),
            RESTORE => has_files && self.peers().is_none(),
            TRANSCRIPT => has_files,
            RESTART => self.peers().is_none(),
            RESIGN => self.check_resigning().is_ok(),
            Command { is_move: true, .. } => self.ask_peers(Peers::check_seated).is_ok(),
            _ if command.typed == HINT.typed => self.ask_peers(Peers::check_hints).is_ok(),
            _ => true,
        }
    }

    /// A table without peers passes any check of them.
    fn ask_peers(&self, check: fn(&Peers) -> Result<(), Refusal>) -> Result<(), Refusal> {
        self.peers().map_or(Ok(()), check)
    }
    /// Moves that the line makes are made by the steps that follow.
    pub fn enter(&mut self, line: &str, reaction: Option<Duration>) -> Answer {
        if line.len() > LINE_LIMIT {
            return Answer::Refuse(Refusal::new(TOO_LONG));
        }
        self.add_to_transcript(&[Passage::Typed(line.to_owned())]);
        self.note_typed(line);
        // A time that is only typed mustn't rank beside those that were measured.
        let is_typed_time = reaction.is_none() && self.is_timed() && !self.is_command(line);
        if is_typed_time && self.facilities.round_trip.is_a_visitors() {
            self.note_aid(Aid::Pipe);
        }
        self.carry_out(line, reaction)
    }

    pub(super) fn carry_out(&mut self, line: &str, reaction: Option<Duration>) -> Answer {
        let line = line.trim();
        self.rest = None;
        if let (Some(peers), Some(command)) = (self.table.peers_mut(), PeerCommand::read(line)) {
            let answer = peers.obey(command).map_or_else(Answer::Refuse, Answer::Say);
            return self.transcribed(answer);
        }
        if let (Some(command), Some(peers)) = (self.waiting_command(line), self.table.peers_mut()) {
            return peers.obey_while_waiting(command);
        }
        let answer = match (self.offer.take(), yes_or_no(line), self.shared(line)) {
            (Some(offered), Some(true), _) => return self.carry_out(&offered, None),
            (Some(_), Some(false), _) => Ok(Answer::Say(vec!["Very well.".into()])),
            (.., Some(command)) => self.obey(command),
            _ if self.peers().and_then(Peers::invitation).is_some() => {
                Err(Refusal::new(wire::NOT_STARTED))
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
        self.shared(line).is_some()
            || self.is_peer_command(line)
            || self.waiting_command(line).is_some()
    }

    /// Once the game has started, these words are its own.
    fn waiting_command(&self, line: &str) -> Option<WaitingCommand> {
        self.peers().filter(|peers| !peers.client.has_started()).and(WaitingCommand::read(line))
    }

    /// Only at a server's table are these words taken from the game.
    pub fn is_peer_command(&self, line: &str) -> bool {
        self.peers().is_some() && PeerCommand::read(line).is_some()
    }

    pub fn is_talk(&self, line: &str) -> bool {
        self.peers().is_some() && matches!(PeerCommand::read(line), Some(PeerCommand::Say(_)))
    }

    /// Whether a line is about files or about leaving, and so no part of the game.
    pub(super) fn is_aside(&self, line: &str) -> bool {
        use Shared::{Menu, Quit, Restart, Restore, Save, Transcript};
        matches!(
            self.shared(line),
            Some(Save(_) | Restore(_) | Transcript(_) | Restart(_) | Menu | Quit)
        )
    }

    pub fn is_saving(&self, line: &str) -> bool {
        matches!(self.shared(line), Some(Shared::Save(_)))
    }

    pub fn names_a_seed(&self, line: &str) -> bool {
        matches!(self.shared(line), Some(Shared::Restart(Some(_))))
    }

    fn shared<'a>(&self, line: &'a str) -> Option<Shared<'a>> {
        Shared::read(line).filter(|_| !self.presenter.overrides_command(line))
    }

    fn obey(&mut self, command: Shared) -> Result<Answer, Refusal> {
        let nothing = |()| Vec::new();
        Ok(Answer::Say(match command {
            Shared::Help => help::commands(&self.commands()),
            Shared::Rules => help::rules(self.game),
            Shared::Options => help::options(&self.commands(), &self.moves()),
            Shared::Look => self.presenter.describe(),
            Shared::Save(path) => self.save_as(path)?,
            Shared::Restore(path) => return self.restore(path).map(Answer::Restore),
            Shared::Transcript(path) => self.start_transcript(path)?,
            Shared::Hint => self.hint()?,
            Shared::Undo => self.undo(1).map(nothing)?,
            Shared::Redo => self.change("redone", |referee| referee.redo()).map(nothing)?,
            Shared::Resign => self.resign().map(nothing)?,
            Shared::Restart(_) if self.peers().is_some() => {
                return Err(not_with_peers("restarted"));
            }
            Shared::Restart(seed) => return Ok(seed.map_or(Answer::Restart, Answer::RestartWith)),
            Shared::Menu => return Ok(Answer::Menu),
            Shared::Quit => return Ok(Answer::Quit),
        }))
    }

    fn hint(&mut self) -> Result<Vec<Passage>, Refusal> {
        self.ask_peers(Peers::check_hints)?;
        let reading = self.presenter.hint()?;
        if let Some(peers) = self.peers().filter(|peers| peers.client.has_started()) {
            peers.client.own_up_to_hint();
        }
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

    fn submit(&mut self, moves: Vec<String>) -> Result<(), Refusal> {
        self.ask_peers(Peers::check_seated)?;
        if self.is_over() {
            return Err(Refusal::new("The game is over."));
        }
        self.ask_peers(Peers::check_unsealed)?;
        if !self.may_move() {
            return Err(Refusal::new("It isn't your turn."));
        }
        self.table.submit(self.presenter.seat(), moves)
    }

    /// Going back further than there are moves stops at the start.
    fn undo(&mut self, moves: usize) -> Result<(), Refusal> {
        let undo = |referee: &mut dyn Referee| {
            referee.undo()?;
            (1..moves).try_for_each(|_| referee.undo()).or(Ok(()))
        };
        self.change("undone", undo).map(|()| self.counts = true)
    }

    /// A race is resigned only over a network.
    fn check_resigning(&self) -> Result<(), Refusal> {
        match self.peers() {
            Some(peers) => peers.check_seated(),
            None if self.game.info.keeps_streaks => Ok(()),
            None if self.game.info.seating.plays_online() && !self.game.is_race => Ok(()),
            None => Err(Refusal::new("There is no resigning this game. Try restart or menu.")),
        }
    }

    fn resign(&mut self) -> Result<(), Refusal> {
        self.check_resigning()?;
        self.table.resign(self.presenter.seat())
    }

    fn change(
        &mut self,
        done: &str,
        change: impl FnOnce(&mut dyn Referee) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.table.driver_mut().ok_or_else(|| not_with_peers(done))?.change(change)?;
        self.presenter.cancel_reply();
        self.is_ahead = true;
        Ok(())
    }

    fn save_as(&mut self, path: &str) -> Result<Vec<Passage>, Refusal> {
        let secret =
            "A network game can be saved only once it is over. The server keeps it until then.";
        let record = self.record().ok_or(Refusal::new(secret))?;
        let path = self.facilities.permissions.path(path, "save game.toml")?;
        saves::check_target(&path)?;
        let Facilities { scratch, notices, .. } = &self.facilities;
        let file = NamedFile::take(&scratch.for_writing(&path), same_game, notices)?;
        write_toml(file.path(), record, Readers::Anyone)?;
        let path = Scratch::shown(&path, file.path());
        let said = format!("Saved to {}.", path.display());
        self.saved_as = Some(path);
        Ok(vec![said.into()])
    }

    fn restore(&self, typed: &str) -> Result<PathBuf, Refusal> {
        let last = self.saved_as.clone().filter(|_| typed.is_empty());
        let path =
            last.map_or_else(|| self.facilities.permissions.path(typed, "restore game.toml"), Ok)?;
        match Record::read(&self.facilities.scratch.for_reading(&path))?.game {
            _ if self.peers().is_some() => Err(not_with_peers("restored")),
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
        let path = self.facilities.permissions.path(typed, "transcript game.txt")?;
        self.transcript = None;
        let Facilities { scratch, notices, .. } = &self.facilities;
        let mut transcript =
            Transcript::start(&scratch.for_writing(&path), self.game.info.name, notices)?;
        let path = Scratch::shown(&path, transcript.path());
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
