//! `arcade match`: computers and outside bots play each other, in any game that has opponents.

mod rating;
mod report;
mod schedule;
mod tally;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;
use std::{fs, io};

use clap::{Arg, ArgMatches, Command, value_parser};

use self::report::Report;
use self::schedule::{Fixture, Schedule};
use self::tally::Tally;
use super::options::{self, given, switch};
use super::parallel;
use crate::arcade::Arcade;
use crate::catalog;
use crate::driver::{Action, Driver, Entrant, Program};
use crate::engine::{Failure, Player, Record, Runner, Seed, files};
use crate::lines::{Printer, progress_bar};
use crate::playable::{AnyGame, PreparedGame, Seating, setting};
use crate::store::named_file::{NamedFile, same_game};
use crate::store::{Notices, saves, unwritable};

/// Bots can go round in a circle for ever, as one that slaps every card may. The game is then a tie.
const MOST_MOVES_A_SEAT: usize = 5000;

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
        .subcommands(catalog::games().filter(|game| game.info.seating != Seating::Alone).map(game))
}

/// Adds the flags that a match of any game takes.
pub fn flags(command: Command) -> Command {
    let flag = |name, value, help| Arg::new(name).long(name).value_name(value).help(help);
    command.args(options::for_dealing()).args([
        flag("games", "N", "How many seeds each table plays")
            .value_parser(value_parser!(u32).range(1..))
            .default_value("100"),
        switch("swap", "Play each seed from every seat"),
        flag("seats", "N", "Seats at a table; more players than that make a round robin")
            .value_parser(value_parser!(usize)),
        flag("records", "DIR", "Keep each game's record here, for arcade replay")
            .value_parser(value_parser!(PathBuf)),
        switch("json", "Print one JSON object"),
    ])
}

/// All that the games of a match have in common.
struct Match {
    prepared: Arc<dyn PreparedGame>,
    /// The first game, before any move.
    first: Record,
    entrants: Vec<Entrant>,
    /// By entrant.
    programs: Vec<Option<Program>>,
    schedule: Schedule,
    records: Option<PathBuf>,
    notices: Notices,
}

pub fn run(arcade: &mut Arcade, matches: &ArgMatches) -> Result<(), Failure> {
    let Some((name, matches)) = matches.subcommand() else { return Ok(()) };
    let planned = Match::plan(arcade.find_game(name)?, arcade, matches)?;
    let tally = planned.play_all()?;
    let report =
        Report::new(planned.prepared.game().info, &planned.entrants, &planned.schedule, tally);
    report.print(&mut Printer::new(arcade), arcade.options.json)
}

impl Match {
    fn plan(
        game: &'static AnyGame,
        arcade: &mut Arcade,
        flags: &ArgMatches,
    ) -> Result<Self, Failure> {
        let usual = Entrant::Own(Player::Computer(arcade.options.level.unwrap_or_default()));
        let usual_seats = game.info.seating.usual_players().len().max(2);
        let entrants = arcade.options.entrants.clone().unwrap_or(vec![usual; usual_seats]);
        if entrants.iter().any(|entrant| entrant.player() == Player::Human) {
            return Err(Failure::Unusable(format!(
                "A match is between computers: easy, normal, hard, master or exec:COMMAND. \
                 To play one yourself, use: arcade {} --players LIST",
                game.info.id
            )));
        }
        let settings = game.info.settings;
        let choices = setting::resolve(settings, &options::flagged(game, flags)?)?;
        let mut players: Vec<Player> = entrants.iter().map(Entrant::player).collect();
        let all_fit = game.info.check_players(&players, &choices).is_ok();
        let seats =
            given(flags, "seats").unwrap_or(if all_fit { players.len() } else { usual_seats });
        players.truncate(seats);
        let seed = arcade.options.seed.map_or_else(Seed::fresh, Ok)?;
        let mut first = Record::new(game.info.id, seed, players, choices);
        let prepared = game.prepare(&mut first, &arcade.home)?;
        let seeds = given(flags, "games").unwrap_or(1);
        let schedule = Schedule::new(entrants.len(), seats, seed, seeds, flags.get_flag("swap"))?;
        let records: Option<PathBuf> = given(flags, "records");
        if let Some(folder) = &records {
            fs::create_dir_all(folder).map_err(|error| match error.kind() {
                io::ErrorKind::AlreadyExists => files::unusable(folder, "it isn't a folder"),
                _ => files::unusable(folder, files::cause(&error)),
            })?;
        }
        arcade.start_programs()?;
        let programs = arcade.programs.clone();
        Ok(Self {
            prepared,
            first,
            entrants,
            programs,
            schedule,
            records,
            notices: arcade.notices.clone(),
        })
    }

