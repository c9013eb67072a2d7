use super::*;
use crate::games::sabre::shot::Report;

const ONE: Seat = Seat::FIRST;
const TWO: Seat = Seat::SECOND;

/// Five ships that touch, along the top five rows.
const STACK: [&str; 5] = [
    "place carrier a1 across",
    "place battleship a2 across",
    "place cruiser a3 across",
    "place destroyer a4 across",
    "place submarine a5 across",
];

fn play(game: &mut Sabre, seat: Seat, line: &str) -> Result<Vec<Event>, String> {
    let played = game.play(seat, line.parse().unwrap(), &mut Chance::seeded(0));
    played.map_err(|refusal| refusal.to_string())
}

fn placing(firing: Firing) -> Sabre {
    Sabre {
        gunner: ONE,
        ..Sabre::new(&Setup { navy: Navy::House, firing }, 2, &mut Chance::seeded(0))
    }
}

fn battle(firing: Firing) -> Sabre {
    let mut game = placing(firing);
    for seat in [ONE, TWO] {
        STACK.iter().for_each(|line| drop(play(&mut game, seat, line).unwrap()));
    }
    game
}

#[test]
fn ships_may_touch_but_not_overlap_or_leave_the_sea() {
    let mut game = placing(Firing::ExtraShot);
    play(&mut game, ONE, "place carrier f10 across").unwrap();
    play(&mut game, ONE, "place cruiser j7 down").unwrap();
    let mut refusal = |line| play(&mut game, ONE, line).unwrap_err();
    assert_eq!(refusal("place submarine g9 down"), "The carrier is in the way at g10.");
    assert!(refusal("place submarine j1 across").ends_with("runs off the edge."));
    assert!(refusal("place submarine a10 down").ends_with("runs off the edge."));
    assert!(refusal("place submarine k1 down").starts_with("There is no k1"));
    assert!(refusal("fire a1").starts_with("Place your fleet first"));
}

#[test]
fn a_ship_can_be_moved_or_lifted_until_the_fifth_is_placed() {
    let mut game = placing(Firing::ExtraShot);
    STACK[..4].iter().for_each(|line| drop(play(&mut game, ONE, line).unwrap()));
    play(&mut game, ONE, "place carrier b1 across").unwrap();
    play(&mut game, ONE, "lift cruiser").unwrap();
    assert_eq!(play(&mut game, ONE, "lift cruiser").unwrap_err(), "The cruiser isn't placed.");
    play(&mut game, ONE, STACK[4]).unwrap();
    assert_eq!(game.turn(), Turn::Seats(vec![ONE, TWO]));

    assert!(play(&mut game, ONE, STACK[2]).unwrap().contains(&Event::Ready { seat: ONE }));
    assert_eq!(game.turn(), Turn::of(TWO));
    assert_eq!(game.view(ONE.into()).phase, Phase::Waiting);
    assert!(play(&mut game, ONE, "lift cruiser").is_err());
}

#[test]
fn auto_keeps_the_ships_already_placed() {
    let mut game = placing(Firing::ExtraShot);
    play(&mut game, ONE, "place cruiser c3 down").unwrap();
    play(&mut game, ONE, "auto").unwrap();
    let fleet = game.view(ONE.into()).fleet;
    assert_eq!(fleet.find(Ship::Cruiser).unwrap().mooring().to_string(), "cruiser c3 down");
    assert_eq!(fleet.waters().count(), 17);
}

#[test]
fn the_seed_decides_who_fires_first() {
    let gunner = |seed| {
        Sabre::new(
            &Setup { navy: Navy::House, firing: Firing::Strict },
            2,
            &mut Chance::seeded(seed),
        )
        .gunner
    };
    let firsts = (0..200).filter(|&seed| gunner(seed) == ONE).count();
    assert!((75..125).contains(&firsts), "{firsts}");
}

#[test]
fn a_hit_scores_ten_and_earns_another_shot_unless_turns_are_strict() {
    for (firing, next) in [(Firing::ExtraShot, ONE), (Firing::Strict, TWO)] {
        let mut game = battle(firing);
        play(&mut game, ONE, "a1").unwrap();
        assert_eq!((game.turn(), game.scores()), (Turn::of(next), vec![10, 0]));
        play(&mut game, next, "j10").unwrap();
        assert_eq!((game.turn(), game.scores()), (Turn::of(next.other()), vec![10, 0]));
    }
}

