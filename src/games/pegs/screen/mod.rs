//! Peg solitaire as a picture: a wooden board, with what is left and what can be done beside it.

mod layout;
mod marbles;
mod panels;
mod pieces;
mod selection;
mod solving;
#[cfg(test)]
mod tests;

use std::time::Duration;

use pieces::Pieces;
use ratatui::layout::{Constraint, Layout as Split, Margin, Rect};
use selection::Selection;
use solving::Solving;

use super::advice::{self, Light};
use super::board::{Hole, Jump};
use super::fewest::moves_in;
use super::rules::Pegs;
use super::{BACK, MOVE, PICK, setup};
use crate::art::sound::Cue;
use crate::art::{Canvas, Hotspots, Input, Tone};
use crate::engine::Choices;
use crate::engine::grammar::count;
use crate::playable::command::{HINT, REDO, UNDO};
use crate::playable::{Beat, Command, Key, Phase, Response, Screen, ScreenContext};
use crate::store::Home;

const JUMP_TIME: Duration = Duration::from_millis(260);

#[derive(Default)]
pub struct PegsScreen {
    selection: Selection,
    light: Solving<Light>,
    /// The words for where a finished game was lost.
    fatal_jump: Solving<String>,
    holes: Hotspots<Hole>,
}

impl Screen<Pegs> for PegsScreen {
    fn draw(&mut self, cx: &ScreenContext<Pegs>, canvas: &mut Canvas, area: Rect) {
        let log_rows = if area.height < 30 { 2 } else { 3 };
        let [table, log] =
            Split::vertical([Constraint::Fill(1), Constraint::Length(log_rows)]).areas(area);
        self.selection.follow(cx.view, cx.text.hint);
        let pieces = match (cx.moment.phase, latest_jump(cx)) {
            (Phase::Moving(through), Some(jump)) => Pieces::in_flight(cx.view, jump, through),
            _ if cx.may_move() => Pieces::selected(cx.view, &self.selection),
            _ => Pieces::at_rest(cx.view),
        };
        let layout = pieces.draw(canvas, panels::between(table, cx.view));
        self.holes = layout.hotspots();
        let light = cx.text.is_lit(cx).then_some(&self.light);
        panels::draw(cx, &self.selection, light, canvas, table, layout.area());
        cx.moment.log.draw(canvas, log.inner(Margin::new(1, 0)));
    }

    fn input(&mut self, cx: &ScreenContext<Pegs>, input: &Input) -> Response {
        if !cx.may_move() {
            return Response::Ignored;
        }
        self.selection.follow(cx.view, cx.text.hint);
        self.selection.input(cx.view, &self.holes, input)
    }

    fn columns(&self, cx: &ScreenContext<Pegs>) -> u8 {
        cx.view.board.columns()
    }

    fn keys(&self, cx: &ScreenContext<Pegs>) -> Vec<Command> {
        let put_back = Command::keyed(Key::Esc, "put back", "");
        match self.selection.held() {
            _ if cx.view.is_won() => Vec::new(),
            _ if cx.turn.is_over() => vec![UNDO, Command { label: "back to winnable", ..BACK }],
            Some(peg) if peg == self.selection.cursor() => {
                vec![Command { label: "jump", ..MOVE }, put_back, HINT]
            }
            Some(_) => vec![MOVE, Command { label: "jump", ..PICK }, put_back, HINT],
            None if self.light.answer == Some(Light::Lost) => {
                vec![MOVE, PICK, UNDO, BACK, HINT]
            }
            None => vec![MOVE, PICK, UNDO, REDO, HINT],
        }
    }

    fn beat(&mut self, cx: &ScreenContext<Pegs>) -> Beat {
        let Some(jump) = latest_jump(cx) else { return Beat::default() };
        self.selection.land(cx.view, jump.to);
        Beat { motion: JUMP_TIME, cues: vec![Cue::TAP], ..Beat::default() }
    }

    fn refresh(&mut self, cx: &ScreenContext<Pegs>) {
        self.selection.follow(cx.view, cx.text.hint);
        let (runner, jumps) = (&cx.audience.runner, cx.events.to_vec());
        self.light.update(cx.text.is_lit(cx).then_some(cx.view), runner, Light::of);
        let lost = (cx.turn.is_over() && !cx.view.is_won()).then_some(cx.view);
        self.fatal_jump
            .update(lost, runner, move |game, progress| advice::fatal_jump(game, &jumps, progress));
    }

    fn caption(&self, cx: &ScreenContext<Pegs>) -> String {
        let standing = match cx.setup.puzzle {
            Some(puzzle) => format!("{} of {}", moves_in(cx.events), count(puzzle.par, "move")),
            None => count(cx.view.pegs.count(), "peg"),
        };
        format!("{} · {standing}", cx.setup.title)
    }

    fn draw_result(&mut self, cx: &ScreenContext<Pegs>, canvas: &mut Canvas, area: Rect) {
        let height = area.height.saturating_sub((!cx.view.is_won()).into());
        Pieces::at_rest(cx.view).draw(canvas, Rect { height, ..area });
        let words = self.fatal_jump.answer.as_deref().unwrap_or_default();
        canvas.centre(area, area.y + height, words, canvas.theme.strong(Tone::Red));
    }

    fn draw_preview(choices: &Choices, _home: &Home, canvas: &mut Canvas, area: Rect) {
        let grey = canvas.theme.ink(Tone::Grey);
        match setup::preview(choices) {
            Ok(game) if setup::is_random(choices) => {
                let above = Rect { height: area.height.saturating_sub(1), ..area };
                let board = Pieces::at_rest(&game).draw(canvas, above).area();
                canvas.centre(area, board.bottom(), "for example", grey);
            }
            Ok(game) => drop(Pieces::at_rest(&game).draw(canvas, area)),
            Err(failure) => drop(canvas.paragraph(area, &failure.to_string(), grey)),
        }
    }
}

fn latest_jump(cx: &ScreenContext<Pegs>) -> Option<Jump> {
    cx.view.as_jump(cx.fresh.last()?)
}
