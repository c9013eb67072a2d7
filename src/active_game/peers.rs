//! The people at other keyboards, and all that a front end may ask about them.

use std::time::Duration;

use serde::Serialize;

use super::{help, news};
use crate::engine::grammar::{capitalised, list};
use crate::engine::{ForfeitReason, Seat};
use crate::net::Client;
use crate::net::wire::{Presence, Terms};
use crate::playable::{AnyGame, Passage, Presenter, Roster};

/// A place at a server's table.
pub struct Peers {
    pub(super) client: Client,
    pub(super) game: &'static AnyGame,
    pub(super) roster: Roster,
    pub is_muted: bool,
}

/// A table that is waiting for its players.
pub struct Invitation {
    pub missing: usize,
    /// What a friend runs to join.
    pub command: String,
    pub is_for_ssh: bool,
    /// Who can reach the table.
    pub whereabouts: String,
}

/// The fields that `--json` adds for a table on a server.
#[derive(Serialize)]
pub struct NetworkFields {
    invite: String,
    /// The same as a command, where a friend can come by SSH.
    #[serde(skip_serializing_if = "Option::is_none")]
    ssh: Option<String>,
    you: Option<Seat>,
    connected: bool,
    players: Vec<Option<Presence>>,
    round: usize,
    terms: Terms,
    watchers: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    forfeit: Option<ForfeitReason>,
    /// How many lines have been read. Objects also come unasked here, and this tells them apart.
    line: usize,
}

impl Peers {
    pub(super) fn new(client: Client, game: &'static AnyGame, roster: Roster) -> Self {
        Self { client, game, roster, is_muted: false }
    }

    pub fn invitation(&self) -> Option<Invitation> {
        if self.client.has_started() {
            return None;
        }
        let mut whereabouts = self.whereabouts();
        if self.terms().open {
            whereabouts.push_str(" The table is in the lobby, for anyone to join or watch.");
        }
        Some(Invitation {
            missing: self.client.state.players.iter().filter(|player| player.is_none()).count(),
            command: self.ssh_command().unwrap_or(format!("arcade join {}", self.client.invite)),
            is_for_ssh: self.client.entrance.is_some(),
            whereabouts,
        })
    }

    fn whereabouts(&self) -> String {
        let Client { entrance, invite, .. } = &self.client;
        match (entrance, self.client.listening()) {
            (Some(ssh), Some(here)) if !here.ip().is_loopback() => {
                format!("{} With an arcade: arcade join {invite}", ssh.words())
            }
            (Some(ssh), _) => ssh.words(),
            (None, Some(here)) if here.ip().is_loopback() => {
                format!("This game listens on {here}, so only this machine can join.")
            }
            (None, Some(here)) => format!(
                "This game listens on your local network, on port {}. It is encrypted.",
                here.port()
            ),
            (None, None) => format!("This game is on the server at {}.", invite.address),
        }
    }

    fn ssh_command(&self) -> Option<String> {
        Some(self.client.entrance.as_ref()?.command(&self.client.invite.code))
    }

    pub fn json_fields(&self, line: usize) -> NetworkFields {
        let state = &self.client.state;
        let mut players = state.players.clone();
        for player in players.iter_mut().flatten() {
            player.millis_left = self.time_left_for(player).map(|left| left.as_millis() as u32);
        }
        NetworkFields {
            invite: self.client.invite.to_string(),
            ssh: self.ssh_command(),
            you: self.client.seat(),
            connected: self.client.is_connected,
            players,
            round: state.round,
            terms: self.terms(),
            watchers: state.watchers,
            forfeit: state.forfeit,
            line,
        }
    }

    /// The table's terms, and the last moves of a game that is under way.
    pub(super) fn opening(&self, presenter: &mut dyn Presenter) -> Vec<Passage> {
        let (terms, mut said) = (help::terms(self.game, self.terms()), Vec::new());
        if !terms.is_empty() {
            said.push(format!("At this table: {}.", list(terms, "and")).into());
        }
        if self.client.state.number > 0 || presenter.heard() > 1 {
            let recap = presenter.recap();
            said.extend((!recap.is_empty()).then(|| "The last moves:".into()));
            said.extend(recap);
        }
        said
    }

    pub fn terms(&self) -> Terms {
        self.client.welcome.terms
    }

    pub fn has_seat_file(&self) -> bool {
        self.client.has_seat_file()
    }

    /// Whether the table is out of reach, for now or for good.
    pub fn is_cut_off(&self) -> bool {
        !self.client.is_connected
    }

    /// Whether the person here has no seat.
    pub fn is_watching(&self) -> bool {
        self.client.seat().is_none()
    }

