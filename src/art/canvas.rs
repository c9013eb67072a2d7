//! Something to draw on that clips, never panics, and lets no unfit character through.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Style};
use unicode_width::UnicodeWidthStr;

use super::cards::{Deck, RenderedCard, Row, Size};
use super::{Glyphs, PLAIN, Palette, Theme, Tone, centred};
use crate::engine::cards::Face;

/// Blocks that stand from 0 to 8 eighths of a row tall.
pub const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];

/// A frame being drawn, and the theme to draw it in.
pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    /// The part of the buffer that may be drawn on.
    clip: Rect,
    pub theme: Theme,
    pub deck: Deck,
    /// Where the terminal's own cursor goes, which is how a screen reader finds the focus.
    pub focus: Option<Position>,
    /// That cursor is shown only while text is being typed.
    pub is_typing: bool,
}

/// The line round a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Border {
    Round,
    /// For what is selected: it stands out without colour too.
    Double,
}

impl<'a> Canvas<'a> {
    pub fn new(buffer: &'a mut Buffer, theme: Theme) -> Self {
        Self {
            clip: buffer.area,
            buffer,
            theme,
            deck: Deck::default(),
            focus: None,
            is_typing: false,
        }
    }

    pub fn pick<T>(&self, unicode: T, ascii: T) -> T {
        self.theme.glyphs.pick(unicode, ascii)
    }

    /// The columns that [`Self::put`] would take.
    pub fn width(&self, text: &str) -> u16 {
        u16::try_from(self.theme.glyphs.fit(text).width()).unwrap_or(u16::MAX)
    }

    /// Writes one row of text and returns the column after it. A colour that the style leaves
    /// out stays as it was, so text can sit on a painted ground.
    pub fn put(&mut self, x: u16, y: u16, text: &str, style: Style) -> u16 {
        self.put_within(Rect::new(x, y, u16::MAX - x, 1), text, style)
    }

    /// The same on the first row of `area`, cut off at its right edge.
    pub fn put_within(&mut self, area: Rect, text: &str, style: Style) -> u16 {
        if area.is_empty() || !self.clip.contains(area.as_position()) {
            return area.x;
        }
        let text = self.theme.glyphs.fit(text);
        let area = Rect { height: 1, ..area }.intersection(self.clip);
        if !text.chars().all(is_one_column) {
            return self.buffer.set_stringn(area.x, area.y, text, area.width.into(), style).0;
        }
        let mut end = area.x;
        for (x, glyph) in (area.x..area.right()).zip(text.chars()) {
            self.buffer[(x, area.y)].set_char(glyph).set_style(style);
            end = x + 1;
        }
        end
    }

    /// Writes a space or a block glyph. A picture has thousands, and they need no measuring.
    pub(super) fn put_block(&mut self, at: Position, glyph: &'static str, style: Style) {
        let ascii = if glyph == " " { " " } else { "#" };
        let glyph = self.pick(glyph, ascii);
        if self.clip.contains(at) {
            self.buffer[at].set_symbol(glyph).set_style(style);
        }
    }

    /// Writes one row of text in the middle of `area`'s columns, and returns where it went.
    pub fn centre(&mut self, area: Rect, y: u16, text: &str, style: Style) -> Rect {
        let place = centred(Rect { y, height: 1, ..area }, self.width(text), 1);
        self.put_within(place, text, style);
        place
    }

    /// Writes one row of text that ends just before column `right`, and returns where it starts.
    pub fn right(&mut self, right: u16, y: u16, text: &str, style: Style) -> u16 {
        let x = right.saturating_sub(self.width(text));
        self.put(x, y, text, style);
        x
    }

    /// Writes rows one below the other.
    pub fn rows(&mut self, x: u16, y: u16, rows: &[impl AsRef<str>], style: Style) {
        for (y, row) in (y..=u16::MAX).zip(rows) {
            self.put(x, y, row.as_ref(), style);
        }
    }

    /// Writes a picture in the middle of `area`, cut to fit, and returns where it went.
    pub fn picture(&mut self, area: Rect, rows: &[impl AsRef<str>], style: Style) -> Rect {
        let width = rows.iter().map(|row| self.width(row.as_ref())).max().unwrap_or(0);
        let place = centred(area, width, u16::try_from(rows.len()).unwrap_or(u16::MAX));
        for (line, row) in place.rows().zip(rows) {
            self.put_within(line, row.as_ref(), style);
        }
        place
    }

    /// Draws a sprite from the top left of `area`, glyph by glyph. The brush says what each becomes,
    /// and `None` leaves what is beneath it.
    pub fn stamp(
        &mut self,
        area: Rect,
        rows: &[&str],
        brush: impl Fn(char) -> Option<(char, Style)>,
    ) {
        let places =
            area.rows().zip(rows).flat_map(|(line, row)| line.positions().zip(row.chars()));
        for (at, (glyph, style)) in places.filter_map(|(at, glyph)| Some((at, brush(glyph)?))) {
            self.put(at.x, at.y, glyph.encode_utf8(&mut [0; 4]), style);
        }
    }

    /// Draws a card of the player's deck on its white paper, from its top left corner.
    pub fn card(&mut self, x: u16, y: u16, face: Face, size: Size) {
        let card = RenderedCard::of(&self.deck, face, size, self.theme.glyphs);
        self.inked_rows(x, y, &card.result);
    }

