//! Every picture in four sizes: in pixels where there are colours and block glyphs, and as ASCII
//! line drawings where either is missing.

mod signs;
mod tiles;

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};

use super::rules::{Colour, Kind};
use crate::art::{Canvas, Glyphs, Palette, REVERSED, Theme, Tone, centred};

pub const WHITE: u8 = 231;
pub const BLACK: u8 = 16;
pub const ICE: u8 = 152;
pub const GOLD: u8 = 220;
pub const NIGHT: u8 = 234;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Picture {
    Tile(Kind),
    Mitten(Colour),
    Player(Colour),
    Crown,
    Moon,
    Sun,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    Small,
    Medium,
    Large,
    /// The large picture with every pixel doubled.
    Huge,
}

impl Size {
    pub const fn width(self) -> u16 {
        [5, 8, 13, 26][self as usize]
    }

    pub const fn height(self) -> u16 {
        [2, 3, 6, 12][self as usize]
    }

    pub const fn at(self, x: u16, y: u16) -> Rect {
        Rect::new(x, y, self.width(), self.height())
    }

    /// The largest that fits, or else the smallest.
    pub fn within(area: Rect) -> Self {
        let fits = |size: &Self| size.width() <= area.width && size.height() <= area.height;
        [Self::Huge, Self::Large, Self::Medium].into_iter().find(fits).unwrap_or(Self::Small)
    }
}

