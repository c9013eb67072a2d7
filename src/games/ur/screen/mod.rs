//! The game on the full screen.

mod surround;

use std::time::Duration;

use ratatui::layout::Rect;

use self::surround::{arrange, draw_coins, draw_log, draw_names};
use super::picture::{self, Board, Scale, coins, throws};
use super::position::Variant;
use super::review::Review;
use super::review::page::Pages;
use super::rules::{Event, Move, Ur};
use super::tally::Tally;
use super::words::near;
use super::{keys, words};
use crate::art::sound::{Cue, Note, Voice};
use crate::art::{BOLD, Canvas, Hotspots, Input, PLAIN, centred};
use crate::engine::grammar::capitalised;
use crate::engine::{Choices, Direction, Game, Seat};
use crate::playable::command::HINT;
use crate::playable::{Beat, Command, Phase, Response, Screen, ScreenContext};
use crate::store::Home;
use crate::store::settings::Preference;

const CLINK: Cue = Cue(&[
    Note::new(Voice::Soft, 2100, 45),
    Note::new(Voice::Soft, 2500, 45),
    Note::new(Voice::Soft, 1900, 45),
    Note::new(Voice::Soft, 2300, 70),
]);

#[derive(Default)]
pub struct UrScreen {
    /// The move under the cursor, if the player has moved it since the last move.
    chosen: Option<Move>,
    /// The pieces and buttons that the cursor can rest on.
    choices: Hotspots<Move>,
    /// Other places where a click means a move: landing squares, the coins, pieces that are stuck.
    targets: Hotspots<Move>,
    /// The numbers of the last hint and review that were taken up.
    hint: Option<usize>,
    review: Option<usize>,
    pages: Option<Pages>,
    /// The last digit typed since the last move, which may be the first of a square's two.
    digit: Option<char>,
}

impl Screen<Ur> for UrScreen {
    const LESSONS: usize = 1;

    fn draw(&mut self, cx: &ScreenContext<Ur>, canvas: &mut Canvas, area: Rect) {
        if let Some((pages, review)) = self.pages.as_mut().zip(review_of(cx)) {
            return pages.draw(review, cx, canvas, area);
        }
        self.choices.clear();
        self.targets.clear();
        let (board, panel) = arrange(area, near(cx), cx.view.rules);
        let board = board.guided_by(words::guide(cx));
        let is_settled = cx.moment.phase == Phase::Settled;
        let earlier = (!is_settled).then(|| before_the_move(cx)).flatten();
        let game = earlier.as_ref().unwrap_or(cx.view);
        draw_names(cx, game, canvas, board);
        draw_coins(cx, game, canvas, panel);
        let left = coins::WIDTH + 3;
        let messages = Rect { x: panel.x + left, width: panel.width.saturating_sub(left), ..panel };
        draw_log(cx, canvas, messages);
        match (cx.moment.phase, cx.fresh.first()) {
            (Phase::Moving(part), Some(&Event::Moved { from, to, .. })) => {
                board.draw_moving(canvas, game, (from, to), part);
            }
            (Phase::Holding, Some(&Event::Moved { from, .. })) => {
                board.draw(canvas, game);
                board.preview(canvas, game, Move::Piece(from));
            }
            _ => board.draw(canvas, game),
        }
        if let Some(cursor) = self.cursor(cx).filter(|_| is_settled) {
            self.targets.add(Rect { width: coins::WIDTH, ..panel }, Move::Roll);
            board.mark_movable(canvas, game);
            board.preview(canvas, game, cursor);
            match cursor {
                Move::Piece(_) => self.offer_pieces(game, cursor, canvas, board, messages),
                _ => self.offer_buttons(cx, cursor, canvas, messages),
            }
        }
    }

    fn input(&mut self, cx: &ScreenContext<Ur>, input: &Input) -> Response {
        if let Some((pages, review)) = self.pages.as_mut().zip(review_of(cx)) {
            if *input == Input::Esc && !pages.is_retrying() {
                self.pages = None;
            } else if !pages.input(review, cx, input) {
                return Response::Ignored;
            }
            return Response::Handled;
        }
        let Some(cursor) = self.cursor(cx) else { return Response::Ignored };
        let play = |mv: Move| Response::Line(mv.to_string());
        let moves = cx.view.moves_from_the_left();
        self.chosen = match (input, input.direction()) {
            _ if input.acts() => return play(cursor),
            (Input::Click(at), _) => match self.choices.at(*at).or(self.targets.at(*at)) {
                Some(mv) => return play(mv),
                None => return Response::Ignored,
            },
            (Input::Hover(at), _) => self.choices.at(*at).or(Some(cursor)),
            (&Input::Char(digit @ '0'..='9'), _) => {
                let before = self.digit.replace(digit).unwrap_or('0');
                let piece = |square: String| {
                    format!("move {square}").parse().ok().filter(|mv| moves.contains(mv))
                };
                piece(format!("{before}{digit}")).or(piece(digit.into())).or(Some(cursor))
            }
            (Input::Tab, _) | (_, Some(Direction::Right)) => stepped(&moves, cursor, false),
            (Input::BackTab, _) | (_, Some(Direction::Left)) => stepped(&moves, cursor, true),
            (_, Some(direction)) => (self.choices.toward(&cursor, direction))
                .or_else(|| stepped(&moves, cursor, direction == Direction::Up)),
            _ => return Response::Ignored,
        };
        Response::Handled
    }

