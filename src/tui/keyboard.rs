//! Turns the terminal's bytes into keystrokes. Half a sequence never swallows what comes after it.

use std::time::Duration;

use ratatui::layout::Position;
use termina::event::{
    KeyCode, KeyEvent, KeyEventKind, Modifiers, MouseButton, MouseEvent, MouseEventKind,
};
use termina::{Event, Parser};

use crate::art::Input;
use crate::engine::Direction;

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 3;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// No more than this is held of a paste.
const MOST_PASTED: usize = 1 << 16;
/// One that comes out as long as this may have been cut, so it isn't taken.
pub const CUT_PASTE: usize = MOST_PASTED - PASTE_END.len();
const LONGEST_SEQUENCE: usize = 64;

/// The keys of other alphabets' layouts, in the places of a to z.
const LAYOUTS: [&str; 3] =
    ["фисвуапршолдьтщзйкыегмцчня", "фисвуапршолдьтщзйкіегмцчня", "αβψδεφγηιξκλμνοπ;ρστθωςχυζ"];

/// A key as it came. What it means depends on what the screen is for.
#[derive(Debug, PartialEq, Eq)]
pub enum Stroke {
    Plain(Input),
    /// With Alt, or else right behind an Esc.
    Alt(Input),
    /// Several of one arrow at once, which is how a wheel comes while the mouse is left alone.
    Arrows(Direction, usize),
}

/// What the keyboard is being used for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum KeyUse {
    #[default]
    Keys,
    Typing,
    /// Typing below text that scrolls.
    Reading,
}

impl Stroke {
    pub fn inputs(self, usage: KeyUse) -> Vec<Input> {
        let is_typing = usage != KeyUse::Keys;
        match self {
            Self::Arrows(way, count) if usage == KeyUse::Reading => {
                vec![Input::Scroll(way); count.div_ceil(3)]
            }
            Self::Arrows(way, count) => vec![Input::Arrow(way); count],
            Self::Alt(Input::Char('b')) if is_typing => vec![Input::Word(Direction::Left)],
            Self::Alt(Input::Char('f')) if is_typing => vec![Input::Word(Direction::Right)],
            Self::Alt(Input::Backspace) if is_typing => vec![Input::Control('w')],
            Self::Alt(input @ Input::Char(_)) => {
                [vec![Input::Esc], Self::Plain(input).inputs(KeyUse::Keys)].concat()
            }
            Self::Plain(Input::Char(glyph)) if !is_typing => vec![Input::Char(latin_key(glyph))],
            Self::Plain(Input::Word(way)) if !is_typing => vec![Input::Arrow(way)],
            Self::Alt(input) | Self::Plain(input) => vec![input],
        }
    }
}

/// The letter that a key stands for, whatever Caps Lock and the layout have made of it.
fn latin_key(glyph: char) -> char {
    let lower = glyph.to_lowercase().next().unwrap_or(glyph);
    let mut keys = LAYOUTS.iter().flat_map(|layout| layout.chars().zip('a'..));
    keys.find(|&(own, _)| own == lower && !own.is_ascii()).map_or(lower, |(_, latin)| latin)
}

/// Holds what has come of a sequence or a paste so far.
#[derive(Default)]
pub struct Keyboard {
    parser: Parser,
    sequence: Vec<u8>,
    pasted: Option<Vec<u8>>,
}

