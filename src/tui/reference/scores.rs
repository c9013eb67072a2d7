//! The score tables, one at a time.

use ratatui::layout::{Margin, Rect};

use crate::arcade::ending::Ending;
use crate::arcade::explain;
use crate::art::{BOLD, Canvas, Hotspots, Input, PLAIN, Tone, centred, wrapped_step};
use crate::catalog::{self, CABINETS};
use crate::engine::grammar::capitalised;
use crate::engine::{Direction, Failure};
use crate::playable::{AnyGame, Command, Key};
use crate::store::scores::{PLACES, Score, Scores, Tally};
use crate::tui::frame::{BACK, Chrome};
use crate::tui::page::{Context, Go, Page, Press};

/// The page of the score tables.
pub struct ScoreBoard {
    scores: Scores,
    /// Those with a cabinet of their own, and any others that have been played.
    games: Vec<&'static AnyGame>,
    game: usize,
    table: usize,
    /// The scores of the game that has just ended.
    new: Vec<Score>,
    spots: Hotspots<Direction>,
}

impl ScoreBoard {
    pub fn new(cx: &mut Context) -> Self {
        cx.arcade.writer.flush();
        let scores = cx.arcade.scores();
        let games = listed(&scores, catalog::own_games(&cx.arcade.home));
        let game = games.iter().position(|it| scores.games.contains_key(it.info.id)).unwrap_or(0);
        Self { scores, games, game, table: 0, new: Vec::new(), spots: Hotspots::default() }
    }

    pub fn after(ending: &Ending) -> Self {
        let new = ending.entered.iter().map(|entered| entered.score.clone()).collect();
        let mut scores = ending.scores.clone();
        let tables = &mut scores.of(ending.game.info.id).tables;
        tables.entry(ending.challenge.clone()).or_default();
        let table = tables.keys().position(|challenge| *challenge == ending.challenge).unwrap_or(0);
        let is_own = catalog::find(ending.game.info.id).is_err();
        let games = listed(&scores, is_own.then_some(ending.game).into_iter());
        let game = games.iter().position(|game| game.info.id == ending.game.info.id).unwrap_or(0);
        Self { scores, games, game, table, new, spots: Hotspots::default() }
    }

    fn tally(&self) -> Option<&Tally> {
        self.scores.games.get(self.games[self.game].info.id)
    }

    fn draw_selector(
        &mut self,
        canvas: &mut Canvas,
        line: Rect,
        text: &str,
        arrows: [(&str, Direction); 2],
    ) {
        let tone = self.games[self.game].info.accent;
        canvas.centre(line.inner(Margin::new(4, 0)), line.y, text, BOLD);
        for ((arrow, direction), x) in arrows.into_iter().zip([line.x, line.right() - 3]) {
            canvas.put(x + 1, line.y, arrow, canvas.theme.strong(tone));
            self.spots.add(Rect::new(x, line.y, 3, 1), direction);
        }
    }

    fn draw_table(&self, canvas: &mut Canvas, area: Rect, challenge: &str, table: &[Score]) {
        let (theme, game) = (canvas.theme, self.games[self.game]);
        let mut rows = explain::score_rows(game, challenge, table);
        rows.extend((table.len() + 1..=PLACES).map(|place| format!("{place:>2}.  ...")));
        let width = rows.iter().map(|row| canvas.width(row)).max().unwrap_or(0);
        let lines = centred(area, width + 4, area.height).rows();
        for (place, (line, row)) in lines.zip(&rows).enumerate() {
            let score = place.checked_sub(1).map(|index| table.get(index));
            let is_new = score.flatten().is_some_and(|score| self.new.contains(score));
            let style = match score {
                _ if is_new => theme.fill(game.info.accent),
                None => theme.strong(game.info.accent),
                Some(None) => theme.ink(Tone::Grey),
                Some(Some(_)) => PLAIN,
            };
            canvas.fill(line, style);
            canvas.put_within(line, &format!("{} {row}", if is_new { "▸" } else { " " }), style);
            if is_new {
                canvas.set_focus(line.x, line.y);
            }
        }
    }
}

fn listed(scores: &Scores, own: impl Iterator<Item = &'static AnyGame>) -> Vec<&'static AnyGame> {
    let is_listed = |game: &&AnyGame| {
        let id = game.info.id;
        scores.games.contains_key(id) || CABINETS.iter().any(|cabinet| cabinet.info().id == id)
    };
    catalog::games().chain(own).filter(is_listed).collect()
}

impl Page for ScoreBoard {
    fn chrome(&self, _: &Context) -> Chrome {
        let keys = [Command::keyed(Key::Arrows, "other games and tables", ""), BACK];
        Chrome { accent: self.games[self.game].info.accent, ..Chrome::new("Scores", keys) }
    }

    fn draw(&mut self, _: &Context, canvas: &mut Canvas, area: Rect) {
        let area = centred(area, 78, 20);
        let line = |row: u16, height: u16| Rect { y: area.y + row, height, ..area };
        let tally = self.tally().cloned().unwrap_or_default();
        self.spots.clear();
        let name = self.games[self.game].info.name;
        self.draw_selector(
            canvas,
            centred(line(1, 1), 36, 1),
            name,
            [("◀", Direction::Left), ("▶", Direction::Right)],
        );
        canvas.set_focus(area.x + area.width / 2, area.y + 1);
        canvas.centred_paragraph(
            line(2, 2).inner(Margin::new(1, 0)),
            &explain::tally(&tally),
            PLAIN,
        );
        let Some((challenge, table)) = tally.tables.iter().nth(self.table) else {
            canvas.centre(
                area,
                area.y + 10,
                "No scores yet. The top ten is yours for the taking.",
                PLAIN,
            );
            return;
        };
        let title =
            format!("{} ({} of {})", capitalised(challenge), self.table + 1, tally.tables.len());
        let selector = centred(line(5, 1), canvas.width(&title) + 10, 1);
        self.draw_selector(
            canvas,
            selector,
            &title,
            [("▲", Direction::Up), ("▼", Direction::Down)],
        );
        self.draw_table(canvas, line(7, 11), challenge, table);
        canvas.centre(
            area,
            area.y + 19,
            &explain::aids_note(table).unwrap_or_default(),
            canvas.theme.ink(Tone::Grey),
        );
    }

    fn input(&mut self, _: &mut Context, press: &Press) -> Result<Go, Failure> {
        let direction = match press.input {
            Input::Esc | Input::Enter | Input::Char('q') if !press.is_held => return Ok(Go::Back),
            Input::Click(at) => self.spots.at(at),
            _ => press.input.direction(),
        };
        match direction {
            Some(direction @ (Direction::Left | Direction::Right)) => {
                (self.game, self.table) = (wrapped_step(self.game, self.games.len(), direction), 0);
            }
            Some(direction) => {
                self.table = wrapped_step(
                    self.table,
                    self.tally().map_or(0, |tally| tally.tables.len()),
                    direction,
                );
            }
            None => {}
        }
        Ok(Go::Stay)
    }
}
