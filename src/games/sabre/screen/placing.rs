//! The screen before the battle: one sea, the ships to choose from, and a ghost to place.

use ratatui::layout::{Position, Rect};

use super::board::{self, Board};
use super::draft::Draft;
use super::{ROSTER_WIDTH, Rows};
use crate::art::{BOLD, Border, Canvas, Hotspots, Input, PLAIN, Tone, centred};
use crate::engine::grammar::{Who, capitalised};
use crate::engine::{Chance, Seed};
use crate::games::sabre::chart::{Chart, Mark};
use crate::games::sabre::sea::{Heading, Waters};
use crate::games::sabre::ship::{SHIPS, Ship};
use crate::games::sabre::{DROP, MOVE, NEXT_SHIP, RANDOM, Sabre, TURN, sea};
use crate::playable::{Command, Key, Response, ScreenContext};

/// The columns on either side of the sea.
const SIDE_PANEL: u16 = ROSTER_WIDTH + 8;

#[derive(Clone, Copy, PartialEq)]
enum Control {
    Ship(Ship),
    Turn,
    Random,
    Start,
}

#[derive(Default)]
pub struct Placing {
    draft: Draft,
    board: Board,
    controls: Hotspots<Control>,
}

impl Placing {
    pub fn draw(&mut self, cx: &ScreenContext<Sabre>, canvas: &mut Canvas, area: Rect) {
        self.draft.follow(&cx.view.fleet, cx.view.navy);
        self.controls.clear();
        let needs = |(width, height)| (width + 2 * SIDE_PANEL, height + Rows::EXTRA);
        let (scale, place) = Board::fit(area, needs);
        let rows = Rows::new(area, place);
        self.board = Board::framed(place.x + SIDE_PANEL - 1, rows.boards, scale);

        self.draw_banner(cx, canvas, &rows);
        if cx.may_move() {
            self.draw_draft(canvas);
            self.draw_roster(canvas, place.x + 2);
            self.draw_buttons(canvas, self.board.cells.right() + 5);
        } else {
            self.board.frame(canvas, false, None);
            self.board.paint(canvas, &Chart::home(cx.view), Waters::NONE);
        }
        cx.moment.log.draw(canvas, rows.log);
    }

    fn draw_banner(&self, cx: &ScreenContext<Sabre>, canvas: &mut Canvas, rows: &Rows) {
        let (theme, ghost) = (canvas.theme, self.draft.ghost());
        let address = |order: &str| match cx.who(cx.seat) {
            Who::Named(name) => format!("{name}, {order}"),
            _ => capitalised(order),
        };
        let (banner, style) = match ghost.map(|it| (it.ship, self.draft.fleet.check(it))) {
            _ if cx.turn.is_over() => ("The battle never began".to_owned(), BOLD),
            _ if cx.audience.is_replay => ("The fleets put to sea".to_owned(), BOLD),
            _ if !cx.may_move() => ("Waiting for both fleets to put to sea".to_owned(), BOLD),
            Some((ship, Err(refusal))) => {
                (address(&format!("move your {ship}. {refusal}")), theme.strong(Tone::Yellow))
            }
            Some((ship, Ok(()))) => (address(&format!("place your {ship}")), BOLD),
            None => (address("your fleet is ready"), theme.strong(Tone::Green)),
        };
        canvas.centre(rows.banner, rows.banner.y, &banner, style);
    }

    fn draw_draft(&self, canvas: &mut Canvas) {
        let (board, placed) = (self.board, self.draft.placed());
        let chart = Chart::new(Some(&placed), &[], self.draft.navy);
        let ghost = self.draft.ghost();
        let focus = ghost.and_then(|ghost| ghost.waters().first()).unwrap_or(self.draft.cursor);
        board.frame(canvas, true, Some(focus));
        board.paint(canvas, &chart, Waters::NONE);
        let Some(ghost) = ghost else { return board.sight(canvas, focus, chart.marks[focus]) };
        let clashes = ghost.waters() & placed.waters();
        for (spot, hull) in
            ghost.waters().spots().zip(Mark::hull(ghost.ship, ghost.length.into(), ghost.heading))
        {
            board.ghost(canvas, spot, hull, clashes == Waters::NONE);
        }
        clashes.spots().for_each(|spot| board.clash(canvas, spot));
        canvas.set_focus(board.cell(focus).x, board.cell(focus).y);
    }

