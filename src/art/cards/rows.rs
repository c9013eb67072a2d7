//! Rows of inked glyphs, as lines of text or an SVG picture.

use super::ink::Ink;
use crate::art::svg::{self, Backdrop, Cell};

/// One glyph of a card, or of the words around it, which have no ink.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stroke {
    pub glyph: char,
    pub ink: Option<Ink>,
}

pub type Row = Vec<Stroke>;

/// Text in the terminal's own colours.
pub fn words(text: &str) -> Row {
    text.chars().map(|glyph| Stroke { glyph, ink: None }).collect()
}

/// Blocks from left to right, `gap` apart, in as many tiers as it takes to stay within `columns`.
pub fn side_by_side(blocks: &[Vec<Row>], gap: usize, columns: usize) -> Vec<Row> {
    let pitch = blocks.iter().flatten().map(Vec::len).max().unwrap_or(0) + gap;
    let tier = |blocks: &[Vec<Row>]| {
        let mut rows = vec![Row::new(); blocks.iter().map(Vec::len).max().unwrap_or(0)];
        for (place, block) in blocks.iter().enumerate() {
            for (row, part) in rows.iter_mut().zip(block) {
                row.resize(place * pitch, Stroke { glyph: ' ', ink: None });
                row.extend(part);
            }
        }
        rows
    };
    let abreast = (columns.saturating_add(gap) / pitch).max(1);
    blocks.chunks(abreast).map(tier).collect::<Vec<_>>().join(&Row::new())
}

/// The row as text, with ANSI colours if asked, which end where it does.
pub fn printed(row: &[Stroke], coloured: bool) -> String {
    let run = |(text, ink): (String, Option<Ink>)| match ink.filter(|_| coloured).map(Ink::colours)
    {
        Some((ink, paper)) => format!("\x1b[38;5;{ink}m\x1b[48;5;{paper}m{text}\x1b[0m"),
        None => text,
    };
    runs(row).map(run).collect()
}

/// Each stretch of a row that has one ink.
fn runs(row: &[Stroke]) -> impl Iterator<Item = (String, Option<Ink>)> {
    let runs = row.chunk_by(|one, next| one.ink == next.ink);
    runs.map(|run| (run.iter().map(|stroke| stroke.glyph).collect(), run[0].ink))
}

/// The rows on a white page.
pub fn svg_of(rows: &[Row], coloured: bool) -> String {
    let cell = |stroke: &Stroke| {
        let (ink, ground) = stroke.ink.filter(|_| coloured).map(Ink::colours).unzip();
        Cell { glyph: stroke.glyph.to_string(), ink, ground, bold: false, reversed: false }
    };
    let cells: Vec<_> = rows.iter().map(|row| row.iter().map(cell).collect()).collect();
    svg::svg(&cells, Backdrop { paper: "#ffffff", ink: "#000000" })
}
