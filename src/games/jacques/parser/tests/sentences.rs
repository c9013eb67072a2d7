//! One command at a time.

use super::player::{Player, jacques};
use crate::games::jacques::parser::claims;

#[test]
fn case_spacing_punctuation_and_extra_words_do_not_matter() {
    let lines = [
        "I think I'll throw the JOKER!",
        "  throw   joker  ",
        "joker",
        "throwjoker",
        "throwthejokerattheclown",
        "hit the clown with my joker card",
        "throw the joker, not the ace",
        "please can you throw the Joker at the clown",
    ];
    jacques().expect("dressing-room.joker", &lines);
}

#[test]
fn only_whole_words_match() {
    jacques().expect_no_move(&["doormat", "open the doorbell", "jokeresque"]);
}

#[test]
fn a_refused_move_is_never_made() {
    let lines = [
        "don't open the door",
        "DON’T OPEN THE DOOR",
        "do not open the door",
        "dontopenthedoor",
        "dnot open the door",
        "never shake his hand or open the door",
        "I won't open the door",
        "don't, whatever happens, open the door",
        "open the door? Never!",
        "avoid opening the door",
        "leave the clown alone",
        "leave the door be",
        "forget about smelling the flower",
        "never mind the joker",
    ];
    jacques().expect("you don't", &lines);
    let resumed = ["never mind, play the joker", "forget the door, play the joker"];
    jacques().expect("Do you mean \"throw the Joker", &resumed);
}

#[test]
fn a_line_about_something_else_is_not_fatal_without_a_question() {
    jacques().expect("Do you mean", &["shake head at clown"]);
    jacques().expect_no_move(&["take card from hand", "hold my hand up", "shake my head"]);
    jacques().expect("dressing-room.shake", &["shake his gloved hand", "shake the clown's hand"]);
}

#[test]
fn a_storys_own_words_come_before_a_shorthand() {
    let mut player = Player::in_room("[]", "choice.a.say = 'help'\nchoice.b.say = 'next'");
    player.expect("room.a", &["help"]);
    player.expect("room.b", &["next"]);
}

#[test]
fn looking_and_wondering_are_not_doing() {
    let mut player = jacques();
    player
        .expect("gold star", &["look at the open door", "take a closer look at the door", "door"]);
    player.expect("cap and bells", &["x joker", "look at the joker before I play it"]);
    let hedged = ["what if I open the door", "throw joker at mirror"];
    player.expect("Do you mean", &hedged);
    player.expect("no appetite", &["eat the joker"]);
}

#[test]
fn a_card_or_thing_that_the_move_has_no_use_for_is_no_move() {
    let mut player = Player::of("low-water");
    for line in ["pull the card", "east", "take kipper", "take boathook", "west", "south"] {
        player.play(line);
    }
    let others = ["give king to gull", "give the gull the boathook", "feed gull with boathook"];
    player.expect_no_move(&others);
    player.expect("yard.feed", &["give the gull the fish", "feed the gull on the henhouse"]);
}

#[test]
fn a_card_is_understood_however_it_is_named() {
    let names =
        ["ace of spades", "spade ace", "AS", "as", "A♠", "ace", "the spade", "play AS on him"];
    jacques().expect("measuring you", &names);
    jacques()
        .expect("not holding the King of Clubs", &["play KC", "throw the king of clubs at him"]);
}

#[test]
fn a_card_that_could_be_either_is_asked_about() {
    let room = "choice.a = { card = 'AS' }\nchoice.b = { card = 'AH' }";
    let mut player = Player::in_room("['AS', 'AH']", room);
    for (answer, choice) in [("2", "room.b"), ("spades", "room.a"), ("the red ace", "room.b")] {
        let question = "Which do you mean? | the Ace of Spades | the Ace of Hearts";
        assert_eq!(player.ask("play the ace"), question);
        assert_eq!(player.ask(answer), choice);
    }
}

#[test]
fn a_phrase_that_fits_two_choices_asks_which() {
    let room = "things = { 'red door, door' = 'Red.', 'blue door, door' = 'Blue.' }
        choice.wait.say = 'dance'
        choice.red.say = 'open the red door'
        choice.blue.say = 'open the blue door'";
    let mut player = Player::in_room("[]", room);
    assert_eq!(
        player.ask("open door"),
        "Which do you mean? | open the red door | open the blue door"
    );
    assert_eq!(player.ask("2"), "room.blue");
    assert_eq!(player.ask("1"), "room.red");
    assert_eq!(player.ask("open blue door"), "room.blue");
}

