//! How games begin: from a plan, as a rematch, or over again.

use std::path::Path;
use std::sync::Arc;

use super::Arcade;
use super::daily::Daily;
use crate::active_game::ActiveGame;
use crate::catalog;
use crate::engine::{Aid, Choices, Failure, Level, Player, Progress, Record, Secrets, Seed, Undo};
use crate::net::wire::{self, TableRequest, Terms};
use crate::net::{Destination, Venue, server};
use crate::playable::{
    AnyGame, Course, Performance, PreparedGame, Puzzles, Role, Sequel, Setting, setting,
};
use crate::store::achievements::Achievements;
use crate::store::setups::Setup;

/// A game that is about to be dealt.
#[derive(Clone)]
pub struct Plan {
    pub game: &'static AnyGame,
    pub players: Vec<Player>,
    pub choices: Choices,
}

/// A solve that takes minutes, which must come before a game.
pub struct LargeSolve {
    pub cost: String,
    /// The same game against a level that needs none.
    pub meanwhile: Plan,
    prepared: Arc<dyn PreparedGame>,
}

impl LargeSolve {
    /// It goes on for as long as the arcade is open.
    pub fn start_in_the_background(&self) {
        if let Some(solve) = self.prepared.long_solve() {
            std::thread::spawn(|| solve(&Progress::default()));
        }
    }
}

/// What comes of asking to play again.
pub enum Rematch {
    Begun,
    Asked,
}

impl Plan {
    /// The same as a network game.
    pub fn hosted(&self, venue: &Venue, terms: Terms) -> Result<Destination, Failure> {
        let (seats, setup) = (self.players.len(), self.game.with_rules(self.choices.clone()));
        server::check_players(self.game, &self.players)?;
        server::check_terms(terms, self.game)?;
        if seats < 2 {
            return Err(Failure::Unusable("A network game has two seats or more.".to_owned()));
        }
        if self.game.is_in_test_mode(&setup) {
            return Err(Failure::Unusable(wire::NO_TEST_MODE.to_owned()));
        }
        let has_computers = self.players.iter().any(|player| *player != Player::Human);
        let players = if has_computers { self.players.clone() } else { Vec::new() };
        let game = self.game.info.id.to_owned();
        Ok(Destination::New(
            TableRequest::Create { game, seats, players, setup, terms, opponent: None },
            venue.clone(),
        ))
    }

    /// The seats of a network game for which none were chosen: two people, and computers for any
    /// more that the game needs.
    pub fn seat_two_friends(&mut self) {
        self.players = vec![Player::Human; 2];
        let least = *self.game.info.seating.seats().start();
        self.players.resize(least.max(2), Player::Computer(Level::default()));
    }

    /// Makes sure of a seat for the player and one for a friend, taking them from the computers.
    pub fn make_room_for_a_friend(&mut self) {
        let people = self.players.iter().filter(|player| **player == Player::Human).count();
        let others = self.players.iter_mut().filter(|player| **player != Player::Human);
        others.take(2_usize.saturating_sub(people)).for_each(|player| *player = Player::Human);
        self.players.resize(self.players.len().max(2), Player::Human);
    }
}

