//! The day's challenge. The date alone decides the game, the deal and the par.

mod deal;
mod medal;

use chrono::{Datelike, Days, Local, NaiveDate, Timelike};

pub use self::medal::{Medal, WEEKDAYS, calendar, medal_of, month, month_name};
use super::{Arcade, Start};
use crate::active_game::ActiveGame;
use crate::catalog;
use crate::engine::grammar::{capitalised, count};
use crate::engine::{Aid, Failure, Record, Seat};
use crate::playable::{AnyGame, Order, Par, Ranking};
use crate::store::achievements::{Achievements, Try};
use crate::store::saves::SaveFolder;

/// These are pinned in a challenge's record, so that it is still one when it is resumed.
const DAY: &str = "daily";
const PAR: &str = "par";
/// Each day has this many seeds to choose from.
const SEEDS: u64 = 100;
/// With a day after it, this names the score table that visitors share for its challenge.
const TABLE: &str = "the challenge of ";

/// One game's challenge on one day.
#[derive(Clone, Copy)]
pub struct Daily {
    pub game: &'static AnyGame,
    pub day: NaiveDate,
}

/// By the player's own clock, or in a public arcade the host's.
pub fn today() -> NaiveDate {
    Local::now().date_naive()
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
        let in_turn = || catalog::game_of_the_day(day.weekday().num_days_from_monday() as usize);
        Self { game: game.unwrap_or_else(in_turn), day }
    }

    /// From the menu's words: a game, a date, both or neither.
    pub fn named(words: &str) -> Result<Self, Failure> {
        let (dates, games): (Vec<_>, Vec<_>) =
            words.split_whitespace().partition(|word| word.starts_with(char::is_numeric));
        let day = dates.first().map_or(Ok(today()), |date| read_day(date));
        let day = day.map_err(|why| Failure::Unusable(format!("{}.", capitalised(&why))))?;
        Ok(Self::new(games.first().copied().map(catalog::find).transpose()?, day))
    }

    /// The challenge that a game is, and its par.
    pub fn of(active: &ActiveGame) -> Option<(Self, i64)> {
        let setup = &active.record()?.setup;
        Some((
            Self { game: active.game, day: read_day(setup.get(DAY)).ok()? },
            setup.parse(PAR).ok()?,
        ))
    }

    pub fn words(self, score: i64) -> String {
        self.game.info.daily.counts.unwrap_or(self.game.info.ranking.words)(score)
    }

    pub fn goal(self, par: i64) -> String {
        let way =
            if self.game.info.ranking.order == Order::LowestFirst { "Lower" } else { "Higher" };
        let setter = match self.game.info.daily.par {
            Par::Set(_) => String::new(),
            Par::Solved => ", set by the solver on this deal".to_owned(),
            Par::Played(level) => format!(", set by the {level} computer on this deal"),
        };
        format!("Par is {}{setter}. {way} is better.", self.words(par))
    }

    /// One line to show a friend. A try that didn't count has no streak.
    pub fn boast(self, tried: Try, streak: Option<usize>) -> String {
        let score = tried.score.map_or("lost".to_owned(), |score| self.words(score));
        let standing = streak.map_or("practice".to_owned(), |days| {
            format!("{}, streak {days}", self.medal(tried).word())
        });
        format!(
            "Jack's Arcade {} {}: {score}, par {}, {standing}",
            self.day, self.game.info.id, tried.par
        )
    }

    pub fn table(self) -> String {
        format!("{TABLE}{}", self.day)
    }

    /// Whether a try that is finished without aid would count.
    pub fn is_open(self, achieved: &Achievements) -> bool {
        self.day <= today() && achieved.try_at(self.day, self.game.info.id).is_none()
    }
}

/// What a score table counts. A challenge's counts what its par does.
pub fn ranking(game: &AnyGame, table: &str) -> Ranking {
    match game.info.daily.counts.filter(|_| table.starts_with(TABLE)) {
        Some(words) => Ranking { heading: "Score", words, ..game.info.ranking },
        None => game.info.ranking,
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
    /// A visitor may be anywhere, and the day is the host's.
    pub fn when_the_day_turns(&self) -> Option<String> {
        let now = Local::now();
        let minutes = 24 * 60 - now.num_seconds_from_midnight() / 60;
        let words = || {
            format!(
                "The day turns here at midnight UTC{}, in {} h {} min.",
                now.offset(),
                minutes / 60,
                minutes % 60
            )
        };
        (self.visitors.is_some() && self.permissions.interrupt).then(words)
    }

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
    pub fn deal_daily(
        &mut self,
        daily: Daily,
        mut record: Record,
        is_again: bool,
    ) -> Result<ActiveGame, Failure> {
        let is_first = !is_again && daily.is_open(&self.recall()) && !self.has_met(&record);
        record.aids.extend((!is_first).then_some(Aid::ChosenSeed));
        record.names[Seat::FIRST.index()] = self.name();
        self.follow_seed(record.seed);
        let mut active = self.load(record)?.whole()?;
        active.is_second_meeting = !is_first || !self.permissions.keep_files;
        Ok(active)
    }
}
