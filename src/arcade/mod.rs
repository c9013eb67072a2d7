//! One run of the arcade: what lasts from game to game, and the player's files and scores. The
//! full screen and lines share all of this, and none of it knows any particular game.

pub mod agenda;
pub mod challenge;
pub mod daily;
mod dealing;
pub mod ending;
pub mod explain;
pub mod history;
pub mod lobby;
mod meeting;
pub mod menu_line;
mod network;
mod offered;
mod options;
mod public;
mod rating;
mod recording;
pub mod replay;
pub mod saving;
mod score_store;
mod streams;
pub mod trophies;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use self::agenda::Agenda;
pub use self::dealing::{LargeSolve, Plan, Rematch};
pub use self::network::NAME_QUESTION;
pub use self::options::{Colouring, Options, Surroundings};
use self::public::VisitorList;
use self::recording::Recording;
use self::score_store::{OwnScores, ScoreStore};
pub use self::streams::{Capture, Captured, Reply, Streams};
use crate::active_game::Facilities;
use crate::art::Theme;
use crate::art::cards::{Deck, DeckFiles};
use crate::driver::{Entrant, Program};
use crate::engine::{Aid, Failure, Record, Refusal, Runner, Seed, Waker};
use crate::net::{Destination, Reach};
use crate::playable::{AnyGame, Audience, Coverage, Roster};
use crate::store::scores::Scores;
use crate::store::settings::{self, Preference, Settings};
use crate::store::setups::Setups;
use crate::store::{BackgroundWriter, Home, Notices, Permissions, SharedFile};

/// A key that comes again this soon is being held down or mashed, not pressed.
pub const HELD_WITHIN: Duration = Duration::from_millis(150);

pub const FAREWELL: &str = "Thanks for playing at Jack's Arcade. Come back soon!";

/// What the arcade opens with.
#[derive(Clone)]
pub enum Start {
    Menu,
    /// On the full screen, the setup screen first. Otherwise the same as [`Self::Play`].
    Setup(Plan),
    Play(Plan),
    /// A game's puzzles. On the full screen, numbered ones have their page first.
    Puzzles(Plan),
    /// On the full screen, its page first.
    Daily(daily::Daily),
    /// Of one game, or of all.
    History(Option<&'static AnyGame>),
    Connect(Destination),
    /// The one that the player has left to fill.
    WaitingTable,
    /// A server's address, or nothing for the last one.
    Lobby(String),
    /// The first of these records and seats that can be taken up.
    Resume(Vec<PathBuf>),
    Replay(PathBuf),
    ReplayOf(Box<Record>),
    /// Loads a record and carries out one line.
    Enter {
        record: PathBuf,
        line: &'static str,
    },
}

/// All that one run of the arcade knows, outside any game.
pub struct Arcade {
    pub options: Options,
    pub surroundings: Surroundings,
    pub permissions: Permissions,
    pub reach: Reach,
    /// Only a public arcade has one.
    pub visitors: Option<VisitorList>,
    pub agenda: Agenda,
    pub home: Home,
    pub notices: Notices,
    pub writer: BackgroundWriter,
    pub settings: Settings,
    pub deck: Deck,
    pub wake: Waker,
    pub runner: Runner,
    /// By their places in `--players`.
    pub programs: Vec<Option<Program>>,
    pub streams: Streams,
    pub coverage: Coverage,
    pub is_full_screen: bool,
    score_store: Box<dyn ScoreStore>,
    /// The aids that every game here has.
    aids: BTreeSet<Aid>,
    /// Read when it is first needed, and kept in step with the file from then on.
    setups: Option<Setups>,
    /// Without one, each game gets a fresh seed.
    next_seed: Option<Seed>,
    record_file: Recording,
    script_file: Recording,
    /// What `--script` last wrote.
    script: Option<String>,
}

impl Arcade {
    pub fn new(
        options: Options,
        surroundings: Surroundings,
        permissions: Permissions,
        home: Home,
    ) -> Self {
        let home = Home { may_solve: permissions.start_long_solves, ..home };
        let notices = Notices::default();
        // A fault in the settings is worth a warning even where they don't apply.
        let stored = Settings::load(&home, &notices);
        // An arcade that keeps nothing unasked is asked for a score by being given a name.
        let is_keeping = permissions.keep_files || options.name.is_some();
        let mut arcade = Self {
            settings: if permissions.keep_files { stored } else { Settings::default() },
            score_store: Box::new(OwnScores {
                home: home.clone(),
                notices: notices.clone(),
                is_keeping,
            }),
            aids: surroundings.piped.then_some(Aid::Pipe).into_iter().collect(),
            reach: Reach::Anywhere,
            visitors: None,
            agenda: Agenda::default(),
            deck: Deck::default(),
            setups: None,
            writer: BackgroundWriter::new(notices.clone()),
            next_seed: options.seed,
            wake: Arc::new(|| ()),
            runner: Runner::default(),
            programs: Vec::new(),
            record_file: Recording::default(),
            script_file: Recording::default(),
            script: None,
            streams: Streams::default(),
            coverage: Coverage::default(),
            is_full_screen: false,
            options,
            surroundings,
            permissions,
            home,
            notices,
        };
        arcade.choose_deck();
        arcade
    }

