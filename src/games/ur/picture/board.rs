//! The twenty squares, with the waiting and finished pieces in the notches between their blocks.

use std::cmp::Ordering;

use ratatui::layout::{Margin, Rect};
use ratatui::style::{Color, Style};

use super::scale::{Scale, Sprite};
use super::{inlay, mark, tone};
use crate::art::{
    BOLD, Border, Canvas, Depth, Glyphs, PLAIN, REVERSED, Tone, centred, fit, ink, slide,
};
use crate::engine::Seat;
use crate::games::ur::path::{Path, Row, Square};
use crate::games::ur::position::MAX_PIECES;
use crate::games::ur::rule_set::Rules;
use crate::games::ur::rules::{Event, Move, SEATS, Ur};

// Shell, gold, lapis lazuli and red limestone, like the boards from the tombs at Ur.
const SHELL: u8 = 223;
const GOLD: u8 = 214;
const BITUMEN: u8 = 94;
const LAPIS: u8 = 25;
const LIMESTONE: u8 = 124;
const CHALK: u8 = 231;
const PETAL: u8 = 130;
const LANDING: u8 = 193;
const SOOT: u8 = 16;
/// The strips between inlaid squares, and the line along them.
const STRIP: u8 = 17;
const WIRE: u8 = 179;

#[derive(Clone, Copy)]
pub struct Board {
    scale: Scale,
    pub area: Rect,
    /// The seat whose squares are at the bottom.
    near: Seat,
    /// The seat whose numbers and arrows the shared squares have.
    guide: Seat,
    path: &'static Path,
}

impl Board {
    /// The largest board that fits, in the middle of `area`.
    pub fn fitting(area: Rect, near: Seat, rules: Rules) -> Self {
        let (scale, area) = fit(area, &Scale::ALL, Scale::size);
        Self { scale, area, near, guide: near, path: rules.path }
    }

    pub fn guided_by(self, guide: Seat) -> Self {
        Self { guide, ..self }
    }

    /// The inside of a square.
    pub fn square(self, seat: Seat, square: Square) -> Rect {
        let (column, row) = self.cell(seat, square);
        self.frame(column, row).inner(Margin::new(1, 1))
    }

    pub fn draw(self, canvas: &mut Canvas, game: &Ur) {
        self.draw_grid(canvas);
        for seat in [self.guide.other(), self.guide] {
            let is_drawn =
                |square: &Square| seat == self.guide || self.path.opposite(*square).is_none();
            self.path
                .squares()
                .filter(is_drawn)
                .for_each(|square| self.draw_square(canvas, seat, square));
            if self.scale >= Scale::Medium {
                let is_pointed = |square: &Square| is_drawn(square) || is_drawn(&square.previous());
                self.path
                    .squares()
                    .filter(is_pointed)
                    .for_each(|square| self.draw_arrow(canvas, seat, square));
            }
            self.draw_tray(canvas, game, seat, Square::WAITING, "start");
            self.draw_tray(canvas, game, seat, self.path.home(), "home");
        }
        for seat in SEATS {
            for square in game.side(seat).on_board() {
                self.draw_ground(canvas, seat, square, SHELL);
                self.draw_piece(canvas, seat, self.square(seat, square));
            }
        }
    }

    /// Draws a game in which a piece is this far, from 0 to 1, through its move.
    pub fn draw_moving(self, canvas: &mut Canvas, before: &Ur, path: (Square, Square), part: f32) {
        let (seat, (from, to), mut lifted) = (before.turn, path, before.clone());
        if let Some(index) = lifted.pieces[seat].iter().position(|&piece| piece == from) {
            lifted.pieces[seat].remove(index);
        }
        self.draw(canvas, &lifted);
        let stops: Vec<_> = from.through(to).map(|square| self.square(seat, square)).collect();
        let along = part * stops.len().saturating_sub(1) as f32;
        let Some(&last) = stops.get(along as usize) else { return };
        let next = stops.get(along as usize + 1).unwrap_or(&last);
        self.draw_piece(canvas, seat, slide(last, *next, along.fract()));
    }

    /// Brackets each piece that can play the throw.
    pub fn mark_movable(self, canvas: &mut Canvas, game: &Ur) {
        for from in game.movable() {
            self.highlight(canvas, game, from, CHALK);
            put_at_sides(canvas, self.square(game.turn, from), ["[", "]"], self.emphasis(from));
        }
    }

    /// Frames the piece that a move is about, and shows where it would land.
    pub fn preview(self, canvas: &mut Canvas, game: &Ur, mv: Move) {
        let piece = if let Move::Piece(from) = mv { Some(from) } else { game.rosette };
        let Some(from) = piece else { return };
        if let Some(Event::Moved { seat, to, captured, .. }) = game.step(from) {
            let landing = self.square(seat, to);
            if captured {
                self.highlight(canvas, game, to, LANDING);
                put_at_sides(canvas, landing, ["✗", "✗"], self.emphasis(to));
            } else if to == self.path.home() {
                put_at_sides(canvas, landing, ["▒", "▒"], canvas.theme.ink(tone(seat)));
                self.surround(canvas, seat, to, Border::Round);
            } else {
                self.draw_ground(canvas, seat, to, LANDING);
                stamp(canvas, landing, self.scale.landing(), ink(colour(seat)));
            }
        }
        self.surround(canvas, game.turn, from, Border::Double);
    }

