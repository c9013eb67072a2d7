//! Where the cursor is, which peg is held, and what a key or click does next.

use ratatui::layout::Position;

use super::super::board::{Hole, Holes, Jump, Lattice};
use super::super::notation::jumps_towards;
use super::super::rules::Pegs;
use crate::art::{Hotspots, Input, nearest, wrapped_step};
use crate::engine::Direction;
use crate::playable::Response;

#[derive(Default)]
pub struct Selection {
    cursor: Hole,
    held: Option<Hole>,
    drag: Option<Drag>,
    /// The position and the hint that were last seen.
    seen: Option<(Holes, Option<Jump>)>,
}

/// The mouse button is down on the held peg.
#[derive(Clone, Copy)]
struct Drag {
    /// Where the mouse is, once it has left the peg's hole.
    pointer: Option<Position>,
    /// The peg was in hand already, so a click that goes nowhere puts it back.
    was_held: bool,
}

impl Selection {
    /// Where the held peg has been dragged to.
    pub fn dragged_to(&self) -> Option<Position> {
        self.held.and(self.drag?.pointer)
    }

    pub fn cursor(&self) -> Hole {
        self.cursor
    }

    pub fn held(&self) -> Option<Hole> {
        self.held
    }

    /// The jump that Enter would make.
    pub fn aim(&self, game: &Pegs) -> Option<Jump> {
        game.jumps_from(self.held?).find(|jump| jump.to == self.cursor)
    }

    /// Lets go when the position changes, and takes up a new hint, so that Enter plays it.
    pub fn follow(&mut self, game: &Pegs, hint: Option<Jump>) {
        let now = Some((game.pegs, hint));
        if self.seen.is_none() {
            self.cursor = game.legal_jumps().next().map_or(0, |jump| jump.from);
        }
        if self.seen != now {
            (self.seen, self.drag) = (now, None);
            self.held = hint.map(|jump| jump.from);
            self.cursor = hint.map_or(self.cursor, |jump| jump.to);
        }
    }

    pub fn land(&mut self, game: &Pegs, hole: Hole) {
        *self = Self { cursor: hole, held: None, drag: None, seen: Some((game.pegs, None)) };
    }

    pub fn input(&mut self, game: &Pegs, holes: &Hotspots<Hole>, input: &Input) -> Response {
        if !input.is_passive() {
            self.drag = None;
        }
        if let Some(direction) = input.direction() {
            return self.push(game, direction);
        }
        match *input {
            _ if input.acts() => return self.act(game),
            Input::Aim(cell) => self.cursor = game.board.hole(cell).unwrap_or(self.cursor),
            Input::Tab => self.cycle(game, Direction::Right),
            Input::BackTab => self.cycle(game, Direction::Left),
            Input::Esc | Input::RightClick(_) if self.held.is_some() => self.held = None,
            Input::Click(place) => {
                return holes.at(place).map_or(Response::Ignored, |hole| self.press(game, hole));
            }
            Input::Hover(place) => self.hover(holes.at(place), place),
            Input::Release(place) => return self.release(game, holes.at(place)),
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn press(&mut self, game: &Pegs, hole: Hole) -> Response {
        self.cursor = hole;
        let was_held = self.held == Some(hole);
        let response = if was_held { Response::Handled } else { self.act(game) };
        self.drag = (self.held == Some(hole)).then_some(Drag { pointer: None, was_held });
        response
    }

    fn hover(&mut self, hole: Option<Hole>, place: Position) {
        self.cursor = hole.unwrap_or(self.cursor);
        if let Some(drag) = &mut self.drag {
            drag.pointer = (hole != self.held).then_some(place);
        }
    }

    /// A peg that is dropped anywhere but in an empty hole goes back to its own.
    fn release(&mut self, game: &Pegs, hole: Option<Hole>) -> Response {
        let Some(drag) = self.drag.take() else { return Response::Ignored };
        match hole {
            Some(hole) if !game.pegs.contains(hole) => {
                self.cursor = hole;
                return self.act(game);
            }
            _ if hole == self.held && !drag.was_held => {}
            _ => self.held = None,
        }
        Response::Handled
    }

    /// What can't be done is typed all the same, so that the rules say why not.
    fn act(&mut self, game: &Pegs) -> Response {
        let cell = game.board.cell(self.cursor);
        match self.held {
            Some(peg) if peg == self.cursor => self.held = None,
            _ if game.jumps_from(self.cursor).next().is_some() => self.held = Some(self.cursor),
            Some(peg) if !game.pegs.contains(self.cursor) => {
                return Response::Line(format!("{}-{cell}", game.board.cell(peg)));
            }
            _ => {
                let mut arrivals = game.legal_jumps().filter(|jump| jump.to == self.cursor);
                return Response::Line(match (arrivals.next(), arrivals.next()) {
                    (Some(only), None) => game.as_move(only).to_string(),
                    _ => cell.to_string(),
                });
            }
        }
        Response::Handled
    }

    /// An arrow makes the peg under the cursor jump, if it is held and can go just one way there.
    fn push(&mut self, game: &Pegs, direction: Direction) -> Response {
        let held_here = self.held.filter(|&peg| peg == self.cursor);
        match held_here.map(|peg| jumps_towards(game, peg, direction.step())).as_deref() {
            Some(&[jump]) => return Response::Line(game.as_move(jump).to_string()),
            Some([first, ..]) => self.cursor = first.to,
            _ => self.cursor = self.beside(game, direction).unwrap_or(self.cursor),
        }
        Response::Handled
    }

    fn beside(&self, game: &Pegs, direction: Direction) -> Option<Hole> {
        let board = &game.board;
        let place = |hole| {
            let (x, row) = board.lattice().place(board.cell(hole));
            ((x, 2 * row), hole)
        };
        // On the triangle, the hole straight ahead is two rows away.
        let candidates = match board.lattice() {
            Lattice::Square => board.holes(),
            Lattice::Triangular => board.neighbours(self.cursor),
        };
        nearest(place(self.cursor).0, direction, candidates.iter().map(place))
    }

    /// Steps through the pegs that can jump, or the holes where the held one can land.
    fn cycle(&mut self, game: &Pegs, direction: Direction) {
        let stops: Holes = match self.held {
            Some(peg) => game.jumps_from(peg).map(|jump| jump.to).collect(),
            None => game.legal_jumps().map(|jump| jump.from).collect(),
        };
        let stops: Vec<_> = stops.iter().chain([self.cursor]).collect::<Holes>().iter().collect();
        let here = stops.partition_point(|&stop| stop < self.cursor);
        self.cursor = stops[wrapped_step(here, stops.len(), direction)];
    }
}
