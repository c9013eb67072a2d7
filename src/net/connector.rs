//! Getting a place at a server's table. The server may be this player's own.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::address::{self, USUAL_PORT};
use super::hosting::Hosting;
use super::link::{self, SocketLink};
use super::overview::Overview;
use super::server_connection::{self, ServerConnection};
use super::wire::{Hello, Message, PROTOCOL, Request, TableRequest};
use super::{
    Client, Code, Fingerprint, Following, Invite, Reach, Secret, known_servers, server, ssh,
};
use crate::engine::{Failure, Record, Waker};
use crate::store::saves::SaveFolder;
use crate::store::{FileLock, Home, Notices, SeatFile, SshSetup};

/// How long giving a seat up waits for the others to come back to our own server, or for an answer.
const WHILE_GIVING_UP: Duration = Duration::from_secs(2);

/// Where a new game is created.
#[derive(Clone, Debug, Default)]
pub enum Venue {
    /// On a server of our own, open to the local network.
    #[default]
    Here,
    Listening(String),
    Server(String),
    /// On a server of our own, whose wire is on loopback unless it is given an address.
    Ssh {
        setup: SshSetup,
        wire: Option<String>,
    },
}

impl Venue {
    /// The same place, but reached by SSH. `None` if it is already, or isn't ours to open.
    pub fn over_ssh(&self) -> Option<Self> {
        let wire = match self {
            Self::Here => None,
            Self::Listening(address) => Some(address.clone()),
            Self::Server(_) | Self::Ssh { .. } => return None,
        };
        let address = ssh::address_beside(wire.as_deref().unwrap_or("0.0.0.0"));
        Some(Self::Ssh { setup: SshSetup { address, ..SshSetup::default() }, wire })
    }

    pub fn ssh(&self) -> Option<&SshSetup> {
        if let Self::Ssh { setup, .. } = self { Some(setup) } else { None }
    }
}

/// The place to take.
#[derive(Clone)]
pub enum Destination {
    New(TableRequest, Venue),
    Invited(Invite),
    /// One that was ours before, by its seat file.
    Kept(PathBuf),
    /// No seat, at an open table.
    Watched(Invite),
}

/// A server that is about to be reached.
struct Target {
    address: String,
    /// The key that it must have, if that is known.
    key: Option<Fingerprint>,
    /// The server itself, if it is this player's own.
    hosting: Option<Hosting>,
}

impl Target {
    fn at(address: &str, key: Option<Fingerprint>) -> Self {
        Self { address: address.to_owned(), key, hosting: None }
    }

    fn own(hosting: Hosting) -> Self {
        let address = address::from_inside(hosting.server.address).to_string();
        Self { address, key: Some(hosting.server.fingerprint.clone()), hosting: Some(hosting) }
    }
}

/// What every way of getting a seat needs.
pub struct Connector {
    pub name: String,
    pub home: Home,
    pub notices: Notices,
    pub wake: Waker,
    pub reach: Reach,
}

impl Connector {
    pub fn connect(self, destination: Destination) -> Result<Client, Failure> {
        if let Reach::Simulated(server) = &self.reach {
            let Destination::New(request, _) = destination else {
                return Err(Failure::Unusable("A test has only its own table.".to_owned()));
            };
            let seated = server.seat(self.hello(request, Secret::new()?))?;
            let invite =
                Invite { address: "test:0".into(), code: seated.welcome.code.clone(), key: None };
            return Ok(Client::new(invite, seated, None));
        }
        match destination {
            Destination::New(request, venue) => self.create(request, &venue),
            Destination::Invited(invite) => match self.seat_from(&invite) {
                Some(path) => self.come_back(&path),
                None => {
                    let target = Target::at(&invite.address, invite.key);
                    self.sit(target, TableRequest::Join(invite.code), Secret::new()?)
                }
            },
            Destination::Kept(path) => self.come_back(&path),
            Destination::Watched(Invite { address, code, key }) => {
                self.greet(Target::at(&address, key), TableRequest::Watch(code), Secret::new()?)
            }
        }
    }

