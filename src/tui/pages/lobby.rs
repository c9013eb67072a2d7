//! A server's open tables, kept up to date while they are looked at.

use std::time::{Duration, Instant};

use ratatui::layout::Rect;

use super::Setup;
use super::connect::set_out;
use super::question::Question;
use crate::arcade::lobby::{Lobby, NO_TABLES, OpenTable};
use crate::art::{BOLD, Canvas, Hotspots, Input, PLAIN, Tone, centred, wrapped_step};
use crate::catalog::online_games;
use crate::engine::grammar::capitalised;
use crate::engine::{Choices, Failure, Job};
use crate::playable::{AnyGame, Command, Key};
use crate::tui::frame::{BACK, CHOOSE, Chrome, MOVE};
use crate::tui::page::{Context, Go, Page, Press};
use crate::tui::widgets::Dialog;

const REFRESH_EVERY: Duration = Duration::from_secs(3);
/// An entry has two rows, and a gap.
const ROWS: u16 = 3;

struct LobbyPage {
    address: String,
    /// `None` until the server first answers.
    lobby: Option<Lobby>,
    trouble: Option<Failure>,
    fetching: Option<Job<Result<Lobby, Failure>>>,
    next_fetch: Instant,
    /// The first entry opens a table, and the tables follow it.
    chosen: usize,
    top: usize,
    spots: Hotspots<usize>,
    which_game: Option<Dialog<&'static AnyGame>>,
}

/// Asks for the address, if none is known.
pub fn open(cx: &mut Context, typed: &str) -> Box<dyn Page> {
    let Some(address) = cx.arcade.lobby_address(typed) else {
        return Box::new(ask_for_address(""));
    };
    Box::new(LobbyPage {
        address,
        lobby: None,
        trouble: None,
        fetching: None,
        next_fetch: cx.now,
        chosen: 0,
        top: 0,
        spots: Hotspots::default(),
        which_game: None,
    })
}

fn ask_for_address(last: &str) -> Question {
    let text = "A lobby lists the open tables on a server that runs \"arcade serve\". Type its address, as HOST or HOST:PORT.";
    let go = |cx: &mut Context, typed: &str| {
        Ok(if typed.trim().is_empty() { Go::Stay } else { Go::Replace(open(cx, typed)) })
    };
    Question::new("Lobby", text, "look", go).offering(last)
}

impl LobbyPage {
    fn tables(&self) -> &[OpenTable] {
        self.lobby.as_ref().map_or(&[], |lobby| &lobby.tables)
    }

    fn chosen_table(&self) -> Option<&OpenTable> {
        self.tables().get(self.chosen.checked_sub(1)?)
    }

    /// The choice stays with its table, wherever that has moved to.
    fn take_up(&mut self, lobby: Lobby) {
        let chosen = self.chosen_table().map(|table| &table.listing.code);
        let place = lobby.tables.iter().position(|table| Some(&table.listing.code) == chosen);
        self.chosen = place.map_or(0, |place| place + 1);
        (self.lobby, self.trouble) = (Some(lobby), None);
    }

    fn choose(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        if let Some(table) = self.chosen_table() {
            return set_out(cx, table.way_in()).map(Go::Open);
        }
        let games = online_games().map(|game| (game.info.name, game));
        self.which_game = Some(Dialog::new("Open a table", "Which game?", games));
        Ok(Go::Stay)
    }

    fn draw_entry(&self, canvas: &mut Canvas, place: Rect, index: usize) {
        let table = index.checked_sub(1).and_then(|index| self.tables().get(index));
        let (theme, at) =
            (canvas.theme, |x, y| Rect::new(place.x + x, place.y + y, place.width - x, 1));
        let Some(table) = table else {
            canvas.put_within(at(2, 0), "Open", theme.strong(Tone::Yellow));
            canvas.put_within(at(10, 0), "A table of your own", BOLD);
            canvas.put_within(at(10, 1), "Anyone here can join it, or watch.", PLAIN);
            return;
        };
        let (info, tone) =
            (table.game.info, if table.has_room() { Tone::Green } else { Tone::Grey });
        canvas.put_within(at(2, 0), &capitalised(table.verb()), theme.strong(tone));
        canvas.put_within(at(10, 0), info.name, theme.strong(info.accent));
        canvas.put_within(at(34, 0), &table.players(), BOLD);
        canvas.put_within(at(10, 1), &table.details().join(" · "), PLAIN);
    }
}

