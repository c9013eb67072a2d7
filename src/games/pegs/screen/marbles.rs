//! The wood, and the pegs as marbles, painted pixel by pixel.

use ratatui::style::Color::Indexed;

use super::super::board::{Board, Lattice};
use super::layout::{Layout, Look};
use crate::art::Pixels;

pub const WOOD: u8 = 180;
pub const DARK_WOOD: u8 = 94;
const SIDE: u8 = 137;
const CURSOR: u8 = 231;

/// What stands in a hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Hole,
    /// An empty hole where the held peg can land.
    Landing,
    Peg,
    /// A peg that can jump.
    Ready,
    Held,
    /// The peg that the jump in hand would remove.
    Taken,
    /// The one peg of a win.
    Last,
}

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
            let halfway = (from.0 + dx / 2.0, from.1 + dy / 2.0);
            let extent = dx.abs().max(dy.abs()) / 2.0 + across.max(down);
            pixels.around(halfway, extent, |pixel, x, y| {
                // Strips mostly overlap, and this runs for every frame.
                if pixel.ground.is_some() {
                    return;
                }
                let (x, y) = (x + dx / 2.0, y + dy / 2.0);
                let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1.0)).clamp(0.0, 1.0);
                let (x, y) = ((x - along * dx) / across, (y - along * dy) / down);
                if (x * x * x).abs() + (y * y * y).abs() <= 1.0 {
                    pixel.ground = Some(Indexed(WOOD));
                }
            });
        }
    }
    if scale.look == Look::Marble {
        side(pixels, layout);
    }
}

/// Gives another colour to the lowest pixel of the wood, as the side of the board.
fn side(pixels: &mut Pixels, layout: &Layout) {
    let halves = |x: u16, y: u16| [0, 1].map(|half| (i32::from(x), 2 * i32::from(y) + half));
    for (x, y) in layout.area().positions().flat_map(|at| halves(at.x, at.y)) {
        let is_lowest = pixels.at((x, y + 1)).is_none_or(|below| below.ground.is_none());
        if let Some(pixel) = pixels.at((x, y)).filter(|_| is_lowest) {
            pixel.ground = pixel.ground.and(Some(Indexed(SIDE)));
        }
    }
}

/// A disc that is lit from the top left.
#[derive(Clone, Copy)]
struct Shades {
    /// Its gleam, its lit side, its body and its far side.
    bands: [u8; 4],
    /// Halfway to the wood, for the pixels that it half covers.
    fringe: u8,
}

const HOLLOW: Shades = Shades { bands: [DARK_WOOD; 4], fringe: SIDE };
const TARGET: Shades = Shades { bands: [34; 4], fringe: 143 };
const MATT: Shades = Shades { bands: [31, 24, 24, 17], fringe: 144 };
const GLEAMING: Shades = Shades { bands: [231, 39, 32, 25], fringe: 145 };
const RED: Shades = Shades { bands: [231, 203, 160, 124], fringe: 173 };
const FADED: Shades = Shades { bands: [145, 145, 145, 102], fringe: 144 };

pub fn piece(pixels: &mut Pixels, piece: Piece, middle: (f32, f32), radius: f32) {
    let shades = match piece {
        Piece::Hole => None,
        Piece::Landing => Some(TARGET),
        Piece::Peg => Some(MATT),
        Piece::Ready => Some(GLEAMING),
        Piece::Held | Piece::Last => Some(RED),
        Piece::Taken => Some(FADED),
    };
    if let Some(shades) = shades {
        disc(pixels, middle, radius, shades);
    }
    if matches!(piece, Piece::Hole | Piece::Landing) {
        disc(pixels, middle, 0.3 + radius / 2.2, HOLLOW);
    }
}

fn disc(pixels: &mut Pixels, middle: (f32, f32), radius: f32, shades: Shades) {
    pixels.around(middle, radius, |pixel, x, y| {
        let beyond = x.hypot(y) - radius;
        if beyond <= -0.15 {
            let from_light = (x / radius + 0.33).hypot(y / radius + 0.33);
            let band = [0.22, 0.6, 1.1].iter().filter(|&&edge| from_light > edge).count();
            pixel.ink = Some(Indexed(shades.bands[band]));
        } else if beyond <= 0.35 && pixel.ground == Some(Indexed(WOOD)) {
            pixel.ground = Some(Indexed(shades.fringe));
        }
    });
}

/// A bright ring on the wood round one hole.
pub fn cursor(pixels: &mut Pixels, middle: (f32, f32), radius: f32) {
    pixels.around(middle, radius + 1.0, |pixel, x, y| {
        if (-0.15..=1.0).contains(&(x.hypot(y) - radius)) {
            pixel.ground = Some(Indexed(CURSOR));
        }
    });
}
