//! The flags in a view. A long story sets thousands, so no move spends a string on each.

use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::story::{FactKind, Facts, Story};

/// In JSON, a list of names in the story's order.
#[derive(Clone)]
pub enum Flags {
    /// As the rules have them. They are named only if the view is written out.
    Of(Arc<Story>, Facts),
    /// As they were read back, a name to a line, and looked up at most once.
    Named(String, OnceLock<Facts>),
}

impl Flags {
    /// These flags as facts, with or without the cards and items.
    pub fn facts(&self, story: &Story) -> &Facts {
        match self {
            Self::Of(_, facts) => facts,
            Self::Named(names, facts) => facts.get_or_init(|| {
                // Both are in the story's order, so one pass along each finds them all.
                let mut ids = story.facts.ids();
                names
                    .lines()
                    .filter_map(|name| ids.find(|&id| story.facts[id].name == name))
                    .collect()
            }),
        }
    }
}

impl Serialize for Flags {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Of(story, facts) => {
                let flags = facts
                    .iter()
                    .map(|id| &story.facts[id])
                    .filter(|fact| fact.kind == FactKind::Flag);
                serializer.collect_seq(flags.map(|flag| &flag.name))
            }
            Self::Named(names, _) => serializer.collect_seq(names.lines()),
        }
    }
}

impl<'de> Deserialize<'de> for Flags {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Name<'a>(#[serde(borrow)] Cow<'a, str>);

        let mut lines = String::new();
        for Name(name) in Vec::deserialize(deserializer)? {
            lines.extend([&name, "\n"]);
        }
        Ok(Self::Named(lines, OnceLock::new()))
    }
}
