//! `arcade story`: tools for the people who write stories.

pub mod check;
mod deals;
mod map;
mod nouns;
mod reading;
mod report;
mod scripts;
mod sets;
#[cfg(test)]
mod tests;
mod tour;
mod walkthrough;

use std::path::Path;

use check::check;
use clap::{Arg, ArgAction, ArgMatches, Command};
pub use sets::MOST_ENTRIES;

use self::walkthrough::{Goal, Guide};
use super::library::Place;
use super::story::{Source, syntax_fault};
use crate::engine::{Failure, Seed};
use crate::playable::{AfterTool, Tool, ToolContext, ToolPlace};

pub const TOOL: Tool = Tool { place: ToolPlace::Top, command, run };

/// Writing out the way to each of thousands of faults would take longer than finding them.
const MOST_FAULTS_SHOWN: usize = 50;
const TEMPLATE: &str = include_str!("template.toml");

fn command() -> Command {
    let on_story = |name, about| {
        let story = Arg::new("STORY").required(true).help("A story's name, or its file");
        Command::new(name).about(about).arg(story)
    };
    let goal = |name, help| Arg::new(name).long(name).value_name("ID").help(help);
    Command::new("story")
        .about("Write, check and map stories for Magic Jacques")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand(
            on_story("check", "Find a story's faults, or prove that it can always be won").arg(
                Arg::new("json")
                    .long("json")
                    .action(ArgAction::SetTrue)
                    .help("Print one JSON object"),
            ),
        )
        .subcommand(on_story("map", "Print a story's scenes and choices as Graphviz DOT"))
        .subcommand(
            on_story("walkthrough", "Print a script that plays a story to an ending")
                .arg(goal("ending", "The ending to reach [default: the nearest]"))
                .arg(goal("death", "Reach this death instead").conflicts_with("ending"))
                .arg(
                    goal("all", "Write a script for every ending and death to this folder")
                        .value_name("DIR")
                        .conflicts_with_all(["ending", "death"]),
                )
                .arg(
                    goal("seed", "The seed whose deal to play [default: 1]")
                        .value_name("N")
                        .value_parser(str::parse::<Seed>),
                ),
        )
        .subcommand(
            Command::new("new")
                .about("Write a small commented story to start from")
                .arg(Arg::new("FILE").required(true).help("Where to write it; never overwritten")),
        )
}

fn run(matches: &ArgMatches, cx: &mut ToolContext) -> Result<AfterTool, Failure> {
    let Some((tool, matches)) = matches.subcommand() else { return Ok(AfterTool::Nothing) };
    let value = |name| matches.try_get_one::<String>(name).ok().flatten().map(String::as_str);
    let place = || Place::of(value("STORY").unwrap_or_default(), cx.home);
    match tool {
        "check" => run_check(place()?.read()?, matches.get_flag("json"), cx)?,
        "map" => {
            let lines = map::map(&place()?.open()?, cx.theme.glyphs);
            lines.iter().try_for_each(|line| cx.say(line))?;
        }
        "walkthrough" => {
            let goal = value("ending").map(Goal::Ending).or(value("death").map(Goal::Death));
            let (place, seed) = (place()?, matches.get_one::<Seed>("seed").copied());
            let story = place.open()?;
            if let Some(folder) = value("all") {
                scripts::write_all(
                    &story,
                    &place.name(),
                    seed,
                    &cx.home.scratch.for_writing(Path::new(folder)),
                    cx,
                )?;
            } else {
                let way = Guide::new(&story, seed).way_to(goal.unwrap_or(Goal::AnyEnding))?;
                let dealt = way.seed.map(|seed| format!("# Play this with --seed {seed}."));
                dealt.iter().chain(&way.phrases).try_for_each(|line| cx.say(line))?;
            }
        }
        _ => create(Path::new(value("FILE").unwrap_or_default()), cx)?,
    }
    Ok(AfterTool::Nothing)
}

fn run_check(source: Source, is_json: bool, cx: &mut ToolContext) -> Result<(), Failure> {
    let failure = match check(source.clone(), MOST_ENTRIES) {
        Ok(report) if is_json => return report.print_json(cx),
        Ok(report) => return report.print(cx),
        Err(failure) => failure,
    };
    match syntax_fault(&source) {
        fault if is_json => {
            writeln!(cx.out, "{}", report::json_of(&source, "unreadable", fault.iter()))?
        }
        Some(fault) => report::show(&fault, &source, cx)?,
        None => {}
    }
    Err(failure)
}

fn create(path: &Path, cx: &mut ToolContext) -> Result<(), Failure> {
    cx.home.scratch.create_new(path, TEMPLATE)?;
    let path = path.display();
    cx.say(&format!("Wrote {path}."))?;
    cx.say(&format!("Play it:   arcade jacques --story {path}"))?;
    cx.say(&format!("Check it:  arcade story check {path}"))
}
