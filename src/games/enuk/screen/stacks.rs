//! The players side by side: their stacks, with an edge for each tile, their figures in hand, and the crown.

use ratatui::layout::Rect;

use crate::art::{Canvas, REVERSED, centred};
use crate::engine::Seat;
use crate::games::enuk::pictures::{BLACK, GOLD, Picture, Size, WHITE};
use crate::games::enuk::rules::{FIGURES, View};

/// Under each stack: one row for the name and count, and one for the figures.
const LABEL_ROWS: u16 = 2;
/// The most columns in a tile's edge.
const EDGE: u16 = 8;

pub struct Stacks<'a> {
    pub view: &'a View,
    /// By seat.
    pub names: Vec<String>,
    /// `None` while the game goes on.
    pub winners: Option<&'a [Seat]>,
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
        // A row holds two edges. A stack that outgrows its room goes on in a pile beside it.
        let full = usize::from(2 * area.height.saturating_sub(headroom)).max(1);
        let piles = self.view.stacks.iter().max().map_or(1, |most| most.div_ceil(full).max(1));
        let pitch = ((usize::from(area.width) + 1) / piles).clamp(1, usize::from(EDGE) + 1) as u16;
        let tiles = self.view.stack(seat);
        let own_piles = tiles.div_ceil(full).min(area.width.into()) as u16;
        let left = centred(area, (own_piles * pitch).saturating_sub(1), 1).x;

        let colour = self.view.colour(seat).bright(theme);
        for pile in 0..own_piles {
            let edges = (tiles - usize::from(pile) * full).min(full);
            let place = Rect { x: left + pile * pitch, width: (pitch - 1).max(1), ..area };
            for (level, row) in
                place.intersection(area).rows().rev().take(edges.div_ceil(2)).enumerate()
            {
                let is_pair = 2 * level + 1 < edges;
                let (glyph, ground) = match (theme.has_pixels(), is_pair) {
                    (true, true) => ("▄", WHITE),
                    (true, false) => ("▄", self.ground),
                    (false, true) => ("=", self.ground),
                    (false, false) => ("_", self.ground),
                };
                canvas.cover(row, glyph, theme.paint(colour, ground));
            }
        }
        if self.winners.is_some_and(|winners| winners.contains(&seat)) {
            let y = area.bottom().saturating_sub(tiles.min(full).div_ceil(2) as u16 + headroom);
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
