//! Enuk as a picture. Everything can be understood, and done, without reading a word.

mod before_and_after;
mod chooser;
mod demonstration;
mod layout;
mod lessons;
mod show;
mod sky;
mod sounds;
mod spotlight;
mod stacks;
mod table;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::time::Duration;

pub use chooser::PICTURED;
use layout::Layout;
use ratatui::layout::{Margin, Rect};
use show::ShownTable;
use spotlight::Spotlight;
use stacks::Stacks;

use super::pictures::{GOLD, NIGHT, Picture, WHITE};
use super::rules::{Enuk, Event, Kind, Move, Phase, Tile};
use super::{CHOOSE, COLLECT, POINT};
use crate::art::{BOLD, Border, Canvas, Hotspots, Input, PLAIN, Tone, centred, wrapped_step};
use crate::engine::{Cell, Choices, Direction};
use crate::playable::{self, Beat, Command, Passage, Response, Screen, ScreenContext};
use crate::store::Home;

/// Something that can be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Target {
    Tile(Cell),
    Mitten,
    Kind(Kind),
}

impl Target {
    fn of(mv: Move) -> Self {
        match mv {
            Move::Flip(cell) => Self::Tile(cell),
            Move::Collect => Self::Mitten,
            Move::Name(kind) => Self::Kind(kind),
        }
    }
}

#[derive(Default)]
pub struct EnukScreen {
    /// The tile that the cursor is on, or was on last.
    cell: Cell,
    /// The picture that the cursor is on, if it is in the tray.
    button: Option<Target>,
    /// The kind chosen at night. It is named only with the flip, so a child can change their mind.
    picked: Option<Kind>,
    /// The tiles turned after the game, and the last of them.
    peeked: BTreeSet<Cell>,
    last_peek: Option<Kind>,
    /// How much of the log has been dealt with. What follows is an answer to the player.
    heard: usize,
    hotspots: Hotspots<Target>,
}

impl Screen<Enuk> for EnukScreen {
    const LESSONS: usize = lessons::PAGES.len();

    fn draw(&mut self, cx: &ScreenContext<Enuk>, canvas: &mut Canvas, area: Rect) {
        let now = self.instant(cx);
        let layout = Layout::new(&now.view, area);
        let cursor = self.cursor(cx).filter(|_| cx.moment.phase == playable::Phase::Settled);
        let named = now.view.named.or(self.picked);
        let spotlight = Spotlight::on(cx, &now, named, self.last_peek);
        draw_scene(&now, &stacks_of(cx, &now), &spotlight, (named, cursor), &layout, canvas);
        self.draw_answer(cx, canvas, layout.sky.union(layout.stacks));

        self.hotspots.clear();
        for target in self.targets(cx) {
            self.hotspots.add(table::button(target, &layout), target);
        }
    }

    fn input(&mut self, cx: &ScreenContext<Enuk>, input: &Input) -> Response {
        if !input.is_passive() {
            self.heard = cx.moment.log.passages().len();
        }
        let Some(cursor) = self.cursor(cx) else { return Response::Ignored };
        let target = match *input {
            _ if input.acts() => return self.choose(cx, cursor),
            Input::Click(position) => {
                let clicked = self.hotspots.at(position);
                return clicked.map_or(Response::Ignored, |target| self.choose(cx, target));
            }
            Input::Hover(position) => self.hotspots.at(position),
            Input::Aim(cell) => {
                Some(Target::Tile(cell)).filter(|tile| self.targets(cx).contains(tile))
            }
            Input::Tab | Input::BackTab if !cx.turn.is_over() => self.across(cx, cursor),
            _ => match input.direction() {
                Some(direction) => self.step(cx, cursor, direction),
                None => return Response::Ignored,
            },
        };
        if let Some(target) = target {
            self.point_at(target);
        }
        Response::Handled
    }

    fn columns(&self, cx: &ScreenContext<Enuk>) -> u8 {
        cx.setup.columns()
    }

    fn keys(&self, cx: &ScreenContext<Enuk>) -> Vec<Command> {
        let is_waiting = !cx.turn.is_over() && ShownTable::of(cx).view.turn != cx.view.turn;
        let label = match self.cursor(cx).filter(|_| !is_waiting) {
            None => return Vec::new(),
            Some(Target::Tile(_)) => "turn",
            Some(Target::Mitten) => "collect",
            Some(Target::Kind(_)) => "name",
        };
        let mut keys = vec![POINT, Command { label, ..CHOOSE }];
        keys.extend(cx.moves().contains(&Move::Collect).then_some(COLLECT));
        keys.extend(cx.may_move().then_some(playable::command::HINT));
        keys
    }

