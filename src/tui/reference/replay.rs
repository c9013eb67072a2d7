//! Watching a game on its own screen, a step at a time or as it plays by itself.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::Help;
use crate::active_game::ActiveGame;
use crate::arcade::replay::Replay;
use crate::art::{Canvas, Input};
use crate::engine::{Direction, Failure};
use crate::playable::{Beat, Command, Key, Log, Moment, Passage, Phase, command};
use crate::store::settings::Preference;
use crate::tui::frame::{BACK, Chrome};
use crate::tui::pace::Pace;
use crate::tui::page::{Context, Go, Page, Press};

const LEAP: usize = 10;
const BETWEEN_MOVES: Duration = Duration::from_millis(500);

/// The page of a replay.
pub struct Replaying {
    replay: Replay,
    log: Log,
    /// Moves that showed something. A hidden one isn't a step of its own.
    steps: usize,
    /// How the last move is shown.
    beat: Beat,
    /// Its timeline, while the replay plays by itself.
    playing: Option<Pace>,
}

impl Replaying {
    pub fn new(cx: &Context, whole: &ActiveGame) -> Result<Self, Failure> {
        Ok(Self::at_start(Replay::of(whole, cx.arcade)?))
    }

    fn at_start(mut replay: Replay) -> Self {
        replay.active.presenter.audience_mut().is_replay = true;
        let mut log = Log::default();
        log.add(replay.active.presenter.open());
        Self { replay, log, steps: 0, beat: Beat::default(), playing: None }
    }

    fn go_to(&mut self, cx: &Context, step: usize) -> Result<(), Failure> {
        if step < self.steps {
            *self = Self::at_start(self.replay.rewound(cx.arcade)?);
        }
        while self.steps < step {
            let heard = self.replay.active.presenter.heard();
            let Some(frame) = self.replay.forward()? else { break };
            self.log.add(frame.typed.map(Passage::Typed).into_iter().chain(frame.said).collect());
            self.steps += usize::from(self.replay.active.presenter.heard() > heard);
            self.beat = self.replay.active.presenter.beat(Moment::new(&self.log, Phase::Holding));
        }
        Ok(())
    }

    fn is_at_end(&self) -> bool {
        self.replay.made == self.replay.length()
    }

    /// Makes the next move as the game itself would show it.
    fn play_on(&mut self, cx: &mut Context) -> Result<(), Failure> {
        self.go_to(cx, self.steps + 1)?;
        cx.play(self.replay.active.game, std::mem::take(&mut self.beat.cues));
        let game = self.replay.active.game;
        self.beat.motion = cx.paced(game, self.beat.motion);
        let still = Beat { hold: self.beat.hold, ..Beat::default() };
        let beat = if cx.is_on(Preference::Animation) { &self.beat } else { &still };
        self.playing
            .insert(Pace::of_move(cx.now, beat))
            .rest(cx.now, cx.paced(game, BETWEEN_MOVES));
        Ok(())
    }

    fn phase(&self, now: Instant) -> Phase {
        match self.playing.as_ref().map(|pace| pace.phase(now)) {
            // The next thing to race for is shown with the move that answers it.
            Some(Phase::Settled) if self.replay.active.is_timed() => Phase::Moving(1.0),
            Some(phase) => phase,
            None if self.beat.hold.is_zero() || self.is_at_end() => Phase::Settled,
            // A move with a picture that must be seen is stepped to as that picture.
            None => Phase::Holding,
        }
    }
}

impl Page for Replaying {
    fn chrome(&self, _: &Context) -> Chrome {
        let Replay { active, made, seed, .. } = &self.replay;
        let seed = seed.map(|seed| format!(" · seed {seed}")).unwrap_or_default();
        let keys = [
            Command::keyed(
                Key::Char('p'),
                if self.playing.is_some() { "pause" } else { "play" },
                "",
            ),
            Command::keyed(Key::Enter, "next", ""),
            Command::keyed(Key::Arrows, "by 1 or 10", ""),
            Command::keyed(Key::Char('e'), "end", ""),
            command::HELP,
            Command { label: "leave", ..BACK },
        ];
        Chrome::of(
            active.game,
            format!("replay · move {made} of {}{seed}", self.replay.length()),
            keys,
        )
    }

    fn draw(&mut self, cx: &Context, canvas: &mut Canvas, area: Rect) {
        let arrival = self.playing.as_ref().map_or(1.0, |pace| pace.arrival(cx.now));
        let moment = Moment { arrival, ..Moment::new(&self.log, self.phase(cx.now)) };
        self.replay.active.presenter.draw(moment, canvas, area);
        canvas.is_typing = false;
    }

    fn tick(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        if self.playing.take_if(|pace| pace.is_done(cx.now)).is_some() && !self.is_at_end() {
            self.play_on(cx)?;
        }
        Ok(Go::Stay)
    }

    fn wake(&self, now: Instant) -> Option<Instant> {
        self.playing.as_ref().map(|pace| pace.next_change(now).unwrap_or(now))
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        if press.input.is_passive() {
            return Ok(Go::Stay);
        }
        let was_playing = self.playing.take().is_some();
        let step = match (&press.input, press.input.direction()) {
            (Input::Char('?') | Input::Function(1), _) => {
                return Ok(Go::open(Help::of_replay(self.replay.active.game)));
            }
            (Input::Char('p'), _) if !was_playing => {
                if self.is_at_end() {
                    self.go_to(cx, 0)?;
                }
                return self.play_on(cx).map(|()| Go::Stay);
            }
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
