//! `arcade match`: computers and outside bots play each other, or a bot plays a game for one.

mod rating;
mod report;
mod schedule;
mod sprt;
mod table;
mod tally;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use std::{fs, io};

use clap::{Arg, ArgMatches, Command, value_parser};
use signal_hook::consts::{SIGINT, SIGTERM};

use self::report::Report;
use self::schedule::Schedule;
use self::sprt::{Sprt, Verdict};
use self::table::{Programs, Tables};
use self::tally::Tally;
use super::options::{self, given, switch};
use super::parallel::{self, Flow};
use crate::arcade::Arcade;
use crate::catalog;
use crate::driver::Entrant;
use crate::engine::{Choices, Failure, Player, Record, Seed, files};
use crate::lines::{Printer, progress_bar, warn};
use crate::playable::command::SOLVE;
use crate::playable::{AnyGame, Seating, setting};

const USUAL_SEEDS: u32 = 100;
/// A sequential test that hasn't been told when to give up does so here.
const MOST_PAIRS: u32 = 100_000;
const STANDINGS_EVERY: Duration = Duration::from_millis(250);

fn has_matches(game: &AnyGame) -> bool {
    game.info.seating != Seating::Alone || game.info.commands.contains(&SOLVE)
}

pub fn command() -> Command {
    let game = |game: &AnyGame| {
        let about = format!("Let computers and bots play {}", game.info.name);
        flags(Command::new(game.info.id).about(about).args(setting::flags(game.info.settings)))
    };
    Command::new("match")
        .about("Let computers and your own bots play each other, and count their wins")
        .after_help("A rule file may stand in place of a game.")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands(catalog::games().filter(|game| has_matches(game)).map(game))
}

/// Adds the flags that a match of any game takes.
pub fn flags(command: Command) -> Command {
    let flag = |name, value, help| Arg::new(name).long(name).value_name(value).help(help);
    command.args(options::for_dealing()).args([
        flag("games", "N", "How many seeds each table plays [default: 100, or 100000 with --sprt]")
            .value_parser(value_parser!(u32).range(1..)),
        switch("swap", "Play each seed from every seat"),
        flag(
            "sprt",
            "LOW,HIGH",
            "Play swapped pairs until the first player's lead in Elo is known to be nearer one",
        )
        .allow_hyphen_values(true)
        .value_parser(str::parse::<Sprt>),
        flag("seats", "N", "Seats at a table; more players than that make a round robin")
            .value_parser(value_parser!(usize)),
        flag(
            "jobs",
            "N",
            "Games at once, each with its own bots [default: 1 with a bot, or else every core]",
        )
        .value_parser(value_parser!(u8).range(1..)),
        flag("records", "DIR", "Keep each game's record here, for arcade replay")
            .value_parser(value_parser!(PathBuf)),
        switch("json", "Print one JSON object"),
    ])
}

/// Who plays what, and until when.
struct Match {
    tables: Tables,
    schedule: Schedule,
    sprt: Option<Sprt>,
}

pub fn run(arcade: &mut Arcade, matches: &ArgMatches) -> Result<(), Failure> {
    let Some((name, flags)) = matches.subcommand() else { return Ok(()) };
    let planned = Match::plan(arcade.find_game(name)?, arcade, flags)?;
    let has_programs = planned.tables.entrants.iter().any(|it| it.command().is_some());
    let usual_jobs = if has_programs { 1 } else { parallel::cores() };
    let start = |_| arcade.start_programs().map(|()| std::mem::take(&mut arcade.programs));
    let workers = (0..given::<u8>(flags, "jobs").map_or(usual_jobs, usize::from)).map(start);
    let workers = workers.collect::<Result<_, _>>()?;
    planned.warm_up(arcade)?;
    // A test's signals are its runner's.
    for signal in [SIGINT, SIGTERM].into_iter().filter(|_| arcade.streams.capture().is_none()) {
        signal_hook::flag::register_usize(
            signal,
            Arc::clone(&planned.tables.signal),
            signal as usize,
        )?;
    }
    let (tally, signal) = (planned.play_all(workers)?, planned.signal());
    Report::new(&planned, &tally).print(&mut Printer::new(arcade), arcade.options.json)?;
    signal.map_or(Ok(()), |signal| Err(Failure::Signalled(signal)))
}

