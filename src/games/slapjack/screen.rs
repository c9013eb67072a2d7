//! Slapjack on the full screen: two hands on a baize table, and the pile between them.

use std::time::Duration;

use ratatui::layout::{Margin, Rect};

use super::rules::{DECK, Event, Settled, Slapjack, Timing, is_jack};
use super::text::{Slaps, put_down};
use super::{PASS, SLAP};
use crate::art::cards::{self, Face, Size};
use crate::art::sound::Cue;
use crate::art::{BOLD, Border, Canvas, Input, PLAIN, Tone, centred};
use crate::cabinet::{Beat, Command, Phase, Response, Screen, ScreenContext};
use crate::engine::cards::{Card, Rank, Suit};
use crate::engine::grammar::count;
use crate::engine::{Choices, Seat};
use crate::store::Home;

const GET_READY: Duration = Duration::from_millis(1500);
const VERDICT: Duration = Duration::from_millis(1000);
const SWEEP: Duration = Duration::from_millis(280);
const DEAL: Duration = Duration::from_millis(110);

const FELT: u8 = 22;
const CHALK: u8 = 231;
const SIDES: [Tone; 2] = [Tone::Blue, Tone::Red];

#[derive(Default)]
pub struct SlapjackScreen;

/// The table as it is to be drawn. Until a move has settled, the next card mustn't be seen.
struct ShownTable {
    hands: [usize; 2],
    pile: usize,
    top: Option<Card>,
    /// A face-down card on its way to or from a hand, and how far from that hand it is.
    flying: Option<(Seat, f32)>,
}

impl ShownTable {
    fn of(cx: &ScreenContext<Slapjack>) -> Self {
        let (view, settled) = (cx.view, settled(cx));
        let shown = Self {
            hands: view.hands,
            pile: view.pile,
            top: Some(view.card).filter(|_| view.pile > 0),
            flying: None,
        };
        let mut between = Self { pile: view.pile.saturating_sub(1), ..shown };
        between.hands[view.from.index()] += view.pile.min(1);
        between.top = settled.map(|settled| settled.card).filter(|_| between.pile > 0);
        match (cx.moment.phase, settled) {
            (Phase::Settled, _) => shown,
            (Phase::Holding, Some(settled)) => Self {
                hands: cx.before.hands,
                pile: settled.pile,
                top: Some(settled.card),
                flying: None,
            },
            (Phase::Moving(through @ ..1.0), Some(settled)) => {
                let flying =
                    settled.taker().map_or((view.from, through), |taker| (taker, 1.0 - through));
                Self { flying: Some(flying), ..between }
            }
            _ => between,
        }
    }
}

fn settled<'a>(cx: &ScreenContext<'a, Slapjack>) -> Option<&'a Settled> {
    cx.fresh
        .iter()
        .find_map(|event| if let Event::Settled(settled) = event { Some(settled) } else { None })
}

impl Screen<Slapjack> for SlapjackScreen {
    fn draw(&mut self, cx: &ScreenContext<Slapjack>, canvas: &mut Canvas, area: Rect) {
        let area = centred(area, 112, 31);
        let shown = ShownTable::of(cx);
        let table = Rect { height: area.height - 4, ..area };
        canvas.fill(table, canvas.theme.paint(CHALK, FELT));
        let size = if area.width >= 100 { Size::Large } else { Size::Medium };
        let pile = centred(table, Size::Large.width(), Size::Large.height());
        let hands = [table.x + table.width / 6, table.right() - table.width / 6].map(|middle| {
            centred(Rect { x: middle - 12, width: 24, ..table }, size.width(), size.height())
        });
        for (seat, place) in Seat::all(2).zip(hands) {
            draw_hand(canvas, place, size, cx.who(seat).label(), shown.hands[seat.index()], seat);
        }
        draw_pile(canvas, pile, &shown);
        if let Some((seat, away)) = shown.flying {
            let from = hands[seat.index()];
            let x = f32::from(from.x)
                + (f32::from(centred(pile, size.width(), 1).x) - f32::from(from.x)) * away;
            cards::draw(canvas, x as u16, from.y, Face::Back, size);
        }
        if let Some((words, tone)) = banner(cx) {
            let (style, y) = (canvas.theme.fill(tone), pile.y + pile.height / 2);
            let place = centred(Rect { y: y - 1, height: 3, ..table }, canvas.width(&words) + 8, 3);
            canvas.fill(place, style);
            canvas.centre(place, y, &words, style);
        }
        canvas.set_focus(pile.x + 1, pile.y + 1);
        let below = Rect { y: table.bottom(), height: 4, ..area }.inner(Margin::new(2, 0));
        draw_balance(canvas, Rect { height: 1, ..below }, &shown);
        cx.moment.log.draw(canvas, Rect { y: below.y + 1, height: 2, ..below });
        if cx.moment.phase == Phase::Settled && !cx.turn.is_over() {
            let (from, line) = (cx.view.from, Rect { y: below.y + 3, height: 1, ..below });
            let said = put_down(cx, from, cx.view.hands[from.index()]);
            canvas.put_within(line, said.words(), canvas.theme.ink(Tone::Grey));
        }
    }

