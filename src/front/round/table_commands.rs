//! The commands that a table on a server adds, and the list of all that work in a round.

use super::{Round, Table};
use crate::cabinet::command::{HINT, RESIGN, RESTART, RESTORE, SAVE, TRANSCRIPT};
use crate::cabinet::{AnyGame, Command, Key, Passage, setting};
use crate::engine::text::{first_word, narrowed};
use crate::engine::{Choices, Refusal};
use crate::front::typed::{online_game, online_games};
use crate::net::wire::{self, Proposal, Request};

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

#[derive(Clone, Copy)]
pub(super) enum TableCommand<'a> {
    Say(&'a str),
    Mute(bool),
    Claim,
    Rematch,
    Change(&'a str),
}

impl Round {
    /// All that can be typed or pressed here. `help`, `options` and the help page are made of it.
    pub fn commands(&self) -> Vec<Command> {
        let mut commands = self.game.commands();
        commands.retain(|command| self.works(command));
        let mut added = Vec::new();
        if let Some(client) = self.client().filter(|client| client.seat().is_some()) {
            added.extend((!commands.contains(&RESIGN)).then_some(RESIGN));
            match client.welcome.revision {
                0 => added.push(REMATCH),
                _ => added.extend([SAY, MUTE, CLAIM, REMATCH, CHANGE]),
            }
        }
        let at = commands.iter().position(|command| command.typed == "rules").unwrap_or(0);
        commands.splice(at..at, added);
        commands
    }

    /// Whether one of the game's commands does, at this table and in this visit.
    pub fn works(&self, command: &Command) -> bool {
        match *command {
            // A visitor's script gets the same bytes as at home.
            SAVE | RESTORE | TRANSCRIPT
                if !self.permissions.name_paths && !self.presenter.audience().piped =>
            {
                false
            }
            SAVE => self.record().is_some(),
            RESTORE | RESTART => !self.has_peers(),
            RESIGN | Command { is_move: true, .. } => !self.is_watched(),
            _ if command.typed == HINT.typed => self.check_hints().is_ok(),
            _ => true,
        }
    }

    /// Only at a server's table are these words taken from the game.
    pub(super) fn table_command<'a>(&self, line: &'a str) -> Option<TableCommand<'a>> {
        self.client()?;
        let (word, rest) = first_word(line);
        Some(match (narrowed(&word).trim_end_matches(['.', '!', ':']), rest) {
            ("say", text) => TableCommand::Say(text),
            ("mute", "") => TableCommand::Mute(true),
            ("unmute", "") => TableCommand::Mute(false),
            ("claim", "") => TableCommand::Claim,
            ("rematch", "") => TableCommand::Rematch,
            ("change", game) => TableCommand::Change(game),
            _ => return None,
        })
    }

    pub fn is_table_command(&self, line: &str) -> bool {
        self.table_command(line).is_some()
    }

    pub(super) fn obey_at_table(&mut self, command: TableCommand) -> Result<Vec<Passage>, Refusal> {
        self.check_seated()?;
        let request = match command {
            TableCommand::Mute(is_muted) => return Ok(self.mute(is_muted)),
            TableCommand::Say(text) => Request::Say(wire::chat(text)?),
            TableCommand::Claim => Request::Claim,
            TableCommand::Rematch => Request::Rematch,
            TableCommand::Change(text) => Request::Change(self.proposal(text)?),
        };
        let is_for_next_game = matches!(request, Request::Rematch | Request::Change(_));
        self.check_line()?;
        let Table::Remote(remote) = &mut self.table else { return Ok(Vec::new()) };
        if remote.client.welcome.revision == 0 && request != Request::Rematch {
            return Err(Refusal::new("This table is on an older arcade, which can't do that."));
        }
        if is_for_next_game && !self.presenter.turn().is_over() {
            return Err(Refusal::new("The game isn't over yet. Finish it first, or resign."));
        }
        remote.client.ask(request);
        Ok(Vec::new())
    }

    fn mute(&mut self, is_muted: bool) -> Vec<Passage> {
        if let Table::Remote(remote) = &mut self.table {
            remote.is_muted = is_muted;
        }
        vec![
            if is_muted {
                "The others are muted, until unmute."
            } else {
                "You hear the others again."
            }
            .into(),
        ]
    }

    pub fn is_muted(&self) -> bool {
        matches!(&self.table, Table::Remote(remote) if remote.is_muted)
    }

    fn proposal(&self, text: &str) -> Result<Proposal, Refusal> {
        let (game, chosen) = online_game(text)?;
        let setup = match chosen == Choices::default() {
            true if game.info.id == self.game.info.id => {
                self.client().map(|client| client.welcome.setup.clone())
            }
            true => self.fitting_setup(game),
            false => None,
        };
        Ok(Proposal { game: game.info.id.to_owned(), setup: setup.unwrap_or(chosen) })
    }

    /// The usual one if it has seats for everybody here, or else the first preset that does.
    fn fitting_setup(&self, game: &AnyGame) -> Option<Choices> {
        let presets = game.info.presets.iter().map(|it| it.choices.iter().copied().collect());
        [Choices::default()].into_iter().chain(presets).find(|choices| {
            setting::resolve(game.info.settings, choices)
                .is_ok_and(|whole| game.check_players(&self.roster().players, &whole).is_ok())
        })
    }

    /// Those that this table could play next.
    pub fn next_games(&self) -> Vec<&'static AnyGame> {
        let can_change = self.commands().contains(&CHANGE);
        online_games().filter(|game| can_change && self.fitting_setup(game).is_some()).collect()
    }

    /// Says yes to what another player has offered, or else offers a rematch.
    pub(super) fn agree_to_another(&mut self) {
        let own = self.client().and_then(|client| client.own());
        let wish = self.unshared_wish().map(|(_, other)| other).or(own);
        let request =
            wish.and_then(|it| it.change.clone()).map_or(Request::Rematch, Request::Change);
        if let Table::Remote(remote) = &mut self.table {
            remote.client.ask(request);
        }
    }

    pub(super) fn check_seated(&self) -> Result<(), Refusal> {
        let watching = || Refusal::new("You are only watching. Type menu to leave.");
        (!self.is_watched()).then_some(()).ok_or_else(watching)
    }

    fn check_line(&self) -> Result<(), Refusal> {
        let down = || {
            Refusal::new(
                "The table can't be reached, and nothing can be done without it. If it was in a friend's arcade, it is back when they resume.",
            )
        };
        (!self.is_cut_off()).then_some(()).ok_or_else(down)
    }

    /// A hint that the others couldn't be told of isn't given.
    pub(super) fn check_hints(&self) -> Result<(), Refusal> {
        self.check_seated()?;
        let are_off = self.client().is_some_and(|client| !client.welcome.terms.hints);
        if are_off { Err(Refusal::new("Hints are off at this table.")) } else { self.check_line() }
    }
}
