//! What a front end may ask about the people at other keyboards. A table here has none.

use std::time::Duration;

use serde::Serialize;

use super::Round;
use crate::cabinet::Passage;
use crate::engine::Seat;
use crate::engine::grammar::{capitalised, list};
use crate::front::explain;
use crate::net::Client;
use crate::net::wire::{Lapse, Presence, Terms};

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
pub struct Network {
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
    forfeit: Option<Lapse>,
    /// How many lines have been read. Objects also come unasked here, and this tells them apart.
    line: usize,
}

fn ssh_command(client: &Client) -> Option<String> {
    Some(client.entrance.as_ref()?.command(&client.invite.code))
}

fn ssh_whereabouts(client: &Client) -> Option<String> {
    let words = client.entrance.as_ref()?.words();
    Some(match client.listening().filter(|wire| !wire.ip().is_loopback()) {
        Some(_) => format!("{words} Unencrypted: arcade join {}", client.invite),
        None => words,
    })
}

impl Round {
    pub fn invitation(&self) -> Option<Invitation> {
        let client = self.client().filter(|client| !client.has_started())?;
        let mut whereabouts = match client.listening() {
            _ if client.entrance.is_some() => ssh_whereabouts(client).unwrap_or_default(),
            Some(here) if here.ip().is_loopback() => {
                format!("This game listens on {here}, so only this machine can join.")
            }
            Some(here) => format!(
                "This game listens on your local network, on port {}. It isn't encrypted.",
                here.port()
            ),
            None => format!("This game is on the server at {}.", client.invite.address),
        };
        if client.welcome.terms.open {
            whereabouts.push_str(" The table is in the lobby, for anyone to join or watch.");
        }
        let missing = client.state.players.iter().filter(|player| player.is_none()).count();
        let (is_for_ssh, ssh) = (client.entrance.is_some(), ssh_command(client));
        let command = ssh.unwrap_or_else(|| format!("arcade join {}", client.invite));
        Some(Invitation { missing, command, is_for_ssh, whereabouts })
    }

    pub fn network(&self, line: usize) -> Option<Network> {
        let client @ Client { invite, state, welcome, .. } = self.client()?;
        let mut players = state.players.clone();
        for player in players.iter_mut().flatten() {
            player.millis_left = time_left(client, player).map(|left| left.as_millis() as u32);
        }
        Some(Network {
            invite: invite.to_string(),
            ssh: ssh_command(client),
            you: client.seat(),
            connected: client.is_connected,
            players,
            round: state.round,
            terms: welcome.terms,
            watchers: state.watchers,
            forfeit: state.forfeit,
            line,
        })
    }

    /// What is said as the game starts or is taken up again.
    pub fn open(&mut self) -> Vec<Passage> {
        let mut said = self.presenter.open();
        self.add_to_transcript(&said);
        let Some(client) = self.client() else { return said };
        let terms = explain::terms(self.game, client.welcome.terms);
        if !terms.is_empty() {
            said.push(format!("At this table: {}.", list(terms, "and")).into());
        }
        let has_moves = client.state.number > 0 || self.presenter.heard() > 1;
        let recap = if has_moves { self.presenter.recap() } else { Vec::new() };
        said.extend((!recap.is_empty()).then(|| "The last moves:".into()));
        [said, recap].concat()
    }

    /// Whether the table is one that people at other keyboards can sit at.
    pub fn has_peers(&self) -> bool {
        self.client().is_some()
    }

    pub fn terms(&self) -> Terms {
        self.client().map(|client| client.welcome.terms).unwrap_or_default()
    }

    pub fn has_seat_file(&self) -> bool {
        self.client().is_some_and(Client::has_seat_file)
    }

    /// Whether the table is out of reach, for now or for good.
    pub fn is_cut_off(&self) -> bool {
        self.client().is_some_and(|client| !client.is_connected)
    }

    pub fn is_watched(&self) -> bool {
        self.client().is_some_and(|client| client.seat().is_none())
    }

    /// Whether this player has come to a game that somebody else chose.
    pub fn is_guest(&self) -> bool {
        self.client()
            .is_some_and(|it| it.seat().is_some() && (!it.is_creator() || it.state.round > 1))
    }

