//! Every game that has been played: adding one, and listing them with their trends.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Local};
use serde::Serialize;

use super::rating::RatingChange;
use super::{Arcade, Start};
use crate::active_game::ActiveGame;
use crate::art::{Glyphs, Tone, Trend, sketch};
use crate::catalog;
use crate::engine::grammar::count;
use crate::engine::{Aid, Failure, Progress, Record, Seat, Task};
use crate::playable::{AnyGame, Info, Passage, Performance, Role, Seating, columns};
use crate::store::history::{self, Fate, PastGame};
use crate::store::saves::{self, SaveFolder};

/// Of the games that were played before their tables were solved, so many are judged at a time.
const MOST_JUDGED: usize = 30;
/// Lines list only so many of the latest. JSON has them all.
const MOST_PRINTED: usize = 30;
pub const REVIEW: &str = "review";

#[derive(Serialize)]
pub struct Listed {
    /// From 1, for the oldest of all.
    pub number: usize,
    #[serde(flatten)]
    pub past: PastGame,
    /// `None` once its moves have been dropped.
    pub file: Option<PathBuf>,
}

/// The seat that was this player's. A network game's record doesn't say, except by its names.
pub fn own_seat(active: &ActiveGame, own_name: &str) -> Option<Seat> {
    let roster = active.roster();
    let named = roster.local.iter().find(|&&seat| roster.name(seat) == Some(own_name));
    named.or(roster.local.first()).copied()
}

/// A game for one has its board, story or puzzle to tell it from others.
pub fn opponents(active: &ActiveGame, own: Option<Seat>) -> String {
    let (roster, info) = (active.roster(), active.game.info);
    let name =
        |seat| roster.level(seat).map_or(roster.name(seat).unwrap_or("a friend"), |it| it.name());
    let mut names: Vec<&str> = roster.seats().filter(|&seat| Some(seat) != own).map(name).collect();
    names.dedup();
    let Some(setup) = active.record().map(|it| &it.setup).filter(|_| names.is_empty()) else {
        return names.join(", ");
    };
    let first = info.settings.first().filter(|it| it.role == Role::Challenge);
    match info.chosen_puzzle(setup) {
        Some(puzzle) => format!("puzzle {puzzle}"),
        None => first.map_or("", |it| setup.get(it.name)).to_owned(),
    }
}

fn past_game(
    active: &ActiveGame,
    own: Option<Seat>,
    file: &Path,
    when: DateTime<Local>,
) -> PastGame {
    let (outcome, aids) = (
        active.presenter.turn().outcome(),
        active.record().map(|it| it.aids.clone()).unwrap_or_default(),
    );
    let is_partner = |one: Seat, other| {
        active.driver().is_some_and(|it| it.referee().partner(one) == Some(other))
    };
    let result = match own.filter(|_| !aids.contains(&Aid::Solver)).zip(outcome) {
        _ if outcome.is_none() => Fate::Unfinished,
        None => Fate::Watched,
        Some((seat, outcome)) if !outcome.winners.contains(&seat) => Fate::Lost,
        Some((seat, outcome))
            if outcome.winners.iter().all(|&it| it == seat || is_partner(seat, it)) =>
        {
            Fate::Won
        }
        Some(_) => Fate::Tied,
    };
    PastGame {
        record: file.file_name().unwrap_or_default().display().to_string(),
        game: active.game.info.id.to_owned(),
        date: when.format("%Y-%m-%d %H:%M").to_string(),
        opponent: opponents(active, own),
        result,
        score: own.zip(outcome).and_then(|(seat, it)| it.scores.get(seat.index()).copied()),
        accuracy: None,
        reaction_ms: None,
        rating: None,
        rating_change: None,
        aids,
    }
}

impl Arcade {
    /// Moves a game from the unfinished ones to the history.
    pub(super) fn retire(
        &mut self,
        active: &mut ActiveGame,
        played: &Performance,
        rated: Option<RatingChange>,
    ) {
        self.keep(active);
        let (Some(home), Some(record)) = (self.kept_in(), active.record().cloned()) else { return };
        if !history::path(&home).exists() {
            // An earlier release's games come first.
            self.history(None);
        }
        let file = SaveFolder::Finished.new_path(&home, &record.game);
        let past = PastGame {
            accuracy: played.accuracy,
            reaction_ms: played.reaction_ms,
            rating: rated.map(|it| it.now),
            rating_change: rated.map(|it| it.change),
            ..past_game(active, own_seat(active, &self.name()), &file, Local::now())
        };
        let save = active.save.take();
        self.writer.run(move || {
            let added = history::add(&home, &[past]);
            saves::retire(&file, &record, save).and(added)
        });
    }

