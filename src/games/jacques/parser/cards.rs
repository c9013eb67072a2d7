//! Cards that are named together: "the Six and the Nine", "a run", "my sevens".

use std::ops::Range;

use super::attempt::Attempt;
use super::meaning::{Meaning, Move};
use super::referent::Referent;
use super::situation::Situation;
use super::written::written;
use crate::engine::cards::{Card, CardName, Rank, Suit};
use crate::engine::grammar::list;
use crate::games::jacques::language::{Basic, Blank, Class, Noun, Role, WordSet, stem};
use crate::games::jacques::story::{LARGEST_COMBINATION, Pattern, subsets};

/// The words for several cards, each with its pattern and perhaps its size.
const GROUPS: [(&str, Pattern, Option<usize>); 8] = [
    ("pair", Pattern::SameRank, Some(2)),
    ("triple", Pattern::SameRank, Some(3)),
    ("trio", Pattern::SameRank, Some(3)),
    ("kind", Pattern::SameRank, None),
    ("run", Pattern::Run, None),
    ("sequence", Pattern::Run, None),
    ("straight", Pattern::Run, None),
    ("flush", Pattern::Flush, None),
];

#[derive(Clone, Default)]
pub struct Group {
    /// One for each card, if they were named one by one.
    pub named: Vec<CardName>,
    pub patterns: Vec<Pattern>,
    pub size: Option<usize>,
}

impl Group {
    pub fn fits(&self, cards: &[Card]) -> bool {
        if self.named.len() > 1 {
            return self.named.len() == cards.len() && can_match(&self.named, cards);
        }
        let is_long = |pattern: &Pattern| matches!(pattern, Pattern::Run | Pattern::Flush);
        let fewest = if self.patterns.iter().any(is_long) { 3 } else { 2 };
        self.size.map_or(cards.len() >= fewest, |size| cards.len() == size)
            && self.patterns.iter().all(|pattern| pattern.fits(cards))
    }

    /// The most cards of a hand that it could be.
    pub fn among(&self, hand: &[Card]) -> Option<Vec<Card>> {
        let is_named =
            |card: &Card| self.named.len() < 2 || self.named.iter().any(|said| said.fits(*card));
        let hand: Vec<_> = hand.iter().copied().filter(is_named).collect();
        let sets = |size| {
            let is_promising = |set: &[Card]| {
                self.named.len() > 1
                    || self.patterns.iter().all(|pattern| pattern.could_fit(set, size))
            };
            subsets(&hand, size, &is_promising)
        };
        let sizes = (2..=LARGEST_COMBINATION)
            .filter(|&size| self.named.len() < 2 || size == self.named.len());
        sizes.rev().flat_map(sets).find(|set| self.fits(set))
    }

    pub fn label(&self, hand: &[Card]) -> String {
        list(self.among(hand).iter().flatten().map(|card| format!("the {}", card.name())), "and")
    }

    /// What to say to a player who has no such cards.
    pub fn lack(&self) -> &'static str {
        match (&self.named[..], &self.patterns[..], self.size) {
            ([_, _, ..], ..) => "You are not holding all of those.",
            (_, [Pattern::Run], _) => "You have no run: that takes three cards in a row.",
            (_, [Pattern::Flush], _) => "You have no flush: that takes three cards of one suit.",
            (_, [Pattern::SameRank], Some(2)) => {
                "You have no pair: that takes two cards of one rank."
            }
            _ => "You hold no such cards.",
        }
    }
}

/// Whether each description can have a card of its own.
fn can_match(named: &[CardName], cards: &[Card]) -> bool {
    let Some((first, rest)) = named.split_first() else { return true };
    let without = |at: usize| [&cards[..at], &cards[at + 1..]].concat();
    (0..cards.len()).any(|at| first.fits(cards[at]) && can_match(rest, &without(at)))
}

