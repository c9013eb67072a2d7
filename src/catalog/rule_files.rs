//! Games that come from rule files: those that are built in, the player's own, and any that a
//! record or a peer brings.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, PoisonError};

use crate::cards::Cards;
use crate::cards::rule_file::{self, Description, Fault, Findings, Guide, Heading, RuleGame};
use crate::engine::grammar::list;
use crate::engine::{Choices, Failure, Progress, files};
use crate::games::shedding::Shedding;
use crate::games::solitaire::Solitaire;
use crate::games::tricks::Tricks;
use crate::playable::{AnyGame, Info, Seating};
use crate::store::Home;

/// The name and bytes of every file in `rules/`.
const BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));
const ORDER: &str = include_str!("../../rules/order.txt");

/// A game is kept for as long as the program runs, in about 4 KiB, so a server takes only so many.
const MOST_GAMES: usize = 10_000;
const LONGEST_ID: usize = 32;

/// A kind of rule file, whichever its type.
pub struct Kind {
    pub name: &'static str,
    /// What every game of the kind has in common.
    pub game: AnyGame,
    pub guide: &'static [Guide],
    pub examine: fn(&Choices, &Seating, &Progress) -> Result<Findings, Failure>,
    describe: fn(&str) -> Result<Description, Fault>,
}

pub static KINDS: [Kind; 3] =
    [Kind::of::<Solitaire>(), Kind::of::<Tricks>(), Kind::of::<Shedding>()];

impl Kind {
    const fn of<G: RuleGame>() -> Self {
        let game = AnyGame::of::<Cards<G>>();
        Self { name: G::KIND, game, guide: G::GUIDE, examine: G::examine, describe: G::describe }
    }

    pub fn of_text(text: &str) -> Result<&'static Self, Fault> {
        let name = Heading::read(text)?.kind;
        KINDS.iter().find(|kind| kind.name.eq_ignore_ascii_case(&name)).ok_or_else(|| {
            let kinds = list(KINDS.iter().map(|kind| format!("\"{}\"", kind.name)), "or");
            Fault::new("kind", format!("there is no kind \"{name}\""), format!("Write {kinds}."))
        })
    }
}

/// The same id and rules always give the same game.
pub fn from_text(id: &str, text: &str) -> Result<&'static AnyGame, Fault> {
    static MADE: Mutex<BTreeMap<(String, String), &'static AnyGame>> = Mutex::new(BTreeMap::new());
    let kind = Kind::of_text(text)?;
    let (heading, description) = (
        Heading::read(text)?,
        (kind.describe)(text).map_err(|fault| fault.with_guide(kind.guide))?,
    );
    let key = (id.to_owned(), rule_file::compact(text)?);
    let mut made = MADE.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(game) = made.get(&key) {
        return Ok(game);
    }
    let (problem, fix) = ("this arcade has been given too many rule files", "Start it again.");
    Fault::unless(made.len() < MOST_GAMES, "", problem, fix)?;
    let usual = kind.game.info;
    let info = Info {
        id: id.to_owned().leak(),
        name: heading.name.leak(),
        blurb: heading.about.leak(),
        playing_time: if heading.time.is_empty() {
            usual.playing_time
        } else {
            heading.time.leak()
        },
        rules: format!("{}\n\n{}", description.rules, heading.variant).leak().trim_end(),
        seating: description.seating,
        ranking: description.ranking,
        ..usual.clone()
    };
    let mut game = kind.game.clone();
    (game.info, game.secrets) = (Box::leak(Box::new(info)), description.secrets);
    game.rule_file = Some(key.1.clone().leak());
    Ok(made.entry(key).or_insert(Box::leak(Box::new(game))))
}

/// An id names save files, so it keeps to small letters, digits and hyphens.
pub fn id_from(name: &str) -> String {
    let name = deunicode::deunicode(name).to_lowercase();
    let words =
        name.split(|glyph: char| !glyph.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let id: String = words.collect::<Vec<_>>().join("-").chars().take(LONGEST_ID).collect();
    if id.is_empty() { "game".to_owned() } else { id.trim_end_matches('-').to_owned() }
}

/// The text of a built-in file.
pub fn built_in_text(id: &str) -> Option<String> {
    let (_, bytes) = BUILT_IN.iter().find(|(name, _)| name.eq_ignore_ascii_case(id))?;
    files::text_of(Path::new(id), bytes).ok()
}

/// In the order of their shelves. A test sees to it that none is left out for a fault.
pub fn built_in() -> &'static [&'static AnyGame] {
    static GAMES: LazyLock<Vec<&AnyGame>> = LazyLock::new(|| {
        let game = |(id, _): &(&str, _)| from_text(id, &built_in_text(id)?).ok();
        let mut games: Vec<_> = BUILT_IN.iter().filter_map(game).collect();
        games.sort_by_key(|game| {
            ORDER.lines().position(|id| id == game.info.id).unwrap_or(usize::MAX)
        });
        games
    });
    &GAMES
}

/// The rule files in the player's folder, each with the name that it goes by.
pub fn own_files(home: &Home) -> Vec<(String, PathBuf)> {
    let paths = fs::read_dir(&home.rules).into_iter().flatten().flatten().map(|entry| entry.path());
    let named = |path: PathBuf| {
        let name = path.file_stem()?.to_str().filter(|name| !name.starts_with('.'))?;
        let id = super::own_id(name);
        path.extension()?.eq_ignore_ascii_case("toml").then_some((id, path))
    };
    let mut files: Vec<_> = paths.filter_map(named).collect();
    files.sort();
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_in_the_rules_folder_is_sound_and_short() {
        for (id, _) in BUILT_IN {
            let text = built_in_text(id).unwrap();
            if let Err(fault) = from_text(id, &text) {
                panic!("{}", fault.in_full(Path::new(id), &text));
            }
            assert!(text.lines().count() <= 70, "{id}");
        }
        assert_eq!(built_in().len(), BUILT_IN.len());
    }

    #[test]
    fn a_commented_copy_has_the_same_rules() {
        for game in built_in() {
            let text = built_in_text(game.info.id).unwrap();
            let copy = rule_file::commented(&text, Kind::of_text(&text).unwrap().guide);
            assert_eq!(from_text("copy", &copy).unwrap().info.rules, game.info.rules);
        }
    }

    #[test]
    fn any_name_makes_an_id_that_is_safe_in_a_path() {
        assert_eq!(
            ["My Game (2)", "../x", "Ünï", "猫", "..."].map(id_from),
            ["my-game-2", "x", "uni", "mao", "game"]
        );
    }
}
