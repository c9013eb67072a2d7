//! One visit to the arcade: what lasts from game to game, and how games begin.

use std::path::Path;
use std::sync::Arc;

use super::program::{Entrant, Program};
use super::round::Round;
use super::{Options, Permissions, Streams, Surroundings};
use crate::art::Theme;
use crate::art::cards::Deck;
use crate::cabinet::{AnyGame, Audience, Coverage, Role, Roster, Setting, setting};
use crate::engine::{Aid, Choices, Failure, Player, Record, Runner, Seed, Waker};
use crate::net::ssh::Ticket;
use crate::net::wire::{Terms, Wish};
use crate::net::{Connector, Destination, Venue, server};
use crate::store::settings::{self, Preference, Settings};
use crate::store::setups::{Setup, Setups};
use crate::store::{BackgroundWriter, Home, Notices, SharedFile};

/// All that one run of the arcade knows, outside any game.
pub struct Visit {
    pub options: Options,
    pub surroundings: Surroundings,
    pub permissions: Permissions,
    /// Only for somebody who has come over SSH.
    pub ticket: Option<Ticket>,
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
    /// Read when it is first needed, and kept in step with the file from then on.
    setups: Option<Setups>,
    pub(super) next_seed: Option<Seed>,
    /// What `--script` last wrote.
    pub(super) script: Option<String>,
}

/// A game that is about to be dealt.
#[derive(Clone)]
pub struct Plan {
    pub game: &'static AnyGame,
    pub players: Vec<Player>,
    pub choices: Choices,
}

/// What comes of asking to play again.
pub enum Rematch {
    Begun,
    Asked,
}

impl Plan {
    /// The same as a network game.
    pub fn hosted(&self, venue: &Venue, terms: Terms) -> Result<Destination, Failure> {
        let (seats, setup) = (self.players.len(), self.choices.clone());
        let refuse = |why: &str| Err(Failure::Unusable(why.to_owned()));
        server::check_players(self.game, &self.players)
            .and_then(|()| server::check_terms(terms, self.game))
            .or_else(|why| refuse(&why.to_string()))?;
        if seats < 2 {
            refuse("A network game has two seats or more.")?;
        }
        if self.game.is_in_test_mode(&setup) {
            refuse("Test mode can't be played over a network.")?;
        }
        let has_computers = self.players.iter().any(|player| *player != Player::Human);
        let players = if has_computers { self.players.clone() } else { Vec::new() };
        let game = self.game.info.id.to_owned();
        Ok(Destination::New(Wish::Create { game, seats, players, setup, terms }, venue.clone()))
    }

    /// Makes sure of a seat for the player and one for a friend, taking them from the computers.
    pub fn make_room_for_a_friend(&mut self) {
        let people = self.players.iter().filter(|player| **player == Player::Human).count();
        let others = self.players.iter_mut().filter(|player| **player != Player::Human);
        others.take(2_usize.saturating_sub(people)).for_each(|player| *player = Player::Human);
        self.players.resize(self.players.len().max(2), Player::Human);
    }
}

