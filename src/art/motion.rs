//! Movement. The clock reaches a screen as a `part`, which runs from 0 to 1 while a move is shown.

use ratatui::layout::Rect;

/// The same clock with a gentle start and stop.
pub fn ease(part: f32) -> f32 {
    part * part * (3.0 - 2.0 * part)
}

/// The number that is this part of the way from one to another.
pub fn mix(from: impl Into<f64>, to: impl Into<f64>, part: f32) -> f32 {
    let (from, to) = (from.into() as f32, to.into() as f32);
    from + (to - from) * part
}

/// A rectangle of `from`'s size, part of the way to the middle of `to`.
pub fn slide(from: Rect, to: Rect, part: f32) -> Rect {
    let along = |start: u16, length: u16, end: u16, span: u16| {
        mix(start, f32::from(end) + (f32::from(span) - f32::from(length)) / 2.0, part).round()
            as u16
    };
    let x = along(from.x, from.width, to.x, to.width);
    Rect::new(x, along(from.y, from.height, to.y, to.height), from.width, from.height)
}
