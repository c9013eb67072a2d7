//! A table on a server: its news, turned into the steps that a table here would take.

use std::collections::{BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use super::news;
use super::peers::Peers;
use super::table::{Answer, TableAccess, TableStep};
use crate::catalog;
use crate::engine::text::player_name;
use crate::engine::{Aid, Failure, Record, Refusal, Seat, Seed};
use crate::net::wire::{Presence, Request, State, TimeLimit};
use crate::net::{Client, News};
use crate::playable::{AnyGame, Audience, Clock, Deadline, Presenter, Roster, Update};
use crate::store::Home;

/// After this long a player may have looked away.
const A_WAIT: Duration = Duration::from_secs(5);

pub struct RemoteTable {
    peers: Peers,
    home: Home,
    /// The server's, once the game is over, with the aids that only this side knows added.
    record: Option<Record>,
    /// Those of every game at this table, and those of this game.
    usual_aids: BTreeSet<Aid>,
    aids: BTreeSet<Aid>,
    /// When this arcade showed the position, which is what its player's time counts from.
    shown: Option<Instant>,
    was_cut_off: bool,
    /// One state can make several.
    steps: VecDeque<TableStep>,
    waiting_since: Option<Instant>,
}

impl RemoteTable {
    pub fn join(
        client: Client,
        home: Home,
        aids: BTreeSet<Aid>,
        audience: Audience,
    ) -> Result<(Self, Box<dyn Presenter>), Failure> {
        check_seats(&client.state)?;
        let (game, presenter) = present(&client, &home, audience)?;
        let mut missed = news::on_arrival(&client.state.players, presenter.audience());
        if client.state.sealed && !client.state.update.turn.is_over() {
            missed.push(news::SEALED.into());
        }
        let mut table = Self {
            peers: Peers::new(client, game, presenter.audience().roster.clone()),
            home,
            record: None,
            usual_aids: aids.clone(),
            aids,
            shown: None,
            was_cut_off: false,
            steps: VecDeque::from_iter((!missed.is_empty()).then_some(TableStep::News(missed))),
            waiting_since: None,
        };
        table.take_record();
        Ok((table, presenter))
    }

    fn state(&self) -> &State {
        &self.peers.client.state
    }

    fn has_waited(&mut self, now: Instant) -> bool {
        self.waiting_since.take().is_some_and(|since| now >= since + A_WAIT)
    }

    fn at_rest(&mut self, now: Instant, presenter: &dyn Presenter) -> TableStep {
        let (seat, turn) = (presenter.seat(), presenter.turn());
        if self.peers.client.is_waiting() && self.peers.client.is_connected {
            TableStep::Busy
        } else if turn.is_over() {
            TableStep::Over
        } else if !self.takes_moves_from(seat) || !turn.includes(seat) {
            TableStep::Waiting
        } else if let Some(default_move) = self.clock().and_then(|clock| clock.overdue_move(now)) {
            self.peers.client.play(vec![default_move]);
            TableStep::Busy
        } else {
            TableStep::Person
        }
    }

    fn take_news(
        &mut self,
        news: News,
        now: Instant,
        presenter: &mut dyn Presenter,
    ) -> Result<(), Failure> {
        self.was_cut_off |= matches!(news, News::Lost);
        let tell = |passage| TableStep::News(vec![passage]);
        self.steps.extend(match news {
            News::State(before, _) => return self.catch_up(&before, now, presenter),
            News::Welcome(_) => None,
            News::Said(seat, _)
                if self.peers.is_muted && Some(seat) != self.peers.client.seat() =>
            {
                None
            }
            News::Said(seat, text) => news::chat(seat, &text, presenter.audience()).map(tell),
            News::Refused(why) => Some(TableStep::Answered(Answer::Refuse(why))),
            News::Lost | News::Ended(_) if presenter.turn().is_over() => {
                Some(tell("The table has closed.".into()))
            }
            News::Lost => Some(tell("The line has dropped. Reconnecting...".into())),
            News::Stranded => self.peers.client.can_claim_alone().then(|| {
                tell(news::stranded(self.peers.client.is_creator(), presenter.audience()))
            }),
            News::Ended(failure) => return Err(failure),
        });
        Ok(())
    }

    fn take_record(&mut self) {
        let client = &self.peers.client;
        self.record = client.state.record.clone().map(|mut record| {
            // It names a file among the recent games, so it must be the game we know this to be.
            record.game.clone_from(&client.welcome.game);
            record.aids.extend(&self.aids);
            // The server counts the hints, so leaving and coming back forgets none.
            record.aids.extend(client.own().filter(|own| own.hints > 0).map(|_| Aid::Hint));
            record
        });
    }

    fn catch_up(
        &mut self,
        before: &State,
        now: Instant,
        presenter: &mut dyn Presenter,
    ) -> Result<(), Failure> {
        check_seats(self.state())?;
        let has_begun = self.state().has_started() && !before.has_started();
        // A table whose empty seats have gone to computers has been dealt again.
        let is_next_game =
            self.state().round != before.round || self.state().kinds() != before.kinds();
        if (has_begun || is_next_game) && self.has_waited(now) {
            self.steps.push_back(TableStep::Bell);
        }
        if is_next_game {
            self.aids.clone_from(&self.usual_aids);
            self.take_record();
            self.steps.push_back(TableStep::Rematch);
            return Ok(());
        }
        self.take_record();
        presenter.set_roster(roster(&self.peers.client));
        self.peers.roster.clone_from(&presenter.audience().roster);
        let state = &self.peers.client.state;
        let is_over = state.update.turn.is_over();
        let mut news =
            news::between(&before.players, &state.players, is_over, presenter.audience());
        if std::mem::take(&mut self.was_cut_off) && self.peers.client.is_connected {
            news.insert(0, "The line is back.".into());
        }
        // Even with nothing to say, a program is owed an object for each state.
        self.steps.push_back(TableStep::News(news));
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
            self.steps.push_back(TableStep::Moved(said));
            self.steps.extend(self.after_a_move());
        }
        Ok(())
    }

    /// The next state may be here already, but a result and a computer's move each need a moment.
    fn after_a_move(&self) -> Option<TableStep> {
        let State { players, update, time_limit, .. } = self.state();
        let is_computer = |seat: &Seat| {
            players[seat.index()].as_ref().is_some_and(|it| it.computer.is_some() || it.stand_in)
        };
        match update.turn.seats() {
            [] => Some(TableStep::Over),
            seats => (time_limit.is_none() && seats.iter().all(is_computer))
                .then_some(TableStep::Choosing),
        }
    }
}

