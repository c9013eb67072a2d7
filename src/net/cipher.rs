//! The wire's encryption: the Noise protocol, in the pattern in which only the server has a key.
//!
//! It has no socket, so the server's tasks and a client's threads share it. A connection keeps a
//! few hundred bytes of it, where an SSH session would need tens of kilobytes.

use std::io;
use std::sync::Arc;

use snow::params::DHChoice;
use snow::resolvers::{CryptoResolver, DefaultResolver};
use snow::{Builder, HandshakeState, StatelessTransportState};

use super::Fingerprint;

const PATTERN: &str = "Noise_NX_25519_ChaChaPoly_SHA256";
/// No JSON starts like this. It is a line, so that an arcade that can't encrypt says so at once.
pub const OPENING: &[u8] = b"\0jacks-arcade 1\n";
const KEY_LENGTH: usize = 32;
const TAG_LENGTH: usize = 16;
/// The most bytes of text in a frame, which bounds what a peer can make us hold.
const FRAME_LIMIT: usize = 4096;

/// The client's first bytes.
pub type Offer = [u8; OPENING.len() + KEY_LENGTH];
/// The server's first bytes.
pub type Answer = [u8; 2 * (KEY_LENGTH + TAG_LENGTH)];

/// The secret by which a server proves that it is itself.
#[derive(Clone)]
pub struct ServerKey(pub [u8; KEY_LENGTH]);

impl ServerKey {
    pub fn fingerprint(&self) -> io::Result<Fingerprint> {
        let curve = DefaultResolver.resolve_dh(&DHChoice::Curve25519);
        let mut pair = curve.ok_or(io::ErrorKind::Unsupported)?;
        pair.set(&self.0);
        Ok(Fingerprint::of(pair.pubkey()))
    }

    pub fn answer(&self, offer: &Offer) -> io::Result<(Answer, Cipher)> {
        let theirs = offer.strip_prefix(OPENING).ok_or(io::ErrorKind::InvalidData)?;
        let mut answer = [0; size_of::<Answer>()];
        let mut shake = || {
            let mut state = builder()?.local_private_key(&self.0)?.build_responder()?;
            state.read_message(theirs, &mut [])?;
            state.write_message(&[], &mut answer)?;
            state.into_stateless_transport_mode()
        };
        let keys = shake().map_err(io::Error::other)?;
        Ok((answer, Cipher::new(keys)))
    }
}

/// A client that waits for the answer to its offer.
pub struct Handshake(HandshakeState);

impl Handshake {
    pub fn start() -> io::Result<(Self, Vec<u8>)> {
        let mut state = builder().and_then(Builder::build_initiator).map_err(io::Error::other)?;
        let mut ours = [0; KEY_LENGTH + TAG_LENGTH];
        let length = state.write_message(&[], &mut ours).map_err(io::Error::other)?;
        Ok((Self(state), [OPENING, &ours[..length]].concat()))
    }

    /// Tells whose answer it is. Nothing should be sent before that has been checked.
    pub fn finish(mut self, answer: &Answer) -> io::Result<(Fingerprint, Cipher)> {
        self.0.read_message(answer, &mut []).map_err(io::Error::other)?;
        let keys = self.0.into_stateless_transport_mode().map_err(io::Error::other)?;
        let server = keys.get_remote_static().ok_or(io::ErrorKind::InvalidData)?;
        Ok((Fingerprint::of(server), Cipher::new(keys)))
    }
}

fn builder<'a>() -> Result<Builder<'a>, snow::Error> {
    Builder::new(PATTERN.parse()?).prologue(OPENING)
}

/// Both directions of a connection. Each may go to a thread of its own.
pub struct Cipher {
    pub outgoing: Encrypter,
    pub incoming: Decrypter,
}

impl Cipher {
    fn new(keys: StatelessTransportState) -> Self {
        let keys = Arc::new(keys);
        Self {
            outgoing: Encrypter { keys: Arc::clone(&keys), frames: 0 },
            incoming: Decrypter { keys, frames: 0, unread: Vec::new() },
        }
    }
}

pub struct Encrypter {
    keys: Arc<StatelessTransportState>,
    frames: u64,
}

impl Encrypter {
    /// As frames, each after its length in two bytes.
    pub fn encrypt(&mut self, text: &[u8]) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for part in text.chunks(FRAME_LIMIT) {
            let length = part.len() + TAG_LENGTH;
            bytes.extend((length as u16).to_be_bytes());
            let start = bytes.len();
            bytes.resize(start + length, 0);
            let frame = &mut bytes[start..];
            self.keys.write_message(self.frames, part, frame).map_err(io::Error::other)?;
            self.frames += 1;
        }
        Ok(bytes)
    }
}

pub struct Decrypter {
    keys: Arc<StatelessTransportState>,
    frames: u64,
    unread: Vec<u8>,
}

impl Decrypter {
    /// The text of the frames that these bytes complete.
    pub fn decrypt(&mut self, bytes: &[u8]) -> io::Result<Vec<u8>> {
        let (arrived, mut text) = ([&self.unread, bytes].concat(), Vec::new());
        let mut rest = &arrived[..];
        while let Some((length, after)) = rest.split_first_chunk() {
            let length = usize::from(u16::from_be_bytes(*length));
            if length > FRAME_LIMIT + TAG_LENGTH {
                return Err(io::ErrorKind::InvalidData.into());
            }
            let Some((frame, after)) = after.split_at_checked(length) else { break };
            let mut part = vec![0; length];
            let read = self.keys.read_message(self.frames, frame, &mut part);
            text.extend(&part[..read.map_err(io::Error::other)?]);
            (self.frames, rest) = (self.frames + 1, after);
        }
        self.unread = rest.to_vec();
        Ok(text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn connected(key: &ServerKey) -> (Fingerprint, Cipher, Cipher) {
        let (handshake, offer) = Handshake::start().unwrap();
        let (answer, server) = key.answer(&offer.try_into().unwrap()).unwrap();
        let (reached, client) = handshake.finish(&answer).unwrap();
        (reached, client, server)
    }

    #[test]
    fn a_client_learns_which_key_has_answered() {
        let [one, other] = [8, 16].map(|byte| ServerKey([byte; 32]));
        assert_eq!(connected(&one).0, one.fingerprint().unwrap());
        assert_ne!(connected(&other).0, one.fingerprint().unwrap());
    }

    #[test]
    fn a_long_text_arrives_whole_however_it_is_cut_up() {
        let (_, mut client, mut server) = connected(&ServerKey([1; 32]));
        let text = "place carrier a1 across\n".repeat(500);
        for cut in [1, 7, 4114, 100_000] {
            let bytes = client.outgoing.encrypt(text.as_bytes()).unwrap();
            assert!(!String::from_utf8_lossy(&bytes).contains("carrier"));
            let parts = bytes.chunks(cut).flat_map(|it| server.incoming.decrypt(it).unwrap());
            assert_eq!(Vec::from_iter(parts), text.as_bytes());
        }
    }

    #[test]
    fn a_frame_that_is_changed_or_repeated_is_refused() {
        let (_, mut client, mut server) = connected(&ServerKey([1; 32]));
        let frame = client.outgoing.encrypt(b"\"resign\"\n").unwrap();
        let mut changed = frame.clone();
        changed[4] ^= 1;
        let read = [&changed, &frame, &frame].map(|it| server.incoming.decrypt(it).is_ok());
        assert_eq!(read, [false, true, false]);
    }
}
