//! The one table of games. Nothing else in the arcade knows which games there are.

pub mod rule_files;

use std::path::Path;

use self::rule_files::KINDS;
use crate::cards::Cards;
use crate::engine::grammar::list;
use crate::engine::text::narrowed;
use crate::engine::{Choices, Failure, Refusal, files};
use crate::games;
use crate::playable::{AnyGame, Info, RULE_FILE, Seating};
use crate::store::Home;

/// What some tokens buy.
#[derive(Clone, Copy)]
pub enum Cabinet {
    Game(&'static AnyGame),
    Shelf(Shelf),
}

/// A family of card games, which takes in the player's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    ForOne,
    ForSeveral,
}

/// A cabinet's place in this list is the number of tokens it costs, so a new one goes at the end.
pub static CABINETS: &[Cabinet] = &[
    Cabinet::Game(&AnyGame::of::<games::slapjack::Slapjack>()),
    Cabinet::Game(&AnyGame::of::<games::jacques::Jacques>()),
    Cabinet::Game(&AnyGame::of::<games::pegs::Pegs>()),
    Cabinet::Game(&AnyGame::of::<games::sabre::Sabre>()),
    Cabinet::Game(&AnyGame::of::<games::ur::Ur>()),
    Cabinet::Game(&AnyGame::of::<games::enuk::Enuk>()),
    Cabinet::Shelf(Shelf::ForOne),
    Cabinet::Shelf(Shelf::ForSeveral),
];

/// Card games that are written in Rust. Each goes on its shelf, after those from rule files.
static CARD_GAMES: &[AnyGame] = &[AnyGame::of::<Cards<games::go_fish::GoFish>>()];

/// Another game's puzzles, which are reached from that game.
static PUZZLES: &[AnyGame] = &[AnyGame::of::<games::ur::puzzle::Round>()];

/// The games of the daily challenge, from Monday.
const WEEK: [&str; 7] = ["slapjack", "pegs", "sabre", "ur-puzzles", "enuk", "freecell", "hearts"];

/// The game whose puzzles are meant when none is named.
pub const USUAL_PUZZLES: &str = "ur";

/// Games that only the tests play.
static EXAMPLES: &[AnyGame] = &[
    #[cfg(test)]
    AnyGame::of::<games::noughts::Noughts>(),
];

impl Cabinet {
    /// What the menu shows of it.
    pub fn info(self) -> &'static Info {
        self.kind().info
    }

    /// Its game, or what those on its shelf have in common.
    pub fn kind(self) -> &'static AnyGame {
        match self {
            Self::Game(game) => game,
            Self::Shelf(Shelf::ForOne) => &KINDS[0].game,
            Self::Shelf(Shelf::ForSeveral) => &KINDS[1].game,
        }
    }

    /// Those that come with the arcade.
    pub fn games(self) -> Vec<&'static AnyGame> {
        match self {
            Self::Game(game) => vec![game],
            Self::Shelf(shelf) => {
                let all = rule_files::built_in().iter().copied().chain(CARD_GAMES);
                all.filter(|game| Shelf::of(game) == shelf).collect()
            }
        }
    }

    /// The one that its tokens start where nobody can be asked which.
    pub fn first_game(self) -> Result<&'static AnyGame, Failure> {
        self.games().first().copied().ok_or_else(|| Failure::Failed("That shelf is empty.".into()))
    }
}

impl Shelf {
    fn of(game: &AnyGame) -> Self {
        if game.info.seating == Seating::Alone { Self::ForOne } else { Self::ForSeveral }
    }

    /// With the player's own at the end.
    pub fn games(self, home: &Home) -> Vec<&'static AnyGame> {
        let own = own_games(home).filter(|game| Self::of(game) == self);
        Cabinet::Shelf(self).games().into_iter().chain(own).collect()
    }
}

/// Every game that comes with the arcade. The rule files are read only when they are reached.
pub fn games() -> impl Iterator<Item = &'static AnyGame> {
    CABINETS.iter().flat_map(|cabinet| cabinet.games()).chain(PUZZLES)
}

/// Those that have a cabinet to themselves.
pub fn main_games() -> impl Iterator<Item = &'static AnyGame> {
    CABINETS
        .iter()
        .filter_map(|cabinet| if let Cabinet::Game(game) = *cabinet { Some(game) } else { None })
}

