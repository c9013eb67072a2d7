//! The stack of pages. It has no terminal and no clock of its own, so tests can drive it.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::frame;
use super::keyboard::{CUT_PASTE, KeyUse};
use super::page::{Context, Go, Page, Press};
use super::pages::{self, Menu, Message};
use super::terminal::Picture;
use crate::active_game::ActiveGame;
use crate::arcade::agenda::{Headline, Subject};
use crate::arcade::{Arcade, HELD_WITHIN, Start};
use crate::art::sound::Speaker;
use crate::art::{Canvas, Hotspots, Input};
use crate::engine::Failure;
use crate::store::settings::Preference;

/// Keyboards wait from 250 to 660 ms before they repeat a key that is held.
const FIRST_REPEAT_WITHIN: Duration = Duration::from_millis(700);
/// A warning outlasts the keys of a game in full flow.
const NOTICE_STAYS: Duration = Duration::from_secs(2);

pub struct App<'a> {
    cx: Context<'a>,
    pages: Vec<Box<dyn Page>>,
    footer: Hotspots<Input>,
    /// Input from before this was meant for another page. `None` until the page has been shown.
    since: Option<Instant>,
    /// The latest press of each key that could still be down.
    recent: Vec<Press>,
    notices: Vec<String>,
    noticed: Instant,
    key_use: KeyUse,
}

impl<'a> App<'a> {
    pub fn open(
        arcade: &'a mut Arcade,
        start: Start,
        now: Instant,
        speaker: Option<Speaker>,
    ) -> Result<Self, Failure> {
        arcade.is_full_screen = true;
        let mut cx = Context::new(arcade, now, speaker);
        let first = pages::first(&mut cx, start)?;
        let pages = [Box::new(Menu::default()) as Box<dyn Page>].into_iter().chain(first).collect();
        let footer = Hotspots::default();
        Ok(Self {
            cx,
            pages,
            footer,
            since: Some(now),
            recent: Vec::new(),
            notices: Vec::new(),
            noticed: now,
            key_use: KeyUse::Keys,
        })
    }

    pub fn is_open(&self) -> bool {
        !self.pages.is_empty()
    }

    pub fn close(&mut self) {
        self.close_down_to(0);
        self.cx.arcade.writer.flush();
    }

    pub fn tick(&mut self, now: Instant) {
        self.cx.now = now;
        self.cx.arcade.agenda.news().into_iter().for_each(|news| self.announce(news));
        self.tick_covered_game();
        while let Some(page) = self.pages.last_mut() {
            match page.tick(&mut self.cx) {
                Ok(Go::Stay) => break,
                Ok(go) => self.go(go),
                Err(Failure::Stopped) => self.go(Go::Back),
                Err(failure) => self.go(Go::Replace(Box::new(Message::new(failure)))),
            }
        }
        let new = self.cx.arcade.notices.take();
        if !new.is_empty() {
            self.notices.extend(new);
            self.noticed = now;
        }
    }

    /// Only the player's own table may take the screen. Anything else waits in the frame.
    fn announce(&mut self, Headline { subject, words, start }: Headline) {
        self.cx.rings |= subject.interrupts() && self.cx.arcade.has_bell();
        let is_with_others = self.game().is_some_and(|game| game.peers().is_some());
        let go = match subject {
            Subject::TableReady { is_timed: true } if !is_with_others => {
                pages::open(&mut self.cx, start).map_or(Go::Stay, Go::FromMenu)
            }
            Subject::TableReady { .. } => Go::open(Message::calling(words, start)),
            Subject::TableClosed => Go::open(Message::new(words)),
            _ => Go::Stay,
        };
        // The last page may have gone, and nothing opens an arcade that is closing.
        if self.is_open() {
            self.go(go);
        }
    }

    /// The place in the stack of a game that goes on although another page is over it.
    fn covered_game(&self) -> Option<usize> {
        let (_, covered) = self.pages.split_last()?;
        covered.iter().position(|page| page.goes_on_covered())
    }

    fn tick_covered_game(&mut self) {
        let Some(depth) = self.covered_game() else { return };
        let go = self.pages[depth].tick(&mut self.cx);
        if !matches!(go, Ok(Go::Stay)) {
            self.close_down_to(depth + 1);
            self.go(go.unwrap_or_else(|failure| Go::Replace(Box::new(Message::new(failure)))));
        }
    }

    pub fn input(&mut self, input: Input, at: Instant, now: Instant) {
        self.cx.now = now;
        if matches!(&input, Input::Paste(text) if text.len() >= CUT_PASTE) {
            self.notices = vec!["A paste can be at most 64 KiB, so none of it was taken.".into()];
            self.noticed = now;
            return;
        }
        let press = self.press(input, at);
        if press.input == Input::Esc && !self.notices.is_empty() {
            return self.notices.clear();
        }
        if !press.input.is_passive() && now >= self.noticed + NOTICE_STAYS {
            self.notices.clear();
        }
        if let Some(page) =
            self.pages.last_mut().filter(|_| self.since.is_some_and(|since| at >= since))
        {
            let go = page.input(&mut self.cx, &press);
            self.go(go.unwrap_or_else(|failure| Go::open(Message::new(failure))));
        }
    }

