//! Go Fish: a whole card game in one file, to read and to copy. The rules are in [`RULES`].
//!
//! It has piles, a deal, moves, what a move does and a score. Everything else comes from `cards`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::art::{Drawing, Tone};
use crate::cards::PileId::{Hand, Stock, Won};
use crate::cards::screen::{CHOOSE, PLAY};
use crate::cards::words::REVIEW;
use crate::cards::{
    Captions, CardGame, CardScreen, CardTable, CardText, Dealer, Gesture, Pile, Sorting, View,
};
use crate::engine::cards::{CardName, CardSet, Rank, card_words};
use crate::engine::grammar::count;
use crate::engine::{Chance, Choices, Failure, Refusal, Seat};
use crate::playable::{Command, Info, Ranking, Seating};

const RULES: &str = "\
Collect books: all four cards of a rank. Two or three players get seven cards each, and more get \
five. The rest are the stock.

On your turn, ask another player for a rank that you hold. They must give you every card of it \
that they have, and you ask again. If they have none, they say \"Go fish!\" and you draw a card. \
If it is of the rank that you asked for, you show it and ask again. Otherwise the player on your \
left is next.

A book is laid down at once. A player whose hand is empty draws a card, while the stock lasts. \
When all thirteen books are down, whoever has the most wins.";

/// What everybody knows besides the cards.
#[derive(Clone, Serialize, Deserialize)]
pub struct GoFish {
    asker: Seat,
}

/// Written `ask 2 7`: the seat, and then the rank.
#[derive(Clone, Debug, PartialEq)]
pub struct Ask(Seat, Rank);

impl fmt::Display for Ask {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "ask {} {}", self.0, self.1.symbol())
    }
}

impl FromStr for Ask {
    type Err = Refusal;

    fn from_str(line: &str) -> Result<Self, Refusal> {
        let mut words = card_words(line);
        words.retain(|word| word != "ask" && word != "for");
        let read = || {
            let (seat, rank) = words.split_first()?;
            let (name, _) = CardName::leading(rank).filter(|(_, length)| *length == rank.len())?;
            Some(Self(seat.parse::<u8>().ok()?.try_into().ok()?, name.rank()?))
        };
        read().ok_or(Refusal::new("Name a player and a rank, as in ask 2 7 or ask Rosa for kings."))
    }
}

impl CardGame for GoFish {
    type Rules = ();
    type Move = Ask;
    type Text = CardText<Self>;
    type Screen = CardScreen;