impl Visit {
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
        let mut visit = Self {
            settings: if permissions.keep_files { stored } else { Settings::default() },
            deck: Deck::default(),
            setups: None,
            writer: BackgroundWriter::new(notices.clone()),
            next_seed: options.seed,
            wake: Arc::new(|| ()),
            runner: Runner::default(),
            programs: Vec::new(),
            script: None,
            ticket: None,
            streams: Streams::default(),
            coverage: Coverage::default(),
            is_full_screen: false,
            options,
            surroundings,
            permissions,
            home,
            notices,
        };
        visit.choose_deck();
        visit
    }

    pub fn deck_name(&self) -> &str {
        self.options.deck.as_deref().unwrap_or(self.settings.get(Preference::Deck))
    }

    fn choose_deck(&mut self) {
        let notices = self.notices.clone();
        // The host may have taken a visitor's deck away.
        self.deck = self.find_deck(self.deck_name()).map_or_else(
            |_| Deck::default(),
            |deck| Deck::lazily(&deck, move |trouble| notices.add(trouble)),
        );
    }

    /// A fault in the deck of the settings is only a warning, but one in `--deck` is a wrong call.
    pub fn open_flagged_deck(&mut self) -> Result<(), Failure> {
        if let Some(name) = &self.options.deck {
            self.deck = Deck::open(&self.find_deck(name)?)?;
        }
        Ok(())
    }

    /// Starts the bots that `--players` names. No other road leads to a program.
    pub fn start_programs(&mut self) -> Result<(), Failure> {
        let who = if self.ticket.is_some() { "A visitor" } else { "A test" };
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

    pub fn connector(&self) -> Result<Connector, Failure> {
        if !self.permissions.use_network {
            return Err(Failure::Unusable("Games can't be hosted or joined from here.".to_owned()));
        }
        let (home, notices, wake) = (self.home.clone(), self.notices.clone(), self.wake.clone());
        Ok(Connector { name: self.name(), home, notices, wake, ticket: self.ticket.clone() })
    }

    /// The home, for what is kept without being asked for. A visit that keeps nothing has none.
    pub fn kept_in(&self) -> Option<Home> {
        self.permissions.keep_files.then(|| self.home.clone())
    }

    /// What earlier visits left in a file.
    pub fn recall<T: SharedFile>(&self) -> T {
        self.kept_in().map(|home| T::load(&home, &self.notices)).unwrap_or_default()
    }

    pub fn prefer(&mut self, preference: Preference, value: &str) {
        if preference == Preference::Name
            && let Err(taken) = self.change_name(value)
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

    /// What is remembered of a game's last setup and still serves. A file may have gone since, a
    /// game between computers was only for watching, a bot was only for that visit, and `--level`
    /// asks for a computer.
    fn last_setup(&mut self, game: &'static AnyGame) -> Setup {
        let mut last = self.setups().games.get(game.info.id).cloned().unwrap_or_default();
        let usual = game.info.seating.usual_players();
        let mut trial = Record::new(game.info.id, Seed(0), usual, last.setup.clone());
        // Preparing may load a whole story, and the defaults always serve.
        let is_unusual = |setting: &Setting| {
            let value = last.setup.get(setting.name);
            !value.is_empty() && value != (setting.default)(&last.setup)
        };
        if game.info.settings.iter().any(is_unusual)
            && let Err(why) = game.prepare(&mut trial, &self.home)
        {
            self.notices.add(format!("The last setup is set aside: {why}"));
            last.setup = Choices::default();
        }
        let people = last.players.iter().filter(|player| **player == Player::Human).count();
        let has_program = last.players.contains(&Player::Program);
        if has_program
            || people == 0
            || people == last.players.len() && self.options.level.is_some()
        {
            last.players.clear();
        }
        last
    }

    /// The last setup of this game, with the flags on top of it.
    pub fn plan(&mut self, game: &'static AnyGame, flags: &Choices) -> Result<Plan, Failure> {
        let info = game.info;
        let Setup { players, setup } = self.last_setup(game);
        let mut choices = setting::resolve(info.settings, &setup)?;
        if let Some(own_level) = game.own_level.filter(|_| self.options.level.is_some()) {
            setting::change(info.settings, &mut choices, own_level, "off");
        }
        for flagged in info.settings.iter().filter(|setting| !flags.get(setting.name).is_empty()) {
            let value = flagged.check(flags.get(flagged.name))?;
            setting::change(info.settings, &mut choices, flagged.name, &value);
            self.check_offered(flagged, &choices)?;
        }
        // From the menu, `--players` goes to the games that it suits.
        let suitable = [self.options.players(), Some(players)].into_iter().flatten();
        let mut players =
            (suitable.into_iter().find(|players| game.check_players(players, &choices).is_ok()))
                .unwrap_or_else(|| info.seating.usual_players());
        if let Some(level) = self.options.level {
            let computers = players.iter_mut().filter(|player| player.level().is_some());
            computers.for_each(|player| *player = Player::Computer(level));
        }
        Ok(Plan { game, players, choices })
    }

    pub fn deal(&mut self, plan: &Plan) -> Result<Round, Failure> {
        let Plan { game, players, choices } = plan.clone();
        self.begin(Record::new(game.info.id, self.seed()?, players, choices))
    }

    /// Puts the next game in `round`, unless others have yet to agree to it.
    pub fn rematch(&mut self, round: &mut Round) -> Result<Rematch, Failure> {
        let Some(record) = round.rematch(self.seed()?) else { return Ok(Rematch::Asked) };
        let next = self.begin(record)?;
        self.go_on_with(round, next);
        Ok(Rematch::Begun)
    }

    fn seed(&self) -> Result<Seed, Failure> {
        self.next_seed.map_or_else(Seed::fresh, Ok)
    }

    fn begin(&mut self, mut record: Record) -> Result<Round, Failure> {
        record.aids.extend(self.options.seed.map(|_| Aid::ChosenSeed));
        if let Some(first) = record.players.iter().position(|player| *player == Player::Human) {
            record.names[first] = self.name();
        }
        self.name_programs(&mut record);
        let mut round = self.load(record)?.whole()?;
        self.next_seed = self.next_seed.map(Seed::next);
        if let Some(Record { game, players, setup, .. }) = round.record().cloned() {
            let setup =
                Setup { players, setup: setting::declared(round.game.info.settings, &setup) };
            let mut variants =
                round.game.info.settings.iter().filter(|setting| setting.role == Role::Variant);
            let last = self.setups().games.get(&game).map(|last| &last.setup);
            let is_known = last.is_some_and(|last| {
                variants.all(|one| last.get(one.name) == setup.setup.get(one.name))
            });
            round.presenter.audience_mut().is_newcomer = !is_known;
            self.remember(move |setups| drop(setups.games.insert(game.clone(), setup.clone())));
        }
        Ok(round)
    }

    fn name_programs(&self, record: &mut Record) {
        for (seat, program) in self.programs.iter().enumerate() {
            if let (Some(Player::Program), Some(program)) = (record.players.get(seat), program) {
                record.names[seat] = program.name();
            }
        }
    }

    /// A game without secrets starts over as it was dealt. Any other is dealt afresh.
    pub fn restart(&mut self, round: &mut Round) -> Result<(), Failure> {
        let next = match round.record().filter(|_| round.game.undo) {
            Some(record) => {
                let mut record = record.cut_to(0);
                record.seconds = 0;
                record.aids.retain(|aid| !matches!(aid, Aid::Undo | Aid::Solver));
                self.load(record)?.whole()?
            }
            None => match round.rematch(self.seed()?) {
                Some(record) => self.begin(record)?,
                None => return Ok(()),
            },
        };
        self.go_on_with(round, next);
        Ok(())
    }

    pub fn restore(&mut self, round: &mut Round, path: &Path) -> Result<(), Failure> {
        let mut next = self.read(path)?.whole()?;
        // Going back to a save is as much help as taking the moves back.
        next.note_aid(Aid::Undo);
        self.go_on_with(round, next);
        Ok(())
    }

    /// A game that is given up half way is filed among the recent ones.
    fn go_on_with(&mut self, round: &mut Round, next: Round) {
        if round.has_begun() && !round.is_over() {
            self.retire(round);
        }
        self.leave(round);
        round.replace(next);
    }
}
