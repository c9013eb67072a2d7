//! The deals that a player has met, which can't rank or earn anything again.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::SharedFile;
use crate::engine::{Record, Seat};

/// A deal that is still being played for the first time isn't here, but among the saves.
#[derive(Default, Serialize, Deserialize)]
pub struct MetDeals {
    #[serde(default)]
    pub met: BTreeSet<Deal>,
}

impl SharedFile for MetDeals {
    const NAME: &str = "deals";
}

/// The game and its seed, as in `sabre 804600574`, and then whatever else tells it apart.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Deal(String);

impl Deal {
    pub fn of(Record { game, seed, restarts, .. }: &Record) -> Self {
        Self(match restarts {
            0 => format!("{game} {seed}"),
            _ => format!("{game} {seed} restart {restarts}"),
        })
    }

    /// Two players at a network table may share a home.
    pub fn at(self, seat: Seat) -> Self {
        Self(format!("{} seat {seat}", self.0))
    }
}

#[test]
fn a_stored_deal_is_known() {
    let home =
        super::Home::with_data(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures").into());
    let stored = MetDeals::load(&home, &super::Notices::default());
    let is_met = |seed| {
        let record =
            Record::new("sabre", crate::engine::Seed(seed), Vec::new(), Default::default());
        stored.met.contains(&Deal::of(&record))
    };
    assert_eq!([804600574, 804600575].map(is_met), [true, false]);
}
