//! `arcade match`: computers play each other, in any game that has them.

use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use clap::ArgMatches;
use serde::Serialize;

use super::options::given;
use crate::cabinet::{Agent, AnyGame, Driver, Next, Passage, PreparedGame, setting};
use crate::catalog;
use crate::engine::grammar::count;
use crate::engine::{Failure, Player, Record, Runner, Seed, text};
use crate::front::lines::{Printer, progress_bar};
use crate::front::{Visit, explain};

/// Lists are by seat.
#[derive(Serialize)]
struct Report {
    game: &'static str,
    players: Vec<Player>,
    games: u32,
    seed: Seed,
    /// Games won alone.
    wins: Vec<u32>,
    ties: u32,
    /// Where the true share of wins lies, with 95% confidence.
    intervals: Vec<[f64; 2]>,
    ms_per_move: Vec<f64>,
}

/// One seat's part in the games so far.
#[derive(Clone, Default)]
struct SeatTotals {
    wins: u32,
    moves: u64,
    thinking: Duration,
}

impl SeatTotals {
    fn add(&mut self, more: &Self) {
        self.wins += more.wins;
        self.moves += more.moves;
        self.thinking += more.thinking;
    }
}

pub fn run(visit: &mut Visit, matches: &ArgMatches) -> Result<(), Failure> {
    let Some((name, matches)) = matches.subcommand() else { return Ok(()) };
    let game = catalog::find(name)?;
    let usual = vec![Player::Computer(given(matches, "level").unwrap_or_default()); 2];
    let players = given(matches, "players").unwrap_or(usual);
    if players.contains(&Player::Human) {
        return Err(Failure::Unusable(
            "A match is between computers: easy, normal, hard or master.".to_owned(),
        ));
    }
    let seed = given(matches, "seed").or(visit.options.seed).map_or_else(Seed::fresh, Ok)?;
    let mut record =
        Record::new(game.info.id, seed, players, setting::flagged(game.info.settings, matches));
    let prepared = game.prepare(&mut record, &visit.home)?;
    let games = given(matches, "games").unwrap_or(1);
    let report =
        Report::new(game.info.id, &record, games, &play_all(game, &*prepared, &record, games)?);

    let mut printer = Printer::new(visit);
    if matches.get_flag("json") || visit.options.json {
        writeln!(printer.out, "{}", text::json(&report)?)?;
    } else {
        printer.print(&report.passages(game.info.name))?;
    }
    Ok(printer.out.flush()?)
}

/// Game `n` has the first game's seed plus `n`, so any one of them can be watched with `--seed`.
fn play_all(
    game: &'static AnyGame,
    prepared: &dyn PreparedGame,
    first: &Record,
    games: u32,
) -> Result<Vec<SeatTotals>, Failure> {
    let deal = |number: u64, runner| -> Result<Driver, Failure> {
        let mut record = first.clone();
        record.seed = Seed(first.seed.0.wrapping_add(number));
        Ok(Driver::new(game, prepared.referee(record)?, Agent::Person, runner))
    };
    // The computers warm up here, under a bar of their own and off the clock.
    deal(0, Runner::Inline(progress_bar))?.next(Instant::now())?;
    let (progress, dealt) = (progress_bar(), AtomicU64::new(0));
    let play_some = || -> Result<Vec<SeatTotals>, Failure> {
        let mut seats = vec![SeatTotals::default(); first.players.len()];
        let numbers = std::iter::repeat_with(|| dealt.fetch_add(1, Ordering::Relaxed));
        for number in numbers.take_while(|&number| number < games.into()) {
            progress.report("Playing", number as f64 / f64::from(games));
            play_one(deal(number, Runner::default())?, &mut seats)?;
        }
        Ok(seats)
    };
    // Plain threads, because a bot may itself need rayon's pool while it holds a lock.
    thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, usize::from);
        let workers: Vec<_> = (1..cores).map(|_| scope.spawn(play_some)).collect();
        let mut total = play_some()?;
        for worker in workers {
            let seats =
                worker.join().map_err(|_| Failure::Failed("A game crashed.".to_owned()))??;
            total.iter_mut().zip(seats).for_each(|(total, more)| total.add(&more));
        }
        Ok(total)
    })
}

fn play_one(mut driver: Driver, seats: &mut [SeatTotals]) -> Result<(), Failure> {
    let mut asked = Instant::now();
    loop {
        match driver.next(asked)? {
            Next::Move(entry) => {
                let seat = &mut seats[entry.seat.index()];
                (seat.moves, seat.thinking) = (seat.moves + 1, seat.thinking + asked.elapsed());
                driver.play(&entry)?;
                asked = Instant::now();
            }
            Next::Choosing | Next::Busy => {}
            Next::Waiting | Next::Over => break,
        }
    }
    if let Some([winner]) = driver.referee().turn().outcome().map(|outcome| &outcome.winners[..]) {
        seats[winner.index()].wins += 1;
    }
    Ok(())
}

impl Report {
    fn new(game: &'static str, record: &Record, games: u32, seats: &[SeatTotals]) -> Self {
        let wins: Vec<u32> = seats.iter().map(|seat| seat.wins).collect();
        let millis =
            |seat: &SeatTotals| seat.thinking.as_secs_f64() * 1000.0 / seat.moves.max(1) as f64;
        Self {
            game,
            players: record.players.clone(),
            games,
            seed: record.seed,
            ties: games - wins.iter().sum::<u32>(),
            intervals: wins.iter().map(|&wins| wilson_interval(wins, games)).collect(),
            ms_per_move: seats.iter().map(millis).collect(),
            wins,
        }
    }

    fn passages(&self, name: &str) -> Vec<Passage> {
        let heading = ["Seat", "Player", "Wins", "Share", "95% interval", "Time a move"]
            .map(String::from)
            .to_vec();
        let row = |seat: usize| {
            let ([low, high], wins) =
                (self.intervals[seat].map(|share| share * 100.0), self.wins[seat]);
            vec![
                (seat + 1).to_string(),
                self.players[seat].to_string(),
                wins.to_string(),
                format!("{:.1}%", 100.0 * f64::from(wins) / f64::from(self.games)),
                format!("{low:.1}% to {high:.1}%"),
                format!("{:.3} ms", self.ms_per_move[seat]),
            ]
        };
        let rows =
            explain::columns(&[vec![heading], (0..self.players.len()).map(row).collect()].concat());
        let (games, ties) = (count(self.games as usize, "game"), count(self.ties as usize, "tie"));
        let words = rows.join("\n");
        vec![
            format!("{name}: {games} from seed {}, with {ties}.", self.seed).into(),
            Passage::picture(rows, words),
        ]
    }
}

/// Wilson's score interval, which stays sensible for shares near 0 and 1.
fn wilson_interval(wins: u32, games: u32) -> [f64; 2] {
    const Z: f64 = 1.96;
    let (wins, games) = (f64::from(wins), f64::from(games));
    let reach = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    [-reach, reach].map(|side| ((wins + Z * Z / 2.0 + side) / (games + Z * Z)).clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_matches_the_textbook_values() {
        let percent =
            |wins, games| wilson_interval(wins, games).map(|share| (share * 1000.0).round() / 10.0);
        assert_eq!(percent(50, 100), [40.4, 59.6]);
        assert_eq!(percent(0, 10), [0.0, 27.8]);
    }
}