    const INFO: &'static Info = &Info {
        id: "go-fish",
        name: "Go Fish",
        blurb: "Ask for cards, and remember who has what.",
        playing_time: "5-10 min",
        accent: Tone::Cyan,
        emblem: Drawing {
            unicode: &["╭7♥╭7♠─╮    ○ ° ", "│  │ ♠ │  ><(((°>", "╰──╰───╯ ~~~~~~~~"],
            ascii: &[".7H.7S-.    o . ", "|  | ^ |  ><(((o>", "'--'---' ~~~~~~~~"],
        },
        rules: RULES,
        seating: Seating::Anyone(2..=6),
        levels: crate::cards::computer::RATINGS,
        ranking: Ranking {
            heading: "Books",
            words: |it| count(it as usize, "book"),
            ..Info::USUAL.ranking
        },
        commands: &[
            Command::play("ask PLAYER RANK", "ask for cards, as in ask 2 7 or ask Rosa for kings"),
            CHOOSE,
            PLAY,
            REVIEW,
        ],
        afterwards: &["review"],
        ..Info::USUAL
    };

    fn rules(_: &mut Choices, _seats: usize, _: &mut Chance) -> Result<(), Failure> {
        Ok(())
    }

    fn piles(_rules: &(), seats: usize) -> Vec<Pile> {
        let own = |seat| [Pile::private(Hand(seat), Sorting::ByRank), Pile::face_up(Won(seat))];
        Seat::all(seats).flat_map(own).chain([Pile::face_down(Stock)]).collect()
    }

    fn deal(dealer: &mut Dealer<()>) -> Self {
        dealer.gather();
        for seat in dealer.seats() {
            dealer.deal(Hand(seat), if dealer.seat_count() <= 3 { 7 } else { 5 });
            lay_down_books(dealer, seat);
        }
        Self { asker: Seat::FIRST }
    }

    fn moves(&self, table: &CardTable<()>, seat: Seat) -> Vec<Ask> {
        if seat != self.asker {
            return Vec::new();
        }
        let mut ranks: Vec<_> = table.cards(Hand(seat)).iter().filter_map(|it| it.rank()).collect();
        ranks.dedup();
        let others = table.seats().filter(|&other| other != seat && table.count(Hand(other)) > 0);
        others.flat_map(|other| ranks.iter().map(move |&rank| Ask(other, rank))).collect()
    }

    fn play(&mut self, dealer: &mut Dealer<()>, seat: Seat, &Ask(other, rank): &Ask) {
        let wanted = CardSet::of_rank(rank);
        dealer.tell_of(seat, format_args!("[ask] {{}} for {}.", rank.plural()), other);
        dealer.call(seat, format_args!("Any {}?", rank.plural()));
        dealer.shows_some(Hand(seat), wanted);
        let is_held = !(dealer.set(Hand(other)) & wanted).is_empty();
        dealer.pick_openly(Hand(other), Hand(seat), wanted);
        dealer.shows_none(Hand(other), wanted);
        let goes_again = is_held || go_fishing(dealer, seat, other, wanted);

        lay_down_books(dealer, seat);
        for seat in [seat, other] {
            if dealer.count(Hand(seat)) == 0 {
                dealer.lift(Stock, Hand(seat), 1);
            }
        }
        let mut next = (usize::from(!goes_again)..=Seat::MOST).map(|by| dealer.left_of(seat, by));
        self.asker = next.find(|&next| dealer.count(Hand(next)) > 0).unwrap_or(seat);
    }

    fn score(&self, table: &CardTable<()>, seat: Seat) -> i64 {
        table.count(Won(seat)) as i64 / 4
    }

    fn refusal(view: &View<Self>, _rules: &(), &Ask(other, rank): &Ask) -> String {
        if view.hand().all(|card| card.rank() != Some(rank)) {
            format!("You have no {}. Ask for a rank that you hold.", rank.plural())
        } else if view.seat == Some(other) {
            format!("Seat {other} is your own. Ask somebody else.")
        } else {
            format!("Nobody in seat {other} has any cards. Ask somebody else.")
        }
    }

    fn gesture(
        _: &View<Self>,
        _rules: &(),
        seat: Seat,
        &Ask(other, rank): &Ask,
    ) -> Option<Gesture> {
        Some(Gesture::from_hand(seat, CardSet::of_rank(rank), Hand(other)))
    }

    fn captions(view: &View<Self>, _rules: &()) -> Captions {
        let books = |seat| {
            let ranks = view.cards(Won(seat)).step_by(4).filter_map(|card| card.rank());
            let ranks: Vec<&str> = ranks.map(Rank::symbol).collect();
            let rows = ranks.chunks(5).map(|some| some.join(" "));
            [count(ranks.len(), "book")].into_iter().chain(rows).collect()
        };
        let notes = Seat::all(view.scores.len()).map(books).collect();
        Captions { notes, prompt: "Ask for a rank that you hold.".to_owned(), status: Vec::new() }
    }

    /// Asks for what is there, in the deal that the computer has imagined.
    fn quick_move<'a>(
        &self,
        table: &CardTable<()>,
        _seat: Seat,
        moves: &'a [Ask],
        chance: &mut Chance,
    ) -> Option<&'a Ask> {
        let is_there =
            |ask: &&Ask| table.cards(Hand(ask.0)).iter().any(|it| it.rank() == Some(ask.1));
        let (earlier, later) = moves.split_at(chance.below(moves.len()));
        let mut tried = later.iter().chain(earlier).take(2);
        tried.find(is_there).or(later.first())
    }

    /// Four of a kind would have been laid down.
    fn is_possible(&self, table: &CardTable<()>) -> bool {
        table.seats().all(|seat| books(table.set(Hand(seat))).next().is_none())
    }
}

/// Whether the card that is drawn is one of those that were asked for.
fn go_fishing(dealer: &mut Dealer<()>, seat: Seat, other: Seat, wanted: CardSet) -> bool {
    dealer.tell(other, "[say] \"Go fish!\"");
    dealer.call(other, "Go fish!");
    let is_lucky = dealer.top(Stock).is_some_and(|card| wanted.contains(card));
    if is_lucky {
        dealer.lift_openly(Stock, Hand(seat));
    } else {
        dealer.shows_none_on_top(Stock, wanted);
        dealer.lift(Stock, Hand(seat), 1);
    }
    is_lucky
}

fn lay_down_books(dealer: &mut Dealer<()>, seat: Seat) {
    for book in books(dealer.set(Hand(seat))) {
        dealer.pick(Hand(seat), Won(seat), book);
    }
}

fn books(hand: CardSet) -> impl Iterator<Item = CardSet> {
    Rank::ALL.into_iter().map(CardSet::of_rank).filter(move |&book| hand & book == book)
}
