//! The ways in which people place fleets, and how likely each makes a berth.

use std::array;
use std::ops::{Add, Mul};
use std::sync::LazyLock;

use crate::engine::Direction::{self, Down, Left, Right, Up};
use crate::games::sabre::evidence::Candidate;
use crate::games::sabre::sea::{Berth, Heading, SIDE, Waters};
use crate::games::sabre::ship::{Hull, SHIPS};

/// Where somebody likes to put a ship. A number is the share of that liking left after each step
/// away from the favourite place.
#[derive(Clone, Copy)]
enum Taste {
    Anywhere,
    Rim(f32),
    /// At least one end on the border.
    Ashore,
    /// Wholly within this many cells of the edge.
    Band(usize),
    Centre(f32),
    Corners(f32),
    Corner(Direction, Direction),
    Side(Direction),
    Half(Direction),
    Pointing(Heading),
}

/// How much somebody likes two ships to share a side, share a corner, be one cell apart, or be
/// further apart than that.
type Spacing = [f32; 4];

const CARELESS: Spacing = [1.0, 1.0, 1.0, 1.0];
const TOUCHING: Spacing = [6.0, 1.5, 1.0, 1.0];
const APART: Spacing = [0.02, 0.3, 1.0, 1.0];
const SPREAD: Spacing = [0.02, 0.03, 0.15, 1.0];

/// The liking for a berth that breaks a firm habit. Above zero, so one stray ship can't refute it.
const STRAY: f32 = 0.01;

const COUNT: usize = 28;

/// Each habit, after its weight before the first shot. Having none weighs 93%: suspicion costs
/// shots against a random fleet, and a real habit shows itself soon enough.
const HABITS: [(f32, Taste, Spacing); COUNT] = [
    (600.0, Taste::Anywhere, CARELESS),
    (5.0, Taste::Anywhere, TOUCHING),
    (5.0, Taste::Anywhere, APART),
    (3.0, Taste::Rim(0.85), SPREAD),
    (4.0, Taste::Rim(0.55), CARELESS),
    (2.0, Taste::Rim(0.55), APART),
    (2.0, Taste::Rim(0.25), CARELESS),
    (7.0, Taste::Ashore, CARELESS),
    (3.0, Taste::Band(1), CARELESS),
    (3.0, Taste::Band(2), CARELESS),
    (1.0, Taste::Centre(0.4), CARELESS),
    (2.0, Taste::Corners(0.65), CARELESS),
    (2.0, Taste::Corners(0.4), CARELESS),
    (1.0, Taste::Corners(0.6), SPREAD),
    (0.25, Taste::Corner(Up, Left), CARELESS),
    (0.25, Taste::Corner(Up, Right), CARELESS),
    (0.25, Taste::Corner(Down, Left), CARELESS),
    (0.25, Taste::Corner(Down, Right), CARELESS),
    (1.0, Taste::Side(Up), CARELESS),
    (1.0, Taste::Side(Down), CARELESS),
    (1.0, Taste::Side(Left), CARELESS),
    (1.0, Taste::Side(Right), CARELESS),
    (0.5, Taste::Half(Up), CARELESS),
    (0.5, Taste::Half(Down), CARELESS),
    (0.5, Taste::Half(Left), CARELESS),
    (0.5, Taste::Half(Right), CARELESS),
    (1.0, Taste::Pointing(Heading::Across), CARELESS),
    (1.0, Taste::Pointing(Heading::Down), CARELESS),
];

impl Taste {
    fn liking(self, berth: &Berth) -> f32 {
        let spots = || berth.waters.spots();
        let firmly = |kept| if kept { 1.0 } else { STRAY };
        let fading = |share: f32, steps: &dyn Fn(usize) -> usize| {
            let at = |spot| (0..steps(spot)).fold(1.0, |liking, _| liking * share);
            spots().map(at).sum::<f32>()
        };
        let inset = |spot| depth(spot, [Up, Down, Left, Right]);
        match self {
            Self::Anywhere => 1.0,
            Self::Rim(share) => fading(share, &inset),
            Self::Ashore => firmly(spots().any(|spot| inset(spot) == 0)),
            Self::Band(width) => firmly(spots().all(|spot| inset(spot) < width)),
            Self::Centre(share) => fading(share, &|spot| SIDE / 2 - inset(spot)),
            Self::Corners(share) => {
                fading(share, &|spot| depth(spot, [Up, Down]) + depth(spot, [Left, Right]))
            }
            Self::Corner(one, other) => {
                fading(0.65, &|spot| depth(spot, [one]) + depth(spot, [other]))
            }
            Self::Side(side) => fading(0.65, &|spot| depth(spot, [side])),
            Self::Half(side) => firmly(spots().all(|spot| depth(spot, [side]) < SIDE / 2)),
            Self::Pointing(heading) => firmly(berth.heading == heading).sqrt(),
        }
    }
}

