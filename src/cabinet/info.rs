//! What a game declares about itself. The menu, flags, help and score tables are made from it.

use std::ops::RangeInclusive;

use super::{Bookshelf, Command, DailyRules, Par, PicturedSetup, Setting, Tool};
use crate::art::{Drawing, Tone};
use crate::engine::grammar::count;
use crate::engine::{Failure, Level, Player};
use crate::store::scores::{Order, Ranking};
use crate::store::settings::Preference;

/// The facts about a game. Those from `seating` on can be left to [`Info::USUAL`].
pub struct Info {
    /// The game's command, and its name in records and JSON.
    pub id: &'static str,
    /// At most 21 columns.
    pub name: &'static str,
    /// Two rows of [`Info::WIDTH`] on the menu.
    pub blurb: &'static str,
    /// Such as "5-7 min".
    pub playing_time: &'static str,
    pub accent: Tone,
    /// Three rows of [`Info::WIDTH`], for the game's cabinet on the menu.
    pub emblem: Drawing,
    /// Paragraphs, with an empty line between them.
    pub rules: &'static str,
    pub seating: Seating,
    pub ranking: Ranking,
    pub settings: &'static [Setting],
    pub presets: &'static [Preset],
    /// Those of the player's own settings that its setup screen offers too.
    pub preferences: &'static [Preference],
    pub daily: DailyRules,
    pub pictured: Option<PicturedSetup>,
    pub bookshelf: Option<Bookshelf>,
    /// Its own moves and keys; those of [`super::command::shared`] come by themselves.
    pub commands: &'static [Command],
    /// Whether sound is on for a player who hasn't chosen.
    pub sound: bool,
    pub tools: &'static [Tool],
}

/// Who can sit down to a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seating {
    Alone,
    /// People or computers, at one keyboard or over the network.
    Anyone {
        seats: RangeInclusive<usize>,
        /// Each seat sees secrets of its own, so people who share a screen hand it over.
        private_views: bool,
    },
}

impl Seating {
    pub fn seats(&self) -> RangeInclusive<usize> {
        match self {
            Self::Alone => 1..=1,
            Self::Anyone { seats, .. } => seats.clone(),
        }
    }

    pub fn plays_online(&self) -> bool {
        matches!(self, Self::Anyone { .. })
    }

    pub fn hands_over(&self) -> bool {
        matches!(self, Self::Anyone { private_views: true, .. })
    }

    pub fn usual_players(&self) -> Vec<Player> {
        match self {
            Self::Alone => vec![Player::Human],
            _ => vec![Player::Human, Player::Computer(Level::default())],
        }
    }
}

impl Info {
    /// The most columns in a row of a blurb or an emblem.
    pub const WIDTH: u16 = 22;

    /// A game for two, with no settings, commands or tools of its own, and no sound.
    pub const USUAL: Self = Self {
        id: "",
        name: "",
        blurb: "",
        playing_time: "",
        accent: Tone::Yellow,
        emblem: Drawing { unicode: &[], ascii: &[] },
        rules: "",
        seating: Seating::Anyone { seats: 2..=2, private_views: false },
        ranking: Ranking { heading: "Score", order: Order::HighestFirst, time_breaks_ties: false },
        settings: &[],
        presets: &[],
        preferences: &[],
        daily: DailyRules {
            setups: &[&[]],
            opponent: Some(Level::Normal),
            par: Par::Played(Level::Hard),
        },
        pictured: None,
        bookshelf: None,
        commands: &[],
        sound: false,
        tools: &[],
    };

    pub fn check_players(&self, players: &[Player]) -> Result<(), Failure> {
        let seats = self.seating.seats();
        let takes = match self.seating {
            Seating::Alone if players != [Player::Human] => "one human player".to_owned(),
            _ if seats.contains(&players.len()) => return Ok(()),
            _ if seats.start() == seats.end() => count(*seats.end(), "player"),
            _ => format!("{} to {} players", seats.start(), seats.end()),
        };
        Err(Failure::Unusable(format!("{} takes {takes}.", self.name)))
    }
}

/// Several settings at once, offered by name on the setup screen.
pub struct Preset {
    pub name: &'static str,
    pub choices: &'static [(&'static str, &'static str)],
}
