//! A round of puzzles on the full screen: a question, then its answer, until a key is pressed.

use ratatui::layout::Rect;

use super::text::{heading, verdict};
use super::{Answered, Round};
use crate::art::sound::Cue;
use crate::art::{BOLD, Canvas, Input, PLAIN, Tone, centred};
use crate::engine::{Choices, Seat};
use crate::games::ur::keys;
use crate::games::ur::picture::{Board, Scale};
use crate::games::ur::question::Question;
use crate::games::ur::rules::Ur;
use crate::games::ur::screen::UrScreen;
use crate::games::ur::words::{self, percent};
use crate::playable::command::HINT;
use crate::playable::{Beat, Command, Key, Response, Screen, ScreenContext};
use crate::store::Home;

#[derive(Default)]
pub struct PuzzleScreen {
    question: Option<Question>,
    shows_answer: bool,
}

impl PuzzleScreen {
    fn answer<'a>(&self, cx: &ScreenContext<'a, Round>) -> Option<&'a Answered> {
        cx.known.events.last().filter(|_| self.shows_answer || cx.turn.is_over())
    }

    fn question(&mut self, game: &Ur) -> &mut Question {
        self.question.take_if(|question| question.game != *game);
        self.question.get_or_insert_with(|| Question::new(game, None))
    }
}

impl Screen<Round> for PuzzleScreen {
    fn draw(&mut self, cx: &ScreenContext<Round>, canvas: &mut Canvas, area: Rect) {
        let (body, foot) = (Rect { height: area.height - 2, ..area }, area.bottom() - 2);
        match self.answer(cx) {
            Some(answered) => return draw_answer(answered, canvas, area),
            None => self.question(&cx.view.position).draw(
                "Which move is best?",
                Seat::FIRST,
                canvas,
                body,
            ),
        }
        draw_ticks(cx, canvas, Rect { y: foot, height: 1, ..area });
        cx.moment
            .log
            .draw(canvas, Rect { x: area.x + 1, y: foot + 1, width: area.width - 2, height: 1 });
    }

    fn input(&mut self, cx: &ScreenContext<Round>, input: &Input) -> Response {
        let is_press = input.acts() || matches!(input, Input::Click(_));
        if self.shows_answer && is_press {
            self.shows_answer = false;
            return Response::Handled;
        }
        let is_aim = is_press
            || input.direction().is_some()
            || matches!(input, Input::Tab | Input::Hover(_));
        if self.shows_answer || !is_aim || !cx.may_move() {
            return Response::Ignored;
        }
        self.question(&cx.view.position)
            .input(input)
            .map_or(Response::Handled, |mv| Response::Line(mv.to_string()))
    }

    fn keys(&self, cx: &ScreenContext<Round>) -> Vec<Command> {
        match self.shows_answer {
            true => vec![Command::keyed(Key::Enter, "go on", "")],
            false if cx.may_move() => vec![keys::CHOOSE, keys::CONFIRM, HINT],
            false => Vec::new(),
        }
    }

    fn beat(&mut self, cx: &ScreenContext<Round>) -> Beat {
        self.shows_answer = !cx.fresh.is_empty();
        let cues = cx.fresh.iter().map(|it| if it.is_right() { Cue::GOOD } else { Cue::THUD });
        Beat { cues: cues.collect(), ..Beat::default() }
    }

    fn is_modal(&self, cx: &ScreenContext<Round>) -> bool {
        self.shows_answer && cx.turn.is_over()
    }

    fn caption(&self, cx: &ScreenContext<Round>) -> String {
        let number = cx.view.right.len() - usize::from(self.answer(cx).is_some());
        format!("{} rules · {}", cx.view.position.rules.name, heading(cx, number).to_lowercase())
    }

    fn draw_result(&mut self, cx: &ScreenContext<Round>, canvas: &mut Canvas, area: Rect) {
        let above = Rect { height: area.height.saturating_sub(2), ..area };
        let board = Board::fitting(above, Seat::FIRST, cx.view.position.rules);
        board.draw(canvas, &cx.view.position);
        draw_ticks(cx, canvas, Rect { y: board.area.bottom() + 1, height: 1, ..area });
    }

    fn draw_preview(choices: &Choices, home: &Home, canvas: &mut Canvas, area: Rect) {
        let mut choices = choices.clone();
        choices.set("pieces", crate::games::ur::rules(&choices).usual_pieces);
        UrScreen::draw_preview(&choices, home, canvas, area);
    }
}

fn draw_ticks(cx: &ScreenContext<Round>, canvas: &mut Canvas, area: Rect) {
    let left = centred(area, 2 * cx.view.count as u16, 1).x;
    for (number, x) in (0..cx.view.count).zip((left..).step_by(2)) {
        let (mark, tone) = match cx.view.right.get(number) {
            Some(true) => ("✓", Tone::Green),
            Some(false) => ("✗", Tone::Red),
            None => ("·", Tone::Grey),
        };
        canvas.put(x, area.y, mark, canvas.theme.strong(tone));
    }
}

/// The best move on the board, over a bar for each move.
fn draw_answer(answered: &Answered, canvas: &mut Canvas, area: Rect) {
    let (theme, game, rows) = (canvas.theme, &answered.position, answered.chances.len() as u16 + 2);
    let (_, tall) = Scale::size_within(Rect { height: area.height.saturating_sub(rows), ..area });
    let area = centred(area, area.width, tall + rows);
    let board =
        Board::fitting(Rect { y: area.y + 1, height: tall, ..area }, Seat::FIRST, game.rules);
    let (mark, tone) = if answered.is_right() { ("✓", Tone::Green) } else { ("✗", Tone::Red) };
    let place =
        canvas.centre(area, area.y, &format!("  {mark} {}  ", verdict(answered)), theme.fill(tone));
    canvas.set_focus(place.x, place.y);
    board.draw(canvas, game);
    let x = centred(area, 76, 1).x;
    for (place, (mv, chance)) in (0..).zip(answered.moves()) {
        let (y, is_played) = (board.area.bottom() + 1 + place, mv.to_string() == answered.played);
        if place == 0 {
            board.preview(canvas, game, mv);
        }
        let words = format!(
            "{} {:<8} {}",
            if is_played { "▸" } else { " " },
            mv.to_string(),
            words::action(game, mv)
        );
        canvas.put(x, y, &words, if is_played { BOLD } else { PLAIN });
        canvas.right(x + 55, y, &percent(chance), BOLD);
        canvas.gauge(
            Rect::new(x + 56, y, 20, 1),
            chance.into(),
            if place == 0 { Tone::Green } else { Tone::Grey },
        );
    }
}
