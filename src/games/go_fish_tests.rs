use super::go_fish::GoFish;
use crate::cards::computer::Deals;
use crate::cards::test_table::TestTable;
use crate::cards::{Cards, PileId};
use crate::engine::cards::{Card, CardSet, Rank};
use crate::engine::{Chance, Game, Seat, Viewer};

fn table(first: &str, second: &str, stock: &str) -> TestTable<GoFish> {
    TestTable::new("", 2, 1).with(&[("hand1", first), ("hand2", second), ("stock", stock)])
}

#[test]
fn two_or_three_get_seven_cards_and_more_get_five() {
    let stock = |seats| TestTable::<GoFish>::new("", seats, 1).cards.table.count(PileId::Stock);
    assert_eq!([2, 3, 4, 6].map(stock), [38, 31, 32, 22]);
}

#[test]
fn cards_that_are_asked_for_are_given_and_a_book_goes_down() {
    let mut game = table("7S 7H 2C", "7D 7C 9S", "4H");
    game.play("ask 2 7").unwrap();
    assert_eq!([game.pile("hand1"), game.pile("hand2")], ["2C", "9S"]);
    assert_eq!((game.cards.scores(), game.mover()), (vec![1, 0], Some(Seat::FIRST)));
    assert_eq!(
        game.play("ask 2 9"),
        Err("You have no Nines. Ask for a rank that you hold.".into())
    );
}

#[test]
fn fishing_ends_the_turn_unless_it_catches_what_was_asked_for() {
    let mut game = table("7S", "9S", "4H 7D");
    game.play("ask 2 7").unwrap();
    assert_eq!((&*game.pile("hand1"), game.mover()), ("7D 7S", Some(Seat::FIRST)));
    game.play("ask 2 7").unwrap();
    assert_eq!((&*game.pile("hand1"), game.mover()), ("4H 7D 7S", Some(Seat::SECOND)));
    let watched =
        serde_json::to_string(&Cards::<GoFish>::events_for(&game.events[1..], Viewer::Watcher))
            .unwrap();
    assert!(watched.contains(r#""cards":["7D"]"#) && watched.contains(r#""cards":["?"]"#));
    assert!(!watched.contains("4H"));
}

#[test]
fn an_empty_hand_draws_and_every_game_ends_with_thirteen_books() {
    let mut game = table("7S 2C", "7D", "4H");
    game.play("ask 2 7").unwrap();
    assert_eq!(game.pile("hand2"), "4H");
    for seats in 2..=6 {
        let mut game = TestTable::<GoFish>::new("", seats, 3);
        while game.play_at_random() {}
        assert_eq!(game.cards.scores().iter().sum::<i64>(), 13);
    }
}

#[test]
fn the_computer_imagines_only_deals_that_agree_with_what_it_heard() {
    let mut game = TestTable::<GoFish>::new("", 3, 1);
    let table = &game.cards.table;
    let [first, second] = [0, 1].map(|seat| table.set(PileId::Hand(Seat::at(seat))));
    let is_a_miss = |rank: &Rank| {
        !(first & CardSet::of_rank(*rank)).is_empty()
            && (second & CardSet::of_rank(*rank)).is_empty()
    };
    let rank = Rank::ALL.into_iter().find(is_a_miss).unwrap();
    game.play(&format!("ask 2 {}", rank.symbol())).unwrap();

    let third = Viewer::Seat(Seat::at(2));
    let (view, events) = (game.cards.view(third), Cards::<GoFish>::events_for(&game.events, third));
    let (mut deals, chance) =
        (Deals::new(&game.cards.table.setup(), &view, &events, usize::MAX), &mut Chance::seeded(1));
    let mut ever_in_second = CardSet::NONE;
    for _ in 0..200 {
        let table = &deals.next(chance).unwrap().table;
        assert!(!(table.set(PileId::Hand(Seat::FIRST)) & CardSet::of_rank(rank)).is_empty());
        ever_in_second = ever_in_second | table.set(PileId::Hand(Seat::SECOND));
    }
    assert_eq!(
        ever_in_second,
        !(view.hand().collect::<CardSet>()
            | CardSet::of_rank(rank)
            | CardSet::from(Card::JOKERS.to_vec()))
    );
}

#[test]
fn the_computers_memory_never_rules_out_the_truth() {
    (2..=6).for_each(|seats| TestTable::<GoFish>::new("", seats, seats as u64).check_memory(70));
}
