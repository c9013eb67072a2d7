//! What a trick-taking game's rule file says, checked and with its defaults filled in.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::values::Values;
use crate::cards::Direction;
use crate::cards::rule_file::{Fault, NamedCards, OneOrMore, SharedRules};
use crate::engine::cards::{CardSet, Suit};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    #[serde(skip)]
    pub shared: SharedRules,
    /// The hands take turns with these.
    #[serde(default)]
    pub trumps: OneOrMore<Trumps>,
    #[serde(default)]
    pub deal: Deal,
    #[serde(default)]
    pub pass: Pass,
    #[serde(default)]
    pub bids: Bids,
    #[serde(default)]
    pub play: Play,
    #[serde(default)]
    pub points: Points,
    /// With no trumps, and then with each suit.
    #[serde(skip)]
    values: Vec<Values>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trumps {
    None,
    /// The next card of the stock, or else the dealer's last.
    Turned,
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

impl Trumps {
    pub const fn suit(self) -> Option<Suit> {
        match self {
            Self::None | Self::Turned => None,
            Self::Spades => Some(Suit::Spades),
            Self::Hearts => Some(Suit::Hearts),
            Self::Diamonds => Some(Suit::Diamonds),
            Self::Clubs => Some(Suit::Clubs),
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Deal {
    /// The hands take turns with these. Empty for as many as the deck allows.
    pub cards: OneOrMore<usize>,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Pass {
    pub cards: usize,
    /// The hands take turns with these. Empty for always to the left.
    pub to: OneOrMore<Way>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Way {
    Left,
    Right,
    Across,
    None,
}

impl Way {
    /// How many seats on, in the order of play, the cards go.
    pub const fn places(self, seats: usize, play: Direction) -> usize {
        match (self, play) {
            (Self::Left, Direction::Left) | (Self::Right, Direction::Right) => 1,
            (Self::Left | Self::Right, _) => seats - 1,
            (Self::Across, _) => seats / 2,
            (Self::None, _) => 0,
        }
    }

    pub const fn words(self) -> &'static str {
        match self {
            Self::Left => "to the left",
            Self::Right => "to the right",
            Self::Across => "across",
            Self::None => "not at all",
        }
    }
}

/// Partners' bids and tricks are added together.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bids {
    pub take: Contract,
    /// Whether the dealer is kept from making the bids add up to the tricks.
    pub hook: bool,
    pub made: i16,
    pub made_each: i16,
    pub failed: i16,
    pub failed_each: i16,
    /// For each trick by which a bid is missed.
    pub missed_by: i16,
    pub overtrick: i16,
    /// Every time that this many overtricks have mounted up, they score `full_bags`.
    pub bags: usize,
    pub full_bags: i16,
    /// Won by a player who bids none and takes none, and lost by one who takes any.
    pub nil: i16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Contract {
    /// Nobody bids.
    #[default]
    None,
    Exactly,
    AtLeast,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Play {
    /// From the highest down. Ranks that it leaves out come after, from the Ace down.
    pub order: OneOrMore<NamedCards>,
    /// In the suit of trumps, these come before that.
    pub trump_order: OneOrMore<NamedCards>,
    pub follow_suit: bool,
    pub must_trump: bool,
    pub must_win: bool,
    /// Whoever holds this card leads it.
    pub first_lead: Option<NamedCards>,
    pub clean_first_trick: bool,
    /// These can't be led until one of them, or of `broken_by`, has been played.
    pub unbroken: Option<NamedCards>,
    pub broken_by: OneOrMore<NamedCards>,
}

impl Default for Play {
    fn default() -> Self {
        Self {
            order: OneOrMore::default(),
            trump_order: OneOrMore::default(),
            follow_suit: true,
            must_trump: false,
            must_win: false,
            first_lead: None,
            clean_first_trick: false,
            unbroken: None,
            broken_by: OneOrMore::default(),
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Points {
    pub cards: BTreeMap<NamedCards, i16>,
    /// What cards score instead, in the suit of trumps.
    pub trumps: BTreeMap<NamedCards, i16>,
    /// If there are any, a hand counts for that of the highest level that its points reach.
    pub levels: BTreeMap<i16, i16>,
    pub trick: i16,
    /// How many of a side's tricks score nothing.
    pub book: usize,
    pub last_trick: i16,
    /// Whether a side that takes every card with points above zero gives them to the others.
    pub moon: bool,
}

impl Rules {
    pub fn read(text: &str) -> Result<Self, Fault> {
        let (shared, own) = SharedRules::read(text)?;
        let mut rules = Self { shared, ..own };
        rules.check()?;
        let trumps = [None].into_iter().chain(Suit::ALL.map(Some));
        rules.values = trumps.map(|trumps| Values::new(&rules, trumps)).collect();
        rules.check_scoring().map(|()| rules)
    }

    fn check_scoring(&self) -> Result<(), Fault> {
        let Self { points, bids, .. } = self;
        let scores = [points.trick, points.last_trick]
            .iter()
            .chain(points.cards.values())
            .chain(points.trumps.values())
            .any(|it| *it != 0);
        let bids_score = [
            bids.made,
            bids.made_each,
            bids.failed,
            bids.failed_each,
            bids.missed_by,
            bids.overtrick,
            bids.nil,
        ] != [0; 7];
        let fix = "Write trick = 1 under [points], or give cards or bids some points.";
        Fault::unless(scores || bids_score, "points", "nothing scores", fix)?;
        let fix = "Write take = \"exactly\" or take = \"at-least\" under [bids].";
        Fault::unless(self.has_bids() || !(bids_score || bids.hook), "bids", "nobody bids", fix)?;
        let fix = "Give some cards points above zero, as in cards = { hearts = 1 }.";
        Fault::unless(
            !points.moon || self.values.iter().any(|values| !values.counters.is_empty()),
            "points.moon",
            "there is no moon to shoot",
            fix,
        )
    }

    fn check(&self) -> Result<(), Fault> {
        let has_trumps = self.trumps.0.iter().any(|trumps| *trumps != Trumps::None);
        let (problem, fix) =
            ("there are no trumps", "Add trumps = \"turned\" above the first [table].");
        Fault::unless(
            has_trumps || self.play.trump_order.0.is_empty(),
            "play.trump_order",
            problem,
            fix,
        )?;
        Fault::unless(has_trumps || self.points.trumps.is_empty(), "points.trumps", problem, fix)?;
        let (seats, deck) = (self.shared.seats(), self.shared.cards());
        let problem = format!("{} cards aren't enough for {} players", deck.len(), seats.end());
        Fault::unless(
            deck.len() >= *seats.end(),
            "deck.without",
            &problem,
            "Leave more cards in.",
        )?;
        for &cards in &self.deal.cards.0 {
            Fault::unless_within("deal.cards", cards, 1, deck.len() / seats.start())?;
        }
        Fault::unless_within("pass.cards", self.pass.cards, 0, 13)?;
        let is_passed = self.pass.cards > 0 || self.pass.to.0.is_empty();
        Fault::unless(is_passed, "pass.to", "no cards are passed", "Add cards = 3 under [pass].")?;
        let is_a_card = |name: &NamedCards| name.card().is_some_and(|card| deck.contains(&card));
        let (problem, fix) = ("first_lead isn't one card of the deck", "Name one, such as \"2C\".");
        Fault::unless(self.play.first_lead.iter().all(is_a_card), "play.first_lead", problem, fix)
    }

    pub fn has_bids(&self) -> bool {
        self.bids.take != Contract::None
    }

    pub fn hand_size(&self, hand: usize, seats: usize, deck: usize) -> usize {
        self.deal.cards.in_turn(hand).copied().unwrap_or(usize::MAX).min(deck / seats)
    }

    pub fn way(&self, hand: usize) -> Way {
        if self.pass.cards == 0 {
            Way::None
        } else {
            self.pass.to.in_turn(hand).copied().unwrap_or(Way::Left)
        }
    }

    pub fn values(&self, trumps: Option<Suit>) -> &Values {
        &self.values[trumps.map_or(0, |suit| 1 + suit as usize)]
    }
}

impl Points {
    /// What a hand of so many points counts for in the game.
    pub fn counted(&self, points: i32) -> i32 {
        let reached = self.levels.iter().rfind(|(least, _)| i32::from(**least) <= points);
        if self.levels.is_empty() { points } else { reached.map_or(0, |(_, &it)| it.into()) }
    }
}

impl Play {
    pub fn breakers(&self) -> CardSet {
        self.unbroken.iter().chain(&self.broken_by.0).fold(CardSet::NONE, |all, it| all | it.cards)
    }
}
