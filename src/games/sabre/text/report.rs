//! How things stand, as charts made of characters and as the sentences that replace them.

use super::{HOW_TO_PLACE, fleet_of, review_title};
use crate::art::Glyphs;
use crate::engine::Seat;
use crate::engine::grammar::{count, list};
use crate::games::sabre::chart::{Chart, Mark};
use crate::games::sabre::fleet::Placement;
use crate::games::sabre::odds::Odds;
use crate::games::sabre::review::Review;
use crate::games::sabre::rules::{Firing, Phase};
use crate::games::sabre::sea::{self, SIDE, Waters};
use crate::games::sabre::{Sabre, shot};
use crate::playable::{Passage, TextContext};

/// The columns that each side of the battle takes.
const HALF: usize = 40;

pub fn placing(cx: &TextContext<Sabre>) -> Vec<Passage> {
    let (chart, fleet) = (Chart::home(cx.view), &cx.view.fleet);
    // Only a watcher waits without a fleet.
    if cx.view.phase == Phase::Waiting && !fleet.is_complete() {
        return vec!["The fleets are being hidden.".into()];
    }
    let rows = grid(2, |spot| symbol(chart.marks[spot], cx.audience.glyphs).to_string());
    let mut passages = vec![Passage::picture(rows, positions(&chart, &fleet_of(cx, cx.seat)))];
    if !fleet.is_complete() {
        let missing =
            fleet.missing(chart.navy).map(|ship| format!("{ship} ({})", chart.navy.length(ship)));
        passages.push(format!("Still to place: {}.", list(missing, "and")).into());
    }
    if fleet.placements().is_empty() {
        passages.push(HOW_TO_PLACE.into());
    }
    passages
}

/// What is wanted of a player who is to fire a salvo.
pub fn orders(cx: &TextContext<Sabre>) -> Option<Passage> {
    let (left, aimed) = (cx.view.shots_left, cells("Aimed at", cx.view.aimed()));
    let is_wanted = cx.setup.firing == Firing::Salvo && cx.may_move() && left > 0;
    let more = if aimed.is_empty() { "" } else { " more" };
    is_wanted.then(|| {
        sentences([
            aimed,
            format!("Name {left}{more} {} to fire at.", if left == 1 { "cell" } else { "cells" }),
        ])
        .into()
    })
}

pub fn battle(cx: &TextContext<Sabre>, words: String) -> Passage {
    let glyphs = cx.audience.glyphs;
    let home = side(cx, cx.seat, &Chart::home(cx.view));
    let enemy = side(cx, cx.seat.other(), &Chart::enemy(cx.view));
    let beside = |(left, right): (&String, &String)| {
        let gap = HALF.saturating_sub(textwrap::core::display_width(left));
        format!("{left}{:gap$}{right}", "").trim_end().to_owned()
    };
    let mut rows: Vec<_> = home.iter().zip(&enemy).map(beside).collect();
    let hull = glyphs.pick('■', 'S');
    let aimed = if cx.view.aimed.is_empty() { "" } else { "   + aimed" };
    rows.push(format!("   {hull} ship   o miss   X hit   # sunk   [ ] last shot{aimed}"));
    Passage::picture(rows, words)
}

/// A heading, a sea, and each ship's health beside it.
fn side(cx: &TextContext<Sabre>, owner: Seat, chart: &Chart) -> Vec<String> {
    let glyphs = cx.audience.glyphs;
    let mut rows = grid(2, |spot| symbol(chart.marks[spot], glyphs).to_string());
    if let Some(cell) = chart.shots.last().map(|shot| shot.cell) {
        let at = 3 + 2 * usize::from(cell.column);
        let bracket = |(column, glyph)| match column {
            _ if column == at - 1 => '[',
            _ if column == at + 1 => ']',
            _ => glyph,
        };
        if let Some(row) = rows.get_mut(1 + usize::from(cell.row)) {
            *row = format!("{row} ").chars().enumerate().map(bracket).collect();
        }
    }
    let roster = chart.navy.ships().into_iter().flat_map(|ship| {
        [ship.to_string(), chart.health(ship).into_iter().map(|it| symbol(it, glyphs)).collect()]
    });
    for (row, entry) in rows.iter_mut().skip(1).zip(roster) {
        *row = format!("{row:25}{entry}");
    }
    let (who, points) = (cx.who(owner), cx.view.score(owner));
    rows.insert(0, format!("   {}: {points} points", who.label()));
    rows
}

pub fn odds(chart: &Chart, odds: &Odds) -> Passage {
    let mut rows = grid(4, |spot| match chart.marks[spot] {
        Mark::Water => odds.percent(spot).to_string(),
        mark => symbol(mark, Glyphs::Ascii).to_string(),
    });
    rows.insert(0, "     The chance of a ship, in percent".to_owned());
    Passage::picture(rows, "")
}

