//! A table on a server, and what there is to tell about the people at it.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::{Answer, Round, Step, roster};
use crate::cabinet::{AnyGame, Clock, Deadline, Passage, PreparedGame, Presenter, Roster, Update};
use crate::engine::grammar::list;
use crate::engine::text::player_name;
use crate::engine::{Aid, Failure, Record, Seat, Seed};
use crate::net::wire::{Presence, State, TimeLimit};
use crate::net::{Client, News};

pub struct Remote {
    pub client: Client,
    /// The server's, once the game is over, with what only this side knows added.
    pub record: Option<Record>,
    pub aids: BTreeSet<Aid>,
    /// When this arcade showed the position, which is what its player's time counts from.
    pub shown: Option<Instant>,
}

/// A table that is waiting for its players.
pub struct Lobby {
    pub missing: usize,
    /// What a friend runs to join.
    pub command: String,
    /// Who can reach the table.
    pub whereabouts: String,
}

/// The fields that `--json` adds for a table on a server.
#[derive(Serialize)]
pub struct Network {
    invite: String,
    you: Seat,
    connected: bool,
    players: Vec<Option<Presence>>,
    /// How many lines have been read. Objects also come unasked here, and this tells them apart.
    line: usize,
}

impl Round {
    pub fn lobby(&self) -> Option<Lobby> {
        let client = self.client().filter(|client| !client.has_started())?;
        let whereabouts = match client.listening() {
            Some(here) if here.ip().is_loopback() => {
                format!("This game listens on {here}, so only this machine can join.")
            }
            Some(here) => format!(
                "This game listens on your local network, on port {}. It isn't encrypted.",
                here.port()
            ),
            None => format!("This game is on the server at {}.", client.invite.address),
        };
        let missing = client.state.players.iter().filter(|player| player.is_none()).count();
        Some(Lobby { missing, command: format!("arcade join {}", client.invite), whereabouts })
    }

    pub fn network(&self, line: usize) -> Option<Network> {
        let Client { invite, state, is_connected, .. } = self.client()?;
        let (invite, players) = (invite.to_string(), state.players.clone());
        Some(Network {
            invite,
            you: self.presenter.seat(),
            connected: *is_connected,
            players,
            line,
        })
    }

    /// Whether the table is one that people at other keyboards can sit at.
    pub fn has_peers(&self) -> bool {
        self.client().is_some()
    }

    pub fn has_seat_file(&self) -> bool {
        self.client().is_some_and(Client::has_seat_file)
    }

    /// Whether the table is out of reach, for now or for good.
    pub fn is_cut_off(&self) -> bool {
        self.client().is_some_and(|client| !client.is_connected)
    }

    /// The seats whose people have joined, and are as wanted.
    pub fn guests(&self, wanted: impl Fn(&Presence) -> bool) -> Vec<Seat> {
        let players = self.client().into_iter().flat_map(|client| &client.state.players);
        let seats = self.roster().seats().zip(players);
        seats
            .filter(|(_, guest)| {
                guest.as_ref().is_some_and(|guest| guest.computer.is_none() && wanted(guest))
            })
            .map(|(seat, _)| seat)
            .collect()
    }

    /// Who else is there, in a few words. Empty if nobody is.
    pub fn presence(&self) -> String {
        let others = |connected| {
            let seats = self.guests(|guest| guest.connected == connected).into_iter();
            let seats = seats.filter(|&seat| seat != self.presenter.seat());
            list(seats.map(|seat| self.roster().who(seat).label().to_owned()), "and")
        };
        match (others(true), others(false)) {
            _ if self.is_cut_off() && self.is_over() => "the table has closed".to_owned(),
            _ if self.is_cut_off() => "○ reconnecting".to_owned(),
            (_, away) if !away.is_empty() => format!("○ {away} away"),
            (here, _) if !here.is_empty() => format!("● {here} connected"),
            _ => String::new(),
        }
    }
}

impl Remote {
    pub fn new(client: Client, game: &AnyGame) -> Result<Self, Failure> {
        // Only these games have no setting that could make us read a file.
        if !game.info.seating.plays_online() {
            return Err(Failure::Failed(format!(
                "{} isn't played over a network.",
                game.info.name
            )));
        }
        let mut remote = Self { client, record: None, aids: BTreeSet::new(), shown: None };
        remote.take_state()?;
        Ok(remote)
    }

    /// The game's players and setup, without its seed or moves.
    pub fn blank_record(&self) -> Record {
        let welcome = &self.client.welcome;
        Record::new(&welcome.game, Seed(0), self.client.state.kinds(), welcome.setup.clone())
    }

    pub fn clock(&self) -> Option<Clock> {
        let TimeLimit { millis, default_move } = self.client.state.time_limit.clone()?;
        let deadline = Deadline {
            after: Duration::from_millis(millis.into()),
            default_move,
            ..Deadline::default()
        };
        Some(Clock { deadline, started: self.shown? })
    }

