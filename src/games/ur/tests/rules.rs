use super::{game, square};
use crate::engine::{Chance, Game, Outcome, Seat, Turn};
use crate::games::ur::position::{Throw, Variant};
use crate::games::ur::rule_set::Rules::{Blitz, Finkel, House, Masters};
use crate::games::ur::rules::{Event, Move, Ur};
use crate::games::ur::tally::Tally;

fn moves(game: &Ur) -> Vec<String> {
    Ur::moves(game).iter().map(Move::to_string).collect()
}

fn play(game: &mut Ur, line: &str) -> Result<Vec<Event>, String> {
    let mv = line.parse().unwrap();
    game.play(game.turn, mv, &mut Chance::seeded(0)).map_err(|refusal| refusal.to_string())
}

/// Rolls with whichever seed gives this many heads.
fn roll(game: &mut Ur, heads: u8) -> Vec<Event> {
    let attempt = |seed| {
        let mut copy = game.clone();
        let events = copy.play(copy.turn, Move::Roll, &mut Chance::seeded(seed)).unwrap();
        let Event::Threw { coins, .. } = events[0] else { panic!("{events:?}") };
        (coins.throw(copy.rules).steps() == heads).then_some((copy, events))
    };
    let events;
    (*game, events) = (0..).find_map(attempt).unwrap();
    events
}

fn pieces(game: &Ur) -> [Vec<u8>; 2] {
    game.pieces.0.clone().map(|side| side.iter().map(|square| square.number()).collect())
}

#[test]
fn the_seed_decides_who_starts() {
    let starter = |seed| Ur::deal(Variant::new(House, 5), &mut Chance::seeded(seed)).turn;
    let firsts = (0..400).filter(|&seed| starter(seed) == Seat::FIRST).count();
    assert!((160..240).contains(&firsts), "{firsts}");
}

#[test]
fn throws_follow_four_fair_coins() {
    let (mut chance, mut counts) = (Chance::seeded(1), [0.0_f64; 5]);
    for _ in 0..16_000 {
        let mut game = Ur::start(Variant::new(House, 1), Seat::FIRST);
        game.play(Seat::FIRST, Move::Roll, &mut chance).unwrap();
        counts[usize::from(game.roll.map_or(0, Throw::steps))] += 1.0;
    }
    for (count, expected) in counts.into_iter().zip([1000.0_f64, 4000.0, 6000.0, 4000.0, 1000.0]) {
        assert!((count - expected).abs() < 4.0 * expected.sqrt(), "{counts:?}");
    }
}

#[test]
fn masters_has_three_coins_and_no_heads_is_four() {
    let odds: Vec<_> =
        Masters.throws().map(|(throw, chance)| (throw.steps(), chance * 8.0)).collect();
    assert_eq!(odds, [(1, 3.0), (2, 3.0), (3, 1.0), (4, 1.0)]);
    let mut game = Ur::start(Variant::new(Masters, 7), Seat::FIRST);
    let [Event::Threw { coins, .. }] = roll(&mut game, 4)[..] else { panic!() };
    assert_eq!(Vec::from(coins), [false; 3]);
}

#[test]
fn on_the_long_path_the_players_go_round_the_end_in_opposite_directions() {
    for (to, theirs) in [(5, 5), (8, 8), (11, 11), (12, 16), (13, 15), (14, 14), (15, 13), (16, 12)]
    {
        for held in 1..=16 {
            let mut game = game(Masters, &[to - 1], &[held], 1);
            play(&mut game, &format!("move {}", to - 1)).unwrap();
            assert_eq!(pieces(&game), [[to], [if held == theirs { 0 } else { held }]]);
        }
    }
    assert_eq!(moves(&game(Blitz, &[13, 14, 16], &[0, 0, 0], 3)), ["move 14"]);
}

#[test]
fn the_long_paths_rosettes_throw_again_and_in_blitz_a_capture_does() {
    let again = |rules, theirs: u8| {
        let keeps_the_turn = |&to: &u8| {
            let mut game = game(rules, &[0, to - 1], &[0, theirs], 1);
            play(&mut game, &format!("move {}", to - 1)).unwrap();
            game.turn == Seat::FIRST
        };
        (1..=17).filter(keeps_the_turn).collect::<Vec<_>>()
    };
    assert_eq!(again(Masters, 15), [4, 8, 12, 16]);
    assert_eq!(again(Blitz, 15), [4, 8, 12, 13, 16]);
}

#[test]
fn a_throw_moves_one_piece_and_ends_the_turn() {
    let mut game = game(House, &[0, 0, 6], &[0, 0, 0], 3);
    assert_eq!(moves(&game), ["move 0", "move 6"]);
    play(&mut game, "move 0").unwrap();
    assert_eq!((pieces(&game)[0].clone(), game.turn), (vec![0, 3, 6], Seat::SECOND));
    assert_eq!(moves(&game), ["roll"]);
}

