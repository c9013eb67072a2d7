//! Painting a sea, and the things on it.

use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;

use super::sprite;
use crate::art::{BOLD, Border, Canvas, Depth, PLAIN, Palette, REVERSED, Tone, fit, ink, mix};
use crate::engine::grammar::capitalised;
use crate::games::sabre::chart::{Chart, Mark};
use crate::games::sabre::odds::Odds;
use crate::games::sabre::sea::{self, AREA, SIDE, Waters};
use crate::games::sabre::ship::Ship;

const CELLS: u16 = SIDE as u16;

// The sea brings its own colours, so it looks the same on a dark and on a light terminal.
const DEEP: [u8; 2] = [24, 25];
const SWELL: u8 = 32;
const FOAM: u8 = 153;
const WHITE: u8 = 231;
/// A miss is darker than any water, so that the pattern of a search stands out.
const ABYSS: u8 = 17;
/// By ship, on the sea and off it: white, slate, sand, green and yellow.
const LIVERIES: [(u8, Tone); 5] = [
    (255, Tone::Cyan),
    (146, Tone::Blue),
    (180, Tone::Brown),
    (114, Tone::Green),
    (220, Tone::Yellow),
];
const FLAME: u8 = 226;
const FIRE: u8 = 160;
const EMBER: u8 = 131;
const SOOT: u8 = 234;
/// From a slight chance of a ship to the best.
const HEAT: [u8; 5] = [25, 31, 73, 150, 221];

/// Where a sea's cells are on the screen.
#[derive(Clone, Copy, Debug, Default)]
pub struct Board {
    pub cells: Rect,
}

impl Board {
    /// The most rows to a cell for which `needs` fits in `area`, and its place there. It is given
    /// the columns and rows of a sea with its border and coordinates.
    pub fn fit(area: Rect, needs: impl Fn((u16, u16)) -> (u16, u16)) -> (u16, Rect) {
        fit(area, &[1, 2, 3], |scale| needs((2 * scale * CELLS + 4, scale * CELLS + 3)))
    }

    /// A sea whose coordinates begin at this corner.
    pub fn framed(x: u16, y: u16, scale: u16) -> Self {
        Self::bare(x + 3, y + 2, scale)
    }

    pub fn bare(x: u16, y: u16, scale: u16) -> Self {
        Self { cells: Rect::new(x, y, 2 * scale * CELLS, scale * CELLS) }
    }

    pub fn scale(self) -> u16 {
        self.cells.height / CELLS
    }

    pub fn cell(self, spot: usize) -> Rect {
        let (scale, column, row) = (self.scale(), (spot % SIDE) as u16, (spot / SIDE) as u16);
        Rect::new(self.cells.x + 2 * scale * column, self.cells.y + scale * row, 2 * scale, scale)
    }

    pub fn spot_at(self, position: Position) -> Option<usize> {
        (0..AREA).find(|&spot| self.cell(spot).contains(position))
    }

    /// The border, and the coordinates with those of `marked` picked out.
    pub fn frame(self, canvas: &mut Canvas, is_active: bool, marked: Option<usize>) {
        let theme = canvas.theme;
        let (border, style) = match is_active {
            true => (Border::Double, theme.strong(Tone::Cyan)),
            false => (Border::Round, theme.ink(Tone::Grey)),
        };
        canvas.border(self.cells.outer(Margin::new(1, 1)), border, style);
        let style = |is_marked| if is_marked { theme.fill(Tone::Yellow) } else { PLAIN };
        let (marked, middle) = (marked.map(sea::cell), (self.scale() - 1) / 2);
        for spot in (0..AREA).step_by(SIDE + 1) {
            let (cell, place) = (sea::cell(spot), self.cell(spot));
            let letter = style(marked.is_some_and(|marked| marked.column == cell.column));
            let y = self.cells.y.saturating_sub(2);
            canvas.put(place.x + self.scale() - 1, y, &cell.letter().to_string(), letter);
            let number = style(marked.is_some_and(|marked| marked.row == cell.row));
            let right = self.cells.x.saturating_sub(1);
            canvas.right(right, place.y + middle, &(cell.row + 1).to_string(), number);
        }
    }

