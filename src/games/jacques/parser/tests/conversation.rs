//! Several commands, and lines that lean on the one before.

use super::player::{Player, jacques, low_water};
use crate::games::jacques::parser::Numbers;

/// Each step of the last line has these words in it, and there are no other steps.
#[track_caller]
fn assert_steps(mut player: Player, lines: &str, wanted: &[&str]) {
    let got = player.run(lines);
    let is_each = got.iter().zip(wanted).all(|(got, wanted)| got.contains(wanted));
    assert!(is_each && got.len() == wanted.len(), "{lines}: {got:#?}");
}

#[test]
fn commands_are_chained_by_a_stop_a_comma_then_or_and() {
    for joint in [". ", ", ", " then ", " and ", ", and then ", "; "] {
        assert_steps(jacques(), &format!("x clown{joint}x door"), &["painted on", "gold star"]);
        assert_steps(
            low_water(),
            &format!("take matches{joint}go east"),
            &["kitchen.matches", "kitchen.east"],
        );
    }
    assert_steps(low_water(), "e.w.u", &["kitchen.east", "store.west", "kitchen.up"]);
    assert_steps(
        low_water(),
        "e then take oil can and go back",
        &["east", "store.oil", "store.west"],
    );
}

#[test]
fn a_chain_stops_at_a_refusal_a_question_or_a_death() {
    assert_steps(low_water(), "frobnicate. e", &["don't know the word"]);
    assert_steps(low_water(), "w. e", &["can't go that way"]);
    assert_steps(low_water(), "s. s. swim", &["kitchen.south", "under water"]);
    assert_steps(jacques(), "play a card. open door", &["Which do you mean"]);
    assert_steps(jacques(), "shake hands. play joker", &["dressing-room.shake"]);
}

#[test]
fn a_death_that_follows_a_failure_in_the_same_line_is_asked_about() {
    assert_steps(jacques(), "play ace then open door", &["measuring you", "Do you mean"]);
    assert_steps(jacques(), "x poster then open door", &["ONLY FOOL", "dressing-room.barge"]);
}

#[test]
fn a_doubt_or_a_refusal_reaches_every_command_that_shares_it() {
    assert_steps(
        low_water(),
        "s / should I look at the gull and swim",
        &["yellow eye", "Do you mean"],
    );
    assert_steps(low_water(), "s / don't swim, dive or jump in", &["you don't"]);
    assert_steps(jacques(), "if he moves, open the door", &["Do you mean"]);
}

#[test]
fn a_remark_beside_a_command_is_passed_over() {
    assert_steps(
        low_water(),
        "This is scary. I'll take the matches, it is dark!",
        &["kitchen.matches"],
    );
    assert_steps(low_water(), "go east because she can't go south", &["kitchen.east"]);
    let chatty = "This is scary. I'll throw the joker, he hates fools! / yes";
    assert_steps(jacques(), chatty, &["dressing-room.joker"]);
}

#[test]
fn oops_mends_the_word_that_was_wrong() {
    assert_steps(low_water(), "take the zzmatchz / oops matches", &["kitchen.matches"]);
    assert_steps(low_water(), "x the stone / oops stove", &["Three days cold"]);
    assert_steps(jacques(), "frob the door / oops examine", &["gold star"]);
}

#[test]
fn a_list_is_done_one_thing_at_a_time() {
    assert_steps(low_water(), "e / get the oil, fish and hook", &["oil", "kipper", "boathook"]);
    assert_steps(jacques(), "x clown and door then l", &["painted on", "gold star", "Look"]);
    assert_steps(low_water(), "e / x oil and kipper / take them", &["store.oil", "store.kipper"]);
}

#[test]
fn a_list_with_them_in_it_comes_to_an_end() {
    assert_eq!(low_water().run("e / x oil and them / x them").len(), 1);
}

#[test]
fn a_phrase_may_have_a_list_or_two_commands_in_it() {
    let room = "things = { flour = 'F.', 'water, tap' = 'W.' }
        choice.mix.say = 'mix the flour and the water'\nchoice.wait.say = 'sit down and wait'";
    assert_steps(Player::in_room("[]", room), "mix flour and tap", &["room.mix"]);
    assert_steps(Player::in_room("[]", room), "Sit down, and wait.", &["room.wait"]);
}

#[test]
fn all_may_have_exceptions() {
    for line in ["take all but the kipper", "get everything, except for the fish"] {
        assert_eq!(low_water().run(&format!("e / {line}")), ["store.oil store.boathook"]);
    }
    assert_eq!(low_water().run("e / take all except oil and hook"), ["store.kipper"]);
    assert_steps(jacques(), "play all", &["One thing at a time"]);
}

#[test]
fn a_pronoun_is_what_was_just_mentioned_or_taken() {
    assert_steps(low_water(), "take matches / x it", &["Lifeboat matches"]);
    assert_steps(low_water(), "pull the card / x it", &["King of Spades"]);
    assert_steps(low_water(), "x maud / call her", &["says it back"]);
    assert_steps(jacques(), "x joker / throw it at him", &["dressing-room.joker"]);
    assert_steps(
        jacques(),
        "grab the joker and hurl it at him",
        &["already", "dressing-room.joker"],
    );
    assert_steps(low_water(), "e / take all / w / s / give it the kipper", &["yard.feed"]);
    assert_steps(jacques(), "x joker / x him", &["painted on"]);
}

#[test]
fn a_missing_noun_is_asked_for_and_taken_from_the_next_line() {
    let room = || {
        let room = "things.vent = 'Screwed on.'
            choice.open = { say = 'unscrew the vent with the coin', if = 'coin', lose = 'coin' }
            [items]\ncoin = 'Thin.'";
        Player::in_room("['coin']", room)
    };
    assert_steps(room(), "unscrew vent", &["With what?"]);
    for answer in ["coin", "the coin", "with my coin"] {
        assert_steps(room(), &format!("unscrew vent / {answer}"), &["room.open"]);
    }
    assert_steps(room(), "use the coin to unscrew the vent", &["room.open"]);
    assert_steps(room(), "unscrew vent / x coin", &["Thin."]);
    assert_steps(low_water(), "e / take / oil and kipper", &["store.oil", "store.kipper"]);
}

#[test]
fn a_question_in_a_storys_reply_can_be_answered() {
    assert_steps(jacques(), "joker / door / ace / jump / the water", &["pit.swim"]);
}

#[test]
fn a_number_means_the_list_last_shown_in_the_scene() {
    assert_steps(jacques(), "play card / x poster / 1", &["dressing-room.joker"]);
    assert_steps(jacques(), "joker / open door / options / 1 / 2", &["coffin.scream"]);
    assert_steps(
        jacques(),
        "joker / open door / options / 1 / 1",
        &["\"search the pocket\" is not open"],
    );
    assert_steps(jacques(), "options / 3 / door / 1", &["coffin.pocket"]);
}

#[test]
fn with_no_list_a_number_shows_one_to_a_person() {
    let person = || Player { numbers: Numbers::NeedAList, ..jacques() };
    assert_steps(person(), "1", &["Options"]);
    assert_steps(person(), "1 / 3", &["dressing-room.joker"]);
    assert_steps(jacques(), "3", &["dressing-room.joker"]);
}

#[test]
fn an_offer_takes_only_a_plain_yes() {
    assert_steps(jacques(), "should I open the door? / yes, I'm sure", &["dressing-room.barge"]);
    assert_steps(jacques(), "should I open the door? / ok, x door", &["gold star"]);
    assert_steps(jacques(), "should I open the door? / x door / yes", &["Nothing is waiting"]);
}
