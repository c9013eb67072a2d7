//! The flags that many commands share: their definitions, and reading them back.

use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, value_parser};

use crate::engine::text::player_name;
use crate::engine::{Level, Player, Refusal, Seed};
use crate::front::{Colouring, Options};
use crate::net::Venue;

pub fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

fn flag(name: &'static str, value: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).value_name(value).help(help)
}

pub fn for_dealing() -> [Arg; 3] {
    let players =
        |list: &str| list.split(',').map(str::parse).collect::<Result<Vec<Player>, Refusal>>();
    [
        flag("seed", "N", "Deal the same game every time").value_parser(str::parse::<Seed>),
        flag("players", "LIST", "The seats in order, each human, easy, normal, hard or master")
            .value_parser(players),
        flag(
            "level",
            "LEVEL",
            "Every computer's level: easy, normal, hard or master [default: normal]",
        )
        .value_parser(str::parse::<Level>),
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
        flag("record", "FILE", "Keep the game's record in this file")
            .value_parser(value_parser!(PathBuf)),
        switch("strict", "Stop with status 3 at the first refused line"),
    ];
    own.into_iter().chain(for_form()).collect()
}

pub fn for_hosting() -> [Arg; 2] {
    [
        flag("listen", "ADDR", "Where a game that you host listens [default: the local network]"),
        flag("server", "ADDR", "Host games on this `arcade serve` instead")
            .conflicts_with("listen"),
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

/// Flags may stand before a command or after it. `levels` has the innermost first, and the arcade
/// itself last. That has every one of these flags, so a misspelt name is caught there.
pub fn read(levels: &[&ArgMatches]) -> Options {
    fn first<T: Clone + Send + Sync + 'static>(levels: &[&ArgMatches], name: &str) -> Option<T> {
        let is_given = |matches: &&&ArgMatches| {
            matches.ids().any(|id| id == name)
                && matches.value_source(name) != Some(ValueSource::DefaultValue)
        };
        given(levels.iter().find(is_given).or(levels.last())?, name)
    }
    let is_on = |name| first(levels, name) == Some(true);
    let venue = first(levels, "server")
        .map(Venue::Server)
        .or(first(levels, "listen").map(Venue::Listening));
    Options {
        seed: first(levels, "seed"),
        players: first(levels, "players"),
        level: first(levels, "level"),
        name: first(levels, "name").filter(|name: &String| !name.is_empty()),
        record: first(levels, "record"),
        venue: venue.unwrap_or_default(),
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