impl Group {
    /// Adds what a noun says about the cards. `None` if it is about something else.
    fn add(&mut self, noun: &Noun, referent: &Referent, here: &Situation) -> Option<()> {
        let last = &noun.head()[0];
        let singular = Some(stem(&last.text)).filter(|&singular| singular != last.text);
        // "Three hearts" is the Three of Hearts to whoever holds it.
        let is_count = noun.name().len() == 1 || noun.name().len() == 2 && !referent.is_held(here);
        match (
            GROUPS.iter().find(|group| group.0 == last.text),
            singular.and_then(Rank::named),
            singular.and(Suit::named(&last.text)),
        ) {
            _ if last.is(Class::Somebody) || last.is(Class::Filler) && !last.has_article => {
                return None;
            }
            (Some(&(_, pattern, size)), ..) => {
                self.patterns.push(pattern);
                self.size = size.or(self.size);
            }
            _ if last.is(Class::All) => {}
            (_, Some(rank), _) => self.patterns.push(Pattern::Rank(rank)),
            (.., Some(suit)) if is_count => {
                self.size =
                    Rank::named(&noun.name()[0].text).map(|rank| rank as usize + 1).or(self.size);
                self.patterns.push(Pattern::Suit(suit));
            }
            _ => self.named.push(referent.card?),
        }
        noun.owner
            .as_ref()
            .map_or(Some(()), |owner| self.add(owner, &Referent::named(owner, here), here))
    }
}

/// What the story has written for an attempt's cards, if they are several.
pub fn played_together(attempt: &Attempt, here: &Situation) -> Option<Meaning> {
    let (range, group, used) = group(attempt, here)?;
    here.phrases().find(|phrase| phrase.has(Blank::Cards))?;
    let is_list = group.named.len() > 1;
    // The story may have its own use for "the pair".
    let as_worded = || written(attempt, here).filter(|_| !is_list);
    if let Some(own @ Meaning::Move(Move { is_guess: false, .. })) = as_worded() {
        return Some(own);
    }
    let owned: Vec<_> = here.story.cards_owned(here.at).collect();
    let (is_owned, lack) = (group.among(&owned).is_some(), group.lack());
    let as_one = |referent| written(&attempt.merged(range.clone(), referent, here), here);
    // "Light it with the hearts" may need only one of them.
    let is_loose =
        matches!((&group.patterns[..], group.size), ([Pattern::Suit(_) | Pattern::Rank(_)], None));
    let singles = group.among(&owned).filter(|_| is_loose).unwrap_or_default();
    let alone = |card: Card| match as_one(Referent {
        card: Some(CardName::from(card)),
        used,
        ..Referent::default()
    })? {
        Meaning::Move(found) => Some(Meaning::Move(Move { is_guess: true, ..found })),
        _ => None,
    };
    let together = as_one(Referent { group: Some(group), used, ..Referent::default() });
    match together {
        Some(Meaning::CatchAll(_) | Meaning::Reply(_)) if is_owned => {
            singles.into_iter().find_map(alone).or(together)
        }
        Some(_) if is_owned => together,
        Some(Meaning::Cannot(_)) if !is_list => together,
        _ if is_owned || as_worded().is_some() => None,
        None if is_list || !attempt.action.can_mean(Basic::Play) => None,
        _ => Some(Meaning::cannot(lack)),
    }
}

/// The first row of arguments that names several cards, and the words that do so.
fn group(attempt: &Attempt, here: &Situation) -> Option<(Range<usize>, Group, WordSet)> {
    attempt.arguments().filter(|first| first.role() != Role::Topic).find_map(|first| {
        let (mut group, mut used, mut end) = (Group::default(), WordSet::NONE, first.index);
        for next in attempt.arguments().skip(first.index) {
            let joint = next.object.preposition.as_ref().filter(|_| next.index > first.index);
            let mut grown = group.clone();
            if joint.is_some_and(|joint| joint.role != Role::Tool)
                || grown.add(next.noun(), next.referent, here).is_none()
            {
                break;
            }
            let names =
                [next.noun()].into_iter().chain(next.noun().owner.as_deref()).flat_map(Noun::name);
            (group, used, end) = (
                grown,
                used | WordSet::of(names) | joint.map_or(WordSet::NONE, |joint| joint.words),
                end + 1,
            );
        }
        (group.named.len() > 1 || !group.patterns.is_empty()).then_some((
            first.index..end,
            group,
            used,
        ))
    })
}
