//! The keys of the servers that have been reached without an invite to vouch for them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Fingerprint;
use crate::engine::Failure;
use crate::store::{Home, Notices, SharedFile};

#[derive(Default, Serialize, Deserialize)]
struct KnownServers {
    /// By address.
    #[serde(default)]
    servers: BTreeMap<String, Fingerprint>,
}

impl SharedFile for KnownServers {
    const NAME: &str = "known-servers";
}

/// Remembers a server's key at first contact, and refuses any other from then on.
pub fn check(
    address: &str,
    key: &Fingerprint,
    home: &Home,
    notices: &Notices,
) -> Result<(), Failure> {
    let address = address.to_lowercase();
    match KnownServers::load(home, notices).servers.get(&address) {
        Some(known) if known == key => Ok(()),
        Some(known) => Err(Failure::Failed(format!(
            "The key of the server at {address} has changed, from {known} to {key}, so this may \
             be an impostor. Ask its host for the wire key that arcade serve prints. If that is \
             the new one, delete the line for {address} from {}, and try again.",
            home.data.join(format!("{}.toml", KnownServers::NAME)).display()
        ))),
        None => {
            let add = |known: &mut KnownServers| {
                known.servers.entry(address).or_insert(key.clone());
            };
            KnownServers::change(home, notices, add)
                .unwrap_or_else(|it| notices.writing_failed(&it));
            Ok(())
        }
    }
}

#[test]
fn a_stored_key_is_held_to() {
    let home =
        Home::with_data(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/network").into());
    let is_taken = |key: &str| {
        check("Arcade.example:4377", &key.parse().unwrap(), &home, &Notices::default()).is_ok()
    };
    assert_eq!(["0123456789abcdefghjk", "1123456789abcdefghjk"].map(is_taken), [true, false]);
}