    pub fn roster(&self, game: &dyn PreparedGame) -> Roster {
        let players = &self.client.state.players;
        let name = |player: &Option<Presence>| player_name(&player.as_ref()?.name).ok();
        let names: Vec<String> =
            players.iter().map(|player| name(player).unwrap_or_default()).collect();
        roster(game, self.client.state.kinds(), &names, vec![self.client.welcome.seat])
    }

    pub fn step(
        &mut self,
        now: Instant,
        presenter: &mut Box<dyn Presenter>,
        game: &dyn PreparedGame,
    ) -> Result<Step, Failure> {
        let is_over = presenter.turn().is_over();
        Ok(match self.client.news() {
            Some(News::State(before)) => self.catch_up(&before, presenter, game)?,
            Some(News::Refused(why)) => Step::Answered(Answer::Refuse(why)),
            Some(News::Lost | News::Ended(_)) if is_over => {
                Step::News(vec!["The table has closed.".into()])
            }
            Some(News::Lost) => Step::News(vec!["The line has dropped. Reconnecting...".into()]),
            Some(News::Ended(failure)) => return Err(failure),
            None if self.client.is_waiting() && self.client.is_connected => Step::Busy,
            None if is_over => Step::Over,
            None if self.client.is_waiting() || !self.client.has_started() => Step::Waiting,
            None if presenter.turn().includes(presenter.seat()) => match self.clock() {
                Some(clock) if clock.has_run_out(now) => {
                    self.client.play(vec![clock.deadline.default_move]);
                    Step::Busy
                }
                _ => Step::Person,
            },
            None => Step::Waiting,
        })
    }

    fn take_state(&mut self) -> Result<(), Failure> {
        let State { players, update, record, .. } = &*self.client.state;
        let winners =
            update.turn.outcome().iter().flat_map(|outcome| outcome.winners.clone()).collect();
        let named: Vec<Seat> = [update.turn.seats().to_vec(), winners, vec![update.seat]].concat();
        if named.iter().any(|seat| seat.index() >= players.len()) || players.len() > Seat::MOST {
            return Err(Failure::Failed(
                "The server speaks of a seat that doesn't exist.".to_owned(),
            ));
        }
        self.record = record.clone().map(|mut record| {
            // It names a file among the recent games, so it must be the game we know this to be.
            record.game.clone_from(&self.client.welcome.game);
            record.aids.extend(&self.aids);
            record
        });
        Ok(())
    }

    fn catch_up(
        &mut self,
        before: &State,
        presenter: &mut Box<dyn Presenter>,
        game: &dyn PreparedGame,
    ) -> Result<Step, Failure> {
        self.take_state()?;
        presenter.audience_mut().roster = self.roster(game);
        let state = &self.client.state;
        if state.round != before.round {
            *presenter = game.presenter(presenter.audience().clone(), state.update.clone())?;
            (self.aids, self.shown) = Default::default();
            return Ok(Step::Rematch);
        }
        let mut news = self.comings_and_goings(before, &presenter.audience().roster);
        let update = unheard(state.update.clone(), presenter.heard());
        let is_same = update.turn == *presenter.turn() && update.view == *presenter.view();
        // Against a clock, a position is new when the game starts or something is seen to happen.
        let is_new = match state.time_limit {
            Some(_) => !update.events.is_empty() || state.has_started() && !before.has_started(),
            None => !is_same || !update.events.is_empty() || state.number != before.number,
        };
        if is_new || !is_same {
            news.extend(presenter.update(update)?);
        }
        self.shown.take_if(|_| is_new);
        Ok(if is_new { Step::Moved(news) } else { Step::News(news) })
    }

    fn comings_and_goings(&self, before: &State, roster: &Roster) -> Vec<Passage> {
        let pairs = roster.seats().zip(before.players.iter().zip(&self.client.state.players));
        let change = |(seat, (was, is)): (Seat, (&Option<Presence>, &Option<Presence>))| {
            let happened = match (was, is.as_ref().filter(|_| !roster.local.contains(&seat))?) {
                (None, _) => "[have] joined.",
                (Some(was), is) if was.connected && !is.connected => {
                    "[have] left, and may come back."
                }
                (Some(was), is) if !was.connected && is.connected => "[are] back.",
                (Some(was), is) if !was.rematch && is.rematch => "[want] a rematch.",
                _ => return None,
            };
            Some(roster.who(seat).does(happened).into())
        };
        pairs.filter_map(change).collect()
    }
}

/// After a reconnection the server sends every event again.
fn unheard(mut update: Update, heard: usize) -> Update {
    let repeated = heard.saturating_sub(update.after).min(update.events.len());
    update.events.drain(..repeated);
    update.after += repeated;
    update
}
