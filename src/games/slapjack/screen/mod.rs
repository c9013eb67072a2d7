//! Slapjack on the full screen: the players round a table, and the pile between them.

mod layout;
mod pile;
mod result;
mod seats;
mod table;

use std::time::Duration;

use ratatui::layout::Rect;

use self::table::{Last, Snapshot};
use super::rules::Slapjack;
use super::tally::Tally;
use super::timing::{DEAL, GET_READY, LESSON, SWEEP, VERDICT};
use super::view::Event;
use super::{PASS, SLAP};
use crate::art::sound::Cue;
use crate::art::{Canvas, Input};
use crate::cards::screen::draw_rank;
use crate::engine::cards::Rank;
use crate::engine::{Choices, Seat};
use crate::playable::{Beat, Command, Key, Phase, Response, Screen, ScreenContext};
use crate::store::Home;

/// How long the hands take to come down.
const LANDING: Duration = Duration::from_millis(200);
/// For people who share a keyboard: far apart, and none of them the frame's.
const KEYS: [Key; Seat::MOST] =
    [Key::Char('a'), Key::Char('l'), Key::Char('y'), Key::Char('b'), Key::Tab, Key::Enter];

#[derive(Default)]
pub struct SlapjackScreen {
    last: Option<Last>,
    /// Whose hands were seen on the card in play before it was settled.
    landed: Vec<Seat>,
}

/// Each person's own key, if several race at this keyboard.
fn own_keys(cx: &ScreenContext<Slapjack>) -> Vec<(Seat, Key)> {
    let people = &cx.audience.roster.local;
    people.iter().copied().zip(KEYS).filter(|_| people.len() > 1 && cx.setup.is_timed).collect()
}

impl Screen<Slapjack> for SlapjackScreen {
    fn draw(&mut self, cx: &ScreenContext<Slapjack>, canvas: &mut Canvas, area: Rect) {
        if cx.moment.phase == Phase::Settled {
            self.landed = cx.moment.answered().into_iter().map(|(_, seat)| seat).collect();
        }
        Snapshot::of(cx, self.last.as_ref(), &self.landed, own_keys(cx)).draw(canvas, area);
    }

    fn input(&mut self, cx: &ScreenContext<Slapjack>, input: &Input) -> Response {
        let (keys, is_click) = (own_keys(cx), matches!(input, Input::Click(_)));
        let slapper =
            match keys.iter().find(|(_, key)| is_click || key.input().as_ref() == Some(input)) {
                Some(&(seat, _)) => seat,
                // One person mustn't pass for another.
                None if !keys.is_empty() && *input == Input::Char('c') => return Response::Handled,
                None if !keys.is_empty() || !cx.may_move() => return Response::Ignored,
                None if input.acts() || is_click => cx.seat,
                None if matches!(input, Input::RightClick(_)) => {
                    return Response::Line("pass".to_owned());
                }
                None => return Response::Ignored,
            };
        if cx.moment.may_be_held || !cx.turn.includes(slapper) {
            return Response::Handled;
        }
        Response::LineFrom(slapper, "slap".to_owned())
    }

    fn keys(&self, cx: &ScreenContext<Slapjack>) -> Vec<Command> {
        match own_keys(cx) {
            _ if cx.turn.is_over() || cx.audience.roster.local.is_empty() => Vec::new(),
            keys if keys.is_empty() => vec![SLAP, PASS],
            keys => keys.into_iter().map(|(_, key)| Command::keyed(key, "slap", "")).collect(),
        }
    }

    fn beat(&mut self, cx: &ScreenContext<Slapjack>) -> Beat {
        // Without a clock a key would skip a motion and slap a card that hasn't been seen.
        let timed = |length| if cx.setup.is_timed { length } else { Duration::ZERO };
        let settled = cx.fresh.iter().rev().find_map(|event| match event {
            Event::Settled(settled) => Some(settled),
            _ => None,
        });
        self.last =
            settled.map(|settled| Last { before: cx.before.clone(), settled: settled.clone() });
        let is_here = |seat| cx.audience.roster.local.contains(&seat);
        match settled {
            None if cx.turn.is_over() => Beat::default(),
            None if cx.audience.is_newcomer && cx.events.is_empty() => {
                Beat { hold: timed(LESSON), ..Beat::default() }
            }
            None => Beat { hold: timed(GET_READY), ..Beat::default() },
            Some(settled) if settled.is_eventful() => {
                let thud = settled.slaps.first().map(|_| Cue::THUD);
                let outcome =
                    if settled.taker().is_some_and(is_here) { Cue::GOOD } else { Cue::BAD };
                let cues = thud.into_iter().chain([outcome]).collect();
                Beat { arrival: LANDING, hold: VERDICT, motion: timed(SWEEP), cues }
            }
            Some(_) => Beat { motion: timed(DEAL), cues: vec![Cue::TAP], ..Beat::default() },
        }
    }

    fn caption(&self, cx: &ScreenContext<Slapjack>) -> String {
        let is_alone = cx.audience.roster.local.len() == 1;
        let best = Tally::of(cx.events, cx.seat).best().filter(|_| is_alone && cx.setup.is_timed);
        let notes = [
            cx.view.pace.map(|_| "even match".to_owned()),
            (!cx.setup.is_timed).then(|| "no clock".to_owned()),
            cx.view.to_go.map(|cards| format!("{cards} to go")),
            best.map(|best| format!("best slap {best}")),
        ];
        notes.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    fn draw_result(&mut self, cx: &ScreenContext<Slapjack>, canvas: &mut Canvas, area: Rect) {
        let local = &cx.audience.roster.local;
        let seats = if local.is_empty() { std::slice::from_ref(&cx.seat) } else { local };
        let tallies: Vec<_> = seats
            .iter()
            .map(|&seat| (cx.who(seat).label().to_owned(), Tally::of(cx.events, seat)))
            .collect();
        match cx.setup.is_timed && tallies.iter().any(|(_, tally)| !tally.good.is_empty()) {
            true => result::draw_charts(canvas, area, &tallies),
            false => draw_rank(canvas, area, Rank::Jack),
        }
    }

    fn draw_preview(_: &Choices, _: &Home, canvas: &mut Canvas, area: Rect) {
        draw_rank(canvas, area, Rank::Jack);
    }
}
