//! Magic Jacques and the tools for its authors, through the real binary.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use crate::common;
use crate::common::{Arcade, ENTER, UP};

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Every file in `stories/`, by name.
fn shipped() -> Vec<(String, toml::Table)> {
    let paths = fs::read_dir(repository("stories")).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        (name, fs::read_to_string(path).unwrap().parse().unwrap())
    };
    paths.map(read).collect()
}

fn with_template() -> Arcade {
    let arcade = Arcade::new();
    assert_eq!(arcade.run("story new cellar.toml", "").status, 0);
    arcade
}

#[test]
fn every_shipped_story_is_proved_and_has_a_walkthrough_to_each_ending_and_death() {
    let arcade = Arcade::new();
    for (name, story) in shipped() {
        assert_eq!(arcade.run(&format!("story check {name}"), "").status, 0, "{name}");
        let written = arcade.run(&format!("story walkthrough {name} --seed 1 --all {name}"), "");
        assert_eq!(written.status, 0, "{name}");
        for kind in ["ending", "death"] {
            for (id, page) in
                story.get(kind).and_then(|pages| pages.as_table()).into_iter().flatten()
            {
                let script = arcade.read(&format!("{name}/{kind}-{id}.in"));
                let played =
                    arcade.run(&format!("jacques --story {name} --seed 1 --json --strict"), script);
                let last = played.last_object();
                let (ending, deaths) =
                    if kind == "ending" { (json!(id), 0) } else { (json!(null), 1) };
                assert_eq!(
                    (&last["view"]["ending"], &last["view"]["deaths"]),
                    (&ending, &json!(deaths))
                );
                assert!(
                    last["say"].as_array().unwrap().contains(&json!(page["title"].as_str())),
                    "{id}"
                );
            }
        }
    }
}

#[test]
fn a_death_restarts_the_stage_with_what_was_held_then_and_cannot_be_undone() {
    let script = "joker\nopen door\nsearch pocket\nscream\nundo\n";
    let objects = Arcade::new().run("jacques --json", script).objects();
    assert_eq!(objects[3]["view"]["cards"], json!(["AS", "9D", "QH", "3C", "JH"]));
    assert_eq!(objects[4]["view"]["cards"], json!(["AS", "9D", "QH", "3C"]));
    assert_eq!(objects[4]["view"]["stage"], "box");
    assert!(objects[5]["error"].as_str().unwrap().contains("can't be undone"));
}

#[test]
fn a_record_holds_ids_and_survives_new_prose_but_names_a_move_that_has_gone() {
    let arcade = Arcade::new();
    let story = fs::read_to_string(repository("stories/magic-jacques.toml")).unwrap();
    arcade.write("mine.toml", &story);
    arcade.run(
        "jacques --story mine.toml",
        "hurl the fool\nleave\nrob skeleton\nspade\nsave game.toml\n",
    );
    assert!(arcade.read("game.toml").contains("dressing-room.joker"));

    arcade.write("mine.toml", story.replace("clown\"", "mime\"").replace("skeleton", "mummy"));
    assert_eq!(arcade.run("resume game.toml --json", "").last_object()["view"]["scene"], "pit");

    arcade.write("mine.toml", story.replace("choice.dig", "choice.tunnel"));
    let run = arcade.run("resume game.toml", "");
    let said = run.out + &run.err;
    assert!(said.contains("coffin.dig") && said.contains("Buried"), "{said}");
}

#[test]
fn a_storys_own_phrase_comes_before_save() {
    let arcade = Arcade::new();
    let run = arcade.run("jacques", "joker\nleave\nace\ndiamond\nboard\nsave the girl\n");
    assert!(run.out.contains("The padlock holds"));
    assert!(!arcade.path("the girl").exists());
}

#[test]
fn a_new_story_passes_the_check_and_is_never_overwritten() {
    let arcade = with_template();
    assert_eq!(arcade.run("story check cellar.toml", "").status, 0);
    arcade.write("cellar.toml", "mine");
    assert_eq!(arcade.run("story new cellar.toml", "").status, 2);
    assert_eq!(arcade.read("cellar.toml"), "mine");
    assert_eq!(arcade.run("story check cellar.toml", "").status, 2);
}