    fn beat(&mut self, cx: &ScreenContext<Enuk>) -> Beat {
        self.heard = cx.moment.log.passages().len();
        self.button = None;
        self.picked = None;
        show::beat(cx)
    }

    fn caption(&self, cx: &ScreenContext<Enuk>) -> String {
        let view = ShownTable::of(cx).view;
        let time = match view.phase {
            Phase::Day => format!("day · sun {} of {}", view.sun, view.sunset),
            Phase::Night => "night".to_owned(),
        };
        if view.test_mode { format!("test mode · {time}") } else { time }
    }

    fn accent(&self, cx: &ScreenContext<Enuk>) -> Tone {
        let view = self.instant(cx).view;
        view.colour(view.turn).tone()
    }

    fn draw_result(&mut self, cx: &ScreenContext<Enuk>, canvas: &mut Canvas, area: Rect) {
        let now = ShownTable::still(cx.view.clone());
        let winner = |seat| Picture::of(cx.view.colour(seat), cx.audience.roster.level(seat));
        before_and_after::draw_result(&stacks_of(cx, &now), winner, canvas, area);
    }

    fn draw_preview(choices: &Choices, _home: &Home, canvas: &mut Canvas, area: Rect) {
        if let Ok(setup) = super::setup(choices) {
            before_and_after::draw_preview(setup, canvas, area);
        }
    }

    fn draw_lesson(page: usize, _: &Choices, canvas: &mut Canvas, area: Rect) {
        lessons::draw(page, canvas, area);
    }

    fn demonstrations() -> Vec<Duration> {
        demonstration::lengths()
    }

    fn draw_demonstration(which: usize, at: Duration, canvas: &mut Canvas, area: Rect) {
        demonstration::draw(which, at, canvas, area);
    }
}

impl EnukScreen {
    /// The table now. After the game it has the winner's colour, and the tiles turned since.
    fn instant<'a>(&self, cx: &ScreenContext<'a, Enuk>) -> ShownTable<'a> {
        let mut now = ShownTable::of(cx);
        let view = &mut now.view;
        if let (Some(leftovers), Some(outcome)) = (&view.leftovers, cx.turn.outcome()) {
            let turned = leftovers.iter().filter(|(cell, _)| self.peeked.contains(cell));
            view.tiles
                .extend(turned.map(|(&cell, &kind)| (cell, Tile { up: true, kind: Some(kind) })));
            view.turn = outcome.winners.first().copied().unwrap_or(view.turn);
        }
        now
    }

    /// All that responds now, as text reads.
    fn targets(&self, cx: &ScreenContext<Enuk>) -> Vec<Target> {
        let is_free = cx.view.leftovers.is_some() || self.picked.is_some() && cx.may_move();
        let free = cx.view.face_down().filter(|cell| is_free && !self.peeked.contains(cell));
        free.map(Target::Tile).chain(cx.moves().into_iter().map(Target::of)).collect()
    }

    /// Where the cursor was left, or else on the nearest thing that responds.
    fn cursor(&self, cx: &ScreenContext<Enuk>) -> Option<Target> {
        let targets = self.targets(cx);
        let button = self.button.filter(|button| targets.contains(button));
        button.or_else(|| self.nearest_tile(&targets)).or(targets.first().copied())
    }

    fn nearest_tile(&self, targets: &[Target]) -> Option<Target> {
        let Cell { row, column } = self.cell;
        let distance = |cell: &Cell| {
            let steps = u16::from(cell.row.abs_diff(row)) + u16::from(cell.column.abs_diff(column));
            (steps, *cell < self.cell)
        };
        let cells = targets.iter().filter_map(|target| match target {
            Target::Tile(cell) => Some(*cell),
            _ => None,
        });
        cells.min_by_key(distance).map(Target::Tile)
    }

    /// Left and right go through everything in order, so no tile is ever out of reach.
    fn step(&self, cx: &ScreenContext<Enuk>, from: Target, direction: Direction) -> Option<Target> {
        if matches!(direction, Direction::Up | Direction::Down) {
            return self.hotspots.toward(&from, direction);
        }
        let targets = self.targets(cx);
        let place = targets.iter().position(|&target| target == from)?;
        targets.get(wrapped_step(place, targets.len(), direction)).copied()
    }

    /// From the tiles to the tray, or back.
    fn across(&self, cx: &ScreenContext<Enuk>, from: Target) -> Option<Target> {
        let targets = self.targets(cx);
        match from {
            Target::Tile(_) => {
                targets.into_iter().find(|target| !matches!(target, Target::Tile(_)))
            }
            _ => self.nearest_tile(&targets),
        }
    }

    fn point_at(&mut self, target: Target) {
        match target {
            Target::Tile(cell) => (self.cell, self.button) = (cell, None),
            button => self.button = Some(button),
        }
    }

    fn choose(&mut self, cx: &ScreenContext<Enuk>, target: Target) -> Response {
        self.point_at(target);
        match (target, &cx.view.leftovers, self.picked) {
            (Target::Tile(cell), Some(leftovers), _) => {
                self.peeked.insert(cell);
                self.last_peek = leftovers.get(&cell).copied();
                Response::Handled
            }
            (Target::Tile(cell), _, Some(kind)) => {
                Response::Line(format!("{} {cell}", Move::Name(kind)))
            }
            (Target::Tile(cell), ..) => Response::Line(Move::Flip(cell).to_string()),
            (Target::Mitten, ..) => Response::Line(Move::Collect.to_string()),
            (Target::Kind(kind), ..) => {
                (self.picked, self.button) = (Some(kind), None);
                Response::Handled
            }
        }
    }

    /// A hint or a refusal, over the sky until the next key. The log of moves is never shown,
    /// because it would do the remembering.
    fn draw_answer(&self, cx: &ScreenContext<Enuk>, canvas: &mut Canvas, area: Rect) {
        let log = cx.moment.log;
        let fresh = log.passages().iter().skip(self.heard.max(log.latest()));
        let answers: Vec<_> = fresh.filter(|said| !matches!(said, Passage::Typed(_))).collect();
        let [answer @ (Passage::Prose(_) | Passage::Refused(_))] = answers[..] else { return };
        let bubble = centred(area, 72, area.height);
        let rows = canvas.theme.glyphs.wrap(answer.words(), bubble.width.saturating_sub(4));
        let bubble = Rect { height: rows.len().min(4) as u16 + 2, ..bubble };
        canvas.fill(bubble, PLAIN);
        let inside = canvas.border(bubble, Border::Round, BOLD);
        canvas.centred_paragraph(inside.inner(Margin::new(1, 0)), answer.words(), PLAIN);
    }
}

