//! The day's challenge. The date alone decides the game, the deal and the par.

use std::time::Instant;

use chrono::{Datelike, Days, NaiveDate, Utc};

use super::{Arcade, Start};
use crate::active_game::ActiveGame;
use crate::catalog::rule_files::KINDS;
use crate::catalog::{self};
use crate::driver::{Agent, Driver};
use crate::engine::grammar::count;
use crate::engine::{Aid, Failure, Level, Player, Record, Runner, Seat, Seed};
use crate::playable::{AnyGame, Audience, Order, Par, Roster};
use crate::store::achievements::{Achievements, Try};
use crate::store::saves::SaveFolder;

/// These are pinned in a challenge's record, so that it is still one when it is resumed.
const DAY: &str = "daily";
const PAR: &str = "par";
/// The games that take turns. A later one mustn't change the challenges of the past.
const IN_TURN: usize = 6;
/// Each day has this many seeds, and takes the first on which the computer makes a score.
const SEEDS: u64 = 100;
/// With a day after it, this names the score table that visitors share for its challenge.
const TABLE: &str = "the challenge of ";

/// One game's challenge on one day.
#[derive(Clone, Copy)]
pub struct Daily {
    pub game: &'static AnyGame,
    pub day: NaiveDate,
}

pub fn today() -> NaiveDate {
    Utc::now().date_naive()
}

pub fn read_day(text: &str) -> Result<NaiveDate, String> {
    let day = NaiveDate::parse_from_str(text.trim(), "%Y-%m-%d").ok();
    let day = day.filter(|day| (1000..=9999).contains(&day.year()));
    day.ok_or("give a day of the calendar as YYYY-MM-DD, such as 2026-12-25".to_owned())
}

fn number(day: NaiveDate) -> usize {
    day.num_days_from_ce().unsigned_abs() as usize
}

impl Daily {
    /// With no game named, the one whose turn it is.
    pub fn new(game: Option<&'static AnyGame>, day: NaiveDate) -> Self {
        let in_turn = || catalog::games().nth(number(day) % IN_TURN);
        Self { game: game.or_else(in_turn).unwrap_or(&KINDS[0].game), day }
    }

    /// The challenge that a game is, and its par.
    pub fn of(active: &ActiveGame) -> Option<(Self, i64)> {
        let setup = &active.record()?.setup;
        Some((
            Self { game: active.game, day: read_day(setup.get(DAY)).ok()? },
            setup.parse(PAR).ok()?,
        ))
    }

    /// The deal, with no move made.
    pub fn record(self, arcade: &Arcade) -> Result<Record, Failure> {
        let (info, day) = (self.game.info, number(self.day));
        let rules = &info.daily;
        if rules.setups.is_empty() {
            return Err(Failure::Unusable(format!("{} has no daily challenge.", info.name)));
        }
        let players: Vec<_> =
            [Player::Human].into_iter().chain(rules.opponent.map(Player::Computer)).collect();
        let setup = rules.setups[day / IN_TURN % rules.setups.len()].iter().copied();
        for seed in (SEEDS * day as u64..).take(SEEDS as usize) {
            let mut record =
                Record::new(info.id, Seed(seed), players.clone(), setup.clone().collect());
            let par = match rules.par {
                Par::Solved(par) => Some(par),
                Par::Played(level) => self.score_of_a_computer(level, record.clone(), arcade)?,
            };
            if let Some(par) = par {
                record.setup.set(DAY, self.day.to_string());
                record.setup.set(PAR, par.to_string());
                return Ok(record);
            }
        }
        Err(Failure::Failed(format!("{} has no challenge for {}.", info.name, self.day)))
    }

