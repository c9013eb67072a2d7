//! What a test can do besides typing a line: use the full screen, wait, or change seats.

use std::time::Duration;

use ratatui::layout::{Position, Rect};

use crate::art::Input;
use crate::engine::{Direction, Refusal, Seat};

/// The largest screen that the arcade draws.
const LARGEST: (u16, u16) = (1000, 400);
const LONGEST_WAIT: u64 = 86_400_000;

pub enum Action {
    Type(String),
    Keys(Vec<Input>),
    Click(Spot),
    Drag(Position, Position),
    Resize(Rect),
    Wait(Duration),
    As(Seat),
    Snapshot,
}

pub enum Spot {
    At(Position),
    /// The first place where the screen has this text.
    On(String),
}

impl Action {
    /// `None` if the word is no such directive.
    pub fn read(word: &str, rest: &str) -> Option<Result<Self, Refusal>> {
        let (action, usage) = match word {
            "key" if !rest.is_empty() => {
                return Some(
                    rest.split_whitespace().map(key).collect::<Result<_, _>>().map(Self::Keys),
                );
            }
            "key" => (None, "keys, as in #key Down Down Enter"),
            "click" => {
                (spot(rest).map(Self::Click), "COLUMN ROW, counted from 1, or text on the screen")
            }
            "drag" => (
                places(rest).map(|[from, to]| Self::Drag(from, to)),
                "COLUMN ROW COLUMN ROW, counted from 1",
            ),
            "resize" => (size(rest).map(Self::Resize), SIZE),
            "wait" => (wait(rest).map(Self::Wait), "milliseconds, up to a day's, as in #wait 312"),
            "as" => (seat(rest).map(Self::As), "a seat's number, as in #as 2"),
            "snapshot" => (rest.is_empty().then_some(Self::Snapshot), "nothing more"),
            _ => return None,
        };
        Some(action.ok_or_else(|| Refusal::new(format!("#{word} takes {usage}."))))
    }

    pub const fn needs_screen(&self) -> bool {
        !matches!(self, Self::Type(_) | Self::Wait(_) | Self::As(_))
    }
}

pub const SIZE: &str = "columns and rows, as in 80x24, up to 1000x400";

pub fn size(text: &str) -> Option<Rect> {
    let (columns, rows) = text.split_once(['x', 'X', '×', ' '])?;
    let (columns, rows) = (columns.trim().parse().ok()?, rows.trim().parse().ok()?);
    let fits = (1..=LARGEST.0).contains(&columns) && (1..=LARGEST.1).contains(&rows);
    fits.then(|| Rect::new(0, 0, columns, rows))
}

fn places<const COUNT: usize>(text: &str) -> Option<[Position; COUNT]> {
    let words = text.split([' ', ',']).filter(|word| !word.is_empty() && *word != "to");
    let numbers = words.map(|word| word.parse::<u16>().ok()?.checked_sub(1));
    let numbers: Vec<u16> = numbers.collect::<Option<_>>()?;
    let places = numbers.chunks(2).map(|pair| Some(Position::new(pair[0], *pair.get(1)?)));
    places.collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn spot(text: &str) -> Option<Spot> {
    let is_words = text.contains(|glyph: char| !glyph.is_ascii_digit() && !" ,".contains(glyph));
    match places(text) {
        Some([at]) => Some(Spot::At(at)),
        None => is_words.then(|| Spot::On(text.trim_matches('"').to_owned())),
    }
}

fn wait(text: &str) -> Option<Duration> {
    let millis = text.trim_end_matches("ms").trim().parse().ok();
    millis.filter(|millis| *millis <= LONGEST_WAIT).map(Duration::from_millis)
}

fn seat(text: &str) -> Option<Seat> {
    text.parse::<u8>().ok()?.try_into().ok()
}

fn key(name: &str) -> Result<Input, Refusal> {
    let lone = |text: &str| text.parse::<char>().ok();
    let lower = name.to_lowercase().replace('+', "-");
    let control = ["ctrl-", "c-"].iter().find_map(|lead| lone(lower.strip_prefix(lead)?));
    let function = lower.strip_prefix('f').and_then(|number| number.parse().ok());
    Ok(match (&*lower, lone(name), control, function) {
        (_, Some(glyph), ..) => Input::Char(glyph),
        (_, _, Some(letter), _) => Input::Control(letter),
        (.., Some(number @ 1..=12)) => Input::Function(number),
        ("up", ..) => Input::Arrow(Direction::Up),
        ("down", ..) => Input::Arrow(Direction::Down),
        ("left", ..) => Input::Arrow(Direction::Left),
        ("right", ..) => Input::Arrow(Direction::Right),
        ("enter" | "return", ..) => Input::Enter,
        ("esc" | "escape", ..) => Input::Esc,
        ("space", ..) => Input::Char(' '),
        ("tab", ..) => Input::Tab,
        ("backtab" | "shift-tab", ..) => Input::BackTab,
        ("backspace", ..) => Input::Backspace,
        ("delete", ..) => Input::Delete,
        ("home", ..) => Input::Home,
        ("end", ..) => Input::End,
        ("pageup", ..) => Input::PageUp,
        ("pagedown", ..) => Input::PageDown,
        _ => {
            return Err(Refusal::new(format!(
                "{name} isn't a key. Write one character, or Up, Down, Left, Right, Enter, Esc, \
                 Space, Tab, BackTab, Backspace, Delete, Home, End, PageUp, PageDown, F1 or Ctrl-W."
            )));
        }
    })
}
