//! How a visitor's arcade proves to the tables which SSH key its player came with.

use std::fmt;

use data_encoding::HEXLOWER;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::cipher::ServerKey;

/// Names an SSH key, as its visitor's folder does.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct VisitorKey(pub String);

/// Only the server can make one, so a script on loopback can't pass for a visitor.
#[derive(Clone, Serialize, Deserialize)]
pub struct Credential {
    pub key: VisitorKey,
    proof: String,
}

impl Credential {
    pub fn issue(key: VisitorKey, server: &ServerKey) -> Self {
        // The secret comes last, so that one proof can't be extended into another.
        let hash = Sha256::new_with_prefix("jacks-arcade visitor ").chain_update(&key.0);
        Self { proof: HEXLOWER.encode(&hash.chain_update(server.0).finalize()), key }
    }

    /// Hashes are compared, so that the time taken tells nothing of the right proof.
    pub fn is_from(&self, server: &ServerKey) -> bool {
        Sha256::digest(&self.proof) == Sha256::digest(Self::issue(self.key.clone(), server).proof)
    }
}

impl fmt::Debug for Credential {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.key.fmt(f)
    }
}

#[test]
fn a_credential_holds_only_for_its_own_key_and_server() {
    let (server, other) = (ServerKey([1; 32]), ServerKey([2; 32]));
    let credential = Credential::issue(VisitorKey("ada".into()), &server);
    assert!(credential.is_from(&server) && !credential.is_from(&other));
    assert!(!Credential { key: VisitorKey("bo".into()), ..credential }.is_from(&server));
}
