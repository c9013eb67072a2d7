//! The little pictures that fill one cell, at each scale and in each set of glyphs.

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use crate::art::Canvas;
use crate::games::sabre::chart::{Mark, Part};
use crate::games::sabre::sea::Heading;

/// The most rows to a cell. A cell has twice as many columns as rows.
pub const LARGEST_SCALE: u16 = 3;

/// By scale, rows with a line break between them. A space leaves what is beneath it.
type Sizes = [&'static str; LARGEST_SCALE as usize];

#[derive(Clone, Copy)]
pub struct Sprite {
    unicode: Sizes,
    ascii: Sizes,
}

impl Sprite {
    pub const SIGHT: Self = Self {
        unicode: ["[]", "┏  ┓\n┗  ┛", "┏╸  ╺┓\n\n┗╸  ╺┛"],
        ascii: ["[]", "[  ]\n[  ]", "+-  -+\n|    |\n+-  -+"],
    };
    pub const WAVE: Self = Self::plain(["~", "\n ~", "\n  ~~"]);
    /// Marks out the cells where there is no colour to do it.
    pub const DOT: Self = Self { unicode: ["·", " ·", "\n  ·"], ascii: [".", " .", "\n  ."] };
    pub const SPLASH: Self = Self::plain(["\\/", "\\''/\n_\\/_", "'.  .'\n \\''/\n~_\\/_~"]);
    pub const BLAST: Self = Self::plain(["**", "*\\/*\n*/\\*", "*\\||/*\n==**==\n*/||\\*"]);
    pub const CLASH: Self = Self::plain(["XX", "XXXX\nXXXX", "XXXXXX\nXXXXXX\nXXXXXX"]);

    const MISS: Self = Self {
        unicode: ["()", " ╭╮\n ╰╯", "\n (())"],
        ascii: ["()", " ..\n ''", "\n (())"],
    };
    const HIT: Self = Self {
        unicode: ["><", "▝▙▟▘\n▗▛▜▖", " ▚▖▗▞\n  ██\n ▞▘▝▚"],
        ascii: ["><", " \\/\n /\\", " \\  /\n  ><\n /  \\"],
    };
    const WRECK: Self = Self {
        unicode: ["▚▚", "▚▚▚▚\n▚▚▚▚", "▚▚▚▚▚▚\n▚▚▚▚▚▚\n▚▚▚▚▚▚"],
        ascii: ["##", "####\n####", "######\n######\n######"],
    };

    /// Bow, middle and stern. `▔` stands for the upper three quarters of a character.
    const ACROSS: [Self; 3] = [
        Self {
            unicode: ["◀■", " ▄▆▆\n ▀▔▔", "  ▂▄▄▄\n▐███▪█\n  ‾▀▀▀"],
            ascii: ["<=", " .--\n '--", "  ____\n <  o\n  \"\"\"\""],
        },
        Self {
            unicode: ["■■", "▆▆▆▆\n▔▔▔▔", "▄▄▄▄▄▄\n██▪▪██\n▀▀▀▀▀▀"],
            ascii: ["==", "----\n----", "______\n  []\n\"\"\"\"\"\""],
        },
        Self {
            unicode: ["■▶", "▆▆▄\n▔▔▀", "▄▄▄▂\n█▪███▌\n▀▀▀‾"],
            ascii: ["=>", "--.\n--'", "____\n o  >\n\"\"\"\""],
        },
    ];
    const DOWN: [Self; 3] = [
        Self {
            unicode: ["▟▙", " ▟▙\n▐██▌", "  ▟▙\n ▐██▌\n █▪▪█"],
            ascii: ["/\\", " /\\\n|  |", "  /\\\n /  \\\n |  |"],
        },
        Self {
            unicode: ["██", "▐██▌\n▐██▌", " ████\n █▪▪█\n ████"],
            ascii: ["||", "|  |\n|  |", " |  |\n |[]|\n |  |"],
        },
        Self {
            unicode: ["▜▛", "▐██▌\n ▜▛", " █▪▪█\n ▐██▌\n  ▜▛"],
            ascii: ["\\/", "|  |\n \\/", " |  |\n \\  /\n  \\/"],
        },
    ];

    const fn plain(sizes: Sizes) -> Self {
        Self { unicode: sizes, ascii: sizes }
    }

    pub fn of(mark: Mark) -> Self {
        let part = |[bow, middle, stern]: [Self; 3], part| match part {
            Part::Bow => bow,
            Part::Middle => middle,
            Part::Stern => stern,
        };
        match mark {
            Mark::Water => Self::plain([""; 3]),
            Mark::Hull(Heading::Across, which) => part(Self::ACROSS, which),
            Mark::Hull(Heading::Down, which) => part(Self::DOWN, which),
            Mark::Miss => Self::MISS,
            Mark::Hit => Self::HIT,
            Mark::Wreck => Self::WRECK,
        }
    }

    /// Draws the size that is as tall as `cell`.
    pub fn draw(self, canvas: &mut Canvas, cell: Rect, style: Style) {
        let sizes = canvas.pick(self.unicode, self.ascii);
        let Some(picture) = sizes.get(usize::from(cell.height).wrapping_sub(1)) else { return };
        let reversed = style.add_modifier(Modifier::REVERSED);
        for (y, row) in (cell.y..).zip(picture.lines()) {
            for (x, glyph) in (cell.x..).zip(row.chars()).filter(|&(_, glyph)| glyph != ' ') {
                // Few fonts have blocks that hang from the top, so those are cut out of a full one.
                let (glyph, style) = match glyph {
                    '▔' => ('▂', reversed),
                    '‾' => ('▆', reversed),
                    '▪' => ('▪', reversed),
                    _ => (glyph, style),
                };
                canvas.put(x, y, glyph.encode_utf8(&mut [0; 4]), style);
            }
        }
    }
}
