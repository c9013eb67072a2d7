//! Two pixels to a character: pieces on a ground of wood.

use ratatui::layout::Rect;
use ratatui::style::Color;

use super::layout::Point;
use crate::art::{Canvas, PLAIN};

/// One of the 256 indexed colours.
pub type Colour = u8;

#[derive(Clone, Copy, Default)]
pub struct Pixel {
    pub wood: Option<Colour>,
    pub piece: Option<Colour>,
}

pub struct Pixels {
    area: Rect,
    /// For each character, its upper and lower half.
    halves: Vec<[Pixel; 2]>,
}

impl Pixels {
    pub fn new(area: Rect) -> Self {
        Self { area, halves: vec![Default::default(); area.area() as usize] }
    }

    fn at(&mut self, (x, y): Point) -> Option<&mut Pixel> {
        let width = usize::from(self.area.width);
        let x = usize::try_from(x - i32::from(self.area.x)).ok().filter(|&x| x < width)?;
        let y = usize::try_from(y - 2 * i32::from(self.area.y)).ok()?;
        Some(&mut self.halves.get_mut(y / 2 * width + x)?[y % 2])
    }

    /// Offers each pixel within `reach` of `middle` to the brush, with its way from there.
    pub fn around(
        &mut self,
        middle: (f32, f32),
        reach: f32,
        mut brush: impl FnMut(&mut Pixel, f32, f32),
    ) {
        let span = |middle: f32| (middle - reach).floor() as i32..(middle + reach).ceil() as i32;
        for y in span(middle.1) {
            for x in span(middle.0) {
                if let Some(pixel) = self.at((x, y)) {
                    brush(pixel, x as f32 + 0.5 - middle.0, y as f32 + 0.5 - middle.1);
                }
            }
        }
    }

    /// Gives another colour to the lowest pixel of the wood, as the side of the board.
    pub fn edge(&mut self, colour: Colour) {
        let (top, bottom) = (2 * i32::from(self.area.y), 2 * i32::from(self.area.bottom()));
        for x in i32::from(self.area.x)..i32::from(self.area.right()) {
            for y in top..bottom {
                let is_lowest = self.at((x, y + 1)).is_none_or(|below| below.wood.is_none());
                if let Some(pixel) = self.at((x, y)).filter(|_| is_lowest) {
                    pixel.wood = pixel.wood.and(Some(colour));
                }
            }
        }
    }

    /// A piece is always the ink of its character, so the board can be read without its colours.
    pub fn draw(&self, canvas: &mut Canvas) {
        for (position, [upper, lower]) in self.area.positions().zip(&self.halves) {
            let (above, below) = (upper.piece.or(upper.wood), lower.piece.or(lower.wood));
            let (glyph, ink, ground) = match (upper.piece, lower.piece) {
                _ if above.is_none() && below.is_none() => continue,
                _ if !canvas.pick(true, false) => (" ", None, above.and(below).and(above)),
                (None, None) if above == below => (" ", None, above),
                (Some(_), Some(_)) if above == below => ("█", above, above),
                (None, Some(_)) => ("▄", below, above),
                _ if above.is_none() => ("▄", below, above),
                _ => ("▀", above, below),
            };
            let colour = |colour: Option<Colour>| colour.map_or(Color::Reset, Color::Indexed);
            canvas.put(position.x, position.y, glyph, PLAIN.fg(colour(ink)).bg(colour(ground)));
        }
    }
}
