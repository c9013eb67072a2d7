//! The flags that many commands share: their definitions, and reading them back.

use std::path::PathBuf;
use std::time::Duration;

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, value_parser};

use crate::arcade::{Colouring, Options};
use crate::catalog::rule_files::KINDS;
use crate::driver::Entrant;
use crate::engine::text::player_name;
use crate::engine::{Choices, Failure, Level, Seed};
use crate::net::Venue;
use crate::net::wire::{LONGEST_CLOCK, Terms};
use crate::playable::{AnyGame, setting};
use crate::store::SshSetup;

pub fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

fn flag(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

pub fn players() -> Arg {
    let help = "The seats in order, each human, easy, normal, hard, master or [NAME=]exec:COMMAND";
    flag("players", "LIST", help).value_parser(Entrant::list)
}

pub fn move_time() -> Arg {
    flag("move-ms", "MS", "The time that an exec: bot has for a move")
        .value_parser(value_parser!(u32).range(1..))
        .default_value("5000")
}

pub fn for_dealing() -> [Arg; 4] {
    [
        flag("seed", "N", "Deal the same game every time").value_parser(str::parse::<Seed>),
        players(),
        flag(
            "level",
            "LEVEL",
            "Every computer's level: easy, normal, hard or master [default: normal]",
        )
        .value_parser(str::parse::<Level>),
        move_time(),
    ]
}

pub fn for_form() -> [Arg; 3] {
    [
        switch("plain", "Use lines of text, not the full screen"),
        switch("json", "Print one JSON object a line"),
        switch("no-art", "Use lines, with words in place of pictures, for screen readers"),
    ]
}

pub fn for_talking() -> Vec<Arg> {
    let own = [
        flag("name", "NAME", "Your name, for scores and friends").value_parser(player_name),
        flag("names", "LIST", "The names of the people who share this keyboard, as in Ada,Bo")
            .value_parser(|list: &str| {
                list.split(',').map(player_name).collect::<Result<Vec<_>, _>>()
            }),
        flag("record", "FILE", "Keep the game's record in this file")
            .value_parser(value_parser!(PathBuf)),
        flag("script", "FILE", "Write the game to this file as a script for `arcade test`")
            .value_parser(value_parser!(PathBuf)),
        switch("strict", "Stop with status 3 at the first refused line"),
    ];
    own.into_iter().chain(for_form()).collect()
}

pub fn for_ssh() -> [Arg; 3] {
    [
        flag("ssh", "ADDR", "Let anyone with ssh come and play, at this address"),
        flag("authorized-keys", "FILE", "Let in only the public keys in this file")
            .value_parser(value_parser!(PathBuf))
            .requires("ssh"),
        flag("ssh-name", "HOST[:PORT]", "What invites call this machine [default: its address]")
            .requires("ssh"),
    ]
}

pub fn for_hosting() -> Vec<Arg> {
    let own = [
        flag("listen", "ADDR", "Where a game that you host listens [default: the local network]"),
        flag("server", "ADDR", "Host games on this `arcade serve` instead")
            .conflicts_with_all(["listen", "ssh"]),
        switch("open", "List your table in its server's lobby, for anyone to join or watch"),
    ];
    own.into_iter()
        .chain(for_ssh())
        .map(|flag| flag.help_heading("Network"))
        .chain(for_terms())
        .collect()
}

pub fn for_terms() -> [Arg; 2] {
    [
        flag("clock", "SECONDS", "The time for each move at your table")
            .value_parser(value_parser!(u32).range(1..=i64::from(LONGEST_CLOCK))),
        flag("hints", "on|off", "Whether hints are allowed at your table [default: on]")
            .value_parser(["on", "off"])
            .hide_possible_values(true)
            .ignore_case(true),
    ]
    .map(|flag| flag.help_heading("Network"))
}

pub fn for_everything() -> [Arg; 3] {
    let deck =
        flag("deck", "NAME|DIR", "The cards to use: english, simple, or a folder of your own");
    let colour = flag("color", "WHEN", "When to use colour [default: auto]")
        .value_parser(["auto", "always", "never"]);
    [switch("ascii", "Print nothing but ASCII"), colour, deck]
        .map(|flag| flag.global(true).help_heading("Look"))
}

/// The value of a flag that this command has, if it was given. A misspelt name fails any test
/// that reaches it.
pub fn given<T: Clone + Send + Sync + 'static>(matches: &ArgMatches, name: &str) -> Option<T> {
    matches.get_one::<T>(name).cloned()
}

