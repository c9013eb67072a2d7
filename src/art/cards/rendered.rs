//! Puts a card together: find its drawing, fill in the suit, and ink it.

use super::deck::{Deck, Found};
use super::drawing::{Drawing, MARK, PIP, Title};
use super::ink::Ink;
use super::rows::{Row, Stroke};
use super::size::Size;
use super::turn;
use crate::art::Glyphs;
use crate::engine::cards::{Card, Colour, Face};

type Grid = Vec<Vec<char>>;

/// A card, and the steps that made it.
pub struct RenderedCard {
    pub(super) face: Face,
    pub(super) size: Size,
    /// The file and line of the drawing.
    pub(super) place: String,
    /// As the file has it, which may be only the top half.
    pub(super) template: Grid,
    pub(super) inks: Grid,
    pub result: Vec<Row>,
}

impl RenderedCard {
    pub fn of(deck: &Deck, face: Face, size: Size, glyphs: Glyphs) -> Self {
        deck.tell_if_unchanged(face, (size, glyphs));
        let found = deck.find_face(face, (size, glyphs));
        let place = found.as_ref().map(|it| it.file.place_of(it.line)).unwrap_or_default();
        let drawing = found.map(|it| it.drawing.clone()).unwrap_or_default();
        let template = drawing.glyphs.clone();
        let mut card = whole(drawing, size);
        fill_in(&mut card, mark(face, glyphs), &pips(deck, face, size, glyphs));
        let stroke = |(&glyph, &letter)| Stroke { glyph, ink: Some(Ink::on(face, letter)) };
        let rows = card.glyphs.iter().zip(&card.inks);
        let result = rows.map(|(row, inks)| row.iter().zip(inks).map(stroke).collect()).collect();
        Self { face, size, place, template, inks: card.inks, result }
    }
}

/// What tells the suits apart, and the two Jokers, when there is no colour.
pub(super) fn mark(face: Face, glyphs: Glyphs) -> char {
    match face {
        Face::Up(Card::Suited(_, suit)) => glyphs.pick(suit.symbol(), suit.letter()),
        Face::Up(Card::Joker(Colour::Red)) => glyphs.pick('☆', 'R'),
        Face::Up(Card::Joker(Colour::Black)) => glyphs.pick('★', 'B'),
        Face::Back => ' ',
    }
}

/// Completes a drawing that stops at its middle row.
fn whole(mut drawing: Drawing, size: Size) -> Drawing {
    let missing = (usize::from(size.height()) - drawing.glyphs.len()).min(drawing.glyphs.len());
    let mut lower = turn::rows(&drawing.glyphs[..missing], turn::glyph);
    // A 10 mustn't become 01.
    let is_number = |one: &char, next: &char| one.is_ascii_digit() && next.is_ascii_digit();
    lower.iter_mut().flat_map(|row| row.chunk_by_mut(is_number)).for_each(<[char]>::reverse);
    drawing.glyphs.extend(lower);
    drawing.inks.extend(turn::rows(&drawing.inks[..missing], |letter| letter));
    drawing
}

/// The pip for the upper half of a card, and for the lower. A pip of one row stays as it is.
fn pips(deck: &Deck, face: Face, size: Size, glyphs: Glyphs) -> [Grid; 2] {
    let found = |suit| Some((suit, deck.find(&[Title::Pip(suit)], (size, glyphs))?));
    let suit = if let Face::Up(Card::Suited(_, suit)) = face { Some(suit) } else { None };
    let Some((suit, pip)) = suit.and_then(found) else {
        return [0; 2].map(|_| vec![vec![mark(face, glyphs)]]);
    };
    let upright = pip.drawing.glyphs.clone();
    let turned = match Found::among(pip.file, &[Title::TurnedPip(suit)]) {
        Some(drawn) => drawn.drawing.glyphs.clone(),
        None if upright.len() == 1 => upright.clone(),
        None => turn::rows(&upright, turn::glyph),
    };
    [upright, turned]
}

/// Puts the mark at every `$`, and centres a pip on every `*`, in that glyph's ink.
fn fill_in(card: &mut Drawing, mark: char, pips: &[Grid; 2]) {
    let (middle, mut places) = (card.glyphs.len() / 2, Vec::new());
    for (y, row) in card.glyphs.iter_mut().enumerate() {
        for (x, glyph) in row.iter_mut().enumerate() {
            places.extend((*glyph == PIP).then_some((x, y)));
            *glyph = match *glyph {
                MARK => mark,
                PIP => ' ',
                other => other,
            };
        }
    }
    for (x, y) in places {
        let (lower, ink) = (usize::from(y > middle), card.inks[y][x]);
        // A pip with no middle row leans towards the nearer end of the card.
        let top = y.saturating_sub((pips[lower].len() - lower) / 2);
        for (y, pip_row) in (top..card.glyphs.len()).zip(&pips[lower]) {
            let columns = x.saturating_sub(pip_row.len() / 2)..card.glyphs[y].len();
            for (x, &glyph) in columns.zip(pip_row).filter(|(_, glyph)| **glyph != ' ') {
                (card.glyphs[y][x], card.inks[y][x]) = (glyph, ink);
            }
        }
    }
}
