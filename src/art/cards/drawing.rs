//! Reads one drawing, and finds what is wrong with it.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::ink::{Ink, OWN};
use super::size::Size;
use crate::art::Glyphs;
use crate::art::sheet::{Section, span};
use crate::engine::cards::{Card, Face, Rank, Suit};
use crate::engine::grammar::count;
use crate::engine::text::is_printable;

/// Stands for the suit's mark.
pub const MARK: char = '$';
/// Stands for the middle of a pip.
pub const PIP: char = '*';

/// What a drawing is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Title {
    Face(Face),
    /// Those cards of this rank that have no drawing of their own.
    Rank(Rank),
    Jokers,
    Pip(Suit),
    TurnedPip(Suit),
}

impl Title {
    fn is_a_number(self) -> bool {
        matches!(self, Self::Rank(rank) | Self::Face(Face::Up(Card::Suited(rank, _))) if rank < Rank::Jack)
    }

    pub fn read(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        // "Jacks" are a rank, though "7s" is a card.
        let rank = text.strip_suffix('s').filter(|stem| stem.len() > 2).unwrap_or(&text);
        match text.split_whitespace().collect::<Vec<_>>()[..] {
            ["back"] => Some(Self::Face(Face::Back)),
            ["joker" | "jokers"] => Some(Self::Jokers),
            ["pip", "of", suit] => Suit::named(suit).map(Self::Pip),
            ["pip", "of", suit, "upside", "down"] => Suit::named(suit).map(Self::TurnedPip),
            _ => (Rank::named(rank).map(Self::Rank))
                .or_else(|| Some(Self::Face(Face::Up(text.parse().ok()?)))),
        }
    }
}

/// Rows of glyphs that are all of one width, and an ink letter for each glyph.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Drawing {
    pub glyphs: Vec<Vec<char>>,
    pub inks: Vec<Vec<char>>,
}

/// Something wrong in a deck's file: where it is, and how to mend it.
#[derive(Debug)]
pub struct Fault {
    pub span: Range<usize>,
    pub problem: String,
    pub fix: String,
}

/// Reads the drawings of one file, and gathers their faults.
pub struct Reader<'a> {
    pub text: &'a str,
    pub size: Size,
    pub glyphs: Glyphs,
    pub faults: Vec<Fault>,
    /// What looks like a mistake in a drawing that can be used.
    pub warnings: Vec<Fault>,
}

