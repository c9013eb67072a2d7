//! Things that are put down, lit, locked, entered and asked about.

use super::player::{Player, last_resort};
use crate::games::jacques::story::Part;

fn fetched(player: &mut Player, line: &str) -> Vec<String> {
    let choice = player.hear(line).unwrap().choices[0];
    let mut labels = Vec::new();
    player.story.play(&player.at, choice, |part, _| {
        if let Part::Fetched(thing) = part {
            labels.push(player.story.things[thing].label.clone());
        }
    });
    labels
}

fn text(player: &Player) -> String {
    let (story, at) = (&player.story, &player.at);
    format!("{} {}", story.scenes[at.scene].page.text.paragraphs(at).join(" "), story.sights(at))
}

#[test]
fn a_move_fetches_the_cards_that_it_plays_and_no_others() {
    let rest = "cards = { 6H='.', 7S='.', 8D='.', KH='.' }\nending.e.text='E.'
        scene.room.both-ways.east='hall'\nscene.hall.choice.run={ card='any run', set='ran' }";
    let mut player = Player::in_story("holding=['6H','7S','8D','KH']", rest);
    player.play("drop six / drop king / east");
    assert_eq!(fetched(&mut player, "play a run"), ["Six of Hearts"]);
}

#[test]
fn a_way_that_cannot_be_retraced_fetches_only_what_may_be_needed() {
    let rest = "items = { key='.', book='.' }\nending.e.text='E.'\nscene.room.both-ways.east='hall'
        scene.hall.exits.down='pit'\nscene.pit.choice.out={ say='leave', if='key', end='e' }";
    let mut player = Player::in_story("holding=['key','book']", rest);
    player.play("drop key / drop book / east");
    assert_eq!(fetched(&mut player, "down"), ["key"]);
    player.play("west / take key / take book / east");
    player.expect("keep hold", &["drop key"]);
    player.expect("+.drop-the-book", &["drop book"]);
}

#[test]
fn a_key_cannot_be_left_in_its_own_trunk_nor_a_boat_on_its_island() {
    let rest = "items = { key='.', boat='.' }\nending.e.text='E.'
        scene.room.things.trunk={ text='.', holds='in', lock='key' }
        scene.room.exits.north={ go='island', if='boat' }\nscene.island.exits.south='room'
        scene.room.choice.end={ say='sing', if='trunk is open', end='e' }";
    let mut player = Player::in_story("holding=['key','boat']", rest);
    player.play("open trunk / put the key in the trunk / close trunk");
    assert_eq!(fetched(&mut player, "lock trunk"), ["key"]);
    player.play("north").expect("keep hold", &["drop boat"]);
    let guarded = rest.replace("lock='key'", "open={ if='key' }");
    Player::in_story("holding=['key','boat']", &guarded)
        .play("open trunk")
        .expect("keep hold", &["put the key in the trunk"]);
}

#[test]
fn a_companion_stays_in_the_pocket() {
    last_resort("").expect("I'd sooner not", &["drop the jack"]);
}

#[test]
fn a_rule_that_asks_what_is_in_hand_sees_what_is_put_down() {
    let rest = "items.anvil='.'\nscene.room.exits.up={ go='loft', unless='anvil is in hand', otherwise='Too heavy.' }\nscene.loft.exits.down='room'";
    let mut player = Player::in_story("holding='anvil'", rest);
    player.expect("Too heavy", &["up"]);
    player.play("drop anvil / up").expect("see no anvil", &["take anvil"]);
    player.play("down / take anvil").expect("Too heavy", &["up"]);
}

#[test]
fn a_dark_scene_shows_nothing_until_a_light_is_on_in_it() {
    let rest = "items.lamp={ text='.', light=true, on=true }\nitems.coin={ text='.', at='cave' }\nscene.room.both-ways.down='cave'
        scene.cave={ text='A cave.', dark='Black.', things.wall='Wet.', choice.dig={ say='dig', set='x' } }";
    let mut player = Player::in_story("holding='lamp'", rest);
    player.play("down").expect("too dark", &["x wall", "take coin"]);
    assert_eq!(text(&player).trim(), "Black.");
    player.expect_no_move(&["dig"]);
    assert_eq!(text(player.play("turn on the lamp")), "A cave. You can see the coin.");
    player.expect("is on already", &["light lamp"]);
    assert_eq!(text(player.play("up / drop lamp / down")).trim(), "Black.");
}

