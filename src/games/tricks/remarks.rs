//! What is said round a trick game's table: captions, the last trick, and the reason for a hint.

use super::hand::{Phase, Tricks};
use super::instinct::Outlook;
use super::moves::Move;
use super::rules::Rules;
use crate::art::cards::Size;
use crate::cards::rule_file::SHEET;
use crate::cards::{Captions, Cards, PileId, View, Visible};
use crate::engine::Seat;
use crate::engine::cards::Face;
use crate::engine::grammar::{count, list};
use crate::playable::{Command, Key, Passage, TextContext};

pub const LAST: Command =
    Command::typed("last", "show the last trick").on(Key::Char('z'), "last trick");

pub fn captions(view: &View<Tricks>, rules: &Rules) -> Captions {
    let game = &view.game;
    let mut status = vec![rules.shared.end.progress(&game.sheet, game.phase == Phase::Over)];
    match game.trumps {
        Some(suit) => status.push(format!("{} are trumps", suit.name())),
        None if !rules.trumps.0.is_empty() => status.push("No trumps".to_owned()),
        None => {}
    }
    let passed = view.seat.map_or(0, |seat| view.count(PileId::Passed(seat)));
    let prompt = match (game.phase, game.open_trick().first().and_then(|card| card.suit())) {
        (Phase::Pass, _) => {
            let cards = count(
                game.cards_to_pass(rules).saturating_sub(passed),
                if passed > 0 { "more card" } else { "card" },
            );
            format!("Pass {cards} {}.", game.passing.words())
        }
        (Phase::Bid, _) => "Bid the tricks that you will take.".to_owned(),
        (_, None) => "Your lead.".to_owned(),
        (_, Some(suit)) => format!("{} were led.", suit.name()),
    };
    let notes =
        Seat::all(game.seats().min(Seat::MOST)).map(|seat| notes(view, rules, seat)).collect();
    Captions { status, prompt, notes }
}

fn notes(view: &View<Tricks>, rules: &Rules, seat: Seat) -> Vec<String> {
    let game = &view.game;
    let taken = game.taken.get(seat.index()).copied().unwrap_or(0);
    let points: i32 =
        view.cards(PileId::Won(seat)).map(|card| game.values(rules).points_of(card)).sum();
    let this_hand = match game.bids.get(seat.index()).copied().flatten() {
        Some(0) if rules.bids.nil != 0 => format!("{taken}, bid nil"),
        Some(bid) => format!("{taken} of {bid} bid"),
        None if rules.points.cards.is_empty() && rules.points.trumps.is_empty() => {
            count(taken, "trick")
        }
        None => format!("{points} this hand"),
    };
    let bags = game.bags.get(seat.index()).filter(|bags| **bags > 0);
    let is_partner =
        view.seat.and_then(|own| rules.shared.partner(own, game.seats())) == Some(seat);
    let last =
        if is_partner { Some("your partner".to_owned()) } else { bags.map(|&it| count(it, "bag")) };
    [this_hand, format!("score {}", view.score(seat))].into_iter().chain(last).collect()
}

pub fn answer(cx: &TextContext<Cards<Tricks>>, word: &str) -> Option<Vec<Passage>> {
    match word {
        _ if word == SHEET.typed || word == "scores" => {
            Some(cx.view.game.sheet.passages(&cx.audience.roster))
        }
        _ if word == LAST.typed => Some(last_trick(cx)),
        _ => None,
    }
}

fn last_trick(cx: &TextContext<Cards<Tricks>>) -> Vec<Passage> {
    let (game, rules) = (&cx.view.game, &cx.setup.rules);
    let mut tricks = game.earlier_trick.iter().chain(&game.tricks);
    let Some(trick) = tricks.rfind(|trick| trick.cards.len() == cx.setup.players.len()) else {
        return vec!["No trick has been taken yet.".into()];
    };
    let who = |index| cx.who(trick.seat_of(index, trick.cards.len()));
    let plays = trick
        .cards
        .iter()
        .enumerate()
        .map(|(at, card)| format!("{} the {}", who(at).name(), card.name()));
    let faces: Vec<Face> = trick.cards.iter().copied().map(Face::Up).collect();
    let mut rows = cx.audience.deck.lines(&faces, Size::Small, cx.audience.glyphs, 72);
    rows.push((0..faces.len()).map(|at| format!("{:^7.7} ", who(at).label())).collect());
    let mut said = vec![Passage::picture(rows, format!("The last trick: {}.", list(plays, "and")))];
    // Another hand may have had other trumps.
    let best = game.best(rules, &trick.cards).filter(|_| game.taken.iter().any(|taken| *taken > 0));
    said.extend(best.map(|(index, _)| format!("It went to {}.", who(index).name()).into()));
    said
}

pub fn reason(view: &View<Tricks>, rules: &Rules, mv: Move) -> Option<String> {
    let (game, look) = (&view.game, Outlook::new(&view.game, rules, view.seat?));
    let Some(card) = mv.card() else {
        return Some("it scored best over many likely deals".to_owned());
    };
    let is_last_of_suit = view.hand().filter(|other| other.suit() == card.suit()).count() == 1;
    let is_discard = game.open_trick().first().is_some_and(|led| led.suit() != card.suit());
    let (is_high, wants_trick) = (game.values(rules).height(card) > 9, look.wants_trick());
    let is_leading = game.open_trick().is_empty();
    let reason = match mv {
        _ if view.moves.len() == 1 => "it is your only choice",
        Move::Pass(_) if look.gain(card) < -1 => "it is too costly to keep",
        Move::Pass(_) if is_high && !wants_trick => "it would take tricks that you don't want",
        _ if is_last_of_suit && (is_leading || is_discard) => {
            "it leaves you with none of that suit"
        }
        Move::Pass(_) => "you will miss it least",
        _ if is_leading && wants_trick && is_high => "it is likely to take the trick",
        _ if is_leading && is_high => "it is safer to be rid of it now",
        _ if is_leading => "a low lead makes the others spend their high cards",
        _ if look.would_win(card) && is_discard => "it trumps the trick",
        _ if look.would_win(card) && look.is_last() && wants_trick => "it takes the trick",
        _ if look.would_win(card) && wants_trick => "it may take the trick",
        _ if look.would_win(card) && look.is_last() => "this trick is a cheap one to take",
        _ if look.would_win(card) => "it is the smallest risk",
        _ if look.partner_leads() => "your partner is winning the trick",
        _ if look.gain(card) < 0 => "somebody else takes its points",
        _ if wants_trick => "it saves your better cards",
        _ => "it loses the trick safely",
    };
    Some(reason.to_owned())
}
