//! What scripts rely on: the same bytes, the JSON's shape, exit statuses and limits.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::{Arcade, Run};

const GAMES: [&str; 6] = ["slapjack", "jacques", "pegs", "sabre", "ur", "enuk"];
const TOUR: &str = "1\nc\nslap 300\nmenu\n2\nhint\nmenu\n3\nd2-d4\nmenu\n4\nauto\nb7\nmenu\n5\nroll\nmenu\n6\nflip a1\nmenu\nbye\n";

#[test]
fn a_pipe_gets_the_same_bytes_whatever_the_surroundings() {
    let arcade = Arcade::new();
    let first = arcade.run("--seed 7", TOUR);
    assert!(
        first.status == 0
            && !first.out.contains('\x1b')
            && first.out.ends_with("Come back soon!\n")
    );
    assert!(first.out.lines().all(|line| unicode_width::UnicodeWidthStr::width(line) <= 80));

    arcade.write("config/settings.toml", "ascii = true\nname = 'Ada'\n");
    arcade.write("data/setups.toml", "format = 1\n[games.ur]\nplayers = ['human', 'easy']\nsetup = { rules = 'finkel' }\n[end]\n");
    let mut elsewhere = arcade.command("--seed 7");
    elsewhere.env("TERM", "linux").env("LC_ALL", "C").env("COLUMNS", "40");
    assert_eq!(Run::of(elsewhere, TOUR).out, first.out);
    assert!(arcade.files("data/saves").is_empty());
}

#[test]
fn ascii_is_every_byte() {
    let run = Arcade::new().run(
        "--seed 7 --ascii",
        format!("cards\n{}", TOUR.replace("menu", "rules\nhint\nnaïve\nmenu")),
    );
    assert!(run.out.is_ascii() && run.out.contains("Enuk"));
}

#[test]
fn a_script_is_read_the_same_from_any_editor() {
    let arcade = Arcade::new();
    let said = |script: &[u8]| arcade.run("slapjack --seed 1 --json", script).out;
    let windows: Vec<u8> = "\u{feff}# mine\r\n  SLAP\t300 \r\nPass"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(said(&windows), said(b"slap 300\npass\n"));
}

#[test]
fn json_has_an_object_at_the_start_and_after_each_line() {
    for game in GAMES {
        let objects = Arcade::new()
            .run(&format!("{game} --seed 3 --json"), b"look\n\xff\n# skipped\nhelp\nquit\nlook\n")
            .objects();
        assert_eq!(objects.len(), 5, "{game}");
        for (object, is_refused) in objects.iter().zip([false, false, true, false, false]) {
            assert_eq!(
                (&object["game"], &object["seat"], &object["result"]),
                (&json!(game), &json!(1), &Value::Null)
            );
            assert_eq!(object["error"].is_string(), is_refused);
            assert_eq!(
                (&object["view"], &object["moves"]),
                (&objects[0]["view"], &objects[0]["moves"])
            );
        }
    }
}

#[test]
fn a_bot_that_takes_listed_moves_reaches_a_result_and_the_menu() {
    let arcade = Arcade::new();
    for tokens in ["1", "3", "4", "5", "6"] {
        let mut bot = arcade.converse("--seed 5 --json");
        assert_eq!(bot.object()["game"], "menu");
        let (mut object, mut turn) = (bot.ask(tokens), 0);
        while object["result"].is_null() {
            let moves = object["moves"].as_array().unwrap();
            turn += 7919;
            object = bot.ask(moves[turn % moves.len()].as_str().unwrap());
            assert_eq!(object["error"], Value::Null);
        }
        assert_eq!((&object["seat"], &object["moves"]), (&Value::Null, &json!([])));
        assert!(object["result"]["winners"].is_array() && object["result"]["scores"].is_array());
        assert_eq!(bot.ask("no")["game"], "menu");
        assert_eq!(bot.finish(), Some(0));
    }
}

#[test]
fn the_end_of_the_input_is_a_normal_end_at_every_prompt() {
    let arcade = Arcade::new();
    let lost = "pass\n".repeat(51);
    for (arguments, script) in GAMES.map(|game| (game, "")).into_iter().chain([
        ("", ""),
        ("", "cards\n"),
        ("slapjack", &lost),
    ]) {
        let run = arcade.run(arguments, script);
        assert_eq!((run.status, &*run.err), (0, ""), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in [
        "cards",
        "man",
        "completions bash",
        "slapjack --players easy,easy",
        "story map magic-jacques",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            Arcade::new().command(arguments).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]), "{arguments}");
    }
}

#[test]
fn strict_names_the_refused_line() {
    let run =
        Arcade::new().run("slapjack --seed 1 --strict", "# a comment counts\npass\nslop\npass\n");
    assert_eq!(run.status, 3);
    assert!(run.err.starts_with("arcade: line 3: \"slop\" isn't a move"), "{}", run.err);
}

