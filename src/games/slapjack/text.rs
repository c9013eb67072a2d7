//! Slapjack in words.

use super::rules::{Event, Millis, Move, Settled, Slapjack, Timing, is_jack};
use crate::art::cards::{Face, Size};
use crate::cabinet::{Figure, Passage, Read, Reading, Summary, Text, TextContext};
use crate::engine::Seat;
use crate::engine::grammar::count;
use crate::engine::text::narrowed;

#[derive(Default)]
pub struct SlapjackText;

/// One seat's slaps over a game.
#[derive(Default)]
pub struct Slaps {
    /// On Jacks, in order, each with whether it won the pile.
    pub on_jacks: Vec<(Millis, bool)>,
    pub false_ones: usize,
}

impl Slaps {
    pub fn of(events: &[Event], seat: Seat) -> Self {
        let mut slaps = Self::default();
        for event in events {
            let Event::Settled(settled) = event else { continue };
            let Some(time) = settled.slaps[seat.index()] else { continue };
            let took_the_pile = settled.taker() == Some(seat);
            if is_jack(settled.card) {
                slaps.on_jacks.push((time, took_the_pile));
            } else if !took_the_pile {
                slaps.false_ones += 1;
            }
        }
        slaps
    }

    pub fn best(&self) -> Option<Millis> {
        self.on_jacks.iter().map(|(time, _)| *time).min()
    }

    pub fn median(&self) -> Option<Millis> {
        let mut times: Vec<u32> = self.on_jacks.iter().map(|(time, _)| time.0).collect();
        times.sort_unstable();
        let (lower, upper) = (times.get(times.len().checked_sub(1)? / 2)?, times[times.len() / 2]);
        Some(Millis(lower.midpoint(upper)))
    }
}

impl Text<Slapjack> for SlapjackText {
    fn open(&mut self, cx: &TextContext<Slapjack>) -> Vec<Passage> {
        let how = match cx.setup {
            _ if cx.audience.on_screen => {
                return vec!["Slap the Jacks, and nothing else.".into()];
            }
            Timing::Timed if cx.audience.piped => {
                "Answer each card with slap and a time in ms, or with pass."
            }
            Timing::Timed => {
                "Press Enter to slap a Jack, as fast as you can. Other cards go by themselves."
            }
            Timing::Untimed => "Press Enter to slap a Jack, or type c to pass.",
        };
        vec![how.into(), put_down(cx, cx.view.from, cx.view.hands[cx.view.from.index()])]
    }

    fn describe(&self, cx: &TextContext<Slapjack>) -> Vec<Passage> {
        let view = cx.view;
        let held = |seat: Seat| {
            format!("{}: {}", cx.who(seat).label(), count(view.hands[seat.index()], "card"))
        };
        let counts =
            [held(Seat::FIRST), held(Seat::SECOND), format!("Pile: {}", count(view.pile, "card"))];
        if cx.turn.is_over() {
            return vec![format!("{}.", counts[..2].join(". ")).into()];
        }
        let beside = [view.card.name(), String::new()].into_iter().chain(counts.clone());
        let art =
            cx.audience.deck.lines(&[Face::Up(view.card)], Size::Small, cx.audience.glyphs, 80);
        let rows =
            art.into_iter().zip(beside).map(|(art, words)| format!("{art}  {words}")).collect();
        vec![Passage::picture(rows, format!("{}. {}.", view.card.name(), counts.join(". ")))]
    }

    fn narrate(&mut self, cx: &TextContext<Slapjack>, event: &Event) -> Vec<Passage> {
        match event {
            Event::Settled(settled) => {
                verdict(cx, settled).into_iter().map(Passage::from).collect()
            }
            // The screen has a row of its own for this, so that the verdict stays readable.
            Event::Turned { .. } if cx.audience.on_screen => Vec::new(),
            Event::Turned { seat, left, .. } => vec![put_down(cx, *seat, *left)],
            Event::OutOfCards(seat) => {
                let (loser, winner) = (cx.who(*seat), cx.who(seat.other()));
                vec![
                    format!(
                        "{} {}",
                        loser.does("[have] no cards left."),
                        winner.does("[take] the rest.")
                    )
                    .into(),
                ]
            }
        }
    }

