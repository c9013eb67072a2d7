//! Puts a card together from its drawing.
//!
//! In a file, a drawing runs from its `= Title` to the next empty line. One drawing serves all
//! four suits, because `$` stands for the suit's mark and `*` for a pip.

use super::ink::{Ink, Stroke};
use super::{Face, Size};
use crate::art::Glyphs;
use crate::art::sheet::sections;
use crate::engine::cards::{Card, Colour};

const MARK: char = '$';
const PIP: char = '*';
/// The columns between a drawing and its ink.
const GUTTER: usize = 2;

pub fn of(face: Face, size: Size, glyphs: Glyphs) -> Vec<Vec<Stroke>> {
    let file = file(size, glyphs);
    let (mark, own_ink) = (mark(face, glyphs), Ink::of(face));
    let pip = pip(file, face).unwrap_or_else(|| vec![mark]);
    let lines = titles(face).iter().find_map(|title| titled(file, title)).unwrap_or_default();
    let finish = |line: &str| {
        let mut row = inked(line, size.width().into(), own_ink);
        stamp(&mut row, PIP, &pip);
        stamp(&mut row, MARK, &[mark]);
        row
    };
    lines.into_iter().map(finish).collect()
}

fn file(size: Size, glyphs: Glyphs) -> &'static str {
    match (size, glyphs) {
        (Size::Small, Glyphs::Unicode) => include_str!("drawings/small-unicode.txt"),
        (Size::Small, Glyphs::Ascii) => include_str!("drawings/small-ascii.txt"),
        (Size::Medium, Glyphs::Unicode) => include_str!("drawings/medium-unicode.txt"),
        (Size::Medium, Glyphs::Ascii) => include_str!("drawings/medium-ascii.txt"),
        (Size::Large, Glyphs::Unicode) => include_str!("drawings/large-unicode.txt"),
        (Size::Large, Glyphs::Ascii) => include_str!("drawings/large-ascii.txt"),
    }
}

/// A drawing of this very card comes before the one it shares with its rank.
fn titles(face: Face) -> [String; 2] {
    let shared = match face {
        Face::Up(Card::Suited(rank, _)) => rank.name(),
        Face::Up(Card::Joker(_)) => "Joker",
        Face::Back => "Back",
    };
    [face.name(), shared.to_owned()]
}

fn titled<'a>(file: &'a str, title: &str) -> Option<Vec<&'a str>> {
    sections(file).find(|section| section.title == title).map(|section| section.rows)
}

/// What tells the suits apart, and the two Jokers, when there is no colour.
fn mark(face: Face, glyphs: Glyphs) -> char {
    let (unicode, ascii) = match face {
        Face::Up(Card::Suited(_, suit)) => (suit.symbol(), suit.letter()),
        Face::Up(Card::Joker(Colour::Red)) => ('☆', 'R'),
        Face::Up(Card::Joker(Colour::Black)) => ('★', 'B'),
        Face::Back => (' ', ' '),
    };
    match glyphs {
        Glyphs::Unicode => unicode,
        Glyphs::Ascii => ascii,
    }
}

/// A file may draw its own pips, as ASCII must, having no suit symbols.
fn pip(file: &str, face: Face) -> Option<Vec<char>> {
    let Face::Up(Card::Suited(_, suit)) = face else { return None };
    let drawing = titled(file, &format!("Pip of {}", suit.name()))?;
    Some(drawing.first()?.trim().chars().collect())
}

fn inked(line: &str, width: usize, own_ink: Ink) -> Vec<Stroke> {
    let mut letters = line.chars().skip(width + GUTTER);
    let stroke =
        |glyph| Stroke { glyph, ink: letters.next().and_then(Ink::lettered).unwrap_or(own_ink) };
    line.chars().take(width).map(stroke).collect()
}

/// Writes `shape` centred on every `placeholder`.
fn stamp(row: &mut [Stroke], placeholder: char, shape: &[char]) {
    let places = row.iter().enumerate().filter(|(_, stroke)| stroke.glyph == placeholder);
    let starts: Vec<usize> = places.map(|(at, _)| at.saturating_sub(shape.len() / 2)).collect();
    for start in starts {
        for (stroke, &glyph) in row.iter_mut().skip(start).zip(shape) {
            stroke.glyph = glyph;
        }
    }
}
