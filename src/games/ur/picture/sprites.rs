//! Pieces and rosettes, at each size of board.

use crate::art::Theme;
use crate::engine::Seat;

pub type Sprite = &'static [&'static str];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scale {
    Tiny,
    Flat,
    Medium,
    Large,
}

impl Scale {
    pub const ALL: [Self; 4] = [Self::Tiny, Self::Flat, Self::Medium, Self::Large];

    /// The columns and rows from one square to the next.
    pub const fn pitch(self) -> (u16, u16) {
        match self {
            Self::Tiny => (4, 2),
            Self::Flat => (6, 2),
            Self::Medium => (8, 4),
            Self::Large => (12, 6),
        }
    }

    /// The columns and rows of the whole board.
    pub const fn size(self) -> (u16, u16) {
        (8 * self.pitch().0 + 1, 3 * self.pitch().1 + 1)
    }

    fn pick(self, medium: Sprite, large: Sprite) -> Sprite {
        match self {
            Self::Tiny | Self::Flat => &[],
            Self::Medium => medium,
            Self::Large => large,
        }
    }
}

/// Without colour, the second side's pieces are hollow.
#[rustfmt::skip]
pub fn piece(scale: Scale, seat: Seat, theme: Theme) -> Sprite {
    let disc = scale.pick(
        &["▄███▄",
          "█████",
          "▀███▀"],
        &[  "▄▄▄▄▄",
          "▄███████▄",
          "█████████",
          "▀███████▀",
            "▀▀▀▀▀"],
    );
    let ring = scale.pick(
        &["╭───╮",
          "│   │",
          "╰───╯"],
        &[ "╭─────╮",
          "╭╯     ╰╮",
          "│       │",
          "╰╮     ╭╯",
           "╰─────╯"],
    );
    let noughts = scale.pick(
        &[".ooo.",
          "OOOOO",
          "'ooo'"],
        &[  ".ooo.",
          ".OOOOOOO.",
          "OOOOOOOOO",
          "'OOOOOOO'",
            "'ooo'"],
    );
    let crosses = scale.pick(
        &["/XXX\\",
          "XXXXX",
          "\\XXX/"],
        &[   "/X\\",
           "/XXXXX\\",
          "XXXXXXXXX",
          "\\XXXXX/",
            "\\X/"],
    );
    match seat {
        Seat::FIRST => theme.glyphs.pick(disc, noughts),
        _ => theme.glyphs.pick(if theme.coloured() { disc } else { ring }, crosses),
    }
}

/// Where a piece would land.
#[rustfmt::skip]
pub fn ghost(scale: Scale) -> Sprite {
    match scale {
        Scale::Tiny | Scale::Flat => &["▒▒▒"],
        Scale::Medium => &[
             "▒▒▒",
            "▒▒▒▒▒",
             "▒▒▒",
        ],
        Scale::Large => &[
              "▒▒▒▒▒",
            "▒▒▒▒▒▒▒▒▒",
            "▒▒▒▒▒▒▒▒▒",
            "▒▒▒▒▒▒▒▒▒",
              "▒▒▒▒▒",
        ],
    }
}

/// Without colour, solid petals would pass for a piece.
#[rustfmt::skip]
pub fn rosette(scale: Scale, theme: Theme) -> Sprite {
    let petals = scale.pick(
        &[ "▀▄█▄▀",
          "■■   ■■",
           "▄▀█▀▄"],
        &[ "▄  █  ▄",
           "▀█▄▀▄█▀",
          "■■■   ■■■",
           "▄█▀▄▀█▄",
           "▀  █  ▀"],
    );
    let rays = scale.pick(
        &["╲ │ ╱",
          "─   ─",
          "╱ │ ╲"],
        &[ "╲  │  ╱",
            "╲ │ ╱",
          "───   ───",
            "╱ │ ╲",
           "╱  │  ╲"],
    );
    if theme.coloured() { theme.glyphs.pick(petals, rays) } else { rays }
}
