//! No game tells anybody what they can't see, and the test for that catches games that do.

use std::collections::BTreeMap;

use super::leaky::{self, Leaky};
use super::{Trial, told};
use crate::catalog::with_examples;
use crate::engine::{Choices, Level, Progress, Record, Seat, Secrets, Seed, Viewer};
use crate::playable::{AnyGame, Referee};

#[derive(Debug, PartialEq)]
enum Leak {
    /// Two deals look alike to a watcher and are not, though it declares nothing hidden.
    UndeclaredSecrets,
    /// A seat sees more than a watcher, though it declares nothing private.
    UndeclaredPrivacy,
    /// It leaves its secrets as they are when asked to change them, so nothing can be proved.
    NotRedealt,
    /// What this viewer is told, or what their computer plays, depends on what they can't see.
    Shown(Viewer),
    /// A secret is named in what this viewer is told.
    Named(Viewer),
}

impl Trial {
    fn redealt(mut self, viewer: Viewer) -> Self {
        let chance = &mut self.chance;
        let redeal = |referee: &mut dyn Referee| {
            referee.redeal_secrets(viewer, chance);
            Ok(())
        };
        self.driver.change(redeal).unwrap();
        self
    }

    /// Whether the same moves and the same luck from here on ever tell anybody anything different.
    fn differs_from(mut self, mut other: Self) -> bool {
        other.driver.record_mut().seed = self.record().seed;
        while told(self.referee()) == told(other.referee()) {
            let Some(moves) = self.step() else { return false };
            if moves.into_iter().any(|entry| other.play(entry).is_err()) {
                break;
            }
        }
        true
    }

    fn told_to(&self, viewer: Viewer) -> String {
        serde_json::to_string(&self.referee().update(viewer, 0).unwrap()).unwrap()
    }

    fn computers_move(&self, viewer: Viewer) -> Option<String> {
        let seat = viewer.seat().filter(|&seat| self.referee().turn().includes(seat))?;
        Some(self.referee().bot(seat, Level::Hard)(&Progress::default()).unwrap().text.into())
    }
}

fn usual(game: &'static AnyGame, seed: u64) -> Trial {
    let players = game.info.seating.usual_players();
    Trial::of(game, Record::new(game.info.id, Seed(seed), players, Choices::default()))
        .played(seed as usize % 2)
}

/// It is judged as a watcher, to whom any two deals of hands look alike.
fn hides_something(game: &'static AnyGame) -> bool {
    let mut first_like = BTreeMap::new();
    let alike = (0..100).filter_map(|seed| {
        let looks = (seed % 2, usual(game, seed).told_to(Viewer::Watcher));
        let first = *first_like.entry(looks).or_insert(seed);
        (first != seed).then_some((first, seed))
    });
    alike.take(6).any(|(one, other)| usual(game, one).differs_from(usual(game, other)))
}

fn check_declaration(game: &'static AnyGame) -> Result<(), Leak> {
    if game.secrets < Secrets::FaceDown {
        return if hides_something(game) { Err(Leak::UndeclaredSecrets) } else { Ok(()) };
    }
    for viewer in [Seat::FIRST.into(), Viewer::Watcher] {
        if !(0..6).any(|seed| usual(game, seed).differs_from(usual(game, seed).redealt(viewer))) {
            return Err(Leak::NotRedealt);
        }
    }
    let sees_more = |seed| {
        told(usual(game, seed).referee())
            != told(usual(game, seed).redealt(Viewer::Watcher).referee())
    };
    if game.secrets < Secrets::Private && (0..6).any(sees_more) {
        return Err(Leak::UndeclaredPrivacy);
    }
    Ok(())
}

fn check_position(game: &'static AnyGame, seed: u64, moves: usize) -> Result<(), Leak> {
    let trial = Trial::new(game, seed).played(moves);
    let Some(&mover) = trial.referee().turn().seats().first() else { return Ok(()) };
    let other = Seat::at((mover.index() + 1) % trial.record().players.len());
    for viewer in [mover.into(), other.into(), Viewer::Watcher] {
        let seen = |trial: &Trial| (trial.told_to(viewer), trial.computers_move(viewer));
        let (words, before) = (trial.referee().secret_words(viewer), seen(&trial));
        if words.iter().any(|word| before.0.contains(word)) {
            return Err(Leak::Named(viewer));
        }
        if before != seen(&Trial::of(game, trial.record().clone()).redealt(viewer)) {
            return Err(Leak::Shown(viewer));
        }
    }
    Ok(())
}

fn check(game: &'static AnyGame) -> Result<(), Leak> {
    check_declaration(game)?;
    if game.secrets >= Secrets::FaceDown {
        for (moves, seed) in [0, 0, 1, 1, 3, 8, 15, 25, 36, 49].into_iter().zip(1..) {
            check_position(game, seed, moves)?;
        }
    }
    Ok(())
}

#[test]
fn every_game_keeps_its_secrets() {
    for game in with_examples() {
        assert_eq!(check(game), Ok(()), "{}", game.info.id);
    }
}

#[test]
fn a_game_that_leaks_is_caught_and_one_that_does_not_is_passed() {
    fn verdict<const FLAW: u8>() -> Result<(), Leak> {
        check(Box::leak(Box::new(AnyGame::of::<Leaky<FLAW>>())))
    }
    assert_eq!(verdict::<{ leaky::SOUND }>(), Ok(()));
    assert_eq!(verdict::<{ leaky::DECLARES_NOTHING }>(), Err(Leak::UndeclaredSecrets));
    assert_eq!(verdict::<{ leaky::DECLARES_FACE_DOWN }>(), Err(Leak::UndeclaredPrivacy));
    assert_eq!(verdict::<{ leaky::FORGETS_TO_REDEAL }>(), Err(Leak::NotRedealt));
    assert_eq!(verdict::<{ leaky::SHOWS_THE_OTHER_HAND }>(), Err(Leak::Shown(Seat::FIRST.into())));
    assert_eq!(verdict::<{ leaky::SHOWS_A_WATCHER }>(), Err(Leak::Shown(Viewer::Watcher)));
    assert_eq!(verdict::<{ leaky::TELLS_THE_DEAL }>(), Err(Leak::Named(Seat::FIRST.into())));
}
