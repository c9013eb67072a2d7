//! The rules in words, made from the rule file so that they can't disagree with it.

use super::hand::{MOST_RESHUFFLES, Shedding};
use super::moves::Move;
use super::rules::{AfterDrawing, Effect, Likeness, Rules};
use crate::cards::rule_file::{Winner, paragraphs};
use crate::cards::{Captions, PileId, View, Visible};
use crate::engine::grammar::{capitalised, count, list};

pub fn rules(rules: &Rules) -> String {
    let options = [
        (
            rules.play.stack,
            "A player who is to draw may play a card that draws instead, and then the next draws for both.",
        ),
        (!rules.play.wild_on_wild, "A wild card can't follow another."),
        (rules.play.last_card_acts, "A last card still makes the next player draw."),
    ];
    let options = options.map(|(holds, sentence)| holds.then(|| sentence.to_owned()));
    let doubling = list(&rules.points.doubled_by.0, "or");
    let doubling =
        (!doubling.is_empty()).then(|| format!("Going out with {doubling} doubles that."));
    paragraphs([
        vec![
            Some(format!("Be the first to play all your cards. {}", rules.shared.sentences())),
            Some(deal(rules)),
        ],
        vec![Some(following(rules)), Some(drawing(rules)), Some(running_out(rules))],
        effects(rules).map(Some).chain(options).collect(),
        vec![Some(scoring(rules)), doubling, Some(rules.shared.end.sentence())],
    ])
}

fn deal(rules: &Rules) -> String {
    let mut sizes: Vec<_> =
        rules.shared.seats().map(|seats| (seats, rules.hand_size(seats))).collect();
    sizes.dedup_by_key(|(_, cards)| *cards);
    let later =
        sizes.iter().skip(1).map(|(seats, cards)| format!(", or {cards} from {seats} players up"));
    let cards = count(rules.hand_size(0), "card");
    let acts = if rules.play.starter_acts {
        "acts as if the dealer had played it"
    } else {
        "has no effect"
    };
    format!(
        "Each is dealt {cards}{}. One more starts the waste, and {acts}.",
        later.collect::<String>()
    )
}

fn likenesses(rules: &Rules) -> String {
    let words = rules.play.likeness.0.iter().map(|likeness| match likeness {
        Likeness::Suit => "the same suit",
        Likeness::Rank => "the same rank",
        Likeness::Colour => "the same colour",
        Likeness::Neighbour => "the next rank up or down",
        Likeness::Higher => "a higher rank",
    });
    list(words, "or")
}

fn following(rules: &Rules) -> String {
    format!("Play a card on to the waste that has {}.", likenesses(rules))
}

fn drawing(rules: &Rules) -> String {
    let when = if rules.draw.freely {
        "If you can't or would rather not"
    } else {
        "You must if you can. Otherwise"
    };
    let then = match rules.draw.then {
        AfterDrawing::Pass => "draw a card, which ends your turn",
        AfterDrawing::Play => "draw a card, and then play or pass",
        AfterDrawing::DrawAgain => "draw until you can",
    };
    format!("{when}, {then}.")
}

fn running_out(rules: &Rules) -> String {
    let reshuffle =
        format!("The waste is shuffled into a new stock, up to {MOST_RESHUFFLES} times. ");
    let reshuffle = if rules.draw.reshuffle { &reshuffle } else { "" };
    format!(
        "{reshuffle}With nothing to draw you pass, and if all pass, whoever holds least wins the hand."
    )
}

fn effects(rules: &Rules) -> impl Iterator<Item = String> {
    let words = |effect: &Effect| match effect {
        Effect::Wild => "wild, and you name the suit to follow".to_owned(),
        Effect::Skip => "the next player misses a turn".to_owned(),
        Effect::Reverse => "the order of play is reversed".to_owned(),
        Effect::Again => "you play again".to_owned(),
        Effect::Draw(cards) => format!("the next player draws {cards}, and plays no card"),
    };
    let cards = rules.play.cards.iter().filter(|(_, effects)| !effects.0.is_empty());
    cards.map(move |(name, effects)| {
        format!(
            "{}: {}.",
            capitalised(&name.to_string()),
            effects.0.iter().map(words).collect::<Vec<_>>().join("; ")
        )
    })
}