    /// A server's address in full, its key, and all that its lobby has.
    pub fn overview(&self, address: &str) -> Result<(String, Fingerprint, Overview), Failure> {
        let address = self.reach.server(address)?;
        match self.ask(&address, TableRequest::List { whole: true })? {
            (key, Message::Lobby(overview)) => Ok((address, key, overview)),
            _ => Err(server_connection::unreachable(&address, &server_connection::not_an_arcade())),
        }
    }

    /// One of a server's recent games, just as the server sent it.
    pub fn record(&self, address: &str, id: u64) -> Result<Record, Failure> {
        match self.ask(address, TableRequest::Replay(id))? {
            (_, Message::Record(record)) => Ok(*record),
            _ => Err(server_connection::unreachable(address, &server_connection::not_an_arcade())),
        }
    }

    pub fn decline(&self, address: &str, code: Code) -> Result<(), Failure> {
        self.ask(address, TableRequest::Decline(code)).map(drop)
    }

    fn ask(&self, address: &str, request: TableRequest) -> Result<(Fingerprint, Message), Failure> {
        let line = self.dial(&Target::at(address, None))?;
        let key = line.server.clone();
        Ok((key, link::ask(address, line, &self.hello(request, Secret::new()?))?))
    }

    pub fn follow(&self, address: &str) -> Result<Following, Failure> {
        let line = self.dial(&Target::at(address, None))?;
        let hello = self.hello(TableRequest::Follow {}, Secret::new()?);
        Following::start(line, &hello, self.wake.clone())
            .map_err(|error| server_connection::unreachable(address, &error))
    }

    /// Resigns the game that this seat file is for, if it is still being played.
    pub fn give_up(mut self, seat_file: &Path) -> Result<(), Failure> {
        let (wake, woken) = mpsc::channel();
        self.wake = Arc::new(move || _ = wake.send(()));
        let mut client = self.come_back(seat_file)?;
        let wait_until = |client: &mut Client, is_done: fn(&Client) -> bool| {
            let until = Instant::now() + WHILE_GIVING_UP;
            while !is_done(client)
                && (client.news().is_some() || woken.recv_timeout(until - Instant::now()).is_ok())
            {
            }
        };
        if client.has_started() && !client.state.update.turn.is_over() {
            // Our own server stops with us, so whoever isn't back by then is never told.
            wait_until(&mut client, |client| {
                client.listening().is_none()
                    || client.state.players.iter().flatten().all(|player| player.connected)
            });
            client.ask(Request::Resign);
            wait_until(&mut client, |client| !client.is_waiting());
        }
        if client.is_waiting() {
            return Err(Failure::Failed("The server doesn't answer.".to_owned()));
        }
        if client.state.sealed && !client.state.update.turn.is_over() {
            return Err(Failure::Failed("None of them is there.".to_owned()));
        }
        Ok(())
    }

    /// The seat that this invite gave us before, unless an arcade here is sitting in it.
    pub fn seat_from(&self, invite: &Invite) -> Option<PathBuf> {
        let paths = SaveFolder::Unfinished.list(&self.home).into_iter().map(|saved| saved.path);
        let is_it = |own: Invite| own.address == invite.address && own.code == invite.code;
        paths.filter(|path| SeatFile::is_at(path)).find(|path| {
            SeatFile::read(path).is_ok_and(|seat| seat.invite.parse().is_ok_and(is_it))
        })
    }

    fn create(self, request: TableRequest, venue: &Venue) -> Result<Client, Failure> {
        let secret = Secret::new()?;
        let own = self.reach.only_server().map(Venue::Server);
        let listener = match own.as_ref().unwrap_or(venue) {
            Venue::Ssh { wire, .. } => server::bind(wire.as_deref().unwrap_or("127.0.0.1:0"))?,
            Venue::Server(server) => {
                return self.sit(Target::at(&address::with_port(server), None), request, secret);
            }
            Venue::Listening(address) => server::bind(address)?,
            Venue::Here => server::bind(&format!("0.0.0.0:{USUAL_PORT}"))
                .or_else(|_| server::bind("0.0.0.0:0"))?,
        };
        let hosting = Hosting::start(listener, venue.ssh(), &secret, &self.home, &self.notices)?;
        self.sit(Target::own(hosting), request, secret)
    }

