use super::Shedding;
use crate::cards::PileId;
use crate::cards::test_table::TestTable;
use crate::engine::{Chance, Game, Seat};

const EIGHTS: &str = include_str!("../../../rules/crazy-eights.toml");
const SWITCH: &str = include_str!("../../../rules/switch.toml");

fn table(rules: &str, hands: [&str; 3], stock: &str) -> TestTable<Shedding> {
    let [first, second, third] = hands;
    TestTable::new(rules, 3, 1).with(&[
        ("hand1", first),
        ("hand2", second),
        ("hand3", third),
        ("stock", stock),
        ("waste", "5H"),
    ])
}

#[test]
fn a_card_follows_by_suit_or_rank_and_an_eight_names_a_suit() {
    let mut game = table(EIGHTS, ["5C 9H KS 8D", "2S 3D", "4C 6C"], "JC");
    assert_eq!(
        game.moves(),
        "play 5C, play 8D spades, play 8D hearts, play 8D diamonds, play 8D clubs, play 9H"
    );
    assert_eq!(game.play("play 8D").unwrap_err(), "Name a suit with it, as in 8D hearts.");
    assert_eq!(game.play("draw").unwrap_err(), "You have a card that fits, so you must play.");
    assert_eq!(
        game.play("play 8D spades, play 3D").unwrap_err(),
        "Spades were named, so you must play one."
    );
}

#[test]
fn one_draws_until_a_card_fits_and_the_winner_scores_the_rest() {
    let mut game = table(EIGHTS, ["9H", "8S KD", "AC 6C"], "");
    game.play("play 9H").unwrap();
    assert_eq!(game.cards.scores(), [50 + 10 + 1 + 6, 0, 0]);
    let mut game = table(EIGHTS, ["9C", "2S", "3S"], "4H KS");
    game.play("draw, draw").unwrap();
    assert_eq!(game.moves(), "play 4H");
}

#[test]
fn in_switch_cards_skip_reverse_and_pile_up_draws() {
    let hands = ["QH AH 2H 9C", "2S 9D", "3C 9S"];
    let after = |moves| {
        let mut game = table(SWITCH, hands, "4D 5D 6D 7D 10D");
        game.play(moves).unwrap();
        (game.mover().unwrap().index() + 1, game.cards.table.count(PileId::Hand(Seat::at(2))))
    };
    assert_eq!(after("play QH"), (3, 2));
    assert_eq!(after("play AH, draw"), (2, 3));
    assert_eq!(after("play 2H, play 2S, draw"), (1, 6));
}

#[test]
fn any_mix_of_options_plays_to_its_end_and_is_remembered_rightly() {
    let chance = &mut Chance::seeded(1);
    for seed in 0..24 {
        let mut any = |choices: &[&'static str]| *chance.pick(choices).unwrap();
        let text = format!(
            "players = 4\npartners = {}\n[play]\nmatch = {}\nstack = {}\ncards = {{ twos = ['draw 2', '{}'], jacks = 'wild' }}\n\
             [draw]\nthen = '{}'\nfreely = {}\nreshuffle = {}",
            any(&["true", "false"]),
            any(&["['suit', 'rank']", "'neighbour'", "['higher', 'colour']", "'rank'"]),
            any(&["true", "false"]),
            any(&["skip", "again", "reverse", "wild"]),
            any(&["pass", "play", "draw-again"]),
            any(&["true", "false"]),
            any(&["true", "false"]),
        );
        TestTable::<Shedding>::new(&text, 4, seed).check_memory(60);
        let mut game = TestTable::<Shedding>::new(&text, 4, seed);
        assert!((0..5000).any(|_| !game.play_at_random()), "{text}");
        assert_eq!(game.cards.game.sheet.0.len(), 1);
    }
}

const MAU_MAU: &str = "players = 3\n[play]\ncards = { jacks = 'wild', sevens = 'draw 2' }\nwild_on_wild = false\n\
                       last_card_acts = true\n[points]\ndoubled_by = 'jacks'";

#[test]
fn a_wild_card_may_be_barred_from_another_and_may_double_the_hand() {
    let mut game = table(MAU_MAU, ["JS 2C", "JH 3C", "JD"], "4D");
    assert_eq!(
        game.play("play JS hearts, play JH clubs").unwrap_err(),
        "A wild card can't follow another."
    );
    let mut game = table(MAU_MAU, ["JS", "3C", "4D"], "");
    game.play("play JS").unwrap();
    assert_eq!(game.cards.scores(), [2 * (3 + 4), 0, 0]);
}

#[test]
fn a_last_card_and_a_starter_may_act() {
    let mut game = table(MAU_MAU, ["7H", "3C", "4D"], "2S 5S");
    game.play("play 7H").unwrap();
    assert_eq!(game.cards.scores(), [3 + 4 + 2 + 5, 0, 0]);
    let rules =
        "players = 3\n[play]\nstarter_acts = true\ncards = { red = 'skip', black = 'draw 3' }";
    for seed in 0..8 {
        let game = TestTable::<Shedding>::new(rules, 3, seed);
        let expected = if game.pile("waste").ends_with(['H', 'D']) { (1, 0) } else { (0, 3) };
        assert_eq!((game.mover().unwrap().index(), game.cards.game.owed), expected);
    }
}