    /// Whether there are pixels enough for the original's patterns.
    fn is_inlaid(self, canvas: &Canvas) -> bool {
        self.scale >= Scale::Large
            && canvas.theme.has_pixels()
            && canvas.theme.depth == Depth::Indexed
    }

    /// A frame in a notch is partly on the terminal's own background, so it takes a mid-tone.
    fn surround(self, canvas: &mut Canvas, seat: Seat, square: Square, border: Border) {
        let (column, row) = self.cell(seat, square);
        let style = match self.is_tray(square) {
            true => canvas.theme.ink(tone(seat)),
            false if self.is_inlaid(canvas) => ink(CHALK),
            false => ink(colour(seat)),
        };
        canvas.border(self.frame(column, row), border, BOLD.patch(style));
    }

    /// Repaints the ground under the piece on a square of the mover's path.
    fn highlight(self, canvas: &mut Canvas, game: &Ur, square: Square, ground: u8) {
        let owner = if game.count(game.turn, square) > 0 { game.turn } else { game.turn.other() };
        if !self.is_tray(square) {
            self.draw_ground(canvas, game.turn, square, ground);
            self.draw_piece(canvas, owner, self.square(game.turn, square));
        }
    }

    fn cell(self, seat: Seat, square: Square) -> (u16, u16) {
        let (column, row) = self.path.cell(square);
        (column.into(), if seat == self.near { row as u16 } else { 2 - row as u16 })
    }

    fn is_tray(self, square: Square) -> bool {
        square == Square::WAITING || square == self.path.home()
    }

    /// Black on the board, and the terminal's own colour in a notch.
    fn emphasis(self, square: Square) -> Style {
        BOLD.fg(if self.is_tray(square) { Color::Reset } else { Color::Indexed(SOOT) })
    }

    /// A square with the lines around it.
    fn frame(self, column: u16, row: u16) -> Rect {
        let (across, down) = self.scale.pitch();
        Rect::new(self.area.x + column * across, self.area.y + row * down, across + 1, down + 1)
    }

    fn draw_grid(self, canvas: &mut Canvas) {
        /// By the lines that meet: 1 up, 2 down, 4 left, 8 right.
        const JOINTS: [&str; 16] =
            [" ", "│", "│", "│", "─", "╯", "╮", "┤", "─", "╰", "╭", "├", "─", "┴", "┬", "┼"];
        let is_square = |column: i32, row: i32| match row {
            0 | 2 => matches!(column, 0..=3 | 6 | 7),
            _ => row == 1 && (0..8).contains(&column),
        };
        let (across, down) = self.scale.pitch();
        for (y, x) in self.area.positions().map(|at| (at.y - self.area.y, at.x - self.area.x)) {
            // The squares on each side of this character, which are the same unless it is a line.
            let (right, below) = (i32::from(x / across), i32::from(y / down));
            let (left, above) =
                (right - i32::from(x % across == 0), below - i32::from(y % down == 0));
            let [nw, ne, sw, se] = [(left, above), (right, above), (left, below), (right, below)]
                .map(|(column, row)| is_square(column, row));
            let (upright, level) = (left != right, above != below);
            let arms = [
                upright && (nw || ne),
                upright && (sw || se),
                level && (nw || sw),
                level && (ne || se),
            ];
            let joint = arms.into_iter().rfold(0, |bits, arm| 2 * bits + usize::from(arm));
            if nw || ne || sw || se {
                let (line, ground) =
                    if self.is_inlaid(canvas) { (WIRE, STRIP) } else { (BITUMEN, SHELL) };
                let style = canvas.theme.paint(line, ground);
                canvas.put(self.area.x + x, self.area.y + y, JOINTS[joint], style);
            }
        }
    }

    /// A bare square. A rosette keeps its gold and its corners, by which it is known under a piece.
    fn draw_ground(self, canvas: &mut Canvas, seat: Seat, square: Square, ground: u8) {
        let inside = self.square(seat, square);
        let ground = if self.path.is_rosette(square) { GOLD } else { ground };
        canvas.fill(inside, canvas.theme.paint(BITUMEN, ground));
        if self.path.is_rosette(square) {
            for y in [inside.y, inside.bottom().saturating_sub(1)] {
                put_at_sides(canvas, Rect { y, height: 1, ..inside }, ["*", "*"], PLAIN);
            }
        }
    }

