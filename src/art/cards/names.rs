//! The cards that some words name, one by one or in groups: "JH 10s", "red jacks and the spades".

use super::face::Face;
use crate::engine::Refusal;
use crate::engine::cards::{Card, Colour, Rank, Suit};
use crate::engine::text::printable;

/// With no words, every card.
pub fn named(text: &str) -> Result<Vec<Face>, Refusal> {
    let text = printable(text).replace(',', " and ");
    let is_filler = |word: &str| matches!(word, "" | "the" | "card" | "cards" | "suit");
    let words = text.split([' ', '\n', '-', '_']).map(|typed| (typed, typed.to_lowercase()));
    let (typed, words): (Vec<_>, Vec<_>) = words.filter(|(_, word)| !is_filler(word)).unzip();
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    let (mut faces, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let length = if let [_, "of", _, ..] = words[at..] { 3 } else { 1 };
        let refusal = || unknown(&typed[at..at + length].join(" "));
        let (more, used) = first_phrase(&words[at..]).ok_or_else(refusal)?;
        faces.extend(more);
        at += used;
    }
    Ok(if faces.is_empty() { Face::all() } else { faces })
}

fn unknown(word: &str) -> Refusal {
    Refusal::new(format!(
        "\"{word}\" isn't a card. Write a rank and a suit, as in JH, 10s or \"queen of spades\"; \
         joker, black-joker or back; or a group, as in jacks, hearts, courts or \"red kings\"."
    ))
}

/// What the first few words name, and how many words that takes.
fn first_phrase(words: &[&str]) -> Option<(Vec<Face>, usize)> {
    let card =
        |used: usize| Some((vec![Face::Up(words.get(..used)?.join(" ").parse().ok()?)], used));
    let both = |one, other, used| {
        let (mut faces, other) = (group(one)?, group(other)?);
        faces.retain(|face| other.contains(face));
        (!faces.is_empty()).then_some((faces, used))
    };
    let several = match *words {
        ["and" | "&", ..] => return Some((Vec::new(), 1)),
        [one, "of", other, ..] => return card(3).or_else(|| both(one, other, 3)),
        [one @ ("red" | "black" | "all" | "every" | "whole"), other, ..]
        | [one @ ("spade" | "heart" | "diamond" | "club"), other, ..] => {
            card(2).or_else(|| both(one, other, 2))
        }
        _ => card(2),
    };
    // A group comes first, since "jacks" can also be read as the Jack of S.
    several.or_else(|| Some((group(words.first()?)?, 1))).or_else(|| card(1))
}

fn group(word: &str) -> Option<Vec<Face>> {
    let those = |test: &dyn Fn(Rank, Suit) -> bool| {
        let is_one = |card: &Card| matches!(*card, Card::Suited(rank, suit) if test(rank, suit));
        Card::deck().into_iter().filter(is_one).map(Face::Up).collect()
    };
    // "7s" and "as" are spades, so only a rank in words has a plural.
    let singular = word.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(word);
    Some(match singular {
        "all" | "every" | "whole" | "deck" | "pack" => Face::all(),
        "back" => vec![Face::Back],
        "joker" if word != singular => {
            [Colour::Red, Colour::Black].map(|colour| Face::Up(Card::Joker(colour))).into()
        }
        "red" => those(&|_, suit| suit.colour() == Colour::Red),
        "black" => those(&|_, suit| suit.colour() == Colour::Black),
        "court" | "face" | "picture" | "royal" => those(&|rank, _| rank >= Rank::Jack),
        "number" | "pip" | "spot" => those(&|rank, _| (Rank::Two..=Rank::Ten).contains(&rank)),
        _ => match (Rank::named(&singular.replace("sixe", "six")), Suit::named(word)) {
            (None, None) => return None,
            (wanted, of) => those(&|rank, suit| wanted == Some(rank) || of == Some(suit)),
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cards_are_named_one_by_one_and_in_groups() {
        let cases = [
            ("JH 10s queen of spades BACK", "JH 10S QS back"),
            ("7s as jack hearts ♠A black-joker joker", "7S AS JH AS black-joker joker"),
            ("jacks", "JS JH JD JC"),
            ("all the Sixes", "6S 6H 6D 6C"),
            ("hearts", "AH 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH"),
            ("red kings and black aces, jokers", "KH KD AS AC joker black-joker"),
            ("face cards of clubs", "JC QC KC"),
            ("spade courts", "JS QS KS"),
        ];
        let short = |face| if let Face::Up(card) = face { card.to_string() } else { "back".into() };
        for (words, cards) in cases {
            let faces: Vec<_> = named(words).unwrap().into_iter().map(short).collect();
            assert_eq!(faces.join(" "), cards, "{words}");
        }
        assert_eq!(["", "courts", "number cards"].map(|it| named(it).unwrap().len()), [55, 12, 36]);
    }

    #[test]
    fn an_unknown_word_is_refused_with_the_forms() {
        let refusal = named("JH front").unwrap_err().to_string();
        assert!(["\"front\"", "JH", "back", "jacks"].iter().all(|it| refusal.contains(it)));
        assert!(named("Ace of Cups").unwrap_err().to_string().starts_with("\"Ace of Cups\" isn't"));
    }
}
