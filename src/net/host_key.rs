//! The one key by which this arcade's servers are known, over SSH and on the wire.

use std::io::Write;
use std::path::Path;

use russh::keys::PrivateKey;
use russh::keys::ssh_encoding::Encode;
use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use sha2::{Digest, Sha256};

use super::cipher::ServerKey;
use crate::engine::{Failure, files, secret_bytes};
use crate::store::{Home, wait_for_turn, write_privately};

pub struct HostKey {
    pub for_ssh: PrivateKey,
    pub for_wire: ServerKey,
}

impl HostKey {
    /// Reads the key, or makes it if there is none. One that is damaged is never replaced, as
    /// everybody who came back would be warned of an impostor.
    pub fn of(home: &Home) -> Result<Self, Failure> {
        let path = home.data.join("ssh").join("host-key");
        if !path.exists() {
            make(&path)?;
        }
        let wrong = "it isn't an OpenSSH private key without a passphrase. Put the arcade's key \
                     back, or remove the file to have a new one made";
        let key = PrivateKey::from_openssh(files::read_text(&path)?).ok();
        let key = key.filter(|key| !key.is_encrypted());
        let key = key.ok_or_else(|| files::unusable(&path, wrong))?;
        let secret = key.key_data().encode_vec().map_err(|error| files::unusable(&path, error))?;
        let derived = Sha256::new_with_prefix("jacks-arcade wire key").chain_update(secret);
        Ok(Self { for_ssh: key, for_wire: ServerKey(derived.finalize().into()) })
    }
}

fn make(path: &Path) -> Result<(), Failure> {
    let _turn = wait_for_turn(path)?;
    if path.exists() {
        return Ok(());
    }
    let key = PrivateKey::from(Ed25519Keypair::from_seed(&secret_bytes()?));
    let text = key.to_openssh(LineEnding::LF).map_err(|error| files::unusable(path, error))?;
    write_privately(path, |file| file.write_all(text.as_bytes()))
}
