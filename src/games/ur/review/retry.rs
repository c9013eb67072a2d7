//! A mistake's position on the whole screen, for the player to choose again.

use ratatui::layout::Rect;

use super::Mistake;
use crate::art::{BOLD, Canvas, Hotspots, Input, PLAIN, centred, wrapped_step};
use crate::engine::grammar::capitalised;
use crate::engine::{Direction, Seat};
use crate::games::ur::picture::{self, Board};
use crate::games::ur::rules::Move;
use crate::games::ur::words;

/// The rows that aren't the board.
const WORDS: u16 = 5;

pub struct Retry {
    /// From left to right on the board.
    moves: Vec<(Move, f32)>,
    cursor: usize,
    spots: Hotspots<usize>,
}

impl Retry {
    pub fn of(mistake: &Mistake) -> Self {
        let mut moves = mistake.weighed.clone();
        moves.sort_by_key(
            |&(mv, _)| if let Move::Piece(from) = mv { Board::column(from) } else { 0 },
        );
        let cursor = moves.iter().position(|&(mv, _)| mv == mistake.played.0).unwrap_or(0);
        Self { moves, cursor, spots: Hotspots::default() }
    }

    /// The move that this input settles on, if any.
    pub fn input(&mut self, input: &Input) -> Option<(Move, f32)> {
        let tab = (*input == Input::Tab).then_some(Direction::Right);
        self.cursor = match (input, input.direction().or(tab)) {
            (Input::Click(at) | Input::Hover(at), _) => self.spots.at(*at)?,
            (_, Some(direction)) => wrapped_step(self.cursor, self.moves.len(), direction),
            _ => self.cursor,
        };
        self.moves
            .get(self.cursor)
            .copied()
            .filter(|_| input.acts() || matches!(input, Input::Click(_)))
    }

    pub fn draw(&mut self, mistake: &Mistake, near: Seat, canvas: &mut Canvas, area: Rect) {
        let (game, room) =
            (&mistake.before, Rect { height: area.height.saturating_sub(WORDS), ..area });
        let tall = Board::fitting(room, near).area.height;
        let area = centred(area, area.width, tall + WORDS);
        let board = Board::fitting(Rect { y: area.y + 2, height: tall, ..area }, near);
        let occasion = game.roll.map_or("a rosette", words::heads);
        let mark = picture::mark(game.turn, canvas.theme.glyphs);
        let question = format!("{mark} has {occasion}. What would you do now?");
        canvas.centre(area, area.y, &question, canvas.theme.strong(picture::tone(game.turn)));
        board.draw(canvas, game);
        board.mark_movable(canvas, game);

        self.spots.clear();
        let y = board.area.bottom() + 1;
        let row = centred(Rect { y, height: 1, ..area }, 11 * self.moves.len() as u16, 1);
        for (x, (index, &(mv, _))) in (row.x..).step_by(11).zip(self.moves.iter().enumerate()) {
            let button = Rect { x, width: 11, ..row };
            self.spots.add(button, index);
            if let Move::Piece(from) = mv {
                self.spots.add(board.square(game.turn, from), index);
            }
            if index == self.cursor {
                board.preview(canvas, game, mv);
                canvas.centre(
                    button,
                    y,
                    &format!("▸ {mv} ◂"),
                    canvas.theme.fill(picture::tone(game.turn)),
                );
                canvas.set_focus(x, y);
                let again = if mv == mistake.played.0 { ", as before" } else { "" };
                canvas.centre(area, y + 1, &(capitalised(&words::action(game, mv)) + again), BOLD);
            } else {
                canvas.centre(button, y, &format!("[{mv}]"), PLAIN);
            }
        }
    }
}
