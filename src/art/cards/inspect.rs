//! A card under the magnifying glass: where each glyph sits, and what it is.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthChar;

use super::{Face, Size, picture};
use crate::art::Glyphs;

/// The card between rulers that count from 0, above a table of its glyphs.
pub fn inspect(face: Face, size: Size, glyphs: Glyphs) -> Vec<String> {
    let card = picture(face, size, glyphs);
    let (width, height) = (size.width(), size.height());
    let heading = format!("{}, {}: {width} columns by {height} rows", face.name(), size.name());
    [vec![heading], ruled(&card, width), glyph_table(&card)].join(&String::new())
}

fn ruled(card: &[String], width: u16) -> Vec<String> {
    let tens = (width > 10).then(|| format!("{:10}{}", "", "1".repeat(usize::from(width - 10))));
    let units: String = (0..width).map(|column| (column % 10).to_string()).collect();
    let rulers = tens.into_iter().chain([units]).map(|ruler| format!("   {ruler}"));
    rulers.chain(card.iter().enumerate().map(|(row, line)| format!("{row:2} {line}"))).collect()
}

fn glyph_table(card: &[String]) -> Vec<String> {
    let mut uses = BTreeMap::<char, usize>::new();
    for glyph in card.iter().flat_map(|line| line.chars()) {
        *uses.entry(glyph).or_default() += 1;
    }
    let entries = uses.into_iter().map(|(glyph, count)| {
        let shown = if glyph == ' ' { "space".to_owned() } else { glyph.to_string() };
        let (code, width) = (u32::from(glyph), glyph.width().unwrap_or(0));
        format!("{shown:5}  U+{code:04X}      {width:5}  {count:5}")
    });
    ["glyph  code point  width  count".to_owned()].into_iter().chain(entries).collect()
}
