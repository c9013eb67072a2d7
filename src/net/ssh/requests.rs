//! What a client may ask for: to log in, and to run the arcade with or without a terminal.
//! Russh refuses by itself whatever has no answer here, such as forwarding and the agent.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::time::Duration;

use russh::keys::PublicKey;
use russh::server::{
    Auth, ChannelOpenHandle, Handler, Msg, PublicKeyOffer, Response, Session, VerifiedPublicKey,
};
use russh::{Channel, ChannelId, Error, Pty, Sig};
use tokio::sync::{mpsc, oneshot, watch};
use tokio::time::Instant;

use super::keys::Authorized;
use super::limits::{LARGEST_WINDOW, MOST_REQUESTED};

/// Logs in as a guest without being asked anything, which `BatchMode` insists on.
const ANONYMOUS: &str = "anonymous";
/// The terminal's kind, the locale and wishes about colour.
const VARIABLES: [&str; 6] = ["TERM", "LANG", "LC_ALL", "LC_CTYPE", "NO_COLOR", "COLORTERM"];
const PING_EVERY: Duration = Duration::from_secs(5);
/// The round trip is the quickest of this many, since the others have waited in some queue.
const TRIPS_KEPT: usize = 6;

/// A request to run the arcade.
pub struct Call {
    pub channel: Channel<Msg>,
    pub key: Option<PublicKey>,
    pub window: Option<Window>,
    pub modes: Vec<(Pty, u32)>,
    pub variables: BTreeMap<&'static str, String>,
    pub command: String,
    pub round_trips: watch::Receiver<VecDeque<Duration>>,
}

/// A size that has been brought within bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub columns: u16,
    pub rows: u16,
}

impl Window {
    /// A client that doesn't know its size says 0.
    pub fn clamped(columns: u32, rows: u32) -> Self {
        let fit = |given: u32, usual, most: u16| match given {
            0 => usual,
            _ => given.min(most.into()) as u16,
        };
        Self { columns: fit(columns, 80, LARGEST_WINDOW.0), rows: fit(rows, 24, LARGEST_WINDOW.1) }
    }
}

/// Answers one client, and passes on its calls.
pub struct Requests {
    /// `None` in an arcade that is open to all.
    authorized: Option<Vec<Authorized>>,
    key: Option<PublicKey>,
    /// The calls that are still being put together.
    drafts: HashMap<ChannelId, Call>,
    calls: mpsc::UnboundedSender<Call>,
    requested: usize,
    round_trips: watch::Sender<VecDeque<Duration>>,
    pinged: Option<Instant>,
}

impl Requests {
    pub fn new(authorized: Option<Vec<Authorized>>, calls: mpsc::UnboundedSender<Call>) -> Self {
        let (drafts, round_trips) = (HashMap::new(), watch::Sender::default());
        Self { authorized, key: None, drafts, calls, requested: 0, round_trips, pinged: None }
    }

    /// As in sshd, the first line that has a key is the one that counts.
    fn listed(&self, key: Option<&PublicKey>) -> Option<&Authorized> {
        let key = key?.key_data();
        self.authorized.as_ref()?.iter().find(|listed| listed.key.key_data() == key)
    }

    fn admits(&self, key: Option<&PublicKey>) -> Auth {
        let is_welcome = self.authorized.is_none() || self.listed(key).is_some();
        if is_welcome { Auth::Accept } else { Auth::reject() }
    }

    /// Russh queues every request on its channel, so their sum needs a bound.
    fn count(&mut self, bytes: usize) -> Result<(), Error> {
        self.requested += bytes + 64;
        if self.requested > MOST_REQUESTED { Err(Error::RequestDenied) } else { Ok(()) }
    }

    fn set_variable(&mut self, channel: ChannelId, name: &str, value: &str) -> Option<()> {
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"._-+@".contains(&byte);
        let value = Some(value).filter(|it| it.len() <= 64 && it.bytes().all(is_plain))?;
        let name = VARIABLES.into_iter().find(|known| *known == name)?;
        self.drafts.get_mut(&channel)?.variables.insert(name, value.to_owned());
        Some(())
    }

    fn call(&mut self, id: ChannelId, command: &[u8], session: &mut Session) -> Result<(), Error> {
        self.count(command.len())?;
        let Some(draft) = self.drafts.remove(&id) else { return session.channel_failure(id) };
        session.channel_success(id)?;
        self.calls.send(Call { command: String::from_utf8_lossy(command).into(), ..draft }).ok();
        self.measure_round_trip(session)
    }

