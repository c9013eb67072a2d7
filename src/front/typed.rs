//! A line as it arrives from a player, a script or a bot, made ready to be read.

use crate::cabinet::AnyGame;
use crate::catalog;
use crate::engine::grammar::list;
use crate::engine::text::narrowed;
use crate::engine::{Choices, Refusal, TooLong};

/// `None` for a line that is only a comment.
pub fn tidied(line: Result<Vec<u8>, TooLong>) -> Option<Result<String, Refusal>> {
    let Ok(line) = line else {
        return Some(Err(Refusal::new("A line can be at most 4 KiB. Type a shorter one.")));
    };
    let spaced = String::from_utf8_lossy(&line).replace(char::is_whitespace, " ");
    let line = spaced.trim_matches([' ', '\u{feff}']);
    let is_text = |glyph: char| !glyph.is_control() && glyph != char::REPLACEMENT_CHARACTER;
    match before_comment(line) {
        _ if line.starts_with('#') => None,
        line if line.chars().all(is_text) => Some(Ok(line.to_owned())),
        _ => Some(Err(Refusal::new("That line isn't text. Type plain words, in UTF-8; try help."))),
    }
}

/// Whether an answer to a question is really a wish to leave.
pub fn is_quit(line: &str) -> bool {
    matches!(narrowed(line).to_lowercase().trim().trim_end_matches(['.', '!']), "quit" | "exit")
}

/// The games that can be played over a network.
pub fn online_games() -> impl Iterator<Item = &'static AnyGame> {
    catalog::GAMES.iter().filter(|game| game.info.seating.plays_online())
}

/// One of those with any settings after it: `ur pieces 3`, or `ur --pieces=3` as for a shell.
pub fn online_game(text: &str) -> Result<(&'static AnyGame, Choices), Refusal> {
    let text = narrowed(text).to_lowercase().replace('=', " ");
    let mut words = text.split_whitespace().map(|word| word.trim_start_matches('-'));
    let id = words.next().unwrap_or_default();
    let game = online_games().find(|game| game.info.id == id).ok_or_else(|| {
        let ids = list(online_games().map(|game| game.info.id), "or");
        Refusal::new(format!("Name a game: {ids}. Settings may follow, as in: ur pieces 3"))
    })?;
    let (settings, mut choices) = (game.info.settings, Choices::default());
    while let Some(name) = words.next() {
        let setting = settings.iter().find(|setting| setting.name == name).ok_or_else(|| {
            let names = list(settings.iter().map(|setting| setting.name), "and");
            Refusal::new(format!("{} has no setting \"{name}\", only {names}.", game.info.name))
        })?;
        choices.set(name, setting.check(words.next().unwrap_or("on"))?);
    }
    Ok((game, choices))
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