/// The whole table, with the kind that has been named and the cursor.
fn draw_scene(
    now: &ShownTable,
    stacks: &Stacks,
    spotlight: &Spotlight,
    (named, cursor): (Option<Kind>, Option<Target>),
    layout: &Layout,
    canvas: &mut Canvas,
) {
    let rising = match now.acting {
        Some((Event::SunMoved { .. }, part)) => part,
        _ => 0.0,
    };
    sky::draw(&now.view, rising, canvas, layout.sky);
    stacks.draw(canvas, layout.stacks);
    table::draw_tiles(now, cursor, layout, canvas);
    table::draw_tray(now, layout, canvas);
    spotlight.draw(canvas, layout.spotlight, layout.words);
    draw_choices(now, named, cursor, layout, canvas);
    table::draw_carried(now, layout, canvas);
}

/// Marks the kind that was named, a mitten being pressed, and the cursor if it is in the tray.
fn draw_choices(
    now: &ShownTable,
    named: Option<Kind>,
    cursor: Option<Target>,
    layout: &Layout,
    canvas: &mut Canvas,
) {
    let collecting = matches!(now.showing.first(), Some(Event::Kept { .. })) && now.is_holding;
    if let Some(chosen) = named.map(Target::Kind).or(collecting.then_some(Target::Mitten)) {
        table::draw_brackets(canvas, table::button(chosen, layout), "?", WHITE);
    }
    if let Some(cursor) = cursor {
        let area = table::button(cursor, layout);
        canvas.set_focus(area.x, area.y);
        if !matches!(cursor, Target::Tile(_)) {
            let bar = if canvas.theme.coloured() { "█" } else { canvas.pick("║", "#") };
            table::draw_brackets(canvas, area, bar, GOLD);
        }
    }
}

fn stacks_of<'a>(cx: &ScreenContext<'a, Enuk>, now: &'a ShownTable) -> Stacks<'a> {
    let view = &now.view;
    let outcome = cx.known.turn.outcome().filter(|_| now.showing.is_empty());
    Stacks {
        view,
        names: view.seats().map(|seat| cx.who(seat).label().to_owned()).collect(),
        winners: outcome.map(|outcome| &outcome.winners[..]),
        ground: NIGHT,
    }
}
