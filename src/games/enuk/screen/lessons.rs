//! The rules as comic strips. The words under each are for whoever reads aloud.

use Panel::{Back, Chosen, Figure, FleesFrom, Guess, Plus, Sky, Stack, Then};
use ratatui::layout::Rect;

use super::sky::DAYLIGHT;
use super::table::{draw_back, draw_chosen_back};
use crate::art::{Canvas, centred};
use crate::games::enuk::pictures::{BLACK, GOLD, NIGHT, Picture, Size, WHITE};
use crate::games::enuk::rules::{Colour, Kind};

const SIZE: Size = Size::Medium;
const STRIP_HEIGHT: u16 = SIZE.height() + 2;

#[derive(Clone, Copy)]
enum Panel {
    Show(Picture),
    Back,
    /// A face-down tile with the cursor on it.
    Chosen,
    Guess(Kind),
    /// An igloo piece with a figure on it.
    Figure,
    /// This many tiles, in a player's colour.
    Stack(Colour, u16),
    /// The sun at one of three places, from 0.
    Sky(u16),
    Then,
    Plus,
    FleesFrom,
}

const HERRING: Panel = Panel::Show(Picture::Tile(Kind::Herring));
const SALMON: Panel = Panel::Show(Picture::Tile(Kind::Salmon));
const SEAL: Panel = Panel::Show(Picture::Tile(Kind::Seal));
const BEAR: Panel = Panel::Show(Picture::Tile(Kind::Bear));
const REINDEER: Panel = Panel::Show(Picture::Tile(Kind::Reindeer));
const IGLOO: Panel = Panel::Show(Picture::Tile(Kind::Igloo));
const MITTEN: Panel = Panel::Show(Picture::Mitten(Colour::Red));
const PLAYER: Panel = Panel::Show(Picture::Player(Colour::Red));
const RIVAL: Panel = Panel::Show(Picture::Player(Colour::Blue));
const MOON: Panel = Panel::Show(Picture::Moon);
const CROWN: Panel = Panel::Show(Picture::Crown);

pub struct Page {
    title: &'static str,
    strips: [(&'static [Panel], &'static str); 3],
}

pub const PAGES: [Page; 4] = [
    Page {
        title: "By day: find animals",
        strips: [
            (
                &[Back, Chosen, Back, Then, Back, SEAL, Back],
                "Turn a tile. Then another, if you dare.",
            ),
            (
                &[SEAL, HERRING, Plus, MITTEN, Then, Stack(Colour::Red, 2)],
                "The mitten puts them on your stack, and ends your turn.",
            ),
            (
                &[Stack(Colour::Blue, 2), Stack(Colour::Red, 3), Then, PLAYER, CROWN],
                "The tallest stack wins.",
            ),
        ],
    },
    Page {
        title: "Who runs away?",
        strips: [
            (
                &[
                    HERRING, FleesFrom, SALMON, FleesFrom, SEAL, FleesFrom, BEAR, FleesFrom,
                    REINDEER,
                ],
                "Each animal flees from the next one, and from no other.",
            ),
            (
                &[HERRING, Plus, SALMON, Then, Back, SALMON],
                "The herring hides: remember where! You keep the rest. Your turn ends.",
            ),
            (
                &[BEAR, SALMON, Plus, SEAL, Then, BEAR, Back, Back],
                "The salmon flees from the seal, and the seal from the bear.",
            ),
        ],
    },
    Page {
        title: "The igloo and the sun",
        strips: [
            (
                &[IGLOO, Plus, PLAYER, Then, Figure],
                "Put a figure on an igloo piece. You keep the rest. Your turn ends.",
            ),
            (&[Sky(0), Plus, REINDEER, Then, Sky(1)], "Each reindeer moves the sun along."),
            (
                &[Sky(1), Plus, REINDEER, Then, Sky(2), MOON],
                "When the sun reaches its last place, it is night.",
            ),
        ],
    },
    Page {
        title: "By night: remember",
        strips: [
            (
                &[MOON, Figure, Then, PLAYER, Stack(Colour::Red, 1)],
                "Each figure on the igloo brings you its piece, and one turn.",
            ),
            (
                &[Guess(Kind::Seal), Plus, Chosen, Then, SEAL, Then, Stack(Colour::Red, 2)],
                "Choose a picture, then a tile. The same? Keep it and go again.",
            ),
            (
                &[Guess(Kind::Seal), Plus, Chosen, Then, BEAR, Then, RIVAL],
                "If not, your turn ends. No figures or no reindeer left? Game over.",
            ),
        ],
    },
];

pub fn draw(page: usize, canvas: &mut Canvas, area: Rect) {
    let Some(Page { title, strips }) = PAGES.get(page) else { return };
    let plain = canvas.theme.paint(WHITE, NIGHT);
    canvas.fill(area, plain);
    let area = centred(area, area.width, 3 + 3 * STRIP_HEIGHT);
    let heading = canvas.theme.paint(GOLD, NIGHT).bold();
    canvas.centre(area, area.y, title, heading);
    for (y, (panels, words)) in (area.y + 2..).step_by(STRIP_HEIGHT.into()).zip(strips) {
        let width: u16 = panels.iter().map(|panel| panel.width() + 1).sum();
        let mut x = centred(area, width - 1, 1).x;
        for panel in *panels {
            panel.draw(canvas, Rect::new(x, y, panel.width(), SIZE.height()));
            x += panel.width() + 1;
        }
        canvas.centre(area, y + SIZE.height(), words, plain);
    }
    let credit = "A game by Stefan Dorra and Manfred Reindl (Queen Games)";
    canvas.centre(area, area.bottom().saturating_sub(1), credit, canvas.theme.paint(246, NIGHT));
}

impl Panel {
    const fn width(self) -> u16 {
        match self {
            Then | Plus | FleesFrom => 3,
            Sky(_) => 3 * Size::Small.width() + 2,
            _ => SIZE.width(),
        }
    }

    fn draw(self, canvas: &mut Canvas, area: Rect) {
        let theme = canvas.theme;
        let mut sign = |text| _ = canvas.picture(area, &[text], theme.paint(GOLD, NIGHT));
        match self {
            Then => sign("━━▶"),
            Plus => sign("+"),
            FleesFrom => sign("◀◀◀"),
            Self::Show(picture) => picture.draw(canvas, area),
            Back => draw_back(canvas, area, NIGHT, true),
            Chosen => draw_chosen_back(canvas, area),
            Guess(kind) => {
                Picture::Tile(kind).draw(canvas, area);
                canvas.right(area.right(), area.y, " ? ", theme.paint(BLACK, WHITE));
            }
            Figure => {
                IGLOO.draw(canvas, area);
                let figure = format!(" {} ", Colour::Red.figure(theme.glyphs));
                canvas.centre(area, area.y, &figure, theme.paint(WHITE, Colour::Red.bright(theme)));
            }
            Sky(place) => {
                let sky = DAYLIGHT[2 * usize::from(place)];
                let spot =
                    |place: u16| Size::Small.at(area.x + 1 + 5 * place, area.y + 1 - place % 2);
                canvas.fill(area, theme.paint(WHITE, sky));
                for place in 0..3 {
                    canvas.picture(spot(place), &["", "●"], theme.paint(WHITE, sky));
                }
                Picture::Sun.draw_on(canvas, spot(place), sky);
            }
            Stack(colour, tiles) => {
                for row in area.rows().rev().take(tiles.into()) {
                    canvas.cover(row, "▆", theme.paint(colour.bright(theme), NIGHT));
                }
            }
        }
    }
}
