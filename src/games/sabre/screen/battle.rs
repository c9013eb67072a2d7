//! The screen during the battle: both seas, both fleets' health, and the torpedo in the water.

use ratatui::layout::Rect;

use super::board::{self, Board};
use super::{ROSTER_WIDTH, Rows};
use crate::art::{BOLD, Canvas, Input, PLAIN, Tone, centred};
use crate::engine::Seat;
use crate::engine::grammar::{capitalised, count};
use crate::games::sabre::Sabre;
use crate::games::sabre::chart::{self, Chart, Mark};
use crate::games::sabre::rules::{Event, View};
use crate::games::sabre::sea::{self, SIDE, Waters};
use crate::games::sabre::shot::{self, Report, Shot};
use crate::playable::{Log, Phase, Response, ScreenContext};

/// The share of a shot's animation that the torpedo spends running.
const RUN: f32 = 0.55;
const GAP: u16 = 2;

pub struct Battle {
    sight: usize,
    enemy: Board,
    /// The shots of a salvo stay here until the last is aimed, so that any can be moved.
    marked: Waters,
    hinted: Option<usize>,
}

impl Default for Battle {
    fn default() -> Self {
        Self { sight: 4 * SIDE + 4, enemy: Board::default(), marked: Waters::NONE, hinted: None }
    }
}

/// What to draw at this instant: while a torpedo runs, the game as it was before the shot.
struct ShownBattle<'a> {
    view: &'a View,
    events: &'a [Event],
    /// The shots being shown, who fired them, and how far their animation has got.
    torpedo: Option<(Seat, &'a [Shot], f32)>,
    is_running: bool,
}

impl<'a> ShownBattle<'a> {
    fn of(cx: &ScreenContext<'a, Sabre>) -> Self {
        let torpedo = match (cx.moment.phase, cx.fresh.first().and_then(Event::volley)) {
            (Phase::Moving(share), Some((seat, shots))) => Some((seat, shots, share)),
            _ => None,
        };
        let is_running = torpedo.is_some_and(|(_, _, share)| share < RUN);
        let (view, events) = match cx.known.events.split_last() {
            Some((_, earlier)) if is_running => (cx.before, earlier),
            _ => (cx.known.view, cx.known.events),
        };
        Self { view, events, torpedo, is_running }
    }

    fn gunner(&self, cx: &ScreenContext<Sabre>) -> Option<Seat> {
        self.torpedo.map(|(seat, ..)| seat).or(cx.turn.seats().first().copied())
    }
}

impl Battle {
    pub fn draw(&mut self, cx: &ScreenContext<Sabre>, canvas: &mut Canvas, area: Rect) {
        let side_panel = ROSTER_WIDTH + 3;
        let needs = |(width, height)| (2 * (side_panel + width) + GAP, height + Rows::EXTRA);
        let (scale, place) = Board::fit(area, needs);
        let rows = Rows::new(area, place);
        let home = Board::framed(place.x + side_panel - 1, rows.boards, scale);
        self.enemy = Board::framed(home.cells.right() + 1 + GAP, rows.boards, scale);

        let now = ShownBattle::of(cx);
        let (ours, theirs) =
            (Chart::home(now.view), Chart::enemy(now.view).aimed_at(self.marked & now.view.open()));
        let sight = (cx.may_move() && now.torpedo.is_none()).then_some(self.sight);
        let enemy_roster = self.enemy.cells.right() + 3;
        Side { owner: cx.seat, board: home, chart: &ours, roster: place.x + 1, sight: None }
            .draw(cx, &now, canvas);
        Side {
            owner: cx.seat.other(),
            board: self.enemy,
            chart: &theirs,
            roster: enemy_roster,
            sight,
        }
        .draw(cx, &now, canvas);
        self.draw_banner(cx, &now, &theirs, canvas, rows.banner);
        let draw_log = if now.is_running { Log::draw_earlier } else { Log::draw };
        draw_log(cx.moment.log, canvas, rows.log);
    }

