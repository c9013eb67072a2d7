//! The trait that a card game implements.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{CardTable, Change, Dealer, Pile, PileId, View};
use crate::engine::cards::{Card, CardSet};
use crate::engine::{Chance, Choices, Failure, Refusal, Seat, Secrets, Undo};
use crate::playable::{Info, Passage, Rewards, Screen, Text, TextContext};

/// A game of piles and moves. The type itself holds only what everybody knows, such as whose turn
/// it is, and goes whole into every view. The cards are on a [`CardTable`].
///
/// A game needs only the items that have no default. The rest replace a part of what it gets.
pub trait CardGame: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What the settings or a rule file decide.
    type Rules: Send + Sync;
    /// Its text is what a record holds.
    type Move: Clone + Debug + PartialEq + Display + FromStr<Err = Refusal> + Send + Sync;
    /// Usually [`super::CardText`].
    type Text: Text<Cards<Self>> + Hinting;
    /// Usually [`super::CardScreen`].
    type Screen: Screen<Cards<Self>>;

    const INFO: &'static Info;
    const SECRETS: Secrets = Secrets::Private;
    const UNDO: Undo = Undo::Never;
    const REWARDS: Rewards<Cards<Self>> = Rewards::of(Cards::TROPHIES);

    /// See [`crate::playable::Playable::prepare`].
    fn rules(
        choices: &mut Choices,
        seats: usize,
        chance: &mut Chance,
    ) -> Result<Self::Rules, Failure>;

    /// There must be a stock, since every deal starts from it.
    fn piles(rules: &Self::Rules, seats: usize) -> Vec<Pile>;

    fn deck(_rules: &Self::Rules) -> Vec<Card> {
        Card::deck()
    }

    fn deal(dealer: &mut Dealer<Self::Rules>) -> Self;

    /// None for a seat whose turn it isn't. The game is over when no seat has any.
    fn moves(&self, table: &CardTable<Self::Rules>, seat: Seat) -> Vec<Self::Move>;

    /// The move is one of those that [`Self::moves`] lists.
    fn play(&mut self, dealer: &mut Dealer<Self::Rules>, seat: Seat, mv: &Self::Move);

    fn score(&self, table: &CardTable<Self::Rules>, seat: Seat) -> i64;

    /// The seats that stand highest at the end win. `None` loses whatever the others do.
    fn standing(&self, table: &CardTable<Self::Rules>, seat: Seat) -> Option<i64> {
        Some(self.score(table, seat))
    }

    /// Who wins and loses together with a seat.
    fn partner(_table: &CardTable<Self::Rules>, _seat: Seat) -> Option<Seat> {
        None
    }

    /// The side on which the next seat sits.
    fn direction(_rules: &Self::Rules) -> Direction {
        Direction::Left
    }

    /// Whether luck could hardly win a game by these rules, so that a win is worth a trophy.
    fn is_a_test_of_skill(_rules: &Self::Rules) -> bool {
        false
    }

    // For people. None of these sees more than a view.

    /// The rule that a move breaks.
    fn refusal(_view: &View<Self>, _rules: &Self::Rules, mv: &Self::Move) -> String {
        format!("\"{mv}\" isn't a legal move now. Type options to see those that are.")
    }

    /// How a move is made by hand. One that has no gesture gets a button.
    fn gesture(
        _view: &View<Self>,
        _rules: &Self::Rules,
        _seat: Seat,
        _mv: &Self::Move,
    ) -> Option<Gesture> {
        None
    }

    /// The line for a gesture that is no legal move, which is typed so that its refusal is heard.
    fn attempt(card: Card, _count: usize, _from: PileId, _to: Option<PileId>) -> String {
        card.to_string()
    }

    fn captions(_view: &View<Self>, _rules: &Self::Rules) -> Captions {
        Captions::default()
    }

    /// The answer to one of the game's own commands that makes no move.
    fn answer(_cx: &TextContext<Cards<Self>>, _word: &str) -> Option<Vec<Passage>> {
        None
    }

    /// What a newcomer who is to move should be told now. They are told each thing once.
    fn lesson(_view: &View<Self>, _rules: &Self::Rules) -> Option<String> {
        None
    }

    /// A few words on why the computer's choice is good, for a hint.
    fn reason(_view: &View<Self>, _rules: &Self::Rules, _mv: &Self::Move) -> Option<String> {
        None
    }

    // For the computer. These get a table that it has imagined, never the real one.

    /// How well a seat has done when a hand has been played out, in the game's own points.
    fn worth(&self, table: &CardTable<Self::Rules>, seat: Seat) -> f64 {
        self.standing(table, seat).unwrap_or(0) as f64
    }

    /// Whether the cards could lie like this, where the rules alone say more than was seen.
    fn is_possible(&self, _table: &CardTable<Self::Rules>) -> bool {
        true
    }

    /// What a player would do without thinking ahead. The search plays deals out with this.
    fn quick_move<'a>(
        &self,
        _table: &CardTable<Self::Rules>,
        _seat: Seat,
        moves: &'a [Self::Move],
        chance: &mut Chance,
    ) -> Option<&'a Self::Move> {
        chance.pick(moves)
    }

    /// What a beginner would do. The easy computer plays this.
    fn beginners_move<'a>(
        &self,
        table: &CardTable<Self::Rules>,
        seat: Seat,
        moves: &'a [Self::Move],
        chance: &mut Chance,
    ) -> Option<&'a Self::Move> {
        self.quick_move(table, seat, moves, chance)
    }
}

/// The way that play goes round a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Direction {
    #[default]
    #[serde(alias = "clockwise")]
    Left,
    #[serde(alias = "anticlockwise", alias = "counter-clockwise", alias = "counterclockwise")]
    Right,
}

impl Direction {
    pub const fn word(self) -> &'static str {
        match self {
            Self::Left => "left",
            Self::Right => "right",
        }
    }

    pub const fn reversed(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

/// A card game in progress, with all its secrets.
pub struct Cards<G: CardGame> {
    pub game: G,
    pub table: CardTable<G::Rules>,
    pub(super) opening: Vec<Change>,
}

/// A game's text tells its screen which move to point out.
pub trait Hinting {
    fn hinted(&self) -> Option<&str>;
}

/// Cards carried from one pile to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture {
    pub from: PileId,
    pub grip: Grip,
    pub to: PileId,
    /// One click makes the first such move of a card, without asking where it is to go.
    pub is_obvious: bool,
    /// How many such moves are chosen before they are all made, by one line that names their cards.
    pub together: usize,
}

/// Which of a pile's cards a gesture starts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    /// Any of these that it has.
    Cards(CardSet),
    /// The lowest of this many on top. An empty pile can be gripped too.
    Top(usize),
}

impl Gesture {
    pub const fn from_hand(seat: Seat, cards: CardSet, to: PileId) -> Self {
        Self {
            from: PileId::Hand(seat),
            grip: Grip::Cards(cards),
            to,
            is_obvious: false,
            together: 1,
        }
    }

    pub const fn from_top(from: PileId, count: usize, to: PileId) -> Self {
        Self { from, grip: Grip::Top(count), to, is_obvious: false, together: 1 }
    }
}

/// What is written round the cards. Any may be empty.
#[derive(Clone, Debug, Default)]
pub struct Captions {
    /// About the whole table: "Spades are trumps".
    pub status: Vec<String>,
    /// For the seat that is to move: "Pass three cards to the left."
    pub prompt: String,
    /// By seat, up to three short ones each: "2 books".
    pub notes: Vec<Vec<String>>,
}
