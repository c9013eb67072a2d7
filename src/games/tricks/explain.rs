//! The rules in words, made from the rule file so that they can't disagree with it.

use std::collections::BTreeMap;

use super::hand::{Duty, Phase, Tricks};
use super::moves::Move;
use super::rules::{Bids, Contract, Rules, Trumps};
use crate::cards::View;
use crate::cards::rule_file::{NamedCards, Winner, paragraphs};
use crate::engine::cards::Suit;
use crate::engine::grammar::{capitalised, count, list};

pub fn rules(rules: &Rules) -> String {
    paragraphs([
        vec![
            Some(rules.shared.sentences()),
            Some(deal(rules)),
            trumps(rules),
            passing(rules),
            bidding(rules),
        ],
        play(rules),
        scoring(rules),
        vec![Some(rules.shared.end.sentence())],
    ])
}

fn deal(rules: &Rules) -> String {
    let cards = match &rules.deal.cards.0[..] {
        [] => "The deck is dealt out evenly".to_owned(),
        [cards] => format!("Each is dealt {}", count(*cards, "card")),
        sizes => format!("From hand to hand each is dealt {} cards", list(sizes, "and")),
    };
    format!("{cards}, and the deal moves to the {}.", rules.shared.direction.word())
}

fn trumps(rules: &Rules) -> Option<String> {
    let name = |trumps: &Trumps| match trumps.suit() {
        Some(suit) => suit.name().to_lowercase(),
        None if *trumps == Trumps::Turned => "the suit of a card that is turned up".to_owned(),
        None => "none".to_owned(),
    };
    match &rules.trumps.0[..] {
        [] | [Trumps::None] => None,
        [always] => Some(format!("Trumps are {}.", name(always))),
        each => Some(format!("Trumps are in turn {}.", list(each.iter().map(name), "and"))),
    }
}

fn passing(rules: &Rules) -> Option<String> {
    let ways = (0..rules.pass.to.0.len().max(1)).map(|hand| rules.way(hand).words());
    let in_turn = if rules.pass.to.0.len() > 1 { ": from hand to hand" } else { "" };
    (rules.pass.cards > 0).then(|| {
        format!(
            "Before play, each passes {}{in_turn} {}.",
            count(rules.pass.cards, "card"),
            list(ways, "and then")
        )
    })
}

fn bidding(rules: &Rules) -> Option<String> {
    let how = match rules.bids.take {
        Contract::None => return None,
        Contract::Exactly => "exactly",
        Contract::AtLeast => "at least",
    };
    let together =
        if rules.shared.partners { " Partners add their bids and tricks together." } else { "" };
    let hook = if rules.bids.hook {
        " The dealer bids last, and may not make the bids add up to the tricks."
    } else {
        ""
    };
    Some(format!(
        "Each bids a number of tricks, and tries to take {how} that many.{together}{hook}"
    ))
}

fn play(rules: &Rules) -> Vec<Option<String>> {
    let play = &rules.play;
    let say = |applies: bool, sentence: &str| applies.then(|| sentence.to_owned());
    let first = play.first_lead.as_ref().map_or(
        format!("The player on the dealer's {} leads.", rules.shared.direction.word()),
        |card| format!("Whoever holds {card} leads it."),
    );
    let order = match list(&play.order.0, "and then") {
        listed if listed.is_empty() => "Aces are high.".to_owned(),
        listed => format!("Highest are {listed}, and then the rest in their usual order."),
    };
    vec![
        Some(first),
        Some(
            if play.follow_suit { "Follow suit if you can." } else { "You needn't follow suit." }
                .to_owned(),
        ),
        say(play.must_trump, "If you can't, you must play a trump if you have one."),
        say(play.must_win, "You must beat the best card so far if you can."),
        Some(taking(rules)),
        Some(order),
        (!play.trump_order.0.is_empty()).then(|| {
            format!("In trumps, {} come above those.", list(&play.trump_order.0, "and then"))
        }),
        unbroken(rules),
        say(
            play.clean_first_trick,
            "No points may be played on the first trick, unless you hold nothing else.",
        ),
    ]
}

fn taking(rules: &Rules) -> String {
    let trump = if trumps(rules).is_some() { "highest trump, or else the " } else { "" };
    format!("The {trump}highest card of the suit led takes the trick, and its player leads next.")
}

fn unbroken(rules: &Rules) -> Option<String> {
    let name = rules.play.unbroken.as_ref()?;
    let others: String =
        rules.play.broken_by.0.iter().map(|other| format!(" or {other}")).collect();
    let name = capitalised(&name.to_string());
    Some(format!(
        "{name} can't be led until one{others} has been played, unless you hold nothing else."
    ))
}

