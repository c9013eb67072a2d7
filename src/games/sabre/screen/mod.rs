//! The game as a picture.

mod battle;
mod board;
mod draft;
mod placing;
mod review;
mod sprite;

use std::time::Duration;

use battle::Battle;
use board::Board;
use placing::Placing;
use ratatui::layout::Rect;
use review::ReviewPage;

use super::chart::Chart;
use super::fleet::Fleet;
use super::review::Review;
use super::rules::{Event, Firing, Phase};
use super::sea::{SIDE, Waters};
use super::ship::{Navy, SHIPS, Ship};
use super::shot::{Report, Shot};
use super::{DROP, MOVE, REVIEW, REVIEW_THEIRS, Sabre, bot};
use crate::art::sound::{Cue, Note, Voice};
use crate::art::{BOLD, Canvas, Input, centred};
use crate::engine::{Chance, Choices, Level, Seat};
use crate::playable::{Beat, Command, Key, Playable, Response, Screen, ScreenContext, command};
use crate::store::Home;

/// The columns of the longest name, and of the longest ship.
const ROSTER_WIDTH: u16 = 10;

const LAUNCH: Cue = Cue(&[Note::glide(Voice::Soft, 900, 300, 180)]);
const SPLASH: Cue = Cue(&[Note::glide(Voice::Noise, 9000, 5000, 200)]);
const SINKING: Cue =
    Cue(&[Note::glide(Voice::Noise, 2500, 200, 300), Note::glide(Voice::Soft, 300, 70, 450)]);

/// Two people at one keyboard each keep their own draft and sight.
#[derive(Default)]
pub struct SabreScreen {
    placings: [Placing; 2],
    battles: [Battle; 2],
    /// The number of the last review that was taken up, and its page while that is open.
    review: Option<usize>,
    page: Option<ReviewPage>,
}

fn review_number(cx: &ScreenContext<Sabre>) -> Option<usize> {
    cx.text.review.as_ref().map(|(number, _)| *number)
}

fn review_of<'a>(cx: &ScreenContext<'a, Sabre>) -> Option<&'a Review> {
    cx.text.review.as_ref().map(|(_, review)| review)
}

/// In bounds whatever seat a server names.
fn side(seat: Seat) -> usize {
    usize::from(seat != Seat::FIRST)
}

impl Screen<Sabre> for SabreScreen {
    fn draw(&mut self, cx: &ScreenContext<Sabre>, canvas: &mut Canvas, area: Rect) {
        if let Some((page, review)) = self.page.as_mut().zip(review_of(cx)) {
            return page.draw(review, cx, canvas, area);
        }
        let seat = side(cx.seat);
        match cx.view.phase {
            Phase::Placing | Phase::Waiting => self.placings[seat].draw(cx, canvas, area),
            Phase::Battle | Phase::Over => self.battles[seat].draw(cx, canvas, area),
        }
    }

    fn input(&mut self, cx: &ScreenContext<Sabre>, input: &Input) -> Response {
        if let Some((page, review)) = self.page.as_mut().zip(review_of(cx)) {
            if *input == Input::Esc {
                self.page = None;
            } else if !page.input(review, input) {
                return Response::Ignored;
            }
            return Response::Handled;
        }
        let seat = side(cx.seat);
        match cx.view.phase {
            Phase::Placing if cx.may_move() => self.placings[seat].input(cx, input),
            Phase::Battle if !cx.turn.is_over() => self.battles[seat].input(cx, input),
            _ => Response::Ignored,
        }
    }

    fn columns(&self, _cx: &ScreenContext<Sabre>) -> u8 {
        SIDE as u8
    }

    fn is_modal(&self, cx: &ScreenContext<Sabre>) -> bool {
        self.page.is_some() || review_number(cx) != self.review
    }

    fn keys(&self, cx: &ScreenContext<Sabre>) -> Vec<Command> {
        if let Some(review) = review_of(cx).filter(|_| self.page.is_some()) {
            let other = if review.gunner == cx.seat { REVIEW_THEIRS } else { REVIEW };
            return vec![
                Command::keyed(Key::Arrows, "shot", ""),
                Command::keyed(Key::Enter, "costliest", ""),
                other.on(Key::Char('o'), "other side"),
                Command::keyed(Key::Esc, "back", ""),
            ];
        }
        match cx.view.phase {
            _ if cx.turn.is_over() && !cx.view.outgoing.is_empty() => vec![REVIEW],
            _ if !cx.may_move() => Vec::new(),
            Phase::Placing => self.placings[side(cx.seat)].keys(),
            _ => {
                let deed =
                    if self.battles[side(cx.seat)].shots_left(cx) > 1 { "mark" } else { "fire" };
                vec![MOVE.on(Key::Arrows, "aim"), DROP.on(Key::Enter, deed), command::HINT]
            }
        }
    }

