//! A game as a picture: it draws a view, and turns keys and clicks into lines a player could type.

use std::ops::Deref;
use std::time::Duration;

use ratatui::layout::Rect;

use super::{Command, Log, Playable, TextContext};
use crate::art::sound::Cue;
use crate::art::{Canvas, Input, Tone};
use crate::engine::{Choices, Seat};
use crate::store::Home;
use crate::store::settings::Preference;

/// A game's picture. The frame around it supplies the border, footer, help, pause, typed commands and result.
/// It is never drawn in less than 78 columns by 21 rows.
pub trait Screen<G: Playable>: Default + Send {
    /// How many pages [`Self::draw_lesson`] has. They open the help, and a first visit.
    const LESSONS: usize = 0;

    /// Called after every input, and often while a move is being shown. It is also how a replay
    /// and the table after the game are drawn.
    fn draw(&mut self, cx: &ScreenContext<G>, canvas: &mut Canvas, area: Rect);

    /// Has the first say on every input, out of turn and after the end too, though never while a
    /// move is being shown.
    fn input(&mut self, cx: &ScreenContext<G>, input: &Input) -> Response;

    /// The keys that work now, for the footer, which adds help and pause and has room for about
    /// five. Once the game is over, any that type a line are offered on the result screen too.
    fn keys(&self, cx: &ScreenContext<G>) -> Vec<Command>;

    /// How many lettered columns its board has. A letter and a number then come as [`Input::Aim`].
    fn columns(&self, _cx: &ScreenContext<G>) -> u8 {
        0
    }

    /// How to show the move that has just been made, whose events are `cx.fresh`.
    /// Called once for each move, and with no events as the game opens.
    fn beat(&mut self, _cx: &ScreenContext<G>) -> Beat {
        Beat::default()
    }

    /// Called before each drawing, to catch up with the game, the text or a job of its own.
    fn refresh(&mut self, _cx: &ScreenContext<G>) {}

    /// While true, as in a review, the game waits and this screen is shown in place of the result.
    fn is_modal(&self, _cx: &ScreenContext<G>) -> bool {
        false
    }

    /// Where a person has only one move: the preference that has it made for them.
    fn routine(_view: &G::View) -> Option<Preference> {
        None
    }

    /// A few words for the frame's top right corner.
    fn caption(&self, _cx: &ScreenContext<G>) -> String {
        String::new()
    }

    /// The frame's colour.
    fn accent(&self, _cx: &ScreenContext<G>) -> Tone {
        G::INFO.accent
    }

    /// The picture on the result screen. At the smallest it has 76 columns, and 14 rows less one
    /// for each figure and remark of the summary.
    fn draw_result(&mut self, _cx: &ScreenContext<G>, canvas: &mut Canvas, area: Rect) {
        draw_emblem::<G>(canvas, area);
    }

    /// The picture beside the settings on the setup screen, in at least 34 columns by 14 rows.
    fn draw_preview(_choices: &Choices, _home: &Home, canvas: &mut Canvas, area: Rect) {
        draw_emblem::<G>(canvas, area);
    }

    /// One page of pictured rules, in at least 76 columns by 18 rows.
    fn draw_lesson(_page: usize, _choices: &Choices, _canvas: &mut Canvas, _area: Rect) {}

    /// How long each of its played demonstrations lasts. They come before the lessons, and take
    /// their place on a first visit.
    fn demonstrations() -> Vec<Duration> {
        Vec::new()
    }

    /// A demonstration this long after its start, in as much room as a lesson.
    fn draw_demonstration(_which: usize, _at: Duration, _canvas: &mut Canvas, _area: Rect) {}
}

fn draw_emblem<G: Playable>(canvas: &mut Canvas, area: Rect) {
    let theme = canvas.theme;
    canvas.picture(area, G::INFO.emblem.rows(theme.glyphs), theme.ink(G::INFO.accent));
}

/// All that the text knows, with what a screen needs besides.
pub struct ScreenContext<'a, G: Playable> {
    pub known: TextContext<'a, G>,
    /// What the text remembers, such as a hint to be marked on the board.
    pub text: &'a G::Text,
    /// The view before the latest move; the same as the view, if there was none or it was undone.
    pub before: &'a G::View,
    /// The latest move's events.
    pub fresh: &'a [G::Event],
    pub moment: Moment<'a>,
}

impl<'a, G: Playable> Deref for ScreenContext<'a, G> {
    type Target = TextContext<'a, G>;

    fn deref(&self) -> &Self::Target {
        &self.known
    }
}

/// What the frame knows about now.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub log: &'a Log,
    pub phase: Phase,
    /// While a clock runs, by seat: when it was seen to answer.
    pub answers: [Option<Duration>; Seat::MOST],
    /// From 0 to 1 over [`Beat::arrival`].
    pub arrival: f32,
    /// The input that is being answered may be the repeat of a key that is held down.
    pub may_be_held: bool,
}

impl<'a> Moment<'a> {
    pub fn new(log: &'a Log, phase: Phase) -> Self {
        Self { log, phase, answers: [None; Seat::MOST], arrival: 1.0, may_be_held: false }
    }

    /// The answers that have been seen, the soonest first.
    pub fn answered(&self) -> Vec<(Duration, Seat)> {
        let by_seat = self.answers.iter().zip(Seat::all(Seat::MOST));
        let mut answered: Vec<_> = by_seat.filter_map(|(at, seat)| Some(((*at)?, seat))).collect();
        answered.sort();
        answered
    }
}

/// How a move is shown: a hold and then a motion, after which the next move may come.
#[derive(Clone, Debug, Default)]
pub struct Beat {
    /// An animation that takes up the start of the hold. A setting turns it off.
    pub arrival: Duration,
    /// A still picture that must be seen. No key or setting shortens it.
    pub hold: Duration,
    /// An animation. A key skips it, and then acts; a setting turns it off.
    pub motion: Duration,
    /// Played one after another, from the start of the beat.
    pub cues: Vec<Cue>,
}

/// How far the showing of the latest move has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Holding,
    /// From 0 to 1.
    Moving(f32),
    Settled,
}

/// What a screen makes of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response {
    /// The frame may have a use for this input.
    Ignored,
    Handled,
    /// Carry this out as if it had been typed.
    Line(String),
    /// The same for one of several people here who may all move at once.
    LineFrom(Seat, String),
}
