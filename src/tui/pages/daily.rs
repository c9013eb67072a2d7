//! The daily challenges: a month of medals, and beside it the chosen day's game and par.

use chrono::{Datelike, Months, NaiveDate, TimeDelta};
use ratatui::layout::Rect;

use crate::arcade::Arcade;
use crate::arcade::daily::{self, Daily, Medal};
use crate::art::{BOLD, Canvas, Hotspots, Input, PLAIN, Tone, centred};
use crate::engine::{Direction, Failure, Job, Record};
use crate::playable::{AnyGame, Command, Key};
use crate::store::achievements::{Achievements, Try};
use crate::tui::frame::{BACK, Chrome};
use crate::tui::page::{Context, Go, Page, Press};
use crate::tui::pages::Help;
use crate::tui::play::Play;
use crate::tui::widgets::Buttons;

const DAY_WIDTH: u16 = 5;

pub struct DailyPage {
    daily: Daily,
    /// The game of every day, if one was asked for that isn't the first day's own.
    only: Option<&'static AnyGame>,
    /// Setting par may take a moment.
    dealing: Option<Job<Result<Record, Failure>>>,
    deal: Option<Record>,
    /// Enter came before the deal was ready.
    is_awaited: bool,
    achieved: Achievements,
    is_met: bool,
    /// The best of a visitor's arcade.
    leaders: String,
    button: Buttons<()>,
    days: Hotspots<NaiveDate>,
    /// The challenge may have been played since this page was last on top.
    is_stale: bool,
}

impl DailyPage {
    pub fn new(daily: Daily) -> Self {
        let is_usual = Daily::new(None, daily.day).game.info.id == daily.game.info.id;
        Self {
            daily,
            only: (!is_usual).then_some(daily.game),
            dealing: None,
            deal: None,
            is_awaited: false,
            achieved: Achievements::default(),
            is_met: false,
            leaders: String::new(),
            button: Buttons::new([("", ())]),
            days: Hotspots::default(),
            is_stale: true,
        }
    }

    fn counted(&self) -> Option<Try> {
        self.achieved.try_at(self.daily.day, self.daily.game.info.id)
    }

    /// A day that hasn't come can't be looked at from here.
    fn choose(&mut self, day: Option<NaiveDate>) {
        let day = day.map(|day| day.min(daily::today())).filter(|day| day.year() >= 1000);
        if let Some(day) = day.filter(|day| *day != self.daily.day) {
            (self.daily, self.dealing, self.deal) = (Daily::new(self.only, day), None, None);
            (self.is_stale, self.is_awaited) = (true, false);
        }
    }

    fn play(&mut self, cx: &mut Context, deal: Record) -> Result<Go, Failure> {
        (self.is_stale, self.is_awaited) = (true, false);
        if let Some(start) = cx.arcade.unfinished_try(self.daily) {
            return super::open(cx, start).map(Go::Open);
        }
        let active = cx.arcade.deal_daily(self.daily, deal, false)?;
        Ok(Go::open(Play::new(cx, active)))
    }

    fn refresh(&mut self, cx: &mut Context) {
        let is_begun = cx.arcade.unfinished_try(self.daily).is_some();
        self.achieved = cx.arcade.recall();
        self.leaders = leaders(cx.arcade, self.daily).unwrap_or_default();
        self.is_met = self.deal.as_ref().is_some_and(|deal| cx.arcade.has_met(deal));
        let label = match self.daily.is_open(&self.achieved) && !self.is_met {
            _ if is_begun => "▶ Continue",
            true => "▶ Play",
            false => "▶ Practise",
        };
        self.button.relabel(0, label);
    }

    fn draw_month(&mut self, canvas: &mut Canvas, area: Rect) {
        let (theme, today) = (canvas.theme, daily::today());
        canvas.centre(area, area.y, &daily::month_name(self.daily.day), BOLD);
        canvas.put(area.x + 1, area.y + 2, &daily::WEEKDAYS.join("   "), theme.ink(Tone::Grey));
        self.days.clear();
        for (day, column, row) in daily::month(self.daily.day) {
            let place = Rect::new(area.x + column * DAY_WIDTH, area.y + 3 + 2 * row, DAY_WIDTH, 1);
            let style = if day > today { theme.ink(Tone::Grey) } else { PLAIN };
            let x = canvas.put(place.x + 1, place.y, &format!("{:>2}", day.day()), style);
            if let Some(medal) = daily::medal_of(day, self.only, &self.achieved) {
                canvas.put(x, place.y, medal.mark(), theme.strong(tone(medal)));
            }
            if day == self.daily.day {
                canvas.put(place.x, place.y, "[", PLAIN);
                canvas.put(place.right() - 1, place.y, "]", PLAIN);
                canvas.restyle(place, theme.fill(self.daily.game.info.accent));
            }
            self.days.add(place, day);
        }
        Medal::ALL.into_iter().fold(area.x, |x, medal| {
            let x = canvas.put(x, area.y + 15, medal.mark(), theme.strong(tone(medal)));
            let word = if medal == Medal::None { "none" } else { medal.word() };
            canvas.put(x, area.y + 15, &format!(" {word}  "), theme.ink(Tone::Grey))
        });
    }