    /// Only while keys are coming, so that a still screen costs nothing.
    fn measure_round_trip(&mut self, session: &mut Session) -> Result<(), Error> {
        let now = Instant::now();
        if self.pinged.is_some_and(|pinged| now < pinged + PING_EVERY) {
            return Ok(());
        }
        self.pinged = Some(now);
        let ((pong, ponged), round_trips) = (oneshot::channel(), self.round_trips.clone());
        tokio::spawn(tokio::time::timeout(PING_EVERY, async move {
            if ponged.await.is_ok() {
                round_trips.send_modify(|trips| {
                    trips.push_front(now.elapsed());
                    trips.truncate(TRIPS_KEPT);
                });
            }
        }));
        session.send_ping(pong)
    }
}

fn answer(done: Option<()>, channel: ChannelId, session: &mut Session) -> Result<(), Error> {
    match done {
        Some(()) => session.channel_success(channel),
        None => session.channel_failure(channel),
    }
}

impl Handler for Requests {
    type Error = Error;

    /// Every client tries this first, so to accept it from all would hide their keys.
    async fn auth_none(&mut self, user: &str) -> Result<Auth, Error> {
        Ok(if user == ANONYMOUS { self.admits(None) } else { Auth::reject() })
    }

    async fn auth_publickey_offered(
        &mut self,
        _user: &str,
        offer: PublicKeyOffer<'_>,
    ) -> Result<Auth, Error> {
        Ok(self.admits(Some(offer.public_key)))
    }

    async fn auth_publickey(&mut self, _: &str, key: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        let auth = self.admits(Some(key.public_key));
        self.key = (auth == Auth::Accept).then(|| key.public_key.clone());
        Ok(auth)
    }

    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _user: &str,
        _submethods: &str,
        _response: Option<Response<'a>>,
    ) -> Result<Auth, Error> {
        Ok(self.admits(None))
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        self.count(0)?;
        let (key, round_trips) = (self.key.clone(), self.round_trips.subscribe());
        let (variables, command) = (BTreeMap::new(), String::new());
        let draft =
            Call { channel, key, window: None, modes: Vec::new(), variables, command, round_trips };
        self.drafts.insert(draft.channel.id(), draft);
        reply.accept().await;
        Ok(())
    }

    async fn channel_close(&mut self, channel: ChannelId, _: &mut Session) -> Result<(), Error> {
        self.drafts.remove(&channel);
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        term: &str,
        columns: u32,
        rows: u32,
        _pixels_across: u32,
        _pixels_down: u32,
        modes: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.count(term.len() + size_of_val(modes))?;
        if self.listed(self.key.as_ref()).is_some_and(|listed| !listed.may_have_terminal) {
            return session.channel_failure(channel);
        }
        self.set_variable(channel, "TERM", term);
        let Some(draft) = self.drafts.get_mut(&channel) else {
            return session.channel_failure(channel);
        };
        draft.modes = modes.iter().copied().take_while(|it| it.0 != Pty::TTY_OP_END).collect();
        // `ssh -tt` that reads a pipe has neither a size nor modes to tell, and is served as a pipe.
        let is_a_pipe = (columns, rows) == (0, 0) && draft.modes.is_empty();
        draft.window = (!is_a_pipe).then(|| Window::clamped(columns, rows));
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        value: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.count(name.len() + value.len())?;
        answer(self.set_variable(channel, name, value), channel, session)
    }

    async fn shell_request(&mut self, id: ChannelId, session: &mut Session) -> Result<(), Error> {
        self.call(id, b"", session)
    }

    async fn exec_request(
        &mut self,
        channel: ChannelId,
        command: &[u8],
        session: &mut Session,
    ) -> Result<(), Error> {
        self.call(channel, command, session)
    }

    async fn data(&mut self, _: ChannelId, _: &[u8], session: &mut Session) -> Result<(), Error> {
        self.measure_round_trip(session)
    }

    async fn subsystem_request(
        &mut self,
        channel: ChannelId,
        name: &str,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.count(name.len())?;
        session.channel_failure(channel)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _is_single: bool,
        protocol: &str,
        cookie: &str,
        _screen: u32,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.count(protocol.len() + cookie.len())?;
        session.channel_failure(channel)
    }

    async fn signal(
        &mut self,
        id: ChannelId,
        sig: Sig,
        session: &mut Session,
    ) -> Result<(), Error> {
        self.count(if let Sig::Custom(name) = sig { name.len() } else { 0 })?;
        session.channel_failure(id)
    }
}
