//! One position on the whole screen, with a move to be chosen: a puzzle, or a mistake tried again.

use ratatui::layout::Rect;

use super::picture::{self, Board, Scale};
use super::rules::{Move, Ur};
use super::words;
use crate::art::{BOLD, Canvas, Hotspots, Input, PLAIN, centred, wrapped_step};
use crate::engine::grammar::capitalised;
use crate::engine::{Direction, Seat};

/// The rows that aren't the board.
const WORDS: u16 = 5;
const WIDEST_BUTTON: u16 = 11;

pub struct Question {
    pub game: Ur,
    moves: Vec<Move>,
    /// The move that was made here before.
    played: Option<Move>,
    cursor: usize,
    spots: Hotspots<usize>,
}

impl Question {
    pub fn new(game: &Ur, played: Option<Move>) -> Self {
        let moves = game.moves_from_the_left();
        let cursor = moves.iter().position(|&mv| Some(mv) == played).unwrap_or(0);
        Self { game: game.clone(), moves, played, cursor, spots: Hotspots::default() }
    }

    /// The move that this input settles on, if any.
    pub fn input(&mut self, input: &Input) -> Option<Move> {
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

    pub fn draw(&mut self, question: &str, near: Seat, canvas: &mut Canvas, area: Rect) {
        let (game, theme) = (&self.game, canvas.theme);
        let (_, tall) =
            Scale::size_within(Rect { height: area.height.saturating_sub(WORDS), ..area });
        let area = centred(area, area.width, tall + WORDS);
        let board = Board::fitting(Rect { y: area.y + 2, height: tall, ..area }, near, game.rules)
            .guided_by(game.turn);
        let occasion = game.roll.map_or("a rosette", |throw| words::heads(game.rules, throw));
        let (mark, tone) = (picture::mark(game.turn, theme.glyphs), picture::tone(game.turn));
        canvas.centre(
            area,
            area.y,
            &format!("{mark} has {occasion}. {question}"),
            theme.strong(tone),
        );
        board.draw(canvas, game);
        board.mark_movable(canvas, game);

        self.spots.clear();
        let (y, count) = (board.area.bottom() + 1, self.moves.len() as u16);
        let width = WIDEST_BUTTON.min(area.width / count.max(1));
        let row = centred(Rect { y, height: 1, ..area }, width * count, 1);
        for (index, &mv) in self.moves.iter().enumerate() {
            let button = Rect { x: row.x + width * index as u16, width, ..row };
            self.spots.add(button, index);
            if let Move::Piece(from) = mv {
                self.spots.add(board.square(game.turn, from), index);
            }
            if index == self.cursor {
                board.preview(canvas, game, mv);
                canvas.centre(button, y, &format!("▸ {mv} ◂"), theme.fill(tone));
                canvas.set_focus(button.x, y);
                let again = if Some(mv) == self.played { ", as before" } else { "" };
                canvas.centre(area, y + 1, &(capitalised(&words::action(game, mv)) + again), BOLD);
            } else {
                canvas.centre(button, y, &format!("[{mv}]"), PLAIN);
            }
        }
    }
}
