//! The flags in a view. A long story sets thousands, so no move spends a string on each.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};

use super::story::{FactKind, Facts, Story};

/// In JSON, a list of names in the story's order.
#[derive(Clone, Deserialize)]
#[serde(from = "Vec<String>")]
pub enum Flags {
    /// As the rules have them. They are named only if the view is written out.
    Of(Arc<Story>, Facts),
    /// As they were read back.
    Named(Vec<String>),
}

impl Flags {
    /// These flags as facts, with or without the cards and items.
    pub fn facts(&self, story: &Story) -> Facts {
        match self {
            Self::Of(_, facts) => facts.clone(),
            Self::Named(names) => {
                story.facts.ids().filter(|&id| names.contains(&story.facts[id].name)).collect()
            }
        }
    }
}

impl From<Vec<String>> for Flags {
    fn from(names: Vec<String>) -> Self {
        Self::Named(names)
    }
}

impl Serialize for Flags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Of(story, facts) => {
                let facts = facts.iter().map(|id| &story.facts[id]);
                let flags = facts.filter(|fact| fact.kind == FactKind::Flag);
                serializer.collect_seq(flags.map(|flag| &flag.name))
            }
            Self::Named(names) => names.serialize(serializer),
        }
    }
}