    fn input(&mut self, cx: &ScreenContext<Slapjack>, input: &Input) -> Response {
        match input {
            _ if !cx.may_move() => Response::Ignored,
            Input::Enter | Input::Char(' ') | Input::Click(_) => Response::Line("slap".to_owned()),
            Input::RightClick(_) => Response::Line("pass".to_owned()),
            _ => Response::Ignored,
        }
    }

    fn keys(&self, cx: &ScreenContext<Slapjack>) -> Vec<Command> {
        if cx.turn.is_over() || cx.audience.roster.local.is_empty() {
            Vec::new()
        } else {
            vec![SLAP, PASS]
        }
    }

    fn beat(&mut self, cx: &ScreenContext<Slapjack>) -> Beat {
        // Without a clock a key would skip a motion and slap a card that hasn't been seen.
        let timed = |length| if *cx.setup == Timing::Timed { length } else { Duration::ZERO };
        match settled(cx).map(Settled::taker) {
            None => Beat { hold: timed(GET_READY), ..Beat::default() },
            Some(None) => Beat { motion: timed(DEAL), cues: vec![Cue::TAP], ..Beat::default() },
            Some(Some(taker)) => {
                let cues = vec![Cue::THUD, if taker == cx.seat { Cue::GOOD } else { Cue::BAD }];
                Beat { hold: VERDICT, motion: timed(SWEEP), cues }
            }
        }
    }

    fn caption(&self, cx: &ScreenContext<Slapjack>) -> String {
        let level = cx.audience.roster.level(cx.seat.other()).unwrap_or_default();
        match (cx.setup, Slaps::of(cx.events, cx.seat).best()) {
            (Timing::Untimed, _) => format!("{level} · no clock"),
            (Timing::Timed, Some(best)) => format!("{level} · best slap {best}"),
            (Timing::Timed, None) => level.to_string(),
        }
    }

    /// A column for each slap on a Jack: the lower, the quicker.
    fn draw_result(&mut self, cx: &ScreenContext<Slapjack>, canvas: &mut Canvas, area: Rect) {
        let slaps = Slaps::of(cx.events, cx.seat).on_jacks;
        if slaps.is_empty() || *cx.setup == Timing::Untimed {
            return draw_jacks(canvas, area);
        }
        let latest = &slaps[slaps.len().saturating_sub(usize::from(area.width / 5))..];
        let slowest = latest.iter().map(|(time, _)| time.0).max().unwrap_or(0).max(1);
        let chart = centred(area, 5 * latest.len() as u16, area.height.min(14));
        let (theme, floor) = (canvas.theme, chart.bottom().saturating_sub(3));
        for (&(time, won), x) in latest.iter().zip((chart.x..).step_by(5)) {
            let height =
                (time.0 * u32::from(chart.height.saturating_sub(3))).div_ceil(slowest) as u16;
            let (bar, tone) =
                if won { ("████", Tone::Green) } else { ("░░░░", Tone::Red) };
            (0..height).for_each(|up| _ = canvas.put(x, floor - up, bar, theme.ink(tone)));
            canvas.centre(
                Rect { x, width: 4, ..chart },
                floor - height,
                &time.0.to_string(),
                PLAIN,
            );
        }
        let legend = "ms to slap each Jack: █ won, ░ too late";
        let legend = canvas.centre(area, floor + 1, legend, theme.ink(Tone::Grey));
        canvas.put(legend.x + 22, legend.y, "█", theme.ink(Tone::Green));
        canvas.put(legend.x + 29, legend.y, "░", theme.ink(Tone::Red));
    }

