//! A place at a server's table, and the latest state of it.

use std::collections::VecDeque;
use std::fs;
use std::net::SocketAddr;
use std::time::Instant;

use super::hosting::Hosting;
use super::link::{Link, Seated};
use super::ssh::{Entrance, SshServer};
use super::wire::{Presence, Request, State, Welcome};
use super::{Invite, News};
use crate::catalog;
use crate::engine::{ForfeitReason, Player, Seat, Turn};
use crate::store::{FileLock, SeatFile, saves};

/// A player or a watcher, connected or about to be again.
pub struct Client {
    /// `None` once the game has been claimed without the table.
    link: Option<Box<dyn Link>>,
    pub welcome: Welcome,
    pub invite: Invite,
    /// The way for a friend to come by SSH, if there is one.
    pub entrance: Option<Entrance>,
    pub state: Box<State>,
    /// When that state came, which is what its clocks count from.
    pub heard_at: Instant,
    pub is_connected: bool,
    is_stranded: bool,
    /// The last state, made here by a claim, until it is taken as news.
    claimed: Option<Box<State>>,
    /// Requests that have yet to take effect. Only the first has been sent.
    waiting: VecDeque<Request>,
    pub(super) seat_file: Option<FileLock>,
    /// After the link, so that it stops last.
    hosting: Option<Hosting>,
}

impl Client {
    pub(super) fn new(
        invite: Invite,
        Seated { link, welcome, state }: Seated,
        hosting: Option<Hosting>,
    ) -> Self {
        Self {
            invite,
            entrance: None,
            link: Some(link),
            is_stranded: false,
            claimed: None,
            welcome,
            state,
            heard_at: Instant::now(),
            is_connected: true,
            waiting: VecDeque::new(),
            seat_file: None,
            hosting,
        }
    }

    /// Where our own server listens, if the game is on it.
    pub fn listening(&self) -> Option<SocketAddr> {
        self.hosting.as_ref().map(|hosting| hosting.server.address)
    }

    pub fn ssh_server(&self) -> Option<&SshServer> {
        self.hosting.as_ref()?.ssh.as_ref()
    }

    /// A watcher has none.
    pub fn seat(&self) -> Option<Seat> {
        (!self.welcome.watching).then_some(self.welcome.seat)
    }

    /// This player, as the table sees them.
    pub fn own(&self) -> Option<&Presence> {
        self.state.players.get(self.seat()?.index())?.as_ref()
    }

    pub fn is_creator(&self) -> bool {
        let first = self.state.kinds().iter().position(|kind| *kind == Player::Human);
        self.seat().is_some_and(|seat| Some(seat.index()) == first)
    }

    pub const fn is_by_correspondence(&self) -> bool {
        self.welcome.terms.days.is_some()
    }

    /// Whether the seat can be taken back after leaving.
    pub fn is_seat_kept(&self) -> bool {
        self.seat_file.is_some() || self.is_by_correspondence()
    }

    pub fn has_started(&self) -> bool {
        self.state.has_started()
    }

    /// Whether something we asked for has yet to be answered.
    pub fn is_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn play(&mut self, moves: Vec<String>) {
        for (number, text) in (self.state.number..).zip(moves) {
            self.ask(Request::Move { number, text });
        }
    }

    pub fn ask(&mut self, request: Request) {
        if self.waiting.is_empty() {
            self.send(&request);
        }
        self.waiting.push_back(request);
    }

    /// Nothing need come of it, so it waits for nothing.
    pub fn own_up_to_hint(&self) {
        self.send(&Request::Hint);
    }

    /// Whether the table has been out of reach for a minute, through another player's leaving.
    pub fn can_claim_alone(&self) -> bool {
        self.is_stranded && self.state.if_stranded.is_some()
    }

    /// Ends the game here, with the result that the table last gave for this case.
    pub fn claim_alone(&mut self) {
        let mut state = self.state.clone();
        let Some(outcome) = state.if_stranded.take() else { return };
        state.update.turn = Turn::Over(outcome);
        (state.forfeit, state.time_limit) = (Some(ForfeitReason::Absence), None);
        (self.link, self.claimed) = (None, Some(state));
        self.waiting.clear();
    }

