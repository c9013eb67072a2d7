//! `arcade match`: computers play each other, in any game that has them.

use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use clap::ArgMatches;
use serde::Serialize;

use super::options::{self, given};
use crate::cabinet::{Passage, PreparedGame, Referee, setting};
use crate::catalog;
use crate::engine::grammar::count;
use crate::engine::{Failure, Player, Progress, Record, Seed};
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
struct Showing {
    wins: u32,
    moves: u64,
    thinking: Duration,
}

impl Showing {
    fn add(&mut self, more: &Self) {
        self.wins += more.wins;
        self.moves += more.moves;
        self.thinking += more.thinking;
    }
}

pub fn run(visit: &mut Visit, matches: &ArgMatches) -> Result<(), Failure> {
    let Some((name, matches)) = matches.subcommand() else { return Ok(()) };
    let (game, options) = (catalog::find(name)?, options::read(&[matches]));
    let usual = vec![Player::Computer(options.level.unwrap_or_default()); 2];
    let players = options.players.unwrap_or(usual);
    if players.contains(&Player::Human) {
        return Err(Failure::Unusable(
            "A match is between computers: easy, normal, hard or master.".to_owned(),
        ));
    }
    let seed = options.seed.or(visit.options.seed).map_or_else(Seed::fresh, Ok)?;
    let mut record =
        Record::new(game.info.id, seed, players, setting::flagged(game.info.settings, matches));
    let kit = game.prepare(&mut record, &visit.home)?;
    let games = given(matches, "games").unwrap_or(1);
    let report = Report::new(game.info.id, &record, games, &play_all(&*kit, &record, games)?);

    let mut printer = Printer::new(visit);
    if options.json || visit.options.json {
        writeln!(printer.out, "{}", serde_json::to_string(&report)?)?;
    } else {
        printer.print(&report.passages(game.info.name))?;
    }
    Ok(printer.out.flush()?)
}

/// Game `n` has the first game's seed plus `n`, so any one of them can be watched with `--seed`.
fn play_all(kit: &dyn PreparedGame, first: &Record, games: u32) -> Result<Vec<Showing>, Failure> {
    let deal = |number: u64| {
        let mut record = first.clone();
        record.seed = Seed(first.seed.0.wrapping_add(number));
        kit.referee(record).map_err(|misfit| Failure::Failed(misfit.to_string()))
    };
    deal(0)?.warm_up()(&progress_bar())?;
    let (progress, dealt) = (progress_bar(), AtomicU64::new(0));
    let play_some = || -> Result<Vec<Showing>, Failure> {
        let mut seats = vec![Showing::default(); first.players.len()];
        let numbers = std::iter::repeat_with(|| dealt.fetch_add(1, Ordering::Relaxed));
        for number in numbers.take_while(|&number| number < games.into()) {
            progress.report("Playing", number as f64 / f64::from(games));
            play_one(&mut *deal(number)?, &mut seats)?;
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

fn play_one(referee: &mut dyn Referee, seats: &mut [Showing]) -> Result<(), Failure> {
    while let Some(bot) = referee.bot() {
        let started = Instant::now();
        let entry = bot(&Progress::default())?;
        let seat = &mut seats[entry.seat.index()];
        (seat.moves, seat.thinking) = (seat.moves + 1, seat.thinking + started.elapsed());
        referee.play(&entry)?;
    }
    if let Some([winner]) = referee.turn().outcome().map(|outcome| &outcome.winners[..]) {
        seats[winner.index()].wins += 1;
    }
    Ok(())
}

impl Report {
    fn new(game: &'static str, record: &Record, games: u32, seats: &[Showing]) -> Self {
        let wins: Vec<u32> = seats.iter().map(|seat| seat.wins).collect();
        let millis =
            |seat: &Showing| seat.thinking.as_secs_f64() * 1000.0 / seat.moves.max(1) as f64;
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