/// One subject in all its forms. Colours are places in the 256-colour palette.
struct Sketches {
    ground: u8,
    /// For the line drawings.
    ink: u8,
    /// For `small`; `None` for the player's colour.
    body: Option<u8>,
    /// Glyphs, since five pixels by four are too few for a face.
    small: [&'static str; 2],
    /// A letter for each pixel, as in [`pigment`]. Two rows of pixels make one of text.
    medium: [&'static str; 6],
    large: [&'static str; 12],
    small_text: [&'static str; 2],
    medium_text: [&'static str; 3],
    large_text: [&'static str; 6],
}

/// The glyphs of a small picture that are drawn on its body rather than beside it.
const FEATURES: [char; 4] = ['•', '▾', '∩', '●'];
const CUFF: char = '▃';

/// A dot lets the ground show, and `x` is the player's colour.
const fn pigment(letter: u8) -> Option<u8> {
    Some(match letter {
        b'w' => WHITE,
        b'k' => BLACK,
        b'y' => GOLD,
        b'c' => 252, // snow in shadow
        b'e' => 244, // grey
        b'd' => 239, // dark grey
        b's' => 153, // silver
        b'j' => 117, // ice
        b'u' => 24,  // deep blue
        b'p' => 209, // salmon pink
        b'q' => 217, // pale pink
        b'r' => 160, // red
        b'o' => 208, // orange
        b'n' => 130, // brown
        b'm' => 52,  // dark brown
        b't' => 180, // tan
        _ => return None,
    })
}

pub fn has_pixels(theme: Theme) -> bool {
    theme.coloured() && theme.glyphs == Glyphs::Unicode
}

type Dot = (char, Style);

impl Picture {
    fn sketches(self) -> &'static Sketches {
        match self {
            Self::Tile(Kind::Herring) => &tiles::HERRING,
            Self::Tile(Kind::Salmon) => &tiles::SALMON,
            Self::Tile(Kind::Seal) => &tiles::SEAL,
            Self::Tile(Kind::Bear) => &tiles::BEAR,
            Self::Tile(Kind::Reindeer) => &tiles::REINDEER,
            Self::Tile(Kind::Igloo) => &tiles::IGLOO,
            Self::Mitten(_) => &signs::MITTEN,
            Self::Player(_) => &signs::PLAYER,
            Self::Crown => &signs::CROWN,
            Self::Moon => &signs::MOON,
            Self::Sun => &signs::SUN,
        }
    }

    pub fn line_drawing(self, size: Size) -> &'static [&'static str] {
        let sketches = self.sketches();
        match size {
            Size::Small => &sketches.small_text,
            Size::Medium => &sketches.medium_text,
            Size::Large | Size::Huge => &sketches.large_text,
        }
    }

    /// Fills `area` with the picture's own ground, and draws it in the middle as large as fits.
    pub fn draw(self, canvas: &mut Canvas, area: Rect) {
        self.draw_leaving(canvas, area, 0);
    }

    /// The same, with the subject this many columns on its way out to the left.
    pub fn draw_leaving(self, canvas: &mut Canvas, area: Rect, gone: u16) {
        let theme = canvas.theme;
        let (ground, ink) = (self.ground(theme), self.sketches().ink);
        // Without colour, a tile that is face up stands out by being reversed.
        let is_reversed = !theme.coloured() && matches!(self, Self::Tile(_));
        canvas.fill(area, if is_reversed { REVERSED } else { theme.paint(ink, ground) });
        self.stamp(canvas, area, (ink, ground), gone);
    }

    /// Draws the subject alone, on a ground that is already there.
    pub fn draw_on(self, canvas: &mut Canvas, area: Rect, ground: u8) {
        let ink = self.body(canvas.theme);
        self.stamp(canvas, area, (ink, ground), 0);
    }

    fn stamp(self, canvas: &mut Canvas, area: Rect, (ink, ground): (u8, u8), gone: u16) {
        let (theme, size) = (canvas.theme, Size::within(area));
        let rows = match size {
            _ if !has_pixels(theme) => {
                let style = theme.paint(ink, ground).add_modifier(Modifier::BOLD);
                dots(self.line_drawing(size), |_| style)
            }
            Size::Small => self.small(theme, ground),
            _ => self.pixels(size, area.height, theme, ground),
        };
        let place = centred(area, rows.first().map_or(0, Vec::len) as u16, rows.len() as u16);
        for (line, row) in place.rows().zip(rows) {
            for (at, (glyph, style)) in line.positions().zip(row.into_iter().skip(gone.into())) {
                canvas.put(at.x, at.y, &glyph.to_string(), style);
            }
        }
    }

    fn owner(self) -> Option<Colour> {
        match self {
            Self::Mitten(colour) | Self::Player(colour) => Some(colour),
            _ => None,
        }
    }

    fn body(self, theme: Theme) -> u8 {
        self.sketches().body.or(self.owner().map(|owner| owner.bright(theme))).unwrap_or(WHITE)
    }

    /// A line drawing has no body to carry its owner's colour, so its ground does.
    fn ground(self, theme: Theme) -> u8 {
        match self.owner() {
            Some(owner) if !has_pixels(theme) => owner.deep(),
            _ => self.sketches().ground,
        }
    }

    fn small(self, theme: Theme, ground: u8) -> Vec<Vec<Dot>> {
        let body = self.body(theme);
        dots(&self.sketches().small, |glyph| {
            let (ink, ground) = match glyph {
                CUFF => (WHITE, body),
                _ if FEATURES.contains(&glyph) => (BLACK, body),
                _ => (body, ground),
            };
            theme.paint(ink, ground).add_modifier(Modifier::BOLD)
        })
    }

    /// Centred in `height` rows, to the nearest pixel.
    fn pixels(self, size: Size, height: u16, theme: Theme, ground: u8) -> Vec<Vec<Dot>> {
        let Sketches { medium, large, .. } = self.sketches();
        let rows = if size == Size::Medium { &medium[..] } else { large };
        let zoom = if size == Size::Huge { 2 } else { 1 };
        let margin = usize::from(height - size.height());
        let letter = |x: usize, y: usize| {
            rows.get(y.checked_sub(margin)? / zoom)?.as_bytes().get(x / zoom).copied()
        };
        let colour = |x, y| match letter(x, y) {
            Some(b'x') => self.body(theme),
            letter => letter.and_then(pigment).unwrap_or(ground),
        };
        let dot = |x, y: usize| match (colour(x, 2 * y), colour(x, 2 * y + 1)) {
            (upper, lower) if upper == lower => (' ', theme.paint(upper, lower)),
            (upper, lower) => ('▄', theme.paint(lower, upper)),
        };
        let row = |y| (0..size.width().into()).map(|x| dot(x, y)).collect();
        (0..height.into()).map(row).collect()
    }
}

fn dots(rows: &[&str], style: impl Fn(char) -> Style) -> Vec<Vec<Dot>> {
    rows.iter().map(|row| row.chars().map(|glyph| (glyph, style(glyph))).collect()).collect()
}

/// How a player's colour looks.
impl Colour {
    pub const fn tone(self) -> Tone {
        [Tone::Red, Tone::Blue, Tone::Yellow, Tone::Green, Tone::Purple][self as usize]
    }

    pub fn bright(self, theme: Theme) -> u8 {
        let shades = match theme.palette {
            Palette::ColourBlind => [202, 27, 227, 43, 177],
            _ => [196, 27, 214, 34, 165],
        };
        shades[self as usize]
    }

    /// For the table, while it is this player's turn.
    pub const fn deep(self) -> u8 {
        [88, 18, 136, 22, 54][self as usize]
    }

    /// Each colour's figures have their own shape.
    pub fn figure(self, glyphs: Glyphs) -> &'static str {
        glyphs.pick(["●", "▲", "★", "♣", "◆"], ["R", "B", "Y", "G", "P"])[self as usize]
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn every_sketch_fills_its_size_with_known_pigments() {
        let signs = [Picture::Mitten(Colour::Red), Picture::Player(Colour::Red), Picture::Crown];
        let pictures = Kind::ALL.map(Picture::Tile).into_iter().chain(signs);
        for picture in pictures.chain([Picture::Moon, Picture::Sun]) {
            let Sketches { small, medium, large, .. } = picture.sketches();
            for (size, rows) in
                [(Size::Small, &small[..]), (Size::Medium, medium), (Size::Large, large)]
            {
                let lines = picture.line_drawing(size);
                let mut widths = rows.iter().chain(lines).map(|row| row.chars().count());
                assert!(widths.all(|width| width == usize::from(size.width())), "{picture:?}");
                assert!(lines.concat().is_ascii(), "{picture:?}");
            }
            let is_known = |letter| b".x".contains(&letter) || pigment(letter).is_some();
            assert!((medium.concat() + &large.concat()).bytes().all(is_known), "{picture:?}");
        }
    }

    #[test]
    fn each_kind_has_its_own_colour() {
        let grounds = Kind::ALL.map(|kind| Picture::Tile(kind).sketches().ground);
        assert_eq!(BTreeSet::from(grounds).len(), 6);
    }
}
