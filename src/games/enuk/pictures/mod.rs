//! Every picture in four sizes: in pixels where there are colours and block glyphs, and as ASCII
//! line drawings where either is missing.

use ratatui::layout::Rect;
use ratatui::style::Color;

use super::rules::{Colour, Kind};
use crate::art::{
    Canvas, Glyphs, Half, Palette, Pixels, REVERSED, Sprites, Theme, Tone, centred, fit,
};
use crate::engine::Level;

static SPRITES: Sprites = Sprites::new(include_str!("sprites.txt"));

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
    Robot(Colour),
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
    pub const ALL: [Self; 4] = [Self::Small, Self::Medium, Self::Large, Self::Huge];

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
        fit(area, &Self::ALL, |size| (size.width(), size.height())).0
    }
}

/// A picture's sprite and its colours, which are places in the 256-colour palette.
struct Look {
    sprite: &'static str,
    ground: u8,
    /// For the line drawings.
    ink: u8,
    /// For the small picture, and the pixels marked `x`.
    body: u8,
}

/// The glyphs of a small picture that are drawn on its body rather than beside it.
const FEATURES: [char; 3] = ['•', '▾', '∩'];
const BALL: char = '●';
const CUFF: char = '▃';

/// A dot lets the ground show, and `x` is the player's colour.
const fn lettered(letter: char) -> Option<u8> {
    Some(match letter {
        'w' => WHITE,
        'k' => BLACK,
        'y' => GOLD,
        'c' => 252, // snow in shadow
        'e' => 244, // grey
        'd' => 239, // dark grey
        'b' => 67,  // slate blue
        's' => 153, // silver
        'j' => 117, // ice
        'p' => 209, // salmon pink
        'q' => 217, // pale pink
        'r' => 160, // red
        'o' => 208, // orange
        'n' => 130, // brown
        'm' => 52,  // dark brown
        't' => 180, // tan
        _ => return None,
    })
}

impl Picture {
    /// A player, who is a computer if they have a level.
    pub fn of(colour: Colour, level: Option<Level>) -> Self {
        level.map_or(Self::Player(colour), |_| Self::Robot(colour))
    }

    fn look(self, theme: Theme) -> Look {
        // A line drawing has no body to carry its owner's colour, so its ground does.
        let behind = |owner: Colour| if theme.has_pixels() { 153 } else { owner.deep() };
        let (sprite, ground, ink, body) = match self {
            Self::Tile(Kind::Herring) => ("herring", 26, WHITE, 153),
            Self::Tile(Kind::Salmon) => ("salmon", 224, 124, 209),
            Self::Tile(Kind::Seal) => ("seal", 221, BLACK, 67),
            Self::Tile(Kind::Bear) => ("bear", 97, WHITE, WHITE),
            Self::Tile(Kind::Reindeer) => ("reindeer", 114, 52, 94),
            Self::Tile(Kind::Igloo) => ("igloo", 30, WHITE, WHITE),
            Self::Mitten(owner) => ("mitten", behind(owner), WHITE, owner.bright(theme)),
            Self::Player(owner) => ("player", behind(owner), WHITE, owner.bright(theme)),
            Self::Robot(owner) => ("robot", behind(owner), WHITE, owner.bright(theme)),
            Self::Crown => ("crown", 17, GOLD, GOLD),
            Self::Moon => ("moon", 17, 229, 229),
            Self::Sun => ("sun", 33, 226, 226),
        };
        Look { sprite, ground, ink, body }
    }

