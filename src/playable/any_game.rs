//! A whole game as one value, which is what the catalog lists.

use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;

use super::presenter::TypedPresenter;
use super::referee::TypedReferee;
use super::{
    Audience, Collection, Command, Info, Playable, Presenter, Referee, Role, Screen, Update,
    command, setting,
};
use crate::art::Canvas;
use crate::engine::{
    Aid, Chance, Choices, Failure, Level, Misfit, Player, Record, Refusal, Secrets, Stream, Task,
    Undo,
};
use crate::store::Home;

type Prepare = fn(&'static AnyGame, &mut Record, &Home) -> Result<Arc<dyn PreparedGame>, Failure>;

/// The key under which a setup carries a game's rule file.
pub const RULE_FILE: &str = "rule-file";

/// One of the arcade's games, whichever its type.
#[derive(Clone)]
pub struct AnyGame {
    pub info: &'static Info,
    /// Its rules without their comments, if it comes from a file.
    pub rule_file: Option<&'static str>,
    pub secrets: Secrets,
    pub undo: Undo,
    pub is_adventure: bool,
    pub is_race: bool,
    /// See [`super::Race::even_match`].
    pub even_match: Option<&'static str>,
    /// See [`super::LongSolve`].
    pub solving_level: Option<Level>,
    pub lessons: usize,
    pub draw_lesson: fn(usize, &Choices, &mut Canvas, Rect),
    pub demonstrations: fn() -> Vec<Duration>,
    pub draw_demonstration: fn(usize, Duration, &mut Canvas, Rect),
    pub draw_preview: fn(&Choices, &Home, &mut Canvas, Rect),
    /// Each trophy's name, and how it is won.
    pub trophies: fn() -> Vec<(&'static str, &'static str)>,
    pub collections: fn(&Home) -> Vec<Collection>,
    prepare: Prepare,
}

impl AnyGame {
    pub const fn of<G: Playable>() -> Self {
        Self {
            info: G::INFO,
            rule_file: None,
            secrets: G::SECRETS,
            undo: G::UNDO,
            is_adventure: G::ADVENTURE.is_some(),
            is_race: G::RACE.is_some(),
            even_match: if let Some(race) = G::RACE { Some(race.even_match) } else { None },
            solving_level: if let Some(solve) = G::LONG_SOLVE { Some(solve.level) } else { None },
            lessons: G::Screen::LESSONS,
            draw_lesson: G::Screen::draw_lesson,
            demonstrations: G::Screen::demonstrations,
            draw_demonstration: G::Screen::draw_demonstration,
            draw_preview: G::Screen::draw_preview,
            trophies: || G::REWARDS.trophies.iter().map(|it| (it.name, it.how)).collect(),
            collections: G::REWARDS.collections,
            prepare: |game, record, home| {
                let mut chance = Chance::new(record.seed, Stream::Setup);
                let setup = G::prepare(&mut record.setup, &record.players, &mut chance, home)?;
                Ok(Arc::new(Prepared::<G> { game, setup: Arc::new(setup) }))
            },
        }
    }

    /// Checks a record's players and setup, completes the setup, and reads any file it names.
    pub fn prepare(
        &'static self,
        record: &mut Record,
        home: &Home,
    ) -> Result<Arc<dyn PreparedGame>, Failure> {
        record.setup = self.with_rules(setting::resolve(self.info.settings, &record.setup)?);
        self.info.check_players(&record.players, &record.setup)?;
        if self.is_in_test_mode(&record.setup) {
            record.aids.insert(Aid::TestMode);
        }
        (self.prepare)(self, record, home)
    }

    /// A setup carries the rule file, so that records and friends need no copy of it.
    pub fn with_rules(&self, mut choices: Choices) -> Choices {
        if let Some(rules) = self.rule_file {
            choices.set(RULE_FILE, rules);
        }
        choices
    }

    /// All of a setup that holds for the next game too.
    pub fn lasting(&self, choices: &Choices) -> Choices {
        self.with_rules(setting::declared(self.info.settings, choices))
    }

    /// Whether one of these players must solve the game first.
    pub fn needs_solving(&self, players: &[Player]) -> bool {
        self.solving_level.is_some_and(|level| players.contains(&Player::Computer(level)))
    }

    pub fn is_in_test_mode(&self, choices: &Choices) -> bool {
        let mut settings = self.info.settings.iter();
        settings.any(|setting| setting.role == Role::TestMode && choices.is_on(setting.name))
    }

    /// The game's own commands, and then the shared ones that it hasn't worded for itself.
    pub fn commands(&self) -> Vec<Command> {
        let own = self.info.commands;
        let applies = |shared: &Command| match *shared {
            command::UNDO | command::REDO if self.undo == Undo::Never => false,
            _ => shared.typed.is_empty() || own.iter().all(|own| own.typed != shared.typed),
        };
        let shared = command::SHARED.into_iter().filter(applies);
        own.iter().copied().chain(shared).collect()
    }
}

/// A game with its setup prepared.
pub trait PreparedGame: Send + Sync {
    fn game(&self) -> &'static AnyGame;
    fn referee(&self, record: Record) -> Result<Box<dyn Referee>, Misfit>;
    fn presenter(&self, audience: Audience, first: Update) -> Result<Box<dyn Presenter>, Failure>;
    /// See [`super::LongSolve`].
    fn long_solve(&self) -> Option<Task<Result<(), Failure>>>;
    fn solve_cost(&self) -> Result<Option<String>, Refusal>;
}

struct Prepared<G: Playable> {
    game: &'static AnyGame,
    setup: Arc<G::Setup>,
}

impl<G: Playable> PreparedGame for Prepared<G> {
    fn game(&self) -> &'static AnyGame {
        self.game
    }

    fn long_solve(&self) -> Option<Task<Result<(), Failure>>> {
        let (solve, setup) = (G::LONG_SOLVE?.solve, Arc::clone(&self.setup));
        Some(Box::new(move |progress| solve(&setup, progress)))
    }

    fn solve_cost(&self) -> Result<Option<String>, Refusal> {
        G::LONG_SOLVE.map_or(Ok(None), |solve| (solve.cost)(&self.setup))
    }
    fn referee(&self, record: Record) -> Result<Box<dyn Referee>, Misfit> {
        Ok(Box::new(TypedReferee::<G>::load(Arc::clone(&self.setup), record)?))
    }

    fn presenter(&self, audience: Audience, first: Update) -> Result<Box<dyn Presenter>, Failure> {
        Ok(Box::new(TypedPresenter::<G>::new(Arc::clone(&self.setup), audience, first)?))
    }
}
