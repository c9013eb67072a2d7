//! The end of a game: who won, and what goes into the score tables.

use super::daily::{self, Daily};
use super::rating::RatingChange;
use super::score_store::{Candidates, GameResult, NAMELESS};
use super::{Arcade, trophies};
use crate::active_game::{ActiveGame, Peers, giving_up};
use crate::catalog;
use crate::driver::Driver;
use crate::engine::grammar::{capitalised, list};
use crate::engine::{Aid, Player, Record, Refusal, Seat, Undo};
use crate::playable::{AnyGame, Figure, Performance, Role, Summary};
use crate::store::SharedFile;
use crate::store::scores::{Score, Scores};
use crate::store::settings::Preference;

/// The result of a game, and its scores.
pub struct Ending {
    pub game: &'static AnyGame,
    pub headline: String,
    pub summary: Summary,
    /// Whether somebody at this keyboard won.
    pub is_won: bool,
    pub challenge: String,
    /// The tables as they stand with this game in them.
    pub scores: Scores,
    /// The scores of this game that made the table.
    pub entered: Vec<Entered>,
    pub rated: Option<RatingChange>,
}

/// A score that has gone into a table.
pub struct Entered {
    pub seat: Seat,
    pub score: Score,
    /// It stands under the last name used until the player has been asked.
    pub needs_name: bool,
}

impl Ending {
    /// Tells the result without counting it.
    pub fn of(active: &ActiveGame) -> Self {
        let mut summary = active.presenter.summary();
        let winners = active.presenter.turn().outcome().map_or(&[][..], |outcome| &outcome.winners);
        let mut headline = summary.headline.take().unwrap_or_else(|| headline(active, winners));
        if let Some(record) = active.record() {
            // A stand-in's score is nobody's, and a game that was cut short has none.
            for (score, seat) in summary.scores.iter_mut().zip(Seat::all(Seat::MOST)) {
                score.take_if(|_| record.stand_ins.contains(&seat) || record.has_given_up(seat));
            }
            let told = record
                .departures()
                .map(|it| active.roster().who(it.seat).does(giving_up(it.forfeit)));
            let told: Vec<String> = told.collect();
            if !told.is_empty() {
                headline = format!("{} {}", told.join(" "), self::headline(active, winners));
            }
            if record.resigned.is_some() {
                summary.scores.clear();
                summary.remarks.retain(|_| record.players.len() == 1);
            }
            if active.game.undo == Undo::Counted {
                summary.figures.push(Figure::new("Undos", [record.undos]));
            }
        } else {
            // Only a game that was claimed without its table ends with no record.
            headline = format!("The game is claimed. {}", self::headline(active, winners));
            (summary.scores, summary.remarks) = (Vec::new(), Vec::new());
        }
        summary.remarks.extend(active.peers().and_then(Peers::rating_in_words).map(Into::into));
        for (_, fault) in active.driver().into_iter().flat_map(Driver::faults) {
            let is_brief = active.presenter.audience().on_screen;
            summary.remarks.extend(if is_brief {
                fault.briefly()
            } else {
                fault.told("The reason")
            });
        }
        if is_demonstration(active) {
            headline = "The solver's demonstration".to_owned();
            let remark = "It scores nothing. Now try it yourself!";
            (summary.scores, summary.remarks) = (Vec::new(), vec![remark.into()]);
        }
        Self {
            game: active.game,
            is_won: !is_demonstration(active)
                && winners.iter().any(|seat| active.roster().local.contains(seat)),
            challenge: active
                .record()
                .map(|record| challenge(active.game, record))
                .unwrap_or_default(),
            scores: Scores::default(),
            entered: Vec::new(),
            rated: None,
            headline,
            summary,
        }
    }

