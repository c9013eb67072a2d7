//! Slapjack against the real clock. The tests slap on sight and assume no reaction time.

use crate::common::{Arcade, ENTER};

/// The first seed whose opening card is a Jack that the easy computer needs over 1.5 s to slap.
fn slow_jack(arcade: &Arcade) -> String {
    let game = |seed| format!("slapjack --level easy --seed {seed}");
    let is_slow_jack = |game: &String| {
        let objects = arcade.run(&format!("{game} --json"), "slap 1500\n").objects();
        objects[0]["view"]["card"].as_str().unwrap().starts_with('J')
            && objects[1]["view"]["hands"][0] == 26
    };
    (0..).map(game).find(is_slow_jack).unwrap()
}

#[test]
fn plain_lines_at_a_terminal_use_the_real_clock() {
    let arcade = Arcade::new();
    let mut pty = arcade.open(&format!("{} --plain", slow_jack(&arcade)));
    pty.wait_for("Jack of");
    pty.send("slap 59999\n");
    let screen = pty.wait_for("and take 1 card");
    assert!(!screen.contains("59999 ms"), "{screen}");
}

#[test]
fn without_a_clock_any_slap_on_a_jack_comes_first() {
    let arcade = Arcade::new();
    let game = format!("{} --timed off --json", slow_jack(&arcade));
    assert_eq!(
        arcade.run(&game, "slap 9000\n").last_object()["view"]["hands"],
        serde_json::json!([26, 25])
    );
}

#[test]
fn from_a_pipe_each_person_answers_each_card_in_seat_order() {
    let arcade = Arcade::new();
    let run = arcade.run(
        "slapjack --rules ratscrew --players human,hard,human,human --seed 1 --json",
        "pass\n".repeat(6),
    );
    let seats: Vec<_> =
        run.objects().iter().map(|object| object["seat"].as_u64().unwrap()).collect();
    assert_eq!(seats, [1, 3, 4, 1, 3, 4, 1]);
    assert_eq!(run.objects()[3]["view"]["top"].as_array().unwrap().len(), 2);
}

#[test]
fn settings_that_do_not_go_together_are_a_wrong_call() {
    let wrong = [
        ("--players human,easy,easy", "for two"),
        ("--slaps tens", "only for --rules ratscrew"),
        ("--rules ratscrew --slaps tens,sevens", "top-bottom, tens, marriage and run"),
        ("--cards many", "from 1 to"),
    ];
    for (flags, why) in wrong {
        let run = Arcade::new().run(&format!("slapjack {flags}"), "");
        assert!(run.status == 2 && run.err.contains(why), "{flags}: {}", run.err);
    }
}

#[test]
fn a_house_game_keeps_its_score_table_and_other_rules_have_their_own() {
    let arcade = Arcade::new();
    for flags in ["", "--rules classic --cards 60"] {
        let mut game =
            arcade.converse(&format!("slapjack --level easy --seed 2 --name Ada --json {flags}"));
        let mut object = game.object();
        while object["result"].is_null() {
            let is_jack = object["view"]["card"].as_str().unwrap().starts_with('J');
            object = game.ask(if is_jack { "slap 200" } else { "pass" });
        }
        game.finish();
    }
    let scores = arcade.run("scores --json", "").last_object();
    let tables: Vec<_> =
        scores["games"]["slapjack"]["tables"].as_object().unwrap().keys().collect();
    assert_eq!(
        tables,
        ["against easy, rules classic, cards 60, timed on", "against easy, timed on"]
    );
}

#[test]
fn the_setup_screen_offers_a_newcomer_an_even_match_and_a_level_turns_it_off() {
    let arcade = Arcade::new();
    let mut pty = arcade.open("slapjack");
    pty.wait_for("a computer");
    pty.send(ENTER);
    pty.wait_for("even match");
    pty.send("\x03");
    pty.wait_for_exit();
    assert!(!arcade.open("slapjack --level hard").wait_for("hard").contains("even match"));
}

#[path = "../../benches/slapjack/simulation.rs"]
mod simulation;

#[test]
fn an_even_match_is_even_at_any_pace() {
    for (rules, median) in ["house", "classic", "ratscrew"].into_iter().zip([700.0, 300.0, 450.0]) {
        let flags = [("rules", rules), ("even", "on")];
        let (share, _) =
            simulation::simulate(&flags, "human,master", &[simulation::Habit::steady(median)], 200)
                .unwrap();
        assert!((0.35..0.65).contains(&share), "{rules}: {share}");
    }
}
