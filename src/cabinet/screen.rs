//! A game as a picture: it draws a view, and turns keys and clicks into lines a player could type.

use std::ops::Deref;
use std::time::Duration;

use ratatui::layout::Rect;

use super::{Cabinet, Command, Log, Scene};
use crate::art::sound::Cue;
use crate::art::{Canvas, Input, Tone};
use crate::engine::Choices;
use crate::store::Home;

/// The frame around it supplies the border, footer, help, pause, typed commands and result.
/// It is never drawn in less than 78 columns by 21 rows.
pub trait Screen<G: Cabinet>: Default {
    /// It has an input line and shows the whole log, so the frame leaves long answers to it, and
    /// leaves the mouse to the terminal for copying.
    const TYPED: bool = false;

    /// How many pages [`Self::draw_lesson`] has. They open the help, and a first visit.
    const LESSONS: usize = 0;

    /// Called after every input, and often while a move is being shown. It is also how a replay
    /// and the table after the game are drawn.
    fn draw(&mut self, stage: &Stage<G>, canvas: &mut Canvas, area: Rect);

    /// Has the first say on every input, out of turn and after the end too, though never while a
    /// move is being shown.
    fn input(&mut self, stage: &Stage<G>, input: &Input) -> Response;

    /// The keys that work now, for the footer, which adds help and pause and has room for about
    /// five. Once the game is over, any that type a line are offered on the result screen too.
    fn keys(&self, stage: &Stage<G>) -> Vec<Command>;

    /// How to show the move that has just been made, whose events are `stage.fresh`.
    /// Called once for each move, and with no events as the game opens.
    fn beat(&mut self, _stage: &Stage<G>) -> Beat {
        Beat::default()
    }

    /// Called before each drawing, to tend a job of the screen's own. While it answers true, the
    /// screen is drawn again every few hundredths of a second.
    fn poll(&mut self, _stage: &Stage<G>) -> bool {
        false
    }

    /// While true, the game waits and this screen is shown even in place of the result.
    fn has_the_floor(&self, _stage: &Stage<G>) -> bool {
        false
    }

    /// A few words for the frame's top right corner.
    fn caption(&self, _stage: &Stage<G>) -> String {
        String::new()
    }

    /// The frame's colour.
    fn accent(&self, _stage: &Stage<G>) -> Tone {
        G::INFO.accent
    }

    /// The picture on the result screen. At the smallest it has 76 columns, and 14 rows less one
    /// for each figure and remark of the summary.
    fn draw_result(&mut self, _stage: &Stage<G>, canvas: &mut Canvas, area: Rect) {
        draw_emblem::<G>(canvas, area);
    }

    /// The picture beside the settings on the setup screen, in at least 34 columns by 14 rows.
    fn draw_preview(_choices: &Choices, _home: &Home, canvas: &mut Canvas, area: Rect) {
        draw_emblem::<G>(canvas, area);
    }

    /// One page of pictured rules, in at least 76 columns by 18 rows.
    fn draw_lesson(_page: usize, _canvas: &mut Canvas, _area: Rect) {}
}

fn draw_emblem<G: Cabinet>(canvas: &mut Canvas, area: Rect) {
    let theme = canvas.theme;
    canvas.picture(area, G::INFO.emblem.rows(theme.glyphs), theme.ink(G::INFO.accent));
}

/// A scene, with what a screen needs besides.
pub struct Stage<'a, G: Cabinet> {
    pub scene: Scene<'a, G>,
    /// What the text remembers, such as a hint to be marked on the board.
    pub text: &'a G::Text,
    /// The view before the latest move; the same as the view, if there was none or it was undone.
    pub before: &'a G::View,
    /// The latest move's events.
    pub fresh: &'a [G::Event],
    pub moment: Moment<'a>,
}

impl<'a, G: Cabinet> Deref for Stage<'a, G> {
    type Target = Scene<'a, G>;

    fn deref(&self) -> &Self::Target {
        &self.scene
    }
}

/// What the frame knows about now.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub log: &'a Log,
    pub phase: Phase,
    /// In a race, the rival has already answered.
    pub beaten: bool,
}

/// How a move is shown: a hold and then a motion, after which the next move may come.
#[derive(Clone, Debug, Default)]
pub struct Beat {
    /// A still picture that must be seen. No key or setting shortens it.
    pub hold: Duration,
    /// An animation. A key skips it, and then acts; a setting turns it off.
    pub motion: Duration,
    /// Played one after another, from the start of the beat.
    pub cues: Vec<Cue>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    Holding,
    /// From 0 to 1.
    Moving(f32),
    Settled,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Response {
    /// The frame may have a use for this input.
    Ignored,
    Handled,
    /// Carry this out as if it had been typed.
    Line(String),
}
