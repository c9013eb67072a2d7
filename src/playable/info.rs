//! What a game declares about itself. The menu, flags, help and score tables are made from it.

use std::ops::RangeInclusive;

use super::{Bookshelf, Command, PicturedSetup, Puzzles, Setting, Tool};
use crate::art::{Drawing, Tone};
use crate::engine::grammar::count;
use crate::engine::{Choices, Failure, Level, Player};
use crate::store::scores::{Order, Ranking};
use crate::store::settings::Preference;

/// The facts about a game. Those from `seating` on can be left to [`Info::USUAL`].
#[derive(Clone)]
pub struct Info {
    /// The game's command, and its name in records and JSON.
    pub id: &'static str,
    /// At most 21 columns.
    pub name: &'static str,
    /// Two rows of [`Info::WIDTH`] on the menu.
    pub blurb: &'static str,
    /// Other words that somebody who wants it might type at the menu, which then asks about it.
    pub other_names: &'static [&'static str],
    /// Such as "5-7 min".
    pub playing_time: &'static str,
    pub accent: Tone,
    /// Three rows of [`Info::WIDTH`], for the game's cabinet on the menu.
    pub emblem: Drawing,
    /// Paragraphs, with an empty line between them.
    pub rules: &'static str,
    pub seating: Seating,
    /// Where settings allow fewer seats than the game does: how many, and why.
    pub fewer_seats: fn(&Choices) -> Option<(usize, &'static str)>,
    pub ranking: Ranking,
    /// For a game that is won or lost alone: it can be resigned, and streaks of wins are kept.
    pub keeps_streaks: bool,
    pub settings: &'static [Setting],
    pub presets: &'static [Preset],
    /// Those of the player's own settings that its setup screen offers too.
    pub preferences: &'static [Preference],
    pub daily: DailyRules,
    /// The computers' ratings, from `easy` up, as `arcade match` finds them with `normal` at 1500.
    pub levels: [u16; 4],
    pub puzzles: Option<Puzzles>,
    /// It is another game's puzzles, and is dealt to suit the player.
    pub is_puzzles: bool,
    pub pictured: Option<PicturedSetup>,
    pub bookshelf: Option<Bookshelf>,
    /// Its own moves and keys; those that every game has come by themselves.
    pub commands: &'static [Command],
    /// Commands that a script may still type once the game is over, and that don't count as "no".
    pub afterwards: &'static [&'static str],
    /// Whether sound is on for a player who hasn't chosen.
    pub sound: bool,
    pub tools: &'static [Tool],
}

/// Who can sit down to a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seating {
    Alone,
    /// People or computers, at one keyboard or over the network.
    Anyone(RangeInclusive<usize>),
    /// The same, where a game is usually for more than the fewest.
    Usually(usize, RangeInclusive<usize>),
}

impl Seating {
    pub fn seats(&self) -> RangeInclusive<usize> {
        match self {
            Self::Alone => 1..=1,
            Self::Anyone(seats) | Self::Usually(_, seats) => seats.clone(),
        }
    }

    pub fn plays_online(&self) -> bool {
        *self != Self::Alone
    }

    pub fn usual_players(&self) -> Vec<Player> {
        let computers = match self {
            Self::Alone => 0,
            Self::Anyone(seats) => seats.start().max(&2) - 1,
            Self::Usually(seats, _) => seats - 1,
        };
        [vec![Player::Human], vec![Player::Computer(Level::default()); computers]].concat()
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
        other_names: &[],
        playing_time: "",
        accent: Tone::Yellow,
        emblem: Drawing { unicode: &[], ascii: &[] },
        rules: "",
        seating: Seating::Anyone(2..=2),
        fewer_seats: |_| None,
        ranking: Ranking {
            heading: "Score",
            order: Order::HighestFirst,
            time_breaks_ties: false,
            words: |score| format!("{score} point{}", if score == 1 { "" } else { "s" }),
        },
        keeps_streaks: false,
        settings: &[],
        presets: &[],
        preferences: &[],
        daily: DailyRules { setups: &[], ..DailyRules::USUAL },
        levels: [1500; 4],
        puzzles: None,
        is_puzzles: false,
        pictured: None,
        bookshelf: None,
        commands: &[],
        afterwards: &[],
        sound: false,
        tools: &[],
    };

    pub fn seats(&self, choices: &Choices) -> RangeInclusive<usize> {
        let (least, most) = self.seating.seats().into_inner();
        least..=(self.fewer_seats)(choices).map_or(most, |(fewer, _)| fewer)
    }

    /// The numbered puzzle that these choices name, if they name one.
    pub fn chosen_puzzle<'a>(&self, choices: &'a Choices) -> Option<&'a str> {
        let Some(Puzzles::Course(course)) = self.puzzles else { return None };
        Some(choices.get(course.setting)).filter(|puzzle| !puzzle.is_empty())
    }

    pub fn check_players(&self, players: &[Player], choices: &Choices) -> Result<(), Failure> {
        self.check_seating(players)?;
        match (self.fewer_seats)(choices) {
            Some((most, why)) if players.len() > most => Err(Failure::Unusable(why.to_owned())),
            _ => Ok(()),
        }
    }

    fn check_seating(&self, players: &[Player]) -> Result<(), Failure> {
        let seats = self.seating.seats();
        let takes = match self.seating {
            Seating::Alone if !matches!(players, [Player::Human | Player::Program]) => {
                "one human player, or one bot".to_owned()
            }
            _ if seats.contains(&players.len()) => return Ok(()),
            _ if seats.start() == seats.end() => count(*seats.end(), "player"),
            _ => format!("{} to {} players", seats.start(), seats.end()),
        };
        Err(Failure::Unusable(format!("{} takes {takes}.", self.name)))
    }
}

/// How a game is set as a day's challenge.
#[derive(Clone)]
pub struct DailyRules {
    /// Taken in turn. A game with none has no challenge.
    pub setups: &'static [&'static [(&'static str, &'static str)]],
    pub opponent: Option<Level>,
    pub par: Par,
    /// The words for its score, where that is [`super::Performance::score`] and not the tables' own.
    pub counts: Option<fn(i64) -> String>,
}

impl DailyRules {
    pub const USUAL: Self = Self { setups: &[&[]], opponent: None, par: Par::Solved, counts: None };
}

/// Where a challenge's par comes from.
#[derive(Clone)]
pub enum Par {
    /// It is the same on every deal.
    Set(i64),
    /// The score of the game's solver.
    Solved,
    /// The score of a computer that plays the deal in the player's seat.
    Played(Level),
}

/// Several settings at once, offered by name on the setup screen.
pub struct Preset {
    pub name: &'static str,
    pub choices: &'static [(&'static str, &'static str)],
}
