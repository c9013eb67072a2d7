//! What every screen is made of: colours, glyphs, a canvas, pixels, sprites, motion, cards and sound.

mod canvas;
pub mod cards;
mod cursor;
mod editor;
mod fit;
mod glyphs;
mod input;
mod motion;
mod pixels;
mod sheet;
mod sign;
pub mod sound;
mod sprites;
pub mod svg;
mod theme;
mod trend;

pub use canvas::{Border, Canvas, EIGHTHS, ink, sketch};
pub use cursor::{Hotspots, nearest, wrapped_step};
pub use editor::{Edit, Editor};
pub use fit::{centred, fit};
pub use glyphs::{Drawing, Glyphs};
pub use input::Input;
pub use motion::{ease, mix, slide};
pub use pixels::{Half, Pixels, Point};
pub use sign::Sign;
pub use sprites::Sprites;
pub use theme::{BOLD, Depth, PLAIN, Palette, REVERSED, Theme, Tone};
pub use trend::Trend;
