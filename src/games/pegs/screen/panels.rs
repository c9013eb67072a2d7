//! Beside the board: the count and the tray on the left, the cursor and the solver on the right.

use ratatui::layout::{Margin, Rect};

use super::super::advice::Light;
use super::super::notation::heading_name;
use super::super::rules::Pegs;
use super::super::{LIGHT, NEXT, SOLVE};
use super::layout::Layout;
use super::selection::Selection;
use super::solving::Solving;
use crate::art::{BOLD, Canvas, PLAIN, Tone, centred};
use crate::engine::grammar::{count, list};
use crate::playable::ScreenContext;

const WIDTH: u16 = 15;
const HEIGHT: u16 = 15;
const TRAY_ROW: u16 = 7;

/// The room that the panels leave for the board.
pub fn between(table: Rect, game: &Pegs) -> Rect {
    let spare = table.width.saturating_sub(Layout::least_width(&game.board));
    table.inner(Margin::new((WIDTH + 1).min(spare / 2), 0))
}

pub fn draw(
    cx: &ScreenContext<Pegs>,
    selection: &Selection,
    light: Option<&Solving<Light>>,
    canvas: &mut Canvas,
    table: Rect,
    board: Rect,
) {
    let width = board.x.saturating_sub(table.x);
    let panel = |x| centred(Rect { x, width, ..table }, WIDTH, HEIGHT);
    tally(cx, canvas, panel(table.x));
    let right = panel(board.right());
    draw_light(light, canvas, right);
    if cx.may_move() {
        let below =
            |rows| Rect { y: right.y + rows, height: right.height.saturating_sub(rows), ..right };
        pointing(cx.view, selection, canvas, below(4));
        more_keys(canvas, below(HEIGHT - 3));
    }
}

/// The pegs that are left, and those that have been taken.
fn tally(cx: &ScreenContext<Pegs>, canvas: &mut Canvas, area: Rect) {
    let theme = canvas.theme;
    let grey = theme.ink(Tone::Grey);
    canvas.centre(area, area.y, "Pegs left", grey);
    canvas.centre(area, area.y + 1, &cx.view.pegs.count().to_string(), BOLD);
    canvas.centre(area, area.y + 4, "Taken", grey);
    let across = (area.width / 2).min(TRAY_ROW);
    let left = centred(area, (2 * across).saturating_sub(1), 0).x;
    let row = |y| (0..across).map(move |slot| (left + 2 * slot, y));
    let slots = (area.y + 5..area.bottom()).flat_map(row);
    for (slot, (x, y)) in (1..cx.setup.opening.pegs.count()).zip(slots) {
        if slot <= cx.events.len() {
            canvas.put(x, y, canvas.pick("●", "o"), theme.ink(Tone::Blue));
        } else {
            canvas.put(x, y, canvas.pick("·", "."), grey);
        }
    }
}

fn draw_light(light: Option<&Solving<Light>>, canvas: &mut Canvas, area: Rect) {
    let theme = canvas.theme;
    let grey = theme.ink(Tone::Grey);
    let (text, style) = match light.map(|light| light.answer) {
        None => ("off".to_owned(), grey),
        Some(None) => ("thinking".to_owned(), grey),
        Some(Some(light)) => {
            let (sign, tone) = match light {
                Light::Winnable => ('✓', Tone::Green),
                Light::Lost => ('✗', Tone::Red),
                Light::Unknown => ('?', Tone::Yellow),
            };
            (format!(" {sign} {} ", light.word()), theme.fill(tone))
        }
    };
    canvas.centre(area, area.y, "Light", grey);
    canvas.centre(area, area.y + 1, &text, style);
}

/// Says in words what the cursor is on, and what could be done with it.
fn pointing(game: &Pegs, selection: &Selection, canvas: &mut Canvas, area: Rect) {
    let hole = selection.cursor();
    let ways = list(game.jumps_from(hole).map(|jump| heading_name(game.board.heading(jump))), "or");
    let news = match selection.aim(game) {
        Some(jump) => format!("{} takes {}", game.as_move(jump), game.board.cell(jump.over)),
        None if selection.held() == Some(hole) => format!("in hand: jump {ways}"),
        None if !ways.is_empty() => format!("can jump {ways}"),
        None if game.pegs.contains(hole) => "can't jump".to_owned(),
        None => "empty".to_owned(),
    };
    let open = format!("{} open", count(game.legal_jumps().count(), "jump"));
    canvas.centred_paragraph(area, &open, canvas.theme.ink(Tone::Grey));
    canvas.centre(area, area.y + 2, &game.board.cell(hole).to_string(), BOLD);
    canvas.centred_paragraph(Rect { y: area.y + 3, height: 4, ..area }, &news, PLAIN);
}

/// The keys that the footer has no room for.
fn more_keys(canvas: &mut Canvas, area: Rect) {
    let middle = area.x + area.width / 2;
    for (row, command) in area.rows().zip([NEXT, LIGHT, SOLVE]) {
        let key = command.key.map(|key| key.to_string()).unwrap_or_default();
        canvas.right(middle.saturating_sub(1), row.y, &key, BOLD);
        canvas.put(middle, row.y, command.label, canvas.theme.ink(Tone::Grey));
    }
}
