//! A game on the full screen. `advance` lets it move, `input` answers the player, and `view` draws.

mod advance;
mod aim;
mod dialogs;
mod input;
mod result;
mod talk;
mod view;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use self::aim::Aim;
use self::dialogs::Pause;
use self::result::ResultScreen;
use self::talk::Talk;
use super::frame::Chrome;
use super::pace::Pace;
use super::page::{Context, Go, Page, Press};
use super::widgets::{Dialog, Pager};
use crate::active_game::{ActiveGame, Answer, Peers, help};
use crate::arcade::ending::Ending;
use crate::art::{Canvas, Editor, Input};
use crate::engine::{Failure, Seat};
use crate::playable::{Log, Moment, Phase};

/// The page of a game in progress.
pub struct Play {
    active: ActiveGame,
    log: Log,
    talk: Talk,
    pace: Pace,
    /// A timed turn is on the screen, or in the frame that is on its way there. At any other time
    /// in a timed game, the next thing to race for must stay hidden.
    is_racing: bool,
    overlay: Option<Overlay>,
    /// A key that would have covered the screen in mid-race, kept until the race is settled.
    deferred: Option<Input>,
    aim: Aim,
    /// Lines that were pasted together, to be carried out in turn.
    pasted: VecDeque<String>,
    command_line: Editor,
    result: Option<ResultScreen>,
    /// Empty unless the game is one of pictures.
    pause_button: Rect,
    /// When a key or a mouse button was last pressed.
    pressed_at: Option<Instant>,
    /// Playing time has been counted up to here. `None` while the game is paused or covered.
    counted: Option<Instant>,
}

enum Overlay {
    Pause(Dialog<Pause>),
    Typing,
    /// An answer too long for the message rows.
    Answer(Pager),
    HandOver(Seat),
}

impl Play {
    pub fn new(cx: &mut Context, active: ActiveGame) -> Self {
        let mut play = Self {
            active,
            log: Log::default(),
            talk: Talk::default(),
            pace: Pace::new(cx.now),
            is_racing: false,
            overlay: None,
            deferred: None,
            aim: Aim::default(),
            pasted: VecDeque::new(),
            command_line: Editor::default(),
            result: None,
            pause_button: Rect::ZERO,
            pressed_at: None,
            counted: None,
        };
        play.open(cx);
        play
    }

    /// Opens a game only to carry out one line in it.
    pub fn to_answer(
        cx: &mut Context,
        mut active: ActiveGame,
        line: &str,
    ) -> Result<Self, Failure> {
        let answer = active.enter(line, None);
        if let Answer::Refuse(refusal) = answer {
            return Err(refusal.into());
        }
        let mut play = Self::new(cx, active);
        play.follow(cx, answer)?;
        Ok(play)
    }

    fn moment<'a>(&self, log: &'a Log, now: Instant) -> Moment<'a> {
        let phase = match self.pace.phase(now) {
            Phase::Settled if !self.is_racing && self.active.is_timed() => Phase::Moving(1.0),
            phase => phase,
        };
        let mut moment = Moment { arrival: self.pace.arrival(now), ..Moment::new(log, phase) };
        for (at, seat) in self.active.clock().iter().flat_map(|clock| clock.answered(now)) {
            moment.answers[seat.index()] = Some(at);
        }
        moment
    }

    /// The game's own screen has asked to be shown, whatever else would be.
    fn is_screen_modal(&self, now: Instant) -> bool {
        self.active.presenter.is_modal(self.moment(&self.log, now))
    }

    fn shows_result(&self, now: Instant) -> bool {
        self.result.as_ref().is_some_and(|result| !result.is_aside) && !self.is_screen_modal(now)
    }
}

impl Page for Play {
    fn chrome(&self, cx: &Context) -> Chrome {
        Self::chrome(self, cx)
    }

    fn draw(&mut self, cx: &Context, canvas: &mut Canvas, area: Rect) {
        Self::draw(self, cx, canvas, area);
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        self.count_time(cx.now);
        Self::input(self, cx, press)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        self.count_time(cx.now);
        let go = self.advance(cx)?;
        self.active.presenter.refresh(self.moment(&self.log, cx.now));
        self.counted = (matches!(go, Go::Stay) && !self.is_held_up()).then_some(cx.now);
        Ok(go)
    }

    fn wake(&self, now: Instant) -> Option<Instant> {
        let clock = self.active.clock().map(|clock| clock.next_change(now));
        let left = self
            .active
            .peers()
            .and_then(Peers::time_left)
            .map(|(_, left)| left)
            .filter(|left| !left.is_zero());
        let countdown =
            left.map(|left| now + help::until_words_change(left) + Duration::from_millis(2));
        [self.pace.next_change(now), clock, countdown, self.talk.wake(now), self.aim.wake()]
            .into_iter()
            .flatten()
            .min()
    }

    fn shown(&mut self, now: Instant) {
        if self.is_racing {
            self.active.start_clock(now);
        }
    }

    fn busy_until(&self, now: Instant) -> Option<Instant> {
        let listens = self.result.as_ref().map(|result| result.listens_from);
        let ends = [Some(self.pace.ends()), self.aim.wake(), listens].into_iter().flatten();
        ends.filter(|end| *end > now && self.active.clock().is_none()).min()
    }

    fn game(&self) -> Option<&ActiveGame> {
        Some(&self.active)
    }

    fn into_game(self: Box<Self>) -> Option<ActiveGame> {
        Some(self.active)
    }

    /// A race can't be run unseen, and its server passes for a player who doesn't answer.
    fn goes_on_covered(&self) -> bool {
        self.active.peers().is_some() && !self.active.is_timed()
    }

    fn draw_while_covered(&self, canvas: &mut Canvas, area: Rect) {
        let (right, y) = (area.right().saturating_sub(2), area.bottom().saturating_sub(2));
        talk::draw_clock(canvas, right, y, &self.active);
    }

    fn close(&mut self, cx: &mut Context) {
        // The last move may have been made, with its result still to be shown.
        if self.active.is_over() && self.result.is_none() {
            Ending::settle(&mut self.active, cx.arcade);
        }
        cx.arcade.leave(&mut self.active);
    }
}