    /// Whether the person here has come to a game that somebody else chose.
    pub fn is_guest(&self) -> bool {
        !self.is_watching() && (!self.client.is_creator() || self.client.state.round > 1)
    }

    pub(super) fn is_over(&self) -> bool {
        self.client.state.update.turn.is_over()
    }

    /// Everybody who has a seat, computers too.
    fn seated(&self) -> impl Iterator<Item = (Seat, &Presence)> {
        let players = self.roster.seats().zip(&self.client.state.players);
        players.filter_map(|(seat, player)| Some((seat, player.as_ref()?)))
    }

    fn others(&self) -> impl Iterator<Item = (Seat, &Presence)> {
        let own = self.client.seat();
        self.seated().filter(move |(seat, player)| player.computer.is_none() && Some(*seat) != own)
    }

    pub fn has_absentees(&self) -> bool {
        self.others().any(|(_, other)| !other.connected && !other.stand_in)
    }

    /// A few words each on who else is there, the series, and how many look on.
    pub fn notes(&self) -> Vec<String> {
        let series: Vec<String> = self.series().iter().map(|(_, wins)| wins.to_string()).collect();
        let watchers = if self.is_watching() { 0 } else { self.client.state.watchers };
        let series = (!series.is_empty()).then(|| format!("series {}", series.join("-")));
        let watchers = (watchers > 0).then(|| format!("{watchers} watching"));
        [self.presence(), series, watchers].into_iter().flatten().collect()
    }

    fn presence(&self) -> Option<String> {
        let others = |connected| {
            let others = self.others().filter(|(_, other)| other.connected == connected);
            list(others.map(|(seat, _)| self.roster.who(seat).label().to_owned()), "and")
        };
        match (others(true), others(false)) {
            _ if self.is_cut_off() && self.is_over() => Some("the table has closed".to_owned()),
            _ if self.is_cut_off() => Some("○ reconnecting".to_owned()),
            (_, away) if !away.is_empty() => Some(format!("○ {away} away")),
            _ if self.is_watching() => Some("you are watching".to_owned()),
            (here, _) => (!here.is_empty()).then(|| format!("● {here} connected")),
        }
    }

    /// The games that each seat has won at this table, this player's first. Empty until one has.
    fn series(&self) -> Vec<(Seat, usize)> {
        let mut wins: Vec<_> = self.seated().map(|(seat, player)| (seat, player.wins)).collect();
        wins.sort_by_key(|&(seat, _)| Some(seat) != self.client.seat());
        if wins.len() > 1 && wins.iter().any(|&(_, wins)| wins > 0) { wins } else { Vec::new() }
    }

    pub fn series_in_words(&self) -> Option<String> {
        let each = |(seat, wins)| format!("{} {wins}", self.roster.who(seat).name());
        let scores: Vec<String> = self.series().into_iter().map(each).collect();
        (!scores.is_empty()).then(|| format!("The series: {}", scores.join(", ")))
    }

    /// Whose time is running, as "Your time" or "Ada's time", and what is left of it. This
    /// player's own comes first.
    pub fn time_left(&self) -> Option<(String, Duration)> {
        let running = self.seated().filter_map(|(seat, it)| Some((seat, self.time_left_for(it)?)));
        let (seat, left) = running.min_by_key(|&(seat, _)| Some(seat) != self.client.seat())?;
        let whose = capitalised(&format!("{} time", self.roster.who(seat).possessive()));
        (!self.is_cut_off()).then_some((whose, left))
    }

    fn time_left_for(&self, player: &Presence) -> Option<Duration> {
        let left = Duration::from_millis(player.millis_left?.into());
        Some(left.saturating_sub(self.client.heard_at.elapsed()))
    }

    pub fn can_claim(&self) -> bool {
        let is_any_gone = !self.is_cut_off() && self.others().any(|(_, other)| other.gone);
        !self.is_watching() && is_any_gone || self.client.can_claim_alone()
    }

    /// In words, the next game that another player has offered and this one has yet to accept.
    pub fn offer(&self) -> Option<String> {
        let (seat, other) = self.offering_player()?;
        news::wanted_game(other).map(|wanted| self.roster.who(seat).does(&wanted))
    }

    pub(super) fn offering_player(&self) -> Option<(Seat, &Presence)> {
        let own = self.client.own().filter(|_| !self.is_cut_off())?;
        self.others().find(|(_, other)| {
            other.wants_another() && (other.rematch, &other.change) != (own.rematch, &own.change)
        })
    }

    /// Whether the next game is up to the others. For a watcher it always is.
    pub fn awaits_agreement(&self) -> bool {
        self.client.is_waiting() || self.client.own().is_none_or(Presence::wants_another)
    }
}