    fn send(&self, request: &Request) {
        if let Some(link) = &self.link {
            link.send(request);
        }
    }

    /// Takes in the next news, if there is any. For a new state, returns the one it replaces.
    pub fn news(&mut self) -> Option<News> {
        let mut news = match &self.link {
            Some(link) => link.news()?,
            None => News::State(self.claimed.take()?, Instant::now()),
        };
        match &mut news {
            News::Welcome(welcome) => self.take_welcome(welcome.clone()),
            News::State(state, at) => {
                std::mem::swap(&mut self.state, state);
                self.heard_at = *at;
                self.is_stranded &= self.state.sealed;
                let was_lost = !std::mem::replace(&mut self.is_connected, self.link.is_some());
                let has_happened =
                    self.waiting.front().is_some_and(|it| self.has_happened(it, state));
                if has_happened {
                    self.waiting.pop_front();
                }
                if has_happened || was_lost {
                    self.send_next();
                }
            }
            News::Said(seat, _) => {
                let is_own = Some(*seat) == self.seat();
                if is_own && matches!(self.waiting.front(), Some(Request::Say(_))) {
                    self.waiting.pop_front();
                    self.send_next();
                }
            }
            News::Refused(_) => {
                // The rest of a chain of moves falls with its first.
                if let Some(Request::Move { .. }) = self.waiting.pop_front() {
                    self.waiting.retain(|request| !matches!(request, Request::Move { .. }));
                }
                self.send_next();
            }
            News::Stranded => self.is_stranded = true,
            News::Lost | News::Ended(_) => {
                self.is_connected = false;
                // It may have been heard, and unlike a move it would be heard twice.
                self.waiting.retain(|request| !matches!(request, Request::Say(_)));
            }
        }
        Some(news)
    }

    fn send_next(&self) {
        if let Some(request) = self.waiting.front() {
            self.send(request);
        }
    }

    fn has_happened(&self, request: &Request, before: &State) -> bool {
        let (state, own) = (&self.state, self.own());
        let is_over = state.update.turn.is_over();
        match request {
            Request::Move { number, .. } => state.number > *number || is_over,
            Request::Rematch | Request::Change(_) => {
                state.round > before.round || own.is_some_and(Presence::wants_another)
            }
            Request::Claim => is_over || state.stand_ins() > before.stand_ins(),
            Request::Resign => is_over || own.is_some_and(|own| own.resigned),
            Request::Cancel => is_over,
            Request::Start => state.has_started(),
            Request::Say(_) | Request::Hint | Request::Ping => false,
        }
    }

    /// A seat file is named for its game, which is how the menu and `resume GAME` know it.
    fn take_welcome(&mut self, welcome: Welcome) {
        let is_new_game = welcome.game != self.welcome.game;
        let renamed = self.seat_file.as_ref().filter(|_| is_new_game).and_then(|old| {
            let path = saves::renamed(
                &old.path,
                catalog::of_setup(&welcome.game, &welcome.setup).ok()?.info.id,
            )?;
            SeatFile::read(&old.path).ok()?.write(&path).ok()?
        });
        if let Some(old) = renamed.and_then(|new| self.seat_file.replace(new)) {
            old.remove_file();
        }
        self.welcome = welcome;
    }
}

/// An unfinished game keeps its seat file and its file, for `arcade resume`.
impl Drop for Client {
    fn drop(&mut self) {
        let is_called_off =
            !self.has_started() && self.is_creator() && !self.is_by_correspondence();
        if is_called_off {
            self.send(&Request::Cancel);
        }
        if is_called_off || self.state.update.turn.is_over() {
            if let Some(seat_file) = self.seat_file.take() {
                seat_file.remove_file();
            }
            if let Some(Hosting { ssh, server, folder }) = self.hosting.take() {
                drop((ssh, server));
                fs::remove_dir_all(folder).ok();
            }
        }
    }
}