/// Flags may stand before a command or after it, and the innermost counts. The arcade itself has
/// every one of these flags, so a misspelt name is caught there.
pub fn read(call: &ArgMatches) -> Options {
    fn first<T: Clone + Send + Sync + 'static>(levels: &[&ArgMatches], name: &str) -> Option<T> {
        let is_given = |matches: &&&ArgMatches| {
            matches.ids().any(|id| id == name)
                && matches.value_source(name) != Some(ValueSource::DefaultValue)
        };
        given(levels.iter().find(is_given).or(levels.last())?, name)
    }
    let inwards = std::iter::successors(Some(call), |level| Some(level.subcommand()?.1));
    let mut levels: Vec<_> = inwards.collect();
    // A game's tool may have flags of its own with the same names.
    levels.truncate(if matches!(call.subcommand_name(), Some("match" | "puzzle")) { 3 } else { 2 });
    levels.reverse();
    let levels = &levels[..];
    let is_on = |name| first(levels, name) == Some(true);
    let ssh = first(levels, "ssh").map(|address| {
        // A game is resumed from any folder.
        let whole = |path: PathBuf| std::path::absolute(&path).unwrap_or(path);
        let authorized_keys = first(levels, "authorized-keys").map(whole);
        let setup = SshSetup { address, authorized_keys, public_name: first(levels, "ssh-name") };
        Venue::Ssh { setup, wire: first(levels, "listen") }
    });
    let listening = first(levels, "listen").map(Venue::Listening);
    let venue = first(levels, "server").map(Venue::Server).or(ssh).or(listening);
    Options {
        seed: first(levels, "seed"),
        entrants: first(levels, "players"),
        move_time: Duration::from_millis(first::<u32>(levels, "move-ms").unwrap_or(0).into()),
        level: first(levels, "level"),
        name: first(levels, "name").filter(|name: &String| !name.is_empty()),
        names: first(levels, "names").unwrap_or_default(),
        record: first(levels, "record"),
        script: first(levels, "script"),
        venue: venue.unwrap_or_default(),
        terms: Terms {
            clock: first(levels, "clock"),
            hints: !first(levels, "hints").is_some_and(|it: String| it.eq_ignore_ascii_case("off")),
            open: is_on("open"),
            days: None,
        },
        plain: is_on("plain"),
        json: is_on("json"),
        strict: is_on("strict"),
        no_art: is_on("no-art"),
        ascii: is_on("ascii"),
        deck: first(levels, "deck"),
        colouring: match first::<String>(levels, "color").as_deref() {
            Some("always") => Colouring::Always,
            Some("never") => Colouring::Never,
            _ => Colouring::Auto,
        },
    }
}

/// A game's settings that were given as flags. One that is only for another kind is refused.
pub fn flagged(game: &AnyGame, matches: &ArgMatches) -> Result<Choices, Failure> {
    let is_given = |name: &str| {
        matches.ids().any(|id| id == name)
            && matches.value_source(name) == Some(ValueSource::CommandLine)
    };
    let mut others = KINDS.iter().flat_map(|kind| kind.game.info.settings).map(|it| it.name);
    let is_own = |name: &str| game.info.settings.iter().any(|own| own.name == name);
    match others.find(|name| is_given(name) && !is_own(name)) {
        Some(name) => Err(Failure::Unusable(format!("{} takes no --{name}.", game.info.name))),
        None => Ok(setting::flagged(game.info.settings, matches)),
    }
}
