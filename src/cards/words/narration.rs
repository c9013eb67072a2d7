//! A move in sentences. The piles that cards go between say which verb it takes.

use crate::cards::event::{Manner, Sighting};
use crate::cards::{CardGame, Cards, Change, Event, PileId};
use crate::engine::Seat;
use crate::engine::cards::Card;
use crate::engine::grammar::{count, list};
use crate::playable::{Passage, TextContext};

pub fn narrate<G: CardGame>(cx: &TextContext<Cards<G>>, event: &Event) -> Vec<Passage> {
    let mover = event.seat.unwrap_or(cx.seat);
    let sentence = |change: &Change| match change {
        Change::Moved { manner: Manner::Dealt | Manner::DealtFaceDown, .. } => None,
        Change::Moved { from, to, cards, .. } => {
            let place =
                if cx.audience.on_screen { place_in_words(*to) } else { format!("to {to}") };
            let (seat, words, other) = moving(*from, *to, &named(cards), &place, mover)?;
            Some(told(cx, seat, &words, other))
        }
        Change::TurnedUp { card, .. } => {
            Some(cx.who(mover).does(&format!("[turn] up {}.", named(&[*card]))))
        }
        Change::Told { seat, words, other } => Some(told(cx, *seat, words, *other)),
        Change::Scored { points } => Some(scored(cx, points)),
        _ => None,
    };
    let sentences: Vec<String> = event.changes.iter().filter_map(sentence).collect();
    if sentences.is_empty() { Vec::new() } else { vec![sentences.join(" ").into()] }
}

pub fn scored<G: CardGame>(cx: &TextContext<Cards<G>>, points: &[i32]) -> String {
    let each = cx.audience.roster.seats().zip(points);
    let each = each.map(|(seat, points)| format!("{} {points}", cx.who(seat).name()));
    format!("Points this hand: {}.", list(each, "and"))
}

fn told<G: CardGame>(
    cx: &TextContext<Cards<G>>,
    seat: Seat,
    words: &str,
    other: Option<Seat>,
) -> String {
    let (before, after) = words.split_once("{}").unwrap_or((words, ""));
    let other = other.map(|other| cx.who(other).name().to_owned()).unwrap_or_default();
    format!("{}{other}{}", cx.who(seat).does(before), cx.who(seat).agree(after))
}

/// The full screen doesn't show the piles' typed names.
fn place_in_words(to: PileId) -> String {
    match to {
        PileId::Column(index) => format!("to column {}", usize::from(index) + 1),
        PileId::Cell(_) => "to a free cell".to_owned(),
        _ => "home".to_owned(),
    }
}

/// Who does what, and to whom. `None` where the game must say it, as for a trick that is taken.
fn moving(
    from: PileId,
    to: PileId,
    cards: &str,
    place: &str,
    mover: Seat,
) -> Option<(Seat, String, Option<Seat>)> {
    use PileId::{Cell, Column, Foundation, Hand, Passed, Played, Stock, Waste, Won};
    Some(match (from, to) {
        (Hand(seat), Hand(other)) => (seat, format!("[give] {{}} {cards}."), Some(other)),
        (Passed(other), Hand(seat)) if !cards.ends_with("cards") && cards != "a card" => {
            (seat, format!("[get] {cards} from {{}}."), Some(other))
        }
        (Hand(seat), Passed(_)) if cards != "a card" => (seat, format!("[pass] {cards}."), None),
        (Hand(seat), Won(_)) => (seat, format!("[lay] down {cards}."), None),
        (Hand(seat), Played(_) | Waste) => (seat, format!("[play] {cards}."), None),
        (Stock, Hand(seat)) => (seat, format!("[draw] {cards}."), None),
        (Stock, Waste | Foundation(_)) => (mover, format!("[draw] {cards}."), None),
        (_, Cell(_) | Column(_) | Foundation(_)) => {
            (mover, format!("[move] {cards} {place}."), None)
        }
        _ => return None,
    })
}

/// "the Seven of Hearts", "three Sevens", "2 cards".
fn named(cards: &[Sighting]) -> String {
    let seen: Vec<Card> = cards.iter().filter_map(|card| card.face.card()).collect();
    let rank = seen.first().and_then(|card| card.rank());
    let rank = rank.filter(|&rank| seen.iter().all(|card| card.rank() == Some(rank)));
    match (&seen[..], rank) {
        ([], _) if cards.len() == 1 => "a card".to_owned(),
        _ if seen.len() < cards.len() => count(cards.len(), "card"),
        ([_, _, _, _], Some(rank)) => format!("the four {}", rank.plural()),
        ([first, _, _, _, ..], _) => {
            format!("the {} and {}", first.name(), count(seen.len() - 1, "more card"))
        }
        _ => format!("the {}", list(seen.iter().map(|card| card.name()), "and")),
    }
}
