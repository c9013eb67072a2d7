//! Finding cards in a line, named in full or in part: "spade ace", `A♠`, "the red one", "queen".

use super::words::Word;
use crate::engine::cards::{Card, Colour, Rank, Suit};

/// As much of a card as was said.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Description {
    rank: Option<Rank>,
    suit: Option<Suit>,
    colour: Option<Colour>,
    is_joker: bool,
}

impl Description {
    pub fn of(card: Card) -> Self {
        match card {
            Card::Suited(rank, suit) => {
                Self { rank: Some(rank), suit: Some(suit), ..Self::default() }
            }
            Card::Joker(colour) => Self { colour: Some(colour), is_joker: true, ..Self::default() },
        }
    }

    pub fn fits(self, card: Card) -> bool {
        let (suit, colour) = match card {
            Card::Suited(_, suit) => (Some(suit), suit.colour()),
            Card::Joker(colour) => (None, colour),
        };
        self.rank.is_none_or(|rank| card.rank() == Some(rank))
            && self.suit.is_none_or(|said| suit == Some(said))
            && self.colour.is_none_or(|said| said == colour)
            && (!self.is_joker || suit.is_none())
    }

    /// The card, if it was named in full.
    pub fn card(self) -> Option<Card> {
        let joker = self.is_joker.then(|| Card::Joker(self.colour.unwrap_or(Colour::Red)));
        joker.or(self.rank.zip(self.suit).map(|(rank, suit)| Card::Suited(rank, suit)))
    }

    /// Whether all that was said is "card".
    pub fn is_blank(self) -> bool {
        self == Self::default()
    }

    /// Adds what one more word says, unless that much has been said already.
    fn and(self, word: &Word, next: Option<&str>) -> Option<Self> {
        let text = word.text.as_str();
        let is_open = self.card().is_none();
        let singular = text.strip_suffix('s').unwrap_or(text);
        // One letter is a rank only in "Q of hearts".
        let is_letter = text.len() == 1 && text.starts_with(char::is_alphabetic);
        if let Some(suit) = Suit::named(text).filter(|_| !is_letter) {
            (is_open && self.suit.is_none()).then_some(Self { suit: Some(suit), ..self })
        } else if let Some(card) = code(text, next) {
            self.is_blank().then(|| Self::of(card))
        } else if let Some(rank) = Rank::named(text).filter(|_| !is_letter || next == Some("of")) {
            (is_open && self.rank.is_none()).then_some(Self { rank: Some(rank), ..self })
        } else if singular == "joker" {
            (self.rank.is_none() && self.suit.is_none()).then_some(Self { is_joker: true, ..self })
        } else {
            let colours = [("red", Colour::Red), ("black", Colour::Black)];
            let colour = colours.into_iter().find(|(name, _)| *name == text)?.1;
            self.is_blank().then_some(Self { colour: Some(colour), ..self })
        }
    }
}

/// Reads `qh`, `10s` and `a♠`. "As" and "ah" are cards only where a noun could stand.
fn code(text: &str, next: Option<&str>) -> Option<Card> {
    let is_short = text.chars().count() <= 3 && !text.starts_with(['s', 'h', 'd', 'c', 't']);
    let has_suit = || text.split_inclusive(|_| true).any(|sign| Suit::named(sign).is_some());
    let is_english = matches!(text, "as" | "ah" | "ad");
    let ends_noun = next.is_none_or(|next| ["at", "to", "on", "in", "card"].contains(&next));
    (is_short && has_suit() && (!is_english || ends_noun)).then(|| text.parse().ok()).flatten()
}

/// The card that the words start with, and how many of them it takes.
pub fn leading_card(words: &[Word]) -> (Description, usize) {
    let (mut description, mut length) = (Description::default(), 0);
    for (at, word) in
        words.iter().enumerate().take_while(|(at, word)| *at == 0 || !word.has_article)
    {
        let next = words.get(at + 1).map(|next| next.text.as_str());
        if let Some(fuller) = description.and(word, next) {
            description = fuller;
            // A colour alone is no card.
            length = if fuller == (Description { colour: fuller.colour, ..Description::default() })
            {
                0
            } else {
                at + 1
            };
        } else if matches!(&*word.text, "card" | "cards") || word.text == "one" && at > 0 {
            return (description, at + 1);
        } else if word.text != "of" || length == 0 {
            break;
        }
    }
    (description, length)
}
