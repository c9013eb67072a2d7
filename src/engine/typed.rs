//! A line as it arrives from a player, a script or a bot, made ready to be read.

use super::text::narrowed;
use super::{Refusal, TooLong};

pub const TOO_LONG: &str = "A line can be at most 4 KiB. Type a shorter one.";

/// `None` for a line that is only a comment. One at the end of a line is still there.
pub fn tidied(line: Result<Vec<u8>, TooLong>) -> Option<Result<String, Refusal>> {
    let Ok(line) = line else { return Some(Err(Refusal::new(TOO_LONG))) };
    let spaced = String::from_utf8_lossy(&line).replace(char::is_whitespace, " ");
    let line = spaced.trim_matches([' ', '\u{feff}']);
    let is_text = |glyph: char| !glyph.is_control() && glyph != char::REPLACEMENT_CHARACTER;
    match before_comment(line) {
        _ if line.starts_with('#') => None,
        words if words.chars().all(is_text) => Some(Ok(line.to_owned())),
        _ => Some(Err(Refusal::new("That line isn't text. Type plain words, in UTF-8; try help."))),
    }
}

/// Whether an answer to a question is really a request to leave.
pub fn is_quit(line: &str) -> bool {
    matches!(narrowed(line).to_lowercase().trim().trim_end_matches(['.', '!']), "quit" | "exit")
}

/// A `#` after a space starts a comment, but not as in "game #2.toml", nor within quotes.
pub fn before_comment(line: &str) -> &str {
    let starts_one = |&at: &usize| {
        !line[at + 2..].starts_with(char::is_numeric)
            && line[..at].matches('"').count().is_multiple_of(2)
    };
    line.match_indices(" #")
        .map(|(at, _)| at)
        .find(starts_one)
        .map_or(line, |at| line[..at].trim_end())
}