    fn draw_banner(
        &self,
        cx: &ScreenContext<Sabre>,
        now: &ShownBattle,
        enemy: &Chart,
        canvas: &mut Canvas,
        area: Rect,
    ) {
        let theme = canvas.theme;
        let winner = cx.turn.outcome().and_then(|outcome| outcome.winners.first());
        let (banner, style) = match (now.gunner(cx), winner) {
            // The other player at this keyboard mustn't look yet.
            (Some(seat), _)
                if seat != cx.seat
                    && cx.audience.roster.local.contains(&seat)
                    && !cx.audience.is_replay =>
            {
                (format!("{} turn is over", capitalised(&cx.who(cx.seat).possessive())), BOLD)
            }
            (Some(seat), _) => {
                let turn = format!("{} turn", capitalised(&cx.who(seat).possessive()));
                match cx.may_move() && now.torpedo.is_none() {
                    true => {
                        (format!("{turn} · {}", self.aim(cx, enemy)), theme.strong(Tone::Yellow))
                    }
                    false => (turn, BOLD),
                }
            }
            (None, Some(&seat)) => (cx.who(seat).does("[rule] the waves"), BOLD),
            (None, None) => (String::new(), PLAIN),
        };
        canvas.centre(area, area.y, &banner, style);
    }

    /// What Enter would do.
    fn aim(&self, cx: &ScreenContext<Sabre>, enemy: &Chart) -> String {
        let cell = sea::cell(self.sight);
        let left = self.shots_left(cx);
        let verb = if left > 1 { "mark" } else { "fire at" };
        let action = match (enemy.marks[self.sight], cx.text.odds(cx)) {
            (Mark::Water, None) => format!("{verb} {cell}"),
            (Mark::Water, Some(odds)) => {
                format!("{verb} {cell} · {}% chance of a ship", odds.percent(self.sight))
            }
            (Mark::Aimed, _) if self.marked.has(self.sight) => format!("{cell} is marked"),
            _ => format!("{cell} is done · aim at a new cell"),
        };
        match cx.view.shots_left {
            ..=1 => action,
            _ => format!("{} to aim · {action}", count(left, "shot")),
        }
    }

    /// Puts the sight on the likeliest cell when a hint comes, so that Enter follows it.
    pub fn follow_hint(&mut self, cx: &ScreenContext<Sabre>) {
        let odds = cx.text.odds(cx);
        let best = odds.and_then(|odds| odds.ranked(cx.view.open()).first().copied());
        if std::mem::replace(&mut self.hinted, best) != best {
            self.sight = best.unwrap_or(self.sight);
        }
    }

    pub fn input(&mut self, cx: &ScreenContext<Sabre>, input: &Input) -> Response {
        match *input {
            Input::Hover(position) | Input::Click(position) => {
                let Some(spot) = self.enemy.spot_at(position) else { return Response::Ignored };
                self.sight = spot;
            }
            Input::Aim(cell) => self.sight = sea::spot(cell).unwrap_or(self.sight),
            _ if input.acts() => {}
            _ => {
                let Some(direction) = input.direction() else { return Response::Ignored };
                self.sight = sea::step(self.sight, direction);
            }
        }
        let is_pressed = input.acts() || matches!(input, Input::Click(_));
        if is_pressed && cx.may_move() { self.mark(cx) } else { Response::Handled }
    }

    pub fn shots_left(&self, cx: &ScreenContext<Sabre>) -> usize {
        cx.view.shots_left.saturating_sub((self.marked & cx.view.open()).count())
    }

    /// Marks the cell under the sight or takes its mark back, and fires once there are enough.
    fn mark(&mut self, cx: &ScreenContext<Sabre>) -> Response {
        let (here, open) = (Waters::at(self.sight), cx.view.open());
        // Typed shots may have left room for fewer than were marked.
        self.marked =
            (self.marked & open).spots().take(cx.view.shots_left.saturating_sub(1)).collect();
        let cells = match self.shots_left(cx) {
            _ if self.marked.meets(here) => {
                self.marked = self.marked - here;
                return Response::Handled;
            }
            _ if !open.meets(here) => here,
            ..=1 => self.marked | here,
            _ => {
                self.marked = self.marked | here;
                return Response::Handled;
            }
        };
        let cells: Vec<_> = cells.spots().map(|spot| sea::cell(spot).to_string()).collect();
        Response::Line(format!("fire {}", cells.join(" ")))
    }

