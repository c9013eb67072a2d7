use std::collections::BTreeMap;

use super::belief::Belief;
use super::*;
use crate::games::sabre::evidence::{Candidate, covered};
use crate::games::sabre::fleet::tests::{fleet, shots_at, spot, waters};
use crate::games::sabre::fleet::{Fleet, Placement};
use crate::games::sabre::ship::{SHIPS, Ship};
use crate::games::sabre::shot;

/// A fleet in which every ship touches another.
fn touching(chance: &mut Chance) -> Fleet {
    let touches = |fleet: &Fleet| {
        let mut ships = fleet.placements().iter().map(|placed| placed.waters());
        ships.all(|ship| ship.with_sides().meets(fleet.waters() - ship))
    };
    std::iter::repeat_with(|| Fleet::default().completed(Navy::House, chance))
        .find(touches)
        .unwrap()
}

fn on_the_border(chance: &mut Chance) -> Fleet {
    let is_edge = |spot: usize| [spot % 10, spot / 10].iter().any(|along| [0, 9].contains(along));
    let mut fleet = Fleet::default();
    for ship in Ship::ALL {
        let berths: Vec<_> = Navy::House
            .hull(ship)
            .berths()
            .iter()
            .filter(|it| it.waters.spots().all(is_edge))
            .collect();
        while fleet.place(Placement::new(ship, chance.pick(&berths).unwrap())).is_err() {}
    }
    fleet
}

/// Every cell that a level chooses, over many random streams.
fn choices(level: Level, shots: &[Shot]) -> Waters {
    (0..40)
        .map(|seed| aim(level, &Gunnery::single(shots), &mut Chance::seeded(seed)).unwrap())
        .collect()
}

#[test]
fn every_level_sinks_touching_ships_without_a_repeat_and_never_rules_out_the_truth() {
    for (seed, level) in (0..24).zip(Level::ALL.into_iter().cycle()) {
        let mut chance = Chance::seeded(seed);
        let (fleet, mut shots) = (touching(&mut chance), Vec::new());
        while shot::afloat(&shots).next().is_some() {
            let spot = aim(level, &Gunnery::single(&shots), &mut chance).unwrap();
            assert!(!shot::fired(&shots).has(spot));
            shots.push(Shot::at(spot, &fleet, &shots));

            let evidence = Evidence::new(&shots, Navy::House);
            let ships = fleet.placements().iter().map(|placed| placed.waters());
            let (mut struck, mut sunk) = (Waters::NONE, Waters::NONE);
            for ship in ships.filter(|ship| ship.meets(evidence.hits)) {
                struck = struck | ship;
                sunk = if ship.within(evidence.hits) { sunk | ship } else { sunk };
            }
            assert!(evidence.wreckage().within(sunk));
            if level > Level::Easy {
                let mut found = false;
                evidence.explain(SHIPS, &mut |placed| found |= covered(placed) == struck);
                assert!(found, "seed {seed}");
            }
        }
    }
}

#[test]
fn with_nowhere_left_to_fire_there_is_no_aim() {
    let shots = shots_at(&Fleet::default().completed(Navy::House, &mut Chance::seeded(0)), 0..AREA);
    assert_eq!(
        Level::ALL.map(|level| aim(level, &Gunnery::single(&shots), &mut Chance::seeded(0))),
        [None; 4]
    );
}

#[test]
fn a_hit_is_followed_up_and_two_are_followed_along_their_line() {
    let fleet = fleet(&["carrier c5 across"]);
    let (one, two) = (shots_at(&fleet, [spot("e5")]), shots_at(&fleet, ["e5", "f5"].map(spot)));
    assert_eq!(choices(Level::Normal, &one), waters("e4 d5 f5 e6"));
    assert_eq!(choices(Level::Normal, &two), waters("d5 g5"));
    for level in [Level::Hard, Level::Master] {
        assert!(choices(level, &one).within(waters("e4 d5 f5 e6")), "{level}");
        assert!(choices(level, &two).within(waters("d5 g5")), "{level}");
    }
}

