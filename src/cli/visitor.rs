//! The command line of somebody who has come over SSH. Only what is listed here is theirs, so a
//! new command or flag is refused until it is added.

use std::io::Write;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

use crate::arcade::Arcade;
use crate::catalog::rule_files::KINDS;
use crate::catalog::{self};
use crate::engine::Failure;
use crate::engine::grammar::list;
use crate::lines::Printer;

/// Besides the games.
const COMMANDS: [&str; 12] = [
    "history",
    "puzzle",
    "play",
    "cards",
    "daily",
    "resume",
    "scores",
    "trophies",
    "join",
    "lobby",
    "who",
    "challenge",
];

/// Besides a game's own settings. Those that could name a file or a program, as `which`, `deck`
/// and `players` can, are checked by the visit's permissions.
const ARGUMENTS: [&str; 32] = [
    "count", "calendar", "replay", "review", "file", "seed", "players", "level", "name", "strict",
    "plain", "json", "no-art", "ascii", "color", "deck", "host", "game", "date", "which", "invite",
    "card", "size", "inspect", "explain", "svg", "address", "open", "clock", "hints", "names",
    "words",
];

const HELP: &str = "\
This is Jack's Arcade over SSH. With a command, ssh needs -t for the full screen:
  ssh HOST                                open the menu
  ssh -t HOST ur --host                   invite a friend
  ssh -t HOST join CODE                   take a seat in a friend's game
  ssh -t HOST lobby                       find a game, or go on with yours
  ssh -t HOST challenge Bo ur             challenge somebody, here or not
  ssh -t HOST -- --no-art                 the menu for a screen reader
  echo hint | ssh HOST pegs --seed 1      play through a pipe
A flag with no command before it needs the --, or ssh takes it for its own.";

fn allows_command(name: &str) -> bool {
    COMMANDS.contains(&name) || catalog::find_at(&super::home(), name).is_ok()
}

fn allows_argument(command: &str, id: &str) -> bool {
    let own = catalog::find(command).map_or(&[][..], |game| game.info.settings);
    let mut settings = KINDS.iter().flat_map(|kind| kind.game.info.settings).chain(own);
    ARGUMENTS.contains(&id) || settings.any(|setting| setting.name == id)
}

/// The arcade's commands with `who` and `challenge` added, and with all that is refused left out of the help.
pub fn commands(call: Command) -> Command {
    let trim = |command: Command| {
        let name = command.get_name().to_owned();
        command.mut_args(|it| {
            let is_hidden = it.is_hide_set() || !allows_argument(&name, it.get_id().as_str());
            it.hide(is_hidden)
        })
    };
    let call = call.subcommand(Command::new("who").about("Say who else is here"));
    let call = call.subcommand(challenge());
    trim(call).after_help(HELP).mut_subcommands(|command| {
        let is_hidden = !allows_command(command.get_name());
        trim(command).hide(is_hidden)
    })
}

fn challenge() -> Command {
    let words = Arg::new("words").value_name("NAME GAME").num_args(1..).required(true);
    Command::new("challenge")
        .about("Challenge a visitor, whether or not they are here")
        .arg(words.help("Settings may follow, and then `now` or `days N`: Bo ur pieces 3 days 7"))
        .args(super::options::for_talking())
}

pub fn check(call: &ArgMatches) -> Result<(), Failure> {
    let refuse = |why| Err(Failure::Unusable(why));
    for (command, matches) in
        std::iter::successors(Some(("", call)), |(_, outer)| outer.subcommand())
    {
        if !command.is_empty() && !allows_command(command) {
            let allowed = catalog::games().map(|game| game.info.id).chain(COMMANDS);
            return refuse(format!(
                "A visitor can only play, so {command} is refused. The commands here are {}.",
                list(allowed, "and")
            ));
        }
        let is_given = |id: &&str| matches.value_source(id) == Some(ValueSource::CommandLine);
        let mut given = matches.ids().map(clap::Id::as_str).filter(is_given);
        if let Some(flag) = given.find(|id| !allows_argument(command, id)) {
            return refuse(format!(
                "A visitor can only play, so --{flag} is refused. --help lists the flags here."
            ));
        }
    }
    Ok(())
}

pub fn who(arcade: &Arcade) -> Result<(), Failure> {
    let mut printer = Printer::new(arcade);
    printer.print(&Vec::from_iter(arcade.other_visitors(usize::MAX).map(Into::into)))?;
    Ok(printer.out.flush()?)
}
