//! The sign over the door.

use ratatui::layout::Rect;

use crate::art::{Canvas, Glyphs, Tone, centred};

/// Parts one letter from the next, which has another colour.
const BETWEEN: char = ':';

const SIGN: [&str; 5] = [
    "   #: ## : ###:#  #:#: ###:  : ## :### : ###: ## :### :####",
    "   #:#  #:#   :# # :#:#   :  :#  #:#  #:#   :#  #:#  #:#   ",
    "   #:####:#   :##  : : ## :  :####:### :#   :####:#  #:### ",
    "#  #:#  #:#   :# # : :   #:  :#  #:# # :#   :#  #:#  #:#   ",
    " ## :#  #: ###:#  #: :### :  :#  #:#  #: ###:#  #:### :####",
];

const NAME: &str = "JACK'S ARCADE";

const NEON: [Tone; 7] =
    [Tone::Red, Tone::Orange, Tone::Yellow, Tone::Green, Tone::Cyan, Tone::Blue, Tone::Purple];

/// The rows that the sign takes in a page of this size.
pub fn height(area: Rect) -> u16 {
    if area.height >= 32 { 7 } else { 3 }
}

pub fn draw(canvas: &mut Canvas, area: Rect) {
    let theme = canvas.theme;
    let rows = rows(area, theme.glyphs);
    let width = rows.first().map_or(0, |row| row.chars().count() as u16);
    let place = centred(area, width, rows.len() as u16);
    for (y, row) in (place.y..).zip(&rows) {
        let mut x = place.x;
        for (letter, tone) in row.split(BETWEEN).zip(NEON.into_iter().cycle()) {
            x = canvas.put(x, y, letter, theme.strong(tone)) + 1;
        }
    }
    draw_bulbs(canvas, area, place);
}

fn rows(area: Rect, glyphs: Glyphs) -> Vec<String> {
    let is_wide = area.width >= 112;
    let pixel = |glyph: char| match glyph {
        BETWEEN => BETWEEN.into(),
        '#' => "█".repeat(1 + usize::from(is_wide)),
        _ => " ".repeat(1 + usize::from(is_wide)),
    };
    match glyphs {
        _ if area.height >= 5 => SIGN.map(|row| row.chars().map(pixel).collect()).into(),
        Glyphs::Ascii => dealt_out(),
        Glyphs::Unicode => {
            [("", SIGN[0]), (SIGN[1], SIGN[2]), (SIGN[3], SIGN[4])].map(half_blocks).into()
        }
    }
}

/// ASCII has no half blocks, so its small sign is a card for each letter.
fn dealt_out() -> Vec<String> {
    let card = |letter: char| match letter {
        ' ' | '\'' => [" ".into(), letter.into(), " ".into()],
        _ => [".---.".into(), format!("| {letter} |"), "'---'".into()],
    };
    let cards: Vec<[String; 3]> = NAME.chars().map(card).collect();
    let row = |row: usize| cards.iter().map(|card| &*card[row]).collect::<Vec<&str>>();
    (0..3).map(|y| row(y).join(&BETWEEN.to_string())).collect()
}

fn half_blocks((upper, lower): (&str, &str)) -> String {
    let uppers = upper.chars().chain(std::iter::repeat(' '));
    let block = |pair| match pair {
        (_, BETWEEN) => BETWEEN,
        ('#', '#') => '█',
        ('#', _) => '▀',
        (_, '#') => '▄',
        _ => ' ',
    };
    uppers.zip(lower.chars()).map(block).collect()
}

fn draw_bulbs(canvas: &mut Canvas, area: Rect, sign: Rect) {
    let around = Rect { x: sign.x.saturating_sub(2), width: sign.width + 4, ..sign };
    let outer = centred(area, sign.width + 16, area.height);
    for place in outer.positions().filter(|place| !around.contains(*place)) {
        let from_edge = (place.x - outer.x).min(outer.right() - 1 - place.x);
        let (glyph, tone) = match (from_edge + 2 * (place.y - outer.y)) % 4 {
            0 => (canvas.pick("●", "*"), Tone::Yellow),
            2 => (canvas.pick("·", "."), Tone::Pink),
            _ => continue,
        };
        canvas.put(place.x, place.y, glyph, canvas.theme.ink(tone));
    }
}
