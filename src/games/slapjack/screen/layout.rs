//! Where everything goes: the pile in the middle, and the seats down both sides.

use ratatui::layout::{Margin, Rect};

use crate::art::cards::Size;
use crate::art::{centred, fit};
use crate::engine::Seat;

/// The least width of a seat's place.
const SEAT: u16 = 20;

pub struct Layout {
    pub table: Rect,
    pub size: Size,
    /// The top card. Older ones fan out to its left, and slaps are listed to its right.
    pub card: Rect,
    /// The columns between the seats, from the banner's row down to the row under the card.
    pub middle: Rect,
    pub below: Rect,
    seats: usize,
}

impl Layout {
    pub fn new(area: Rect, seats: usize) -> Self {
        let table = Rect { height: area.height.saturating_sub(4), ..area };
        let width = |size: Size| size.width() + 4 * Self::fan(size);
        let (size, _) = fit(table, &[Size::Large, Size::Huge], |size| {
            (width(size) + 2 * SEAT, size.height() + 4)
        });
        let above_the_legend = Rect { height: table.height.saturating_sub(1), ..table };
        let middle = centred(above_the_legend, width(size), size.height() + 3);
        let card = centred(
            Rect { y: middle.y + 2, height: size.height(), ..middle },
            size.width(),
            size.height(),
        );
        let below = Rect { y: table.bottom(), height: 4, ..area }.inner(Margin::new(1, 0));
        Self { table, size, card, middle, below, seats }
    }

    /// How much of a fanned card shows.
    pub const fn fan(size: Size) -> u16 {
        if matches!(size, Size::Huge) { 8 } else { 5 }
    }

    pub fn zoom(&self) -> u16 {
        if self.size == Size::Huge { 2 } else { 1 }
    }

    /// The seats go clockwise: up the left side and down the right.
    pub fn seat(&self, seat: Seat) -> Rect {
        let (index, rows) = (seat.index() as u16, self.seats.div_ceil(2).max(1) as u16);
        let (width, height) =
            (self.middle.x - self.table.x, self.table.height.saturating_sub(1) / rows);
        let (x, row, spare) = match index.checked_sub(rows) {
            None => (self.table.x, rows - 1 - index, 0),
            Some(row) => (self.table.right() - width, row, self.seats as u16 % 2 * height / 2),
        };
        Rect::new(x, self.table.y + spare + row * height, width, height)
    }
}