#[test]
fn a_salvo_has_a_shot_for_each_ship_afloat_and_tells_nothing_until_the_last() {
    let mut game = battle(Firing::Salvo);
    let before = game.view(TWO.into());
    for cell in ["a5", "b5", "j1", "j2"] {
        assert_eq!(play(&mut game, ONE, cell), Ok(Vec::new()));
    }
    assert!(play(&mut game, ONE, "a5").unwrap_err().contains("a shot at a5 already"));
    assert_eq!(
        (game.view(TWO.into()), game.view(ONE.into()).outgoing, game.scores()),
        (before, vec![], vec![0, 0])
    );
    let events = play(&mut game, ONE, "a1").unwrap();
    let results: Vec<_> = events[0].volley().unwrap().1.iter().map(|shot| shot.result).collect();
    assert_eq!(results, [Report::Hit, Report::Sunk, Report::Miss, Report::Miss, Report::Hit]);
    assert_eq!((game.turn(), game.view(TWO.into()).shots_left), (Turn::of(TWO), 4));
}

#[test]
fn the_classic_fleet_has_a_submarine_of_three_and_a_destroyer_of_two() {
    let mut game = Sabre::new(
        &Setup { navy: Navy::Classic, firing: Firing::Strict },
        2,
        &mut Chance::seeded(0),
    );
    play(&mut game, ONE, "auto").unwrap();
    let lengths = Ship::ALL.map(|ship| game.fleets[0].find(ship).unwrap().waters().count());
    assert_eq!(lengths, [5, 4, 3, 2, 3]);
}

#[test]
fn firing_twice_at_a_cell_or_off_the_sea_costs_nothing() {
    let mut game = battle(Firing::ExtraShot);
    play(&mut game, ONE, "a1").unwrap();
    let before = game.view(ONE.into());
    assert!(play(&mut game, ONE, "a1").unwrap_err().contains("already fired at a1"));
    assert!(play(&mut game, ONE, "a11").is_err());
    assert_eq!((game.view(ONE.into()), game.turn()), (before, Turn::of(ONE)));
}

#[test]
fn only_a_sinking_names_the_ship() {
    let mut game = battle(Firing::ExtraShot);
    ["a5", "b5", "c5"].iter().for_each(|cell| drop(play(&mut game, ONE, cell).unwrap()));
    let expected = serde_json::json!([
        {"cell": "a5", "result": "hit", "ship": null},
        {"cell": "b5", "result": "sunk", "ship": "submarine"},
        {"cell": "c5", "result": "miss", "ship": null},
    ]);
    assert_eq!(serde_json::to_value(game.view(ONE.into())).unwrap()["outgoing"], expected);
    assert_eq!(serde_json::to_value(game.view(TWO.into())).unwrap()["incoming"], expected);
}

#[test]
fn sinking_the_fifth_ship_wins_and_only_then_are_fleets_revealed() {
    let mut game = battle(Firing::ExtraShot);
    for spot in game.fleets[1].waters().spots() {
        assert_eq!((game.view(ONE.into()).revealed, game.view(TWO.into()).revealed), (None, None));
        play(&mut game, ONE, &sea::cell(spot).to_string()).unwrap();
    }
    assert_eq!(game.turn(), Turn::Over(Outcome { winners: vec![ONE], scores: vec![170, 0] }));
    assert_eq!(game.view(TWO.into()).revealed, Some(game.view(ONE.into()).fleet));
    let shots = game.view(ONE.into()).outgoing;
    assert_eq!(shots.iter().filter(|shot| shot.result == Report::Sunk).count(), 5);
    assert_eq!(shot::longest_run(&shots), 17);
}

#[test]
fn nothing_that_the_other_seat_hears_depends_on_where_ships_are_put() {
    let heard = |line| {
        let mut game = placing(Firing::ExtraShot);
        let events = [line, "auto"].map(|line| play(&mut game, ONE, line).unwrap());
        (events, game.view(TWO.into()))
    };
    assert_eq!(heard("place carrier a1 across"), heard("place carrier j3 down"));
}

#[test]
fn always_taking_the_first_or_the_last_move_finishes_a_game() {
    for take_last in [false, true] {
        let mut game = placing(Firing::ExtraShot);
        for _ in 0..210 {
            let Some(&seat) = game.turn().seats().first() else { break };
            let moves = Sabre::moves(&game.view(seat.into()));
            let mv = moves[if take_last { moves.len() - 1 } else { 0 }];
            game.play(seat, mv, &mut Chance::seeded(0)).unwrap();
        }
        assert!(game.turn().is_over());
    }
}