    /// Takes a seat back, first starting its server again if that was ours.
    fn come_back(self, path: &Path) -> Result<Client, Failure> {
        let seat_file = SeatFile::read(path)?;
        let (invite, secret): (Invite, Secret) =
            (seat_file.invite.parse()?, seat_file.secret.parse()?);
        let host = |address: &str| {
            Hosting::start(
                server::bind(address)?,
                seat_file.ssh.as_ref(),
                &secret,
                &self.home,
                &self.notices,
            )
        };
        let may_listen = self.reach.only_server().is_none();
        let hosting = seat_file.hosting.as_deref().filter(|_| may_listen).map(host).transpose()?;
        let target = hosting.map_or(Target::at(&seat_file.address, invite.key), Target::own);
        let mut client = self.greet(target, TableRequest::Join(invite.code), secret)?;
        client.invite.address = invite.address;
        client.seat_file = FileLock::take(path);
        Ok(client)
    }

    fn sit(self, target: Target, request: TableRequest, secret: Secret) -> Result<Client, Failure> {
        let address = target.address.clone();
        let mut client = self.greet(target, request, secret.clone())?;
        // The server lists these for their players' keys.
        if client.is_by_correspondence() {
            return Ok(client);
        }
        let listening = client.listening();
        if let Some(here) = listening {
            client.invite.address = address::from_outside(here).to_string();
        }
        let seat_file = SeatFile {
            format: SeatFile::FORMAT,
            address,
            invite: client.invite.to_string(),
            secret: secret.to_string(),
            hosting: listening.map(|here| here.to_string()),
            ssh: client.ssh_server().map(|ssh| ssh.setup.clone()),
        };
        let game = crate::catalog::of_setup(&client.welcome.game, &client.welcome.setup)?.info.id;
        let path =
            SaveFolder::Unfinished.new_path(&self.home, game).with_extension(SeatFile::EXTENSION);
        let held =
            seat_file.write(&path).inspect_err(|failure| self.notices.writing_failed(failure));
        client.seat_file = held.ok().flatten();
        Ok(client)
    }

    /// Makes sure of the server's key before anything is said to it.
    fn dial(&self, Target { address, key, .. }: &Target) -> Result<ServerConnection, Failure> {
        let line = ServerConnection::dial(&self.reach.route(address));
        let line = line.map_err(|error| server_connection::unreachable(address, &error))?;
        match key.as_ref().or(self.reach.only_key()) {
            Some(key) if *key != line.server => return Err(server_connection::impostor(address)),
            Some(_) => {}
            None => known_servers::check(address, &line.server, &self.home, &self.notices)?,
        }
        Ok(line)
    }

    fn greet(
        &self,
        target: Target,
        request: TableRequest,
        secret: Secret,
    ) -> Result<Client, Failure> {
        let line = self.dial(&target)?;
        let (route, key) = (self.reach.route(&target.address), Some(line.server.clone()));
        let seated =
            SocketLink::open(&route, line, self.hello(request, secret), self.wake.clone())?;
        let invite = Invite { address: target.address, code: seated.welcome.code.clone(), key };
        let mut client = Client::new(invite, seated, target.hosting);
        let own = client.ssh_server().map(|ssh| &ssh.entrance);
        client.entrance = own.or(self.reach.entrance()).cloned();
        Ok(client)
    }

    fn hello(&self, request: TableRequest, secret: Secret) -> Hello {
        let (name, visitor) = (self.name.clone(), self.reach.visitor());
        let credential = self.reach.credential().cloned();
        Hello { protocol: PROTOCOL, secret, name, visitor, credential, request }
    }
}
