//! What a player can do with a keyboard and a mouse.

use ratatui::layout::Position;

use crate::engine::{Cell, Direction};

/// A key, a paste, or something done with the mouse.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Arrow(Direction),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    Function(u8),
    /// A printable key, the space bar included.
    Char(char),
    Control(char),
    Paste(String),
    Click(Position),
    RightClick(Position),
    Hover(Position),
    /// The button of a click is let go, which ends a drag.
    Release(Position),
    Scroll(Direction),
    /// A word to the left or right, in a line of text.
    Word(Direction),
    /// A cell has been typed, on a screen that has lettered columns.
    Aim(Cell),
}

impl Input {
    /// What the mouse does between clicks, which never skips or dismisses anything.
    pub fn is_passive(&self) -> bool {
        matches!(self, Self::Hover(_) | Self::Release(_))
    }

    /// Enter or Space.
    pub fn acts(&self) -> bool {
        matches!(self, Self::Enter | Self::Char(' '))
    }

    /// The arrow that this is, or that it stands for among `hjkl`.
    pub fn direction(&self) -> Option<Direction> {
        match self {
            Self::Arrow(direction) => Some(*direction),
            Self::Char('h') => Some(Direction::Left),
            Self::Char('j') => Some(Direction::Down),
            Self::Char('k') => Some(Direction::Up),
            Self::Char('l') => Some(Direction::Right),
            _ => None,
        }
    }
}
