//! A table on a server: its news, turned into the steps that a table here would take.

use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Answer, Step, news};
use crate::cabinet::{AnyGame, Audience, Clock, Deadline, PreparedGame, Presenter, Roster, Update};
use crate::catalog;
use crate::engine::text::player_name;
use crate::engine::{Aid, Failure, Record, Seat, Seed};
use crate::net::wire::{Presence, State, TimeLimit};
use crate::net::{Client, News};
use crate::store::Home;

/// After this long a player may have looked away.
const A_WAIT: Duration = Duration::from_secs(5);

pub struct Remote {
    pub client: Client,
    /// The server's, once the game is over, with what only this side knows added.
    pub record: Option<Record>,
    pub aids: BTreeSet<Aid>,
    /// When this arcade showed the position, which is what its player's time counts from.
    pub shown: Option<Instant>,
    pub is_muted: bool,
    was_cut_off: bool,
    home: Home,
    /// One state can make several.
    steps: VecDeque<Step>,
    waiting_since: Option<Instant>,
}

/// The game that a table is playing, ready to be shown.
pub struct Dealt {
    pub game: &'static AnyGame,
    pub prepared: Arc<dyn PreparedGame>,
    pub presenter: Box<dyn Presenter>,
}

impl Remote {
    pub fn new(client: Client, home: Home) -> Result<Self, Failure> {
        let (record, aids, shown, is_muted, was_cut_off, steps, waiting_since) = Default::default();
        let mut remote =
            Self { client, record, aids, shown, is_muted, was_cut_off, home, steps, waiting_since };
        remote.take_state()?;
        Ok(remote)
    }

    /// Takes up the table's present game.
    pub fn deal(&mut self, mut audience: Audience) -> Result<Dealt, Failure> {
        let Client { welcome, state, .. } = &self.client;
        let game = catalog::find(&welcome.game)?;
        // Only these games have no setting that could make us read a file.
        if !game.info.seating.plays_online() {
            return Err(Failure::Failed(format!(
                "{} isn't played over a network.",
                game.info.name
            )));
        }
        let mut blank = Record::new(game.info.id, Seed(0), state.kinds(), welcome.setup.clone());
        let prepared = game.prepare(&mut blank, &self.home)?;
        audience.set_roster(self.roster(), &*prepared);
        let presenter = prepared.presenter(audience, state.update.clone())?;
        (self.aids, self.shown) = Default::default();
        Ok(Dealt { game, prepared, presenter })
    }

    pub fn tell_what_was_missed(&mut self, audience: &Audience) {
        let missed = news::on_arrival(&self.client.state.players, audience);
        self.steps.extend((!missed.is_empty()).then_some(Step::News(missed)));
    }

    pub fn clock(&self) -> Option<Clock> {
        let TimeLimit { millis, default_move } = self.client.state.time_limit.clone()?;
        let deadline = Deadline {
            after: Duration::from_millis(millis.into()),
            default_move,
            ..Deadline::default()
        };
        Some(Clock { deadline, started: self.shown? })
    }

    fn roster(&self) -> Roster {
        let players = &self.client.state.players;
        let name = |player: &Option<Presence>| player_name(&player.as_ref()?.name).ok();
        Roster {
            players: self.client.state.kinds(),
            names: players.iter().map(|player| name(player).unwrap_or_default()).collect(),
            local: self.client.seat().into_iter().collect(),
        }
    }

    /// Whether a move from here would be taken now, if it is this seat's turn.
    pub fn is_ready(&self) -> bool {
        let is_own_player = self.client.own().is_some_and(|own| !own.stand_in);
        is_own_player && self.client.has_started() && !self.client.is_waiting()
    }

    /// After [`Step::Rematch`], the new game must be taken up with [`Self::deal`].
    pub fn step(
        &mut self,
        now: Instant,
        presenter: &mut dyn Presenter,
        game: &dyn PreparedGame,
    ) -> Result<Step, Failure> {
        while self.steps.is_empty()
            && let Some(news) = self.client.news()
        {
            self.take_news(news, now, presenter, game)?;
        }
        let step = self.steps.pop_front().unwrap_or_else(|| self.at_rest(now, presenter));
        Ok(match step {
            Step::Person if self.has_waited(now) => Step::Bell,
            Step::Waiting | Step::Over => {
                self.waiting_since.get_or_insert(now);
                step
            }
            step => step,
        })
    }

    fn has_waited(&mut self, now: Instant) -> bool {
        self.waiting_since.take().is_some_and(|since| now >= since + A_WAIT)
    }

