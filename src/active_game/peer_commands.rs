//! The commands that a table on a server adds.

use super::peers::Peers;
use super::table::Answer;
use crate::catalog::{online_game, online_games};
use crate::engine::text::{first_word, narrowed};
use crate::engine::{Choices, Refusal};
use crate::net::wire::{self, Proposal, Request};
use crate::playable::{AnyGame, Command, Key, Passage, setting};

pub const SAY: Command =
    Command::typed("say TEXT", "talk to the other players").on(Key::Char('t'), "talk");
pub const CLAIM: Command = Command::typed(
    "claim",
    "when a player has been gone a minute, take the win or seat a computer",
)
.on(Key::Char('w'), "claim");
const MUTE: Command = Command::typed("mute", "hide what the others say, until unmute");
const REMATCH: Command = Command::typed("rematch", "after the game, offer another");
const CHANGE: Command =
    Command::typed("change GAME", "after the game, offer a different one: change ur pieces 3");

pub const ALL: [Command; 5] = [SAY, MUTE, CLAIM, REMATCH, CHANGE];

pub const WAIT: Command = Command::typed("wait", "play something else until the table is full")
    .on(Key::Enter, "play something else meanwhile");
pub const START: Command = Command::typed("start", "give the empty seats to computers")
    .on(Key::Char('c'), "seat computers");

/// For a table that is waiting for its players.
#[derive(Clone, Copy)]
pub enum WaitingCommand {
    Wait,
    Start,
}

impl WaitingCommand {
    pub fn read(line: &str) -> Option<Self> {
        match narrowed(line).trim().to_lowercase().trim_end_matches(['.', '!']) {
            "wait" => Some(Self::Wait),
            "start" => Some(Self::Start),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub enum PeerCommand<'a> {
    Say(&'a str),
    Mute,
    Unmute,
    Claim,
    Rematch,
    Change(&'a str),
}

impl<'a> PeerCommand<'a> {
    pub fn read(line: &'a str) -> Option<Self> {
        let (word, rest) = first_word(line);
        Some(match (narrowed(&word).trim_end_matches(['.', '!', ':']), rest) {
            ("say", text) => Self::Say(text),
            ("mute", "") => Self::Mute,
            ("unmute", "") => Self::Unmute,
            ("claim", "") => Self::Claim,
            ("rematch", "") => Self::Rematch,
            ("change", game) => Self::Change(game),
            _ => return None,
        })
    }
}

impl Peers {
    pub(super) fn obey(&mut self, command: PeerCommand) -> Result<Vec<Passage>, Refusal> {
        self.check_seated()?;
        let request = match command {
            PeerCommand::Mute => return Ok(self.mute(true, "The others are muted, until unmute.")),
            PeerCommand::Unmute => return Ok(self.mute(false, "You hear the others again.")),
            PeerCommand::Say(text) => Request::Say(wire::chat(text)?),
            PeerCommand::Claim if self.client.can_claim_alone() => {
                self.client.claim_alone();
                return Ok(Vec::new());
            }
            PeerCommand::Claim
                if self.is_out_of_reach() && self.client.state.if_stranded.is_some() =>
            {
                return Err(Refusal::new("They have a minute to come back. Then you can claim."));
            }
            PeerCommand::Claim => Request::Claim,
            PeerCommand::Rematch => Request::Rematch,
            PeerCommand::Change(text) => Request::Change(self.proposal(text)?),
        };
        self.check_connected()?;
        if matches!(request, Request::Rematch | Request::Change(_)) && !self.is_over() {
            return Err(Refusal::new("The game isn't over yet. Finish it first, or resign."));
        }
        self.client.ask(request);
        Ok(Vec::new())
    }

    pub(super) fn obey_while_waiting(&mut self, command: WaitingCommand) -> Answer {
        match (command, self.check_connected()) {
            (WaitingCommand::Wait, _) if self.client.is_by_correspondence() => Answer::Menu,
            (WaitingCommand::Wait, _) => Answer::Wait,
            (WaitingCommand::Start, Err(why)) => Answer::Refuse(why),
            (WaitingCommand::Start, Ok(())) => {
                self.client.ask(Request::Start);
                Answer::Say(Vec::new())
            }
        }
    }

    fn mute(&mut self, is_muted: bool, answer: &str) -> Vec<Passage> {
        self.is_muted = is_muted;
        vec![answer.into()]
    }

    /// With no settings given, the same game keeps its setup, and another gets one that fits.
    fn proposal(&self, text: &str) -> Result<Proposal, Refusal> {
        let (game, mut setup) = online_game(text)?;
        if setup == Choices::default() && game.info.id == self.game.info.id {
            setup = self.client.welcome.setup.clone();
        } else if setup == Choices::default() {
            setup = self.fitting_setup(game).unwrap_or_default();
        }
        Ok(Proposal { game: game.info.id.to_owned(), setup })
    }

    /// The usual one if it has seats for everybody here, or else the first preset that does.
    fn fitting_setup(&self, game: &AnyGame) -> Option<Choices> {
        let presets = game.info.presets.iter().map(|it| it.choices.iter().copied().collect());
        [Choices::default()].into_iter().chain(presets).find(|choices| {
            setting::resolve(game.info.settings, choices)
                .is_ok_and(|whole| game.info.check_players(&self.roster.players, &whole).is_ok())
        })
    }

    /// Those that this table could play next.
    pub fn next_games(&self) -> Vec<&'static AnyGame> {
        let fits = |game: &&AnyGame| !self.is_watching() && self.fitting_setup(game).is_some();
        online_games().filter(fits).collect()
    }

    /// Says yes to what another player has offered, or else offers a rematch.
    pub(super) fn agree_to_next_game(&mut self) {
        let proposer = self.offering_player().map(|(_, other)| other).or(self.client.own());
        let change = proposer.and_then(|player| player.change.clone());
        self.client.ask(change.map_or(Request::Rematch, Request::Change));
    }

    pub(super) fn check_seated(&self) -> Result<(), Refusal> {
        if self.is_watching() {
            return Err(Refusal::new("You are only watching. Type menu to leave."));
        }
        Ok(())
    }

    const fn is_out_of_reach(&self) -> bool {
        !self.client.is_connected || self.client.state.sealed
    }

    pub(super) fn check_unsealed(&self) -> Result<(), Refusal> {
        if self.client.state.sealed { Err(Refusal::new(super::news::SEALED)) } else { Ok(()) }
    }

    fn check_connected(&self) -> Result<(), Refusal> {
        self.check_unsealed()?;
        if self.is_cut_off() {
            return Err(Refusal::new(
                "The table can't be reached, and nothing can be done without it. If it was in a \
                 friend's arcade, it is back when they resume.",
            ));
        }
        Ok(())
    }

    /// A hint that the others couldn't be told of isn't given.
    pub(super) fn check_hints(&self) -> Result<(), Refusal> {
        self.check_seated()?;
        if !self.terms().hints {
            return Err(Refusal::new(wire::NO_HINTS));
        }
        self.check_connected()
    }
}
