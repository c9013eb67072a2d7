//! The arcade's words for results, scores and saves, shared by the full screen and the line modes.

use std::path::Path;

use super::ending::Ending;
use super::{Plan, daily};
use crate::catalog;
use crate::engine::Failure;
use crate::engine::grammar::{capitalised, count, list};
use crate::playable::{AnyGame, Passage, Role, Roster, columns};
use crate::store::scores::{Score, Scores, Streaks, Tally};
use crate::store::{Home, SeatFile};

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
    said.extend(ending.rated.map(|rated| format!("{}.", rated.words()).into()));
    said
}

/// A score table with its heading row. Aided scores have a star.
pub fn score_rows(game: &AnyGame, challenge: &str, table: &[Score]) -> Vec<String> {
    let ranking = daily::ranking(game, challenge);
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
        let time = minutes(score.seconds);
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

fn minutes(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// What the stars in a table stand for, if it has any.
pub fn aids_note(table: &[Score]) -> Option<String> {
    let aids: std::collections::BTreeSet<_> = table.iter().flat_map(|score| &score.aids).collect();
    (!aids.is_empty()).then(|| format!("* ranked below unaided scores: {}", list(aids, "or")))
}

pub fn score_table(game: &AnyGame, challenge: &str, table: &[Score]) -> Vec<Passage> {
    let words = daily::ranking(game, challenge).words;
    let spoken = table.iter().zip(1..).map(|(Score { name, score, date, aids, .. }, place)| {
        let aided = if aids.is_empty() { "" } else { ", aided" };
        format!("{place}. {name}, {}{aided}, on {date}.", words(*score))
    });
    let rows =
        [score_rows(game, challenge, table), aids_note(table).into_iter().collect()].concat();
    let title = format!("{}:", capitalised(challenge));
    vec!["".into(), title.into(), Passage::picture(rows, spoken.collect::<Vec<_>>().join("\n"))]
}

pub fn tally(tally: &Tally) -> String {
    let played = format!("{} played, {} won.", count(tally.played as usize, "game"), tally.won);
    let played = match tally.streaks {
        Some(Streaks { current, longest, best_seconds: Some(seconds) }) => {
            format!("{played} Streak {current}, longest {longest}. Best time {}.", minutes(seconds))
        }
        _ => played,
    };
    if tally.found.is_empty() {
        played
    } else {
        format!("{played} Found: {}.", list(&tally.found, "and"))
    }
}

/// Every table of one game, or of all that have been played.
pub fn scores(scores: &Scores, only: Option<&AnyGame>, home: &Home) -> Vec<Passage> {
    let (mut said, games) = (Vec::new(), catalog::games().chain(catalog::own_games(home)));
    for game in games.filter(|game| only.is_none_or(|only| only.info.id == game.info.id)) {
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
    let settings = plan.game.info.settings.iter().filter(|setting| setting.role != Role::Deal);
    let flags = settings.filter_map(|setting| {
        let value = plan.choices.get(setting.name);
        (value != (setting.default)(&plan.choices)).then(|| format!("--{}={value}", setting.name))
    });
    let players: Vec<_> = plan.players.iter().map(ToString::to_string).collect();
    let players = (plan.players != plan.game.info.seating.usual_players())
        .then(|| format!("--players={}", players.join(",")));
    let flags: Vec<_> = flags.chain(players).collect();
    (!flags.is_empty() && plan.game.info.chosen_puzzle(&plan.choices).is_none())
        .then(|| format!("Playing with {}, until a flag changes it.", flags.join(" ")).into())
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
