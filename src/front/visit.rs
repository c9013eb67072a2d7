//! One visit to the arcade: what lasts from game to game, and how games begin and are kept.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::round::Round;
use super::{Options, Surroundings};
use crate::art::Theme;
use crate::cabinet::{AnyGame, Setting, setting};
use crate::catalog;
use crate::engine::grammar::count;
use crate::engine::{Aid, Choices, Failure, Player, Record, Runner, Seed, Waker, files};
use crate::net::Connector;
use crate::net::wire::Wish;
use crate::store::saves::{self, SaveFolder};
use crate::store::settings::{self, Preference, Settings};
use crate::store::setups::{Setup, Setups};
use crate::store::{BackgroundWriter, Home, Notices, SharedFile};

pub struct Visit {
    pub options: Options,
    pub surroundings: Surroundings,
    pub home: Home,
    pub notices: Notices,
    pub writer: BackgroundWriter,
    /// The defaults, if the visit is piped.
    pub settings: Settings,
    pub wake: Waker,
    pub runner: Runner,
    pub is_full_screen: bool,
    /// Read when it is first needed, and kept in step with the file from then on.
    setups: Option<Setups>,
    next_seed: Option<Seed>,
}

/// A game that is about to be dealt.
#[derive(Clone)]
pub struct Plan {
    pub game: &'static AnyGame,
    pub players: Vec<Player>,
    pub choices: Choices,
}

impl Plan {
    /// The same setup again, without what the record pinned for its own game.
    pub fn like(game: &'static AnyGame, record: &Record) -> Self {
        let declared = game.info.settings.iter();
        let choices = declared.map(|setting| (setting.name, record.setup.get(setting.name)));
        Self { game, players: record.players.clone(), choices: choices.collect() }
    }

    /// The seats of a network game, all of them for people.
    pub fn wish(&self) -> Wish {
        let (game, seats) = (self.game.info.id.to_owned(), self.players.len());
        Wish::Create { game, seats, setup: self.choices.clone() }
    }
}

/// A record that has been opened.
pub enum Reopened {
    Whole(Round),
    /// Its later moves no longer fit. The round stands at the last point that does.
    InPart {
        round: Round,
        why: String,
    },
}

impl Reopened {
    pub fn whole(self) -> Result<Round, Failure> {
        match self {
            Self::Whole(round) => Ok(round),
            Self::InPart { why, .. } => Err(Failure::Unusable(why)),
        }
    }
}

impl Visit {
    pub fn new(options: Options, surroundings: Surroundings, home: Home) -> Self {
        let notices = Notices::default();
        let stored = Settings::load(&home, &notices);
        Self {
            settings: if surroundings.piped { Settings::default() } else { stored },
            setups: surroundings.piped.then(Setups::default),
            writer: BackgroundWriter::new(notices.clone()),
            next_seed: options.seed,
            wake: Arc::new(|| ()),
            runner: Runner::default(),
            is_full_screen: false,
            options,
            surroundings,
            home,
            notices,
        }
    }

    pub fn theme(&self) -> Theme {
        self.surroundings.theme(&self.options, &self.settings)
    }

    /// Empty if the player has given none.
    pub fn name(&self) -> String {
        self.options.name.as_deref().unwrap_or(self.settings.get(Preference::Name)).to_owned()
    }

    pub fn prefer(&mut self, preference: Preference, value: &str) {
        if !self.surroundings.piped {
            self.settings.set(preference, value);
        }
        let (home, value) = (self.home.clone(), value.to_owned());
        self.writer.run(move || settings::store(&home, preference, &value));
    }

    pub fn setups(&mut self) -> &mut Setups {
        self.setups.get_or_insert_with(|| Setups::load(&self.home, &self.notices))
    }

    pub fn remember(&mut self, change: impl Fn(&mut Setups) + Send + 'static) {
        if !self.surroundings.piped {
            change(self.setups());
            let (home, notices) = (self.home.clone(), self.notices.clone());
            self.writer.run(move || Setups::change(&home, &notices, change));
        }
    }

