//! Reasons outside a sentence's own words to hold back from what it asks.

use super::meaning::Meaning;
use super::reading::Reading;
use super::situation::Situation;
use crate::games::jacques::language::{Command, Mood};
use crate::games::jacques::story::Leads;

/// `follows_a_failure` if the step before it in the same line came to nothing.
pub fn cautious(reading: Reading, follows_a_failure: bool, here: &Situation) -> Reading {
    let mood = reading.deed.as_ref().map(|deed| deed.mood());
    let is_unsure =
        reading.slip.is_some() || matches!(mood, Some(Mood::Wondering | Mood::Question));
    let safer = match reading.meaning {
        Meaning::Choose(id) => {
            let is_fatal = matches!(here.story.follow(here.at, id).1, Leads::Death(_));
            let is_risky = is_fatal && (follows_a_failure || is_offhand(&reading, here));
            (is_risky || reading.slip.is_some()).then_some(Meaning::Guess(id))
        }
        Meaning::Command(command) if is_unsure => {
            how_to(command).map(|advice| Meaning::Stock(advice.into()))
        }
        _ => None,
    };
    Reading { meaning: safer.unwrap_or(reading.meaning), ..reading }
}

/// Whether a line that does ask for a death may have been meant otherwise. Everywhere else in the
/// arcade "exit" means quit, and "I want to leave" may be only a sigh.
fn is_offhand(reading: &Reading, here: &Situation) -> bool {
    let is_said = |text: &str| text.eq_ignore_ascii_case(&reading.text);
    let is_wish = reading.deed.as_ref().is_some_and(|deed| deed.sentence.is_wish);
    (is_said("exit") || is_wish) && !here.phrases().any(|own| is_said(&own.text))
}

/// A command that changes the game is explained, not obeyed, if it was only asked about.
fn how_to(command: Command) -> Option<&'static str> {
    match command {
        Command::Quit => Some("To stop playing, type quit."),
        Command::Restart => Some("To begin again, type restart."),
        Command::Restore => Some("To go back to a saved game, type restore and the file's name."),
        Command::Undo => Some("To take back a move, type undo."),
        Command::Redo => Some("To play an undone move again, type redo."),
        _ => None,
    }
}
