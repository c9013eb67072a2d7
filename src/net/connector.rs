//! Getting a place at a server's table. The server may be this player's own.

use std::fs;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::address::{self, USUAL_PORT};
use super::link::{self, Link};
use super::server::{self, Server, Use};
use super::ssh::{self, Limits, SshServer, Ticket};
use super::wire::{Hello, Listing, PROTOCOL, REVISION, Request, Terms, Wish};
use super::{Client, Invite, Secret};
use crate::engine::{Failure, Seed, Waker};
use crate::store::saves::SaveFolder;
use crate::store::{Claim, Home, Notices, SeatFile, SshSetup, make_folder};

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
    /// On a server of our own, whose plain wire is on loopback unless it is given an address.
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
    New(Wish, Venue),
    Invited(Invite),
    /// One that was ours before, by its seat file.
    Kept(PathBuf),
    /// No seat, at an open table.
    Watched(Invite),
}

/// A server of the player's own.
pub(super) struct Hosting {
    /// Before the server, so that its visitors leave their tables first.
    pub ssh: Option<SshServer>,
    pub server: Server,
    pub folder: PathBuf,
}

impl Hosting {
    fn start(
        listener: TcpListener,
        ssh: Option<&SshSetup>,
        secret: &Secret,
        home: &Home,
        notices: &Notices,
    ) -> Result<Self, Failure> {
        let tables = listener.local_addr()?;
        let open =
            |setup| SshServer::start(setup, Limits::FOR_FRIENDS, tables, home, Use::Embedded);
        let ssh = ssh.map(open).transpose()?;
        let mut folder = hosted_folder(&secret.to_string(), home);
        if let Err(error) = make_folder(&folder) {
            notices.writing_failed(&crate::store::unwritable(&folder, &error));
            folder = std::env::temp_dir().join(format!("jacks-arcade-{}", Seed::secret()?));
        }
        Ok(Self { ssh, server: Server::start(listener, &folder, Use::Embedded)?, folder })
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
    /// A visitor's. With it nothing listens, and every connection goes to the arcade's own server.
    pub ticket: Option<Ticket>,
}

impl Connector {
    pub fn connect(self, destination: Destination) -> Result<Client, Failure> {
        match destination {
            Destination::New(wish, venue) => self.create(wish, &venue),
            Destination::Invited(invite) => match self.seat_from(&invite) {
                Some(path) => self.come_back(&path),
                None => self.sit(&invite.address, Wish::Join(invite.code), Secret::new()?, None),
            },
            Destination::Kept(path) => self.come_back(&path),
            Destination::Watched(Invite { address, code }) => {
                self.greet(&address, Wish::Watch(code), Secret::new()?, None)
            }
        }
    }

    /// The open tables of the server at an address, and that address in full.
    pub fn list(&self, address: &str) -> Result<(String, Vec<Listing>), Failure> {
        let address = address::with_port(address);
        let address = self.ticket.as_ref().map_or(Ok(address.clone()), |it| it.as_own(&address))?;
        let tables = link::list(&self.route(&address), &self.hello(Wish::List {}, Secret::new()?))?;
        Ok((address, tables))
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
        let silent = || Failure::Failed("The server doesn't answer.".to_owned());
        (!client.is_waiting()).then_some(()).ok_or_else(silent)
    }

    /// The seat that this invite gave us before, unless an arcade here is sitting in it.
    pub fn seat_from(&self, invite: &Invite) -> Option<PathBuf> {
        let paths = SaveFolder::Unfinished.list(&self.home).into_iter().map(|saved| saved.path);
        paths.filter(|path| SeatFile::is_at(path)).find(|path| {
            SeatFile::read(path).is_ok_and(|seat| seat.invite.parse().as_ref() == Ok(invite))
        })
    }

    fn create(self, wish: Wish, venue: &Venue) -> Result<Client, Failure> {
        let secret = Secret::new()?;
        let own = self.ticket.as_ref().map(|ticket| Venue::Server(ticket.server()));
        let listener = match own.as_ref().unwrap_or(venue) {
            Venue::Ssh { wire, .. } => server::bind(wire.as_deref().unwrap_or("127.0.0.1:0"))?,
            Venue::Server(server) => {
                let needs_revision = matches!(&wish, Wish::Create { players, terms, .. }
                    if !players.is_empty() || *terms != Terms::default());
                let client = self.sit(&address::with_port(server), wish, secret, None)?;
                // It has made a plain game without a word. Dropping the client calls that off.
                if needs_revision && client.welcome.revision == 0 {
                    return Err(Failure::Failed(format!(
                        "The arcade at {server} is older: it has no computer seats, --clock, \
                         --hints off or --open. Update it, or do without them."
                    )));
                }
                return Ok(client);
            }
            Venue::Listening(address) => server::bind(address)?,
            Venue::Here => server::bind(&format!("0.0.0.0:{USUAL_PORT}"))
                .or_else(|_| server::bind("0.0.0.0:0"))?,
        };
        let hosting = Hosting::start(listener, venue.ssh(), &secret, &self.home, &self.notices)?;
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
            Hosting::start(
                server::bind(address)?,
                seat_file.ssh.as_ref(),
                &secret,
                &self.home,
                &self.notices,
            )
        };
        let hosting =
            seat_file.hosting.as_deref().filter(|_| self.ticket.is_none()).map(host).transpose()?;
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
            ssh: client.ssh_server().map(|ssh| ssh.setup.clone()),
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
        let (link, welcome, state) =
            Link::open(&self.route(address), self.hello(wish, secret), self.wake.clone())?;
        let mut client = Client::new(address, link, welcome, state, hosting);
        let own = client.ssh_server().map(|ssh| &ssh.entrance);
        client.entrance = own.or(self.ticket.as_ref().map(|ticket| &ticket.entrance)).cloned();
        Ok(client)
    }

    /// Where a connection to this address really goes.
    fn route(&self, address: &str) -> String {
        let own = |ticket: &Ticket| address::from_inside(ticket.tables).to_string();
        self.ticket.as_ref().map_or(address.to_owned(), own)
    }

    fn hello(&self, wish: Wish, secret: Secret) -> Hello {
        let (name, visitor) = (self.name.clone(), self.ticket.as_ref().map(|ticket| ticket.from));
        Hello { protocol: PROTOCOL, revision: REVISION, secret, name, visitor, wish }
    }
}