    fn draw_roster(&mut self, canvas: &mut Canvas, x: u16) {
        let (theme, held) = (canvas.theme, self.draft.ghost().map(|ghost| ghost.ship));
        let navy = self.draft.navy;
        for (ship, y) in super::roster_rows(self.board, navy) {
            let (marker, style) = match self.draft.fleet.find(ship) {
                _ if held == Some(ship) => ("▶", theme.strong(Tone::Yellow)),
                Some(_) => ("✓", theme.ink(Tone::Green)),
                None => (" ", PLAIN),
            };
            canvas.put(x, y, &format!("{marker} {}", navy.hull(ship).index() + 1), style);
            let hull: Vec<_> = Mark::hull(ship, navy.length(ship), Heading::Across).collect();
            board::roster_entry(canvas, x + 4, y, ship, &hull, style);
            self.controls.add(Rect::new(x, y, ROSTER_WIDTH + 4, 2), Control::Ship(ship));
        }
    }

    fn draw_buttons(&mut self, canvas: &mut Canvas, x: u16) {
        let (theme, is_ready) = (canvas.theme, self.draft.ghost().is_none());
        let buttons = [
            (Control::Turn, "Turn", !is_ready),
            (Control::Random, "Random", true),
            (Control::Start, "To battle!", is_ready),
        ];
        let top = centred(self.board.cells, 0, 9).y;
        for (y, (control, label, works)) in (top..).step_by(3).zip(buttons) {
            let (border, style) = match control {
                _ if !works => (Border::Round, theme.ink(Tone::Grey)),
                Control::Start => (Border::Double, theme.strong(Tone::Green)),
                _ => (Border::Round, PLAIN),
            };
            let button = Rect::new(x, y, 14, 3);
            canvas.border(button, border, style);
            canvas.centre(button, y + 1, label, style);
            if works {
                self.controls.add(button, control);
            }
        }
    }

    pub fn input(&mut self, cx: &ScreenContext<Sabre>, input: &Input) -> Response {
        self.draft.follow(&cx.view.fleet, cx.view.navy);
        let is_holding = self.draft.ghost().is_some();
        match *input {
            Input::Enter if is_holding => self.draft.place(),
            Input::Enter => return self.operate(Control::Start),
            Input::Char(' ') | Input::RightClick(_) if is_holding => self.draft.turn(),
            Input::Char(' ') => self.draft.take_at_cursor(),
            Input::Char('r') => return self.operate(Control::Random),
            Input::Char(digit @ '1'..='5') => {
                self.draft.take(cx.view.navy.ships()[digit as usize - 0x31])
            }
            Input::Tab => self.draft.take_another(1),
            Input::BackTab => self.draft.take_another(SHIPS - 1),
            Input::Esc if self.draft.can_put_back() => self.draft.let_go(),
            Input::Aim(cell) => self.draft.cursor = sea::spot(cell).unwrap_or(self.draft.cursor),
            Input::Hover(position) => _ = self.point(position),
            Input::Click(position) => return self.click(position),
            _ => match input.direction() {
                Some(direction) => self.draft.step(direction),
                None => return Response::Ignored,
            },
        }
        Response::Handled
    }

    /// Moves the cursor to the mouse, if that is over the sea.
    fn point(&mut self, position: Position) -> Option<usize> {
        self.draft.cursor = self.board.spot_at(position)?;
        Some(self.draft.cursor)
    }

    fn click(&mut self, position: Position) -> Response {
        match (self.controls.at(position), self.point(position)) {
            (Some(control), _) => return self.operate(control),
            (None, Some(_)) if self.draft.ghost().is_none() => self.draft.take_at_cursor(),
            (None, Some(_)) => self.draft.place(),
            (None, None) => return Response::Ignored,
        }
        Response::Handled
    }

    fn operate(&mut self, control: Control) -> Response {
        match control {
            Control::Ship(ship) => self.draft.take(ship),
            Control::Turn => self.draft.turn(),
            // Not from the game's seed, which the opponent may know.
            Control::Random => match Seed::secret() {
                Ok(seed) => self.draft.shuffle(&mut Chance::seeded(seed.0)),
                Err(_) => return Response::Line("auto".to_owned()),
            },
            Control::Start => return Response::Line(self.draft.orders()),
        }
        Response::Handled
    }

    pub fn keys(&self) -> Vec<Command> {
        if self.draft.ghost().is_some() {
            vec![MOVE, TURN, DROP, NEXT_SHIP, RANDOM]
        } else {
            vec![DROP.on(Key::Enter, "to battle"), MOVE, TURN.on(Key::Space, "pick up"), RANDOM]
        }
    }
}