impl Reader<'_> {
    /// `part` is cut from the file's text.
    pub fn fault(&mut self, part: &str, problem: impl Into<String>, fix: impl Into<String>) {
        let (problem, fix) = (problem.into(), fix.into());
        self.faults.push(Fault { span: span(self.text, part), problem, fix });
    }

    /// `None` if it has a fault.
    pub fn drawing(&mut self, title: Title, section: &Section) -> Option<Drawing> {
        let before = self.faults.len();
        let drawing = match title {
            _ if self.has_colour_escapes(section) => return None,
            Title::Pip(_) | Title::TurnedPip(_) => self.pip(section),
            _ => self.card(title, section),
        };
        (self.faults.len() == before).then_some(drawing)
    }

    /// Either the escape character itself, or one of the ways that programs spell it.
    fn has_colour_escapes(&mut self, section: &Section) -> bool {
        const STARTS: [&str; 6] = ["\x1b[", "\\e[", "\\033[", "\\x1b[", "\\u001b[", "^[["];
        let in_row = |row: &&str| {
            let is_code = |rest: &str| {
                rest.trim_start_matches(|it: char| it.is_ascii_digit() || it == ';')
                    .starts_with('m')
            };
            STARTS.iter().any(|start| row.split(start).skip(1).any(is_code))
        };
        let Some(row) = section.rows.iter().copied().find(in_row) else { return false };
        let fix = "take the escapes out. Colour comes from the ink map: a letter for each glyph, \
                   to the right of its row";
        self.fault(row, "this drawing has a terminal's colour escapes", fix);
        true
    }

    fn pip(&mut self, section: &Section) -> Drawing {
        let rows: Vec<_> = section.rows.iter().map(|row| row.trim_end()).collect();
        rows.iter().for_each(|row| _ = self.has_fit_glyphs(row));
        let indent = rows.iter().map(|row| row.bytes().take_while(|&it| it == b' ').count()).min();
        let rows: Vec<_> = rows.iter().map(|row| &row[indent.unwrap_or(0)..]).collect();
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let (columns, most) = self.size.largest_pip();
        if rows.is_empty() || width > columns || rows.len() > most {
            let sized =
                |width, height| format!("{} by {}", count(width, "column"), count(height, "row"));
            let fix =
                format!("draw a {} pip in at most {}", self.size.name(), sized(columns, most));
            self.fault(section.title, format!("this pip is {}", sized(width, rows.len())), fix);
            return Drawing::default();
        }
        Drawing {
            glyphs: rows.iter().map(|row| padded(row, ' ', width)).collect(),
            inks: Vec::new(),
        }
    }

    fn card(&mut self, title: Title, section: &Section) -> Drawing {
        let width = usize::from(self.size.width());
        let rows: Vec<_> = section.rows.iter().map(|line| split(line, width)).collect();
        // A drawing without a frame may have lost its trailing spaces, so its rows may be short.
        let is_framed = rows.iter().all(|(row, _)| row.starts_with(FRAME) && row.ends_with(FRAME))
            || 2 * rows.iter().filter(|(row, _)| row.chars().count() == width).count() > rows.len();
        for &(row, map) in &rows {
            if self.has_fit_glyphs(row) {
                self.check_width(row, is_framed);
            }
            self.check_map(map);
        }
        if !self.has_height(section) {
            return Drawing::default();
        }
        let drawing = Drawing {
            glyphs: rows.iter().map(|(row, _)| padded(row, ' ', width)).collect(),
            inks: rows.iter().map(|(_, map)| padded(map, OWN, width)).collect(),
        };
        self.check_pips(title, section.title, &drawing);
        if !title.is_a_number() {
            self.check_stars(rows.iter().map(|&(row, _)| row));
        }
        drawing
    }

    /// A pip stands beside a figure or in the middle of its chest. Any other star was meant as a star.
    fn check_stars<'a>(&mut self, rows: impl Iterator<Item = &'a str>) {
        let is_drawn =
            |side: &str| side.trim_matches(FRAME).contains(|it: char| !" JQK$*".contains(it));
        let middle = usize::from(self.size.width() / 2);
        let within = |row: &'a str| {
            let mut stars = row.match_indices(PIP);
            let is_central = |at| row[..at].chars().count() == middle;
            stars.find(|&(at, _)| {
                !is_central(at) && is_drawn(&row[..at]) && is_drawn(&row[at + 1..])
            })
        };
        self.warnings.extend(rows.filter_map(within).take(1).map(|(_, star)| Fault {
            span: span(self.text, star),
            problem: format!("this {PIP} won't show: it stands for a pip, which takes its place"),
            fix:
                "unless you want a pip here, draw with another glyph, such as o, + or x".to_owned(),
        }));
    }

    fn has_fit_glyphs(&mut self, row: &str) -> bool {
        let flawed = |(at, glyph): (usize, char)| Some((at, glyph, flaw(glyph, self.glyphs)?));
        let Some((at, glyph, (problem, fix))) = row.char_indices().find_map(flawed) else {
            return true;
        };
        self.fault(&row[at..at + glyph.len_utf8()], problem, fix);
        false
    }

    fn check_width(&mut self, row: &str, is_framed: bool) {
        let (found, width) = (row.chars().count(), usize::from(self.size.width()));
        // A row with open corners starts with a space, and has lost the ones at its end.
        if found > width || found < width && is_framed && !row.starts_with(' ') {
            let (verb, size) = (if found > width { "take out" } else { "add" }, self.size.name());
            self.fault(
                row,
                format!("this row is ragged: it is {} wide", count(found, "column")),
                format!(
                    "{verb} {}: a {size} card has {width}",
                    count(found.abs_diff(width), "column")
                ),
            );
        }
    }

    fn check_map(&mut self, map: &str) {
        let width = usize::from(self.size.width());
        let mut wrong = map.matches(|letter| letter != OWN && Ink::lettered(letter).is_none());
        if let Some(letter) = wrong.next() {
            let fix = format!("use {}; or a dot for the card's own colour", Ink::choices());
            self.fault(letter, format!("\"{}\" isn't an ink letter", letter.escape_debug()), fix);
        } else if !map.is_empty() && map.len() != width {
            let problem = format!("this row of the ink map has {}", count(map.len(), "letter"));
            self.fault(map, problem, format!("give it {width}, one for each glyph"));
        }
    }

    fn has_height(&mut self, section: &Section) -> bool {
        let (found, height) = (section.rows.len(), usize::from(self.size.height()));
        let half = height.div_ceil(2);
        // A drawing that ends in a frame's corner is a short one, not the top half of one.
        let is_closed =
            section.rows.last().is_some_and(|row| row.starts_with(['╰', '└', '\'', '+']));
        let is_right = found == height || found == half && !is_closed;
        if !is_right {
            let fix = format!(
                "give a {} card {height} rows, with no empty line among them; or draw only the top \
                 {half}, for a card that is the same both ways up",
                self.size.name()
            );
            self.fault(section.title, format!("this drawing has {}", count(found, "row")), fix);
        }
        is_right
    }

    fn check_pips(&mut self, title: Title, heading: &str, drawing: &Drawing) {
        let pips = |rows: &[Vec<char>]| rows.iter().flatten().filter(|&&it| it == PIP).count();
        let turned = usize::from(self.size.height()) - drawing.glyphs.len();
        let found = pips(&drawing.glyphs) + pips(&drawing.glyphs[..turned]);
        let rank = match title {
            // One card's own drawing may have its pips drawn in, and an Ace's often has.
            Title::Face(_) | Title::Rank(Rank::Ace) if found == 0 => return,
            Title::Rank(rank) | Title::Face(Face::Up(Card::Suited(rank, _))) => rank,
            _ => return,
        };
        let wanted = rank as usize + 1;
        if rank < Rank::Jack && found != wanted {
            let problem = format!("this {} has {}", rank.name(), count(found, "pip"));
            self.fault(heading, problem, format!("give it {wanted}, with a {PIP} for each"));
        }
    }
}

