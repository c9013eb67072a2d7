//! The result of a match, as tables or as JSON.

use std::io::Write;

use serde::Serialize;

use super::Match;
use super::rating::{self, ratings, share_interval};
use super::schedule::Schedule;
use super::sprt::{BOUND, Sprt, Verdict};
use super::tally::{Forfeited, Tally, Totals};
use crate::engine::grammar::count;
use crate::engine::{Failure, Seed, text};
use crate::lines::Printer;
use crate::playable::{Passage, Seating, columns};

/// Of each bot's different reasons for forfeiting.
const MOST_REASONS_SHOWN: usize = 3;

/// Lists are in the order of `--players`. Scripts depend on the fields: add, but never rename.
#[derive(Serialize)]
pub struct Report<'a> {
    game: &'static str,
    players: Vec<String>,
    games: u64,
    seed: Seed,
    /// Games won alone or with a partner.
    wins: Vec<u64>,
    ties: u64,
    /// Where the true share of wins lies, with 95% confidence.
    intervals: Vec<[f64; 2]>,
    ms_per_move: Vec<f64>,
    played: Vec<u64>,
    elo: Vec<f64>,
    elo_intervals: Vec<[f64; 2]>,
    points: Vec<Vec<f64>>,
    forfeits: Vec<u64>,
    forfeited: &'a [Forfeited],
    /// Those of the ties that went on too long.
    called_off: u64,
    refused: Vec<u64>,
    mean_scores: Vec<f64>,
    /// With two players, by how much the first leads.
    #[serde(skip_serializing_if = "Option::is_none")]
    elo_difference: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    elo_difference_interval: Option<[f64; 2]>,
    #[serde(flatten)]
    sequential: Option<Sequential>,
    /// The first seed that hasn't been counted.
    next_seed: Seed,
    interrupted: bool,
    #[serde(skip)]
    of: &'a Match,
    #[serde(skip)]
    schedule: &'a Schedule,
}

/// How a sequential test stands.
#[derive(Serialize)]
struct Sequential {
    verdict: Verdict,
    sprt: Sprt,
    /// The log of the likelihood ratio.
    llr: f64,
}

/// A heading, and the cell of each player.
type Column<'a> = (&'a str, &'a dyn Fn(usize) -> String);

impl<'a> Report<'a> {
    pub(super) fn new(of: &'a Match, tally: &'a Tally) -> Self {
        let (Match { tables, schedule, sprt }, Tally { totals, seeds, .. }) = (of, tally);
        let (entrants, seed_count) = (totals.len(), tally.seed_count());
        let each = |figure: fn(&Totals) -> u64| totals.iter().map(figure).collect::<Vec<_>>();
        let millis =
            |it: &Totals| it.effort.thinking.as_secs_f64() * 1000.0 / it.effort.moves.max(1) as f64;
        // Adding 0 turns a negative zero into a plain one.
        let (ratings, tenths) =
            (ratings(seeds, entrants), |elo: f64| (elo * 10.0).round() / 10.0 + 0.0);
        let bounds = |elo: f64, margin: f64| [elo - margin, elo + margin].map(tenths);
        let lead = ratings.first().filter(|_| entrants == 2 && tables.entrants.len() == 2);
        let interval = |it: usize| share_interval(seeds, it, totals[it].played / seed_count.max(1));
        let name =
            |it: usize| tables.entrants.get(it).map_or("solver".to_owned(), ToString::to_string);
        let sequential = |sprt: Sprt| Sequential {
            verdict: sprt.verdict(tally.pairs()),
            sprt,
            llr: sprt.evidence(tally.pairs()),
        };
        Self {
            game: tables.game.info.id,
            players: (0..entrants).map(name).collect(),
            games: seed_count * schedule.games_a_seed(),
            seed: schedule.first,
            wins: each(|it| it.wins),
            ties: tally.ties,
            intervals: (0..entrants).map(interval).collect(),
            ms_per_move: totals.iter().map(millis).collect(),
            played: each(|it| it.played),
            elo: ratings.iter().map(|it| tenths(it.elo)).collect(),
            elo_intervals: ratings.iter().map(|it| bounds(it.elo, it.margin)).collect(),
            points: rating::points(seeds, entrants),
            forfeits: each(|it| it.forfeits),
            forfeited: &tally.forfeited,
            called_off: tally.called_off,
            refused: each(|it| it.effort.refused),
            mean_scores: totals.iter().map(|it| it.score / it.seats.max(1) as f64).collect(),
            elo_difference: lead.map(|first| tenths(2.0 * first.elo)),
            elo_difference_interval: lead.map(|first| bounds(2.0 * first.elo, 2.0 * first.margin)),
            sequential: sprt.map(sequential),
            next_seed: Seed(schedule.first.0.wrapping_add(seed_count)),
            interrupted: of.signal().is_some(),
            of,
            schedule,
        }
    }