    fn has_programs(&self) -> bool {
        self.programs.iter().any(Option::is_some)
    }

    fn play_all(&self) -> Result<Tally, Failure> {
        self.warm_up()?;
        // A bot is one process, which meets the games in order and has the machine to itself.
        let threads = if self.has_programs() { 1 } else { parallel::cores() };
        let (progress, games) = (progress_bar(), self.schedule.games());
        let empty = || Tally::new(self.entrants.len());
        let play = |tally: &mut Tally, number| {
            let doing = match tally.forfeits() {
                0 => "Playing".to_owned(),
                forfeits => format!("Playing, {forfeits} forfeited"),
            };
            progress.report(&doing, number as f64 / games as f64);
            self.play(&self.schedule.fixture(number), tally)
        };
        Ok(parallel::fold(threads, games, empty, play)?.into_iter().fold(empty(), Tally::plus))
    }

    /// The computers warm up under a bar of their own, and off the clock.
    fn warm_up(&self) -> Result<(), Failure> {
        self.entrants.iter().try_for_each(|entrant| {
            let mut record = self.first.clone();
            record.players.fill(entrant.player());
            match self.prepared.referee(record)?.warm_up() {
                Some(warm_up) => warm_up(&progress_bar()),
                None => Ok(()),
            }
        })
    }

    fn play(&self, fixture: &Fixture, tally: &mut Tally) -> Result<(), Failure> {
        let seated = || fixture.entrants.iter().copied();
        let programs: Vec<_> =
            seated().map(|it| self.programs.get(it).cloned().flatten()).collect();
        let mut record = self.first.clone();
        record.seed = fixture.seed;
        record.players = seated().map(|entrant| self.entrants[entrant].player()).collect();
        record.names = programs.iter().map(|it| it.iter().map(Program::name).collect()).collect();
        let mut driver = Driver::load(Arc::clone(&self.prepared), record, Runner::default())?;
        driver.seat_programs(&programs)?;
        let seats = fixture.entrants.len();
        let most_moves = if self.has_programs() { seats * MOST_MOVES_A_SEAT } else { usize::MAX };
        let mut asked = Instant::now();
        while let Some(action) = driver.due(asked)? {
            if let Action::Moved(entry) = &action {
                if driver.record().moves().len() >= most_moves {
                    tally.called_off += 1;
                    driver.end_programs()?;
                    break;
                }
                tally.add_move(fixture.entrant(entry.seat), asked.elapsed());
            }
            driver.apply(&action)?;
            asked = Instant::now();
        }
        for (seat, fault) in driver.faults() {
            tally.add_forfeit(fixture, seat, fault.clone());
        }
        let turn = driver.referee().turn();
        let winners = turn.outcome().map_or(&[][..], |outcome| &outcome.winners);
        let is_tie = match *winners {
            [_] => false,
            [one, other] => driver.referee().partner(one) != Some(other),
            _ => true,
        };
        tally.add_game(fixture, winners, is_tie);
        match &self.records {
            Some(folder) => keep(driver.record(), fixture, folder, &self.notices),
            None => Ok(()),
        }
    }
}

/// As `ur-17-2v1.toml`: the game, the seed, and the players by their places in `--players`.
fn keep(
    record: &Record,
    fixture: &Fixture,
    folder: &Path,
    notices: &Notices,
) -> Result<(), Failure> {
    let places: Vec<String> = fixture.entrants.iter().map(|it| (it + 1).to_string()).collect();
    let path = folder.join(format!("{}-{}-{}.toml", record.game, record.seed, places.join("v")));
    saves::check_target(&path)?;
    let file = NamedFile::take(&path, same_game, notices)?;
    // Syncing each, as a save is synced, would take longer than playing it.
    let text = toml::to_string_pretty(record).map_err(io::Error::other);
    text.and_then(|text| fs::write(file.path(), text)).map_err(|error| unwritable(&path, &error))
}