    fn draw_preview(_: &Choices, _: &Home, canvas: &mut Canvas, area: Rect) {
        draw_jacks(canvas, area);
    }
}

/// What is stamped across the pile.
fn banner(cx: &ScreenContext<Slapjack>) -> Option<(String, Tone)> {
    if let Some(seat) = cx.moment.answered {
        return Some((cx.who(seat).does("[slap]!"), Tone::Orange));
    }
    let settled = match (cx.moment.phase, settled(cx)) {
        (Phase::Holding, Some(settled)) => settled,
        (Phase::Holding, None) => return Some(("Get ready!".to_owned(), Tone::Yellow)),
        _ => return None,
    };
    let (first, slapper) = settled.first_slap()?;
    let words = match (is_jack(settled.card), slapper == cx.seat, settled.slaps[cx.seat.index()]) {
        (false, ..) => format!("{} False slap!", cx.who(slapper).does("jumped.")),
        (true, true, _) if *cx.setup == Timing::Untimed => "SLAP!".to_owned(),
        (true, true, _) => format!("SLAP! {first}"),
        (true, false, Some(own)) => {
            format!("Too late by {} ms", own.0.saturating_sub(first.0).max(1))
        }
        (true, false, None) => "The computer slaps!".to_owned(),
    };
    Some((words, if settled.taker() == Some(cx.seat) { Tone::Green } else { Tone::Orange }))
}

fn draw_hand(canvas: &mut Canvas, place: Rect, size: Size, name: &str, cards: usize, seat: Seat) {
    let around = Rect { x: place.x.saturating_sub(5), width: place.width + 10, ..place };
    canvas.centre(
        around,
        place.y.saturating_sub(2),
        &format!(" {name} "),
        canvas.theme.fill(SIDES[seat.index()]),
    );
    canvas.centre(around, place.bottom() + 1, &count(cards, "card"), BOLD);
    draw_stack(canvas, place, size, (cards > 0).then_some(Face::Back), cards / 9);
}

fn draw_pile(canvas: &mut Canvas, place: Rect, shown: &ShownTable) {
    // A resumed game doesn't know the card under the next one.
    let top = (shown.pile > 0).then(|| shown.top.map_or(Face::Back, Face::Up));
    draw_stack(canvas, place, Size::Large, top, shown.pile.saturating_sub(1).div_ceil(3));
    canvas.centre(place, place.bottom() + 1, &format!("{} in the pile", shown.pile), BOLD);
}

/// A card with the edges of others showing behind it, or the outline of an empty place.
fn draw_stack(canvas: &mut Canvas, place: Rect, size: Size, top: Option<Face>, edges: usize) {
    let Some(top) = top else {
        canvas.border(place, Border::Round, PLAIN);
        return;
    };
    for behind in (1..=edges.min(4) as u16).rev() {
        cards::draw(canvas, place.x.saturating_sub(behind), place.y, Face::Back, size);
    }
    cards::draw(canvas, place.x, place.y, top, size);
}

/// The whole deck as one bar: the first hand, the pile, the second hand.
fn draw_balance(canvas: &mut Canvas, line: Rect, shown: &ShownTable) {
    let theme = canvas.theme;
    let [first, second] = shown.hands.map(|cards| (cards * usize::from(line.width)).div_ceil(DECK));
    canvas.put_within(line, &"·".repeat(line.width.into()), theme.ink(Tone::Grey));
    canvas.put_within(line, &"█".repeat(first), theme.ink(SIDES[0]));
    canvas.right(line.right(), line.y, &"▒".repeat(second), theme.ink(SIDES[1]));
}

/// The four Jacks in a fan.
fn draw_jacks(canvas: &mut Canvas, area: Rect) {
    let fits = |size: &Size| size.height() <= area.height && size.width() + 15 <= area.width;
    let Some(size) = Size::ALL.into_iter().rfind(fits) else { return };
    let fan = centred(area, size.width() + 15, size.height());
    for (suit, x) in Suit::ALL.into_iter().zip((fan.x..).step_by(5)) {
        cards::draw(canvas, x, fan.y, Face::Up(Card::Suited(Rank::Jack, suit)), size);
    }
}