    fn is_for_one(&self) -> bool {
        self.of.tables.game.info.seating == Seating::Alone
    }

    /// The standings, for over a bar.
    pub fn so_far(&self) -> String {
        let forfeits = match self.forfeits.iter().sum::<u64>() {
            0 => String::new(),
            forfeits => format!(", {forfeits} forfeited"),
        };
        let rows = [self.standings()].into_iter().chain(self.difference());
        let rows: String = rows.map(|passage| format!("{}\n", passage.words())).collect();
        format!("{rows}{} played{forfeits}", self.games)
    }

    /// A sequential test is as near its end as its evidence is to either bound.
    pub fn part_done(&self) -> f64 {
        let evidence = self.sequential.as_ref().map_or(0.0, |it| it.llr.abs() / BOUND);
        evidence.max(self.games as f64 / self.schedule.games() as f64)
    }

    pub fn print(&self, printer: &mut Printer, as_json: bool) -> Result<(), Failure> {
        match as_json {
            true => writeln!(printer.out, "{}", text::json(self)?)?,
            false => printer.print(&self.passages())?,
        }
        Ok(printer.out.flush()?)
    }

    fn passages(&self) -> Vec<Passage> {
        let (games, ties) = (count(self.games as usize, "game"), count(self.ties as usize, "tie"));
        let ties = if self.is_for_one() { String::new() } else { format!(", with {ties}") };
        let heading =
            format!("{}: {games} from seed {}{ties}.", self.of.tables.game.info.name, self.seed);
        let mut said = vec![heading.into(), self.standings()];
        said.extend(self.difference().into_iter().chain(self.verdict()));
        if self.interrupted {
            said.push(
                format!("It was stopped. To go on from here, give --seed {}.", self.next_seed)
                    .into(),
            );
        }
        if self.schedule.is_round_robin() && !self.is_for_one() {
            said.extend(["".into(), "Points against each player:".into(), self.cross_table()]);
        }
        if self.called_off > 0 {
            let games = count(self.called_off as usize, "endless game");
            let lead = if self.is_for_one() { "The losses" } else { "The ties" };
            said.extend(["".into(), format!("{lead} include {games}, called off.").into()]);
        }
        said.extend((0..self.players.len()).flat_map(|player| self.forfeits_of(player)));
        said
    }

    fn difference(&self) -> Option<Passage> {
        let (lead, [_, most]) = self.elo_difference.zip(self.elo_difference_interval)?;
        let seats =
            if self.schedule.keeps_seats() { ", seat included. --swap takes that out" } else { "" };
        let (lead, margin) = (lead.round() + 0.0, most - lead);
        Some(format!("The first player's lead is {lead:+.0} ± {margin:.0} Elo{seats}.").into())
    }

    fn verdict(&self) -> Option<Passage> {
        let Sequential { verdict, sprt: Sprt { low, high }, .. } = self.sequential.as_ref()?;
        Some(Passage::from(match verdict {
            Verdict::Better => {
                format!("It is better: a lead of {high} is far likelier than one of {low}.")
            }
            Verdict::NotBetter => {
                format!("It is not better: a lead of {low} is far likelier than one of {high}.")
            }
            Verdict::Undecided => {
                format!("It is undecided whether the lead is nearer {low} or {high}.")
            }
        }))
    }

