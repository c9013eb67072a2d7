//! A seat at a game on a server, which may be this player's own.

use std::collections::VecDeque;
use std::fs;
use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};

use super::address::{self, USUAL_PORT};
use super::link::Link;
use super::server::{self, Server};
use super::wire::{Hello, PROTOCOL, Request, State, Welcome, Wish};
use super::{Invite, News, Secret};
use crate::engine::{Failure, Player, Seed, Waker};
use crate::store::saves::SaveFolder;
use crate::store::{Claim, Home, Notices, SeatFile, make_folder};

/// Where a new game is created.
#[derive(Clone, Debug, Default)]
pub enum Venue {
    /// On a server of our own, open to the local network.
    #[default]
    Here,
    Listening(String),
    Server(String),
}

/// The seat to take.
pub enum Destination {
    New(Wish, Venue),
    Invited(Invite),
    /// One that was ours before, by its seat file.
    Kept(PathBuf),
}

/// A seat at a server's table, and the latest state of it.
pub struct Client {
    link: Link,
    pub welcome: Welcome,
    pub invite: Invite,
    pub state: Box<State>,
    pub is_connected: bool,
    /// Requests that have yet to take effect. Only the first has been sent.
    waiting: VecDeque<Request>,
    seat_file: Option<Claim>,
    /// After the link, so that it stops last.
    hosting: Option<Hosting>,
}

struct Hosting {
    server: Server,
    folder: PathBuf,
}

impl Hosting {
    fn start(
        listener: TcpListener,
        secret: &Secret,
        home: &Home,
        notices: &Notices,
    ) -> Result<Self, Failure> {
        let mut folder = hosted_folder(&secret.to_string(), home);
        if let Err(error) = make_folder(&folder) {
            notices.writing_failed(&crate::store::unwritable(&folder, &error));
            folder = std::env::temp_dir().join(format!("jacks-arcade-{}", Seed::secret()?));
        }
        Ok(Self { server: Server::start(listener, &folder, server::Use::Embedded)?, folder })
    }
}

/// Named after the seat's secret, without giving it away.
fn hosted_folder(secret: &str, home: &Home) -> PathBuf {
    home.data.join("hosted").join(format!("{:08x}", crc32fast::hash(secret.as_bytes())))
}

/// If this file is a seat on a server of our own, removes that server's game.
pub fn forget_hosting(seat_file: &Path, home: &Home) {
    if let Ok(SeatFile { secret, hosting: Some(_), .. }) = SeatFile::read(seat_file) {
        fs::remove_dir_all(hosted_folder(&secret, home)).ok();
    }
}

/// What every way of getting a seat needs.
pub struct Connector {
    pub name: String,
    pub home: Home,
    pub notices: Notices,
    pub wake: Waker,
}

impl Connector {
    pub fn connect(self, destination: Destination) -> Result<Client, Failure> {
        match destination {
            Destination::New(wish, venue) => self.create(wish, &venue),
            Destination::Invited(Invite { address, code }) => {
                self.sit(&address, Wish::Join(code), Secret::new()?, None)
            }
            Destination::Kept(path) => self.come_back(&path),
        }
    }

    fn create(self, wish: Wish, venue: &Venue) -> Result<Client, Failure> {
        let secret = Secret::new()?;
        let listener = match venue {
            Venue::Server(server) => {
                return self.sit(&address::with_port(server), wish, secret, None);
            }
            Venue::Listening(address) => server::bind(address)?,
            Venue::Here => server::bind(&format!("0.0.0.0:{USUAL_PORT}"))
                .or_else(|_| server::bind("0.0.0.0:0"))?,
        };
        let hosting = Hosting::start(listener, &secret, &self.home, &self.notices)?;
        self.sit(
            &address::from_inside(hosting.server.address).to_string(),
            wish,
            secret,
            Some(hosting),
        )
    }

    /// Takes a seat back, first starting its server again if that was ours.
    fn come_back(self, path: &Path) -> Result<Client, Failure> {
        let seat_file = SeatFile::read(path)?;
        let (invite, secret): (Invite, Secret) =
            (seat_file.invite.parse()?, seat_file.secret.parse()?);
        let host = |address: &str| {
            Hosting::start(server::bind(address)?, &secret, &self.home, &self.notices)
        };
        let hosting = seat_file.hosting.as_deref().map(host).transpose()?;
        let client =
            self.greet(&seat_file.address, Wish::Join(invite.code.clone()), secret, hosting)?;
        Ok(client.with(invite, Claim::take(path)))
    }

