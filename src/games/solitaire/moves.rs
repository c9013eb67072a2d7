//! A solitaire's moves, and the rules that each must keep.

use std::fmt;
use std::str::FromStr;

use super::rules::{DrawTo, Goal, Moving, Rules, follows_in_suit, number};
use crate::cards::{PileId, Visible};
use crate::engine::Refusal;
use crate::engine::cards::Card;

/// Written `draw`, `t3 f1`, or with a count for several cards, `t3 t5 4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Draw,
    /// Where cards leave in pairs, `to` may be the pile of the other card.
    Carry {
        from: PileId,
        to: PileId,
        count: usize,
    },
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Draw => f.write_str("draw"),
            Self::Carry { from, to, count: 1 } => write!(f, "{from} {to}"),
            Self::Carry { from, to, count } => write!(f, "{from} {to} {count}"),
        }
    }
}

impl FromStr for Move {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<Self, Refusal> {
        let wrong =
            || Refusal::new("Type a card, as in 7h or 7h on 8s; two piles, as in t3 t5; or draw.");
        let (from, to, count) = match line.split(' ').collect::<Vec<_>>()[..] {
            ["draw"] => return Ok(Self::Draw),
            [from, to] => (from, to, 1),
            [from, to, count] => (from, to, count.parse().map_err(|_| wrong())?),
            _ => return Err(wrong()),
        };
        Ok(Self::Carry {
            from: from.parse().map_err(|_| wrong())?,
            to: to.parse().map_err(|_| wrong())?,
            count,
        })
    }
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Broken {
    NoSuchPile(PileId),
    SamePile,
    NoCards,
    Covered(Card),
    StaysHome,
    OneAtATime,
    NotARun,
    TooLong { most: usize },
    CellIsFull,
    DoesNotBuild(Card, Card),
    DoesNotFill(Card),
    NotNext(Card),
    NotAPair(Card, Card),
    NothingToDraw,
    EmptyColumn,
}

/// The rules, and the cards that can be seen. No move's legality depends on any other.
pub struct Judge<'a, T> {
    pub rules: &'a Rules,
    pub table: &'a T,
    /// How often the waste has been turned over.
    pub redeals: usize,
}