    /// It stands in for the person, and so moves when they would. That order decides some deals.
    fn score_of_a_computer(
        self,
        level: Level,
        mut record: Record,
        arcade: &Arcade,
    ) -> Result<Option<i64>, Failure> {
        let prepared = self.game.prepare(&mut record, &arcade.home)?;
        let roster = Roster { players: record.players.clone(), ..Roster::default() };
        let mut driver = Driver::load(prepared.clone(), record, Runner::default())?;
        driver.fill(Seat::FIRST, Agent::StandIn(level));
        while let Some(action) = driver.due(Instant::now())? {
            driver.apply(&action)?;
        }
        let audience = Audience { roster, ..arcade.audience() };
        let end = prepared.presenter(audience, driver.referee().update(Seat::FIRST.into(), 0)?)?;
        Ok(end.summary().scores.first().copied().flatten())
    }

    pub fn goal(self, par: i64) -> String {
        let (ranking, setter) = (&self.game.info.ranking, &self.game.info.daily.par);
        let way = if ranking.order == Order::LowestFirst { "Lower" } else { "Higher" };
        let setter = match setter {
            Par::Solved(_) => "the solver".to_owned(),
            Par::Played(level) => format!("the {level} computer"),
        };
        format!(
            "Par is {par} ({}), set by {setter} on this deal. {way} is better.",
            ranking.heading.to_lowercase()
        )
    }

    /// One line to show a friend. A try that didn't count has no streak.
    pub fn boast(self, Try { score, par }: Try, streak: Option<usize>) -> String {
        let info = self.game.info;
        let score = score.map_or("lost".to_owned(), |score| {
            format!("{} {score}", info.ranking.heading.to_lowercase())
        });
        let streak = streak.map_or("practice".to_owned(), |days| format!("streak {days}"));
        format!("Jack's Arcade {} {}: {score}, par {par}, {streak}", self.day, info.id)
    }

    pub fn table(self) -> String {
        format!("{TABLE}{}", self.day)
    }

    /// Whether a try that is finished without aid would count.
    pub fn is_open(self, achieved: &Achievements) -> bool {
        self.day <= today() && achieved.try_at(self.day, self.game.info.id).is_none()
    }
}

/// Whether a score table is of a challenge from over a week ago.
pub fn is_old_table(table: &str) -> bool {
    let day = table.strip_prefix(TABLE).and_then(|day| read_day(day).ok());
    day.is_some_and(|day| day + Days::new(7) < today())
}

/// Whether a record's seed is among those of a day within ten years.
pub fn may_deal(record: &Record) -> bool {
    (record.seed.0 / SEEDS).abs_diff(number(today()) as u64) <= 3653
}

pub fn par_of(record: &Record) -> Result<i64, Failure> {
    record.setup.parse(PAR)
}

pub fn streak_words(days: usize) -> String {
    if days == 0 { "no streak yet".to_owned() } else { format!("{} in a row", count(days, "day")) }
}

impl Arcade {
    /// The way back into a try that was left unfinished.
    pub fn unfinished_try(&mut self, daily: Daily) -> Option<Start> {
        self.writer.flush();
        let saves = SaveFolder::Unfinished.list(&self.kept_in()?).into_iter();
        let is_it = |record: Record| record.setup.get(DAY) == daily.day.to_string();
        let mut saves = saves.filter(|saved| saved.game == daily.game.info.id);
        let saved = saves.find(|saved| Record::read(&saved.path).is_ok_and(is_it))?;
        Some(Start::Resume(vec![saved.path]))
    }

    /// A deal that has been met, or whose day hasn't come, is as good as a chosen seed.
    pub fn deal_daily(&mut self, daily: Daily, mut record: Record) -> Result<ActiveGame, Failure> {
        let is_first = daily.is_open(&self.recall()) && !self.has_met(&record);
        record.aids.extend((!is_first).then_some(Aid::ChosenSeed));
        record.names[Seat::FIRST.index()] = self.name();
        self.follow_seed(record.seed);
        let mut active = self.load(record)?.whole()?;
        active.is_second_meeting = !is_first || !self.permissions.keep_files;
        Ok(active)
    }
}