    fn is_modal(&self, cx: &ScreenContext<Ur>) -> bool {
        self.pages.is_some() || cx.text.review.as_ref().map(|(number, _)| *number) != self.review
    }

    fn routine(game: &Ur) -> Option<Preference> {
        match Ur::moves(game)[..] {
            [Move::Roll] => Some(Preference::AutoThrow),
            [Move::Piece(_)] => Some(Preference::AutoMove),
            _ => None,
        }
    }

    fn keys(&self, cx: &ScreenContext<Ur>) -> Vec<Command> {
        if let Some((pages, review)) = self.pages.as_ref().zip(review_of(cx)) {
            return pages.keys(review, cx);
        }
        match self.cursor(cx) {
            None if cx.turn.is_over() && cx.setup.cache.is_ready() => vec![keys::REVIEW],
            None if cx.turn.is_over() && cx.setup.cache.may_solve => {
                vec![keys::SOLVE_AND_REVIEW]
            }
            None => Vec::new(),
            Some(Move::Piece(_)) if cx.moves().len() == 1 => vec![keys::MOVE, HINT],
            Some(Move::Piece(_)) => vec![keys::CHOOSE, keys::MOVE, HINT],
            Some(_) if cx.view.rosette.is_none() => vec![keys::THROW, HINT],
            Some(_) => vec![keys::CHOOSE, keys::CONFIRM, keys::ROLL, keys::STAY, HINT],
        }
    }

    fn beat(&mut self, cx: &ScreenContext<Ur>) -> Beat {
        self.digit = None;
        self.chosen = None;
        let Some(&event) = cx.fresh.first() else { return Beat::default() };
        let was_stuck = matches!(earlier_events(cx).last(), Some(Event::Stuck { .. }));
        let (hold, motion, cues) = match event {
            Event::Threw { .. } => (if was_stuck { 450 } else { 0 }, 360, vec![CLINK]),
            Event::Moved { from, to, captured, .. } => {
                let path = cx.view.rules.path;
                let cue = match to {
                    _ if captured => Cue::THUD,
                    _ if to == path.home() || path.is_rosette(to) => Cue::GOOD,
                    _ => Cue::TAP,
                };
                (250, 80 * from.through(to).count() as u64, vec![cue])
            }
            Event::Stayed { .. } | Event::Stuck { .. } => (0, 0, Vec::new()),
        };
        // People set their own pace. A computer points before it moves, and lets a lost turn sink in.
        let hold = if cx.audience.roster.level(event.seat()).is_some() { hold } else { 0 };
        Beat {
            hold: Duration::from_millis(hold),
            motion: Duration::from_millis(motion),
            cues,
            ..Beat::default()
        }
    }

    fn refresh(&mut self, cx: &ScreenContext<Ur>) {
        if let Some((number, mv)) = cx.text.hint.filter(|(number, _)| self.hint != Some(*number)) {
            (self.hint, self.chosen) = (Some(number), Some(mv));
        }
        let review = cx.text.review.as_ref().map(|(number, _)| *number);
        if review != self.review {
            (self.review, self.pages) = (review, Some(Pages::default()));
        }
    }

    fn caption(&self, cx: &ScreenContext<Ur>) -> String {
        match self.pages.as_ref().zip(review_of(cx)) {
            Some((pages, review)) => pages.caption(review),
            None => format!("{} rules", cx.view.rules.name),
        }
    }

    fn draw_result(&mut self, cx: &ScreenContext<Ur>, canvas: &mut Canvas, area: Rect) {
        let (chart, rules) = (throws::SIZE.1 + 1, cx.view.rules);
        let spare = area.height.saturating_sub(chart + 1).min(Scale::Medium.size().1);
        let spare = if spare >= Scale::Flat.size().1 { spare } else { 0 };
        let area = centred(area, area.width, chart + spare + u16::from(spare > 0));
        if spare > 0 {
            Board::fitting(Rect { height: spare, ..area }, near(cx), rules).draw(canvas, cx.view);
        }
        let below = Rect { y: area.bottom().saturating_sub(chart), height: chart, ..area };
        throws::draw(
            canvas,
            below.intersection(area),
            rules,
            &Tally::of(rules, cx.events),
            &cx.audience.roster,
        );
    }