#[test]
fn a_story_from_a_windows_editor_loads_and_wraps() {
    let arcade = with_template();
    let prose =
        format!("Un café très noir. {}", "灯台の明かりは三晩も消えたままだった。".repeat(5));
    let story =
        arcade.read("cellar.toml").replace("You only came down for a jar of plums.", &prose);
    arcade.write("cellar.toml", &story);
    let play = || arcade.run("jacques --story cellar.toml --seed 1", "ace\nleave\n").out;
    let expected = play();
    assert!(expected.contains("café très") && expected.lines().all(|line| line.width() <= 80));

    let windows = format!("\u{feff}{}", story.replace('\n', " \t\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.into_bytes(), utf16] {
        arcade.write("cellar.toml", bytes);
        assert_eq!(play(), expected);
    }
}

#[test]
fn control_characters_in_a_story_never_reach_the_terminal() {
    let arcade = with_template();
    let story = arcade.read("cellar.toml").replace("The Cellar", r"The \u001b[2JCellar");
    arcade.write("cellar.toml", &story);
    arcade.write("broken.toml", story + "\"\\u001b[2J\u{9b}\" = 1");
    for command in [
        "jacques --story cellar.toml",
        "story map cellar.toml",
        "story check broken.toml",
        "story map broken.toml",
    ] {
        let run = arcade.run(command, "look\n");
        assert!(!(run.out + &run.err).contains(['\u{1b}', '\u{9b}']), "{command}");
    }
}

#[test]
fn the_players_own_stories_are_on_the_shelf_and_a_broken_one_shows_its_error() {
    let arcade = with_template();
    arcade.write("data/stories/a.toml", "format = 1\ntitle =");
    arcade.write("data/stories/cellar.toml", arcade.read("cellar.toml"));
    assert_eq!(
        arcade.run("jacques --story cellar --json", "").last_object()["view"]["story"],
        "cellar"
    );

    let mut pty = arcade.open("jacques");
    pty.wait_for("Start");
    assert!(pty.press_until(common::RIGHT, "a.toml, line 2").contains("a (broken)"));
    pty.wait_for("The Cellar");
}

#[test]
fn the_shelf_continues_the_chosen_story_and_counts_an_ending_that_took_an_undo() {
    let arcade = Arcade::new();
    let script = arcade.run("story walkthrough magic-jacques --ending long-run", "").out;
    let (first, rest) = script.split_once('\n').unwrap();
    let mut pty = arcade.open("jacques --name Ada");
    let shelf = pty.wait_for("Start");
    for words in ["Low Water", "The Last Resort", "45-60 min", "0 of 4 endings", "0 of 13 deaths"] {
        assert!(shelf.contains(words), "{shelf}");
    }
    pty.send(ENTER);
    pty.wait_for("You wake");
    pty.send(&format!("{first}\r"));
    pty.wait_for("undertaker");
    pty.close_window();
    pty.wait_for_exit();

    let mut pty = arcade.open("jacques --name Ada");
    assert!(pty.wait_for("Continue").contains("begun"));
    pty.send(common::RIGHT);
    assert!(!pty.wait_for("Start").contains("Continue"));
    pty.press_until(common::RIGHT, "Continue");
    pty.send(ENTER);
    pty.wait_for("Nothing is left of Bonbon");
    for line in ["undo", first].into_iter().chain(rest.lines()) {
        pty.send(&format!("{line}\r"));
        pty.wait_for(&line[..line.len().min(30)]);
    }
    pty.press_until(ENTER, "4 endings");
    common::eventually("the find", || {
        arcade.run("trophies", "").out.contains("The Long Run").then_some(())
    });
    arcade.open("jacques").wait_for("1 of 4 endings");
    assert!(!arcade.run("trophies", "").out.contains("Won on"));
}

#[test]
fn every_shipped_story_opens_on_one_screen() {
    let arcade = Arcade::new();
    for (name, _) in shipped() {
        let mut pty = arcade.open(&format!("jacques --story {name} --seed 1"));
        let screen =
            pty.wait_until("the prompt", |it| it.contains("do you do?") || it.contains("read on"));
        assert!(screen.contains("What do you do?"), "{screen}");
    }
}

#[test]
fn the_full_screen_pages_recalls_and_plays_to_an_ending_that_is_remembered() {
    let arcade = Arcade::new();
    let script = arcade.run("story walkthrough magic-jacques --ending long-run", "").out;
    let mut pty = arcade.open("jacques --seed 1 --name Ada");
    pty.wait_for("ANOTHER!");
    pty.send("look. x poster. x clown. x table. x flower\r");
    pty.wait_for("▼ more");
    pty.press_until(ENTER, "What do you do?");
    pty.send("x mirror\r");
    pty.wait_for("reflection");
    pty.send(UP);
    pty.wait_until("the line again", |screen| screen.matches("x mirror").count() == 2);
    pty.send(ENTER);
    for line in script.lines() {
        pty.send(&format!("{line}\r"));
        pty.wait_for(&line[..line.len().min(30)]);
    }
    pty.wait_for("The End");
    pty.press_until(ENTER, "4 endings");
    common::eventually("the score", || {
        arcade.run("scores jacques", "").out.contains("The Long Run").then_some(())
    });
}

#[test]
fn a_longer_walk_describes_only_the_place_where_it_ends() {
    let objects = Arcade::new().run("jacques --story low-water --json", "up\nyard\n").objects();
    let said = objects[2]["say"].as_array().unwrap();
    assert_eq!((&objects[2]["view"]["scene"], &said[0]), (&json!("yard"), &json!("The Yard")));
}

/// What was said in answer to the last of these lines, and the view after it.
fn after(story: &str, lines: &str) -> (String, serde_json::Value) {
    let run =
        Arcade::new().run(&format!("jacques --story {story} --json"), lines.replace(" / ", "\n"));
    let last = run.last_object();
    let said = last["say"].as_array().unwrap().iter().map(|text| text.as_str().unwrap());
    (said.collect::<Vec<_>>().join("\n"), last["view"].clone())
}

#[test]
fn a_chain_is_one_line_with_one_answer() {
    let script = "take matches then go east. take all but the kipper, w\n";
    let objects = Arcade::new().run("jacques --story low-water --json", script).objects();
    assert_eq!(objects.len(), 2);
    assert_eq!(objects[1]["view"]["items"], json!(["matches", "oil can", "boathook"]));
    assert_eq!(objects[1]["view"]["scene"], "kitchen");
}

#[test]
fn exits_lists_the_ways_out_and_harms_nobody() {
    let (said, view) = after("magic-jacques", "exits");
    assert_eq!((&*said, &view["deaths"]), ("You could try to open the door.", &json!(0)));
    let (said, _) = after("low-water", "s / exits");
    assert!(said.contains("go north to the Kitchen") && said.contains("can't go south"), "{said}");
    assert!(!after("magic-jacques", "joker / door / exits").0.contains("Ace"));
}

#[test]
fn the_map_has_the_places_seen_so_far_even_in_a_resumed_game() {
    let arcade = Arcade::new();
    arcade.run("jacques --story low-water", "e\nw\nsave game.toml\n");
    let map = [
        "The Kitchen (you are here): up (unexplored), south (unexplored), east to The Store\n\
         The Store: west to The Kitchen",
        "Up from The Kitchen: not yet explored",
    ];
    assert_eq!(arcade.run("resume game.toml --json", "map\n").last_object()["say"], json!(map));
}

#[test]
fn score_and_about_tell_how_things_stand() {
    assert!(after("low-water", "e / w / s / swim / score").0.contains("4 moves and 1 death."));
    assert_eq!(after("low-water", "score").1["scene"], "kitchen");
    assert!(after("low-water", "about").0.contains("3 endings and 5 deaths"));
}

#[test]
fn undo_says_what_it_took_back() {
    assert!(
        after("low-water", "take matches / e / undo / undo")
            .0
            .starts_with("Undone: take the matches.")
    );
    assert!(after("low-water", "u / store / oops").0.starts_with("Undone: go east to the Store."));
}

#[test]
fn a_number_follows_the_list_that_was_shown() {
    assert_eq!(
        after("magic-jacques", "play card / x poster / 1").1["flags"],
        json!(["clown-gone"])
    );
    assert!(
        after("magic-jacques", "joker / open door / options / 1 / 2").0.contains("One Good Scream")
    );
    assert_eq!(after("magic-jacques", "joker / open door / 1 / 2").1["scene"], "pit");
}

#[test]
fn words_about_the_game_reach_the_arcade_and_a_plea_reaches_the_story() {
    let arcade = Arcade::new();
    let run = arcade.run("jacques --story low-water", "save aunt maud\nsave game\nquit game\ne\n");
    assert!(
        run.out.contains("what you rowed out for") && !run.out.contains("Shelves"),
        "{}",
        run.out
    );
    assert!(!arcade.path("aunt maud").exists() && arcade.path("game").exists());
}

#[test]
fn a_sentence_after_restore_or_transcript_is_no_file() {
    let arcade = Arcade::new();
    let lines =
        "restore the table\ntranscript on\ntranscript of my game\ne\nsave g\nw\nrestore my game\n";
    let run = arcade.run("jacques --story low-water", lines);
    assert!(run.out.contains("mean to do with the table"), "{}", run.out);
    assert_eq!(run.out.matches("Name the file, as in: transcript").count(), 2, "{}", run.out);
    assert!(run.out.contains("Resumed"), "{}", run.out);
    assert!(!arcade.path("on").exists() && !arcade.path("of my game").exists());
}

#[test]
fn asking_about_a_topic_gets_its_own_answer() {
    let pit = "joker / door / ace";
    for line in [
        "ask usher about the orchestra",
        "ask about the musicians",
        "usher, tell me about the band",
    ] {
        assert!(
            after("magic-jacques", &format!("{pit} / {line}")).0.contains("holding that rest"),
            "{line}"
        );
    }
    assert!(
        after("magic-jacques", &format!("{pit} / ask him about cheese")).0.contains("couldn't say")
    );
}

#[test]
fn a_record_finds_its_story_after_their_folder_has_moved() {
    let arcade = Arcade::new();
    arcade.run("story new before/cellar.toml", "");
    arcade.run("jacques --story before/cellar.toml", "ace\nsave before/game.toml\n");
    fs::rename(arcade.path("before"), arcade.path("after")).unwrap();
    let run = arcade.run("resume after/game.toml --json", "");
    assert_eq!(run.last_object()["view"]["flags"], json!(["unlatched"]), "{}", run.err);
}
