//! The flags in a view. A long story sets thousands, so no move spends a string on each.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::story::{FactKind, Position, Story};

/// In JSON, a list of names in the story's order.
#[derive(Clone, Deserialize)]
#[serde(from = "Vec<String>")]
pub enum Flags {
    /// With all else that the rules know, which would give the deal away. Only the flags are written.
    Of(Arc<Story>, Position),
    /// As they were read back.
    Named(Vec<String>),
}

impl From<Vec<String>> for Flags {
    fn from(names: Vec<String>) -> Self {
        Self::Named(names)
    }
}

impl Serialize for Flags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Of(story, at) => {
                let facts = at.facts.iter().map(|id| &story.facts[id]);
                let flags = facts.filter(|fact| fact.kind == FactKind::Flag);
                serializer.collect_seq(flags.map(|flag| &flag.name))
            }
            Self::Named(names) => names.serialize(serializer),
        }
    }
}
