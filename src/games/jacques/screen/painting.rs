//! A story's colour pictures, magnified to fill their room.

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::art::{Canvas, Half, Pixels, fit};
use crate::games::jacques::story::{Colours, Layer};

const ZOOMS: [usize; 8] = [1, 2, 3, 4, 5, 6, 7, 8];

/// The layers that show, of which the first sets the size.
pub struct Painted<'a> {
    layers: Vec<&'a Layer>,
    colours: &'a Colours,
}

impl<'a> Painted<'a> {
    pub fn new(layers: Vec<&'a Layer>, colours: &'a Colours) -> Option<Self> {
        (!layers.is_empty()).then_some(Self { layers, colours })
    }

    /// Its zoom and its place in the middle of a room, if it fits at all.
    pub fn fitted(&self, room: Rect) -> Option<(usize, Rect)> {
        let (width, height) = self.layers[0].size();
        let size = |zoom: usize| ((width * zoom) as u16, (height * zoom).div_ceil(2) as u16);
        let (zoom, area) = fit(room, &ZOOMS, size);
        (size(zoom) == (area.width, area.height)).then_some((zoom, area))
    }

    /// Gives the area that it has covered, or `None` if there is no room or no colour.
    pub fn draw(&self, canvas: &mut Canvas, room: Rect) -> Option<Rect> {
        let (zoom, area) = self.fitted(room).filter(|_| canvas.theme.has_pixels())?;
        let mut pixels = Pixels::new(area, None);
        for Layer { rows, offset: (x, y), .. } in &self.layers {
            let corner =
                (i32::from(area.x) + (x * zoom) as i32, 2 * i32::from(area.y) + (y * zoom) as i32);
            let rows: Vec<_> = rows.iter().map(String::as_str).collect();
            pixels.stamp(corner, &rows, (zoom, zoom), |pixel, letter| {
                let colour = self.colours.0.get(&letter).map(|&colour| Color::Indexed(colour));
                pixel.ground = colour.or(pixel.ground);
            });
        }
        pixels.draw(canvas, Half::Upper);
        Some(area)
    }
}