#[test]
fn a_slip_is_offered_when_the_move_cannot_be_taken_back() {
    let mut player = jacques();
    let offer = "I don't know the word \"jokre\". Do you mean \"throw the Joker at the clown\"?";
    assert!(player.ask("throw jokre").starts_with(offer));
    assert_eq!(player.ask("yep"), "dressing-room.joker");
    assert!(player.ask("opne door").contains("Do you mean \"open the door\""));
    assert!(player.ask("n").contains("you don't"));
    assert!(player.ask("yes").contains("Nothing is waiting"));
}

#[test]
fn a_slip_is_mended_when_no_harm_can_come_of_it() {
    jacques().expect("painted on", &["exmaine clown", "x clwon", "exmaine clwon"]);
    Player::of("low-water").expect("kitchen.south", &["go sotuh", "suoth"]);
}

#[test]
fn a_slip_is_matched_only_against_words_that_mean_something_here() {
    jacques().expect("I don't know the word \"rabit\"", &["stroke rabit"]);
}

#[test]
fn it_again_and_an_unfinished_verb_follow_the_conversation() {
    let mut player = jacques();
    player.ask("x flower");
    assert_eq!(player.ask("smell it"), "dressing-room.sniff");
    assert_eq!(player.ask("g"), "dressing-room.sniff");
    assert_eq!(player.ask("open"), "What do you want to open?");
    assert_eq!(player.ask("the door"), "dressing-room.barge");
}

#[test]
fn directions_and_their_letters_move_and_back_returns() {
    let mut player = Player::of("low-water");
    player.expect("kitchen.east", &["e", "east", "go east", "walk to the store", "enter store"]);
    player.expect("kitchen.up", &["u", "upstairs", "climb the stairs"]);
    player.expect("can't go that way", &["n", "go west"]);
    player.expect("kitchen.matches", &["pick up the matches"]);
    player.play("s").expect("yard.north", &["n", "back", "go back"]);
}

#[test]
fn the_standard_commands_are_built_in() {
    let mut player = jacques();
    player.expect("Look", &["l", "look", "look around", "Where am I?"]);
    player.expect("Inventory", &["i", "inventory", "cards", "please show my cards"]);
    player.expect("Time passes", &["z", "wait"]);
    player.expect("What will you do?", &["", "?!"]);
    player.expect("There is no option 7", &["7"]);
}

#[test]
fn a_word_of_the_prose_with_no_thing_behind_it_can_still_be_examined() {
    let mut player = Player::in_room("[]", "text = 'It is dark. A moth circles the bulb.'");
    player.expect("A moth circles the bulb.", &["examine the moth", "x bulbs"]);
}

#[test]
fn a_story_can_ask_a_question_want_a_refusal_and_take_a_combination() {
    let room = "choice.yes.say = 'yes'\nchoice.no.say = 'no'
        choice.still.say = \"don't move\"\nchoice.safe.say = '1234'";
    let mut player = Player::in_room("[]", room);
    player.expect("room.yes", &["y", "Yeah!", "ok"]);
    player.expect("room.no", &["n", "nope", "No."]);
    player.expect("room.still", &["do not move"]);
    player.expect("room.safe", &["1234", "say 1234"]);
}

#[test]
fn accents_may_be_left_out_and_ideographs_need_no_spaces() {
    let room = "choice.fr.say = 'ouvrir la fenêtre'\nchoice.zh.say = '开门'";
    let mut player = Player::in_room("[]", room);
    player.expect("room.fr", &["OUVRIR LA FENÊTRE", "je veux ouvrir la fenetre"]);
    player.expect("room.zh", &["开门", "我要开门。"]);
}

#[test]
fn a_story_extends_the_shared_verbs() {
    let room = "choice.a.say = 'open the jar'\n[verbs]\nopen = ['unscrew']";
    Player::in_room("[]", room).expect("room.a", &["unscrew jar", "prise the jar"]);
}

#[test]
fn a_line_of_repeated_words_is_answered() {
    jacques().expect("dressing-room.joker", &[&"throw joker at clown, ".repeat(100)]);
    jacques().expect_no_move(&[&"at my ".repeat(240), &"i ".repeat(480)]);
    jacques().expect("over 500 words", &[&"door ".repeat(800)]);
}

#[test]
fn a_story_claims_a_command_only_in_its_own_words() {
    let player = Player::in_room("[]", "choice.a.say = 'rescue the girl'\nchoice.b.say = 'leave'");
    let here = player.situation();
    assert!(claims("rescue the girl", &here));
    assert!(["Save the girl.", "save me!", "save the cat"].iter().all(|line| claims(line, &here)));
    assert!(
        !["save girl.toml", "save leave", "exit", "help"].iter().any(|line| claims(line, &here))
    );
}

#[test]
fn a_place_is_reached_by_its_name_however_far_it_is() {
    let mut player = Player::of("low-water");
    player.expect("kitchen.up", &["lamp room"]);
    player.expect("there already", &["go to the kitchen"]);
    player.expect("no way there", &["go to the chapel"]);
    player.play("up").expect("lamp-room.down kitchen.east", &["store", "walk to the store"]);
    player.expect("you don't", &["don't go to the store"]);
}

