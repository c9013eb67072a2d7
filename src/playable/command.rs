//! A command is declared once. The footer, `help` and `options` are all made from that.

use std::fmt;

use crate::art::Input;

/// Something that a player can type, or press a key for, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Command {
    /// The line to type, with anything to fill in in capitals. Empty if there is only a key.
    pub typed: &'static str,
    pub key: Option<Key>,
    /// A word or two for the footer.
    pub label: &'static str,
    /// A phrase for the help.
    pub help: &'static str,
    /// It is a move, so `options` lists it only while it is legal.
    pub is_move: bool,
}

impl Command {
    pub const fn typed(typed: &'static str, help: &'static str) -> Self {
        Self { typed, key: None, label: "", help, is_move: false }
    }

    pub const fn play(typed: &'static str, help: &'static str) -> Self {
        Self { is_move: true, ..Self::typed(typed, help) }
    }

    pub const fn keyed(key: Key, label: &'static str, help: &'static str) -> Self {
        Self::typed("", help).on(key, label)
    }

    /// Gives a typed command a key. Unless the screen takes the key for itself, the key types the
    /// line.
    pub const fn on(self, key: Key, label: &'static str) -> Self {
        Self { key: Some(key), label, ..self }
    }

    /// The line that `input` types, if it is this command's key and there is nothing to fill in.
    pub fn line_for(&self, input: &Input) -> Option<&'static str> {
        let is_whole = !self.typed.is_empty() && !self.typed.contains(char::is_uppercase);
        (is_whole && self.is_pressed(input)).then_some(self.typed)
    }

    pub fn is_pressed(&self, input: &Input) -> bool {
        self.key.and_then(Key::input).as_ref() == Some(input)
    }
}

/// A key as the footer and the help name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Arrows,
    Pages,
    Enter,
    Space,
    Tab,
    Esc,
    Function(u8),
    /// The frame uses `?`, `:`, `p`, `m`, `q` and `hjkl`; hint is `i`, undo `u` and redo `r`.
    Char(char),
}

impl Key {
    /// What a click on this key in the footer does.
    pub fn input(self) -> Option<Input> {
        match self {
            Self::Arrows | Self::Pages => None,
            Self::Enter => Some(Input::Enter),
            Self::Space => Some(Input::Char(' ')),
            Self::Tab => Some(Input::Tab),
            Self::Esc => Some(Input::Esc),
            Self::Function(number) => Some(Input::Function(number)),
            Self::Char(glyph) => Some(Input::Char(glyph)),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Arrows => f.write_str("Arrows"),
            Self::Pages => f.write_str("PgUp/PgDn"),
            Self::Enter => f.write_str("Enter"),
            Self::Space => f.write_str("Space"),
            Self::Tab => f.write_str("Tab"),
            Self::Esc => f.write_str("Esc"),
            Self::Function(number) => write!(f, "F{number}"),
            Self::Char(glyph) => write!(f, "{glyph}"),
        }
    }
}

pub const HINT: Command = Command::typed("hint", "ask for a hint").on(Key::Char('i'), "hint");
pub const UNDO: Command = Command::typed("undo", "take back a move").on(Key::Char('u'), "undo");
pub const REDO: Command =
    Command::typed("redo", "play an undone move again").on(Key::Char('r'), "redo");
pub const HELP: Command = Command::typed("help", "list the commands").on(Key::Char('?'), "help");
pub const PAUSE: Command = Command::keyed(Key::Char('p'), "pause", "pause (Esc does too)");
pub const TYPE: Command = Command::keyed(Key::Char(':'), "type", "type a command");
pub const SOUND: Command = Command::keyed(Key::Char('m'), "sound", "turn the sound on or off");
pub const RESIGN: Command = Command::typed("resign", "give up this game");
pub const SAVE: Command =
    Command::typed("save FILE", "write the game to a file, to resume or replay");
pub const RESTORE: Command =
    Command::typed("restore [FILE]", "go back to the last save, or to a file");
pub const TRANSCRIPT: Command =
    Command::typed("transcript FILE", "write all that follows to a file, until transcript off");
pub const RESTART: Command = Command::typed("restart [SEED]", "begin again, or deal that seed");
pub const SOLVE: Command = Command::typed("solve", "watch the solution from here, for no score")
    .on(Key::Char('s'), "solve");

pub const RULES: Command = Command::typed("rules", "explain the game");

/// The commands that every game has, in the order of the help.
pub const SHARED: [Command; 17] = [
    HINT,
    Command::typed("look", "show how things stand"),
    Command::typed("options", "list the moves that are open now"),
    UNDO,
    REDO,
    RESIGN,
    RULES,
    HELP,
    SAVE,
    RESTORE,
    TRANSCRIPT,
    RESTART,
    Command::typed("menu", "go to the menu"),
    Command::typed("quit", "leave the arcade"),
    TYPE,
    PAUSE,
    SOUND,
];
