//! One line of typing, with editing keys and a history.

use ratatui::layout::Rect;
use ratatui::style::Style;
use tui_input::InputRequest;

use super::{Canvas, Input, Tone};
use crate::engine::Direction;
use crate::engine::text::{JOINER, LINE_LIMIT, is_printable};

/// A field to type in.
#[derive(Default)]
pub struct Editor {
    line: tui_input::Input,
    history: Vec<String>,
    /// How many lines back the arrows have gone.
    recalled: usize,
    /// The latest input was refused, as the line would have been too long.
    is_full: bool,
}

/// What an input did to the line.
#[derive(Debug, PartialEq, Eq)]
pub enum Edit {
    Ignored,
    Changed,
    Entered(String),
}

impl Editor {
    pub fn text(&self) -> &str {
        self.line.value()
    }

    pub fn set_text(&mut self, text: &str) {
        (self.line, self.recalled) = (text.into(), 0);
    }

    pub fn input(&mut self, input: &Input) -> Edit {
        self.is_full &= input.is_passive();
        match input {
            Input::Enter => return self.enter(),
            Input::Char(glyph) => self.insert(&glyph.to_string()),
            Input::Paste(text) => self.insert(text.trim()),
            // The history never takes the place of a half-typed line.
            Input::Arrow(Direction::Up | Direction::Down)
                if self.text() != self.earlier(self.recalled) =>
            {
                return Edit::Ignored;
            }
            Input::Arrow(Direction::Up) => self.recall(self.recalled + 1),
            Input::Arrow(Direction::Down) => self.recall(self.recalled.saturating_sub(1)),
            _ => match request(input) {
                Some(request) => drop(self.line.handle(request)),
                None => return Edit::Ignored,
            },
        }
        if self.text().is_empty() {
            self.recalled = 0;
        }
        Edit::Changed
    }

    /// Draws the line on the first row of `area`, scrolled to its cursor, which takes the focus.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, style: Style) {
        let glyphs: Vec<char> = self.text().chars().collect();
        let (before, after) = glyphs.split_at(self.line.cursor().min(glyphs.len()));
        let mut used = 0;
        let fitting = before.iter().rev().take_while(|glyph| {
            used += canvas.width(&glyph.to_string());
            used < area.width
        });
        let shown: String = before[before.len() - fitting.count()..].iter().collect();
        let cursor = canvas.put_within(area, &shown, style);
        let rest = Rect { x: cursor, width: area.right().saturating_sub(cursor), ..area };
        canvas.put_within(rest, &String::from_iter(after), style);
        if self.is_full {
            canvas.right(area.right(), area.y, " ✗ over 4 KiB", canvas.theme.strong(Tone::Red));
        }
        canvas.set_focus(cursor, area.y);
        canvas.is_typing = true;
    }

    /// Takes all of it or none.
    fn insert(&mut self, text: &str) {
        self.is_full = self.text().len() + text.len() > LINE_LIMIT;
        if self.is_full {
            return;
        }
        let spaced = text.chars().map(|glyph| if glyph.is_whitespace() { ' ' } else { glyph });
        for glyph in spaced.filter(|&glyph| is_printable(glyph) || glyph == JOINER) {
            self.line.handle(InputRequest::InsertChar(glyph));
        }
    }

    fn enter(&mut self) -> Edit {
        let line = self.line.value_and_reset();
        if !line.trim().is_empty() && self.history.last() != Some(&line) {
            self.history.push(line.clone());
        }
        self.recalled = 0;
        Edit::Entered(line)
    }

    fn recall(&mut self, back: usize) {
        if back != self.recalled && back <= self.history.len() {
            self.recalled = back;
            self.line = self.earlier(back).into();
        }
    }

    fn earlier(&self, back: usize) -> &str {
        self.history.get(self.history.len() - back).map_or("", |line| line)
    }
}

fn request(input: &Input) -> Option<InputRequest> {
    Some(match input {
        Input::Backspace => InputRequest::DeletePrevChar,
        Input::Delete => InputRequest::DeleteNextChar,
        Input::Arrow(Direction::Left) => InputRequest::GoToPrevChar,
        Input::Arrow(Direction::Right) => InputRequest::GoToNextChar,
        Input::Word(Direction::Left) => InputRequest::GoToPrevWord,
        Input::Word(_) => InputRequest::GoToNextWord,
        Input::Home | Input::Control('a') => InputRequest::GoToStart,
        Input::End | Input::Control('e') => InputRequest::GoToEnd,
        Input::Control('w') => InputRequest::DeletePrevWord,
        Input::Control('u') => InputRequest::DeleteLine,
        Input::Control('k') => InputRequest::DeleteTillEnd,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_earlier_line_can_be_recalled_and_edited() {
        let mut editor = Editor::default();
        editor.input(&Input::Paste("open\ndoors\n".into()));
        assert_eq!(editor.input(&Input::Enter), Edit::Entered("open doors".into()));
        editor.input(&Input::Arrow(Direction::Up));
        editor.input(&Input::Backspace);
        assert_eq!(editor.text(), "open door");
    }

    #[test]
    fn a_paste_that_doesnt_fit_is_refused_whole() {
        let (mut editor, paste) = (Editor::default(), Input::Paste("x".repeat(3000)));
        editor.input(&paste);
        assert!(!editor.is_full);
        editor.input(&paste);
        assert!(editor.is_full && editor.text().len() == 3000);
    }
}
