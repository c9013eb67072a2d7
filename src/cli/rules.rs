//! `arcade rules`: tools for the people who write card games.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, value_parser};
use serde::Serialize;
use serde_json::json;

use super::options::{given, switch};
use crate::arcade::Arcade;
use crate::cards::rule_file::{self, Fault, Findings};
use crate::catalog::rule_files::{self, Kind};
use crate::engine::grammar::{count, list};
use crate::engine::text::json;
use crate::engine::{Choices, Failure, files};
use crate::lines::{Printer, progress_bar};
use crate::playable::{Passage, glossary};

pub fn command() -> Command {
    let on_file = |name, about, help| {
        let file = Arg::new("FILE").required(true).value_parser(value_parser!(PathBuf));
        Command::new(name).about(about).arg(file.help(help))
    };
    let from = Arg::new("from").long("from").value_name("GAME");
    Command::new("rules")
        .about("Start and check a card game of your own")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([
            on_file("new", "Write a commented copy of a game's rules to edit", "A new file")
                .arg(from.help("The game or file to copy [default: the first solitaire]")),
            on_file(
                "check",
                "Find a rule file's faults, and play it to see how it goes",
                "A rule file, or a game's name",
            )
            .arg(switch("json", "Print one JSON object")),
        ])
}

pub fn run(arcade: &Arcade, matches: &ArgMatches) -> Result<(), Failure> {
    let Some((tool, matches)) = matches.subcommand() else { return Ok(()) };
    let (path, mut printer) =
        (given::<PathBuf>(matches, "FILE").unwrap_or_default(), Printer::new(arcade));
    let done = match tool {
        "new" => create(arcade, &path, given(matches, "from"), &mut printer),
        _ => check(arcade, &path, matches.get_flag("json"), &mut printer),
    };
    printer.out.flush()?;
    done
}

/// A file's text, or else that of the game of this name.
fn source(arcade: &Arcade, path: &Path) -> Result<String, Failure> {
    let name = path.to_string_lossy();
    let own = rule_files::own_files(&arcade.home).into_iter().find(|(id, _)| *id == name);
    match (rule_files::built_in_text(&name), own) {
        _ if path.is_file() || name.contains(['/', '.']) => files::read_text(path),
        (Some(text), _) => Ok(text),
        (None, Some((_, path))) => files::read_text(&path),
        (None, None) => {
            let games = list(rule_files::built_in().iter().map(|game| game.info.id), "and");
            Err(files::unusable(
                path,
                format!("no such file. The games with rule files are {games}."),
            ))
        }
    }
}

fn create(
    arcade: &Arcade,
    path: &Path,
    from: Option<String>,
    printer: &mut Printer,
) -> Result<(), Failure> {
    let first = rule_files::built_in().first().map(|game| game.info.id.to_owned());
    let from = PathBuf::from(from.or(first).unwrap_or_default());
    let text = source(arcade, &from)?;
    rule_files::from_text("copy", &text).map_err(|fault| fault.briefly(&from, &text))?;
    let guide = Kind::of_text(&text).map_err(|fault| fault.briefly(&from, &text))?.guide;
    arcade.home.scratch.create_new(path, &rule_file::commented(&text, guide))?;
    let word = shell_words::quote(&path.to_string_lossy()).into_owned();
    let rows = vec![
        format!("Wrote {word}, a copy of {}.", from.display()),
        format!("Check it:  arcade rules check {word}"),
        format!("Play it:   arcade play {word}"),
    ];
    printer.print(&[Passage::picture(rows.clone(), rows.join("\n"))])
}

/// How a check came out. Each has the exit status that it has for `story check`.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Status {
    Sound,
    Faulty,
    Unreadable,
    Incomplete,
}

fn check(
    arcade: &Arcade,
    path: &Path,
    as_json: bool,
    printer: &mut Printer,
) -> Result<(), Failure> {
    let (text, name) = (source(arcade, path)?, path.display());
    let read =
        rule_files::from_text("check", &text).and_then(|game| Ok((game, Kind::of_text(&text)?)));
    let findings = match &read {
        Ok((game, kind)) => (kind.examine)(
            &game.with_rules(Choices::default()),
            &game.info.seating,
            &progress_bar(),
        )?,
        Err(fault) => Findings { faults: vec![fault.clone()], ..Findings::default() },
    };
    let status = match text.parse::<toml::Table>() {
        Err(_) => Status::Unreadable,
        Ok(_) if !findings.faults.is_empty() => Status::Faulty,
        Ok(_) if findings.is_undecided => Status::Incomplete,
        Ok(_) => Status::Sound,
    };
    if as_json {
        writeln!(printer.out, "{}", json(&as_object(path, &text, status, &findings))?)?;
    } else {
        let answers =
            findings.answers.iter().map(|(question, it)| ((*question).to_owned(), it.clone()));
        printer.print(&glossary(answers.collect()))?;
        for fault in &findings.faults {
            writeln!(printer.out, "{}\n", printer.theme.glyphs.fit(&fault.in_full(path, &text)))?;
        }
    }
    match status {
        Status::Sound if as_json => Ok(()),
        Status::Sound => printer.print(&[format!("{name}: no faults.").into()]),
        Status::Faulty => {
            Err(Failure::Failed(format!("{name}: {}.", count(findings.faults.len(), "fault"))))
        }
        Status::Unreadable => Err(files::unusable(path, "it isn't TOML.")),
        Status::Incomplete => Err(Failure::Undecided(format!(
            "{name}: the solver won none of the deals, but can't say that none can be won."
        ))),
    }
}

fn as_object(path: &Path, text: &str, status: Status, findings: &Findings) -> serde_json::Value {
    let fault = |it: &Fault| json!({ "line": it.line(text), "problem": it.problem, "fix": it.fix });
    let faults: Vec<_> = findings.faults.iter().map(fault).collect();
    let mut object = json!({ "file": path.to_string_lossy(), "status": status, "faults": faults });
    for (question, answer) in &findings.answers {
        object[question.to_lowercase()] = json!(answer);
    }
    object
}