    /// The ASCII form is the line drawing.
    pub fn rows(self, size: Size, glyphs: Glyphs) -> &'static [&'static str] {
        SPRITES.get(self.look(Theme::default()).sprite, size.min(Size::Large) as usize, glyphs)
    }

    /// Fills `area` with the picture's own ground, and draws it in the middle as large as fits.
    pub fn draw(self, canvas: &mut Canvas, area: Rect) {
        self.draw_leaving(canvas, area, 0);
    }

    /// The same, with the subject this many columns on its way out to the left.
    pub fn draw_leaving(self, canvas: &mut Canvas, area: Rect, gone: u16) {
        let theme = canvas.theme;
        let Look { ground, ink, .. } = self.look(theme);
        // Without colour, a tile that is face up stands out by being reversed.
        let is_reversed = !theme.coloured() && matches!(self, Self::Tile(_));
        canvas.fill(area, if is_reversed { REVERSED } else { theme.paint(ink, ground) });
        self.stamp(canvas, area, (ink, ground), gone);
    }

    /// Draws the subject alone, on a ground that is already there.
    pub fn draw_on(self, canvas: &mut Canvas, area: Rect, ground: u8) {
        self.stamp(canvas, area, (self.look(canvas.theme).body, ground), 0);
    }

    fn stamp(self, canvas: &mut Canvas, area: Rect, (ink, ground): (u8, u8), gone: u16) {
        let (theme, size) = (canvas.theme, Size::within(area));
        let body = self.look(theme).body;
        let rows =
            self.rows(size, if theme.has_pixels() { Glyphs::Unicode } else { Glyphs::Ascii });
        if theme.has_pixels() && size > Size::Small {
            // Centred to the nearest pixel, which may be half way down a row.
            let place = centred(area, size.width(), area.height);
            let top = 2 * place.y + place.height - size.height();
            let corner = (i32::from(place.x) - i32::from(gone), top.into());
            let zoom = if size == Size::Huge { (2, 2) } else { (1, 1) };
            let mut pixels = Pixels::new(place, Some(Color::Indexed(ground)));
            pixels.stamp(corner, rows, zoom, |pixel, letter| {
                let colour = if letter == 'x' { body } else { lettered(letter).unwrap_or(ground) };
                pixel.ground = Some(Color::Indexed(colour));
            });
            return pixels.draw(canvas, Half::Lower);
        }
        let size = size.min(Size::Large);
        let rest = |row: &&'static str| {
            row.char_indices().nth(gone.into()).map_or("", |(at, _)| &row[at..])
        };
        let rows: Vec<_> = rows.iter().map(rest).collect();
        canvas.stamp(centred(area, size.width(), size.height()), &rows, |glyph| {
            let (ink, ground) = match glyph {
                _ if !theme.has_pixels() => (ink, ground),
                BALL => (160, ground),
                CUFF => (WHITE, body),
                _ if FEATURES.contains(&glyph) => (BLACK, body),
                _ => (body, ground),
            };
            Some((glyph, theme.paint(ink, ground).bold()))
        });
    }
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

    /// For the table, while it is this player's turn. Red's is a sunset, as a dark red sea is blood.
    pub const fn deep(self) -> u8 {
        [167, 18, 136, 22, 54][self as usize]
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
    fn every_sprite_fills_its_size_with_known_colours() {
        let signs = [Picture::Mitten(Colour::Red), Picture::Player(Colour::Red), Picture::Crown];
        let pictures = Kind::ALL.map(Picture::Tile).into_iter().chain(signs);
        for picture in pictures.chain([Picture::Moon, Picture::Sun, Picture::Robot(Colour::Red)]) {
            for size in [Size::Small, Size::Medium, Size::Large] {
                let [rows, lines] =
                    [Glyphs::Unicode, Glyphs::Ascii].map(|it| picture.rows(size, it));
                let mut widths = rows.iter().chain(lines).map(|row| row.chars().count());
                assert!(widths.all(|width| width == usize::from(size.width())), "{picture:?}");
                assert!(lines.concat().is_ascii() && lines.len() == usize::from(size.height()));
                let is_known = |letter| ".x".contains(letter) || lettered(letter).is_some();
                assert!(size == Size::Small || rows.concat().chars().all(is_known), "{picture:?}");
            }
        }
    }

    #[test]
    fn each_kind_has_its_own_colour() {
        let grounds = Kind::ALL.map(|kind| Picture::Tile(kind).look(Theme::default()).ground);
        assert_eq!(BTreeSet::from(grounds).len(), 6);
    }
}