    fn sit(
        self,
        address: &str,
        wish: Wish,
        secret: Secret,
        hosting: Option<Hosting>,
    ) -> Result<Client, Failure> {
        let client = self.greet(address, wish, secret.clone(), hosting)?;
        let listening = client.listening();
        let outside =
            listening.map_or(address.to_owned(), |here| address::from_outside(here).to_string());
        let invite = Invite { address: outside, code: client.welcome.code.clone() };
        let seat_file = SeatFile {
            format: SeatFile::FORMAT,
            address: address.to_owned(),
            invite: invite.to_string(),
            secret: secret.to_string(),
            hosting: listening.map(|here| here.to_string()),
        };
        let game = crate::catalog::find(&client.welcome.game)?.info.id;
        let path =
            SaveFolder::Unfinished.new_path(&self.home, game).with_extension(SeatFile::EXTENSION);
        let held =
            seat_file.write(&path).inspect_err(|failure| self.notices.writing_failed(failure));
        Ok(client.with(invite, held.ok().flatten()))
    }

    fn greet(
        &self,
        address: &str,
        wish: Wish,
        secret: Secret,
        hosting: Option<Hosting>,
    ) -> Result<Client, Failure> {
        let hello = Hello { protocol: PROTOCOL, secret, name: self.name.clone(), wish };
        let (link, welcome, state) = Link::open(address, hello, self.wake.clone())?;
        let invite = Invite { address: address.to_owned(), code: welcome.code.clone() };
        let waiting = VecDeque::new();
        Ok(Client {
            link,
            welcome,
            invite,
            state,
            is_connected: true,
            waiting,
            seat_file: None,
            hosting,
        })
    }
}

impl Client {
    fn with(mut self, invite: Invite, seat_file: Option<Claim>) -> Self {
        (self.invite, self.seat_file) = (invite, seat_file);
        self
    }

    /// Where our own server listens, if the game is on it.
    pub fn listening(&self) -> Option<SocketAddr> {
        self.hosting.as_ref().map(|hosting| hosting.server.address)
    }

    pub fn has_seat_file(&self) -> bool {
        self.seat_file.is_some()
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
            self.link.send(&request);
        }
        self.waiting.push_back(request);
    }

    /// Takes in the next news, if there is any. For a new state, returns the one it replaces.
    pub fn news(&mut self) -> Option<News> {
        let mut news = self.link.news()?;
        match &mut news {
            News::State(state) => {
                std::mem::swap(&mut self.state, state);
                let was_lost = !std::mem::replace(&mut self.is_connected, true);
                let answered =
                    self.waiting.front().is_some_and(|request| self.has_happened(request, state));
                if answered {
                    self.waiting.pop_front();
                }
                if let Some(request) = self.waiting.front().filter(|_| answered || was_lost) {
                    self.link.send(request);
                }
            }
            News::Refused(_) => self.waiting.clear(),
            News::Lost | News::Ended(_) => self.is_connected = false,
        }
        Some(news)
    }

    fn has_happened(&self, request: &Request, before: &State) -> bool {
        let state = &self.state;
        let own = state.players.get(self.welcome.seat.index()).and_then(Option::as_ref);
        match request {
            Request::Move { number, .. } => state.number > *number || state.update.turn.is_over(),
            Request::Rematch => state.round > before.round || own.is_some_and(|own| own.rematch),
            Request::Resign | Request::Cancel | Request::Ping => state.update.turn.is_over(),
        }
    }
}

/// An unfinished game keeps its seat file and its file, for `arcade resume`.
impl Drop for Client {
    fn drop(&mut self) {
        let creator = self.state.kinds().iter().position(|kind| *kind == Player::Human);
        let is_called_off = !self.has_started() && creator == Some(self.welcome.seat.index());
        if is_called_off {
            self.link.send(&Request::Cancel);
        }
        if is_called_off || self.state.update.turn.is_over() {
            self.seat_file.take().into_iter().for_each(Claim::remove_file);
            if let Some(Hosting { server, folder }) = self.hosting.take() {
                drop(server);
                fs::remove_dir_all(folder).ok();
            }
        }
    }
}