    fn beat(&mut self, cx: &ScreenContext<Sabre>) -> Beat {
        let Some((seat, shots)) = cx.fresh.first().and_then(Event::volley) else {
            // A resumed game opens with the sight where it was.
            if let Some(&last) = cx.view.outgoing.last() {
                self.battles[side(cx.seat)].follow(last);
            }
            return Beat::default();
        };
        shots.iter().for_each(|&shot| self.battles[side(seat)].follow(shot));
        let (millis, arrival) =
            match shots.iter().map(|shot| shot.result).max().unwrap_or(Report::Miss) {
                Report::Miss => (400, SPLASH),
                Report::Hit => (450, Cue::THUD),
                Report::Sunk => (700, SINKING),
            };
        let motion = Duration::from_millis(millis + 100 * (shots.len() as u64).saturating_sub(1));
        Beat { motion, cues: vec![LAUNCH, arrival], ..Beat::default() }
    }

    fn refresh(&mut self, cx: &ScreenContext<Sabre>) {
        self.battles[side(cx.seat)].follow_hint(cx);
        if review_number(cx) != self.review {
            (self.review, self.page) = (review_number(cx), Some(ReviewPage::default()));
        }
    }

    fn caption(&self, cx: &ScreenContext<Sabre>) -> String {
        let level = cx.audience.roster.level(cx.seat.other()).map(Level::name);
        let strict = match cx.setup.firing {
            Firing::ExtraShot => None,
            Firing::Strict => Some("strict turns"),
            Firing::Salvo => Some("salvo"),
        };
        level.into_iter().chain(strict).collect::<Vec<_>>().join(" · ")
    }

    /// Both seas with every ship revealed, and whose each is on its outer side.
    fn draw_result(&mut self, cx: &ScreenContext<Sabre>, canvas: &mut Canvas, area: Rect) {
        const LABEL: u16 = 16;
        let needs = |(width, height): (u16, u16)| (2 * (width - 4 + LABEL) + 4, height - 3);
        let (scale, place) = Board::fit(area, needs);
        // Half a sea would mislead, and the table is a key away.
        if area.height < SIDE as u16 {
            canvas.picture(area, Sabre::INFO.emblem.rows(canvas.theme.glyphs), BOLD);
            return;
        }
        let home = Board::bare(place.x + LABEL, place.y, scale);
        let enemy = Board::bare(home.cells.right() + 4, place.y, scale);
        let mut draw = |board: Board, chart, x, owner: Seat| {
            board.paint(canvas, &chart, Waters::NONE);
            let label = centred(Rect { x, width: LABEL, ..board.cells }, LABEL - 2, 3);
            canvas.centred_paragraph(label, &super::text::fleet_of(cx, owner), BOLD);
        };
        draw(home, Chart::home(cx.view), place.x, cx.seat);
        draw(enemy, Chart::enemy(cx.view), enemy.cells.right(), cx.seat.other());
    }

    /// A sea in the middle of a battle.
    fn draw_preview(choices: &Choices, _: &Home, canvas: &mut Canvas, area: Rect) {
        let (mut chance, navy) = (Chance::seeded(4), super::navy(choices));
        let (fleet, mut shots) = (Fleet::random(navy, &mut chance), Vec::new());
        for _ in 0..18 {
            let spot = bot::aim(
                Level::Hard,
                &bot::Gunnery { navy, ..bot::Gunnery::single(&shots) },
                &mut chance,
            );
            shots.extend(spot.map(|spot| Shot::at(spot, &fleet, &shots)));
        }
        let (scale, place) = Board::fit(area, |size| size);
        let board = Board::framed(place.x, place.y, scale);
        board.frame(canvas, false, None);
        board.paint(canvas, &Chart::new(Some(&fleet), &shots, navy), Waters::NONE);
    }
}

/// The rows that placing and the battle have in common.
struct Rows {
    banner: Rect,
    /// Where the boards' coordinates begin, below a row for headings.
    boards: u16,
    log: Rect,
}

impl Rows {
    /// What a screen needs besides a framed board.
    const EXTRA: u16 = 7;
    const LOG: u16 = 3;

    fn new(area: Rect, place: Rect) -> Self {
        let column = centred(area, place.width.max(76).saturating_sub(2), 1);
        let log_top = place.bottom().saturating_sub(Self::LOG);
        Self {
            banner: Rect { y: place.y, ..column },
            boards: place.y + 3,
            log: Rect { y: log_top, height: Self::LOG, ..column },
        }
    }
}

/// Each ship, and the row where its entry goes beside a board.
fn roster_rows(board: Board, navy: Navy) -> impl Iterator<Item = (Ship, u16)> {
    let pitch = board.scale().min(2) + 1;
    let top = centred(board.cells, 0, pitch * (SHIPS as u16 - 1) + 2).y;
    navy.ships().into_iter().zip((top..).step_by(pitch.into()))
}
