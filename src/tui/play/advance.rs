//! Lets a game move on by itself, one thing at a time and at a pace that can be followed.

use std::time::{Duration, Instant};

use super::result::ResultScreen;
use super::{Overlay, Play};
use crate::active_game::{Peers, TableStep};
use crate::arcade::ending::Ending;
use crate::art::sound::Cue;
use crate::engine::{Failure, Seat, Secrets};
use crate::playable::{Beat, Log, Passage};
use crate::store::settings::Preference;
use crate::tui::pace::Pace;
use crate::tui::page::{Context, Go, Press};

const BEFORE_A_COMPUTER_MOVES: Duration = Duration::from_millis(550);
const BEFORE_A_ROUTINE_MOVE: Duration = Duration::from_millis(550);
const BEFORE_THE_TABLE_IS_COVERED: Duration = Duration::from_millis(1100);

impl Play {
    pub(super) fn open(&mut self, cx: &mut Context) {
        (self.result, self.overlay, self.deferred) = (None, None, None);
        self.log = Log::default();
        self.pasted.clear();
        let said = self.active.open();
        self.show(cx, said);
        self.pace.has_lingered = true;
        self.offer_rules(cx);
        // In a resumed game nobody knows who is at the keyboard.
        if self.must_hand_over() && self.active.has_begun() && !self.active.is_over() {
            self.overlay = Some(Overlay::HandOver(self.active.presenter.seat()));
        }
    }

    pub(super) fn advance(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        if let Some(answer) = self.active.conclude() {
            self.follow(cx, answer)?;
        }
        let mut go = match self.aim.overdue(cx.now) {
            Some(input) => self.answer_table(
                cx,
                &Press { input, at: cx.now, is_held: false, may_be_held: false },
            )?,
            None => Go::Stay,
        };
        while matches!(go, Go::Stay)
            && self.pace.is_done(cx.now)
            && !self.is_held_up()
            && !self.is_studied(cx.now)
        {
            let Some(next) = self.take_step(cx)? else { break };
            go = next;
        }
        Ok(go)
    }

    /// `None` when there is nothing to do but wait.
    fn take_step(&mut self, cx: &mut Context) -> Result<Option<Go>, Failure> {
        if let Some(input) = self.deferred.take_if(|_| self.active.clock().is_none()) {
            return self.use_frame_key(cx, &input).map(Some);
        }
        let heard = self.active.presenter.heard();
        match self.active.step(cx.now)? {
            // A move that nobody sees has nothing to show.
            TableStep::Moved(said) if said.is_empty() && heard == self.active.presenter.heard() => {
            }
            // Nobody who has resigned wants to sit through the rest.
            TableStep::Moved(_) | TableStep::Choosing if self.active.is_deserted() => {}
            TableStep::Moved(said) => self.show(cx, said),
            TableStep::News(said) => self.talk.hear(said, cx.now),
            TableStep::Bell => cx.rings |= cx.arcade.has_bell(),
            TableStep::Answered(answer) => return self.follow(cx, answer).map(Some),
            TableStep::Rematch => {
                let said = match self.active.peers().is_some_and(Peers::is_first_game) {
                    true => "Computers have taken the empty seats.",
                    false => "The next game has begun.",
                };
                self.talk.hear(vec![said.into()], cx.now);
                self.open(cx);
            }
            // It chooses unseen alongside the player, who mustn't be kept waiting.
            TableStep::Choosing if self.active.awaits_a_person() || self.is_racing => {}
            TableStep::Choosing => {
                self.is_racing = self.active.is_timed();
                self.pace.rest(cx.now, cx.paced(self.active.game, BEFORE_A_COMPUTER_MOVES));
            }
            TableStep::HandOver(seat) => self.hand_over(cx.now, seat)?,
            TableStep::Over if self.result.is_none() => self.finish(cx),
            TableStep::Person if self.is_routine(cx) => {
                return self.make_routine_move(cx).map(Some);
            }
            TableStep::Person => {
                self.is_racing = self.active.is_timed();
                return self.pasted.pop_front().map(|line| self.enter(cx, &line, None)).transpose();
            }
            // Somebody who is out of a race still sees it.
            TableStep::Waiting => {
                self.is_racing = self.active.is_timed()
                    && self.active.peers().and_then(Peers::invitation).is_none();
                return Ok(None);
            }
            TableStep::Busy | TableStep::Over => return Ok(None),
        }
        Ok(Some(Go::Stay))
    }