#[test]
fn a_wrong_call_says_what_is_wrong() {
    let wrong = [
        ("cards 11H", "queen of spades"),
        ("ur --pieces 8", "from 1 to 7"),
        ("ur --players human", "takes 2 players"),
        ("slapjack --players human,human,human", "--rules"),
        ("ur --level genius", "easy, normal, hard or master"),
        ("ur --host --seed 1", "no --seed"),
        ("match ur --players human,easy", "between computers"),
        ("resume nowhere.toml", "no such file"),
        ("join nonsense", "HOST:PORT/CODE"),
        ("pegs --name 123456789012345678901", "20 columns"),
    ];
    for (arguments, cause) in wrong {
        let run = Arcade::new().run(arguments, "");
        assert!(
            run.status == 2 && run.err.contains(cause) && run.out.is_empty(),
            "{arguments}: {}",
            run.err
        );
    }
}

#[test]
fn a_line_over_the_limit_is_refused_and_the_next_is_read() {
    let objects = Arcade::new()
        .run("slapjack --seed 1 --json", format!("{}\npass\n", "x".repeat(1 << 20)))
        .objects();
    assert!(objects[1]["error"].as_str().unwrap().contains("4 KiB"));
    assert_eq!(objects[2]["view"]["pile"], 2);
}

#[test]
fn a_file_over_the_limit_is_refused_by_name() {
    let arcade = Arcade::new();
    for name in ["big.toml", "data/scores.toml", "config/settings.toml"] {
        arcade.write(name, vec![b'#'; (8 << 20) + 1]);
    }
    for (arguments, status, names) in [
        ("resume big.toml", 2, "big"),
        ("story check big.toml", 2, "big"),
        ("scores", 0, "scores"),
        ("cards", 0, "settings"),
    ] {
        let run = arcade.run(arguments, "");
        assert_eq!(run.status, status, "{arguments}");
        assert!(
            run.err.contains(&format!("{names}.toml: it is over the limit of 8 MiB")),
            "{}",
            run.err
        );
    }
}

