//! Card games that are written as short TOML files. Each kind of file is one [`RuleGame`].

mod fault;
mod guide;
mod scoring;
mod shared;
mod trial;
mod values;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::de::{DeTable, Deserializer};

pub use self::fault::{Fault, Guide};
pub use self::guide::commented;
pub use self::scoring::{End, HANDS, PRESETS, SHEET, ScoreSheet, Winner};
pub use self::shared::SharedRules;
pub use self::trial::{Findings, try_out};
pub use self::values::{NamedCards, OneOrMore, by_card};
use super::CardGame;
use crate::engine::grammar::count;
use crate::engine::text::printable;
use crate::engine::{Choices, Failure, Progress, Secrets};
use crate::playable::{Info, RULE_FILE, Ranking, Seating};

/// The most bytes in a rule file without its comments. It must fit in a message to a server.
pub const RULES_LIMIT: usize = 2000;
/// The same with them.
const FILE_LIMIT: usize = 64 << 10;
const FORMAT: u32 = 1;

/// A kind of rule file.
pub trait RuleGame: CardGame {
    /// What a file of this kind says for `kind`.
    const KIND: &str;
    /// Every key that such a file may have, for `arcade rules new`. Those outside tables come first.
    const GUIDE: &[Guide];

    fn describe(text: &str) -> Result<Description, Fault>;

    /// Plays the game, to find out what its author will want to know.
    fn examine(
        choices: &Choices,
        seating: &Seating,
        progress: &Progress,
    ) -> Result<Findings, Failure> {
        try_out::<Self>(choices, seating, progress)
    }
}

/// What the rules of a file mean for the arcade.
pub struct Description {
    /// In paragraphs, for the help page.
    pub rules: String,
    pub seating: Seating,
    pub ranking: Ranking,
    pub secrets: Secrets,
}

/// What every rule file starts with.
#[derive(Deserialize)]
pub struct Heading {
    pub kind: String,
    pub name: String,
    #[serde(default)]
    pub about: String,
    #[serde(default)]
    pub time: String,
    /// How these rules stand to others of the name.
    #[serde(default)]
    pub variant: String,
    #[serde(default)]
    format: u32,
}

impl Heading {
    const KEYS: [&str; 6] = ["kind", "name", "about", "time", "variant", "format"];

    pub fn read(text: &str) -> Result<Self, Fault> {
        if text.len() > FILE_LIMIT {
            return Err(Fault::new(
                "",
                "the file is over 64 KiB",
                "A rule file needs only a few lines.",
            ));
        }
        let mut heading: Self =
            toml::from_str(text).map_err(|error| Fault::of_toml(text, &error, &[]))?;
        for words in
            [&mut heading.name, &mut heading.about, &mut heading.time, &mut heading.variant]
        {
            *words = printable(words).split_whitespace().collect::<Vec<_>>().join(" ");
        }
        if heading.format > FORMAT {
            return Err(Fault::new(
                "format",
                "this format is from a newer arcade",
                "Upgrade the arcade.",
            ));
        }
        check_words("name", &heading.name, 21, 1)?;
        check_words("about", &heading.about, Info::WIDTH, 2)?;
        check_words("time", &heading.time, 10, 1)?;
        check_words("variant", &heading.variant, 76, 5)?;
        if heading.name.is_empty() {
            return Err(Fault::new("name", "the name is empty", "Write what the game is called."));
        }
        Ok(heading)
    }
}

fn check_words(key: &'static str, words: &str, columns: u16, rows: usize) -> Result<(), Fault> {
    if textwrap::wrap(words, usize::from(columns)).len() > rows {
        let room = count(rows, "line");
        let fix = format!("The menu has room for {room} of {columns} characters. Shorten it.");
        return Err(Fault::new(key, format!("{key} is too long"), fix));
    }
    Ok(())
}

/// All of a file but its heading.
pub fn body<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    body_without(text, &[])
}

/// The same less these keys, which are read elsewhere.
fn body_without<T: DeserializeOwned>(text: &str, keys: &[&str]) -> Result<T, Fault> {
    let fault = |error| Fault::of_toml(text, &error, keys);
    let mut table = DeTable::parse(text).map_err(fault)?;
    for key in Heading::KEYS.iter().chain(keys) {
        table.get_mut().remove(*key);
    }
    T::deserialize(Deserializer::from(table)).map_err(fault)
}

/// A file without its comments and layout, as records and the wire carry it.
pub fn compact(text: &str) -> Result<String, Fault> {
    let table: toml::Table = text.parse().map_err(|error| Fault::of_toml(text, &error, &[]))?;
    let compact = table.to_string();
    if compact.len() > RULES_LIMIT {
        let problem = format!("the rules take over {RULES_LIMIT} bytes, even without comments");
        return Err(Fault::new("", problem, "Name cards in groups, as in hearts or courts."));
    }
    Ok(compact)
}

/// Joins the sentences that apply, for a help page.
pub fn paragraphs<const N: usize>(paragraphs: [Vec<Option<String>>; N]) -> String {
    let join = |sentences: Vec<Option<String>>| {
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    };
    let paragraphs = paragraphs.into_iter().map(join).filter(|paragraph| !paragraph.is_empty());
    paragraphs.collect::<Vec<_>>().join("\n\n")
}

/// Reads the rule file that a game's setup carries.
pub fn of_setup<T>(choices: &Choices, read: fn(&str) -> Result<T, Fault>) -> Result<T, Failure> {
    let unusable = |fault: Fault| Failure::Unusable(format!("In the rules, {}.", fault.problem));
    read(choices.get(RULE_FILE)).map_err(unusable)
}