fn scoring(rules: &Rules) -> String {
    let who = match rules.shared.end.winner {
        Winner::Highest => "The winner of a hand scores the cards that the others hold",
        Winner::Lowest => "The others score the cards that they are left with",
    };
    let special: String =
        rules.points.cards.iter().map(|(name, points)| format!("{points} for {name}, ")).collect();
    let otherwise = if special.is_empty() { "" } else { "and otherwise " };
    format!("{who}: {special}{otherwise}each card's number, up to 10.")
}

/// The one thing that a newcomer needs to know at this point of a first hand.
pub fn lesson(view: &View<Shedding>, rules: &Rules) -> Option<String> {
    let held = view.hand().find(|&card| !rules.effects(card).is_empty());
    let effect = rules
        .play
        .cards
        .keys()
        .zip(effects(rules))
        .find(|(name, _)| held.is_some_and(|it| name.cards.contains(it)));
    match view.count(PileId::Waste) / view.scores.len().max(1) {
        _ if !view.game.sheet.0.is_empty() || view.game.reshuffles > 0 => None,
        0 => Some(format!("Be the first to play all your cards. {}", following(rules))),
        1 => Some(drawing(rules)),
        2 | 3 => effect.map(|(_, sentence)| sentence),
        _ => None,
    }
}

pub fn captions(view: &View<Shedding>, rules: &Rules) -> Captions {
    let game = &view.game;
    let mut status = vec![rules.shared.end.progress(&game.sheet, game.player.is_none())];
    status.extend(game.suit.map(|suit| format!("{} to follow", suit.name())));
    status.extend(
        (game.is_reversed && view.scores.len() > 2)
            .then(|| format!("Play goes to the {}", rules.shared.direction.reversed().word())),
    );
    let prompt = match (game.suit, &view.moves[..]) {
        (_, [_]) if game.owed > 0 => format!("Draw {}.", game.owed),
        _ if game.owed > 0 => format!("Draw {}, or hand it on.", game.owed),
        (_, [only]) if !only.starts_with("play") => format!("Nothing fits, so {only}."),
        (Some(suit), _) => format!("{} were named.", suit.name()),
        (None, _) => "Play a card.".to_owned(),
    };
    Captions {
        status,
        prompt,
        notes: view.scores.iter().map(|it| vec![format!("score {it}")]).collect(),
    }
}

pub fn refusal(view: &View<Shedding>, rules: &Rules, mv: Move) -> String {
    let (game, top) = (&view.game, view.at_depth(PileId::Waste, 0));
    let can = |line: &str| view.moves.iter().any(|mv| mv.starts_with(line));
    match mv {
        Move::Play(card, _) if view.hand().all(|held| held != card) => {
            format!("You don't hold the {}.", card.name())
        }
        Move::Play(card, None) if can(&format!("play {card} ")) => {
            format!("Name a suit with it, as in {card} hearts.")
        }
        Move::Play(card, Some(_)) if can(&format!("play {card}")) => {
            format!("No suit is named with that. Type {card}.")
        }
        Move::Play(..) if game.owed > 0 => {
            format!("You have {} to draw first.", count(game.owed, "card"))
        }
        Move::Play(card, _) if rules.wild.contains(card) => {
            "A wild card can't follow another.".to_owned()
        }
        Move::Play(card, _) => match game.suit {
            Some(suit) => format!("{} were named, so you must play one.", suit.name()),
            None => format!(
                "The {} can't follow the {}: it must have {}.",
                card.name(),
                top.map(|top| top.name()).unwrap_or_default(),
                likenesses(rules)
            ),
        },
        Move::Pass if can("draw") => "You can't pass while you may draw.".to_owned(),
        Move::Draw if can("pass") => "You can draw no more. Type pass.".to_owned(),
        Move::Draw | Move::Pass => "You have a card that fits, so you must play.".to_owned(),
    }
}
