//! No answer is false or misleading.

use super::player::{Player, jacques, last_resort, low_water};

const TO_THE_SQUARE: &str =
    "carriage.window carriage.east platform.north *.book-take waiting-room.south platform.dig";
const TO_THE_PROMENADE: &str = "square.north lobby.up landing.turn landing.down lobby.south square.west platform.north
    waiting-room.dial-741 waiting-room.south platform.east square.east cliff-top.run-6H-7S-8D cliff-top.down";
const TO_THE_HUTS: &str = "promenade.west arcade.cut arcade.east promenade.down beach.south";
const TO_THE_LIDO: &str =
    "huts.dig-valhalla huts.north beach.up promenade.south lido.flush-6H-QH-2H";

fn on_the_promenade(then: &str) -> Player {
    let mut player = last_resort(TO_THE_SQUARE);
    for id in [TO_THE_PROMENADE, then].join(" ").split_whitespace() {
        // A set of cards is named in the story's own order.
        let is_it = |choice: &_| {
            player.story.choices[*choice]
                .id
                .starts_with(id.split(|glyph: char| glyph.is_ascii_digit()).next().unwrap())
        };
        let choice = player.story.open_choices(&player.at).find(is_it).expect(id);
        player.make(choice);
    }
    player
}

#[test]
fn a_relative_clause_or_an_adjective_picks_out_its_noun() {
    jacques().expect(
        "A carnation",
        &["examine the flower that he is wearing", "x the flower which drips"],
    );
    jacques().expect(
        "Do you mean \"throw the Joker",
        &["throw the joker that is in my hand at the clown"],
    );
    let mut player = on_the_promenade(&format!("{TO_THE_HUTS} {TO_THE_LIDO} lido.down"));
    player.expect("scissor-take", &["get the gold thing", "pick up the thing that is gold"]);
}

#[test]
fn an_opening_is_not_taken_for_a_noun() {
    low_water().play("e").expect(
        "store.kipper",
        &["let's take the kipper", "let me take the kipper", "can I have the kipper please"],
    );
}

#[test]
fn what_is_in_hand_is_never_denied_or_ruled_out() {
    let mut player = jacques();
    player
        .play("joker / open door")
        .expect("You have the Ace of Spades", &["do i have a shovel", "have I got a spade?"]);
    player.expect("Inventory", &["do I have a crowbar"]);
    player.expect("I'm not sure", &["fold the ace", "tie the skeleton to the ace"]);
}

#[test]
fn a_pronoun_follows_the_prose() {
    let mut player = on_the_promenade(&format!(
        "{TO_THE_HUTS} huts.dig-valhalla huts.north beach.up promenade.north golf.north"
    ));
    assert_eq!(player.run("play the two on the lake / pull it out"), ["*.9c-take"]);
    assert_eq!(low_water().run("x leg / pull it out"), ["kitchen.wedge"]);
}

#[test]
fn asking_for_a_thing_is_asking_about_that_thing() {
    for line in [
        "can I have the shoe please",
        "ask crake for the shoe",
        "ask miss crake about the shoe",
        "give me the shoe",
    ] {
        let mut player = last_resort("carriage.window carriage.east platform.south");
        player.run(line);
        assert!(player.story.items(&player.at).contains(&"form".into()), "{line}");
    }
}

#[test]
fn one_stray_keyword_is_no_topic() {
    let mut player = last_resort(&format!("{TO_THE_SQUARE} square.north lobby.east"));
    player
        .expect("couldn't tell you", &["ask ivy about the price of eggs in the shops near a bus"]);
    player.expect("ivy-ask-bus", &["ask ivy about the old bus", "ask ivy how they met"]);
    assert_ne!(low_water().ask("tip the kettle"), "Hint");
}

#[test]
fn any_way_of_agreeing_is_a_yes() {
    let room = "choice.yes.say = 'yes'\nchoice.no.say = 'no'";
    Player::in_room("[]", room)
        .expect("room.yes", &["of course I will", "certainly", "I will", "sure thing"]);
    Player::in_room("[]", room).expect("room.no", &["certainly not", "I won't", "no way"]);
}

