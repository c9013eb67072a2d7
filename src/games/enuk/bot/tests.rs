use super::*;
use crate::engine::Game;
use crate::games::enuk::rules::tests::{FULL, SHORT, Trial};

fn choice(level: Level, trial: &Trial, seed: u64) -> Move {
    let chance = &mut Chance::seeded(seed);
    Skill::of(level).choose(&trial.setup, trial.view(), &trial.events, chance).unwrap()
}

#[test]
fn every_level_plays_legally_to_the_end_and_ignores_labels() {
    for (seed, level) in (0..).zip(Level::ALL) {
        let small = Setup { animals: 5, ..FULL };
        let mut plain = Trial::dealt(small, 3, seed);
        let mut labelled = Trial::dealt(Setup { test_mode: true, ..small }, 3, seed);
        while !plain.game.turn().is_over() {
            let seed = plain.events.len() as u64;
            let mv = choice(level, &plain, seed);
            assert_eq!(choice(level, &labelled, seed), mv);
            plain.attempt(mv).and(labelled.attempt(mv)).unwrap();
        }
    }
}

#[test]
fn the_master_finds_at_night_what_fled_long_ago_and_easy_has_forgotten() {
    let mut trial = Trial::new(SHORT, 1);
    let herring = Move::Flip(trial.find(Kind::Herring));
    trial.play("herring, salmon, igloo").play(&["seal"; 14].join(",")).play("reindeer, reindeer");
    assert_eq!(choice(Level::Master, &trial, 0), Move::Name(Kind::Herring));
    trial.play("name herring");
    let finds = |level| (0..100).filter(|&seed| choice(level, &trial, seed) == herring).count();
    assert_eq!(finds(Level::Master), 100);
    assert!(finds(Level::Easy) < 10);
}

#[test]
fn easy_sometimes_muddles_a_tile_it_has_just_seen() {
    let mut trial = Trial::new(SHORT, 2);
    let herring = Move::Flip(trial.find(Kind::Herring));
    trial.play("herring, salmon");
    let finds = (0..200).filter(|&seed| choice(Level::Easy, &trial, seed) == herring).count();
    assert!((100..140).contains(&finds), "{finds}");
}

#[test]
fn the_master_collects_a_big_catch_but_risks_a_small_one() {
    let mut trial = Trial::new(FULL, 2);
    assert_ne!(choice(Level::Master, trial.play("bear"), 0), Move::Collect);
    assert_eq!(choice(Level::Master, trial.play(&["salmon"; 8].join(",")), 0), Move::Collect);
}
