//! The arcade's own words, shared by the full screen and the line modes.

use std::path::Path;

use unicode_width::UnicodeWidthStr;

use super::Plan;
use super::ending::Ending;
use crate::cabinet::{AnyGame, Command, Passage, Roster, Setting};
use crate::catalog;
use crate::engine::grammar::{capitalised, count, list};
use crate::engine::{Choices, Failure};
use crate::net::wire::Terms;
use crate::store::SeatFile;
use crate::store::scores::{Score, Scores, Tally};

/// More moves than this are summed up, not listed.
const MOST_LISTED: usize = 100;

pub fn rules(game: &AnyGame) -> Vec<Passage> {
    let paragraphs =
        game.info.rules.split("\n\n").flat_map(|paragraph| ["".into(), paragraph.into()]);
    [Passage::Heading(game.info.name.to_owned())].into_iter().chain(paragraphs).collect()
}

/// What can be typed.
pub fn commands(commands: &[Command]) -> Vec<Passage> {
    let typed = commands.iter().filter(|command| !command.typed.is_empty());
    glossary(typed.map(|command| (command.typed.to_owned(), command.help.to_owned())).collect())
}

pub fn options(commands: &[Command], moves: &[String]) -> Vec<Passage> {
    let moves = match moves {
        [] => "You have no move just now.".to_owned(),
        [.., last] if moves.len() > MOST_LISTED => {
            format!("{} moves, such as: {}, and {last}.", moves.len(), moves[..12].join(", "))
        }
        _ => format!("Moves: {}.", moves.join(", ")),
    };
    let others = commands
        .iter()
        .filter(|command| !command.is_move && !command.typed.is_empty())
        .map(|command| command.typed);
    let others = format!("Also: {}.", others.collect::<Vec<_>>().join(", "));
    vec![moves.into(), others.into()]
}

/// Terms and their meanings, in two columns within 76.
pub fn glossary(entries: Vec<(String, String)>) -> Vec<Passage> {
    let width = entries.iter().map(|(term, _)| term.width()).max().unwrap_or(0).min(28);
    let entry = |(term, meaning): (String, String)| {
        let (first, rest) = (format!("  {}  ", padded(&term, width)), " ".repeat(width + 4));
        let options = textwrap::Options::new(76).initial_indent(&first).subsequent_indent(&rest);
        let rows = textwrap::wrap(&meaning, options).into_iter().map(String::from).collect();
        let stop = if meaning.ends_with(['.', '?', '!']) { "" } else { "." };
        Passage::picture(rows, format!("{term}: {meaning}{stop}"))
    };
    entries.into_iter().map(entry).collect()
}

/// Rows of cells with their columns lined up.
pub fn columns(rows: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.width())).max();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().enumerate().map(|(column, cell)| padded(cell, width(column).unwrap_or(0)));
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

