//! Enuk through the real binary.

use serde_json::{Value, json};

use crate::common::{Arcade, ENTER};

const SMALL: &str = "enuk --seed 5 --animals 4 --sun 5";

fn labelled(object: &Value) -> usize {
    let tiles = object["view"]["tiles"].as_object().into_iter().flatten();
    tiles.filter(|(_, tile)| tile["up"] == false && !tile["kind"].is_null()).count()
}

#[test]
fn json_shows_the_backs_of_tiles_only_in_test_mode() {
    let arcade = Arcade::new();
    assert_eq!(labelled(&arcade.run("enuk --json --test-mode", "").last_object()), 74);

    let mut game = arcade.converse(&format!("{SMALL} --json --players human,easy,master"));
    let mut object = game.object();
    assert_eq!((&object["view"]["phase"], &object["view"]["sun"]), (&json!(1), &json!(1)));
    assert_eq!(object["view"]["on_igloo"], json!([0, 0, 0]));
    while let Some(mv) = object["moves"][0].as_str().map(str::to_owned) {
        object = game.ask(&mv);
        assert_eq!((labelled(&object), &object["error"]), (0, &Value::Null));
    }
    assert_eq!(object["view"]["phase"], 2);
    assert_eq!(object["result"]["scores"], object["view"]["stacks"]);
}

#[test]
fn counts_and_seats_outside_the_box_are_a_wrong_call() {
    let six = "--players human,easy,easy,easy,easy,easy";
    for flags in ["--animals 1", "--animals 15", "--sun 2", "--sun 10", "--colour pink", six] {
        assert_eq!(Arcade::new().run(&format!("enuk {flags}"), "").status, 2, "{flags}");
    }
}

#[test]
fn without_animation_the_rules_are_comic_strips_and_a_game_is_chosen_by_clicks() {
    let arcade = Arcade::new();
    arcade.write("config/settings.toml", "animation = false\nsound = false");
    let mut terminal = arcade.open("enuk --record game.toml");
    for page in ["find animals", "Who runs away?", "The igloo and the sun", "By night"] {
        terminal.wait_for(page);
        terminal.send(ENTER);
    }
    for picture in ["20 tiles", "three of us", "green", "Start"] {
        terminal.click(picture);
    }
    terminal.wait_for("sun 1 of 3");
    terminal.send("\x03");
    terminal.wait_for_exit();
    let record = arcade.read("game.toml");
    assert!(record.contains("green") && record.matches("human").count() == 3, "{record}");
}