/// What the rows of a frame begin and end with.
pub const FRAME: [char; 14] =
    ['│', '|', '║', '╭', '╮', '╰', '╯', '┌', '┐', '└', '┘', '.', '\'', '+'];

/// A line's glyphs, and its ink map if it has one. The map is known by its look rather than by its
/// column, so that a ragged row isn't also blamed for the map that it has pushed aside.
fn split(line: &str, width: usize) -> (&str, &str) {
    let line = line.trim_end();
    let is_letter = |it: &char| *it == OWN || it.is_ascii_alphabetic();
    let is_map = |(_, map): &(&str, &str)| {
        line.chars().count() > width + 2 && 2 * map.chars().filter(is_letter).count() > width
    };
    let parts = [line.rsplit_once("  "), line.rsplit_once([' ', '\t'])].into_iter().flatten();
    let best = parts.filter(is_map).min_by_key(|(_, map)| map.chars().count().abs_diff(width));
    best.map_or((line, ""), |(row, map)| (row.trim_end(), map))
}

/// Why a glyph can't be in a drawing, and what to do about it.
fn flaw(glyph: char, glyphs: Glyphs) -> Option<(String, &'static str)> {
    let code = || format!("U+{:04X}", u32::from(glyph));
    Some(match glyph.width() {
        _ if glyph == '\t' => ("a tab has no fixed width".to_owned(), "use spaces instead"),
        _ if !is_printable(glyph) => (format!("{} is a control character", code()), "delete it"),
        Some(0) => (format!("{} takes no column of its own", code()), "delete it"),
        Some(2..) => (
            format!("{} is a wide glyph: it takes two columns", code()),
            "use a glyph that is one column wide",
        ),
        _ if glyphs == Glyphs::Ascii && "‘’“”".contains(glyph) => (
            format!("{} is a curly quote, which isn't ASCII", code()),
            "type a straight one, and turn off your editor's smart quotes",
        ),
        _ if glyphs == Glyphs::Ascii && !glyph.is_ascii() => (
            format!("{} isn't ASCII", code()),
            "use an ASCII glyph, or move the drawing to the Unicode file",
        ),
        _ => return None,
    })
}

fn padded(text: &str, filler: char, width: usize) -> Vec<char> {
    text.chars().chain(std::iter::repeat(filler)).take(width).collect()
}