#[test]
fn a_hit_that_a_sinking_leaves_over_is_not_forgotten() {
    let fleet = fleet(&["submarine b1 across", "carrier a1 down"]);
    let shots = shots_at(&fleet, ["a1", "b1", "c1"].map(spot));
    for level in [Level::Normal, Level::Hard, Level::Master] {
        assert!(choices(level, &shots).within(waters("a2 a3")), "{level}");
    }
}

#[test]
fn hard_opens_where_most_berths_cross() {
    assert_eq!(choices(Level::Hard, &[]), waters("e5 f5 e6 f6"));
}

#[test]
fn the_master_has_no_fixed_opening() {
    let mut firsts = BTreeMap::new();
    for seed in 0..400 {
        *firsts
            .entry(aim(Level::Master, &Gunnery::single(&[]), &mut Chance::seeded(seed)))
            .or_insert(0) += 1;
    }
    assert!(firsts.len() >= 20, "{firsts:?}");
    assert!(firsts.values().all(|&times| times < 400 / 6), "{firsts:?}");
}

/// On an empty sea and with no habit, a fifth of the submarine's berths are on the border.
#[test]
fn the_master_infers_a_liking_for_the_border() {
    let border: Waters = (0..AREA)
        .filter(|spot| [0, 9].contains(&(spot % 10)) || [0, 9].contains(&(spot / 10)))
        .collect();
    let on_border = |lines: &[&str]| -> f32 {
        let fleet = fleet(lines);
        let belief =
            Belief::new(&Evidence::new(&shots_at(&fleet, fleet.waters().spots()), Navy::House));
        let there =
            |(at, _): &&(Candidate, f32)| at.ship.length() == 2 && at.berth.waters.within(border);
        belief.hidden.iter().filter(there).map(|(_, chance)| chance).sum()
    };
    let hugging =
        ["carrier a1 across", "battleship j3 down", "cruiser f10 across", "destroyer a6 down"];
    let mixed =
        ["carrier b2 across", "battleship h4 down", "cruiser d9 across", "destroyer c5 down"];
    assert!(on_border(&hugging) > 0.5, "{}", on_border(&hugging));
    assert!(on_border(&mixed) < 0.3, "{}", on_border(&mixed));
}

#[test]
fn each_level_needs_fewer_shots_than_the_one_below() {
    let shots_to_sink = |level, fleet: &Fleet, chance: &mut Chance| {
        let mut shots = Vec::new();
        while shot::afloat(&shots).next().is_some() {
            shots.push(Shot::at(
                aim(level, &Gunnery::single(&shots), chance).unwrap(),
                fleet,
                &shots,
            ));
        }
        shots.len()
    };
    let total = |level, place: fn(&mut Chance) -> Fleet| -> usize {
        (0..60)
            .map(Chance::seeded)
            .map(|mut it| shots_to_sink(level, &place(&mut it), &mut it))
            .sum()
    };
    let anywhere = |chance: &mut Chance| Fleet::default().completed(Navy::House, chance);
    let [easy, normal, hard] =
        [Level::Easy, Level::Normal, Level::Hard].map(|it| total(it, anywhere));
    assert!(easy > normal && normal > hard);
    assert!(total(Level::Hard, on_the_border) > total(Level::Master, on_the_border) + 10 * 60);
}

#[test]
fn the_masters_salvo_spreads_out_where_hards_crowds_the_middle() {
    let salvo = |level| {
        (1..=5).rev().fold(Waters::NONE, |aimed, left| {
            let gunnery = Gunnery { aimed, left, ..Gunnery::single(&[]) };
            aimed | Waters::at(aim(level, &gunnery, &mut Chance::seeded(1)).unwrap())
        })
    };
    let touches = |cells: Waters| {
        cells.spots().any(|it| Waters::at(it).with_sides().meets(cells - Waters::at(it)))
    };
    assert!(touches(salvo(Level::Hard)) && !touches(salvo(Level::Master)));
}
