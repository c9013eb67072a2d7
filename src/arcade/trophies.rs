//! Trophies and collections: awarding them as a game ends, and listing them.

use std::collections::BTreeSet;

use serde::Serialize;

use super::Arcade;
use super::daily::{self, Daily};
use crate::active_game::ActiveGame;
use crate::catalog::{self, CABINETS, Cabinet};
use crate::engine::Aid;
use crate::engine::grammar::{count, list};
use crate::playable::Passage;
use crate::store::achievements::{Achievements, Try};
use crate::store::{Home, SharedFile};

/// Every cabinet has this trophy after its own.
const OLD_HAND: (&str, &str) = ("Old hand", "Do any of these but the first on 15 different days.");
const OLD_HAND_DAYS: usize = 15;

/// Each one's name, and how it is won.
fn of_cabinet(cabinet: Cabinet) -> Vec<(&'static str, &'static str)> {
    (cabinet.kind().trophies)().into_iter().chain([OLD_HAND]).collect()
}

/// Keeps what a finished game has achieved, and returns the news of it.
pub fn award(active: &ActiveGame, arcade: &mut Arcade) -> Vec<Passage> {
    let Some(record) = active.record() else { return Vec::new() };
    let (game, before) = (active.game.info.id, arcade.recall::<Achievements>());
    let cabinet = arcade.permissions.keep_files.then(|| catalog::cabinet_of(active.game)).flatten();
    let (id, today) =
        (cabinet.map_or(game, |cabinet| cabinet.info().id), daily::today().to_string());
    // People who share a keyboard could let each other win.
    let is_own = arcade.permissions.keep_files
        && matches!(active.roster().local[..], [seat] if !record.stand_ins.contains(&seat));
    let counts = is_own && record.aids.is_empty();
    // An ending that took an undo has been found all the same.
    let finds_count = is_own && record.aids.iter().all(|&aid| aid == Aid::Undo);
    let is_whole = counts && record.departures().next().is_none();
    let mut trophies =
        cabinet.filter(|_| is_whole).map_or(Vec::new(), |_| active.presenter.trophies());
    let mut days = before.days.get(id).cloned().unwrap_or_default();
    let is_feat =
        |name: &&str| (active.game.trophies)().first().is_some_and(|(first, _)| first != name);
    let is_new_day =
        trophies.iter().any(is_feat) && days.len() < OLD_HAND_DAYS && days.insert(today.clone());
    trophies.extend((is_new_day && days.len() == OLD_HAND_DAYS).then_some(OLD_HAND.0));
    trophies.retain(|name| before.won_on(id, name).is_none());
    let mut found = active.presenter.found();
    found.retain(|key| finds_count && !before.has_found(id, key));
    found.sort();
    found.dedup();
    let score = |daily: Daily| {
        daily
            .score(&*active.presenter)
            .filter(|_| record.departures().next().is_none() && !record.aids.contains(&Aid::Solver))
    };
    let tried = Daily::of(active).map(|(daily, par)| (daily, Try { score: score(daily), par }));
    let counted = tried.filter(|(daily, _)| counts && daily.is_open(&before));

    let mut news = Vec::from_iter(tell(&trophies, found.len()));
    let has_changed = !news.is_empty() || counted.is_some() || is_new_day;
    let change = move |achieved: &mut Achievements| {
        if is_new_day {
            achieved.days.entry(id.into()).or_default().insert(today.clone());
        }
        for &name in &trophies {
            achieved
                .trophies
                .entry(id.into())
                .or_default()
                .entry(name.into())
                .or_insert(today.clone());
        }
        for key in &found {
            achieved.found.entry(id.into()).or_default().insert(key.clone());
        }
        if let Some((daily, first)) = counted {
            achieved
                .daily
                .entry(daily.day.to_string())
                .or_default()
                .entry(game.into())
                .or_insert(first);
        }
    };
    let mut after = before;
    change(&mut after);
    let mut streak = counted.map(|(daily, _)| after.streak(daily.day));
    // Nothing is announced that hasn't been stored.
    if has_changed && let Err(failure) = Achievements::change(&arcade.home, &arcade.notices, change)
    {
        arcade.notices.writing_failed(&failure);
        (news, streak) = (Vec::new(), None);
    }
    news.extend(tried.map(|(daily, tried)| daily.boast(tried, streak).into()));
    news
}

