//! Cards that go together, and kinds of card.

use crate::engine::cards::{Card, Colour, Rank, Suit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    SameRank,
    /// In a row, with the Ace at either end.
    Run,
    Flush,
    Rank(Rank),
    Suit(Suit),
    Colour(Colour),
    Court,
    Any,
}

/// So many cards in a pattern: what follows the "any" of "any run of 4".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Combination {
    pub pattern: Pattern,
    pub size: usize,
}

/// As many as a hand of poker. Larger sets would be too many to list.
pub const LARGEST_COMBINATION: usize = 5;

impl Combination {
    pub fn named(text: &str) -> Option<Self> {
        let (name, count) = text.split_once(" of ").map_or((text, None), |(a, b)| (a, Some(b)));
        let (pattern, usual) = match name {
            "pair" => (Pattern::SameRank, 2),
            "three" => (Pattern::SameRank, 3),
            "run" => (Pattern::Run, 3),
            "flush" => (Pattern::Flush, 3),
            "red" => (Pattern::Colour(Colour::Red), 1),
            "black" => (Pattern::Colour(Colour::Black), 1),
            "court" => (Pattern::Court, 1),
            "card" => (Pattern::Any, 1),
            _ => {
                (Suit::named(name).map(Pattern::Suit).or(Rank::named(name).map(Pattern::Rank))?, 1)
            }
        };
        let can_vary = matches!(pattern, Pattern::Run | Pattern::Flush);
        let size = match count {
            Some(count) => count.parse().ok().filter(|_| can_vary)?,
            None => usual,
        };
        (size == usual || (2..=LARGEST_COMBINATION).contains(&size))
            .then_some(Self { pattern, size })
    }

    /// Every set of these cards that makes it.
    pub fn sets(self, cards: &[Card]) -> Vec<Vec<Card>> {
        let mut sets = subsets(cards, self.size, &|set| self.pattern.could_fit(set, self.size));
        sets.iter_mut().for_each(|set| set.sort_unstable());
        sets
    }
}

impl Pattern {
    pub fn fits(self, cards: &[Card]) -> bool {
        self.could_fit(cards, cards.len())
    }

    /// Whether these could be among `size` cards that fit.
    pub fn could_fit(self, cards: &[Card], size: usize) -> bool {
        let suit = |card: &Card| if let Card::Suited(_, suit) = card { Some(*suit) } else { None };
        let rank = |card: &Card| card.rank();
        let each = |fits: &dyn Fn(&Card) -> bool| cards.iter().all(fits);
        match self {
            Self::SameRank => each(&|card| rank(card).is_some() && rank(card) == rank(&cards[0])),
            Self::Flush => each(&|card| suit(card).is_some() && suit(card) == suit(&cards[0])),
            Self::Run => could_run(cards, size),
            Self::Rank(wanted) => each(&|card| rank(card) == Some(wanted)),
            Self::Suit(wanted) => each(&|card| suit(card) == Some(wanted)),
            Self::Colour(wanted) => each(&|card| suit(card).map(Suit::colour) == Some(wanted)),
            Self::Court => {
                each(&|card| matches!(rank(card), Some(Rank::Jack | Rank::Queen | Rank::King)))
            }
            Self::Any => true,
        }
    }
}

fn could_run(cards: &[Card], size: usize) -> bool {
    let ladder: Vec<_> = Rank::ALL.into_iter().chain([Rank::Ace]).collect();
    let are_on = |rungs: &[Rank]| {
        let is_taken = |&&rung: &&Rank| cards.iter().any(|card| card.rank() == Some(rung));
        rungs.iter().filter(is_taken).count() == cards.len()
    };
    ladder.windows(size.max(1)).any(are_on)
}

/// The sets of a size that are promising as each card is added.
pub fn subsets(
    cards: &[Card],
    size: usize,
    is_promising: &dyn Fn(&[Card]) -> bool,
) -> Vec<Vec<Card>> {
    let mut sets = vec![Vec::new()];
    for &card in cards {
        let short = sets.iter().filter(|set| set.len() < size);
        let grown = short.map(|set| [set, &[card][..]].concat()).filter(|set| is_promising(set));
        sets.extend(grown.collect::<Vec<_>>());
    }
    sets.retain(|set| set.len() == size);
    sets
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deck_has_as_many_of_each_as_counting_says() {
        let count = |name| Combination::named(name).unwrap().sets(&Card::deck()).len();
        // 13 x C(4,2), 13 x C(4,3), 12 starts x 4^3, 4 x C(13,3), 11 starts x 4^4.
        let wanted = [78, 52, 768, 1144, 2816];
        assert_eq!(["pair", "three", "run", "flush", "run of 4"].map(count), wanted);
        assert_eq!(["heart", "3", "red", "court", "card"].map(count), [13, 4, 26, 12, 52]);
    }

    #[test]
    fn a_run_does_not_turn_the_corner() {
        let is_run = |names: [&str; 3]| Pattern::Run.fits(&names.map(|name| name.parse().unwrap()));
        assert!(is_run(["AS", "3H", "2C"]) && is_run(["QS", "KH", "AC"]));
        assert!(!is_run(["KS", "AH", "2C"]) && !is_run(["2S", "2H", "3C"]));
    }
}
