//! Whether a move is made, or asked about first. No typed action becomes a move but by way of this.
//!
//! The rule is a list of what is allowed. A move that can't be taken back is made only if each word of
//! the line was used by the action's frame or phrase, or is one of the courtesies in `english.toml`.

use super::meaning::{Meaning, Move};
use super::situation::Situation;
use crate::games::jacques::language::{Action, Class, Command, Word, WordSet};
use crate::games::jacques::story::Leads;

/// Everywhere else in the arcade this means quit.
const EXIT: &str = "exit";

pub enum Verdict {
    Make,
    /// Make it, and say how the line was taken.
    Announce,
    Ask,
}

/// What there is against a move, outside the words of its own action.
#[derive(Clone, Copy, Default)]
pub struct Doubts {
    /// The line has words that belong to no command.
    pub has_aside: bool,
    pub has_slip: bool,
    /// The step before it in the same line came to nothing.
    pub follows_a_failure: bool,
}

/// Whether each of an action's words is used or is a courtesy.
pub fn is_accounted_for(action: &Action, used: WordSet) -> bool {
    let is_allowed = |word: &Word| used.has(word) || word.is_any(&[Class::Courtesy, Class::Stop]);
    used == WordSet::ALL || action.words.iter().all(is_allowed)
}

pub fn judge(found: Move, action: &Action, doubts: Doubts, here: &Situation) -> Verdict {
    let is_guess = found.is_guess || doubts.has_slip;
    let is_plain = is_accounted_for(action, found.used) && !doubts.has_aside;
    let is_offhand = doubts.follows_a_failure
        || action.words.iter().all(|word| word.text == EXIT)
            && !here.phrases().any(|own| own.text == EXIT);
    let is_fatal = || matches!(here.story.follow(here.at, found.choice).1, Leads::Death(_));
    if is_plain && !is_guess && !(is_offhand && is_fatal()) {
        return Verdict::Make;
    }
    match (here.story.is_harmless(here.at, found.choice), is_guess) {
        (true, true) => Verdict::Announce,
        (true, false) => Verdict::Make,
        (false, _) => Verdict::Ask,
    }
}

/// A command that changes the game is explained, not obeyed, if it was only asked about.
pub fn explained(command: Command) -> Meaning {
    Meaning::Stock(String::from(match command {
        Command::Quit => "To stop playing, type quit.",
        Command::Restart => "To begin again, type restart.",
        Command::Restore => "To go back to a saved game, type restore and the file's name.",
        Command::Undo => "To take back a move, type undo.",
        Command::Redo => "To play an undone move again, type redo.",
        _ => return Meaning::Command(command),
    }))
}