/// How many cells lie between a spot and the nearest of these edges.
fn depth<const N: usize>(spot: usize, edges: [Direction; N]) -> usize {
    let from = |edge| match edge {
        Up => spot / SIDE,
        Down => SIDE - 1 - spot / SIDE,
        Left => spot % SIDE,
        Right => SIDE - 1 - spot % SIDE,
    };
    edges.into_iter().map(from).min().unwrap_or(0)
}

/// A number for each habit. Working on all of them at once lets the compiler use vector registers.
#[derive(Clone, Copy)]
pub struct ByHabit([f32; COUNT]);

impl ByHabit {
    pub const ZERO: Self = Self([0.0; COUNT]);

    pub fn total(self) -> f32 {
        self.0.iter().sum()
    }

    /// Division, where nothing divided by nothing is nothing.
    pub fn per(self, whole: Self) -> Self {
        Self(array::from_fn(|habit| self.0[habit] / whole.0[habit].max(f32::MIN_POSITIVE)))
    }
}

impl Add for ByHabit {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(array::from_fn(|habit| self.0[habit] + other.0[habit]))
    }
}

impl Mul for ByHabit {
    type Output = Self;
    fn mul(self, other: Self) -> Self {
        Self(array::from_fn(|habit| self.0[habit] * other.0[habit]))
    }
}

/// The three rings of water round some cells, as [`Spacing`] counts them.
pub struct Rings([Waters; 3]);

impl Rings {
    pub fn round(waters: Waters) -> Self {
        let surround = waters.with_surround();
        Self([waters.with_sides(), surround, surround.with_surround()])
    }

    fn nearest(&self, waters: Waters) -> usize {
        self.0.iter().filter(|ring| !ring.meets(waters)).count()
    }
}

/// The habits, worked out for every berth.
pub struct Habits {
    /// By ship and berth, the chance that a lone ship lies there.
    berths: [Vec<ByHabit>; SHIPS],
    spacing: [ByHabit; 4],
    /// By the number of ships whose berths are given.
    priors: [ByHabit; SHIPS + 1],
}

impl Habits {
    pub fn get() -> &'static Self {
        static WORKED_OUT: LazyLock<Habits> = LazyLock::new(Habits::new);
        &WORKED_OUT
    }

    fn new() -> Self {
        let berths = Hull::ALL.map(|ship| {
            let liking = |berth| ByHabit(HABITS.map(|(_, taste, _)| taste.liking(berth)));
            let likings: Vec<_> = ship.berths().iter().map(liking).collect();
            let whole = likings.iter().fold(ByHabit::ZERO, |sum, &liking| sum + liking);
            likings.into_iter().map(|liking| liking.per(whole)).collect()
        });
        let spacing = array::from_fn(|ring| ByHabit(HABITS.map(|(_, _, spacing)| spacing[ring])));
        let priors = [ByHabit(HABITS.map(|(weight, _, _)| weight)); SHIPS + 1];
        let mut habits = Self { berths, spacing, priors };

        // A pair of ships is weighed once either is placed. Dividing by the weight of an average
        // pair keeps a habit from gaining or losing merely because its ships crowd each other.
        let average = habits.average_pair(Hull::ALL[1], Hull::ALL[2]);
        for placed in 1..=SHIPS {
            let new_pairs = placed..SHIPS;
            habits.priors[placed] =
                new_pairs.fold(habits.priors[placed - 1], |p, _| p.per(average));
        }
        habits
    }

    fn average_pair(&self, one: Hull, other: Hull) -> ByHabit {
        let of = |ship: Hull| ship.berths().iter().zip(&self.berths[ship.index()]);
        of(one).fold(ByHabit::ZERO, |sum, (berth, &chance)| {
            let rings = Rings::round(berth.waters);
            let clear = of(other).filter(|(second, _)| !second.waters.meets(berth.waters));
            clear
                .fold(sum, |sum, (second, &also)| sum + chance * also * self.beside(&rings, second))
        })
    }

    /// Where the weight of an explanation that places this many ships starts from.
    pub fn prior(&self, placed: usize) -> ByHabit {
        self.priors[placed]
    }

    pub fn lying(&self, candidate: &Candidate) -> ByHabit {
        self.berths[candidate.ship.index()][candidate.index]
    }

    /// The liking for a berth's distance from whatever is inside the rings.
    pub fn beside(&self, rings: &Rings, berth: &Berth) -> ByHabit {
        self.spacing[rings.nearest(berth.waters)]
    }
}
