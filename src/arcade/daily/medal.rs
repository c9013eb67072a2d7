//! What a day's try has earned, and a month of those.

use chrono::{Datelike, NaiveDate};
use serde::Serialize;

use super::Daily;
use crate::catalog;
use crate::playable::{AnyGame, Order, Passage};
use crate::store::achievements::{Achievements, Try};

/// From the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Medal {
    Gold,
    Silver,
    Bronze,
    None,
}

impl Medal {
    pub const ALL: [Self; 4] = [Self::Gold, Self::Silver, Self::Bronze, Self::None];

    pub const fn word(self) -> &'static str {
        ["gold", "silver", "bronze", "no medal"][self as usize]
    }

    /// They differ without colour, and in ASCII too.
    pub const fn mark(self) -> &'static str {
        ["★", "●", "○", "✗"][self as usize]
    }
}

impl Daily {
    /// By how much a score is worse than par.
    pub fn short_of(self, par: i64, score: i64) -> i64 {
        match self.game.info.ranking.order {
            Order::LowestFirst => score.saturating_sub(par),
            Order::HighestFirst => par.saturating_sub(score),
        }
    }

    /// Gold for par, silver within a fifth of it, and bronze within a half.
    pub fn medal(self, Try { score, par }: Try) -> Medal {
        let Some(short) = score.map(|score| self.short_of(par, score)) else { return Medal::None };
        let margins = [0, (par.saturating_abs() / 5).max(1), (par.saturating_abs() / 2).max(3)];
        Medal::ALL[margins.into_iter().filter(|margin| short > *margin).count()]
    }
}

/// The best of a day, in one game or in any.
pub fn medal_of(day: NaiveDate, only: Option<&AnyGame>, achieved: &Achievements) -> Option<Medal> {
    let tries = achieved.daily.get(&day.to_string())?.iter();
    let tries = tries.filter(|(id, _)| only.is_none_or(|only| only.info.id == *id));
    tries
        .filter_map(|(id, tried)| Some(Daily { game: catalog::find(id).ok()?, day }.medal(*tried)))
        .min()
}

/// Each day of a day's month, with its column from Monday and its row.
pub fn month(day: NaiveDate) -> impl Iterator<Item = (NaiveDate, u16, u16)> {
    let first = day.with_day(1).unwrap_or(day);
    let days = first.iter_days().take_while(move |it| it.month() == day.month());
    days.zip(first.weekday().num_days_from_monday() as u16..).map(|(day, at)| (day, at % 7, at / 7))
}

pub fn month_name(day: NaiveDate) -> String {
    day.format("%B %Y").to_string()
}

pub const WEEKDAYS: [&str; 7] = ["Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"];

pub fn calendar(day: NaiveDate, only: Option<&AnyGame>, achieved: &Achievements) -> Vec<Passage> {
    let (mut rows, mut spoken) = (vec![WEEKDAYS.join("   ")], Vec::new());
    for (day, column, row) in month(day) {
        let medal = medal_of(day, only, achieved);
        rows.resize(usize::from(row) + 2, " ".repeat(5 * usize::from(column)));
        rows[usize::from(row) + 1] +=
            &format!("{:>2}{}  ", day.day(), medal.map_or(" ", Medal::mark));
        spoken.extend(medal.map(|medal| format!("{day}: {}.", medal.word())));
    }
    rows.iter_mut().for_each(|row| row.truncate(row.trim_end().len()));
    rows.push(Medal::ALL.map(|medal| format!("{} {}", medal.mark(), medal.word())).join("   "));
    vec![Passage::Heading(month_name(day)), Passage::picture(rows, spoken.join("\n"))]
}

#[test]
fn a_medal_is_by_score_against_par_and_a_failure_has_none() {
    let medals = |id, par, scores: [Option<i64>; 5]| {
        let daily = Daily { game: catalog::find(id).unwrap(), day: NaiveDate::MIN };
        scores.map(|score| daily.medal(Try { score, par }))
    };
    let expected = [Medal::Gold, Medal::Silver, Medal::Bronze, Medal::None, Medal::None];
    assert_eq!(medals("sabre", 50, [Some(44), Some(60), Some(61), Some(76), None]), expected);
    assert_eq!(medals("enuk", 20, [Some(20), Some(19), Some(10), Some(9), None]), expected);
}
