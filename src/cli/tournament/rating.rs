//! How sure a share of wins is, and Elo ratings.
//!
//! The games of one seed share their luck, and so do the players of one table. So the seed is the
//! unit: each margin comes from how much the seeds differ from one another.

use std::f64::consts::LN_10;

use super::tally::{SeedResult, Seeds};

/// So many standard errors either way give 95% confidence.
const Z: f64 = 1.96;
const ELO_IN_A_UNIT: f64 = 400.0 / LN_10;

type Matrix = Vec<Vec<f64>>;

/// Wilson's interval for a player's share of wins, with as many games as the seeds are worth.
/// `games` is how many the player has in each.
pub fn share_interval(seeds: &Seeds, player: usize, games: u64) -> [f64; 2] {
    let shares = || {
        seeds.iter().map(|(it, &times)| (f64::from(it.wins[player]) / games as f64, times as f64))
    };
    let count: f64 = shares().map(|(_, times)| times).sum();
    if count == 0.0 {
        return [0.0, 1.0];
    }
    let share = shares().map(|(share, times)| share * times).sum::<f64>() / count;
    let squares: f64 = shares().map(|(own, times)| (own - share).powi(2) * times).sum();
    // One more seed, of a single game, keeps a few that happen to agree from seeming certain.
    let of_one_game = share * (1.0 - share);
    let spread = (squares + of_one_game) / (count + 1.0);
    wilson_interval(share, if spread > 0.0 { count * of_one_game / spread } else { count })
}

/// This stays sensible for shares near 0 and 1.
fn wilson_interval(share: f64, games: f64) -> [f64; 2] {
    let reach = Z * (games * share * (1.0 - share) + Z * Z / 4.0).sqrt();
    [-reach, reach]
        .map(|side| ((games * share + Z * Z / 2.0 + side) / (games + Z * Z)).clamp(0.0, 1.0))
}

/// An Elo rating, and how far its 95% interval reaches either way.
#[derive(Clone, Copy)]
pub struct Rating {
    pub elo: f64,
    pub margin: f64,
}

/// What each has scored against each other, in all.
pub fn points(seeds: &Seeds, players: usize) -> Matrix {
    let total = |one, other| {
        seeds.iter().map(|(it, &times)| it.points(one, other) * times as f64).sum::<f64>() + 0.0
    };
    (0..players).map(|one| (0..players).map(|other| total(one, other)).collect()).collect()
}

/// The ratings, with a mean of 0, that make these points likeliest (the Bradley-Terry model, by
/// Newton's method). Each pair is given one drawn game, so that a clean sweep has a finite rating.
pub fn ratings(seeds: &Seeds, players: usize) -> Vec<Rating> {
    const STEPS: usize = 100;
    let (points, mut strengths) = (points(seeds, players), vec![0.0; players]);
    let with_draws = |one: usize, other: usize| points[one][other] + 0.5;
    for _ in 0..STEPS {
        let steps = times(&covariance(with_draws, &strengths), &slope(with_draws, &strengths));
        // A long step could overshoot.
        let longest = steps.iter().fold(1.0, |longest, step| step.abs().max(longest));
        strengths.iter_mut().zip(steps).for_each(|(strength, step)| *strength += step / longest);
    }
    // Each seed pulls the ratings its own way, and the squares of those pulls add up to their variance.
    let covariance = covariance(with_draws, &strengths);
    let pull = |seed: &SeedResult| {
        times(&covariance, &slope(|one, other| seed.points(one, other), &strengths))
    };
    let pulls = seeds.iter().map(|(seed, &times)| (pull(seed), times as f64));
    let pulls: Vec<_> =
        pulls.chain([(times(&covariance, &slope(|_, _| 0.5, &strengths)), 1.0)]).collect();
    let count = seeds.values().sum::<u64>() as f64;
    let rating = |player: usize| {
        let seen: f64 = pulls.iter().map(|(pull, times)| pull[player].powi(2) * times).sum();
        // As for a share, one seed's worth of the textbook variance is mixed in.
        let variance = seen + covariance[player][player].max(0.0) / (count + 1.0);
        Rating {
            elo: strengths[player] * ELO_IN_A_UNIT,
            margin: Z * variance.sqrt() * ELO_IN_A_UNIT,
        }
    };
    (0..players).map(rating).collect()
}