    pub fn inked_rows(&mut self, x: u16, y: u16, rows: &[Row]) {
        for (y, row) in (y..=u16::MAX).zip(rows) {
            for (x, stroke) in (x..=u16::MAX).zip(row) {
                let at = Position::new(x, y);
                if self.clip.contains(at) {
                    let colours = stroke.ink.map(|ink| ink.colours());
                    let style = colours.map_or(PLAIN, |(ink, paper)| self.theme.paint(ink, paper));
                    let (glyph, cell) =
                        (self.theme.glyphs.fit_one(stroke.glyph), &mut self.buffer[at]);
                    cell.reset();
                    cell.set_char(glyph).set_style(style);
                }
            }
        }
    }

    /// Draws nothing outside `area`.
    pub fn within(&mut self, area: Rect, draw: impl FnOnce(&mut Canvas)) {
        let whole = self.clip;
        self.clip = area.intersection(whole);
        draw(self);
        self.clip = whole;
    }

    /// Fills an area with one glyph.
    pub fn cover(&mut self, area: Rect, glyph: &str, style: Style) {
        let row = glyph.repeat(area.width.into());
        area.rows().for_each(|line| _ = self.put_within(line, &row, style));
    }

    /// Wraps text into `area` from its top, and returns the rows used.
    pub fn paragraph(&mut self, area: Rect, text: &str, style: Style) -> u16 {
        let rows = self.theme.glyphs.wrap(text, area.width);
        area.rows().zip(&rows).map(|(line, row)| self.put_within(line, row, style)).count() as u16
    }

    /// The same with each row centred.
    pub fn centred_paragraph(&mut self, area: Rect, text: &str, style: Style) -> u16 {
        let rows = self.theme.glyphs.wrap(text, area.width);
        area.rows().zip(&rows).map(|(line, row)| self.centre(line, line.y, row, style)).count()
            as u16
    }

    /// Blanks an area and gives it this style.
    pub fn fill(&mut self, area: Rect, style: Style) {
        let mut blank = Cell::EMPTY;
        blank.set_style(style);
        for row in area.intersection(self.clip).rows().filter(|row| !row.is_empty()) {
            let start = self.buffer.index_of(row.x, row.y);
            self.buffer.content[start..][..row.width.into()].fill(blank.clone());
        }
    }

    /// Adds a style to what is already drawn.
    pub fn restyle(&mut self, area: Rect, style: Style) {
        self.buffer.set_style(area.intersection(self.clip), style);
    }

    /// Changes one background colour for another, wherever an area has it.
    pub fn recolour(&mut self, area: Rect, from: u8, to: u8) {
        for at in area.intersection(self.clip).positions() {
            if self.buffer[at].bg == Color::Indexed(from) {
                self.buffer[at].bg = Color::Indexed(to);
            }
        }
    }

    /// Draws a box around the edge of `area`, and returns its inside.
    pub fn border(&mut self, area: Rect, border: Border, style: Style) -> Rect {
        let [top_left, top_right, bottom_left, bottom_right, across, down] = match border {
            Border::Round => {
                self.pick(["╭", "╮", "╰", "╯", "─", "│"], [".", ".", "'", "'", "-", "|"])
            }
            Border::Double => {
                self.pick(["╔", "╗", "╚", "╝", "═", "║"], ["#", "#", "#", "#", "=", "#"])
            }
        };
        if area.width >= 2 && area.height >= 2 {
            let edge = across.repeat(usize::from(area.width - 2));
            self.put(area.x, area.y, &format!("{top_left}{edge}{top_right}"), style);
            for y in area.y + 1..area.bottom() - 1 {
                self.put(area.x, y, down, style);
                self.put(area.right() - 1, y, down, style);
            }
            self.put(
                area.x,
                area.bottom() - 1,
                &format!("{bottom_left}{edge}{bottom_right}"),
                style,
            );
        }
        area.inner(Margin::new(1, 1))
    }

    /// A bar along the first row of `area`, filled from 0 to 1.
    pub fn gauge(&mut self, area: Rect, filled: f64, tone: Tone) {
        let full = (f64::from(area.width) * filled.clamp(0.0, 1.0)).round() as usize;
        self.put_within(area, &"░".repeat(area.width.into()), self.theme.ink(Tone::Grey));
        self.put_within(area, &"█".repeat(full), self.theme.ink(tone));
    }

    pub fn set_focus(&mut self, x: u16, y: u16) {
        (self.focus, self.is_typing) = (Some(Position::new(x, y)), false);
    }
}

/// ASCII, box lines and blocks, which are most of a frame and need no measuring.
const fn is_one_column(glyph: char) -> bool {
    matches!(glyph, ' '..='~' | '─'..='▟')
}

/// A drawing as rows of text.
pub fn sketch(
    (width, height): (u16, u16),
    glyphs: Glyphs,
    draw: impl FnOnce(&mut Canvas, Rect),
) -> Vec<String> {
    let area = Rect::new(0, 0, width, height);
    let mut buffer = Buffer::empty(area);
    let theme = Theme { glyphs, palette: Palette::NoColour, ..Theme::default() };
    draw(&mut Canvas::new(&mut buffer, theme), area);
    let text = |row: Rect| row.positions().map(|cell| buffer[cell].symbol()).collect::<String>();
    area.rows().map(|row| text(row).trim_end().to_owned()).collect()
}

/// One of the 256 indexed colours, on whatever is behind it.
pub const fn ink(colour: u8) -> Style {
    PLAIN.fg(Color::Indexed(colour))
}