fn keep(holds: bool, otherwise: Broken) -> Result<(), Broken> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl<T: Visible> Judge<'_, T> {
    pub fn check(&self, mv: Move) -> Result<(), Broken> {
        let Move::Carry { from, to, count } = mv else { return self.check_draw() };
        let card = self.check_lift(from, count, to)?;
        keep(from != to, Broken::SamePile)?;
        match to {
            PileId::Foundation(_) if self.rules.foundations().any(|it| it == to) => {
                keep(!from.is_like(to), Broken::StaysHome)?;
                self.check_home(card, from, count, to)
            }
            _ if self.rules.sources().all(|it| it != to) => Err(Broken::NoSuchPile(to)),
            _ if self.rules.is_a_pair(self.table, to) => {
                let other = self.check_lift(to, 1, from)?;
                keep(count == 1, Broken::OneAtATime)?;
                keep(
                    number(card) + number(other) == self.rules.foundations.total,
                    Broken::NotAPair(card, other),
                )
            }
            PileId::Column(_) => self.check_build(card, count, to),
            PileId::Cell(_) => {
                keep(count == 1, Broken::OneAtATime)?;
                keep(!matches!(from, PileId::Foundation(_)), Broken::StaysHome)?;
                keep(!from.is_like(to), Broken::SamePile)?;
                keep(self.table.count(to) == 0, Broken::CellIsFull)
            }
            _ => Err(Broken::NoSuchPile(to)),
        }
    }

    /// The lowest of the cards, if they may be picked up together.
    pub fn check_lift(&self, from: PileId, count: usize, to: PileId) -> Result<Card, Broken> {
        let Self { rules, table, .. } = self;
        let is_home = rules.foundations().any(|it| it == from);
        keep(is_home || rules.sources().any(|it| it == from), Broken::NoSuchPile(from))?;
        let lowest = count.checked_sub(1).and_then(|depth| table.at_depth(from, depth));
        let lowest = lowest.ok_or(Broken::NoCards)?;
        keep(!is_home || rules.foundations.take_back, Broken::StaysHome)?;
        keep(
            rules.covers(from).iter().all(|&over| table.count(over) == 0),
            Broken::Covered(lowest),
        )?;
        // A whole suit goes home together, however other cards move.
        if count > 1
            && !(rules.foundations.build == Goal::WholeSuits && matches!(to, PileId::Foundation(_)))
        {
            let is_column = matches!(from, PileId::Column(_));
            keep(is_column && rules.columns.moving != Moving::One, Broken::Covered(lowest))?;
            keep(
                self.is_run(from, count, |card, under| rules.moves_with(card, under)),
                Broken::NotARun,
            )?;
        }
        Ok(lowest)
    }

    fn is_run(&self, pile: PileId, count: usize, follows: impl Fn(Card, Card) -> bool) -> bool {
        let card = |depth| self.table.at_depth(pile, depth);
        (1..count).all(|depth| {
            card(depth - 1).zip(card(depth)).is_some_and(|(it, under)| follows(it, under))
        })
    }

    fn check_home(&self, card: Card, from: PileId, count: usize, to: PileId) -> Result<(), Broken> {
        let (rules, top) = (self.rules, self.table.at_depth(to, 0));
        keep(count == 1 || rules.foundations.build == Goal::WholeSuits, Broken::Covered(card))?;
        let fits = match rules.foundations.build {
            Goal::UpInSuit => top.map_or(number(card) == 1, |top| follows_in_suit(card, top)),
            Goal::UpOrDown => top.is_none_or(|top| rules.are_neighbours(card, top)),
            Goal::Pairs => number(card) == rules.foundations.total,
            Goal::WholeSuits => {
                let is_whole = count == rules.deck.ranks && matches!(from, PileId::Column(_));
                is_whole
                    && top.is_none()
                    && self.is_run(from, count, |it, under| follows_in_suit(under, it))
            }
        };
        keep(fits, Broken::NotNext(card))
    }

    fn check_build(&self, card: Card, count: usize, to: PileId) -> Result<(), Broken> {
        let Self { rules, table, .. } = self;
        match table.at_depth(to, 0) {
            Some(under) => keep(rules.builds_on(card, under), Broken::DoesNotBuild(card, under))?,
            None => keep(rules.fills(card), Broken::DoesNotFill(card))?,
        }
        if count == 1 {
            return Ok(());
        }
        let is_spare = |pile: &PileId| *pile != to && table.count(*pile) == 0;
        let most = rules.longest_move(
            rules.cells().filter(is_spare).count(),
            rules.columns().filter(is_spare).count(),
        );
        keep(count <= most, Broken::TooLong { most })
    }

    fn check_draw(&self) -> Result<(), Broken> {
        let Self { rules, table, redeals } = self;
        if table.count(PileId::Stock) == 0 {
            let may_redeal = rules.stock.redeals.0.is_none_or(|most| *redeals < most.into());
            return keep(may_redeal && table.count(PileId::Waste) > 0, Broken::NothingToDraw);
        }
        let must_fill =
            rules.must_fill_before_dealing(rules.columns().map(|it| table.count(it)).sum());
        keep(
            !must_fill || rules.columns().all(|column| table.count(column) > 0),
            Broken::EmptyColumn,
        )
    }

    pub fn is_won(&self) -> bool {
        self.piles_to_clear().all(|pile| self.table.count(pile) == 0)
    }

    /// How many must still be cleared for a win.
    pub fn cards_left(&self) -> usize {
        self.piles_to_clear().map(|pile| self.table.count(pile)).sum()
    }

    fn piles_to_clear(&self) -> impl Iterator<Item = PileId> {
        let has_more = self.rules.needs_every_card() || self.rules.stock.to == DrawTo::Columns;
        let more = [PileId::Stock, PileId::Waste].into_iter().filter(move |_| has_more);
        self.rules.columns().chain(self.rules.cells()).chain(more)
    }

    /// Every legal move. Of those from one pile, the most natural comes first.
    pub fn moves(&self) -> Vec<Move> {
        if self.is_won() {
            return Vec::new();
        }
        let rules = self.rules;
        let mut moves = Vec::from_iter(self.check_draw().ok().map(|()| Move::Draw));
        let homes = rules.foundations().filter(|_| rules.foundations.take_back);
        for from in rules.sources().chain(homes) {
            let first = moves.len();
            let can_lift = |count: &usize| self.check_lift(from, *count, PileId::Stock).is_ok();
            let whole_suit = Some(rules.deck.ranks)
                .filter(|it| rules.foundations.build == Goal::WholeSuits && !can_lift(it));
            for count in (1..).take_while(can_lift).chain(whole_suit) {
                let carry = |to| Move::Carry { from, to, count };
                let places = rules.foundations().chain(rules.sources());
                moves.extend(places.map(carry).filter(|&mv| self.check(mv).is_ok()));
            }
            moves[first..].sort_by_key(|&mv| self.preference(mv));
        }
        moves
    }

    fn preference(&self, mv: Move) -> (Place, std::cmp::Reverse<usize>) {
        let Move::Carry { from, to, count } = mv else {
            return (Place::Home, std::cmp::Reverse(0));
        };
        let suit = |pile, depth| self.table.at_depth(pile, depth).and_then(Card::suit);
        let place = match to {
            PileId::Foundation(_) => Place::Home,
            PileId::Cell(_) => Place::Cell,
            _ if suit(to, 0) == suit(from, count - 1) => Place::OnItsSuit,
            _ if self.table.count(to) > 0 => Place::OnACard,
            _ if from.is_like(to) && self.table.count(from) == count => Place::NoBetter,
            _ => Place::EmptyColumn,
        };
        (place, std::cmp::Reverse(count))
    }
}

/// Where a card would go, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Home,
    OnItsSuit,
    OnACard,
    EmptyColumn,
    Cell,
    NoBetter,
}
