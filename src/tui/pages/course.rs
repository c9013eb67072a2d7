//! A game's numbered puzzles, with a tick for each that has been solved.

use ratatui::layout::Rect;

use super::{Help, Setup};
use crate::arcade::{Plan, Start};
use crate::art::{BOLD, Canvas, Hotspots, Input, PLAIN, Tone, centred};
use crate::engine::Failure;
use crate::playable::{Command, Course, Key, command};
use crate::store::achievements::Achievements;
use crate::tui::frame::{BACK, Chrome, MOVE};
use crate::tui::page::{Context, Go, Page, Press};
use crate::tui::widgets::Buttons;

const ABREAST: usize = 10;
const CELL: u16 = 5;

pub struct CoursePage {
    plan: Plan,
    course: Course,
    /// From 1.
    chosen: usize,
    /// By puzzle: 0, 1 if it has been solved, or 2 if at par. It is empty when it must be read again.
    ticks: Vec<usize>,
    /// Each says whether it plays the chosen puzzle, or else leads to the game's setup.
    buttons: Buttons<bool>,
    spots: Hotspots<usize>,
}

impl CoursePage {
    pub fn new(plan: Plan, course: Course) -> Self {
        let buttons = Buttons::new([("▶ Play", true), ("Whole boards", false)]);
        Self { plan, course, chosen: 1, ticks: Vec::new(), buttons, spots: Hotspots::default() }
    }

    fn chosen_plan(&self) -> Plan {
        let mut plan = self.plan.clone();
        plan.choices.set(self.course.setting, self.chosen.to_string());
        plan
    }

    fn press(&mut self, cx: &mut Context, plays: bool) -> Result<Go, Failure> {
        if !plays {
            return Ok(Go::Replace(Box::new(Setup::new(cx, self.plan.clone()))));
        }
        self.ticks.clear();
        super::open(cx, Start::Play(self.chosen_plan())).map(Go::Open)
    }

    fn draw_grid(&mut self, canvas: &mut Canvas, area: Rect) {
        let (theme, pitch) = (canvas.theme, if area.height >= 20 { 2 } else { 1 });
        let area = centred(area, area.width, pitch * self.course.count.div_ceil(ABREAST) as u16);
        self.spots.clear();
        for (index, &ticks) in self.ticks.iter().enumerate() {
            let (column, row) = ((index % ABREAST) as u16, (index / ABREAST) as u16);
            let place = Rect::new(area.x + CELL * column, area.y + pitch * row, CELL - 1, 1);
            let style = [PLAIN, theme.strong(Tone::Green), theme.strong(Tone::Yellow)][ticks];
            let mark = [" ", canvas.pick("✓", "+"), "★"][ticks];
            canvas.put_within(place, &format!("{:>3}{mark}", index + 1), style);
            if index + 1 == self.chosen {
                canvas.put(place.x.saturating_sub(1), place.y, "▸", PLAIN);
                canvas.restyle(place, theme.fill(self.plan.game.info.accent));
            }
            self.spots.add(place, index + 1);
        }
    }
}

impl Page for CoursePage {
    fn chrome(&self, _: &Context) -> Chrome {
        let solved = self.ticks.iter().filter(|ticks| **ticks > 0).count();
        let keys = [
            MOVE,
            Command::keyed(Key::Enter, "choose", ""),
            Command::keyed(Key::Tab, "button", ""),
            command::HELP,
            BACK,
        ];
        Chrome::of(self.plan.game, format!("{solved} of {} puzzles", self.course.count), keys)
    }

    fn tick(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        if self.ticks.is_empty() {
            cx.arcade.writer.flush();
            let (achieved, id): (Achievements, _) = (cx.arcade.recall(), self.plan.game.info.id);
            let ticks = |number| {
                Course::keys(number).iter().filter(|key| achieved.has_found(id, key)).count()
            };
            self.ticks = (1..=self.course.count).map(ticks).collect();
            self.chosen = cx.arcade.next_puzzle(self.plan.game, self.course, self.chosen);
        }
        Ok(Go::Stay)
    }

    fn draw(&mut self, cx: &Context, canvas: &mut Canvas, area: Rect) {
        let (area, game) = (centred(area, (area.width - 2).min(104), 30), self.plan.game);
        let body = Rect { y: area.y + 2, height: area.height - 7, ..area };
        let grid = Rect { x: body.x + 1, width: CELL * ABREAST as u16, ..body };
        let preview = Rect { x: grid.right(), width: body.right() - grid.right(), ..body };
        canvas.centre(
            area,
            area.y + 1,
            "Leave one peg. A chain of jumps by one peg is one move.",
            PLAIN,
        );
        self.draw_grid(canvas, grid);
        canvas.within(preview, |it| {
            (game.draw_preview)(&self.chosen_plan().choices, &cx.arcade.home, it, preview)
        });
        let key = canvas.pick("✓ solved   ★ at par", "+ solved   * at par");
        canvas.centre(grid, body.bottom(), key, canvas.theme.ink(Tone::Grey));
        canvas.centre(preview, body.bottom(), &(self.course.describe)(self.chosen), BOLD);
        self.buttons.draw_row(
            canvas,
            Rect { y: area.bottom() - 3, height: 3, ..area },
            game.info.accent,
        );
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let input = &press.input;
        match (input, input.direction()) {
            (Input::Esc | Input::Char('q'), _) => return Ok(Go::Back),
            (Input::Char('?'), _) => return Ok(Go::open(Help::of(self.plan.game))),
            (_, Some(way)) => {
                self.chosen = self.spots.toward(&self.chosen, way).unwrap_or(self.chosen)
            }
            (Input::Click(at) | Input::Hover(at), _) if self.spots.at(*at).is_some() => {
                self.chosen = self.spots.at(*at).unwrap_or(self.chosen);
                if matches!(input, Input::Click(_)) {
                    return self.press(cx, true);
                }
            }
            _ => {
                return self
                    .buttons
                    .input(input)
                    .map_or(Ok(Go::Stay), |plays| self.press(cx, plays));
            }
        }
        Ok(Go::Stay)
    }
}
