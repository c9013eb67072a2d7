//! Unicode or pure ASCII, and text fitted to either.

use std::borrow::Cow;

use textwrap::{Options, WordSplitter};

use crate::engine::text::{is_printable, printable};

/// The characters that may be shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Glyphs {
    #[default]
    Unicode,
    Ascii,
}

impl Glyphs {
    pub fn pick<T>(self, unicode: T, ascii: T) -> T {
        match self {
            Self::Unicode => unicode,
            Self::Ascii => ascii,
        }
    }

    /// Text that is safe to show. All output passes through here, so a picture needs an ASCII
    /// form of its own only where the stand-ins below aren't good enough.
    pub fn fit(self, text: &str) -> Cow<'_, str> {
        let is_fit = |glyph| {
            matches!(glyph, ' '..='~') || is_printable(glyph) && self.pick(true, glyph.is_ascii())
        };
        match self {
            _ if text.chars().all(is_fit) => text.into(),
            Self::Unicode => printable(text).into(),
            Self::Ascii => printable(text).chars().map(stand_in).collect(),
        }
    }

    /// The same for one glyph of a card, which has been checked to be printable and one column wide.
    pub fn fit_one(self, glyph: char) -> char {
        match self {
            Self::Ascii if !glyph.is_ascii() => stand_in(glyph).chars().next().unwrap_or('?'),
            _ => glyph,
        }
    }

    /// Breaks text into rows of at most `width` columns. Line breaks in it are kept.
    pub fn wrap(self, text: &str, width: u16) -> Vec<String> {
        let options = Options::new(width.max(1).into()).word_splitter(WordSplitter::NoHyphenation);
        textwrap::wrap(&self.fit(text), options).into_iter().map(Cow::into_owned).collect()
    }
}

/// Drawing glyphs become exactly one character, so that pictures keep their shape.
fn stand_in(glyph: char) -> &'static str {
    match glyph {
        '\n' => "\n",
        '─' | '━' | '╌' | '┄' | '–' | '·' => "-",
        '═' => "=",
        '│' | '┃' | '║' | '╎' | '┆' | '▌' | '▐' => "|",
        '╱' => "/",
        '╲' => "\\",
        '\u{2500}'..='\u{257f}' => "+",
        '░' => ".",
        '▒' => ":",
        '▁' | '▂' => "_",
        '\u{2580}'..='\u{259f}' | '■' => "#",
        '▶' | '▸' | '►' | '›' | '→' | '»' => ">",
        '◀' | '◂' | '◄' | '‹' | '←' | '«' => "<",
        '▲' | '▴' | '↑' => "^",
        '▼' | '▾' | '↓' => "v",
        '●' | '◉' => "O",
        '○' | '◦' => "o",
        '★' | '•' | '◆' | '✓' => "*",
        '✗' | '×' => "x",
        '♠' => "S",
        '♥' => "H",
        '♦' => "D",
        '♣' => "C",
        _ => deunicode::deunicode_char(glyph).filter(|text| !text.contains('\n')).unwrap_or("?"),
    }
}

/// A fixed picture in both its forms.
#[derive(Clone, Copy, Debug)]
pub struct Drawing {
    pub unicode: &'static [&'static str],
    pub ascii: &'static [&'static str],
}

impl Drawing {
    pub fn rows(self, glyphs: Glyphs) -> &'static [&'static str] {
        glyphs.pick(self.unicode, self.ascii)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ascii_keeps_the_sense_of_prose_and_the_shape_of_boxes() {
        assert_eq!(Glyphs::Ascii.fit("“Café”\x1b A♠"), "\"Cafe\" AS");
        assert_eq!(Glyphs::Ascii.fit("╭─╮│"), "+-+|");
    }

    #[test]
    fn wide_text_wraps_by_columns() {
        assert_eq!(Glyphs::Unicode.wrap("猫猫猫 ab\ncd", 5), ["猫猫", "猫 ab", "cd"]);
    }
}
