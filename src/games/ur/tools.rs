//! `arcade solve ur` and `arcade review`.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use serde::Serialize;

use super::cache::Cache;
use super::position::Juncture;
use super::rule_set::Rules;
use super::solver::{Solution, cost};
use super::{INFO, SETTINGS};
use crate::engine::{Failure, files, text};
use crate::playable::{AfterTool, Tool, ToolContext, ToolPlace, setting};

pub const TOOLS: &[Tool] = &[
    Tool { place: ToolPlace::Solve, command: solve_command, run: solve },
    Tool { place: ToolPlace::Top, command: review_command, run: review },
];

#[derive(Serialize)]
struct Solved {
    rules: Rules,
    pieces: u8,
    first_player: f64,
    positions: usize,
    /// Whether a sound table was there already.
    cached: bool,
    table: String,
    bytes: u64,
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).action(ArgAction::SetTrue).help(help)
}

fn solve_command() -> Command {
    Command::new(INFO.id)
        .about("Solve the Royal Game of Ur and keep the table, for master, hints and reviews")
        .args(setting::flags(SETTINGS))
        .arg(switch("json", "Print one JSON object"))
}

fn solve(matches: &ArgMatches, cx: &mut ToolContext) -> Result<AfterTool, Failure> {
    let variant =
        super::variant(&setting::resolve(SETTINGS, &setting::flagged(SETTINGS, matches))?)?;
    let cache = Cache::new(variant, cx.home);
    let describe = |table: &Solution, cached| Solved {
        rules: variant.rules,
        pieces: variant.pieces(),
        first_player: (f64::from(table.chance(Juncture::Throw(variant.start()))) * 1e6).round()
            / 1e6,
        positions: table.positions(),
        cached,
        table: cache.path().display().to_string(),
        bytes: table.bytes(),
    };
    let checked = cache.peek(|table| {
        table.check();
        describe(table, true)
    });
    let (solved, saved) = match checked {
        Some(solved) => (solved, Ok(())),
        None => {
            if let Some(cost) = cost::of_solving(variant, cache.path())? {
                (cx.warn)(&cost);
            }
            cache.rebuild(cx.progress).map(|(table, saved)| (describe(&table, false), saved))?
        }
    };
    if matches.get_flag("json") {
        writeln!(cx.out, "{}", text::json(&solved)?)?;
    } else {
        let chance = 100.0 * solved.first_player;
        cx.say(&format!("The Royal Game of Ur, {variant}, has {} positions.", solved.positions))?;
        cx.say(&format!("With perfect play the first player wins {chance:.2}% of games."))?;
        if saved.is_ok() {
            cx.say(&format!("The table is in {}.", solved.table))?;
        }
    }
    let unsaved =
        |error| format!("The table can't be kept in {}: {}.", solved.table, files::cause(&error));
    saved.map(|()| AfterTool::Nothing).map_err(|error| Failure::Failed(unsaved(error)))
}

fn review_command() -> Command {
    let file = Arg::new("file").value_name("FILE").required(true);
    Command::new("review")
        .about("Measure a recorded game of Ur or Sabre against the best play")
        .arg(file.value_parser(value_parser!(PathBuf)).help("A record, from --record or save"))
        .arg(switch("plain", "Print text, even at a terminal"))
        .arg(switch("no-art", "Print words in place of pictures, for screen readers"))
}

fn review(matches: &ArgMatches, _shell: &mut ToolContext) -> Result<AfterTool, Failure> {
    let record = matches.get_one::<PathBuf>("file").cloned().unwrap_or_default();
    Ok(AfterTool::Enter { record, line: "review" })
}
