//! Talk at a network table: a strip in the frame's foot for the latest word and the clock,
//! and a box to talk in. The game goes on beneath both.

use std::time::{Duration, Instant};

use ratatui::layout::{Margin, Rect};

use crate::active_game::{ActiveGame, Peers, help};
use crate::art::{BOLD, Border, Canvas, Edit, Editor, Input, PLAIN, Tone, centred};
use crate::engine::Refusal;
use crate::net::wire;
use crate::playable::{Command, Key, Log, Passage};
use crate::tui::frame::BACK;

/// From here on, the player's own time is shown in red.
const SHORT_OF_TIME: Duration = Duration::from_secs(10);
/// What is too long for the strip covers the foot of the game for this long.
const READING_TIME: Duration = Duration::from_secs(8);
/// Rows of what has been said, in the box.
const ROWS: u16 = 6;

/// It lasts from game to game at a table.
#[derive(Default)]
pub struct Talk {
    heard: Log,
    read_by: Option<Instant>,
    pub is_open: bool,
    line: Editor,
}

impl Talk {
    pub fn hear(&mut self, said: Vec<Passage>, now: Instant) {
        if !said.is_empty() {
            self.read_by = Some(now + READING_TIME);
        }
        self.heard.add(said);
    }

    /// Takes the latest word off the strip, if there has been time to read it.
    pub fn move_on(&mut self, now: Instant) {
        self.read_by.take_if(|read_by| now >= *read_by);
    }

    pub fn wake(&self, now: Instant) -> Option<Instant> {
        self.read_by.filter(|&read_by| now < read_by)
    }

    pub fn keys(peers: &Peers) -> Vec<Command> {
        let mute = if peers.is_muted { "unmute" } else { "mute the others" };
        vec![Command::keyed(Key::Enter, "say it", ""), Command::keyed(Key::Tab, mute, ""), BACK]
    }

    /// The line to carry out, if the input makes one.
    pub fn input(&mut self, input: &Input, is_muted: bool) -> Option<String> {
        // A line that is too long stays in the box, to be shortened.
        if *input == Input::Enter && self.fault().is_some() {
            return None;
        }
        match (input, self.line.input(input)) {
            (Input::Tab, _) => {
                return Some(if is_muted { "unmute" } else { "mute" }.into());
            }
            (Input::Esc, _) => self.is_open = false,
            (_, Edit::Entered(line)) => {
                self.is_open = false;
                return (!line.trim().is_empty()).then(|| format!("say {line}"));
            }
            _ => {}
        }
        None
    }

    /// Why what has been typed can't be said.
    fn fault(&self) -> Option<Refusal> {
        let typed = Some(self.line.text()).filter(|text| !text.trim().is_empty())?;
        wire::chat(typed).err()
    }

    /// `area` is the inside of the frame.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        active: &ActiveGame,
        tone: Tone,
        now: Instant,
    ) {
        let foot = Rect { y: area.bottom(), height: 1, ..area }.inner(Margin::new(1, 0));
        let right = draw_key_and_clock(canvas, foot, active, tone);
        if self.is_open {
            return self.draw_box(canvas, area, tone);
        }
        if self.read_by.is_none() {
            return;
        }
        let room = (right - foot.x).saturating_sub(3);
        let latest = self.heard.passages()[self.heard.latest()..].iter().map(Passage::words);
        let latest = latest.collect::<Vec<_>>().join(" ");
        // A race can't spare a row.
        let rows = match self.wake(now).filter(|_| !active.is_timed()) {
            Some(_) => canvas.theme.glyphs.wrap(&latest, room),
            None => vec![shortened(canvas, &latest, room)],
        };
        let rows = rows.iter().filter(|row| !row.is_empty()).rev();
        for (y, row) in (area.y..=foot.y).rev().take(ROWS.into()).zip(rows) {
            let row = format!(" {row} ");
            let width = if y == foot.y { canvas.width(&row) } else { foot.width };
            canvas.fill(Rect::new(foot.x, y, width, 1), PLAIN);
            canvas.put(foot.x, y, &row, canvas.theme.strong(Tone::Cyan));
        }
    }

    fn draw_box(&self, canvas: &mut Canvas, area: Rect, tone: Tone) {
        let height = ROWS + 3;
        let place = centred(Rect { y: area.bottom() - height, height, ..area }, 78, height);
        canvas.fill(place, PLAIN);
        let inside =
            canvas.border(place, Border::Double, canvas.theme.ink(tone)).inner(Margin::new(1, 0));
        canvas.put(place.x + 2, place.y, " Talk ", canvas.theme.strong(tone));
        self.heard.draw(canvas, Rect { height: ROWS, ..inside });
        let y = inside.bottom() - 1;
        let x = canvas.put(inside.x, y, "Say: ", canvas.theme.strong(tone));
        self.line.draw(canvas, Rect::new(x, y, inside.right() - x, 1), BOLD);
        if let Some(fault) = self.fault() {
            canvas.put(place.x + 2, y + 1, &format!(" ✗ {fault} "), canvas.theme.strong(Tone::Red));
        }
    }
}

/// Returns where they begin.
fn draw_key_and_clock(canvas: &mut Canvas, foot: Rect, active: &ActiveGame, tone: Tone) -> u16 {
    let (theme, mut right) = (canvas.theme, foot.right());
    if let Some(peers) = active.peers().filter(|peers| !peers.is_watching()) {
        right =
            canvas.right(right, foot.y, if peers.is_muted { " muted " } else { " talk " }, PLAIN);
        right = canvas.right(right, foot.y, " t", theme.strong(tone)) - 1;
    }
    draw_clock(canvas, right, foot.y, active)
}

/// Draws it to end at `right`, and returns where it begins.
pub fn draw_clock(canvas: &mut Canvas, right: u16, y: u16, active: &ActiveGame) -> u16 {
    let Some((whose, left)) = active.peers().and_then(Peers::time_left) else { return right };
    let style = match active.may_move() {
        true if left <= SHORT_OF_TIME => canvas.theme.fill(Tone::Red),
        true => canvas.theme.fill(Tone::Yellow),
        false => PLAIN,
    };
    canvas.right(right, y, &format!(" {whose} {} ", help::time_in_words(left)), style)
}

/// The rest can be read in the box.
fn shortened(canvas: &Canvas, words: &str, room: u16) -> String {
    if canvas.width(words) <= room {
        return words.to_owned();
    }
    let mut used = 3;
    let fits = |glyph: &char| {
        used += canvas.width(&glyph.to_string());
        used <= room
    };
    words.chars().take_while(fits).chain("...".chars()).collect()
}
