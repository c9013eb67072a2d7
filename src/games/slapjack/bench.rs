//! How long games last and how even a match is, with simulated people.

use std::time::Duration;

use super::moves::{Millis, Move};
use super::rules::Slapjack;
use super::setup::{SETTINGS, Setup};
use super::{bot, timing};
use crate::cabinet::setting;
use crate::engine::meter::percentile;
use crate::engine::{Chance, Failure, Game, Player, Seat};

const GAMES: u64 = 2000;

/// A person's median time for their first few good slaps, how many those are, and the median after.
#[derive(Clone, Copy)]
pub struct Habit(pub f64, pub usize, pub f64);

impl Habit {
    pub const fn steady(median: f64) -> Self {
        Self(median, 0, median)
    }

    /// Log-normal, with two in three times within 20% of the median.
    fn time(self, slaps: usize, chance: &mut Chance) -> Millis {
        let normal = (0..12).map(|_| chance.fraction()).sum::<f64>() - 6.0;
        Millis((if slaps < self.1 { self.0 } else { self.2 } * (0.2 * normal).exp()) as u32)
    }
}

/// The first seat's share of the wins, and each game's length at a terminal.
pub fn simulate(
    flags: &[(&str, &str)],
    players: &str,
    habits: &[Habit],
    games: u64,
) -> Result<(f64, Vec<Duration>), Failure> {
    let mut setup = Setup::of(&setting::resolve(SETTINGS, &flags.iter().copied().collect())?)?;
    setup.players = players.split(',').map(str::parse).collect::<Result<_, _>>()?;
    let played = (0..games).map(|seed| play(&setup, habits, &mut Chance::seeded(seed)));
    let (shares, lengths): (Vec<f64>, Vec<Duration>) = played.collect::<Result<_, _>>()?;
    Ok((shares.iter().sum::<f64>() / games as f64, lengths))
}

fn play(setup: &Setup, habits: &[Habit], chance: &mut Chance) -> Result<(f64, Duration), Failure> {
    let (mut game, mut length, mut slaps) =
        (Slapjack::new(setup, setup.players.len(), chance), Duration::ZERO, 0);
    while let Some(opening) = timing::deadline(&game) {
        let (view, mut seats) = (game.view(Seat::FIRST), game.turn().seats().to_vec());
        let is_good = view.shows(&setup.patterns).is_some();
        seats.sort_by_key(|&seat| setup.is_person(seat));
        let mut stays = opening.after;
        for seat in seats {
            stays = timing::deadline(&game).map_or(stays, |deadline| deadline.after);
            let answer = match setup.players[seat.index()] {
                Player::Computer(level) => bot::answer(setup, level, seat, &view, chance),
                Player::Human | Player::Program => {
                    let time = habits[seat.index() % habits.len()].time(slaps, chance);
                    if is_good && time.duration() < stays {
                        Move::Slap(Some(time))
                    } else {
                        Move::Pass
                    }
                }
            };
            game.play(seat, answer, chance)?;
        }
        length += opening.lead + stays;
        slaps += usize::from(is_good);
    }
    let winners = game.turn().outcome().map(|outcome| outcome.winners.clone()).unwrap_or_default();
    Ok((f64::from(winners.contains(&Seat::FIRST)) / winners.len() as f64, length))
}

pub fn run() -> Result<(), Failure> {
    println!("Seconds a game, median and 95th percentile, with people of 385 ms");
    for (rules, even) in [
        ("house", "off"),
        ("house", "on"),
        ("classic", "off"),
        ("ratscrew", "off"),
        ("ratscrew", "on"),
    ] {
        let tables = [
            "human,hard",
            "human,human",
            "human,human,easy,normal",
            "human,human,human,human,hard,hard",
        ];
        for players in tables.into_iter().take(if rules == "house" { 2 } else { 4 }) {
            let (_, lengths) = simulate(
                &[("rules", rules), ("even", even)],
                players,
                &[Habit::steady(385.0)],
                GAMES,
            )?;
            let [median, most] = [0.5, 0.95].map(|share| percentile(&lengths, share) / 1000.0);
            println!("  {rules}, even {even}, {players}: {median:.0}, {most:.0}");
        }
    }
    println!("The person's share of even matches");
    for rules in ["house", "classic", "ratscrew"] {
        let share = |players, habits: &[Habit]| {
            simulate(&[("rules", rules), ("even", "on")], players, habits, GAMES)
                .map(|(share, _)| 100.0 * share)
        };
        let steady = [300.0, 450.0, 700.0].map(Habit::steady);
        for habit @ Habit(first, slaps, then) in
            steady.into_iter().chain([Habit(450.0, 2, 360.0), Habit(900.0, 3, 450.0)])
        {
            println!(
                "  {rules}, {first} ms for {slaps} slaps and then {then}: {:.0}%",
                share("human,normal", &[habit])?
            );
        }
        println!(
            "  {rules}, 700 ms against a person of 300: {:.0}%",
            share("human,human", &[steady[2], steady[0]])?
        );
    }
    Ok(())
}