    fn standings(&self) -> Passage {
        let share = |it: usize| 100.0 * self.wins[it] as f64 / self.played[it].max(1) as f64;
        let interval = |it: usize| {
            let [low, high] = self.intervals[it].map(|share| share * 100.0);
            format!("{low:.1}% to {high:.1}%")
        };
        let elo = |it: usize| {
            let margin = self.elo_intervals[it][1] - self.elo[it];
            format!("{:+.0} ± {margin:.0}", self.elo[it].round() + 0.0)
        };
        let (place, player) =
            (|it: usize| (it + 1).to_string(), |it: usize| self.players[it].clone());
        let (wins, share) =
            (|it: usize| self.wins[it].to_string(), |it| format!("{:.1}%", share(it)));
        let time = |it: usize| format!("{:.3} ms", self.ms_per_move[it]);
        let score = |it: usize| format!("{:.1}", self.mean_scores[it]);
        let refused = |it: usize| self.refused[it].to_string();
        let mut columns: Vec<Column> = vec![
            (if self.schedule.keeps_seats() { "Seat" } else { "No." }, &place),
            ("Player", &player),
            ("Wins", &wins),
            ("Share", &share),
            ("95% interval", &interval),
            ("Time a move", &time),
        ];
        // With fixed seats a rating would measure the seat as well. Two players get their difference.
        if self.is_for_one() {
            columns.insert(5, ("Mean score", &score));
        } else if !self.schedule.keeps_seats() && self.elo_difference.is_none() {
            columns.insert(5, ("Elo", &elo));
        }
        if self.refused.iter().any(|lines| *lines > 0) {
            columns.push(("Refused", &refused));
        }
        let heading = columns.iter().map(|(heading, _)| (*heading).to_owned()).collect();
        self.table(heading, |it| columns.iter().map(|(_, cell)| cell(it)).collect())
    }

    fn cross_table(&self) -> Passage {
        let places = self.ranking().into_iter().map(|player| (player + 1).to_string());
        let heading = ["No.", "Player"].map(String::from).into_iter().chain(places).collect();
        self.table(heading, |player| {
            let against = |other: usize| match other == player {
                true => "-".to_owned(),
                false => self.points[player][other].to_string(),
            };
            let own = [(player + 1).to_string(), self.players[player].clone()];
            own.into_iter().chain(self.ranking().into_iter().map(against)).collect()
        })
    }

    fn ranking(&self) -> Vec<usize> {
        let mut players: Vec<usize> = (0..self.players.len()).collect();
        if self.schedule.is_round_robin() && !self.is_for_one() {
            players.sort_by(|&one, &other| self.elo[other].total_cmp(&self.elo[one]));
        }
        players
    }

    fn table(&self, heading: Vec<String>, row: impl Fn(usize) -> Vec<String>) -> Passage {
        let rows: Vec<_> =
            [heading].into_iter().chain(self.ranking().into_iter().map(row)).collect();
        verbatim(columns(&rows))
    }

    fn forfeits_of(&self, player: usize) -> Vec<Passage> {
        let mut shown: Vec<&Forfeited> = Vec::new();
        for game in self.forfeited.iter().filter(|game| game.player == player + 1) {
            let is_new = shown.iter().all(|earlier| earlier.why.reason != game.why.reason);
            shown.extend((is_new && shown.len() < MOST_REASONS_SHOWN).then_some(game));
        }
        if shown.is_empty() {
            return Vec::new();
        }
        let games = count(self.forfeits[player] as usize, "game");
        let mut said =
            vec!["".into(), format!("{} forfeited {games}.", self.players[player]).into()];
        for Forfeited { seed, seat, why, .. } in shown {
            said.extend(why.told(&format!("With seed {seed}, in seat {seat}")));
        }
        said
    }
}

fn verbatim(rows: Vec<String>) -> Passage {
    let words = rows.join("\n");
    Passage::picture(rows, words)
}