    fn at_rest(&mut self, now: Instant, presenter: &dyn Presenter) -> Step {
        match self.clock() {
            _ if self.client.is_waiting() && self.client.is_connected => Step::Busy,
            _ if presenter.turn().is_over() => Step::Over,
            _ if !self.is_ready() || !presenter.turn().includes(presenter.seat()) => Step::Waiting,
            Some(clock) if clock.has_run_out(now) => {
                self.client.play(vec![clock.deadline.default_move]);
                Step::Busy
            }
            _ => Step::Person,
        }
    }

    fn take_news(
        &mut self,
        news: News,
        now: Instant,
        presenter: &mut dyn Presenter,
        game: &dyn PreparedGame,
    ) -> Result<(), Failure> {
        self.was_cut_off |= matches!(news, News::Lost);
        let tell = |passage| Step::News(vec![passage]);
        self.steps.extend(match news {
            News::State(before, _) => return self.catch_up(&before, now, presenter, game),
            News::Welcome(_) => None,
            News::Said(seat, _) if self.is_muted && Some(seat) != self.client.seat() => None,
            News::Said(seat, text) => news::chat(seat, &text, presenter.audience()).map(tell),
            News::Refused(why) => Some(Step::Answered(Answer::Refuse(why))),
            News::Lost | News::Ended(_) if presenter.turn().is_over() => {
                Some(tell("The table has closed.".into()))
            }
            News::Lost => Some(tell("The line has dropped. Reconnecting...".into())),
            News::Ended(failure) => return Err(failure),
        });
        Ok(())
    }

    fn take_state(&mut self) -> Result<(), Failure> {
        let State { players, update, record, .. } = &*self.client.state;
        let winners =
            update.turn.outcome().iter().flat_map(|outcome| outcome.winners.clone()).collect();
        let named: Vec<Seat> = [update.turn.seats().to_vec(), winners, vec![update.seat]].concat();
        if named.iter().any(|seat| seat.index() >= players.len()) || players.len() > Seat::MOST {
            return Err(Failure::Failed(
                "The server speaks of a seat that doesn't exist.".to_owned(),
            ));
        }
        self.record = record.clone().map(|mut record| {
            // It names a file among the recent games, so it must be the game we know this to be.
            record.game.clone_from(&self.client.welcome.game);
            record.aids.extend(&self.aids);
            record
        });
        Ok(())
    }

    fn catch_up(
        &mut self,
        before: &State,
        now: Instant,
        presenter: &mut dyn Presenter,
        game: &dyn PreparedGame,
    ) -> Result<(), Failure> {
        self.take_state()?;
        let has_begun = self.client.has_started() && !before.has_started();
        let is_next_game = self.client.state.round != before.round;
        if (has_begun || is_next_game) && self.has_waited(now) {
            self.steps.push_back(Step::Bell);
        }
        if is_next_game {
            self.steps.push_back(Step::Rematch);
            return Ok(());
        }
        presenter.audience_mut().set_roster(self.roster(), game);
        let state = &self.client.state;
        let mut news = news::between(
            &before.players,
            &state.players,
            state.update.turn.is_over(),
            presenter.audience(),
        );
        if std::mem::take(&mut self.was_cut_off) {
            news.insert(0, "The line is back.".into());
        }
        // Even with nothing to say, a program is owed an object for each state.
        self.steps.push_back(Step::News(news));
        let update = unheard(state.update.clone(), presenter.heard());
        let is_same = update.turn == *presenter.turn() && update.view == *presenter.view();
        // Against a clock, a position is new when the game starts or something is seen to happen.
        let is_new = match state.time_limit {
            Some(_) => !update.events.is_empty() || has_begun,
            None => !is_same || !update.events.is_empty() || state.number != before.number,
        };
        let said = if is_new || !is_same { presenter.update(update)? } else { Vec::new() };
        if is_new {
            self.shown = None;
            self.steps.push_back(Step::Moved(said));
            self.steps.extend(self.after_a_move());
        }
        Ok(())
    }

    /// The next state may be here already, but a result and a computer's move each need a moment.
    fn after_a_move(&self) -> Option<Step> {
        let State { players, update, time_limit, .. } = &*self.client.state;
        let is_computer = |seat: &Seat| {
            players[seat.index()].as_ref().is_some_and(|it| it.computer.is_some() || it.stand_in)
        };
        match update.turn.seats() {
            [] => Some(Step::Over),
            seats => {
                (time_limit.is_none() && seats.iter().all(is_computer)).then_some(Step::Choosing)
            }
        }
    }
}

/// After a reconnection the server sends every event again.
fn unheard(mut update: Update, heard: usize) -> Update {
    let repeated = heard.saturating_sub(update.after).min(update.events.len());
    update.events.drain(..repeated);
    update.after += repeated;
    update
}
