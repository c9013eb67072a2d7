//! Fitting a picture to the window.

use ratatui::layout::Rect;

/// A rectangle of this size in the middle of `area`, shrunk if it doesn't fit.
pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    Rect::new(area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height)
}

/// The last of `scales` whose columns and rows fit, or else the first, and its place in the middle
/// of `room`. There must be at least one scale.
pub fn fit<S: Copy>(room: Rect, scales: &[S], size: impl Fn(S) -> (u16, u16)) -> (S, Rect) {
    let fits = |&scale: &S| size(scale).0 <= room.width && size(scale).1 <= room.height;
    let scale = scales.iter().copied().rfind(fits).unwrap_or(scales[0]);
    (scale, centred(room, size(scale).0, size(scale).1))
}