    pub fn deck_name(&self) -> &str {
        self.options.deck.as_deref().unwrap_or(self.settings.get(Preference::Deck))
    }

    fn choose_deck(&mut self) {
        let notices = self.notices.clone();
        // The host may have taken a visitor's deck away.
        self.deck = self.find_deck(self.deck_name()).map_or_else(
            |_| Deck::default(),
            |name| self.explained(&name, Deck::lazily(&name, move |trouble| notices.add(trouble))),
        );
    }

    /// Has a deck of the player's own say so when one of their drawings doesn't show.
    fn explained(&self, name: &str, deck: Deck) -> Deck {
        let notices = self.notices.clone();
        match DeckFiles::folder(name) {
            Some(_) if self.visitors.is_none() => deck.heard_by(move |why| notices.inform(why)),
            _ => deck,
        }
    }

    /// A fault in the deck of the settings is only a warning, but one in `--deck` is a wrong call.
    pub fn open_flagged_deck(&mut self) -> Result<(), Failure> {
        if let Some(name) = &self.options.deck {
            let name = self.find_deck(name)?;
            self.deck = self.explained(&name, Deck::open(&name)?);
        }
        Ok(())
    }

    /// Starts the bots that `--players` names. No other road leads to a program.
    pub fn start_programs(&mut self) -> Result<(), Failure> {
        let who = if self.visitors.is_some() { "A visitor" } else { "A test" };
        let start = |command| match self.permissions.start_programs {
            true => Program::start(command, self.options.move_time),
            false => Err(Failure::Unusable(format!("{who} can't start a program."))),
        };
        let commands = self.options.entrants.iter().flatten().map(Entrant::command);
        self.programs = commands.map(|it| it.map(start).transpose()).collect::<Result<_, _>>()?;
        Ok(())
    }

    pub fn theme(&self) -> Theme {
        self.surroundings.theme(&self.options, &self.settings)
    }

    /// Empty if the player has given none.
    pub fn name(&self) -> String {
        self.options.name.as_deref().unwrap_or(self.settings.get(Preference::Name)).to_owned()
    }

    pub fn audience(&self) -> Audience {
        let (piped, on_screen) = (self.surroundings.piped, self.is_full_screen);
        let (glyphs, runner) = (self.theme().glyphs, self.runner.clone());
        Audience {
            roster: Roster::default(),
            glyphs,
            deck: self.deck.clone(),
            piped,
            on_screen,
            runner,
            coverage: self.coverage.clone(),
            is_replay: false,
            is_newcomer: true,
        }
    }

    fn facilities(&self) -> Facilities {
        Facilities {
            permissions: self.permissions,
            notices: self.notices.clone(),
            scratch: self.home.scratch.clone(),
            round_trip: self.reach.round_trip(),
            keeps_lines: self.options.script.is_some(),
        }
    }

    /// Has the next game follow from this one's seed, if it must be the same on every run.
    fn follow_seed(&mut self, seed: Seed) {
        if self.aids.contains(&Aid::Pipe) {
            self.next_seed.get_or_insert(seed.next());
        }
    }

    pub fn scores(&self) -> Scores {
        self.score_store.load()
    }

    /// Refuses a name that is somebody else's.
    pub fn check_name(&self, name: &str) -> Result<(), Refusal> {
        self.score_store.check_name(name)
    }

    fn take_name(&mut self, name: &str) -> Result<(), Refusal> {
        self.writer.flush();
        self.score_store.take_name(name)?;
        if let Some(visitors) = &self.visitors {
            visitors.rename(name);
        }
        Ok(())
    }

    /// The home, for what is kept without being asked for. A script has none.
    pub fn kept_in(&self) -> Option<Home> {
        self.permissions.keep_files.then(|| self.home.clone())
    }

    /// What earlier runs left in a file.
    pub fn recall<T: SharedFile>(&self) -> T {
        self.kept_in().map(|home| T::load(&home, &self.notices)).unwrap_or_default()
    }

    pub fn prefer(&mut self, preference: Preference, value: &str) {
        if preference == Preference::Name
            && let Err(taken) = self.take_name(value)
        {
            return self.notices.add(taken.to_string());
        }
        if self.permissions.keep_files {
            self.settings.set(preference, value);
        }
        if preference == Preference::Deck && self.permissions.keep_files {
            self.options.deck = None;
            self.choose_deck();
        }
        let (home, value) = (self.home.clone(), value.to_owned());
        self.writer.run(move || settings::store(&home, preference, &value));
    }

    pub fn setups(&mut self) -> &mut Setups {
        let setups = self.setups.take().unwrap_or_else(|| self.recall());
        self.setups.insert(setups)
    }

    pub fn remember(&mut self, change: impl Fn(&mut Setups) + Send + 'static) {
        if let Some(home) = self.kept_in() {
            change(self.setups());
            let notices = self.notices.clone();
            self.writer.run(move || Setups::change(&home, &notices, change));
        }
    }
}
