//! The story so far, wrapped to its column. A long answer is shown a page at a time.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::panels::Links;
use crate::art::{BOLD, Canvas, Glyphs, PLAIN, Tone};
use crate::games::jacques::aids::completion::{Mark, Sights};
use crate::playable::{Log, Passage};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Voice {
    Prose,
    Heading,
    Picture,
    Typed,
    Refused,
}

/// How the rows were wrapped.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Measure {
    pub width: u16,
    pub glyphs: Glyphs,
    /// Pictures no larger than this are shown beside the text, and so not in it.
    pub aside: (u16, u16),
}

#[derive(Default)]
pub struct Scroll {
    measure: Measure,
    rows: Vec<(Voice, String)>,
    /// Each wrapped passage's first row.
    starts: Vec<usize>,
    /// The passage that opens the latest exchange.
    fresh: usize,
    top: usize,
    height: usize,
    /// The row after the last that has been on the screen.
    seen: usize,
    owes_gap: bool,
}

impl Scroll {
    pub fn is_unread(&self) -> bool {
        self.seen < self.rows.len()
    }

    pub fn page(&self) -> isize {
        self.height.saturating_sub(1).max(1).cast_signed()
    }

    pub fn by(&mut self, rows: isize) {
        self.top = self.top.saturating_add_signed(rows).min(self.last_top());
    }

    /// The passage on the first row in view.
    fn top_passage(&self) -> usize {
        self.starts.partition_point(|&start| start <= self.top).saturating_sub(1)
    }

    fn last_top(&self) -> usize {
        self.rows.len().saturating_sub(self.height)
    }

    fn start_of(&self, passage: usize) -> usize {
        self.starts.get(passage).copied().unwrap_or(self.rows.len())
    }

    /// Takes in what has been added to the log, and keeps the reader's place through a resize.
    pub fn follow(&mut self, log: &Log, measure: Measure, height: u16) {
        let passages = log.passages();
        let (known, was_unread) = (self.starts.len().min(passages.len()), self.is_unread());
        let place = (self.top < self.last_top()).then(|| self.top_passage());
        let is_reshaped = measure != self.measure || usize::from(height) != self.height;
        if is_reshaped || known < self.starts.len() {
            *self = Self { measure, height: height.into(), fresh: self.fresh, ..Self::default() };
            passages[..known].iter().for_each(|passage| self.wrap(passage));
            self.top = place.map_or(usize::MAX, |passage| self.start_of(passage));
            self.seen = if was_unread { 0 } else { self.rows.len() };
        }
        if known < passages.len() {
            passages[known..].iter().for_each(|passage| self.wrap(passage));
            // An answer may arrive after the line that it answers.
            let typed = passages.iter().rposition(|passage| matches!(passage, Passage::Typed(_)));
            self.fresh = typed.unwrap_or(known);
            self.top = self.start_of(self.fresh);
        }
        self.by(0);
        self.seen = self.seen.max(self.top + self.height).min(self.rows.len());
    }

    fn wrap(&mut self, passage: &Passage) {
        let Measure { width, glyphs, aside } = self.measure;
        let wrapped = |text: &str| glyphs.wrap(text, width);
        let (voice, rows) = match passage {
            Passage::Prose(text) => (Voice::Prose, wrapped(text)),
            Passage::Heading(text) => (Voice::Heading, wrapped(text)),
            Passage::Typed(line) => (Voice::Typed, wrapped(&format!("› {line}"))),
            Passage::Refused(why) => (Voice::Refused, wrapped(why)),
            Passage::Picture { rows, .. } if fits(rows, aside) => (Voice::Picture, Vec::new()),
            Passage::Picture { rows, .. } => (Voice::Picture, rows.clone()),
        };
        self.owes_gap |= voice == Voice::Typed && !self.rows.is_empty();
        self.starts.push(self.rows.len() + usize::from(self.owes_gap));
        rows.into_iter().for_each(|row| self.push(voice, row));
    }

    /// Gaps around a picture that isn't shown would pile up, so each waits for a row to follow it.
    fn push(&mut self, voice: Voice, row: String) {
        if row.is_empty() && voice != Voice::Picture {
            self.owes_gap = !self.rows.is_empty();
            return;
        }
        if std::mem::take(&mut self.owes_gap) {
            self.rows.push((Voice::Prose, String::new()));
        }
        self.rows.push((voice, row));
    }

