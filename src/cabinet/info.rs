//! What a game declares about itself. The menu, flags, help and score tables are made from it.

use std::ops::RangeInclusive;

use super::{Command, Setting, Tool};
use crate::art::{Drawing, Tone};
use crate::engine::grammar::count;
use crate::engine::{Failure, Level, Player};
use crate::store::scores::Ranking;

pub struct Info {
    /// The game's command, and its name in records and JSON.
    pub id: &'static str,
    /// At most 21 columns.
    pub name: &'static str,
    /// Two rows of 22 columns on the menu.
    pub blurb: &'static str,
    /// Such as "5-7 min".
    pub playing_time: &'static str,
    pub accent: Tone,
    /// Three rows of at most 20 columns, for the game's cabinet on the menu.
    pub emblem: Drawing,
    /// Paragraphs, with an empty line between them.
    pub rules: &'static str,
    pub company: Company,
    pub settings: &'static [Setting],
    pub presets: &'static [Preset],
    /// Its own moves and keys; those of [`super::command::shared`] come by themselves.
    pub commands: &'static [Command],
    pub ranking: Ranking,
    /// Whether sound is on for a player who hasn't chosen.
    pub sound: bool,
    pub tools: &'static [Tool],
}

/// Who can sit down to a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Company {
    Alone,
    /// Two seats, and at most one person, since two can't race on one keyboard.
    Computer,
    /// People or computers, at one keyboard or over the network.
    Anyone {
        seats: RangeInclusive<usize>,
        /// Each seat sees secrets of its own, so people who share a screen hand it over.
        private_views: bool,
    },
}

impl Company {
    pub fn seats(&self) -> RangeInclusive<usize> {
        match self {
            Self::Alone => 1..=1,
            Self::Computer => 2..=2,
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
    pub fn check_players(&self, players: &[Player]) -> Result<(), Failure> {
        let people = players.iter().filter(|player| **player == Player::Human).count();
        let seats = self.company.seats();
        let takes = match self.company {
            Company::Alone if players != [Player::Human] => "one human player".to_owned(),
            Company::Computer if people > 1 => "at most one human player".to_owned(),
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
