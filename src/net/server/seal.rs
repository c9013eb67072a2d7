//! Keeps a hosted game from its host's eyes. Its journal is encrypted with a key that only the
//! server's memory holds, and that a guest's secret can unlock again.

use chacha20poly1305::aead::Aead;
use chacha20poly1305::{KeyInit, XChaCha20Poly1305};
use data_encoding::BASE64;
use serde::{Deserialize, Serialize};

use crate::engine::{Failure, secret_bytes};
use crate::net::Secret;

const NONCE_LENGTH: usize = 24;
/// A line is padded to a multiple of this, so that its length doesn't tell "down" from "across".
const BLOCK: usize = 128;

#[derive(Clone)]
pub struct Seal([u8; 32]);

/// A random nonce and what was encrypted with it, in base 64.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sealed(String);

impl Seal {
    pub fn new() -> Result<Self, Failure> {
        secret_bytes().map(Self)
    }

    fn of_guest(secret: &Secret) -> Self {
        Self(secret.digest("seal"))
    }

    /// A copy of this key that only that guest can open.
    pub fn copy_for(&self, guest: &Secret) -> Result<Sealed, Failure> {
        Self::of_guest(guest).close(&self.0)
    }

    pub fn from_copy(copy: &Sealed, guest: &Secret) -> Option<Self> {
        Self::of_guest(guest).open(copy)?.try_into().ok().map(Self)
    }

    pub fn close_json(&self, json: &str) -> Result<Sealed, Failure> {
        let mut padded = json.as_bytes().to_vec();
        padded.resize(json.len().next_multiple_of(BLOCK), b' ');
        self.close(&padded)
    }

    fn close(&self, text: &[u8]) -> Result<Sealed, Failure> {
        let nonce: [u8; NONCE_LENGTH] = secret_bytes()?;
        let closed = XChaCha20Poly1305::new(&self.0.into()).encrypt(&nonce.into(), text);
        let closed = closed.map_err(|error| Failure::Failed(error.to_string()))?;
        Ok(Sealed(BASE64.encode(&[&nonce[..], &closed].concat())))
    }

    pub fn open(&self, sealed: &Sealed) -> Option<Vec<u8>> {
        let bytes = BASE64.decode(sealed.0.as_bytes()).ok()?;
        let (nonce, closed) = bytes.split_first_chunk::<NONCE_LENGTH>()?;
        XChaCha20Poly1305::new(&self.0.into()).decrypt(&(*nonce).into(), closed).ok()
    }
}