    fn draw_square(self, canvas: &mut Canvas, seat: Seat, square: Square) {
        let inside = self.square(seat, square);
        if self.is_inlaid(canvas) {
            let ground = if self.path.is_rosette(square) { GOLD } else { SHELL };
            inlay::draw(canvas, inside, self.path, square, self.scale, ground);
            canvas.put(inside.x, inside.y, &square.to_string(), canvas.theme.paint(SOOT, ground));
            return;
        }
        self.draw_ground(canvas, seat, square, SHELL);
        if self.scale >= Scale::Medium && self.path.is_rosette(square) {
            canvas.fill(inside, canvas.theme.paint(PETAL, GOLD));
            stamp(canvas, inside, self.scale.rosette(canvas.theme), PLAIN);
        }
        let style = ink(if self.is_common(square) { BITUMEN } else { colour(seat) });
        canvas.centre(inside, middle(inside), &square.to_string(), style);
    }

    /// Whether both players come to a square by the same number.
    fn is_common(self, square: Square) -> bool {
        self.path.cell(square).1 == Row::Middle && self.path.head_on() & square.bit() == 0
    }

    /// Points into a square from the one before it, on the line between them.
    fn draw_arrow(self, canvas: &mut Canvas, seat: Seat, square: Square) {
        let inside = self.square(seat, square);
        let ((column, row), before) = (self.cell(seat, square), self.cell(seat, square.previous()));
        let centre = inside.x + inside.width / 2;
        let ((x, y), arrow) = match (column.cmp(&before.0), row.cmp(&before.1)) {
            (Ordering::Greater, _) => ((inside.x.saturating_sub(1), middle(inside)), "▶"),
            (Ordering::Less, _) => ((inside.right(), middle(inside)), "◀"),
            (_, Ordering::Greater) => ((centre, inside.y.saturating_sub(1)), "▼"),
            _ => ((centre, inside.bottom()), "▲"),
        };
        let is_common = self.is_common(square) && self.is_common(square.previous());
        let style = match (self.is_inlaid(canvas), is_common) {
            (true, true) => ink(SHELL),
            (true, false) => canvas.theme.strong(tone(seat)),
            (false, true) => ink(BITUMEN),
            (false, false) => ink(colour(seat)),
        };
        canvas.put(x, y, arrow, style);
    }

    fn draw_tray(self, canvas: &mut Canvas, game: &Ur, seat: Seat, square: Square, name: &str) {
        let (inside, theme) = (self.square(seat, square), canvas.theme);
        let (count, piece) = (game.count(seat, square), mark(seat, theme.glyphs));
        let style = theme.strong(tone(seat));
        if self.scale < Scale::Medium {
            let text = if count == 0 { "·".to_owned() } else { format!("{piece}{count}") };
            canvas.centre(inside, inside.y, &text, style);
            return;
        }
        let top = middle(inside).saturating_sub(1);
        canvas.centre(inside, top, name, theme.ink(Tone::Grey));
        let total = game.pieces[seat.other()].len().min(MAX_PIECES.into()) as u16;
        let (per_row, step) =
            (if total > 5 { 4 } else { total }, 1 + u16::from(self.scale >= Scale::Large));
        let left = centred(inside, (per_row * step + 1).saturating_sub(step), 1).x;
        for slot in 0..total {
            let (x, y) = (left + slot % per_row * step, top + 1 + slot / per_row);
            match usize::from(slot) < count {
                true => canvas.put(x, y, piece, style),
                false => canvas.put(x, y, canvas.pick("·", "."), theme.ink(Tone::Grey)),
            };
        }
    }

    fn draw_piece(self, canvas: &mut Canvas, seat: Seat, inside: Rect) {
        let (theme, piece) = (canvas.theme, mark(seat, canvas.theme.glyphs));
        let solid = BOLD.patch(theme.paint(CHALK, colour(seat)));
        if self.scale < Scale::Medium {
            canvas.restyle(centred(inside, 3, 1), solid);
        }
        stamp(canvas, inside, self.scale.piece(seat, theme), ink(colour(seat)));
        let style = match (theme.glyphs, theme.coloured()) {
            (Glyphs::Unicode, true) => solid,
            (Glyphs::Unicode, false) if seat == Seat::FIRST && self.scale >= Scale::Medium => {
                REVERSED
            }
            _ => BOLD,
        };
        canvas.centre(inside, middle(inside), piece, style);
        // The original's pieces have five spots.
        if self.scale == Scale::Huge && theme.has_pixels() {
            for y in [middle(inside) - 1, middle(inside) + 1] {
                put_at_sides(
                    canvas,
                    Rect { y, height: 1, ..centred(inside, 7, 1) },
                    [piece; 2],
                    style,
                );
            }
        }
    }
}

fn colour(seat: Seat) -> u8 {
    if seat == Seat::FIRST { LAPIS } else { LIMESTONE }
}

fn middle(area: Rect) -> u16 {
    area.y + area.height / 2
}

/// Draws a sprite in the middle of a square, and leaves what is around it.
fn stamp(canvas: &mut Canvas, inside: Rect, sprite: Sprite, style: Style) {
    for (line, row) in inside.rows().zip(sprite) {
        canvas.centre(line, line.y, row.trim(), style);
    }
}

fn put_at_sides(canvas: &mut Canvas, inside: Rect, [left, right]: [&str; 2], style: Style) {
    canvas.put(inside.x, middle(inside), left, style);
    canvas.right(inside.right(), middle(inside), right, style);
}
