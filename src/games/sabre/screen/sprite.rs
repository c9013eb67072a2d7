//! The little pictures that fill one cell, at each scale and in each set of glyphs.

use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::art::{Canvas, Sprites};
use crate::games::sabre::chart::{Mark, Part};
use crate::games::sabre::ship::Ship;

static SPRITES: Sprites = Sprites::new(include_str!("sprites.txt"));

/// The sprite that shows a mark. Open water has none. Each ship has a deck of its own, and one of
/// three shapes of end.
pub fn of(mark: Mark) -> String {
    let shape = |ship| match ship {
        Ship::Carrier => "square",
        Ship::Submarine => "round",
        Ship::Battleship | Ship::Cruiser | Ship::Destroyer => "sharp",
    };
    match mark {
        Mark::Hull(ship, heading, Part::Bow) => format!("{} bow {heading}", shape(ship)),
        Mark::Hull(ship, heading, Part::Middle) => format!("{ship} {heading}"),
        Mark::Hull(ship, heading, Part::Stern) => format!("{} stern {heading}", shape(ship)),
        Mark::Water => String::new(),
        Mark::Aimed => "aimed".to_owned(),
        Mark::Miss => "miss".to_owned(),
        Mark::Hit => "hit".to_owned(),
        Mark::Wreck => "wreck".to_owned(),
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
        '▪' | '╌' | '╎' | '●' | '═' | '║' | '◆' | '○' | '▮' => {
            Some((glyph, style.reversed()))
        }
        _ => Some((glyph, style)),
    });
}
