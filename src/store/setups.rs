//! What the player chose last time.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::SharedFile;
use crate::engine::{Choices, Player};

/// The last setup of each game.
#[derive(Default, Serialize, Deserialize)]
pub struct Setups {
    /// The name last put on a score.
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub games: BTreeMap<String, Setup>,
}

/// The players and settings of one game.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Setup {
    pub players: Vec<Player>,
    pub setup: Choices,
}

impl SharedFile for Setups {
    const NAME: &str = "setups";
}