    /// What is remembered of a game's last setup and still serves. A file may have gone since, a
    /// game between computers was only for watching, and `--level` asks for a computer.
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
        if people == 0 || people == last.players.len() && self.options.level.is_some() {
            last.players.clear();
        }
        last
    }

    /// The last setup of this game, with the flags on top of it.
    pub fn plan(&mut self, game: &'static AnyGame, flags: &Choices) -> Result<Plan, Failure> {
        let info = game.info;
        let Setup { players, setup } = self.last_setup(game);
        let mut choices = setting::resolve(info.settings, &setup)?;
        for flagged in info.settings.iter().filter(|setting| !flags.get(setting.name).is_empty()) {
            let value = flagged.check(flags.get(flagged.name))?;
            setting::change(info.settings, &mut choices, flagged.name, &value);
        }
        // From the menu, `--players` goes to the games that it suits.
        let suitable = [self.options.players.clone(), Some(players)].into_iter().flatten();
        let mut players =
            (suitable.into_iter().find(|players| info.check_players(players).is_ok()))
                .unwrap_or_else(|| info.seating.usual_players());
        if let Some(level) = self.options.level {
            let computers = players.iter_mut().filter(|player| **player != Player::Human);
            computers.for_each(|player| *player = Player::Computer(level));
        }
        Ok(Plan { game, players, choices })
    }

    pub fn deal(&mut self, plan: &Plan) -> Result<Round, Failure> {
        let seed = self.next_seed.map_or_else(Seed::fresh, Ok)?;
        let round = self.deal_from(plan, seed)?;
        self.next_seed = self.next_seed.map(Seed::next);
        let (id, like) = (plan.game.info.id, round.plan());
        let setup = Setup { players: like.players, setup: like.choices };
        self.remember(move |setups| drop(setups.games.insert(id.to_owned(), setup.clone())));
        Ok(round)
    }

    fn deal_from(&self, plan: &Plan, seed: Seed) -> Result<Round, Failure> {
        let mut record =
            Record::new(plan.game.info.id, seed, plan.players.clone(), plan.choices.clone());
        record.aids.extend(self.options.seed.map(|_| Aid::ChosenSeed));
        if let Some(first) = plan.players.iter().position(|player| *player == Player::Human) {
            record.names[first] = self.name();
        }
        self.seat(record)?.whole()
    }

    /// A game without secrets starts over as it was dealt. Any other is dealt afresh.
    pub fn restart(&mut self, round: &mut Round) -> Result<Round, Failure> {
        let Some(record) = round.record().cloned() else { return self.deal(&round.plan()) };
        let again = if round.game.undo {
            let mut record = record.cut_to(0);
            record.seconds = 0;
            record.aids.remove(&Aid::Undo);
            self.seat(record)?.whole()?
        } else {
            self.deal(&round.plan())?
        };
        if round.has_begun() && !round.is_over() {
            self.retire(round);
        }
        self.leave(round);
        Ok(again)
    }

    pub fn reopen(&mut self, path: &Path) -> Result<Reopened, Failure> {
        self.writer.flush();
        let record = Record::read(path)?;
        self.next_seed = self.next_seed.or(self.surroundings.piped.then(|| record.seed.next()));
        Ok(match self.seat(record).map_err(|failure| files::unusable(path, failure))? {
            Reopened::Whole(mut round) => {
                let is_ours =
                    !self.surroundings.piped && SaveFolder::Unfinished.holds(&self.home, path);
                round.save = is_ours.then(|| path.to_owned());
                Reopened::Whole(round)
            }
            Reopened::InPart { round, why } => {
                Reopened::InPart { round, why: files::unusable(path, why).to_string() }
            }
        })
    }

    pub fn seat(&self, mut record: Record) -> Result<Reopened, Failure> {
        let game = catalog::find(&record.game)?;
        record.aids.extend(self.surroundings.piped.then_some(Aid::Pipe));
        let kit = game.prepare(&mut record, &self.home)?;
        let misfit = match kit.referee(record.clone()) {
            Ok(referee) => return Ok(Reopened::Whole(Round::local(self, game, kit, referee)?)),
            Err(misfit) => misfit,
        };
        let mut fitting = kit
            .referee(record.cut_to(misfit.fitting))
            .map_err(|misfit| Failure::Failed(misfit.to_string()))?;
        fitting.rewind_to_checkpoint();
        let moves = fitting.record().moves().len();
        let round = self.seat(record.cut_to(moves))?.whole()?;
        let why = format!(
            "{misfit} The game can go on from an earlier point, after {}.",
            count(moves, "move")
        );
        Ok(Reopened::InPart { round, why })
    }

    pub fn connector(&self) -> Connector {
        let (home, notices, wake) = (self.home.clone(), self.notices.clone(), self.wake.clone());
        Connector { name: self.name(), home, notices, wake }
    }

    /// What `resume` means by a game's name, a file, or nothing.
    pub fn find_save(&mut self, which: &str) -> Result<PathBuf, Failure> {
        match catalog::find(which) {
            Ok(game) => self.latest_save(Some(game.info.id)),
            Err(_) if which.is_empty() => self.latest_save(None),
            Err(_) => Ok(which.into()),
        }
    }

    /// The newest unfinished game that can be read, of one kind or of any.
    fn latest_save(&mut self, game: Option<&str>) -> Result<PathBuf, Failure> {
        self.writer.flush();
        let saves = SaveFolder::Unfinished.list(&self.home).into_iter();
        let mut wanted = saves.filter(|saved| game.is_none_or(|game| saved.game == game));
        let is_readable = |path: &PathBuf| {
            let tell = |why| self.notices.add(format!("{why}. That save is kept as it is."));
            crate::store::SeatFile::is_at(path) || Record::read(path).map_err(tell).is_ok()
        };
        let none = || Failure::Failed("There is no unfinished game to resume.".to_owned());
        wanted.by_ref().map(|saved| saved.path).find(is_readable).ok_or_else(none)
    }

    /// Writes the game wherever it is being kept. Nothing waits for the disk.
    pub fn keep(&mut self, round: &mut Round) {
        let Some(record) = round.changed_record() else { return };
        if !self.surroundings.piped && !round.is_over() {
            let new_path = || SaveFolder::Unfinished.new_path(&self.home, &record.game);
            self.writer.write(round.save.get_or_insert_with(new_path).clone(), record.clone());
        }
        if let Some(path) = &self.options.record {
            self.writer.write(path.clone(), record);
        }
    }

    /// Moves a game from the unfinished ones to the recent ones.
    pub fn retire(&mut self, round: &mut Round) {
        self.keep(round);
        if let Some(record) = round.record().filter(|_| !self.surroundings.piped).cloned() {
            let (home, save) = (self.home.clone(), round.save.take());
            self.writer.run(move || saves::retire(&home, &record, save.as_deref()));
        }
    }

    /// Keeps a game that the player walks away from, unless nobody had moved in it yet.
    pub fn leave(&mut self, round: &mut Round) {
        self.keep(round);
        if !round.has_begun()
            && let Some(save) = round.save.take()
        {
            self.discard(save);
        }
    }

    pub fn discard(&mut self, path: PathBuf) {
        self.writer.run(move || {
            fs::remove_file(path).ok();
            Ok(())
        });
    }
}
