use super::Tricks;
use super::rules::Rules;
use crate::cards::test_table::TestTable;
use crate::engine::{Chance, Game, Seat, Viewer};

const HEARTS: &str = include_str!("../../../rules/hearts.toml");
const SPADES: &str = include_str!("../../../rules/spades.toml");
const OH_HELL: &str = include_str!("../../../rules/oh-hell.toml");
const WHIST: &str = include_str!("../../../rules/whist.toml");

/// A hand of so few cards, without passing, in which the first seat leads.
fn short(rules: &str, hands: [&str; 4]) -> TestTable<Tricks> {
    let size = hands[0].split(' ').count();
    let rules = rules.replace("cards = 3\nto = [\"left\", \"right\", \"across\", \"none\"]", "");
    let mut game = TestTable::<Tricks>::new(&format!("{rules}\n[deal]\ncards = {size}"), 4, 1);
    game.cards.game.tricks.iter_mut().for_each(|trick| trick.leader = Seat::FIRST);
    game.with(&[("hand1", hands[0]), ("hand2", hands[1]), ("hand3", hands[2]), ("hand4", hands[3])])
}

#[test]
fn hearts_teaches_each_rule_as_it_is_broken() {
    let mut game = short(HEARTS, ["2C 5D 9H", "AC 3H 4D", "QS 4H 6D", "5H 6H KH"]);
    assert_eq!(
        game.play("play 5D").unwrap_err(),
        "You hold the Two of Clubs, so you must lead it."
    );
    assert_eq!(
        game.play("play 2C, play 4D").unwrap_err(),
        "You have a club, so you must play one."
    );
    assert!(
        game.play("play AC, play QS")
            .unwrap_err()
            .starts_with("No points may be played on the first trick")
    );
    game.play("play 6D").unwrap();
    assert_eq!(game.moves(), "play 5H, play 6H, play KH", "with nothing else, points may fall");
}

#[test]
fn hearts_are_led_only_once_a_heart_or_the_queen_has_fallen() {
    let mut game = short(HEARTS, ["2C 5D 9H", "AC 3H 4D", "QS 4H 3C", "5C 6D KH"]);
    game.play("play 2C, play AC, play 3C, play 5C").unwrap();
    assert_eq!(game.moves(), "play 4D");
    game.play("play 4D, play QS, play 6D, play 5D").unwrap();
    assert!(game.cards.game.is_broken);
    game.play("play KH, play 9H, play 3H, play 4H").unwrap();
    // The last seat took the Queen and every heart that was dealt.
    assert_eq!(game.cards.scores(), [17, 17, 17, 0]);
}

#[test]
fn passed_cards_go_round_in_turn_and_only_their_two_seats_know_them() {
    let mut game = TestTable::<Tricks>::new(HEARTS, 4, 1);
    for places in [1, 3, 2] {
        let (hand, first) = (game.cards.game.sheet.0.len(), game.pile("hand1"));
        let passed: Vec<&str> = first.split(' ').take(3).collect();
        passed.iter().for_each(|card| game.play(&format!("pass {card}")).unwrap());
        (0..9).for_each(|_| assert!(game.play_at_random()));
        for seat in Seat::all(4) {
            let view = serde_json::to_string(&game.cards.view(seat.into()).remembered).unwrap();
            assert_eq!(
                view.contains(&format!("\"{}\"", passed[0])),
                [0, places].contains(&seat.index())
            );
        }
        assert!(game.pile(&format!("hand{}", places + 1)).contains(passed[0]));
        assert!(game.cards.view(Viewer::Watcher).remembered.is_empty());
        while game.cards.game.sheet.0.len() == hand && game.play_at_random() {}
        assert!([26, 78].contains(&game.cards.game.sheet.0[hand].iter().sum()));
    }
    assert_eq!(game.moves(), "play 2C", "the fourth hand has no pass");
}

#[test]
fn spades_scores_bids_nils_and_bags_for_the_side() {
    let mut game = short(SPADES, ["AH KH QH", "2H 3H 4H", "5H 6H 7H", "8H 9H 10H"]);
    game.cards.game.bags = vec![9, 0, 9, 0];
    game.play("bid 1, bid 1, bid 0, bid 1").unwrap();
    (0..12).for_each(|_| assert!(game.play_at_random()));
    // 10 for the bid, 2 overtricks, 100 for the nil, and the tenth bag; against two bids lost.
    assert_eq!(game.cards.scores(), [10 + 2 + 100 - 100, -20, 12, -20]);
    assert_eq!(game.cards.game.bags, [1, 0, 1, 0]);
}

