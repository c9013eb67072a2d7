//! The bots, and the review that judges them.

use super::{game, square};
use crate::engine::{Chance, Game, Level, Progress, Seat};
use crate::games::ur::bot;
use crate::games::ur::cache::Cache;
use crate::games::ur::position::Variant;
use crate::games::ur::review::Review;
use crate::games::ur::rule_set::Rules::{self, Finkel, House};
use crate::games::ur::rules::{Both, Event, Move, Ur};
use crate::store::Home;

fn with_cache<T>(variant: Variant, work: impl FnOnce(&Cache) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    work(&Cache::new(variant, &Home::under(folder.path())))
}

fn choice(game: &Ur, level: Level) -> (Move, bool) {
    with_cache(game.variant(), |cache| {
        let mv = bot::choose(game, level, cache, &mut Chance::seeded(0), &Progress::default());
        (mv.unwrap().unwrap(), cache.path().exists())
    })
}

fn reviewed(cache: &Cache, events: &[Event]) -> Review {
    cache.consult(&Progress::default(), |table| Review::of(events, table)).unwrap()
}

#[test]
fn thinking_levels_capture_a_piece_that_is_nearly_home() {
    for level in [Level::Normal, Level::Hard, Level::Master] {
        for rules in [House, Finkel] {
            let (mv, _) = choice(&game(rules, &[0, 10], &[12, 15], 2), level);
            assert_eq!(mv, Move::Piece(square(10)), "{level}");
        }
    }
}

#[test]
fn only_master_makes_a_table() {
    let solves = Level::ALL.map(|level| choice(&game(House, &[0, 5], &[0, 0], 2), level).1);
    assert_eq!(solves, [false, false, false, true]);
}

fn played_out(variant: Variant, cache: &Cache, levels: Both<Level>, seed: u64) -> Vec<Event> {
    let (chance, progress) = (&mut Chance::seeded(seed), Progress::default());
    let (mut game, mut events) = (Ur::deal(variant, chance), Vec::new());
    while let Some(mv) = bot::choose(&game, levels[game.turn], cache, chance, &progress).unwrap() {
        events.extend(game.play(game.turn, mv, chance).unwrap());
    }
    events
}

#[test]
fn the_start_the_luck_and_the_skill_add_up_to_the_result() {
    for variant in Rules::ALL.map(|rules| Variant::new(rules, 2)) {
        with_cache(variant, |cache| {
            for seed in 0..20 {
                let levels = Both([Level::Master, Level::Easy]);
                let events = played_out(variant, cache, levels, seed);
                let (review, winner) = (reviewed(cache, &events), events.last().unwrap().seat());
                let sum = review.chance(winner, 0) + review.luck(winner) + review.skill(winner);
                assert!((sum - 1.0).abs() < 1e-3, "{sum}");
                assert_eq!(review.chance(winner, review.turns()), 1.0);
                assert_eq!(review.turns(), events.chunk_by(|a, b| a.seat() == b.seat()).count());
                assert_eq!(review.players[Seat::FIRST].accuracy(), 1.0);
                assert!(review.mistakes.iter().all(|mistake| mistake.before.turn == Seat::SECOND));
                assert!(review.mistakes.is_sorted_by(|a, b| a.cost() >= b.cost()));
            }
        });
    }
}

/// Throwing again from 14 can only help, so staying there is the worse of two choices.
#[test]
fn staying_on_the_last_rosette_is_a_mistake() {
    let (seat, other) = (Seat::FIRST, Seat::SECOND);
    let mut events = Vec::new();
    for (from, heads) in [(0, 3), (3, 4), (7, 4), (11, 3)] {
        events.push(Event::Threw {
            seat,
            coins: Vec::from_iter((0..4).map(|coin| coin < heads)).into(),
        });
        events.push(Event::Moved {
            seat,
            from: square(from),
            to: square(from + heads),
            captured: false,
        });
        if from < 11 {
            events.extend([
                Event::Threw { seat: other, coins: vec![false; 4].into() },
                Event::Stuck { seat: other },
            ]);
        }
    }
    events.push(Event::Stayed { seat });
    let review = with_cache(Variant::new(House, 1), |cache| reviewed(cache, &events));
    let [mistake] = &review.mistakes[..] else { panic!("{:?}", review.mistakes) };
    assert_eq!((mistake.turn, mistake.played.0, mistake.best.0), (7, Move::Stay, Move::Roll));
    assert_eq!((review.players[seat].decisions, review.players[seat].accuracy()), (1, 0.0));
}
