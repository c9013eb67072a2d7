//! A sequential test of whether the first of two players is the better: it stops when it knows.
//!
//! It is the generalised sequential probability ratio test over pairs of swapped games, each of
//! which scores 0, ¼, ½, ¾ or 1. Either mistake is made about one time in twenty.

use std::str::FromStr;

use serde::Serialize;

use crate::engine::Refusal;

/// The log of 19, which is 0.95 over 0.05.
pub const BOUND: f64 = 2.944_438_979;
/// A score that hasn't come up is taken to have, this often, so that every mean is possible.
const UNSEEN: f64 = 1e-3;
const WIDEST_ELO: f64 = 1000.0;

/// The two differences in Elo that are to be told apart.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Sprt {
    pub low: f64,
    pub high: f64,
}

/// How many pairs have scored 0, ¼, ½, ¾ and 1 for the first player.
pub type Pairs = [u64; 5];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Better,
    NotBetter,
    Undecided,
}

impl FromStr for Sprt {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let elo = |part: &str| part.trim().parse::<f64>().ok().filter(|it| it.abs() <= WIDEST_ELO);
        match text.split_once(',').map(|(low, high)| (elo(low), elo(high))) {
            Some((Some(low), Some(high))) if low < high => Ok(Self { low, high }),
            _ => Err(Refusal::new(
                "Give two differences in Elo up to 1000, the lower first, as in 0,20.",
            )),
        }
    }
}

impl Sprt {
    /// The log of how much likelier these pairs are with the high difference than with the low.
    pub fn evidence(self, pairs: Pairs) -> f64 {
        let counts = pairs.map(|count| (count as f64).max(UNSEEN));
        misfit(counts, self.low) - misfit(counts, self.high)
    }

    pub fn verdict(self, pairs: Pairs) -> Verdict {
        match self.evidence(pairs) {
            BOUND.. => Verdict::Better,
            evidence if evidence <= -BOUND => Verdict::NotBetter,
            _ => Verdict::Undecided,
        }
    }
}

/// How much log-likelihood is lost by holding the mean score to that of this difference.
fn misfit(counts: [f64; 5], elo: f64) -> f64 {
    let mean = 1.0 / (1.0 + 10_f64.powf(-elo / 400.0));
    let terms = || {
        counts.iter().zip(0_u8..).map(|(count, quarters)| (count, f64::from(quarters) / 4.0 - mean))
    };
    // The likeliest chances with that mean are the shares seen, each over 1 + tilt × its distance.
    let (mut least, mut most) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..50 {
        let tilt = f64::midpoint(least, most);
        let excess: f64 =
            terms().map(|(count, distance)| count * distance / (1.0 + tilt * distance)).sum();
        *if excess > 0.0 { &mut least } else { &mut most } = tilt;
    }
    let tilt = f64::midpoint(least, most);
    terms().map(|(count, distance)| count * (tilt * distance).ln_1p()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Chance;

    /// Of 400 tests of a player who wins each game with this chance, the share that say "better".
    /// With `luck`, that many pairs are decided by the seat alone.
    fn said_better(chance_to_win: f64, luck: f64, chance: &mut Chance) -> f64 {
        let (sprt, skilled) =
            (Sprt { low: 0.0, high: 70.0 }, 0.5 + (chance_to_win - 0.5) / (1.0 - luck));
        let mut is_better = || {
            let mut pairs = Pairs::default();
            while sprt.verdict(pairs) == Verdict::Undecided {
                let wins = (0..2).filter(|_| chance.fraction() < skilled).count();
                pairs[if chance.fraction() < luck { 2 } else { 2 * wins }] += 1;
            }
            sprt.verdict(pairs) == Verdict::Better
        };
        (0..400).filter(|_| is_better()).count() as f64 / 400.0
    }

    #[test]
    fn either_mistake_is_made_about_one_time_in_twenty() {
        // 70 Elo is a chance of 0.6. With 400 tests, 5% is measured to within about 2.2%.
        let chance = &mut Chance::seeded(1);
        for luck in [0.0, 0.6] {
            let mistakes = [said_better(0.5, luck, chance), 1.0 - said_better(0.6, luck, chance)];
            assert!(mistakes.iter().all(|share| (0.015..0.075).contains(share)), "{mistakes:?}");
        }
    }

    #[test]
    fn with_only_whole_wins_and_losses_it_is_walds_test() {
        // 400 Elo is a chance of 10 in 11, against a half.
        let wald = 30.0 * (20.0_f64 / 11.0).ln() + 10.0 * (2.0_f64 / 11.0).ln();
        let evidence = Sprt { low: 0.0, high: 400.0 }.evidence([10, 0, 0, 0, 30]);
        assert!((evidence - wald).abs() < 0.02, "{evidence} {wald}");
    }
}
