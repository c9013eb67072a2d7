//! Where everything goes. A tile keeps its column and row at any size: only the scale changes.
//!
//! ```text
//! spotlight | sky, with the sun and the igloo | stacks
//!                    the tiles
//! who flees from whom, and the mitten         | a few words
//! ```

use ratatui::layout::{Constraint, Layout as Split, Rect};

use crate::art::{Sign, centred, fit};
use crate::engine::Cell;
use crate::games::enuk::pictures::Size;
use crate::games::enuk::rules::View;

/// The columns between two pictures in the tray: an arrow, with room for a cursor on each side.
const TRAY_GAP: u16 = 3;
/// From this width there is room for a larger sky, and for words beside the tray.
const WIDE: u16 = 110;
/// From this width the tray can have large pictures.
const WIDER: u16 = 140;
const WORDS: u16 = 32;

pub struct Layout {
    pub spotlight: Rect,
    pub sky: Rect,
    pub stacks: Rect,
    pub table: Rect,
    pub grid: Grid,
    pub tray: Rect,
    /// Beside the tray, or in a narrow window one row on the snow.
    pub words: Rect,
    button: Size,
    first_button: Rect,
}

#[derive(Clone, Copy)]
pub struct Grid {
    area: Rect,
    pub size: Size,
    /// Whether an empty row parts the rows of tiles.
    pub spaced: bool,
}

impl Grid {
    fn extent(view: &View, size: Size, spaced: bool) -> (u16, u16) {
        let span =
            |tiles: u8, each: u16, gap: u16| (u16::from(tiles) * (each + gap)).saturating_sub(gap);
        (span(view.columns, size.width(), 1), span(view.rows, size.height(), spaced.into()))
    }

    fn new(view: &View, size: Size, table: Rect) -> Self {
        let spaced = Self::extent(view, size, true).1 + 2 <= table.height;
        let (width, height) = Self::extent(view, size, spaced);
        Self { area: centred(table, width, height), size, spaced }
    }

    pub fn tile(self, cell: Cell) -> Rect {
        let across = u16::from(cell.column) * (self.size.width() + 1);
        let down = u16::from(cell.row) * (self.size.height() + u16::from(self.spaced));
        self.size.at(self.area.x.saturating_add(across), self.area.y.saturating_add(down))
    }
}

impl Layout {
    pub fn new(view: &View, area: Rect) -> Self {
        // The tiles have first call on the room, and what they leave goes to the other parts.
        let (mut top, mut button) = (Size::Large.height(), Size::Medium);
        let room = area.height.saturating_sub(top + button.height());
        let tiles = Rect { height: room, ..area };
        let (size, _) = fit(tiles, &Size::ALL, |size| Grid::extent(view, size, false));
        let mut spare = room.saturating_sub(Grid::extent(view, size, false).1);
        let mut afford = |rows: u16| spare.checked_sub(rows).map(|left| spare = left).is_some();
        top += u16::from(afford(1));
        if area.width >= WIDER && afford(Size::Large.height() - Size::Medium.height()) {
            button = Size::Large;
        }
        if area.width >= WIDE && afford(Size::Huge.height() - Size::Large.height()) {
            top = Size::Huge.height() + 1;
        }
        let margin = u16::from(afford(3));

        let heights = [top, button.height() + 2 * margin].map(Constraint::Length);
        let [top, table, tray] =
            Split::vertical([heights[0], Constraint::Fill(1), heights[1]]).areas(area);
        let spotlight = Size::within(top).width() + 2;
        let [spotlight, sky, stacks] = Split::horizontal([
            Constraint::Length(spotlight),
            Constraint::Fill(1),
            Constraint::Fill(1),
        ])
        .areas(top);
        let buttons = 6 * (button.width() + TRAY_GAP);
        // The frame has its pause button at the end of the tray.
        let free = Rect { width: tray.width.saturating_sub(Sign::WIDTH), ..tray };
        let beside = if area.width >= WIDE { WORDS } else { 0 };
        let inside = centred(free, buttons + beside, button.height());
        let words = match beside {
            0 => Rect { y: sky.bottom().saturating_sub(1), height: 1, ..sky },
            width => centred(Rect { x: inside.x + buttons + 1, width, ..inside }, width, 2),
        };
        let grid = Grid::new(view, size, table);
        Self {
            spotlight,
            sky,
            stacks,
            table,
            grid,
            tray,
            words,
            button,
            first_button: button.at(inside.x + 1, inside.y),
        }
    }

    /// The five animals, and then the mitten by day or the igloo by night.
    pub fn button(&self, place: usize) -> Rect {
        let across = place as u16 * (self.button.width() + TRAY_GAP);
        self.button.at(self.first_button.x + across, self.first_button.y)
    }
}