#[test]
fn control_characters_in_a_file_never_reach_the_output() {
    let arcade = Arcade::new();
    arcade.run("ur --seed 1 --players human,human --record game.toml", "");
    arcade.write("game.toml", arcade.read("game.toml").replacen("\"\"", r#""\u001b[2JAda""#, 2));
    arcade.write("bad.toml", arcade.read("game.toml").replace("\"house\"", r#""\u001b[2J""#));
    let (good, bad) = (arcade.run("resume game.toml", "look\n"), arcade.run("resume bad.toml", ""));
    assert!(good.out.contains("[2JAda") && bad.err.contains("[2J"));
    assert!(!(good.out + &bad.err).contains('\x1b'));
}

#[test]
fn cards_are_printed_as_named_and_in_colour_only_on_request() {
    let arcade = Arcade::new();
    let mut command = arcade.command("cards --size small JH 10s");
    command.arg("queen of spades");
    let run = Run::of(command, "");
    assert_eq!(run.out.lines().next(), Some("╭J♥───╮ ╭10♠──╮ ╭Q♠───╮"));
    assert!(arcade.run("cards joker --color always", "").out.contains('\x1b'));
    assert!(arcade.run("cards back --inspect", "").out.contains("U+256D"));
}

#[test]
fn a_match_counts_wins_by_seat() {
    let report = Arcade::new()
        .run("match slapjack --players easy,master --games 20 --seed 1 --json", "")
        .last_object();
    assert_eq!(report["wins"], json!([0, 20]));
}

#[test]
fn completions_and_the_manual_page_know_every_flag() {
    for arguments in ["completions bash", "completions zsh", "completions fish", "man"] {
        let text = Arcade::new().run(arguments, "").out.replace("\\-", "-");
        assert!(
            ["extra-shot", "walkthrough", "listen"].iter().all(|word| text.contains(word)),
            "{arguments}"
        );
    }
}

#[test]
fn completions_offer_names_and_still_offer_files() {
    let scripts = ["bash", "zsh", "fish"]
        .map(|shell| Arcade::new().run(&format!("completions {shell}"), "").out);
    for list in
        ["easy normal hard master", "french wiegleb", "house finkel", "low-water", "english simple"]
    {
        assert!(scripts[0].contains(list) && scripts[1].contains(list), "{list}");
    }
    assert!(scripts[1].contains("{compadd english simple; _files}"));
    let boards = scripts[2].lines().find(|line| line.contains("-l board")).unwrap();
    assert!(boards.contains("-F -a \"english"), "{boards}");
}

#[test]
fn a_huge_list_is_refused_before_it_is_parsed_whatever_the_file_is_for() {
    let arcade = Arcade::new();
    arcade.write("big.toml", format!("game = [{}]", "1,".repeat(700_000)));
    for command in ["story check", "jacques --story", "resume", "replay"] {
        let run = arcade.run(&format!("{command} big.toml"), "");
        assert!(run.status == 2 && run.err.contains("650,000 items"), "{command}: {}", run.err);
    }
}

#[test]
fn help_and_the_manual_page_fit_80_columns() {
    let arcade = Arcade::new();
    let page =
        arcade.run("man", "").out.replace("\\-", "-").replace("\\*(Aq", "'").replace("\\&", "");
    // These are the parts that man doesn't wrap. It sets them in by 7, and ends its lines at 78.
    let verbatim = page.split("\n.nf\n").skip(1).filter_map(|part| part.split("\n.fi").next());
    let lines: Vec<&str> = verbatim.flat_map(str::lines).collect();
    assert!(lines.len() > 100);
    lines.iter().for_each(|line| assert!(7 + line.chars().count() <= 78, "{line}"));
    for call in ["--help", "slapjack --help", "match ur -h"] {
        arcade
            .run(call, "")
            .out
            .lines()
            .for_each(|line| assert!(line.chars().count() <= 80, "{line}"));
    }
}

#[test]
fn blank_lines_and_comments_never_fail_a_strict_script() {
    let arcade = Arcade::new();
    for (game, line) in [("pegs", "d2-d4"), ("sabre", "auto"), ("enuk", "a1"), ("jacques", "look")]
    {
        let script = [b"# caf\xe9\n", line.as_bytes(), b"  #\xa0d\xe9j\xe0 vu\n\n  \n"].concat();
        let run = arcade.run(&format!("{game} --seed 1 --strict --json"), script);
        assert_eq!(
            (run.status, &run.objects()[1]["error"]),
            (0, &serde_json::Value::Null),
            "{game}"
        );
    }
    arcade.run("pegs", "save game #2.toml # kept");
    assert!(arcade.path("game #2.toml").exists());
}

#[test]
fn a_game_takes_back_the_words_of_its_own_narration() {
    let arcade = Arcade::new();
    for game in ["pegs", "ur --pieces 2 --rules finkel", "enuk --players human"] {
        let mut played = arcade.converse(&format!("{game} --seed 3 --json"));
        let (mut object, mut script) = (played.object(), String::new());
        for _ in 0..30 {
            let Some(listed) = object["moves"][0].as_str().map(str::to_owned) else { break };
            object = played.ask(&listed);
            let told = object["say"][0].as_str().unwrap().split(['.', ':']).next().unwrap();
            let is_plain = !told.contains(" and ") && !["roll", "collect"].contains(&&*listed);
            script +=
                &format!("{}\n", if is_plain && told.starts_with("You") { told } else { &listed });
        }
        let run = arcade.run(&format!("{game} --seed 3 --json --strict"), &script);
        assert_eq!((&run.last_object()["view"], &*run.err), (&object["view"], ""), "{script}");
    }
}

#[test]
fn a_standard_input_that_does_not_block_is_still_waited_for() {
    use std::io::{BufRead, Read, Write};
    let arcade = Arcade::new();
    let (reader, mut writer) = std::io::pipe().unwrap();
    rustix::io::ioctl_fionbio(&reader, true).unwrap();
    let mut child = arcade
        .command("pegs --json")
        .stdin(reader)
        .stdout(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let (mut out, mut said) =
        (std::io::BufReader::new(child.stdout.take().unwrap()), String::new());
    out.read_line(&mut said).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(50));
    writeln!(writer, "d2-d4").unwrap();
    drop(writer);
    out.read_to_string(&mut said).unwrap();
    assert!(child.wait().unwrap().success() && said.contains("31 pegs left"));
}

#[test]
fn arguments_and_file_names_stay_text_in_errors_and_in_json() {
    let arcade = Arcade::new();
    let name = "a\u{9b}\u{202e}\x1b[2J.txt";
    arcade.write(name, "oo.");
    let runs = [
        arcade.run(&format!("pegs --{name}"), ""),
        arcade.run(&format!("pegs --seed {name}"), ""),
        arcade.run(&format!("pegs --board {name} --name Ada --json"), "a1-c1"),
        arcade.run("scores --json", ""),
    ];
    for run in &runs {
        let all = format!("{}{}", run.out, run.err);
        assert!(all.contains("2J.txt") && !all.contains(['\u{9b}', '\u{202e}', '\x1b']), "{all:?}");
    }
    assert!(runs[3].last_object()["games"]["pegs"]["tables"][format!("board {name}")].is_array());
}
