//! Enuk in words. Nothing here says where a face-down tile was seen: that is the player's job.

mod board;

use std::collections::BTreeMap;

use super::pictures::{Picture, Size};
use super::rules::{Enuk, Event, Kind, Move, Phase, Tally, View};
use crate::art::Glyphs;
use crate::engine::grammar::{capitalised, count, list};
use crate::engine::text::{first_word, move_words};
use crate::engine::{Cell, Refusal, Seat};
use crate::games::enuk::trophies::named_in_the_night;
use crate::playable::{
    Figure, Passage, Performance, Read, Reading, Summary, Text, TextContext, Then,
};

#[derive(Default)]
pub struct EnukText;

impl Text<Enuk> for EnukText {
    fn describe(&self, cx: &TextContext<Enuk>) -> Vec<Passage> {
        let view = cx.view;
        let mut passages = vec![board::picture(view), time_of_day(view).into()];
        passages.extend(view.seats().map(|seat| standing(cx, seat).into()));
        passages.extend(next_step(cx).map(Passage::from));
        passages
    }

    fn open(&mut self, cx: &TextContext<Enuk>) -> Vec<Passage> {
        let view = cx.view;
        let colour = |&seat: &Seat| cx.who(seat).does(&format!("[play] {}.", view.colour(seat)));
        let mut passages = vec![CHAIN.into()];
        if let [_] = cx.audience.roster.local[..] {
            passages.extend(cx.audience.roster.local.iter().map(colour).map(Passage::from));
        }
        passages
    }

    fn prompt(&self, cx: &TextContext<Enuk>) -> Vec<Passage> {
        match cx.events.last() {
            _ if cx.turn.is_over() => vec![board::picture(cx.view)],
            Some(Event::Named { .. }) => next_step(cx).into_iter().map(Passage::from).collect(),
            None | Some(Event::Began { .. } | Event::Returned { .. }) => self.describe(cx),
            Some(_) => {
                let step = next_step(cx).map(Passage::from);
                [board::picture(cx.view)].into_iter().chain(step).collect()
            }
        }
    }

    fn narrate(&mut self, cx: &TextContext<Enuk>, event: &Event) -> Vec<Passage> {
        let mut passages: Vec<Passage> = tell(cx, event).into_iter().map(Into::into).collect();
        if let Event::Turned { kind, .. } = *event {
            let rows = Picture::Tile(kind).rows(Size::Medium, Glyphs::Ascii).iter();
            let rows = rows.map(|row| format!("  {}", row.trim_end())).collect();
            passages.push(Passage::picture(rows, ""));
        }
        passages
    }

    fn read(&mut self, cx: &TextContext<Enuk>, line: &str) -> Read<Enuk> {
        let moves = moves_in(line, cx.view)?;
        if let (Some(leftovers), [Move::Flip(cell)]) = (&cx.view.leftovers, &moves[..])
            && let Some(&kind) = leftovers.get(cell)
        {
            return Ok(Reading::say(format!("Under {cell} is {}.", one(kind))));
        }
        Ok(Reading::default().then(Then::Play(moves)))
    }

    fn hint(&mut self, cx: &TextContext<Enuk>) -> Read<Enuk> {
        if cx.turn.is_over() {
            return Err(Refusal::new("The game is over."));
        }
        Ok(Reading::say(advice(cx.view)))
    }

    fn performance(&self, cx: &TextContext<Enuk>) -> Performance {
        let score = cx.view.leftovers.is_some().then(|| named_in_the_night(cx) as i64);
        Performance { score, ..Performance::default() }
    }

    fn summary(&self, cx: &TextContext<Enuk>) -> Summary {
        let view = cx.view;
        let score = |seat| view.leftovers.is_some().then_some(view.stack(seat) as i64);
        Summary {
            figures: vec![Figure::new("Tiles", &view.stacks)],
            scores: view.seats().map(score).collect(),
            ..Summary::default()
        }
    }
}

const CHAIN: &str =
    "Herring flee from salmon, salmon from seal, seal from bear and bear from reindeer.";

/// Reads a move in full or for short: `c2`, `seal`, and `seal c2` for a name and a flip together.
fn moves_in(line: &str, view: &View) -> Result<Vec<Move>, Refusal> {
    let words = move_words(line)
        .into_iter()
        .filter(|word| !matches!(&**word, "over" | "tile" | "the" | "at"));
    let line = &*words.collect::<Vec<_>>().join(" ");
    let (verb, rest) = first_word(line);
    let named = if verb == "name" { rest } else { line };
    let name_and_flip = || {
        let (kind, cell) = named.rsplit_once(char::is_whitespace)?;
        Some(vec![Move::Name(kind.parse().ok()?), Move::Flip(cell.parse().ok()?)])
    };
    let short = || line.parse().map(Move::Flip).or_else(|_| line.parse().map(Move::Name)).ok();
    match verb.as_str() {
        "c" | "keep" if rest.is_empty() => Ok(vec![Move::Collect]),
        "turn" => Ok(vec![format!("flip {rest}").parse()?]),
        "flip" | "collect" => Ok(vec![line.parse()?]),
        "name" => name_and_flip().map_or_else(|| Ok(vec![line.parse()?]), Ok),
        _ => short()
            .map(|mv| vec![mv])
            .or_else(name_and_flip)
            .ok_or_else(|| Refusal::new(format!("That isn't a move. {}", instruction(view)))),
    }
}

fn instruction(view: &View) -> String {
    let flip = Move::Flip(view.face_down().next().unwrap_or_default());
    match (view.phase, view.named) {
        (Phase::Day, _) if view.face_up().is_empty() => format!("Turn a tile, as in {flip}."),
        (Phase::Day, _) => "Flip another tile, or collect.".to_owned(),
        (Phase::Night, Some(kind)) => format!("Find {}, as in {flip}.", one(kind)),
        (Phase::Night, None) => format!("Name {}.", list(Kind::ALL.map(Kind::name), "or")),
    }
}