fn padded(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

/// A result's figures, under a row of names if there is more than one seat.
pub fn figure_rows(ending: &Ending, roster: &Roster) -> Vec<Vec<String>> {
    let figures = &ending.summary.figures;
    let names = roster.seats().map(|seat| roster.who(seat).label().to_owned());
    let heading = (roster.players.len() > 1 && !figures.is_empty())
        .then(|| [String::new()].into_iter().chain(names).collect());
    let rows =
        figures.iter().map(|figure| [vec![figure.label.clone()], figure.by_seat.clone()].concat());
    heading.into_iter().chain(rows).collect()
}

pub fn result(ending: &Ending, roster: &Roster) -> Vec<Passage> {
    let spoken = ending.summary.figures.iter().map(|figure| {
        let value = |(seat, value): (_, &String)| match roster.players.len() {
            1 => value.clone(),
            _ => format!("{} {value}", roster.who(seat).name()),
        };
        let values: Vec<String> = roster.seats().zip(&figure.by_seat).map(value).collect();
        format!("{}: {}.", figure.label, values.join("; "))
    });
    let figures = Passage::picture(
        columns(&figure_rows(ending, roster)),
        spoken.collect::<Vec<_>>().join("\n"),
    );
    let mut said = vec!["".into(), Passage::Heading(ending.headline.clone()), figures];
    said.extend(ending.summary.remarks.iter().cloned());
    said
}

/// A score table with its heading row. Aided scores have a star.
pub fn score_rows(game: &AnyGame, table: &[Score]) -> Vec<String> {
    let ranking = &game.info.ranking;
    let cells = |[place, name, score, time, date, seed]: [String; 6]| {
        [
            Some(place),
            Some(name),
            Some(score),
            ranking.time_breaks_ties.then_some(time),
            Some(date),
            Some(seed),
        ]
    };
    let heading = ["", "Name", ranking.heading, "Time", "Date", "Seed"].map(String::from);
    let rows = table.iter().zip(1..).map(|(score, place)| {
        let mark = if score.aids.is_empty() { "" } else { "*" };
        let time = format!("{}:{:02}", score.seconds / 60, score.seconds % 60);
        let (name, date) = (score.name.clone(), score.date.clone());
        [
            format!("{place:>2}."),
            name,
            format!("{}{mark}", score.score),
            time,
            date,
            score.seed.to_string(),
        ]
    });
    let all =
        [heading].into_iter().chain(rows).map(|row| cells(row).into_iter().flatten().collect());
    columns(&all.collect::<Vec<_>>())
}

/// What the stars in a table stand for, if it has any.
pub fn aids_note(table: &[Score]) -> Option<String> {
    let aids: std::collections::BTreeSet<_> = table.iter().flat_map(|score| &score.aids).collect();
    (!aids.is_empty()).then(|| format!("* ranked below unaided scores: {}", list(aids, "or")))
}

pub fn score_table(game: &AnyGame, challenge: &str, table: &[Score]) -> Vec<Passage> {
    let unit = game.info.ranking.heading.to_lowercase();
    let spoken = table.iter().zip(1..).map(|(Score { name, score, date, aids, .. }, place)| {
        let aided = if aids.is_empty() { "" } else { ", aided" };
        format!("{place}. {name}, {unit} {score}{aided}, on {date}.")
    });
    let rows = [score_rows(game, table), aids_note(table).into_iter().collect()].concat();
    let title = format!("{}:", capitalised(challenge));
    vec!["".into(), title.into(), Passage::picture(rows, spoken.collect::<Vec<_>>().join("\n"))]
}

pub fn tally(tally: &Tally) -> String {
    let played = format!("{} played, {} won.", count(tally.played as usize, "game"), tally.won);
    if tally.found.is_empty() {
        played
    } else {
        format!("{played} Found: {}.", list(&tally.found, "and"))
    }
}

/// Every table of one game, or of all that have been played.
pub fn scores(scores: &Scores, only: Option<&AnyGame>) -> Vec<Passage> {
    let mut said = Vec::new();
    for game in
        catalog::GAMES.iter().filter(|game| only.is_none_or(|only| only.info.id == game.info.id))
    {
        let Some(counted) = scores.games.get(game.info.id) else { continue };
        said.extend([
            "".into(),
            Passage::Heading(game.info.name.to_owned()),
            tally(counted).into(),
        ]);
        said.extend(
            counted
                .tables
                .iter()
                .flat_map(|(challenge, table)| score_table(game, challenge, table)),
        );
    }
    if said.is_empty() { vec!["There are no scores yet.".into()] } else { said.split_off(1) }
}

/// The flags for a setup that isn't the usual one, since lines have no setup screen to show it.
pub fn unusual_setup(plan: &Plan) -> Option<Passage> {
    let settings = plan.game.info.settings;
    let flags = settings.iter().filter_map(|setting| {
        let value = plan.choices.get(setting.name);
        (value != (setting.default)(&plan.choices)).then(|| format!("--{}={value}", setting.name))
    });
    let players: Vec<_> = plan.players.iter().map(ToString::to_string).collect();
    let players = (plan.players != plan.game.info.seating.usual_players())
        .then(|| format!("--players={}", players.join(",")));
    let flags: Vec<_> = flags.chain(players).collect();
    (!flags.is_empty())
        .then(|| format!("Playing with {}, until a flag changes it.", flags.join(" ")).into())
}

/// The settings of a table on a server that aren't the usual ones, such as "pieces 3".
pub fn unusual_settings(game: &AnyGame, setup: &Choices) -> Vec<String> {
    let words = |setting: &Setting| {
        let value = setting.check(setup.get(setting.name)).ok()?;
        (value != (setting.default)(setup)).then(|| format!("{} {value}", setting.name))
    };
    game.info.settings.iter().filter_map(words).collect()
}

/// Those of a table's terms that bear on the play, in a few words each.
pub fn terms(game: &AnyGame, Terms { clock, hints, .. }: Terms) -> Vec<String> {
    let clock = clock.filter(|_| !game.has_clock);
    let clock = clock.map(|seconds| format!("{} a move", count(seconds as usize, "second")));
    clock.into_iter().chain((!hints).then(|| "no hints".to_owned())).collect()
}

pub fn discarding(save: &Path) -> &'static str {
    match SeatFile::is_at(save) {
        true => "You will resign this game, and the others will be told.",
        false => "This game will be gone for good.",
    }
}

pub fn lost_seat(why: &Failure) -> String {
    format!("Your seat in a network game can't be taken back. {why}")
}