impl TableAccess for RemoteTable {
    fn game(&self) -> &'static AnyGame {
        self.peers.game
    }

    fn step(
        &mut self,
        now: Instant,
        presenter: &mut Box<dyn Presenter>,
    ) -> Result<TableStep, Failure> {
        while self.steps.is_empty()
            && let Some(news) = self.peers.client.news()
        {
            self.take_news(news, now, &mut **presenter)?;
        }
        let step = self.steps.pop_front().unwrap_or_else(|| self.at_rest(now, &**presenter));
        match step {
            TableStep::Person if self.has_waited(now) => return Ok(TableStep::Bell),
            TableStep::Waiting | TableStep::Over => _ = self.waiting_since.get_or_insert(now),
            TableStep::Rematch => {
                (self.peers.game, *presenter) =
                    present(&self.peers.client, &self.home, presenter.audience().clone())?;
                self.peers.roster.clone_from(&presenter.audience().roster);
                self.shown = None;
            }
            _ => {}
        }
        Ok(step)
    }

    fn record(&self) -> Option<&Record> {
        self.record.as_ref()
    }

    fn note_aid(&mut self, aid: Aid) {
        self.aids.insert(aid);
    }

    fn takes_moves_from(&self, seat: Seat) -> bool {
        let client = &self.peers.client;
        let is_playing =
            client.seat() == Some(seat) && client.own().is_some_and(|own| !own.stand_in);
        is_playing && client.has_started() && !client.is_waiting() && !client.state.sealed
    }

    fn submit(&mut self, _seat: Seat, moves: Vec<String>) -> Result<(), Refusal> {
        self.peers.client.play(moves);
        Ok(())
    }

    fn resign(&mut self, _seat: Seat) -> Result<(), Refusal> {
        self.peers.client.ask(Request::Resign);
        Ok(())
    }

    fn is_timed(&self) -> bool {
        self.state().time_limit.is_some()
    }

    fn start_clock(&mut self, now: Instant) {
        self.shown.get_or_insert(now);
    }

    fn clock(&self) -> Option<Clock> {
        let TimeLimit { millis, default_move } = self.state().time_limit.clone()?;
        let after = Duration::from_millis(millis.into());
        let deadline = Deadline { after, default_move, ..Deadline::default() };
        Some(Clock { deadline, started: self.shown? })
    }

    fn peers(&self) -> Option<&Peers> {
        Some(&self.peers)
    }

    fn peers_mut(&mut self) -> Option<&mut Peers> {
        Some(&mut self.peers)
    }
}

/// The game that the table is playing now, and a presenter for it.
fn present(
    client: &Client,
    home: &Home,
    audience: Audience,
) -> Result<(&'static AnyGame, Box<dyn Presenter>), Failure> {
    let Client { welcome, state, .. } = client;
    let game = catalog::of_setup(&welcome.game, &welcome.setup)?;
    // Only these games have no setting that could make us read a file.
    if !game.info.seating.plays_online() {
        return Err(Failure::Failed(format!("{} isn't played over a network.", game.info.name)));
    }
    let mut blank = Record::new(game.info.id, Seed(0), state.kinds(), welcome.setup.clone());
    let audience = Audience { roster: roster(client), ..audience };
    Ok((game, game.prepare(&mut blank, home)?.presenter(audience, state.update.clone())?))
}

fn roster(client: &Client) -> Roster {
    let name = |player: &Option<Presence>| player_name(&player.as_ref()?.name).ok();
    Roster {
        players: client.state.kinds(),
        names: client.state.players.iter().map(|player| name(player).unwrap_or_default()).collect(),
        local: client.seat().into_iter().collect(),
    }
}

fn check_seats(State { players, update, .. }: &State) -> Result<(), Failure> {
    let winners = update.turn.outcome().map_or(&[][..], |outcome| &outcome.winners);
    let mut named = update.turn.seats().iter().chain(winners).chain([&update.seat]);
    if named.any(|seat| seat.index() >= players.len()) || players.len() > Seat::MOST {
        return Err(Failure::Failed("The server speaks of a seat that doesn't exist.".to_owned()));
    }
    Ok(())
}

/// After a reconnection the server sends every event again.
fn unheard(mut update: Update, heard: usize) -> Update {
    let repeated = heard.saturating_sub(update.after).min(update.events.len());
    update.events.drain(..repeated);
    update.after += repeated;
    update
}
