//! Values that more than one kind of rule file has.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Error, IntoDeserializer};
use serde::{Deserialize, Deserializer};

use crate::engine::cards::{Card, CardName, CardSet, card_words};

/// A card or a group of them, as a file names it: `QS`, `hearts`, `red courts`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct NamedCards {
    /// Larger groups sort first, so that what is said of one card overrides what is of its suit.
    size: Reverse<usize>,
    pub cards: CardSet,
    text: String,
}

impl TryFrom<String> for NamedCards {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut words = card_words(&text);
        words.retain(|word| word != "cards");
        let name = CardName::leading(&words).filter(|(_, length)| *length == words.len());
        let cards: CardSet = name.map(|(name, _)| name.cards()).unwrap_or_default().into();
        if cards.is_empty() {
            return Err(format!(
                "\"{text}\" names no card: write one, such as QS, or a group, such as hearts, \
                 eights, courts or red-kings"
            ));
        }
        Ok(Self { size: Reverse(cards.len()), cards, text: words.join(" ") })
    }
}

impl NamedCards {
    /// The card, if it is only one.
    pub fn card(&self) -> Option<Card> {
        self.cards.cards().next().filter(|_| self.cards.len() == 1)
    }
}

/// As a sentence has it: "the Queen of Spades", "hearts".
impl fmt::Display for NamedCards {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut ranks = self.cards.cards().map(Card::rank);
        let rank = ranks.next().flatten().filter(|&rank| ranks.all(|other| other == Some(rank)));
        match (self.card(), rank) {
            (Some(card), _) => write!(f, "the {}", card.name()),
            (None, Some(rank)) if self.cards.len() == 4 => f.write_str(rank.plural()),
            _ if self.text.ends_with('s') => f.write_str(&self.text),
            _ => write!(f, "{} cards", self.text),
        }
    }
}

/// What a table of named cards says of each card, by its index.
pub fn by_card<T: Clone>(table: &BTreeMap<NamedCards, T>, otherwise: impl Fn(Card) -> T) -> Vec<T> {
    let value = |card| {
        let narrowest = table.iter().rfind(|(name, _)| name.cards.contains(card));
        narrowest.map_or_else(|| otherwise(card), |(_, value)| value.clone())
    };
    CardSet::ALL.cards().map(value).collect()
}

/// A list, which may be written as its only item.
#[derive(Clone, Debug, PartialEq)]
pub struct OneOrMore<T>(pub Vec<T>);

impl<T> Default for OneOrMore<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMore<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = match toml::Value::deserialize(deserializer)? {
            toml::Value::Array(items) => items,
            one => vec![one],
        };
        let read = |item: toml::Value| T::deserialize(item.into_deserializer());
        let items = items.into_iter().map(read).collect::<Result<_, _>>();
        items.map(Self).map_err(|error| D::Error::custom(error.message()))
    }
}

impl<T> OneOrMore<T> {
    /// The items take turns, and start again after the last.
    pub fn in_turn(&self, turn: usize) -> Option<&T> {
        self.0.get(turn % self.0.len().max(1))
    }
}
