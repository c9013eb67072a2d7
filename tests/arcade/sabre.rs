//! Operation Steel Sabre through the real binary.

use serde_json::json;

use crate::common::Arcade;

#[test]
fn a_typed_shot_is_fired_once_and_a_repeat_costs_nothing() {
    let script = "auto\nb7\nB 7\nfire b7\n";
    let objects = Arcade::new().run("sabre --seed 4 --json", script).objects();
    assert_eq!(objects[2]["view"]["outgoing"][0]["cell"], "b7");
    for repeat in &objects[3..] {
        assert!(repeat["error"].as_str().unwrap().contains("already fired at b7"));
        assert_eq!(repeat["view"], objects[2]["view"]);
    }
}

#[test]
fn the_other_fleet_is_shown_only_at_the_end_and_the_winner_has_seventeen_hits() {
    let mut game = Arcade::new().converse("sabre --seed 4 --level master --json");
    let mut object = game.object();
    while let Some(mv) = object["moves"][0].as_str().map(str::to_owned) {
        assert!(object["view"]["revealed"].is_null());
        object = game.ask(&mv);
    }
    assert_eq!(object["view"]["revealed"].as_array().unwrap().len(), 5);
    assert_eq!(
        (&object["result"]["winners"], &object["result"]["scores"][1]),
        (&json!([2]), &json!(170))
    );
}

#[test]
fn the_review_waits_for_the_end_and_then_judges_each_shot() {
    let arcade = Arcade::new();
    let out = arcade.run("sabre --seed 2 --record game.toml", "auto\nreview\na1\nresign\n").out;
    assert!(out.contains("The review comes after the battle."), "{out}");
    let out = arcade.run("review game.toml", "").out;
    // A corner is the least likely cell of an empty sea, at 8% to the middle's 21%.
    assert!(
        out.contains("Shot 1: a1 (8%)") && out.contains("(21%).") && out.contains("0 of 1"),
        "{out}"
    );
}

#[test]
fn a_flurry_of_keys_stops_at_the_hand_over() {
    let arcade = Arcade::new();
    let mut pty = arcade.open("sabre --seed 4 --players human,human");
    pty.wait_for("Player 1, place your carrier");
    pty.send(":auto\r");
    pty.wait_for("Pass the keyboard to Player 2");
    pty.send("x\r\x1b");
    // Esc at the hand-over goes to the menu. In the game it would pause.
    pty.wait_for("INSERT TOKENS");
}
