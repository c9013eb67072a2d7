//! Unfinished games to continue.

use ratatui::layout::Rect;

use crate::active_game::ActiveGame;
use crate::arcade::ending::Ending;
use crate::arcade::{Arcade, Start, explain, history};
use crate::art::{BOLD, Canvas, Hotspots, Input, PLAIN, Tone, centred, wrapped_step};
use crate::catalog;
use crate::engine::{Failure, Record};
use crate::playable::{Command, Figure, Key};
use crate::store::SeatFile;
use crate::store::saves::{SaveFolder, Saved};
use crate::tui::frame::{BACK, Chrome, MOVE};
use crate::tui::page::{Context, Go, Page, Press};
use crate::tui::widgets::{Dialog, mark_chosen};

/// A game has two rows, and a gap.
const ROWS: u16 = 3;

pub struct SavedGames {
    games: Vec<Listed>,
    chosen: usize,
    top: usize,
    /// Asks whether to discard the chosen game.
    question: Option<Dialog<bool>>,
    spots: Hotspots<usize>,
}

struct Listed {
    saved: Saved,
    /// The opponents and how the game stands. It takes loading the game, so it waits to be seen.
    details: Option<[String; 2]>,
}

impl Listed {
    fn cells(&mut self, arcade: &Arcade) -> [String; 4] {
        let Self { saved, details } = self;
        let name = catalog::find(&saved.game).map_or(&*saved.game, |game| game.info.name);
        let [opponents, standing] =
            details.get_or_insert_with(|| read_details(saved, arcade)).clone();
        [name.to_owned(), opponents, standing, saved.when()]
    }
}

fn read_details(saved: &Saved, arcade: &Arcade) -> [String; 2] {
    match Record::read(&saved.path).and_then(|record| arcade.load(record)?.whole()) {
        Ok(active) => [opponents(&active, &arcade.name()), standing(&active)],
        Err(_) if SeatFile::is_at(&saved.path) => ["network game".to_owned(), String::new()],
        Err(_) => [String::new(), "can't be read".to_owned()],
    }
}

fn opponents(active: &ActiveGame, own_name: &str) -> String {
    let names = history::opponents(active, history::own_seat(active, own_name));
    if active.roster().players.len() > 1 { format!("v {names}") } else { names }
}

/// Figures start with the player's own.
fn standing(active: &ActiveGame) -> String {
    if active.is_over() {
        return Ending::of(active).headline;
    }
    let Some(Figure { label, mut by_seat }) = active.presenter.standing() else {
        return String::new();
    };
    let own = active.roster().local.first().map_or(0, |seat| seat.index()).min(by_seat.len());
    by_seat.rotate_left(own);
    format!("{label} {}", by_seat.join("-"))
}

impl SavedGames {
    pub fn new(cx: &mut Context) -> Self {
        cx.arcade.writer.flush();
        let saves = SaveFolder::Unfinished.list(&cx.arcade.home).into_iter();
        let games = saves.map(|saved| Listed { saved, details: None }).collect();
        Self { games, chosen: 0, top: 0, question: None, spots: Hotspots::default() }
    }

    fn open(&self, cx: &mut Context) -> Result<Go, Failure> {
        Ok(match self.games.get(self.chosen) {
            None => Go::Back,
            Some(Listed { saved, .. }) => {
                Go::FromMenu(super::open(cx, Start::Resume(vec![saved.path.clone()]))?)
            }
        })
    }

    fn answer(&mut self, cx: &mut Context, discard: bool) -> Result<Go, Failure> {
        self.question = None;
        if discard && self.chosen < self.games.len() {
            cx.arcade.discard(&self.games[self.chosen].saved.path)?;
            self.games.remove(self.chosen);
            self.chosen = self.chosen.min(self.games.len().saturating_sub(1));
        }
        Ok(Go::Stay)
    }
}

impl Page for SavedGames {
    fn chrome(&self, _: &Context) -> Chrome {
        let keys = [
            MOVE,
            Command::keyed(Key::Enter, "open", ""),
            Command::keyed(Key::Char('d'), "discard", ""),
            BACK,
        ];
        match self.games.len() {
            0 => Chrome::new("Saved games", [BACK]),
            all => Chrome {
                caption: format!("{} of {all}", self.chosen + 1),
                ..Chrome::new("Saved games", keys)
            },
        }
    }

    fn draw(&mut self, cx: &Context, canvas: &mut Canvas, area: Rect) {
        let area = centred(area, 76, area.height - 2);
        if self.games.is_empty() {
            let text = "Nothing yet. Games that you leave unfinished wait here. Those that you finish are in the history.";
            canvas.centred_paragraph(centred(area, 56, 2), text, PLAIN);
        }
        self.top = self
            .top
            .clamp((self.chosen + 1).saturating_sub((area.height / ROWS).into()), self.chosen);
        self.spots.clear();
        let tops = (0..area.height / ROWS).map(|place| area.y + ROWS * place);
        for (y, (index, game)) in tops.zip(self.games.iter_mut().enumerate().skip(self.top)) {
            let (theme, place) = (canvas.theme, Rect { y, height: ROWS - 1, ..area });
            let [name, opponents, standing, when] = game.cells(cx.arcade);
            canvas.put(place.x + 2, y, "Continue", theme.ink(Tone::Green));
            canvas.put(place.x + 12, y, &name, BOLD);
            canvas.put_within(Rect::new(place.x + 35, y, 22, 1), &opponents, PLAIN);
            canvas.right(place.right() - 1, y, &when, theme.ink(Tone::Grey));
            canvas.put_within(Rect::new(place.x + 12, y + 1, 63, 1), &standing, PLAIN);
            if index == self.chosen {
                mark_chosen(canvas, place, Tone::Yellow);
            }
            self.spots.add(place, index);
        }
        if let Some(question) = &mut self.question {
            question.draw(canvas, area, Tone::Orange);
        }
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let input = &press.input;
        if let Some(question) = &mut self.question {
            let answer = question.input(input).or((*input == Input::Esc).then_some(false));
            return answer.map_or(Ok(Go::Stay), |discard| self.answer(cx, discard));
        }
        match (input, input.direction()) {
            (Input::Esc | Input::Char('q'), _) => return Ok(Go::Back),
            (Input::Enter, _) => return self.open(cx),
            (Input::Char('d') | Input::Delete, _) if !self.games.is_empty() => {
                let answers = [("Keep it", false), ("Discard it", true)];
                let warning = explain::discarding(&self.games[self.chosen].saved.path);
                self.question = Some(Dialog::new("Discard", warning, answers));
            }
            (Input::Click(at) | Input::Hover(at), _) => {
                let Some(pointed) = self.spots.at(*at) else { return Ok(Go::Stay) };
                self.chosen = pointed;
                if matches!(input, Input::Click(_)) {
                    return self.open(cx);
                }
            }
            (&Input::Scroll(direction), _) | (_, Some(direction)) => {
                self.chosen = wrapped_step(self.chosen, self.games.len(), direction);
            }
            _ => {}
        }
        Ok(Go::Stay)
    }
}