impl Match {
    fn plan(game: &'static AnyGame, arcade: &Arcade, flags: &ArgMatches) -> Result<Self, Failure> {
        let choices = setting::resolve(game.info.settings, &options::flagged(game, flags)?)?;
        let (entrants, sprt) =
            (entrants(game, arcade, flags.contains_id("sprt"))?, given(flags, "sprt"));
        let seats = given(flags, "seats").unwrap_or_else(|| usual_seats(game, &entrants, &choices));
        let seed = arcade.options.seed.map_or_else(Seed::fresh, Ok)?;
        let seeds =
            given(flags, "games").unwrap_or(if sprt.is_some() { MOST_PAIRS } else { USUAL_SEEDS });
        let is_alone = game.info.seating == Seating::Alone;
        let swaps = flags.get_flag("swap") || sprt.is_some();
        let schedule =
            Schedule::new(entrants.len() + usize::from(is_alone), seats, seed, seeds, swaps)?;
        let player = |&it: &usize| entrants.get(it).map_or(Player::Human, Entrant::player);
        let players = schedule.fixture(0).entrants.iter().map(player).collect();
        let mut first = Record::new(game.info.id, seed, players, choices.clone());
        let prepared = game.prepare(&mut first, &arcade.home)?;
        let records =
            given::<PathBuf>(flags, "records").map(|it| arcade.home.scratch.for_writing(&it));
        records.as_deref().map(make_folder).transpose()?;
        let (home, notices, signal) = (arcade.home.clone(), arcade.notices.clone(), Arc::default());
        let tables =
            Tables { game, choices, first, prepared, entrants, records, home, notices, signal };
        Ok(Self { tables, schedule, sprt })
    }

    fn signal(&self) -> Option<u8> {
        Some(self.tables.signal.load(Ordering::Relaxed) as u8).filter(|signal| *signal != 0)
    }

    fn verdict(&self, tally: &Tally) -> Option<Verdict> {
        Some(self.sprt?.verdict(tally.pairs()))
    }

    fn play_all(&self, workers: Vec<Programs>) -> Result<Tally, Failure> {
        let (mut tally, mut games) = (Tally::new(self.schedule.entrants), Vec::new());
        let (progress, mut shown) = (progress_bar(), Instant::now());
        let play = |programs: &mut Programs, number| {
            self.tables.play(self.schedule.fixture(number), programs)
        };
        let ended = parallel::in_order(workers, self.schedule.games(), play, |game| {
            games.push(game);
            if games.len() as u64 == self.schedule.games_a_seed() {
                tally.add_seed(&std::mem::take(&mut games));
            }
            if shown.elapsed() >= STANDINGS_EVERY {
                let report = Report::new(self, &tally);
                progress.report(&report.so_far(), report.part_done());
                shown = Instant::now();
            }
            match self.verdict(&tally) {
                Some(Verdict::Better | Verdict::NotBetter) => Flow::Break(()),
                _ => Flow::Continue(()),
            }
        });
        match ended {
            Ok(()) | Err(Failure::Stopped) => Ok(tally),
            Err(failure) => Err(failure),
        }
    }

    /// The computers warm up under a bar of their own, and off the clock.
    fn warm_up(&self, arcade: &Arcade) -> Result<(), Failure> {
        let Tables { game, prepared, entrants, .. } = &self.tables;
        let is_needed =
            game.needs_solving(&entrants.iter().map(Entrant::player).collect::<Vec<_>>());
        let Some(solve) = prepared.long_solve().filter(|_| is_needed) else { return Ok(()) };
        if let Some(cost) = prepared.solve_cost()? {
            warn(arcade.theme().glyphs, &cost);
        }
        solve(&progress_bar())
    }
}

fn entrants(game: &AnyGame, arcade: &Arcade, is_sequential: bool) -> Result<Vec<Entrant>, Failure> {
    let (id, is_alone) = (game.info.id, game.info.seating == Seating::Alone);
    let usual = Entrant::Own(Player::Computer(arcade.options.level.unwrap_or_default()));
    let usual = vec![usual; if is_alone { 0 } else { game.info.seating.usual_players().len() }];
    let entrants = arcade.options.entrants.clone().unwrap_or(usual);
    let has = |is_it: fn(Player) -> bool| entrants.iter().map(Entrant::player).any(is_it);
    Err(Failure::Unusable(if has(|player| player == Player::Human) {
        format!(
            "A match is between computers: easy, normal, hard, master or exec:COMMAND. \
             To play one yourself, use: arcade {id} --players LIST"
        )
    } else if is_alone && has(|player| player != Player::Program) {
        format!("{id} is for one, and has no levels. Name a bot, to be scored beside the solver.")
    } else if is_sequential && (is_alone || entrants.len() != 2) {
        "--sprt compares two players at one table. Name both with --players.".to_owned()
    } else {
        return Ok(entrants);
    }))
}

/// All the entrants if they fit, and otherwise the game's usual table.
fn usual_seats(game: &AnyGame, entrants: &[Entrant], choices: &Choices) -> usize {
    let fits = game.info.seats(choices).contains(&entrants.len());
    if fits { entrants.len() } else { game.info.seating.usual_players().len() }
}

fn make_folder(folder: &Path) -> Result<(), Failure> {
    fs::create_dir_all(folder).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => files::unusable(folder, "it isn't a folder"),
        _ => files::unusable(folder, files::cause(&error)),
    })
}