    /// Paints every cell. The shots in `latest` stand out from the older ones.
    pub fn paint(self, canvas: &mut Canvas, chart: &Chart, latest: Waters) {
        for (spot, &mark) in chart.marks.iter().enumerate() {
            let cell = self.cell(spot);
            self.draw_water(canvas, spot);
            match mark {
                Mark::Water if !canvas.theme.coloured() => sprite::draw(canvas, cell, "dot", PLAIN),
                Mark::Water if spot * spot % 13 == 3 => {
                    sprite::draw(canvas, cell, "wave", ink(SWELL))
                }
                Mark::Hull(ship, ..) => {
                    sprite::draw(canvas, cell, &sprite::of(mark), ink(LIVERIES[ship.index()].0))
                }
                _ => paint_shot(canvas, cell, mark, latest.has(spot)),
            }
        }
    }

    /// Empty water, chequered so that the eye can follow a row or a column.
    pub fn draw_water(self, canvas: &mut Canvas, spot: usize) {
        let water = canvas.theme.paint(FOAM, DEEP[(spot + spot / SIDE) % 2]);
        canvas.fill(self.cell(spot), water);
    }

    /// Shades the open cells by their chance of a ship, against the best chance there is.
    pub fn shade(self, canvas: &mut Canvas, open: Waters, odds: &Odds) {
        let best = open.spots().map(|spot| odds.at(spot)).fold(f64::MIN_POSITIVE, f64::max);
        let has_shades = canvas.theme.coloured() && canvas.theme.depth == Depth::Indexed;
        let textures = canvas.pick(["·", "░", "▒", "▓", "█"], [".", ":", "+", "%", "@"]);
        for spot in open.spots() {
            let (cell, share) = (self.cell(spot), odds.at(spot) / best);
            let step = [0.35, 0.6, 0.8, 0.95].into_iter().filter(|&least| share >= least).count();
            let ground = if share > 0.0 { HEAT[step] } else { ABYSS };
            canvas.fill(cell, canvas.theme.paint(if step < 2 { FOAM } else { SOOT }, ground));
            if share > 0.0 && !has_shades {
                canvas.cover(cell, textures[step], PLAIN);
            }
            if share > 0.0 && self.scale() > 1 {
                let y = cell.y + (self.scale() - 1) / 2;
                canvas.centre(cell, y, &format!("{:2}", odds.percent(spot)), PLAIN);
            }
        }
    }

    /// The cursor. On the smallest cells it would hide a mark, so there it lights the mark up.
    pub fn sight(self, canvas: &mut Canvas, spot: usize, over: Mark) {
        let cell = self.cell(spot);
        if self.scale() > 1 {
            sprite::draw(
                canvas,
                cell,
                "sight",
                canvas.theme.paint(FLAME, SOOT).bold().not_reversed(),
            );
        } else {
            let lit =
                if canvas.theme.coloured() { canvas.theme.paint(SOOT, FLAME) } else { REVERSED };
            canvas.fill(cell, lit.bold());
            let name = if over == Mark::Water { "sight".to_owned() } else { sprite::of(over) };
            sprite::draw(canvas, cell, &name, PLAIN);
        }
        canvas.set_focus(cell.x, cell.y);
    }

    /// Marks the likeliest cell.
    pub fn star(self, canvas: &mut Canvas, spot: usize) {
        let cell = self.cell(spot);
        let style =
            if canvas.theme.coloured() { canvas.theme.paint(FIRE, WHITE) } else { REVERSED };
        canvas.restyle(cell, style.bold());
        canvas.centre(cell, cell.bottom() - 1, "★ ", style.bold());
    }