impl Arcade {
    /// What is remembered of a game's last setup and still serves. A file may have gone since, a
    /// game between computers was only for watching, a bot was only for that run, and `--level`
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
        if let Some(even_match) = game.even_match.filter(|_| self.options.level.is_some()) {
            setting::change(info.settings, &mut choices, even_match, "off");
        }
        for flagged in info.settings.iter().filter(|setting| !flags.get(setting.name).is_empty()) {
            let value = flagged.check(flags.get(flagged.name))?;
            setting::change(info.settings, &mut choices, flagged.name, &value);
            self.check_offered(flagged, &choices)?;
        }
        // From the menu, `--players` goes to the games that it suits.
        let suitable = [self.options.players(), Some(players)].into_iter().flatten();
        let mut players = (suitable
            .into_iter()
            .find(|players| game.info.check_players(players, &choices).is_ok()))
        .unwrap_or_else(|| info.seating.usual_players());
        if let Some(level) = self.options.level {
            let computers = players.iter_mut().filter(|player| player.level().is_some());
            computers.for_each(|player| *player = Player::Computer(level));
        }
        Ok(Plan { game, players, choices })
    }

    pub fn deal(&mut self, plan: &Plan) -> Result<ActiveGame, Failure> {
        let Plan { game, players, choices } = plan.clone();
        let is_known = |it: &Setting| it.role == Role::Deal && !choices.get(it.name).is_empty();
        let aid = game.info.settings.iter().any(is_known).then_some(Aid::ChosenSeed);
        let mut record = Record::new(game.info.id, self.seed()?, players, game.with_rules(choices));
        record.aids.extend(aid);
        self.begin(game, record)
    }

    /// A round of a game's puzzles by the same rules, or the first numbered one that is still to solve.
    pub fn plan_puzzles(&mut self, mut plan: Plan) -> Result<Plan, Failure> {
        match plan.game.info.puzzles {
            Some(Puzzles::Game(id)) => return self.plan(catalog::find(id)?, &plan.choices),
            Some(Puzzles::Course(course)) => {
                plan.choices.set(course.setting, self.next_puzzle(plan.game, course, 1).to_string())
            }
            None => {
                return Err(Failure::Unusable(format!("{} has no puzzles.", plan.game.info.name)));
            }
        }
        Ok(plan)
    }

    /// The first from this one on that hasn't been solved, if there is any.
    pub fn next_puzzle(&self, game: &AnyGame, course: Course, from: usize) -> usize {
        let achieved: Achievements = self.recall();
        let is_open = |&number: &usize| !achieved.has_found(game.info.id, &Course::keys(number)[0]);
        (from..=course.count).find(is_open).unwrap_or(from)
    }

    /// What a plan's computers would have to solve first, if the player should be told of it.
    pub fn large_solve(
        &self,
        Plan { game, players, choices }: &Plan,
    ) -> Result<Option<LargeSolve>, Failure> {
        if !game.needs_solving(players) {
            return Ok(None);
        }
        let prepared = game.prepare(
            &mut Record::new(game.info.id, Seed(0), players.clone(), choices.clone()),
            &self.home,
        )?;
        let lower = |player: &Player| {
            if player.level() == game.solving_level {
                Player::Computer(Level::Hard)
            } else {
                *player
            }
        };
        let meanwhile =
            Plan { game, players: players.iter().map(lower).collect(), choices: choices.clone() };
        Ok(prepared.solve_cost()?.map(|cost| LargeSolve { cost, meanwhile, prepared }))
    }

    /// Puts the next game in `active`, unless others have yet to agree to it. A day's challenge is
    /// dealt again as it was, for practice.
    pub fn rematch(&mut self, active: &mut ActiveGame) -> Result<Rematch, Failure> {
        let next =
            match Daily::of(active).zip(active.record()).filter(|_| self.options.seed.is_none()) {
                Some(((daily, _), played)) => {
                    let Record { game, seed, players, setup, .. } = played.clone();
                    self.deal_daily(daily, Record::new(&game, seed, players, setup), true)?
                }
                None => {
                    let Some(mut record) = active.rematch(self.seed()?) else {
                        return Ok(Rematch::Asked);
                    };
                    if let Some(Sequel { setting, value, .. }) = active.presenter.sequel() {
                        record.setup.set(setting, value);
                    }
                    self.begin(active.game, record)?
                }
            };
        self.go_on_with(active, next);
        Ok(Rematch::Begun)
    }

    fn seed(&self) -> Result<Seed, Failure> {
        // A short seed could be found by trying them all, which among strangers would be worth it.
        let is_ranked = self.visitors.is_some() && !self.surroundings.piped;
        self.next_seed.map_or_else(if is_ranked { Seed::secret } else { Seed::fresh }, Ok)
    }

    fn begin(&mut self, game: &AnyGame, mut record: Record) -> Result<ActiveGame, Failure> {
        if game.info.is_puzzles {
            self.suit_puzzles(game.info.id, &mut record.setup);
        }
        record.aids.extend(self.options.seed.map(|_| Aid::ChosenSeed));
        self.name_people(&mut record);
        self.name_programs(&mut record);
        let mut active = self.load(record)?.whole()?;
        active.is_second_meeting = self.options.seed.is_some();
        self.next_seed = self.next_seed.map(Seed::next);
        // A numbered puzzle is no setup to come back to, and nor is a game that was only watched.
        let lasting = active.record().filter(|it| {
            game.info.chosen_puzzle(&it.setup).is_none() && it.people().next().is_some()
        });
        if let Some(Record { game, players, setup, .. }) = lasting.cloned() {
            let setup =
                Setup { players, setup: setting::declared(active.game.info.settings, &setup) };
            let mut variants =
                active.game.info.settings.iter().filter(|setting| setting.role == Role::Variant);
            let last = self.setups().games.get(&game).map(|last| &last.setup);
            let is_known = last.is_some_and(|last| {
                variants.all(|one| last.get(one.name) == setup.setup.get(one.name))
            });
            active.presenter.audience_mut().is_newcomer = !is_known;
            self.remember(move |setups| drop(setups.games.insert(game.clone(), setup.clone())));
        }
        Ok(active)
    }

    /// Of the people at a shared keyboard, counted from 0. Empty if they have given none.
    pub fn name_of_person(&self, person: usize) -> String {
        let given =
            self.options.names.get(person).map(|it| it.trim()).filter(|name| !name.is_empty());
        given
            .map(str::to_owned)
            .unwrap_or_else(|| if person == 0 { self.name() } else { String::new() })
    }

    fn name_people(&self, record: &mut Record) {
        let is_shared = record.players.iter().filter(|it| **it == Player::Human).count() > 1;
        let seats = record.names.iter_mut().zip(&record.players);
        for (person, (name, _)) in seats.filter(|(_, it)| **it == Player::Human).enumerate() {
            let given = if is_shared { self.name_of_person(person) } else { self.name() };
            // A rematch of a resumed game keeps its names.
            if !given.is_empty() || !is_shared {
                *name = given;
            }
        }
    }

    fn name_programs(&self, record: &mut Record) {
        for (seat, program) in self.programs.iter().enumerate() {
            if let (Some(Player::Program), Some(program)) = (record.players.get(seat), program) {
                record.names[seat] = program.name();
            }
        }
    }

    /// Deals the same game as `--seed` would have, and the next ones too.
    pub fn restart_with(&mut self, active: &mut ActiveGame, seed: Seed) -> Result<(), Failure> {
        (self.options.seed, self.next_seed) = (Some(seed), Some(seed));
        self.note_met(active);
        self.rematch(active).map(drop)
    }

    /// A game starts over as it was dealt if it has no secrets, or if undoing every move would
    /// come to the same. Any other is dealt afresh.
    pub fn restart(&mut self, active: &mut ActiveGame) -> Result<(), Failure> {
        let is_undone = active.game.undo == Undo::Counted;
        let next =
            match active.record().filter(|_| active.game.secrets == Secrets::None || is_undone) {
                Some(record) if is_undone => {
                    let mut start = record.cut_to(0);
                    start.undos = record.undos.saturating_add(record.moves().len() as u32);
                    self.load(start)?.whole()?
                }
                Some(record) => {
                    let mut record = record.cut_to(0);
                    record.seconds = 0;
                    record.aids.retain(|aid| !matches!(aid, Aid::Undo | Aid::Solver));
                    if self.permissions.keep_files && self.is_dealt_alike(active)? {
                        record.restarts = record.restarts.saturating_add(1);
                    }
                    self.load(record)?.whole()?
                }
                None => match active.rematch(self.seed()?) {
                    Some(record) => self.begin(active.game, record)?,
                    None => return Ok(()),
                },
            };
        if !is_undone {
            self.note_met(active);
        }
        self.go_on_with(active, next);
        Ok(())
    }

    /// Whether another seed would set out the same game, so that there is no deal to have met.
    fn is_dealt_alike(&self, active: &ActiveGame) -> Result<bool, Failure> {
        let Some(driver) = active.driver() else { return Ok(false) };
        let mut other = driver.rematch(driver.record().seed.next());
        active.game.prepare(&mut other, &self.home)?;
        Ok(other.setup == driver.record().setup)
    }

    pub fn restore(&mut self, active: &mut ActiveGame, path: &Path) -> Result<(), Failure> {
        let mut next = self.read(path)?.whole()?;
        // Going back to a save is as much help as taking the moves back.
        next.note_aid(Aid::Undo);
        next.is_second_meeting = true;
        self.note_met(active);
        self.go_on_with(active, next);
        Ok(())
    }

    /// A game that is given up half way goes into the history too.
    fn go_on_with(&mut self, active: &mut ActiveGame, next: ActiveGame) {
        if active.has_begun() && !active.is_over() {
            self.retire(active, &Performance::default(), None);
        }
        self.leave(active);
        active.replace(next);
    }
}
