//! A test as a moving picture.

use std::io::Write;
use std::path::Path;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier, Style};

use crate::arcade::Captured;
use crate::art::svg::{self, Backdrop, Cell};
use crate::engine::Failure;
use crate::engine::text::printable;
use crate::store::write_atomically;

/// The later screens of a longer test are left out.
const MOST_FRAMES: usize = 200;
const TERMINAL: Rect = Rect::new(0, 0, 80, 24);
const BACKDROP: Backdrop = Backdrop { paper: "#16161c", ink: "#dcdcdc" };

/// What a terminal would have shown of a test in lines, before each line and at the end.
pub fn screens_of(captured: &Captured) -> Vec<Buffer> {
    let ends = captured.read.iter().map(|&(_, printed)| printed).chain([captured.output.len()]);
    let screen = |end: usize| {
        let (text, mut screen) =
            (String::from_utf8_lossy(&captured.output[..end]), Buffer::empty(TERMINAL));
        let last_rows: Vec<&str> = text.lines().rev().take(TERMINAL.height.into()).collect();
        for (row, y) in last_rows.into_iter().rev().zip(0..) {
            screen.set_string(0, y, printable(row), Style::new());
        }
        screen
    };
    ends.take(MOST_FRAMES).map(screen).collect()
}

pub fn write(path: &Path, mut screens: Vec<Buffer>) -> Result<(), Failure> {
    screens.dedup();
    let frames: Vec<_> = screens.iter().take(MOST_FRAMES).map(cells).collect();
    write_atomically(path, |file| file.write_all(svg::film(&frames, BACKDROP).as_bytes()))
}

fn cells(screen: &Buffer) -> Vec<Vec<Cell>> {
    let index = |colour| if let Color::Indexed(index) = colour { Some(index) } else { None };
    let cell = |cell: &ratatui::buffer::Cell| Cell {
        glyph: cell.symbol().to_owned(),
        ink: index(cell.fg),
        ground: index(cell.bg),
        bold: cell.modifier.contains(Modifier::BOLD),
        reversed: cell.modifier.contains(Modifier::REVERSED),
    };
    screen
        .content
        .chunks(screen.area.width.into())
        .map(|row| row.iter().map(cell).collect())
        .collect()
}
