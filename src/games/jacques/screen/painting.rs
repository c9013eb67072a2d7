//! A story's colour pictures, magnified to fill their room.

use ratatui::layout::Rect;
use ratatui::style::Color;

use crate::art::{Canvas, Half, Pixels, fit};
use crate::games::jacques::story::{Colours, Layer};

const ZOOMS: [usize; 8] = [1, 2, 3, 4, 5, 6, 7, 8];

/// A layer's zoom, and its place in the middle of a room.
pub fn fitted(layer: &Layer, room: Rect) -> (usize, Rect) {
    let (width, height) = layer.size();
    fit(room, &ZOOMS, |zoom| ((width * zoom) as u16, (height * zoom).div_ceil(2) as u16))
}

/// The layers that show, of which the first sets the size.
pub struct Painted<'a> {
    layers: Vec<&'a Layer>,
    colours: &'a Colours,
}

impl<'a> Painted<'a> {
    pub fn new(layers: Vec<&'a Layer>, colours: &'a Colours) -> Option<Self> {
        (!layers.is_empty()).then_some(Self { layers, colours })
    }

    /// Gives the area that it has covered, or `None` if there is no room or no colour.
    pub fn draw(&self, canvas: &mut Canvas, room: Rect) -> Option<Rect> {
        if room.is_empty() || !canvas.theme.has_pixels() {
            return None;
        }
        let (zoom, area) = fitted(self.layers[0], room);
        // What has no room even unmagnified loses as much from each side.
        let (width, height) = self.layers[0].size();
        let start = |first: u16, room: u16, size: usize| {
            i32::from(first) - (size.saturating_sub(room.into()) / 2) as i32
        };
        let (left, top) =
            (start(area.x, area.width, width), start(2 * area.y, 2 * area.height, height));
        let mut pixels = Pixels::new(area, None);
        for Layer { rows, offset: (x, y), .. } in &self.layers {
            let corner = (left + (x * zoom) as i32, top + (y * zoom) as i32);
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