    /// The oldest first. Any record that has no line yet gets one, and so does any new accuracy.
    pub fn history(&mut self, only: Option<&AnyGame>) -> Vec<Listed> {
        self.writer.flush();
        let (mut games, files) =
            (history::read(&self.home, &self.notices), SaveFolder::Finished.names(&self.home));
        let known: BTreeSet<&str> = games.iter().map(|game| &*game.record).collect();
        let unknown = files.iter().filter(|name| !known.contains(&***name));
        let mut changed: Vec<PastGame> =
            unknown.filter_map(|name| self.read_past_game(name)).collect();
        changed.sort_by(|one, other| one.date.cmp(&other.date));
        games.extend(changed.clone());
        let unjudged =
            games.iter_mut().rev().filter(|it| needs_judging(it) && files.contains(&it.record));
        changed.extend(unjudged.take(MOST_JUDGED).filter_map(|game| self.judge(game)));
        if !changed.is_empty() {
            let home = self.home.clone();
            self.writer.run(move || history::add(&home, &changed));
        }
        let listed = |(past, number): (PastGame, _)| {
            let file = files.contains(&past.record).then(|| self.path_of(&past.record));
            Listed { number, past, file }
        };
        let is_wanted =
            |(past, _): &(PastGame, _)| only.is_none_or(|only| only.info.id == past.game);
        games.into_iter().zip(1..).filter(is_wanted).map(listed).collect()
    }

    /// The same once the short solves have been done. One that fails only leaves a gap.
    pub fn judged_history(&mut self, only: Option<&AnyGame>, progress: &Progress) -> Vec<Listed> {
        let games = self.history(only);
        let solved =
            self.solves_wanted(&games).into_iter().filter_map(|solve| solve(progress).ok());
        if solved.count() == 0 { games } else { self.history(only) }
    }

    /// The short solves that would give these games their accuracy.
    pub fn solves_wanted(&self, games: &[Listed]) -> Vec<Task<Result<(), Failure>>> {
        let solve = |listed: &Listed| {
            let prepared = self.open_past(&listed.past.record)?.driver()?.prepared().clone();
            prepared.solve_cost().ok()?.is_none().then(|| prepared.long_solve())?
        };
        let unjudged = games.iter().rev().filter(|it| needs_judging(&it.past) && it.file.is_some());
        unjudged.take(MOST_JUDGED).filter_map(solve).collect()
    }

    /// A game by its number in the history: its replay, or else its review.
    pub fn start_past(&mut self, number: &str, is_review: bool) -> Result<Start, Failure> {
        let games = self.history(None);
        let listed =
            games.iter().find(|it| it.number.to_string() == number.trim()).ok_or_else(|| {
                Failure::Unusable(format!(
                    "Give a game's number from the history, which has {}.",
                    count(games.len(), "game")
                ))
            })?;
        listed.start(is_review)
    }

    fn path_of(&self, name: &str) -> PathBuf {
        SaveFolder::Finished.folder(&self.home).join(name)
    }

    fn open_past(&self, name: &str) -> Option<ActiveGame> {
        self.load(Record::read(&self.path_of(name)).ok()?).ok()?.whole().ok()
    }

    /// It faces the seat that was this player's.
    fn performance_in(&self, active: &mut ActiveGame) -> Option<Performance> {
        active.show_to(own_seat(active, &self.name())?).ok()?;
        Some(active.presenter.performance())
    }

    fn read_past_game(&self, name: &str) -> Option<PastGame> {
        let (mut active, file) = (self.open_past(name)?, self.path_of(name));
        let past = past_game(
            &active,
            own_seat(&active, &self.name()),
            &file,
            file.metadata().ok()?.modified().ok()?.into(),
        );
        let Performance { accuracy, reaction_ms, .. } =
            self.performance_in(&mut active).unwrap_or_default();
        // Loading it here may have added this run's aids.
        Some(PastGame { accuracy, reaction_ms, aids: Record::read(&file).ok()?.aids, ..past })
    }

    fn judge(&mut self, game: &mut PastGame) -> Option<PastGame> {
        let mut active = self.open_past(&game.record)?;
        let played = self.performance_in(&mut active)?;
        game.accuracy = Some(played.accuracy?);
        self.note_puzzles(active.game, &played);
        Some(game.clone())
    }
}

