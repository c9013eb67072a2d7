//! What the player chose last time.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::SharedFile;
use crate::engine::{Choices, Player};

#[derive(Default, Serialize, Deserialize)]
pub struct Setups {
    /// The name last put on a score.
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub games: BTreeMap<String, Setup>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Setup {
    pub players: Vec<Player>,
    pub setup: Choices,
}

impl SharedFile for Setups {
    const NAME: &str = "setups";
}
