//! A whole game as one value, which is what the catalog lists.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::Duration;

use ratatui::layout::Rect;

use super::presenter::TypedPresenter;
use super::referee::TypedReferee;
use super::{
    Audience, Collection, Command, Info, Playable, Presenter, Referee, Role, Screen, Update,
};
use super::{command, setting};
use crate::art::Canvas;
use crate::engine::{Aid, Chance, Choices, Failure, Level, Misfit, Player, Record, Seat, Stream};
use crate::store::Home;

type Prepare = fn(&mut Record, &mut Chance, &Home) -> Result<Arc<dyn PreparedGame>, Failure>;

/// One of the arcade's games, whichever its type.
pub struct AnyGame {
    pub info: &'static Info,
    pub undo: bool,
    /// See [`super::Extras::has_input_line`].
    pub has_input_line: bool,
    pub has_clock: bool,
    pub own_level: Option<&'static str>,
    /// See [`super::Extras::solving_level`].
    pub solving_level: Option<Level>,
    most_seats: fn(&Choices) -> Option<(usize, &'static str)>,
    pub lessons: usize,
    pub draw_lesson: fn(usize, &mut Canvas, Rect),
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
            undo: G::UNDO,
            has_input_line: G::EXTRAS.has_input_line,
            has_clock: G::EXTRAS.deadline.is_some(),
            own_level: G::EXTRAS.own_level,
            solving_level: G::EXTRAS.solving_level,
            most_seats: G::EXTRAS.most_seats,
            lessons: G::Screen::LESSONS,
            draw_lesson: G::Screen::draw_lesson,
            demonstrations: G::Screen::demonstrations,
            draw_demonstration: G::Screen::draw_demonstration,
            draw_preview: G::Screen::draw_preview,
            trophies: || G::REWARDS.trophies.iter().map(|it| (it.name, it.how)).collect(),
            collections: G::REWARDS.collections,
            prepare: |record, chance, home| {
                let mut setup = G::prepare(&mut record.setup, chance, home)?;
                (G::EXTRAS.seat_players)(&mut setup, &record.players);
                Ok(Arc::new(Prepared::<G>(Arc::new(setup))))
            },
        }
    }

    /// Checks a record's players and setup, completes the setup, and reads any file it names.
    pub fn prepare(
        &self,
        record: &mut Record,
        home: &Home,
    ) -> Result<Arc<dyn PreparedGame>, Failure> {
        record.setup = setting::resolve(self.info.settings, &record.setup)?;
        self.check_players(&record.players, &record.setup)?;
        if self.is_in_test_mode(&record.setup) {
            record.aids.insert(Aid::TestMode);
        }
        let mut chance = Chance::new(record.seed, Stream::Setup);
        (self.prepare)(record, &mut chance, home)
    }

    pub fn seats(&self, choices: &Choices) -> RangeInclusive<usize> {
        let (least, most) = self.info.seating.seats().into_inner();
        least..=(self.most_seats)(choices).map_or(most, |(fewer, _)| fewer)
    }

    pub fn check_players(&self, players: &[Player], choices: &Choices) -> Result<(), Failure> {
        self.info.check_players(players)?;
        let too_many = (self.most_seats)(choices).filter(|(most, _)| players.len() > *most);
        too_many.map_or(Ok(()), |(_, why)| Err(Failure::Unusable(why.to_owned())))
    }

    pub fn is_in_test_mode(&self, choices: &Choices) -> bool {
        let mut settings = self.info.settings.iter();
        settings.any(|setting| setting.role == Role::TestMode && choices.is_on(setting.name))
    }

    /// At one keyboard, that is. A race is only resigned over a network.
    pub fn can_be_resigned_here(&self) -> bool {
        self.info.seating.plays_online() && !self.has_clock
    }

    /// The game's own commands, and then the shared ones that it hasn't worded for itself.
    pub fn commands(&self) -> Vec<Command> {
        let own = self.info.commands;
        let is_new = |shared: &Command| {
            shared.typed.is_empty() || own.iter().all(|own| own.typed != shared.typed)
        };
        let shared = command::shared(self).into_iter().filter(is_new);
        own.iter().copied().chain(shared).collect()
    }
}

/// A game with its setup prepared.
pub trait PreparedGame: Send + Sync {
    fn referee(&self, record: Record) -> Result<Box<dyn Referee>, Misfit>;
    fn presenter(&self, audience: Audience, first: Update) -> Result<Box<dyn Presenter>, Failure>;
    fn seat_name(&self, seat: Seat, audience: &Audience) -> Option<String>;
}

struct Prepared<G: Playable>(Arc<G::Setup>);

impl<G: Playable> PreparedGame for Prepared<G> {
    fn referee(&self, record: Record) -> Result<Box<dyn Referee>, Misfit> {
        Ok(Box::new(TypedReferee::<G>::load(Arc::clone(&self.0), record)?))
    }

    fn presenter(&self, audience: Audience, first: Update) -> Result<Box<dyn Presenter>, Failure> {
        Ok(Box::new(TypedPresenter::<G>::new(Arc::clone(&self.0), audience, first)?))
    }

    fn seat_name(&self, seat: Seat, audience: &Audience) -> Option<String> {
        (G::EXTRAS.seat_name)(&self.0, seat, audience)
    }
}