    /// Everybody who has a seat, computers too.
    fn seated(&self) -> impl Iterator<Item = (Seat, &Presence)> {
        let players = self.client().into_iter().flat_map(|client| &client.state.players);
        self.roster().seats().zip(players).filter_map(|(seat, it)| Some((seat, it.as_ref()?)))
    }

    /// The people at other keyboards.
    pub(super) fn others(&self) -> impl Iterator<Item = (Seat, &Presence)> {
        let local = &self.roster().local;
        self.seated().filter(|(seat, player)| player.computer.is_none() && !local.contains(seat))
    }

    pub fn has_absentees(&self) -> bool {
        self.others().any(|(_, other)| !other.connected && !other.stand_in)
    }

    /// Who else is there, in a few words. Empty if nobody is.
    pub fn presence(&self) -> String {
        let others = |connected| {
            let others = self.others().filter(|(_, other)| other.connected == connected);
            list(others.map(|(seat, _)| self.roster().who(seat).label().to_owned()), "and")
        };
        match (others(true), others(false)) {
            _ if self.is_cut_off() && self.is_over() => "the table has closed".to_owned(),
            _ if self.is_cut_off() => "○ reconnecting".to_owned(),
            (_, away) if !away.is_empty() => format!("○ {away} away"),
            _ if self.is_watched() => "you are watching".to_owned(),
            (here, _) if !here.is_empty() => format!("● {here} connected"),
            _ => String::new(),
        }
    }

    /// How many are looking on at this player.
    pub fn watchers(&self) -> usize {
        self.client().filter(|_| !self.is_watched()).map_or(0, |client| client.state.watchers)
    }

    /// The games that each seat has won at this table, this player's first. Empty until one has.
    pub fn series(&self) -> Vec<(Seat, usize)> {
        let mut wins: Vec<_> = self.seated().map(|(seat, player)| (seat, player.wins)).collect();
        wins.sort_by_key(|(seat, _)| !self.roster().local.contains(seat));
        if wins.len() > 1 && wins.iter().any(|&(_, wins)| wins > 0) { wins } else { Vec::new() }
    }

    pub fn series_in_words(&self) -> Option<String> {
        let each = |(seat, wins)| format!("{} {wins}", self.roster().who(seat).name());
        let scores: Vec<String> = self.series().into_iter().map(each).collect();
        (!scores.is_empty()).then(|| format!("The series: {}", scores.join(", ")))
    }

    /// Why the seat that has resigned was made to, if it was a server that made it.
    pub fn lapse(&self) -> Option<Lapse> {
        self.client()?.state.forfeit
    }

    /// Whose time is running, as "Your time" or "Ada's time", and what is left of it. This
    /// player's own comes first.
    pub fn time_left(&self) -> Option<(String, Duration)> {
        let client = self.client().filter(|client| client.is_connected)?;
        let running = self.seated().filter_map(|(seat, it)| Some((seat, time_left(client, it)?)));
        let (seat, left) = running.min_by_key(|(seat, _)| !self.roster().local.contains(seat))?;
        Some((capitalised(&format!("{} time", self.roster().who(seat).possessive())), left))
    }

    pub fn can_claim(&self) -> bool {
        !self.is_watched() && !self.is_cut_off() && self.others().any(|(_, other)| other.gone)
    }

    /// Another player's wish for the next game, if this one has yet to share it.
    pub fn offer_of_another(&self) -> Option<String> {
        let (seat, other) = self.unshared_wish()?;
        super::news::wish(other).map(|wish| self.roster().who(seat).does(&wish))
    }

    pub(super) fn unshared_wish(&self) -> Option<(Seat, &Presence)> {
        let own = self.client().filter(|client| client.is_connected)?.own()?;
        self.others().find(|(_, other)| {
            other.wants_another() && (other.rematch, &other.change) != (own.rematch, &own.change)
        })
    }

    /// Whether the next game is up to the others. For a watcher it always is.
    pub fn awaits_another(&self) -> bool {
        self.client()
            .is_some_and(|it| it.is_waiting() || it.own().is_none_or(Presence::wants_another))
    }
}

fn time_left(client: &Client, player: &Presence) -> Option<Duration> {
    Some(
        Duration::from_millis(player.millis_left?.into()).saturating_sub(client.heard_at.elapsed()),
    )
}
