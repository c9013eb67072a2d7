//! The commands that only print.

use std::collections::BTreeMap;
use std::io::{self, Write};

use chrono::NaiveDate;
use clap::ArgMatches;
use serde::Serialize;
use serde_json::{Value, json};

use super::define;
use super::options::given;
use crate::arcade::daily::Daily;
use crate::arcade::history::Listed;
use crate::arcade::{Arcade, daily, explain, trophies};
use crate::catalog;
use crate::engine::{Failure, text};
use crate::lines::{Printer, progress_bar};
use crate::playable::AnyGame;
use crate::store::SharedFile;
use crate::store::achievements::Achievements;
use crate::store::progress::{PlayerSkill, Rating};

/// What is left of 80 columns within a manual page's margins.
const MANUAL_WIDTH: usize = 71;

pub fn scores(arcade: &Arcade, matches: &ArgMatches) -> Result<(), Failure> {
    let only = given::<String>(matches, "game").as_deref().map(catalog::find).transpose()?;
    let mut scores = arcade.scores();
    let mut printer = Printer::new(arcade);
    if arcade.options.json {
        scores.games.retain(|id, _| only.is_none_or(|only| only.info.id == id));
        writeln!(printer.out, "{}", text::json(&scores)?)?;
    } else {
        printer.print(&explain::scores(&scores, only, &arcade.home))?;
    }
    Ok(printer.out.flush()?)
}

pub fn trophies(arcade: &Arcade) -> Result<(), Failure> {
    let achieved = Achievements::load(&arcade.home, &arcade.notices);
    let mut printer = Printer::new(arcade);
    if arcade.options.json {
        let (games, streak) =
            (trophies::shelves(&achieved, &arcade.home), achieved.streak(daily::today()));
        let all = json!({ "games": games, "daily": tries(&achieved), "streak": streak });
        writeln!(printer.out, "{}", text::json(&all)?)?;
    } else {
        printer.print(&trophies::passages(&achieved, &arcade.home))?;
    }
    Ok(printer.out.flush()?)
}

/// By day and game, each with its medal.
fn tries(achieved: &Achievements) -> Value {
    let mut all = json!(achieved.daily);
    for (day, id, tried) in achieved
        .daily
        .iter()
        .flat_map(|(day, it)| it.iter().map(move |(id, tried)| (day, id, tried)))
    {
        let medal =
            catalog::find(id).ok().map(|game| Daily::new(Some(game), daily::today()).medal(*tried));
        all[day][id]["medal"] = json!(medal);
    }
    all
}

pub fn calendar(
    arcade: &Arcade,
    only: Option<&'static AnyGame>,
    day: NaiveDate,
) -> Result<(), Failure> {
    let (achieved, mut printer) =
        (Achievements::load(&arcade.home, &arcade.notices), Printer::new(arcade));
    if arcade.options.json {
        let days = daily::month(day).map(|(day, ..)| {
            let game = Daily::new(only, day).game.info.id;
            json!({ "date": day.to_string(), "game": game, "medal": daily::medal_of(day, only, &achieved) })
        });
        writeln!(printer.out, "{}", text::json(&json!({ "days": days.collect::<Vec<_>>() }))?)?;
    } else {
        printer.print(&daily::calendar(day, only, &achieved))?;
    }
    Ok(printer.out.flush()?)
}

pub fn history_as_json(arcade: &mut Arcade, only: Option<&AnyGame>) -> Result<(), Failure> {
    #[derive(Serialize)]
    struct History {
        games: Vec<Listed>,
        ratings: BTreeMap<String, Rating>,
    }
    let mut games = arcade.judged_history(only, &progress_bar());
    // A visitor is told no path of the host's.
    games.iter_mut().for_each(|game| drop(game.file.take_if(|_| !arcade.permissions.name_paths)));
    let mut ratings = PlayerSkill::load(&arcade.home, &arcade.notices).ratings;
    ratings.retain(|id, _| only.is_none_or(|only| only.info.id == id));
    let mut printer = Printer::new(arcade);
    writeln!(printer.out, "{}", text::json(&History { games, ratings })?)?;
    Ok(printer.out.flush()?)
}

/// One page with every command's flags, where the generator would point to a page for each.
pub fn manual() -> Result<(), Failure> {
    let mut arcade = define::arcade().disable_help_subcommand(true).term_width(MANUAL_WIDTH);
    arcade.build();
    let (page, mut out) = (clap_mangen::Man::new(arcade.clone()), io::stdout().lock());
    page.render_title(&mut out)?;
    page.render_name_section(&mut out)?;
    page.render_synopsis_section(&mut out)?;
    page.render_options_section(&mut out)?;
    writeln!(out, ".SH COMMANDS")?;
    arcade.get_subcommands_mut().try_for_each(|command| describe(command, &mut out))?;
    writeln!(out, ".SH NOTES")?;
    verbatim(&arcade.get_after_help().cloned().unwrap_or_default().to_string(), &mut out)?;
    Ok(page.render_version_section(&mut out)?)
}

fn describe(command: &mut clap::Command, out: &mut impl Write) -> io::Result<()> {
    if command.has_subcommands() {
        return command.get_subcommands_mut().try_for_each(|inner| describe(inner, out));
    }
    writeln!(out, ".SS \"{}\"", command.get_bin_name().unwrap_or(command.get_name()))?;
    verbatim(&command.render_long_help().to_string(), out)
}

fn verbatim(text: &str, out: &mut impl Write) -> io::Result<()> {
    use clap_mangen::roff::{Roff, roman};
    let mut roff = Roff::new();
    roff.control("nf", []).text([roman(text)]).control("fi", []);
    out.write_all(roff.to_roff().as_bytes())
}
