//! What `benches/` measures. Nothing here is promised to anybody.

pub use crate::engine::{Chance, Failure, Game, Level, Player, Progress, Seat, Viewer};
pub use crate::net::cipher;
pub use crate::playable::setting::resolve;
pub use crate::store::Home;

pub mod skill {
    pub use crate::arcade::daily::{Daily, par_of};
    pub use crate::catalog::find;
    pub use crate::driver::Driver;
    pub use crate::engine::{Record, Runner, Seed};
}

pub mod jacques {
    pub use crate::games::jacques::author::MOST_ENTRIES;
    pub use crate::games::jacques::author::check::{Extent, check};
    pub use crate::games::jacques::story::Source;
}

pub mod pegs {
    pub use crate::games::pegs::board::{Board, Holes};
    pub use crate::games::pegs::classics::CLASSICS;
    pub use crate::games::pegs::fewest::Census;
    pub use crate::games::pegs::rules::Pegs;
    pub use crate::games::pegs::solver::successors::Successors;
    pub use crate::games::pegs::solver::symmetry::Symmetries;
    pub use crate::games::pegs::solver::{Effort, Verdict};
    pub use crate::games::pegs::{puzzles, random, setup, solver};
}

pub mod sabre {
    pub use crate::games::sabre::bot::{Gunnery, aim};
    pub use crate::games::sabre::fleet::{Fleet, Placement};
    pub use crate::games::sabre::sea::{SIDE, Waters};
    pub use crate::games::sabre::ship::{Navy, Ship};
    pub use crate::games::sabre::shot::{Shot, afloat};
}

pub mod slapjack {
    pub use crate::games::slapjack::Slapjack;
    pub use crate::games::slapjack::bot::answer;
    pub use crate::games::slapjack::moves::{Millis, Move};
    pub use crate::games::slapjack::setup::{SETTINGS, Setup};
    pub use crate::games::slapjack::timing::deadline;
}

pub mod ur {
    pub use crate::games::ur::bot::choose;
    pub use crate::games::ur::cache::Cache;
    pub use crate::games::ur::position::{Juncture, MAX_PIECES, Variant};
    pub use crate::games::ur::puzzle::Puzzle;
    pub use crate::games::ur::review::Review;
    pub use crate::games::ur::rule_set::Rules;
    pub use crate::games::ur::rules::{Both, Event, SEATS, Ur};
    pub use crate::games::ur::solver::Solution;
    pub use crate::games::ur::solver::plain::Plain;
}

pub mod solitaire {
    pub use crate::games::solitaire::Solitaire;
    pub use crate::games::solitaire::deal::DealNumber;
    pub use crate::games::solitaire::game::Position;
    pub use crate::games::solitaire::rules::Rules;
    pub use crate::games::solitaire::solver::{FULL_BUDGET, Verdict, solve};
}
