//! The parts that pages are built from.

mod buttons;
mod dialog;
mod form;
mod pager;

pub use buttons::Buttons;
pub use dialog::{Dialog, draw_panel, draw_progress};
pub use form::{Form, Row, Wanted};
pub use pager::Pager;
use ratatui::layout::Rect;

use crate::art::{Canvas, PLAIN, Tone};

/// Shows which entry of a list the cursor is on.
pub fn mark_chosen(canvas: &mut Canvas, place: Rect, tone: Tone) {
    canvas.put(place.x, place.y, "▸", PLAIN);
    canvas.restyle(place, canvas.theme.fill(tone));
    canvas.set_focus(place.x + 2, place.y);
}
