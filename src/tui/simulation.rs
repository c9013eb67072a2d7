//! The full screen with no terminal, on a clock of its own, for `arcade test`.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::frame;
use super::keyboard::Stroke;
use crate::active_game::ActiveGame;
use crate::arcade::{Arcade, Start};
use crate::art::Input;
use crate::engine::{Failure, Runner};

/// A game between computers may go on for ever, so time runs on by itself for no longer than this.
const LONGEST_RUN: Duration = Duration::from_secs(3600);

pub struct Simulation<'a> {
    app: App<'a>,
    now: Instant,
    area: Rect,
    pub screen: Buffer,
    /// Slow work is done at once, and this says that its answer is waiting.
    has_news: Arc<AtomicBool>,
}

impl<'a> Simulation<'a> {
    pub fn open(arcade: &'a mut Arcade, start: Start, area: Rect) -> Result<Self, Failure> {
        let (has_news, now) = (Arc::<AtomicBool>::default(), Instant::now());
        let news = Arc::clone(&has_news);
        arcade.runner = Runner::Queued(Arc::new(move |work| {
            work();
            news.store(true, Ordering::Relaxed);
        }));
        let app = App::open(arcade, start, now, None)?;
        Ok(Self { app, now, area, screen: Buffer::empty(area), has_news })
    }

    pub fn is_open(&self) -> bool {
        self.app.is_open()
    }

    /// The game that is being played, even if another page is over it.
    pub fn game(&self) -> Option<&ActiveGame> {
        self.app.game()
    }

    /// Why a line was refused, if one has been since this was last asked.
    pub fn take_refusal(&mut self) -> Option<String> {
        self.app.take_refusal()
    }

    /// Draws the screen as it is at this instant.
    fn refresh(&mut self) {
        loop {
            self.app.tick(self.now);
            self.screen = match self.is_open() {
                true => self.app.draw(self.area).buffer,
                false => Buffer::empty(self.area),
            };
            self.app.shown(self.now);
            if !self.has_news.swap(false, Ordering::Relaxed) {
                return;
            }
        }
    }

    /// Lets animations and the computers' turns go by, until the screen waits for the player.
    pub fn settle(&mut self) {
        let latest = self.now + LONGEST_RUN;
        self.refresh();
        while let Some(until) = self.app.busy_until().filter(|it| *it > self.now && *it <= latest) {
            self.now = until;
            self.refresh();
        }
    }

    pub fn wait(&mut self, time: Duration) {
        let until = self.now + time;
        while self.now < until && frame::fits(self.area) {
            let next = self.app.wake().unwrap_or(until).max(self.now + Duration::from_millis(1));
            self.now = next.min(until);
            self.refresh();
        }
    }

    /// No time passes, and the key is never taken for one that is held down.
    pub fn press(&mut self, input: Input) {
        if input == Input::Control('c') {
            self.app.close();
        }
        for input in Stroke::Plain(input).inputs(self.app.key_use()) {
            if frame::fits(self.area) {
                self.app.release_keys();
                self.app.input(input, self.now, self.now);
            }
        }
        self.refresh();
    }

    pub fn resize(&mut self, area: Rect) {
        self.area = area;
    }

    /// Each row's text, without the spaces at its end.
    pub fn rows(&self) -> Vec<String> {
        let text = |y| glyphs(&self.screen, y).map(|(_, cell)| cell.symbol()).collect::<String>();
        (0..self.screen.area.height).map(|y| text(y).trim_end().to_owned()).collect()
    }

    /// Where some text begins, the first time that it does.
    pub fn place_of(&self, text: &str) -> Option<Position> {
        self.rows()
            .iter()
            .zip(0..)
            .find_map(|(row, y)| Some(Position::new(row[..row.find(text)?].width() as u16, y)))
    }
}

impl Drop for Simulation<'_> {
    fn drop(&mut self) {
        self.app.close();
    }
}

/// A row's cells, without the second of each wide glyph.
fn glyphs(screen: &Buffer, y: u16) -> impl Iterator<Item = (u16, &Cell)> {
    let cell = move |x| Some((x, screen.cell((x, y))?));
    std::iter::successors(cell(0), move |(x, last)| cell(x + last.symbol().width().max(1) as u16))
}
