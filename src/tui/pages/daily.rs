//! A day's challenge: its game and par, the week so far, and the line to show a friend.

use chrono::Days;
use ratatui::layout::Rect;

use crate::arcade::Arcade;
use crate::arcade::daily::{self, Daily};
use crate::art::{BOLD, Border, Canvas, Input, PLAIN, Tone, centred};
use crate::engine::{Failure, Record};
use crate::playable::{Command, Key};
use crate::store::achievements::{Achievements, Try};
use crate::tui::frame::{BACK, Chrome};
use crate::tui::page::{Context, Go, Page, Press};
use crate::tui::pages::Help;
use crate::tui::play::Play;
use crate::tui::widgets::Buttons;

const WEEK: u16 = 7;
const DAY_WIDTH: u16 = 7;

pub struct DailyPage {
    daily: Daily,
    deal: Record,
    par: i64,
    achieved: Achievements,
    is_met: bool,
    /// The best of a visitor's arcade.
    leaders: String,
    buttons: Buttons<Button>,
    /// The challenge may have been played since this page was last on top.
    is_stale: bool,
}

#[derive(Clone, Copy)]
enum Button {
    Play,
    Rules,
}

impl DailyPage {
    pub fn new(cx: &Context, daily: Daily) -> Result<Self, Failure> {
        let deal = daily.record(cx.arcade)?;
        let (achieved, buttons) = (Achievements::default(), Buttons::new::<&str>([]));
        let (par, leaders) = (daily::par_of(&deal)?, String::new());
        Ok(Self { daily, par, deal, achieved, is_met: false, leaders, buttons, is_stale: true })
    }

    fn counted(&self) -> Option<Try> {
        self.achieved.try_at(self.daily.day, self.daily.game.info.id)
    }

    fn play(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        self.is_stale = true;
        if let Some(start) = cx.arcade.unfinished_try(self.daily) {
            return super::open(cx, start).map(Go::Open);
        }
        let active = cx.arcade.deal_daily(self.daily, self.deal.clone())?;
        Ok(Go::open(Play::new(cx, active)))
    }

    fn draw_week(&self, canvas: &mut Canvas, area: Rect) {
        let (theme, area) = (canvas.theme, centred(area, WEEK * DAY_WIDTH, 3));
        for place in 0..WEEK {
            let day = self.daily.day - Days::new((WEEK - 1 - place).into());
            let (mark, tone) = if self.achieved.has_played(day) {
                ("★", Tone::Yellow)
            } else {
                ("·", Tone::Grey)
            };
            let border = if day == self.daily.day { Border::Double } else { Border::Round };
            let place = Rect { x: area.x + place * DAY_WIDTH, width: DAY_WIDTH, ..area };
            canvas.border(place, border, theme.ink(tone));
            canvas.centre(place, place.y, &chrono::Datelike::weekday(&day).to_string(), PLAIN);
            canvas.centre(place, place.y + 1, mark, theme.strong(tone));
        }
    }
}

fn leaders(arcade: &Arcade, daily: Daily) -> Option<String> {
    // Only a public arcade has a table for each challenge.
    arcade.visitors.as_ref()?;
    let table = arcade.scores().of(daily.game.info.id).tables.remove(&daily.table())?;
    let unaided = table.iter().filter(|score| score.aids.is_empty());
    let best: Vec<_> = unaided.take(2).map(|it| format!("{} {}", it.name, it.score)).collect();
    (!best.is_empty()).then(|| format!("Best here: {}", best.join(", ")))
}

impl Page for DailyPage {
    fn chrome(&self, _: &Context) -> Chrome {
        let keys = [
            Command::keyed(Key::Enter, "choose", ""),
            Command::keyed(Key::Char('?'), "rules", ""),
            BACK,
        ];
        Chrome {
            caption: self.daily.day.to_string(),
            accent: self.daily.game.info.accent,
            is_copyable: self.counted().is_some(),
            ..Chrome::new("Daily challenge", keys)
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        if std::mem::take(&mut self.is_stale) {
            let is_begun = cx.arcade.unfinished_try(self.daily).is_some();
            self.achieved = cx.arcade.recall();
            self.leaders = leaders(cx.arcade, self.daily).unwrap_or_default();
            self.is_met = cx.arcade.has_met(&self.deal);
            let label = match self.daily.is_open(&self.achieved) && !self.is_met {
                _ if is_begun => "▶ Continue",
                true => "▶ Play",
                false => "▶ Practise",
            };
            self.buttons = Buttons::new([(label, Button::Play), ("Rules", Button::Rules)]);
        }
        Ok(Go::Stay)
    }

    fn draw(&mut self, _: &Context, canvas: &mut Canvas, area: Rect) {
        let (theme, info, area) = (canvas.theme, self.daily.game.info, centred(area, 76, 20));
        let rows = |y, height| Rect { y: area.y + y, height, ..area };
        canvas.picture(rows(1, 3), info.emblem.rows(theme.glyphs), theme.strong(info.accent));
        canvas.centre(area, area.y + 5, &format!("  {}  ", info.name), theme.fill(info.accent));
        canvas.centred_paragraph(rows(7, 2), &self.daily.goal(self.par), PLAIN);
        self.draw_week(canvas, rows(9, 3));
        let streak = self.achieved.streak(self.daily.day);
        canvas.centre(area, area.y + 12, &daily::streak_words(streak), theme.ink(Tone::Grey));
        canvas.centre(area, area.y + 13, &self.leaders, theme.strong(Tone::Yellow));
        let (first, second) = match self.counted() {
            Some(first) => ("To show a friend:", self.daily.boast(first, Some(streak))),
            None if self.is_met => {
                ("You have met this deal.", "A try now is only practice.".into())
            }
            None if self.daily.is_open(&self.achieved) => (
                "Everybody gets the same deal.",
                "Your first try counts, if it takes no hint, undo or restart.".to_owned(),
            ),
            None => ("This day hasn't come yet.", "A try now is only practice.".to_owned()),
        };
        canvas.centre(area, area.y + 14, first, PLAIN);
        canvas.centre(area, area.y + 15, &second, BOLD);
        self.buttons.draw_row(canvas, rows(17, 3), info.accent);
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        match (&press.input, self.buttons.input(&press.input)) {
            (Input::Esc | Input::Char('q'), _) => Ok(Go::Back),
            (Input::Char('?'), _) | (_, Some(Button::Rules)) => {
                Ok(Go::open(Help::of(self.daily.game)))
            }
            (_, Some(Button::Play)) => self.play(cx),
            _ => Ok(Go::Stay),
        }
    }
}