    fn read(&mut self, cx: &TextContext<Slapjack>, line: &str) -> Read<Slapjack> {
        let measured = cx
            .reaction
            .map(|reaction| Millis(reaction.as_millis().min(Millis::SLOWEST.0.into()) as u32));
        Ok(Reading::play(match (narrowed(line).parse()?, cx.setup) {
            (Move::Slap(_), Timing::Untimed) => Move::Slap(None),
            (Move::Slap(typed), Timing::Timed) => Move::Slap(measured.or(typed)),
            (Move::Pass, _) => Move::Pass,
        }))
    }

    fn hint(&mut self, _cx: &TextContext<Slapjack>) -> Read<Slapjack> {
        Ok(Reading::say(
            "Watch the corner of the card for a J. Queens and Kings are there to fool you.",
        ))
    }

    fn summary(&self, cx: &TextContext<Slapjack>) -> Summary {
        let slaps = [Seat::FIRST, Seat::SECOND].map(|seat| Slaps::of(cx.events, seat));
        let time = |time: Option<Millis>| time.map_or("none".to_owned(), |time| time.to_string());
        let won = |slaps: &Slaps| slaps.on_jacks.iter().filter(|(_, won)| *won).count();
        let mut summary = Summary {
            figures: vec![
                Figure::new("Jacks won", slaps.iter().map(won)),
                Figure::new("False slaps", slaps.iter().map(|slaps| slaps.false_ones)),
            ],
            ..Summary::default()
        };
        if *cx.setup == Timing::Timed {
            summary
                .figures
                .push(Figure::new("Best slap", slaps.iter().map(|slaps| time(slaps.best()))));
            summary
                .figures
                .push(Figure::new("Median slap", slaps.iter().map(|slaps| time(slaps.median()))));
            summary.remarks.push(chart(&slaps[cx.seat.index()]));
            // Only a win is ranked, or one lucky guess and a quick loss would top the table.
            let has_won = |seat: Seat| cx.view.hands[seat.index()] > 0;
            let score = |seat: Seat| {
                slaps[seat.index()].median().filter(|_| has_won(seat)).map(|time| time.0.into())
            };
            summary.scores = Seat::all(2).map(score).collect();
        }
        summary
    }
}

pub fn put_down(cx: &TextContext<Slapjack>, seat: Seat, left: usize) -> Passage {
    cx.who(seat)
        .does(&format!("[put] down one card and [have] {} left.", count(left, "card")))
        .into()
}

/// Nothing is said of a card that rightly went by.
fn verdict(cx: &TextContext<Slapjack>, settled: &Settled) -> Option<String> {
    let (time, seat) = settled.first_slap()?;
    let is_timed = *cx.setup == Timing::Timed;
    let (slapper, other) = (cx.who(seat), cx.who(seat.other()));
    let slapped = format!(
        "slapped the {}{}",
        settled.card.name(),
        if is_timed { format!(" in {time}") } else { String::new() }
    );
    let pile = count(settled.pile, "card");
    if !is_jack(settled.card) {
        return Some(format!(
            "{} {}",
            slapper.does(&format!("{slapped}. That's no Jack!")),
            other.does(&format!("[take] {pile}."))
        ));
    }
    let won = slapper.does(&format!("{slapped} and [take] {pile}."));
    let loser_is_here = cx.audience.roster.local.contains(&seat.other());
    Some(match settled.slaps[seat.other().index()].filter(|_| is_timed && loser_is_here) {
        Some(late) => {
            let gap = Millis(late.0.saturating_sub(time.0).max(1));
            format!("{won} {}", other.does(&format!("slapped in {late}: too late by {gap}.")))
        }
        None => won,
    })
}

/// The latest slaps as bars, one a row.
fn chart(slaps: &Slaps) -> Passage {
    let latest = &slaps.on_jacks[slaps.on_jacks.len().saturating_sub(12)..];
    let slowest = latest.iter().map(|(time, _)| time.0).max().unwrap_or(0).max(1);
    let bar = |&(time, won): &(Millis, bool)| {
        let (glyph, note) = if won { ("█", "") } else { ("░", " late") };
        format!("{:>5} ms {}{note}", time.0, glyph.repeat((time.0 * 40).div_ceil(slowest) as usize))
    };
    Passage::picture(latest.iter().map(bar).collect(), "")
}