#[test]
fn a_chain_that_has_succeeded_adds_no_refusal() {
    let to_the_gate = format!("{TO_THE_HUTS} {TO_THE_LIDO} lido.down *.scissor-take deep-end.up lido.north promenade.north golf.north
        lake.swan *.9c-take island.south lake.south golf.south *.six-to-nine *.scissor-pair promenade.east");
    assert_eq!(on_the_promenade(&to_the_gate).run("queen, cut the ribbon"), ["pier-gate.open"]);
    assert_eq!(low_water().run("take the matches and cut them"), ["kitchen.matches", ""]);
}

#[test]
fn a_noun_that_the_prose_has_just_shown_is_not_denied() {
    let mut player = on_the_promenade(TO_THE_HUTS);
    assert!(player.run("dig under valhalla / take tin")[0].contains("The tin"));
    let mut player = Player::in_room(
        "[]",
        "choice.dig = { say = 'dig', text = 'You turn up a bone.', set = 'x' }",
    );
    assert!(player.ask("x bone").contains("You see no bone"));
    assert!(player.run("dig / x bone")[0].contains("You turn up a bone."));
    assert!(player.ask("take the bone").starts_with("The bone is"));
}

#[test]
fn finding_the_hut_is_not_digging_under_it() {
    let mut player = on_the_promenade(TO_THE_HUTS);
    player.expect("You read names", &["find valhalla", "find balmoral"]);
    player.expect_no_move(&["go to valhalla", "examine valhalla"]);
}

#[test]
fn suggestions_keep_secrets_and_lead_to_no_harm() {
    let mut player =
        last_resort("carriage.window carriage.east platform.north *.book-take waiting-room.south");
    assert_eq!(
        player.ask("fix the coal"),
        "I'm not sure what you mean to do with the coal. You could examine the coal."
    );
    assert!(!jacques().ask("tie his hand").contains("shake"));
}

#[test]
fn a_place_is_gone_to_by_any_word_for_it_or_for_what_is_in_it() {
    let square = || last_resort(TO_THE_SQUARE);
    square().expect("square.south", &["enter tower", "go in the tower"]);
    square().expect("square.north", &["go to hotel", "head to the hotel"]);
    square().expect("square.north lobby.north", &["go back to the snowman"]);
    square().play("west / north").expect("waiting-room.south", &["go back out", "leave"]);
}

#[test]
fn going_to_do_something_is_a_walk_and_looking_from_afar_is_not() {
    let square = || last_resort(TO_THE_SQUARE);
    square().expect("square.south", &["go into the clock tower", "go in the tower door"]);
    square().expect("square.north", &["go to the hotel lobby"]);
    square().expect("square.south tower-stair.up", &["go see Len", "take the book to Len"]);
    square().play("south").expect("tower-stair.up", &["climb up to the top"]);
    let mut promenade = on_the_promenade("");
    promenade.expect("promenade.north", &["go play crazy golf"]);
    promenade.expect("would have to go there", &["look at the pier gate"]);
    promenade.play("down").expect("beach.south", &["go and see the beach huts"]);
    on_the_promenade("promenade.south")
        .expect("lido.north promenade.down", &["go down to the beach"]);
}

#[test]
fn what_is_aimed_at_something_elsewhere_gets_no_answer_about_what_is_here() {
    let mut player = last_resort("carriage.window carriage.east platform.north *.book-take");
    player.expect("no coal here", &["use the seven of spades on the coal"]);
    let told = jacques().run("hello, who are you?");
    assert_eq!(told.iter().filter(|told| !told.is_empty()).count(), 1, "{told:?}");
}

#[test]
fn a_question_is_put_to_whoever_is_here() {
    let mut player = last_resort(&format!("{TO_THE_SQUARE} square.south tower-stair.up"));
    player.expect("second table", &["tell me about ivy", "where is Ivy?"]);
    player.expect("Shoes, music", &["how can I help you"]);
    player
        .play("down / north / north / east")
        .expect("ivy-ask-bus", &["which bus did you meet on?"]);
    assert!(
        jacques().ask("when did the door last open for a visitor?").starts_with("(You look at")
    );
}

#[test]
fn cards_and_pronouns_are_understood_however_they_are_put() {
    let mut player = on_the_promenade(&format!(
        "{TO_THE_HUTS} huts.dig-valhalla huts.north beach.up promenade.south"
    ));
    player.expect(
        "lido.flush",
        &["flush the lido with my three hearts", "play all my hearts on the water"],
    );
    assert_eq!(
        low_water()
            .run("take matches / e / take oil / w / u / fill lamp / x oil / light it with a match"),
        ["lamp-room.light"]
    );
    assert!(
        low_water().run("pull the card / have a look at the card game")[0].contains("down by ones")
    );
}

#[test]
fn a_beginner_is_understood() {
    assert_eq!(jacques().run("should I open the door? / yes please"), ["dressing-room.barge"]);
    assert!(jacques().run("should I open the door? / yes later")[0].contains("yes or no"));
    assert_eq!(low_water().run("u / go down to the yard"), ["lamp-room.down kitchen.south"]);
    assert_eq!(low_water().run("rude. check out the store"), ["kitchen.east"]);
    assert_eq!(low_water().run("x store / ok go there"), ["kitchen.east"]);
    let mut player = last_resort("carriage.window carriage.east platform.north");
    player.expect("dial-741", &["the code is 741"]);
    player.expect("locker", &["turn the dial to 100"]);
    let mut player = last_resort(&format!("{TO_THE_SQUARE} square.north lobby.east"));
    player.expect("ivy-ask-bus", &["ivy what number was the bus?"]);
}

#[test]
fn stairs_are_climbed_and_nothing_that_may_be_the_way_is_refused() {
    let mut player = last_resort(&format!("{TO_THE_SQUARE} square.south"));
    let lines = ["climb the stairs", "climb the steps", "take the stairs", "use the steps"];
    player.expect("tower-stair.up", &lines);
    assert!(!player.ask("climb the shaft").contains("can't"));
}

#[test]
fn a_card_that_would_do_is_found_among_its_suit_or_behind_an_adjective() {
    let room = r#"[scene.room]
        text = "Here."
        things.fire = "Out."
        choice.light = { card = "any heart", say = "light the fire with {cards}", secret = true, once = true, text = "Lit." }
        replies."play {cards}, play {card} on {thing}" = "Nothing takes.""#;
    let lines = ["light the fire with the hearts", "light the fire with the warm six of hearts"];
    Player::in_story("holding = ['6H', '2H']\ncards = { 6H = 'Six.', 2H = 'Two.' }", room)
        .expect("room.light", &lines);
}

#[test]
fn cards_that_are_played_on_one_thing_are_not_offered_for_another() {
    let room = r#"ending.won = { title = "Won", text = "Won." }
        [scene.room]
        text = "Here."
        things = { ticket = "A single.", boat = "Black." }
        choice.pair = { card = "any pair", say = "play {cards} on the ticket", secret = true, end = "won" }"#;
    let mut player =
        Player::in_story("holding = ['9H', '9C']\ncards = { 9H = 'Red.', 9C = 'Black.' }", room);
    player.expect_no_move(&["play the pair of nines on the boat"]);
    let line = "play the pair of nines on the ticket";
    player.expect(&format!("Do you mean \"{line}\"?"), &[&format!("{line} later")]);
}

#[test]
fn only_a_possessive_makes_an_unknown_thing_a_part_of_somebody() {
    let room = r#"[scene.room]
        text = "Here."
        things.Sam = { text = "Tall.", talk = "Hello.", topics = { sam = "That's me.", "*" = "No idea." } }"#;
    let lines = ["do you have any money?", "ask sam about another planet"];
    Player::in_story("", room).expect("No idea.", &lines);
}

#[test]
fn asking_the_way_gets_no_hint_about_something_else() {
    last_resort(TO_THE_SQUARE).expect("Exits", &["how do I get to the beach?"]);
}