    /// Enters the game's scores at once, so that nothing hangs on a name being typed. Its save is
    /// removed only after that, so that no crash loses both.
    pub fn settle(active: &mut ActiveGame, arcade: &mut Arcade) -> Self {
        let counts = std::mem::take(&mut active.counts);
        if counts && active.peers().is_none() {
            arcade.mark_if_met(active);
        }
        let mut ending = Self::of(active);
        arcade.writer.flush();
        let is_own = arcade.permissions.keep_files && active.roster().local.len() == 1;
        let played = if is_own { active.presenter.performance() } else { Performance::default() };
        if counts && !is_demonstration(active) && !active.roster().local.is_empty() {
            ending.count(active, arcade);
            if active.peers().is_some() {
                arcade.note_known(active.game);
            }
            ending.rated = arcade.rate(active, &played);
            arcade.note_puzzles(active.game, &played);
        } else if arcade.permissions.keep_files {
            ending.scores = arcade.scores();
        }
        if counts || active.save.is_some() {
            arcade.note_met(active);
            arcade.retire(active, &played, ending.rated);
        }
        ending
    }

    fn count(&mut self, active: &ActiveGame, arcade: &mut Arcade) {
        let people = &active.roster().local;
        self.summary.remarks.extend(trophies::award(active, arcade));
        let usual = |&seat: &Seat| {
            Self::entry(active, seat, (*self.summary.scores.get(seat.index())?)?, arcade)
        };
        let mut candidates: Vec<Entered> = people.iter().filter_map(usual).collect();
        let today = Daily::of(active).map(|it| it.0).filter(|daily| daily.day == daily::today());
        let is_played_out = active.record().is_some_and(|it| it.departures().next().is_none());
        let by_par = (today.filter(|_| is_played_out))
            .and_then(|daily| daily.score(&*active.presenter))
            .and_then(|score| Self::entry(active, Seat::FIRST, score, arcade));
        let mut result = GameResult {
            info: self.game.info,
            table: self.challenge.clone(),
            todays: today.map(|it| (it.table(), by_par.as_ref().map(|it| it.score.clone()))),
            is_won: self.is_won,
            discovery: self.summary.discovery.clone(),
            scores: candidates.iter().map(|entered| entered.score.clone()).collect(),
            unfairness: unfairness(active, arcade),
        };
        match arcade.score_store.record(&mut result) {
            Ok(unranked) => self
                .summary
                .remarks
                .extend(unranked.filter(|_| !candidates.is_empty()).map(Into::into)),
            Err(failure) => arcade.notices.writing_failed(&failure),
        }
        if result.table != self.challenge {
            candidates = Vec::from_iter(by_par);
        }
        // A place depends on earlier games, so only an arcade that recalls them tells it.
        if arcade.permissions.keep_files {
            (self.challenge, self.scores) = (result.table, arcade.scores());
            self.entered = candidates.into_iter().filter(|it| self.place(it).is_some()).collect();
        }
    }

    fn entry(active: &ActiveGame, seat: Seat, score: i64, arcade: &mut Arcade) -> Option<Entered> {
        let record = active.record()?;
        let is_first = active.roster().local.first() == Some(&seat);
        let own = Some(arcade.name()).filter(|name| is_first && !name.is_empty());
        // Somebody who has told the table their name isn't asked for it again.
        let is_given = arcade.options.name.is_some() || active.peers().is_some();
        let has_seat_name = active.presenter.seat_name(seat).is_some();
        let last = Some(arcade.setups().name.clone())
            .filter(|name| is_first && !has_seat_name && !name.is_empty());
        let guess = last.or(active.roster().name(seat).map(str::to_owned));
        let seated = active.roster().name(seat).map(str::to_owned);
        let seated = seated.filter(|name| arcade.options.names.iter().any(|it| it.trim() == name));
        let given = seated.or(own.clone().filter(|_| is_given));
        let Candidates { given, guess, .. } =
            arcade.score_store.vet(Candidates { own, given, guess });
        let needs_name = given.is_none() && !has_seat_name;
        let score = Score {
            name: given.or(guess).unwrap_or(NAMELESS.to_owned()),
            score,
            seconds: record.seconds,
            date: chrono::Local::now().date_naive().to_string(),
            seed: record.seed,
            aids: record.aids.clone(),
        };
        Some(Entered { seat, score, needs_name })
    }

