//! The wood, and the pegs as marbles, painted pixel by pixel.

use super::super::board::{Board, Lattice};
use super::layout::{Layout, Look};
use super::pieces::Piece;
use super::pixels::{Colour, Pixels};

pub const WOOD: Colour = 180;
pub const CARVED: Colour = 94;
const SIDE: Colour = 137;
const CURSOR: Colour = 231;

/// A strip of wood is laid between each pair of holes that touch, even at a corner.
pub fn wood(pixels: &mut Pixels, board: &Board, layout: &Layout) {
    let scale = layout.scale;
    let (across, down) = (scale.peg.0 + 2 * scale.rim.0, scale.peg.1 + 2 * scale.rim.1);
    let (across, down) = (across as f32 / 2.0, down as f32 / 2.0);
    let middles: Vec<_> = board.holes().iter().map(|h| layout.middle(layout.corner(h))).collect();
    let reach = scale.pitch as f32 * if board.lattice() == Lattice::Square { 1.5 } else { 1.2 };
    for (number, from) in middles.iter().enumerate() {
        let ways = middles[number..].iter().map(|to| (to.0 - from.0, to.1 - from.1));
        for (dx, dy) in ways.filter(|(dx, dy)| dx.hypot(*dy) <= reach) {
            pixels.around(*from, reach + across.max(down), |pixel, x, y| {
                let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1.0)).clamp(0.0, 1.0);
                let (x, y) = ((x - along * dx) / across, (y - along * dy) / down);
                if (x * x * x).abs() + (y * y * y).abs() <= 1.0 {
                    pixel.wood = Some(WOOD);
                }
            });
        }
    }
    if scale.look == Look::Marble {
        pixels.edge(SIDE);
    }
}

pub fn piece(pixels: &mut Pixels, piece: Piece, middle: (f32, f32), radius: f32) {
    match piece {
        Piece::Hole => disc(pixels, middle, radius / 2.0, |_, _| Some(CARVED)),
        Piece::Landing => {
            let inside = radius - (radius / 3.0).max(1.0);
            disc(pixels, middle, radius, |x, y| (x.hypot(y) * radius > inside).then_some(28));
        }
        Piece::Peg => marble(pixels, middle, radius, [24, 24, 24, 17]),
        Piece::Ready => marble(pixels, middle, radius, [195, 39, 32, 25]),
        Piece::Held => marble(pixels, middle, radius, [231, 203, 160, 124]),
        Piece::Taken => marble(pixels, middle, radius, [145, 145, 145, 102]),
        Piece::Last => marble(pixels, middle, radius, [231, 203, 160, 124]),
    }
}

/// Lit from the top left: a gleam, a lit side, the body and a shaded side.
fn marble(pixels: &mut Pixels, middle: (f32, f32), radius: f32, shades: [Colour; 4]) {
    disc(pixels, middle, radius, |x, y| {
        let from_light = (x + 0.33).hypot(y + 0.33);
        Some(shades[[0.22, 0.6, 1.1].iter().filter(|&&band| from_light > band).count()])
    });
}

/// `shade` is given each pixel's place, from -1 to 1 each way.
fn disc(
    pixels: &mut Pixels,
    middle: (f32, f32),
    radius: f32,
    shade: impl Fn(f32, f32) -> Option<Colour>,
) {
    pixels.around(middle, radius, |pixel, x, y| {
        if x.hypot(y) <= radius {
            pixel.piece = shade(x / radius, y / radius).or(pixel.piece);
        }
    });
}

/// A bright frame on the wood round one hole.
pub fn cursor(pixels: &mut Pixels, middle: (f32, f32), radius: f32) {
    pixels.around(middle, radius + 1.0, |pixel, x, y| {
        if x.hypot(y) <= radius + 1.2 {
            pixel.wood = Some(CURSOR);
        }
    });
}
