//! What the player chose last time.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::SharedFile;
use crate::engine::{Choices, Player};

/// The last setup of each game.
#[derive(Default, Serialize, Deserialize)]
pub struct Setups {
    /// The name last put on a score.
    #[serde(default)]
    pub name: String,
    /// The player has been asked what others should call them, whatever they answered.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub was_asked_name: bool,
    /// The server whose lobby was last seen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lobby: Option<String>,
    /// The games whose rules they have been offered as a guest, or have played out over a network.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub guest_at: BTreeSet<String>,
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
