//! Story format 2, played and checked through the program.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::common;
use crate::common::Arcade;

/// The tutorial's blocks, pasted into one file as it says.
fn with_tutorial() -> Arcade {
    let page = include_str!("../../docs/stories.md");
    let blocks = page.split("```toml\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let arcade = Arcade::new();
    arcade.write("plums.toml", blocks.collect::<String>());
    arcade
}

#[test]
fn the_tutorial_works_as_written() {
    let arcade = with_tutorial();
    let check = arcade.run("story check plums.toml", "");
    assert!(
        check.out.contains("No faults. Winnable from everywhere, in all 3 deals"),
        "{}",
        check.out
    );
    assert_eq!(arcade.run("story walkthrough plums.toml --all tests", "").status, 0);
    assert!(arcade.run("test tests", "").out.contains("3 passed, 0 failed"));

    arcade.write("plums.toml", arcade.read("plums.toml").replace("up = \"kitchen\"", ""));
    let check = arcade.run("story check plums.toml", "");
    assert_eq!(
        (check.status, check.out.contains("no ending can be won after `kitchen.down`")),
        (1, true)
    );
}

fn with_sampler() -> Arcade {
    let arcade = Arcade::new();
    arcade.write("s.toml", include_str!("../fixtures/stories/sampler.toml"));
    arcade
}

/// Plays lines that have ` / ` between them, and gives the last answer. A line may be followed by
/// ` => ` and words that its answer must have.
#[track_caller]
fn play(script: &str) -> Value {
    let steps: Vec<_> =
        script.split(" / ").map(|step| step.split_once(" => ").unwrap_or((step, ""))).collect();
    let lines: Vec<_> = steps.iter().map(|step| step.0).collect();
    let run = with_sampler().run("jacques --story s.toml --seed 1 --json", lines.join("\n"));
    let answers = run.objects().split_off(1);
    assert_eq!(answers.len(), steps.len());
    for ((line, wanted), answer) in steps.iter().zip(&answers) {
        let said = format!("{} {}", answer["say"], answer["error"]);
        assert!(said.contains(wanted), "\"{line}\" should say \"{wanted}\", not {said}");
    }
    answers.last().unwrap().clone()
}

const TO_THE_GATE: &str = "take hat / wear hat / n";

#[test]
fn things_are_taken_opened_worn_and_put_in_others() {
    let last = play(
        "look => A lamp hangs from a nail. On the table you see the hat. / x queen => no such card / \
         open chest => In the chest you see the Queen of Clubs / open chest => open already / \
         wear hat => take the hat first / take all => You take the Queen of Clubs / put on hat / \
         i => the hat (worn) / drop hat => take the hat off first / put seven in chest => Which / \
         hearts => You put the Seven of Hearts in the chest / close chest / \
         put lamp in chest => open the chest first / put lamp on table / \
         x table => On the table you see the lamp",
    );
    assert_eq!(last["view"]["cards"], json!(["7S", "8H", "9H", "QC"]));
    assert_eq!(last["view"]["items"], json!(["hat"]));
}

#[test]
fn what_is_dropped_stays_there_until_a_move_needs_it() {
    play(
        "d => Too dark / take lamp / s / drop lamp / look => the lamp / n / \
         x lamp => You left the lamp in the Yard / d => (First you go back for the lamp.) / \
         undo / s / take lamp => You pick up the lamp",
    );
}

#[test]
fn a_character_answers_remembers_and_follows() {
    play(
        "ask rex about the lamp => Rex isn't here / take all / s => Rex is here / \
         take bone => Rex growls / talk to dog => Woof. / talk to him => Woof again. / \
         talk to rex => Woof again. / ask rex about the lantern => He blinks / \
         give rex the lamp => He squints / give 8h to rex => He sniffs the Eight of Hearts / \
         give hat to rex => is yours / n => Rex is here / tie rex / s / take bone => You take",
    );
    play(
        "open chest / take card / s / ask the duchess about tea => Quite / queen, open the door => Quite",
    );
}

#[test]
fn a_timer_counts_moves_and_a_death_can_take_back_just_one() {
    let last = play(
        "take lamp / d => Fizz: 3 / x lamp / wait => Fizz: 2 / drop 7h / z => Fizz: 1 / \
         z => takes you back one move / u => The fuse runs out / look => The tide is high / \
         wait => Nothing else does / d",
    );
    assert_eq!(last["view"]["deaths"], 1);
    assert!(!last["say"].to_string().contains("fuse"), "the fuse is lit only once");
}

#[test]
fn cards_combine_however_they_are_named() {
    for line in [
        "play 7h and 7s",
        "play 7S 7H",
        "give the twins my sevens",
        "play a pair",
        "play two sevens",
    ] {
        let last = play(&format!("{TO_THE_GATE} / {line} => They take the Seven"));
        assert_eq!(last["view"]["cards"], json!(["8H", "9H"]), "{line}");
    }
    for line in [
        "play nine, seven and eight",
        "use a run on the lift",
        "play a straight",
        "play three hearts",
    ] {
        play(&format!("{TO_THE_GATE} / {line} => It rises"));
    }
    play(&format!(
        "{TO_THE_GATE} / play 8h and 7s => Not the Seven of Spades and the Eight of Hearts / \
         play 7h => Not one / play 7h and kd => not holding / play pair / play pair => no pair / \
         play run => no run"
    ));
}

#[test]
fn a_secret_is_not_listed_guessed_or_spelt_out() {
    let last = play(&format!(
        "{TO_THE_GATE} / say please => Nice try / say marmalde => No. / say swordfish => No. / gate.right-marmalade / options"
    ));
    let shown = last.to_string();
    assert!(!shown.contains("marmalade") && !shown.contains("twins"), "{shown}");
    assert_eq!(play(&format!("{TO_THE_GATE} / say marmalade"))["view"]["ending"], "out");
}

#[test]
fn hints_go_puzzle_by_puzzle_from_a_nudge_to_the_answer() {
    play(&format!(
        "hint => type hint dark / hint about the dark => Hint 1 of 2 (dark) / {TO_THE_GATE} / \
         hint => Hint 2 of 2 (gate): Say marmalade. / hint dark => Take the lamp / hint cat => no hint for that"
    ));
}

#[test]
fn the_seed_deals_and_each_walkthrough_wins_its_own_deal() {
    let arcade = with_tutorial();
    let dialled = (1..=8).map(|seed| {
        let script = arcade.run(&format!("story walkthrough plums.toml --seed {seed}"), "").out;
        let run = arcade
            .run(&format!("jacques --story plums.toml --seed {seed} --json --strict"), &script);
        assert_eq!(run.last_object()["view"]["ending"], "heir");
        script.lines().find(|line| line.starts_with("dial")).unwrap().to_owned()
    });
    assert_eq!(dialled.collect::<BTreeSet<_>>().len(), 3);
    let tries = "s\nshake tree\ntake key\nn\nu\nopen door\nn\n1066\ntype 1-2-3-4\ndial 7\n";
    assert_eq!(
        arcade.run("jacques --story plums.toml --json", tries).last_object()["view"]["deaths"],
        1
    );
}

#[test]
fn a_save_keeps_the_deal_and_what_was_dropped() {
    let arcade = with_sampler();
    arcade.write("g.toml", include_str!("../fixtures/stories/sampler-save.toml"));
    let objects = arcade.run("resume g.toml --json", "i\nsay marmalade\n").objects();
    assert!(objects[1]["say"].to_string().contains("You left the Nine of Hearts on the table"));
    assert_eq!(objects[2]["view"]["ending"], "out");
}

#[test]
fn scripts_replace_only_earlier_scripts() {
    let arcade = with_tutorial();
    let all = || arcade.run("story walkthrough plums.toml --all .", "").status;
    assert_eq!([all(), all()], [0, 0]);
    arcade.write("death-shot.in", "mine");
    assert_eq!((all(), arcade.read("death-shot.in")), (2, "mine".to_owned()));
}

#[test]
fn the_check_as_json_has_each_fault_with_its_place() {
    let arcade = with_tutorial();
    let check = |text: String| {
        arcade.write("t.toml", text);
        let run = arcade.run("story check t.toml --json", "");
        (run.status, run.last_object())
    };
    let (status, proved) = check(arcade.read("plums.toml"));
    assert_eq!((status, &proved["status"], &proved["deals"]), (0, &json!("proved"), &json!(3)));

    let (status, trap) = check(arcade.read("plums.toml").replace("up = \"kitchen\"", ""));
    let fault = &trap["faults"][0];
    assert_eq!(
        (status, &trap["status"], &fault["severity"]),
        (1, &json!("faulty"), &json!("error"))
    );
    assert_eq!(fault["start"], json!({ "line": 18, "column": 11 }));
    assert_eq!(fault["way"], json!(["go east to the Kitchen", "go down to the Cellar"]));

    let (status, broken) = check("format = 2\ntitle = Plums\n".into());
    assert_eq!((status, &broken["status"]), (2, &json!("unreadable")));
    assert_eq!(broken["faults"][0]["start"]["line"], 2);
    assert!(arcade.run("story check t.toml", "").out.contains("2 | title = Plums"));
}

#[test]
fn paint_grows_with_the_window() {
    let arcade = with_sampler();
    let frame_width = |columns, rows| {
        let mut pty =
            common::Pty::start(&arcade.command("jacques --story s.toml --seed 1"), columns, rows);
        pty.wait_for("What do you do?");
        let screen = pty.screen();
        let top = screen.lines().skip(1).find_map(|line| line.split_once('╭')?.1.split_once('╮'));
        top.unwrap().0.chars().count()
    };
    assert_eq!([frame_width(80, 24), frame_width(160, 48)], [30, 60]);
}

#[test]
fn a_restore_is_announced_and_its_scene_is_in_the_transcript() {
    let arcade = with_sampler();
    arcade.run("jacques --story s.toml", "s\nsave g.toml\nn\ntranscript log.txt\nrestore\n");
    let log = arcade.read("log.txt");
    assert!(log.split_once("> restore").unwrap().1.contains("The Yard"), "{log}");

    let mut pty = arcade.open("jacques --story s.toml --seed 1");
    pty.wait_for("What do you do?");
    pty.send("restore g.toml\r");
    pty.wait_for("Restored from g.toml.");
}

#[test]
fn an_answer_to_anything_gives_way_to_a_topic_and_to_the_game() {
    let lines = "e\ncook, tell me about my uncle\ncook, tell me about tea\ntell me the answer\n";
    let objects = with_tutorial().run("jacques --story plums.toml --json", lines).objects();
    for (object, wanted) in objects[2..].iter().zip(["in the cellar", "kitchen matter", "Hint 1"]) {
        assert!(object["say"].to_string().contains(wanted), "{object}");
    }
}

#[test]
fn a_card_that_is_not_there_to_take() {
    play("take queen => You can't see that card / drop 8h / s / take 8h => You left the Eight");
}

#[test]
fn a_place_goes_by_the_last_word_of_its_title() {
    let arcade = with_sampler();
    arcade.write("s.toml", arcade.read("s.toml").replace("The Yard", "The Crazy Golf"));
    let run = arcade.run("jacques --story s.toml --json", "go to golf\n");
    assert_eq!(run.last_object()["view"]["scene"], "yard");
}

#[path = "../../benches/jacques/long_story.rs"]
mod long_story;

#[test]
fn flags_that_are_done_with_do_not_multiply_the_states() {
    // Two flags a scene make four states a scene.
    assert_eq!(long_story::states_proved(long_story::long_story(100)), Some(400));
}