#[test]
fn a_move_must_be_made_if_there_is_one() {
    let mut game = game(House, &[5], &[0], 2);
    for line in ["roll", "stay"] {
        assert_eq!(
            play(&mut game, line).unwrap_err(),
            "You have a throw of 2 to play. You can move 5."
        );
    }
}

#[test]
fn no_heads_or_no_legal_move_skips_the_turn() {
    for (piece, heads) in [(0, 0), (14, 2)] {
        let mut game = Ur { roll: None, ..game(House, &[piece], &[0], 1) };
        assert_eq!(roll(&mut game, heads)[1], Event::Stuck { seat: Seat::FIRST });
        assert_eq!((game.turn, game.roll), (Seat::SECOND, None));
    }
}

#[test]
fn a_piece_cannot_land_on_its_own_side() {
    let mut game = game(House, &[0, 2, 4], &[0, 0, 0], 2);
    assert_eq!(
        play(&mut game, "move 2").unwrap_err(),
        "Your own piece is on square 4. You can move 4."
    );
}

#[test]
fn only_the_middle_row_has_captures() {
    for rules in [House, Finkel] {
        for to in (1..=14).filter(|&to| to != 8) {
            let mut game = game(rules, &[to - 1], &[to], 1);
            play(&mut game, &format!("move {}", to - 1)).unwrap();
            let theirs = if (5..=12).contains(&to) { 0 } else { to };
            assert_eq!(pieces(&game), [[to], [theirs]]);
        }
    }
}

#[test]
fn square_8_is_safe_only_by_finkels_rules() {
    let mut house = game(House, &[0, 6], &[0, 8], 2);
    play(&mut house, "move 6").unwrap();
    assert_eq!(pieces(&house), [[0, 8], [0, 0]]);
    let mut finkel = game(Finkel, &[0, 6], &[0, 8], 2);
    assert!(play(&mut finkel, "move 6").unwrap_err().contains("is safe"));
}

#[test]
fn leaving_takes_an_exact_throw() {
    assert_eq!(moves(&game(House, &[11, 12, 13], &[0, 0, 0], 3)), ["move 11", "move 12"]);
    let refusal = play(&mut game(House, &[0, 13], &[0, 0], 3), "move 13").unwrap_err();
    assert!(refusal.contains("needs exactly 2"), "{refusal}");
}

#[test]
fn the_first_with_every_piece_home_wins() {
    let mut game = game(House, &[13, 15], &[7, 15], 2);
    play(&mut game, "move 13").unwrap();
    assert_eq!(game.turn(), Turn::Over(Outcome { winners: vec![Seat::FIRST], scores: vec![2, 1] }));
    assert!(moves(&game).is_empty());
}

#[test]
fn the_rosettes_are_4_8_and_14() {
    let keeps_the_turn = |&to: &u8| {
        let mut game = game(Finkel, &[0, to - 1], &[0, 0], 1);
        play(&mut game, &format!("move {}", to - 1)).unwrap();
        game.turn == Seat::FIRST
    };
    assert_eq!((1..=15).filter(keeps_the_turn).collect::<Vec<_>>(), [4, 8, 14]);
}

#[test]
fn by_finkels_rules_the_extra_throw_is_for_any_piece() {
    let mut game = game(Finkel, &[0, 0], &[0, 0], 4);
    play(&mut game, "move 0").unwrap();
    assert_eq!(moves(&game), ["roll"]);
    roll(&mut game, 1);
    assert_eq!(moves(&game), ["move 0", "move 4"]);
}

#[test]
fn by_house_rules_the_piece_on_the_rosette_stays_or_goes_on() {
    let mut landed = game(House, &[0, 0, 6], &[0, 0, 0], 4);
    play(&mut landed, "move 0").unwrap();
    assert_eq!(moves(&landed), ["roll", "stay"]);

    let mut stayed = landed.clone();
    play(&mut stayed, "stay").unwrap();
    assert_eq!((stayed.turn, moves(&stayed)), (Seat::SECOND, vec!["roll".to_owned()]));

    let mut blocked = landed.clone();
    roll(&mut blocked, 2);
    assert_eq!((blocked.turn, pieces(&blocked)), (Seat::SECOND, pieces(&landed)));

    roll(&mut landed, 4);
    assert_eq!(moves(&landed), ["move 4"]);
    play(&mut landed, "move 4").unwrap();
    assert_eq!((moves(&landed).len(), landed.rosette), (2, Some(square(8))));
}

#[test]
fn a_turn_counts_as_skipped_only_if_nothing_moved() {
    let mut game = Ur { roll: None, ..game(House, &[4], &[8], 1) };
    let mut events = roll(&mut game, 4);
    events.extend(play(&mut game, "move 4").unwrap());
    events.extend(roll(&mut game, 0));
    events.extend(roll(&mut game, 0));
    let first = Tally { turns: 1, throws: [1, 0, 0, 0, 1], captures: 1, rosettes: 1, skipped: 0 };
    let second = Tally { turns: 1, throws: [1, 0, 0, 0, 0], skipped: 1, ..Tally::default() };
    assert_eq!(Tally::of(House, &events).0, [first, second]);
}