fn next_step(cx: &TextContext<Enuk>) -> Option<String> {
    let whose = capitalised(&cx.who(cx.view.turn).possessive());
    (!cx.turn.is_over()).then(|| format!("{whose} turn. {}", instruction(cx.view)))
}

fn time_of_day(view: &View) -> String {
    let built = view.igloo.iter().flatten().count();
    let igloo = format!("The igloo has {built} of its 9 pieces.");
    match view.phase {
        Phase::Day => format!("The sun is at place {} of {}. {igloo}", view.sun, view.sunset),
        Phase::Night => format!("It is night. {igloo}"),
    }
}

fn standing(cx: &TextContext<Enuk>, seat: Seat) -> String {
    let view = cx.view;
    let (tiles, in_hand) = (count(view.stack(seat), "tile"), view.figures_in_hand(seat));
    let figures = count(view.figures_out(seat), "figure");
    cx.who(seat).does(&format!("[have] {tiles}, {figures} on the igloo and {in_hand} in hand."))
}

/// One event as a sentence, unless it goes without saying.
fn tell(cx: &TextContext<Enuk>, event: &Event) -> Option<String> {
    let does = |seat, what: &str| cx.who(seat).does(what);
    Some(match *event {
        Event::Turned { seat, cell, kind } => does(seat, &format!("[turn] {cell}: {}.", one(kind))),
        Event::SunMoved { place } => {
            format!("The sun moves to place {place} of {}.", cx.view.sunset)
        }
        Event::Fled { ref tiles } => {
            let verb = if tiles.len() == 1 { "flees" } else { "flee" };
            capitalised(&format!("{} {verb}.", several(tiles)))
        }
        Event::Built { seat, marked: true, .. } => {
            does(seat, "[build] it into the igloo and [put] a figure on it.")
        }
        Event::Built { seat, marked: false, .. } => {
            does(seat, "[build] it into the igloo, but [have] no figure left for it.")
        }
        Event::Kept { ref tiles, .. } if tiles.is_empty() => return None,
        Event::Kept { seat, ref tiles } => does(seat, &format!("[keep] {}.", several(tiles))),
        Event::NightFell => "The sun has set. Phase 2 begins.".to_owned(),
        Event::Skipped { seat } => does(seat, "[have] no figure on the igloo, and so no turn."),
        Event::Began { .. } => return None,
        Event::Returned { seat, .. } => does(seat, "[take] back a figure, with its igloo piece."),
        Event::Named { seat, kind } => does(seat, &format!("[name] {}.", kind.name())),
        Event::Missed { named } => format!("That isn't {}, so it stays face up.", one(named)),
        Event::Ended { ref leftovers } if leftovers.values().any(|&k| k == Kind::Reindeer) => {
            "No figure is on the igloo, so the game is over.".to_owned()
        }
        Event::Ended { .. } => "That was the last reindeer, so the game is over.".to_owned(),
    })
}

/// "a seal", "an igloo piece".
pub fn one(kind: Kind) -> String {
    match kind {
        Kind::Igloo => "an igloo piece".to_owned(),
        animal => format!("a {}", animal.name()),
    }
}

/// "2 salmon and a seal".
fn several(tiles: &BTreeMap<Cell, Kind>) -> String {
    let tally: Tally = tiles.values().copied().collect();
    let some = |kind| match tally[kind] {
        0 => None,
        1 => Some(one(kind)),
        many => Some(count(many, kind.name())),
    };
    list(Kind::ALL.into_iter().filter_map(some), "and")
}

/// Explains what is in plain sight, and no more.
fn advice(view: &View) -> String {
    let showing = view.showing();
    let animals = Kind::ALL.into_iter().filter(|&kind| kind != Kind::Igloo);
    let risky: Vec<String> = animals.filter(|&kind| !showing.welcomes(kind)).map(one).collect();
    match (view.phase, view.named) {
        (Phase::Day, _) if risky.is_empty() => "Turn any tile: the first is always safe.".into(),
        (Phase::Day, _) => format!(
            "The mitten would collect {}. Turn {}, and something will flee.",
            count(showing.total(), "tile"),
            list(risky, "or")
        ),
        (Phase::Night, None) => "Did you see an animal flee and stay hidden? Name that one.".into(),
        (Phase::Night, Some(kind)) => format!("Where did you last see {}?", one(kind)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::enuk::rules::tests::{SHORT, Trial};

    #[test]
    fn moves_are_read_in_full_or_for_short() {
        let view = Trial::new(SHORT, 2).view().clone();
        let read = |line| moves_in(line, &view).map(|moves| list(moves, "then"));
        for line in ["flip c2", "FLIP  C 2", "c2", "turn c2"] {
            assert_eq!(read(line).unwrap(), "flip c2");
        }
        for line in ["name bear", "Name a polar bear", "bears"] {
            assert_eq!(read(line).unwrap(), "name bear");
        }
        for line in ["seal c2", "name seal c2"] {
            assert_eq!(read(line).unwrap(), "name seal then flip c2");
        }
        assert_eq!(read("c").unwrap(), "collect");
        assert!(read("name walrus").unwrap_err().to_string().contains("six kinds"));
        assert!(read("").unwrap_err().to_string().contains("flip a1"));
    }

    #[test]
    fn a_hint_names_the_risks_and_nothing_that_was_seen() {
        let mut trial = Trial::new(SHORT, 2);
        trial.play("herring, salmon, bear");
        assert_eq!(
            advice(trial.view()),
            "The mitten would collect 1 tile. Turn a seal or a reindeer, and something will flee."
        );
    }
}