    fn press(&mut self, input: Input, at: Instant) -> Press {
        let input = match input {
            Input::Click(position) => self.footer.at(position).unwrap_or(input),
            _ => input,
        };
        // Keys are told apart, so that one player's mashing never blocks another's key.
        self.recent.retain(|press| at < press.at + FIRST_REPEAT_WITHIN);
        let same = self
            .recent
            .iter()
            .position(|last| last.input == input || last.input.acts() && input.acts());
        let last = same.map(|index| self.recent.swap_remove(index));
        let is_held = last.as_ref().is_some_and(|last| at < last.at + HELD_WITHIN);
        let is_key = !matches!(input, Input::Click(_)) && !input.is_passive();
        let press = Press {
            may_be_held: is_held || is_key && last.is_some_and(|last| !last.may_be_held),
            input,
            at,
            is_held,
        };
        if !press.input.is_passive() {
            self.recent.push(press.clone());
        }
        press
    }

    fn go(&mut self, go: Go) {
        let depth = self.pages.len();
        let (kept, opened) = match go {
            Go::Stay => return,
            Go::Open(page) => (depth, Some(page)),
            Go::Replace(page) => (depth.saturating_sub(1), Some(page)),
            Go::FromMenu(page) => (1, Some(page)),
            Go::Back => (depth.saturating_sub(1), None),
            Go::Menu => (1, None),
            Go::Wait => {
                if let Some(table) = self.pages.pop().and_then(Page::into_game) {
                    self.cx.arcade.agenda.keep_table(table);
                }
                (1, None)
            }
            Go::Quit => (0, None),
        };
        self.close_down_to(kept);
        self.pages.extend(opened);
        self.since = None;
    }

    fn close_down_to(&mut self, kept: usize) {
        for mut page in self.pages.drain(kept..).rev() {
            page.close(&mut self.cx);
        }
    }

    pub fn draw(&mut self, area: Rect) -> Picture {
        let theme = self.cx.arcade.theme();
        let mut buffer = Buffer::empty(area);
        let mut canvas = Canvas::new(&mut buffer, theme);
        canvas.deck = self.cx.arcade.deck.clone();
        let (mut wants_mouse, covered) = (false, self.covered_game());
        let mut calls = self.cx.arcade.agenda.headlines();
        calls.retain(|headline| headline.subject.interrupts() && self.pages.len() > 1);
        match self.pages.last_mut().filter(|_| frame::fits(area)) {
            None => frame::draw_too_small(&mut canvas, area),
            Some(page) => {
                let chrome = page.chrome(&self.cx);
                let inside = chrome.draw_border(&mut canvas, area);
                page.draw(&self.cx, &mut canvas, inside);
                if let Some(call) = calls.first().filter(|_| !chrome.lists_calls) {
                    frame::draw_call(&mut canvas, area, &call.words);
                }
                self.footer = chrome.draw_footer(&mut canvas, area);
                wants_mouse = !chrome.is_copyable && self.cx.is_on(Preference::Mouse);
                self.key_use = match (chrome.is_copyable, canvas.is_typing) {
                    (true, _) => KeyUse::Reading,
                    (false, true) => KeyUse::Typing,
                    (false, false) => KeyUse::Keys,
                };
                if !self.notices.is_empty() {
                    frame::draw_notices(&mut canvas, inside, &self.notices);
                }
            }
        }
        let hidden =
            if frame::fits(area) { covered } else { covered.or(self.pages.len().checked_sub(1)) };
        if let Some(depth) = hidden {
            self.pages[depth].draw_while_covered(&mut canvas, area);
        }
        let Canvas { focus, is_typing, .. } = canvas;
        theme.finish(&mut buffer);
        Picture { buffer, focus, is_typing, wants_mouse }
    }

    pub fn take_bell(&mut self) -> bool {
        std::mem::take(&mut self.cx.rings)
    }

    pub fn take_refusal(&mut self) -> Option<String> {
        self.cx.refusal.take()
    }

    pub fn release_keys(&mut self) {
        self.recent.clear();
    }

    pub fn busy_until(&self) -> Option<Instant> {
        self.pages.last()?.busy_until(self.cx.now)
    }

    pub fn game(&self) -> Option<&ActiveGame> {
        self.pages.iter().rev().find_map(|page| page.game())
    }

    pub fn key_use(&self) -> KeyUse {
        self.key_use
    }

    pub fn shown(&mut self, now: Instant) {
        self.since.get_or_insert(now);
        if let Some(page) = self.pages.last_mut() {
            page.shown(now);
        }
    }

    pub fn wake(&self) -> Option<Instant> {
        let Some(top) = self.pages.last() else { return Some(self.cx.now) };
        let covered = self.covered_game().map(|depth| &self.pages[depth]);
        covered.into_iter().chain([top]).filter_map(|page| page.wake(self.cx.now)).min()
    }
}
