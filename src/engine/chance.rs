//! Randomness that never changes: a seed means the same game in every version, on every machine.
//!
//! Only the raw ChaCha8 stream comes from `rand`. Its ranges and shuffles have changed between
//! releases, so ours are written here and pinned by tests.

use std::fmt;
use std::str::FromStr;

use rand::rngs::{ChaCha8Rng, SysRng};
use rand::{Rng, SeedableRng, TryRng};

use super::{Failure, Refusal, Seat};

/// From the operating system, for what must not be guessed.
pub fn secret_bytes<const COUNT: usize>() -> Result<[u8; COUNT], Failure> {
    let mut bytes = [0; COUNT];
    let unavailable = |error| Failure::Failed(format!("No random numbers to be had: {error}."));
    SysRng.try_fill_bytes(&mut bytes).map_err(unavailable)?;
    Ok(bytes)
}

/// The number from which all of a game's luck comes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Seed(pub u64);

impl Seed {
    /// Seeds of local games stay below this, to be short enough to pass on to a friend.
    const SHORT: u64 = 1_000_000_000;

    /// All 64 bits from the operating system, for a game whose seed must not be guessed.
    pub fn secret() -> Result<Self, Failure> {
        secret_bytes().map(u64::from_le_bytes).map(Self)
    }

    pub fn fresh() -> Result<Self, Failure> {
        Ok(Self(Self::secret()?.0 % Self::SHORT))
    }

    /// The seed of the game after this one.
    pub fn next(self) -> Self {
        Self(Chance::new(self, Stream::NextGame).bits() % Self::SHORT)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Seed {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let wrong = |_| Refusal::new(format!("A seed is a whole number from 0 to {}.", u64::MAX));
        text.trim().parse().map(Self).map_err(wrong)
    }
}

super::text::stored_as_text!(Seed);

/// What random numbers are wanted for. Each use has a stream of its own, so that none disturbs
/// or reveals another, and a table need keep no generator between moves.
#[derive(Clone, Copy, Debug)]
pub enum Stream {
    Setup,
    Deal,
    NextGame,
    /// The move with this many before it.
    Move(usize),
    /// A computer's choice, when this many moves have been made.
    Bot(Seat, usize),
}

impl Stream {
    fn number(self) -> u64 {
        let (purpose, count) = match self {
            Self::Setup => (0, 0),
            Self::Deal => (1, 0),
            Self::NextGame => (2, 0),
            Self::Move(count) => (3, count),
            Self::Bot(seat, count) => (4 + seat.index() as u64, count),
        };
        purpose << 56 | count as u64
    }
}

/// One stream of a seed's random numbers.
pub struct Chance(ChaCha8Rng);

impl Chance {
    pub fn new(seed: Seed, stream: Stream) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.0.to_le_bytes());
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream.number());
        Self(generator)
    }

    /// A stream for tests and benchmarks, which have no table.
    pub fn seeded(seed: u64) -> Self {
        Self::new(Seed(seed), Stream::Setup)
    }

    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number in `0..bound`, or 0 if there is none. The bias is `bound` in 2⁶⁴.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.bits()) * bound as u128) >> 64) as usize
    }

    pub fn coin(&mut self) -> bool {
        self.below(2) == 1
    }

    /// A number in `0.0..1.0`.
    pub fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The published ChaCha8 test vector for an all-zero key and nonce.
    const KEYSTREAM: [u64; 3] = [0x3e00ef2f895f40d6, 0x7f5bb8e81f09a5a1, 0x2c840ec3ce9a7f3b];

    #[test]
    fn seed_zero_is_the_published_keystream() {
        let mut chance = Chance::seeded(0);
        assert_eq!(KEYSTREAM.map(|_| chance.bits().swap_bytes()), KEYSTREAM);
    }

    #[test]
    fn ranges_and_shuffles_follow_from_the_keystream() {
        // Read as fractions of 2⁶⁴, the little-endian words are 0.8369, 0.6314 and 0.2324.
        let mut chance = Chance::seeded(0);
        assert_eq!([100, 1000, 10].map(|bound| chance.below(bound)), [83, 631, 2]);

        // So the swaps are 3 with 3, 2 with 1, and 1 with 0.
        let mut letters = ['a', 'b', 'c', 'd'];
        Chance::seeded(0).shuffle(&mut letters);
        assert_eq!(letters, ['c', 'a', 'b', 'd']);
    }

    #[test]
    fn every_use_has_its_own_stream() {
        let streams = [
            Stream::Setup,
            Stream::Deal,
            Stream::NextGame,
            Stream::Move(0),
            Stream::Move(1),
            Stream::Bot(Seat::FIRST, 1),
            Stream::Bot(Seat::SECOND, 1),
        ];
        let firsts = streams.map(|stream| Chance::new(Seed(7), stream).bits());
        assert_eq!(std::collections::BTreeSet::from(firsts).len(), streams.len());
    }
}
