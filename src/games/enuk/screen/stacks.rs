//! The players side by side: their stacks on one scale, their figures in hand, and the crown.

use ratatui::layout::Rect;

use crate::art::{Canvas, EIGHTHS, REVERSED, centred};
use crate::engine::Seat;
use crate::games::enuk::pictures::{BLACK, GOLD, Picture, Size, WHITE};
use crate::games::enuk::rules::{FIGURES, View};

/// Under each stack: one row for the name and count, and one for the figures.
const LABEL_ROWS: u16 = 2;

pub struct Stacks<'a> {
    pub view: &'a View,
    /// By seat.
    pub names: Vec<String>,
    /// `None` while the game goes on.
    pub winners: Option<&'a [Seat]>,
    /// The count that reaches the top, unless a stack is taller still.
    pub scale: usize,
    pub ground: u8,
}

/// A player's share of `area`.
pub fn column(view: &View, seat: Seat, area: Rect) -> Rect {
    let players = view.seats().count().max(1) as u16;
    let pitch = (area.width / players).min(15);
    let x = centred(area, (pitch * players).saturating_sub(1), 1).x + seat.index() as u16 * pitch;
    Rect { x, width: pitch.saturating_sub(1), ..area }
}

impl Stacks<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.fill(area, canvas.theme.paint(WHITE, self.ground));
        for seat in self.view.seats() {
            let column = column(self.view, seat, area);
            let room = column.height.saturating_sub(LABEL_ROWS);
            self.draw_stack(seat, canvas, Rect { height: room, ..column });
            self.draw_label(
                seat,
                canvas,
                Rect { y: column.y + room, height: LABEL_ROWS, ..column },
            );
        }
    }

    fn draw_stack(&self, seat: Seat, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let crown = if area.height >= 8 && area.width >= 8 { Size::Medium } else { Size::Small };
        let headroom = if self.winners.is_some() { crown.height() } else { 0 };
        let scale = self.view.stacks.iter().copied().fold(self.scale.max(1), usize::max);
        let full = usize::from(area.height.saturating_sub(headroom)) * 8;
        let eighths = self.view.stack(seat).saturating_mul(full).div_ceil(scale);

        let bar = centred(area, 8, area.height);
        let width = usize::from(bar.width);
        let style = theme.paint(self.view.colour(seat).bright(theme), self.ground);
        for (level, row) in bar.rows().rev().enumerate() {
            let filled = eighths.saturating_sub(8 * level).min(8);
            // ASCII has no part-height glyphs, so there the top layer is part width.
            let layer = canvas
                .pick(EIGHTHS[filled].repeat(width), "#".repeat((filled * width).div_ceil(8)));
            canvas.put_within(row, &layer, style);
        }
        if self.winners.is_some_and(|winners| winners.contains(&seat)) {
            let y = area.bottom().saturating_sub(eighths.div_ceil(8) as u16 + headroom);
            Picture::Crown.draw_on(canvas, Rect { y, height: headroom, ..area }, self.ground);
        }
    }

    fn draw_label(&self, seat: Seat, canvas: &mut Canvas, area: Rect) {
        let (theme, view) = (canvas.theme, self.view);
        let colour = view.colour(seat);
        let is_turn = self.winners.is_none() && view.turn == seat;
        let (plate, hand) = (Rect { height: 1, ..area }, area.y + 1);
        let style = match (is_turn, theme.coloured()) {
            (true, true) => theme.paint(BLACK, WHITE),
            (true, false) => REVERSED,
            (false, _) => theme.paint(WHITE, colour.deep()),
        };
        canvas.fill(plate, style.bold());
        let count = view.stack(seat).to_string();
        let room = usize::from(area.width).saturating_sub(count.len() + 1);
        let name =
            self.names.get(seat.index()).filter(|name| usize::from(canvas.width(name)) <= room);
        let label = name.map_or(count.clone(), |name| format!("{name} {count}"));
        canvas.centre(plate, plate.y, &label, style);

        let figure =
            |n| if n < view.figures_in_hand(seat) { colour.figure(theme.glyphs) } else { "·" };
        let gap = if area.width >= 9 { " " } else { "" };
        let figures = (0..FIGURES).map(figure).collect::<Vec<_>>().join(gap);
        let place =
            canvas.centre(area, hand, &figures, theme.paint(colour.bright(theme), self.ground));
        if is_turn {
            let x = place.x.saturating_sub(1 + gap.len() as u16);
            canvas.put(x, hand, "▶", theme.paint(GOLD, self.ground));
        }
    }
}
