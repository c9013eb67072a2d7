//! The player's preferences, in a file meant to be edited by hand.
//!
//! It is read and changed a line at a time. So one bad line spoils no other, and the settings
//! screen leaves comments and lines that it doesn't know exactly as they were.

use std::io::Write;
use std::path::{Path, PathBuf};

use toml::Value;

use super::{Home, Notices, wait_for_turn, write_atomically};
use crate::engine::grammar::list;
use crate::engine::text::player_name;
use crate::engine::{Failure, files};

const FORMAT: i64 = 1;

/// One line of the settings file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preference {
    Theme,
    Ascii,
    Mouse,
    StoryClicks,
    Animation,
    Pace,
    AutoThrow,
    AutoMove,
    Sound,
    Deck,
    Name,
}

impl Preference {
    pub const ALL: [Self; 11] = [
        Self::Theme,
        Self::Ascii,
        Self::Mouse,
        Self::StoryClicks,
        Self::Animation,
        Self::Pace,
        Self::AutoThrow,
        Self::AutoMove,
        Self::Sound,
        Self::Deck,
        Self::Name,
    ];

    pub const fn key(self) -> &'static str {
        [
            "theme",
            "ascii",
            "mouse",
            "story-clicks",
            "animation",
            "pace",
            "auto-throw",
            "auto-move",
            "sound",
            "deck",
            "name",
        ][self as usize]
    }

    /// The first is the default. A name has none: it is any text. A deck may also be a folder.
    pub const fn values(self) -> &'static [&'static str] {
        match self {
            Self::Theme => &["default", "colour-blind", "no-colour"],
            Self::Ascii | Self::Sound => &["auto", "on", "off"],
            Self::Mouse | Self::Animation | Self::AutoThrow | Self::AutoMove => &["on", "off"],
            Self::StoryClicks => &["off", "on"],
            Self::Pace => &["normal", "fast", "slow"],
            Self::Deck => &["english", "simple"],
            Self::Name => &[],
        }
    }

    /// The preference with this key and the value as it is stored, or what is wrong with either.
    pub fn read(key: &str, value: &Value) -> Result<(Self, String), String> {
        let unknown = || {
            format!("there is no setting \"{key}\", only {}", list(Self::ALL.map(Self::key), "and"))
        };
        let preference =
            Self::ALL.into_iter().find(|known| known.key() == key).ok_or_else(unknown)?;
        Ok((preference, preference.check(value)?))
    }

    fn check(self, value: &Value) -> Result<String, String> {
        let text = match value {
            Value::String(text) => text,
            Value::Boolean(true) if !matches!(self, Self::Deck | Self::Name) => "on",
            Value::Boolean(false) if !matches!(self, Self::Deck | Self::Name) => "off",
            _ => return Err(format!("{} needs a value in quotes", self.key())),
        };
        if self == Self::Name {
            return player_name(text)
                .map_err(|why| why.to_string().replace('.', "").to_lowercase());
        }
        if self == Self::Deck && !text.trim().is_empty() {
            return Ok(text.trim().to_owned());
        }
        let spelt = text.trim().to_lowercase().replace("color", "colour");
        let wrong = || format!("{} must be {}", self.key(), list(self.values(), "or"));
        self.values().contains(&&*spelt).then_some(spelt).ok_or_else(wrong)
    }
}

/// The value of each preference.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings([Option<String>; Preference::ALL.len()]);

impl Settings {
    pub fn path(home: &Home) -> PathBuf {
        home.config.join("settings.toml")
    }

    pub fn load(home: &Home, notices: &Notices) -> Self {
        let path = Self::path(home);
        let mut settings = Self::default();
        let text = read(&path).unwrap_or_else(|trouble| {
            notices.add(format!("{trouble}. It is kept as it is, and the defaults are used."));
            String::new()
        });
        let troubles = text.lines().zip(1..).filter_map(|(line, number)| {
            let cause = settings.apply(line).err()?;
            Some(format!("{}. That line is ignored.", files::unusable_line(&path, number, cause)))
        });
        // A file of something else altogether shouldn't bury the screen in warnings.
        troubles.collect::<Vec<_>>().into_iter().take(5).for_each(|trouble| notices.add(trouble));
        settings
    }

    pub fn get(&self, preference: Preference) -> &str {
        let default = preference.values().first().copied();
        self.0[preference as usize].as_deref().or(default).unwrap_or_default()
    }

