//! The four coins.

use ratatui::layout::Rect;

use crate::art::{Canvas, Drawing, Tone};

const PITCH: u16 = 6;
pub const WIDTH: u16 = 4 * PITCH - 1;
pub const HEIGHT: u16 = 3;

const HEADS: Drawing = Drawing {
    unicode: &["▄███▄", "██ ██", "▀███▀"],
    ascii: &[".###.", "## ##", "'###'"],
};
const TAILS: Drawing = Drawing {
    unicode: &["╭───╮", "│   │", "╰───╯"],
    ascii: &[".---.", "|   |", "'---'"],
};
const TILTED: Drawing = Drawing {
    unicode: &[" ▄█▄ ", " ███ ", " ▀█▀ "],
    ascii: &[" .-. ", " | | ", " '-' "],
};
const EDGE: Drawing =
    Drawing { unicode: &["  ┃  ", "  ┃  ", "  ┃  "], ascii: &["  |  ", "  |  ", "  |  "] };

/// Draws a throw that is this far, from 0 to 1, from hand to table. The coins land in turn.
pub fn draw(canvas: &mut Canvas, area: Rect, coins: Option<[bool; 4]>, part: f32) {
    let theme = canvas.theme;
    for index in 0..4 {
        let x = area.x + PITCH * index;
        let is_spinning = part < 0.55 + 0.15 * f32::from(index) - f32::EPSILON;
        let (drawing, tone, face) = match coins.map(|coins| coins[usize::from(index)]) {
            _ if is_spinning => {
                let frame = (part * 12.0) as usize + usize::from(index);
                ([TILTED, EDGE, TILTED, TAILS][frame % 4], Tone::Brown, None)
            }
            Some(true) => (HEADS, Tone::Yellow, Some(("H", theme.fill(Tone::Yellow)))),
            Some(false) => (TAILS, Tone::Grey, Some(("t", theme.ink(Tone::Grey)))),
            None => (TAILS, Tone::Grey, None),
        };
        canvas.rows(x, area.y, drawing.rows(theme.glyphs), theme.ink(tone));
        if let Some((letter, style)) = face {
            canvas.put(x + 2, area.y + 1, letter, style);
        }
    }
}
