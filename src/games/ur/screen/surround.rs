//! What stands round the board: the players' names, the coins and the messages.

use ratatui::layout::Rect;

use super::earlier_events;
use crate::art::{Canvas, Tone, centred};
use crate::engine::Seat;
use crate::games::ur::picture::{self, Board, Scale, coins};
use crate::games::ur::rule_set::Rules;
use crate::games::ur::rules::{Event, SEATS, Ur};
use crate::games::ur::words;
use crate::games::ur::words::near;
use crate::playable::{Log, Phase, ScreenContext};

/// The rows under the board, for the coins and the messages.
const PANEL: u16 = 5;

/// The board, with a row above and below it for the names, and the panel under that.
pub fn arrange(area: Rect, near: Seat, rules: Rules) -> (Board, Rect) {
    let room = Rect { height: area.height.saturating_sub(PANEL + 3), ..area };
    let (wide, tall) = Scale::size_within(room);
    let gap = if room.height > tall { 2 } else { 1 };
    let area = centred(area, area.width, tall + 2 + gap + PANEL);
    let board = Board::fitting(Rect { y: area.y + 1, height: tall, ..area }, near, rules);
    let panel = Rect::new(board.area.x, board.area.bottom() + 1 + gap, wide.max(72), PANEL);
    (board, panel.intersection(area))
}

pub fn draw_names(cx: &ScreenContext<Ur>, game: &Ur, canvas: &mut Canvas, board: Board) {
    let theme = canvas.theme;
    for seat in SEATS {
        let area = board.area;
        let y = if seat == near(cx) { area.bottom() } else { area.y.saturating_sub(1) };
        let name = format!(" {} {} ", picture::mark(seat, theme.glyphs), cx.who(seat).label());
        let is_theirs = game.turn == seat && !cx.turn.is_over();
        let tone = picture::tone(seat);
        let x = canvas.put(
            area.x,
            y,
            &name,
            if is_theirs { theme.fill(tone) } else { theme.strong(tone) },
        );
        if is_theirs {
            canvas.put(x + 1, y, "◂ to play", theme.ink(tone));
        }
        let distance = format!("{} to go ", game.distance(seat));
        canvas.right(area.right(), y, &distance, theme.ink(Tone::Grey));
    }
}

pub fn draw_coins(cx: &ScreenContext<Ur>, game: &Ur, canvas: &mut Canvas, panel: Rect) {
    let (events, part) = match (cx.moment.phase, cx.fresh.first()) {
        (Phase::Holding, _) => (earlier_events(cx), 1.0),
        (Phase::Moving(part), Some(Event::Threw { .. })) => (cx.events, part),
        _ => (cx.events, 1.0),
    };
    let latest = events.iter().rev().find_map(|event| match *event {
        Event::Threw { seat, coins } => Some((seat, coins)),
        _ => None,
    });
    let area = Rect { width: coins::WIDTH, ..panel };
    coins::draw(canvas, area, game.rules.coins, latest.map(|(_, coins)| coins), part);
    if let Some((seat, coins)) = latest.filter(|_| part >= 1.0) {
        let (mark, heads) = (
            picture::mark(seat, canvas.theme.glyphs),
            words::heads(game.rules, coins.throw(game.rules)),
        );
        let tone = if game.roll.is_some() { picture::tone(seat) } else { Tone::Grey };
        canvas.centre(
            area,
            area.y + coins::HEIGHT,
            &format!("{mark} {heads}"),
            canvas.theme.strong(tone),
        );
    }
}

/// Leaves the first row for the next step, and doesn't tell of a move until it has been shown.
pub fn draw_log(cx: &ScreenContext<Ur>, canvas: &mut Canvas, area: Rect) {
    let area = Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area };
    let draw = if cx.moment.phase == Phase::Settled { Log::draw } else { Log::draw_earlier };
    draw(cx.moment.log, canvas, area);
}