impl Keyboard {
    /// How long to wait for the rest of what has begun, if anything has.
    pub fn patience(&self) -> Option<Duration> {
        match (&self.pasted, &self.sequence[..]) {
            (None, []) => None,
            (None, [ESC]) => Some(Duration::from_millis(10)),
            _ => Some(Duration::from_millis(500)),
        }
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Stroke> {
        let strokes: Vec<Stroke> = bytes.iter().flat_map(|&byte| self.take(byte)).collect();
        match strokes[..] {
            [Stroke::Plain(Input::Arrow(way @ (Direction::Up | Direction::Down))), _, ..]
                if strokes.iter().all(|stroke| *stroke == strokes[0]) =>
            {
                vec![Stroke::Arrows(way, strokes.len())]
            }
            _ => strokes,
        }
    }

    /// The rest isn't coming. A paste that never ends may have been taking typed keys for its own.
    pub fn give_up(&mut self) -> Vec<Stroke> {
        let Self { sequence, pasted, .. } = std::mem::take(self);
        match pasted {
            Some(pasted) if pasted.contains(&CTRL_C) => vec![Stroke::Plain(Input::Control('c'))],
            Some(pasted) => vec![paste(&pasted)],
            None => Vec::from_iter((sequence == [ESC]).then_some(Stroke::Plain(Input::Esc))),
        }
    }

    fn take(&mut self, byte: u8) -> Vec<Stroke> {
        if let Some(pasted) = &mut self.pasted {
            pasted.push(byte);
            if pasted.len() > MOST_PASTED {
                pasted.remove(MOST_PASTED - PASTE_END.len());
            }
            let whole = pasted.strip_suffix(PASTE_END).map(paste);
            self.pasted.take_if(|_| whole.is_some());
            return Vec::from_iter(whole);
        }
        // No sequence has a control character inside it.
        let is_cut_off = byte == ESC
            || byte < b' ' && self.sequence.len() > 1
            || self.sequence.len() > LONGEST_SEQUENCE;
        let mut strokes = if is_cut_off { self.give_up() } else { Vec::new() };
        if byte == ESC || !self.sequence.is_empty() {
            self.sequence.push(byte);
        }
        match self.sequence[..] {
            _ if self.sequence == PASTE_START => {
                *self = Self { pasted: Some(Vec::new()), ..Self::default() }
            }
            // The keypad in application mode.
            [ESC, b'O', key @ (b'M' | b'j'..=b'y')] => {
                *self = Self::default();
                strokes.extend(self.take(key - 0x40));
            }
            _ => {
                self.parser.parse(&[byte], true);
                if let Some(event) = self.parser.pop() {
                    self.sequence.clear();
                    strokes.extend(stroke(event));
                }
            }
        }
        strokes
    }
}

fn paste(bytes: &[u8]) -> Stroke {
    Stroke::Plain(Input::Paste(String::from_utf8_lossy(bytes).into_owned()))
}

fn stroke(event: Event) -> Option<Stroke> {
    match event {
        Event::Key(key) if key.kind != KeyEventKind::Press => None,
        Event::Key(key) if key.modifiers.contains(Modifiers::ALT) => from_key(key).map(|input| {
            if matches!(input, Input::Word(_)) { Stroke::Plain(input) } else { Stroke::Alt(input) }
        }),
        Event::Key(key) => from_key(key).map(Stroke::Plain),
        Event::Mouse(mouse) => from_mouse(mouse).map(Stroke::Plain),
        _ => None,
    }
}

fn from_key(key: KeyEvent) -> Option<Input> {
    let with_control = key.modifiers.contains(Modifiers::CONTROL);
    let by_word = key.modifiers.intersects(Modifiers::CONTROL | Modifiers::ALT);
    Some(match key.code {
        // Some terminals send Backspace as 0x08, and some programs send Enter as a line feed.
        KeyCode::Char('h') if with_control => Input::Backspace,
        KeyCode::Char('j') if with_control => Input::Enter,
        KeyCode::Char(glyph) if with_control => Input::Control(glyph),
        KeyCode::Char(glyph) => Input::Char(glyph),
        KeyCode::Up => Input::Arrow(Direction::Up),
        KeyCode::Down => Input::Arrow(Direction::Down),
        KeyCode::Left if by_word => Input::Word(Direction::Left),
        KeyCode::Right if by_word => Input::Word(Direction::Right),
        KeyCode::Left => Input::Arrow(Direction::Left),
        KeyCode::Right => Input::Arrow(Direction::Right),
        KeyCode::Enter => Input::Enter,
        KeyCode::Escape => Input::Esc,
        KeyCode::Tab => Input::Tab,
        KeyCode::BackTab => Input::BackTab,
        KeyCode::Backspace => Input::Backspace,
        KeyCode::Delete => Input::Delete,
        KeyCode::Home => Input::Home,
        KeyCode::End => Input::End,
        KeyCode::PageUp => Input::PageUp,
        KeyCode::PageDown => Input::PageDown,
        KeyCode::Function(number) => Input::Function(number),
        _ => return None,
    })
}

fn from_mouse(mouse: MouseEvent) -> Option<Input> {
    let position = Position::new(mouse.column, mouse.row);
    Some(match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => Input::Click(position),
        MouseEventKind::Down(MouseButton::Right) => Input::RightClick(position),
        MouseEventKind::Up(MouseButton::Left) => Input::Release(position),
        MouseEventKind::Moved | MouseEventKind::Drag(_) => Input::Hover(position),
        MouseEventKind::ScrollUp => Input::Scroll(Direction::Up),
        MouseEventKind::ScrollDown => Input::Scroll(Direction::Down),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use Input::{Char, Control, Enter, Esc};

    use super::*;
    use crate::engine::Chance;

    /// Each piece is one read, and a pause follows the last.
    fn typed(pieces: &[&str], usage: KeyUse) -> Vec<Input> {
        let mut keyboard = Keyboard::default();
        let mut strokes: Vec<_> =
            pieces.iter().flat_map(|piece| keyboard.feed(piece.as_bytes())).collect();
        strokes.extend(keyboard.give_up());
        strokes.into_iter().flat_map(|stroke| stroke.inputs(usage)).collect()
    }

    #[test]
    fn half_a_sequence_spoils_nothing_after_it() {
        let hover = Input::Hover(Position::new(9, 9));
        assert_eq!(typed(&["\x1b\x1b[<35;10;10M"], KeyUse::Keys), [Esc, hover]);
        assert_eq!(
            typed(&["\x1b[<35;1", "\x1b", "[A"], KeyUse::Keys),
            [Input::Arrow(Direction::Up)]
        );
        for half in ["\x1b[200~abc", "\x1b[1;", "\x1b]", "\x1bP", "\x1b[?", "\x1bO"] {
            assert_eq!(typed(&[half, "\x03"], KeyUse::Keys), [Control('c')], "{half:?}");
        }
        assert_eq!(
            typed(&["\x1b[200~a\x03", "\x1b[201~b"], KeyUse::Keys),
            [Input::Paste("a\x03".into()), Char('b')]
        );
    }

    #[test]
    fn a_key_is_the_same_under_caps_lock_in_another_layout_and_on_the_keypad() {
        assert_eq!(typed(&["Uг", "Гθ"], KeyUse::Keys), vec![Char('u'); 4]);
        assert_eq!(typed(&["Uг"], KeyUse::Typing), [Char('U'), Char('г')]);
        assert_eq!(typed(&["\x1bOs\x1bOM"], KeyUse::Keys), [Char('3'), Enter]);
    }

    #[test]
    fn alt_and_the_wheel_depend_on_what_the_screen_is_for() {
        assert_eq!(
            typed(&["\x1bb\x1b[1;5D"], KeyUse::Reading),
            vec![Input::Word(Direction::Left); 2]
        );
        assert_eq!(typed(&["\x1bb"], KeyUse::Keys), [Esc, Char('b')]);
        assert_eq!(typed(&["\x1bOA\x1bOA\x1bOA"], KeyUse::Reading), [Input::Scroll(Direction::Up)]);
        assert_eq!(typed(&["\x1b[B\x1b[B"], KeyUse::Keys), vec![Input::Arrow(Direction::Down); 2]);
    }

    #[test]
    fn after_any_bytes_and_a_pause_keys_work_again() {
        let pieces = [
            "\x1b", "\x1b[", "\x1b[<", "\x1b[M", "0", "1", "99999", ";", ":", "M", "m", "~", "u",
            "R", " ", "?", ">", "é", "]", "P", "\\", "$", "y", "!",
        ];
        let (mut chance, mut keyboard) = (Chance::seeded(1), Keyboard::default());
        for _ in 0..50_000 {
            let junk: String = (0..8).map(|_| *chance.pick(&pieces).unwrap()).collect();
            keyboard.feed(junk.as_bytes());
            keyboard.give_up();
            assert_eq!(keyboard.feed(b"x"), [Stroke::Plain(Char('x'))], "{junk:?}");
        }
    }
}
