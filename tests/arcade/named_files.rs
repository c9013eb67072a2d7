//! Files that the player names: what they held is kept, and a failure to write them is one.

use crate::common::{Arcade, Run};

fn names(arcade: &Arcade) -> Vec<String> {
    let files = arcade.files("").into_iter().filter(|path| path.is_file());
    let mut names: Vec<_> = files.map(|it| it.file_name().unwrap().display().to_string()).collect();
    names.sort();
    names
}

#[test]
fn another_game_is_kept_beside_a_record() {
    for (call, lines) in [("ur --record g.toml", "quit\n"), ("ur", "save g.toml\n")] {
        let arcade = Arcade::new();
        arcade.run("pegs --record g.toml", "d2 d4\n");
        let pegs = arcade.read("g.toml");
        let run = arcade.run(call, lines);
        assert_eq!((run.status, arcade.read("g-2.toml")), (0, pegs));
        assert!(run.err.contains("What was in g.toml is kept as g-2.toml."), "{}", run.err);
        assert!(arcade.read("g.toml").contains("game = \"ur\""));
    }
}

#[test]
fn each_game_of_a_visit_is_kept() {
    let arcade = Arcade::new();
    arcade.run("--record g.toml", "pegs\nd2 d4\nrestart\nb4 d4\nmenu\nur\nquit\n");
    assert_eq!(names(&arcade), ["g-2.toml", "g-3.toml", "g.toml"]);
    assert!(arcade.read("g-2.toml").contains("d2") && arcade.read("g-3.toml").contains("b4"));
}

#[test]
fn the_same_game_played_again_or_further_leaves_no_copy() {
    let arcade = Arcade::new();
    let call = "pegs --seed 1 --record g.toml --script g.in";
    let runs =
        [call, call].map(|call| arcade.run(call, "d2 d4\nsave s.toml\nb3 d3\nsave s.toml\n"));
    assert_eq!((&runs[0].out, &*runs[0].err), (&runs[1].out, ""));
    assert_eq!(arcade.run("resume g.toml --record g.toml", "e3 c3\n").err, "");
    // Only the second run's first save went back on what the file held.
    assert_eq!(names(&arcade), ["g.in", "g.toml", "s-2.toml", "s.toml"]);
}

#[test]
fn two_arcades_at_once_keep_both_games() {
    let arcade = Arcade::new();
    let mut first = arcade.converse("pegs --json --record g.toml");
    first.object();
    let second = arcade.run("ur --record g.toml", "quit\n");
    assert!(second.err.contains("so this goes to g-2.toml"), "{}", second.err);
    assert!(arcade.read("g.toml").contains("pegs") && arcade.read("g-2.toml").contains("\"ur\""));
}

#[test]
fn a_written_test_and_a_transcript_are_kept() {
    let (arcade, test) =
        (Arcade::new(), "#run pegs\n# My own words.\nd2 d4\n#expect result = null\n");
    arcade.write("t.in", test);
    arcade.run("pegs --script t.in", "transcript t.txt\nd2 d4\n");
    let transcript = arcade.read("t.txt");
    arcade.run("ur", "transcript t.txt\n");
    assert_eq!([arcade.read("t-2.in"), arcade.read("t-2.txt")], [test, &transcript]);
}

#[test]
fn a_record_that_cant_be_written_fails_the_run() {
    for flag in ["--record", "--script"] {
        let arcade = Arcade::new();
        let run = Run::of(arcade.shell(&format!("ulimit -f 0; $ARCADE pegs {flag} g")), "d2 d4\n");
        assert_eq!(run.status, 1, "{}", run.err);
        assert!(run.err.contains("g can't be written"), "{}", run.err);
    }
}

#[test]
fn a_file_that_is_no_record_is_called_that() {
    let arcade = Arcade::new();
    for text in [
        "Dear Ada,\n",
        "title = \"A story\"\nformat = 2\n",
        "{\"game\": \"ur\"}",
        "format = 1\n[end]\n",
    ] {
        arcade.write("it", text);
        for run in ["review it", "resume it", "replay it"].map(|call| arcade.run(call, "")) {
            assert!(run.status == 2 && run.err.contains("isn't a record"), "{}", run.err);
        }
    }
}

#[test]
fn settings_that_are_changed_at_once_are_all_kept() {
    let (arcade, changes) = (Arcade::new(), ["mouse off", "pace fast", "name Ada", "ascii on"]);
    std::thread::scope(|scope| {
        for change in changes {
            let arcade = &arcade;
            scope.spawn(move || arcade.run("", format!("settings {change}\n")));
        }
    });
    assert_eq!(arcade.read("config/settings.toml").lines().count(), 1 + changes.len());
}
