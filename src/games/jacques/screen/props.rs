//! What stands beside the text: the picture in its frame, the hand, and the things carried.

use ratatui::layout::Rect;

use crate::art::cards::{self, Face, Size};
use crate::art::{Border, Canvas, PLAIN, Tone, centred};
use crate::engine::cards::Card;
use crate::games::jacques::rules::View;

/// The columns of a card that must show for its rank and suit to be read.
const INDEX: u16 = 4;

/// The height of a frame around the tallest picture that is meant to go in one.
const FRAME_HEIGHT: u16 = 13;

/// Takes room for the hand from the bottom of the text, and returns that and the rest.
pub fn below(text: Rect, view: &View) -> (Rect, Rect) {
    let needed = if view.cards.is_empty() { 0 } else { Size::Small.height() }
        + u16::from(!view.items.is_empty());
    let height = text.height.saturating_sub(needed);
    (Rect { y: text.y + height, height: text.height - height, ..text }, Rect { height, ..text })
}

/// The columns and rows that a picture may have inside this frame.
pub fn room_in(frame: Rect) -> (u16, u16) {
    (frame.width.saturating_sub(2), frame.height.saturating_sub(2))
}

pub fn draw_picture(rows: &[String], canvas: &mut Canvas, frame: Rect, accent: Tone) {
    let theme = canvas.theme;
    let inside = canvas.border(frame, Border::Round, theme.ink(Tone::Grey));
    match rows {
        [] => canvas.picture(inside, &["♠ ♥", "♦ ♣"], theme.ink(accent)),
        rows => canvas.picture(inside, rows, theme.strong(accent)),
    };
}

/// Draws the hand and the items at the bottom of `area`, and returns the room above them.
pub fn draw_holdings(view: &View, canvas: &mut Canvas, area: Rect) -> Rect {
    let carried = match &view.items[..] {
        [] => Vec::new(),
        items => canvas.theme.glyphs.wrap(&items.join(" · "), area.width),
    };
    let carried_rows = carried.len().min(2) as u16;
    let fits_medium = area.height >= FRAME_HEIGHT + Size::Medium.height() + 2;
    let size = if fits_medium { Size::Medium } else { Size::Small };
    let hand_rows =
        if view.cards.is_empty() && area.height < FRAME_HEIGHT { 0 } else { size.height() };
    let above = area.height.saturating_sub(hand_rows + carried_rows);

    let hand = Rect { y: area.y + above, height: hand_rows, ..area }.intersection(area);
    draw_hand(&view.cards, size, canvas, hand);
    for (y, row) in (hand.bottom()..area.bottom()).zip(&carried) {
        canvas.centre(area, y, row, PLAIN);
    }
    Rect { height: above, ..area }
}

/// Fans the cards out. If even their corners don't fit, it lists them.
fn draw_hand(hand: &[Card], size: Size, canvas: &mut Canvas, area: Rect) {
    let grey = canvas.theme.ink(Tone::Grey);
    let Some(overlaps) = hand.len().checked_sub(1).and_then(|gaps| u16::try_from(gaps).ok()) else {
        canvas.picture(area, &["no cards"], grey);
        return;
    };
    let step = (area.width.saturating_sub(size.width()) / overlaps.max(1)).min(size.width() + 1);
    if step < INDEX || area.height < size.height() {
        let names: Vec<_> = hand.iter().map(Card::to_string).collect();
        canvas.centred_paragraph(area, &names.join(" "), PLAIN);
        return;
    }
    let fan = centred(area, step * overlaps + size.width(), size.height());
    for (place, &card) in (0..).zip(hand) {
        cards::draw(canvas, fan.x + step * place, fan.y, Face::Up(card), size);
    }
}
