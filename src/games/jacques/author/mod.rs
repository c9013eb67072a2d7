//! `arcade story`: tools for the people who write stories.

mod check;
mod explore;
mod map;
#[cfg(test)]
mod tests;
mod walkthrough;

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::Path;

use clap::{Arg, ArgMatches, Command};

pub use check::{Extent, check};
pub use explore::MOST_STATES;

use self::check::{MOST_FAULTS_SHOWN, Report};
use self::walkthrough::{Goal, walkthrough};
use super::library::Place;
use crate::cabinet::{AfterTool, Tool, ToolContext, ToolPlace};
use crate::engine::grammar::count;
use crate::engine::{Failure, files};

pub const TOOL: Tool = Tool { place: ToolPlace::Top, command, run };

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
        .subcommand(on_story("check", "Find a story's faults, or prove that it can always be won"))
        .subcommand(on_story("map", "Print a story's scenes and choices as Graphviz DOT"))
        .subcommand(
            on_story("walkthrough", "Print a script that plays a story to an ending")
                .arg(goal("ending", "The ending to reach [default: the nearest]"))
                .arg(goal("death", "Reach this death instead").conflicts_with("ending")),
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
        "check" => report(&check(place()?.read()?, MOST_STATES)?, cx)?,
        "map" => {
            let lines = map::map(&place()?.open()?, cx.theme.glyphs);
            lines.iter().try_for_each(|line| cx.say(line))?;
        }
        "walkthrough" => {
            let goal = value("ending").map(Goal::Ending).or(value("death").map(Goal::Death));
            let story = place()?.open()?;
            let script = walkthrough(&story, goal.unwrap_or(Goal::AnyEnding))?;
            script.iter().try_for_each(|line| cx.say(line))?;
        }
        _ => create(Path::new(value("FILE").unwrap_or_default()), cx)?,
    }
    Ok(AfterTool::Nothing)
}

fn report(Report { story, faults, extent }: &Report, cx: &mut ToolContext) -> Result<(), Failure> {
    for fault in faults.iter().take(MOST_FAULTS_SHOWN) {
        fault.in_full(&story.source).lines().chain([""]).try_for_each(|line| cx.say(line))?;
    }
    let path = story.source.path.display();
    let mut found = format!("{path}: {}", count(faults.len(), "fault"));
    if faults.len() > MOST_FAULTS_SHOWN {
        found += &format!(", of which the first {MOST_FAULTS_SHOWN} are shown");
    }
    let incomplete =
        |states| format!("incomplete: the check stopped at its limit of {states} states");
    Err(match (extent, faults.is_empty()) {
        (Extent::Complete(states), true) => {
            let parts = [
                count(story.stages.len(), "stage"),
                count(story.scenes.len(), "scene"),
                count(story.choices.len(), "choice"),
                count(story.deaths.len(), "death"),
                count(story.endings.len(), "ending"),
            ];
            cx.say(&format!("{path}: {}.", parts.join(", ")))?;
            return cx.say(&format!(
                "No faults. Winnable from everywhere: {} explored.",
                count(*states, "state")
            ));
        }
        (Extent::Incomplete(states), true) => Failure::Undecided(format!(
            "{path}: {}, with no fault so far. Each flag that can change freely doubles the states.",
            incomplete(states)
        )),
        (Extent::Incomplete(states), false) => {
            Failure::Failed(format!("{found}; {}.", incomplete(states)))
        }
        (Extent::Complete(_), false) => Failure::Failed(format!("{found}.")),
        (Extent::Unplayable, _) => {
            Failure::Failed(format!("{found}. Once it loads, the check will go on to play it."))
        }
    })
}

fn create(path: &Path, cx: &mut ToolContext) -> Result<(), Failure> {
    let folder = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    let file = folder.and_then(|()| File::create_new(path));
    file.and_then(|mut file| file.write_all(TEMPLATE.as_bytes())).map_err(|error| {
        match error.kind() {
            ErrorKind::AlreadyExists => {
                files::unusable(path, "it exists already, and is left as it is")
            }
            _ => files::unusable(path, files::cause(&error)),
        }
    })?;
    let path = path.display();
    cx.say(&format!("Wrote {path}."))?;
    cx.say(&format!("Play it:   arcade jacques --story {path}"))?;
    cx.say(&format!("Check it:  arcade story check {path}"))
}