    /// Draws the rows in view, and a scroll bar in the column to their right. What is in sight stands
    /// out in the latest prose, each thing once.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, accent: Tone, sights: &Sights) -> Links {
        let (mut links, mut marked) = (Links::new(), Vec::new());
        let (theme, fresh) = (canvas.theme, self.start_of(self.fresh));
        for (line, (index, (voice, row))) in
            area.rows().zip(self.rows.iter().enumerate().skip(self.top))
        {
            let style = match voice {
                Voice::Heading => theme.strong(accent),
                // Once the reader has scrolled back to it, old text is what they are reading.
                _ if index < fresh && self.top == self.last_top() => theme.ink(Tone::Grey),
                Voice::Typed => theme.strong(Tone::Cyan),
                Voice::Refused => theme.ink(Tone::Orange),
                Voice::Picture => theme.ink(accent),
                Voice::Prose => PLAIN,
            };
            canvas.put_within(line, row, style);
            for (place, word, mark) in marks(row, line, sights).filter(|_| *voice == Voice::Prose) {
                let (look, typed) = match mark {
                    Mark::Exit => (theme.strong(accent).underlined(), format!("go {word}")),
                    Mark::Noun(_) => (BOLD, format!("examine {word}")),
                };
                if style == PLAIN && (mark == Mark::Exit || !marked.contains(&mark)) {
                    canvas.restyle(place, look);
                    marked.push(mark);
                }
                links.push((place, typed));
            }
        }
        if self.rows.len() > self.height && self.height > 0 {
            let length = (self.height * self.height / self.rows.len()).max(1);
            let start = (self.height - length) * self.top / self.last_top();
            for y in (start..start + length).filter_map(|row| u16::try_from(row).ok()) {
                canvas.put(
                    area.right() + 1,
                    area.y + y,
                    canvas.pick("▐", "#"),
                    theme.ink(Tone::Grey),
                );
            }
        }
        links
    }
}

/// Each word of a row that is something in sight, with its place on a line.
fn marks<'a>(
    row: &'a str,
    line: Rect,
    sights: &'a Sights,
) -> impl Iterator<Item = (Rect, String, Mark)> {
    let mut x = line.x;
    row.split_inclusive(|glyph: char| !glyph.is_alphanumeric()).filter_map(move |piece| {
        let word = piece.trim_end_matches(|glyph: char| !glyph.is_alphanumeric());
        let place = Rect { x, width: word.width() as u16, ..line }.intersection(line);
        x = x.saturating_add(piece.width() as u16);
        let word = word.to_lowercase();
        sights.mark(&word).map(|mark| (place, word, mark))
    })
}

pub fn size(rows: &[String]) -> (usize, usize) {
    (rows.iter().map(|row| row.width()).max().unwrap_or(0), rows.len())
}

pub fn fits(rows: &[String], (width, height): (u16, u16)) -> bool {
    let size = size(rows);
    size.0 <= width.into() && size.1 <= height.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn measure(width: u16) -> Measure {
        Measure { width, ..Measure::default() }
    }

    fn in_view(scroll: &Scroll) -> Vec<&str> {
        scroll.rows.iter().skip(scroll.top).take(scroll.height).map(|row| &*row.1).collect()
    }

    #[test]
    fn a_long_answer_is_shown_from_its_start_a_page_at_a_time() {
        let (mut log, mut scroll) = (Log::default(), Scroll::default());
        log.add(vec!["old".into()]);
        scroll.follow(&log, measure(5), 3);
        log.add(vec![Passage::Typed("go".into()), "one two three four".into()]);
        scroll.follow(&log, measure(5), 3);
        assert_eq!(in_view(&scroll), ["› go", "one", "two"]);
        assert!(scroll.is_unread());

        scroll.by(scroll.page());
        scroll.follow(&log, measure(5), 3);
        assert_eq!(in_view(&scroll), ["two", "three", "four"]);
        assert!(!scroll.is_unread());
    }

    #[test]
    fn a_resize_keeps_the_readers_place() {
        let (mut log, mut scroll) = (Log::default(), Scroll::default());
        log.add(["a a a", "b b b", "c c c", "d d d"].map(Passage::from).into());
        scroll.follow(&log, measure(5), 2);
        scroll.by(1);
        scroll.follow(&log, measure(3), 2);
        assert_eq!(in_view(&scroll), ["b b", "b"]);
    }

    #[test]
    fn ideographs_wrap_by_their_width() {
        let (mut log, mut scroll) = (Log::default(), Scroll::default());
        log.add(vec!["灯台は暗い".into()]);
        scroll.follow(&log, measure(5), 3);
        assert_eq!(in_view(&scroll), ["灯台", "は暗", "い"]);
    }
}