    /// One cell of a ship that is being placed.
    pub fn ghost(self, canvas: &mut Canvas, spot: usize, hull: Mark, fits: bool) {
        let (cell, theme) = (self.cell(spot), canvas.theme);
        let good = if theme.palette == Palette::ColourBlind { 123 } else { 120 };
        self.draw_water(canvas, spot);
        if theme.coloured() {
            sprite::draw(
                canvas,
                cell,
                &sprite::of(hull),
                ink(if fits { good } else { 209 }).bold(),
            );
        } else {
            canvas.cover(cell, "▒", PLAIN);
        }
    }

    pub fn clash(self, canvas: &mut Canvas, spot: usize) {
        canvas.fill(self.cell(spot), canvas.theme.paint(WHITE, FIRE));
        sprite::draw(canvas, self.cell(spot), "clash", BOLD);
    }

    /// A torpedo that has run this share of the way along its row, from the left or the right.
    pub fn torpedo(self, canvas: &mut Canvas, spot: usize, from_left: bool, run: f32) {
        let target = self.cell(spot);
        let start = if from_left { self.cells.left() } else { self.cells.right() - 1 };
        let nose = mix(start, target.x + self.scale(), run) as u16;
        let body = match from_left {
            true => canvas.pick(["▶", "═", "─", "·"], [">", "=", "-", "."]),
            false => canvas.pick(["◀", "═", "─", "·"], ["<", "=", "-", "."]),
        };
        let style = ink(WHITE).bold().not_reversed();
        for (behind, glyph) in (0..).zip(body) {
            let x = if from_left { nose.saturating_sub(behind) } else { nose + behind };
            let place = Rect::new(x, target.y + (self.scale() - 1) / 2, 1, 1);
            canvas.put_within(place.intersection(self.cells), glyph, style);
        }
    }

    pub fn splash(self, canvas: &mut Canvas, spot: usize) {
        canvas.fill(self.cell(spot), canvas.theme.paint(WHITE, SWELL));
        sprite::draw(canvas, self.cell(spot), "splash", BOLD);
    }

    pub fn blast(self, canvas: &mut Canvas, spot: usize) {
        canvas.fill(self.cell(spot), canvas.theme.paint(FIRE, FLAME));
        sprite::draw(canvas, self.cell(spot), "blast", BOLD);
    }
}

fn paint_shot(canvas: &mut Canvas, cell: Rect, mark: Mark, is_latest: bool) {
    let theme = canvas.theme;
    let style = match (mark, is_latest) {
        (Mark::Hit, false) => theme.paint(FLAME, FIRE).bold(),
        (Mark::Hit, true) => theme.paint(WHITE, 202).bold(),
        (Mark::Wreck, false) => theme.paint(EMBER, SOOT),
        (Mark::Wreck, true) => theme.paint(202, SOOT),
        (Mark::Miss, false) => theme.paint(WHITE, ABYSS).bold(),
        (Mark::Miss, true) => theme.paint(ABYSS, FOAM).bold(),
        (Mark::Aimed, _) => theme.paint(SOOT, 214).bold(),
        _ => PLAIN,
    };
    canvas.restyle(cell, style);
    sprite::draw(canvas, cell, &sprite::of(mark), PLAIN);
    if is_latest && !theme.coloured() {
        canvas.restyle(cell, REVERSED);
    }
}

/// A ship's name, with the ship and its damage on the row below, off the sea.
pub fn roster_entry(canvas: &mut Canvas, x: u16, y: u16, ship: Ship, marks: &[Mark], style: Style) {
    let theme = canvas.theme;
    canvas.put(x, y, &capitalised(ship.name()), style);
    for (x, &mark) in (x..).step_by(2).zip(marks) {
        let style = match mark {
            Mark::Hit => theme.strong(Tone::Red),
            Mark::Wreck => theme.ink(Tone::Grey),
            _ => theme.ink(LIVERIES[ship.index()].1),
        };
        sprite::draw(canvas, Rect::new(x, y + 1, 2, 1), &sprite::of(mark), style);
    }
}