#[test]
fn a_place_has_the_names_of_the_thing_that_stands_for_it() {
    Player::of("low-water").expect("kitchen.east", &["go to the storeroom"]);
}

#[test]
fn a_longer_walk_never_takes_a_step_that_cannot_be_retraced() {
    let room = "exits.down = 'pit'\n[scene.pit]\nexits.east = 'cave'
        [scene.cave]\ntitle = 'The Cave'\nexits.west = 'pit'";
    Player::in_room("[]", room).expect("no way there", &["go to the cave"]);
}

#[test]
fn several_things_are_taken_at_once() {
    let mut player = Player::of("low-water");
    player.play("east").expect("store.oil store.kipper store.boathook", &["take all"]);
}

#[test]
fn taking_everything_leaves_what_is_fatal_or_shut_by_an_earlier_pick() {
    let room = "choice.a = { say = 'take the ace', unless = 'KS', gain = 'AS' }
        choice.b = { say = 'take the king', unless = 'AS', gain = 'KS' }
        choice.c = { say = 'take the bait', die = 'hooked' }\n[death.hooked]";
    assert_eq!(Player::in_room("[]", room).ask("take everything"), "room.a");
}

#[test]
fn it_is_the_scenes_first_thing_until_another_is_named() {
    let mut player = Player::of("low-water");
    player.ask("x note");
    player.play("up").expect("needs oil first", &["light it"]);
}

#[test]
fn exit_leaves_a_room_but_asks_before_it_kills() {
    let mut player = jacques();
    player.expect("Do you mean \"open the door\"", &["exit"]);
    player.play("joker").expect("dressing-room.door", &["exit", "out", "go on"]);
}

#[test]
fn a_known_verb_gets_an_answer_whatever_its_object() {
    let mut player = Player::in_room("[]", "text = 'A moth circles the bulb.'");
    player.expect("better left where it is", &["take the bulb"]);
    player.expect("a few bars", &["sing a lullaby"]);
    player.expect("You see no sword here", &["take the sword"]);
    player.expect("I don't know the word \"zorkmid\"", &["take the zorkmid"]);
    jacques().expect("You see no rabbit here", &["x rabbit"]);
}

#[test]
fn a_number_that_is_no_option_may_be_a_card() {
    jacques().expect("not in it for the money", &["9"]);
}

#[test]
fn phrases_that_differ_in_any_word_each_make_their_own_choice() {
    let phrases = [
        "take his hat",
        "take her hat",
        "say no",
        "say yes",
        "knock",
        "knock twice",
        "knock 3 times",
        "turn left",
        "turn right",
        "put the coin on the box",
        "put the coin in the box",
        "look under the box",
        "look in the box",
        "talk to Mr. Smith",
        "ask Mr. Smith about the will",
        "who goes there?",
        "I accept",
        "refuse the offer",
        "think about mother",
        "call 911",
        "press the red button",
        "press the blue button",
        "say \"hello, world\"",
        "wait for the bus",
        "wait",
        "have to go",
        "give the cat to the dog",
        "give the dog to the cat",
        "salt and pepper the egg",
        "do nothing at all",
        "map",
        "go back",
    ];
    let choice = |(n, say)| format!("choice.c{n} = {{ say = '''{say}''', die = 'd' }}\n");
    let room: String = phrases.iter().enumerate().map(choice).collect();
    let mut player = Player::in_room("[]", &format!("{room}[death.d]"));
    for (n, phrase) in phrases.iter().enumerate() {
        assert_eq!(player.ask(phrase), format!("room.c{n}"), "{phrase}");
    }
    assert_eq!(player.ask("speak to mr smith"), "room.c13");
}

#[test]
fn a_stock_reply_is_true_of_how_things_stand() {
    let mut player = Player::of("low-water");
    player.play("e / take kipper").expect("You have it already", &["take kipper", "get the fish"]);
    player.expect("You are not holding the oil", &["drop the oil"]);
    player.expect("You could take the boathook", &["throw boathook"]);
    player.expect(
        "not sure what you mean to do with the nail and the kipper",
        &["open the nail with the kipper"],
    );
    player.play("w").expect("You see no boathook here", &["take boathook"]);
}

#[test]
fn a_question_is_answered_by_a_look_a_hint_or_whoever_is_here() {
    let mut player = jacques();
    player.expect("painted on", &["who is Bonbon?", "is the clown dangerous"]);
    player.expect("Hint", &["how do I get past him?", "which card should I use"]);
    player.expect("honks once", &["who are you?"]);
    Player::of("low-water").expect("Exits", &["what's east?", "where is the lamp room"]);
}
