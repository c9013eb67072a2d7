//! The border and footer that every page has.

use ratatui::layout::{Margin, Rect};

use crate::art::{BOLD, Border, Canvas, Hotspots, Input, PLAIN, Tone, centred};
use crate::playable::{AnyGame, Command, Key};

const SMALLEST: (u16, u16) = (80, 24);

pub const BACK: Command = Command::keyed(Key::Esc, "back", "");
pub const MOVE: Command = Command::keyed(Key::Arrows, "move", "");
pub const CHOOSE: Command = Command::keyed(Key::Enter, "choose", "");

/// What a page wants in its border and footer.
pub struct Chrome {
    pub title: String,
    pub caption: String,
    pub accent: Tone,
    pub keys: Vec<Command>,
    /// The page has text worth copying, so the mouse is left to the terminal.
    pub is_copyable: bool,
    /// The page lists the games that wait for the player, so the frame needn't call them.
    pub lists_calls: bool,
}

impl Chrome {
    pub fn new(title: &str, keys: impl Into<Vec<Command>>) -> Self {
        let (title, keys) = (title.to_owned(), keys.into());
        Self {
            title,
            caption: String::new(),
            accent: Tone::Yellow,
            keys,
            is_copyable: false,
            lists_calls: false,
        }
    }

    pub fn of(game: &AnyGame, caption: impl Into<String>, keys: impl Into<Vec<Command>>) -> Self {
        Self {
            accent: game.info.accent,
            caption: caption.into(),
            ..Self::new(game.info.name, keys)
        }
    }

    /// Draws the border, and returns its inside.
    pub fn draw_border(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let theme = canvas.theme;
        let outline = Rect { height: area.height - 1, ..area };
        let inside = canvas.border(outline, Border::Round, theme.ink(self.accent));
        let after_title =
            canvas.put(area.x + 2, area.y, &format!(" {} ", self.title), theme.strong(self.accent));
        if !self.caption.is_empty() {
            let (room, mut caption) =
                ((area.right() - 3).saturating_sub(after_title), &*self.caption);
            // The last notes go whole, before the first is cut short.
            while let Some((first, _)) =
                caption.rsplit_once(" · ").filter(|_| canvas.width(caption) + 2 > room)
            {
                caption = first;
            }
            let caption = format!(" {caption} ");
            let width = canvas.width(&caption).min(room);
            let place = Rect::new(area.right() - 2 - width, area.y, width, 1);
            canvas.fill(place, PLAIN);
            canvas.put_within(place, &caption, PLAIN);
        }
        inside
    }

    /// Draws the keys on the last row, and returns where a click stands for each.
    pub fn draw_footer(&self, canvas: &mut Canvas, area: Rect) -> Hotspots<Input> {
        let mut keys: Vec<(Key, &str)> =
            self.keys.iter().filter_map(|command| Some((command.key?, command.label))).collect();
        let fits = |keys: &[(Key, &str)], gap: u16| {
            let widths = keys.iter().map(|(key, label)| canvas.width(&format!("{key} {label}")));
            widths.map(|width| width + gap).sum::<u16>() < area.width + gap
        };
        // The last two are help and the way out, so those before them go first.
        while keys.len() > 3 && !fits(&keys, 2) {
            keys.remove(keys.len() - 3);
        }
        let gap = if fits(&keys, 3) { 3 } else { 2 };
        let (mut x, y) = (area.x + 1, area.bottom() - 1);
        let mut spots = Hotspots::default();
        for (key, label) in keys {
            let after_key = canvas.put(x, y, &key.to_string(), canvas.theme.strong(self.accent));
            let end = canvas.put(after_key + 1, y, label, PLAIN);
            if let Some(input) = key.input() {
                spots.add(Rect::new(x, y, end - x, 1), input);
            }
            x = end + gap;
        }
        spots
    }
}

pub fn fits(area: Rect) -> bool {
    area.width >= SMALLEST.0 && area.height >= SMALLEST.1
}

pub fn draw_too_small(canvas: &mut Canvas, area: Rect) {
    let ((columns, rows), Rect { width, height, .. }) = (SMALLEST, area);
    let text = format!(
        "Needs {columns}x{rows}, has {width}x{height}.\nPaused. Enlarge the window, or Ctrl-C to quit."
    );
    let needed = canvas.theme.glyphs.wrap(&text, width).len() as u16;
    canvas.centred_paragraph(centred(area, width, needed), &text, BOLD);
}

/// Somebody who is waiting for the player, over the caption. `area` is the whole window.
pub fn draw_call(canvas: &mut Canvas, area: Rect, words: &str) {
    let words = format!(" ● {words}: see the menu ");
    let width = canvas.width(&words).min(area.width - 4);
    let place = Rect::new(area.right() - 2 - width, area.y, width, 1);
    canvas.put_within(place, &words, canvas.theme.fill(Tone::Green));
}

/// Warnings, over the foot of a page until the player has had time to read them.
pub fn draw_notices(canvas: &mut Canvas, area: Rect, notices: &[String]) {
    let text = notices.join("\n");
    let height =
        (canvas.theme.glyphs.wrap(&text, area.width - 4).len() as u16 + 2).min(area.height);
    let place = Rect { y: area.bottom() - height, height, ..area };
    canvas.fill(place, PLAIN);
    let inside = canvas.border(place, Border::Double, canvas.theme.ink(Tone::Orange));
    canvas.put(place.x + 2, place.y, " Warning ", canvas.theme.strong(Tone::Orange));
    canvas.paragraph(inside.inner(Margin::new(1, 0)), &text, PLAIN);
}