#[test]
fn a_lock_wants_its_key_and_opens_in_one_move_with_it() {
    let rest =
        "items.key={ text='.', at='room' }\nscene.room.things.chest={ text='.', lock='key' }";
    let mut player = Player::in_story("", rest);
    player.expect("It is locked", &["open chest"]);
    player.expect("haven't the key", &["unlock chest"]);
    player
        .play("take key")
        .expect("chest-unlock-and-open", &["open chest", "open the chest with the key"]);
    player.play("unlock the chest with the key").expect("isn't locked", &["unlock chest"]);
    player.play("open chest").expect("shut the chest first", &["lock chest"]);
}

#[test]
fn a_seat_is_left_on_leaving_the_scene() {
    let rest = "scene.room={ both-ways.east='hall', things.bed={ text='.', holds='on', enter=true }, choice.nap={ say='sleep', if='on bed', set='x' } }\nscene.hall={}";
    let mut player = Player::in_story("", rest);
    player.expect_no_move(&["sleep"]);
    assert_eq!(text(player.play("lie on the bed")).trim(), "You are on the bed.");
    player.expect("room.nap", &["sleep"]);
    player.play("get up / get on bed / east / west").expect_no_move(&["sleep"]);
}

#[test]
fn a_question_waits_for_its_answer_while_the_player_stays() {
    let rest = "question.tea={ text='Tea?', yes={ set='had-tea' }, no='No tea.' }
        scene.room={ both-ways.east='hall', choice.ring={ say='ring', ask='tea' } }\nscene.hall={}";
    let mut player = Player::in_story("", rest);
    player.expect_no_move(&["yes"]);
    player.play("ring").expect("*.tea-yes", &["yes", "of course"]);
    player.play("no").expect_no_move(&["yes"]);
    player.play("ring / east / west").expect_no_move(&["yes"]);
}

#[test]
fn an_else_happens_when_its_condition_fails_and_only_then() {
    let rest = "counters.n=9\nscene.room.text={ if='x', text='On.', else='Off.' }
        scene.room.choice.flip={ say='flip', then={ if='x', clear='x', else={ set='x' } } }
        scene.room.choice.count={ say='count', if='x', add='n', else={ text='No.' } }";
    let mut player = Player::in_story("", rest);
    player.expect("room.count-else", &["count"]);
    assert_eq!([(); 3].map(|()| text(player.play("flip"))), ["On. ", "Off. ", "On. "]);
    assert_eq!(player.ask("count"), "room.count");
}

#[test]
fn a_character_goes_round_its_route_and_is_seen_to_come_and_go() {
    let mut player = Player::in_story(
        "",
        "things.cat={ text='.', route=['room','hall','hall'] }\nscene.room={}\nscene.hall={}",
    );
    let wait = player.story.ids.choices["*.wait"];
    let told = [(); 4].map(|()| {
        let mut told = Vec::new();
        player.story.play(&player.at, wait, |part, at| {
            if let Part::Happened(outcome) = part {
                told.extend(outcome.text.paragraphs(at));
            }
        });
        player.make(wait);
        told[1..].concat()
    });
    assert_eq!(told, ["The cat goes out.", "", "The cat comes in.", "The cat goes out."]);
}

#[test]
fn a_word_of_english_is_a_flag_and_a_quoted_format_is_a_number() {
    let player = Player::in_story("set=['tend','aces']", "scene.room={}");
    assert!(player.story.hand(&player.at).is_empty());
    let source = crate::games::jacques::story::Source {
        path: "t.toml".into(),
        text: player.story.source.text.replace("format=2", "format=\"2\""),
    };
    assert!(crate::games::jacques::library::playable(source).is_ok());
}
