//! The people at other keyboards, and all that a front end may ask about them.

use std::time::Duration;

use serde::Serialize;

use super::peer_commands::{START, WAIT};
use super::{help, news};
use crate::engine::grammar::{capitalised, count, list};
use crate::engine::text::player_name;
use crate::engine::{ForfeitReason, Seat};
use crate::net::wire::{DAYS_KEPT, Presence, Terms};
use crate::net::{Client, Code};
use crate::playable::{AnyGame, Command, Passage, Presenter, Roster};

/// A place at a server's table.
pub struct Peers {
    pub(super) client: Client,
    pub(super) game: &'static AnyGame,
    pub(super) roster: Roster,
    pub is_muted: bool,
}

/// A table that is waiting for its players.
pub struct Invitation {
    /// Whom it is waiting for, as a heading.
    pub awaited: String,
    /// What a friend runs to join. A challenge has none.
    pub command: Option<String>,
    /// What can be done meanwhile.
    pub choices: Vec<Command>,
    /// Leaving doesn't call it off.
    pub outlasts_the_visit: bool,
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
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    rated: bool,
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
        let client = &self.client;
        let challenged = client.welcome.challenged.as_deref().and_then(|it| player_name(it).ok());
        let missing = client.state.players.iter().filter(|player| player.is_none()).count();
        let who = if self.terms().open { "player" } else { "friend" };
        let may_start = client.is_creator() && client.listening().is_none() && challenged.is_none();
        let choices =
            [(!client.is_by_correspondence()).then_some(WAIT), may_start.then_some(START)];
        let command = || self.ssh_command().unwrap_or(format!("arcade join {}", client.invite));
        Some(Invitation {
            awaited: match &challenged {
                Some(name) => format!("Waiting for {name} to answer your challenge"),
                None => format!("Waiting for {} to join", count(missing, who)),
            },
            command: challenged.is_none().then(command),
            choices: choices.into_iter().flatten().collect(),
            outlasts_the_visit: client.is_by_correspondence(),
            is_for_ssh: client.entrance.is_some(),
            whereabouts: self.how_it_is_found(challenged.is_some()),
        })
    }

    fn how_it_is_found(&self, is_challenge: bool) -> String {
        let found = match (is_challenge, self.terms().open) {
            (true, _) => "It is on their menu whenever they are here.".to_owned(),
            (_, true) => {
                self.whereabouts() + " The table is in the lobby, for anyone to join or watch."
            }
            _ => self.whereabouts(),
        };
        match self.client.is_by_correspondence() {
            true => format!(
                "{found} You can leave: it stands for {DAYS_KEPT} days, and your menu will call you."
            ),
            false => found,
        }
    }

    pub fn code(&self) -> &Code {
        &self.client.invite.code
    }

    pub fn is_first_game(&self) -> bool {
        self.client.state.round == 1
    }

    /// Once a rated game is over.
    pub fn rating_in_words(&self) -> Option<String> {
        let (rating, change) = self.client.own()?.rating?;
        Some(format!("Your rating among the visitors here is {rating} ({change:+})."))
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
            rated: state.rated,
            forfeit: state.forfeit,
            line,
        }
    }

    /// The table's terms, and the last moves of a game that is under way.
    pub(super) fn opening(&self, presenter: &mut dyn Presenter) -> Vec<Passage> {
        let (terms, mut said) = (help::terms(self.game, self.terms()), Vec::new());
        let terms = [terms, Vec::from_iter(self.rated())].concat();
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

    fn rated(&self) -> Option<String> {
        self.client.state.rated.then(|| "rated".to_owned())
    }

    pub fn is_seat_kept(&self) -> bool {
        self.client.is_seat_kept()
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
        [self.presence(), series, watchers, self.rated()].into_iter().flatten().collect()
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
