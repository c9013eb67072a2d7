//! The patterns of the board from the royal tombs, each on the squares where the original has it.

use ratatui::layout::Rect;
use ratatui::style::Color;

use super::Scale;
use crate::art::{Canvas, Glyphs, Half, Pixels, Sprites};
use crate::games::ur::path::{Path, Row, Square};

static QUARTERS: Sprites = Sprites::new(include_str!("inlay.txt"));

fn pattern(path: &Path, square: Square) -> &'static str {
    match path.cell(square) {
        _ if path.is_rosette(square) => "rosette",
        (0, Row::Middle) => "lattice",
        (2 | 5, Row::Middle) => "quarters",
        (1 | 3, Row::Near | Row::Far) | (6, Row::Middle) => "eyes",
        (7, Row::Near | Row::Far) => "steps",
        _ => "dots",
    }
}

/// Only a rosette has full colours. The rest are worn, so that the pieces stand out.
fn colour(letter: char, is_rosette: bool) -> Option<u8> {
    Some(match (letter, is_rosette) {
        ('b', true) => 25,
        ('r', true) => 124,
        ('y', true) => 231,
        ('b', _) => 67,
        ('r', _) => 173,
        ('y', _) => 214,
        ('k', _) => 137,
        _ => return None,
    })
}

/// Fills the inside of a square on a large or huge board.
pub fn draw(
    canvas: &mut Canvas,
    inside: Rect,
    path: &Path,
    square: Square,
    scale: Scale,
    ground: u8,
) {
    let quarter =
        QUARTERS.get(pattern(path, square), usize::from(scale == Scale::Huge), Glyphs::Unicode);
    // A square is an odd number of pixels wide, so its halves share the middle column.
    let mirrored = |row: &&str| row.chars().chain(row.chars().rev().skip(1)).collect::<String>();
    let rows: Vec<String> = quarter.iter().chain(quarter.iter().rev()).map(mirrored).collect();
    let rows: Vec<&str> = rows.iter().map(String::as_str).collect();
    let mut pixels = Pixels::new(inside, Some(Color::Indexed(ground)));
    pixels.stamp((inside.x.into(), 2 * i32::from(inside.y)), &rows, (1, 1), |pixel, letter| {
        pixel.ground =
            Some(Color::Indexed(colour(letter, path.is_rosette(square)).unwrap_or(ground)));
    });
    pixels.draw(canvas, Half::Upper);
}
