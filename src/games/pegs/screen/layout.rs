//! Where each hole goes. Lengths are in pixels: a pixel is one column wide and half a row tall.

use ratatui::layout::{Position, Rect};

use super::super::board::{Board, Hole};
use crate::art::{Depth, Glyphs, Hotspots, Point, Theme, fit};

/// How a peg is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// One character.
    Glyph,
    /// One character, with a ring of others round it.
    Ringed,
    /// A shaded disc of half blocks, which needs colours to be read.
    Marble,
}

#[derive(Clone, Copy)]
pub struct Scale {
    pub look: Look,
    /// From one hole to the next.
    pub pitch: i32,
    /// The width and height of a peg.
    pub peg: Point,
    /// The wood beyond the outermost pegs.
    pub rim: Point,
}

impl Scale {
    const SMALLEST: Self = Self { look: Look::Glyph, pitch: 2, peg: (1, 2), rim: (2, 0) };

    /// Smallest first.
    fn all(theme: Theme) -> Vec<Self> {
        let marble = |(pitch, peg, rim)| Self { look: Look::Marble, pitch, peg: (peg, peg), rim };
        let marbles = [
            (5, 4, (3, 2)),
            (6, 4, (3, 3)),
            (7, 5, (3, 3)),
            (8, 6, (4, 3)),
            (9, 7, (4, 3)),
            (10, 8, (4, 4)),
            (12, 10, (5, 4)),
        ];
        let ringed = |pitch| Self { look: Look::Ringed, pitch, peg: (5, 6), rim: (3, 2) };
        let glyph = |pitch, rim| Self { pitch, rim, ..Self::SMALLEST };
        let mut scales = vec![Self::SMALLEST, glyph(2, (3, 2)), glyph(4, (4, 2))];
        match theme.glyphs {
            Glyphs::Unicode if has_wood(theme) => scales.extend(marbles.map(marble)),
            _ => scales.extend([ringed(6), ringed(8)]),
        }
        scales
    }

    /// A cell's place, as `Lattice::place` gives it, in pixels.
    fn stretch(self, (x, row): Point) -> Point {
        (x * self.pitch / 2, row * self.pitch)
    }

    fn size(self, span: Point) -> Point {
        let (x, y) = self.stretch(span);
        (x + self.peg.0 + 2 * self.rim.0, y + self.peg.1 + 2 * self.rim.1)
    }
}

pub struct Layout {
    pub scale: Scale,
    /// The top left pixel of each hole's peg.
    corners: Vec<Point>,
    area: Rect,
}

impl Layout {
    /// As large as fits. A board too tall at any scale is scrolled to show the hole in `focus`.
    pub fn fit(board: &Board, focus: Hole, theme: Theme, room: Rect) -> Self {
        let places = places(board);
        let span = span(&places);
        let mut scales = Scale::all(theme);
        // Rows that are offset by half a hole need a pitch that can be halved.
        scales.retain(|scale| scale.pitch % 2 == 0 || places.iter().all(|place| place.0 % 2 == 0));
        let (scale, area) = fit(room, &scales, |scale| {
            (scale.size(span).0 as u16, (scale.size(span).1 as u16).div_ceil(2))
        });
        let (height, room_y) = (scale.size(span).1, 2 * i32::from(room.height));
        let focus = places.get(focus).map_or(0, |&place| scale.stretch(place).1);
        let scroll = (focus - room_y / 2).clamp(0, (height - room_y).max(0)) / 2 * 2;
        let left = i32::from(area.x) + scale.rim.0;
        let top = 2 * i32::from(area.y) + scale.rim.1 - scroll;
        let corners = places.iter().map(|&place| scale.stretch(place));
        Self { scale, corners: corners.map(|(x, y)| (left + x, top + y)).collect(), area }
    }

    /// The columns that a board needs at the least.
    pub fn least_width(board: &Board) -> u16 {
        Scale::SMALLEST.size(span(&places(board))).0 as u16
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    pub fn corner(&self, hole: Hole) -> Point {
        self.corners[hole]
    }

    /// The middle of the peg whose corner is here.
    pub fn middle(&self, (x, y): Point) -> (f32, f32) {
        let (width, height) = self.scale.peg;
        (x as f32 + width as f32 / 2.0, y as f32 + height as f32 / 2.0)
    }

    /// The pixel in the middle of the peg whose corner is here.
    pub fn centre(&self, (x, y): Point) -> Point {
        (x + self.scale.peg.0 / 2, y + (self.scale.peg.1 - 1) / 2)
    }

    /// The character that holds this pixel, if it is on show.
    pub fn position(&self, (x, y): Point) -> Option<Position> {
        let position = Position::new(x.try_into().ok()?, u16::try_from(y).ok()? / 2);
        self.area.contains(position).then_some(position)
    }

    /// Where a click means each hole.
    pub fn hotspots(&self) -> Hotspots<Hole> {
        let mut spots = Hotspots::default();
        (0..self.corners.len()).for_each(|hole| spots.add(self.tile(hole), hole));
        spots
    }

    fn tile(&self, hole: Hole) -> Rect {
        let Scale { pitch, peg, .. } = self.scale;
        let (x, y) = self.corner(hole);
        let (x, y) = (x - (pitch - peg.0) / 2, y - (pitch - peg.1) / 2);
        let tile = |at: Position| Rect::new(at.x, at.y, pitch as u16, (pitch as u16).div_ceil(2));
        self.position((x, y)).map(tile).unwrap_or_default().intersection(self.area)
    }
}

/// Wood and marbles need 256 colours. With fewer, the pegs stand on the terminal's own ground.
pub fn has_wood(theme: Theme) -> bool {
    theme.coloured() && theme.depth == Depth::Indexed
}

/// Each hole's place, with the leftmost at 0.
fn places(board: &Board) -> Vec<Point> {
    let places = || board.cells().iter().map(|&cell| board.lattice().place(cell));
    let leftmost = places().map(|(x, _)| x).min().unwrap_or(0);
    places().map(|(x, row)| (x - leftmost, row)).collect()
}

fn span(places: &[Point]) -> Point {
    places.iter().fold((0, 0), |span, place| (span.0.max(place.0), span.1.max(place.1)))
}