    /// The first score that is still waiting for its name.
    pub fn unnamed(&self) -> Option<&Entered> {
        self.entered.iter().find(|entered| entered.needs_name)
    }

    /// Names that score. An empty name leaves the one that was offered.
    pub fn name(&mut self, name: &str, arcade: &mut Arcade) -> Result<(), Refusal> {
        let Some(entered) = self.entered.iter_mut().find(|entered| entered.needs_name) else {
            return Ok(());
        };
        if arcade.score_store.has_one_name_each() && !name.is_empty() && name != NAMELESS {
            arcade.take_name(name)?;
            arcade.prefer(Preference::Name, name);
        }
        entered.needs_name = false;
        if !name.is_empty() {
            let old = entered.score.clone();
            name.clone_into(&mut entered.score.name);
            let (id, challenge) = (self.game.info.id, self.challenge.clone());
            let name = name.to_owned();
            self.scores.of(id).rename(&challenge, &old, &name);
            let rename = |scores: &mut Scores| scores.of(id).rename(&challenge, &old, &name);
            if let Err(failure) = Scores::change(arcade.score_store.home(), &arcade.notices, rename)
            {
                arcade.notices.writing_failed(&failure);
            }
            arcade.remember(move |setups| setups.name.clone_from(&name));
        }
        Ok(())
    }

    pub fn table(&self) -> &[Score] {
        let tally = self.scores.games.get(self.game.info.id);
        tally.and_then(|tally| tally.tables.get(&self.challenge)).map_or(&[], Vec::as_slice)
    }

    /// From 0.
    pub fn place(&self, entered: &Entered) -> Option<usize> {
        self.table().iter().rposition(|score| *score == entered.score)
    }
}

/// Why a game has no place on tables that strangers share.
fn unfairness(active: &ActiveGame, arcade: &Arcade) -> Option<&'static str> {
    let aids = &active.record()?.aids;
    let reasons = [
        (active.roster().local.len() > 1, "A game at a shared keyboard doesn't rank here."),
        (aids.contains(&Aid::ChosenSeed), "A deal that was known doesn't rank here."),
        (aids.contains(&Aid::TestMode), "Test mode doesn't rank here."),
        (aids.contains(&Aid::Pipe) || arcade.options.json, "A script doesn't rank here."),
    ];
    reasons.into_iter().find_map(|(applies, why)| applies.then_some(why))
}

fn is_demonstration(active: &ActiveGame) -> bool {
    active.record().is_some_and(|record| record.aids.contains(&Aid::Solver))
}

fn headline(active: &ActiveGame, winners: &[Seat]) -> String {
    let who = |seat: &Seat| active.roster().who(*seat);
    match winners {
        [] => "Game over.".to_owned(),
        [winner] => who(winner).does("[win]!"),
        _ => {
            let names = winners.iter().map(|seat| who(seat).name().to_owned());
            format!("{} share the win!", capitalised(&list(names, "and")))
        }
    }
}

/// The key of a score table: the opponents, and each setting that changes the challenge.
fn challenge(game: &AnyGame, record: &Record) -> String {
    let mut opponents: Vec<String> = record.players.iter().map(Player::to_string).collect();
    if let Some(own) = record.players.iter().position(|player| *player == Player::Human) {
        opponents.remove(own);
    }
    opponents.sort();
    let against = (!opponents.is_empty()).then(|| format!("against {}", opponents.join("+")));
    let settings = game.info.settings.iter().filter(|setting| match setting.role {
        Role::Variant => record.setup.get(setting.name) != (setting.default)(&record.setup),
        role => role == Role::Challenge,
    });
    let chosen = settings.map(|setting| (setting.name, record.setup.get(setting.name)));
    let chosen = chosen
        .filter(|(_, value)| !value.is_empty())
        .map(|(name, value)| format!("{name} {value}"));
    let parts: Vec<_> = against.into_iter().chain(chosen).chain(catalog::edition(game)).collect();
    if parts.is_empty() { "any deal".to_owned() } else { parts.join(", ") }
}
