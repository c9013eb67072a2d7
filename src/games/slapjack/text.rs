//! Slapjack in words.

use super::moves::{Millis, Move};
use super::patterns::Pattern;
use super::rules::Slapjack;
use super::setup::{Rules, Setup};
use super::tally::Tally;
use super::view::{Event, Penalty, Settled, Slap, Taken, Taking};
use crate::art::cards::Size;
use crate::engine::Seat;
use crate::engine::cards::Face;
use crate::engine::grammar::{count, list};
use crate::engine::text::narrowed;
use crate::playable::{Figure, Passage, Performance, Read, Reading, Summary, Text, TextContext};

#[derive(Default)]
pub struct SlapjackText;

impl Text<Slapjack> for SlapjackText {
    fn open(&mut self, cx: &TextContext<Slapjack>) -> Vec<Passage> {
        let (setup, target) = (cx.setup, targets(cx.setup));
        if cx.audience.on_screen {
            return vec![lesson(setup).into()];
        }
        let how = match setup.is_timed {
            true if cx.audience.piped || cx.audience.roster.local.len() > 1 => {
                "Answer each card with slap and a time in ms, or with pass.".to_owned()
            }
            true => format!(
                "Press Enter to slap {target}, as fast as you can. Other cards go by themselves."
            ),
            false => format!("Press Enter to slap {target}, or type c to pass."),
        };
        let lesson = (setup.rules != Rules::House).then(|| lesson(setup).into());
        lesson
            .into_iter()
            .chain([how.into(), put_down(cx, cx.view.from, cx.view.hand(cx.view.from))])
            .collect()
    }

    fn describe(&self, cx: &TextContext<Slapjack>) -> Vec<Passage> {
        let view = cx.view;
        let mut counts: Vec<String> = view.seats().map(|seat| holding(cx, seat)).collect();
        if cx.turn.is_over() {
            return vec![format!("{}.", counts.join(". ")).into()];
        }
        counts.push(format!("Pile: {}", count(view.pile, "card")));
        counts.extend(view.bottom.map(|bottom| format!("Bottom: {}", bottom.name())));
        counts.extend(debt(cx, view.payer, view.owed));
        let shown = if cx.setup.rules == Rules::Ratscrew { &view.top[..] } else { &[view.card] };
        let names = shown.iter().map(|card| card.name()).collect::<Vec<_>>().join(", on the ");
        let faces: Vec<Face> = shown.iter().rev().copied().map(Face::Up).collect();
        let art = cx.audience.deck.lines(&faces, Size::Small, cx.audience.glyphs, 80);
        let beside = [vec![view.card.name(), String::new()], counts.clone()].concat();
        let blank = " ".repeat(art.first().map_or(0, |row| row.chars().count()));
        let row = |y: usize| {
            format!(
                "{}  {}",
                art.get(y).unwrap_or(&blank),
                beside.get(y).map_or("", String::as_str)
            )
        };
        let rows = (0..art.len().max(beside.len())).map(row).collect();
        vec![Passage::picture(rows, format!("{names}. {}.", counts.join(". ")))]
    }

    fn narrate(&mut self, cx: &TextContext<Slapjack>, event: &Event) -> Vec<Passage> {
        let said = match *event {
            Event::Settled(ref settled) => {
                return verdict(cx, settled).into_iter().map(Passage::from).collect();
            }
            // The screen shows this, and keeps its few rows for the verdict.
            Event::Turned { .. } if cx.audience.on_screen => return Vec::new(),
            Event::Turned { seat, left, .. } => return vec![put_down(cx, seat, left)],
            Event::Out(seat) => cx.who(seat).does("[are] out."),
            Event::Won(seat) if cx.view.hands.len() == 2 => {
                let loser = cx.who(seat.other()).does("[have] no cards left.");
                format!("{loser} {}", cx.who(seat).does("[take] the rest."))
            }
            Event::Won(seat) => {
                format!("Nobody else has cards. {}", cx.who(seat).does("[take] the rest."))
            }
            Event::Stopped => "That was the last card, so the largest hand wins.".to_owned(),
        };
        vec![said.into()]
    }

