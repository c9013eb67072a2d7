//! Stepping through a game on its own screen.

use ratatui::layout::Rect;

use crate::art::{Canvas, Input};
use crate::cabinet::{Command, Key, Log, Moment, Passage, Phase};
use crate::engine::{Direction, Failure};
use crate::front::replay::Replay;
use crate::front::round::Round;
use crate::front::tui::frame::{BACK, Chrome};
use crate::front::tui::page::{Context, Go, Page, Press};

const LEAP: usize = 10;

/// The page of a replay.
pub struct Replaying {
    replay: Replay,
    log: Log,
    /// Moves that showed something. A hidden one isn't a step of its own.
    steps: usize,
    phase: Phase,
}

impl Replaying {
    pub fn new(cx: &Context, whole: &Round) -> Result<Self, Failure> {
        Ok(Self::at_start(Replay::of(whole, cx.visit)?))
    }

    fn at_start(mut replay: Replay) -> Self {
        let mut log = Log::default();
        log.add(replay.round.presenter.open());
        Self { replay, log, steps: 0, phase: Phase::Settled }
    }

    fn go_to(&mut self, cx: &Context, step: usize) -> Result<(), Failure> {
        if step < self.steps {
            *self = Self::at_start(self.replay.rewound(cx.visit)?);
        }
        while self.steps < step {
            let heard = self.replay.round.presenter.heard();
            let Some(frame) = self.replay.forward()? else { break };
            self.log.add(frame.typed.map(Passage::Typed).into_iter().chain(frame.said).collect());
            self.steps += usize::from(self.replay.round.presenter.heard() > heard);
            // A move with a picture that must be seen is replayed as that picture.
            let beat = self.replay.round.presenter.beat(Moment::new(&self.log, Phase::Holding));
            self.phase = if beat.hold.is_zero() { Phase::Settled } else { Phase::Holding };
        }
        Ok(())
    }
}

impl Page for Replaying {
    fn chrome(&self, _: &Context) -> Chrome {
        let Replay { round, made, .. } = &self.replay;
        let seed = round.seed().map(|seed| format!(" · seed {seed}")).unwrap_or_default();
        let keys = [
            Command::keyed(Key::Enter, "next", ""),
            Command::keyed(Key::Char('b'), "back one", ""),
            Command::keyed(Key::Arrows, "by 1 or 10", ""),
            Command::keyed(Key::Char('e'), "end", ""),
            Command { label: "leave", ..BACK },
        ];
        Chrome::of(
            round.game,
            format!("replay · move {made} of {}{seed}", self.replay.length()),
            keys,
        )
    }

    fn draw(&mut self, _: &Context, canvas: &mut Canvas, area: Rect) {
        self.replay.round.presenter.draw(Moment::new(&self.log, self.phase), canvas, area);
        canvas.is_typing = false;
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let step = match (&press.input, press.input.direction()) {
            (Input::Esc | Input::Char('q'), _) => return Ok(Go::Back),
            (Input::Enter | Input::Char(' ') | Input::Click(_), _)
            | (_, Some(Direction::Right)) => self.steps + 1,
            (Input::Char('b') | Input::Backspace, _) | (_, Some(Direction::Left)) => {
                self.steps.saturating_sub(1)
            }
            (Input::PageDown, _) | (_, Some(Direction::Down)) => self.steps + LEAP,
            (Input::PageUp, _) | (_, Some(Direction::Up)) => self.steps.saturating_sub(LEAP),
            (Input::Home, _) => 0,
            (Input::End | Input::Char('e'), _) => usize::MAX,
            _ => self.steps,
        };
        self.go_to(cx, step).map(|()| Go::Stay)
    }
}
