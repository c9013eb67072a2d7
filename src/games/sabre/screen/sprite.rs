//! The little pictures that fill one cell, at each scale and in each set of glyphs.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::art::{Canvas, Sprites};
use crate::games::sabre::chart::{Mark, Part};
use crate::games::sabre::sea::Heading;

static SPRITES: Sprites = Sprites::new(include_str!("sprites.txt"));

/// The sprite that shows a mark. Open water has none.
pub fn of(mark: Mark) -> &'static str {
    match mark {
        Mark::Water => "",
        Mark::Hull(Heading::Across, Part::Bow) => "bow across",
        Mark::Hull(Heading::Across, Part::Middle) => "middle across",
        Mark::Hull(Heading::Across, Part::Stern) => "stern across",
        Mark::Hull(Heading::Down, Part::Bow) => "bow down",
        Mark::Hull(Heading::Down, Part::Middle) => "middle down",
        Mark::Hull(Heading::Down, Part::Stern) => "stern down",
        Mark::Miss => "miss",
        Mark::Hit => "hit",
        Mark::Wreck => "wreck",
    }
}

/// Draws the size that is as tall as `cell`.
pub fn draw(canvas: &mut Canvas, cell: Rect, name: &str, style: Style) {
    let rows = SPRITES.get(name, usize::from(cell.height).wrapping_sub(1), canvas.theme.glyphs);
    // Few fonts have blocks that hang from the top, so those are cut out of a full one.
    canvas.stamp(cell, rows, |glyph| match glyph {
        ' ' => None,
        '▔' => Some(('▂', style.reversed())),
        '‾' => Some(('▆', style.reversed())),
        '▪' => Some(('▪', style.reversed())),
        _ => Some((glyph, style)),
    });
}
