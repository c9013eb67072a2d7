//! A round of puzzles: positions of Ur in which one move is clearly the best.

mod bank;
mod screen;
mod text;

use serde::{Deserialize, Serialize};

pub use self::bank::Puzzle;
use super::rules::{Move, Ur};
use super::{INFO, RULE_SET, keys};
use crate::engine::{
    Chance, Choices, Failure, Game, Outcome, Player, Refusal, Seat, Secrets, Turn, Viewer,
};
use crate::playable::{
    DailyRules, Info, Order, Par, Playable, PuzzleRequest, Ranking, Role, Seating, Setting, Values,
};
use crate::store::Home;

pub const ID: &str = "ur-puzzles";

/// Not a setting: the round's puzzles, pinned in the record.
const PINNED: &str = "puzzles";
/// A round runs from so far below the player's rating to as far above it.
const SPREAD: u16 = 150;

const COUNT: Setting = Setting {
    name: "count",
    label: "Puzzles",
    help: "How many puzzles make a round",
    values: Values::Number(1, 30),
    default: |_| "5",
    role: Role::Challenge,
};

#[derive(Clone)]
pub struct Round {
    puzzles: Vec<Puzzle>,
    right: Vec<bool>,
}

pub struct Setup {
    puzzles: Vec<Puzzle>,
    /// So many of the first are the player's own mistakes, come round again.
    own: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct View {
    /// The puzzle to be answered, or at the end the last.
    pub position: Ur,
    pub rating: u16,
    pub count: usize,
    /// For each that has been answered.
    pub right: Vec<bool>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Answered {
    pub position: Ur,
    pub played: String,
    /// Each move with its chance of winning, the best first.
    pub chances: Vec<(String, f32)>,
}

impl Answered {
    fn is_right(&self) -> bool {
        self.chances.first().is_some_and(|(best, _)| *best == self.played)
    }

    fn moves(&self) -> impl Iterator<Item = (Move, f32)> {
        self.chances.iter().filter_map(|(mv, chance)| Some((mv.parse().ok()?, *chance)))
    }
}

impl Round {
    fn current(&self) -> &Puzzle {
        &self.puzzles[self.right.len().min(self.puzzles.len() - 1)]
    }
}

impl Game for Round {
    type Move = Move;
    type View = View;
    type Event = Answered;
    type Setup = Setup;

    const SECRETS: Secrets = Secrets::FaceDown;

    #[cfg(test)]
    fn redeal_secrets(&mut self, _: Viewer, chance: &mut Chance) {
        for later in self.puzzles.iter_mut().skip(self.right.len() + 1) {
            *later = Puzzle::pick(later.game.rules, &[later.rating], |_| false, chance).remove(0);
        }
    }

    fn new(setup: &Setup, _seats: usize, _chance: &mut Chance) -> Self {
        Self { puzzles: setup.puzzles.clone(), right: Vec::new() }
    }

    /// It is won with more than half of them right.
    fn turn(&self) -> Turn {
        if self.right.len() < self.puzzles.len() {
            return Turn::of(Seat::FIRST);
        }
        let scores = self.scores();
        let is_won = 2 * scores[0] > self.puzzles.len() as i64;
        Turn::Over(Outcome { winners: is_won.then_some(Seat::FIRST).into_iter().collect(), scores })
    }

    fn scores(&self) -> Vec<i64> {
        vec![self.right.iter().copied().map(i64::from).sum()]
    }

    fn view(&self, _viewer: Viewer) -> View {
        let Puzzle { game, rating, .. } = self.current().clone();
        View { position: game, rating, count: self.puzzles.len(), right: self.right.clone() }
    }

    fn moves(view: &View) -> Vec<Move> {
        if view.right.len() < view.count { Ur::moves(&view.position) } else { Vec::new() }
    }

    fn play(&mut self, _: Seat, mv: Move, _: &mut Chance) -> Result<Vec<Answered>, Refusal> {
        let (position, answers) = (self.current().game.clone(), self.current().answers());
        if answers.iter().all(|(legal, _)| *legal != mv) {
            return Err(position.refusal(mv));
        }
        let chances = answers.into_iter().map(|(mv, chance)| (mv.to_string(), chance)).collect();
        let answered = Answered { position, played: mv.to_string(), chances };
        self.right.push(answered.is_right());
        Ok(vec![answered])
    }
}

impl Playable for Round {
    const INFO: &'static Info = &Info {
        id: ID,
        name: "Ur Puzzles",
        blurb: "One move is clearly the best. Which?",
        playing_time: "2-5 min",
        accent: INFO.accent,
        emblem: INFO.emblem,
        rules: "\
Each puzzle is a position from a game of Ur, with a throw to play. One move gives a chance of winning \
at least a point and a half better than any other, if both sides play perfectly from there. Find it.

The answer shows every move's chance. Your puzzle rating decides how hard the next round is. A \
mistake from one of your own games, or a puzzle that you got wrong, comes round again after three \
days, and once more a week after you have got it right.",
        seating: Seating::Alone,
        settings: &[RULE_SET, COUNT],
        commands: &[keys::MOVE, keys::ROLL, keys::STAY, keys::CHOOSE],
        ranking: Ranking { heading: "Right", order: Order::HighestFirst, time_breaks_ties: true, words: |it| format!("{it} right") },
        daily: DailyRules { setups: &[&[("count", "12")]], par: Par::Set(9), ..DailyRules::USUAL },
        is_puzzles: true,
        ..Info::USUAL
    };

    type Text = text::PuzzleText;
    type Screen = screen::PuzzleScreen;

    fn prepare(
        choices: &mut Choices,
        _: &[Player],
        chance: &mut Chance,
        _: &Home,
    ) -> Result<Setup, Failure> {
        let wishes = PuzzleRequest::take(choices);
        if choices.get(PINNED).is_empty() {
            let (rules, count): (_, u16) = (super::rules(choices), choices.parse(COUNT.name)?);
            let due = wishes.due.iter().filter_map(|line| line.parse::<Puzzle>().ok());
            let own: Vec<_> =
                due.filter(|it| it.game.rules == rules).take(count.div_ceil(2).into()).collect();
            let fresh = count - own.len() as u16;
            let rating =
                |nth: u16| wishes.rating.saturating_sub(SPREAD) + SPREAD * (2 * nth + 1) / fresh;
            let wanted: Vec<u16> = (0..fresh).map(rating).collect();
            choices.set("own", own.len().to_string());
            let all = own.into_iter().chain(Puzzle::pick(
                rules,
                &wanted,
                |it| wishes.has_seen(it),
                chance,
            ));
            choices.set(PINNED, all.map(|it| it.to_string()).collect::<Vec<_>>().join("\n"));
        }
        let puzzles =
            choices.get(PINNED).split('\n').map(str::parse).collect::<Result<_, Refusal>>()?;
        Ok(Setup { puzzles, own: choices.parse("own")? })
    }
}
