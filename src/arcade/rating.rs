//! The player's ratings, the level that would suit them, and the puzzles that they are due.

use super::{Arcade, daily};
use crate::active_game::ActiveGame;
use crate::engine::{Choices, Level, Seat};
use crate::playable::{AnyGame, Performance, PuzzleRequest, Puzzles, Seating};
use crate::store::SharedFile;
use crate::store::progress::{PlayerSkill, Rating};

#[derive(Clone, Copy)]
pub struct RatingChange {
    pub now: i32,
    pub change: i32,
}

impl RatingChange {
    pub fn words(self) -> String {
        match self.now.saturating_sub(self.change) {
            first if first == Rating::default().points() => {
                format!("Rating {} (from {first})", self.now)
            }
            _ => format!("Rating {} ({:+})", self.now, self.change),
        }
    }
}

/// A win or a loss against each computer. One that shares the player's fate tells nothing.
fn against_computers(active: &ActiveGame, own: Seat) -> Option<Vec<(Rating, bool)>> {
    let (roster, winners) = (active.roster(), &active.presenter.turn().outcome()?.winners);
    let has_won = winners.contains(&own);
    let rating =
        |seat| Some((seat, Rating::fixed(active.game.info.levels[roster.level(seat)? as usize])));
    let others: Vec<_> =
        roster.seats().filter(|&seat| seat != own).map(rating).collect::<Option<_>>()?;
    let decided = others.into_iter().filter(|(seat, _)| winners.contains(seat) != has_won);
    Some(decided.map(|(_, rating)| (rating, has_won)).collect())
}

impl Arcade {
    /// Only an unaided game counts, which one person here has played against computers or puzzles.
    pub(super) fn rate(
        &mut self,
        active: &ActiveGame,
        played: &Performance,
    ) -> Option<RatingChange> {
        let (record, &[own]) = (active.record()?, &active.roster().local[..]) else { return None };
        let is_fair = record.aids.is_empty() && record.stand_ins.is_empty() && !played.is_unrated;
        let mut results =
            against_computers(active, own).filter(|_| is_fair && self.permissions.keep_files)?;
        results.extend(
            played.attempts.iter().filter_map(|it| Some((Rating::fixed(it.rating?), it.is_right))),
        );
        self.change_rating(active.game, &results)
    }

    fn change_rating(
        &mut self,
        game: &AnyGame,
        results: &[(Rating, bool)],
    ) -> Option<RatingChange> {
        let mut rated = None;
        let change = |progress: &mut PlayerSkill| {
            let rating = progress.ratings.entry(game.info.id.to_owned()).or_default();
            let before = std::mem::replace(rating, rating.after(results));
            rated = Some(RatingChange {
                now: rating.points(),
                change: rating.points().saturating_sub(before.points()),
            });
        };
        if results.is_empty() {
            return None;
        }
        let stored = PlayerSkill::change(&self.home, &self.notices, change);
        stored.inspect_err(|failure| self.notices.writing_failed(failure)).ok().and(rated)
    }

    /// For a game with opponents.
    pub fn level_advice(&self, game: &AnyGame) -> Option<String> {
        if game.info.seating == Seating::Alone {
            return None;
        }
        let rating = self.recall::<PlayerSkill>().ratings.get(game.info.id).copied();
        let points = rating.unwrap_or_default().points();
        let level = Level::ALL
            .into_iter()
            .min_by_key(|&it| points.abs_diff(game.info.levels[it as usize].into()))?;
        Some(match rating {
            Some(_) => format!("Your rating is {points}, so {level} would be a close game."),
            None => format!("You have no rating yet. Try {level} first."),
        })
    }

    /// Keeps a game's mistakes and missed puzzles, to come round again.
    pub(super) fn note_puzzles(&mut self, game: &AnyGame, played: &Performance) {
        let id = if let Some(Puzzles::Game(id)) = game.info.puzzles { id } else { game.info.id };
        let (Performance { mistakes, attempts, .. }, today) = (played.clone(), daily::today());
        if mistakes.is_empty() && attempts.is_empty() {
            return;
        }
        let change = move |progress: &mut PlayerSkill| {
            let book = progress.puzzles.entry(id.to_owned()).or_default();
            mistakes.iter().for_each(|puzzle| book.note(puzzle, false, today));
            for attempt in &attempts {
                book.see(PuzzleRequest::fingerprint(&attempt.puzzle));
                book.note(&attempt.puzzle, attempt.is_right, today);
            }
        };
        let (home, notices) = (self.home.clone(), self.notices.clone());
        self.writer.run(move || PlayerSkill::change(&home, &notices, change));
    }

    /// Suits a round of puzzles to the player. A pipe or a chosen seed must get the same one every time.
    pub(super) fn suit_puzzles(&mut self, id: &str, choices: &mut Choices) {
        if self.permissions.keep_files && self.options.seed.is_none() {
            self.writer.flush();
            let mut progress: PlayerSkill = self.recall();
            let rating =
                progress.ratings.get(id).map_or(1200, |it| it.points().clamp(0, 4000) as u16);
            let book = progress.puzzles.remove(id).unwrap_or_default();
            PuzzleRequest { rating, due: book.due(daily::today()), seen: book.seen }.put(choices);
        }
    }
}
