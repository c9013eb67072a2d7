//! What a shedding game's rule file says, checked and with its defaults filled in.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::cards::rule_file::{Fault, NamedCards, OneOrMore, SharedRules, by_card};
use crate::engine::cards::{Card, CardSet, Rank};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    #[serde(skip)]
    pub shared: SharedRules,
    #[serde(default)]
    pub deal: Deal,
    #[serde(default)]
    pub play: Play,
    #[serde(default)]
    pub draw: Draw,
    #[serde(default)]
    pub points: Points,
    /// By card.
    #[serde(skip)]
    effects: Vec<OneOrMore<Effect>>,
    #[serde(skip)]
    values: Vec<i16>,
    #[serde(skip)]
    pub wild: CardSet,
    /// The cards that make the next player draw.
    #[serde(skip)]
    pub attacks: CardSet,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Deal {
    /// For the fewest players, for one more, and so on. The last stands for all the rest.
    pub cards: OneOrMore<usize>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Play {
    /// A card may follow another that it is like in any of these ways.
    #[serde(rename = "match")]
    pub likeness: OneOrMore<Likeness>,
    pub cards: BTreeMap<NamedCards, OneOrMore<Effect>>,
    /// Whether a player who is made to draw may hand that on, with more, by a card of the kind.
    pub stack: bool,
    pub wild_on_wild: bool,
    /// Whether the card that starts the waste acts as if the dealer had played it.
    pub starter_acts: bool,
    /// Whether a last card still makes the next player draw.
    pub last_card_acts: bool,
}

impl Default for Play {
    fn default() -> Self {
        Self {
            likeness: OneOrMore(vec![Likeness::Suit, Likeness::Rank]),
            cards: BTreeMap::new(),
            stack: false,
            wild_on_wild: true,
            starter_acts: false,
            last_card_acts: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Likeness {
    Suit,
    Rank,
    #[serde(alias = "color")]
    Colour,
    /// One rank above or below, with the King next to the Ace.
    Neighbour,
    Higher,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub enum Effect {
    /// It follows any card, and its player names a suit.
    Wild,
    Skip,
    Reverse,
    /// Its player has another turn.
    Again,
    /// The next player draws this many, and misses their turn.
    Draw(usize),
}

impl TryFrom<String> for Effect {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let count =
            text.strip_prefix("draw").and_then(|count| count.trim_matches([' ', '-']).parse().ok());
        match (&*text, count) {
            ("wild", _) => Ok(Self::Wild),
            ("skip", _) => Ok(Self::Skip),
            ("reverse", _) => Ok(Self::Reverse),
            ("again", _) => Ok(Self::Again),
            (_, Some(count @ 1..=9)) => Ok(Self::Draw(count)),
            _ => Err(format!(
                "a card can't \"{text}\": it can be \"wild\", \"skip\", \"reverse\", \"again\", or \"draw 1\" to \"draw 9\""
            )),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Draw {
    pub then: AfterDrawing,
    /// Whether a player who could play may draw instead.
    pub freely: bool,
    /// Whether the waste becomes a new stock.
    pub reshuffle: bool,
}

impl Default for Draw {
    fn default() -> Self {
        Self { then: AfterDrawing::Pass, freely: false, reshuffle: true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AfterDrawing {
    Pass,
    /// The player may play, but draws no more.
    Play,
    DrawAgain,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Points {
    /// Any other card counts its number, and a court card ten.
    pub cards: BTreeMap<NamedCards, i16>,
    /// Going out with one of these doubles the hand's points.
    pub doubled_by: OneOrMore<NamedCards>,
}

impl Rules {
    pub fn read(text: &str) -> Result<Self, Fault> {
        let (shared, own) = SharedRules::read(text)?;
        let mut rules = Self { shared, ..own };
        rules.check()?;
        rules.effects = by_card(&rules.play.cards, |_| OneOrMore::default());
        rules.values =
            by_card(&rules.points.cards, |card| card.rank().map_or(0, Rank::number).min(10).into());
        let with = |is_it: fn(&Effect) -> bool| {
            CardSet::ALL.cards().filter(|&card| rules.effects(card).iter().any(is_it)).collect()
        };
        (rules.wild, rules.attacks) =
            (with(|it| *it == Effect::Wild), with(|it| matches!(it, Effect::Draw(_))));
        let fix = "Take it out, or give a card \"draw 2\" under cards.";
        Fault::unless(
            !rules.play.stack || !rules.attacks.is_empty(),
            "play.stack",
            "no card makes anybody draw",
            fix,
        )?;
        Ok(rules)
    }

    fn check(&self) -> Result<(), Fault> {
        let fix =
            "Write [\"suit\", \"rank\"], or some of \"colour\", \"neighbour\" and \"higher\".";
        Fault::unless(
            !self.play.likeness.0.is_empty(),
            "play.match",
            "no card could follow another",
            fix,
        )?;
        let deck = self.shared.cards().len();
        for seats in self.shared.seats() {
            let cards = self.hand_size(seats);
            let problem =
                format!("{deck} cards aren't enough for {seats} hands of {cards} and one to start");
            Fault::unless_within("deal.cards", cards, 1, 25)?;
            Fault::unless(
                seats * cards < deck,
                "deal.cards",
                &problem,
                "Deal fewer, or seat fewer players.",
            )?;
        }
        Ok(())
    }

    pub fn hand_size(&self, seats: usize) -> usize {
        let sizes = &self.deal.cards.0;
        sizes
            .get(seats.saturating_sub(*self.shared.seats().start()))
            .or(sizes.last())
            .copied()
            .unwrap_or(5)
    }

    pub fn effects(&self, card: Card) -> &[Effect] {
        &self.effects[card.index()].0
    }

    /// How many cards this one makes the next player draw.
    pub fn penalty(&self, card: Card) -> usize {
        self.effects(card)
            .iter()
            .map(|it| if let Effect::Draw(count) = it { *count } else { 0 })
            .sum()
    }

    pub fn value(&self, card: Card) -> i32 {
        self.values[card.index()].into()
    }
}
