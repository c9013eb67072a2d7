use super::*;
use crate::games::sabre::fleet::Fleet;
use crate::games::sabre::fleet::tests::{fleet, shots_at, spot, waters};
use crate::games::sabre::sea::{Heading, SIDE};
use crate::games::sabre::ship::{Navy, Ship};

/// The odds once everything has been fired at but a square in the top left corner, which leaves a
/// small sea with just the ships that are in it.
fn small_sea(side: usize, fleet: &Fleet) -> Odds {
    let outside = (0..AREA).filter(|spot| spot % SIDE >= side || spot / SIDE >= side);
    Odds::new(&Evidence::new(&shots_at(fleet, outside), Navy::House))
}

#[test]
fn a_sea_of_four_by_four_with_ships_3_and_2_has_264_fleets() {
    let inside = ["cruiser a1 across", "submarine a2 across"];
    let sunk = ["carrier a10 across", "battleship a8 across", "destroyer j1 down"];
    let odds = small_sea(4, &fleet(&[&inside[..], &sunk].concat()));
    assert_eq!((odds.fleets, odds.is_exact), (264.0, true));
}

#[test]
fn a_sea_of_five_by_five_with_ships_4_3_and_2_has_9024_fleets() {
    let inside = ["battleship a1 across", "cruiser a2 across", "submarine a3 across"];
    let sunk = ["carrier a10 across", "destroyer j1 down"];
    let odds = small_sea(5, &fleet(&[&inside[..], &sunk].concat()));
    assert_eq!((odds.fleets, odds.is_exact), (9024.0, true));
}

#[test]
fn on_the_full_sea_the_hint_is_near_the_known_chances() {
    let odds = Odds::new(&Evidence::new(&[], Navy::House));
    assert!((odds.fleets / 30_093_975_536.0 - 1.0).abs() < 0.005);
    assert!((odds.at(spot("a1")) - 0.0800).abs() < 0.002);
    assert!((odds.at(spot("e5")) - 0.2136).abs() < 0.003);
}

#[test]
fn counted_exactly_a_corner_has_chance_0_0800_and_a_centre_cell_0_2136() {
    let all = fleets_avoiding(Waters::NONE);
    assert_eq!(all, 30_093_975_536);
    let chance = |cell| format!("{:.4}", 1.0 - fleets_avoiding(waters(cell)) as f64 / all as f64);
    assert_eq!([chance("a1"), chance("e5")], ["0.0800", "0.2136"]);
}

/// Counts the fleets that avoid cells on the diagonal. By symmetry, half have the carrier across.
fn fleets_avoiding(avoided: Waters) -> u64 {
    let bits = |waters: Waters| waters.spots().fold(0_u128, |bits, spot| bits | 1 << spot);
    let berths = |ship: Ship, only: Option<Heading>| -> Vec<u128> {
        let allowed = Navy::House
            .hull(ship)
            .berths()
            .iter()
            .filter(|at| only.is_none_or(|only| at.heading == only));
        allowed.filter(|at| !at.waters.meets(avoided)).map(|at| bits(at.waters)).collect()
    };
    // Two ships of the same length can swap places, so one order is counted, and doubled.
    let threes = berths(Ship::Cruiser, None);
    let open = bits(Waters::ALL - avoided);
    let not_last_column = bits((0..AREA).filter(|spot| spot % SIDE != SIDE - 1).collect());
    let mut fleets = 0;
    for carrier in berths(Ship::Carrier, Some(Heading::Across)) {
        for battleship in berths(Ship::Battleship, None).into_iter().filter(|it| it & carrier == 0)
        {
            let free = open & !carrier & !battleship;
            let threes: Vec<_> = threes.iter().filter(|&three| three & !free == 0).collect();
            for (earlier, &cruiser) in threes.iter().enumerate() {
                for &destroyer in &threes[..earlier] {
                    if cruiser & destroyer == 0 {
                        let free = free & !cruiser & !destroyer;
                        let across = (free & free >> 1 & not_last_column).count_ones();
                        fleets += u64::from(across + (free & free >> SIDE).count_ones());
                    }
                }
            }
        }
    }
    4 * fleets
}

/// The cruiser, sunk at c1, may lie on a1 to c1, b1 to d1 or c1 to e1.
#[test]
fn a_sinking_among_touching_ships_is_not_guessed_at() {
    let fleet = fleet(&["cruiser b1 across", "carrier a1 down", "battleship e1 down"]);
    let evidence =
        Evidence::new(&shots_at(&fleet, ["a1", "b1", "e1", "d1", "c1"].map(spot)), Navy::House);
    assert_eq!(evidence.candidates(Navy::House.hull(Ship::Cruiser)).count(), 3);
    assert_eq!(evidence.wreckage(), waters("c1"));
    let odds = Odds::new(&evidence);
    for cell in ["a2", "b2", "d2", "e2", "f1"] {
        assert!((1..100).contains(&odds.percent(spot(cell))), "{cell}");
    }
}

/// The submarine sank at b1 before c1 was hit, so c1 is another ship.
#[test]
fn a_sunk_ship_lies_only_on_hits_that_came_before_it_sank() {
    let fleet = fleet(&["submarine a1 across", "cruiser c1 down"]);
    let evidence =
        Evidence::new(&shots_at(&fleet, ["a1", "b1", "c1", "d1"].map(spot)), Navy::House);
    assert_eq!(evidence.wreckage(), waters("a1 b1"));
    assert_eq!(Odds::new(&evidence).percent(spot("c2")), 100);
}

/// Two hits without a sinking can't be the whole of the submarine.
#[test]
fn a_ship_that_is_afloat_is_not_wholly_hit() {
    let fleet = fleet(&["cruiser a1 across"]);
    let evidence = Evidence::new(&shots_at(&fleet, ["a1", "b1"].map(spot)), Navy::House);
    assert!(
        evidence
            .candidates(Navy::House.hull(Ship::Submarine))
            .all(|it| it.berth.waters != waters("a1 b1"))
    );
}