pub fn review(cx: &TextContext<Sabre>, review: &Review) -> Vec<Passage> {
    let mut passages = vec![Passage::Heading(review_title(cx, review))];
    for (number, (shot, aim)) in (1..).zip(review.shots.iter().zip(&review.aims)) {
        let chance = |spot| format!("{} ({}%)", sea::cell(spot), aim.odds.percent(spot));
        let result = if shot.is_hit() { "hit" } else { "missed" };
        let verdict = match aim.is_good() {
            true => "Well aimed.".to_owned(),
            false => format!("The best was {}.", chance(aim.best)),
        };
        passages.push(format!("Shot {number}: {} {result}. {verdict}", chance(aim.spot)).into());
    }
    passages.push(review.verdict().join(" ").into());
    let worst = list(review.worst().into_iter().map(|at| format!("shot {}", at + 1)), "and");
    passages.extend((!worst.is_empty()).then(|| format!("The costliest: {worst}.").into()));
    passages
}

/// A sea with its coordinates, each cell right-aligned in `width` columns.
fn grid(width: usize, cell: impl Fn(usize) -> String) -> Vec<String> {
    let line = |label: String, text: &dyn Fn(usize) -> String| {
        (0..SIDE).fold(format!("{label:>2}"), |line, x| format!("{line}{:>width$}", text(x)))
    };
    let letters = line(String::new(), &|column| sea::cell(column).letter().to_string());
    let rows =
        (0..SIDE).map(|row| line((row + 1).to_string(), &|column| cell(row * SIDE + column)));
    [letters].into_iter().chain(rows).collect()
}

fn symbol(mark: Mark, glyphs: Glyphs) -> char {
    match mark {
        Mark::Water => glyphs.pick('·', '.'),
        Mark::Hull(..) => glyphs.pick('■', 'S'),
        Mark::Aimed => '+',
        Mark::Miss => 'o',
        Mark::Hit => 'X',
        Mark::Wreck => '#',
    }
}

/// What a listener needs before each shot; at the end, the fleet that was hidden.
pub fn in_brief(cx: &TextContext<Sabre>) -> String {
    let (chart, enemy) = (Chart::enemy(cx.view), cx.seat.other());
    if chart.fleet.is_some() {
        return positions(&chart, &fleet_of(cx, enemy));
    }
    let ours = count(shot::afloat(&cx.view.incoming).count(), "ship");
    sentences([
        cx.who(cx.seat).does(&format!("[have] {ours} afloat.")),
        format!("Still to sink: {}.", list(shot::afloat(chart.shots), "and")),
        cells("Hits to follow up", chart.marked(Mark::Hit)),
    ])
}

/// Everything that the charts show.
pub fn in_full(cx: &TextContext<Sabre>) -> String {
    let (home, enemy) = (Chart::home(cx.view), Chart::enemy(cx.view));
    let score = |seat: Seat| cx.who(seat).does(&format!("[have] {} points.", cx.view.score(seat)));
    sentences([
        score(cx.seat),
        score(cx.seat.other()),
        positions(&home, &fleet_of(cx, cx.seat)),
        in_brief(cx),
        cells("Wreckage", enemy.marked(Mark::Wreck)),
        cells("Misses", enemy.marked(Mark::Miss)),
    ])
}

fn sentences<const N: usize>(mut sentences: [String; N]) -> String {
    sentences.iter_mut().filter(|text| !text.is_empty()).for_each(|text| text.push(' '));
    sentences.concat().trim_end().to_owned()
}

/// Nothing, if there are none.
fn cells(heading: &str, waters: Waters) -> String {
    let cells = list(waters.spots().map(sea::cell), "and");
    if cells.is_empty() { cells } else { format!("{heading}: {cells}.") }
}

fn positions(chart: &Chart, heading: &str) -> String {
    let tell = |placed: &Placement| {
        let hits = placed.waters() & chart.marked(Mark::Hit);
        let state = match list(hits.spots().map(sea::cell), "and") {
            _ if chart.is_sunk(placed.ship) => ", sunk".to_owned(),
            cells if cells.is_empty() => cells,
            cells => format!(", hit at {cells}"),
        };
        format!("{} {}{state}", placed.ship, extent(placed))
    };
    let ships: Vec<_> = chart.fleet.iter().flat_map(|fleet| fleet.placements()).map(tell).collect();
    if ships.is_empty() { String::new() } else { format!("{heading}: {}.", ships.join("; ")) }
}

/// "from a1 to e1".
pub fn extent(placed: &Placement) -> String {
    let stern = placed.waters().spots().last().map_or(placed.cell, sea::cell);
    format!("from {} to {stern}", placed.cell)
}
