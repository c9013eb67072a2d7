//! What every screen is made of: colours, glyphs, a canvas, cursors, card art and sound.

mod canvas;
pub mod cards;
mod cursor;
mod editor;
mod glyphs;
mod input;
pub mod sound;
mod theme;

pub use canvas::{Border, Canvas, centred};
pub use cursor::{Hotspots, nearest, wrapped_step};
pub use editor::{Edit, Editor};
pub use glyphs::{Drawing, Glyphs};
pub use input::Input;
pub use theme::{BOLD, Depth, PLAIN, Palette, REVERSED, Theme, Tone};