    /// Puts the sight where a typed shot went.
    pub fn follow(&mut self, shot: Shot) {
        self.sight = sea::spot(shot.cell).unwrap_or(self.sight);
    }
}

/// One player's half of the screen.
struct Side<'a> {
    owner: Seat,
    board: Board,
    chart: &'a Chart<'a>,
    /// The column where the list of ships begins.
    roster: u16,
    sight: Option<usize>,
}

impl Side<'_> {
    fn draw(&self, cx: &ScreenContext<Sabre>, now: &ShownBattle, canvas: &mut Canvas) {
        let Self { owner, board, chart, sight, .. } = *self;
        board.frame(canvas, now.gunner(cx) == Some(owner.other()), sight);
        board.paint(canvas, chart, chart::latest_volley(now.events, owner.other()));
        if let Some(odds) = cx.text.odds(cx).filter(|_| chart.fleet.is_none()) {
            board.shade(canvas, chart.marked(Mark::Water), odds);
        }
        if let Some(spot) = sight {
            board.sight(canvas, spot, chart.marks[spot]);
        }
        if let Some((_, shots, share)) = now.torpedo.filter(|(seat, ..)| *seat != owner) {
            shots.iter().for_each(|&shot| self.draw_torpedo(cx, canvas, shot, share));
        }
        self.draw_heading(cx, now, canvas);
        self.draw_last_shot(now, canvas);
        self.draw_roster(canvas);
    }

    fn draw_torpedo(&self, cx: &ScreenContext<Sabre>, canvas: &mut Canvas, shot: Shot, share: f32) {
        let (board, is_ours) = (self.board, self.owner != cx.seat);
        let Ok(spot) = sea::spot(shot.cell) else { return };
        match shot.result {
            _ if share < RUN => board.torpedo(canvas, spot, is_ours, share / RUN),
            Report::Miss => board.splash(canvas, spot),
            Report::Hit => board.blast(canvas, spot),
            Report::Sunk => {
                let before = if is_ours { Chart::enemy } else { Chart::home }(cx.before);
                let sinking = self.chart.marked(Mark::Wreck) - before.marked(Mark::Wreck);
                sinking.spots().for_each(|spot| board.blast(canvas, spot));
            }
        }
    }

    fn draw_heading(&self, cx: &ScreenContext<Sabre>, now: &ShownBattle, canvas: &mut Canvas) {
        let cells = self.board.cells;
        let (y, score) = (cells.y.saturating_sub(3), now.view.score(self.owner));
        let is_firing = now.gunner(cx) == Some(self.owner);
        let style = if is_firing { canvas.theme.strong(Tone::Yellow) } else { BOLD };
        let start = canvas.right(cells.right(), y, &format!(" {score} pts"), style);
        let name = Rect::new(cells.x, y, start.saturating_sub(cells.x), 1);
        canvas.put_within(name, cx.who(self.owner).label(), style);
        if is_firing {
            canvas.right(cells.x, y, "▶ ", style);
        }
    }

    fn draw_last_shot(&self, now: &ShownBattle, canvas: &mut Canvas) {
        let (cells, theme) = (self.board.cells, canvas.theme);
        let mut volleys = now.events.iter().filter_map(Event::volley);
        let Some((_, shots)) = volleys.rfind(|(seat, _)| *seat != self.owner) else { return };
        let hits = shot::hits(shots);
        let style = if hits > 0 { theme.strong(Tone::Red) } else { PLAIN };
        let label = match *shots {
            [Shot { cell, result, .. }] => {
                format!(" {cell} {} ", ["miss", "hit", "sunk"][result as usize])
            }
            _ => format!(" {} of {} ", count(hits, "hit"), shots.len()),
        };
        let place =
            centred(Rect { y: cells.bottom(), height: 1, ..cells }, canvas.width(&label), 1);
        canvas.fill(place, PLAIN);
        canvas.put_within(place, &label, style);
    }

    fn draw_roster(&self, canvas: &mut Canvas) {
        for (ship, y) in super::roster_rows(self.board, self.chart.navy) {
            let style = if self.chart.is_sunk(ship) { canvas.theme.ink(Tone::Grey) } else { PLAIN };
            board::roster_entry(canvas, self.roster, y, ship, &self.chart.health(ship), style);
        }
    }
}
