//! What the command line and the environment ask of a visit.

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use crate::art::{Depth, Glyphs, Palette, Theme};
use crate::engine::{Level, Player, Seed};
use crate::net::Venue;
use crate::store::settings::{Preference, Settings};

/// The flags that many commands share.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub seed: Option<Seed>,
    pub players: Option<Vec<Player>>,
    pub level: Option<Level>,
    pub name: Option<String>,
    pub record: Option<PathBuf>,
    pub venue: Venue,
    pub plain: bool,
    pub json: bool,
    pub strict: bool,
    pub no_art: bool,
    pub ascii: bool,
    pub deck: Option<String>,
    pub colouring: Colouring,
}

/// The value of `--color`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colouring {
    #[default]
    Auto,
    Always,
    Never,
}

/// What the streams and the environment say of the terminal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surroundings {
    /// There is no person at a terminal, so output may depend on nothing but flags and input.
    pub piped: bool,
    /// Standard output is a terminal that understands escape codes.
    pub capable: bool,
    pub no_colour: bool,
    pub needs_ascii: bool,
    pub depth: Depth,
}

impl Surroundings {
    /// For play, where it is the input that makes a pipe.
    pub fn of_play() -> Self {
        Self::detect(!io::stdin().is_terminal())
    }

    /// For a command that reads nothing and only prints.
    pub fn of_printing() -> Self {
        Self::detect(!io::stdout().is_terminal())
    }

    fn detect(piped: bool) -> Self {
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let term = variable("TERM").unwrap_or_default();
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(variable);
        let is_utf8 =
            locale.is_some_and(|name| name.to_lowercase().replace('-', "").contains("utf8"));
        let is_basic = matches!(&*term, "linux" | "ansi") || term.starts_with("vt");
        Self {
            piped,
            capable: io::stdout().is_terminal() && term != "dumb",
            no_colour: variable("NO_COLOR").is_some(),
            needs_ascii: !piped && (term == "linux" || !is_utf8),
            depth: if is_basic { Depth::Basic } else { Depth::Indexed },
        }
    }

    /// Flags come first, then the settings, then what the terminal seems able to do.
    pub fn theme(self, options: &Options, settings: &Settings) -> Theme {
        let ascii = options.ascii || settings.switch(Preference::Ascii).unwrap_or(self.needs_ascii);
        let palette = match (options.colouring, settings.get(Preference::Theme)) {
            (Colouring::Never, _) | (Colouring::Auto, "no-colour") => Palette::NoColour,
            (Colouring::Auto, _) if self.no_colour || !self.capable => Palette::NoColour,
            (_, "colour-blind") => Palette::ColourBlind,
            _ => Palette::Default,
        };
        let glyphs = if ascii { Glyphs::Ascii } else { Glyphs::Unicode };
        Theme { glyphs, palette, depth: self.depth }
    }

    /// The width to print in.
    pub fn columns(self) -> u16 {
        let window =
            (!self.piped && io::stdout().is_terminal()).then(crossterm::terminal::window_size);
        window
            .and_then(Result::ok)
            .map(|size| size.columns)
            .filter(|&columns| columns > 0)
            .unwrap_or(80)
    }
}
