use std::time::Duration;

use super::rules::{Event, Millis, Move, Slapjack, Timing, View};
use super::{GRACE, bot};
use crate::engine::{Chance, Game, Level, Outcome, Seat, Turn};

fn dealt(first: &str, second: &str) -> Slapjack {
    let hand = |cards: &str| cards.split(' ').map(|card| card.parse().unwrap()).collect();
    Slapjack::with_hands(Timing::Timed, [hand(first), hand(second)], &mut Chance::seeded(0))
}

fn answer(game: &mut Slapjack, first: &str, second: &str) -> Vec<Event> {
    let chance = &mut Chance::seeded(0);
    assert_eq!(game.play(Seat::SECOND, second.parse().unwrap(), chance), Ok(Vec::new()));
    game.play(Seat::FIRST, first.parse().unwrap(), chance).unwrap()
}

/// The card, both hands and the pile.
fn table(game: &Slapjack) -> (String, [usize; 2], usize) {
    let view = game.view(Seat::FIRST);
    (view.card.to_string(), view.hands, view.pile)
}

#[test]
fn the_deal_is_even_and_the_first_seat_leads() {
    let view = Slapjack::new(&Timing::Timed, 2, &mut Chance::seeded(1)).view(Seat::FIRST);
    assert_eq!((view.hands, view.pile, view.from), ([25, 26], 1, Seat::FIRST));
}

#[test]
fn the_quicker_slap_takes_the_pile_under_its_hand() {
    let mut game = dealt("2S 3S", "JH 4H 5H 6H");
    answer(&mut game, "pass", "pass");
    answer(&mut game, "slap 312", "slap 313");
    assert_eq!(table(&game), ("3S".into(), [2, 3], 1));
    answer(&mut game, "pass", "pass");
    answer(&mut game, "pass", "pass");
    assert_eq!(table(&game).0, "2S");
}

#[test]
fn a_jack_that_is_passed_or_slapped_late_goes_to_the_other_side() {
    for late in ["pass", "slap 401"] {
        let mut game = dealt("JS 2S", "3H 4H");
        answer(&mut game, late, "slap 400");
        assert_eq!(table(&game), ("3H".into(), [1, 2], 1));
    }
}

#[test]
fn a_false_slap_gives_the_pile_away_and_only_the_first_counts() {
    let mut game = dealt("QS 2S", "3H 4H");
    answer(&mut game, "slap 500", "slap 400");
    assert_eq!(table(&game), ("3H".into(), [2, 1], 1));
}

#[test]
fn a_last_card_can_still_win_the_pile() {
    let mut game = dealt("JS", "3H 4H");
    answer(&mut game, "", "slap 250");
    assert!(!game.turn().is_over());
}

#[test]
fn whoever_is_out_of_cards_loses_and_the_winner_takes_the_rest() {
    let mut game = dealt("2S", "3H 4H");
    assert_eq!(answer(&mut game, "c", "pass").last(), Some(&Event::OutOfCards(Seat::FIRST)));
    assert_eq!(
        game.turn(),
        Turn::Over(Outcome { winners: vec![Seat::SECOND], scores: vec![0, 3] })
    );
}

#[test]
fn the_race_allows_for_a_slap_that_is_just_too_late() {
    let mut game = dealt("JS 2S", "3H 4H");
    game.play(Seat::SECOND, Move::Slap(Some(Millis(1900))), &mut Chance::seeded(0)).unwrap();
    let (deadline, slapped) = (game.deadline().unwrap(), Duration::from_millis(1900));
    assert_eq!(
        (deadline.answers, deadline.after),
        (vec![(slapped, Seat::SECOND)], slapped + GRACE)
    );
}

/// The computer's slaps in 2,001 sights of a card, quickest first.
fn slaps(level: Level, card: &str, hands: [usize; 2]) -> Vec<u32> {
    let view = View { card: card.parse().unwrap(), hands, pile: 2, from: Seat::FIRST };
    let chance = &mut Chance::seeded(3);
    let slap = |_| match bot::answer(level, Seat::SECOND, &view, chance) {
        Move::Slap(time) => Some(time.unwrap().0),
        Move::Pass => None,
    };
    let mut times: Vec<_> = (0..2001).filter_map(slap).collect();
    times.sort();
    times
}

#[test]
fn the_computer_has_human_reflexes() {
    for (level, median) in Level::ALL.into_iter().zip([800, 550, 400, 320]) {
        let times = slaps(level, "JH", [25, 25]);
        assert_eq!(times.len(), 2001);
        assert!(times[0] >= 250);
        assert!(times[1000].abs_diff(median) < median / 25, "{level}: {}", times[1000]);
        assert!(times[1900] - times[1000] > times[1000] - times[100], "the tail is to the right");
        assert!(slaps(level, "JH", [45, 5])[1000] < times[1000], "it sharpens when losing");
    }
}

#[test]
fn only_the_lower_levels_mistake_a_queen_or_king() {
    for level in Level::ALL {
        assert_eq!(slaps(level, "KD", [25, 25]).is_empty(), level >= Level::Hard);
        assert!(slaps(level, "10D", [25, 25]).is_empty());
    }
}
