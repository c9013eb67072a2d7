//! What the command line and the environment ask of a visit.

use std::env;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use crate::art::{Depth, Glyphs, Palette, Theme};
use crate::driver::Entrant;
use crate::engine::{Level, Player, Seed};
use crate::net::Venue;
use crate::net::wire::Terms;
use crate::store::settings::{Preference, Settings};

/// The flags that many commands share.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub seed: Option<Seed>,
    /// The value of `--players`.
    pub entrants: Option<Vec<Entrant>>,
    /// For each move of an outside bot.
    pub move_time: Duration,
    pub level: Option<Level>,
    pub name: Option<String>,
    /// Of the people at this keyboard, in the order of their seats; empty for one who gave none.
    pub names: Vec<String>,
    pub record: Option<PathBuf>,
    pub script: Option<PathBuf>,
    pub venue: Venue,
    /// For a table that this player opens.
    pub terms: Terms,
    pub plain: bool,
    pub json: bool,
    pub strict: bool,
    pub no_art: bool,
    pub ascii: bool,
    pub deck: Option<String>,
    pub colouring: Colouring,
}

impl Options {
    pub fn players(&self) -> Option<Vec<Player>> {
        Some(self.entrants.as_ref()?.iter().map(Entrant::player).collect())
    }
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
        let is_utf8 = locale.is_some_and(|name| is_utf8(&name));
        let is_dec =
            term.strip_prefix("vt").is_some_and(|model| model.starts_with(char::is_numeric));
        let has_few = ["-color", "-8color", "-16color"].iter().any(|end| term.ends_with(end));
        let is_basic = matches!(&*term, "linux" | "ansi") || is_dec || has_few;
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

/// A locale that names no encoding has UTF-8, unless it is old enough to have had another.
fn is_utf8(locale: &str) -> bool {
    const OLD_LANGUAGES: &str = "aa af an ar ast be bg br bs ca cs cy da de el en es et eu fi fo fr \
        ga gd gl gv he hr hsb hu id is it ja ka kk kl ko ku kw lg lt lv mg mi mk ms mt nb nl nn oc om \
        pl pt ro ru sk sl so sq st sv tg th tl tr uk uz wa xh yi zh zu";
    const NEWER: &str = "aa_ER aa_ET ar_IN ar_SS be_BY@latin ca_ES@valencia en_AG en_IL en_IN en_NG \
        en_ZM es_CU nl_AW om_ET so_ET sq_MK uz_UZ@cyrillic";
    let is_among = |names: &str, name| names.split(' ').any(|listed| listed == name);
    match locale.split_once('_') {
        Some((language, _)) if !locale.contains('.') => {
            !is_among(OLD_LANGUAGES, language) || is_among(NEWER, locale)
        }
        _ => locale.to_lowercase().replace('-', "").contains("utf8"),
    }
}

#[test]
fn a_locale_has_the_encoding_that_the_c_library_gives_it() {
    assert!(
        ["en_IN", "hi_IN", "vi_VN", "sr_RS@latin", "C.utf8", "en_US.UTF-8"]
            .into_iter()
            .all(is_utf8)
    );
    assert!(
        !["C", "POSIX", "en_US", "de_DE@euro", "ru_RU.KOI8-R", "hi_IN.ISCII"]
            .into_iter()
            .any(is_utf8)
    );
}