fn tell(trophies: &[&str], found: usize) -> Option<Passage> {
    let heading = if trophies.len() == 1 { "trophy" } else { "trophies" };
    let won =
        (!trophies.is_empty()).then(|| format!("★ New {heading}: {}.", list(trophies, "and")));
    let found = (found > 0).then(|| format!("{} for your collection.", count(found, "new find")));
    let news: Vec<String> = won.into_iter().chain(found).collect();
    (!news.is_empty()).then(|| news.join(" ").into())
}

/// What one cabinet has to be won, and what of it has been.
#[derive(Serialize)]
pub struct Shelf {
    #[serde(skip)]
    pub of: Cabinet,
    game: &'static str,
    pub trophies: Vec<Listed>,
    pub collections: Vec<Collected>,
}

/// A trophy, and the day that it was earned.
#[derive(Serialize)]
pub struct Listed {
    pub name: &'static str,
    pub how: &'static str,
    pub earned: Option<String>,
    /// For the one that takes many days, how many it has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub days: Option<usize>,
}

/// A collection, without the names of what is still to be found.
#[derive(Serialize)]
pub struct Collected {
    pub title: String,
    pub total: usize,
    pub found: Vec<String>,
}

pub fn shelves(achieved: &Achievements, home: &Home) -> Vec<Shelf> {
    let shelf = |&of: &Cabinet| {
        let game = of.info().id;
        let listed = |(name, how)| Listed {
            name,
            how,
            earned: achieved.won_on(game, name).map(str::to_owned),
            days: (name == OLD_HAND.0).then(|| achieved.days.get(game).map_or(0, BTreeSet::len)),
        };
        let collections = (of.kind().collections)(home).into_iter().map(|collection| {
            let found = collection.things.iter().filter(|(key, _)| achieved.has_found(game, key));
            let found = found.map(|(_, name)| name.clone()).collect();
            Collected { title: collection.title, total: collection.things.len(), found }
        });
        Shelf {
            of,
            game,
            trophies: of_cabinet(of).into_iter().map(listed).collect(),
            collections: collections.collect(),
        }
    };
    CABINETS.iter().map(shelf).collect()
}

/// How many of a game's trophies have been won, and how many it has.
pub fn progress(cabinet: Cabinet, achieved: &Achievements) -> (usize, usize) {
    let all = of_cabinet(cabinet);
    (
        all.iter().filter(|(name, _)| achieved.won_on(cabinet.info().id, name).is_some()).count(),
        all.len(),
    )
}

pub fn stars((won, all): (usize, usize), between: &str) -> String {
    (0..all).map(|place| if place < won { "★" } else { "·" }).collect::<Vec<_>>().join(between)
}

impl Collected {
    pub fn words(&self) -> String {
        let names = if self.found.is_empty() {
            String::new()
        } else {
            format!(" {}.", self.found.join("; "))
        };
        format!("{}, {} of {}.{names}", self.title, self.found.len(), self.total)
    }
}

pub fn passages(achieved: &Achievements, home: &Home) -> Vec<Passage> {
    let streak = daily::streak_words(achieved.streak(daily::today()));
    let mut said = vec![format!("Daily challenges: {streak}.").into()];
    for Shelf { of, trophies, collections, .. } in shelves(achieved, home) {
        let (won, all) = progress(of, achieved);
        said.extend(["".into(), Passage::Heading(format!("{}: {won} of {all}", of.info().name))]);
        said.extend(trophies.into_iter().map(|Listed { name, how, earned, days }| {
            match earned {
                Some(day) => format!("★ {name}: {how} Won on {day}.").into(),
                None => format!(
                    "· {name}: {how}{}",
                    days.map_or(String::new(), |it| format!(" So far, {it}."))
                )
                .into(),
            }
        }));
        said.extend(collections.iter().map(|collected| collected.words().into()));
    }
    said
}