    fn read(&mut self, cx: &TextContext<Slapjack>, line: &str) -> Read<Slapjack> {
        let measured = cx
            .reaction
            .map(|reaction| Millis(reaction.as_millis().min(Millis::SLOWEST.0.into()) as u32));
        Ok(Reading::play(match narrowed(line).parse()? {
            Move::Slap(typed) => Move::Slap(measured.or(typed).filter(|_| cx.setup.is_timed)),
            Move::Pass => Move::Pass,
        }))
    }

    fn hint(&mut self, cx: &TextContext<Slapjack>) -> Read<Slapjack> {
        Ok(Reading::say(match cx.setup.rules {
            Rules::Ratscrew => {
                "Say the last two ranks to yourself, and slap when either comes again."
            }
            _ => "Watch the corner of the card for a J. Queens and Kings are there to fool you.",
        }))
    }

    fn summary(&self, cx: &TextContext<Slapjack>) -> Summary {
        let tallies: Vec<Tally> = cx.view.seats().map(|seat| Tally::of(cx.events, seat)).collect();
        let time = |time: Option<Millis>| time.map_or("none".to_owned(), |time| time.to_string());
        let won = if cx.setup.rules == Rules::Ratscrew { "Slaps won" } else { "Jacks won" };
        let mut summary = Summary::default();
        summary.figures.extend(cx.setup.limit.map(|_| Figure::new("Cards", &cx.view.hands)));
        summary.figures.extend([
            Figure::new(won, tallies.iter().map(Tally::won)),
            Figure::new("False slaps", tallies.iter().map(|tally| tally.false_ones)),
        ]);
        if cx.setup.is_timed {
            summary.figures.extend([
                Figure::new("Best slap", tallies.iter().map(|tally| time(tally.best()))),
                Figure::new("Median slap", tallies.iter().map(|tally| time(tally.median()))),
            ]);
            summary.remarks.push(chart(&Tally::of(cx.events, cx.seat)));
            // Only a win is ranked, or one lucky guess and a quick loss would top the table.
            let has_won = |seat: Seat| {
                cx.turn.outcome().is_some_and(|outcome| outcome.winners.contains(&seat))
            };
            let score = |(seat, tally): (Seat, &Tally)| {
                tally.median().filter(|_| has_won(seat)).map(|time| time.0.into())
            };
            summary.scores = cx.view.seats().zip(&tallies).map(score).collect();
        }
        summary
    }

    fn performance(&self, cx: &TextContext<Slapjack>) -> Performance {
        let tally = Tally::of(cx.events, cx.seat);
        Performance {
            accuracy: tally.accuracy(),
            reaction_ms: tally.median().filter(|_| cx.setup.is_timed).map(|time| time.0),
            is_unrated: cx.setup.is_even || !cx.setup.is_timed,
            score: tally.mean_with_faults().map(i64::from),
            ..Performance::default()
        }
    }
}

/// "a Jack", or "a double or a sandwich".
fn targets(setup: &Setup) -> String {
    list(setup.patterns.iter().map(|pattern| format!("a {}", pattern.name())), "or")
}

fn lesson(setup: &Setup) -> String {
    match setup.rules {
        Rules::House => "Slap the Jacks, and nothing else.".to_owned(),
        Rules::Classic => "Slap the Jacks. A false slap costs a card. With no cards left, you have one more Jack to slap.".to_owned(),
        Rules::Ratscrew => format!(
            "Slap {}. A false slap costs a card. After a J, Q, K or A the next player has 1, 2, 3 or 4 cards to turn another.",
            targets(setup)
        ),
    }
}

/// "Rosa owes 2 cards", while a challenge has cards to come.
fn debt(cx: &TextContext<Slapjack>, payer: Option<Seat>, owed: usize) -> Option<String> {
    Some(cx.who(payer.filter(|_| owed > 0)?).does(&format!("[owe] {}", count(owed, "card"))))
}