impl Page for LobbyPage {
    fn chrome(&self, _: &Context) -> Chrome {
        let verb = self.chosen_table().map_or("open a table", OpenTable::verb);
        let other = Command::keyed(Key::Char('a'), "another server", "");
        let keys = match self.which_game {
            Some(_) => vec![MOVE, CHOOSE, BACK],
            None => vec![MOVE, Command::keyed(Key::Enter, verb, ""), other, BACK],
        };
        Chrome { caption: self.address.clone(), ..Chrome::new("Lobby", keys) }
    }

    fn tick(&mut self, cx: &mut Context) -> Result<Go, Failure> {
        if self.fetching.is_none() && cx.now >= self.next_fetch {
            let (connector, address) = (cx.arcade.connector()?, self.address.clone());
            self.fetching =
                Some(cx.arcade.runner.start(move |_| Lobby::fetch(connector, &address)));
        }
        let Some(fetched) = self.fetching.as_mut().and_then(Job::take) else { return Ok(Go::Stay) };
        (self.fetching, self.next_fetch) = (None, cx.now + REFRESH_EVERY);
        match fetched {
            Ok(lobby) => {
                cx.arcade.remember_lobby(&lobby);
                self.take_up(lobby);
            }
            Err(trouble) => (self.lobby, self.trouble, self.chosen) = (None, Some(trouble), 0),
        }
        Ok(Go::Stay)
    }

    fn wake(&self, _: Instant) -> Option<Instant> {
        self.fetching.is_none().then_some(self.next_fetch)
    }

    fn draw(&mut self, _: &Context, canvas: &mut Canvas, area: Rect) {
        let (theme, area) = (canvas.theme, centred(area, 76, area.height - 2));
        let (note, style) = match (&self.trouble, &self.lobby) {
            (Some(trouble), _) => (format!("✗ {trouble}"), theme.strong(Tone::Red)),
            (None, None) => ("Connecting...".to_owned(), BOLD),
            (None, Some(lobby)) if lobby.tables.is_empty() => (NO_TABLES.to_owned(), PLAIN),
            (None, Some(_)) => (String::new(), PLAIN),
        };
        canvas.centred_paragraph(centred(area, 66, 4), &note, style);
        let (entries, fitting) = (self.tables().len() + 1, usize::from((area.height + 1) / ROWS));
        self.top = self.top.clamp((self.chosen + 1).saturating_sub(fitting), self.chosen);
        self.spots.clear();
        for (index, y) in (self.top..entries).take(fitting).zip((area.y..).step_by(ROWS.into())) {
            let place = Rect { y, height: ROWS - 1, ..area };
            self.draw_entry(canvas, place, index);
            if index == self.chosen {
                canvas.put(place.x, y, "▸", PLAIN);
                canvas.restyle(place, theme.fill(Tone::Yellow));
                canvas.set_focus(place.x + 2, y);
            }
            self.spots.add(place, index);
        }
        if let Some(more @ 1..) = entries.checked_sub(self.top + fitting) {
            canvas.right(
                area.right(),
                area.bottom(),
                &format!("{more} more"),
                theme.ink(Tone::Grey),
            );
        }
        self.which_game.iter_mut().for_each(|dialog| dialog.draw(canvas, area, Tone::Yellow));
    }

    fn input(&mut self, cx: &mut Context, press: &Press) -> Result<Go, Failure> {
        let input = &press.input;
        if let Some(mut dialog) = self.which_game.take() {
            let Some(game) = dialog.input(input) else {
                self.which_game = (*input != Input::Esc).then_some(dialog);
                return Ok(Go::Stay);
            };
            let plan = cx.arcade.plan(game, &Choices::default())?;
            return Ok(Go::open(Setup::of_open_table(cx, plan, &self.address)));
        }
        match (input, input.direction()) {
            (Input::Esc | Input::Char('q'), _) => return Ok(Go::Back),
            (Input::Char('a'), _) => {
                return Ok(Go::Replace(Box::new(ask_for_address(&self.address))));
            }
            (Input::Click(at) | Input::Hover(at), _) => {
                let Some(pointed) = self.spots.at(*at) else { return Ok(Go::Stay) };
                self.chosen = pointed;
            }
            (&Input::Scroll(direction), _) | (_, Some(direction)) => {
                self.chosen = wrapped_step(self.chosen, self.tables().len() + 1, direction);
            }
            _ => {}
        }
        if input.acts() || matches!(input, Input::Click(_)) {
            self.choose(cx)
        } else {
            Ok(Go::Stay)
        }
    }
}