fn scoring(rules: &Rules) -> Vec<Option<String>> {
    let (points, scores) = (&rules.points, |what: &str, points: i16| {
        (points != 0).then(|| format!("{what} scores {points}."))
    });
    let each = |lead: &str, cards: &BTreeMap<NamedCards, i16>| {
        let all = cards.iter().map(|(name, points)| format!("{points} for {name}"));
        (!cards.is_empty()).then(|| format!("{lead} score, each: {}.", list(all, "and")))
    };
    let levels =
        points.levels.iter().map(|(least, counted)| format!("{counted} from {least} points"));
    let trick = if points.book == 0 {
        "Each trick".to_owned()
    } else {
        format!("Each trick after the first {}", points.book)
    };
    let mut sentences = vec![
        each("The cards in your tricks", &points.cards),
        each("In trumps, cards", &points.trumps),
        points.moon.then(|| {
            "Take them all, and you shoot the moon: everybody else gets those points instead."
                .to_owned()
        }),
        scores(&trick, points.trick),
        scores("The last trick", points.last_trick),
    ];
    let Bids {
        made,
        made_each,
        failed,
        failed_each,
        missed_by,
        overtrick,
        bags,
        full_bags,
        nil,
        ..
    } = rules.bids;
    let parts = |lead: &str, parts: &[(i16, &str)]| {
        let parts: Vec<_> = parts
            .iter()
            .filter(|it| it.0 != 0)
            .map(|(points, what)| format!("{points}{what}"))
            .collect();
        (!parts.is_empty()).then(|| format!("{lead} scores {}.", list(parts, "and")))
    };
    sentences.extend([
        parts(
            "A bid that is made",
            &[(made, ""), (made_each, " for each trick bid"), (overtrick, " for each one over")],
        ),
        parts(
            "One that fails",
            &[
                (failed, ""),
                (failed_each, " for each trick bid"),
                (missed_by, " for each trick off"),
            ],
        ),
        (bags > 0)
            .then(|| format!("Overtricks are bags, and every {bags} of them score {full_bags}.")),
        (nil != 0).then(|| {
            format!(
                "A bid of nil wins {nil} if that player takes no trick, and otherwise loses {nil}."
            )
        }),
        (!points.levels.is_empty()).then(|| {
            format!("In the game a hand counts {}, and otherwise nothing.", list(levels, "and"))
        }),
    ]);
    sentences
}

/// The one thing that a newcomer needs to know at this point of a first hand.
pub fn lesson(view: &View<Tricks>, rules: &Rules) -> Option<String> {
    let (game, aim) = (
        &view.game,
        if rules.shared.end.winner == Winner::Lowest {
            "Points are bad."
        } else {
            "Points are good."
        },
    );
    let scoring = scoring(rules).into_iter().flatten().next().unwrap_or_default();
    match (game.phase, game.tricks.len()) {
        _ if !game.sheet.0.is_empty() => None,
        (Phase::Pass, _) => Some(format!("{aim} {scoring}")),
        (Phase::Bid, _) => {
            Some(format!("{} High cards take them.", bidding(rules)?.split_inclusive('.').next()?))
        }
        (_, 1) => Some(format!(
            "{}{}",
            if rules.play.follow_suit { "Follow suit if you can. " } else { "" },
            taking(rules)
        )),
        (_, 2) => Some(format!("{aim} {scoring}")),
        (_, 3) => Some("Ask for a hint at any time, or for the rules.".to_owned()),
        _ => None,
    }
}

pub fn refusal(view: &View<Tricks>, rules: &Rules, mv: Move) -> String {
    let game = &view.game;
    match (game.phase, mv) {
        (Phase::Pass, Move::Bid(_) | Move::Play(_)) => {
            format!(
                "First pass {} {}, as in pass QS.",
                count(game.cards_to_pass(rules), "card"),
                game.passing.words()
            )
        }
        (Phase::Bid, Move::Pass(_) | Move::Play(_)) => "First bid, as in bid 2.".to_owned(),
        (Phase::Bid, Move::Bid(bid)) => {
            match view.seat.and_then(|seat| game.allowed_bids(rules, seat).last()) {
                Some(most)
                    if bid > most + usize::from(rules.bids.hook)
                        || !rules.bids.hook
                        || bid > game.hand_size =>
                {
                    format!("There aren't so many tricks to be had. Bid from 0 to {most}.")
                }
                _ => format!(
                    "You deal, so you can't bid {bid}: the bids mustn't add up to the tricks."
                ),
            }
        }
        (_, Move::Pass(card) | Move::Play(card)) if view.hand().all(|held| held != card) => {
            format!("You don't hold the {}.", card.name())
        }
        (_, Move::Play(card)) => {
            let mut broken = None;
            game.allowed(rules, view.hand().collect(), |duty, cards, can_keep| {
                broken = broken.or((can_keep && !cards.contains(card)).then_some(duty));
            });
            broken.map(|duty| duty_words(rules, duty)).unwrap_or_default()
        }
        _ => "It is time to play a card, as in play QS.".to_owned(),
    }
}

fn duty_words(rules: &Rules, duty: Duty) -> String {
    let one = |suit: Suit| suit.name().trim_end_matches('s').to_lowercase();
    match duty {
        Duty::Open(card) => format!("You hold the {}, so you must lead it.", card.name()),
        Duty::LeadUnbroken => unbroken(rules).unwrap_or_default(),
        Duty::Follow(suit) => format!("You have a {}, so you must play one.", one(suit)),
        Duty::Trump(suit) => {
            format!("You can't follow suit and have a {}, so you must trump.", one(suit))
        }
        Duty::Win => "You can beat the best card so far, so you must.".to_owned(),
        Duty::KeepClean => {
            "No points may be played on the first trick, unless you hold nothing else.".to_owned()
        }
    }
}
