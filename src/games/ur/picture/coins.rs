//! The coins.

use ratatui::layout::Rect;

use super::scale::SPRITES;
use crate::art::{Canvas, Tone, centred};
use crate::games::ur::rules::Coins;

const PITCH: u16 = 6;
pub const WIDTH: u16 = 4 * PITCH - 1;
pub const HEIGHT: u16 = 3;

const DISC: &str = "solid coin";
const RING: &str = "hollow coin";
const SPIN: [&str; 4] = ["tilted coin", "upright coin", "tilted coin", DISC];

/// Draws a throw that is this far, from 0 to 1, from hand to table. The coins land in turn.
pub fn draw(canvas: &mut Canvas, area: Rect, count: u8, coins: Option<Coins>, part: f32) {
    let theme = canvas.theme;
    // Where colour can't tell heads from tails, tails are hollow.
    let is_solid = theme.has_pixels();
    let left = centred(area, PITCH * u16::from(count) - 1, 1).x;
    for index in 0..u16::from(count) {
        let x = left + PITCH * index;
        let is_spinning = part < 0.55 + 0.15 * f32::from(index) - f32::EPSILON;
        let (sprite, tone, face) = match coins.and_then(|coins| coins.faces().nth(index.into())) {
            _ if is_spinning => {
                let frame = (part * 12.0) as usize + usize::from(index);
                (SPIN[frame % 4], Tone::Brown, None)
            }
            Some(true) => (DISC, Tone::Yellow, Some(("H", theme.fill(Tone::Yellow)))),
            Some(false) if is_solid => (DISC, Tone::Grey, Some(("T", theme.fill(Tone::Grey)))),
            Some(false) => (RING, Tone::Grey, Some(("T", theme.ink(Tone::Grey)))),
            None => (if is_solid { DISC } else { RING }, Tone::Brown, None),
        };
        canvas.rows(x, area.y, SPRITES.get(sprite, 0, theme.glyphs), theme.ink(tone));
        if let Some((letter, style)) = face {
            canvas.put(x + 2, area.y + 1, letter, style);
        }
    }
}