    fn draw_challenge(&mut self, canvas: &mut Canvas, area: Rect) {
        let (theme, info) = (canvas.theme, self.daily.game.info);
        let rows = |y, height| Rect { y: area.y + y, height, ..area };
        canvas.picture(rows(0, 3), info.emblem.rows(theme.glyphs), theme.strong(info.accent));
        canvas.centre(area, area.y + 4, &format!("  {}  ", info.name), theme.fill(info.accent));
        let par = self
            .counted()
            .map(|it| it.par)
            .or(self.deal.as_ref().and_then(|it| daily::par_of(it).ok()));
        let goal = par.map_or("Par is being set.".to_owned(), |par| self.daily.goal(par));
        canvas.centred_paragraph(rows(6, 3), &goal, PLAIN);
        canvas.centre(
            area,
            area.y + 10,
            &daily::streak_words(self.achieved.streak(self.daily.day)),
            BOLD,
        );
        canvas.centre(area, area.y + 11, &self.leaders, theme.strong(Tone::Yellow));
        self.button.draw_row(canvas, rows(13, 3), info.accent);
    }

    fn standing(&self) -> (&str, String) {
        let practice = || "A try now is only practice.".to_owned();
        match self.counted() {
            Some(first) => (
                "To show a friend:",
                self.daily.boast(first, Some(self.achieved.streak(self.daily.day))),
            ),
            None if self.is_met => ("You have met this deal.", practice()),
            None if self.daily.is_open(&self.achieved) => (
                "Everybody gets the same deal.",
                "Your first try counts, if it takes no hint, undo or restart.".to_owned(),
            ),
            None => ("This day hasn't come yet.", practice()),
        }
    }
}

fn tone(medal: Medal) -> Tone {
    [Tone::Yellow, Tone::Cyan, Tone::Orange, Tone::Red][medal as usize]
}

fn leaders(arcade: &Arcade, daily: Daily) -> Option<String> {
    // Only a public arcade has a table for each challenge.
    arcade.visitors.as_ref()?;
    let table = arcade.scores().of(daily.game.info.id).tables.remove(&daily.table())?;
    let unaided = table.iter().filter(|score| score.aids.is_empty());
    let best: Vec<_> =
        unaided.take(2).map(|it| format!("{}, {}", it.name, daily.words(it.score))).collect();
    (!best.is_empty()).then(|| format!("Best here: {}", best.join("; ")))
}

impl Page for DailyPage {
    fn chrome(&self, _: &Context) -> Chrome {
        let keys = [
            Command::keyed(Key::Enter, "play", ""),
            Command::keyed(Key::Arrows, "another day", ""),
            Command::keyed(Key::Char('?'), "rules", ""),
            BACK,
        ];
        Chrome {
            caption: self.daily.day.to_string(),
            accent: self.daily.game.info.accent,
            is_copyable: self.counted().is_some() && self.daily.day == daily::today(),
            ..Chrome::new("Daily challenge", keys)
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        if self.deal.is_none() {
            let (daily, home, runner) = (self.daily, cx.arcade.home.clone(), &cx.arcade.runner);
            let dealing =
                self.dealing.get_or_insert_with(|| runner.start(move |it| daily.record(&home, it)));
            self.deal = dealing.take().transpose()?;
            self.is_stale |= self.deal.is_some();
        }
        if std::mem::take(&mut self.is_stale) {
            self.refresh(cx);
        }
        self.deal
            .clone()
            .filter(|_| self.is_awaited)
            .map_or(Ok(Go::Stay), |deal| self.play(cx, deal))
    }

    fn draw(&mut self, cx: &Context, canvas: &mut Canvas, area: Rect) {
        let area = centred(area, 76, 20);
        self.draw_month(canvas, Rect { width: 7 * DAY_WIDTH, ..area });
        self.draw_challenge(canvas, Rect { x: area.x + 38, width: 38, ..area });
        let (first, second) = self.standing();
        canvas.centre(area, area.y + 17, first, PLAIN);
        canvas.centre(area, area.y + 18, &second, BOLD);
        let turning = cx.arcade.when_the_day_turns().unwrap_or_default();
        canvas.centre(area, area.y + 19, &turning, canvas.theme.ink(Tone::Grey));
    }

    fn input(&mut self, _: &mut Context, press: &Press) -> Result<Go, Failure> {
        let (input, day) = (&press.input, self.daily.day);
        match (input, input.direction()) {
            (Input::Esc | Input::Char('q'), _) => return Ok(Go::Back),
            (Input::Char('?'), _) => return Ok(Go::open(Help::of(self.daily.game))),
            (Input::PageUp | Input::Scroll(Direction::Up), _) => {
                self.choose(day.checked_sub_months(Months::new(1)))
            }
            (Input::PageDown | Input::Scroll(_), _) => {
                self.choose(day.checked_add_months(Months::new(1)))
            }
            (_, Some(way)) => self.choose(
                day.checked_add_signed(TimeDelta::days((way.step().0 + 7 * way.step().1).into())),
            ),
            (Input::Click(at), _) if self.days.at(*at).is_some() => self.choose(self.days.at(*at)),
            _ => self.is_awaited |= self.button.input(input).is_some(),
        }
        Ok(Go::Stay)
    }
}