#[test]
fn in_oh_hell_the_dealer_is_hooked_and_hands_shrink() {
    let mut game = TestTable::<Tricks>::new(OH_HELL, 3, 1);
    assert!(game.play("bid 2, bid 3, bid 2").unwrap_err().contains("mustn't add up"));
    while game.play_at_random() {}
    let tricks = |hand: &Vec<i32>| hand.iter().map(|points| points % 10).sum::<i32>();
    assert_eq!(
        game.cards.game.sheet.0.iter().map(tricks).collect::<Vec<_>>(),
        [7, 6, 5, 4, 3, 2, 1]
    );
}

#[test]
fn in_whist_the_dealer_keeps_the_turned_card_and_partners_win_together() {
    let mut game = TestTable::<Tricks>::new(WHIST, 4, 2);
    assert!(game.pile("hand4").contains(&game.cards.game.turned.unwrap().to_string()));
    while game.play_at_random() {}
    let outcome = game.cards.turn().outcome().unwrap().clone();
    assert_eq!(
        outcome.winners.iter().map(|seat| seat.index() % 2).collect::<Vec<_>>(),
        [outcome.winners[0].index(); 2]
    );
    assert!(outcome.scores[outcome.winners[0].index()] >= 5);
}

#[test]
fn any_mix_of_options_plays_to_its_end_and_is_remembered_rightly() {
    let chance = &mut Chance::seeded(1);
    for seed in 0..24 {
        let mut some = |lines: &[&str]| {
            lines.iter().filter(|_| chance.coin()).map(|it| format!("{it}\n")).collect::<String>()
        };
        let text = format!(
            "players = 4\n{}[deck]\n{}[deal]\n{}[pass]\n{}[bids]\ntake = 'exactly'\n{}[play]\n{}[points]\ncards = {{ queens = 3, JD = -5 }}\n{}",
            some(&["partners = true", "trumps = ['turned', 'clubs']"]),
            some(&["without = ['threes', 'fours']"]),
            some(&["cards = 5"]),
            some(&["cards = 2"]),
            some(&["hook = true", "nil = 20", "made = 5"]),
            some(&[
                "follow_suit = false",
                "must_trump = true",
                "must_win = true",
                "first_lead = '2C'",
                "clean_first_trick = true",
                "unbroken = 'red'",
                "order = 'tens'"
            ]),
            some(&["moon = true", "trick = 1"]),
        );
        assert!(Rules::read(&text).is_ok(), "{text}");
        TestTable::<Tricks>::new(&text, 4, seed).check_memory(70);
        let mut game = TestTable::<Tricks>::new(&text, 4, seed);
        while game.play_at_random() {}
        assert_eq!(
            game.cards.game.taken.iter().sum::<usize>(),
            game.cards.game.hand_size,
            "{text}"
        );
    }
}

#[test]
fn trumps_may_have_an_order_and_points_of_their_own() {
    let rules = "players = 4\ntrumps = 'hearts'\n[play]\norder = ['aces', 'tens']\ntrump_order = ['jacks', 'nines']\n\
                 [points]\ncards = { aces = 11, tens = 10, jacks = 2 }\ntrumps = { jacks = 20, nines = 14 }";
    let mut game = short(rules, ["AH JC", "9H 9C", "JH KC", "10H 10C"]);
    game.play("play AH, play 9H, play JH, play 10H, play KC, play 10C, play JC, play 9C").unwrap();
    assert_eq!(game.cards.scores(), [0, 0, 11 + 14 + 20 + 10, 10 + 2]);
}

#[test]
fn a_hand_counts_for_the_highest_level_that_it_reaches() {
    let rules = "players = 4\npartners = true\n[points]\ncards = { aces = 11, kings = 4 }\nlevels = { 5 = 1, 11 = 2, 12 = 4 }";
    let mut game = short(rules, ["AH 2C", "2H KC", "3H 3C", "4H 4C"]);
    (0..8).for_each(|_| assert!(game.play_at_random()));
    assert_eq!(game.cards.scores(), [2, 0, 2, 0]);
}

#[test]
fn where_play_goes_to_the_right_the_seat_on_the_left_is_the_last() {
    let rules = "players = 4\ndirection = 'right'\n[pass]\ncards = 1\n[points]\ntrick = 1";
    let mut game = TestTable::<Tricks>::new(rules, 4, 1);
    let card = game.pile("hand1").split(' ').next().unwrap().to_owned();
    game.play(&format!("pass {card}")).unwrap();
    (0..3).for_each(|_| assert!(game.play_at_random()));
    assert!(game.pile("hand4").contains(&card));
}