    fn draw_preview(choices: &Choices, _home: &Home, canvas: &mut Canvas, area: Rect) {
        let Ok(variant) = super::variant(choices) else { return };
        let (_, tall) = Scale::size_within(Rect { height: area.height.saturating_sub(5), ..area });
        let area = centred(area, area.width, tall + 5);
        let board = Board::fitting(Rect { height: tall, ..area }, Seat::FIRST, variant.rules);
        board.draw(canvas, &Ur::start(variant, Seat::FIRST));
        let note = variant.rules.in_brief;
        let below = Rect { y: board.area.bottom() + 1, height: 4, ..board.area };
        canvas.centred_paragraph(below.intersection(area), note, PLAIN);
    }

    fn draw_lesson(_page: usize, choices: &Choices, canvas: &mut Canvas, area: Rect) {
        let rules = super::rules(choices);
        let lesson = format!(
            "Throw the coins and move one piece by the heads, along the arrows. Land on a rival to \
             send it back to the start. Leaving takes an exact throw, and the first with every \
             piece home wins. {}",
            rules.in_brief
        );
        let area = centred(area, 76, Scale::Medium.size().1 + 5);
        let above = Rect { height: area.height.saturating_sub(5), ..area };
        let board = Board::fitting(above, Seat::FIRST, rules);
        board.draw(canvas, &Ur::start(Variant::new(rules, 5), Seat::FIRST));
        let below = Rect { y: board.area.bottom() + 1, height: 4, ..area };
        canvas.centred_paragraph(below.intersection(area), &lesson, PLAIN);
    }
}

impl UrScreen {
    fn cursor(&self, cx: &ScreenContext<Ur>) -> Option<Move> {
        let moves = cx.moves();
        self.chosen.filter(|chosen| moves.contains(chosen)).or(moves.first().copied())
    }

    fn offer_pieces(
        &mut self,
        game: &Ur,
        cursor: Move,
        canvas: &mut Canvas,
        board: Board,
        line: Rect,
    ) {
        let square = |square| board.square(game.turn, square);
        for &piece in &game.pieces[game.turn] {
            self.targets.add(square(piece), Move::Piece(piece));
        }
        for (from, throw) in game.movable().filter_map(|from| Some((from, game.roll?))) {
            self.choices.add(square(from), Move::Piece(from));
            self.targets.add(square(game.rules.path.after(from, throw)), Move::Piece(from));
            if cursor == Move::Piece(from) {
                canvas.set_focus(square(from).x, square(from).y);
            }
        }
        canvas.put_within(line, &format!("▸ {}", capitalised(&words::action(game, cursor))), BOLD);
    }

    fn offer_buttons(
        &mut self,
        cx: &ScreenContext<Ur>,
        cursor: Move,
        canvas: &mut Canvas,
        line: Rect,
    ) {
        let mut x = line.x;
        for mv in cx.moves() {
            let label = match (mv, cx.view.rosette) {
                (Move::Stay, _) => "Stay",
                (_, Some(_)) => "Throw again for this piece",
                (_, None) => "Throw the coins",
            };
            let end = if mv == cursor {
                canvas.set_focus(x, line.y);
                let style = canvas.theme.fill(picture::tone(cx.view.turn));
                canvas.put(x, line.y, &format!("▸ {label} ◂"), style)
            } else {
                canvas.put(x, line.y, &format!("[ {label} ]"), PLAIN)
            };
            self.choices.add(Rect::new(x, line.y, end - x, 1), mv);
            x = end + 2;
        }
    }
}

fn review_of<'a>(cx: &ScreenContext<'a, Ur>) -> Option<&'a Review> {
    cx.text.review.as_ref().map(|(_, review)| review)
}

fn stepped(moves: &[Move], from: Move, back: bool) -> Option<Move> {
    let index = moves.iter().position(|&mv| mv == from)?;
    moves.get((index + if back { moves.len() - 1 } else { 1 }) % moves.len()).copied()
}

fn earlier_events<'a>(cx: &ScreenContext<'a, Ur>) -> &'a [Event] {
    &cx.events[..cx.events.len().saturating_sub(cx.fresh.len())]
}

/// Taken from the events, since the stage has no earlier view once the turn has changed hands.
fn before_the_move(cx: &ScreenContext<Ur>) -> Option<Ur> {
    let (game, _) = Ur::history(cx.view.variant(), cx.events).nth(earlier_events(cx).len())?;
    Some(game)
}