fn chance_to_win(strengths: &[f64], one: usize, other: usize) -> f64 {
    1.0 / (1.0 + (strengths[other] - strengths[one]).exp())
}

/// By player, the points that were scored beyond those that the strengths lead one to expect.
fn slope(points: impl Fn(usize, usize) -> f64, strengths: &[f64]) -> Vec<f64> {
    let beyond = |one, other| {
        points(one, other)
            - (points(one, other) + points(other, one)) * chance_to_win(strengths, one, other)
    };
    (0..strengths.len())
        .map(|one| (0..strengths.len()).map(|other| beyond(one, other)).sum())
        .collect()
}

/// That of the strengths about their mean, were every point independent.
fn covariance(points: impl Fn(usize, usize) -> f64, strengths: &[f64]) -> Matrix {
    let size = strengths.len();
    // Only differences matter, so the information has no inverse until this pins the mean.
    let pin = 1.0 / size as f64;
    let mut information = vec![vec![pin; size]; size];
    for (one, other) in (0..size).flat_map(|one| (0..size).map(move |other| (one, other))) {
        let chance = chance_to_win(strengths, one, other);
        let weight = (points(one, other) + points(other, one)) * chance * (1.0 - chance);
        information[one][one] += weight;
        information[one][other] -= weight;
    }
    let mut covariance = inverse(information);
    covariance.iter_mut().flatten().for_each(|entry| *entry -= pin);
    covariance
}

fn times(matrix: &Matrix, column: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| row.iter().zip(column).map(|(a, b)| a * b).sum()).collect()
}

/// Gauss-Jordan in place, which needs no pivoting for a positive definite matrix.
fn inverse(mut matrix: Matrix) -> Matrix {
    for step in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[step][step], 1.0);
        matrix[step].iter_mut().for_each(|entry| *entry /= pivot);
        let own = matrix[step].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|(index, _)| *index != step) {
            let factor = std::mem::take(&mut row[step]);
            row.iter_mut().zip(&own).for_each(|(entry, own)| *entry -= factor * own);
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Seeds of two players, by the games that each won in them.
    fn seeds(counts: &[([u32; 2], u64)]) -> Seeds {
        let seed = |wins: [u32; 2]| SeedResult {
            wins: wins.into(),
            half_points: vec![0, 2 * wins[0], 2 * wins[1], 0],
        };
        counts.iter().map(|&(wins, times)| (seed(wins), times)).collect()
    }

    fn percent(counts: &[([u32; 2], u64)], games: u64) -> [f64; 2] {
        share_interval(&seeds(counts), 0, games).map(|share| (share * 1000.0).round() / 10.0)
    }

    fn first_rating(counts: &[([u32; 2], u64)]) -> (f64, f64) {
        let first = ratings(&seeds(counts), 2)[0];
        (first.elo.round(), first.margin.round())
    }

    #[test]
    fn with_one_game_a_seed_the_interval_is_the_textbooks() {
        assert_eq!(percent(&[([1, 0], 50), ([0, 1], 50)], 1), [40.4, 59.6]);
        assert_eq!(percent(&[([0, 1], 10)], 1), [0.0, 27.8]);
    }

    #[test]
    fn a_game_that_is_played_ten_times_over_tells_no_more_than_once() {
        assert_eq!(percent(&[([10, 0], 50), ([0, 10], 50)], 10), [40.4, 59.6]);
        // The standard error is 0.2 in log-odds, and each rating has half: 1.96 * 0.1 * 173.7 = 34.
        assert_eq!(first_rating(&[([10, 0], 50), ([0, 10], 50)]), (0.0, 34.0));
    }

    #[test]
    fn odds_of_ten_to_one_are_400_points() {
        // The standard error is sqrt(1/10,000 + 1/1,000) in log-odds: 1.96 * 0.0332 * 173.7 / 2 = 6.
        assert_eq!(first_rating(&[([1, 0], 10_000), ([0, 1], 1000)]), (200.0, 6.0));
    }

    #[test]
    fn a_clean_sweep_has_a_finite_rating_and_a_wide_margin() {
        // 1,000,000.5 to 0.5 is 400 * log10(2,000,001) = 2,520 points.
        let (elo, margin) = first_rating(&[([1, 0], 1_000_000)]);
        assert!(elo == 1260.0 && margin > 150.0, "{elo} {margin}");
    }
}