    /// `None` while it is left to the arcade to decide.
    pub fn switch(&self, preference: Preference) -> Option<bool> {
        match self.get(preference) {
            "on" => Some(true),
            "off" => Some(false),
            _ => None,
        }
    }

    pub fn set(&mut self, preference: Preference, value: &str) {
        self.0[preference as usize] = Some(value.to_owned());
    }

    fn apply(&mut self, line: &str) -> Result<(), String> {
        let Some((key, value)) = assignment(line)? else { return Ok(()) };
        if key != "format" {
            let (preference, value) = Preference::read(&key, &value)?;
            self.set(preference, &value);
        }
        Ok(())
    }
}

/// Writes one preference into the file, leaving every other line alone.
pub fn store(home: &Home, preference: Preference, value: &str) -> Result<(), Failure> {
    let path = Settings::path(home);
    let _turn = wait_for_turn(&path)?;
    // A file that can't be read was reported as it was loaded, and must not be overwritten.
    let Ok(text) = read(&path) else { return Ok(()) };
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    if lines.is_empty() {
        lines.push(format!("format = {FORMAT}"));
    }
    let sets_it = |line: &&mut String| matches!(assignment(line), Ok(Some((key, _))) if key == preference.key());
    let new = format!("{} = {}", preference.key(), Value::from(value));
    match lines.iter_mut().rfind(sets_it) {
        Some(line) => *line = format!("{new}{}", comment(line)),
        None => lines.push(new),
    }
    write_atomically(&path, |file| writeln!(file, "{}", lines.join("\n")))
}

fn read(path: &Path) -> Result<String, Failure> {
    let text = if path.exists() { files::read_text(path)? } else { String::new() };
    let format = |line: &str| match assignment(line) {
        Ok(Some((key, Value::Integer(format)))) if key == "format" => Some(format),
        _ => None,
    };
    match text.lines().find_map(format).filter(|&format| format > FORMAT) {
        Some(newer) => {
            Err(files::unusable(path, format!("it has format {newer}, from a newer arcade")))
        }
        None => Ok(text),
    }
}

/// `None` for a comment or an empty line.
fn assignment(line: &str) -> Result<Option<(String, Value)>, String> {
    let table: toml::Table = line.parse().map_err(|_| {
        format!("this isn't of the form key = \"value\"{}", files::look_alike(line))
    })?;
    Ok(table.into_iter().next().map(|(key, value)| (key.to_lowercase(), value)))
}

/// What follows the value on a line: a `#` starts it only if the line is whole without it.
fn comment(line: &str) -> &str {
    let mut starts = line.match_indices('#').map(|(at, _)| line[..at].trim_end());
    starts.find(|before| assignment(before).is_ok()).map_or("", |before| &line[before.len()..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn home_with(text: &str) -> (tempfile::TempDir, Home) {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::under(folder.path());
        write_atomically(&Settings::path(&home), |file| write!(file, "{text}")).unwrap();
        (folder, home)
    }

    #[test]
    fn a_bad_line_is_named_and_the_rest_applies() {
        let (_folder, home) =
            home_with("mouse = false\ntheme = dark\nvolume = 3\nsound = 'loud'\nname = 'Ada'");
        let notices = Notices::default();
        let settings = Settings::load(&home, &notices);
        assert_eq!(settings.switch(Preference::Mouse), Some(false));
        assert_eq!(settings.get(Preference::Name), "Ada");
        assert_eq!(settings.get(Preference::Theme), "default");
        let told = notices.take();
        assert!(told[0].contains("line 2: this isn't of the form"));
        assert!(told[1].contains("line 3: there is no setting \"volume\""));
        assert!(told[2].contains("line 4: sound must be auto, on or off"));
    }

    #[test]
    fn storing_keeps_comments_and_unknown_lines() {
        let (_folder, home) = home_with("# mine\nname = \"#1\"  # me\nvolume = 3\n");
        store(&home, Preference::Name, "Ada").unwrap();
        store(&home, Preference::Mouse, "off").unwrap();
        let text = std::fs::read_to_string(Settings::path(&home)).unwrap();
        assert_eq!(text, "# mine\nname = \"Ada\"  # me\nvolume = 3\nmouse = \"off\"\n");
    }

    #[test]
    fn a_newer_file_is_never_written() {
        let (_folder, home) = home_with("format = 2\n");
        store(&home, Preference::Mouse, "off").unwrap();
        assert_eq!(std::fs::read_to_string(Settings::path(&home)).unwrap(), "format = 2\n");
    }
}