fn holding(cx: &TextContext<Slapjack>, seat: Seat) -> String {
    let held = match cx.view.head_start(seat) {
        _ if cx.view.out.contains(&seat) => "out".to_owned(),
        Millis(0) => count(cx.view.hand(seat), "card"),
        start => format!("{}, and a head start of {start}", count(cx.view.hand(seat), "card")),
    };
    format!("{}: {held}", cx.who(seat).label())
}

fn put_down(cx: &TextContext<Slapjack>, seat: Seat, left: usize) -> Passage {
    cx.who(seat)
        .does(&format!("[put] down one card and [have] {} left.", count(left, "card")))
        .into()
}

/// Nothing is said of a card that rightly went by.
fn verdict(cx: &TextContext<Slapjack>, settled: &Settled) -> Vec<String> {
    let mut said: Vec<String> =
        settled.slaps.iter().filter_map(|slap| false_slap(cx, settled, slap)).collect();
    if let Some(Taken { seat, cards, by }) = settled.taken {
        let (taker, takes) = (cx.who(seat), format!("[take] {}.", count(cards, "card")));
        match (by, &settled.slaps[..]) {
            (Taking::Slap, [first, later @ ..]) => {
                let won = taker.does(&format!("{} and {takes}", slapped(cx, settled, first)));
                let late = later.iter().filter_map(|slap| too_late(cx, first, slap));
                said.push([won].into_iter().chain(late).collect::<Vec<_>>().join(" "));
            }
            (Taking::Challenge, _) => {
                said.push(taker.does(&format!("[win] the challenge and {takes}")))
            }
            (Taking::LastCard, _) => {
                said.push(format!("Every hand is empty. {}", taker.does(&takes)))
            }
            _ => said = vec![format!("{} {}", said.concat(), taker.does(&takes))],
        }
    }
    said
}

fn slapped(cx: &TextContext<Slapjack>, settled: &Settled, slap: &Slap) -> String {
    let what = match settled.pattern {
        None | Some(Pattern::Jack) => format!("the {}", settled.card.name()),
        Some(pattern) => format!("a {}", pattern.name()),
    };
    if cx.setup.is_timed {
        format!("slapped {what} in {}", slap.time)
    } else {
        format!("slapped {what}")
    }
}

fn false_slap(cx: &TextContext<Slapjack>, settled: &Settled, slap: &Slap) -> Option<String> {
    let who = cx.who(slap.seat);
    let cost = match slap.penalty? {
        Penalty::Pile | Penalty::Nothing => String::new(),
        Penalty::CardTo(seat) => {
            format!(" {}", who.does(&format!("[pay] {} a card.", cx.who(seat).name())))
        }
        Penalty::CardUnder => format!(" {}", who.does("[put] a card under the pile.")),
    };
    let wrong = if cx.setup.rules == Rules::Ratscrew { "False slap!" } else { "That's no Jack!" };
    Some(format!("{} {wrong}{cost}", who.does(&format!("{}.", slapped(cx, settled, slap)))))
}

fn too_late(cx: &TextContext<Slapjack>, first: &Slap, slap: &Slap) -> Option<String> {
    let gap = Millis(slap.counted.0.saturating_sub(first.counted.0).max(1));
    let is_told = cx.setup.is_timed && cx.audience.roster.local.contains(&slap.seat);
    is_told
        .then(|| cx.who(slap.seat).does(&format!("slapped in {}: too late by {gap}.", slap.time)))
}

/// The latest slaps as bars, one a row.
fn chart(tally: &Tally) -> Passage {
    let (latest, slowest) = tally.latest(12);
    let bar = |&(time, won): &(Millis, bool)| {
        let (glyph, note) = if won { ("█", "") } else { ("░", " late") };
        format!(
            "{:>5} ms {}{note}",
            time.0,
            glyph.repeat((time.0.saturating_mul(40)).div_ceil(slowest) as usize)
        )
    };
    Passage::picture(latest.iter().map(bar).collect(), "")
}
