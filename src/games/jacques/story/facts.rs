//! What can be true in a story.

use super::{Id, Span};
use crate::engine::cards::Card;

/// A card held, an item carried or a flag set.
pub struct Fact {
    pub name: String,
    pub kind: FactKind,
    /// Where it is first made true.
    pub given_at: Option<Span>,
    /// Where the first condition asks about it.
    pub asked_at: Option<Span>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FactKind {
    Card(Card),
    Item,
    Flag,
    /// That an outcome with `once` has happened. No author can name it.
    Once,
    /// That a question is waiting for its answer. No author can name that either.
    Question,
}

impl FactKind {
    pub fn card(self) -> Option<Card> {
        if let Self::Card(card) = self { Some(card) } else { None }
    }

    pub fn is_holdable(self) -> bool {
        matches!(self, Self::Card(_) | Self::Item)
    }
}

/// The facts that are true, a bit each. The checker keeps millions of these, so the first 64
/// need no allocation, and equal sets are equal bit for bit.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Facts {
    first: u64,
    rest: Box<[u64]>,
}

impl Facts {
    pub fn has(&self, fact: Id<Fact>) -> bool {
        let word = match fact.index() / 64 {
            0 => self.first,
            word => self.rest.get(word - 1).copied().unwrap_or(0),
        };
        word >> (fact.index() % 64) & 1 == 1
    }

    pub fn set(&mut self, fact: Id<Fact>, is_true: bool) {
        if self.has(fact) == is_true {
            return;
        }
        let (word, bit) = (fact.index() / 64, 1 << (fact.index() % 64));
        if word == 0 {
            self.first ^= bit;
            return;
        }
        let mut rest = std::mem::take(&mut self.rest).into_vec();
        rest.resize(rest.len().max(word), 0);
        rest[word - 1] ^= bit;
        rest.truncate(rest.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));
        self.rest = rest.into();
    }

    pub fn iter(&self) -> impl Iterator<Item = Id<Fact>> {
        let words = std::iter::once(&self.first).chain(&self.rest).enumerate();
        words.flat_map(|(index, &word)| {
            let lowest_cleared = |left: &u64| Some(left & left.wrapping_sub(1));
            let steps = std::iter::successors(Some(word), lowest_cleared);
            let steps = steps.take_while(|&left| left != 0);
            steps.map(move |left| Id::at(64 * index + left.trailing_zeros() as usize))
        })
    }
}

impl FromIterator<Id<Fact>> for Facts {
    fn from_iter<I: IntoIterator<Item = Id<Fact>>>(ids: I) -> Self {
        let mut words = vec![0];
        for index in ids.into_iter().map(Id::index) {
            words.resize(words.len().max(index / 64 + 1), 0);
            words[index / 64] |= 1 << (index % 64);
        }
        Self { first: words[0], rest: words[1..].into() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_that_grew_and_shrank_equals_one_that_never_grew() {
        let mut facts: Facts = [3, 64, 700].map(Id::at).into_iter().collect();
        assert_eq!(facts.iter().map(Id::index).collect::<Vec<_>>(), [3, 64, 700]);
        facts.set(Id::at(700), false);
        assert!(facts == [3, 64].map(Id::at).into_iter().collect());
    }
}