    fn is_routine(&self, cx: &Context) -> bool {
        let is_wanted = self.active.presenter.routine().is_some_and(|it| cx.is_on(it));
        is_wanted && self.active.may_move() && self.pasted.is_empty() && self.overlay.is_none()
    }

    /// The move is on show for a moment first, so that the player sees what is done for them.
    fn make_routine_move(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        if std::mem::replace(&mut self.pace.has_lingered, true) {
            return self.enter(cx, &self.active.moves().concat(), None);
        }
        self.pace.rest(cx.now, cx.paced(self.active.game, BEFORE_A_ROUTINE_MOVE));
        Ok(Go::Stay)
    }

    /// Whether something covers the game and stops it. Only a race stops for the command line, or
    /// while others are playing.
    pub(super) fn is_held_up(&self) -> bool {
        match self.overlay {
            Some(Overlay::Typing) => self.active.is_timed(),
            Some(_) => self.active.is_timed() || self.active.peers().is_none(),
            None => false,
        }
    }

    /// A game waits while the player studies it, unless there are others to think of.
    fn is_studied(&self, now: Instant) -> bool {
        let is_studied =
            self.active.presenter.pending_reply().is_some() || self.is_screen_modal(now);
        is_studied && self.active.peers().is_none()
    }

    fn show(&mut self, cx: &mut Context, said: Vec<Passage>) {
        self.log.add(said);
        self.is_racing = false;
        self.result.take_if(|_| !self.active.is_over());
        cx.arcade.keep(&mut self.active);
        let mut beat = self.active.presenter.beat(self.moment(&self.log, cx.now));
        cx.play(self.active.game, std::mem::take(&mut beat.cues));
        beat.motion = cx.paced(self.active.game, beat.motion);
        if cx.is_on(Preference::Animation) {
            self.pace = Pace::of_move(cx.now, &beat);
        } else {
            self.pace = Pace::of_move(cx.now, &Beat { hold: beat.hold, ..Beat::default() });
            // A run of moves must still be seen one at a time.
            self.pace.rest(
                cx.now,
                if self.active.has_moves_queued() { beat.motion } else { Duration::ZERO },
            );
        }
    }

    fn must_hand_over(&self) -> bool {
        self.active.game.secrets == Secrets::Private && self.active.roster().local.len() > 1
    }

    fn hand_over(&mut self, now: Instant, seat: Seat) -> Result<(), Failure> {
        if !self.must_hand_over() {
            self.active.show_to(seat)?;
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

    fn finish(&mut self, cx: &mut Context) {
        if self.active.game.is_adventure || self.has_lingered(cx.now) {
            self.pasted.clear();
            self.talk.move_on(cx.now);
            let ending = Ending::settle(&mut self.active, cx.arcade);
            cx.play(self.active.game, vec![if ending.is_won { Cue::WIN } else { Cue::LOSS }]);
            let own_keys = self.active.presenter.keys(self.moment(&self.log, cx.now));
            (self.result, self.overlay) =
                (Some(ResultScreen::new(ending, &self.active, &own_keys, cx.now)), None);
        }
    }

    pub(super) fn count_time(&mut self, now: Instant) {
        if let Some(counted) = self.counted.take().filter(|_| !self.active.is_over()) {
            self.active.count_time(now.saturating_duration_since(counted));
        }
    }
}