/// The one whose trophies a game can earn. A player's own rules could make any of them easy.
pub fn cabinet_of(game: &AnyGame) -> Option<Cabinet> {
    let has_it = |cabinet: &Cabinet| cabinet.games().iter().any(|it| it.info.id == game.info.id);
    CABINETS.iter().copied().find(has_it).filter(|_| edition(game).is_none())
}

pub fn game_of_the_day(days_from_monday: usize) -> &'static AnyGame {
    find(WEEK[days_from_monday % WEEK.len()]).unwrap_or(&KINDS[0].game)
}

/// Those of the files in the player's folder that have no fault.
pub fn own_games(home: &Home) -> impl Iterator<Item = &'static AnyGame> + use<> {
    rule_files::own_files(home).into_iter().filter_map(|(_, path)| from_file(&path).ok())
}

/// The games written in Rust, and the first of each kind of rule file.
#[cfg(test)]
pub fn with_examples() -> impl Iterator<Item = &'static AnyGame> {
    let is_first_of_its_kind = |game: &&AnyGame| {
        let kind = |game: &AnyGame| {
            game.rule_file.map(|text| rule_files::Kind::of_text(text).unwrap().name)
        };
        let first = rule_files::built_in().iter().find(|other| kind(other) == kind(game));
        first.is_none_or(|first| first.info.id == game.info.id)
    };
    games().filter(is_first_of_its_kind).chain(EXAMPLES)
}

pub fn find(id: &str) -> Result<&'static AnyGame, Failure> {
    let unknown = || {
        let ids = list(games().map(|game| game.info.id), "and");
        Failure::Unusable(format!("There is no game \"{id}\". The games are {ids}."))
    };
    games().chain(EXAMPLES).find(|game| game.info.id.eq_ignore_ascii_case(id)).ok_or_else(unknown)
}

/// The same, or else one from the player's folder.
pub fn find_at(home: &Home, name: &str) -> Result<&'static AnyGame, Failure> {
    find(name).or_else(|unknown| {
        let is_named =
            |(id, _): &(String, _)| *id == rule_files::id_from(name) && !name.contains(['/', '.']);
        let own = rule_files::own_files(home).into_iter().find(is_named);
        own.map_or(Err(unknown), |(_, path)| from_file(&path))
    })
}

/// The game of a record, a table or a proposal, whose setup may bring its rules.
pub fn of_setup(id: &str, setup: &Choices) -> Result<&'static AnyGame, Failure> {
    let (known, text) = (find(id), setup.get(RULE_FILE));
    if text.is_empty() || known.as_ref().is_ok_and(|it| it.rule_file.is_none_or(|own| own == text))
    {
        return known;
    }
    rule_files::from_text(&rule_files::id_from(id), text).map_err(|fault| {
        Failure::Unusable(format!("In the rules of this game, {}.", fault.problem))
    })
}

pub fn from_file(path: &Path) -> Result<&'static AnyGame, Failure> {
    let (text, name) =
        (files::read_text(path)?, path.file_stem().unwrap_or_default().to_string_lossy());
    let game =
        rule_files::from_text(&own_id(&name), &text).map_err(|it| it.briefly(path, &text))?;
    // An unchanged copy of one of ours is that game.
    Ok(find(&name).ok().filter(|ours| ours.rule_file == game.rule_file).unwrap_or(game))
}

/// A changed copy of one of our games mustn't share its saves and scores.
fn own_id(name: &str) -> String {
    let id = rule_files::id_from(name);
    if find(&id).is_ok() { rule_files::id_from(&format!("my-{id}")) } else { id }
}

/// For a game that isn't one of ours, what tells its rules from others that have had its name.
pub fn edition(game: &AnyGame) -> Option<String> {
    let is_ours = find(game.info.id).is_ok_and(|ours| ours.rule_file == game.rule_file);
    let text = game.rule_file.filter(|_| !is_ours)?;
    Some(format!("rules {:04x}", crc32fast::hash(text.as_bytes()) >> 16))
}

/// The games that can be played over a network.
pub fn online_games() -> impl Iterator<Item = &'static AnyGame> {
    games().filter(|game| game.info.seating.plays_online())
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
