//! Lets a game move on by itself, one thing at a time and at a pace that can be followed.

use std::time::{Duration, Instant};

use super::pace::Pace;
use super::result::ResultScreen;
use super::{Overlay, Play, Racing, Work};
use crate::art::sound::Cue;
use crate::cabinet::{Log, Passage};
use crate::engine::{Entry, Failure, Progress, Seat, Task};
use crate::front::ending::Ending;
use crate::front::round::Step;
use crate::front::tui::page::{Context, Go};
use crate::store::settings::Preference;

const BEFORE_A_COMPUTER_MOVES: Duration = Duration::from_millis(550);
const BEFORE_THE_TABLE_IS_COVERED: Duration = Duration::from_millis(1100);

/// Whether the loop in [`Play::advance`] goes round again.
#[derive(PartialEq, Eq)]
enum Flow {
    Onward,
    Wait,
}

impl Play {
    pub(super) fn open(&mut self, cx: &mut Context) {
        (self.log, self.result) = (Log::default(), None);
        let said = self.round.presenter.open();
        self.show(cx, said);
        self.pace.has_lingered = true;
        // In a resumed game nobody knows who is at the keyboard.
        if self.must_hand_over() && self.round.has_begun() && !self.round.is_over() {
            self.overlay = Some(Overlay::HandOver(self.round.presenter.seat()));
        }
    }

    pub(super) fn advance(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        if let Some(answer) = self.round.conclude() {
            self.follow(cx, answer)?;
        }
        while self.pace.is_done(cx.now) && !self.is_held_up() && !self.is_pondering(cx.now) {
            if let Some(input) = self.deferred.take_if(|_| matches!(self.race, Racing::No)) {
                return self.use_frame_key(cx, &input);
            }
            if self.collect_work()? == Flow::Wait || self.take_step(cx)? == Flow::Wait {
                break;
            }
        }
        Ok(Go::Stay)
    }

    /// Whether something covers the game. The command line does only in a race.
    pub(super) fn is_held_up(&self) -> bool {
        match self.overlay {
            Some(Overlay::Typing) => self.round.race().is_some(),
            Some(_) => true,
            None => false,
        }
    }

    /// A local game waits while the player studies it. A network game has others to think of.
    fn is_pondering(&self, now: Instant) -> bool {
        let is_studied = self.round.presenter.thought().is_some() || self.is_screen_modal(now);
        is_studied && self.round.client().is_none()
    }

    fn collect_work(&mut self) -> Result<Flow, Failure> {
        let done = match &mut self.work {
            None => return Ok(Flow::Onward),
            Some(Work::WarmUp(job)) => job.take(),
            Some(Work::Bot(job)) => {
                job.take().map(|entry| entry.map(|entry| self.round.play(entry)))
            }
        };
        let Some(done) = done else { return Ok(Flow::Wait) };
        self.work = None;
        done.map(|()| Flow::Onward)
    }

    fn take_step(&mut self, cx: &mut Context) -> Result<Flow, Failure> {
        let heard = self.round.presenter.heard();
        match self.round.step()? {
            // A move that nobody sees has nothing to show.
            Step::Moved(said) if said.is_empty() && heard == self.round.presenter.heard() => {}
            Step::Moved(said) => self.show(cx, said),
            Step::News(said) => self.log.add(said),
            Step::Refused(why) => self.log.add(vec![Passage::Refused(why.to_string())]),
            Step::Rematch => self.open(cx),
            Step::Bot(task) => self.start_bot(cx, task)?,
            Step::HandOver(seat) => self.hand_over(cx.now, seat)?,
            Step::Person => return self.await_person(cx),
            Step::Waiting => return Ok(Flow::Wait),
            Step::Over if self.result.is_some() => return Ok(Flow::Wait),
            Step::Over => self.finish(cx),
        }
        Ok(Flow::Onward)
    }

    fn show(&mut self, cx: &mut Context, said: Vec<Passage>) {
        self.log.add(said);
        self.race = Racing::No;
        self.result.take_if(|_| !self.round.is_over());
        cx.visit.keep(&mut self.round);
        let beat = self.round.presenter.beat(self.moment(&self.log, cx.now));
        cx.play(self.round.game, beat.cues);
        if cx.is_on(Preference::Animation) {
            self.pace = Pace::of_move(cx.now, beat.hold, beat.motion);
        } else {
            self.pace = Pace::of_move(cx.now, beat.hold, Duration::ZERO);
            // A run of moves must still be seen one at a time.
            self.pace.rest(
                cx.now,
                if self.round.has_moves_queued() { beat.motion } else { Duration::ZERO },
            );
        }
    }

    fn start_bot(
        &mut self,
        cx: &Context,
        task: Task<Result<Entry, Failure>>,
    ) -> Result<(), Failure> {
        if self.round.may_move() {
            // The computer chooses unseen alongside the player, who mustn't be kept waiting.
            self.round.play(task(&Progress::default())?);
        } else {
            self.work = Some(Work::Bot(cx.visit.runner.start(task)));
            self.pace.rest(cx.now, BEFORE_A_COMPUTER_MOVES);
        }
        Ok(())
    }

    fn must_hand_over(&self) -> bool {
        self.round.game.info.seating.hands_over() && self.round.roster().local.len() > 1
    }

    fn hand_over(&mut self, now: Instant, seat: Seat) -> Result<(), Failure> {
        if !self.must_hand_over() {
            self.round.show_to(seat)?;
        } else if self.has_lingered(now) {
            // What was said to one player may be no business of the next.
            (self.log, self.overlay) = (Log::default(), Some(Overlay::HandOver(seat)));
        }
        Ok(())
    }

    /// The first time that this is asked after a move, it starts a rest.
    fn has_lingered(&mut self, now: Instant) -> bool {
        if !self.pace.has_lingered {
            self.pace.rest(now, BEFORE_THE_TABLE_IS_COVERED);
        }
        std::mem::replace(&mut self.pace.has_lingered, true)
    }

    fn await_person(&mut self, cx: &mut Context) -> Result<Flow, Failure> {
        match self.race {
            Racing::No if self.round.race().is_some() => self.race = Racing::Ready,
            Racing::Running(stopwatch) if stopwatch.has_lapsed(cx.now) => {
                self.round.enter(stopwatch.race.forfeit, None)?;
                return Ok(Flow::Onward);
            }
            _ => {}
        }
        Ok(Flow::Wait)
    }

    fn finish(&mut self, cx: &mut Context) {
        if self.round.game.has_input_line || self.has_lingered(cx.now) {
            let ending = Ending::settle(&mut self.round, cx.visit);
            cx.play(self.round.game, vec![if ending.is_won { Cue::WIN } else { Cue::LOSS }]);
            let own_keys = self.round.presenter.keys(self.moment(&self.log, cx.now));
            (self.result, self.overlay) =
                (Some(ResultScreen::new(ending, &self.round, &own_keys, cx.now)), None);
        }
    }

    pub(super) fn count_time(&mut self, now: Instant) {
        if let Some(counted) = self.counted.take().filter(|_| !self.round.is_over()) {
            self.uncounted += now.saturating_duration_since(counted);
            let seconds = self.uncounted.as_secs();
            self.round.add_seconds(seconds);
            self.uncounted -= Duration::from_secs(seconds);
        }
    }

    pub(super) fn next_change(&self, now: Instant) -> Option<Instant> {
        let race = match self.race {
            Racing::Running(stopwatch) => Some(stopwatch.next_change(now)),
            _ => None,
        };
        [self.pace.next_change(now), race].into_iter().flatten().min()
    }
}