fn needs_judging(game: &PastGame) -> bool {
    let is_finished = matches!(game.result, Fate::Won | Fate::Lost);
    game.accuracy.is_none()
        && is_finished
        && catalog::main_games().any(|it| it.solving_level.is_some() && it.info.id == game.game)
}

impl Listed {
    pub fn game(&self) -> Option<&'static AnyGame> {
        catalog::find(&self.past.game).ok()
    }

    pub fn has_review(&self) -> bool {
        // A game for one is reviewed by finding the move that lost it.
        let has_nothing_to_tell =
            |info: &Info| info.seating == Seating::Alone && self.past.result == Fate::Won;
        let info = self.game().map(|game| game.info).filter(|info| !has_nothing_to_tell(info));
        info.is_some_and(|info| info.commands.iter().any(|it| it.typed == REVIEW))
    }

    pub fn start(&self, is_review: bool) -> Result<Start, Failure> {
        let refusal = |why: &str| Failure::Failed(format!("Game {} {why}.", self.number));
        let record = self
            .file
            .clone()
            .ok_or_else(|| refusal("has only its result left, without its moves"))?;
        match is_review {
            true if !self.has_review() => Err(refusal("is of a kind that has no review")),
            true => Ok(Start::Enter { record, line: REVIEW }),
            false => Ok(Start::Replay(record)),
        }
    }

    pub const HEADINGS: [&str; 7] =
        ["No.", "Date", "Game", "Against", "Result", "Accuracy", "Rating"];

    pub fn cells(&self) -> [String; 7] {
        let PastGame {
            game, date, opponent, result, accuracy, rating, rating_change, aids, ..
        } = &self.past;
        let rated = rating.zip(*rating_change).map(|(now, change)| format!("{now} {change:+}"));
        [
            self.number.to_string(),
            date.chars().take(10).collect(),
            game.clone(),
            opponent.chars().take(13).collect(),
            format!("{}{}", result.word(), if aids.is_empty() { "" } else { "*" }),
            accuracy.map(|share| format!("{:.0}%", 100.0 * share)).unwrap_or_default(),
            rated.unwrap_or_default(),
        ]
    }
}

/// Those of one game that it has figures for: its rating, and its accuracy or reaction time.
pub fn trends(games: &[Listed], id: &str) -> Vec<Trend> {
    let trend = |title, unit, tone, value: fn(&PastGame) -> Option<f64>| {
        let values: Vec<f64> =
            games.iter().filter(|it| it.past.game == id).filter_map(|it| value(&it.past)).collect();
        (!values.is_empty()).then_some(Trend { title, values, unit, tone })
    };
    let rating = trend("Rating", "", Tone::Yellow, |it| it.rating.map(f64::from));
    let reaction = trend("Reaction time", " ms", Tone::Red, |it| it.reaction_ms.map(f64::from));
    let accuracy =
        || trend("Accuracy", "%", Tone::Green, |it| it.accuracy.map(|it| f64::from(100.0 * it)));
    rating.into_iter().chain(reaction.or_else(accuracy)).collect()
}

pub fn passages(games: &[Listed], only: Option<&AnyGame>, glyphs: Glyphs) -> Vec<Passage> {
    if games.is_empty() {
        return vec!["There are no finished games yet.".into()];
    }
    let chart = |trend: Trend| {
        Passage::picture(sketch((76, 7), glyphs, |it, area| trend.draw(it, area)), trend.words())
    };
    let latest = &games[games.len().saturating_sub(MOST_PRINTED)..];
    let rows: Vec<Vec<String>> = [Listed::HEADINGS.map(String::from)]
        .into_iter()
        .chain(latest.iter().map(Listed::cells))
        .map(Vec::from)
        .collect();
    let spoken = rows[1..]
        .iter()
        .map(|row| row.iter().filter(|it| !it.is_empty()).cloned().collect::<Vec<_>>().join(", "));
    let mut said: Vec<Passage> =
        only.iter().flat_map(|game| trends(games, game.info.id)).map(chart).collect();
    said.push(Passage::picture(columns(&rows), spoken.collect::<Vec<_>>().join(".\n")));
    said.push(
        format!(
            "The latest {} of {}. A star marks an aided one.",
            latest.len(),
            count(games.len(), "game")
        )
        .into(),
    );
    said
}
