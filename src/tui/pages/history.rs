//! Every game that has been played, the latest first, under the chosen game's trends.

use ratatui::layout::Rect;

use crate::arcade::history::{self, Listed};
use crate::art::{BOLD, Canvas, Hotspots, Input, PLAIN, Tone, Trend, centred};
use crate::engine::{Direction, Failure, Job};
use crate::playable::{AnyGame, Command, Key};
use crate::store::history::Fate;
use crate::tui::frame::{BACK, Chrome, MOVE};
use crate::tui::page::{Context, Go, Page, Press};
use crate::tui::widgets::mark_chosen;

/// Where each of [`Listed::cells`] starts.
const COLUMNS: [u16; 7] = [1, 7, 19, 33, 47, 57, 66];
const PAGE: usize = 10;

pub struct HistoryPage {
    only: Option<&'static AnyGame>,
    /// The oldest first.
    games: Vec<Listed>,
    /// Both count from the latest.
    chosen: usize,
    top: usize,
    /// The game that they are of, since finding them takes a pass over all.
    trends: Option<(String, Vec<Trend>)>,
    solving: Option<Job<()>>,
    spots: Hotspots<usize>,
}

impl HistoryPage {
    pub fn new(cx: &mut Context, only: Option<&'static AnyGame>) -> Self {
        let games = cx.arcade.history(only);
        let solves = cx.arcade.solves_wanted(&games);
        let solving = (!solves.is_empty()).then(|| {
            cx.arcade.runner.start(|progress| solves.into_iter().for_each(|it| drop(it(progress))))
        });
        Self { only, games, chosen: 0, top: 0, trends: None, solving, spots: Hotspots::default() }
    }

    fn chosen(&self) -> Option<&Listed> {
        self.games.iter().nth_back(self.chosen)
    }

    fn open(&self, cx: &mut Context, is_review: bool) -> Result<Go, Failure> {
        let Some(listed) = self.chosen() else { return Ok(Go::Back) };
        super::open(cx, listed.start(is_review)?).map(Go::Open)
    }

    fn draw_trends(&mut self, canvas: &mut Canvas, area: Rect) {
        let Some(id) = self.chosen().map(|listed| listed.past.game.clone()) else { return };
        self.trends.take_if(|(of, _)| *of != id);
        let (_, trends) =
            self.trends.get_or_insert_with(|| (id.clone(), history::trends(&self.games, &id)));
        let width = area.width / trends.len().max(1) as u16;
        for (trend, place) in trends.iter().zip(0..) {
            trend.draw(canvas, Rect { x: area.x + place * width, width: width - 1, ..area });
        }
        if trends.is_empty() {
            let words = "An unaided game against computers is rated, and charted here.";
            canvas.centre(area, area.y + area.height / 2, words, canvas.theme.ink(Tone::Grey));
        }
    }

    fn draw_list(&mut self, canvas: &mut Canvas, area: Rect) {
        let (theme, rows) = (canvas.theme, usize::from(area.height) - 1);
        let cell = |column: usize, y| {
            let end = COLUMNS.get(column + 1).map_or(area.width, |next| next - 1);
            Rect::new(area.x + COLUMNS[column], y, end - COLUMNS[column], 1)
        };
        for (column, heading) in Listed::HEADINGS.into_iter().enumerate() {
            canvas.put_within(cell(column, area.y), heading, theme.ink(Tone::Grey));
        }
        self.top = self.top.clamp((self.chosen + 1).saturating_sub(rows), self.chosen);
        self.spots.clear();
        for (line, (index, listed)) in
            area.rows().skip(1).zip(self.games.iter().rev().enumerate().skip(self.top))
        {
            let result = match listed.past.result {
                Fate::Won => theme.strong(Tone::Green),
                Fate::Lost => theme.ink(Tone::Red),
                _ => PLAIN,
            };
            let styles = [PLAIN, theme.ink(Tone::Grey), BOLD, PLAIN, result, PLAIN, PLAIN];
            for (column, (text, style)) in listed.cells().iter().zip(styles).enumerate() {
                canvas.put_within(cell(column, line.y), text, style);
            }
            if index == self.chosen {
                mark_chosen(canvas, line, Tone::Yellow);
            }
            self.spots.add(line, index);
        }
    }
}

impl Page for HistoryPage {
    fn chrome(&self, _: &Context) -> Chrome {
        let Some(listed) = self.chosen() else { return Chrome::new("History", [BACK]) };
        let review = listed.has_review().then_some(Command::keyed(Key::Char('v'), "review", ""));
        let filter = Command::keyed(
            Key::Tab,
            if self.only.is_some() { "all games" } else { "this game only" },
            "",
        );
        let keys = [MOVE, Command::keyed(Key::Enter, "replay", "")]
            .into_iter()
            .chain(review)
            .chain([filter, BACK]);
        let solving = if self.solving.is_some() { "working out accuracy · " } else { "" };
        let aided = if listed.past.aids.is_empty() { "" } else { "* aided · " };
        let name = listed.game().map_or(&*listed.past.game, |game| game.info.name);
        Chrome {
            caption: format!("{solving}{aided}{name}"),
            ..Chrome::new("History", keys.collect::<Vec<_>>())
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        if self.solving.take_if(|job| job.take().is_some()).is_some() {
            (self.games, self.trends) = (cx.arcade.history(self.only), None);
        }
        Ok(Go::Stay)
    }

    fn draw(&mut self, _: &Context, canvas: &mut Canvas, area: Rect) {
        if self.games.is_empty() {
            let text = "Nothing yet. Every game that you finish is kept here, with your rating as it changes.";
            canvas.centred_paragraph(centred(area, 56, 2), text, PLAIN);
            return;
        }
        let chart = (area.height * 2 / 5).min(16);
        self.draw_trends(
            canvas,
            centred(Rect { height: chart, ..area }, (area.width - 2).min(140), chart),
        );
        let rest = Rect { y: area.y + chart + 1, height: area.height - chart - 1, ..area };
        self.draw_list(canvas, centred(rest, 76, rest.height));
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let (input, last) = (&press.input, self.games.len().saturating_sub(1));
        self.chosen = match (input, input.direction()) {
            (Input::Esc | Input::Char('q'), _) => return Ok(Go::Back),
            (Input::Enter, _) => return self.open(cx, false),
            (Input::Char('v'), _) => return self.open(cx, true),
            (Input::Tab, _) => {
                let only = self.chosen().and_then(Listed::game).filter(|_| self.only.is_none());
                return Ok(Go::Replace(Box::new(Self::new(cx, only))));
            }
            (Input::Click(at), _) if self.spots.at(*at) == Some(self.chosen) => {
                return self.open(cx, false);
            }
            (Input::Click(at) | Input::Hover(at), _) => self.spots.at(*at).unwrap_or(self.chosen),
            (Input::Home, _) => 0,
            (Input::End, _) => last,
            (Input::PageUp, _) | (_, Some(Direction::Left)) => self.chosen.saturating_sub(PAGE),
            (Input::PageDown, _) | (_, Some(Direction::Right)) => self.chosen + PAGE,
            (Input::Scroll(Direction::Up), _) | (_, Some(Direction::Up)) => {
                self.chosen.saturating_sub(1)
            }
            (Input::Scroll(_), _) | (_, Some(_)) => self.chosen + 1,
            _ => self.chosen,
        }
        .min(last);
        Ok(Go::Stay)
    }
}
