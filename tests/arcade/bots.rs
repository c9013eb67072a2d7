//! Outside bots, here written for `sh`, in matches and against a person.

use std::process::Stdio;

use rustix::process::Signal;
use serde_json::{Value, json};

use crate::common::{Arcade, ENTER, eventually, signal};

/// Notes its process and all that it is sent, and plays the first move.
const FIRST: &str = r#"echo $$ >> started
while IFS= read -r line; do
    printf '%s\n' "$line" >> seen
    moves=${line#*'"moves":['}
    case $moves in '"slap'*) echo slap 60000 ;;
        '"'*) move=${moves#?}; echo "${move%%'"'*}" ;;
        *) eval "$AFTER" ;;
    esac
done"#;

fn with_bot(text: &str) -> Arcade {
    let arcade = Arcade::new();
    arcade.write("bot", format!("#!/bin/sh\n{text}\n"));
    let mode = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    std::fs::set_permissions(arcade.path("bot"), mode).unwrap();
    arcade
}

fn report(arcade: &Arcade, arguments: &str) -> Value {
    let run = arcade.run(&format!("match {arguments} --seed 1 --json"), "");
    assert_eq!((run.status, &*run.err), (0, ""));
    run.last_object()
}

fn seen(arcade: &Arcade) -> Vec<Value> {
    arcade.read("seen").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A process that has ended may still be waiting for its parent to notice.
fn wait_for_the_end_of(processes: &str) {
    assert!(!processes.is_empty());
    for process in processes.lines() {
        let state = || std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
        eventually("a bot to end", || {
            (state().is_empty() || state().contains(") Z")).then_some(())
        });
    }
}

#[test]
fn one_process_plays_many_games_of_any_kind() {
    for game in ["ur --pieces 1", "sabre", "enuk --animals 4", "slapjack"] {
        let arcade = with_bot(FIRST);
        let report = report(&arcade, &format!("{game} --players exec:./bot,easy --games 2 --swap"));
        assert_eq!([&report["games"], &report["forfeited"]], [&json!(4), &json!([])], "{game}");
        assert_eq!(arcade.read("started").lines().count(), 1);
        let (results, turns): (Vec<_>, Vec<_>) =
            seen(&arcade).into_iter().partition(|object| !object["result"].is_null());
        let seats: Vec<_> = results.iter().map(|object| object["you"].clone()).collect();
        assert_eq!(seats, [1, 2, 1, 2]);
        let wins = results.iter().filter(|it| it["result"]["winners"] == json!([it["you"]]));
        assert_eq!(report["wins"][0], wins.count());
        assert!(turns.iter().all(|it| it["seat"] == it["you"] && it.get("seed").is_none()));
    }
}

#[test]
fn a_bot_is_sent_what_json_gives_its_seat() {
    let arcade = with_bot(FIRST);
    report(&arcade, "sabre --players hard,exec:./bot --games 1");
    let sent = seen(&arcade);
    let moves =
        sent.iter().filter_map(|object| Some(format!("{}\n", object["moves"][0].as_str()?)));
    let piped = arcade.run("sabre --players hard,human --seed 1 --json", String::from_iter(moves));
    assert_eq!(sent.len(), piped.objects().len());
    for (sent, piped) in sent.iter().zip(piped.objects()) {
        for field in ["game", "seat", "moves", "error", "view", "result"] {
            assert_eq!(sent[field], piped[field]);
        }
    }
}

#[test]
fn a_bot_that_was_written_for_one_game_or_says_yes_plays_on() {
    for after in ["exit", "'echo yes'"] {
        let arcade = with_bot(&format!("AFTER={after}\n{FIRST}"));
        let report = report(&arcade, "ur --pieces 1 --players exec:./bot,easy --games 3");
        assert_eq!(report["forfeited"], json!([]), "{after}");
    }
}

#[test]
fn a_bad_bot_forfeits_with_its_reason_and_leaves_nothing_behind() {
    let bots = [
        ("read -r line; exit 3", "status 3"),
        ("read -r line; kill -s SEGV $$", "signal 11"),
        ("read -r line; echo roll; wait", "more than 50 ms"),
        ("yes roll", "flooded"),
        ("yes | tr -d '\\n'", "4 KiB"),
        ("while read -r line; do echo save x.toml; done", "10 illegal moves"),
    ];
    for (bot, reason) in bots {
        let child = if bot.contains("wait") { "" } else { ">/dev/null" };
        let start = format!("sleep 600 {child} & echo $! >> started; echo $$ >> started");
        let arcade = with_bot(&format!("{start}; echo oh dear >&2\n{bot}"));
        let time = if bot.contains("wait") { 50 } else { 60_000 };
        let report =
            report(&arcade, &format!("ur --players easy,exec:./bot --games 2 --move-ms {time}"));
        assert_eq!([&report["wins"], &report["forfeits"]], [&json!([2, 0]), &json!([0, 2])]);
        let forfeit = &report["forfeited"][1];
        assert!(forfeit["reason"].as_str().unwrap().contains(reason), "{forfeit}");
        assert_eq!([&forfeit["stderr"][0], &forfeit["seed"]], ["oh dear", "2"]);
        wait_for_the_end_of(&arcade.read("started"));
        assert!(!arcade.path("x.toml").exists());
    }
}

#[test]
fn a_bot_and_its_children_go_even_if_the_arcade_is_killed() {
    let arcade = with_bot("sleep 600 & printf '%s\\n' $! $$ > both; mv both started; wait");
    let mut command = arcade.command("match ur --players exec:./bot,easy --move-ms 600000");
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    eventually("the bot", || arcade.path("started").exists().then_some(()));
    signal(child.id(), Signal::KILL);
    child.wait().unwrap();
    wait_for_the_end_of(&arcade.read("started"));
}

#[test]
fn a_game_that_would_never_end_is_called_off() {
    // It is first to every Jack, and gives up every other card, so it may be left with the Jacks.
    let arcade = with_bot(r#"exec sed -un '/"result":null/s/.*/slap 200/p'"#);
    let report = report(&arcade, "slapjack --players exec:./bot,easy --games 2 --swap");
    assert!(report["called_off"].as_u64() > Some(0) && report["called_off"] == report["ties"]);
}

#[test]
fn a_round_robin_ranks_its_players_and_keeps_records_that_replay() {
    let arcade = with_bot(
        "while read -r line; do case $line in *'\"result\":null'*) echo resign; esac; done",
    );
    let report = report(&arcade, "slapjack --players easy,exec:./bot,master --games 4 --records r");
    assert_eq!([&report["wins"], &report["played"]], [&json!([4, 0, 8]), &json!([8, 8, 8])]);
    assert_eq!(report["points"][2], json!([4.0, 4.0, 0.0]));
    let elo = |player: usize| report["elo"][player].as_f64().unwrap();
    assert!(elo(2) > 0.0 && elo(0) == 0.0 && elo(1) == -elo(2), "{report}");
    assert_eq!(arcade.files("r").len(), 12);
    let replay = arcade.run("replay r/slapjack-2-2v1.toml", "");
    assert!(replay.status == 0 && replay.out.contains("bot resigns"), "{}", replay.out);
    let table = arcade.run("match ur --players easy,normal,hard --pieces 1 --games 2", "").out;
    assert!(table.contains("6 games") && table.contains("Elo"), "{table}");
}

#[test]
fn only_the_command_line_starts_a_program() {
    let arcade = with_bot(FIRST);
    let played =
        arcade.run("sabre --players human,exec:./bot --seed 1 --record g.toml", "auto\nb7\n");
    assert!(played.out.contains("bot fires"), "{}", played.out);
    let record = arcade.read("g.toml");
    arcade.write("named.toml", record.replace("\"program\"", "\"exec:./bot\""));
    for file in ["g.toml", "named.toml"] {
        assert_eq!(arcade.run(&format!("resume {file}"), "b8\n").status, 2);
    }
    assert_eq!(arcade.run("replay g.toml", "").status, 0);
    assert_eq!(arcade.read("started").lines().count(), 1);
    assert_eq!(arcade.run("resume g.toml --players human,exec:./bot", "b8\nb9\n").status, 0);
    assert!(arcade.run("ur --players human,exec:./none", "").err.contains("can't be started"));
}

#[test]
fn a_bot_meets_a_person_on_the_full_screen_and_is_not_remembered() {
    let arcade = with_bot("read -r line; exit 7");
    let mut pty = arcade.open("ur --players exec:./bot,human --seed 3");
    let result = pty.wait_for("bot forfeits. You win!");
    assert!(result.contains("It exited with status 7."), "{result}");
    pty.send(ENTER);
    eventually("the setup", || arcade.path("data/setups.toml").exists().then_some(()));
    drop(pty);
    arcade.open("ur").wait_for("normal computer");
}

#[test]
fn identical_players_are_not_ranked() {
    let players = ["normal"; 5].join(",");
    let report = report(&Arcade::new(), &format!("ur --pieces 2 --players {players}"));
    assert_eq!([&report["wins"], &report["elo"]], [&json!(vec![200; 5]), &json!(vec![0.0; 5])]);
}

#[test]
fn a_sequential_test_is_about_the_first_player() {
    for (players, verdict) in [("normal,easy", "better"), ("easy,normal", "not-better")] {
        let report = report(&Arcade::new(), &format!("sabre --players {players} --sprt 0,100"));
        assert!(report["verdict"] == verdict && report["games"].as_u64() < Some(100), "{report}");
    }
}

#[test]
fn bots_side_by_side_give_the_same_results_under_their_own_names() {
    // It has one line refused in each process.
    let arcade = with_bot(&format!("read -r line; echo nonsense\n{FIRST}"));
    let [one, three] = [1, 3].map(|jobs| {
        report(
            &arcade,
            &format!("ur --pieces 2 --players mine=exec:./bot,easy --games 12 --jobs {jobs}"),
        )
    });
    assert_eq!([&one["wins"], &one["mean_scores"]], [&three["wins"], &three["mean_scores"]]);
    assert_eq!([&one["players"], &one["refused"]], [&json!(["mine", "easy"]), &json!([1, 0])]);
}

#[test]
fn a_match_that_is_stopped_says_where_to_go_on() {
    let arcade = with_bot(&format!("AFTER='touch ended'\n{FIRST}"));
    let arguments = "match ur --pieces 1 --players exec:./bot,easy --games 1000000 --seed 1 --json";
    let child = arcade.command(arguments).stdout(Stdio::piped()).spawn().unwrap();
    eventually("a game to end", || arcade.path("ended").exists().then_some(()));
    signal(child.id(), Signal::TERM);
    let output = child.wait_with_output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &report["interrupted"]), (Some(143), &json!(true)));
    assert_eq!(report["next_seed"], (report["games"].as_u64().unwrap() + 1).to_string());
}

#[test]
fn a_bot_plays_a_game_for_one_beside_the_solver() {
    let report = report(&with_bot(FIRST), "pegs --board triangle --players exec:./bot --games 2");
    assert_eq!([&report["players"][1], &report["wins"][1]], [&json!("solver"), &json!(2)]);
    assert!(report["mean_scores"][1] == 1.0 && report["played"] == json!([2, 2]), "{report}");
}
