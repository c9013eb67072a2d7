//! Unfinished games to continue, and recent ones to replay.

use ratatui::layout::Rect;

use crate::art::{Canvas, Hotspots, Input, PLAIN, Tone, centred, wrapped_step};
use crate::cabinet::{Command, Key};
use crate::catalog;
use crate::engine::grammar::count;
use crate::engine::{Failure, Record};
use crate::front::Start;
use crate::front::tui::frame::{BACK, Chrome, MOVE};
use crate::front::tui::page::{Context, Go, Page, Press};
use crate::front::tui::widgets::Dialog;
use crate::store::SeatFile;
use crate::store::saves::{SaveFolder, Saved};

pub struct SavedGames {
    games: Vec<Listed>,
    chosen: usize,
    top: usize,
    /// Asks whether to discard the chosen game.
    question: Option<Dialog<bool>>,
    spots: Hotspots<usize>,
}

struct Listed {
    folder: SaveFolder,
    saved: Saved,
    row: String,
}

impl Listed {
    fn new(folder: SaveFolder, saved: Saved) -> Self {
        let name = catalog::find(&saved.game).map_or(&*saved.game, |game| game.info.name);
        let detail = match Record::read(&saved.path) {
            Ok(record) => count(record.moves().len(), "move"),
            Err(_) if SeatFile::is_at(&saved.path) => "network game".to_owned(),
            Err(_) => "can't be read".to_owned(),
        };
        let action = if folder == SaveFolder::Unfinished { "Continue" } else { "Replay" };
        Self { row: format!("{action:<10}{name:<23}{detail:<16}{}", saved.when()), folder, saved }
    }
}

impl SavedGames {
    pub fn new(cx: &mut Context) -> Self {
        cx.visit.writer.flush();
        let list = |folder: SaveFolder| {
            folder.list(&cx.visit.home).into_iter().map(move |saved| Listed::new(folder, saved))
        };
        let games =
            [SaveFolder::Unfinished, SaveFolder::Recent].into_iter().flat_map(list).collect();
        Self { games, chosen: 0, top: 0, question: None, spots: Hotspots::default() }
    }

    fn open(&self, cx: &mut Context) -> Result<Go, Failure> {
        Ok(match self.games.get(self.chosen) {
            None => Go::Back,
            Some(Listed { folder: SaveFolder::Unfinished, saved, .. }) => {
                Go::FromMenu(super::open(cx, Start::Resume(vec![saved.path.clone()]))?)
            }
            Some(Listed { saved, .. }) => {
                Go::Open(super::open(cx, Start::Replay(saved.path.clone()))?)
            }
        })
    }

    fn answer(&mut self, cx: &mut Context, discard: bool) -> Result<Go, Failure> {
        self.question = None;
        if discard && self.chosen < self.games.len() {
            cx.visit.discard(&self.games[self.chosen].saved.path)?;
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
        Chrome::new("Saved games", if self.games.is_empty() { &[BACK] } else { &keys[..] })
    }

    fn draw(&mut self, _: &Context, canvas: &mut Canvas, area: Rect) {
        let area = centred(area, 70, area.height - 2);
        if self.games.is_empty() {
            let text = "Nothing yet. Games that you leave unfinished wait here, and so do the last thirty that you finish.";
            canvas.centred_paragraph(centred(area, 56, 2), text, PLAIN);
        }
        self.top =
            self.top.clamp((self.chosen + 1).saturating_sub(area.height.into()), self.chosen);
        self.spots.clear();
        for (line, (index, game)) in area.rows().zip(self.games.iter().enumerate().skip(self.top)) {
            canvas.put_within(line, &format!("  {}", game.row), PLAIN);
            let tone = if game.folder == SaveFolder::Unfinished { Tone::Green } else { Tone::Grey };
            canvas.restyle(Rect { width: 10, ..line }, canvas.theme.ink(tone));
            if index == self.chosen {
                canvas.put(line.x, line.y, "▸", PLAIN);
                canvas.restyle(line, canvas.theme.fill(Tone::Yellow));
                canvas.set_focus(line.x + 2, line.y);
            }
            self.spots.add(line, index);
        }
        self.question.iter_mut().for_each(|question| question.draw(canvas, area, Tone::Orange));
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
                self.question =
                    Some(Dialog::new("Discard", "This game will be gone for good.", answers));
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
